"""The values that each kind of kernel takes, given those of its arguments."""

from fractions import Fraction
from math import inf

from flint import arb

from symbolic.normal.field import Field
from symbolic.normal.intervals import ANY, MINUS, NIL, PLUS, Interval, is_unsigned, point
from symbolic.normal.opaque import DEEPEST, POINTWISE, entered
from symbolic.normal.ring import Kernel, Poly, Ratio
from symbolic.terms import Apply, Bind, Term, apply, binder_depth
from symbolic.terms.domains import is_endless

_POSITIVE, _UNIT = Interval(0, inf, True), Interval(-1, 1)


def natural(field: Field, kernel: Kernel) -> Interval:
    """An interval that holds the kernel's values. It is kept if no new fact can narrow it."""
    if kernel.fixed_range is not None:
        return kernel.fixed_range
    found = _natural(field, kernel)
    if all(arg.value is not None for arg in kernel.args):
        kernel.fixed_range = found
    return found


def _natural(field: Field, kernel: Kernel) -> Interval:
    if kernel.term is not None:
        return _of_opaque(field, kernel.term)
    if kernel.op == "pi":
        return point(0).image(lambda _: arb.pi())
    inner = field.span(kernel.args[0])
    match kernel.op:
        case "exp":
            return inner.rising(arb.exp).meet(_POSITIVE)
        case "log":
            return inner.magnitude().rising(arb.log)
        case "abs":
            return inner.magnitude().having(PLUS | field.sign(kernel.args[0]) & NIL)
        case "root":
            degree = field.radicals[kernel][0]
            signs = inner.signs if degree % 2 else PLUS | inner.signs & NIL
            return inner.rising(lambda x: x.sgn() * abs(x).root(degree)).having(signs)
        case "power":
            return _of_power(field, inner, *kernel.args)
        case "sin" | "cos":
            signs = _wave(field, kernel.args[0] + (field.pi / 2 if kernel.op == "cos" else 0))
            return inner.image(getattr(arb, kernel.op)).meet(_UNIT).having(signs)
        case "arctan" | "arcsin":
            quarter = field.span(field.pi / 2).high
            image = inner.rising(arb.atan if kernel.op == "arctan" else arb.asin)
            return image.meet(Interval(-quarter, quarter))
        case "erf":
            return inner.rising(arb.erf).meet(Interval(-1, 1, True, True))
        case "erfi":
            return inner.rising(arb.erfi)
        case "sign":
            return _UNIT.having(inner.signs)
        case "floor":
            return inner.plus(Interval(-1, 0, True))
        case "rgamma":
            image = inner.image(arb.rgamma)
            return image.meet(_POSITIVE) if inner.signs == PLUS else image
        case "polygamma" if inner.signs == PLUS:
            order = kernel.args[1].value
            if order is not None:
                return _POSITIVE.scaled((-1) ** (order + 1)) if order else inner.rising(arb.digamma)
        case "zeta" if inner.low >= 1:
            return inner.image(arb.zeta).meet(Interval(1, inf, True))
    return Interval()


def _of_opaque(field: Field, term: Term) -> Interval:
    match term:
        case Apply("indicator" | "probability"):
            return Interval(0, 1)
        case Apply("correlation"):
            return Interval(-1, 1)
        case Apply("norm" | "variance" | "density" | "rank"):
            return Interval(0, inf)
        case Apply("expectation", (inner, *_)):
            return field.facts.of_chance.span(inner)
        case Bind(op, _, _, ends) if op in POINTWISE and binder_depth(term) <= DEEPEST:
            inner, facts = entered(field, term)
            signs = facts.signs(inner.body)
            if op == "product":
                signs |= NIL if is_endless(ends) else 0  # partial products may tend to 0
                return Interval() if signs & MINUS else Interval().having(signs | PLUS)
            return Interval().having(_spread(field, op, ends, signs))
    return Interval()


def _spread(field: Field, op: str, ends: tuple[Term, ...], signs: int) -> int:
    """The signs of a total of terms with these signs. An open range is not empty."""
    if is_unsigned(signs):
        return ANY
    if len(ends) != 2:
        return signs | NIL if ends else signs
    facts = field.facts.for_bodies
    if facts.follows(apply("<=" if op == "sum" else "<", *ends)):
        return signs
    return signs | NIL if op == "sum" or facts.follows(apply("<=", *ends)) else ANY


def _of_power(field: Field, bases: Interval, base: Ratio, exponent: Ratio) -> Interval:
    vanishes = field.sign(base) & NIL
    if bases.low < 0:
        values = _UNIT if base.value == -1 else Interval()
        return values.having(MINUS | PLUS | vanishes)
    logs = bases.rising(arb.log).times(field.span(exponent))
    values = logs.rising(arb.exp)
    if field.integer(exponent) and (value := base.value) is not None and value > 1:
        least = field.span(exponent).whole().low
        if isinstance(least, int) and abs(least) < 64:
            values = values.meet(Interval(Fraction(value) ** least))
    # At a base of zero the power is 0 or 1, each the limit of its neighbours.
    return Interval(max(values.low, 0), values.high) if vanishes else values.meet(_POSITIVE)


def _wave(field: Field, angle: Ratio) -> int:
    """The signs of the sine, where the angle stays within one half turn."""
    turns = field.span(angle).times(field.span(field.pi).reciprocal())
    if turns.is_bounded:
        half = int((turns.low + turns.high) // 2)
        after = field.sign(angle - field.pi * half)
        before = field.sign(field.pi * (half + 1) - angle)
        if not (after | before) & MINUS:
            return (MINUS if half % 2 else PLUS) | (after | before) & NIL
    return ANY


def laws(field: Field, poly: Poly) -> list[tuple[Poly, bool]]:
    """Polynomials that are >= 0, or strictly, and tie the kernels of `poly` to their arguments."""
    found: list[tuple[Poly, bool]] = []
    if not any(kernel.op in ("abs", "floor", "arctan", "arcsin") for kernel in field.kernels):
        return found
    for kernel in field.kernels_under(field.lift(poly)):
        own = kernel.ratio.top
        if kernel.op in ("arctan", "arcsin"):
            found += [(field.pi.top + side * own, kernel.op == "arctan") for side in (2, -2)]
        elif kernel.op == "abs":
            found += [(own + side * kernel.args[0].top, False) for side in (1, -1)]
        elif kernel.op == "floor" and kernel.args[0].is_polynomial:
            found += [(kernel.args[0].top - own, False), (own + 1 - kernel.args[0].top, True)]
    return found
