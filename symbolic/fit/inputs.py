"""Users' numbers as checked arrays, in floating point or exactly. Errors name the argument."""

from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

MAX_SIZE = 1e300
MAX_EXPONENT = 100_000
MAX_ENTRIES = 50_000_000


def within(name: str, size: int, limit: int, unit: str) -> None:
    """Refuse a size past its limit."""
    if size > limit:
        raise ValueError(f"{name}: {size:,} {unit} is past the limit of {limit:,}")


def floats(name: str, value: Any, *dimensions: int) -> Array:
    """Finite floats, not empty, with one of the given numbers of dimensions.

    >>> floats("target", ["9/2", 1], 1)
    array([4.5, 1. ])
    >>> floats("target", [1, float("nan")], 1)
    Traceback (most recent call last):
    ValueError: target must be finite and within ±1e+300, but target[1] is nan
    """
    try:
        given = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must have rows of equal length") from None
    if np.ma.is_masked(value):
        raise ValueError(f"{name} has masked entries; leave them out")
    if given.ndim not in dimensions or not given.size:
        expected = " or ".join(("a number", "a vector", "a matrix")[n] for n in dimensions)
        raise ValueError(f"{name} must be {expected} with entries, but has shape {given.shape}")
    within(name, given.size, MAX_ENTRIES, "entries")
    if given.dtype.kind not in "biuf":
        given = np.reshape([_float(name, entry) for entry in _entries(value)], given.shape)
    array = np.asarray(given, dtype=float)
    if not -MAX_SIZE <= array.min() <= array.max() <= MAX_SIZE:
        place = np.argwhere(~(np.abs(array) <= MAX_SIZE))[0].tolist()
        raise ValueError(
            f"{name} must be finite and within ±{MAX_SIZE}, "
            f"but {name}{place or ''} is {array[*place]}"
        )
    return array


def masses(name: str, value: Any) -> Array:
    """A vector of masses: none negative, and some positive."""
    array = floats(name, value, 1)
    entries = np.array(fractions(name, value)) if is_exact(value) else array
    if entries.min() < 0:
        raise ValueError(f"{name} must hold masses, but {name}[{entries.argmin()}] is negative")
    if not array.any():
        raise ValueError(f"{name} must have some positive mass")
    return array


def is_exact(value: Any) -> bool:
    """Whether the value is written in rationals that floats may not hold."""
    array = np.asarray(value)
    if array.dtype.kind in "iu":
        return bool(np.abs(array).max() > 2**53)
    kinds = (str, Decimal, Rational, float)
    return array.dtype.kind in "OU" and all(
        isinstance(entry, kinds) or hasattr(entry, "_mpf_") for entry in _entries(value)
    )


def fractions(name: str, value: Any) -> list[Fraction]:
    """The entries, row by row and exactly. A float stands for the decimal that it prints as.

    >>> fractions("target", [0.1, "1/3"])
    [Fraction(1, 10), Fraction(1, 3)]
    """
    return [_fraction(name, entry) for entry in _entries(value)]


def _entries(value: Any) -> NDArray[np.object_]:
    return np.asarray(value, dtype=object).ravel()


def _float(name: str, entry: Any) -> float:
    number = _fraction(name, entry) if isinstance(entry, str) else entry
    try:
        return float(number)
    except TypeError:
        raise ValueError(f"{name} must hold real numbers, not {entry!r}") from None
    except OverflowError:
        raise ValueError(f"{name} holds a number past the limit of {MAX_SIZE}") from None


def _fraction(name: str, entry: Any) -> Fraction:
    number = entry.item() if isinstance(entry, np.generic) else entry
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    if hasattr(number, "_mpf_"):
        sign, mantissa, exponent, _ = number._mpf_
        within(name, abs(exponent), 4 * MAX_EXPONENT, "as a binary exponent")
        return Fraction(-int(mantissa) if sign else int(mantissa)) * Fraction(2) ** int(exponent)
    try:
        if "/" in (text := str(number)):
            return Fraction(text)
        if abs((decimal := Decimal(text)).adjusted()) <= MAX_EXPONENT:
            return Fraction(decimal)
    except (ValueError, ArithmeticError):
        raise ValueError(
            f"{name} must hold integers, fractions or decimals, not {entry!r}"
        ) from None
    raise ValueError(f"{name} holds an exponent past the limit of {MAX_EXPONENT:,}")
