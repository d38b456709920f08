"""Linear consequences of inequalities, by Fourier-Motzkin elimination.

Each monomial counts as a variable of its own. A sum of inequalities with positive weights holds,
so any subset of the derived rows is sound.
"""

from collections.abc import Callable
from fractions import Fraction
from math import inf
from typing import NamedTuple

from symbolic.normal.intervals import Interval
from symbolic.normal.ring import Monomial, Rational

_MOST_ROWS, _MOST_PAIRED = 60, 8


class Row(NamedTuple):
    """Says that the weighted sum is >= 0, or > 0. The key () is the constant, None the target."""

    weights: dict[Monomial | None, Rational]
    strict: bool = False


def extent(
    target: dict[Monomial, Rational], rows: list[Row], span: Callable[[Monomial], Interval]
) -> Interval:
    """The values that the target can take, given the rows and each monomial's own span."""
    variables, rows = _connected(target, rows)
    if not rows:
        return Interval()
    for variable in variables:
        for side, end, is_open in span(variable).bounds():
            rows.append(Row({variable: side, (): -side * end}, is_open))
    rows += [Row({None: -side, **{m: side * c for m, c in target.items()}}) for side in (1, -1)]
    while variables:
        variable = min(variables, key=lambda v: sum(v in row.weights for row in rows))
        variables.remove(variable)
        rows = _without(variable, rows)
    found = Interval()
    for weights, strict in rows:
        if slope := weights.get(None):
            end = Fraction(-weights.get((), 0), slope)
            half = Interval(end, inf, strict) if slope > 0 else Interval(-inf, end, False, strict)
            found = found.meet(half)
    return found


def _connected(
    target: dict[Monomial, Rational], rows: list[Row]
) -> tuple[list[Monomial], list[Row]]:
    variables = [monomial for monomial in target if monomial]
    taken: dict[int, Row] = {}
    for variable in variables:  # grows as it is read
        for place, row in enumerate(rows):
            if variable in row.weights and place not in taken:
                taken[place] = row
                variables += [m for m in row.weights if m and m not in variables]
    return variables, list(taken.values())


def _without(variable: Monomial, rows: list[Row]) -> list[Row]:
    kept = [row for row in rows if variable not in row.weights]
    above = [row for row in rows if row.weights.get(variable, 0) > 0]
    below = [row for row in rows if row.weights.get(variable, 0) < 0]
    for up, up_strict in above[:_MOST_PAIRED]:
        for down, down_strict in below[:_MOST_PAIRED]:
            a, b = -down[variable], up[variable]
            weights = {m: w for m in up | down if (w := a * up.get(m, 0) + b * down.get(m, 0))}
            if any(m != () for m in weights):
                kept.append(Row(weights, up_strict or down_strict))
    return sorted(kept, key=lambda row: len(row.weights))[:_MOST_ROWS]
