"""The blackboard for a problem in finitely many numbers."""

from collections.abc import Callable

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.board import (
    definitions,
    differentiating,
    given,
    gradient,
    lagrangian,
    near,
    putting,
    valuing,
)
from symbolic.derive.optimise.outcome import Point
from symbolic.derive.optimise.problem import Problem
from symbolic.derive.optimise.reasoning import at, is_smooth
from symbolic.derive.optimise.scalars.candidates import Candidate
from symbolic.derive.optimise.scalars.convexity import Certificate
from symbolic.derive.optimise.scalars.escapes import Escape
from symbolic.derive.optimise.system import System
from symbolic.derive.prose import maths
from symbolic.solve.roots import enclosures
from symbolic.terms import ZERO, Term, apply, equation
from symbolic.terms.calculus import derivative
from symbolic.terms.entries import matrix_of
from symbolic.tidy import collect, simplify


def write(
    problem: Problem,
    chosen: list[tuple[Point, Candidate]],
    found: list[Candidate],
    proof: Certificate | None,
    board: Derivation,
) -> None:
    body, partials = problem.lagrangian(), {}
    with board.supposing():
        given(board, *problem.region)
        name = lagrangian(board, problem, body)
        if is_smooth(body, problem.unknowns):
            partials = {
                x: gradient(derivative(body, x), problem, board.scope) for x in problem.unknowns
            }
            differentiating(board, name, partials, "differentiate")
    for place, (point, candidate) in enumerate(chosen):
        with board.supposing():
            given(board, *problem.region)
            if place:
                _another(board, point)
            else:
                _solving(board, problem, partials, point, candidate)
            valuing(board, problem, point)
    picked = [candidate.point for _, candidate in chosen]
    if proof is None and (others := [c for c in found if c.point not in picked]):
        board.text("The other candidates, with the value of the objective at each:")
        for other in others:
            _rival(board, problem, other)
    if proof and proof.lagrangian and chosen and not chosen[0][0].roots:
        _curvature(board, problem, proof.lagrangian)


def vertices(problem: Problem, found: list[Candidate], board: Derivation) -> None:
    board.text("The vertices of the feasible set, with the value of the objective at each:")
    for vertex in found:
        _rival(board, problem, vertex)


def _solving(
    board: Derivation, problem: Problem, partials: dict[Term, Term], point: Point, one: Candidate
) -> None:
    tight = [c for c in one.active if not c.is_equation]
    slack = [c for c in problem.constraints if c not in one.active]
    zeros: dict[Term, Term] = {c.multiplier: ZERO for c in slack}
    if case := [*(equation(*c.condition.args) for c in tight), *map(equation, zeros)]:
        board.text(f"Take the case {maths(*case)}.")
    equations = _stationarity(board, problem, partials, one, zeros)
    equations |= {c.condition: equation(*c.condition.args) for c in one.active}
    system = System(board, problem, equations)
    system.put({x: v for x, v in point.values.items() if x not in one.branch.values})
    system.solve(
        one.branch, point.values | {m: v for m, v in point.multipliers.items() if m not in zeros}
    )
    for constraint in slack:
        if constraint.condition.args[0] not in problem.unknowns:
            board.show(constraint.condition, "so the point is feasible")
    if tight and one.multipliers is not None and not one.signs:
        board.text("No inequality has a negative multiplier, so the KKT conditions hold.")


def _stationarity(
    board: Derivation,
    problem: Problem,
    partials: dict[Term, Term],
    one: Candidate,
    zeros: dict[Term, Term],
) -> dict[Term, Term]:
    """Says which derivatives vanish, and returns the equation for each."""
    if not partials:
        board.text("Take each smooth piece of the problem in turn, and each kink between them.")
        return {}
    if one.multipliers is None:
        board.text("The optimum may also lie where the derivatives are not all 0.")
        for c in one.active if all(c.is_equation for c in one.active) else ():
            normal = apply(
                "tuple", *(collect(derivative(c.gap, x), problem.scope) for x in partials)
            )
            board.text(f"The gradient of {maths(c.gap)} is {maths(normal)}.")
        return {}
    board.text(f"Set each derivative to 0{', and add the constraints' * bool(one.active)}.")
    return {
        x: equation(gradient(at(s, zeros), problem, problem.scope)) for x, s in partials.items()
    }


def _another(board: Derivation, point: Point) -> None:
    values = [equation(x, value) for x, value in point.values.items() if x != value]
    where = f", where {maths(*point.where)}" if point.where else ""
    board.text(" ".join([f"Another case gives {maths(*values)}{where}.", *map(near, point.roots)]))
    putting(board, point.values)
    given(board, *point.where, *enclosures(point.roots))


def _rival(board: Derivation, problem: Problem, candidate: Candidate) -> None:
    branch = candidate.branch
    scope = board.scope.assuming(*branch.conditions)
    point = {x: simplify(value, scope) for x, value in candidate.point.items()}
    place = maths(*(equation(x, value) for x, value in point.items()))
    value = simplify(candidate.value, scope)
    if branch.conditions or branch.roots or branch.unknowns:
        board.text(f"Where {place} is feasible and stationary, the objective is {maths(value)}.")
        return
    with board.supposing(let=definitions(point)):
        board.show(equation(problem.objective, value), f"at {place}")


def _curvature(board: Derivation, problem: Problem, function: Term) -> None:
    """The Hessian of the Lagrangian, on which the argument rests."""
    names = problem.unknowns
    if len(names) > 4:
        return
    scope = board.scope.assuming(*problem.region)
    rows = [[simplify(derivative(derivative(function, x), y), scope) for y in names] for x in names]
    if all(entry == ZERO for row in rows for entry in row):
        return
    if len(names) == 1:
        board.text(f"The second derivative is {maths(rows[0][0])}.")
    else:
        board.text(f"The Hessian in {maths(*names)} is {maths(matrix_of(rows))}.")


def escaping(
    before: Callable[[Derivation], object] | None, curve: Escape, limit: Term, board: Derivation
) -> None:
    if before:
        before(board)
    board.text(f"Now follow a curve that is feasible for large {maths(curve.parameter)}.")
    with board.supposing():
        for definition in definitions(
            {x: simplify(v, curve.scope) for x, v in curve.point.items()}
        ):
            board.let(definition, "the curve")
    shown = curve._replace(objective=simplify(curve.objective, curve.scope))
    board.show(equation(shown.limit, limit), "the objective along it")
