"""The roots of a function of one number: a scan for changes of sign, and the root in each.

A ball holds a root if the function changes sign across it and is small on it.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import pairwise

from flint import arb, ctx, fmpq

from symbolic.numeric.reals import Real, ball, exact, near

Residual = Callable[[Real], Real | None]  # None where it has no value

_POLE = 2**40  # a function that grows so much as the points close in has a pole there


def brackets(residual: Residual, grid: Iterable[Real]) -> list[tuple[Real, Real]]:
    """The neighbours in a rising grid between which the sign changes. A zero pairs with itself.

    >>> brackets(lambda x: x * (2 * x - 3), map(fmpq, range(-1, 3)))
    [(0, 0), (1, 2)]
    """
    values = [(x, y) for x in grid if (y := residual(x)) is not None]
    found: list[tuple[Real, Real]] = [(x, x) for x, y in values if y == 0]
    signed = [(x, y) for x, y in values if y == 0 or y > 0 or y < 0]
    return found + [(a, b) for (a, at_a), (b, at_b) in pairwise(signed) if at_a * at_b < 0]


def root_between(residual: Residual, low: Real, high: Real) -> Real | None:
    """Exact if it is a simple fraction, else a ball that holds it; None at a pole or a jump.

    >>> root_between(lambda x: 9 * x * x - 1, fmpq(0), fmpq(1))
    1/3
    >>> root_between(lambda x: 1 / (3 * x - 1), fmpq(0), fmpq(1)) is None
    True
    """
    if low == high:
        return low
    middle = change_of_sign(residual, low, high)
    if (rough := near(middle)) is not None:
        simple = exact(Fraction(int(rough.p), int(rough.q)).limit_denominator(1000))
        if abs(simple - middle) < fmpq(1, 10**12) and residual(simple) == 0:
            return simple
    for lost in 16, ctx.prec // 2, 2 * ctx.prec // 3:
        radius = (abs(middle) * arb(2) ** (lost - ctx.prec)).mid()
        found = arb(middle, radius)
        a, b, across = residual(middle - radius), residual(middle + radius), residual(found)
        if a is not None and b is not None and across is not None and a * b < 0:
            return found if abs(ball(across)) < fmpq(1, 10**6) else None
    return None


def change_of_sign(residual: Residual, low: Real, high: Real) -> arb:
    """An estimate by the Illinois method, with a bisection at each fourth step."""
    old, new = ball(low).mid(), ball(high).mid()
    at_old, at_new = residual(old), residual(new)
    if at_old is None or at_new is None:
        return new
    bound = _POLE * abs(ball(at_old - at_new))
    for step in range(min(ctx.prec, 400)):
        if not at_old * at_new < 0 or abs(ball(at_new)) > bound:
            break
        share = ball(at_new / (at_new - at_old)) if step % 4 < 3 else arb(0.5)
        guess = (new + (old - new) * share.mid()).mid()
        is_settled = abs(guess - new) < abs(new) * arb(2) ** (8 - ctx.prec)
        if is_settled or (found := residual(guess)) is None:
            return guess
        if found * at_new < 0:
            old, at_old = new, at_new
        else:
            at_old /= 2
        new, at_new = guess, found
    return new
