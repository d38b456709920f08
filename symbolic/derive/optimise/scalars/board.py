"""The blackboard for a problem in finitely many numbers."""

from collections.abc import Callable

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.board import checked, definitions, eliminating, gradient, lagrangian
from symbolic.derive.optimise.forms import equation, is_smooth, maths, neat
from symbolic.derive.optimise.outcome import Point
from symbolic.derive.optimise.problem import Problem
from symbolic.derive.optimise.scalars.candidates import Candidate
from symbolic.derive.optimise.scalars.convexity import Certificate
from symbolic.derive.optimise.scalars.escapes import Escape
from symbolic.terms import Term, apply
from symbolic.terms.calculus import slope


def write(
    problem: Problem,
    chosen: list[tuple[Point, Candidate]],
    found: list[Candidate],
    proof: Certificate | None,
    board: Derivation,
) -> None:
    scope, body = problem.scope.assuming(*problem.region), problem.lagrangian()
    with board.supposing(*problem.region):
        name = lagrangian(board, problem, body)
        if is_smooth(body, problem.unknowns):
            for x in problem.unknowns:
                first = gradient(slope(body, x), problem, scope)
                board.show(equation(apply("derivative", name, x, 1), first), "set this to 0")
    for place, (point, candidate) in enumerate(chosen):
        if place:
            board.text("Another point comes in the same way.")
        else:
            _case(board, problem, candidate)
        checked(board, problem, point)
    picked = [candidate.point for _, candidate in chosen]
    if proof is None and (others := [c for c in found if c.point not in picked]):
        board.text("The other candidates, with the value of the objective at each:")
        for other in others:
            _rival(board, problem, other)
    if proof and proof.lagrangian and chosen and not chosen[0][0].roots:
        _curvature(board, problem, proof.lagrangian, chosen[0][0])


def _rival(board: Derivation, problem: Problem, candidate: Candidate) -> None:
    branch = candidate.branch
    scope = board.scope.assuming(*branch.conditions)
    point = {x: neat(value, scope) for x, value in candidate.point.items()}
    place = maths(*(equation(x, value) for x, value in point.items()))
    value = neat(candidate.value, scope)
    if branch.conditions or branch.roots or branch.unknowns:
        board.text(f"Where {place} is feasible and stationary, the objective is {maths(value)}.")
        return
    with board.supposing(let=definitions(point)):
        board.show(equation(problem.objective, value), f"at {place}")


def _case(board: Derivation, problem: Problem, candidate: Candidate) -> None:
    tight = [equation(*c.condition.args) for c in candidate.active if not c.is_equation]
    slack = [equation(c.multiplier) for c in problem.constraints if c not in candidate.active]
    if tight or slack:
        board.text(f"Take the case {maths(*tight, *slack)}.")
    if candidate.multipliers is None and not tight:
        board.text("The optimum may also lie where the constraints' gradients are dependent.")
    elif candidate.branch.moves:
        board.text("Solve for one letter at a time, putting each value into the other equations.")
    eliminating(board, candidate.branch.moves)


def _curvature(board: Derivation, problem: Problem, function: Term, point: Point) -> None:
    """The Hessian of the Lagrangian, on which the argument rests."""
    names = problem.unknowns
    with board.supposing(*problem.region):
        rows = [[neat(slope(slope(function, x), y), board.scope) for y in names] for x in names]
        if len(names) == 1:
            board.text(f"The second derivative is {maths(rows[0][0])}.")
        elif len(names) <= 4:
            hessian = apply("matrix", *(apply("tuple", *row) for row in rows))
            board.text(f"The Hessian in {maths(*names)} is {maths(hessian)}.")


def escaping(
    before: Callable[[Derivation], object] | None, curve: Escape, limit: Term, board: Derivation
) -> None:
    if before:
        before(board)
    board.text(f"Now follow a curve that is feasible for large {maths(curve.parameter)}.")
    with board.supposing():
        for definition in definitions({x: neat(v, curve.scope) for x, v in curve.point.items()}):
            board.let(definition, "the curve")
    shown = curve._replace(objective=neat(curve.objective, curve.scope))
    board.show(equation(shown.limit, limit), "the objective along it")
