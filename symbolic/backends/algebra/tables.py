"""Which SymPy object stands for each constant, relation and operation of our vocabulary."""

from collections.abc import Callable
from typing import Any

import sympy

CONSTANTS: dict[str, Any] = {
    "pi": sympy.pi,
    "e": sympy.E,
    "infinity": sympy.oo,
    "true": sympy.true,
    "reals": sympy.S.Reals,
    "integers": sympy.S.Integers,
    "naturals": sympy.S.Naturals,
    "naturals0": sympy.S.Naturals0,
    "positives": sympy.Interval.open(0, sympy.oo),
    "nonnegatives": sympy.Interval(0, sympy.oo),
}

# Classes whose operands are ours, in the same order, so that the table reads both ways.
RELATIONS: dict[str, Any] = {
    "=": sympy.Equality,
    "!=": sympy.Unequality,
    "<": sympy.StrictLessThan,
    "<=": sympy.LessThan,
    ">": sympy.StrictGreaterThan,
    ">=": sympy.GreaterThan,
    "in": sympy.Contains,
    "and": sympy.And,
    "or": sympy.Or,
    "not": sympy.Not,
    "set": sympy.FiniteSet,
    "union": sympy.Union,
    "intersection": sympy.Intersection,
    "difference": sympy.Complement,
    "identity": sympy.Identity,
    "hadamard": sympy.HadamardProduct,
    "kronecker": sympy.KroneckerProduct,
}


def _indicator(condition: Any) -> Any:
    if isinstance(condition, sympy.Equality):
        return sympy.KroneckerDelta(*condition.args)
    return sympy.Piecewise((1, condition), (0, True))


def _inner(x: Any, y: Any) -> Any:
    return sympy.trace(x.T * y) if x.is_Matrix else x * y


def _column(*entries: Any) -> Any:
    if any(entry.is_Matrix for entry in entries):
        return sympy.BlockMatrix([[entry] for entry in entries])
    return sympy.ImmutableMatrix(entries)


def _diagonal(first: Any, *rest: Any) -> Any:
    if rest:
        return sympy.ImmutableMatrix(sympy.diag(first, *rest))
    return sympy.DiagMatrix(first) if first.cols == 1 else sympy.DiagonalOf(first)


OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": sympy.Add,
    "neg": lambda x: -x,
    "div": lambda x, y: x / y,
    "root": lambda x, n: x ** (1 / n) if x.is_nonnegative or n.is_even else sympy.real_root(x, n),
    "cases": lambda *parts: sympy.Piecewise(*zip(parts[::2], parts[1::2], strict=True)),
    "indicator": _indicator,
    "tuple": _column,
    "ones": lambda n: sympy.OneMatrix(n, 1),
    "transpose": lambda x: x.T if x.is_Matrix else x,
    "trace": lambda x: sympy.trace(x) if x.is_Matrix else x,
    "det": lambda x: sympy.det(x) if x.is_Matrix else x,
    "diag": _diagonal,
    "inner": _inner,
    "norm": lambda x: sympy.sqrt(_inner(x, x)),
    "range": lambda a, b: sympy.Range(a, b + 1),
    "open": sympy.Interval.open,
    "closed": sympy.Interval,
    "left_open": sympy.Interval.Lopen,
    "right_open": sympy.Interval.Ropen,
}
