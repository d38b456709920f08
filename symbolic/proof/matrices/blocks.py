"""Matrices that are written out, in entries or in blocks, multiplied as such.

A claim between them becomes one claim for each block. Inverses and determinants of two by two
blocks go by the Schur complement of a corner that is known to be invertible.
"""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Number,
    ShapeError,
    Shapes,
    Term,
    UnsupportedError,
    add,
    apply,
    has,
    is_op,
    minus,
    mul,
    rational,
    sqrt,
    times,
)
from symbolic.terms.shapes import ANY, SCALAR

Sizes = tuple[Term, ...]
Cells = list[list[Term]]
_MOST_ROWS = 6  # of a determinant by cofactors
_MOST_WRITTEN = 3  # rows or columns of a matrix that we write out ourselves
_HIGHEST_POWER = 8


class Grid(NamedTuple):
    cells: Cells
    rows: Sizes
    columns: Sizes

    @property
    def is_numeric(self) -> bool:
        return set(self.rows + self.columns) == {ONE}

    @property
    def flat(self) -> list[Term]:
        return [cell for row in self.cells for cell in row]

    def mapped(self, change: Callable[[Term], Term]) -> "Grid":
        cells = [[ZERO if x == ZERO else change(x) for x in row] for row in self.cells]
        return self._replace(cells=cells)

    def transposed(self) -> "Grid":
        cells = [list(column) for column in zip(*self.cells, strict=True)]
        flipped = Grid(cells, self.columns, self.rows)
        return flipped if self.is_numeric else flipped.mapped(lambda x: apply("transpose", x))


def is_literal(term: Term) -> bool:
    return is_op(term, "matrix", "tuple") or (is_op(term, "diag") and len(term.args) > 1)


def has_literal(term: Term) -> bool:
    return has(("matrix", "tuple", "diag"), term) and any(map(is_literal, term.walk()))


def written_out(name: Term, shape: tuple[Term, Term]) -> Term | None:
    """A matrix of a small, known size as the table of its entries."""
    rows, columns = (int(rational(size) or 0) for size in shape)
    if not 0 < min(rows, columns) <= max(rows, columns) <= _MOST_WRITTEN:
        return None
    cells = ((_entry(name, (i + 1, j + 1), shape) for j in range(columns)) for i in range(rows))
    return apply("matrix", *(apply("tuple", *row) for row in cells))


def _diagonal(entries: Sizes) -> Cells:
    return [[x if i == j else ZERO for j in range(len(entries))] for i, x in enumerate(entries)]


def determinant(cells: Cells) -> Term:
    """Of numbers, by cofactors."""
    if len(cells) > _MOST_ROWS:
        raise UnsupportedError(f"a determinant has more than {_MOST_ROWS} rows")
    if not cells:
        return ONE
    return add(*(x * _cofactor(cells, 0, j) for j, x in enumerate(cells[0]) if x != ZERO))


def _cofactor(cells: Cells, i: int, j: int) -> Term:
    minor = determinant([row[:j] + row[j + 1 :] for row in cells[:i] + cells[i + 1 :]])
    return -minor if (i + j) % 2 else minor


