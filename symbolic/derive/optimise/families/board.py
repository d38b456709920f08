"""The blackboard for a family or a function."""

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.board import definitions, eliminating, gradient, lagrangian, near
from symbolic.derive.optimise.families.multipliers import Form
from symbolic.derive.optimise.families.parts import Parts
from symbolic.derive.optimise.forms import equation, is_op, maths, neat, summands
from symbolic.derive.optimise.outcome import Point
from symbolic.derive.optimise.problem import signed, unused
from symbolic.proof.scalar import Facts
from symbolic.terms import Definition, Term, add, apply, substitute
from symbolic.terms.calculus import slope
from symbolic.terms.domains import domain


def write(parts: Parts, plain: Form, form: Form, point: Point, board: Derivation) -> None:
    problem, unknown = parts.problem, parts.unknown

    def restored(term: Term) -> Term:
        return substitute(term, {parts.letter: unknown})

    local = parts.local(plain.open)
    kept = problem._replace(constraints=tuple(budget.constraint for budget in plain.open))
    charges = [b.copies.of(b.multiplier * b.constraint.gap) for b in plain.open]
    with board.supposing(*map(restored, (*parts.bounds, *domain(local)))):
        name = lagrangian(board, kept, kept.lagrangian(charges))
        rate = slope(local, parts.letter)
        own, *charged = (signed(*part) for part in summands(rate))
        first = gradient(restored(add(neat(own, board.scope), *charged)), kept, board.scope)
        second = neat(restored(slope(rate, parts.letter)), board.scope)
        with board.supposing(*parts.ranges):
            why = f"only one term holds {maths(unknown)}"
            board.show(equation(apply("derivative", name, unknown, 1), first), why)
    with board.supposing(*plain.conditions):
        board.let(Definition(unknown, neat(plain.value, board.scope)), "set this to 0 and solve")
        board.show(equation(first), "as it should be")
    if form.weight and form.scaling:
        _normalising(board, parts, form, form.weight)
    if form.open and is_op(form.value, "max", "min"):
        board.text("Where this would break a bound, the best value is the bound itself.")
    if form.moves:
        board.text("Put this form into the constraints, and solve them for the multipliers.")
        eliminating(board, form.moves)
    _checked(board, parts, form, point)
    curved = apply("<" if problem.sense < 0 else ">", second, 0)
    with board.supposing(*map(restored, (*parts.bounds, *parts.needs))):
        if Facts(board.scope).follows(curved):
            board.show(curved, "the second derivative of each term of the Lagrangian")
        else:
            board.text(f"The second derivative of each term of the Lagrangian is {maths(second)}.")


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
        amount = form.scaling.amount
        board.let(Definition(parts.unknown, amount * weight / head), "which has the right total")


def _checked(board: Derivation, parts: Parts, form: Form, point: Point) -> None:
    problem = parts.problem
    with board.supposing(*(() if form.open else point.where)):
        if form.open and form.weight:
            board.scope = board.scope.defining(*definitions(point.values))
        else:
            board.let(Definition(parts.unknown, form.value), "the solution")
        for budget in parts.budgets:
            if budget not in form.open:
                board.show(budget.constraint.condition, "so the constraint is met")
        if not form.open:
            board.show(equation(problem.objective, point.value), "the value of the objective")
        elif form.scaling and not form.scaling.copies.binders:
            charges = [b.copies.of(b.multiplier * b.constraint.gap) for b in form.open]
            why = "the objective, once the constraints are met"
            board.show(equation(problem.lagrangian(charges), point.value), why)
    for condition in point.where if form.open else ():
        with board.supposing():
            board.require(condition, "which fixes the multiplier")
    for root in point.roots:
        board.text(near(root))
