"""Optimising over finitely many numbers: find the candidates, then argue which is the optimum."""

from functools import partial

from symbolic.derive.optimise.outcome import UNSOLVED, Outcome
from symbolic.derive.optimise.problem import Constraint, Problem
from symbolic.derive.optimise.reasoning import is_affine
from symbolic.derive.optimise.scalars import board
from symbolic.derive.optimise.scalars.candidates import Candidate
from symbolic.derive.optimise.scalars.continua import example
from symbolic.derive.optimise.scalars.convexity import Certificate, certificate, is_convex
from symbolic.derive.optimise.scalars.escapes import escape
from symbolic.derive.optimise.scalars.existence import attained
from symbolic.derive.optimise.scalars.pieces import with_absolute_values
from symbolic.derive.optimise.scalars.report import outcome
from symbolic.derive.optimise.scalars.study import Study
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.proof import inequalities, sums
from symbolic.solve.roots import pinned, truth
from symbolic.terms import (
    INFINITY,
    ONE,
    Apply,
    Bind,
    Term,
    apply,
    equation,
    fresh,
    interior,
    mul,
    occurs,
    operands,
    short_range,
    signed,
    term_by_term,
)
from symbolic.tidy import simplify

_MOST_SUMMANDS = 200


def solve(problem: Problem) -> Outcome:
    """The problem has been `spelt_out`."""
    problem = problem.rewritten(with_absolute_values)
    study = Study(problem)
    return (
        _by_vertices(problem)
        or _by_convexity(study)
        or _by_comparison(study)
        or _by_closure(study)
        or _without_optimum(study)
        or _by_convexity(Study(problem, study.search))
        or _by_inequality(study)
        or _unsettled(study)
    )


def spelt_out(problem: Problem) -> Problem:
    """With short sums written in full, and the unknowns taken outside the others."""

    def opened(term: Term) -> Term:
        term = _written_in_full(term)
        hidden = any(isinstance(node, Bind) and problem.involves(node) for node in term.walk())
        return sums.canonical(term, problem.scope.assuming(*problem.region)) if hidden else term

    return problem._replace(region=tuple(map(_written_in_full, problem.region))).rewritten(opened)


def _written_in_full(term: Term) -> Term:
    """With each sum or product between two literal limits spelt out."""
    term = term.map(_written_in_full)
    if len(factors := operands(term, "mul")) > 1 and ONE in factors:
        return mul(*factors)
    match term:
        case Bind("sum" | "product") if values := short_range(term.limits, _MOST_SUMMANDS):
            return _written_in_full(term_by_term(term, values))
    return term


def _by_vertices(problem: Problem) -> Outcome | None:
    """A strictly concave function is lower at one end of a segment than anywhere inside it."""
    facts, names = Facts(problem.scope), problem.unknowns
    walls = [c.condition for c in problem.constraints if not c.is_equation]
    gaps = (constraint.gap for constraint in problem.constraints)
    if len(names) < 2 or not walls or not all(is_affine(gap, names, facts) for gap in gaps):
        return None
    inside = facts.assuming(*map(interior, walls))
    upturned = signed(-problem.sense, problem.objective)
    if inside.impossible() or not is_convex(upturned, problem, inside, strictly=True):
        return None
    study = Study(problem)
    study.at_vertices = True
    for vertex in study.search.vertices() if attained(problem) else ():
        if not any(study.same(vertex, other) for other in study.found):
            study.found.append(vertex)
    if not (study.search.complete and (best := study.best())):
        return None
    reason = (
        f"The objective is strictly {'concave' if problem.sense > 0 else 'convex'} and the "
        f"constraints are linear, so the {problem.goal} is at a vertex, and none is better."
    )
    return outcome(study, "optimal", reason, best)


def _by_convexity(study: Study) -> Outcome | None:
    partial_answers: list[tuple[Candidate, list[Term], Certificate]] = []
    for candidate in study.search:
        if any(study.same(candidate, other) for other in study.found):
            continue
        study.found.append(candidate)
        if (one := example(candidate, study.search.solver)) is None:
            continue
        signs = (sign for sign in one.signs if not truth(sign, study.facts, hard=True))
        doubts = [*study.doubts(one), *signs]
        facts = study.facts.assuming(*one.branch.conditions, *doubts, *pinned(one.branch.roots))
        if proof := certificate(study.problem, one, facts):
            partial_answers.append((candidate, doubts, proof))
            if proof.is_strict and not doubts:
                return outcome(study, "optimal", proof.reason, [candidate], proof)
    return _from_several(study, partial_answers)


