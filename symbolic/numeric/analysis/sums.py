"""Sums and products over a range too long to take term by term."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from itertools import pairwise

from flint import arb, ctx, fmpq

from symbolic.numeric.analysis.curves import Curve, Function, sharp
from symbolic.numeric.analysis.elementary import polynomial
from symbolic.numeric.analysis.landmarks import fixed, landmarks
from symbolic.numeric.analysis.quadrature import integrate
from symbolic.numeric.analysis.series import Series
from symbolic.numeric.outcomes import Divergent, Pole, TooMuchWork, Uncomputable, Undefined
from symbolic.numeric.reals import NOUGHT, Real, ball, is_infinite, precision, sign, whole
from symbolic.terms import Term, apply, has, is_op, limits, log
from symbolic.terms.operations import JUMPS

_LEAST_BITS = 30
_ARITHMETIC = ("mod", "floor", "ceil", "gcd", "integers", "naturals", "sin", "cos")


def long_sum(curve: Curve, lower: Term, upper: Term) -> arb:
    low, high = curve.evaluator.real(lower), curve.evaluator.real(upper)
    if not (is_infinite(low) or is_infinite(high)):
        return _finite(curve, low, high)
    first, last = _head(curve, low, high)
    total = _added(curve, range(first, last + 1))
    for end, start, step in (low, first - 1, -1), (high, last + 1, 1):
        if is_infinite(end):
            total += _tail(curve, start, step)
    return total


def long_product(curve: Curve, lower: Term, upper: Term) -> Real:
    """The exponential of a sum of logarithms, with the sign of the early factors."""
    low, high = curve.evaluator.real(lower), curve.evaluator.real(upper)
    if is_infinite(low):
        raise Uncomputable("a product from minus infinity cannot be computed")
    first, last = _head(curve, low, high) if is_infinite(high) else (whole(low) or 0,) * 2
    result, run, k = 1, 0, first
    while run < 64 or k <= last:
        factor = sign(curve(fmpq(k)))
        if not factor:
            return NOUGHT
        result, run, k = result * factor, run + 1 if factor > 0 else 0, k + 1
        if k - first > limits.SUMMANDS // 10:
            raise Uncomputable("the factors of a product keep changing sign")
    if any(not curve(fmpq(k + 4**level)) > 0 for level in range(12) if k + 4**level < high):
        raise Uncomputable("the factors of a product keep changing sign")
    try:
        return result * long_sum(curve.of(log(apply("abs", curve.body))), lower, upper).exp()
    except Divergent as error:
        if error.sign < 0:
            return NOUGHT
        raise Divergent("a product diverges", result * error.sign) from None
    except Pole:
        raise Uncomputable("a far factor of a product is zero or has a pole") from None


def _head(curve: Curve, low: Real, high: Real) -> tuple[int, int]:
    """The run of terms that holds every landmark, to be added one by one."""
    places = [mark() for mark in landmarks(curve, low - 1, high + 1)]
    places += [end for end in (low, high) if not is_infinite(end)]
    counts = [whole(ball(place).mid().floor()) or 0 for place in places] or [0]
    first = min(counts) if is_infinite(low) else whole(low) or 0
    last = max(counts) if is_infinite(high) else whole(high) or 0
    if last - first > limits.SUMMANDS:
        raise TooMuchWork(f"a series changes its form after more than {limits.SUMMANDS:,} terms")
    return first, last - 1 if last == first and not is_infinite(low) else last


def _added(curve: Curve, counts: range) -> arb:
    terms = (sharp(partial(curve, fmpq(k)), curve.goal + 8) for k in counts)
    return sum(terms, arb(0))


def _tail(curve: Curve, start: int, step: int) -> arb:
    def term(k: Real | int) -> Real:
        return curve(fmpq(start) + step * k)

    def smooth(first: int) -> arb | None:
        try:
            jumps = has(JUMPS, *curve.periodic_parts())
            return None if jumps or _oscillates(curve) else _smooth(term, curve.goal, first)
        except Divergent as error:
            raise Divergent("a series diverges", error.sign) from None

    return Series(term, curve.goal, smooth, curve.is_nested(), _is_sparse(curve)).total()


def _is_sparse(curve: Curve) -> bool:
    choices = (node for node in curve.body.walk() if is_op(node, "indicator", "cases"))
    tests = (test for node in choices for test in node.args[1::2] or node.args)
    return any(curve.varies(test) and has(_ARITHMETIC, test) for test in tests)


def _oscillates(curve: Curve) -> bool:
    return any(polynomial(curve, part.args[0]) is not None for part in curve.periodic_parts())


def _smooth(term: Function, goal: int, start: int) -> arb | None:
    """A smooth series is its integral plus a correction, which two formulas must concur on.

    One is Gregory's. The other fades the terms out and the integrand in, by Poisson's summation.
    """
    cut = start + 2 * goal
    width = arb(goal + 8).sqrt() * 0.27
    middle = cut - (goal + 8) // 4

    def fade(x: Real) -> arb:
        return ((x - middle) / width).erfc() / 2

    with suppress(Uncomputable):
        try:
            term(fmpq(cut) + fmpq(1, 3))
        except Undefined:
            return None
        rest = integrate(term, [fixed(fmpq(cut)), fixed(arb.pos_inf())], goal)
        terms = {k: sharp(partial(term, fmpq(k)), goal + 8) for k in range(start, cut)}
        gregory = sum(terms.values(), arb(0)) + _gregory(lambda k: term(fmpq(cut + k)), goal)
        ends = [fixed(fmpq(2 * middle - cut)), fixed(fmpq(cut))]
        faded = integrate(lambda x: term(x) * (1 - fade(x)), ends, goal)
        faded += sum((value * fade(fmpq(k)) for k, value in terms.items()), arb(0))
        total = rest + gregory.union(faded)
        if total.rad() * 2**_LEAST_BITS < abs(rest) + sum(map(abs, terms.values()), arb(0)):
            return total
    return None


def _gregory(term: Callable[[int], Real], goal: int) -> arb:
    """The sum of the terms from 0 on, less their integral, from differences at the start."""
    order = goal // 3
    with precision(ctx.prec + order):
        row = [sharp(partial(term, k), goal + order) for k in range(order)]
        total = change = arb(0)
        for weight in _gregory_weights(order):
            change = weight * row[0]
            total += change
            row = [b - a for a, b in pairwise(row)]
        return total + arb(0, 4 * change.abs_upper())


@lru_cache(maxsize=8)
def _gregory_weights(count: int) -> tuple[fmpq, ...]:
    """The coefficients of x / log(1 + x), after the constant."""
    weights = [fmpq(1)]
    for _ in range(count):
        parts = (w * (-1) ** j / (j + 1) for j, w in enumerate(weights[::-1], 1))
        weights.append(-sum(parts, NOUGHT))
    return tuple(weights[1:])


def _finite(curve: Curve, low: Real, high: Real) -> arb:
    """A long sum is its two ends, the integral between, and Gregory's corrections."""
    first, last, edge = whole(low) or 0, whole(high) or 0, 2 * curve.goal
    if last - first <= 4 * edge or (_oscillates(curve) and last - first < limits.SUMMANDS):
        return _added(curve, range(first, last + 1))
    if _oscillates(curve):
        raise Uncomputable("a long sum's terms oscillate")
    start, stop = fmpq(first + edge), fmpq(last - edge)
    try:
        marks = [fixed(start), *landmarks(curve, start, stop), fixed(stop)]
        total = integrate(curve, marks, curve.goal)
    except Undefined:
        if last - first < limits.SUMMANDS // 100:
            return _added(curve, range(first, last + 1))
        raise Uncomputable("a long sum's terms have no values between whole numbers") from None
    total += _added(curve, range(first, first + edge))
    total += _added(curve, range(last - edge + 1, last + 1))
    total += _gregory(lambda k: curve(start + k), curve.goal)
    return total + _gregory(lambda k: curve(stop - k), curve.goal)
