"""The blackboard for a family or a function."""

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.board import (
    differentiating,
    follows,
    given,
    gradient,
    lagrangian,
    near,
    putting,
)
from symbolic.derive.optimise.families.multipliers import Form, Solving, reduced
from symbolic.derive.optimise.families.parts import Budget, Parts
from symbolic.derive.optimise.outcome import Point
from symbolic.derive.optimise.system import System
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.proof.multiple import logarithm
from symbolic.terms import (
    ONE,
    ZERO,
    Definition,
    Scope,
    Term,
    add,
    apply,
    equation,
    fresh,
    is_op,
    mentions,
    signed,
    substitute,
    summands,
)
from symbolic.terms.calculus import derivative
from symbolic.terms.domains import domain
from symbolic.tidy import collect, simplify


def write(parts: Parts, plain: Form, form: Form, point: Point, board: Derivation) -> None:
    solving = form.solving
    start = solving.form if solving else form  # with its open multipliers still in it
    with board.supposing():
        given(board, *plain.conditions, *(solving.signs if solving else ()))
        value = _stationary(board, parts, plain)
        if start.weight and start.scaling:
            value = _normalising(board, parts, value, start.weight, start.scaling)
        elif _restating(board, parts, plain, form, point):
            value = form.value
        putting(board, {parts.unknown: value})
        if solving and start.open:
            _solving(board, parts, solving, form)
        elif form.open:
            _balancing(board, parts, form, point, value)
        for budget in parts.budgets:
            if budget not in plain.open or not (solving or form.open):
                board.show(budget.constraint.condition, "so the constraint is met")
        if solving and value != form.value and not (start.weight and not start.open):
            board.show(equation(parts.unknown, form.value), "substitute back")
        _valuing(board, parts, start, point, value)
    _curvature(board, parts, plain)


def _restating(board: Derivation, parts: Parts, plain: Form, form: Form, point: Point) -> bool:
    """Shows the form if it is the stationary value clipped or factored, and says whether it is."""
    if is_op(form.value, "max", "min"):
        board.text("Where this would break a bound, the best value is the bound itself.")
        why = "held within the bounds"
    elif plain.open and not (form.solving or form.open):
        board.text("This is a factor for each row times a factor for each column.")
        given(board, *point.where)
        why = "the factors that fit the totals"
    else:
        return False
    with board.supposing():
        board.let(Definition(parts.unknown, form.value), why)
    return True


def _at(parts: Parts, term: Term, value: Term | None = None) -> Term:
    """With the unknown, or a value for it, in place of its letter."""
    return substitute(term, {parts.letter: value or parts.unknown})


def _stationary(board: Derivation, parts: Parts, plain: Form) -> Term:
    unknown, local = parts.unknown, parts.local(plain.open)
    kept = parts.problem._replace(constraints=tuple(budget.constraint for budget in plain.open))
    charges = [b.copies.of(b.multiplier * b.constraint.gap) for b in plain.open]
    with board.supposing():
        given(board, *(_at(parts, c) for c in (*parts.bounds, *domain(local))))
        name = lagrangian(board, kept, kept.lagrangian(charges))
        own, *charged = (signed(*part) for part in summands(derivative(local, parts.letter)))
        first = gradient(_at(parts, add(simplify(own, board.scope), *charged)), kept, board.scope)
        given(board, *parts.ranges)
        is_sum = parts.objective.binders[0].op == "sum"
        why = f"only one term of each sum holds {maths(unknown)}"
        differentiating(board, name, {unknown: first}, why if is_sum else "vary it at one point")
        value = simplify(plain.value, board.scope)
        if not is_sum:  # at one point, the function is just a number
            putting(board, {unknown: parts.letter})
        board.require(equation(first), "set this to 0")
        board.show(equation(unknown, value), f"solve for {maths(unknown)}")
    return value


