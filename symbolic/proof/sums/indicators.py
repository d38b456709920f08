"""Conditions on indices as algebra.

[a != b] is 1 - [a = b], and [a < b] is (1 - [a = b] + sign(b - a)) / 2. So only the Kronecker
delta, which a sum absorbs, and the sign, which is odd under a swap of indices, remain.
"""

from symbolic.proof.sums.place import Factors, Place, nested, product
from symbolic.proof.sums.ranges import Limits, limits_of
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Bind,
    Scope,
    Term,
    add,
    apply,
    mul,
    occurs,
    rational,
    substitute,
)
from symbolic.terms.operations import ORDERS


def indicator(condition: Term, place: Place) -> Term:
    match condition:
        case Apply("true"):
            return ONE
        case Apply("and", parts):
            return mul(*(indicator(part, place) for part in parts))
        case Apply("or", parts):
            return 1 - mul(*(1 - indicator(part, place) for part in parts))
        case Apply("not", (part,)):
            return 1 - indicator(part, place)
        case Apply("!=", (a, b)):
            return 1 - _delta(a, b, place)
        case Apply("=", (a, b)):
            return _delta(a, b, place)
        case Apply(op, (a, b)) if op in ORDERS:
            tie = _delta(a, b, place)
            gap = b - a if op in ("<", "<=") else a - b
            return add(1, tie if op in ("<=", ">=") else -tie, sign(gap, place)) / 2
    return apply("indicator", condition)


def _delta(a: Term, b: Term, place: Place) -> Term:
    if a == b:
        return ONE
    return ZERO if place.facts.nonzero(a - b) else apply("indicator", apply("=", a, b))


def sign(gap: Term, place: Place) -> Term:
    if place.facts.nonnegative(gap):
        return 1 - _delta(gap, ZERO, place)
    return _delta(gap, ZERO, place) - 1 if place.facts.nonpositive(gap) else apply("sign", gap)


def weighted(cases: Term, place: Place) -> Term:
    """Cases as a sum of indicators, if each value is defined outside its own case too."""
    if not place.is_defined(cases):
        return cases
    parts, undecided = [], ONE
    for value, condition in zip(cases.args[::2], cases.args[1::2], strict=True):
        holds = indicator(condition, place)
        parts.append(mul(undecided, holds, value))
        undecided = undecided * (1 - holds)
    return add(*parts)


def collapsed(
    binders: tuple[Bind, ...], factors: Factors, inner: Place, scope: Scope
) -> Term | None:
    """A multiple sum with one index less, where a delta fixes that index within its range."""
    for n, (base, power) in enumerate(factors):
        rest, times = factors[:n] + factors[n + 1 :], rational(power) or 0
        match base:
            case Apply("sign", (gap,)) if times in (2, 3, 4):
                lowered = base if times == 3 else 1 - _delta(gap, ZERO, inner)
                return nested(binders, lowered * product(rest))
            case Apply("indicator", (Apply("=", (a, b)),)) if times > 0:
                for binder in reversed(binders):
                    point = _root(a - b, binder, inner)
                    others = tuple(other for other in binders if other != binder)
                    if point and _lies_in(point, binder.limits, inner, scope):
                        return nested(others, substitute(product(rest), {binder.variable: point}))
    return None


def _root(gap: Term, binder: Bind, inner: Place) -> Term | None:
    if binder.op != "sum" or not occurs(binder.variable, gap):
        return None
    line = inner.facts.polynomial(gap, binder.variable) or []
    if len(line) != 2 or rational(line[1]) not in (1, -1):
        return None
    return inner.facts.expanded(-line[0] * line[1])


def _lies_in(point: Term, limits: Limits, place: Place, scope: Scope) -> bool:
    known = [
        (binder.variable, binder.limits) for binder in place.binders if binder.op != "integral"
    ]
    known += [(fact.args[0], limits_of(fact.args[1])) for fact in scope.facts("in")]
    if (point, limits) in known:
        return True
    if len(limits) != 2:
        return False
    gaps = (point - limits[0], limits[1] - point)
    return place.facts.integer(point) and all(map(place.facts.nonnegative, gaps))
