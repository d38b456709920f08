"""Feasible curves that run off to infinity or to an excluded edge, and the objective's limit there.

One along which the objective is unbounded, or beats every candidate, shows that there is no
optimum.
"""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from symbolic.derive.optimise.problem import Problem
from symbolic.derive.optimise.reasoning import limit_of, needs_at, proved
from symbolic.normal import Facts
from symbolic.solve import Branch, Equation, Solver
from symbolic.solve.roots import sign_at, truth
from symbolic.terms import (
    INFINITY,
    ONE,
    ZERO,
    Bind,
    Number,
    Scope,
    Term,
    apply,
    equation,
    fresh,
    number,
    occurs,
    op_of,
    signed,
    substitute,
)
from symbolic.terms.domains import domain
from symbolic.terms.operations import MIRRORED

_MOST_CURVES = 150
_FAR = 100  # each curve is feasible from here on


class Escape(NamedTuple):
    parameter: Term
    point: dict[Term, Term]
    objective: Term
    scope: Scope

    @property
    def limit(self) -> Bind:
        return Bind("limit", self.parameter, self.objective, (INFINITY,))


def escape(problem: Problem, rivals: list[Term] | None) -> tuple[Escape, Term] | None:
    """A curve and its proved limit: infinite, or better than the `rivals` or than every point."""
    worst, facts, finite = signed(-problem.sense, INFINITY), Facts(problem.scope), None
    for curve in _curves(problem):
        limit = limit_of(curve.limit, problem.scope) if _improves(curve, problem.sense) else None
        if limit is None or (limit != worst and (finite or occurs(INFINITY, limit))):
            continue
        gains = [apply(">", signed(problem.sense, rival - limit), 0) for rival in rivals or ()]
        above = apply(">", signed(problem.sense, problem.objective - limit), 0)
        wins = (
            limit == worst
            or (rivals and all(truth(gain, facts) for gain in gains))
            or facts.assuming(*problem.conditions).follows(above)
        )
        if wins and proved(equation(curve.limit, limit), problem.scope, fully=True):
            if limit == worst:
                return curve, limit
            finite = curve, limit
    return finite


def _improves(curve: Escape, sense: int) -> bool:
    """Limits are dear, so none is sought where the objective is seen to be worse far out."""
    near, far = (
        substitute(curve.objective, {curve.parameter: Number(t)}) for t in (_FAR, 9 * _FAR)
    )
    return sign_at(signed(sense, far - near), ()) != 1


def _curves(problem: Problem) -> Iterator[Escape]:
    t = fresh(problem.terms, "tsu")
    scope = problem.scope.assuming(apply(">", t, _FAR))
    solver = Solver(Facts(scope), problem.terms, may_guess=False)
    facts, seen = solver.facts, set()
    needs = [*problem.conditions, *domain(problem.objective)]
    for point in _points(problem, t, needs, solver):
        objective = facts.tidy(substitute(problem.objective, point))
        if objective in seen or not occurs(t, objective):
            continue
        wanted = [c for value in point.values() for c in domain(value)]
        wanted += [
            c for term in (problem.objective, *problem.conditions) for c in needs_at(term, point)
        ]
        wanted += [substitute(condition, point) for condition in problem.conditions]
        if all(map(facts.follows, wanted)):
            seen.add(objective)
            yield Escape(t, point, objective, scope)


def _points(
    problem: Problem, t: Term, needs: list[Term], solver: Solver
) -> Iterator[dict[Term, Term]]:
    """Solutions of the equations, alone or with one wall, as their free unknowns follow paths."""
    gaps = [Equation(c.gap) for c in problem.constraints if c.is_equation]
    walls = [Equation(c.gap) for c in problem.constraints if not c.is_equation]
    for system in (gaps, *([*gaps, wall] for wall in walls)):
        for branch in solver.solve(system, problem.unknowns[::-1], ()):
            if not branch.roots:
                yield from _along_paths(branch, t, needs, solver)


def _along_paths(
    branch: Branch, t: Term, needs: list[Term], solver: Solver
) -> Iterator[dict[Term, Term]]:
    free = branch.unknowns[::-1][: len(branch.unknowns) - len(branch.equations)]
    limits = [substitute(condition, branch.values) for condition in needs]
    paths = [_paths(x, t, limits, solver.facts) for x in free]
    for chosen in islice(product(*paths), _MOST_CURVES):
        pinned = [Equation(x - path) for x, path in zip(free, chosen, strict=True)]
        for end in solver.solve([*pinned, *branch.equations], branch.unknowns, branch.conditions):
            if not (end.unknowns or end.roots or end.conditions):
                values = reversed(branch.values.items())
                yield {x: solver.facts.tidy(substitute(value, end.values)) for x, value in values}


def _paths(x: Term, t: Term, conditions: list[Term], facts: Facts) -> list[Term]:
    """Out to either infinity, standing still, or closing in on an edge."""
    gaps = (c.args[0] - c.args[1] for c in conditions if op_of(c) in MIRRORED)
    edges = [facts.value(line[0]) for gap in gaps if (line := facts.linear_root(gap, x))]
    near = [number(e) + side / t for e in dict.fromkeys(edges) if e is not None for side in (1, -1)]
    return list(dict.fromkeys([t, -t, ZERO, ONE, *near, 1 / t, -1 / t, t**2]))
