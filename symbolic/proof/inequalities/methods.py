"""The methods for inequalities in the order that they are tried, and the ways in."""

from collections.abc import Sequence
from itertools import chain

from symbolic.normal import Facts, budgets, is_about, premises, under
from symbolic.normal.logic import plain
from symbolic.proof.inequalities import (
    balls,
    bounds,
    cauchy,
    induction,
    jensen,
    logarithms,
    monotonic,
    polynomials,
    restating,
    termwise,
)
from symbolic.proof.inequalities.goal import Met, Method, Search
from symbolic.proof.inequalities.totals import with_canonical_sums
from symbolic.proof.verdict import Proof, Step
from symbolic.terms import ZERO, Apply, Claim, Term, UnsupportedError, apply, has
from symbolic.terms.calculus import derivative
from symbolic.terms.domains import domain

METHODS = (
    Method("balls", balls.by_constants, is_final=True, cost=0),
    Method("polynomial positivity", polynomials.by_polynomials, is_final=True, cost=0),
    Method("cases", restating.by_cases, cost=0),
    Method("Cauchy-Schwarz", cauchy.by_cauchy_schwarz),
    Method("Jensen", jensen.by_jensen),
    Method("induction", induction.by_induction),
    Method("termwise bounds", termwise.by_terms),
    Method("termwise bounds", termwise.by_one_term),
    Method("factors", restating.by_factors),
    Method("squares", restating.by_squaring),
    Method("known bounds", bounds.by_known_bounds),
    Method("logarithms", logarithms.by_exponentials),
    Method("logarithms", logarithms.by_logarithms),
    Method("termwise bounds", termwise.by_attainment),
    Method("monotonicity", monotonic.by_monotonicity),
    Method("concavity", monotonic.by_concavity),
    Method("balls", balls.by_subdivision, is_final=True, cost=2),
    Method("Z3", lambda goal: goal.facts.follows_by_z3(goal.condition), is_final=True, cost=2),
)
_ROUTINE = ("cases", "factors", "logarithms")


def prove(claim: Claim) -> Proof | None:
    """A proof that an unfolded inequality holds wherever both sides are defined.

    >>> from symbolic.terms import Symbol, exp
    >>> x = Symbol("x")
    >>> prove(Claim(exp(x), ">=", 1 + x)).method
    'known bounds'
    >>> prove(Claim(exp(x), ">", 1 + x)) is None
    True
    """
    facts = Facts(claim.scope, claim.left, claim.right)
    is_evident = facts.follows(claim.condition)
    relied_on = premises(claim, facts)
    if is_evident:
        return Proof("signs", (), relied_on, (Step(claim.condition, "signs"),))
    summed = with_canonical_sums(claim)
    if summed:
        facts = Facts(summed.scope, *facts.defined)
    goals = _goals_met((summed or claim).condition, facts)
    if goals is None:
        return None
    used = list(dict.fromkeys(name for _, name in reversed(goals) if name != "signs"))
    telling = [name for name in used if name not in _ROUTINE] or used or ["signs"]
    steps = tuple(Step(under(claim, goal.facts, goal.condition), name) for goal, name in goals)
    lemmas = (step.statement for step in steps[:-1] if is_about(claim, step.statement))
    return Proof(" and ".join(telling[:2]), (), (*relied_on, *dict.fromkeys(lemmas)), steps)


def holds(condition: Term, facts: Facts) -> bool:
    """Stronger and slower than `facts.follows`.

    >>> from symbolic.terms import Scope, Symbol, apply
    >>> x = Symbol("x")
    >>> holds(apply(">", x**4 + 1, x), Facts(Scope()))
    True
    """
    match plain(condition):
        case Apply("and", parts):
            return all(holds(part, facts) for part in parts)
        case Apply("or", parts):
            return any(holds(part, facts) for part in parts)
        case other:
            return facts.follows(other) or _goals_met(other, facts) is not None


def _goals_met(condition: Term, facts: Facts) -> list[Met] | None:
    match condition:
        case Apply(">" | ">=" as op, (high, low)) | Apply("<" | "<=" as op, (low, high)):
            return Search(METHODS, budget=_budget(condition)).prove(high - low, len(op) == 1, facts)
        case Apply("!=", sides):
            above = _goals_met(Apply(">", sides), facts)
            return _goals_met(Apply("<", sides), facts) if above is None else above
    return None


def _budget(condition: Term) -> int:
    """An integral of a formula yields to a bound on its integrand soon, or else to its value."""
    is_explicit = has(("integral",), condition) and not has(("index", "call"), condition)
    return budgets.INEQUALITY // 5 if is_explicit else budgets.INEQUALITY


def convex(term: Term, variables: Sequence[Term], facts: Facts, strictly: bool = False) -> bool:
    """Is the Hessian positive semidefinite, or definite, wherever the facts hold?

    >>> from symbolic.terms import Scope, Symbol
    >>> x, y = Symbol("x"), Symbol("y")
    >>> [convex(x**2 + c * x * y + y**2, [x, y], Facts(Scope())) for c in (2, 3)]
    [True, False]
    """
    try:
        gradient = [derivative(term, x) for x in variables]
        lower = [
            [derivative(first, y) for y in variables[: i + 1]] for i, first in enumerate(gradient)
        ]
    except UnsupportedError:
        return False
    facts = facts.within(term)
    # A jump shows only in the gradient, as a zero that is undefined there.
    needed = (c for entry in chain(gradient, *lower) for c in domain(entry))
    is_smooth = all(facts.follows(c) for c in dict.fromkeys(needed) if c not in facts.conditions)
    places = range(len(lower))
    hessian = [[lower[max(i, j)][min(i, j)] for j in places] for i in places]
    return is_smooth and _is_definite(hessian, facts, strictly)


def _is_definite(matrix: list[list[Term]], facts: Facts, strictly: bool) -> bool:
    """By elimination: a positive pivot leaves its Schur complement to decide."""
    for place, row in enumerate(matrix):
        pivot, others = row[place], [i for i in range(len(matrix)) if i != place]
        if all(row[i] == ZERO or facts.is_zero(row[i]) for i in others):
            rest = [[matrix[i][j] for j in others] for i in others]
            is_signed = holds(apply(">" if strictly else ">=", pivot, 0), facts)
            return is_signed and _is_definite(rest, facts, strictly)
        if holds(apply(">", pivot, 0), facts):
            rest = [
                [facts.tidy(matrix[i][j] - row[i] * row[j] / pivot) for j in others] for i in others
            ]
            return _is_definite(rest, facts, strictly)
    return not matrix
