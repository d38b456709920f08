"""Values: numbers and matrices of them. A vector is a column, and a 1 by 1 matrix is a number.

A bare identity matrix is carried as the number 1, so a number that is added to a square matrix
stands for that multiple of the identity.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from flint import arb, arb_mat, fmpq, fmpq_mat

from symbolic.numeric import reals
from symbolic.numeric.outcomes import Imprecise, Uncomputable, Undefined
from symbolic.numeric.reals import NOUGHT, UNIT, Real, ball
from symbolic.terms import ShapeError

Matrix = fmpq_mat | arb_mat
Value = Real | Matrix
Rows = list[list[Real]]
_EXACT_POWER = 32


def matrix(rows: Sequence[Sequence[Real]]) -> Value:
    """The value with these rows.

    >>> shape(matrix([[UNIT, NOUGHT]])), matrix([[UNIT]])
    ((1, 2), 1)
    """
    grid: list[list[Any]] = [list(row) for row in rows]
    if not grid or any(len(row) != len(grid[0]) for row in grid):
        raise ShapeError("the rows of a matrix differ in length")
    is_exact = all(isinstance(entry, fmpq) for row in grid for entry in row)
    return _collapsed(fmpq_mat(grid) if is_exact else arb_mat(grid))


def _collapsed(a: Matrix) -> Value:
    return a[0, 0] if a.nrows() == a.ncols() == 1 else a


def entries(a: Value) -> Rows:
    rows: Any = [[a]] if isinstance(a, Real) else a.tolist()
    return list(rows)


def flat(a: Value) -> list[Real]:
    found: Any = [a] if isinstance(a, Real) else a.entries()
    return list(found)


def shape(a: Value) -> tuple[int, int]:
    return (1, 1) if isinstance(a, Real) else (a.nrows(), a.ncols())


def real(a: Value) -> Real:
    if isinstance(a, Real):
        return a
    raise Uncomputable("a vector or matrix stands where a number is needed")


def place(array: Value, indices: tuple[int, ...]) -> tuple[int, int]:
    """The row and column, from 0, that subscripts from 1 name."""
    rows, columns = shape(array)
    found = [index - 1 for index in indices]
    if len(found) == 1 and 1 in (rows, columns):
        found = [found[0], 0] if columns == 1 else [0, found[0]]
    if len(found) != 2:
        raise Uncomputable("a matrix needs two subscripts")
    if not (0 <= found[0] < rows and 0 <= found[1] < columns):
        raise Undefined("a subscript is outside its array")
    return found[0], found[1]


def mapped(function: Callable[[Real], Real], a: Value) -> Value:
    return matrix([[function(entry) for entry in row] for row in entries(a)])


def filled(rows: int, columns: int, entry: Callable[[int, int], Real]) -> Value:
    return matrix([[entry(i, j) for j in range(columns)] for i in range(rows)])


def widened(a: Value, rows: int, columns: int) -> Value:
    """`a` at this size: a number becomes a multiple of the identity, and zero has any shape."""
    if shape(a) == (rows, columns):
        return a
    if isinstance(a, Real) and (rows == columns or a == 0):
        return filled(rows, columns, lambda i, j: a if i == j else NOUGHT)
    raise ShapeError("a {} by {} array meets a {} by {} array".format(*shape(a), rows, columns))


def alike(a: Value, b: Value) -> tuple[Value, Value]:
    rows, columns = shape(b if isinstance(a, Real) else a)
    return widened(a, rows, columns), widened(b, rows, columns)


def add(a: Value, b: Value) -> Value:
    pair: Any = (a, b) if isinstance(a, Real) and isinstance(b, Real) else alike(a, b)
    total: Value = pair[0] + pair[1]
    return total


def multiply(a: Any, b: Any) -> Value:
    if isinstance(a, Real) and isinstance(b, Real):
        return a * b
    if isinstance(a, Real) or isinstance(b, Real):
        factor, array = (a, b) if isinstance(a, Real) else (b, a)
        return _collapsed((arb_mat(array) if isinstance(factor, arb) else array) * factor)
    if a.ncols() != b.nrows():
        raise ShapeError(f"a factor with {a.ncols()} columns multiplies one with {b.nrows()} rows")
    return _collapsed(a * b)


def product(factors: Sequence[Value]) -> Value:
    """A run that comes to a number, such as x^T y, may stand anywhere in a product."""
    scale: Value = UNIT
    waiting: list[Value] = []
    for factor in factors:
        while waiting and not isinstance(factor, Real) and shape(waiting[-1])[1] == factor.nrows():
            factor = multiply(waiting.pop(), factor)
        if isinstance(factor, Real):
            scale = multiply(scale, factor)
        else:
            waiting.append(factor)
    for factor in waiting:
        scale = multiply(scale, factor)
    return scale


def transpose(a: Value) -> Value:
    return a if isinstance(a, Real) else a.transpose()


def _square(a: Matrix) -> Matrix:
    if a.nrows() != a.ncols():
        raise ShapeError(f"a {a.nrows()} by {a.ncols()} array is not square")
    return a


def det(a: Value) -> Real:
    return a if isinstance(a, Real) else _square(a).det()


def trace(a: Value) -> Real:
    rows = entries(a if isinstance(a, Real) else _square(a))
    return sum((row[i] for i, row in enumerate(rows)), NOUGHT)


def _inverse(a: Matrix) -> Matrix:
    try:
        return _square(a).inv()
    except ZeroDivisionError:
        failure = Undefined if isinstance(a, fmpq_mat) else Imprecise
        raise failure("a matrix has no inverse") from None


def power(a: Value, exponent: Real) -> Value:
    if isinstance(a, Real):
        return reals.power(a, exponent)
    count = reals.whole(exponent)
    if count is None:
        return _real_power(_square(a), exponent)
    if abs(count) > 1 << 20:
        raise Uncomputable("a matrix is raised to too high a power")
    factor: Any = _inverse(a) if count < 0 else _square(a)
    found: Value = (factor if abs(count) <= _EXACT_POWER else arb_mat(factor)) ** abs(count)
    return found


def _real_power(a: Any, exponent: Real) -> Value:
    """The principal one, of a matrix whose eigenvalues are positive and distinct."""
    try:
        roots, left, right = arb_mat(a).eig(left=True, right=True)
    except ValueError:
        raise Imprecise("the eigenvalues of a matrix could not be told apart") from None
    if not all(root.real > 0 and root.imag.contains(0) for root in roots):
        raise Uncomputable("a fractional power of a matrix needs positive eigenvalues")
    powers: Any = _diag(*(root.real ** ball(exponent) for root in roots))
    found: Value = (right * powers * left).real
    return found


def exponential(a: Value) -> Value:
    return ball(a).exp() if isinstance(a, Real) else arb_mat(_square(a)).exp()


def blocks(grid: Sequence[Sequence[Value]]) -> Value:
    """A matrix of blocks, in which a number beside larger blocks is a multiple of the identity."""
    if any(len(row) != len(grid[0]) for row in grid):
        raise ShapeError("the rows of a matrix differ in length")
    widths = [max(shape(block)[1] for block in column) for column in zip(*grid, strict=True)]
    rows: Rows = []
    for band in grid:
        height = max(shape(block)[0] for block in band)
        parts = [entries(widened(b, height, w)) for b, w in zip(band, widths, strict=True)]
        rows += [[entry for part in parts for entry in part[i]] for i in range(height)]
    return matrix(rows)


def _diag(*args: Value) -> Value:
    if len(args) == 1 and min(shape(args[0])) > 1:
        return matrix([[row[i]] for i, row in enumerate(entries(args[0])) if i < len(row)])
    parts: Sequence[Value] = flat(args[0]) if len(args) == 1 else args
    return blocks(
        [[a if i == j else NOUGHT for j in range(len(parts))] for i, a in enumerate(parts)]
    )


def _rank(a: Value) -> Real:
    if isinstance(a, Real):
        return fmpq(abs(reals.sign(a)))
    if isinstance(a, fmpq_mat):
        return fmpq(a.rank())
    tall = a if a.nrows() >= a.ncols() else a.transpose()
    if not det(tall.transpose() * tall) > 0:
        raise Imprecise("balls can show the rank of a matrix only if it is full")
    return fmpq(tall.ncols())


def _hadamard(a: Value, b: Value) -> Value:
    if shape(a) != shape(b):
        raise ShapeError("an entrywise product needs two arrays of one size")
    left, right = entries(a), entries(b)
    return filled(*shape(a), lambda i, j: left[i][j] * right[i][j])


def inner(a: Value, b: Value) -> Real:
    return sum(flat(_hadamard(a, b)), NOUGHT)


def _kronecker(a: Value, b: Value) -> Value:
    return blocks([[multiply(entry, b) for entry in row] for row in entries(a)])


def norm(a: Value, order: Value | None = None) -> Real:
    """Euclidean or Frobenius by default; with an order, a matrix gets the induced norm."""
    sizes = [reals.magnitude(entry) for entry in flat(a)]
    if order is None:
        return reals.square_root(sum((reals.power(x, fmpq(2)) for x in sizes), NOUGHT))
    p = real(order)
    if min(shape(a)) > 1:
        return induced_norm(a, p)
    if reals.is_infinite(p):
        return reals.greatest(*sizes) if p > 0 else reals.least(*sizes)
    if p == 0:
        return fmpq(sum(map(reals.sign, sizes)))
    return reals.power(sum((reals.power(x, p) for x in sizes), NOUGHT), 1 / p)


def induced_norm(a: Value, p: Real) -> Real:
    if p == 2 and min(shape(a)) == 1:
        return norm(a)
    if p == 2:
        return reals.square_root(reals.greatest(*_eigenvalues(multiply(transpose(a), a))))
    if p == 1 or reals.is_infinite(p):
        lines = entries(mapped(reals.magnitude, transpose(a) if p == 1 else a))
        return reals.greatest(*(sum(line, NOUGHT) for line in lines))
    raise Uncomputable("this norm of a matrix is not supported")


def _eigenvalues(a: Value) -> list[Real]:
    if isinstance(a, Real):
        return [a]
    array: Any = _square(a)
    if isinstance(array, fmpq_mat):
        polynomial: Any = array.charpoly()
        roots = [root for root, _ in polynomial.complex_roots()]
    else:
        try:
            roots = array.eig(multiple=True)
        except ValueError:
            raise Imprecise("the eigenvalues of a matrix could not be told apart") from None
    if not all(root.imag.contains(0) for root in roots):
        raise Undefined("a matrix has eigenvalues that are not real")
    return [reals.sharpened(ball(root.real)) for root in roots]


def _eigenvalue(choose: Callable[..., Real], a: Value) -> Real:
    return choose(*_eigenvalues(a))


def _vec(a: Value) -> Value:
    return matrix([[entry] for entry in flat(transpose(a))])


OPERATIONS: dict[str, Callable[..., Value]] = {
    "tuple": lambda *parts: blocks([[part] for part in parts]),
    "transpose": transpose,
    "trace": trace,
    "det": det,
    "diag": _diag,
    "rank": _rank,
    "norm": norm,
    "inner": inner,
    "kronecker": _kronecker,
    "hadamard": _hadamard,
    "vec": _vec,
    "largest_eigenvalue": partial(_eigenvalue, reals.greatest),
    "smallest_eigenvalue": partial(_eigenvalue, reals.least),
}
