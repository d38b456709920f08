"""Candidates that are whole curves or regions: one point stands for each, if all are as good."""

from itertools import combinations

from symbolic.derive.optimise.problem import Problem
from symbolic.derive.optimise.reasoning import at
from symbolic.derive.optimise.scalars.candidates import Candidate
from symbolic.derive.optimise.scalars.pieces import is_open
from symbolic.normal import Facts
from symbolic.solve import Equation, Solver
from symbolic.terms import (
    ZERO,
    Apply,
    Term,
    apply,
    equation,
    is_op,
    mentions,
    number,
    op_of,
    substitute,
)
from symbolic.terms.domains import domain
from symbolic.terms.operations import MIRRORED


def example(candidate: Candidate, solver: Solver) -> Candidate | None:
    """One point of a continuum, which shows that it is not empty; a lone point is its own."""
    branch = candidate.branch
    if not branch.unknowns:
        return candidate
    x, *_ = branch.unknowns
    ends = (c.args[0] - c.args[1] for c in branch.conditions if op_of(c) in MIRRORED)
    lines = filter(None, (solver.facts.linear_root(end, x) for end in ends))
    limits = [limit for limit, _ in lines if not mentions(limit, branch.unknowns)]
    middles = [(a + b) / 2 for a, b in combinations(limits, 2)]
    for trial in (ZERO, number(1), *middles, *limits, number(-1), number(1) / 10, number(10)):
        system = [Equation(x - trial), *branch.equations]
        trying = Solver(Facts(solver.facts.scope), [*branch.values, *branch.values.values()])
        for found in trying.solve(system, branch.unknowns, [*branch.conditions, *candidate.signs]):
            if trying.provisos or (found.conditions and not found.unknowns):
                continue
            point = {y: substitute(v, found.values) for y, v in candidate.point.items()}
            chosen = candidate.multipliers and {
                m: substitute(v, found.values) for m, v in candidate.multipliers.items()
            }
            found = found._replace(roots=(*branch.roots, *found.roots))
            value = substitute(candidate.value, found.values)
            if one := example(Candidate(found, point, value, candidate.active, chosen), solver):
                return one
    return None


def level(candidate: Candidate, one: Candidate, facts: Facts) -> bool:
    """Is the objective the same all over a continuum as at its example?"""
    branch = candidate.branch
    on_it = facts.assuming(*branch.conditions, *(equation(e.zero) for e in branch.equations))
    return candidate is one or on_it.equal(candidate.value, one.value)


def joined(problem: Problem, ties: list[Candidate], facts: Facts) -> list[Candidate]:
    """A continuum with the points put back that the splitting into cases took out of it."""
    for whole in (candidate for candidate in ties if candidate.free):
        tied = [equation(each.zero) for each in whole.branch.equations]
        if (conditions := _widened(problem, whole, facts.assuming(*tied))) is None:
            continue
        same = [*conditions, *tied, *(equation(x, v) for x, v in whole.point.items())]
        outside = (c for c in ties if not all(facts.follows(substitute(s, c.point)) for s in same))
        widened = whole._replace(branch=whole.branch._replace(conditions=conditions))
        return [widened, *(c for c in outside if c is not whole)]
    return ties


def _widened(problem: Problem, whole: Candidate, facts: Facts) -> tuple[Term, ...] | None:
    """Its conditions made weak, or without their exceptions, if it is still feasible then."""
    conditions = whole.branch.conditions
    weak = [Apply(op_of(c) + "=", c.args) for c in conditions if is_op(c, "<", ">")]
    closed = (*weak, *(c for c in conditions if not is_open(c)))
    plain = tuple(c for c in conditions if not is_op(c, "!="))
    needs = [at(c, whole.point) for c in (*problem.conditions, *domain(problem.objective))]
    needs += domain(apply("tuple", *whole.point.values()))
    return next((c for c in (closed, plain) if all(map(facts.assuming(*c).follows, needs))), None)
