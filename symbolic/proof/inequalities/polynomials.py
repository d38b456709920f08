"""Polynomials that are not negative, with each kernel as a variable within its range.

The region is mapped to the positive orthant, where non-negative coefficients settle it. Failing
that, the orthant is cut by the order of the variables, and x >= y becomes x = y + t: this proves
AM-GM, Schur's inequality and their kin. In one variable, isolating the roots decides.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, islice, pairwise, permutations, product
from typing import NamedTuple, cast

from flint import acb, fmpq_mat, fmpq_mpoly_ctx, fmpq_poly

from symbolic.normal.form import NormalForm
from symbolic.normal.intervals import NIL, Interval, point
from symbolic.normal.polynomials import fraction
from symbolic.normal.ring import Kernel, Poly
from symbolic.numeric import exact, precision
from symbolic.proof.inequalities.goal import Goal

_MOST_VARIABLES, _MOST_DEGREE, _MOST_TERMS = 6, 40, 300
_MOST_SIMPLICES = 12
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
        if goal.strict and field.signs.may_be_infinite(ratio.bottom):
            return False
        poly = _without_roots(field, field.signs.cleared(ratio))
        return len(poly) <= _MOST_TERMS and _is_nonnegative(field, poly, goal.strict)

    return goal.facts.run(job, False, bool)


def _is_nonnegative(field: NormalForm, poly: Poly, strict: bool) -> bool:
    kernels = field.kernels_of(poly)
    if len(kernels) == 1:
        weights = [c[field.origin] for c in field.coefficients(poly, kernels[0])]
        return _on_line(fmpq_poly(weights), field.span(kernels[0].ratio), strict)
    if not 0 < len(kernels) <= _MOST_VARIABLES or poly.total_degree() > _MOST_DEGREE:
        return False
    # Kernels such as x and e^x are tied, and cutting finer seldom makes up for ignoring that.
    are_free = all(kernel.term is not None or kernel.op == "root" for kernel in kernels)
    work = _MOST_WORK if are_free else 0
    return any(_on_cones(cones, strict, work) for cones in _covers(field, poly, kernels))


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
    """No root of odd order lies in the span, nor any root if strict, and one value is positive."""
    if poly.degree() > 5 * _MOST_DEGREE or span.low >= span.high:
        return False
    # Without strictness, a root at an end does no harm.
    inside = span if strict else span._replace(low_open=True, high_open=True)
    crossings = (factor for factor, count in poly.factor()[1] if strict or count % 2)
    if any(_may_have_root(factor, inside) for factor in crossings):
        return False
    side, end, _ = next(iter(span.bounds()), (1, 0, False))
    width = Fraction(span.high - span.low if span.is_bounded else 1)
    inner = (end + side * width / parts for parts in range(2, poly.degree() + 3))
    return bool(next(value for x in inner if (value := poly(exact(x)))) > 0)


def _may_have_root(irreducible: fmpq_poly, span: Interval) -> bool:
    if irreducible.degree() == 1:
        root = point(fraction(-irreducible[0] / irreducible[1]))
        return not span.meet(root).is_empty
    with precision(200):
        # FLINT pairs each root with its multiplicity, though its type stub says otherwise.
        roots = cast("list[tuple[acb, int]]", irreducible.complex_roots())
        return any(
            not any(side * (ball.real - exact(end)) < 0 for side, end, _ in span.bounds())
            for ball, _ in roots
            if ball.imag.contains(0)
        )


def _covers(field: NormalForm, poly: Poly, kernels: list[Kernel]) -> Iterator[list[_Cone]]:
    """Ways to cover the feasible set by orthants. The last variable makes all homogeneous."""
    context = fmpq_mpoly_ctx.get(("t", len(kernels) + 1), "lex")
    *names, unit = context.gens()

    def renamed(source: Poly) -> Poly:
        places = [kernel.place for kernel in kernels]
        return context.from_dict({(*(n[p] for p in places), 0): c for n, c in source.terms()})

    spans = [field.span(kernel.ratio).rounded() for kernel in kernels]
    yield _boxes(renamed(poly), spans, [not field.sign(k.ratio) & NIL for k in kernels])
    faces: list[tuple[Poly, bool | None]] = [
        (_homogenised(renamed(row), unit), strict)
        for row, strict in field.signs.inequalities
        if row.total_degree() == 1 and set(field.kernels_of(row)) <= set(kernels)
    ]
    for name, span in zip(names, spans, strict=True):
        faces += [(side * (name - exact(x) * unit), is_open) for side, x, is_open in span.bounds()]
    faces += [(unit, True), *((name, None) for name in names)]
    for chosen in islice(combinations(faces, len(names) + 1), _MOST_SIMPLICES):
        if cones := _simplex(_homogenised(renamed(poly), unit), chosen):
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
    pieces: list[tuple[Poly, tuple[Poly, ...]]] = [(poly, (unit,))]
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
