"""The text of a file or a notebook cell, and places in it."""

import re
from bisect import bisect_right
from pathlib import Path
from typing import NamedTuple

from symbolic.terms import ChalkproofError, LimitError, limits


class Place(NamedTuple):
    """Lines, columns and cells count from 1; in a notebook, lines count within the cell."""

    file: str
    line: int
    column: int
    cell: int | None = None

    def __str__(self) -> str:
        cell = f":cell {self.cell}" if self.cell else ""
        return f"{self.file}{cell}:{self.line}:{self.column}"


class Source:
    def __init__(self, file: str, text: str, cell: int | None = None) -> None:
        self.file, self.cell = file, cell
        self.text = re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
        self._starts = [0, *(match.end() for match in re.finditer("\n", self.text))]

    def place(self, offset: int) -> Place:
        line = bisect_right(self._starts, offset)
        return Place(self.file, line, offset - self._starts[line - 1] + 1, self.cell)

    def line(self, number: int) -> str:
        end = self._starts[number] - 1 if number < len(self._starts) else None
        return self.text[self._starts[number - 1] : end]


def read_text(path: Path) -> str:
    """A user's file, or an error that names it and the cause."""
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise LimitError(f"{path}: the file is past the limit of {limits.FILE_BYTES:,} bytes")
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ChalkproofError(f"{path}:{line}: the file is not UTF-8; save it as UTF-8") from error
    except OSError as error:
        raise ChalkproofError(f"{path}: {error.strerror}") from error


def blank(text: str) -> str:
    """Spaces in place of `text`, so that every later offset and line stays where it was."""
    return "\n".join(" " * len(line) for line in text.split("\n"))
