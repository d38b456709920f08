"""Enclosures of the integrals of a polynomial, alone or times an exponential or a Gaussian.

Unlike FLINT's, they reach to infinity, and a polynomial's stays exact.
"""

from functools import reduce
from operator import add, mul
from typing import Any

from flint import arb, arb_poly, fmpq, fmpq_poly

from symbolic.numeric.analysis.curves import Curve
from symbolic.numeric.reals import (
    NOUGHT,
    UNIT,
    Real,
    ball,
    divide,
    is_infinite,
    power,
    sign,
    square_root,
    subscript,
)
from symbolic.terms import Apply, E, Term

Polynomial = Any  # an fmpq_poly while it is exact, else an arb_poly: their stubs do not mix
_DEGREE = 60
_NOTHING = fmpq_poly()


def polynomial(curve: Curve, term: Term) -> Polynomial | None:
    """`term` as a polynomial in the curve's variable, if it is written as one."""
    found = _split(curve, term)
    return found[0] if found and not len(found[1]) else None


def value_at(polynomial: Polynomial, x: Real) -> Real:
    found: Real = (polynomial if isinstance(x, fmpq) else arb_poly(polynomial))(x)
    return found


def zeros(polynomial: Polynomial) -> list[Real]:
    """Of a line or a parabola, in rising order. Raises Imprecise if their number is unsure."""
    match polynomial.coeffs():
        case [c, b] if sign(b):
            return [-c / b]
        case [c, b, a] if sign(a):
            vertex = -b / (2 * a)
            square = vertex * vertex - c / a
            return [vertex + side * square_root(square) for side in (-1, 1)[: sign(square) + 1]]
    return []


def _constant(value: Real) -> Polynomial:
    return fmpq_poly([value]) if isinstance(value, fmpq) else arb_poly([value])


def _split(curve: Curve, term: Term) -> tuple[Polynomial, Polynomial] | None:
    """p and q such that `term` is p(x) exp(q(x))."""
    if term == curve.variable:
        return fmpq_poly([0, 1]), _NOTHING
    if not curve.varies(term):
        value = curve.evaluator.walk(term)
        return (_constant(value), _NOTHING) if isinstance(value, Real) else None
    match term:
        case Apply("exp", (exponent,)) | Apply("pow", (Apply("e"), exponent)):
            inside = polynomial(curve, exponent)
            return None if inside is None else (_constant(UNIT), inside)
        case Apply("pow", (base, exponent)) if base != E and not curve.varies(exponent):
            count = curve.evaluator.real(exponent)
            is_whole = isinstance(count, fmpq) and count.q == 1 and count >= 0
            if is_whole and (part := _split(curve, base)) and count * len(part[0]) <= 2 * _DEGREE:
                return part[0] ** subscript(count), part[1] * count
        case Apply("add" | "neg" | "mul" | "div" as op, args):
            parts = []
            for arg in args:
                if not (part := _split(curve, arg)):
                    return None
                parts.append(part)
            return _joined(op, *zip(*parts, strict=True))
    return None


def _joined(
    op: str, factors: tuple[Polynomial, ...], exponents: tuple[Polynomial, ...]
) -> tuple[Polynomial, Polynomial] | None:
    match op:
        case "neg":
            return -factors[0], exponents[0]
        case "add" if not any(map(len, exponents)):
            return reduce(add, factors), _NOTHING
        case "mul" if sum(factor.degree() for factor in factors) <= _DEGREE:
            return reduce(mul, factors), reduce(add, exponents)
        case "div" if len(factors[1]) < 2:
            return factors[0] * _constant(divide(UNIT, factors[1][0])), exponents[0] - exponents[1]
    return None


def elementary_integral(curve: Curve, low: Real, high: Real) -> Real | None:
    """None if the curve has another form, or the integral diverges."""
    curve.evaluator.work.spend(5)
    if (found := _split(curve, curve.body)) is None:
        return None
    factor, exponent = found
    if not len(factor):
        return NOUGHT
    if len(exponent) == 3 and exponent[2] < 0:
        return _gaussian(arb_poly(factor), exponent, low, high)
    if len(exponent) == 2:
        return _by_parts(factor, exponent, low, high, curve.goal)
    if len(exponent) or is_infinite(low) or is_infinite(high):
        return None
    return value_at(factor.integral(), high) - value_at(factor.integral(), low)


def _by_parts(factor: Polynomial, line: Polynomial, low: Real, high: Real, goal: int) -> arb | None:
    """Where the line is nearly level the two ends cancel, and quadrature does better."""
    rate, ends = line[1], [end for end in (low, high) if is_infinite(end)]
    if ball(rate).contains(0) or not all(rate * end < 0 for end in ends):
        return None

    def primitive(x: Real) -> arb:
        total, part, scale = arb(0), factor, 1 / rate
        while len(part) and not is_infinite(x):
            total += scale * value_at(part, x) * ball(value_at(line, x)).exp()
            part, scale = part.derivative(), -scale / rate
        return total

    found = primitive(high) - primitive(low)
    return found if found.rel_accuracy_bits() > goal else None


def _gaussian(factor: Polynomial, exponent: Polynomial, low: Real, high: Real) -> Real:
    """Moments about the centre, each from the last but one by parts."""
    rate: Real = -exponent[2]
    centre: Real = exponent[1] / (2 * rate)
    a, b = (end if is_infinite(end) else end - centre for end in (low, high))
    root = ball(rate).sqrt()

    def edge(y: Real, k: int) -> Real:
        return NOUGHT if is_infinite(y) else power(y, fmpq(k)) * ball(-rate * y * y).exp()

    def beyond(y: Real) -> Real:
        return fmpq(0 if y > 0 else 2) if is_infinite(y) else (root * y).erfc()

    mass = beyond(-b) - beyond(-a) if b < 0 else beyond(a) - beyond(b)
    moments: list[Real] = [arb.pi().sqrt() / (2 * root) * mass]
    for k in range(1, len(factor)):
        inner = (k - 1) * moments[k - 2] if k > 1 else NOUGHT
        moments.append((inner + edge(a, k - 1) - edge(b, k - 1)) / (2 * rate))
    weights = factor(arb_poly([ball(centre), 1])).coeffs()
    total: Real = sum(map(mul, weights, moments), NOUGHT)
    return total * ball(value_at(exponent, centre)).exp()
