"""Polynomials that are not negative, with each kernel as a variable within its range.

The region is mapped to the positive orthant, where non-negative coefficients settle it. Failing
that, the orthant is cut by the order of the variables, and x >= y becomes x = y + t: this proves
AM-GM, Schur's inequality and their kin. In one variable, isolating the roots decides.
"""

from collections.abc import Iterator
from itertools import combinations, islice, pairwise, permutations, product
from typing import NamedTuple, cast

from flint import acb, fmpq, fmpq_mat, fmpq_mpoly_ctx, fmpq_poly

from symbolic.normal.form import NormalForm
from symbolic.normal.intervals import MINUS, NIL, PLUS, Interval
from symbolic.normal.ring import Kernel, Poly
from symbolic.numeric import exact, precision
from symbolic.proof.inequalities.goal import Goal

_MOST_VARIABLES, _MOST_DEGREE, _MOST_TERMS = 6, 40, 300
_MOST_WORK = 6000  # terms of all the pieces


class _Cone(NamedTuple):
    """A homogeneous polynomial on the orthant, with linear forms known to be positive there."""

    poly: Poly
    positive: tuple[Poly, ...]

    def mapped(self, images: list[Poly]) -> "_Cone":
        return _Cone(self.poly.compose(*images), tuple(f.compose(*images) for f in self.positive))


def by_polynomials(goal: Goal) -> bool:
    def job(field: NormalForm) -> bool:
        ratio = field.of(goal.term)
        below = field.sign(field.lift(ratio.bottom))
        if goal.strict and field.signs.may_be_infinite(ratio.bottom):
            return False
        above = ratio.top * (ratio.bottom if below & MINUS and below & PLUS else 1)
        poly = _without_roots(field, above if below & PLUS else -above)
        kernels = field.kernels_of(poly)
        if not 0 < len(kernels) <= _MOST_VARIABLES or len(poly) > _MOST_TERMS:
            return False
        if len(kernels) == 1:
            weights = [c[field.origin] for c in field.coefficients(poly, kernels[0])]
            return _on_line(fmpq_poly(weights), field.span(kernels[0].ratio), goal.strict)
        regions = _regions(field, poly, kernels) if poly.total_degree() <= _MOST_DEGREE else ()
        # Kernels such as x and e^x are tied, and cutting finer seldom makes up for ignoring that.
        are_free = all(kernel.term is not None or kernel.op == "root" for kernel in kernels)
        work = _MOST_WORK if are_free else 0
        return any(_on_cones(cones, goal.strict, work) for cones in regions)

    return goal.facts.run(job, False, bool)


def _without_roots(field: NormalForm, poly: Poly) -> Poly:
    """Where both x and its root r occur, x is written as a power of r."""
    for kernel in field.kernels_of(poly):
        degree, power = field.radicals.get(kernel, (0, field.unit))
        if kernel.op == "root" and (inner := field.lone_kernel(power)):
            images = list(field.context.gens())
            images[inner.place] = kernel.ratio.top**degree
            poly = poly.compose(*images)
    return poly


def _on_line(poly: fmpq_poly, span: Interval, strict: bool) -> bool:
    """No root of odd order lies inside, nor any root if strict, and one value is positive."""
    if poly.degree() > 5 * _MOST_DEGREE or span.low >= span.high:
        return False
    low, high = (None if isinstance(end, float) else exact(end) for end in span[:2])
    for factor, count in poly.factor()[1]:
        if count % 2 == 0 and not strict:
            continue
        for end, is_open in ((low, span.low_open), (high, span.high_open)):
            if strict and end is not None and not is_open and factor(end) == 0:
                return False
        if factor.degree() == 1:
            root = -factor[0] / factor[1]
            if (low is None or root > low) and (high is None or root < high):
                return False
            continue
        with precision(200):
            # FLINT pairs each root with its multiplicity, though its type stub says otherwise.
            for ball, _ in cast("list[tuple[acb, int]]", factor.complex_roots()):
                is_below = low is not None and ball.real < low
                is_above = high is not None and ball.real > high
                if ball.imag.contains(0) and not is_below and not is_above:
                    return False
    start = low if low is not None else high - 1 if high is not None else fmpq(0)
    width = high - start if high is not None else fmpq(1)
    values = (poly(start + width / parts) for parts in range(2, poly.degree() + 3))
    return bool(next(value for value in values if value) > 0)


