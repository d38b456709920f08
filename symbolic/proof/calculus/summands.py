"""The parts of a summand: its geometric ratio, its gamma functions and its polynomial."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from symbolic.normal import product
from symbolic.proof.calculus.ground import Ground, NoRule
from symbolic.terms import (
    FUNCTIONS,
    INFINITY,
    ONE,
    Apply,
    Bind,
    E,
    Number,
    Term,
    add,
    fresh,
    mul,
    occurs,
    rational,
    substitute,
)
from symbolic.terms.calculus import derivative
from symbolic.terms.operations import LOGS

_MOST_DEGREE = 6


def factors_of(term: Term, power: Term = ONE) -> Iterator[tuple[Term, Term]]:
    """The bases and exponents that `term` is written as a product of."""
    match term:
        case Apply("mul", args):
            for arg in args:
                yield from factors_of(arg, power)
        case Apply("neg", (inside,)):
            yield -ONE, power
            yield from factors_of(inside, power)
        case Apply("div", (top, bottom)) if rational(power) is not None:
            yield from factors_of(top, power)
            yield from factors_of(bottom, -power)
        case Apply("exp", (exponent,)):
            yield E, mul(exponent, power)
        case Apply("pow", (base, exponent)):
            yield base, mul(exponent, power)
        case _:
            yield term, power


def rates_of(term: Bind, ground: Ground) -> list[tuple[Term, Term]]:
    """Each base whose exponent grows with the index, and the derivative of that exponent."""
    k = term.variable
    moving = [(base, power) for base, power in factors_of(term.body) if occurs(k, power)]
    if any(occurs(k, base) for base, _ in moving):
        raise NoRule
    inside = Ground(ground.facts.inside(term))  # where |k| is k
    return [(base, inside.line(power, k)[1]) for base, power in moving]


def ratio_of(rates: list[tuple[Term, Term]], ground: Ground, root: int = 1) -> Term:
    return product((base, ground.facts.tidy(rate / root)) for base, rate in rates)


def weights_of(term: Bind, kernel: Term, ground: Ground, degree: int = _MOST_DEGREE) -> list[Term]:
    """The polynomial that `kernel` is multiplied by to give the body."""
    inside = ground.facts.inside(term)
    found = Ground(inside).polynomial(term.body / kernel, term.variable, degree)
    weights = [ground.defined(weight) for weight in found]
    if not inside.equal(term.body, polynomial_at(weights, term.variable) * kernel):
        raise NoRule
    return weights


def polynomial_at(weights: list[Term], k: Term) -> Term:
    return add(*(mul(weight, *[k] * degree) for degree, weight in enumerate(weights)))


def counted_from(term: Bind, start: int, ground: Ground) -> Bind:
    """The same sum with its index counting from `start`."""
    j = fresh([term, *ground.facts.conditions])
    low, high = term.limits
    body = substitute(term.body, {term.variable: ground.facts.tidy(j + low - start)})
    end = high if high == INFINITY else ground.facts.tidy(high - low + start)
    return Bind("sum", j, body, (Number(start), end))


def gammas_of(body: Term, k: Term, ground: Ground) -> dict[Fraction, Fraction]:
    """A summand's kind: the net power of its gamma functions, by how fast their arguments grow."""
    found = defaultdict[Fraction, Fraction](Fraction)
    for base, power in factors_of(body):
        if not (isinstance(base, Apply) and occurs(k, base)):
            continue
        if base.op == "binomial":
            top, bottom = base.args
            parts = [(top, power), (bottom, -power), (top - bottom, -power)]
        elif base.op in ("gamma", "factorial"):
            parts = [(base.args[0], power)]
        elif base.op in FUNCTIONS and base.op not in LOGS:
            raise NoRule
        else:
            continue
        for argument, times in parts:
            rate, exponent = (ground.facts.value(x) for x in (derivative(argument, k), times))
            if rate is None or exponent is None:
                raise NoRule
            found[rate] += exponent
    return {rate: power for rate, power in found.items() if rate and power}
