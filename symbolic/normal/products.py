"""A term as a sum of products of powers: the one shape in which expansions are handed out."""

from collections.abc import Iterable
from fractions import Fraction

from symbolic.normal.ring import Rational
from symbolic.terms import ONE, E, Number, Term, add, apply, is_op, mul

Powers = tuple[tuple[Term, Term], ...]  # bases with their exponents
Product = tuple[Fraction, Powers]


def product(powers: Iterable[tuple[Term, Term]]) -> Term:
    """The powers multiplied, each just as it is given.

    >>> product([(E, ONE)])
    Apply('e', ())
    """
    return mul(*(base if exponent == ONE else base**exponent for base, exponent in powers))


def summed(products: list[Product]) -> Term:
    """The term for a sum of products, led by a positive one if there is one."""
    first = next((place for place, (scale, _) in enumerate(products) if scale > 0), 0)
    ordered = [*products[first : first + 1], *products[:first], *products[first + 1 :]]
    return add(*(multiplied_out(*product) for product in ordered))


def multiplied_out(scale: Rational, powers: Powers) -> Term:
    above: list[Term] = [Number(abs(scale.numerator))]
    below: list[Term] = [Number(scale.denominator)]
    for base, exponent in powers:
        side = above
        if is_op(exponent, "neg") and base != E:
            inverse = exponent.args[0]
            if all(isinstance(part, Number) for part in inverse.args or (inverse,)):
                side, exponent = below, inverse
        if exponent == ONE / 2 and base != E:
            side.append(apply("sqrt", base))
        else:
            side.append(base if exponent == ONE else base**exponent)
    size = mul(*above) if mul(*below) == ONE else mul(*above) / mul(*below)
    return -size if scale < 0 else size
