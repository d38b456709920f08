"""The Lagrangian of a vector problem, with some of its inequalities taken as equations."""

from typing import NamedTuple

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.board import differentiating, gradient, lagrangian
from symbolic.derive.optimise.problem import Constraint, Problem
from symbolic.proof import matrices
from symbolic.terms import Shapes, Term, add, apply, equation, occurs, signed, summands


class Face(NamedTuple):
    problem: Problem  # with the constraints that hold as equations
    idle: tuple[Constraint, ...]

    @property
    def unknown(self) -> Term:
        return self.problem.unknowns[0]

    @property
    def multipliers(self) -> list[Term]:
        return [constraint.multiplier for constraint in self.problem.constraints]

    @property
    def lagrangian(self) -> Term:
        is_scalar = Shapes(self.problem.scope).is_scalar
        rows = (m if is_scalar(m) else apply("transpose", m) for m in self.multipliers)
        pairs = zip(rows, self.problem.constraints, strict=True)
        return self.problem.lagrangian([row * constraint.gap for row, constraint in pairs])

    def derivative(self, order: int, of: Term | None = None) -> Term:
        term = apply("derivative", of or self.lagrangian, self.unknown, order)
        return matrices.canonical(term, self.problem.scope)

    def write(self, board: Derivation) -> None:
        """As far as the equation that the gradient is 0, which the board then assumes."""
        first = gradient(self.derivative(1), self.problem, self.problem.scope)
        with board.supposing():
            name = lagrangian(board, self.problem, self.lagrangian)
            differentiating(board, name, {self.unknown: first}, "differentiate")
        board.require(equation(first), "set this to 0")


def parted(term: Term, name: Term) -> tuple[Term, Term]:
    """The summands that hold the name, and the others."""
    parts = [signed(*part) for part in summands(term)]
    own = [part for part in parts if occurs(name, part)]
    return add(*own), add(*(part for part in parts if part not in own))
