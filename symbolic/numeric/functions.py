"""The values of the known functions.

None is taken from its `meaning` in the table, which the prover uses: a slip in one then shows
against the other.
"""

from collections.abc import Callable
from functools import partial
from math import comb, factorial, gcd, lcm, prod

from flint import acb, arb, fmpq

from symbolic.numeric.outcomes import Pole, TooMuchWork, Undefined
from symbolic.numeric.reals import (
    NOUGHT,
    UNIT,
    Real,
    ball,
    divide,
    finite,
    greatest,
    least,
    magnitude,
    power,
    room,
    sharpened,
    sign,
    square_root,
    subscript,
    whole,
)


def _floor(x: Real) -> Real:
    return fmpq(x.floor()) if isinstance(x, fmpq) else sharpened(finite(x.floor()))


def _log(x: Real) -> Real:
    if x == 0:
        raise Pole("the logarithm of zero is not defined")
    if x < 0:
        raise Undefined("the logarithm of a negative number is not real")
    return NOUGHT if x == 1 else finite(ball(x).log())


def _is_small_count(x: Real) -> bool:
    return isinstance(x, fmpq) and x.q == 1 and 0 <= x <= room() // 8


def _gamma(x: Real) -> Real:
    if _is_small_count(x - 1):
        return fmpq(factorial((whole(x) or 1) - 1))
    if not x > 0 and whole(x) is not None:
        raise Undefined("the gamma function or a factorial is at a pole")
    return finite(ball(x).gamma())


def _double_factorial(x: Real) -> Real:
    count = whole(x)
    if count is None or count < -1:
        raise Undefined("a double factorial needs a whole number from -1 up")
    if _is_small_count(x + 1):
        return fmpq(prod(range(count, 0, -2)))
    even = arb(2) ** (ball(x) / 2) * (ball(x) / 2 + 1).gamma()
    return finite(even * (2 / arb.pi()).sqrt() if count % 2 else even)


def _binomial(n: Real, k: Real) -> Real:
    count = whole(k)
    if count is not None and count >= 0:
        if isinstance(n, fmpq) and n.q == 1 and n >= 0:
            if min(count, int(n.p) - count) * n.height_bits() <= room():
                return fmpq(comb(int(n.p), count))
        elif isinstance(n, fmpq) and count * n.height_bits() <= room():
            return prod(((n - j) / (j + 1) for j in range(count)), start=UNIT)
        if count < 64:
            return finite(ball(n).bin(count))
        if n < 0:
            return (-1 if count % 2 else 1) * _binomial(k - n - 1, k)
    return sharpened(finite(_gamma(n + 1) * ball(k + 1).rgamma() * ball(n - k + 1).rgamma()))


def _polygamma(order: Real, x: Real) -> Real:
    count = whole(order)
    if count is None or count < 0 or (not x > 0 and whole(x) is not None):
        raise Undefined("the polygamma function is outside its domain")
    if x < -10_000 or count > 100_000:
        raise TooMuchWork("an argument of the polygamma function is too large")
    return finite(acb(ball(x)).polygamma(count).real)


def _of_whole_numbers(function: Callable[..., int], *xs: Real) -> Real:
    counts = [whole(x) for x in xs]
    if None in counts:
        raise Undefined("a common divisor or multiple is taken of a number that is not whole")
    return fmpq(function(*counts))


def _harmonic(n: Real) -> Real:
    if _is_small_count(n):
        return fmpq.harmonic(subscript(n))
    return ball(n + 1).digamma() + arb.const_euler()


# These can stay exact, and each refuses what is outside its domain.
CHECKED: dict[str, Callable[..., Real]] = {
    "abs": magnitude,
    "sign": lambda x: fmpq(sign(x)),
    "floor": _floor,
    "ceil": lambda x: -_floor(-x),
    "mod": lambda a, m: a - m * _floor(divide(a, m)),
    "max": greatest,
    "min": least,
    "relu": partial(greatest, NOUGHT),
    "gcd": partial(_of_whole_numbers, gcd),
    "lcm": partial(_of_whole_numbers, lcm),
    "sqrt": square_root,
    "log": _log,
    "log_base": lambda x, base: divide(_log(x), _log(base)),
    "gamma": _gamma,
    "factorial": lambda n: _gamma(n + 1),
    "double_factorial": _double_factorial,
    "binomial": _binomial,
    "beta": lambda a, b: _gamma(a) * _gamma(b) / _gamma(a + b),
    "polygamma": _polygamma,
    "euler_gamma": arb.const_euler,
    "softplus": lambda x: ball(x).exp().log1p(),
    "sigmoid": lambda x: sharpened(1 / (1 + ball(-x).exp())),
}

# These are for arguments that are known to be in the domain.
UNCHECKED: dict[str, Callable[..., Real]] = {
    "root": lambda x, n: -power(-x, divide(UNIT, n)) if x < 0 else power(x, divide(UNIT, n)),
    "arccot": lambda x: arb.atan2(arb(1), ball(x)),
    "arcsec": lambda x: ball(1 / x).acos(),
    "arccsc": lambda x: ball(1 / x).asin(),
    "arcoth": lambda x: ball(1 / x).atanh(),
    "arsech": lambda x: ball(1 / x).acosh(),
    "arcsch": lambda x: ball(1 / x).asinh(),
    "logit": lambda p: _log(p / (1 - p)),
    "harmonic": _harmonic,
    "bessel_j": lambda order, x: ball(x).bessel_j(order),
    "bessel_i": lambda order, x: ball(x).bessel_i(order),
}
