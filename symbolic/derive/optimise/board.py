"""The parts of the blackboard that every kind of problem shares."""

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.outcome import Point
from symbolic.derive.optimise.problem import Problem
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.notation import latex
from symbolic.numeric import digits
from symbolic.solve.roots import Root
from symbolic.terms import (
    ZERO,
    Claim,
    Definition,
    Scope,
    Term,
    add,
    apply,
    equation,
    fresh,
    mentions,
    number,
    signed,
    stem,
    summands,
)
from symbolic.tidy import collect


def statement(problem: Problem) -> str:
    verb = "Minimise" if problem.sense > 0 else "Maximise"
    ranges = (bound for constraint in problem.constraints for bound in constraint.ranges)
    conditions = dict.fromkeys([*problem.conditions, *ranges])
    limits = f", subject to {maths(*conditions)}" if conditions else ""
    return f"{verb} {maths(problem.objective)} over {maths(*problem.unknowns)}{limits}."


def lagrangian(board: Derivation, problem: Problem, body: Term) -> Term:
    """Define the Lagrangian and state the sign convention; returns its name."""
    if not problem.constraints:
        name = fresh(problem.terms, ["f", "F", "J"])
        board.let(Definition(name, body), "the objective")
        return name
    name = fresh(problem.terms, [r"\mathcal{L}", r"\Lambda"])
    sign = "add" if problem.sense > 0 else "subtract"
    words = f"Write each constraint as $g = 0$, and {sign} a multiplier times $g$."
    if signs := [apply(">=", c.multiplier, 0) for c in problem.constraints if not c.is_equation]:
        words = words.replace("$g = 0$", r"$g = 0$ or $g \le 0$")
        words += (
            f" The KKT conditions ask for {maths(*signs)}, "
            "and that a multiplier be 0 unless its inequality holds with equality."
        )
    board.text(words).let(Definition(name, body), "the Lagrangian")
    return name


def gradient(partial_derivative: Term, problem: Problem, scope: Scope) -> Term:
    """A derivative of the Lagrangian, collected, with the objective's part first."""
    multipliers = [stem(constraint.multiplier) for constraint in problem.constraints]
    parts = sorted(
        summands(collect(partial_derivative, scope)),
        key=lambda part: mentions(part[1], multipliers),
    )
    return add(*(signed(*part) for part in parts))


def near(root: Root) -> str:
    decimal = digits(number(root.approximation(30)), Scope(), 10)
    return rf"Here ${latex(root.name)} \approx {decimal}$."


def definitions(values: dict[Term, Term]) -> list[Definition]:
    return [Definition(name, value) for name, value in values.items() if name != value]


def given(board: Derivation, *conditions: Term) -> None:
    """Assume those of the conditions that are not known already."""
    for condition in conditions:
        if condition not in board.scope.assumptions and not follows(board, condition):
            board.assume(condition)


def follows(board: Derivation, condition: Term) -> bool:
    claim = Claim(condition, "=", ZERO, board.scope).unfolded()
    return Facts(claim.scope).follows(claim.left)


def putting(board: Derivation, values: dict[Term, Term]) -> None:
    """From here on each name stands for its value, which the board has shown."""
    board.scope = board.scope.defining(*definitions(values))


def differentiating(board: Derivation, name: Term, partials: dict[Term, Term], why: str) -> None:
    for x, first in partials.items():
        board.show(equation(apply("derivative", name, x, 1), first), why)


def valuing(board: Derivation, problem: Problem, point: Point) -> None:
    if problem.objective not in point.values:
        board.show(equation(problem.objective, point.value), "the objective there")
