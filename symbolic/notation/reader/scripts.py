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
    source,
    span_of,
    unreadable,
)
from symbolic.notation.context import OTHER_SUPERSCRIPT, one_index
from symbolic.notation.lettering import is_capital, letter_of
from symbolic.notation.reader.state import place_of_base
from symbolic.notation.vocabulary import TRANSPOSES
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
    is_op,
    operands,
    stem,
)

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

HOLE = r"\cdot"  # in a name, the place of an index that stands among labels: x^{(\cdot)}
_USUAL_INDICES = frozenset({*"ijklmnt", r"\ell"})
_MARKS = frozenset({"*", "+", "-", r"\dagger", r"\ddagger", r"\perp", r"\pm", r"\circ", r"\#"})
_RAISED_WORDS = ("new", "old", "opt", "MAP", "MLE", "ML")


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
    is_multiple = len(row) > 1 and first.text in tuple("23456789") and is_index(reader, row[1])
    if is_multiple and family and len(row) > 2 and row[2].text in ("+", "-"):
        reader.learnt.add(("habits", one_index(family)))  # beside x_{2i-1}, x_{2i} has one index
    if is_multiple and family and len(row) == 2 and reader.has_habit(one_index(family)):
        return "", (reader.whole(row),)
    pieces = [part for piece in cut(row, (",",))[0] for part in _side_by_side(piece)]
    if all(_is_integer(reader, piece) for piece in pieces):
        return "", tuple(reader.whole(piece) for piece in pieces)
    return _label(reader, row)


def _is_pair(reader: Reader, digits: str, family: str) -> bool:
    """a_{12} is an entry of a matrix, but not after a_1 and dots; x_{10} is the tenth x."""
    if not re.fullmatch("[0-9][1-9]|00", digits):
        return False
    if not family or digits[0] == "0":
        return True
    ends_a_run = reader.dotted and family in reader.sequences
    return not ends_a_run and not reader.has_habit(one_index(family))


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


def _is_integer(reader: Reader, piece: Row) -> bool:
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


def _label(reader: Reader, row: Row) -> tuple[str, tuple[Term, ...]]:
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
    r"""Is the superscript part of the name, as in x^*, x^{(j)} and x^{\text{new}}?"""
    sup, first = base.sup, base.sup[0]
    if all(atom.kind == SIGN and atom.text in _MARKS for atom in sup):
        return True
    if len(sup) > 1 or first.scripted:
        return "".join(atom.text for atom in sup) in _RAISED_WORDS
    if first.kind == NUMBER and re.fullmatch("[12][12]", first.text) and is_capital(base.text):
        names_a_block = letter_of(base.text) in (r"\Sigma", r"\Lambda", r"\Omega")
        return names_a_block != reader.has_habit(OTHER_SUPERSCRIPT)
    if first.kind != GROUP:
        is_upright = first.text.startswith(r"\mathrm{") and first.text != r"\mathrm{e}"
        return (first.kind in (TEXT, WORD) or is_upright) and first.text not in TRANSPOSES
    if first.text not in "([" or base.text == "e":
        return False
    shape = "".join("i" if is_index(reader, a) and a.text != "n" else a.text for a in first.items)
    usual = len(first.items) == 1 or bool(re.fullmatch(r"i[+-][0-9]|\w,\w|[a-z][+]1", shape))
    return usual != reader.has_habit(OTHER_SUPERSCRIPT)


def _raised_label(reader: Reader, sup: Row) -> tuple[str, tuple[Term, ...]]:
    first = sup[0]
    if first.kind == GROUP and _is_integer(reader, first.items):
        return first.text + HOLE + first.note, (reader.whole(first.items),)
    is_word = len(sup) > 1 and first.kind == NAME
    return (rf"\mathrm{{{source(sup)}}}", ()) if is_word else _label(reader, sup)


