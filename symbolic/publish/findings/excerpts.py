"""Lines of the source, cut down to what surrounds the part that is marked."""

from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from symbolic.notes.finding import Excerpt, Finding

_WIDTH = 110  # characters of a long line that are shown
_CONTEXT = 20  # of those, at the least, on either side of the marked part


class Row(NamedTuple):
    number: int
    before: str
    marked: str
    after: str


def rows(excerpt: Excerpt) -> Iterator[Row]:
    for number, line in enumerate(excerpt.lines, excerpt.first_line):
        start = excerpt.column - 1 if number == excerpt.line else len(line) - len(line.lstrip())
        end = excerpt.end_column - 1 if number == excerpt.end_line else len(line.rstrip())
        if not excerpt.line <= number <= excerpt.end_line:
            start = end = 0
        before, marked, after = line[:start], line[start:end], line[end:].rstrip()
        room = max(_WIDTH - len(marked), 2 * _CONTEXT)
        left = max(room // 2, room - len(after))
        right = room - min(left, len(before))
        before = before if len(before) <= left + 3 else "..." + before[-left:]
        after = after if len(after) <= right + 3 else after[:right] + "..."
        yield Row(number, before, marked, after)


def underlined(excerpt: Excerpt, mark: str = "^") -> Iterator[str]:
    margin = len(str(excerpt.first_line + len(excerpt.lines) - 1))
    for number, before, marked, after in rows(excerpt):
        yield f" {number:>{margin}} | {before}{marked}{after}".rstrip()
        if marked:
            yield f" {'':>{margin}} | {' ' * _width(before)}{mark * _width(marked)}"


def mended(finding: Finding) -> Excerpt | None:
    """The line that the finding's edit changes, as it would then be, with the new text marked."""
    edit, excerpt = finding.edit, finding.excerpt
    if not (edit and edit.span and edit.text is not None and excerpt):
        return None
    file, cell, line, column, end_line, end_column = edit.span
    lines = dict(enumerate(excerpt.lines, excerpt.first_line))
    if (file, cell) != (finding.file, finding.cell) or not {line, end_line} <= lines.keys():
        return None
    upto = (lines[line][: column - 1] + edit.text).split("\n")
    whole = *upto[:-1], upto[-1] + lines[end_line][end_column - 1 :]
    return Excerpt(whole, line, line, column, line + len(upto) - 1, len(upto[-1]) + 1)


def _width(text: str) -> int:
    """In a terminal, a Chinese character takes two columns and a combining accent none."""
    return sum(1 + (east_asian_width(c) in "WF") for c in text if not combining(c))
