r"""Rows and tables: LaTeX's environments, and the commands of plain TeX that do the same."""

from __future__ import annotations

import re
from itertools import product
from typing import TYPE_CHECKING

from symbolic.notation.atoms import (
    BETWEEN_ROWS,
    GROUP,
    NUMBER,
    ROWS,
    SIGN,
    TABLE,
    TEXT,
    Atom,
    cut,
    source,
)
from symbolic.notation.tokens import Stream, Token, written
from symbolic.terms import UnreadableError

if TYPE_CHECKING:
    from symbolic.notation.layout import Command, Layout

# Environments whose rows are the formula's own, and whether each takes an argument.
_ALIGNED = (
    "align aligned split gather gathered lgathered rgathered multline multlined eqnarray equation "
    "flalign displaymath math subequations dmath dgroup darray"
)
_ROWS = dict.fromkeys(_ALIGNED.split(), 0)
_ROWS |= dict.fromkeys(("alignat", "alignedat", "xalignat", "xxalignat", "empheq"), 1)
_ROWS |= dict.fromkeys(("IEEEeqnarray", "IEEEeqnarraybox"), 1)
_COLUMNS = ("array", "subarray", "tabular", "NiceArray")
_WITH_OPTIONS = ("dmath", "dgroup", "darray", "empheq", "multlined", "IEEEeqnarraybox")
_TABLES = {"dcases": "cases", "rcases": "cases", "drcases": "cases", "subarray": "array"}
_TABLES |= {"tabular": "array", "NiceArray": "array"}
_LARGEST_DIAGONAL = 9
_PLAIN_ROWS = (r"\eqalign", r"\displaylines", r"\eqalignno", r"\leqalignno")


def _environment(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    stream, typed = layout.stream, written(layout.raw_argument())
    name = typed.rstrip("*")
    has_options = name in _WITH_OPTIONS or typed.endswith("matrix*")
    while stream.peek() == "[" and (has_options or _is_placement(stream)):
        layout.raw_option()
    columns = written(layout.raw_argument()) if _ROWS.get(name, name in _COLUMNS) else ""
    head = layout.argument() if name.endswith("numcases") else []
    if texts := _text_columns(typed, columns):
        stream.push(_with_text(stream.take_to_end_of_cell(whole_table=True), texts))
    inside = layout.row(r"\end")
    if stream.peek() == "{":
        layout.raw_argument()
    name = "cases" if head else _TABLES.get(name, re.sub("small|Nice", "", name))
    table = Atom(TABLE, name.replace("Matrix", "matrix"), start, max(start, stream.reached), inside)
    return [*head, table.but(text=ROWS) if name in _ROWS else table]


def _is_placement(stream: Stream) -> bool:
    return stream.peek(1) in ("t", "b", "c") and stream.peek(2) == "]"


def _text_columns(environment: str, columns: str) -> list[int]:
    """The places of the columns that hold text. IEEEeqnarray marks them with s, t or u."""
    if environment.startswith("IEEE"):
        return [k for k, kind in enumerate(re.findall("[a-zA-Z]", columns)) if kind in "stu"]
    return [1] if environment.endswith("cases*") else []


def _with_text(tokens: list[Token], columns: list[int]) -> list[Token]:
    r"""The rows of a table, with the cells of some columns in \text."""
    stream, result, column = Stream(tokens), [], 0
    while stream:
        cell = stream.take_to_end_of_cell()
        if cell and column in columns:
            start, end = cell[0][1], cell[-1][2]
            opening = [(word, start, start, False) for word in (r"\text", "{")]
            cell = [*opening, *cell, ("}", end, end, False)]
        result += cell
        if stream:
            result.append(mark := stream.pop())
            column = column + 1 if mark[0] == "&" else 0
    return result


def _plain_table(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    tokens = layout.raw_argument()
    inside = layout.of(_with_text(tokens, [1]) if command == r"\cases" else tokens)
    if command.endswith("no"):  # the third column has the numbers of the equations
        inside = _cells(inside, slice(None), slice(2))
    elif command == r"\bordermatrix":  # its first row and column are labels
        inside, command = _cells(inside, slice(1, None), slice(1, None)), r"\pmatrix"
    name = ROWS if command in _PLAIN_ROWS else command[1:]
    return [Atom(TABLE, name, start, layout.stream.reached, inside)]


def _cells(table: list[Atom], rows: slice, columns: slice) -> list[Atom]:
    """Some rows and columns of a table."""
    kept: list[Atom] = []
    for row in filter(None, cut(table, (r"\\",))[0][rows]):
        column = Atom(SIGN, "&", row[0].start, row[0].start)
        kept += [atom for cell in cut(row, "&")[0][columns] for atom in (column, *cell)][1:]
        kept.append(column.but(text=r"\\"))
    return kept


def _between_rows(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    r"""\intertext is prose. Its formulas stand apart from the rows, which go on after it."""
    tokens = layout.raw_argument()
    pieces, end = Stream(tokens).text_and_mathematics(), layout.stream.reached
    formulas = [row for piece in pieces[1::2] if (row := layout.of(piece))]
    groups = [Atom(GROUP, "{", row[0].start, row[-1].end, row, "}") for row in formulas]
    words = " ".join(written(piece) for piece in pieces[::2])
    if not (groups or re.search(r"(?<![\\\w.])[^\W\d]{2}", words)):
        return []  # a \noalign with only space in it
    new_row = Atom(SIGN, r"\\", start, start)
    return [new_row, Atom(TEXT, words.strip(), start, end, groups, BETWEEN_ROWS), new_row]


def _diagonal(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    r"""The cells of the physics package's \dmat{a, b} and \imat{2}."""
    layout.raw_option()
    inside = layout.argument()
    entries = cut(inside, ",")[0]
    if command == r"\imat":
        size = source(inside)
        entries = [[inside[0].but(text="1")]] * int(size) if size in tuple("123456789") else []
    if not 0 < len(entries) <= _LARGEST_DIAGONAL:
        raise UnreadableError(f"{command} is read with 1 to {_LARGEST_DIAGONAL} rows")
    zero, cells = Atom(NUMBER, "0", start, end), []
    for i, j in product(range(len(entries)), repeat=2):
        cells += [Atom(SIGN, "&" if j else r"\\", start, end), *(entries[i] if i == j else [zero])]
    return cells[1:]


def _dots_for_columns(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    layout.raw_option()
    layout.raw_argument()
    return [Atom(SIGN, r"\vdots", start, layout.stream.reached)]


COMMANDS: dict[str, Command] = {
    **dict.fromkeys(
        (r"\matrix", r"\pmatrix", r"\bordermatrix", r"\cases", *_PLAIN_ROWS), _plain_table
    ),
    **dict.fromkeys((r"\intertext", r"\shortintertext", r"\noalign"), _between_rows),
    **dict.fromkeys((r"\hdotsfor", r"\vdotswithin", r"\shortvdotswithin"), _dots_for_columns),
    **dict.fromkeys((r"\dmat", r"\imat"), _diagonal),
    r"\begin": _environment,
}
