"""Optimising over a vector of any dimension, where the Lagrangian is quadratic in it."""

from collections.abc import Iterator

from symbolic.derive.optimise.outcome import Outcome, strongest
from symbolic.derive.optimise.problem import Constraint, Problem, active_sets
from symbolic.derive.optimise.vectors import eigen, linear
from symbolic.derive.optimise.vectors.face import Face, parted
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Number,
    Shapes,
    Term,
    UnsupportedError,
    apply,
    array_of,
    fresh,
    is_op,
    mentions,
    mul,
    sqrt,
)
from symbolic.tidy import collect


def solve(problem: Problem) -> Outcome:
    shapes, (w, *others) = Shapes(problem.scope), problem.unknowns
    if others or problem.region or shapes.of(w)[1] != ONE:
        raise UnsupportedError("a vector must be the only unknown, with no strict inequalities")
    if is_op(problem.objective, "div") and not problem.constraints:
        return _quotient(problem)
    scope = problem.scope
    for constraint in problem.constraints:
        if (size := shapes.common(*constraint.sides)[0]) != ONE:
            if not constraint.is_equation:
                raise UnsupportedError("an inequality between vectors has no closed form")
            scope = scope.assuming(array_of(constraint.multiplier, size))

    def smoothed(constraint: Constraint) -> Constraint:
        left, right = constraint.condition.args
        if (square := _square(left)) and Facts(scope).positive(right):
            return constraint.between(square, collect(right**2, scope))
        return constraint

    square = _square(problem.objective)
    constraints = tuple(map(smoothed, problem.constraints))
    smooth = problem._replace(
        objective=square or problem.objective, constraints=constraints, scope=scope
    )
    outcome = strongest(_outcomes(smooth))
    points = (p._replace(value=sqrt(p.value)) if square else p for p in outcome.points)
    return outcome._replace(points=tuple(points))


def _quotient(problem: Problem) -> Outcome:
    """A ratio of quadratic forms is the same along a ray, so its denominator may be set to 1."""
    top, bottom = problem.objective.args
    unit = Constraint(Apply("=", (bottom, ONE)), fresh(problem.terms, [r"\lambda", r"\mu"]))
    face = Face(problem._replace(objective=top, constraints=(unit,)), ())
    outcome = strongest(eigen.outcomes(face) if problem.involves(bottom) else ())
    scaled = f"Scaling the vector leaves the ratio as it is, so take {maths(unit.condition)}."
    return outcome._replace(reason=f"{scaled} {outcome.reason}") if outcome.points else outcome


def _square(term: Term) -> Term | None:
    """The square of a Euclidean norm, which has the same optima and is smooth."""
    match term:
        case Apply("norm", (vector,) | (vector, Number(2))):
            return mul(apply("transpose", vector), vector)
    return None


def _outcomes(problem: Problem) -> Iterator[Outcome]:
    for active in active_sets(problem.constraints):
        idle = tuple(constraint for constraint in problem.constraints if constraint not in active)
        face = Face(problem._replace(constraints=active), idle)
        hessian, (_, constant) = face.derivative(2), parted(face.derivative(1), face.unknown)
        if problem.involves(hessian):
            raise UnsupportedError("the Lagrangian is not quadratic in the vector")
        if constant == ZERO and mentions(hessian, face.multipliers):
            yield from eigen.outcomes(face)
        elif hessian != ZERO:
            yield from linear.outcomes(face, hessian, constant)
