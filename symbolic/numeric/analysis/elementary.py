"""Enclosures of the integrals of a polynomial, alone or times an exponential or a Gaussian."""

from itertools import zip_longest
from math import comb

from flint import arb, fmpq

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
    whole,
)
from symbolic.terms import Apply, E, Term

Polynomial = list[Real]  # lowest power first
_DEGREE = 60


def polynomial(curve: Curve, term: Term) -> Polynomial | None:
    """The coefficients of `term`, if it is written as a polynomial in the curve's variable."""
    found = _split(curve, term)
    return found[0] if found and not found[1] else None


def value_at(coefficients: Polynomial, x: Real) -> Real:
    total: Real = NOUGHT
    for c in reversed(coefficients):
        total = total * x + c
    return total


def derived(coefficients: Polynomial) -> Polynomial:
    return [k * c for k, c in enumerate(coefficients)][1:]


def zeros(coefficients: Polynomial) -> list[Real]:
    """Of a line or a parabola, in rising order. Raises Imprecise if their number is unsure."""
    if len(coefficients) < 2:
        return []
    if not sign(coefficients[-1]):
        return zeros(coefficients[:-1])
    if len(coefficients) == 2:
        return [-coefficients[0] / coefficients[1]]
    vertex = -coefficients[1] / (2 * coefficients[2])
    square = vertex * vertex - coefficients[0] / coefficients[2]
    return [vertex + side * square_root(square) for side in (-1, 1)[: sign(square) + 1]]


def _split(curve: Curve, term: Term) -> tuple[Polynomial, Polynomial] | None:
    """p and q such that `term` is p(x) exp(q(x))."""
    if term == curve.variable:
        return [NOUGHT, UNIT], []
    if not curve.varies(term):
        value = curve.evaluator.walk(term)
        return ([value], []) if isinstance(value, Real) else None
    match term:
        case Apply("exp", (exponent,)) | Apply("pow", (Apply("e"), exponent)):
            inside = polynomial(curve, exponent)
            return None if inside is None else ([UNIT], inside)
        case Apply("neg", (inside_term,)) if part := _split(curve, inside_term):
            return [-c for c in part[0]], part[1]
        case Apply("div", (top, bottom)):
            above, below = _split(curve, top), _split(curve, bottom)
            if above and below and len(below[0]) == 1:
                scaled = [divide(c, below[0][0]) for c in above[0]]
                return scaled, _plus(above[1], [-c for c in below[1]])
        case Apply("pow", (base, exponent)) if base != E and not curve.varies(exponent):
            count = curve.evaluator.real(exponent)
            small = isinstance(count, fmpq) and count.q == 1 and 0 <= count <= _DEGREE
            if small and (part := _split(curve, base)):
                return _product([part] * (whole(count) or 0))
        case Apply("add" | "mul" as op, args):
            parts = []
            for arg in args:
                if not (part := _split(curve, arg)) or (op == "add" and part[1]):
                    return None
                parts.append(part)
            if op == "mul":
                return _product(parts)
            return _plus(*(part[0] for part in parts)), []
    return None


def _plus(*parts: Polynomial) -> Polynomial:
    return [sum(column, NOUGHT) for column in zip_longest(*parts, fillvalue=NOUGHT)]


def _product(parts: list[tuple[Polynomial, Polynomial]]) -> tuple[Polynomial, Polynomial] | None:
    if sum(len(p) - 1 for p, _ in parts) > _DEGREE:
        return None
    total: Polynomial = [UNIT]
    for factor, _ in parts:
        total = _plus(*([*[NOUGHT] * k, *(c * t for t in total)] for k, c in enumerate(factor)))
    return total, _plus(*(exponent for _, exponent in parts))


def elementary_integral(curve: Curve, term: Term, low: Real, high: Real) -> Real | None:
    """None if the term has another form, or the integral diverges."""
    curve.evaluator.work.spend(5)
    if (found := _split(curve, term)) is None:
        return None
    factor, exponent = found
    if all(c == 0 for c in factor):
        return NOUGHT
    if len(exponent) == 3 and exponent[2] < 0:
        return _gaussian(factor, exponent, low, high)
    if len(exponent) == 2:
        return _by_parts(factor, exponent, low, high, curve.goal)
    if exponent or is_infinite(low) or is_infinite(high):
        return None
    primitive = [NOUGHT, *(c / k for k, c in enumerate(factor, start=1))]
    return value_at(primitive, high) - value_at(primitive, low)


def _by_parts(factor: Polynomial, line: Polynomial, low: Real, high: Real, goal: int) -> arb | None:
    """Where the line is nearly level the two ends cancel, and quadrature does better."""
    rate, ends = line[1], [end for end in (low, high) if is_infinite(end)]
    if ball(rate).contains(0) or not all(rate * end < 0 for end in ends):
        return None

    def primitive(x: Real) -> arb:
        total, part, scale = arb(0), factor, 1 / rate
        while part and not is_infinite(x):
            total += scale * value_at(part, x) * ball(value_at(line, x)).exp()
            part, scale = derived(part), -scale / rate
        return total

    found = primitive(high) - primitive(low)
    return found if found.rel_accuracy_bits() > goal else None


def _to(x: Real, count: int) -> Real:
    return power(x, fmpq(count))


def _gaussian(factor: Polynomial, exponent: Polynomial, low: Real, high: Real) -> Real:
    """Moments about the centre, each from the last but one by parts."""
    rate = -exponent[2]
    centre = exponent[1] / (2 * rate)
    a, b = (end if is_infinite(end) else end - centre for end in (low, high))
    root = ball(rate).sqrt()

    def edge(y: Real, k: int) -> Real:
        return NOUGHT if is_infinite(y) else _to(y, k) * ball(-rate * y * y).exp()

    def beyond(y: Real) -> Real:
        return fmpq(0 if y > 0 else 2) if is_infinite(y) else (root * y).erfc()

    mass = beyond(-b) - beyond(-a) if b < 0 else beyond(a) - beyond(b)
    moments: list[Real] = [arb.pi().sqrt() / (2 * root) * mass]
    for k in range(1, len(factor)):
        inner = (k - 1) * moments[k - 2] if k > 1 else NOUGHT
        moments.append((inner + edge(a, k - 1) - edge(b, k - 1)) / (2 * rate))
    shifted = (
        c * comb(n, k) * _to(centre, n - k) * moments[k]
        for n, c in enumerate(factor)
        for k in range(n + 1)
    )
    return sum(shifted, NOUGHT) * ball(exponent[0] + rate * centre * centre).exp()
