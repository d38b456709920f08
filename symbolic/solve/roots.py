"""Numbers with no closed form, each named by a letter and known to any number of digits."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from flint import arb, fmpq, fmpq_poly

from symbolic.normal import Facts
from symbolic.numeric import Evaluator, Point, Real, Value, ball, exact, precision
from symbolic.numeric.roots import Residual, brackets, root_between
from symbolic.proof import inequalities
from symbolic.terms import Apply, ChalkproofError, Term, UnsupportedError, apply, number
from symbolic.terms.operations import NEGATED

_PLACES = 12  # of the decimals between which a root is said to lie
_DIGITS = 60  # to which roots are known when a sign is read from them
_HALVINGS = 20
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


def enclosures(roots: Sequence[Root]) -> list[Term]:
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


def truth(
    condition: Term, facts: Facts, roots: Sequence[Root] = (), *, hard: bool = False
) -> bool | None:
    """Whether a condition holds throughout the facts or fails throughout; None if neither is shown.

    It may name `roots`. With `hard`, the methods for inequalities are tried too.
    """
    sides = [(condition, True)]
    if isinstance(condition, Apply) and condition.op in NEGATED:
        if roots and (sign := sign_at(condition.args[0] - condition.args[1], roots)) is not None:
            return sign in _SIGNS[condition.op]
        sides.append((Apply(NEGATED[condition.op], condition.args), False))
        facts = facts.assuming(*pinned(roots))
    for statement, answer in sides:
        if facts.follows(statement):
            return answer
    return next((answer for s, answer in sides if hard and inequalities.holds(s, facts)), None)


def sign_at(term: Term, roots: Sequence[Root]) -> int | None:
    """The sign of a term in roots and numbers alone, unless it is too near 0 to tell."""
    with precision(4 * _DIGITS):
        error = ball(exact(Fraction(1, 10**_DIGITS))) * arb(0, 1)
        values = {r.name: ball(exact(r.approximation(_DIGITS))) + error for r in roots}
        value = _value(term, values)
        return None if value is None else 1 if value > 0 else -1 if value < 0 else None


def _value(term: Term, values: Mapping[Term, Value]) -> arb | None:
    try:
        value = Evaluator(Point(values)).value(term)
    except ChalkproofError:
        return None
    return ball(value) if isinstance(value, arb | fmpq) and ball(value).is_finite() else None


def crossing(term: Term, name: Term) -> Callable[[int], Fraction] | None:
    """A zero of a function of one real number, between two points at which its signs differ."""

    def residual(x: Real) -> arb | None:
        return _value(term, {name: x})

    def zero(low: Real, high: Real, places: int) -> Fraction:
        with precision(12 * places + 128):
            if (root := root_between(residual, low, high)) is None:
                raise UnsupportedError("a root cannot be computed to so many digits")
            return _fraction(ball(root))

    with precision(4 * _DIGITS):
        changes = brackets(residual, _grid(residual))
    for low, high in changes:
        with suppress(UnsupportedError):  # a pole changes the sign too
            zero(low, high, _PLACES)
            return partial(zero, low, high)
    return None


def _grid(residual: Residual) -> list[fmpq]:
    """Points of many sizes at which a function has a value, close up to the ends of its domain."""
    sizes = [fmpq(3, 7) * fmpq(4) ** k for k in range(-8, 8)]
    has_value = {x: residual(x) is not None for x in sorted([*sizes, *(-x for x in sizes)])}
    grid = [x for x in has_value if has_value[x]]
    for a, b in pairwise(has_value):
        inside, outside = (a, b) if has_value[a] else (b, a)
        for _ in range(_HALVINGS if has_value[a] != has_value[b] else 0):
            middle = (inside + outside) / 2
            if residual(middle) is None:
                outside = middle
            else:
                grid.append(inside := middle)
    return sorted(grid)
