"""The chosen candidates, tidied into an outcome."""

from functools import partial

from symbolic.derive.forms import balanced, neat, readable
from symbolic.derive.optimise.outcome import OptimumStatus, Outcome, Point
from symbolic.derive.optimise.reasoning import at
from symbolic.derive.optimise.scalars import board
from symbolic.derive.optimise.scalars.candidates import Candidate
from symbolic.derive.optimise.scalars.continua import joined
from symbolic.derive.optimise.scalars.convexity import Certificate
from symbolic.derive.optimise.scalars.second_order import local_kind
from symbolic.derive.optimise.scalars.study import Study
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.terms import Scope, Term, equation, free_symbols, is_name, is_op, size, walk
from symbolic.terms.domains import domain

_LONG = 40  # nodes


def outcome(
    study: Study,
    status: OptimumStatus,
    reason: str,
    chosen: list[Candidate],
    proof: Certificate | None = None,
) -> Outcome:
    points: dict[object, tuple[Point, Candidate]] = {}
    if status == "optimal":
        chosen = joined(study.problem, chosen, study.facts)
    for candidate in chosen:
        point = _point(study, candidate)
        points.setdefault((*point.values.values(), *point.roots), (point, candidate))
    if status == "optimal" and all(c.multipliers is None for c in chosen) and not study.at_vertices:
        reason += (
            " No multipliers exist there: the constraint qualification fails, "
            "or the objective has no slope."
        )
    elif status == "optimal" and (
        edges := [c.condition for c in chosen[0].active if not c.is_equation]
    ):
        reason += f" It lies on the boundary, with equality in {maths(*edges)}."
    for point, candidate in points.values() if status != "optimal" else ():
        if kind := local_kind(study.problem, candidate, study.facts):
            place = maths(*(equation(x, value) for x, value in point.values.items()))
            reason += f" At {place} there is a local {kind}, of {maths(point.value)}."
    lone = (each.branch for each in chosen if not each.branch.unknowns)
    generic = (c for branch in lone for c in branch.conditions if is_op(c, "!="))
    # A certificate stands by itself, so it needs only those suppositions that the point rests on.
    needs = (c for point, _ in points.values() for v in point.values.values() for c in domain(v))
    divisors = (c for c in needs if is_op(c, "!=") and not study.search.facts.follows(c))
    supposed = study.search.solver.provisos
    provisos = dict.fromkeys([*generic, *(divisors if proof and supposed else supposed)])
    working = partial(board.write, study.problem, list(points.values()), study.found, proof)
    if study.at_vertices:
        working = partial(board.vertices, study.problem, study.found)
    return Outcome(status, reason, tuple(p for p, _ in points.values()), tuple(provisos), working)


def _point(study: Study, candidate: Candidate) -> Point:
    branch = candidate.branch
    scope = study.problem.scope.assuming(*branch.conditions)
    values = {x: _plainest(value, scope) for x, value in candidate.point.items()}
    multipliers = {m: neat(value, scope) for m, value in (candidate.multipliers or {}).items()}
    one = study.representative(candidate) or candidate
    where = [balanced(each.zero, scope) for each in branch.equations]
    problem = study.problem
    if branch.unknowns:
        where += [readable(c, branch.unknowns, problem.scope) for c in branch.conditions]
    else:
        doubts = [*study.doubts(candidate), *candidate.signs]
        where += [readable(c, [*free_symbols(c)], problem.scope) for c in doubts]
    where += [root.equation for root in branch.roots]
    value, filled = _plainest(one.value, scope), at(study.problem.objective, values)
    if one is candidate and size(value) > max(_LONG, 0.8 * size(filled)):
        value = filled  # hardly longer, and it keeps the objective's shape
    return Point(values, multipliers, value, tuple(dict.fromkeys(where)), branch.roots)


def _plainest(term: Term, scope: Scope) -> Term:
    """Given that q_1 + q_2 = 1, the normal form of q_1 may be 1 - q_2."""
    names = [node for node in walk(*scope.facts("=")) if is_name(node)]
    plain = (name for name in names if Facts(scope).equal(term, name))
    return next(plain, None) or neat(term, scope)
