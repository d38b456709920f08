"""Finite sums by rule: a polynomial in the index, times a power or binomial coefficients."""

from fractions import Fraction
from functools import partial
from math import comb, factorial

from symbolic.proof.calculus.ground import Ground, NoRule, first_of, uses
from symbolic.proof.calculus.summands import (
    counted_from,
    gammas_of,
    polynomial_at,
    rates_of,
    ratio_of,
    weights_of,
)
from symbolic.terms import ONE, ZERO, Bind, E, Term, add, apply, mul, occurs

_ONE_BINOMIAL = {Fraction(-1): -1, Fraction(1): -1}  # 1/(n-k)! and 1/k!


def _differences(weights: list[Term], at: Term) -> list[Term]:
    """A polynomial's value and its forward differences."""
    return [
        add(*((-1) ** (n - j) * comb(n, j) * polynomial_at(weights, at + j) for j in range(n + 1)))
        for n in range(len(weights))
    ]


def _falling(x: Term, n: int) -> Term:
    """The binomial of x and n, as a polynomial."""
    return mul(*(x - j for j in range(n))) / factorial(n)


def _polynomial_geometric(term: Bind, ground: Ground) -> Term:
    """Summation by parts, until the polynomial's differences run out."""
    if gammas_of(term.body, term.variable, ground):
        raise NoRule
    z = ground.defined(ratio_of(rates_of(term, ground), ground))
    shifted = counted_from(term, 0, ground)
    length = shifted.limits[1] + 1
    if ground.facts.equal(z, ONE):
        steps = _differences(weights_of(shifted, ONE, ground), ZERO)
        return add(*(step * _falling(length, n + 1) for n, step in enumerate(steps)))
    ground.require("!=", z, 1)
    weights = weights_of(shifted, z**shifted.variable, ground)

    def tail(k: Term) -> Term:
        steps = enumerate(_differences(weights, k))
        return add(*(mul(step, *[z / (1 - z)] * n) for n, step in steps)) / (1 - z)

    return tail(ZERO) - z**length * tail(length)


def _binomial_theorem(term: Bind, ground: Ground) -> Term:
    if gammas_of(term.body, term.variable, ground) != _ONE_BINOMIAL:
        raise NoRule
    rates = rates_of(term, ground)
    is_falling = [base != E and ground.facts.negative(rate) for base, rate in rates]
    x = ratio_of([pair for pair, down in zip(rates, is_falling, strict=True) if not down], ground)
    y = ratio_of([(b, -r) for (b, r), down in zip(rates, is_falling, strict=True) if down], ground)
    ground.defined(x * y)

    def from_term(start: int) -> Term:
        shifted = counted_from(term, start, ground)
        k, n = shifted.variable, shifted.limits[1]
        ground.require(">=", n)
        kernel = apply("binomial", n, k) * x**k * y ** (n - k)
        weights = weights_of(shifted, kernel, ground)
        both = ground.facts.tidy(x + y)
        steps = enumerate(_differences(weights, ZERO))
        total = add(*(mul(step, _falling(n, j), *[x] * j, both ** (n - j)) for j, step in steps))
        return total - start * weights[0] * y**n

    return first_of(partial(from_term, 0), partial(from_term, 1))


def _convolution(term: Bind, ground: Ground) -> Term:
    shifted = counted_from(term, 0, ground)
    k, r = shifted.variable, shifted.limits[1]
    tops = [node.args[0] for node in uses(shifted.body, k, "binomial")]
    if not 1 <= len(tops) <= 2 or any(occurs(k, top) for top in tops):
        raise NoRule
    ground.require(">=", r)

    def with_tops(m: Term, n: Term) -> Term:
        kernel = apply("binomial", m, k) * apply("binomial", n, r - k)
        (scale,) = weights_of(shifted, kernel, ground, degree=0)
        return scale * apply("binomial", m + n, r)

    return first_of(partial(with_tops, tops[0], tops[-1]), partial(with_tops, tops[-1], tops[0]))


FINITE_SUMS = {
    "summation by parts": _polynomial_geometric,
    "the binomial theorem": _binomial_theorem,
    "Vandermonde's identity": _convolution,
}
