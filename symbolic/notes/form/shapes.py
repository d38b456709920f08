"""Matrices whose sizes do not let them be multiplied, added or equated.

Only sizes that the page shows are used: those declared, and those of a matrix that is written out.
Any other is unknown, and fits all.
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
    Number,
    Symbol,
    Term,
    has,
    op_of,
)
from symbolic.terms.shapes import Shape
from symbolic.terms.sorts.sizes import declared_sizes
from symbolic.terms.spelling import is_bold, is_capital

_LASTS = 12  # statements, after which a letter may have been given another size in words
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
    if survey.is_plain and survey.is_equation and has(("mul", "matrix"), *survey.trees):
        try:
            _Shapes(survey.passage, notes.memory).common(survey.trees, "equal")
        except MisfitError as misfit:
            yield from misfit.doubts(survey)


class MisfitError(Exception):
    """Its reason, and the term to underline."""

    def doubts(self, survey: Survey) -> Iterator[Suspicion]:
        reason, term = self.args
        if span := term.look.span:
            yield Suspicion(SHAPE, reason, survey.passage, span)


class _Shapes:
    """The shapes of the terms of one statement; None for one that the page leaves open."""

    def __init__(self, passage: Passage, memory: Memory) -> None:
        self.passage, self.memory = passage, memory

    def of(self, term: Term) -> Shape | None:
        match term:
            case Number():
                return _NUMBER
            case Symbol():
                return self._declared(term)
            case Apply("mul", factors) if not term.look.spelling:
                return self._product(factors)
            case Apply("add", terms):
                return self.common(terms, "be added to")
            case Apply("matrix", rows) if _has_plain_entries(term):
                return Number(len(rows)), Number(len(rows[0].args))
        first, *_ = [self.of(arg) for arg in term.args] or [None]
        if first and op_of(term) == "transpose":
            return first[1], first[0]
        is_inverse = op_of(term) == "pow" and first and first[0] == first[1]
        return first if is_inverse or op_of(term) in ("neg", "div") else None

    def common(self, terms: Sequence[Term], verb: str) -> Shape | None:
        """A number may be added to each entry of an array, or stand for an array of zeros."""
        shapes = [(term, self.of(term)) for term in terms]
        arrays = [(term, shape) for term, shape in shapes if shape and shape != _NUMBER]
        for (_, first), (term, second) in pairwise(arrays):
            if any(map(_differ, first, second)):
                raise MisfitError(f"{_told(second)} cannot {verb} {_told(first)}", term)
        if arrays:
            return arrays[0][1]
        return _NUMBER if all(shape for _, shape in shapes) else None

    def _declared(self, name: Term) -> Shape | None:
        """Only a matrix is sure, since some write a vector as a row."""
        section = self.passage.region.section
        stated = self.memory.assumptions(name, self.passage)
        recent = (s for s in stated if self.passage.number - s.passage.number <= _LASTS)
        own = (s.condition for s in recent if s.passage.region.section == section)
        match declared_sizes(c for c in own if c.args[:1] == (name,)).get(name):
            case (rows, columns) if not rows.args and not columns.args:
                return rows, columns
        return None

    def _product(self, factors: Sequence[Term]) -> Shape | None:
        shapes = [(factor, self.of(factor)) for factor in factors]
        arrays = [(factor, shape) for factor, shape in shapes if shape != _NUMBER]
        for (_, first), (factor, second) in pairwise(arrays):
            if first and second and _differ(first[1], second[0]):
                raise MisfitError(f"{_told(first)} cannot multiply {_told(second)}", factor)
        known = [shape for _, shape in arrays if shape]
        if len(known) < len(arrays):
            return None
        return (known[0][0], known[-1][1]) if known else _NUMBER


def _has_plain_entries(matrix: Term) -> bool:
    """Is each entry a number, and no block or row of dots?"""
    is_block = any(is_capital(name) or is_bold(name) for name in matrix.free)
    is_full = len({len(row.args) for row in matrix.args}) == 1
    return is_full and not is_block and not has(_NO_ENTRIES, *matrix.args)


def _differ(first: Term, second: Term) -> bool:
    """A letter may stand for a number, but two letters are taken to differ."""
    return first != second and type(first) is type(second)


def _told(shape: Shape) -> str:
    return " by ".join(map(latex, shape))