def _from_several(
    study: Study, partial_answers: list[tuple[Candidate, list[Term], Certificate]]
) -> Outcome | None:
    """An optimum that may have ties; or one for each case of the parameters."""
    for candidate, doubts, proof in partial_answers:
        if not doubts:
            ties = [
                c for c in study.found if not study.doubts(c) and study.order(c, candidate) == 0
            ]
            return outcome(study, "optimal", proof.reason, ties or [candidate], proof)
    if len(partial_answers) > 1 and _cover([d for _, d, _ in partial_answers], study.facts):
        reason = f"{partial_answers[0][2].reason} Which point it is depends on the parameters."
        return outcome(study, "optimal", reason, [candidate for candidate, _, _ in partial_answers])
    return None


def _by_comparison(study: Study) -> Outcome | None:
    why = attained(study.problem) if study.search.complete else None
    if why is None:
        return None
    if not study.found:
        reason = (
            f"No point meets the constraints. If one did, a {study.problem.goal} would exist, "
            f"because {why}; but there is no candidate for it."
        )
        return outcome(study, "none", reason, [])
    best = study.best()
    if not best:
        return None
    reason = (
        f"A {study.problem.goal} exists, because {why}. "
        "Every point that could be it has been found, and none is better than this."
    )
    return outcome(study, "optimal", reason, best)


def _by_closure(study: Study) -> Outcome | None:
    """The optimum over a larger, closed set is the optimum here, if it is feasible."""
    problem = study.problem
    edges = [c for c in problem.region if isinstance(c, Apply) and c.op in ("<", ">")]
    if not edges or not study.found or len(edges) < len(problem.region):
        return None
    letter = fresh(problem.terms, [r"\kappa"])
    weak = (
        Constraint(Apply(c.op + "=", c.args), apply("index", letter, i))
        for i, c in enumerate(edges)
    )
    closed = Study(problem._replace(constraints=(*problem.constraints, *weak), region=()))
    if (why := attained(closed.problem)) is None:
        return None
    closed.found = list(closed.search)
    study.search.solver.provisos |= closed.search.solver.provisos
    best = closed.best() if closed.search.complete else []
    ties = [c for c in study.found if best and not study.doubts(c) and study.order(c, best[0]) == 0]
    if ties:
        reason = (
            f"With the strict inequalities made weak a {problem.goal} exists, because {why}. "
            "Every point that could be it has been found, and none is better than this."
        )
        return outcome(study, "optimal", reason, ties)
    return None


def _without_optimum(study: Study) -> Outcome | None:
    problem, complete = study.problem, study.search.complete
    if Facts(problem.scope).assuming(*problem.conditions).impossible():
        return outcome(study, "none", "No point meets the constraints.", [])
    examples = [study.representative(candidate) for candidate in study.found]
    rivals = [one.value for one in examples if one and not one.branch.roots]
    found = escape(problem, rivals if complete and len(rivals) == len(examples) else None)
    if found is None and (study.found or not complete):
        return None
    if found is None:
        reason = f"No feasible point meets the conditions that a {problem.goal} must meet."
        return outcome(study, "none", reason, [])
    curve, limit = found
    path = maths(*(equation(x, simplify(v, curve.scope)) for x, v in curve.point.items()))
    reason = f"along the feasible curve {path} the objective tends to {maths(limit)}"
    if occurs(INFINITY, limit):
        reason = f"The problem is unbounded: {reason}."
    else:
        reason = (
            f"The {problem.goal} is not attained: {reason}, which beats every candidate for it."
        )
    ending = outcome(study, "none", reason, study.found)
    return ending._replace(working=partial(board.escaping, ending.working, curve, limit))


def _by_inequality(study: Study) -> Outcome | None:
    """The best candidate is the optimum if its value is proved to bound the objective."""
    problem, best = study.problem, study.best()
    one = study.representative(best[0]) if best else None
    if one is None or one.branch.roots:
        return None
    value = simplify(one.value, problem.scope)
    bound = apply(">=" if problem.sense > 0 else "<=", problem.objective, value)
    if not inequalities.holds(bound, study.facts.assuming(*problem.conditions).within(bound)):
        return None
    reason = f"At every feasible point {maths(bound)}, which is proved as an inequality."
    return outcome(study, "optimal", reason, best)


def _unsettled(study: Study) -> Outcome:
    goal = study.problem.goal
    if not study.found:
        return UNSOLVED
    gap = (
        f"that a {goal} exists, or which of them it is"
        if study.search.complete
        else "that there are no others"
    )
    reason = f"These points meet the conditions for a {goal}, but it is not shown {gap}."
    return outcome(study, "stationary", reason, study.found)


def _cover(cases: list[list[Term]], facts: Facts) -> bool:
    """Do the conditions of at least one case hold, whatever the parameters?"""
    first, *others = cases
    if facts.impossible() or all(truth(condition, facts, hard=True) for condition in first):
        return True
    failures = (facts.assuming(apply("not", condition)) for condition in first)
    return bool(others) and all(_cover(others, failure) for failure in failures)