def name_of(reader: Reader, atom: Atom) -> tuple[Term, Row]:
    """The name that an atom spells, and the superscript that is left to act on it."""
    name, sup = atom.text, atom.sup
    indices: tuple[Term, ...] = ()
    if atom.sub:
        text, indices = subscript(reader, atom.sub, name)
        if len(indices) == 1:
            reader.sequences.add(name)
        if len(text) == 1 and text.islower():
            reader.learnt.add(("label", f"{name}_{text}"))
        elif not text and isinstance(indices[0], Symbol):
            reader.learnt.add(("family", name))
        name += f"_{{{text}}}" if text else ""
    name += "'" * atom.primes
    if sup and is_label(reader, atom):
        text, more = _raised_label(reader, sup)
        name, indices, sup = f"{name}^{{{text}}}", (*indices, *more), ()
    elif len(sup) > 1 and sup[0].text == "*":  # x^{*2}, x^{*\top}
        name, sup = name + "^{*}", sup[1:]
    look = Look(place_of_base(atom) if sup else (atom.start, atom.end))
    symbol = Symbol(name, look)
    return Apply("index", (symbol, *indices), look) if indices else symbol, sup


def scripted(reader: Reader, term: Term, atom: Atom) -> Term:
    """`term` under the scripts of `atom`, which is not a name."""
    if not atom.scripted:
        return term
    look = Look(((term.look.span or (atom.start,))[0], atom.end))
    if atom.primes:
        term = _primed(reader, term, atom)
    if atom.sub:
        count_with(reader, [atom.but(items=(), sup=())] if len(atom.sub) == 2 else [])
        text, indices = subscript(reader, atom.sub)
        if text or isinstance(term, Number):
            raise unreadable("this subscript is not read", *atom.sub)
        term = Apply("index", (term, *indices), look)
    return raised(reader, term, atom.sup, look)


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
    """`base` under a superscript, which may be empty."""
    if not sup:
        return base
    last = sup[-1]
    if len(sup) == 1 and last.text.startswith(r"\underline"):
        raise unreadable("a falling factorial is not read", last)
    if len(sup) == 1 + (sup[0].text == "-") and _transposes(reader, base, last):
        kind = "under T" if last.text == "T" else "matrices"
        reader.learnt.update((kind, name) for name in _transposed_names(base))
        term = Apply("transpose", (base,), look._replace(spelling=last.text))
        return term if len(sup) == 1 else Apply("pow", (term, -ONE), look)
    if len(sup) == 1 and last.text == r"\circ":
        return Apply("div", (Apply("mul", (base, PI)), Number(180)), look)
    if len(sup) == 1 and last.text in ("c", "C", r"\complement") and reader.in_event:
        return Apply("complement", (base,), look)
    return Apply("pow", (base, reader.whole(sup)), look)


def _transposed_names(base: Term) -> list[str]:
    """The names that must be arrays: the x of x^T, those of (x - y)^T, and any capital."""
    if is_name(base):
        return [text_of(base)]
    parts = [part for part in operands(base, "add") if isinstance(part, Symbol)]
    return [s.name for s in free_symbols(base) if s in parts or is_capital(s.name)]


def _transposes(reader: Reader, base: Term, mark: Atom) -> bool:
    if mark.scripted:
        return False
    if mark.text in ("t", "H") and mark.text not in reader.bound and reader.holds_matrix(base):
        return (mark.text == "H") != reader.has_habit(OTHER_SUPERSCRIPT)
    if mark.text != "T":
        return mark.text in TRANSPOSES
    if base == E or not free_symbols(base):
        return is_op(base, "matrix", "tuple", "ones", "identity")
    return reader.holds_matrix(base) or not (reader.knows("factors", "T") or "T" in reader.bound)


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


def text_of(name: Term) -> str:
    """The text of the x in x or x_i."""
    symbol = stem(name)
    assert isinstance(symbol, Symbol)
    return symbol.name
