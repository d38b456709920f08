"""The distribution of largest entropy with given moments: checks, and the choice of arithmetic."""

from numbers import Integral
from typing import Any, Literal

import numpy as np

from symbolic.fit.errors import NotConverged
from symbolic.fit.inputs import Array, floats, fractions, is_exact, masses, within
from symbolic.fit.results import MaxentFit
from symbolic.fit.rounded import Moments, fit_anywhere, fit_interior

MAX_FEATURES = 2000
MAX_DIGITS = 100_000
MAX_EXACT_ENTRIES = 500_000
# Entries of the features times digits.
MAX_EXACT_WORK = 50_000_000


def maxent(
    features: Any,
    target: Any = None,
    *,
    observations: Any = None,
    base: Any = None,
    digits: int | None = None,
    method: Literal["newton", "scaling"] = "newton",
) -> MaxentFit:
    """The distribution p ∝ base · exp(θ·T) whose features T have the mean `target`.

    `features` has a row for each state, or is a vector if there is one feature. In place of
    `target`, `observations` lists the indices of observed states, and θ is then the maximum
    likelihood estimate. `digits` asks for that many significant digits, as mpmath numbers.
    `method="scaling"` is generalised iterative scaling, which is slow but instructive.

    >>> die = [1, 2, 3, 4, 5, 6]
    >>> maxent(die, 4.5).p.round(3)
    array([0.054, 0.079, 0.114, 0.165, 0.24 , 0.347])
    >>> maxent(die, 6).status, maxent(die, 5.999999).status
    ('boundary', 'interior')
    >>> maxent(die, 6.000001)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    symbolic.fit.errors.Infeasible: no distribution has these moments: ... direction [1.]

    A float within round-off of a face counts as on it. Fractions and decimal strings are exact,
    and so is all input when `digits` is given.
    """
    if method not in ("newton", "scaling"):
        raise ValueError(f"method must be 'newton' or 'scaling', not {method!r}")
    if (target is None) == (observations is None):
        raise ValueError("give exactly one of target and observations")
    table = floats("features", features, 1, 2)
    table = table.reshape(len(table), -1)
    count, size = table.shape
    within("features", size, MAX_FEATURES, "columns")
    if digits is not None:
        if not isinstance(digits, Integral) or isinstance(digits, bool) or digits < 1:
            raise ValueError(f"digits must be a positive integer, not {digits!r}")
        within("digits", digits, min(MAX_DIGITS, MAX_EXACT_WORK // table.size), "digits")
    base = np.ones(count) if base is None else base
    measure = _sized("base", masses("base", base), count, "row")
    if observations is None:
        goal = _sized("target", floats("target", target, 0, 1).ravel(), size, "column")
    else:
        counts = _counts(observations, count)
        goal = counts @ table / counts.sum()

    problem = Moments.of(table, goal, measure)
    # Rounding may have taken a mass to zero, which would change the family.
    faithful = measure.all() or not is_exact(base)
    start = fit_interior(problem) if faithful else None
    if start is not None and method == "scaling":
        start = fit_anywhere(problem, method)
    if digits is None and start is not None:
        return start
    exact = is_exact(features) or is_exact(target) or not faithful or _crowded(table)
    if digits is None and not exact:
        try:
            return fit_anywhere(problem, method)
        except NotConverged:  # Floats cannot resolve this problem, but more digits can.
            if method == "scaling" or table.size > MAX_EXACT_ENTRIES:
                raise
    within("features", table.size, MAX_EXACT_ENTRIES, "entries in exact arithmetic")

    from symbolic.fit.digits import fit_exactly  # FLINT and mpmath load on first need.

    entries = fractions("features", features)
    if observations is None:
        means = fractions("target", target)
    else:
        totals = counts.astype(object) @ np.array(entries).reshape(count, size)
        means = list(totals / int(counts.sum()))
    rounded = np.asarray(target).dtype.kind == "f"
    return fit_exactly(entries, means, fractions("base", base), digits, start, rounded)


def _crowded(table: Array) -> bool:
    """Whether whole numbers are so large that their differences could pass for round-off."""
    if table.size > MAX_EXACT_ENTRIES or (table % 1).any():
        return False
    ranges = np.ptp(table, axis=0)
    return bool(((ranges > 0) & (ranges < 1e-7 * np.abs(table[0]))).any())


def _sized(name: str, vector: Array, length: int, unit: str) -> Array:
    if len(vector) != length:
        raise ValueError(
            f"{name} must have {length} entries, not {len(vector)}: one for each {unit} of "
            "features, which has a row for each state"
        )
    return vector


def _counts(observations: Any, count: int) -> np.typing.NDArray[np.intp]:
    """How often each state was observed."""
    seen = floats("observations", observations, 1)
    if (wrong := (seen < 0) | (seen >= count) | (seen % 1 != 0)).any():
        raise ValueError(
            f"observations must be indices of states, from 0 to {count - 1}, "
            f"but one is {seen[wrong][0]:g}"
        )
    return np.bincount(seen.astype(np.intp), minlength=count)
