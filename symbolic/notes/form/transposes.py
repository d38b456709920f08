"""Lost transposes: a column that multiplies a column, or is added to a row.

A small letter is a column if the statement transposes it, or if it is bold and a formula close by
does. Only what is surely a column counts, and whatever is unknown may be the row that it needs.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from symbolic.notes.form.shapes import MisfitError
from symbolic.notes.form.survey import CLOSE, Notes, Survey
from symbolic.notes.suspicion import Suspicion
from symbolic.terms import Apply, Term, has, is_name, op_of, operands, stem, walk
from symbolic.terms.spelling import is_bold, is_capital

_COLUMN, _ROW, _NEUTRAL, _UNKNOWN = "column", "row", "neutral", "unknown"
_TRANSPOSED = {_COLUMN: _ROW, _ROW: _COLUMN}
_Family = tuple[Term, int]  # a letter and how many indices it has, since x_i may be an entry of x


def lost_transposes(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    if not survey.is_plain or not survey.is_equation or not has(("mul",), *survey.trees):
        return
    near = (survey, *notes.near(survey, CLOSE))
    columns = {family for s in near for family in _columns(s.trees) if is_bold(family[0])}
    if "T" not in survey.names:  # or else a^T may be a power
        columns |= _columns(survey.trees)
    for tree in survey.trees if columns else ():
        if tree.look.brackets:
            continue  # (a b) may be the matrix with those columns
        try:
            _Orientations(columns).of(tree)
        except MisfitError as misfit:
            yield from misfit.doubts(survey)


class _Orientations:
    """Is a term a column or a row? A number or a matrix is neutral: it changes neither."""

    def __init__(self, columns: set[_Family]) -> None:
        self.columns = columns

    def of(self, term: Term) -> str:
        match term:
            case _ if is_name(term) and _family(term) in self.columns:
                return _COLUMN
            case _ if is_name(term):
                return _UNKNOWN if is_bold(term) and not is_capital(term) else _NEUTRAL
            case Apply("transpose", (inside,)):
                return _TRANSPOSED.get(self.of(inside), _UNKNOWN)
            case Apply("mul", factors) if not term.look.spelling:
                return self._product(factors)
            case Apply("add", terms):
                return self._sum(terms)
        parts = [self.of(arg) for arg in term.args]
        if op_of(term) in ("neg", "div"):
            return parts[0]
        is_inverse = op_of(term) == "pow" and parts[0] == _NEUTRAL
        return _NEUTRAL if is_inverse or not term.free else _UNKNOWN

    def _sum(self, terms: Sequence[Term]) -> str:
        parts = [self.of(term) for term in terms]
        if _ROW in parts and _COLUMN in parts:
            later = max(parts.index(_ROW), parts.index(_COLUMN))
            raise MisfitError("a row and a column are added", terms[later])
        return next((kind for kind in (_COLUMN, _ROW, _UNKNOWN) if kind in parts), _NEUTRAL)

    def _product(self, factors: Sequence[Term]) -> str:
        parts = [self.of(factor) for factor in factors]
        rows, column = 0, None  # those that wait for a column, and the one that met no row
        for factor, part in zip(factors, parts, strict=True):
            if part in (_ROW, _UNKNOWN):
                rows, column = rows + 1, None
            elif part == _COLUMN and column is not None and not rows:
                raise MisfitError("a column multiplies a column: a transpose is missing", column)
            elif part == _COLUMN:
                rows, column = max(rows - 1, 0), None if rows else factor
        others = [part for part in parts if part != _NEUTRAL]
        if not others:
            return _NEUTRAL
        if others == [_COLUMN] == parts[-1:]:
            return _COLUMN
        # A plain letter after a row may be a column that nothing has shown to be one.
        is_row = others == [_ROW] == parts[:1] and all(map(is_bold, factors[1:]))
        return _ROW if is_row else _UNKNOWN


@lru_cache(maxsize=4 * CLOSE)
def _columns(trees: tuple[Term, ...]) -> frozenset[_Family]:
    """The small x and y of x^T A y, and those of a sum in the place of either."""
    found: list[Term] = []
    for node in walk(*(tree for tree in trees if "transpose" in tree.operations)):
        factors = node.args if op_of(node) == "mul" else ()
        for place, factor in enumerate(factors):
            if op_of(factor) == "transpose" and (own := _small_names(factor.args[0])):
                is_last = all(map(is_capital, factors[place + 1 : -1]))
                partners = _small_names(factors[-1]) if is_last else ()
                found += [*own, *(name for name in partners if is_bold(name) == is_bold(own[0]))]
    return frozenset(map(_family, found))


def _small_names(term: Term) -> list[Term]:
    parts = (part.args[0] if op_of(part) == "neg" else part for part in operands(term, "add"))
    return [part for part in parts if is_name(part) and not is_capital(part)]


def _family(name: Term) -> _Family:
    return stem(name), len(name.args)
