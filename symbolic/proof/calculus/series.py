"""Sums by rule: a known summand times a polynomial in the index.

The kind of summand is guessed from how the body is written, and then confirmed by the normal form.
A power series may be differentiated term by term inside its radius, which gives the moments.
"""

from functools import partial
from typing import NamedTuple

from symbolic.normal import product
from symbolic.proof.calculus.finite import FINITE_SUMS
from symbolic.proof.calculus.ground import Ground, NoRule, count, first_of, uses
from symbolic.proof.calculus.summands import (
    counted_from,
    factors_of,
    gammas_of,
    polynomial_at,
    rates_of,
    ratio_of,
    weights_of,
)
from symbolic.terms import (
    INFINITY,
    ONE,
    ZERO,
    Bind,
    Dummy,
    Number,
    Term,
    add,
    apply,
    exp,
    is_op,
    log,
    occurs,
    rational,
    sqrt,
    substitute,
)
from symbolic.terms.calculus import derivative

_K, _Z, _A = Dummy("index"), Dummy("ratio"), Dummy("parameter")


class PowerSeries(NamedTuple):
    """The sum of weight * z^(step * k + shift), for k from `start`, is `total`."""

    weight: Term
    total: Term
    radius: Term | None = None
    step: int = 1
    shift: int = 0
    start: int = 0


def _over_factorial(n: Term, sign: Term = ONE) -> Term:
    return sign / apply("factorial", n)


_SIGN = (-ONE) ** _K
_TABLE = (
    PowerSeries(ONE, (1 - _Z) ** -1, ONE),
    PowerSeries(_over_factorial(_K), exp(_Z)),
    PowerSeries(1 / _K, -log(1 - _Z), ONE, start=1),
    PowerSeries(_over_factorial(2 * _K), apply("cosh", _Z), step=2),
    PowerSeries(_over_factorial(2 * _K, _SIGN), apply("cos", _Z), step=2),
    PowerSeries(_over_factorial(2 * _K + 1), apply("sinh", _Z), step=2, shift=1),
    PowerSeries(_over_factorial(2 * _K + 1, _SIGN), apply("sin", _Z), step=2, shift=1),
    PowerSeries(1 / (2 * _K + 1), apply("artanh", _Z), ONE, 2, 1),
    PowerSeries(_SIGN / (2 * _K + 1), apply("arctan", _Z), ONE, 2, 1),
    PowerSeries(apply("binomial", _A, _K), (1 + _Z) ** _A, ONE),
    PowerSeries(apply("binomial", _K + _A, _K), (1 - _Z) ** (-_A - 1), ONE),
    PowerSeries(apply("binomial", 2 * _K, _K), 1 / sqrt(1 - 4 * _Z), ONE / 4),
)


def summation(term: Bind, ground: Ground) -> Term:
    """Raises NoRule unless a rule gives the value and its conditions hold."""
    low, high = term.limits
    if low == INFINITY or high == -INFINITY:
        raise NoRule
    if low == -INFINITY:
        k, middle = term.variable, ZERO if high == INFINITY else high + 1
        mirrored = substitute(term.body, {k: -k})
        halves = [(mirrored, 1 - middle), (term.body, middle)][: 1 + (high == INFINITY)]
        sums = (Bind("sum", k, body, (start, INFINITY)) for body, start in halves)
        return add(*(summation(half, ground.strict()) for half in sums))
    series = {
        "a known power series": _power_series,
        "the series of the zeta function": _zeta,
        "partial fractions": _partial_fractions,
    }
    rules = series if high == INFINITY else FINITE_SUMS
    return ground.by_first({**rules, "linearity": _term_by_term}, term)


def _power_series(term: Bind, ground: Ground) -> Term:
    rates = rates_of(term, ground)
    gammas = gammas_of(term.body, term.variable, ground)
    rows = [row for row in _TABLE if gammas_of(row.weight, _K, ground) == gammas]
    shifts = (counted_from(term, start, ground) for start in range(3) if rows)
    attempts = (
        partial(_by_row, row, shifted, start, rates, ground)
        for start, shifted in enumerate(shifts)
        for row in rows
        if start >= row.start
    )
    return first_of(*attempts)


