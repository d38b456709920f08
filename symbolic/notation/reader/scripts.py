"""A name with its scripts, and what a superscript means: a label, a power or a transpose."""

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
    has_sign,
    source,
    unreadable,
)
from symbolic.notation.context import OTHER_SUPERSCRIPT, PRIMED_NAMES
from symbolic.notation.reader import descriptions
from symbolic.notation.reader.state import formal, place_of_base
from symbolic.notation.reader.subscripts import (
    HOLE,
    count_with,
    is_index,
    is_integer,
    label,
    subscript,
)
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
from symbolic.terms.formal import BLANK
from symbolic.terms.spelling import is_capital, letter_of

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

_MARKS = frozenset({"*", "+", "-", r"\dagger", r"\ddagger", r"\perp", r"\pm", r"\circ", r"\#"})
_MARKS |= {r"\lor", r"\land", r"\bullet", r"\uparrow", r"\downarrow", r"\times", r"\|", r"\flat"}
_RAISED_WORDS = ("new", "old", "opt", "MAP", "MLE", "ML")


def is_label(reader: Reader, base: Atom) -> bool:
    r"""Is the superscript part of the name, as in x^*, x^{(j)} and x^{\text{new}}?"""
    sup, first = base.sup, base.sup[0]
    if all(atom.kind == SIGN and atom.text in _MARKS for atom in sup):
        return True
    if has_sign(sup, ","):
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
    if len(sup) == 1 and first.kind == GROUP and is_integer(reader, first.items):
        return first.text + HOLE + first.note, (reader.whole(first.items),)
    is_word = len(sup) > 1 and first.kind == NAME and not has_sign(sup, ",")
    return (rf"\mathrm{{{source(sup)}}}", ()) if is_word else label(reader, sup)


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
        if isinstance(term, Number):
            raise unreadable("this subscript is not read", *atom.sub)
        if text:
            return formally_scripted(reader, term, atom)
        term = Apply("index", (term, *indices), look)
    return raised(reader, term, atom.sup, look)


def formally_scripted(reader: Reader, term: Term, atom: Atom, op: str = "scripted") -> Term:
    """`term` with the scripts of `atom`, whatever they mean."""
    below, above = (descriptions.described(reader, script) for script in (atom.sub, atom.sup))
    return Apply(op, (term, below, above), Look(((term.look.span or (atom.start,))[0], atom.end)))


def _primed(reader: Reader, term: Term, atom: Atom) -> Term:
    look = Look((atom.start, atom.end), "", "'")
    if atom.primes == 1 and reader.holds_matrix(term):
        is_other = reader.has_habit(PRIMED_NAMES)  # then it may be a derivative
        return formally_primed(term, 1, look) if is_other else Apply("transpose", (term,), look)
    heads = {node.head for node in term.walk() if isinstance(node, Call)}
    free = [symbol for symbol in free_symbols(term) if symbol not in heads]
    if Symbol("x") not in free and len(free) != 1:
        return formally_primed(term, atom.primes, look)
    variable = free[0] if len(free) == 1 else Symbol("x")
    return Apply("derivative", (term, variable, Number(atom.primes)), look)


def formally_primed(term: Term, primes: int, look: Look) -> Term:
    """A prime that may be a transpose, or a derivative by any of several letters."""
    mark = formal("mark", " ".join([r"\prime"] * primes), (), look)
    return Apply("scripted", (term, BLANK, mark), look._replace(spelling=""))


def raised(reader: Reader, base: Term, sup: Row, look: Look) -> Term:
    """`base` under a superscript, which may be empty."""
    if not sup:
        return base
    last = sup[-1]
    if (
        last.kind == SIGN
        and last.text not in (r"\top", r"\circ")
        and (mark := descriptions.mark(sup))
    ):
        return Apply("scripted", (base, BLANK, mark), look._replace(spelling=""))
    if len(sup) == 1 and last.text.startswith(r"\underline"):  # a falling factorial
        return Apply("scripted", (base, BLANK, reader.whole(sup)), look._replace(spelling=""))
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


def text_of(name: Term) -> str:
    """The text of the x in x or x_i."""
    symbol = stem(name)
    assert isinstance(symbol, Symbol)
    return symbol.name
