"""A maximum over an endless range, restated as a point and the inequality that it is the best.

The greatest value of f is f(a) if a is in the range and f(x) ≤ f(a) for every x in it.
"""

from collections.abc import Iterator
from contextlib import suppress

from symbolic.normal import Facts
from symbolic.proof.isolation import candidates
from symbolic.proof.verdict import Decider, Effort, Status, Verdict, described, holds, weakest
from symbolic.terms import (
    INFINITY,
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
from symbolic.terms.operations import MIRRORED, ORDERS
from symbolic.terms.sorts.ranges import slots

_FINITE_SETS = ("", "set", "range")  # "" is a named set
_MOST_PLACES = 6


def is_endless(side: Term) -> bool:
    """Is it a maximum, a minimum or their place, over infinitely many numbers?"""
    match side:
        case Bind("maximum" | "minimum" | "argmax" | "argmin", Symbol() as x, body, ends):
            is_finite = len(ends) > 1 or any(op_of(end) in _FINITE_SETS for end in ends)
            is_index = not ends and x.name in ("i", "j", "k", "m", "n")
            return not (is_finite or is_index or next(slots(x, body), None))
    return False


def at_its_best(claim: Claim, compared: Decider, effort: Effort) -> Verdict:
    """The verdict on an equation with such an extreme as one side."""
    side, value = sorted((claim.left, claim.right), key=is_endless, reverse=True)
    assert isinstance(side, Bind)
    if occurs(side.variable, value):
        raise UnsupportedError("the variable of a maximum or minimum is also used outside it")
    extreme = _Extreme(side, claim.scope, compared)
    if side.op.startswith("arg"):
        return extreme.is_best(value)
    for place in extreme.places(effort):
        if holds(best := extreme.is_best(place)):
            verdict = compared(Claim(extreme.at(place), "=", value, claim.scope))
            if best.status is Status.PROVED or holds(verdict):
                return weakest([described(verdict, "the extreme value", "the other side"), best])
            if verdict.status is Status.REFUTED:
                break
    return extreme.is_approached(value)


def is_bounded(claim: Claim, compared: Decider) -> Verdict:
    """The verdict on an inequality with such an extreme as one side."""
    if not is_endless(claim.left):
        claim = Claim(claim.right, MIRRORED[claim.relation], claim.left, claim.scope)
    side, bound = claim.left, claim.right
    assert isinstance(side, Bind)
    extreme = _Extreme(side, claim.scope, compared)
    if side.op.startswith("arg") or extreme.order not in claim.relation or occurs(extreme.x, bound):
        raise UnsupportedError("only a bound that a maximum or minimum stays within is tested")
    if bound not in (INFINITY, -INFINITY):
        verdict = described(
            extreme.is_bounded_by(bound, claim.relation), "the function", "the bound"
        )
        if not holds(verdict) or claim.relation.endswith("="):
            return verdict
    # The function may come as near as one likes to a bound that it never reaches.
    for limit in extreme.limits():
        verdict = compared(claim._replace(left=limit))
        if verdict.counterexample and verdict.counterexample.left != "undefined":
            return described(verdict, "the function's limit at one end", "the bound")
    raise UnsupportedError(r"a strict bound on a maximum is not confirmed; give one with \le")


class _Extreme:
    def __init__(self, term: Bind, scope: Scope, compared: Decider) -> None:
        self.term, self.x, self.scope, self.compared = term, term.variable, scope, compared
        self.order = "<" if "max" in term.op else ">"
        within = [bound for end in term.limits for bound in bounds(apply("in", self.x, end))]
        within += [b for fact in scope.facts() for b in bounds(fact) if occurs(self.x, b)]
        self.inside = scope.assuming(*within)
        self.edges = [c for c in within if isinstance(c, Apply) and "arrays" not in c.operations]
        self.is_count = (whole := apply("in", self.x, apply("integers"))) in self.edges
        allowed = ORDERS if Shapes(scope).is_scalar(self.x) else ORDERS | {"="}
        if any(edge.op not in allowed and edge != whole for edge in self.edges):
            raise UnsupportedError("the range of a maximum or minimum is not an interval")

    def ends(self) -> Iterator[tuple[str, Term]]:
        """Each plain end of the range, with the kind of limit that comes to it from inside."""
        for edge in self.edges:
            if edge.op in ORDERS and self.x in edge.args:
                low, high = edge.args if "<" in edge.op else edge.args[::-1]
                yield ("limit_above", low) if high == self.x else ("limit_below", high)

    def at(self, place: Term) -> Term:
        return substitute(self.term.body, {self.x: place})

    def is_bounded_by(self, value: Term, relation: str) -> Verdict:
        verdict = self.compared(Claim(self.term.body, relation, value, self.inside))
        own = (condition for condition in verdict.conditions if not occurs(self.x, condition))
        return verdict._replace(conditions=tuple(own))

    def is_best(self, place: Term) -> Verdict:
        best = self.is_bounded_by(self.at(place), self.order + "=")
        there = ((edge.op, substitute(edge, {self.x: place}).args) for edge in self.edges)
        inside = (self.compared(Claim(left, op, right, self.scope)) for op, (left, right) in there)
        return weakest([described(best, "the function", "its value at the claimed point"), *inside])

    def places(self, effort: Effort) -> list[Term]:
        """Those worth trying; each is then put to the test."""
        rate = derivative(self.term.body, self.x)
        facts = Facts(self.scope, rate)
        found = None
        if facts.shapes.is_scalar(self.x):
            # A product of powers has the simpler derivative in its logarithm.
            relative = candidates(rate / self.term.body, self.x, facts)
            found = candidates(rate, self.x, facts)
            found = [*dict.fromkeys([*relative, *(found or ())])] if relative else found
        if found is None and effort is Effort.FULL:
            from symbolic.backends.algebra import solve  # which loads SymPy

            with suppress(UnsupportedError):
                found = [s[self.x] for s in solve([rate], [self.x], self.scope) if self.x in s]
        if self.is_count:
            found = [apply(op, place) for place in found or () for op in ("floor", "ceil")]
        return [*(found or ()), *(end for _, end in self.ends())][:_MOST_PLACES]

    def is_approached(self, value: Term) -> Verdict:
        """Where no place is found that gives the value: a supremum needs none, a maximum does."""
        bound = described(self.is_bounded_by(value, self.order + "="), "the function", "the value")
        if not holds(bound):
            return bound
        if self.term.look.spelling.endswith(("sup", "inf")):
            for limit in self.limits():
                near = self.compared(Claim(limit, "=", value, self.scope))
                if holds(near) or holds(self.is_bounded_by(limit, self.order + "=")):
                    return weakest([bound, near])
        elif self.is_bounded_by(value, self.order).status is Status.PROVED:
            reason = f"the function is proved never to reach the {self.term.op} that is claimed"
            return Verdict(Status.REFUTED, "strict bound", reason)
        raise UnsupportedError("no point was found at which the maximum or minimum is reached")

    def limits(self) -> list[Term]:
        """Those of the function at the two ends of its range, if it has no more than two."""
        ends = dict(self.ends())
        if len(ends) + self.is_count < len({*self.edges}):
            return []
        low, high = ends.get("limit_above", -INFINITY), ends.get("limit_below", INFINITY)
        ways = ("limit_above", low), ("limit_below", high)
        return [Bind(op if op in ends else "limit", self.x, self.term.body, (x,)) for op, x in ways]
