"""Vectors and matrices that have their assumed structure by construction, in exact fractions."""

from collections.abc import Callable
from enum import IntEnum, auto

from flint import fmpq

from symbolic.numeric.matrices import Value, add, filled, multiply, power, product, transpose
from symbolic.numeric.reals import Real
from symbolic.terms import ZERO, Apply, Number, Scope, Term, stem


class Structure(IntEnum):
    """Where several are assumed, the latest in this list is built; it implies what it can."""

    GENERAL = auto()
    SYMMETRIC = auto()
    SEMIDEFINITE = auto()
    DEFINITE = auto()
    NEGATIVE_DEFINITE = auto()
    ORTHONORMAL = auto()
    PROJECTION = auto()
    NILPOTENT = auto()


def structures(scope: Scope) -> dict[Term, set[Structure]]:
    """What the assumptions say of each array's structure."""
    found: dict[Term, set[Structure]] = {}
    for fact in scope.facts():
        for sides in (fact.args, fact.args[::-1])[: 2 if fact.op == "=" else 1]:
            if stated := _stated(fact.op, sides):
                found.setdefault(stem(stated[0]), set()).add(stated[1])
    return found


def _stated(relation: str, sides: tuple[Term, ...]) -> tuple[Term, Structure] | None:
    match relation, sides:
        case "succ", (Apply("neg", (a,)), zero) if zero == ZERO:
            return a, Structure.NEGATIVE_DEFINITE
        case "succ" | "succeq", (a, zero) if zero == ZERO:
            return a, Structure.DEFINITE if relation == "succ" else Structure.SEMIDEFINITE
        case "=", (Apply("transpose", (a,)), b) if a == b:
            return a, Structure.SYMMETRIC
        case "=", (Apply("transpose", (a,)), b) if b == a**-1:
            return a, Structure.ORTHONORMAL
        case "=", (Apply("mul", (a, b)), Apply("identity")):
            for first, second in (a, b), (b, a):
                if second == Apply("transpose", (first,)):
                    return first, Structure.ORTHONORMAL
        case "=", (square, a) if square in (a**2, a * a):
            return a, Structure.PROJECTION
        case "=", (Apply("pow", (a, Number())), zero) if zero == ZERO:
            return a, Structure.NILPOTENT
    return None


def built(
    kinds: set[Structure], rows: int, columns: int, entry: Callable[[int, int], Real], seed: int
) -> Value:
    """An array made of the numbers `entry(row, column)`, which count from 0.

    >>> a = built({Structure.ORTHONORMAL}, 2, 2, lambda i, j: fmpq(i + 2 * j + 1), 0)
    >>> multiply(transpose(a), a).tolist()
    [[1, 0], [0, 1]]
    """
    kind = max(kinds, default=Structure.GENERAL)
    rank = 1 + seed % rows
    match kind:
        case Structure.SYMMETRIC:
            return filled(rows, columns, lambda i, j: entry(min(i, j), max(i, j)))
        case Structure.SEMIDEFINITE | Structure.DEFINITE:
            width = rank if kind is Structure.SEMIDEFINITE else rows
            decay = fmpq(1, 16 if seed % 7 == 6 else 1)  # now and then, nearly of rank one
            factor = filled(rows, width, lambda i, j: entry(i, j) * decay**j if j <= i else fmpq(0))
            return multiply(factor, transpose(factor))
        case Structure.NEGATIVE_DEFINITE:
            return multiply(fmpq(-1), built({Structure.DEFINITE}, rows, columns, entry, seed))
        case Structure.ORTHONORMAL:
            size = max(rows, columns)
            turn = product([_reflection(size, entry, j) for j in range(2 + seed % 2)])
            return product([_corner(rows, size), turn, _corner(size, columns)])
        case Structure.PROJECTION:
            basis = filled(rows, rank, entry)
            slant = len(kinds) == 1
            dual = filled(rows, rank, lambda i, j: entry(i, j + rank)) if slant else basis
            return _projection(basis, dual)
        case Structure.NILPOTENT:
            corner = fmpq(len(kinds) == 1)  # with any other of these structures, only 0 is
            return filled(rows, columns, lambda i, j: entry(i, j) * corner * int(i < rank <= j))
    return filled(rows, columns, entry)


def _corner(rows: int, columns: int) -> Value:
    return filled(rows, columns, lambda i, j: fmpq(i == j))


def _projection(basis: Value, dual: Value) -> Value:
    inverse = power(multiply(transpose(dual), basis), fmpq(-1))
    return multiply(multiply(basis, inverse), transpose(dual))


def _reflection(size: int, entry: Callable[[int, int], Real], column: int) -> Value:
    normal = filled(size, 1, lambda i, _: entry(i, column))
    return add(fmpq(1), multiply(fmpq(-2), _projection(normal, normal)))
