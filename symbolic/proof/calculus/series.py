"""Sums by rule: a known summand times a polynomial in the index.

The kind of summand is guessed from how the body is written, and then confirmed by the normal form.
A power series may be differentiated term by term inside its radius, which gives the moments.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import comb, factorial
from typing import NamedTuple

from symbolic.proof.calculus.ground import Ground, NoRule, count, first_of, uses
from symbolic.proof.scalar import Facts
from symbolic.terms import (
    FUNCTIONS,
    INFINITY,
    ONE,
    ZERO,
    Apply,
    Bind,
    E,
    Number,
    Symbol,
    Term,
    add,
    apply,
    exp,
    fresh,
    log,
    mul,
    occurs,
    rational,
    sqrt,
    substitute,
)
from symbolic.terms.calculus import slope

_K, _Z, _A = Symbol("<k>"), Symbol("<z>"), Symbol("<a>")
_MOST_DEGREE = 6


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
    if low in (INFINITY, -INFINITY) or high == -INFINITY:
        raise NoRule
    if high == INFINITY:
        rules = [_power_series, _zeta]
    else:
        rules = [_polynomial_geometric, _binomial_theorem, _convolution]
    return first_of(*(partial(rule, term, ground) for rule in (*rules, _term_by_term)))


def _factors(term: Term, power: Term = ONE) -> Iterator[tuple[Term, Term]]:
    """The bases and exponents that `term` is written as a product of."""
    match term:
        case Apply("mul", args):
            for arg in args:
                yield from _factors(arg, power)
        case Apply("neg", (inside,)):
            yield -ONE, power
            yield from _factors(inside, power)
        case Apply("div", (top, bottom)) if power in (ONE, -ONE) or rational(power) is not None:
            yield from _factors(top, power)
            yield from _factors(bottom, -power)
        case Apply("exp", (exponent,)):
            yield E, mul(exponent, power)
        case Apply("pow", (base, exponent)):
            yield base, mul(exponent, power)
        case _:
            yield term, power


def _rates(term: Bind, ground: Ground) -> list[tuple[Term, Term]]:
    """Each base whose exponent grows with the index, and the slope of that exponent."""
    k = term.variable
    moving = [(base, power) for base, power in _factors(term.body) if occurs(k, power)]
    if any(occurs(k, base) for base, _ in moving):
        raise NoRule
    return [(base, ground.line(power, k)[1]) for base, power in moving]


def _ratio(rates: list[tuple[Term, Term]], ground: Ground, root: int = 1) -> Term:
    powers = ((base, ground.facts.tidy(rate / root)) for base, rate in rates)
    return mul(*(base if power == ONE else base**power for base, power in powers))


def _weights(term: Bind, kernel: Term, ground: Ground) -> list[Term]:
    """The polynomial that `kernel` is multiplied by to give the body."""
    inside: Facts = ground.facts.inside(term)
    found = Ground(inside).polynomial(term.body / kernel, term.variable, _MOST_DEGREE)
    weights = [ground.defined(weight) for weight in found]
    if not inside.equal(term.body, _value(weights, term.variable) * kernel):
        raise NoRule
    return weights


def _value(weights: list[Term], k: Term) -> Term:
    return add(*(mul(weight, *[k] * degree) for degree, weight in enumerate(weights)))


def _shifted(term: Bind, start: int, ground: Ground) -> Bind:
    """The same sum with its index counting from `start`."""
    j = fresh([term, *ground.facts.conditions])
    low, high = term.limits
    body = substitute(term.body, {term.variable: ground.facts.tidy(j + low - start)})
    end = high if high == INFINITY else ground.facts.tidy(high - low + start)
    return Bind("sum", j, body, (Number(start), end))


def _gammas(body: Term, k: Term, ground: Ground) -> list[tuple[Fraction, Fraction]]:
    """How fast the argument of each gamma function grows, and its power: a summand's kind."""
    found = []
    for base, power in _factors(body):
        if not (isinstance(base, Apply) and occurs(k, base)):
            continue
        if base.op == "binomial":
            top, bottom = base.args
            parts = [(top, power), (bottom, -power), (top - bottom, -power)]
        elif base.op in ("gamma", "factorial"):
            parts = [(base.args[0], power)]
        elif base.op in FUNCTIONS and base.op not in ("log", "log_base"):
            raise NoRule
        else:
            continue
        for argument, times in parts:
            rate, exponent = (ground.facts.value(x) for x in (slope(argument, k), times))
            if rate is None or exponent is None:
                raise NoRule
            found += [(rate, exponent)] if rate else []
    return sorted(found)


def _power_series(term: Bind, ground: Ground) -> Term:
    rates = _rates(term, ground)
    gammas = _gammas(term.body, term.variable, ground)
    rows = [row for row in _TABLE if _gammas(row.weight, _K, ground) == gammas]
    shifts = (_shifted(term, start, ground) for start in range(3) if rows)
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
    z = _ratio([pair for pair in rates if row.step == 1 or pair[0] != -ONE], ground, row.step)
    values: dict[Term, Term] = {_Z: ground.defined(z)}
    if occurs(_A, row.weight):
        tops = [node.args[0] for node in uses(term.body, k, "binomial")]
        tops += [node.args[0] - 1 for node in uses(term.body, k, "gamma")]
        if not tops:
            raise NoRule
        values[_A] = substitute(tops[0], {k: ZERO})
    kernel = substitute(row.weight * _Z ** (row.step * _K + row.shift), values | {_K: k})
    weights = _weights(term, kernel, ground)
    if row.radius and not (ground.holds("<", z, row.radius) and ground.holds("<", -z, row.radius)):
        if len(weights) > 1 or row.weight != ONE or not ground.facts.nonzero(weights[0]):
            raise NoRule
        ground.converges_only_if("<", apply("abs", z), row.radius)
    moment, total = row.total, add()
    for weight in weights:
        total += weight * substitute(moment, values)
        moment = (_Z * slope(moment, _Z) - row.shift * moment) / row.step
    summand = _value(weights, k) * kernel
    return total - add(*(substitute(summand, {k: Number(j)}) for j in range(row.start, start)))


