"""Marked workings: one in full, or a class's as a table."""

import csv
import io
from typing import Any, NamedTuple

from symbolic.proof import Status
from symbolic.publish.verdicts import verdict_record
from symbolic.teach.marking import Mark, Marking

_COLUMNS = ("file", "question", "lines", "first wrong", "unchecked", "answer", "note")


class Marked(NamedTuple):
    file: str
    question: int | None
    marking: Marking


def record(marking: Marking) -> dict[str, Any]:
    outcome = {"first_wrong": marking.first_wrong, "verdicts": marking.verdicts}
    return outcome | {"answer": marking.answer, "lines": [*map(_line, marking.marks)]}


def _line(mark: Mark) -> dict[str, Any]:
    verdict = {} if mark.verdict is None else verdict_record(mark.verdict)
    evidence = {name: verdict.get(name) for name in ("reason", "counterexample")}
    return {"latex": mark.line, **evidence, "slip": mark.slip or None}


def as_text(marked: list[Marked]) -> str:
    return "\n".join(
        f"{file}{f', question {question}' if question else ''}\n{marking!r}\n"
        for file, question, marking in marked
    )


def as_table(marked: list[Marked]) -> str:
    rows = [_COLUMNS, *map(_row, marked)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "".join("  ".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in rows)


def as_csv(marked: list[Marked]) -> str:
    table = io.StringIO()
    rows = ([*map(_inert, _row(entry))] for entry in marked)
    csv.writer(table, lineterminator="\n").writerows([_COLUMNS, *rows])
    return table.getvalue()


def _row(entry: Marked) -> tuple[str, ...]:
    file, question, marking = entry
    wrong = marking.first_wrong
    return (
        file,
        str(question or ""),
        str(len(marking.marks)),
        "" if wrong is None else str(wrong + 1),
        str(marking.verdicts.count(Status.UNCHECKED)),
        marking.answer or "",
        "" if wrong is None else marking.marks[wrong].note,
    )


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
