"""Pointing at a part of the notes: with an excerpt of the source, or with a note."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from symbolic import documents
from symbolic.notation import expanded
from symbolic.notes.finding import Excerpt, Related
from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.suspicion import Span
from symbolic.terms import ChalkproofError

_LAYOUT = re.compile(
    r"(\\\\(?:\[\w+\])?|\\&|&|\\(?:begin|end|label)\s*\{[^{}]*\}|\\no(?:number|tag))"
)
_DISPLAY_REACH = 6  # statements back, at most, to the display that another continues
_CONTEXT_LINES = 2  # of a link, that are shown on either side of the underlined part


class Part(NamedTuple):
    passage: Passage
    span: Span

    @property
    def typed(self) -> documents.Span:
        return self.passage.formula.span(*self.span)


def excerpt(underlined: documents.Span, link: documents.Span) -> Excerpt:
    """The lines of the underlined part, and those of the link that are near it."""
    first, last = underlined.first, underlined.last
    top = max(min(link.first.line, first.line), first.line - _CONTEXT_LINES)
    bottom = min(max(link.last.line, last.line), last.line + _CONTEXT_LINES)
    lines = tuple(map(underlined.source.line, range(top, bottom + 1)))
    return Excerpt(lines, top, first.line, first.column, last.line, last.column + 1)


def pointer(passage: Passage, note: str, side: int = 0) -> Related:
    """A note at one side of a statement."""
    sides = passage.statement.sides
    side = min(max(side, 0), len(sides) - 1)
    start = passage.statement.signs[side - 1].span[0] if side else sides[0].span[0]
    at = passage.formula.place(start)
    typed = one_line(passage.text(max(side - 1, 0), side or -1))
    return Related(at.file, at.line, at.column, at.cell, note, typed)


def note_at(passage: Passage, span: Span, note: str) -> Related:
    """A note at one part of a formula."""
    at, typed = passage.formula.place(span[0]), one_line(passage.formula.typed(*span))
    return Related(at.file, at.line, at.column, at.cell, note, typed)


def continued(passage: Passage, passages: Sequence[Passage]) -> Passage | None:
    """The display whose last side is the left side of this passage's first link."""
    if not passage.continues or passage.terms[0] is None:
        return None
    before = passages[max(passage.number - _DISPLAY_REACH, 0) : passage.number]
    return next((other for other in reversed(before) if other.terms[-1] is passage.terms[0]), None)


def typeset(link: str) -> str:
    """The link on one line, with the usual macros expanded."""
    with suppress(ChalkproofError):
        link = expanded(link)
    return one_line(link)


def one_line(latex: str) -> str:
    """Marks of alignment are left only inside a matrix or cases."""
    kept, depth = [], 0
    for piece in _LAYOUT.split(latex):
        depth += piece.startswith(r"\begin") - piece.startswith(r"\end")
        is_mark = piece == "&" or piece.startswith(("\\\\", r"\label", r"\nonumber", r"\notag"))
        kept.append(" " if is_mark and depth <= 0 else piece)
    return " ".join("".join(kept).split())
