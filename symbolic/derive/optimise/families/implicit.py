"""A form whose multipliers have no closed form: their equations, and why these have a root."""

from functools import partial

from symbolic.derive.optimise.families import board
from symbolic.derive.optimise.families.judging import argument, curvature, values
from symbolic.derive.optimise.families.multipliers import Form, reduced
from symbolic.derive.optimise.families.parts import Budget, Parts, is_endless
from symbolic.derive.optimise.outcome import Outcome, Point
from symbolic.derive.optimise.reasoning import is_affine
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.solve.roots import Root, crossing
from symbolic.terms import (
    ZERO,
    Bind,
    Term,
    apply,
    equation,
    free_symbols,
    is_op,
    log,
    mentions,
    signed,
    substitute,
)
from symbolic.terms.calculus import derivative
from symbolic.terms.operations import ORDERS
from symbolic.tidy import collect, simplify


def outcome(parts: Parts, plain: Form, form: Form) -> Outcome:
    scope = parts.problem.scope
    signs = [apply(">=", b.multiplier, 0) for b in form.open if not b.constraint.is_equation]
    facts = parts.facts.assuming(*signs, *form.conditions)
    clipped, is_within = _clipped(parts, form.value, facts)
    if clipped != form.value:
        form = plain._replace(value=_clipped(parts, simplify(plain.value, scope), facts)[0])
    where = [*(_balance(parts, budget, form) for budget in form.open), *signs]
    known = {name: collect(value, scope) for name, value in form.known.items()}
    roots = _roots(parts, form, where[0], signs) if len(form.open) == 1 else ()
    point = Point(
        {parts.unknown: form.value}, known, values(parts, plain, form)[-1], (*where,), roots
    )
    working = partial(board.write, parts, plain, form, point)
    is_sound = is_within and plain.open == parts.budgets and curvature(parts, plain, form, facts)
    crosses = "The equation for the multiplier has a root, since its sides cross."
    why = crosses if roots else _existence(parts, form)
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
        is_weak = is_op(bound, "<=", ">=")
        if is_weak and (line := facts.linear_root(bound.args[0] - bound.args[1], letter)):
            is_upper = is_op(bound, "<=") == facts.positive(line[1])
            value = apply("min" if is_upper else "max", line[0], value)
        else:
            weak = (each for each in parts.bounds if is_op(each, "<=", ">="))
            is_within &= facts.assuming(*weak).follows(bound)
    return value, is_within


def _balance(parts: Parts, budget: Budget, form: Form) -> Term:
    """The constraint on the form, without the total of the weights if that is a common factor."""
    total, scaling, scope = budget.total, form.scaling, parts.problem.scope
    rate = derivative(total.body, parts.letter)
    if form.weight and scaling and parts.facts.equal(total.body, rate * parts.letter):
        summed, scaled = ({b.variable for b in t.binders} for t in (total, scaling.total))
        if summed == scaled:
            excess = collect(rate - budget.amount / scaling.amount, scope)
            return equation(total.of(excess * form.weight), ZERO)
    return equation(total.of(substitute(total.body, {parts.letter: form.value})), budget.amount)


def _roots(parts: Parts, form: Form, balance: Term, signs: list[Term]) -> tuple[Root, ...]:
    """The one open multiplier as a number, among those for which the form holds at every place."""
    name, total = form.open[0].multiplier, parts.objective
    if list(free_symbols(balance)) != [name]:
        return ()
    scope = parts.problem.scope.assuming(apply("!=", name, 0))
    function = reduced(balance.args[0] - balance.args[1], scope)
    for condition in (*form.conditions, *signs):
        if is_op(condition, "!="):
            continue
        if not is_op(condition, *ORDERS):
            return ()
        left, right = condition.args
        guard = log(left - right if is_op(condition, ">", ">=") else right - left)
        if mentions(guard, parts.places):
            if any(binder.op != "sum" or is_endless(binder) for binder in total.binders):
                return ()
            guard = total.of(guard)
        function += apply("sign", apply("exp", guard)) - 1  # 0, and undefined where it fails
    found = crossing(function, name)
    return (Root(name, balance, found),) if found else ()


def _existence(parts: Parts, form: Form) -> str | None:
    """Why multipliers exist that meet constraints whose data are letters."""
    facts, letter = parts.facts, parts.letter
    if not _is_confined(parts, form):
        return None
    budget, *others = form.open
    feature = facts.tidy(derivative(budget.total.body, letter))
    least, most = (Bind(op, parts.places[0], feature) for op in ("minimum", "maximum"))
    mean = budget.amount / form.scaling.amount if form.scaling else None
    if mean and not others and facts.positive(mean - least) and facts.positive(most - mean):
        return (
            f"As {maths(budget.multiplier)} runs over the real line, the mean runs steadily "
            "between the least and the greatest value, so its equation has exactly one root."
        )
    edges = (least - mean, mean - most, feature - mean, mean - feature) if mean else ()
    if any(map(facts.nonnegative, edges)):
        return None  # the mean is at an end of its range, which no finite multiplier gives
    return (
        "Provided that the constraints can be met strictly inside the bounds, multipliers exist, "
        "because the constraints are linear and confine the unknown."
    )


def _is_confined(parts: Parts, form: Form) -> bool:
    """Do linear constraints, with letters for their data, bound the unknown and use it up?"""
    problem, facts, letter = parts.problem, parts.facts, parts.letter
    data = free_symbols(problem.objective, *problem.conditions).keys() - free_symbols(parts.unknown)
    if any(map(is_endless, parts.objective.binders)) or not (form.open and data):
        return False
    inside = facts.assuming(*parts.bounds, *parts.needs)
    rates = [derivative(budget.total.body, letter) for budget in parts.budgets]
    is_confined = inside.nonnegative(letter) and any(map(facts.positive, rates))
    is_linear = all(is_affine(budget.total.body, [letter], facts) for budget in parts.budgets)
    # A lone inequality is used up if more of the unknown is always better.
    is_spent = all(budget.constraint.is_equation for budget in form.open) or (
        len(rates) == 1
        and inside.positive(signed(-problem.sense, derivative(parts.objective.body, letter)))
    )
    return is_confined and is_linear and is_spent
