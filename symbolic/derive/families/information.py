"""Entropy and divergence. The log density is affine in T, so its mean needs only the mean of T."""

from symbolic.derive.families.model import Model
from symbolic.derive.families.moments import LONG
from symbolic.derive.families.support import outcome_scope
from symbolic.derive.results import Result, Working
from symbolic.normal import Facts
from symbolic.notation import latex
from symbolic.proof import Effort
from symbolic.proof.multiple import logarithm
from symbolic.terms import (
    ONE,
    ZERO,
    Bind,
    Claim,
    Definition,
    Scope,
    Term,
    apply,
    log,
    negated,
    occurs,
)
from symbolic.terms.entries import put
from symbolic.tidy import clutter, simplify


def entropy(model: Model, mean: Result) -> Result:
    """-E log p = A - θ·η - E log h."""
    chart, support, name = model.chart, model.support, model.symbol("H")
    work = Working(mean.scope, model.log_partition, mean, using=True)
    formula = model.log_partition.names[0] - chart.dot(chart.names, mean.names)
    if model.base == ONE:
        work.name(name, formula, "minus the mean log density")
        closed = _closed(work)
    else:
        average = _mean_log_base(model, mean, work)
        work.name(name, formula + negated(average), "minus the mean log density")
        has_rest = any(isinstance(n, Bind) and support.involves(n.body) for n in average.walk())
        rest = negated(average) if has_rest else ZERO
        closed = simplify(work.scope.unfold(formula if has_rest else work.last), mean.scope) + rest
        work.to(closed, "substitute")
    if support.states or (chart.is_plain and len(support.axes) == 1):
        direct = -support.total(model.density * log(model.density))
        work.check(Claim(direct, "=", closed, chart.scope), Effort.GLANCE)
    return work.result([name], [closed])


def _mean_log_base(model: Model, mean: Result, work: Working) -> Term:
    chart, support = model.chart, model.support
    scope = outcome_scope(support, chart.scope)
    log_base = logarithm(model.base, Facts(scope))
    if support.is_multiple and not support.entry and support.involves(log_base):
        return _of_quadratic(log_base, model, mean)
    average = model.average(log_base)
    if support.involves(log_base):
        work.check(Claim(support.total(model.density * log_base), "=", average, chart.scope))
    return average


def _of_quadratic(term: Term, model: Model, mean: Result) -> Term:
    """A quadratic in T = x has the mean q(η) + tr(q'' G)/2."""
    (x,), chart = model.support.variables, model.chart
    bend = simplify(apply("derivative", term, x, 2), chart.scope)
    if model.statistic != (x,) or occurs(x, bend):
        return model.support.total(term * model.density)
    covariance = simplify(chart.derivatives(mean.term)[0], chart.scope)
    return simplify(put(term, {x: mean.term}) + apply("trace", bend * covariance) / 2, chart.scope)


def entropy_gradient(model: Model, mean: Result) -> Result:
    """The gradient of A - θ·η is -Gθ. That is the entropy's, less what h adds to it."""
    chart = model.chart
    is_flat = not model.support.involves(model.base)
    name = model.symbol("H" if is_flat else "H_{h}")
    formula = model.log_partition.names[0] - chart.dot(chart.names, mean.names)
    work = Working(mean.scope, model.log_partition, mean, using=True)
    if is_flat:
        work = Working(work.scope.defining(Definition(name, formula)), mean)
    else:
        work.name(name, formula, "the entropy relative to the base measure")
    direction = chart.directions(*model.written)
    scope, terms = direction.scope.assuming(*chart.domain), []
    rows = chart.derivatives(simplify(chart.dot(direction.names, mean.terms), scope))
    for derivative, row in zip(chart.derivatives(name), rows, strict=True):
        terms.append(simplify(-direction.put(simplify(row, scope), chart.names), chart.scope))
        if clutter(terms[-1]) < 2 * LONG:
            work.start(derivative).equals(
                terms[-1], r"which is $-G \theta$" if not terms[1:] else ""
            )
        else:
            work.check(Claim(derivative, "=", terms[-1], work.scope))
    return work.result(chart.derivatives(name), terms)


def divergence(model: Model, mean: Result) -> Result:
    """KL(p_θ || p_θ') = A(θ') - A(θ) - (θ' - θ)·η: how far A lies above its tangent at θ."""
    chart, (name, function) = model.chart, model.log_partition.definitions[0]
    other = chart.alike(chart.marked("{}'"))
    scope = other.scope.assuming(*chart.domain)
    work = Working(scope, model.log_partition, mean, using=True)
    there, head = model.symbol(f"{latex(name)}'"), model.symbol(r"D_{\mathrm{KL}}")
    work.name(there, chart.put(function, other.names), "at a second member of the family")
    steps = [b - a for a, b in zip(chart.names, other.names, strict=True)]
    work.name(head, there - name - chart.dot(steps, mean.names), "a Bregman divergence")
    return work.result([head], [_closed(work)], scope=scope)


def _closed(work: Working) -> Term:
    """The last term written out; on the page too, unless that is too long to read."""
    scope = Scope(work.scope.assumptions)
    plain = work.scope.unfold(work.last)
    if clutter(plain) > 4 * LONG:
        return plain
    closed = simplify(plain, scope)
    work.to(closed, "substitute")
    return closed
