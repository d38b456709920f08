"""Numbers with no closed form, each named by a letter and known to any number of digits."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from flint import arb, fmpq, fmpq_poly

from symbolic.derive.optimise.reasoning import truth
from symbolic.numeric import Evaluator, Point, Value, ball, exact, precision
from symbolic.proof.scalar import Facts
from symbolic.terms import Apply, ChalkproofError, Term, UnsupportedError, apply, number

_PLACES = 12  # of the decimals between which a root is said to lie
_DIGITS = 60  # to which roots are known when a sign is read from them
_SIGNS = {"=": (), "!=": (-1, 1), "<": (-1,), "<=": (-1,), ">": (1,), ">=": (1,)}


class Root(NamedTuple):
    name: Term
    equation: Term
    approximation: Callable[[int], Fraction]  # to so many decimal places

    @property
    def bracket(self) -> tuple[Term, Term]:
        """Two conditions that hold the root between decimals."""
        middle, step = round(self.approximation(_PLACES + 2), _PLACES), Fraction(1, 10**_PLACES)
        low, high = number(middle - step), number(middle + step)
        return apply(">", self.name, low), apply("<", self.name, high)


def brackets(roots: Sequence[Root]) -> list[Term]:
    return [condition for root in roots for condition in root.bracket]


def pinned(roots: Sequence[Root]) -> list[Term]:
    """All that the rules of proof can be told of these roots."""
    return [condition for root in roots for condition in (root.equation, *root.bracket)]


def _fraction(value: arb) -> Fraction:
    mantissa, exponent = value.mid().man_exp()
    return Fraction(int(mantissa) * Fraction(2) ** int(exponent))


def polynomial_roots(coefficients: Sequence[Fraction]) -> list[Callable[[int], Fraction]]:
    """The real roots in rising order. FLINT isolates them all, with certainty."""

    def real_roots(places: int) -> list[Fraction]:
        size = max(abs(c / coefficients[-1]) for c in coefficients)
        with precision(4 * places + 64 + int(size).bit_length()):
            found: list[Any] = fmpq_poly([*map(exact, coefficients)]).complex_roots()
            return sorted(_fraction(root.real) for root, _ in found if root.imag == 0)

    def chosen(place: int, places: int) -> Fraction:
        return real_roots(places)[place]

    return [partial(chosen, place) for place in range(len(real_roots(10)))]


def holds_at(condition: Term, facts: Facts, roots: Sequence[Root]) -> bool | None:
    """`truth`, for a condition that may name roots."""
    if roots and isinstance(condition, Apply) and condition.op in _SIGNS:
        if (sign := sign_at(condition.args[0] - condition.args[1], roots)) is not None:
            return sign in _SIGNS[condition.op]
        facts = facts.assuming(*pinned(roots))
    return truth(condition, facts)


def sign_at(term: Term, roots: Sequence[Root]) -> int | None:
    """The sign of a term in roots and numbers alone, unless it is too near 0 to tell."""
    with precision(4 * _DIGITS):
        error = ball(exact(Fraction(1, 10**_DIGITS))) * arb(0, 1)
        values = {r.name: ball(exact(r.approximation(_DIGITS))) + error for r in roots}
        return _sign(term, values)


def _value(term: Term, values: Mapping[Term, Value]) -> arb | None:
    try:
        value = Evaluator(Point(values)).value(term)
    except ChalkproofError:
        return None
    return ball(value) if isinstance(value, arb | fmpq) and ball(value).is_finite() else None


def _sign(term: Term, values: Mapping[Term, Value]) -> int | None:
    value = _value(term, values)
    return None if value is None else 1 if value > 0 else -1 if value < 0 else None


def crossing(term: Term, name: Term) -> Callable[[int], Fraction] | None:
    """A zero of a function of one real number that is continuous where it is defined.

    Opposite signs may have a pole between them, so the function must be bounded there too.
    """
    function = _Function(term, name)
    sizes = [Fraction(3, 7) * Fraction(4) ** k for k in range(-8, 8)]
    ladder = {x: function.sign(x) for x in (*(-x for x in reversed(sizes)), *sizes)}
    for a, b in pairwise(list(ladder)):
        if (ladder[a] is None) != (ladder[b] is None):
            ladder |= function.towards_edge(*((a, b) if ladder[a] else (b, a)))
    for a, b in pairwise(sorted(x for x in ladder if ladder[x])):
        with suppress(UnsupportedError):
            if ladder[a] != ladder[b] and function.is_bounded(*function.narrowed(a, b, _PLACES)):
                return partial(function.zero, a, b)
    return None


class _Function(NamedTuple):
    term: Term
    name: Term

    def sign(self, x: Fraction, places: int = 20) -> int | None:
        with precision(8 * places + 128):
            return _sign(self.term, {self.name: exact(x)})

    def is_bounded(self, low: Fraction, high: Fraction) -> bool:
        with precision(128):
            between = ball(exact(low)).union(ball(exact(high)))
            return _value(self.term, {self.name: between}) is not None

    def towards_edge(self, inside: Fraction, outside: Fraction) -> dict[Fraction, int | None]:
        """The signs at points that close in on the end of the domain."""
        signs = {}
        for _ in range(20):
            middle = (inside + outside) / 2
            signs[middle] = self.sign(middle)
            inside, outside = (middle, outside) if signs[middle] else (inside, middle)
        return signs

    def zero(self, low: Fraction, high: Fraction, places: int) -> Fraction:
        return self.narrowed(low, high, places)[0]

    def narrowed(self, low: Fraction, high: Fraction, places: int) -> tuple[Fraction, Fraction]:
        """By bisection between opposite signs."""
        first = self.sign(low)
        while (high - low) * 10**places > 1:
            x = (low + high) / 2
            if (found := self.sign(x, places)) is None:  # the middle may be the root itself
                x = (low + 2 * high) / 3
                found = self.sign(x, places)
            if found is None:
                raise UnsupportedError("a multiplier cannot be computed to so many digits")
            low, high = (x, high) if found == first else (low, x)
        return low, high
