"""The values that one unknown may take, and the ways of choosing among them.

A region only guides the draw. Every assumption is checked afterwards, so a region may be too wide.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto
from math import log10
from random import Random
from typing import NamedTuple

from flint import arb, fmpq


def _fractions(text: str) -> tuple[fmpq, ...]:
    return tuple(map(fmpq, text.split()))


_LADDER = _fractions("0 1 -1 2 1/2 -2 3 -1/2 1/3 4 1/4 2/3 3/2 -3 5 6 3/4 7 8 10")
_SMALL = _fractions("2 3 4 5 1/3 1/4 2/5 3/4 1/5 2/3")
_ENTRIES = _fractions("1 2 3 -1 -2 4") + _SMALL[4:]


class Style(Enum):
    SMALL = auto()  # easy to read, yet not 0, 1 or equal to another: 2, 3, 1/2, ...
    PLAIN = auto()  # positive and generic, where most formulas are defined
    MIXED = auto()  # generic, of either sign
    SIMPLE = auto()  # 0, 1, -1, 2, 1/2, ...
    WILD = auto()  # over six orders of magnitude
    LEVEL = auto()  # every entry alike


def complexity(value: fmpq) -> float:
    """The one measure of how simple a number is to read.

    >>> sorted([fmpq(997), fmpq(1, 2), fmpq(1000), fmpq(-1), fmpq(1)], key=complexity)
    [1, -1, 1/2, 1000, 997]
    """

    def of_whole(n: int) -> float:
        return n if n <= 20 else 20 + 10 * len(str(n).rstrip("0")) + log10(n)

    signs = (value < 0) / 2 + (value.q > 1) / 4
    return of_whole(abs(int(value.p))) + of_whole(int(value.q)) + signs


def distinct(values: Iterable[fmpq]) -> Iterator[fmpq]:
    """Without repeats. A dict of them would be slow, since FLINT hashes through `Fraction`."""
    seen = set()
    for value in values:
        if (text := str(value)) not in seen:
            seen.add(text)
            yield value


class Region(NamedTuple):
    low: fmpq | None = None
    high: fmpq | None = None
    avoided: tuple[fmpq, ...] = ()  # open ends among them
    whole: bool = False
    choices: tuple[fmpq | arb, ...] = ()

    def above(self, low: fmpq, strictly: bool = False) -> Region:
        avoided = (*self.avoided, low) if strictly else self.avoided
        low = low if self.low is None else max(low, self.low)
        return Region(low, self.high, avoided, *self[3:])

    def below(self, high: fmpq, strictly: bool = False) -> Region:
        avoided = (*self.avoided, high) if strictly else self.avoided
        high = high if self.high is None else min(high, self.high)
        return Region(self.low, high, avoided, *self[3:])

    def allows(self, value: fmpq | arb) -> bool:
        if self.whole and not (isinstance(value, fmpq) and value.q == 1):
            return False
        return (
            (self.low is None or value >= self.low)
            and (self.high is None or value <= self.high)
            and value not in self.avoided
            and (not self.choices or value in self.choices)
        )

    @property
    def ends(self) -> list[fmpq]:
        return [end for end in (self.low, self.high) if end is not None]

    @property
    def anchor(self) -> fmpq:
        """The point of its closure that is nearest to zero."""
        if self.low is not None and self.low > 0:
            return self.low
        return self.high if self.high is not None and self.high < 0 else fmpq(0)

    def simple(self) -> list[fmpq]:
        """Its simplest members, the simplest first.

        >>> Region().above(fmpq(0), strictly=True).below(fmpq(1)).simple()[:3]
        [1, 1/2, 1/3]
        """
        usual = [] if self.choices or self.anchor else [*filter(self.allows, _LADDER)]
        if len(usual) > 2:
            return usual
        found = [value for value in self.choices or _LADDER if isinstance(value, fmpq)]
        if self.anchor != 0:
            found += [self.anchor.floor() + step for step in _LADDER]
        if self.low is not None and self.high is not None:
            found.append((self.low + self.high) / 2)
        return sorted(distinct(filter(self.allows, found)), key=complexity)

    def small(self, taken: Collection[object], random: Random | None) -> fmpq | None:
        """With `random`, for an entry of a family or an array: too many to be all different."""
        ladder = _SMALL
        if random:
            start = random.randrange(6)
            ladder = (*_ENTRIES[start:6], *_ENTRIES[:start], *_ENTRIES[6 + start :], *_ENTRIES[6:])
        return next((x for x in ladder if x not in taken and self.allows(x)), None)

    def draw(self, style: Style, random: Random) -> fmpq | arb:
        if style is Style.LEVEL:
            random = Random(0)
        style = Style.PLAIN if style in (Style.SMALL, Style.LEVEL) else style
        if self.choices:
            return random.choice([*filter(self.allows, self.choices)] or self.choices)
        if style is Style.SIMPLE and (simple := self.simple()):
            return random.choice(simple[:5])
        return self._draw_whole(style, random) if self.whole else self._draw_real(style, random)

    def _draw_real(self, style: Style, random: Random) -> fmpq:
        bottom = random.choice((11, 13, 17, 19))
        part = fmpq(
            random.randrange(bottom // 4 + 1 if style is Style.PLAIN else 1, bottom), bottom
        )
        step = part
        if style is Style.WILD:
            step *= fmpq(10) ** random.randint(-3, 3)
        elif style is not Style.PLAIN:
            step += random.choice((0, 0, 1, 1, 2, 4))
        signs = (1, -1) if style is Style.PLAIN or random.random() < 0.5 else (-1, 1)
        if self.low is not None and self.high is not None and style is not Style.PLAIN:
            share = part / 10 ** random.randint(0, 4) if style is Style.WILD else part
            return self.low + (self.high - self.low) * (share if signs[0] > 0 else 1 - share)
        for sign in signs:
            if self.allows(value := self.anchor + sign * step):
                return value
        if self.low is None or self.high is None:
            return self.anchor + step
        return self.low + (self.high - self.low) * part

    def _draw_whole(self, style: Style, random: Random) -> fmpq:
        start = self.anchor.floor()
        reach = 12 if style is Style.WILD else 6
        offsets = range(-reach, reach + 1)
        if style is Style.PLAIN and start >= 0:
            offsets = range(max(0, 2 - int(start)), max(3, 5 - int(start)))
        for window in (offsets, range(-3, 4)):
            for offset in random.sample(window, len(window)):
                if self.allows(value := fmpq(start + offset)):
                    return value
        return fmpq(start)


ANYWHERE = Region()
POSITIVE = ANYWHERE.above(fmpq(0), strictly=True)
