"""The gamma function and its family: shifts, multiplication, reflection and special values.

The kernel is 1/Gamma, which has no poles, at the highest shift that occurs. Its recurrence
R(x) = x R(x + 1) then holds at every point, and a binomial outside its range is plainly zero.
"""

from collections.abc import Callable
from fractions import Fraction
from math import factorial, floor

from flint import fmpq

from symbolic.normal.field import Field
from symbolic.normal.functions.angles import turn
from symbolic.normal.functions.powers import alternating, log, power, root
from symbolic.normal.intervals import MINUS, PLUS
from symbolic.normal.polynomials import fraction, primitive
from symbolic.normal.ring import Kernel, Ratio, Rational, magnitude
from symbolic.terms import LimitError, UnsupportedError, apply

_MOST_SHIFT = 120
_MOST_MULTIPLE = 6
_MOST_FACTORIAL = 50_000
_MOST_NUMERIC_SHIFT = 3000
_HALF = Fraction(1, 2)


def _multiplicity(field: Field, family: str, argument: Ratio) -> int:
    """The m for which the argument is m z, with z the finest of its kind so far."""
    moving = argument - argument.offset
    scale = primitive(moving.top)[0]
    return magnitude(scale) // field.unit_of(family, moving / scale, scale, _MOST_MULTIPLE)


def _shift(field: Field, family: str, argument: Ratio) -> int:
    """How far the argument lies below the highest that differs from it by a whole number."""
    offset = argument.offset
    key = family, (argument - floor(offset)).key
    top = field.highest_shifts.setdefault(key, offset)
    if 0 < offset - top <= _MOST_SHIFT:
        field.highest_shifts[key], field.stale = offset, True
    return int(top - offset) if 0 <= top - offset <= _MOST_SHIFT else 0


def _seen(field: Field, family: str, argument: Ratio) -> bool:
    """Has an argument occurred that differs from this one by a whole number?"""
    return (family, (argument - floor(argument.offset)).key) in field.highest_shifts


def _rising(field: Field, start: Ratio, count: int) -> Ratio:
    return field.product(start + step for step in range(count))


def reciprocal_gamma(field: Field, argument: Ratio) -> Ratio:
    if (value := argument.value) is not None:
        return _reciprocal_of_number(field, value)
    if field.integer(argument) and not field.sign(argument) & PLUS:
        return field.zero
    count = _multiplicity(field, "gamma", argument)
    if count > 1:
        scale = root(field, field.pi * 2) ** (count - 1)
        scale *= power(field, field.lift(count), _HALF - argument)
        parts = (reciprocal_gamma(field, (argument + j) / count) for j in range(count))
        return scale * field.product(parts)
    found = _shifted_kernel(field, argument)
    if _seen(field, "gamma", -argument):
        _reflect(field, argument)
    return found


def _shifted_kernel(field: Field, argument: Ratio) -> Ratio:
    shift = _shift(field, "gamma", argument)
    return _rising(field, argument, shift) * field.kernel("rgamma", argument + shift)


def _reflect(field: Field, argument: Ratio) -> None:
    sine = turn(field, field.pi * argument)[1]
    both = _shifted_kernel(field, argument) * _shifted_kernel(field, 1 - argument)
    if not (zero := both * field.pi - sine).is_zero:
        field.relate(zero.top)


def _reciprocal_of_number(field: Field, value: Rational) -> Ratio:
    whole, part = floor(value), value % 1
    if not part and whole <= 0:
        return field.zero
    if abs(whole) > (_MOST_NUMERIC_SHIFT if part else _MOST_FACTORIAL):
        return field.kernel("rgamma", field.lift(value))
    if not part:
        return field.lift(Fraction(1, factorial(whole - 1)))
    if part == _HALF:
        base = 1 / root(field, field.pi)
    elif part < _HALF:
        base = field.kernel("rgamma", field.lift(part))
    else:
        base = turn(field, field.pi * part)[1] / field.pi / _reciprocal_of_number(field, 1 - part)
    steps = _rising(field, field.lift(min(value, part)), abs(whole))
    return base / steps if whole > 0 else base * steps


