"""Relations between values. Balls that overlap settle nothing."""

from collections.abc import Iterable
from itertools import combinations
from math import log10

from flint import ctx, fmpq

from symbolic.numeric.matrices import Value, add, alike, det, entries, flat, matrix, transpose
from symbolic.numeric.outcomes import Truth
from symbolic.numeric.reals import NOUGHT, Real, ball, is_infinite, size

COMPARISONS = frozenset({"=", "!=", "<", "<=", ">", ">=", "succ", "succeq"})


def every(truths: Iterable[Truth]) -> Truth:
    """Stops at the first that is false."""
    result = Truth.TRUE
    for truth in truths:
        if truth is Truth.FALSE:
            return truth
        result = result if truth is Truth.TRUE else truth
    return result


def compare(relation: str, left: Value, right: Value) -> Truth:
    """Arrays are compared entry by entry, except by `succ` and `succeq`.

    >>> from flint import arb
    >>> compare("<", fmpq(3), arb.pi()), compare("=", arb.pi(), arb.pi())
    (<Truth.TRUE: 2>, <Truth.UNKNOWN: 1>)
    """
    if relation == "!=":
        return ~compare("=", left, right)
    if relation in ("succ", "succeq"):
        return _definite(">" if relation == "succ" else ">=", add(left, -right))
    if not (isinstance(left, Real) and isinstance(right, Real)):
        pairs = zip(*map(flat, alike(left, right)), strict=True)
        return every(compare(relation, a, b) for a, b in pairs)
    if relation in (">", ">="):
        left, right = right, left
    if relation == "=":
        return Truth.given(left == right, left < right or left > right)
    if relation in ("<", ">"):
        return Truth.given(left < right, left >= right)
    return Truth.given(left <= right, left > right)


def _definite(relation: str, a: Value) -> Truth:
    """Sylvester's criterion: the leading minors for definite, all principal ones for semi."""
    rows, places = entries(a), range(len(entries(a)))
    if compare("=", a, transpose(a)) is Truth.FALSE:
        return Truth.FALSE
    if relation == ">":
        choices = [tuple(places[: count + 1]) for count in places]
    else:
        choices = [chosen for count in places for chosen in combinations(places, count + 1)]
    minors = (det(matrix([[rows[i][j] for j in chosen] for i in chosen])) for chosen in choices)
    return every(compare(relation, minor, NOUGHT) for minor in minors)


def agreement(left: Value, right: Value) -> int:
    """The decimal digits that two values are known to share; decimal places, if both may be zero.

    >>> agreement(fmpq(22, 7), fmpq(355, 113))
    3
    """
    pairs = list(zip(*map(flat, alike(left, right)), strict=True))
    pairs = [(a, b) for a, b in pairs if not (is_infinite(a) and a == b)]
    if not all(ball(a - b).is_finite() for a, b in pairs):
        return 0
    scale = max((size(x) for pair in pairs for x in pair if x > 0 or x < 0), default=0)
    bits = min((scale - size(a - b) for a, b in pairs), default=ctx.prec)
    return int(max(0, min(bits, ctx.prec)) * log10(2))


def show(value: Value, digits: int = 6) -> str:
    """A value as short text for people.

    >>> show(fmpq(1, 3)), show(fmpq(10**9, 3)), show(matrix([[fmpq(1)], [fmpq(2)]]))
    ('1/3', '3.33333e+8', '[1, 2]')
    """
    if not isinstance(value, Real):
        lines = [", ".join(show(entry, digits) for entry in row) for row in entries(value)]
        return "[" + ", ".join(x if value.ncols() == 1 else f"[{x}]" for x in lines) + "]"
    if isinstance(value, fmpq) and value.height_bits() <= (50 if value.q == 1 else 17):
        return str(value)
    if is_infinite(value):
        return "infinity" if value > 0 else "-infinity"
    if not (value > 0 or value < 0):
        return "0" if size(value) < 0 else "too uncertain to show"
    figures, mark, exponent = ball(value).mid().str(digits, radius=False).partition("e")
    return (figures.rstrip("0").rstrip(".") if "." in figures else figures) + mark + exponent