def _by_row(
    row: PowerSeries, term: Bind, start: int, rates: list[tuple[Term, Term]], ground: Ground
) -> Term:
    k = term.variable
    z = ratio_of([pair for pair in rates if row.step == 1 or pair[0] != -ONE], ground, row.step)
    values: dict[Term, Term] = {_Z: ground.defined(z)}
    if occurs(_A, row.weight):
        tops = [node.args[0] for node in uses(term.body, k, "binomial")]
        tops += [node.args[0] - 1 for node in uses(term.body, k, "gamma")]
        if not tops:
            raise NoRule
        values[_A] = substitute(tops[0], {k: ZERO})
    kernel = substitute(row.weight * _Z ** (row.step * _K + row.shift), values | {_K: k})
    weights = weights_of(term, kernel, ground)
    if row.radius and not (ground.holds("<", z, row.radius) and ground.holds("<", -z, row.radius)):
        if len(weights) > 1 or row.weight != ONE or not ground.facts.nonzero(weights[0]):
            raise NoRule
        ground.converges_only_if("<", apply("abs", z), row.radius)
    moment, total = row.total, add()
    for weight in weights:
        total += weight * substitute(moment, values)
        moment = (_Z * derivative(moment, _Z) - row.shift * moment) / row.step
    summand = polynomial_at(weights, k) * kernel
    return total - add(*(substitute(summand, {k: Number(j)}) for j in range(row.start, start)))


def _zeta(term: Bind, ground: Ground) -> Term:
    """c / (k + a)^s, by the zeta function if a is whole, and by the polygamma function if s is."""
    k, low = term.variable, term.limits[0]
    moving = [(base, power) for base, power in factors_of(term.body) if occurs(k, base * power)]
    if len(moving) != 1 or occurs(k, moving[0][1]):
        raise NoRule
    (base, power), s = moving[0], -moving[0][1]
    intercept, rate = ground.line(base, k)
    first = low + intercept / rate
    ground.require(">", rate)
    ground.require(">", first)
    (scale,) = weights_of(term, base**power, ground, degree=0)
    (ground if ground.facts.nonzero(scale) else ground.strict()).converges_only_if(">", s, 1)
    if ground.facts.integer(s) and ground.facts.value(first) != 1:
        total = (-ONE) ** s * apply("polygamma", s - 1, first) / apply("factorial", s - 1)
    else:
        missing = range(1, count(ground.facts.tidy(first)))
        total = apply("zeta", s) - add(*(Number(j) ** power for j in missing))
    return scale * rate**power * total


def _partial_fractions(term: Bind, ground: Ground) -> Term:
    """Terms c / (k + a), by the digamma function: they alternate, or the c add up to zero."""
    k, low, inside = term.variable, term.limits[0], ground.facts.inside(term)
    rates = rates_of(term, ground)
    if any(base != -ONE for base, _ in rates) or gammas_of(term.body, k, ground):
        raise NoRule
    sign = (-ONE) ** k if rates else ONE
    residues: dict[Term, Term] = {}
    for base, power in inside.factors(term.body / sign)[1]:
        if occurs(k, base) and rational(power) == -1:
            intercept, rate = ground.line(base, k)
            a = ground.defined(intercept / rate)
            rest = inside.tidy(term.body / sign * (k + a))
            residues[a] = ground.defined(substitute(rest, {k: -a}))
    if not inside.equal(term.body, sign * add(*(c / (k + a) for a, c in residues.items()))):
        raise NoRule
    psi = partial(apply, "digamma")
    if rates:
        halves = (c * (psi((low + a + 1) / 2) - psi((low + a) / 2)) for a, c in residues.items())
        return (-ONE) ** low * add(*halves) / 2
    ground.require("=", add(*residues.values()))
    return -add(*(c * psi(low + a) for a, c in residues.items()))


def _term_by_term(term: Bind, ground: Ground) -> Term:
    """Multiplies out one factor that is a sum of exponentials."""
    k, factors = term.variable, list(factors_of(term.body))
    for place, (base, power) in enumerate(factors):
        is_sum = is_op(base, "add") and power == ONE
        if is_sum and any(occurs(k, node.args[-1]) for node in uses(base, k, "pow", "exp")):
            rest = product(factors[:place] + factors[place + 1 :])
            parts = (term.rebuilt((k, part * rest, *term.limits)) for part in base.args)
            return add(*(summation(part, ground.strict()) for part in parts))
    raise NoRule
