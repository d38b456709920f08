"""The steps that free an unknown in one equation, none of which loses a real solution or adds one.

Each step gives the cases in which the equation holds, with the conditions under which the step can
be taken back. `symbolic.solve` makes these steps in systems; `candidates` is for quick guesses.
"""

from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

from symbolic.normal import Facts, Powers, multiplied_out, product
from symbolic.terms import (
    ONE,
    PI,
    TWO,
    ZERO,
    Apply,
    Dummy,
    E,
    Number,
    Term,
    add,
    apply,
    equation,
    has,
    is_op,
    log,
    mentions,
    mul,
    number,
    occurs,
    rational,
    sqrt,
    substitute,
)

_MOST_STEPS = 7  # for one candidate


class Case(NamedTuple):
    """One way for the equation to hold: `zero` vanishes, and the conditions are met."""

    zero: Term
    conditions: tuple[Term, ...] = ()


def candidates(zero: Term, x: Term, facts: Facts) -> list[Term] | None:
    """Values of x among which lies each root of `zero`, or None if x cannot be isolated.

    The other letters are taken to be generic: no coefficient vanishes.

    >>> from symbolic.terms import Scope, Symbol
    >>> x, facts = Symbol("x"), Facts(Scope())
    >>> sorted(int(rational(value)) for value in candidates(x**3 - 4 * x, x, facts))
    [-2, 0, 2]
    >>> candidates(x - apply("cos", x), x, facts) is None
    True
    """
    return _of_cases([Case(zero)], x, facts, _MOST_STEPS)


def _of_factor(zero: Term, x: Term, facts: Facts, depth: int) -> list[Term] | None:
    coefficients = facts.polynomial(zero, x) or []
    if len(coefficients) == 2:
        return [facts.tidy(-coefficients[0] / coefficients[1])]
    letters = (scale for scale in _by_powers(zero, x, facts).values() if scale.free)
    facts = facts.assuming(*(apply("!=", scale, 0) for scale in letters))
    cases = unwrapped(zero, x, facts) or quadratic(coefficients, x, facts)
    if not cases and (c := rate(zero, x, facts)):
        t = Dummy("exponential", depth)
        changed = Case(substitute(zero, {x: log(t) / c}), (apply(">", t, 0),))
        powers = _of_cases([changed], t, facts, depth)
        return powers and [log(power) / c for power in powers if not facts.nonpositive(power)]
    cases = cases or by_sign(zero, x, facts) or squared(zero, x, facts)
    return _of_cases(cases, x, facts, depth) if cases else None


def _of_cases(cases: list[Case], x: Term, facts: Facts, depth: int) -> list[Term] | None:
    found: list[Term] = []
    for zero, conditions in cases:
        within = facts.assuming(*conditions)
        for factor in () if within.impossible() else vanishing_factors(zero, within):
            if not occurs(x, factor):
                continue
            if not depth or (values := _of_factor(factor, x, within, depth - 1)) is None:
                return None
            found += values
    return list(dict.fromkeys(found))


def vanishing_factors(zero: Term, facts: Facts) -> list[Term]:
    """The distinct factors that may be 0."""
    powers = facts.factors(zero, gathered=True)[1]
    return [b for b, power in powers if (rational(power) or 1) > 0 and not facts.nonzero(b)]


def separated(powers: Powers, names: Sequence[Term], facts: Facts) -> tuple[Powers, Powers]:
    """The factors that hold one of the names, and the rest: in e^{a + x}, the e^x and the e^a."""
    own, rest = [], []
    for base, exponent in powers:
        if mentions(base, names):
            own.append((base, exponent))
        elif mentions(exponent, names):
            parts = [multiplied_out(*each) for each in facts.products(exponent)]
            own.append((base, add(*(part for part in parts if mentions(part, names)))))
            rest.append((base, add(*(part for part in parts if not mentions(part, names)))))
        else:
            rest.append((base, exponent))
    return tuple(own), tuple(rest)


def _by_powers(term: Term, x: Term, facts: Facts) -> dict[Powers, Term]:
    """The term as a sum of products in x, each with a coefficient that is free of x."""
    groups: dict[Powers, Term] = {}
    for scale, powers in facts.products(term, gathered=True):
        own, rest = separated(powers, [x], facts)
        groups[own] = groups.get(own, ZERO) + multiplied_out(scale, rest)
    return groups


def unwrapped(term: Term, x: Term, facts: Facts) -> list[Case]:
    """Cases in which x has come out of its power or its function; none if it stays."""
    groups = _by_powers(term, x, facts)
    if case := _without_logarithms(groups, x, facts):
        return [case]
    if len(groups) == 1:
        groups = {(): ZERO} | groups
    if len(groups) != 2:
        return []
    first, second = sorted(groups, key=lambda own: (not own, not facts.nonzero(groups[own])))
    if not all(map(facts.nonzero, (groups[first], *dict(second)))):
        return []
    scale, ratio = facts.factors(product(first) / product(second), gathered=True)
    value = facts.tidy(-groups[second] / (number(scale) * groups[first]))
    return _undone(dict(ratio), value, x, facts)


