"""A root of a function of one number: exact if it is a simple fraction, else a ball that holds it.

A ball holds a root if the function changes sign across it and is bounded on it.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise
from random import Random

from flint import arb, ctx, fmpq

from symbolic.numeric.reals import Real, ball, exact
from symbolic.numeric.sampling.regions import Region, near

Residual = Callable[[Real], Real | None]  # None where it has no value

_STEPS = (
    *(fmpq(1, k) for k in (10**9, 1000, 4, 2)),
    *map(fmpq, (1, 2, 3, 4, 5, 7, 10, 100, 10**4, 10**9)),
)


def root(residual: Residual, region: Region, random: Random) -> Real | None:
    """One root in `region`. The seed picks among several, so that every branch gets its turn.

    >>> sorted({root(lambda x: x * x - 4, Region(), Random(seed)) for seed in range(9)})
    [-2, 2]
    """
    is_straight, guess = _by_interpolation(residual, region)
    if is_straight:
        return guess if guess is not None and region.allows(guess) else None
    values = [(t, found) for t in _grid(region) if (found := residual(t)) is not None]
    brackets = [(t, t) for t, found in values if found == 0]
    brackets += [(s, t) for (s, a), (t, b) in pairwise(values) if a * b < 0]
    random.shuffle(brackets)
    for low, high in brackets[:3]:
        found = low if low == high else _refined(residual, low, high)
        if found is not None and region.allows(found):
            return found
    return None


def _by_interpolation(residual: Residual, region: Region) -> tuple[bool, fmpq | None]:
    """Whether the function seems to be a ratio of linear ones, and if so its root."""
    points = [region.anchor + fmpq(top, 101) for top in (13, 29, 47)]
    if region.whole:
        points = [region.anchor + step for step in (1, 2, 3)]
    values = [found for t in points if isinstance(found := residual(t), fmpq)]
    if len(values) < 3:
        return False, None
    if len(set(values)) < 3:
        return len(set(values)) == 1, None
    (r, s, t), (a, b, c) = points, values
    # Such a function keeps cross-ratios.
    first, second = (r - s) * (a - c) * b, (r - t) * (a - b) * c
    if first == second:
        return False, None
    guess = (t * first - s * second) / (first - second)
    return residual(guess) == 0, guess


def _grid(region: Region) -> list[fmpq]:
    ends = [end for end in (region.low, region.high) if end is not None]
    points = [region.anchor + sign * step for step in (fmpq(0), *_STEPS) for sign in (1, -1)]
    if len(ends) == 2:
        shares = (*_STEPS[:4], *(1 - step for step in _STEPS[:3]))
        points += [ends[0] + (ends[1] - ends[0]) * share for share in shares]
    return sorted(filter(region.allows, {*points, *ends}))


def _refined(residual: Residual, low: fmpq, high: fmpq) -> Real | None:
    middle = _narrowed(residual, ball(low).mid(), ball(high).mid())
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


def _narrowed(residual: Residual, old: arb, new: arb) -> arb:
    """The Illinois method, with a bisection at each fourth step."""
    at_old, at_new = residual(old), residual(new)
    for step in range(ctx.prec):
        if at_old is None or at_new is None or not at_old * at_new < 0:
            break
        share = ball(at_new / (at_new - at_old)) if step % 4 < 3 else arb(0.5)
        guess = (new + (old - new) * share.mid()).mid()
        if abs(guess - new) < abs(new) * arb(2) ** (8 - ctx.prec):
            return guess
        found = residual(guess)
        if found is not None and found * at_new < 0:
            old, at_old = new, at_new
        else:
            at_old /= 2
        new, at_new = guess, found
    return new