def _regions(field: NormalForm, poly: Poly, kernels: list[Kernel]) -> Iterator[list[_Cone]]:
    """Ways to cover the feasible set by orthants. The last variable makes all homogeneous."""
    context = fmpq_mpoly_ctx.get(("t", len(kernels) + 1), "lex")
    *names, unit = context.gens()

    def homogeneous(source: Poly) -> Poly:
        degree = int(source.total_degree())
        terms = {}
        for powers, coefficient in source.terms():
            own = [int(powers[kernel.place]) for kernel in kernels]
            terms[(*own, degree - sum(own))] = coefficient
        return context.from_dict(terms)

    spans = [field.span(kernel.ratio).rounded() for kernel in kernels]
    nonzero = [not field.sign(kernel.ratio) & NIL for kernel in kernels]
    whole = homogeneous(poly)
    yield _boxes(whole, spans, nonzero)
    rows = [
        (homogeneous(row), strict)
        for row, strict in field.signs.inequalities
        if row.total_degree() == 1 and set(field.kernels_of(row)) <= set(kernels)
    ]
    for name, span in zip(names, spans, strict=True):
        for side, end, is_open in span.bounds():
            rows.append((side * (name - exact(end) * unit), is_open))
    faces = [*rows, (unit, True), *((name, None) for name in names)]
    for chosen in islice(combinations(faces, len(names) + 1), 12):
        if cones := _simplex(whole, chosen):
            yield cones


def _simplex(poly: Poly, faces: tuple[tuple[Poly, bool | None], ...]) -> list[_Cone]:
    """The faces become the variables. One marked None may have either sign."""
    names = poly.context().gens()
    matrix = fmpq_mat([[face[name.monoms()[0]] for name in names] for face, _ in faces])
    if not matrix.det():
        return []
    positive = (names[-1], *(face for face, strict in faces if strict))
    cones = []
    for sides in product(*((1, -1) if strict is None else (1,) for _, strict in faces)):
        signed = [side * name for side, name in zip(sides, names, strict=True)]
        images = [
            sum((c * name for c, name in zip(row, signed, strict=True)), 0 * poly)
            for row in matrix.inv().tolist()
        ]
        cones.append(_Cone(poly, positive).mapped(images))
    return cones


def _boxes(poly: Poly, spans: list[Interval], nonzero: list[bool]) -> list[_Cone]:
    """Each variable is measured from its ends, or split at zero if it has none."""
    *names, unit = poly.context().gens()
    pieces: list[tuple[Poly, tuple[Poly, ...]]] = [(poly.subs({len(names): 1}), (unit,))]
    for name, span, is_nonzero in zip(names, spans, nonzero, strict=True):
        pieces = [
            (_replaced(piece, name, top, bottom), (*positive, name) if is_open else positive)
            for piece, positive in pieces
            for top, bottom, is_open in _charts(name, span, is_nonzero)
        ]
    return [_Cone(_homogenised(piece, unit), positive) for piece, positive in pieces]


def _charts(name: Poly, span: Interval, nonzero: bool) -> list[tuple[Poly, Poly, bool]]:
    """Fractions that cover the span as the variable runs from 0 up, and whether 0 is left out."""
    if not isinstance(span.low, float) and not isinstance(span.high, float):
        low, high = exact(span.low), exact(span.high)
        far_end = [] if span.high_open else [(high * name**0, name**0, False)]
        return [(low + high * name, 1 + name, span.low_open), *far_end]
    for side, end, is_open in span.bounds():
        return [(exact(end) + side * name, name**0, is_open)]
    return [(name, name**0, nonzero), (-name, name**0, nonzero)]


def _replaced(poly: Poly, name: Poly, top: Poly, bottom: Poly) -> Poly:
    """With top/bottom for the variable, and cleared of denominators."""
    found, power = 0 * poly, poly**0
    while not poly.is_zero():
        poly, coefficient = divmod(poly, name)
        found, power = found * bottom + coefficient * power, power * top
    return found


def _homogenised(poly: Poly, unit: Poly) -> Poly:
    degree = poly.total_degree()
    terms = {(*powers[:-1], degree - sum(powers)): c for powers, c in poly.terms()}
    return unit.context().from_dict(terms)


def _on_cones(cones: list[_Cone], strict: bool, work: int) -> bool:
    waiting = list(cones)
    while waiting:
        cone = waiting.pop(0)
        poly = cone.poly
        if all(c > 0 for c in poly.coeffs()):
            if strict and not _is_positive(cone):
                return False
            continue
        names = poly.context().gens()
        used = [place for place, degree in enumerate(poly.degrees()) if degree > 0]
        if not work or poly(*[1] * len(names)) < 0 or len(used) > 4 or len(poly) > 5 * _MOST_TERMS:
            return False
        for order in permutations(used):
            images = list(names)
            for smaller, larger in pairwise(order):
                images[larger] = images[smaller] + names[larger]
            waiting.append(cone.mapped(images))
            work -= 20 + len(waiting[-1].poly)
            if work < 0:
                return False
    return True


def _is_positive(cone: _Cone) -> bool:
    """A positive form has a positive variable: each must bring a monomial that is not zero."""
    groups = [
        {place for powers, c in form.terms() if c > 0 for place, n in enumerate(powers) if n}
        for form in cone.positive
    ]
    sure = {place for group in groups if len(group) == 1 for place in group}
    supports = [{place for place, n in enumerate(powers) if n} for powers in cone.poly.monoms()]
    return any(
        all(any(support <= sure | {place} for support in supports) for place in group)
        for group in groups
    )
