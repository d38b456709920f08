"""Optimising over a family p_i of any size, or over a function p(x).

The Lagrangian is then a sum of separate terms. If each is convex, the value that makes it
stationary minimises it, so the family minimises the Lagrangian; and if that family meets the
constraints, it solves the problem.
"""

from collections.abc import Iterator

from symbolic.derive.optimise.elimination import Equation, Solver
from symbolic.derive.optimise.families import implicit, judging, multipliers
from symbolic.derive.optimise.families.multipliers import Form
from symbolic.derive.optimise.families.parts import Parts, taken_apart
from symbolic.derive.optimise.families.spreading import spreading
from symbolic.derive.optimise.forms import neat, tidy
from symbolic.derive.optimise.outcome import Outcome, strongest
from symbolic.derive.optimise.problem import Constraint, Problem, active_sets
from symbolic.proof.scalar import Facts
from symbolic.terms import Bind, E, Term, log
from symbolic.terms.calculus import slope


def solve(problem: Problem) -> Outcome:
    logged = _in_logarithms(problem)
    parts = taken_apart(logged)
    outcome = strongest(_outcomes(parts))
    if logged.objective == problem.objective:
        return outcome
    points = (p._replace(value=neat(E**p.value, problem.scope)) for p in outcome.points)
    reason = f"The logarithm of the product has the same {problem.goal}. {outcome.reason}"
    return outcome._replace(points=tuple(points), reason=reason)


def _in_logarithms(problem: Problem) -> Problem:
    """A product of positive terms becomes a sum."""
    facts = Facts(problem.scope.assuming(*problem.region))

    def summed(term: Term) -> Term | None:
        if isinstance(term, Bind) and term.op == "product" and facts.positive(term.body):
            return Bind("sum", term.variable, log(term.body), term.limits)
        return None

    def restated(constraint: Constraint) -> Constraint:
        left, right = constraint.condition.args
        if (total := summed(left)) and facts.positive(right):
            return constraint.between(total, log(right))
        return constraint

    objective = summed(problem.objective) or problem.objective
    return problem._replace(objective=objective, constraints=(*map(restated, problem.constraints),))


def _outcomes(parts: Parts) -> Iterator[Outcome]:
    scope, letter = parts.problem.scope, parts.letter
    unsolved = []
    for constraints in active_sets([budget.constraint for budget in parts.budgets]):
        active = tuple(budget for budget in parts.budgets if budget.constraint in constraints)
        system = [Equation(slope(parts.local(active), letter), "")]
        for branch in Solver(scope, parts.problem.terms).solve(system, [letter], parts.needs):
            if branch.unknowns or branch.roots:
                continue
            plain = Form(
                tidy(branch.values[letter], scope), active, {}, conditions=branch.conditions
            )
            if product := multipliers.independent(plain, parts, scope):
                yield judging.outcome(parts, plain, product, product.conditions)
            form = multipliers.normalised(plain, parts, scope.assuming(*parts.ranges))
            for closed in multipliers.eliminated(form, parts, scope):
                yield judging.outcome(parts, plain, closed)
            unsolved.append((plain, form))
    for plain, form in reversed(unsolved):
        yield implicit.outcome(parts, plain, form)
    if unbounded := spreading(parts):
        yield unbounded
