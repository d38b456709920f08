"""Tables: matrices, with or without dots in them, and lists of cases."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from symbolic.notation.atoms import (
    ROWS,
    SIGN,
    TEXT,
    Atom,
    Row,
    cut,
    has_sign,
    is_relation,
    unreadable,
)
from symbolic.notation.lettering import word_of
from symbolic.notation.reader import descriptions, lists, subscripts
from symbolic.notation.reader.ellipses import DOTS, without_dots
from symbolic.notation.reader.state import made
from symbolic.notation.vocabulary import CONDITION_WORDS, RELATION_SIGNS
from symbolic.terms import ZERO, Apply, Bind, Look, Term, apply, fresh, is_op, rebound
from symbolic.terms.formal import BLANK, Verbatim
from symbolic.terms.operations import CONDITIONS, FORMAL

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

_MATRICES = ("matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "Vmatrix", "array", ROWS)
_OTHERWISE = ("otherwise", "else", "elsewhere", "o.w", "o/w", "sonst", "sinon", "altrimenti")
_Grid = Sequence[Sequence[Term]]


def table(reader: Reader, atom: Atom) -> Term:
    if atom.text == "cases":
        return cases(reader, atom)
    if atom.text not in _MATRICES:
        raise unreadable(f"the environment {atom.text} is not read", atom)
    rows = [cut(row, "&")[0] for row in _rows(atom)]
    if not rows:
        raise unreadable("this table is empty", atom)
    width = max(k + 1 for row in rows for k, cell in enumerate(row) if cell)
    cells = [[*row, *[[]] * width][:width] for row in rows]
    is_dotted = any(lists.is_dots(cell) for row in cells for cell in row)
    if is_dotted:
        subscripts.count_with(reader, cells[-1][-1])
    grid = [[_cell(reader, cell) for cell in row] for row in cells]
    term = _with_pattern(grid) if is_dotted else None
    if term is None:
        reader.learnt.add(("matrices", "I"))  # a written matrix makes I the identity
        term = Apply(
            "matrix", tuple(Apply("tuple", tuple(row)) for row in grid), Look(None, "", atom.text)
        )
    term = term.looking(term.look._replace(span=(atom.start, atom.end)))
    op = {"vmatrix": "det", "Vmatrix": "norm"}.get(atom.text)
    return made(op, (term,), [atom]) if op else term


def _rows(table: Atom) -> list[list[Atom]]:
    items = [atom for atom in table.items if atom.kind != SIGN or atom.text != r"\quad"]
    return [row for row in cut(items, (r"\\",))[0] if any(atom.text != "&" for atom in row)]


def _cell(reader: Reader, cell: Row) -> Term:
    if lists.is_dots(cell):
        return DOTS
    return descriptions.described(reader, descriptions.bare(cell) or cell)


def _with_pattern(grid: _Grid) -> Term | None:
    """The column, row, diagonal or whole matrix that has dots in it, if one pattern fills them."""
    if len(grid[0]) == 1:
        return Apply("tuple", tuple(_filled([row[0] for row in grid])))
    if len(grid) == 1:
        return apply("transpose", Apply("tuple", tuple(_filled(grid[0]))))
    beside = {cell for i, row in enumerate(grid) for j, cell in enumerate(row) if i != j}
    has_zeros = DOTS not in (grid[0][-1], grid[-1][0])  # dots in a corner stand for anything
    if len(grid) == len(grid[0]) and beside <= {ZERO, BLANK, DOTS} and has_zeros:
        diagonal = _filled([row[i] for i, row in enumerate(grid)])
        return Apply("diag", tuple(diagonal)) if _only_list(diagonal) else None
    return _by_entries(grid)


def _filled(entries: Sequence[Term]) -> list[Term]:
    kept = [x for k, x in enumerate(entries) if not (k and x is DOTS and entries[k - 1] is DOTS)]
    return without_dots("list", kept, Look()) if any(x is DOTS for x in kept) else kept


def _only_list(members: Sequence[Term]) -> Bind | None:
    match members:
        case [Bind("list") as found]:
            return found
    return None


def _by_entries(grid: _Grid) -> Term | None:
    """The sum, over its columns, of each column times the row of the identity that places it."""
    j = fresh([cell for row in grid for cell in row], "jlrs")
    bodies: list[Term] = []
    ranges = set()
    for row in grid:
        if all(cell in (DOTS, BLANK) for cell in row):
            bodies.append(DOTS)
        elif along := _only_list(_filled(row)):
            bodies.append(rebound(along, j).body)
            ranges.add(along.limits)
        else:
            return None
    column = _only_list(_filled(bodies)) if len(ranges) == 1 else None
    if column is None:
        return None
    (limits,), k = ranges, fresh([column, j], "klrs")
    placed = apply("tuple", Bind("list", k, apply("indicator", apply("=", k, j)), limits))
    body = apply("tuple", column) * apply("transpose", placed)
    return Bind("sum", j, body, limits, Look(None, "("))


def cases(reader: Reader, table: Atom) -> Term:
    parts = [part for row in _rows(table) for part in _case(reader, row)]
    if not parts:
        raise unreadable("there are no cases here", table)
    return made("cases", tuple(parts), [table])


def _case(reader: Reader, row: Row) -> tuple[Term, Term]:
    """A value and its condition, which is BLANK if the row has none."""
    row = row[row[0].text == "&" :]
    place = _end_of_value(row)
    if any(map(is_relation, row[place - 1 : place + 2])) and row[place:] and row[place].text == "&":
        row = [atom for atom in row if atom.text != "&"]  # an equation of a system
        place = _end_of_value(row)
    value = descriptions.described(reader, descriptions.bare(row[:place]))
    condition = descriptions.bare([atom for atom in row[place:] if atom.text != "&"])
    words = word_of(condition[0].text).lower().strip(".,;: ") if condition else ""
    if words in CONDITION_WORDS or words == r"\forall":
        condition = condition[1:]
    if words in _OTHERWISE and len(condition) == 1:
        return value, Apply("true")
    if len(condition) == 1 and has_sign(condition[0].items, RELATION_SIGNS):
        condition = condition[0].items
    condition = [atom.but(text=",") if atom.text == ";" else atom for atom in condition]
    term = descriptions.described(reader, condition)
    is_condition = term is BLANK or is_op(term, *CONDITIONS, *FORMAL)
    return value, term if is_condition else made("words", (Verbatim("if"), term), condition)


def _end_of_value(row: Row) -> int:
    """At a new column or a word such as "if"; with neither, at other words or a comma."""
    firm = (k for k, a in enumerate(row) if k and (a.text == "&" or a.text in CONDITION_WORDS))
    loose = (k for k, a in enumerate(row) if k and (a.kind == TEXT or a.text == ","))
    return next(firm, 0) or next(loose, len(row))
