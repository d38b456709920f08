"""The search for a root in a region, with no bracket to start from."""

from random import Random

from flint import fmpq

from symbolic.numeric.draws.regions import Region
from symbolic.numeric.reals import Real
from symbolic.numeric.roots import Residual, brackets, root_between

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
    changes = brackets(residual, _grid(region))
    random.shuffle(changes)
    for low, high in changes[:3]:
        found = root_between(residual, low, high)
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
    ends = region.ends
    points = [region.anchor + sign * step for step in (fmpq(0), *_STEPS) for sign in (1, -1)]
    if len(ends) == 2:
        shares = (*_STEPS[:4], *(1 - step for step in _STEPS[:3]))
        points += [ends[0] + (ends[1] - ends[0]) * share for share in shares]
    return sorted(filter(region.allows, {*points, *ends}))
