"""Conditions on indices as algebra.

[a != b] is 1 - [a = b], and [a < b] is (1 - [a = b] + sign(b - a)) / 2. So only the Kronecker
delta, which a sum absorbs, and the sign, which is odd under a swap of indices, remain.
"""

from symbolic.normal import Powers, product
from symbolic.proof.sums.place import Place, is_infinite, nested
from symbolic.proof.sums.ranges import DISCRETE, Limits, limits_of
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Bind,
    Number,
    Term,
    UnsupportedError,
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
    if is_infinite((a, b)):
        raise UnsupportedError("infinity is not an index")
    apart = any((place.least(gap) or 0) > 0 for gap in (a - b, b - a))
    return ZERO if apart else place.expander.expanded(apply("indicator", apply("=", a, b)))


def sign(gap: Term, place: Place) -> Term:
    for side in (1, -1):
        least = place.least(side * gap)
        if least is not None and least >= 0:
            return side * (1 - _delta(gap, ZERO, place))
    return apply("sign", gap)


def weighted(cases: Term, place: Place) -> Term:
    """Cases as a sum of indicators, if each value is defined outside its own case too."""
    if not place.is_defined(cases):
        return cases
    parts = []
    undecided: Term = ONE
    for value, condition in zip(cases.args[::2], cases.args[1::2], strict=True):
        holds = indicator(condition, place)
        parts.append(mul(undecided, holds, value))
        undecided = undecided * (1 - holds)
    return add(*parts)


def collapsed(binders: tuple[Bind, ...], factors: Powers, inner: Place) -> Term | None:
    """A multiple sum with one index less, where a delta fixes it or only a sign depends on it."""
    for n, (base, power) in enumerate(factors):
        times = rational(power) or 0
        match base:
            case Apply("sign", (gap,)) | Apply("indicator", (Apply("=", (gap, Number(0))),)):
                rest = product(factors[:n] + factors[n + 1 :])
            case _:
                continue
        if base.op == "sign" and times in (2, 3, 4):
            return nested(binders, (base if times == 3 else 1 - _delta(gap, ZERO, inner)) * rest)
        is_usable = times == 1 if base.op == "sign" else times > 0
        if is_usable and (smaller := _summed_out(base.op, gap, rest, binders, inner)):
            return smaller
    return None


def _summed_out(
    op: str, gap: Term, rest: Term, binders: tuple[Bind, ...], inner: Place
) -> Term | None:
    """The sum of `rest` times the delta or the sign of `gap`, over one of its indices less."""
    for binder in reversed(binders):
        start, slope = inner.expander.line(gap, binder.variable) or (ZERO, 0)
        point = inner.expander.expanded(-slope * start)
        if binder.op != "sum" or slope not in (1, -1) or not _lies_in(point, binder.limits, inner):
            continue
        others = [other for other in binders if other != binder]
        if op == "indicator":
            return nested(others, substitute(rest, {binder.variable: point}))
        is_finite = len(binder.limits) == 2 and not is_infinite(binder.limits)
        if is_finite and not occurs(binder.variable, rest):
            return nested(others, slope * (add(*binder.limits) - 2 * point) * rest)
    return None


def _lies_in(point: Term, limits: Limits, place: Place) -> bool:
    known = [(b.variable, b.limits) for b in place.binders if b.op in DISCRETE]
    known += [(f.args[0], limits_of(f.args[1])) for f in place.general.scope.facts("in")]
    if (point, limits) in known:
        return True
    if len(limits) != 2:
        return False
    ends = ((1, limits[0]), (-1, limits[1]))
    gaps = (side * (point - end) for side, end in ends if not is_infinite((end,)))
    return all(map(place.is_nonnegative, gaps)) and place.facts.integer(point)
