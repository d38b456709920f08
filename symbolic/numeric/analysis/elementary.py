"""Enclosures of the integrals of a polynomial, alone or times a Gaussian."""

from itertools import zip_longest
from math import comb

from flint import arb, fmpq

from symbolic.numeric.analysis.curves import Curve
from symbolic.numeric.outcomes import Undefined
from symbolic.numeric.reals import (
    NOUGHT,
    UNIT,
    Real,
    ball,
    divide,
    exact,
    is_infinite,
    power,
    whole,
)
from symbolic.terms import Apply, E, Term

Polynomial = list[Real]  # lowest power first
_DEGREE = 60


def polynomial(curve: Curve, term: Term) -> Polynomial | None:
    """The coefficients of `term`, if it is written as a polynomial in the curve's variable."""
    found = _split(curve, term)
    return found[0] if found and not found[1] else None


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


def elementary_integral(curve: Curve, lower: Term, upper: Term) -> Real | None:
    low, high = curve.evaluator.real(lower), curve.evaluator.real(upper)
    if low == high:
        return NOUGHT
    curve.evaluator.work.spend(5)
    try:
        found = _split(curve, curve.body)
    except Undefined:
        return None
    if found and not found[1] and not (is_infinite(low) or is_infinite(high)):
        steps = enumerate(found[0], start=1)
        return sum((c * (_to(high, k) - _to(low, k)) / k for k, c in steps), NOUGHT)
    if found and len(found[1]) == 3 and found[1][2] < 0:
        return _gaussian(found[0], found[1], low, high)
    return None


def _to(x: Real, count: int) -> Real:
    return power(x, exact(count))


def _gaussian(factor: Polynomial, exponent: Polynomial, low: Real, high: Real) -> Real:
    """Moments about the centre, each from the last but one by parts."""
    rate = -exponent[2]
    centre = exponent[1] / (2 * rate)
    a, b = (end if is_infinite(end) else end - centre for end in (low, high))
    root = ball(rate).sqrt()

    def edge(y: Real, k: int) -> Real:
        return NOUGHT if is_infinite(y) else _to(y, k) * ball(-rate * y * y).exp()

    def beyond(y: Real) -> Real:
        return exact(0 if y > 0 else 2) if is_infinite(y) else (root * y).erfc()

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
