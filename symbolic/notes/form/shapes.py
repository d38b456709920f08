"""Vectors and matrices that cannot be multiplied, added or equated.

Only sizes that the page shows are used: those declared, those of a matrix that is written out, and
the one column of a small letter that the statement transposes. Any other is unknown, and fits all.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from symbolic.notation import latex
from symbolic.notation.atoms import TABLE, cut
from symbolic.notes.form.kinds import SHAPE
from symbolic.notes.form.letters import is_unknown
from symbolic.notes.form.survey import Notes, Survey
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.suspicion import Suspicion
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    Number,
    Symbol,
    Term,
    has,
    is_name,
    op_of,
    operands,
    walk,
)
from symbolic.terms.shapes import Shape
from symbolic.terms.sorts.sizes import declared_sizes
from symbolic.terms.spelling import is_bold, is_capital

_MANY = Symbol("many")  # a size that is unknown, but is not 1
_NUMBER: Shape = (ONE, ONE)
_NO_ENTRIES = (
    "dots",
    "list",
    "omitted",
    "opaque",
    "mark",
    "transpose",
    "matrix",
    "identity",
    "ones",
)


def ragged_matrices(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """One row has more or fewer entries than all the others."""
    for table in (a for row in survey.rows for a in row if a.kind == TABLE and "matrix" in a.text):
        if table.text == "matrix" or any("dots" in a.text or is_unknown(a) for a in table.items):
            continue
        lines = [line for line in cut(table.items, (r"\\",))[0] if line]
        cells = [cut(line, "&")[0] for line in lines]
        match Counter(map(len, cells)).most_common():
            case [(usual, times), (odd, 1)] if times > 1 and all(map(all, cells)):
                line = lines[[*map(len, cells)].index(odd)]
                yield survey.doubt(
                    SHAPE, f"this row has {odd} entries, and the others {usual}", line
                )


def misfits(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    trees = [side.tree for side in survey.passage.statement.sides if side.tree]
    if not survey.is_plain or not survey.is_equation or not has(("mul",), *trees):
        return
    shapes = _Shapes(survey.passage, notes.memory, trees)
    try:
        shapes.common(trees, "equal")
    except _MisfitError as misfit:
        reason, term = misfit.args
        if span := term.look.span:
            yield Suspicion(SHAPE, reason, survey.passage, span)


class _MisfitError(Exception):
    """Its reason, and the term to underline."""


class _Shapes:
    """The shapes of the terms of one statement; None for one that the page leaves open."""

    def __init__(self, passage: Passage, memory: Memory, trees: Sequence[Term]) -> None:
        self.passage, self.memory = passage, memory
        self.vectors = set(_vectors(trees) if has(("transpose",), *trees) else ())

    def of(self, term: Term) -> Shape | None:
        match term:
            case Number():
                return _NUMBER
            case _ if is_name(term):
                return self._declared(term) or ((_MANY, ONE) if term in self.vectors else None)
            case Apply("transpose", (inside,)):
                shape = self.of(inside)
                return shape and (shape[1], shape[0])
            case Apply("mul", factors) if not term.look.spelling:
                return self._product(factors)
            case Apply("add", terms):
                return self.common(terms, "be added to")
            case Apply("neg", (inside,)) | Bind("sum", _, inside):
                return self.of(inside)
            case Apply("matrix", rows) if _has_plain_entries(term):
                return Number(len(rows)), Number(len(rows[0].args))
        first, *_ = [self.of(arg) for arg in term.args] or [None]
        is_inverse = (
            op_of(term) == "pow" and term.args[1] == -ONE and first and first[0] == first[1]
        )
        return first if is_inverse or op_of(term) == "div" else None

    def common(self, terms: Sequence[Term], verb: str) -> Shape | None:
        """A number may be added to each entry of an array, or stand for an array of zeros."""
        shapes = [(term, self.of(term)) for term in terms]
        arrays = [(term, shape) for term, shape in shapes if shape and shape != _NUMBER]
        for (_, first), (term, second) in pairwise(arrays):
            if any(map(_differ, first, second)):
                raise _MisfitError(f"{_told(second)} cannot {verb} {_told(first)}", term)
        if arrays:
            return arrays[0][1]
        return _NUMBER if all(shape for _, shape in shapes) else None

    def _declared(self, name: Term) -> Shape | None:
        """Some write a vector of R^n as a row, so it is a column only if it is transposed."""
        stated = self.memory.assumptions(name, self.passage) if isinstance(name, Symbol) else ()
        own = (
            s.condition for s in stated if s.passage.region.section == self.passage.region.section
        )
        match declared_sizes(c for c in own if c.args[:1] == (name,)).get(name):
            case (rows, columns) if not rows.args and not columns.args:
                return rows, columns
            case (rows,) if name in self.vectors and not rows.args:
                return rows, ONE
        return None

    def _product(self, factors: Sequence[Term]) -> Shape | None:
        shapes = [self.of(factor) for factor in factors]
        total, last = _NUMBER, factors[0]
        for factor, shape in zip(factors, shapes, strict=True):
            if shape is None and total == _NUMBER and _is_coefficient(factor):
                continue
            if shape is None and ONE in total and total != _NUMBER and _is_matrix(factor):
                total = (ONE, _MANY) if total[0] == ONE else total  # a row stays a row
            elif shape is None:
                return None
            elif _NUMBER in (shape, total):
                total, last = (total, last) if shape == _NUMBER else (shape, factor)
            elif _differ(total[1], shape[0]):
                culprit = last if total[1] == ONE else factor
                raise _MisfitError(f"{_told(total)} cannot multiply {_told(shape)}", culprit)
            else:
                total, last = (total[0], shape[1]), factor
        return total if all(shapes) or total != _NUMBER or (len(shapes) > 2 and shapes[0]) else None


def _is_coefficient(factor: Term) -> bool:
    return op_of(factor) == "div" and not factor.args[0].free


def _is_matrix(factor: Term) -> bool:
    """Is it a capital or its power, which is no row whatever else it is?"""
    name = factor.args[0] if op_of(factor) == "pow" else factor
    return is_name(name) and is_capital(name)


def _vectors(trees: Sequence[Term]) -> Iterator[Term]:
    """The small letters that are transposed, alone or in a sum, in front of another factor."""
    for node in walk(*trees):
        for factor in node.args[:-1] if op_of(node) == "mul" else ():
            for part in operands(factor.args[0], "add") if op_of(factor) == "transpose" else ():
                name = part.args[0] if op_of(part) == "neg" else part
                if is_name(name) and not is_capital(name):
                    yield name


def _has_plain_entries(matrix: Term) -> bool:
    """Is each entry a number, and no block or row of dots?"""
    is_block = any(is_capital(name) or is_bold(name) for name in matrix.free)
    is_full = len({len(row.args) for row in matrix.args}) == 1
    return is_full and not is_block and not has(_NO_ENTRIES, *matrix.args)


def _differ(first: Term, second: Term) -> bool:
    """A letter may stand for any number but 1."""
    if _MANY in (first, second):
        return ONE in (first, second)
    return first != second and (type(first) is type(second) or ONE in (first, second))


def _told(shape: Shape) -> str:
    rows, columns = shape
    if _MANY in shape:
        return "a column" if columns == ONE else "a row" if rows == ONE else "a matrix"
    return f"{latex(rows)} by {latex(columns)}"