class Blocks:
    def __init__(self, shapes: Shapes, is_invertible: Callable[[Term], bool]) -> None:
        self.shapes, self.is_invertible = shapes, is_invertible

    def pairs(self, left: Term, right: Term) -> list[tuple[Term, Term]]:
        """The blocks of the two sides, in step."""
        values = [self.of(left), self.of(right)]
        if not any(isinstance(value, Grid) for value in values):
            return [(self.plain(left), self.plain(right))]
        one, other = (grid.flat for grid in self.alike(values))
        return list(zip(one, other, strict=True))

    def plain(self, term: Term) -> Term:
        value = self.of(term)
        if isinstance(value, Grid):
            raise UnsupportedError("no rule takes this function of a matrix that is written out")
        return value

    def of(self, term: Term) -> Grid | Term:
        if not has_literal(term):
            return term
        if not isinstance(term, Apply):
            return term.map(self.plain)
        if is_literal(term):
            value: Grid | Term = self.literal(term)
        else:
            values = [self.of(arg) for arg in term.args]
            terms = [value for value in values if isinstance(value, Term)]
            value = term.rebuilt(terms) if len(terms) == len(values) else self.applied(term, values)
        if isinstance(value, Grid) and len(value.rows) == len(value.columns) == 1:
            return value.cells[0][0]
        return value

    def literal(self, term: Apply) -> Grid:
        if term.op == "matrix":
            cells = [list(map(self.plain, row.args)) for row in term.args]
        else:
            entries = tuple(map(self.plain, term.args))
            cells = _diagonal(entries) if term.op == "diag" else [[x] for x in entries]
        shapes = [[(ANY, ANY) if x == ZERO else self.shapes.of(x) for x in row] for row in cells]
        if all(x == ZERO or self.shapes.is_scalar(x) for row in cells for x in row):
            return Grid(cells, (ONE,) * len(cells), (ONE,) * len(cells[0]))
        rows = tuple(reduce(_met, (shape[0] for shape in row)) for row in shapes)
        columns = tuple(reduce(_met, (s[1] for s in col)) for col in zip(*shapes, strict=True))
        return Grid(cells, rows, columns)

    def cut(self, value: Grid | Term, rows: Sizes | None, columns: Sizes | None) -> Grid:
        """A value in blocks of these sizes; None leaves them open."""
        if isinstance(value, Grid):
            return Grid(value.cells, _fitted(value.rows, rows), _fitted(value.columns, columns))
        if value == ZERO and rows and columns:
            return Grid([[ZERO] * len(columns) for _ in rows], rows, columns)
        height, width = self.shapes.of(value)
        if (scale := self.multiple_of_identity(value)) and (sizes := rows or columns):
            blocks = tuple(scale if size == ONE else scale * _identity(size) for size in sizes)
            return self.cut(Grid(_diagonal(blocks), sizes, sizes), rows, columns)
        if len(rows or "1") == len(columns or "1") == 1:
            return self.cut(Grid([[value]], (height,), (width,)), rows, columns)
        if not (isinstance(height, Number) and isinstance(width, Number)):
            raise UnsupportedError("a matrix of unknown size meets one in blocks")
        down, across = (range(1, int(size.value) + 1) for size in (height, width))
        cells = [[_entry(value, (i, j), (height, width)) for j in across] for i in down]
        return self.cut(Grid(cells, (ONE,) * len(down), (ONE,) * len(across)), rows, columns)

    def multiple_of_identity(self, term: Term) -> Term | None:
        match term:
            case Apply("identity"):
                return ONE
            case Apply("neg", (part,)) if scale := self.multiple_of_identity(part):
                return -scale
            case Apply("mul", (*numbers, Apply("identity"))):
                return mul(*numbers) if all(map(self.shapes.is_scalar, numbers)) else None
        return None

    def alike(self, values: list[Grid | Term]) -> list[Grid]:
        model = next(value for value in values if isinstance(value, Grid))
        return [self.cut(value, model.rows, model.columns) for value in values]

    def applied(self, term: Apply, values: list[Grid | Term]) -> Grid | Term:
        match term.op, values:
            case "add", _:
                grids = self.alike(values)
                rows = zip(*(grid.cells for grid in grids), strict=True)
                cells = [[add(*parts) for parts in zip(*row, strict=True)] for row in rows]
                return grids[0]._replace(cells=cells)
            case "mul", _:
                return reduce(self.product, values)
            case "neg", [Grid() as grid]:
                return grid.mapped(minus)
            case "div", [Grid() as grid, Term() as bottom]:
                return grid.mapped(lambda x: x / bottom)
            case "transpose", [Grid() as grid]:
                return grid.transposed()
            case "diag", [Grid(cells, rows, (_,)) as grid] if grid.is_numeric:
                return Grid(_diagonal(tuple(row[0] for row in cells)), rows, rows)
            case "trace", [Grid() as grid]:
                corners = (row[n] for n, row in enumerate(self.square(grid).cells))
                blocks = (x for x in corners if x != ZERO)
                return add(*(x if grid.is_numeric else apply("trace", x) for x in blocks))
            case "inner", _:
                one, other = self.alike(values)
                pairs = zip(one.flat, other.flat, strict=True)
                op = "mul" if one.is_numeric else "inner"
                return add(*(apply(op, *pair) for pair in pairs if ZERO not in pair))
            case ("norm", [Grid()]) | ("abs", [Grid(_, _, (Number(1),))]):
                return sqrt(self.plain(apply("inner", term.args[0], term.args[0])))
            case "norm", [Grid(_, _, (Number(1),)), Number(2)]:
                return self.plain(apply("norm", term.args[0]))
            case "det" | "abs", [Grid() as grid]:
                return self.determinant(self.square(grid))
            case "pow", [Grid() as grid, Term() as exponent]:
                power = rational(exponent)
                if power and power.denominator == 1 and abs(power) <= _HIGHEST_POWER:
                    base: Grid | Term = grid if power > 0 else self.inverse(self.square(grid))
                    return reduce(self.product, [base] * abs(int(power)))
        raise UnsupportedError("no rule takes this function of a matrix that is written out")

    def square(self, grid: Grid) -> Grid:
        return self.cut(grid, grid.columns, grid.rows)

    def product(self, a: Grid | Term, b: Grid | Term) -> Grid | Term:
        if isinstance(a, Term) and isinstance(b, Term):
            return times(a, b)
        for scale, grid in ((a, b), (b, a)):
            if isinstance(scale, Term) and isinstance(grid, Grid) and self.shapes.is_scalar(scale):
                return grid.mapped(scale.__mul__)
        left = a if isinstance(a, Grid) else self.cut(a, None, self.cut(b, None, None).rows)
        right = self.cut(b, left.columns, None)
        columns = list(zip(*right.cells, strict=True))
        cells = [[add(*map(times, row, column)) for column in columns] for row in left.cells]
        is_number = left.rows == right.columns == (ONE,)
        if len(cells) == len(columns) == 1 and (is_number or cells[0][0] != ZERO):
            return cells[0][0]
        return Grid(cells, left.rows, right.columns)

    def corner(self, grid: Grid) -> tuple[bool, Cells]:
        """Two by two blocks with an invertible one first, and whether they had to be turned."""
        if len(grid.cells) == 2:
            (a, b), (c, d) = grid.cells
            if ZERO in (b, c) or self.is_invertible(a):
                return False, grid.cells
            if self.is_invertible(d):
                return True, [[d, c], [b, a]]
        raise UnsupportedError("no block on the diagonal is known to be invertible")

    def determinant(self, grid: Grid) -> Term:
        if grid.is_numeric:
            return determinant(grid.cells)
        _, ((a, b), (c, d)) = self.corner(grid)
        return apply("det", a) * apply("det", add(d, minus(times(c, a**-1, b))))

    def inverse(self, grid: Grid) -> Grid:
        if grid.is_numeric:
            whole, span = determinant(grid.cells), range(len(grid.cells))
            cells = [[_cofactor(grid.cells, j, i) / whole for j in span] for i in span]
            return grid._replace(cells=cells)
        turned, ((a, b), (c, d)) = self.corner(grid)
        first = a**-1
        second = add(d, minus(times(c, first, b))) ** -1
        top = [add(first, times(first, b, second, c, first)), minus(times(first, b, second))]
        bottom = [minus(times(second, c, first)), second]
        return grid._replace(cells=[bottom[::-1], top[::-1]] if turned else [top, bottom])


def _identity(size: Term) -> Term:
    return apply("identity") if size == ANY else apply("identity", size)


def _entry(array: Term, place: tuple[int, int], shape: tuple[Term, Term]) -> Term:
    indices = [n for n, size in zip(place, shape, strict=True) if size != ONE]
    return array if shape == SCALAR else apply("index", array, *indices)


def _met(a: Term, b: Term) -> Term:
    if a != b and ANY not in (a, b):
        raise ShapeError("blocks of different sizes meet")
    return b if a == ANY else a


def _fitted(sizes: Sizes, wanted: Sizes | None) -> Sizes:
    if wanted and len(wanted) != len(sizes):
        raise UnsupportedError("matrices that meet are cut into blocks differently")
    return tuple(map(_met, sizes, wanted or sizes))
