"""Whether a ratio stays bounded on the way to a limit, which is what O(...) claims.

It does if its size has a finite limit, and does not if that limit is infinite. If it has no limit,
as when it oscillates, values on the way are evidence and no more.
"""

from contextlib import suppress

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
    has_binder,
    substitute,
)

ERROR_OVER_ORDER = "the limit of the error over its order"


def bounded(limit: Bind, scope: Scope, compared: Decider, effort: Effort) -> Verdict:
    """The verdict on the claim that the body of `limit` stays bounded."""
    if has_binder(limit.body):
        from symbolic.normal import Facts
        from symbolic.proof.calculus import closed_form

        body = closed_form(limit.body, Facts(scope, limit.body))
        limit = limit.rebuilt((limit.variable, body, *limit.limits))
    size = limit.rebuilt((limit.variable, apply("abs", limit.body), *limit.limits))
    search = Search(Claim(size, "<", INFINITY, scope))
    search.glance(3)
    if search.failure:
        verdict = verdict_of(search)
        found = verdict.counterexample and verdict.counterexample._replace(right="a finite one")
        verdict = verdict._replace(counterexample=found)
        return described(verdict, ERROR_OVER_ORDER, "what O(...) claims")
    if not search.points:
        return _on_the_way(limit, scope)
    with suppress(UnsupportedError):
        if effort is Effort.FULL:
            from symbolic.backends.algebra import compute

            value = compute(limit, scope)
            if value is not None and INFINITY not in value.walk():
                verdict = compared(Claim(limit, "=", value, scope))
                if verdict.status is Status.PROVED:
                    return verdict
    return Verdict(Status.AGREES, "sampling", "numerically, the error over its order has a limit")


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
