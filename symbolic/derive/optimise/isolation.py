"""The steps that free an unknown, each of which neither loses a real solution nor adds one.

`proof.isolation` may add false solutions, which its callers test at numbers. Here they would pass
for candidates, so each step gives the conditions under which it can be taken back.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from flint import fmpq_mat

from symbolic.derive.forms import Powers, merged, monomials, product, separated
from symbolic.normal import Facts
from symbolic.numeric import exact
from symbolic.terms import (
    ONE,
    ZERO,
    E,
    Term,
    add,
    apply,
    is_op,
    log,
    mul,
    number,
    occurs,
    rational,
    sqrt,
)


class Case(NamedTuple):
    """One way for the equation to hold: `zero` vanishes, and the conditions are met."""

    zero: Term
    conditions: tuple[Term, ...] = ()


def _by_powers(term: Term, x: Term, facts: Facts) -> list[tuple[Powers, Term]]:
    """The term as a sum of parts in x, each with a coefficient that is free of x."""
    groups: dict[frozenset[tuple[Term, Term]], tuple[Powers, list[Term]]] = {}
    for scale, powers in monomials(term, facts):
        own, rest = separated(powers, [x], facts)
        key = frozenset((base, facts.canonical(exponent)) for base, exponent in own.items())
        groups.setdefault(key, (own, []))[1].append(product(scale, rest))
    return [(own, add(*parts)) for own, parts in groups.values()]


def unwrapped(term: Term, x: Term, facts: Facts) -> list[Case] | None:
    """Cases in which x has come out of its power, logarithm or exponential; None if it stays."""
    groups = _by_powers(term, x, facts)
    if case := _without_logarithms(groups, facts):
        return [case]
    if len(groups) != 2:
        return None
    (first, a), (second, b) = sorted(groups, key=lambda g: (not g[0], not facts.nonzero(g[1])))
    ratio = merged([*first.items(), *((base, -e) for base, e in second.items())], facts)
    if len(ratio) != 1 or not facts.nonzero(a) or not all(map(facts.nonzero, second)):
        return None
    ((base, exponent),) = ratio.items()
    value = facts.tidy(-b / a)
    if not occurs(x, base):
        power = exponent if base == E else exponent * log(base)
        return [Case(power - log(value), (apply(">", value, 0),))]
    if occurs(x, exponent) or exponent == ONE:
        return None
    return _rooted(base, exponent, value, facts)


def _without_logarithms(groups: list[tuple[Powers, Term]], facts: Facts) -> Case | None:
    """A combination of logarithms with rational weights is the logarithm of a product."""
    logs = [(base, scale) for own, scale in groups for base, power in own.items() if power == ONE]
    varying = sum(bool(own) for own, _ in groups)
    if not 0 < varying == len(logs) == sum(len(own) for own, _ in groups):
        return None
    unit = logs[0][1]
    weights = [w for _, scale in logs if (w := facts.value(scale / unit)) is not None]
    if (
        len(weights) < varying
        or not all(is_op(b, "log") for b, _ in logs)
        or not facts.nonzero(unit)
    ):
        return None
    whole = lcm(*(weight.denominator for weight in weights))
    powers = (b.args[0] ** number(whole * w) for (b, _), w in zip(logs, weights, strict=True))
    constant = add(*(scale for own, scale in groups if not own))
    return Case(mul(*powers) - E ** (-whole * constant / unit))


def _rooted(base: Term, exponent: Term, value: Term, facts: Facts) -> list[Case] | None:
    """The cases of base ** exponent = value."""
    whole = rational(exponent)
    if facts.positive(base) and facts.nonzero(exponent):
        return [Case(base - value ** (1 / exponent), (apply(">", value, 0),))]
    if whole is None or whole < 0:
        return None
    size = sqrt(value) if whole == 2 else value ** number(1 / whole)
    if whole.denominator != 1 or whole % 2 == 0:
        signs = [size] if whole.denominator != 1 else [size, -size]
        return [Case(base - each, (apply(">=", value, 0),)) for each in signs]
    return [
        Case(base - size, (apply(">=", value, 0),)),
        Case(base + (-value) ** number(1 / whole), (apply("<", value, 0),)),
    ]


def linear_solution(
    zeros: Sequence[Term], unknowns: Sequence[Term], facts: Facts
) -> dict[Term, Term] | None:
    """The one solution of a square system, if it is linear and its coefficients are numbers."""
    count = len(unknowns)
    if len(zeros) != count:
        return None
    columns: dict[object, int] = {((x, ONE),): place for place, x in enumerate(unknowns)}
    left, right = fmpq_mat(count, count), fmpq_mat(count, 1)
    for row, zero in enumerate(zeros):
        for scale, powers in facts.products(zero):
            if not powers:
                right[row, 0] = -exact(scale)
            elif powers in columns:
                left[row, columns[powers]] = exact(scale)
            else:
                return None
    try:
        found = left.solve(right).entries()
    except ZeroDivisionError:
        return None
    return {x: number(Fraction(int(v.p), int(v.q))) for x, v in zip(unknowns, found, strict=True)}


def quadratic(coefficients: list[Term], x: Term, facts: Facts) -> list[Case]:
    """The two roots; the leading coefficient is not 0."""
    c, b, a = coefficients
    discriminant = facts.tidy(b**2 - 4 * a * c)
    real = (apply(">=", discriminant, 0),)
    return [Case(2 * a * x + b + sign * sqrt(discriminant), real) for sign in (-1, 1)]


def squared(term: Term, x: Term, facts: Facts) -> Iterator[Case]:
    """A + B √S = 0 says that A² = B² S, and that A and B do not have the same sign."""
    parts = monomials(term, facts)
    halves = (b for _, p in parts for b, e in p.items() if _is_half(e) and occurs(x, b))
    for radicand in dict.fromkeys(halves):
        a = add(*(product(*m) for m in parts if not _is_half(m[1].get(radicand, ZERO))))
        b = facts.tidy((term - a) / sqrt(radicand))
        yield Case(a**2 - b**2 * radicand, (apply("<=", a * b, 0),))


def _is_half(exponent: Term) -> bool:
    value = rational(exponent)
    return value is not None and value.denominator == 2


def rate(term: Term, x: Term, facts: Facts) -> Term | None:
    """A nonzero c such that the term is a polynomial in e^{cx}, or a quotient of two."""
    rates = []
    for own, _ in _by_powers(term, x, facts):
        line = facts.polynomial(own[E], x) if [*own] == [E] else None
        if line and len(line) == 2:
            rates.append(line[1])
        elif own:
            return None
    ratios = [facts.value(each / rates[0]) for each in rates]
    if not rates or None in ratios or not facts.nonzero(rates[0]):
        return None
    return rates[0] / lcm(*(ratio.denominator for ratio in ratios if ratio is not None))
