"""A form whose multipliers have no closed form: their equations, and why these have a root."""

from functools import partial

from symbolic.derive.optimise.families import board
from symbolic.derive.optimise.families.judging import argument, curvature, values
from symbolic.derive.optimise.families.multipliers import Form, reduced
from symbolic.derive.optimise.families.parts import Budget, Parts, is_endless
from symbolic.derive.optimise.forms import equation, is_affine, maths, neat, tidy
from symbolic.derive.optimise.outcome import Outcome, Point
from symbolic.derive.optimise.problem import signed
from symbolic.derive.optimise.roots import Root, crossing
from symbolic.proof.scalar import Facts
from symbolic.terms import ONE, ZERO, Bind, Term, apply, free_symbols, is_op, substitute
from symbolic.terms.calculus import slope


def outcome(parts: Parts, plain: Form, form: Form) -> Outcome:
    scope = parts.problem.scope
    signs = [apply(">=", b.multiplier, 0) for b in form.open if not b.constraint.is_equation]
    facts = parts.facts.assuming(*signs, *form.conditions)
    clipped, is_within = _clipped(parts, form.value, facts)
    if clipped != form.value:
        form = plain._replace(value=_clipped(parts, neat(plain.value, scope), facts)[0])
    where = [*(_balance(parts, budget, form) for budget in form.open), *signs]
    known = {name: tidy(value, scope) for name, value in form.known.items()}
    roots = _roots(parts, form, where)
    point = Point(
        {parts.unknown: form.value}, known, values(parts, plain, form)[-1], (*where,), roots
    )
    working = partial(board.write, parts, plain, form, point)
    is_sound = (
        is_within and len(plain.open) == len(parts.budgets) and curvature(parts, plain, form, facts)
    )
    why = (
        "The equation for the multiplier has a root, since its sides cross."
        if roots
        else _existence(parts, form)
    )
    if is_sound and why:
        return Outcome("optimal", f"{why} {argument(parts, strict=True)}", (point,), (), working)
    reason = "This makes the Lagrangian stationary, if multipliers can meet the constraints."
    return Outcome("stationary", reason, (point,), (), working)


def _clipped(parts: Parts, free: Term, facts: Facts) -> tuple[Term, bool]:
    """The value held within its weak bounds, and whether it then surely meets them all."""
    letter, value, is_within = parts.letter, free, True
    for bound in (*parts.bounds, *parts.needs):
        if facts.follows(substitute(bound, {letter: free})):
            continue
        line = facts.polynomial(bound.args[0] - bound.args[1], letter) or []
        if is_op(bound, "<=", ">=") and len(line) == 2 and facts.nonzero(line[1]):
            is_upper = is_op(bound, "<=") == facts.positive(line[1])
            value = apply("min" if is_upper else "max", facts.tidy(-line[0] / line[1]), value)
        else:
            weak = (each for each in parts.bounds if is_op(each, "<=", ">="))
            is_within &= facts.assuming(*weak).follows(bound)
    return value, is_within


def _balance(parts: Parts, budget: Budget, form: Form) -> Term:
    """The constraint on the form, without the total of the weights if that is a common factor."""
    total, scaling, scope = budget.total, form.scaling, parts.problem.scope
    rate = slope(total.body, parts.letter)
    if form.weight and scaling and parts.facts.equal(total.body, rate * parts.letter):
        summed, scaled = ({b.variable for b in t.binders} for t in (total, scaling.total))
        if summed == scaled:
            excess = tidy(rate - budget.amount / scaling.amount, scope)
            return equation(total.of(excess * form.weight), ZERO)
    return equation(total.of(substitute(total.body, {parts.letter: form.value})), budget.amount)


def _roots(parts: Parts, form: Form, where: list[Term]) -> tuple[Root, ...]:
    if len(where) != 1 or list(free_symbols(*where)) != [name := form.open[0].multiplier]:
        return ()
    left, right = where[0].args
    found = crossing(
        reduced(left - right, parts.problem.scope.assuming(apply("!=", name, 0))), name
    )
    return (Root(name, where[0], found),) if found else ()


def _existence(parts: Parts, form: Form) -> str | None:
    """Why multipliers exist that meet constraints whose data are letters."""
    problem, facts, letter = parts.problem, parts.facts, parts.letter
    data = set(free_symbols(problem.objective, *problem.conditions)) - set(
        free_symbols(parts.unknown)
    )
    if any(map(is_endless, parts.objective.binders)) or not (form.open and data):
        return None
    inside = facts.assuming(*parts.bounds, *parts.needs)
    rates = [slope(budget.total.body, letter) for budget in parts.budgets]
    is_confined = inside.nonnegative(letter) and any(map(facts.positive, rates))
    is_linear = all(is_affine(budget.total.body, [letter], facts) for budget in parts.budgets)
    # A lone inequality is used up if more of the unknown is always better.
    is_spent = all(budget.constraint.is_equation for budget in form.open) or (
        len(rates) == 1
        and inside.positive(signed(-problem.sense, slope(parts.objective.body, letter)))
    )
    if not (is_confined and is_linear and is_spent):
        return None
    budget, *others = form.open
    feature = facts.tidy(slope(budget.total.body, letter))
    least, most = (Bind(op, parts.places[0], feature) for op in ("minimum", "maximum"))
    between = (apply("<", least, budget.amount), apply("<", budget.amount, most))
    if form.scaling and not others and all(map(facts.follows, between)):
        return (
            f"As {maths(budget.multiplier)} runs over the real line, the mean runs steadily "
            "between the least and the greatest value, so its equation has exactly one root."
        )
    edges: tuple[Term, ...] = (least - budget.amount, budget.amount - most)
    edges += (feature - budget.amount, budget.amount - feature)
    if form.scaling and form.scaling.amount == ONE and any(map(facts.nonnegative, edges)):
        return None  # the mean is at an end of its range, which no finite multiplier gives
    return (
        "Provided that the constraints can be met strictly inside the bounds, multipliers exist, "
        "because the constraints are linear and confine the unknown."
    )
