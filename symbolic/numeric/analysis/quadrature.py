"""Adaptive quadrature, in which Gauss's rule and Lobatto's must concur on every panel.

Near a troublesome end, and towards infinity, the variable is the logarithm of the distance. A power
singularity or a heavy tail then decays exponentially, and a failure to decay shows divergence.
"""

from __future__ import annotations

import heapq
from collections.abc import Sequence
from functools import lru_cache
from itertools import count, pairwise
from typing import NamedTuple

from flint import arb, ctx

from symbolic.numeric.analysis.curves import AtEachPrecision, Function, check_reach, sharp
from symbolic.numeric.analysis.landmarks import Mark, fixed
from symbolic.numeric.outcomes import Divergent, Imprecise, Pole, Uncomputable, Undefined
from symbolic.numeric.reals import Real, ball, finite, is_infinite, magnitude, precision, size

Rule = tuple[tuple[arb, arb], ...]  # nodes in [0, 1], and their weights
_SPLITS = 300
_LEAST_BITS = 24
_SCANNED = 64  # the logarithm of the least ratio of distances that the scan of an end covers


class Chart(NamedTuple):
    """x = anchor + reach * t if `growth` is 0, and else x = anchor + reach * exp(growth * t)."""

    anchor: Mark
    reach: Mark
    growth: int = 0


class Panel(NamedTuple):
    chart: Chart
    low: arb
    high: arb
    value: arb
    error: arb
    mass: arb  # the integral of the absolute value
    hides_a_peak: bool


def integrate(function: Function, marks: Sequence[Mark], goal: int) -> arb:
    """The integral across rising `marks`, of which the first and last may be infinite.

    >>> integrate(lambda x: ball(x).log(), [lambda: arb(0), lambda: arb(1)], 30).contains(-1)
    True
    """
    check_reach(goal)
    job = _Quadrature(function, goal)
    for start, stop in pairwise(marks):
        job.cover(start, stop)
    return job.refined()


