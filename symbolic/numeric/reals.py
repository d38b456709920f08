"""Real numbers: exact fractions while they stay small, and otherwise balls that hold the value."""

from fractions import Fraction
from functools import reduce
from math import isfinite

from flint import arb, ctx, fmpq

from symbolic.numeric.outcomes import Imprecise, Pole, TooMuchWork, Uncomputable, Undefined
from symbolic.precision import precision as precision

Real = fmpq | arb

NOUGHT, UNIT = fmpq(0), fmpq(1)


def exact(number: int | Fraction) -> fmpq:
    return fmpq(number.numerator, number.denominator)


def ball(x: Real) -> arb:
    return x if isinstance(x, arb) else arb(x)


def near(value: Real) -> fmpq | None:
    """A rational close to `value`, unless that is beyond a float."""
    if isinstance(value, fmpq):
        return value
    rough = float(value)
    return fmpq(*rough.as_integer_ratio()) if isfinite(rough) else None


def is_infinite(x: Real) -> bool:
    return isinstance(x, arb) and x.is_exact() and not x.is_finite() and not x.is_nan()


def size(x: Real) -> int:
    """About log2 of the greatest magnitude in a finite ball; very negative for zero."""
    mantissa, exponent = ball(x).abs_upper().man_exp()
    return int(exponent) + mantissa.bit_length() if mantissa else -(1 << 200)


def room() -> int:
    """The bits that a fraction may take before a ball stands in for it."""
    return 32 * ctx.prec


def compact(x: Real) -> Real:
    return arb(x) if isinstance(x, fmpq) and x.height_bits() > room() else x


def sharpened(x: arb) -> Real:
    """A ball of no width as a fraction."""
    if x.is_exact() and x.is_finite() and (x.is_zero() or abs(size(x)) < room()):
        return x.fmpq()
    return x


def sign(x: Real) -> int:
    """-1, 0 or 1.

    >>> sign(arb.pi().sin())
    Traceback (most recent call last):
    symbolic.numeric.outcomes.Imprecise: a value is too near zero to tell its sign
    """
    if x > 0:
        return 1
    if x < 0:
        return -1
    if x == 0:
        return 0
    raise Imprecise("a value is too near zero to tell its sign")


def whole(x: Real) -> int | None:
    """The number as an int, or None if it is not whole."""
    if isinstance(x, fmpq):
        return int(x.p) if x.q == 1 else None
    if is_infinite(x) or not x.contains_integer():
        return None
    if not x.is_integer():
        raise Imprecise("a value is too near a whole number to tell whether it is one")
    if size(x) > room():
        raise TooMuchWork("a whole number is too large to work with")
    return int(x.fmpq().p)


def subscript(x: Real) -> int:
    if (found := whole(x)) is None:
        raise Uncomputable("a subscript is not a whole number")
    return found


def finite(x: arb) -> arb:
    if x.is_finite():
        return x
    raise Imprecise("a value is too large, or too near the edge of a function's domain")


def divide(top: Real, bottom: Real) -> Real:
    if bottom == 0:
        raise Pole("a denominator is zero")
    return top / bottom


def power(base: Real, exponent: Real) -> Real:
    """A negative base needs a whole exponent, and 0^0 is 1.

    >>> power(fmpq(4, 9), fmpq(-1, 2))
    3/2
    """
    if (found := _exact_power(base, exponent)) is not None:
        return found
    if base > 0:
        return finite(ball(base) ** ball(exponent))
    if base == 0:
        return divide(UNIT, NOUGHT) if sign(exponent) < 0 else UNIT if exponent == 0 else NOUGHT
    if (count := whole(exponent)) is None:
        sign(base)
        raise Undefined("a negative number is raised to a power that is not whole")
    if base < 0 or count <= 0:
        return finite(ball(base) ** count)
    return arb(0, finite(ball(base)).abs_upper() ** count)  # FLINT gives NaN round zero


def odd_power(base: Real, exponent: Real) -> Real:
    """The real power for an exponent with an odd denominator, of a base of either sign.

    >>> odd_power(fmpq(-8), fmpq(1, 3)), odd_power(fmpq(-8), fmpq(2, 3))
    (-2, 4)
    """
    if base >= 0:
        return power(base, exponent)
    assert isinstance(exponent, fmpq)
    if base < 0:
        return power(-base, exponent) * (-1 if exponent.p % 2 else 1)
    if exponent < 0:
        raise Imprecise("a base is too near zero to raise it to a negative power")
    return arb(0, ball(power(finite(ball(base)).abs_upper(), exponent)).abs_upper())


def _exact_power(base: Real, exponent: Real) -> fmpq | None:
    if not (isinstance(base, fmpq) and isinstance(exponent, fmpq)):
        return None
    bits, top, degree = base.height_bits(), int(exponent.p), int(exponent.q)
    if not base or (bits - 1) * abs(top) > room():
        return None
    if degree == 1:
        return base ** (top % 2 if bits == 1 else top)  # FLINT refuses a huge power even of 1
    if base == 1:
        return base
    if base < 0 or degree > bits + 1:
        return None
    root = fmpq(base.p.root(degree), base.q.root(degree))
    return root**top if root**degree == base else None


def greatest(*xs: Real) -> Real:
    return reduce(_greater, xs)


def _greater(a: Real, b: Real) -> Real:
    return a if a >= b else b if b >= a else ball(a).max(ball(b))


def least(*xs: Real) -> Real:
    return -greatest(*(-x for x in xs))


def magnitude(x: Real) -> Real:
    return x.__abs__()


def square_root(x: Real) -> Real:
    if x < 0:
        raise Undefined("the square root of a negative number is not real")
    if (found := _exact_power(x, fmpq(1, 2))) is not None:
        return found
    return NOUGHT if x == 0 else finite(ball(x).sqrt())
