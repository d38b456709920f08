"""Optimising over a family p_i of any size, or over a function p(x).

The Lagrangian is then a sum of separate terms. If each is convex, the value that makes it
stationary minimises it, so the family minimises the Lagrangian; and if that family meets the
constraints, it solves the problem.
"""

from collections.abc import Iterator

from symbolic.derive.optimise.families import corners, implicit, judging, multipliers
from symbolic.derive.optimise.families.multipliers import Form
from symbolic.derive.optimise.families.parts import Parts, taken_apart
from symbolic.derive.optimise.families.spreading import spreading
from symbolic.derive.optimise.outcome import Outcome, strongest
from symbolic.derive.optimise.problem import Constraint, Problem, active_sets
from symbolic.derive.optimise.reasoning import is_affine, is_smooth
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.solve import Equation, Solver
from symbolic.terms import (
    ONE,
    Bind,
    E,
    Scope,
    Term,
    apply,
    free_symbols,
    fresh,
    is_op,
    log,
    occurs,
    substitute,
    walk,
)
from symbolic.terms.calculus import derivative
from symbolic.terms.domains import domain
from symbolic.tidy import collect, simplify


def solve(problem: Problem) -> Outcome:
    if inner := _through_its_sum(problem):
        return inner
    logged = _in_logarithms(problem)
    parts = taken_apart(logged)
    outcome = corners.out_of_reach(parts) or strongest(_outcomes(parts))
    if counted := _counted(parts, outcome):
        return counted
    if logged.objective == problem.objective:
        return outcome
    points = (p._replace(value=simplify(E**p.value, problem.scope)) for p in outcome.points)
    reason = f"The logarithm of the product has the same {problem.goal}. {outcome.reason}"
    return outcome._replace(points=tuple(points), reason=reason)


def _through_its_sum(problem: Problem) -> Outcome | None:
    """A monotonic function of one positive sum, such as Rényi's entropy, has that sum's optima."""
    found = (n for n in problem.objective.walk() if isinstance(n, Bind) and problem.involves(n))
    total, s = next(found, None), fresh(problem.terms, "Ss")
    if total is None or not Facts(problem.scope.assuming(*problem.region)).positive(total):
        return None
    outer = substitute(problem.objective, {total: s})
    facts = Facts(problem.scope).assuming(apply(">", s, 0))
    if problem.involves(outer) or not is_smooth(outer, [s]) or is_affine(outer, [s], facts):
        return None
    rate = derivative(outer, s)
    is_monotonic = facts.positive(rate) or facts.negative(rate)
    if not (is_monotonic and all(map(facts.follows, domain(outer)))):
        return None
    sign, way = (1, "rises") if facts.positive(rate) else (-1, "falls")
    outcome = solve(problem._replace(objective=total, sense=sign * problem.sense))
    values = (simplify(substitute(outer, {s: p.value}), problem.scope) for p in outcome.points)
    points = (p._replace(value=value) for p, value in zip(outcome.points, values, strict=True))
    reason = f"The objective {way} with {maths(total)}, so optimise that. {outcome.reason}"
    return outcome._replace(points=tuple(points), reason=reason)


def _counted(parts: Parts, outcome: Outcome) -> Outcome | None:
    """A sum without limits is given some, if the answer needs its number of terms."""
    problem, (binder, *others) = parts.problem, parts.objective.binders
    found = free_symbols(*(value for point in outcome.points for value in point.values.values()))
    known = set(walk(*problem.terms))
    if binder.limits or others or binder.op != "sum" or known.issuperset(found):
        return None
    n = fresh(problem.terms, "nNK")

    def limited(term: Term) -> Term:
        term = term.map(limited)
        if isinstance(term, Bind) and term.op == "sum" and not term.limits:
            return Bind("sum", term.variable, term.body, (ONE, n))
        return term

    scope = Scope((*map(limited, problem.scope.assumptions), apply("in", n, apply("naturals"))))
    again = solve(problem.rewritten(limited)._replace(scope=scope))
    return again._replace(reason=f"{again.reason} Here {maths(n)} is the number of terms.")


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
        first = derivative(parts.local(active), letter)
        kinks = (n.args[0] for n in first.walk() if is_op(n, "abs") and occurs(letter, n))
        needs = [*parts.needs, *(apply("!=", kink, 0) for kink in kinks)]
        solver = Solver(Facts(scope.assuming(*parts.ranges)), parts.problem.terms)
        for branch in solver.solve([Equation(first)], [letter], needs):
            if branch.unknowns or branch.roots:
                continue
            plain = Form(
                collect(branch.values[letter], scope), active, {}, conditions=branch.conditions
            )
            if product := multipliers.independent(plain, parts, scope):
                yield judging.outcome(parts, plain, product, product.conditions)
            form = multipliers.normalised(plain, parts, scope.assuming(*parts.ranges))
            for closed in multipliers.eliminated(form, parts, scope):
                yield judging.outcome(parts, plain, closed)
            unsolved.append((plain, form))
    for plain, form in reversed(unsolved):
        yield implicit.outcome(parts, plain, form)
    yield from filter(None, (argue(parts) for argue in (corners.lumped, spreading)))
