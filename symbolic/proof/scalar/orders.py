"""Derivatives of symbolic order, by induction on the order.

If E(n) is zero on an open set and its derivative is E(n + 1), then E(n + 1) is zero there too.
"""

from symbolic.normal.facts import Facts
from symbolic.terms import (
    Term,
    UnsupportedError,
    apply,
    free_symbols,
    is_op,
    number,
    occurs,
    substitute,
)
from symbolic.terms.calculus import derivative, differentiated
from symbolic.terms.domains import domain


def vanishes_by_order(difference: Term, facts: Facts) -> bool:
    """`facts` are the claim's assumptions alone."""
    if "derivative" not in difference.operations:
        return False
    term = differentiated(difference, facts.shapes)
    slopes = (node for node in term.walk() if is_op(node, "derivative"))
    ways = ((node.args[1], n) for node in slopes for n in free_symbols(node.args[2]))
    try:
        return any(_climbs(term, x, n, facts) for x, n in dict.fromkeys(ways))
    except UnsupportedError:
        return False


def _climbs(term: Term, x: Term, n: Term, facts: Facts) -> bool:
    least = facts.span(n).low if facts.integer(n) else None
    if not isinstance(least, int):
        return False
    fixed = facts.forgetting(n)
    known = (*fixed.scope.facts(), *(c for c in domain(term) if not occurs(n, c)))
    is_open = (c for c in known if is_op(c, "<", ">", "!="))
    around = fixed.forgetting(x).assuming(*is_open)
    later = around.assuming(apply("in", n, apply("integers")), apply(">=", n, least))
    divisors = [c for c in domain(term) if is_op(c, "!=") and occurs(n, c)]
    bases = (base for c in divisors for base, _ in later.factors(c.args[0])[1])
    if any(occurs(n, base) and not later.nonzero(base) for base in bases):  # a break in the chain
        return False
    return around.is_zero(substitute(term, {n: number(least)})) and later.equal(
        derivative(term, x), substitute(term, {n: n + 1})
    )
