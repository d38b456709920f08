r"""Rows and tables: LaTeX's environments, and the commands of plain TeX that do the same."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from symbolic.notation.atoms import BETWEEN_ROWS, GROUP, ROWS, SIGN, TABLE, TEXT, Atom, cut
from symbolic.notation.tokens import Stream, Token, written

if TYPE_CHECKING:
    from symbolic.notation.layout import Command, Layout

# Environments whose rows are the formula's own, by the number of their mandatory arguments.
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
_PLAIN_ROWS = (r"\eqalign", r"\displaylines", r"\eqalignno", r"\leqalignno")


def _environment(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    stream, typed = layout.stream, written(layout.raw_argument())
    name = typed.rstrip("*")
    has_options = name in _WITH_OPTIONS or typed.endswith("matrix*")
    while stream.peek() == "[" and (has_options or _is_placement(stream)):
        layout.raw_option()
    for _ in range(_ROWS.get(name, name in _COLUMNS)):
        layout.raw_argument()
    head = layout.argument() if name.endswith("numcases") else []
    if typed.endswith("cases*"):
        stream.push(_with_text_column(stream.take_to_end_of_cell(whole_table=True)))
    inside = layout.row(r"\end")
    if stream.peek() == "{":
        layout.raw_argument()
    name = "cases" if head else _TABLES.get(name, re.sub("small|Nice", "", name))
    table = Atom(TABLE, name.replace("Matrix", "matrix"), start, max(start, stream.reached), inside)
    return [*head, table.but(text=ROWS) if name in _ROWS else table]


def _is_placement(stream: Stream) -> bool:
    return stream.peek(1) in ("t", "b", "c") and stream.peek(2) == "]"


def _with_text_column(tokens: list[Token]) -> list[Token]:
    r"""The rows of a list of cases whose second column is text, with that column in \text."""
    stream, result = Stream(tokens), []
    while stream:
        result += stream.take_to_end_of_cell()
        if stream:
            result.append(mark := stream.pop())
            if mark[0] == "&":
                opening, closing = [(r"\text", *mark[1:]), ("{", *mark[1:])], ("}", *mark[1:])
                result += [*opening, *stream.take_to_end_of_cell(), closing]
    return result


def _plain_table(layout: Layout, command: str, start: int, end: int) -> list[Atom]:
    tokens = layout.raw_argument()
    inside = layout.of(_with_text_column(tokens) if command == r"\cases" else tokens)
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
    r"\begin": _environment,
}
