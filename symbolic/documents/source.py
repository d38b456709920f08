"""The text of a file or a notebook cell, and places in it."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from symbolic.notation.macros.tracing import Text, Traced


class Place(NamedTuple):
    """Lines, columns and cells count from 1; in a notebook, lines count within the cell."""

    file: str
    line: int
    column: int
    cell: int | None = None

    def __str__(self) -> str:
        cell = f":cell {self.cell}" if self.cell else ""
        return f"{self.file}{cell}:{self.line}:{self.column}"


class Source(Text):
    def __init__(self, file: str, text: str, cell: int | None = None) -> None:
        super().__init__(re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " "))
        self.file, self.cell = file, cell

    def place(self, offset: int) -> Place:
        line = bisect_right(self._starts, offset)
        return Place(self.file, line, offset - self._starts[line - 1] + 1, self.cell)

    def line(self, number: int) -> str:
        return self._lines[number - 1]

    @cached_property
    def _lines(self) -> list[str]:
        """Shared by all the findings that quote them."""
        return self.text.split("\n")

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self._lines[:-1])]


class Span(NamedTuple):
    """A stretch of a file, as its author typed it."""

    source: Source
    start: int
    end: int

    @property
    def first(self) -> Place:
        return self.source.place(self.start)

    @property
    def last(self) -> Place:
        return self.source.place(max(self.end - 1, self.start))


def span_of(text: Text, start: int, end: int) -> Span:
    """Where a stretch of some text was typed, however often it has been rewritten since."""
    while isinstance(text, Traced):
        text, start, end = text.trace(start, end)
    assert isinstance(text, Source)
    return Span(text, start, end)


def place_of(text: Text, offset: int) -> Place:
    return span_of(text, offset, offset + 1).first