@lru_cache(maxsize=16)
def _rules(order: int, bits: int) -> tuple[Rule, Rule]:
    """Two rules of one degree that share no node. Lobatto's includes the ends."""
    gauss = [arb.legendre_p_root(order, k, weight=True) for k in range(order // 2)]
    lobatto = [_lobatto_node(order, k, bits) for k in range(order // 2 + 1)]
    first, second = (
        [*half, *((-x, w) for x, w in reversed(half[: order // 2]))] for half in (gauss, lobatto)
    )
    return _on_unit_range(first), _on_unit_range(second)


def _on_unit_range(rule: list[tuple[arb, arb]]) -> Rule:
    return tuple((((1 + x) / 2).mid(), (w / 2).mid()) for x, w in rule)


def _lobatto_node(order: int, k: int, bits: int) -> tuple[arb, arb]:
    """A turning point of Legendre's polynomial, by Newton's method at doubling precision."""
    x = (arb(k) / order).cos_pi().mid()
    for shift in (*[bits.bit_length()] * 4, *range(bits.bit_length() - 4, -1, -1)):
        with precision((bits >> shift) + 64):
            height = x.legendre_p(order).mid()
            x = (x - (x * height - x.legendre_p(order - 1)) / ((order + 1) * height)).mid()
    return x, 2 / (order * (order + 1) * x.legendre_p(order) ** 2)


class _Quadrature:
    def __init__(self, function: Function, goal: int) -> None:
        self.function, self.goal = function, goal
        self.gauss, self.lobatto = _rules(2 * (goal // 8) + 4, ctx.prec)
        self.tolerance = arb(2) ** -(goal + 2)
        self.floor = arb(0)  # an error in one value that does not matter
        self.heap: list[tuple[tuple[bool, int], int, Panel]] = []
        self.serial = count()
        self.mass = arb(0)
        self.divergences: set[int] = set()  # the signs of those found at the ends

    def density(self, chart: Chart, t: arb) -> Real:
        if not chart.growth:
            return self.function(chart.anchor() + chart.reach() * t) * magnitude(chart.reach())
        offset = chart.reach() * (chart.growth * t).exp()
        return self.function(chart.anchor() + offset) * abs(offset)

    def sample(self, chart: Chart, t: arb) -> arb:
        return sharp(lambda: self.density(chart, t), self.goal + 2, self.floor)

    def cover(self, start: Mark, stop: Mark) -> None:
        if is_infinite(start()) or is_infinite(stop()):
            anchor, side = (stop, -1) if is_infinite(start()) else (start, 1)
            self.straight(Chart(anchor, lambda: arb(side)), arb(0), arb(1))
            self.arm(Chart(anchor, lambda: arb(side), 1))
        elif start() > 0 and stop() > 1000 * start():
            self.decades(start, stop)
        else:
            self.straight(Chart(start, AtEachPrecision(lambda: stop() - start())), arb(0), arb(1))

    def decades(self, start: Mark, stop: Mark) -> None:
        """A range that spans many orders of magnitude is crossed in the logarithm."""
        last = ball(stop() / start()).log().mid().floor() - 1
        self.cover(start, lambda: start() * arb.const_e())
        self.cover(lambda: start() * last.exp(), stop)
        low = arb(1)
        while low < last:
            self.add(Chart(fixed(arb(0)), start, 1), low, last.min(4 * low))
            low *= 4

    def straight(self, chart: Chart, low: arb, high: arb) -> None:
        """A panel that touches an end goes over to the logarithm if that end gives trouble."""
        ends = [end for end in (low, high) if end == 0 or end == 1]
        if not ends or (high - low > 0.2 and all(self.is_regular(chart, end) for end in ends)):
            self.add(chart, low, high)
        elif len(ends) == 2:
            self.halve(chart, low, high)
        else:
            inwards = high - low if low == 0 else low - high
            anchor = AtEachPrecision(lambda: chart.anchor() + chart.reach() * ends[0])
            self.arm(Chart(anchor, AtEachPrecision(lambda: chart.reach() * inwards), -1))

    def is_regular(self, chart: Chart, t: arb) -> bool:
        try:
            finite(ball(self.density(chart, t)))
        except (Undefined, Imprecise):
            return False
        return True

    def halve(self, chart: Chart, low: arb, high: arb) -> None:
        middle = ((low + high) / 2).mid()
        for part in (low, middle), (middle, high):
            (self.add if chart.growth else self.straight)(chart, *part)

    def arm(self, chart: Chart) -> None:
        """Panels of doubling width, as far out as anything is left."""
        try:
            edges = [arb(0), *(arb(2) ** k for k in range(self.extent(chart) + 1))]
        except Divergent as error:
            self.divergences.add(error.sign)
            return
        for low, high in pairwise(edges):
            self.add(chart, low, high)

    def extent(self, chart: Chart) -> int:
        """The k past which the density is negligible from t = 2^k on."""
        seen: list[arb] = []
        greatest, extent = abs(self.sample(chart, arb(0))).mid(), 0
        for k in range(self.goal + 16):
            try:
                seen.append(self.sample(chart, arb(2) ** k))
            except Imprecise:
                if extent < k:
                    return extent
                break
            weight = seen[-1].abs_lower() * 2**k
            if weight > greatest * self.tolerance:
                greatest, extent = greatest.max(weight), k + 1
            elif 2**k >= _SCANNED:
                return extent
            if size(weight) > 1 << 64:
                break
        raise self.failure(seen)

    def failure(self, seen: list[arb]) -> Exception:
        """A scan that ended early must show more than one that ran its whole length."""
        last = seen[-3:]
        decay = 0.4999 if len(seen) > self.goal else 1 - self.tolerance * 2**12
        for sign in (1, -1) if len(seen) > 4 else ():
            if sign * last[0] > 0 and all(sign * (b - decay * a) > 0 for a, b in pairwise(last)):
                return Divergent("an integral diverges", sign)
        return Imprecise("an integrand does not die away at one end")

    def add(self, chart: Chart, low: arb, high: arb) -> None:
        if self.divergences:
            return  # only the other ends still matter
        width = high - low
        try:
            parts, check = (
                [w * self.sample(chart, (low + width * t).mid()) for t, w in rule]
                for rule in (self.gauss, self.lobatto)
            )
        except Pole:
            raise Uncomputable("an integrand has a pole inside its range") from None
        value, mass = sum(parts, arb(0)) * width, (sum(map(abs, parts), arb(0)) * width).mid()
        error = (value - sum(check, arb(0)) * width).abs_lower()
        # The nodes may have caught only the foot of a peak, however small the values they found.
        rim = abs(check[0]) + abs(check[-1])
        hides = 8 * error > mass and any(abs(part) > 2**20 * rim for part in parts + check)
        panel = Panel(chart, low, high, value, error, mass, hides)
        heapq.heappush(self.heap, ((not hides, -size(error)), next(self.serial), panel))
        self.mass += mass
        self.floor = (self.mass * self.tolerance / 1024).mid()

    def refined(self) -> arb:
        for _ in range(_SPLITS + len(self.heap)):
            if self.divergences:
                break
            worst = self.heap[0][2]
            if not (worst.hides_a_peak or worst.error > self.mass * self.tolerance):
                break
            heapq.heappop(self.heap)
            self.mass = sum((panel.mass for *_, panel in self.heap), arb(0))
            self.halve(worst.chart, worst.low, worst.high)
        if self.divergences:
            raise Divergent("an integral diverges", sum(self.divergences))
        error = sum((panel.error for *_, panel in self.heap), arb(0))
        if self.heap[0][2].hides_a_peak or error > self.mass / 2**_LEAST_BITS:
            raise Uncomputable("two rules of quadrature do not concur on an integral")
        total = sum((panel.value for *_, panel in self.heap), arb(0))
        return total + arb(0, (16 * error + self.mass * self.tolerance).abs_upper())
