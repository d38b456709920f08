"""The blackboard for a family or a function."""

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.board import definitions, eliminating, lagrangian
from symbolic.derive.optimise.families.multipliers import Form
from symbolic.derive.optimise.families.parts import Parts
from symbolic.derive.optimise.forms import equation, maths, tidy
from symbolic.derive.optimise.outcome import Point
from symbolic.derive.optimise.problem import unused
from symbolic.terms import Definition, Term, apply, substitute
from symbolic.terms.calculus import slope
from symbolic.terms.domains import domain


def write(parts: Parts, plain: Form, form: Form, point: Point, board: Derivation) -> None:
    problem, unknown = parts.problem, parts.unknown

    def restored(term: Term) -> Term:
        return substitute(term, {parts.letter: unknown})

    local = parts.local(plain.open)
    ranges = [_range(binder) for binder in parts.objective.binders if binder.limits]
    kept = problem._replace(constraints=tuple(budget.constraint for budget in plain.open))
    charges = [b.copies.of(b.multiplier * b.constraint.gap) for b in plain.open]
    with board.supposing(*map(restored, (*parts.bounds, *domain(local)))):
        name = lagrangian(board, kept, kept.lagrangian(charges))
        first = tidy(restored(slope(local, parts.letter)), board.scope)
        second = tidy(restored(slope(slope(local, parts.letter), parts.letter)), board.scope)
        with board.supposing(*ranges):
            why = f"only one term holds {maths(unknown)}"
            board.show(equation(apply("derivative", name, unknown, 1), first), why)
        with board.supposing(*plain.conditions):
            board.require(equation(first), "stationarity")
            board.show(equation(unknown, plain.value), f"solve for {maths(unknown)}")
    if form.weight and form.scaling:
        _normalising(board, parts, form, form.weight)
    if form.moves:
        board.text("Put this form into the constraints, and solve them for the multipliers.")
        eliminating(board, form.moves)
    _checked(board, parts, form, point)
    board.text(f"The second derivative of each term of the Lagrangian is {maths(second)}.")


def _range(binder: Term) -> Term:
    variable, _, *ends = binder.args
    kind = "range" if getattr(binder, "op", "") == "sum" else "open"
    return apply("in", variable, ends[0] if len(ends) == 1 else apply(kind, *ends))


def _normalising(board: Derivation, parts: Parts, form: Form, weight: Term) -> None:
    assert form.scaling
    total, name = form.scaling.total, next(unused(parts.problem.terms, "Z", "C"))
    rows = [binder.variable for binder in form.scaling.copies.binders]
    head = apply("index", name, *rows) if rows else name
    board.text(
        f"The multiplier {maths(form.scaling.multiplier)} only scales it, so the total fixes it."
    )
    with board.supposing():
        board.let(Definition(head, total.of(weight)), "the partition function")
        amount = tidy(-total.constant, board.scope)
        board.let(Definition(parts.unknown, amount * weight / head), "which has the right total")


def _checked(board: Derivation, parts: Parts, form: Form, point: Point) -> None:
    problem = parts.problem
    with board.supposing(*(c for root in point.roots for c in root.bracket(12))):
        for condition in point.where:
            board.require(condition, "which fixes the multiplier" if form.open else "if this holds")
        for root in point.roots:
            board.text(f"Its root is near {float(root.approximation(12)):.10g}.")
        if form.open and form.weight:
            board.scope = board.scope.defining(*definitions(point.values))
        else:
            board.let(*definitions(point.values), "the solution")
        for budget in parts.budgets:
            if budget not in form.open:
                board.show(budget.constraint.condition, "so the constraint is met")
        if not form.open or form.weight:
            board.show(equation(problem.objective, point.value), "the value of the objective")
