"""FLINT's multivariate polynomials over Q, multiplied only within the stated limits."""

from fractions import Fraction
from math import comb, prod

from flint import fmpq, fmpq_mpoly

from symbolic.terms import LimitError, limits

_MOST_DEGREE = 20_000
_MOST_BITS = 25 * limits.NUMBER_BITS  # of all the coefficients of one polynomial


def fraction(value: fmpq) -> int | Fraction:
    top, bottom = int(value.p), int(value.q)
    return top if bottom == 1 else Fraction(top, bottom)


def multiplied(a: fmpq_mpoly, b: fmpq_mpoly) -> fmpq_mpoly:
    if b.is_one():
        return a
    if len(a) * len(b) > 10 * limits.POLYNOMIAL_TERMS:
        raise LimitError(f"a product expands past {limits.POLYNOMIAL_TERMS:,} terms")
    return a * b


def raised(poly: fmpq_mpoly, count: int) -> fmpq_mpoly:
    if count < 2 or poly.is_zero() or poly.is_one():
        return poly**count
    if len(poly) == 1 == poly.leading_coefficient() and count * poly.total_degree() <= _MOST_DEGREE:
        return poly**count
    height = max(c.height_bits() for c in poly.coeffs())
    bits = count * (height - 1 + (len(poly) - 1).bit_length())
    if bits > limits.NUMBER_BITS or count * poly.total_degree() > _MOST_DEGREE:
        raise LimitError("a power is too high to expand")
    if len(poly) > 1:
        dense = prod(count * int(degree) + 1 for degree in poly.degrees())
        terms = min(dense, comb(count + len(poly) - 1, count))
        if terms > limits.POLYNOMIAL_TERMS or terms * bits > _MOST_BITS:
            raise LimitError(f"a power expands past {limits.POLYNOMIAL_TERMS:,} terms")
    return poly**count


def primitive(poly: fmpq_mpoly) -> tuple[int | Fraction, fmpq_mpoly]:
    """A number times a polynomial with coprime whole coefficients and a positive lead."""
    scale = fmpq(0)
    for coefficient in poly.coeffs():
        scale = scale.gcd(coefficient)
    if poly.leading_coefficient() < 0:
        scale = -scale
    return (1, poly) if scale == 1 else (fraction(scale), poly / scale)


def is_plainly_irreducible(poly: fmpq_mpoly) -> bool:
    """As a x + b is, if a and b have no common factor. This is far quicker than factoring."""
    degrees = poly.degrees()
    return 1 in degrees and poly.gcd(poly.derivative(degrees.index(1))).is_one()
