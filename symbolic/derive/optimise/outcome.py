"""What a method finds, before it is dressed for the user."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.problem import Problem
from symbolic.derive.optimise.reasoning import proved
from symbolic.normal import Facts
from symbolic.proof.isolation import vanishing_factors
from symbolic.solve.roots import Root, enclosures
from symbolic.terms import Term, apply, free_symbols, is_op
from symbolic.terms.domains import domain
from symbolic.tidy import collect

OptimumStatus = Literal["optimal", "stationary", "none", "unknown"]


class Point(NamedTuple):
    """A solution. An unknown that stands in its own value ranges over all that `where` allows."""

    values: dict[Term, Term]
    multipliers: dict[Term, Term]
    value: Term
    where: tuple[Term, ...] = ()  # conditions, and equations that fix a multiplier or a root
    roots: tuple[Root, ...] = ()


class Outcome(NamedTuple):
    status: OptimumStatus
    reason: str
    points: tuple[Point, ...] = ()
    provisos: tuple[Term, ...] = ()  # on the parameters, beyond what was assumed
    working: Callable[[Derivation], object] | None = None  # writes the steps, when they are wanted


UNSOLVED = Outcome("unknown", "The conditions for an optimum could not be solved.")


def strongest(outcomes: Iterable[Outcome]) -> Outcome:
    """The first that settles the problem, else the first of all."""
    first = None
    for outcome in outcomes:
        if outcome.status in ("optimal", "none"):
            return outcome
        first = first or outcome
    return first or UNSOLVED


def with_provisos(outcome: Outcome, problem: Problem) -> Outcome:
    """With each divisor in the solutions supposed nonzero too, and each proviso in lowest terms."""
    facts, conditions = Facts(problem.scope), list(outcome.provisos)
    parameters = free_symbols(problem.objective, *problem.conditions).keys()
    for point in outcome.points:
        known = facts.assuming(*outcome.provisos, *point.where, *enclosures(point.roots))
        formulas = (*point.values.values(), *point.multipliers.values())
        needs = (c for formula in formulas for c in domain(formula) if is_op(c, "!="))
        needs = (c for c in needs if parameters >= {*c.free} and not problem.involves(c))
        needs = (c for c in needs if facts.shapes.is_scalar(c.args[0]))
        conditions += (c for c in needs if not (known.follows(c) or proved(c, problem.scope)))
    provisos = (part for condition in conditions for part in _by_factors(condition, facts))
    return outcome._replace(provisos=tuple(dict.fromkeys(provisos)))


def _by_factors(condition: Term, facts: Facts) -> list[Term]:
    if not is_op(condition, "!="):
        return [condition]
    factors = vanishing_factors(condition.args[0] - condition.args[1], facts)
    sizes = (collect(factor, facts.scope) for factor in factors)
    return [apply("!=", size.args[0] if is_op(size, "neg") else size, 0) for size in sizes]
