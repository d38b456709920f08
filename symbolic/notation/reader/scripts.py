"""What a subscript or superscript means: an index, a label, a power or a transpose."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from symbolic.notation.atoms import (
    GROUP,
    NAME,
    NUMBER,
    SIGN,
    TEXT,
    WORD,
    Atom,
    Row,
    cut,
    everything,
    joined,
    source,
    unreadable,
)
from symbolic.notation.context import OTHER_SUPERSCRIPT
from symbolic.notation.lettering import is_capital
from symbolic.notation.reader.state import place_of_base
from symbolic.terms import (
    ONE,
    PI,
    Apply,
    Call,
    E,
    Look,
    Number,
    Symbol,
    Term,
    free_symbols,
    is_name,
    stem,
)

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

HOLE = r"\cdot"  # in a name, the place of an index that stands among labels: x^{(\cdot)}
USUAL_INDICES = frozenset({*"ijklmnt", r"\ell"})
_TRANSPOSES = frozenset({r"\top", r"\mathrm{T}", r"\mathrm{t}", r"\mathbf{T}"})
_MARKS = frozenset({"*", "+", "-", r"\dagger", r"\ddagger", r"\perp", r"\pm", r"\circ", r"\#"})


def is_index(reader: Reader, atom: Atom) -> bool:
    name = atom.text
    return atom.kind == NAME and (
        name in USUAL_INDICES or name in reader.indices or reader.knows("indices", name)
    )


def subscript(reader: Reader, row: Row) -> tuple[str, tuple[Term, ...]]:
    """A subscript's label, if it has one, and its indices."""
    first = row[0]
    if len(row) == 1 and not first.scripted:
        if (
            first.kind == NUMBER
            and len(first.text) == 2
            and first.text.isdigit()
            and _is_entry(first.text)
        ):
            return "", tuple(
                Number(int(digit), Look((first.start, first.end))) for digit in first.text
            )
        if (
            first.kind == NUMBER
            and first.text.isdigit()
            and (first.text == "0" or first.text[0] != "0")
        ):
            return "", (reader.number(first),)
        if is_index(reader, first):
            return "", (_counter(reader, first),)
    letters = "".join(a.text if a.kind == NAME and not a.scripted else "?" for a in row)
    if len(row) > 1 and letters.isalpha() and _is_word(reader, letters, row):
        return rf"\mathrm{{{letters}}}" if letters.islower() or len(row) > 2 else letters, ()
    pieces = [part for piece in cut(row, (",",))[0] for part in _side_by_side(piece)]
    if all(_is_integer(reader, piece) for piece in pieces):
        return "", tuple(reader.whole(piece) for piece in pieces)
    return label(reader, row)


def _is_entry(digits: str) -> bool:
    """a_{12} is an entry of a matrix, but x_{10} is the tenth x."""
    return digits[1] != "0" or digits == "00"


def _is_word(reader: Reader, letters: str, row: Row) -> bool:
    if len(letters) > 2 and letters.strip("ijkl"):
        return not all(letter in reader.counters for letter in letters)
    return not any(is_index(reader, atom) for atom in row) or (
        letters.islower()
        and not all(is_index(reader, a) for a in row)
        and not any(letter in reader.counters or letter in "ij" for letter in letters)
    )


def _side_by_side(piece: Row) -> list[Row]:
    """The ij of a_{ij} and the i1 of a_{i1} are two indices; the 2n of a_{2n} is one."""
    doubled = len(piece) == 2 and piece[0].text == "2" and piece[1].text in "nk"
    if piece and all(atom.kind in (NAME, NUMBER) for atom in piece) and not doubled:
        return [[atom] for atom in piece]
    return [piece]


def _is_integer(reader: Reader, piece: Row) -> bool:
    if not piece or piece[0].kind == SIGN or piece[-1].kind == SIGN:
        return False
    if len(piece) == 1:
        atom = piece[0]
        chosen = atom.kind == NAME and any(
            is_index(reader, a) for a in atom.sub
        )  # the y_i of p_{y_i}
        return (
            chosen
            or is_index(reader, atom)
            or (
                atom.kind == NUMBER
                and atom.text.isdigit()
                and (atom.text == "0" or atom.text[0] != "0")
            )
        )
    return any(atom.kind in (SIGN, NUMBER) for atom in piece) and all(
        atom.text in "+-"
        if atom.kind == SIGN
        else atom.kind != TEXT and r"\mathrm" not in atom.text and "." not in atom.text
        for atom in piece
    )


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


def is_label(reader: Reader, base: Atom) -> bool:
    """Is the superscript part of the name, as in x^*, x^{(j)} and x^{\\text{new}}?"""
    sup, first = base.sup, base.sup[0]
    if all(atom.kind == SIGN and atom.text in _MARKS for atom in sup):
        return True
    if len(sup) > 1:
        return "".join(atom.text for atom in sup) in ("new", "old", "opt", "MAP", "MLE", "ML")
    if first.kind in (NAME, TEXT, WORD):
        wordy = first.kind != NAME or first.text.startswith(r"\mathrm{")
        return (
            wordy
            and first.text not in _TRANSPOSES
            and first.text != r"\mathrm{e}"
            and not first.scripted
        )
    if first.kind != GROUP or first.text not in "([" or first.scripted or base.text == "e":
        return False
    shape = joined(["i" if is_index(reader, a) and a.text != "n" else a.text for a in first.items])
    usual = len(first.items) == 1 or bool(re.fullmatch(r"i[+-][0-9]|\w,\w|[a-z][+]1", shape))
    return usual != reader.has_habit(OTHER_SUPERSCRIPT)


