"""The parts of the blackboard that every kind of problem shares."""

from collections.abc import Sequence

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.elimination import Move
from symbolic.derive.optimise.forms import equation, has, maths, neat, summands, tidy
from symbolic.derive.optimise.outcome import Point
from symbolic.derive.optimise.problem import Problem, signed, unused
from symbolic.derive.optimise.roots import Root
from symbolic.notation import latex
from symbolic.numeric import digits
from symbolic.proof.scalar import Facts
from symbolic.terms import ZERO, Definition, Scope, Term, add, apply, number, stem


def statement(problem: Problem) -> str:
    verb = "Minimise" if problem.sense > 0 else "Maximise"
    ranges = (bound for constraint in problem.constraints for bound in constraint.ranges)
    conditions = dict.fromkeys([*problem.conditions, *ranges])
    limits = f", subject to {maths(*conditions)}" if conditions else ""
    return f"{verb} {maths(problem.objective)} over {maths(*problem.unknowns)}{limits}."


def lagrangian(board: Derivation, problem: Problem, body: Term) -> Term:
    """Define the Lagrangian and state the sign convention; returns its name."""
    if not problem.constraints:
        name = next(unused(problem.terms, "f", "F", "J"))
        board.let(Definition(name, body), "the objective")
        return name
    name = next(unused(problem.terms, r"\mathcal{L}", r"\Lambda"))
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


def gradient(slope: Term, problem: Problem, scope: Scope) -> Term:
    """A slope of the Lagrangian, tidied, with the objective's part first."""
    multipliers = [stem(constraint.multiplier) for constraint in problem.constraints]
    parts = sorted(summands(tidy(slope, scope)), key=lambda part: has(part[1], multipliers))
    return add(*(signed(*part) for part in parts))


def balanced(zero: Term, scope: Scope) -> Term:
    """An equation with its negative terms taken over to the right."""
    parts = summands(tidy(Facts(scope).expanded(zero), scope))
    left, right = (add(*(part for sign, part in parts if sign == side)) for side in (1, -1))
    return equation(right, left) if left == ZERO else equation(left, right)


def eliminating(board: Derivation, moves: Sequence[Move]) -> None:
    """Each equation that was solved, and the value that it gave, checked to follow from it."""
    for move in moves:
        with board.supposing(*move.conditions):
            posed = balanced(move.equation.zero, board.scope)
            solved = equation(move.name, neat(move.value, board.scope))
            if move.equation.origin:
                with board.supposing():
                    board.require(equation(move.equation.origin), move.equation.source)
                board.require(solved, "take this root")
            elif {*posed.args} == {*solved.args}:
                board.require(solved, move.equation.source)
            else:
                board.require(posed, move.equation.source)
                board.show(solved, f"solve for {maths(move.name)}")


def near(root: Root) -> str:
    decimal = digits(number(root.approximation(30)), Scope(), 10)
    return rf"Here ${latex(root.name)} \approx {decimal}$."


def definitions(values: dict[Term, Term]) -> list[Definition]:
    return [Definition(name, value) for name, value in values.items() if name != value]


def checked(board: Derivation, problem: Problem, point: Point) -> None:
    """The point, and the proof that it is feasible and has the value stated."""
    brackets = (condition for root in point.roots for condition in root.bracket(12))
    with board.supposing(*brackets):
        for condition in point.where:
            board.require(condition, "which defines the root" if point.roots else "suppose this")
        for root in point.roots:
            board.text(near(root))
        for kind, values in (("the point", point.values), ("its multiplier", point.multipliers)):
            for definition in definitions(values):
                board.let(definition, kind)
        if len(point.roots) > 1:  # the equations that define them are the constraints
            return
        for constraint in problem.constraints:
            if constraint.condition.args[0] not in problem.unknowns:
                board.show(constraint.condition, "so the constraint is met")
        board.show(equation(problem.objective, point.value), "the value of the objective")
