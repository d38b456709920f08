"""The text of a file or a notebook cell, and places in it."""

import re
from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple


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
        self._lines = self.text.split("\n")  # shared by all the findings that quote them
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines[:-1])]

    def place(self, offset: int) -> Place:
        line = bisect_right(self._starts, offset)
        return Place(self.file, line, offset - self._starts[line - 1] + 1, self.cell)

    def line(self, number: int) -> str:
        return self._lines[number - 1]


def blank(text: str) -> str:
    """Spaces in place of `text`, so that every later offset and line stays where it was."""
    return "\n".join(" " * len(line) for line in text.split("\n"))
