"""Conditions as one would state them: a > 1 rather than 1 - 1/a > 0."""

from collections.abc import Sequence

from symbolic.normal import Facts, product
from symbolic.terms import (
    ZERO,
    Scope,
    Term,
    add,
    apply,
    equation,
    occurs,
    op_of,
    rational,
    signed,
    summands,
)
from symbolic.terms.operations import MIRRORED, ORDERS
from symbolic.tidy.collecting import collect
from symbolic.tidy.ordering import ordered_summands
from symbolic.tidy.simplifying import simplify


def balanced(zero: Term, scope: Scope) -> Term:
    """The equation that a term is 0, with its negative parts taken over to the right."""
    left, right = _sides(collect(Facts(scope).expanded(zero), scope))
    return equation(right, left) if left == ZERO else equation(left, right)


def _sides(term: Term) -> tuple[Term, Term]:
    """What is added in a sum, and what is taken away."""
    parts = summands(term)
    added, taken = (add(*ordered_summands(p for sign, p in parts if sign == s)) for s in (1, -1))
    return added, taken


def readable(condition: Term, names: Sequence[Term], scope: Scope) -> Term:
    r"""An inequality solved for its one name if that is easy, else with no minus sign.

    >>> from symbolic.notation import latex, parse
    >>> names, scope = [parse("a"), parse("b")], Scope((parse("b > 0"),))
    >>> [latex(readable(parse(c), names, scope)) for c in ("1/b - 1 > 0", "a - b^2 > 0")]
    ['b < 1', 'a > b^2']
    """
    if (relation := op_of(condition)) not in ORDERS:
        return condition
    facts = Facts(scope)
    gap = _without_positive_factors(condition.args[0] - condition.args[1], facts)
    moving = [name for name in names if occurs(name, gap)]
    line = facts.linear_root(gap, moving[0]) if len(moving) == 1 else None
    if line and facts.positive(line[1]):
        return apply(relation, moving[0], simplify(line[0], scope))
    if line and facts.negative(line[1]):
        return apply(MIRRORED[relation], moving[0], simplify(line[0], scope))
    left, right = _sides(simplify(gap, scope))
    if rational(left) is not None:
        return apply(MIRRORED[relation], right, left)
    return apply(relation, left, right)


def _without_positive_factors(gap: Term, facts: Facts) -> Term:
    scale, powers = facts.factors(gap, gathered=True)
    kept = [(base, power) for base, power in powers if not facts.positive(base)]
    return signed(1 if scale > 0 else -1, product(kept)) if kept else gap
