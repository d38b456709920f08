"""Estimates of where a convergent sequence ends. Each is confidently wrong on some sequences."""

from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from math import comb, factorial

from flint import arb

Method = Callable[[Sequence[arb]], arb]


def richardson(values: Sequence[arb], first: int = 1) -> arb:
    """For errors in whole powers of 1/n, where n counts from `first`.

    >>> richardson([2 + arb(1) / n for n in (1, 2, 3)]).contains(2)
    True
    """
    order = len(values) - 1
    weights = ((-1) ** k * comb(order, k) * (-first - k) ** order for k in range(order + 1))
    return sum((w * v for w, v in zip(weights, values, strict=True)), arb(0)) / factorial(order)


def levin(values: Sequence[arb]) -> arb:
    """The u-transform, for steps that go as a power of n times a geometric factor."""
    order, top, bottom = len(values) - 2, arb(0), arb(0)
    for k, (before, value) in enumerate(pairwise(values)):
        weight = (-1) ** k * comb(order, k) * arb(k + 2) ** (order - 2) / (value - before)
        top, bottom = top + weight * value, bottom + weight
    return top / bottom


def wynn(values: Sequence[arb]) -> arb:
    """The epsilon algorithm, for errors that are sums of geometric terms."""
    before, column, best = [arb(0)] * len(values), list(values), values[-1]
    for depth in range(1, len(values)):
        steps = zip(before[1:], pairwise(column), strict=False)
        before, column = column, [old + 1 / (b - a) for old, (a, b) in steps]
        if not column[-1].is_finite():
            break
        if depth % 2 == 0:
            if column[-1].overlaps(best):
                break
            best = column[-1]
    return best


def average(values: Sequence[arb]) -> arb:
    """A mean with Gaussian weights, for errors that oscillate at any frequency."""
    middle = arb(len(values) - 1) / 2
    sharpness = min(len(values), 120) / (2 * middle * middle)
    weights = [(-sharpness * (k - middle) * (k - middle)).exp() for k in range(len(values))]
    return sum((w * v for w, v in zip(weights, values, strict=True)), arb(0)) / sum(weights)


def estimate(method: Method, values: Sequence[arb]) -> arb:
    """The method's result, widened by how much the last few values changed it."""
    found = method(values)
    change = found - method(values[: -max(1, len(values) // 8)])
    return found + arb(0, change.abs_upper())


def consensus(estimates: Sequence[tuple[object, arb]]) -> arb | None:
    """The narrowest ball that holds the estimates of two different methods."""
    usable = [(method, found) for method, found in estimates if found.is_finite()]
    balls = [a.union(b) for (one, a), (other, b) in combinations(usable, 2) if one != other]
    best = min(balls, key=arb.rad, default=None)
    return None if best is None else arb(best.mid(), 16 * best.rad())
