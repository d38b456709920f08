"""Feasible curves that run off to infinity or to an excluded edge, and the objective's limit there.

One along which the objective is unbounded, or beats every candidate, shows that there is no
optimum.
"""

from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from symbolic import algebra
from symbolic.derive.optimise.elimination import Equation, Solver
from symbolic.derive.optimise.forms import equation, proved, truth
from symbolic.derive.optimise.problem import Problem, signed, unused
from symbolic.proof.scalar import Facts
from symbolic.terms import (
    INFINITY,
    ONE,
    ZERO,
    Apply,
    Bind,
    Scope,
    Term,
    UnsupportedError,
    apply,
    number,
    occurs,
    substitute,
)
from symbolic.terms.domains import domain

_MOST_CURVES = 150
_FAR = 100  # each curve is feasible from here on


class Escape(NamedTuple):
    parameter: Term
    point: dict[Term, Term]
    objective: Term
    scope: Scope

    @property
    def limit(self) -> Term:
        return Bind("limit", self.parameter, self.objective, (INFINITY,))


def escape(problem: Problem, rivals: list[Term] | None) -> tuple[Escape, Term] | None:
    """A curve and its proved limit: infinite, or better than the `rivals` or than every point."""
    worst, facts, finite = signed(-problem.sense, INFINITY), Facts(problem.scope), None
    for curve in _curves(problem):
        try:
            limit = algebra.compute(curve.limit, problem.scope, seconds=1)
        except UnsupportedError:
            continue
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


def _curves(problem: Problem) -> Iterator[Escape]:
    t = next(unused(problem.terms, *"tsu"))
    scope = problem.scope.assuming(apply(">", t, _FAR))
    facts, seen = Facts(scope), set()
    needs = [*problem.conditions, *domain(problem.objective)]
    gaps = [Equation(c.gap) for c in problem.constraints if c.is_equation]
    walls = [Equation(c.gap) for c in problem.constraints if not c.is_equation]
    for system in (gaps, *([*gaps, wall] for wall in walls)):
        order = problem.unknowns[::-1]
        for branch in Solver(problem.scope, [t, *problem.terms]).solve(system, order, ()):
            free = branch.unknowns[::-1][: len(branch.unknowns) - len(branch.equations)]
            paths = [
                _paths(x, t, [substitute(c, branch.values) for c in needs], facts) for x in free
            ]
            for chosen in islice(product(*paths), _MOST_CURVES):
                pinned = [Equation(x - path) for x, path in zip(free, chosen, strict=True)]
                solver = Solver(scope, problem.terms)
                for found in solver.solve([*pinned, *branch.equations], branch.unknowns, ()):
                    point = {
                        x: facts.tidy(substitute(branch.values[x], found.values))
                        for x in order[::-1]
                    }
                    objective = facts.tidy(substitute(problem.objective, point))
                    if found.unknowns or found.roots or branch.roots or objective in seen:
                        continue
                    wanted = [*found.conditions, *(substitute(c, point) for c in needs)]
                    if occurs(t, objective) and all(map(facts.follows, wanted)):
                        seen.add(objective)
                        yield Escape(t, point, objective, scope)


def _paths(x: Term, t: Term, conditions: list[Term], facts: Facts) -> list[Term]:
    """Out to either infinity, standing still, or closing in on an edge."""
    relations = (c for c in conditions if isinstance(c, Apply) and len(c.args) == 2)
    lines = (facts.polynomial(c.args[0] - c.args[1], x) or [] for c in relations if c.op != "in")
    edges = [facts.value(-line[0] / line[1]) for line in lines if len(line) == 2]
    near = [number(e) + side / t for e in dict.fromkeys(edges) if e is not None for side in (1, -1)]
    return list(dict.fromkeys([t, -t, ZERO, ONE, *near, 1 / t, -1 / t, t**2]))
