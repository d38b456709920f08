"""Intervals with exact ends, each open or closed, and sets of signs.

Every operation returns a superset of the values that it can take.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor, inf
from typing import NamedTuple

from flint import arb, fmpq

from symbolic.precision import precision

End = int | Fraction | float  # a float is infinite

# A set of possible signs is a union of these bits.
MINUS, NIL, PLUS = 1, 2, 4
ANY = MINUS | NIL | PLUS
SIGNS = {"<": MINUS, "<=": MINUS | NIL, "=": NIL, "!=": MINUS | PLUS, ">=": NIL | PLUS, ">": PLUS}
RELATIONS = {signs: relation for relation, signs in SIGNS.items()}

_BITS = 96
_MOST_EXPONENT = 2000
_SHORT = 10**6  # the largest denominator of a short end


def is_unsigned(signs: int) -> bool:
    """May it be either positive or negative?"""
    return signs | NIL == ANY


def negated(signs: int) -> int:
    return signs & NIL | (PLUS if signs & MINUS else 0) | (MINUS if signs & PLUS else 0)


def multiplied(a: int, b: int) -> int:
    return (NIL if a & NIL and b else 0) | (b if a & PLUS else 0) | (negated(b) if a & MINUS else 0)


def _plus(a: End, b: End) -> End:
    return a if isinstance(a, float) else b if isinstance(b, float) else a + b


def _times(a: End, a_open: bool, b: End, b_open: bool) -> tuple[End, bool]:
    if not a or not b:
        return 0, (a_open or a != 0) and (b_open or b != 0)
    if isinstance(a, float) or isinstance(b, float):
        return inf if (a > 0) == (b > 0) else -inf, True
    return a * b, a_open or b_open


class Interval(NamedTuple):
    low: End = -inf
    high: End = inf
    low_open: bool = False
    high_open: bool = False

    @property
    def signs(self) -> int:
        low, high = self.low, self.high
        has_zero = (low < 0 or (low == 0 and not self.low_open)) and (
            high > 0 or (high == 0 and not self.high_open)
        )
        return (MINUS if low < 0 else 0) | (NIL if has_zero else 0) | (PLUS if high > 0 else 0)

    @property
    def is_empty(self) -> bool:
        return self.low > self.high or (self.low == self.high and (self.low_open or self.high_open))

    @property
    def is_bounded(self) -> bool:
        return not isinstance(self.low, float) and not isinstance(self.high, float)

    def bounds(self) -> list[tuple[int, int | Fraction, bool]]:
        """Each finite end, after the side on which the interval lies, and whether it is open."""
        ends = ((1, self.low, self.low_open), (-1, self.high, self.high_open))
        return [(side, end, is_open) for side, end, is_open in ends if not isinstance(end, float)]

    def rounded(self) -> Interval:
        """With the long ends that come from balls rounded outwards."""
        low, high = self.low, self.high
        if isinstance(low, Fraction) and low.denominator > _SHORT:
            low = Fraction(floor(low * _SHORT), _SHORT)
        if isinstance(high, Fraction) and high.denominator > _SHORT:
            high = Fraction(ceil(high * _SHORT), _SHORT)
        return self._replace(low=low, high=high)

    def meet(self, other: Interval) -> Interval:
        low, low_open = max((self.low, self.low_open), (other.low, other.low_open))
        high, closed = min((self.high, not self.high_open), (other.high, not other.high_open))
        return Interval(low, high, low_open, not closed)

    def having(self, signs: int) -> Interval:
        """The part with these signs, as far as an interval can say."""
        if signs == ANY:
            return self
        signs &= self.signs
        low, high = -inf if signs & MINUS else 0, inf if signs & PLUS else 0
        return self.meet(Interval(low, high, not signs & NIL, not signs & NIL))

    def plus(self, other: Interval) -> Interval:
        return Interval(
            _plus(self.low, other.low),
            _plus(self.high, other.high),
            self.low_open or other.low_open,
            self.high_open or other.high_open,
        )

    def scaled(self, factor: End) -> Interval:
        """By a factor that is not zero."""
        if factor == 1:
            return self
        low, high = (_times(end, False, factor, False)[0] for end in self[:2])
        if factor > 0:
            return Interval(low, high, self.low_open, self.high_open)
        return Interval(high, low, self.high_open, self.low_open)

    def times(self, other: Interval) -> Interval:
        corners = [
            _times(*mine, *theirs)
            for mine in ((self.low, self.low_open), (self.high, self.high_open))
            for theirs in ((other.low, other.low_open), (other.high, other.high_open))
        ]
        low, low_open = min(corners)
        high, closed = max((end, not is_open) for end, is_open in corners)
        has_zero = (self.signs | other.signs) & NIL
        return Interval(
            low,
            high,
            low_open and not (low == 0 and has_zero),
            not closed and not (high == 0 and has_zero),
        )

    def magnitude(self) -> Interval:
        if self.low >= 0:
            return self
        if self.high <= 0:
            return self.scaled(-1)
        high, closed = max((-self.low, not self.low_open), (self.high, not self.high_open))
        return Interval(0, high, False, not closed)

    def power(self, count: int) -> Interval:
        if count == 1:
            return self
        base = self if count % 2 else self.magnitude()
        return Interval(base.low**count, base.high**count, base.low_open, base.high_open)

    def reciprocal(self) -> Interval:
        """Of the members that are not zero."""
        if self.low < 0 < self.high or self.low == 0 == self.high:
            return Interval()
        if self.low < 0:
            return self.scaled(-1).reciprocal().scaled(-1)
        low = 0 if isinstance(self.high, float) or not self.high else 1 / Fraction(self.high)
        high = 1 / Fraction(self.low) if self.low else inf
        return Interval(low, high, self.high_open or not low, self.low_open)

    def whole(self) -> Interval:
        """The hull of the integers in it."""
        low, high = self.low, self.high
        if not isinstance(low, float):
            low = floor(low) + 1 if self.low_open else ceil(low)
        if not isinstance(high, float):
            high = ceil(high) - 1 if self.high_open else floor(high)
        return Interval(low, high)

    def rising(self, function: Callable[[arb], arb]) -> Interval:
        """The image under a strictly increasing function."""
        low = Interval() if isinstance(self.low, float) else point(self.low).image(function)
        high = Interval() if isinstance(self.high, float) else point(self.high).image(function)
        return Interval(low.low, high.high, self.low_open, self.high_open)

    def image(self, function: Callable[[arb], arb]) -> Interval:
        """The image under any function of balls."""
        if not self.is_bounded:
            return Interval()
        with precision(_BITS):
            low, high = (arb(fmpq(*end.as_integer_ratio())) for end in self[:2])
            ball = function(low if self.low == self.high else low.union(high))
            if not ball.is_finite():
                return Interval()
            return Interval(_rounded_down(ball.lower()), -_rounded_down(-ball.upper()))


def point(value: End) -> Interval:
    return Interval(value, value)


def _rounded_down(exact: arb) -> End:
    mantissa, exponent = map(int, exact.man_exp())
    if exponent > _MOST_EXPONENT:
        return 1 << _MOST_EXPONENT if mantissa > 0 else -inf
    if exponent < -_MOST_EXPONENT:
        return 0 if mantissa > 0 else Fraction(mantissa, 1 << _MOST_EXPONENT)
    return mantissa << exponent if exponent >= 0 else Fraction(mantissa, 1 << -exponent)
