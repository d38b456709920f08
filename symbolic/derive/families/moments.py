"""Derivatives of the log-partition function A, which are the cumulants of the statistic."""

from collections.abc import Sequence

from symbolic.derive.families.model import Model
from symbolic.derive.legendre.duality import Duality
from symbolic.derive.results import Result, Working
from symbolic.proof import Effort, Status, decide
from symbolic.solve import solutions
from symbolic.terms import (
    ONE,
    ZERO,
    Bind,
    ChalkproofError,
    Claim,
    Dummy,
    Scope,
    Shapes,
    Term,
    UnsupportedError,
    add,
    apply,
    equation,
    fresh,
    log,
    substitute,
)
from symbolic.terms.calculus import differentiated
from symbolic.terms.entries import matrix_of, put
from symbolic.tidy import clutter, simplify

LONG = 45  # a formula of this size is better shown with names in it


def mean(model: Model) -> Result:
    chart, (name, function) = model.chart, model.log_partition.definitions[0]
    means = chart.lettered(r"\eta", *model.written)
    scope = chart.twin(means).setting.assuming(*chart.domain)
    work = Working(scope, model.partition, model.log_partition, using=True)
    gradient = chart.gradient(function)
    for place, (eta, derivative) in enumerate(zip(means, chart.derivatives(name), strict=True)):
        work.name(eta, derivative, "" if place else "the mean of the statistic")
        if clutter(gradient[place]) > LONG and model.support.states:
            top = simplify(chart.derivatives(model.partition.term)[place], scope)
            gradient[place] = top / model.partition.term
            work.to(top / model.partition.names[0], "")
        else:
            work.to(gradient[place], "")
    return work.result(means, gradient)


def saturated_inverse(model: Model, means: Sequence[Term]) -> list[Term] | None:
    """With one more outcome than parameters, p is linear in the means, and θ in log p."""
    states, chart = model.support.states, model.chart
    if not states or not chart.is_plain or len(states) != len(means) + 1:
        return None
    chances = {Dummy("chance", place): state for place, state in enumerate(states)}
    moments = zip((ONE, *model.statistic), (ONE, *means), strict=True)
    totals = [
        equation(add(*(p * put(t, s) for p, s in chances.items())), eta) for t, eta in moments
    ]
    logs, shift = {p: Dummy("logarithm", p.count) for p in chances}, Dummy("shift")
    levels = [equation(put(model.exponent, s) - shift, logs[p]) for p, s in chances.items()]
    found = solutions(totals, [*chances], Scope())
    theta = solutions(levels, [*chart.names, shift], Scope())
    if not (found and theta):
        return None
    values: dict[Term, Term] = {
        logs[p]: log(found[0][p] / put(model.base, s)) for p, s in chances.items()
    }
    return [substitute(theta[0][name], values) for name in chart.names]


def fisher(model: Model, duality: Duality) -> Result:
    """The Hessian of A: a number, a matrix, an entry G_kl, or its value v'Gv on any direction."""
    chart, means, name = model.chart, duality.gradient, model.symbol("G")
    head: Term = name
    scope, function = duality.dual.setting.assuming(*chart.domain), model.log_partition.names[0]
    (first, *others), shapes = chart.names, Shapes(scope)
    if not others and chart.running:
        other = chart.running.another(scope)
        head = apply("index", name, chart.running.letter, other.letter)
        scope = scope.assuming(other.condition)
        second = substitute(first, {chart.running.letter: other.letter})
        hessian = apply("derivative", apply("derivative", function, second, 1), first, 1)
        value = apply("derivative", means.term, second, 1)
    elif not others and shapes.of(first)[1] == ONE:
        hessian, value = apply("derivative", function, first, 2), chart.derivatives(means.term)[0]
    elif chart.is_plain:
        hessian = matrix_of(map(chart.derivatives, means.names))
        value = matrix_of(map(chart.derivatives, means.terms))
    else:
        return cumulant(model, (2,), name)
    work = Working(scope, model.log_partition, means, using=True)
    work.name(head, hessian, "the covariance of the statistic")
    closed = simplify(value, scope)
    brief = _in_means(closed, duality, scope)
    if brief is None or clutter(closed) < 2 * LONG:
        work.to(closed, "")
    else:
        closed = work.scope.unfold(brief)
    if brief is not None and clutter(brief) < clutter(closed):
        work.to(brief, "in terms of the means")
    return work.result([head], [closed], scope=scope)


def _in_means(term: Term, duality: Duality, scope: Scope) -> Term | None:
    if duality.found is None or Shapes(scope).declared:
        return None
    region, values = duality.found
    others = [fact for fact in scope.assumptions if fact not in duality.chart.domain]
    return simplify(duality.chart.put(term, values), Scope((*others, *region.domain)))


def cumulant(model: Model, orders: Sequence[int], name: Term | None = None) -> Result:
    """One order for each of several numbers. A single order, for anything else, is that of v·T."""
    chart, (function, value) = model.chart, model.log_partition.definitions[0]
    is_joint = chart.is_plain and len(orders) == len(chart.names)
    if not (is_joint or len(orders) == 1) or min(orders) < 0 or not 0 < sum(orders) <= 12:
        raise ChalkproofError("give one order, or one for each statistic, adding up to 1 to 12")
    name = name or apply("index", model.symbol(r"\kappa"), *orders)
    if is_joint:
        work = Working(chart.scope, model.log_partition, using=True)
        for variable, order in zip(chart.names, orders, strict=True):
            function = apply("derivative", function, variable, order) if order else function
        work.name(name, function, "a cumulant of the statistic").simplify_last("")
        return work.result([name], [work.last])
    direction = chart.directions(*model.written)
    scope = direction.scope.assuming(*chart.domain)
    t = fresh([*model.written, *scope.assumptions], "tsr")
    line = chart.put(value, [x + t * v for x, v in zip(chart.names, direction.names, strict=True)])
    work = Working(scope, model.log_partition)
    at_zero = Bind("at", t, apply("derivative", line, t, orders[0]), (ZERO,))
    work.name(name, at_zero, "along any direction")
    for _ in range(orders[0]):
        value = chart.along(value, direction)
    return work.to(value, "").result([name], [value])


def is_minimal(model: Model, duality: Duality) -> bool:
    """No combination of the statistics is constant just when the Hessian of A is invertible."""
    chart, gradient = model.chart, duality.gradient.terms
    if chart.is_plain:
        rows = [
            [differentiated(derivative) for derivative in chart.derivatives(term)]
            for term in gradient
        ]
        return not _vanishes(apply("det", matrix_of(rows)) if rows[1:] else rows[0][0], chart.scope)
    if duality.found is not None:
        return True
    if chart.running and len(gradient) == 1 and chart.running.letter not in model.base.walk():
        # By symmetry among the entries, a null direction is all ones or sums to zero.
        slopes = chart.derivatives(chart.running.total(gradient[0], chart.scope))
        diagonal = chart.derivatives(gradient[0])[0]
        length = chart.running.high - chart.running.low + 1
        tests = slopes[0], chart.running.total(length * diagonal - slopes[0], chart.scope)
        return not any(_vanishes(simplify(test, chart.scope), chart.scope) for test in tests)
    raise UnsupportedError("cannot tell whether the family is minimal")


def _vanishes(term: Term, scope: Scope) -> bool:
    verdict = decide(Claim(term, "=", ZERO, scope), Effort.RULES)
    if verdict.status not in (Status.PROVED, Status.REFUTED):
        raise UnsupportedError(f"cannot tell whether the family is minimal: {verdict.reason}")
    return verdict.status == Status.PROVED
