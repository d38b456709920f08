"""Whether a value is finite, and whether a ratio stays bounded, which is what O(...) claims.

The methods of proof speak only of where the sides have values, so to them every sum is finite.
Here only a closed form proves it. A ratio is bounded if its size has a finite limit. If it has no
limit, as when it oscillates, values on the way are evidence and no more.
"""

from contextlib import suppress

from symbolic.normal import Facts
from symbolic.proof.calculus import closed_form
from symbolic.proof.search.divergence import may_be_infinite, stated_names
from symbolic.proof.search.findings import verdict_of
from symbolic.proof.search.search import Search
from symbolic.proof.verdict import Decider, Effort, Status, Verdict, described
from symbolic.terms import (
    INFINITY,
    ZERO,
    Bind,
    Claim,
    Number,
    Scope,
    Term,
    UnsupportedError,
    apply,
    fresh,
    has,
    substitute,
)
from symbolic.terms.operations import JUMPS

ERROR_OVER_ORDER = "the limit of the error over its order"


def converges(claim: Claim, compared: Decider, effort: Effort) -> Verdict:
    """The verdict on a claim that a sum, an integral, a limit or a mean is not infinite."""
    facts = Facts(claim.scope, claim.left, claim.right)
    left, right = (closed_form(side, facts) for side in (claim.left, claim.right))
    if not any(map(may_be_infinite, (left, right))):
        return compared(Claim(left, claim.relation, right, claim.scope))
    search = Search(claim)
    search.glance(3)
    if effort >= Effort.SEARCH:
        search.widen()
    return verdict_of(search)


def bounded(limit: Bind, scope: Scope, compared: Decider, effort: Effort) -> Verdict:
    """The verdict on the claim that the body of `limit` stays bounded."""
    facts = Facts(scope, limit.body)
    limit = limit.rebuilt(
        (limit.variable, facts.tidy(closed_form(limit.body, facts)), *limit.limits)
    )
    size = limit.rebuilt((limit.variable, apply("abs", limit.body), *limit.limits))
    search = Search(Claim(size, "<", INFINITY, scope))
    search.glance(3)
    may_prove = effort >= Effort.RULES and not search.failure
    value = closed_form(size, facts) if may_prove else size
    if _is_finite(value):
        verdict = compared(Claim(size, "=", facts.tidy(value), scope))
        if verdict.status is Status.PROVED:
            return verdict
    if stated_names(scope) or has(JUMPS, limit):  # else a degenerate value is not meant
        search.widen(briefly=True)
    if search.failure and not search.failure.errors:
        verdict = verdict_of(search)
        found = verdict.counterexample and verdict.counterexample._replace(right="a finite one")
        verdict = verdict._replace(counterexample=found)
        return described(verdict, ERROR_OVER_ORDER, "what O(...) claims")
    if search.failure or not search.points:
        return _on_the_way(limit, scope)
    with suppress(UnsupportedError):
        if effort is Effort.FULL:
            from symbolic.backends.algebra import compute  # which loads SymPy

            value = compute(limit, scope) or limit
            if _is_finite(value):
                verdict = compared(Claim(limit, "=", value, scope))
                if verdict.status is Status.PROVED:
                    return verdict
    return Verdict(Status.AGREES, "sampling", "numerically, the error over its order has a limit")


def _is_finite(value: Term) -> bool:
    return not may_be_infinite(value) and INFINITY not in value.walk()


def _on_the_way(limit: Bind, scope: Scope) -> Verdict:
    """Compares the greatest values in two stretches, one much nearer to the limit."""
    k, (point,) = fresh([limit]), limit.limits

    def greatest(start: int) -> Term:
        far = k * (start // 7 | 1) + start  # an odd step, lest every point be even
        if point in (INFINITY, -INFINITY):
            place = far if point == INFINITY else -far
        else:
            place = point - 1 / far if limit.op == "limit_below" else point + 1 / far
        body = apply("abs", substitute(limit.body, {limit.variable: place}))
        return Bind("maximum", k, body, (ZERO, Number(30)))

    search = Search(Claim(greatest(10**9), "<=", 2 * greatest(10**3), scope))
    search.glance(3)
    if search.failure or not search.points:
        raise UnsupportedError("the error over its order has no limit that was found")
    return Verdict(Status.AGREES, "sampling", "the error over its order did not grow at 62 points")
