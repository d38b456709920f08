"""A term as a sum of products of powers, read from its normal form."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from symbolic.normal import Facts
from symbolic.terms import ONE, Term, add, mentions, mul, number, rational

Powers = dict[Term, Term]  # each base, with its exponent


def monomials(term: Term, facts: Facts) -> list[tuple[Fraction, Powers]]:
    """The term multiplied out, with each base once in each product."""
    return [(scale, merged(powers, facts)) for scale, powers in facts.products(term)]


def merged(powers: Iterable[tuple[Term, Term]], facts: Facts) -> Powers:
    found: Powers = {}
    for base, exponent in powers:
        found[base] = facts.tidy(found[base] + exponent) if base in found else exponent
    return {base: exponent for base, exponent in found.items() if rational(exponent) != 0}


def product(scale: Fraction | int, powers: Powers) -> Term:
    return mul(number(scale), *(b if e == ONE else b**e for b, e in powers.items()))


def separated(powers: Powers, names: Sequence[Term], facts: Facts) -> tuple[Powers, Powers]:
    """The factors that hold one of the names, and the rest: in e^{a + x}, the e^x and the e^a."""
    own: Powers = {}
    rest: Powers = {}
    for base, exponent in powers.items():
        if mentions(base, names):
            own[base] = exponent
        elif mentions(exponent, names):
            parts = [product(*monomial) for monomial in monomials(exponent, facts)]
            own[base] = add(*(part for part in parts if mentions(part, names)))
            rest[base] = add(*(part for part in parts if not mentions(part, names)))
        else:
            rest[base] = exponent
    return own, rest
