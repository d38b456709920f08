"""The sum of an infinite series. Far terms are probed first, so a divergent one gets no value."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import accumulate, pairwise

from flint import arb, ctx

from symbolic.numeric.analysis.curves import check_reach, sharp
from symbolic.numeric.analysis.extrapolation import (
    average,
    consensus,
    estimate,
    levin,
    richardson,
    wynn,
)
from symbolic.numeric.outcomes import Divergent, Imprecise, TooMuchWork, Uncomputable
from symbolic.numeric.reals import Real, ball, precision
from symbolic.terms import limits

_PROBES = (*range(2, 13), 14, 16, 24, 32, 64, 128)  # terms near 2 to these powers are looked at
_FEW_PROBES = (3, 5, 8, 16, 32, 64)
_OFFSETS = (0, 1, 6)
_STRIDES = (1, 2, 12, 61)
_LEAST_BITS = 30
_WINDOW = 30
_SPARSE = 60  # the longest run of zeros that a sparse series may have
_RISE = 1 << 20
_REMOTE = 1 << 8192


class Series:
    """The terms are numbered from 0. `smooth` sums them from a given one on, by an integral.

    A `costly` series has sums or integrals for terms. A `sparse` one has terms that a test of
    divisibility or the like makes zero, so a few zeros say nothing of the terms between them.

    >>> from flint import fmpq
    >>> Series(lambda k: fmpq(1, (k + 1) * (k + 2)), 30).total().contains(1)
    True
    >>> Series(lambda k: fmpq(1, k + 1), 30).total()
    Traceback (most recent call last):
    symbolic.numeric.outcomes.Divergent: a series diverges
    """

    def __init__(
        self,
        term: Callable[[int], Real],
        goal: int,
        smooth: Callable[[int], arb | None] = lambda _: None,
        costly: bool = False,
        sparse: bool = False,
    ) -> None:
        self.term, self.goal, self.smooth, self.costly = term, goal, smooth, costly
        self.bits = goal + 4 if costly else ctx.prec - 12  # wanted of a series that is quick
        self.sparse = sparse
        self.greatest = arb(0)
        self.peak = 0
        self.probes: dict[int, list[arb]] = {}

    def at(self, k: int) -> arb:
        found = sharp(partial(self.term, k), self.bits, self.negligible() / (k + 1))
        if found.abs_lower() > self.greatest:
            self.greatest, self.peak = found.abs_lower(), k
        return found

    def negligible(self) -> arb:
        return self.greatest * arb(2) ** -self.bits

    def total(self) -> arb:
        horizon = self.horizon()
        if horizon and horizon <= max(2 * self.bits, min(16 * self.peak, limits.SUMMANDS)):
            return self.direct(horizon)
        sign = 0 if horizon else self.divergence()
        found = self.smooth(0) if sign else self.accelerated()
        if found is not None:
            return found
        if sign:
            raise Divergent("a series diverges", sign)
        if horizon and horizon <= limits.SUMMANDS:
            return self.direct(horizon)
        raise Uncomputable("no two methods concur on the sum of a series")

    def horizon(self) -> int | None:
        """A count of terms past which the rest are negligible, if the probes find one."""
        horizon, quiet = None, 0
        for k in range(4):
            self.at(k)
        for level in _FEW_PROBES if self.costly else _PROBES:
            if quiet >= 2 and self.greatest > 0 and (self.costly or level in (24, 32, 128)):
                continue
            try:
                scattered = (2**level * 5 // 13, 2**level * 7 // 11) if level > 12 else ()
                offsets = range(_SPARSE) if self.sparse else (*_OFFSETS, *scattered)
                self.probes[level] = [self.at(2**level + k) for k in offsets]
            except TooMuchWork:
                raise
            except Uncomputable:
                break
            if self.sparse and self.envelope(level) == 0:
                raise Uncomputable("the terms of a series are too sparse to follow")
            if self.envelope(level) * 2**level > 4 * self.negligible():
                horizon, quiet = None, 0
            elif quiet and 0 < _RISE * self.envelope(list(self.probes)[-2]) < self.envelope(level):
                # Negligible terms that rise again are the foot of a peak between the probes.
                horizon, quiet, self.peak = None, 0, 2 ** (level + 1)
            else:
                horizon, quiet = horizon or 2**level, quiet + 1
        return horizon

    def envelope(self, level: int) -> arb:
        return max(term.abs_upper() for term in self.probes[level])

    def sign(self) -> int:
        """The one sign of the later probes, or 0 if they have both."""
        later = [term for level in list(self.probes)[2:] for term in self.probes[level]]
        signs = {term > 0 for term in later[-25:] if term > 0 or term < 0}
        return 0 if len(signs) != 1 else 1 if signs.pop() else -1

    def divergence(self) -> int:
        """The terms' sign if they fall no faster than 1/k. Raises unless they tend to zero."""
        levels = list(self.probes)[-3:]
        if not levels or levels[-1] < 14:
            raise Imprecise("the far terms of a series cannot be computed")
        first, before, last = map(self.envelope, levels)
        far, sign = self.probes[levels[2]], self.sign()
        if not (last < 0.6 * before and before < 0.6 * first):
            if not self.costly:  # a few probes can all miss the crests of a wave
                far += (self.at(2 ** levels[2] + 7**k) for k in range(1, 20))
            last = self.envelope(levels[2])
            stays = last > 0.9 * before and any(abs(term) > last / 2 for term in far)
            if stays and not (self.rise_slackens(levels) or self.falls_in_the_end(last)):
                raise Divergent("a series diverges", sign)
            raise Imprecise("the terms of a series may not tend to zero")
        slack = 1 - arb(2) ** max(8 - levels[1], -36)
        is_harmonic = last * 2 ** (levels[2] - levels[1]) > slack * before
        return sign if is_harmonic and all(term != 0 for term in far) else 0

    def rise_slackens(self, levels: list[int]) -> bool:
        """The terms of a^k / k! rise until k = a, however far that is, but by less and less."""
        ratios = [abs(self.probes[level][1] / self.probes[level][0]) for level in levels]
        return all(1 < later < 0.9 * earlier for earlier, later in pairwise(ratios))

    def falls_in_the_end(self, height: arb) -> bool:
        """A high power of log k outgrows a power of k all through the probes."""
        with suppress(Uncomputable):
            far = (self.term(_REMOTE + k) for k in _OFFSETS)
            return not self.costly and all(abs(ball(term)) < height / 1000 for term in far)
        return False

    def direct(self, count: int) -> arb:
        """The partial sum once the terms have died away, and Wynn's estimate of where it ends."""
        sums, quiet, spare = [arb(0)], 0, _SPARSE if self.sparse else 8
        for k in range(count + spare):
            term = self.at(k)
            sums.append(sums[-1] + term)
            quiet = 0 if term.abs_upper() * k > self.negligible() else quiet + 1
            if quiet > spare + k // 8 and k > max(self.peak, count // 2):
                break
        # The probes may all have fallen on the small terms of a pattern.
        late = max(abs(b - a).abs_lower() for a, b in pairwise(sums[-spare:])) * len(sums)
        return sums[-1].union(wynn(sums[-5:]).mid()) + arb(
            0, (64 * self.negligible() + late).abs_upper()
        )

    def accelerated(self) -> arb | None:
        check_reach(self.goal)
        skipped = 2 * self.peak if self.peak > 16 else 0
        if skipped > limits.SUMMANDS // 4:
            return self.smooth(0)
        count = self.goal // 3 + 4 if self.costly else self.goal // 2 + 10
        is_smooth = self.sign() != 0 and not self.sparse
        terms: list[arb] = []
        estimates: list[tuple[object, arb]] = []
        best = None
        for stride in _STRIDES[2:] if self.sparse else _STRIDES[:2] if self.costly else _STRIDES:
            found = self.smooth(skipped) if is_smooth and stride == _STRIDES[2] else None
            if found is not None:
                return found + sum(terms[:skipped], arb(0))
            with precision(ctx.prec + 4 * count):  # the methods cancel heavily
                self.extend(terms, skipped + count * stride)
                sums = list(accumulate(terms))[skipped:]
                strided = sums[stride - 1 :: stride]
                if len(strided) < count:
                    break
                for method in levin, richardson, wynn, average:
                    values = sums if method is average else strided
                    estimates.append((method, estimate(method, values)))
                    best = consensus(estimates)
                    if best is not None and self.is_within(best, self.goal - 4):
                        return best + arb(0, self.greatest * arb(2) ** -(self.goal + 8))
        if len(terms) > 20 * _WINDOW and not skipped:
            best = consensus([*estimates, *_of_means(terms)])
        return best if best is not None and self.is_within(best, _LEAST_BITS) else None

    def extend(self, terms: list[arb], count: int) -> None:
        """Adds terms up to `count` of them, or as far as they can be had, at the bits in force."""
        self.bits, wanted = (self.bits if self.costly else ctx.prec - 40), self.bits
        with suppress(Imprecise):
            terms += map(self.at, range(len(terms), count))
        self.bits = wanted

    def is_within(self, found: arb, bits: int) -> bool:
        return found.rad() * (1 << bits) < self.greatest.max(found.abs_lower())


def _of_means(terms: list[arb]) -> list[tuple[object, arb]]:
    """Means over ever wider windows lose an oscillation and keep a drift in powers of 1/n."""
    with precision(2 * ctx.prec):
        sums = list(accumulate(terms))
        widths = range(2 * _WINDOW, min(len(sums) // 3, 15 * _WINDOW), _WINDOW)
        means = [average(sums[width - 1 : 3 * width]) for width in widths]
        return [
            (levin, estimate(levin, means)),
            (richardson, estimate(partial(richardson, first=2), means)),
        ]
