"""Carrying a rewrite of a formula, whose macros are expanded, back to the file as it was typed."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from symbolic import documents
from symbolic.documents import Directive, Formula
from symbolic.notation.tokens import tokenize
from symbolic.notes.suspicion import Span
from symbolic.notes.telling.rewrites import Piece, Rewrite, joined, shared_ends

_WORD = re.compile(r"\\[a-zA-Z]+|\\.|[0-9]+(?:\.[0-9]+)?|.", re.DOTALL)
_LONGEST_COMMAND = 40


class Splice(NamedTuple):
    span: documents.Span
    text: str

    @property
    def replaced(self) -> str:
        return _text(self.span)


def spliced(formula: Formula | Directive, rewrites: Sequence[Rewrite]) -> Splice | None:
    """One splice that makes all the rewrites. There is none if one lies in a macro's body."""
    formula = formula.formula if isinstance(formula, Directive) else formula
    splices = [splice for rewrite in rewrites if (splice := _splice(formula, rewrite))]
    if len(splices) != len(rewrites) or len({id(splice.span.source) for splice in splices}) != 1:
        return None
    splices.sort(key=lambda splice: splice.span.start)
    (first, text), source = splices[0], splices[0].span.source
    for (before, _), (span, new) in pairwise(splices):
        text += source.text[before.end : span.start] + new
    return Splice(first._replace(end=splices[-1].span.end), text)


def trimmed(old: str, new: str) -> tuple[int, int]:
    r"""How many characters two texts share at each end, in whole commands and numbers.

    >>> trimmed(r"\sin 12 x", r"\sinh 13 x")
    (0, 2)
    """
    ours, theirs = _WORD.findall(old), _WORD.findall(new)
    first, last = shared_ends(ours, theirs)
    return sum(map(len, ours[:first])), sum(map(len, ours[len(ours) - last :]))


def _splice(formula: Formula, rewrite: Rewrite) -> Splice | None:
    if (span := _typed(formula, rewrite.span)) is None:
        return None
    source, start, end = span
    before = source.text[max(start - _LONGEST_COMMAND, 0) : start]
    after = source.text[end : end + 1]
    whole = joined(before, *(_spelt(formula, piece) for piece in rewrite.pieces), after)
    new = whole[len(before) : len(whole) - len(after)]
    if _is_bare_argument(formula, rewrite.span) and len(new.strip()) != 1:
        return None
    front, back = trimmed(_text(span), new)
    new = new[front : len(new) - back]
    if "\\" in new and _has_escapes(formula):
        return None
    return Splice(documents.Span(source, start + front, end - back), new)


def _spelt(formula: Formula, piece: Piece) -> str:
    if isinstance(piece, str):
        return piece
    span = _typed(formula, piece) if piece[0] < piece[1] else None
    return _text(span) if span else formula.text[slice(*piece)]


def _typed(formula: Formula, span: Span) -> documents.Span | None:
    """The stretch of the file that gave this part of the formula, and no other."""
    tokens = tokenize(formula.text)
    before = [formula.span(start, end) for _, start, end, _ in tokens if end <= span[0]]
    after = [formula.span(start, end) for _, start, end, _ in tokens if start >= span[1]]
    if span[0] == span[1]:
        if before and after and before[-1].end > after[0].start:
            return None
        at = before[-1].end if before else after[0].start
        return documents.Span((before[-1] if before else after[0]).source, at, at)
    source, start, end = found = formula.span(*span)
    others = (other for other in (*before, *after) if other.source is source)
    return None if any(start <= other.start < other.end <= end for other in others) else found


def _is_bare_argument(formula: Formula, span: Span) -> bool:
    """Is it in a macro's argument that has no braces, and so could not grow?"""
    origin, start, end = formula.traced.trace(formula.start + span[0], formula.start + span[1])
    return any(
        call.origin is origin and not origin.text[call.start : left].rstrip().endswith(("{", "["))
        for left, right, call in formula.traced.arguments
        if left <= start and end <= right
    )


def _has_escapes(formula: Formula) -> bool:
    """Some pages, and strings that are not raw, double each backslash."""
    whole = 0, len(formula.text)
    return _text(formula.span(*whole)).count(r"\\") > formula.typed(*whole).count(r"\\")


def _text(span: documents.Span) -> str:
    return span.source.text[span.start : span.end]