def _binomial(field: Field, n: Ratio, k: Ratio) -> Ratio:
    count = k.value
    if isinstance(count, int) and 0 <= count <= _MOST_SHIFT:
        return _rising(field, n - count + 1, count) / factorial(count)
    if _is_better_negated(field, n, k):
        return alternating(field, k) * _binomial(field, k - n - 1, k)
    if _may_meet_pole(field, n, k):
        return field.kernel("binomial", n, k)
    # For other n this is the quotient of gammas, or at a pole its limit as n alone moves.
    field.may_meet_poles = True
    below = reciprocal_gamma(field, k + 1) * reciprocal_gamma(field, n - k + 1)
    return below / reciprocal_gamma(field, n + 1)


def _is_better_negated(field: Field, n: Ratio, k: Ratio) -> bool:
    """Is n a negative whole number, or does it fall as a real kernel of its own rises?"""
    if field.integer(n):
        return field.sign(n) == MINUS and field.integer(k)
    own = _own_real_kernels(field, n, k)
    if not own or not n.is_polynomial or field.positive(n + 1):
        return False
    slope = field.lift(n.top.derivative(own[0].place)).value or 0
    return slope < 0 and field.integer(k) and field.nonnegative(k)


def _own_real_kernels(field: Field, n: Ratio, k: Ratio) -> list[Kernel]:
    """Those by which n can move continuously while k stays."""
    shared = field.kernels_under(k)
    return [each for each in field.kernels_of(n.top) if not each.integer and each not in shared]


def _may_meet_pole(field: Field, n: Ratio, k: Ratio) -> bool:
    """At a negative whole n the binomial is defined only for a whole k >= 0."""
    if field.integer(n):
        return not field.nonnegative(n)
    is_real = not all(kernel.integer for kernel in field.kernels_of(n.top))
    if not is_real or field.positive(n + 1) or _own_real_kernels(field, n, k):
        return False
    top, bottom = map(field.term, (n, k))
    pole = apply("in", -top, apply("naturals")), apply("in", bottom, apply("naturals0"))
    return not field.facts.assuming(*pole).impossible()


def _double_factorial(field: Field, n: Ratio) -> Ratio:
    if not field.integer(n / 2) and not field.integer((n + 1) / 2):
        return field.kernel("double_factorial", n)
    even = power(field, field.lift(2), n / 2) / reciprocal_gamma(field, n / 2 + 1)
    return even if field.integer(n / 2) else even * root(field, 2 / field.pi)


def polygamma(field: Field, order: Ratio, argument: Ratio) -> Ratio:
    is_plain = order.is_zero or field.positive(order)  # order 0 has formulas of its own
    if not field.nonnegative(order) or (argument.value is not None and not is_plain):
        return field.kernel("polygamma", argument, order)
    if (value := argument.value) is not None:
        return _polygamma_of_number(field, order, value)
    family = f"polygamma {order.key}"
    count = _multiplicity(field, family, argument)
    if count > 1 and is_plain:
        parts = field.total(polygamma(field, order, (argument + j) / count) for j in range(count))
        scale = field.lift(count)
        return parts / power(field, scale, order + 1) + (log(field, scale) if order.is_zero else 0)
    mirrored = _seen(field, family, -argument) and not _seen(field, family, argument)
    if mirrored and isinstance(order.value, int) and not field.integer(argument):
        other = polygamma(field, order, 1 - argument) + _cotangent(field, order.value, 1 - argument)
        return -other if order.value % 2 else other
    shift = _shift(field, family, argument)
    kernel = field.kernel("polygamma", argument + shift, order)
    return kernel - _steps(field, order, argument, shift)


def _polygamma_of_number(field: Field, order: Ratio, value: Rational) -> Ratio:
    part = value % 1 or 1
    if value <= 0 and part == 1:
        raise UnsupportedError("a polygamma function is taken at a pole")
    if magnitude(value) > _MOST_SHIFT:
        return field.kernel("polygamma", field.lift(value), order)
    steps = _steps(field, order, field.lift(min(value, part)), int(magnitude(value - part)))
    return _polygamma_of_share(field, order, part) + (steps if value > part else -steps)


