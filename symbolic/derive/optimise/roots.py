"""Numbers with no closed form, each named by a letter and known to any number of digits."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from flint import arb, fmpq, fmpq_poly

from symbolic.numeric import Evaluator, Point, Value, ball, exact, precision
from symbolic.terms import ChalkproofError, Term, UnsupportedError, apply, number

_DIGITS = 60  # to which roots are known when a sign is read from them


class Root(NamedTuple):
    name: Term
    equation: Term
    approximation: Callable[[int], Fraction]  # to so many decimal places

    def bracket(self, places: int) -> tuple[Term, Term]:
        """Two conditions that hold the root between decimals."""
        middle, step = round(self.approximation(places + 2), places), Fraction(1, 10**places)
        low, high = number(middle - step), number(middle + step)
        return apply(">", self.name, low), apply("<", self.name, high)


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


def sign_at(term: Term, roots: Sequence[Root]) -> int | None:
    """The sign of a term in roots and numbers alone, unless it is too near 0 to tell."""
    with precision(4 * _DIGITS):
        error = ball(exact(Fraction(1, 10**_DIGITS))) * arb(0, 1)
        values = {r.name: ball(exact(r.approximation(_DIGITS))) + error for r in roots}
        return _sign(term, values)


def _sign(term: Term, values: Mapping[Term, Value]) -> int | None:
    try:
        value = Evaluator(Point(values)).value(term)
    except ChalkproofError:
        return None
    if not isinstance(value, arb | fmpq):
        return None
    return 1 if value > 0 else -1 if value < 0 else None


def crossing(term: Term, name: Term) -> Callable[[int], Fraction] | None:
    """A zero of a continuous function of one real number, by bisection between opposite signs."""

    def sign(x: Fraction, places: int = 20) -> int | None:
        with precision(8 * places + 128):
            return _sign(term, {name: exact(x)})

    sizes = [Fraction(3, 7) * Fraction(4) ** k for k in range(-8, 8)]
    ladder = [(x, s) for x in (*(-x for x in reversed(sizes)), *sizes) if (s := sign(x))]
    pairs = ((a, b, s) for (a, s), (b, t) in pairwise(ladder) if s != t)
    if (pair := next(pairs, None)) is None:
        return None

    def approximation(places: int) -> Fraction:
        low, high, first = pair
        while (high - low) * 10**places > 1:
            # Off the middle if need be, so as not to land on the root itself.
            trials = ((x, sign(x, places)) for x in ((low + high) / 2, (low + 2 * high) / 3))
            x, found = next(((x, s) for x, s in trials if s), (low, None))
            if found is None:
                raise UnsupportedError("a multiplier cannot be computed to so many digits")
            low, high = (x, high) if found == first else (low, x)
        return low

    return approximation