def _undone(powers: dict[Term, Term], value: Term, x: Term, facts: Facts) -> list[Case]:
    """The cases in which a product of powers has a value that is free of x."""
    if powers and not any(occurs(x, base) or facts.nonpositive(base) for base in powers):
        logarithm = add(*(e if base == E else e * log(base) for base, e in powers.items()))
        positive = apply(">", value, 0)
        # The normal form of log(a/b) may be log|a| - log|b|; a change of variable keeps it whole.
        is_torn = E in powers and has(["abs"], facts.assuming(positive).tidy(log(value)))
        return [] if is_torn else [Case(logarithm - log(value), (positive,))]
    match list(powers.items()):
        case [(Apply("arctan" | "arcsin" as op, (inside,)), Number(1))]:
            within = apply("<" if op == "arctan" else "<=", apply("abs", value), PI / 2)
            return [Case(inside - apply(op.removeprefix("arc"), value), (within,))]
        case [(base, exponent)] if exponent != ONE and value != ZERO and not occurs(x, exponent):
            return _rooted(base, exponent, value, facts)
    return []


def _without_logarithms(groups: dict[Powers, Term], x: Term, facts: Facts) -> Case | None:
    """A combination of logarithms with rational weights is the logarithm of a product."""
    scales = {product(own): scale for own, scale in groups.items()}
    constant = scales.pop(ONE, ZERO)
    insides = {part.args[0]: scale for part, scale in scales.items() if is_op(part, "log")}
    if x in scales and insides and all(rate(inside, x, facts) for inside in insides):
        insides[E**x] = scales[x]  # beside log(1 + e^x), x is a logarithm too
    if not 0 < len(insides) == len(scales):
        return None
    unit = next(iter(insides.values()))
    weights = {b: w for b, scale in insides.items() if (w := facts.value(scale / unit))}
    if len(weights) < len(insides) or not facts.nonzero(unit):
        return None
    whole = lcm(*(weight.denominator for weight in weights.values()))
    powers = (inside ** number(whole * weight) for inside, weight in weights.items())
    return Case(mul(*powers) - E ** (-whole * constant / unit))


def _rooted(base: Term, exponent: Term, value: Term, facts: Facts) -> list[Case]:
    """The cases of base ** exponent = value."""
    whole = rational(exponent)
    if facts.positive(base) and facts.nonzero(exponent):
        return [Case(base - value ** (1 / exponent), (apply(">", value, 0),))]
    if whole is None or whole < 0:
        return []
    size = _square_root(value, facts) if whole == 2 else value ** number(1 / whole)
    if whole.numerator % 2 and whole.denominator % 2:
        return [Case(base - size)]
    roots = [size] if whole.numerator % 2 else [size, -size]
    return [Case(base - each, (apply(">=", value, 0),)) for each in roots]


def _square_root(value: Term, facts: Facts) -> Term:
    """One of the two, with no absolute value: that of y² w is y √w."""
    for base, exponent in facts.factors(value)[1]:
        if exponent == TWO and not (facts.nonnegative(base) or facts.nonpositive(base)):
            return base * _square_root(facts.tidy(value / base**2), facts)
    return sqrt(value)


def quadratic(coefficients: list[Term], x: Term, facts: Facts) -> list[Case]:
    """The two roots of a quadratic whose leading coefficient is not 0; none for other degrees."""
    if len(coefficients) != 3:
        return []
    c, b, a = coefficients
    discriminant = facts.tidy(b**2 - 4 * a * c)
    real = (apply(">=", discriminant, 0),)
    return [Case(2 * a * x + b + sign * sqrt(discriminant), real) for sign in (-1, 1)]


def by_sign(term: Term, x: Term, facts: Facts) -> list[Case]:
    """What stands inside an absolute value is positive, negative or 0."""
    kinks = (node.args[0] for node in term.walk() if is_op(node, "abs", "sign"))
    for inside in (kink for kink in kinks if occurs(x, kink) and not facts.nonzero(kink)):
        sides = [Case(term, (apply(op, inside, 0),)) for op in "><"]
        return [*sides, Case(inside, (equation(term),))]
    return []


def squared(term: Term, x: Term, facts: Facts) -> list[Case]:
    """A + B √S = 0 says that A² = B² S, and that A and B do not have the same sign."""
    parts = facts.products(term, gathered=True)
    for radicand in (b for _, p in parts for b, e in p if _is_half(e) and occurs(x, b)):
        a = add(
            *(multiplied_out(s, p) for s, p in parts if not _is_half(dict(p).get(radicand, ZERO)))
        )
        b = facts.tidy((term - a) / sqrt(radicand))
        return [Case(a**2 - b**2 * radicand, (apply("<=", a * b, 0),))]
    return []


def _is_half(exponent: Term) -> bool:
    value = rational(exponent)
    return value is not None and value.denominator == 2


def rate(term: Term, x: Term, facts: Facts) -> Term | None:
    """A nonzero c such that the term is a polynomial in e^{cx}, or a quotient of two."""
    rates = []
    for own in map(dict, _by_powers(term, x, facts)):
        line = facts.polynomial(own[E], x) if [*own] == [E] else None
        if line and len(line) == 2:
            rates.append(line[1])
        elif own:
            return None
    ratios = [facts.value(each / rates[0]) for each in rates]
    if not rates or None in ratios or not facts.nonzero(rates[0]):
        return None
    return facts.tidy(rates[0] / lcm(*(r.denominator for r in ratios if r is not None)))