def name_of(reader: Reader, atom: Atom, primes: bool = True) -> tuple[Term, Row]:
    """The name that an atom spells, and the superscript that is left to act on it."""
    name, sup = atom.text, atom.sup
    indices: tuple[Term, ...] = ()
    if atom.sub:
        text, indices = subscript(reader, atom.sub)
        if len(text) == 1 and text.islower():
            reader.learnt.add(("label", f"{name}_{text}"))
        elif not text and isinstance(indices[0], Symbol):
            reader.learnt.add(("family", name))
        name += f"_{{{text}}}" if text else ""
    if primes:
        name += "'" * atom.primes
    if sup and is_label(reader, atom):
        if sup[0].kind == GROUP and _is_integer(reader, sup[0].items):
            text, more = sup[0].text + HOLE + sup[0].note, (reader.whole(sup[0].items),)
        else:
            text, more = (
                label(reader, sup)
                if len(sup) == 1 or sup[0].kind == SIGN
                else (rf"\mathrm{{{source(sup)}}}", ())
            )
        name, indices, sup = f"{name}^{{{text}}}", (*indices, *more), ()
    elif len(sup) > 1 and sup[0].text == "*":  # x^{*2}, x^{*\top}
        name, sup = name + "^{*}", sup[1:]
    look = Look(place_of_base(atom) if sup else (atom.start, atom.end))
    symbol = Symbol(name, look)
    return Apply("index", (symbol, *indices), look) if indices else symbol, sup


def scripted(reader: Reader, term: Term, atom: Atom) -> Term:
    """`term` under the scripts of `atom`, which is not a name."""
    look = Look(((term.look.span or (atom.start,))[0], atom.end))
    if atom.primes:
        term = _primed(reader, term, atom)
    if atom.sub:
        count_with(reader, [atom.but(items=(), sup=())] if len(atom.sub) == 2 else [])
        text, indices = subscript(reader, atom.sub)
        if text or isinstance(term, Number):
            raise unreadable("this subscript is not read", *atom.sub)
        term = Apply("index", (term, *indices), look)
    return raised(reader, term, atom.sup, look) if atom.sup else term


def _primed(reader: Reader, term: Term, atom: Atom) -> Term:
    look = Look((atom.start, atom.end), "", "'")
    if atom.primes == 1 and reader.holds_matrix(term):
        return Apply("transpose", (term,), look)
    heads = {node.head for node in term.walk() if isinstance(node, Call)}
    free = [symbol for symbol in free_symbols(term) if symbol not in heads]
    if Symbol("x") not in free and len(free) != 1:
        raise unreadable("this prime does not say what varies", atom)
    variable = free[0] if len(free) == 1 else Symbol("x")
    return Apply("derivative", (term, variable, Number(atom.primes)), look)


def raised(reader: Reader, base: Term, sup: Row, look: Look) -> Term:
    last = sup[-1]
    if len(sup) == 1 + (sup[0].text == "-") and _transposes(reader, base, last):
        kind = "under T" if last.text == "T" else "matrices"
        names = (
            [stem(base)]
            if is_name(base)
            else [p for p in base.args if is_name(p) and getattr(base, "op", "") == "add"]
            + [s for s in free_symbols(base) if is_capital(s.name)]
        )
        reader.learnt.update((kind, name.name) for name in names if isinstance(name, Symbol))
        term = Apply("transpose", (base,), look._replace(spelling=last.text))
        return term if len(sup) == 1 else Apply("pow", (term, -ONE), look)
    if len(sup) == 1 and last.text == r"\circ":
        return Apply("div", (Apply("mul", (base, PI)), Number(180)), look)
    if len(sup) == 1 and last.text in ("c", r"\complement") and reader.in_event:
        return Apply("complement", (base,), look)
    return Apply("pow", (base, reader.whole(sup)), look)


def _transposes(reader: Reader, base: Term, mark: Atom) -> bool:
    if mark.text != "T" or mark.scripted:
        return mark.text in _TRANSPOSES and not mark.scripted
    if base == E or not free_symbols(base):
        return isinstance(base, Apply) and base.op in ("matrix", "tuple", "ones", "identity")
    return reader.holds_matrix(base) or not (reader.knows("factors", "T") or "T" in reader.bound)


def has_index(reader: Reader, row: Row) -> list[str]:
    """The letters that stand as indices in the subscripts of a row, in order."""
    scripts = (inner for atom in everything(row) if atom.kind != WORD for inner in atom.sub)
    return list(dict.fromkeys(atom.text for atom in scripts if is_index(reader, atom)))


def count_with(reader: Reader, row: Row) -> None:
    """Take the letters in this row's subscripts for indices, as the N after the dots in x_1 + ... + x_N."""
    letters = [
        a.text for atom in everything(row) for a in atom.sub if a.kind == NAME and len(a.text) == 1
    ]
    reader.indices.update(letters)
    reader.learnt.update(("indices", letter) for letter in letters)
