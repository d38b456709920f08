"""A maximum over a continuum, restated as a point and the inequality that it is the best.

The greatest value of f is f(a) if a is in the range and f(x) ≤ f(a) for every x in it.
"""

from symbolic.normal import Facts
from symbolic.numeric.draws.ranges import slots
from symbolic.proof.isolation import candidates
from symbolic.proof.verdict import Decider, Effort, Status, Verdict, described, holds, weakest
from symbolic.terms import (
    Apply,
    Bind,
    Claim,
    Scope,
    Shapes,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    occurs,
    op_of,
    substitute,
)
from symbolic.terms.calculus import derivative
from symbolic.terms.domains import bounds
from symbolic.terms.operations import ORDERS

_DISCRETE_SETS = ("", "set", "range", "integers", "naturals", "naturals0")  # "" is a named set


def is_continuous(side: Term) -> bool:
    """Is it a maximum, a minimum or their place, over an interval or an open range of numbers?"""
    match side:
        case Bind("maximum" | "minimum" | "argmax" | "argmin", Symbol() as x, body, ends):
            is_whole = len(ends) > 1 or any(op_of(end) in _DISCRETE_SETS for end in ends)
            is_count = not ends and x.name in ("i", "j", "k", "m", "n")
            return not (is_whole or is_count or next(slots(x, body), None))
    return False


def at_its_best(claim: Claim, compared: Decider, effort: Effort) -> Verdict:
    """The verdict on an equation with such an extreme as one side."""
    extreme, value = sorted((claim.left, claim.right), key=is_continuous, reverse=True)
    assert isinstance(extreme, Bind)
    x, body = extreme.variable, extreme.body
    if occurs(x, value):
        raise UnsupportedError("the variable of a maximum or minimum is also used outside it")
    within = [bound for end in extreme.limits for bound in bounds(apply("in", x, end))]
    within += [b for fact in claim.scope.facts() for b in bounds(fact) if occurs(x, b)]
    edges = [fact for fact in within if isinstance(fact, Apply) and "arrays" not in fact.operations]
    allowed = ORDERS if Shapes(claim.scope).is_scalar(x) else ORDERS | {"="}
    if any(edge.op not in allowed for edge in edges):
        raise UnsupportedError("the range of a maximum or minimum is not an interval")

    def is_best(place: Term) -> Verdict:
        order = "<=" if "max" in extreme.op else ">="
        rival = Claim(body, order, substitute(body, {x: place}), claim.scope.assuming(*within))
        best = described(compared(rival), "the function", "its value at the claimed point")
        at_place = ((edge.op, substitute(edge, {x: place}).args) for edge in edges)
        inside = (Claim(left, op, right, claim.scope) for op, (left, right) in at_place)
        own = tuple(condition for condition in best.conditions if not occurs(x, condition))
        return weakest([best._replace(conditions=own), *map(compared, inside)])

    if extreme.op.startswith("arg"):
        return is_best(value)
    places = [end for edge in edges if x in edge.args for end in edge.args if not occurs(x, end)]
    places = _stationary(derivative(body, x), x, claim.scope, effort) + places
    for place in places[:6]:
        if holds(best := is_best(place)):
            verdict = compared(Claim(substitute(body, {x: place}), "=", value, claim.scope))
            if best.status is Status.PROVED or holds(verdict):
                return weakest([described(verdict, "the extreme value", "the other side"), best])
    raise UnsupportedError("no point was found at which the maximum or minimum is reached")


def _stationary(rate: Term, x: Term, scope: Scope, effort: Effort) -> list[Term]:
    """Places worth trying; each is then put to the test."""
    facts = Facts(scope, rate)
    found = candidates(rate, x, facts) if facts.shapes.is_scalar(x) else None
    if found is None and effort is Effort.FULL:
        from symbolic.backends.algebra import solve

        return [solution[x] for solution in solve([rate], [x], scope) if x in solution]
    return found or []