def _steps(field: Field, order: Ratio, start: Ratio, count: int) -> Ratio:
    """The polygamma function at `start + count`, less its value at `start`."""
    if not count:
        return field.zero
    scale = alternating(field, order) / reciprocal_gamma(field, order + 1)
    return scale * field.total(power(field, start + step, -order - 1) for step in range(count))


def _cotangent(field: Field, order: int, argument: Ratio) -> Ratio:
    """A derivative of pi cot(pi z), as a polynomial in the cotangent."""
    if order > _MOST_SHIFT:
        raise LimitError("a polygamma function's order is too high")
    weights = [0, 1]
    for _ in range(order):
        derivative = [n * weight for n, weight in enumerate(weights)][1:]
        weights = [-a - b for a, b in zip([*derivative, 0, 0], [0, 0, *derivative], strict=True)]
    cosine, sine = turn(field, field.pi * argument)
    total = field.total((cosine / sine) ** n * weight for n, weight in enumerate(weights))
    return total * field.pi ** (order + 1)


def _polygamma_of_share(field: Field, order: Ratio, share: Rational) -> Ratio:
    if order.is_zero:
        return _gauss_digamma(field, share)
    primes = {1: (), 2: (2,), 3: (3,), 4: (2,), 6: (2, 3)}.get(share.denominator)
    if primes is None or (share.denominator > 2 and not isinstance(order.value, int)):
        return field.kernel("polygamma", field.lift(share), order)
    # The values at the reduced fractions of one denominator add up to a multiple of zeta.
    s = order + 1
    total = alternating(field, s) / reciprocal_gamma(field, s) * _zeta(field, s)
    total *= power(field, field.lift(share.denominator), s)
    total *= field.product(1 - power(field, field.lift(prime), -s) for prime in primes)
    if share.denominator <= 2 or not isinstance(order.value, int):
        return total
    if order.value % 2 == 0:
        return (total - _cotangent(field, order.value, field.lift(share))) / 2
    least = field.kernel("polygamma", field.lift(min(share, 1 - share)), order)
    return least if share < _HALF else total - least


def _gauss_digamma(field: Field, share: Rational) -> Ratio:
    q = share.denominator
    if q == 1 or q > 12:
        return field.kernel("polygamma", field.lift(share), field.zero)
    found = _gauss_digamma(field, 1) - log(field, field.lift(2 * q))
    for k in range(1, (q + 1) // 2):
        weight = turn(field, field.pi * (2 * k * share))[0] * 2
        found += weight * log(field, turn(field, field.pi * Fraction(k, q))[1])
    return found - _cotangent(field, 0, field.lift(share)) / 2


def _zeta(field: Field, s: Ratio) -> Ratio:
    value = s.value
    if isinstance(value, int) and magnitude(value) <= _MOST_SHIFT:
        if value <= 0:
            bernoulli = fraction(fmpq.bernoulli(1 - value)) if value else _HALF
            return field.lift(bernoulli) / (value - 1)
        if value % 2 == 0:
            turns = (field.pi * 2) ** value * magnitude(fraction(fmpq.bernoulli(value)))
            return turns / (2 * factorial(value))
    if field.sign(s) == MINUS:
        scale = power(field, field.pi * 2, s - 1) * turn(field, field.pi * s / 2)[1] * 2
        return scale / reciprocal_gamma(field, 1 - s) * _zeta(field, 1 - s)
    return field.kernel("zeta", s)


RULES: dict[str, Callable[..., Ratio]] = {
    "gamma": lambda field, x: 1 / reciprocal_gamma(field, x),
    "binomial": _binomial,
    "double_factorial": _double_factorial,
    "digamma": lambda field, x: polygamma(field, field.zero, x),
    "polygamma": polygamma,
    "zeta": _zeta,
}
