"""Rows that describe rather than compute: a range in words, the label of a state, a bare list."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from symbolic.notation.atoms import SIGN, TEXT, Atom, Row, cut, span_of, unreadable
from symbolic.notation.reader import lists
from symbolic.notation.reader.state import formal, made
from symbolic.notation.vocabulary import MARKS
from symbolic.terms import Look, Term
from symbolic.terms.formal import BLANK, Verbatim

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

_PUNCTUATION = (",", ".", ";", ":", r"\quad")


def described(reader: Reader, row: Row) -> Term:
    """An expression, a condition, or a list of them; BLANK if there is nothing."""
    if not row:
        return BLANK
    if term := reader.attempt(lambda: reader.anything(row)):
        return term
    pieces = [piece for piece in cut(row, ",;:")[0] if piece]
    if len(pieces) < 2:
        return reader.anything(pieces[0] if pieces else row)
    return made("sequence", lists.listed(reader, pieces, row[0]), row)


def mark(row: Row) -> Term | None:
    """The + of P(+) or the dot of f(·): signs that stand alone."""
    if len(row) > 3 or not all(a.kind == SIGN and a.text in MARKS and not a.scripted for a in row):
        return None
    return formal("mark", " ".join(atom.text for atom in row), (), Look(span_of(row)))


def has_words(row: Row) -> bool:
    """Is there prose in the row? With a script on it, it is a name."""
    return bool([atom for atom in row if atom.kind == TEXT and not atom.scripted])


def in_words(reader: Reader, row: Row) -> Term:
    """A row with prose in it, as its stretches of words and the mathematics between them."""
    parts: list[Term] = []
    for is_prose, run in groupby(row, key=lambda atom: atom.kind == TEXT and not atom.scripted):
        atoms = bare(list(run))
        if is_prose:
            parts += map(_words, atoms)
        elif atoms:
            parts.append(described(reader, atoms))
    return made("words", tuple(parts), row)


def _words(atom: Atom) -> Term:
    if "\\" in atom.text:
        raise unreadable(f'the words "{atom.text}" are not read', atom)
    return Verbatim(atom.text, Look((atom.start, atom.end)))


def bare(row: Row) -> Row:
    """The row without punctuation at its ends."""
    kept = [k for k, atom in enumerate(row) if atom.kind != SIGN or atom.text not in _PUNCTUATION]
    return row[kept[0] : kept[-1] + 1] if kept else ()