def _zeta(term: Bind, ground: Ground) -> Term:
    """c / (k + a)^s, by the zeta function if a is whole, and by the polygamma function if s is."""
    k, low = term.variable, term.limits[0]
    moving = [(base, power) for base, power in _factors(term.body) if occurs(k, base * power)]
    if len(moving) != 1 or occurs(k, moving[0][1]):
        raise NoRule
    (base, power), s = moving[0], -moving[0][1]
    intercept, rate = ground.line(base, k)
    first = low + intercept / rate
    ground.require(">", rate)
    ground.require(">", first)
    (scale, *others) = _weights(term, base**power, ground)
    if others:
        raise NoRule
    (ground if ground.facts.nonzero(scale) else ground.strict()).converges_only_if(">", s, 1)
    if ground.facts.integer(s) and ground.facts.value(first) != 1:
        total = (-ONE) ** s * apply("polygamma", s - 1, first) / apply("factorial", s - 1)
    else:
        missing = range(1, count(ground.facts.tidy(first)))
        total = apply("zeta", s) - add(*(Number(j) ** power for j in missing))
    return scale * rate**power * total


def _differences(weights: list[Term], at: Term) -> list[Term]:
    """A polynomial's value and its forward differences."""
    return [
        add(*((-1) ** (n - j) * comb(n, j) * _value(weights, at + j) for j in range(n + 1)))
        for n in range(len(weights))
    ]


def _falling(x: Term, n: int) -> Term:
    """The binomial of x and n, as a polynomial."""
    return mul(*(x - j for j in range(n))) / factorial(n)


def _polynomial_geometric(term: Bind, ground: Ground) -> Term:
    """Summation by parts, until the polynomial's differences run out."""
    if _gammas(term.body, term.variable, ground):
        raise NoRule
    z, shifted = ground.defined(_ratio(_rates(term, ground), ground)), _shifted(term, 0, ground)
    size = shifted.limits[1] + 1
    if ground.facts.equal(z, ONE):
        steps = _differences(_weights(shifted, ONE, ground), ZERO)
        return add(*(step * _falling(size, n + 1) for n, step in enumerate(steps)))
    ground.require("!=", z, 1)
    weights = _weights(shifted, z**shifted.variable, ground)

    def tail(k: Term) -> Term:
        steps = enumerate(_differences(weights, k))
        return add(*(mul(step, *[z / (1 - z)] * n) for n, step in steps)) / (1 - z)

    return tail(ZERO) - z**size * tail(size)


def _binomial_theorem(term: Bind, ground: Ground) -> Term:
    if _gammas(term.body, term.variable, ground) != _gammas(apply("binomial", _A, _K), _K, ground):
        raise NoRule
    rates = _rates(term, ground)
    is_falling = [base != E and ground.facts.negative(rate) for base, rate in rates]
    x = _ratio([pair for pair, down in zip(rates, is_falling, strict=True) if not down], ground)
    y = _ratio([(b, -r) for (b, r), down in zip(rates, is_falling, strict=True) if down], ground)
    ground.defined(x * y)

    def from_term(start: int) -> Term:
        shifted = _shifted(term, start, ground)
        k, n = shifted.variable, shifted.limits[1]
        ground.require(">=", n)
        kernel = apply("binomial", n, k) * x**k * y ** (n - k)
        weights = _weights(shifted, kernel, ground)
        both = ground.facts.tidy(x + y)
        steps = enumerate(_differences(weights, ZERO))
        total = add(*(mul(step, _falling(n, j), *[x] * j, both ** (n - j)) for j, step in steps))
        return total - start * weights[0] * y**n

    return first_of(partial(from_term, 0), partial(from_term, 1))


def _convolution(term: Bind, ground: Ground) -> Term:
    """Vandermonde's identity."""
    shifted = _shifted(term, 0, ground)
    k, r = shifted.variable, shifted.limits[1]
    tops = [node.args[0] for node in uses(shifted.body, k, "binomial")]
    if not 1 <= len(tops) <= 2 or any(occurs(k, top) for top in tops):
        raise NoRule
    ground.require(">=", r)

    def with_tops(m: Term, n: Term) -> Term:
        kernel = apply("binomial", m, k) * apply("binomial", n, r - k)
        (scale, *others) = _weights(shifted, kernel, ground)
        if others:
            raise NoRule
        return scale * apply("binomial", m + n, r)

    return first_of(partial(with_tops, tops[0], tops[-1]), partial(with_tops, tops[-1], tops[0]))


def _term_by_term(term: Bind, ground: Ground) -> Term:
    """Multiplies out one factor that is a sum of exponentials."""
    k, factors = term.variable, list(_factors(term.body))
    for place, (base, power) in enumerate(factors):
        is_sum = isinstance(base, Apply) and base.op == "add" and power == ONE
        if is_sum and any(occurs(k, node.args[-1]) for node in uses(base, k, "pow", "exp")):
            rest = [b if p == ONE else b**p for b, p in factors[:place] + factors[place + 1 :]]
            parts = (term.rebuilt((k, mul(part, *rest), *term.limits)) for part in base.args)
            return add(*(summation(part, ground.strict()) for part in parts))
    raise NoRule
