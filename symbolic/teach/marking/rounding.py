"""Decimals that a student may have rounded, and how far that lets two sides differ.

Each may be off by just under one unit in its last place, which allows for truncation too.
"""

from fractions import Fraction

from symbolic.terms import Number, Term, add, apply, rational, replaced

_ALMOST = Fraction(999, 1000)


def nearly(left: Term, relation: str, right: Term, earlier: Term) -> Term | None:
    """The condition that the sides differ by rounding alone; None if nothing looks rounded.

    Among several decimals, those that are values in the `earlier` line are exact.
    """
    gap, source = left - right, {abs(value) for n in earlier.walk() if (value := rational(n))}
    written = right if left == earlier or relation == "approx" else gap
    numbers = [node for node in written.walk() if isinstance(node, Number)]
    decimals = [n for n in numbers if _looks_rounded(n) or (relation, numbers) == ("approx", [n])]
    rounded = [n for n in decimals if len(decimals) == 1 or n.value not in source]
    if not rounded:
        return None
    return apply("<=", apply("abs", gap), add(*(_effect(n, written) for n in rounded)))


def _places(decimal: Number) -> int:
    return len(decimal.look.spelling.partition(".")[2])


def _looks_rounded(decimal: Number) -> bool:
    """Has it two decimal places, or one and three significant digits?"""
    return _places(decimal) >= 2 or (_places(decimal) == 1 and decimal.value >= 10)


def _effect(decimal: Number, term: Term) -> Term:
    unit = _ALMOST / 10 ** _places(decimal)
    moved = (replaced(term, {decimal: decimal + step}) for step in (unit, -unit))
    return apply("min", *(apply("abs", other - term) for other in moved))