def _normalising(board: Derivation, parts: Parts, value: Term, weight: Term, of: Budget) -> Term:
    """The total fixes the factor that is the same at every place."""
    total, unknown = of.total, parts.unknown
    factor = simplify(parts.facts.tidy(value / weight), board.scope)
    places = maths(*(binder.variable for binder in total.binders))
    board.text(f"The factor {maths(factor)} is the same for every {places}, so the total fixes it.")
    closed = simplify(reduced(total.of(weight), board.scope), board.scope)
    size = closed
    if weight != ONE or closed == total.of(weight):
        name = fresh(parts.problem.terms, ["Z", "C"])
        rows = [binder.variable for binder in of.copies.binders]
        size = apply("index", name, *rows) if rows else name
        board.let(Definition(size, total.of(weight)), "the partition function")
        if closed.operations.isdisjoint({"sum", "integral"}):
            board.equals(closed, "in closed form")
    normalised = of.amount * weight / size
    with board.supposing():
        putting(board, {unknown: value})
        board.show(equation(total.of(unknown), size * factor), "take the factor outside")
        board.require(equation(size * factor, of.amount), "the constraint")
        board.show(equation(unknown, normalised), "substitute for the factor")
    return normalised


def _invitation(parts: Parts, form: Form) -> str:
    which = "other " * bool(form.scaling) + "constraint" + "s" * (len(form.open) > 1)
    names = maths(*(budget.multiplier for budget in form.open))
    return f"Put {maths(parts.unknown)} into the {which}, to fix {names}."


def _solving(board: Derivation, parts: Parts, solving: Solving, form: Form) -> None:
    board.text(_invitation(parts, solving.form))
    equations: dict[Term, Term] = {}
    for budget in solving.form.open:
        total = budget.total
        closed = reduced(total.of(_at(parts, total.body, solving.form.value)), board.scope)
        closed = simplify(closed, board.scope)
        board.show(equation(total.of(_at(parts, total.body)), closed), "work out the total")
        equations[budget.constraint.condition] = equation(
            closed, collect(budget.amount, board.scope)
        )
    found = {budget.multiplier: form.known[budget.multiplier] for budget in solving.form.open}
    System(board, parts.problem, equations).solve(solving.branch, found)


def _balancing(board: Derivation, parts: Parts, form: Form, point: Point, value: Term) -> None:
    board.text(_invitation(parts, form))
    for budget, balance in zip(form.open, point.where, strict=False):
        total = budget.total
        filled = equation(total.of(_at(parts, total.body, value)), budget.amount)
        with board.supposing():
            board.require(filled, "the constraint")
            if balance.args[1] == ZERO != budget.amount:
                board.show(balance, "clear the denominator")
        if not budget.copies.binders:
            board.assume(filled)
    for root in point.roots:
        board.text(near(root))


def _valuing(board: Derivation, parts: Parts, start: Form, point: Point, value: Term) -> None:
    """An entropy is linear in the totals once its logarithm is written out."""
    total = parts.objective
    logs = [n for n in total.body.walk() if is_op(n, "log") and mentions(n, [parts.letter])]
    has_one_total = start.scaling and not start.scaling.copies.binders
    if has_one_total and any(budget.copies.binders for budget in start.open):
        charges = [b.copies.of(b.multiplier * b.constraint.gap) for b in start.open]
        board.text("Each bracket below is 0 by its constraint, so this is the objective there:")
        board.show(
            equation(parts.problem.lagrangian(charges), point.value), "write out the logarithm"
        )
        return
    board.text("The objective there:").start(parts.problem.objective)
    if logs and start.weight and start.weight != ONE:
        scope = board.scope.assuming(*(apply(">", n, 0) for n in value.args[1:]), *parts.ranges)
        opened = {n: logarithm(_at(parts, n.args[0], value), Facts(scope)) for n in logs}
        body = _at(parts, collect(substitute(total.body, opened), Scope()))
        board.equals(total.of(body) + total.constant, "write out the logarithm")
        board.equals(point.value, "use the constraints")
        return
    filled = total.of(_at(parts, total.body, point.values[parts.unknown])) + total.constant
    board.equals(filled, f"put in {maths(parts.unknown)}")
    if filled != point.value:
        board.equals(point.value, "simplify")


def _curvature(board: Derivation, parts: Parts, plain: Form) -> None:
    local = parts.local(plain.open)
    with board.supposing():
        given(board, *(_at(parts, c) for c in (*parts.bounds, *parts.needs)))
        second = simplify(
            _at(parts, derivative(derivative(local, parts.letter), parts.letter)), board.scope
        )
        curved = apply("<" if parts.problem.sense < 0 else ">", second, 0)
        shown = maths(curved if follows(board, curved) else second)
    board.text(f"Each term of the Lagrangian has the second derivative {shown}.")
