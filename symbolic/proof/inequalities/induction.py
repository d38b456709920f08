"""Induction over an integer that is bounded below.

If f(n + 1) >= c f(n) for some c > 0, then f stays >= 0 once it is. The first few values are
checked one by one, since the step often starts late.
"""

from collections.abc import Iterator

from symbolic.normal import Facts, multiplied_out
from symbolic.proof.inequalities.goal import Goal
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    E,
    Scope,
    Symbol,
    Term,
    apply,
    combined,
    free_symbols,
    has,
    has_binder,
    is_op,
    number,
    occurs,
    size,
    substitute,
)
from symbolic.terms.domains import domain

_DELAYS = (0, 1, 2, 4, 10)
_FINITE = ("sum", "product")


def by_induction(goal: Goal) -> bool:
    if goal.in_induction or not any(map(_recurs, goal.term.walk())):
        return False
    goal = goal._replace(in_induction=True)
    for n in free_symbols(goal.term):
        least = goal.facts.span(n).low if goal.facts.integer(n) else None
        if isinstance(least, int) and _is_sequence(goal.term, n) and _climbs(goal, n, least):
            return True
    return False


def _is_sequence(term: Term, n: Symbol) -> bool:
    """Is n only in formulas, and in upper limits that grow by one with it?"""
    if not any(_recurs(node) and occurs(n, node) for node in term.walk()):
        return False
    for node in term.walk():
        if isinstance(node, Bind) and occurs(n, node):
            if node.op not in _FINITE or len(node.limits) != 2:
                return False
            low, high = node.limits
            if occurs(n, low) or occurs(n, node.body) or Facts(Scope()).value(high - n) is None:
                return False
        if is_op(node, "index"):
            return False
    return True


def _recurs(node: Term) -> bool:
    """Is it simpler from one integer to the next than on its own?"""
    match node:
        case Apply("pow", (base, _)):
            return not free_symbols(base) and base != E
        case Apply(op):
            return op in ("gamma", "factorial", "double_factorial", "binomial", "digamma")
    return isinstance(node, Bind)


def _climbs(goal: Goal, n: Symbol, least: int) -> bool:
    term, fixed = goal.term, goal.facts.forgetting(n)

    def from_(start: int) -> Facts:
        return fixed.assuming(apply("in", n, apply("integers")), apply(">=", n, start))

    ranges = [b.limits for b in term.walk() if isinstance(b, Bind) and occurs(n, b)]
    needed = [*domain(term), *(apply("<=", low, high + 1) for low, high in ranges)]
    if not all(from_(least).follows(c) for c in needed if occurs(n, c)):
        return False
    parts = [multiplied_out(*product) for product in goal.facts.products(term)]
    if (
        len(parts) == 2
        and not ranges
        and not _adds_up(term)
        and all(map(goal.facts.nonzero, parts))
    ):
        return False  # its logarithm climbs more simply
    following, starts = _next(term, n), {least + delay: from_(least + delay) for delay in _DELAYS}
    for factor in _growths(term, n, starts[least]):
        step = starts[least].expanded(following - factor * term)
        likely = (
            s for s, later in starts.items() if goal._replace(strict=False).plausible(step, later)
        )
        start = next(likely, None)
        if start is not None and goal.needs(step, False, starts[start]):
            values = range(least, start + 1)
            return all(goal.becomes(substitute(term, {n: number(v)}), fixed) for v in values)
    return False


def _next(term: Term, n: Symbol) -> Term:
    """At n + 1, with the last term split off each sum and product."""
    if not occurs(n, term):
        return term
    if isinstance(term, Bind):
        last = substitute(term.body, {term.variable: term.limits[1] + 1})
        return combined(term, (term, last))
    if has_binder(term):
        return term.map(lambda arg: _next(arg, n))
    return substitute(term, {n: n + 1})


def _adds_up(term: Term) -> bool:
    return has(("log", "sum"), term)


def _growths(term: Term, n: Symbol, facts: Facts) -> Iterator[Term]:
    """The positive factors by which single parts of the term grow, and 1."""
    parts = [multiplied_out(*product) for product in facts.products(term)[:4]]
    found = [facts.tidy(_next(part, n) / part) for part in parts if not _adds_up(term)]
    for factor in sorted(dict.fromkeys([*found, ONE]), key=size):
        if all(map(facts.follows, domain(factor))) and facts.positive(factor):
            yield factor
