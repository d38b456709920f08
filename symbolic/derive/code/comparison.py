"""Holding a formula to the function that it claims to show, at seeded sample points."""

import warnings
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from symbolic.derive.code.program import Kind, Program
from symbolic.numeric import Evaluator, Point, Value, entries, exact, matrix, precision
from symbolic.terms import ChalkproofError, Definition, Scope, Shapes, Symbol, Term, array_of

_TRIALS, _ENOUGH, _SIZE = 40, 5, 3
_RANGES = ((0, 1), (1, 6), (-4, 4))
_SHAPES = {Kind.FAMILY: (8,), Kind.VECTOR: (_SIZE,), Kind.MATRIX: (_SIZE, _SIZE)}


class _Arguments(Point):
    def __init__(self, values: dict[Term, Any], sequences: list[Term]) -> None:
        super().__init__({k: _value(v) for k, v in values.items() if k not in sequences})
        self.sequences = {name: values[name] for name in sequences}

    def entry(self, family: Symbol, indices: tuple[Any, ...]) -> Value:
        return _value(self.sequences[family][tuple(map(int, indices))])


def confirm(program: Program, definition: Definition) -> None:
    """Raise unless the two agree wherever the function gives a real value."""
    random, agreed = Random(0), 0
    names = definition.head.args[1:]
    kinds = dict(zip(names, program.kinds.values(), strict=True))
    sequences = [name for name, kind in kinds.items() if kind is Kind.FAMILY]
    arrays = (
        array_of(name, *_SHAPES[kind])
        for name, kind in kinds.items()
        if kind in (Kind.VECTOR, Kind.MATRIX)
    )
    shapes = Shapes(Scope(tuple(arrays)))
    for _ in range(_TRIALS):
        arguments = {name: _drawn(kind, random) for name, kind in program.kinds.items()}
        expected = _result(program, arguments)
        if expected is None:
            continue
        values = dict(zip(names, arguments.values(), strict=True))
        values[Symbol(program.length)] = _SHAPES[Kind.FAMILY][0]
        try:
            with precision(128):
                value = Evaluator(_Arguments(values, sequences), shapes).value(definition.body)
                found = np.array([float(entry) for row in entries(value) for entry in row])
        except (ChalkproofError, LookupError) as error:
            raise program.refusal(f"at {arguments} its rendering has no value: {error}") from error
        if found.shape != expected.shape or not np.allclose(found, expected, 1e-7, 1e-11):
            raise program.refusal(f"at {arguments} it gives {expected}, its rendering {found}")
        agreed += 1
    if agreed < _ENOUGH:
        raise program.refusal("it gives no real values at our sample points to compare with")


def _drawn(kind: Kind, random: Random) -> Any:
    if kind is Kind.WHOLE:
        return random.randint(0, 6)
    low, high = random.choice(_RANGES)
    if kind is Kind.REAL:
        return random.uniform(low, high)
    return np.random.default_rng(random.getrandbits(32)).uniform(low, high, _SHAPES[kind])


def _result(program: Program, arguments: dict[str, Any]) -> Any:
    """None outside the function's own domain."""
    try:
        with warnings.catch_warnings(action="ignore"):
            result = np.ravel(program.function(**arguments))
            is_real = not np.iscomplexobj(result) and np.isfinite(result.astype(float)).all()
    except Exception:  # whatever the author's code raises there
        return None
    return result.astype(float) if is_real else None


def _value(given: Any) -> Value:
    if np.ndim(given) == 0:
        return exact(Fraction(given))
    return matrix([[exact(Fraction(x)) for x in np.ravel(row)] for row in given])
