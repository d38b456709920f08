"""A quadratic form on a sphere or an ellipsoid is extreme at an eigenvector."""

from collections.abc import Iterator

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.board import given
from symbolic.derive.optimise.outcome import Outcome, Point
from symbolic.derive.optimise.reasoning import proved
from symbolic.derive.optimise.vectors import factors
from symbolic.derive.optimise.vectors.face import Face
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.terms import ONE, apply, equation, mul, signed


def outcomes(face: Face) -> Iterator[Outcome]:
    problem, w, scope = face.problem, face.unknown, face.problem.scope
    constraint, *others = problem.constraints
    if others or face.idle or not constraint.is_equation:
        return
    size, radius = constraint.sides
    sign = -problem.sense
    if problem.involves(radius):
        size, radius, sign = radius, size, -sign
    row, functions = apply("transpose", w), (problem.objective, size)
    form, metric = (factors.simplify(face.derivative(2, f) / 2, scope) for f in functions)
    pure = (equation(f, mul(row, m, w)) for f, m in zip(functions, (form, metric), strict=True))
    number, core = factors.scaled(metric, scope)
    inverse, provisos = factors.inverse(metric, scope)
    if not Facts(scope).positive(radius) or any(map(problem.involves, (form, metric))):
        return
    if not (all(proved(c, scope) for c in pure) and factors.is_semidefinite(number, core, scope)):
        return
    matrix = factors.simplify(mul(inverse, form), scope)
    word = "smallest" if problem.sense > 0 else "largest"
    extreme = apply(f"{word}_eigenvalue", matrix)
    where = (equation(mul(matrix, w), mul(extreme, w)), constraint.condition)
    point = Point({w: w}, {constraint.multiplier: signed(sign, extreme)}, radius * extreme, where)
    reason = (
        f"A {problem.goal} exists, because the feasible set is closed and bounded. "
        f"The stationary points are the eigenvectors of {maths(matrix)}, and the objective at each "
        f"is in proportion to its eigenvalue, so the {word} eigenvalue gives the {problem.goal}."
    )

    def working(board: Derivation) -> None:
        given(board, *scope.assumptions)
        price = constraint.multiplier
        stretched = signed(sign, mul(price, number, ONE if core == factors.IDENTITY else core, w))
        with board.supposing():
            face.write(board)
            board.show(equation(mul(form, w), stretched), "an eigenvalue problem")
        with board.supposing(constraint.condition, equation(mul(form, w), stretched)):
            board.start(problem.objective)
            board.equals(signed(sign, price * size), f"multiply by {maths(row)}")
            board.equals(signed(sign, price * radius), "by the constraint")

    yield Outcome("optimal", reason, (point,), provisos, working)
