"""Local optima, by the second-order test.

A stationary point is a strict local minimum if the Lagrangian's Hessian is positive definite along
the constraints. That is so if it becomes definite when steps across them are heavily penalised.
"""

from symbolic.derive.optimise.problem import Problem
from symbolic.derive.optimise.scalars.candidates import Candidate
from symbolic.normal import Facts
from symbolic.proof import inequalities
from symbolic.terms import Term, add, signed, substitute
from symbolic.terms.calculus import derivative

_PENALTY = 10**6


def local_kind(problem: Problem, candidate: Candidate, facts: Facts) -> str | None:
    """Whether it is a local minimum or maximum, where the test shows it."""
    branch, names = candidate.branch, problem.unknowns
    is_interior = all(constraint.is_equation for constraint in candidate.active)
    is_lone = not (branch.unknowns or branch.roots or branch.conditions)
    if candidate.multipliers is None or not (is_lone and is_interior):
        return None
    lagrangian = substitute(problem.lagrangian(), candidate.multipliers)

    def here(term: Term) -> Term:
        return facts.tidy(substitute(term, candidate.point))

    # The unknowns' letters now stand for a step from the point.
    bend = add(
        *(here(derivative(derivative(lagrangian, x), y)) * x * y for x in names for y in names)
    )
    across = (add(*(here(derivative(c.gap, x)) * x for x in names)) for c in candidate.active)
    penalty = add(*(_PENALTY * step**2 for step in across))
    for sign, kind in ((1, "minimum"), (-1, "maximum")):
        if inequalities.convex(signed(sign, bend) + penalty, names, facts, strictly=True):
            return kind
    return None
