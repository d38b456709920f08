"""The chosen candidates, tidied into an outcome."""

from functools import partial

from symbolic.derive.optimise.board import balanced
from symbolic.derive.optimise.forms import at, equation, length, maths, neat
from symbolic.derive.optimise.outcome import OptimumStatus, Outcome, Point
from symbolic.derive.optimise.scalars import board
from symbolic.derive.optimise.scalars.candidates import Candidate, joined
from symbolic.derive.optimise.scalars.convexity import Certificate
from symbolic.derive.optimise.scalars.second_order import local_kind
from symbolic.derive.optimise.scalars.study import Study
from symbolic.proof.scalar import Facts
from symbolic.terms import ZERO, Scope, Term, is_name, is_op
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
    generic = (
        c
        for each in chosen
        for c in each.branch.conditions
        if is_op(c, "!=") and not each.branch.unknowns
    )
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
    open_ones = (
        branch.conditions if branch.unknowns else [*study.doubts(candidate), *candidate.signs]
    )
    where += [c.map(partial(neat, scope=study.problem.scope)) for c in open_ones]
    where += [root.equation for root in branch.roots]
    value, filled = _plainest(one.value, scope), at(study.problem.objective, values)
    if one is candidate and length(value) > max(_LONG, 0.8 * length(filled)):
        value = filled  # hardly longer, and it keeps the objective's shape
    return Point(values, multipliers, value, tuple(dict.fromkeys(where)), branch.roots)


def _plainest(term: Term, scope: Scope) -> Term:
    """Given that q_1 + q_2 = 1, SymPy does not see that 1 - q_2 is q_1."""
    names = (node for fact in scope.facts("=") for node in fact.walk() if is_name(node))
    plain = (each for each in (ZERO, *names) if Facts(scope).equal(term, each))
    return next(plain, None) or neat(term, scope)
