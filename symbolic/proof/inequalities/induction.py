"""The step of an induction for an inequality.

If f(n + 1) >= c f(n) for some c > 0, then f stays >= 0 once it is. The first few values are
checked one by one, since the step often starts late.
"""

from collections.abc import Iterator

from symbolic.normal import multiplied_out
from symbolic.proof.induction import Induction, induction_on
from symbolic.proof.inequalities.goal import Goal
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    E,
    Term,
    free_symbols,
    has,
    occurs,
    size,
)
from symbolic.terms.domains import domain

_DELAYS = (0, 1, 2, 4, 10)


def by_induction(goal: Goal) -> bool:
    if goal.in_induction or "index" in goal.term.operations:
        return False
    for n in free_symbols(*filter(_recurs, goal.term.walk())):
        induction = induction_on(n, goal.term, goal.facts) if occurs(n, goal.term) else None
        if induction is None or not induction.is_defined(goal.term):
            continue
        if not _has_simpler_logarithm(goal) and _by_growth(goal, induction):
            return True
    return False


def _recurs(node: Term) -> bool:
    """Is it simpler from one integer to the next than on its own?"""
    match node:
        case Apply("pow", (base, _)):
            return not free_symbols(base) and base != E
        case Apply(op):
            return op in ("gamma", "factorial", "double_factorial", "binomial", "digamma")
    return isinstance(node, Bind)


def _has_simpler_logarithm(goal: Goal) -> bool:
    """Does it compare two products, whose logarithms are simpler to compare?"""
    parts = [multiplied_out(*product) for product in goal.facts.products(goal.term)]
    is_plain = len(parts) == 2 and not has(("log", "sum", "product"), goal.term)
    return is_plain and all(map(goal.facts.nonzero, parts))


def _by_growth(goal: Goal, induction: Induction) -> bool:
    goal = goal._replace(in_induction=True)
    now, then = induction.step(goal.term)
    weak = goal._replace(strict=False)
    for factor in _growth_factors(goal.term, induction):
        rise = induction.onwards().expanded(then - factor * now)
        delay = next((d for d in _DELAYS if weak.plausible(rise, induction.onwards(d))), None)
        if delay is not None and weak.becomes(rise, induction.onwards(delay)):
            bases = (induction.base(goal.term, d) for d in range(delay + 1))
            return all(goal.becomes(base, induction.fixed) for base in bases)
    return False


def _growth_factors(term: Term, induction: Induction) -> Iterator[Term]:
    """The positive factors by which single parts of the term grow, and 1."""
    facts, found = induction.onwards(), list[Term]()
    for product in () if has(("log", "sum"), term) else facts.products(term)[:4]:
        now, then = induction.step(multiplied_out(*product))
        found.append(facts.tidy(then / now))
    for factor in sorted(dict.fromkeys([*found, ONE]), key=size):
        if all(map(facts.follows, domain(factor))) and facts.positive(factor):
            yield factor
