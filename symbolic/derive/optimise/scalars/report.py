"""The chosen candidates, made into an outcome."""

from functools import partial

from symbolic.derive.optimise.outcome import OptimumStatus, Outcome, Point
from symbolic.derive.optimise.reasoning import at
from symbolic.derive.optimise.scalars import board
from symbolic.derive.optimise.scalars.candidates import Candidate
from symbolic.derive.optimise.scalars.continua import joined
from symbolic.derive.optimise.scalars.convexity import Certificate, certificate
from symbolic.derive.optimise.scalars.second_order import local_kind
from symbolic.derive.optimise.scalars.study import Study
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.terms import (
    Scope,
    Term,
    equation,
    free_symbols,
    is_name,
    is_op,
    size,
    substitute,
    walk,
)
from symbolic.terms.calculus import derivative
from symbolic.tidy import balanced, readable, simplify

_LONG = 40  # nodes


def outcome(
    study: Study,
    status: OptimumStatus,
    reason: str,
    chosen: list[Candidate],
    proof: Certificate | None = None,
) -> Outcome:
    """The `reason` gains remarks on the points."""
    if status == "optimal":
        chosen = joined(study.problem, chosen, study.facts)
    distinct: dict[object, tuple[Point, Candidate]] = {}
    for candidate in chosen:
        point = _point(study, candidate)
        distinct.setdefault((*point.values.values(), *point.roots), (point, candidate))
    pairs = list(distinct.values())
    if status == "optimal":
        reason += _on_the_optimum(study, chosen)
    else:
        reason += "".join(_on_a_candidate(study, *pair) for pair in pairs)
    working = partial(board.write, study.problem, pairs, study.found, proof)
    if study.at_vertices:
        working = partial(board.vertices, study.problem, study.found)
    is_general = proof and all(_stands_alone(study, *pair) for pair in pairs)
    provisos = () if is_general else _supposed(study, chosen)
    return Outcome(status, reason, tuple(point for point, _ in pairs), provisos, working)


def _on_the_optimum(study: Study, chosen: list[Candidate]) -> str:
    if all(c.multipliers is None for c in chosen) and not study.at_vertices:
        return (
            " No multipliers exist there: the constraint qualification fails, "
            "or the objective has no derivative."
        )
    edges = [c.condition for c in chosen[0].active if not c.is_equation]
    return f" It lies on the boundary, with equality in {maths(*edges)}." if edges else ""


def _on_a_candidate(study: Study, point: Point, candidate: Candidate) -> str:
    if (kind := local_kind(study.problem, candidate, study.facts)) is None:
        return ""
    place = maths(*(equation(x, value) for x, value in point.values.items()))
    return f" At {place} there is a local {kind}, of {maths(point.value)}."


def _supposed(study: Study, chosen: list[Candidate]) -> tuple[Term, ...]:
    """All that solving took to be nonzero."""
    lone = (each.branch for each in chosen if not each.branch.unknowns)
    generic = (c for branch in lone for c in branch.conditions if is_op(c, "!="))
    return (*generic, *study.search.solver.provisos)


def _stands_alone(study: Study, point: Point, candidate: Candidate) -> bool:
    """Is it the only optimum wherever its formulas are defined, whatever solving supposed?"""
    problem, known = study.problem, point.values | point.multipliers
    if not _supposed(study, [candidate]):
        return True
    facts = study.search.facts.assuming(*point.where).within(*known.values())
    zeros = [derivative(problem.lagrangian(), x) for x in problem.unknowns]
    zeros += [constraint.gap for constraint in candidate.active]
    if not all(facts.is_zero(substitute(zero, known)) for zero in zeros):
        return False
    plain = candidate._replace(multipliers=point.multipliers, value=point.value)
    proof = certificate(problem, plain, facts)
    return proof is not None and proof.is_strict


def _point(study: Study, candidate: Candidate) -> Point:
    branch = candidate.branch
    scope = study.problem.scope.assuming(*branch.conditions)
    values = {x: _plainest(value, scope) for x, value in candidate.point.items()}
    multipliers = {m: simplify(value, scope) for m, value in (candidate.multipliers or {}).items()}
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
    return next(plain, None) or simplify(term, scope)
