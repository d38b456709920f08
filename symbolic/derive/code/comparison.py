"""Holding a formula to the function that it claims to show, at seeded sample points."""

import warnings
from typing import Any

import numpy as np

from symbolic.derive.code.program import Kind, Program
from symbolic.numeric import Value, entries, precision
from symbolic.numeric.sampling import Style, points
from symbolic.terms import (
    ChalkproofError,
    Definition,
    Scope,
    Symbol,
    Term,
    apply,
    array_of,
    number,
    substitute,
)

_TRIALS, _ENOUGH, _SIZE, _LENGTH = 40, 5, 3, 8
_STYLES = (Style.PLAIN, Style.MIXED, Style.PLAIN, Style.SMALL)
_SHAPES = {Kind.VECTOR: (_SIZE,), Kind.MATRIX: (_SIZE, _SIZE)}


def confirm(program: Program, definition: Definition) -> None:
    """Raise unless the two agree wherever the function gives a real value."""
    kinds = dict(zip(definition.head.args[1:], program.kinds.values(), strict=True))
    known = [array_of(name, *_SHAPES[kind]) for name, kind in kinds.items() if kind in _SHAPES]
    wholes = (name for name, kind in kinds.items() if kind is Kind.WHOLE)
    known += [apply("in", name, apply("range", 0, 6)) for name in wholes]
    terms = [_entries(name) if kind is Kind.FAMILY else name for name, kind in kinds.items()]
    body, agreed = substitute(definition.body, {Symbol(program.length): number(_LENGTH)}), 0
    for point in points(terms, Scope(tuple(known)), _TRIALS, _STYLES):
        with precision(128):
            values = map(_as_argument, map(point.value, terms), kinds.values())
            arguments = dict(zip(program.kinds, values, strict=True))
            if (expected := _result(program, arguments)) is None:
                continue
            try:
                found = np.ravel(_as_argument(point.value(body), Kind.MATRIX))
            except ChalkproofError as error:
                raise program.refusal(
                    f"at {arguments} its rendering has no value: {error}"
                ) from error
        if found.shape != expected.shape or not np.allclose(found, expected, 1e-7, 1e-11):
            raise program.refusal(f"at {arguments} it gives {expected}, its rendering {found}")
        agreed += 1
    if agreed < _ENOUGH:
        raise program.refusal("it gives no real values at our sample points to compare with")


def _entries(family: Term) -> Term:
    return apply("tuple", *(apply("index", family, place) for place in range(_LENGTH)))


def _as_argument(value: Value, kind: Kind) -> Any:
    table = np.array([[float(entry) for entry in row] for row in entries(value)])
    if kind in (Kind.REAL, Kind.WHOLE):
        return int(table.item()) if kind is Kind.WHOLE else table.item()
    return table if kind is Kind.MATRIX else table.ravel()


def _result(program: Program, arguments: dict[str, Any]) -> Any:
    """None outside the function's own domain."""
    try:
        with warnings.catch_warnings(action="ignore"):
            result = np.ravel(program.function(**arguments))
            is_real = not np.iscomplexobj(result) and np.isfinite(result.astype(float)).all()
    except Exception:  # whatever the author's code raises there
        return None
    return result.astype(float) if is_real else None
