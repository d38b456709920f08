"""What a subscript means: indices, which can be counted with, or a label, which is a name."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from symbolic.notation.atoms import (
    NAME,
    NUMBER,
    SIGN,
    TEXT,
    WORD,
    Atom,
    Row,
    cut,
    everything,
    has_sign,
    source,
    span_of,
)
from symbolic.notation.context import multiples, one_index
from symbolic.terms import Look, Number, Symbol, Term

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

HOLE = r"\cdot"  # in a name, the place of an index that stands among labels: x^{(\cdot)}
_USUAL_INDICES = frozenset({*"ijklmnt", r"\ell"})


def is_index(reader: Reader, atom: Atom) -> bool:
    name = atom.text
    return atom.kind == NAME and (
        name in _USUAL_INDICES or name in reader.indices or reader.knows("indices", name)
    )


def subscript(reader: Reader, row: Row, family: str = "") -> tuple[str, tuple[Term, ...]]:
    """A subscript's label, if it has one, and its indices."""
    first = row[0]
    if len(row) == 1 and not first.scripted:
        if first.kind == NUMBER and _is_pair(reader, first.text, family):
            return "", tuple(Number(int(digit), Look(span_of(row))) for digit in first.text)
        if is_index(reader, first):
            return "", (_counter(reader, first),)
    if len(row) > 1 and _is_word(reader, row):
        word = source(row)
        names_variables = not word.lower().strip("uvwxyz")  # as in f_{XY}
        return word if names_variables else rf"\mathrm{{{word}}}", ()
    if family and _is_multiple(reader, row, family):
        return "", (reader.whole(row),)
    pieces = [part for piece in cut(row, (",",))[0] for part in _side_by_side(piece)]
    if all(is_integer(reader, piece) for piece in pieces):
        return "", tuple(reader.whole(piece) for piece in pieces)
    return label(reader, row)


def _is_pair(reader: Reader, digits: str, family: str) -> bool:
    """a_{12} is an entry of a matrix, but not after a_1 and dots; x_{10} is the tenth x."""
    if not re.fullmatch("[0-9][1-9]|00", digits):
        return False
    if not family or digits[0] == "0":
        return True
    ends_a_run = reader.dotted and family in reader.sequences
    return not ends_a_run and not reader.has_habit(one_index(family))


def _is_multiple(reader: Reader, row: Row, family: str) -> bool:
    """x_{2i} has two indices, unless x_{2n} or x_{2i-1} shows that the family has one."""
    if len(row) < 2 or row[0].text not in tuple("23456789") or not is_index(reader, row[1]):
        return False
    if len(_side_by_side(row)) == 1 and not has_sign(row, ","):
        reader.learnt.add(("habits", multiples(family)))
    return len(row) == 2 and reader.has_habit(multiples(family))


def _is_word(reader: Reader, row: Row) -> bool:
    """Are these Latin letters a label such as "min" or "eq", rather than indices?"""
    if not all(atom.kind == NAME and len(atom.text) == 1 and not atom.scripted for atom in row):
        return False
    counted = [atom.text in reader.counters for atom in row]
    if len(row) > 2:
        return not all(counted) and not all(atom.text in "ijkl" for atom in row)
    indices = [is_index(reader, atom) for atom in row]
    is_sure = any(counted) or any(atom.text in "ij" or atom.text.isupper() for atom in row)
    return not (all(indices) or (any(indices) and is_sure))


def _side_by_side(piece: Row) -> list[Row]:
    """The ij of a_{ij} and the i1 of a_{i1} are two indices; the 2n of a_{2n} is one."""
    doubled = len(piece) == 2 and piece[0].text == "2" and piece[1].text in "nk"
    if piece and all(atom.kind in (NAME, NUMBER) for atom in piece) and not doubled:
        return [[atom] for atom in piece]
    return [piece]


def is_integer(reader: Reader, piece: Row) -> bool:
    """Is it an index, a whole number, the y_i of p_{y_i}, or arithmetic such as t + 1?"""
    if not piece or SIGN in (piece[0].kind, piece[-1].kind):
        return False
    if len(piece) == 1 and piece[0].kind == NUMBER:
        return re.fullmatch("0|[1-9][0-9]*", piece[0].text) is not None
    if len(piece) == 1:
        return piece[0].kind == NAME and any(is_index(reader, a) for a in (*piece, *piece[0].sub))
    signs = {atom.text for atom in piece if atom.kind == SIGN}
    wordy = any(a.kind == TEXT or r"\mathrm" in a.text or "." in a.text for a in piece)
    return signs <= {"+", "-"} and not wordy and (bool(signs) or piece[0].kind == NUMBER)


def _counter(reader: Reader, atom: Atom) -> Term:
    if atom.text not in reader.bound:
        reader.learnt.add(("factors", atom.text))
    return Symbol(atom.text, Look((atom.start, atom.end)))


def label(reader: Reader, row: Row) -> tuple[str, tuple[Term, ...]]:
    """The canonical text of a label, with a hole for each index in it, and those indices."""
    indices: list[Term] = []

    def hollow(atoms: Row) -> list[Atom]:
        result = []
        for atom in atoms:
            if is_index(reader, atom) and not atom.scripted:
                indices.append(_counter(reader, atom))
                result.append(Atom(SIGN, HOLE, atom.start, atom.end))
            elif atom.text in (HOLE, "."):
                result.append(atom.but(text=r"\bullet"))
            else:
                text = re.sub(r"^\\mathrm\{(.)\}$", r"\1", atom.text)
                inner = {
                    part: hollow(getattr(atom, part)) for part in ("items", "under", "sub", "sup")
                }
                result.append(atom.but(text=text, **inner))
        return result

    return source(hollow(row)), tuple(indices)


def indices_in(reader: Reader, row: Row) -> list[str]:
    """The letters that stand as indices in the subscripts of a row, in order."""
    scripts = (inner for atom in everything(row) if atom.kind != WORD for inner in atom.sub)
    return list(dict.fromkeys(atom.text for atom in scripts if is_index(reader, atom)))


def count_with(reader: Reader, row: Row) -> None:
    """Take the letters in this row's subscripts for indices, as the N of x_1 + ... + x_N."""
    letters = [
        a.text for atom in everything(row) for a in atom.sub if a.kind == NAME and len(a.text) == 1
    ]
    reader.indices.update(letters)
    reader.learnt.update(("indices", letter) for letter in letters)
