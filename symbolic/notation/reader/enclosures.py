"""What brackets, bars and tables mean by what they hold."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation.atoms import (
    NAME,
    SIGN,
    TABLE,
    TEXT,
    Atom,
    Row,
    cut,
    everything,
    has_sign,
    is_relation,
    source,
    unreadable,
)
from symbolic.notation.brackets import NULL_CLOSING, NULL_OPENING
from symbolic.notation.context import ROWS
from symbolic.notation.lettering import word_of
from symbolic.notation.reader import calls, derivatives, integrals, lists, scripts, sets
from symbolic.notation.reader.state import made, place_of_base
from symbolic.notation.vocabulary import CLOSING, CONDITION_WORDS, RELATION_SIGNS
from symbolic.terms import Apply, Look, Number, Term
from symbolic.terms.spelling import is_capital

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

_FENCES = {r"\lvert": "abs", r"\lfloor": "floor", r"\lceil": "ceil"}
_MATRICES = ("matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "smallmatrix", "array")
_FROBENIUS = ("", "F", "Fro", r"\mathrm{F}", r"\mathrm{Fro}")
_OTHERWISE = ("otherwise", "else", "elsewhere", "o.w", "o/w")


def enclosed(reader: Reader, group: Atom) -> Term:
    opening, items = group.text, group.items
    look = Look(place_of_base(group))
    if opening == NULL_OPENING:
        term = reader.whole(items, group)
        return derivatives.held(reader, term, group) or integrals.evaluated(reader, term, group)
    if len(items) == 1 and items[0].kind == TABLE and group.note == NULL_CLOSING:
        return _cases(reader, items[0])
    is_list = has_sign(items, (",", ";", ":")) or not items
    if opening in _FENCES:
        term = Apply(_FENCES[opening], (reader.whole(items, group),), look)
    elif opening == r"\lVert":
        term, group = _norm(reader, group, look), group.but(sub=())
    elif opening == r"\langle":
        term, group = _angled(reader, group, look), group.but(sub=())
    elif opening != "{" and CLOSING[opening] != group.note:
        if not has_sign(items, ","):
            raise unreadable(f"the bracket {opening} is closed by {group.note}", group)
        return sets.collection(reader, [group.but(sub=(), primes=0)], group)
    elif opening == r"\{" and (is_list or calls.is_plain(items)):
        term = sets.braced_set(reader, group)
    elif is_list:
        entries, _ = lists.arguments(reader, group, ",")
        term = Apply("tuple", entries, look._replace(spelling=opening))
        if not group.sup and reader.has_habit(ROWS):
            term = Apply("transpose", (term,), look)
    else:
        term = reader.anything(items, group)
        if group.sub and (slope := derivatives.held(reader, term, group)):
            return slope
        if opening == "[" and any(map(is_relation, items)) and not reader.in_event:
            term = Apply("indicator", (term,), look)
        elif "+" in (source(group.sub), source(group.sup)) and not reader.holds_matrix(term):
            term = Apply("max", (term, Number(0)), look)
            group = group.but(sub=()) if source(group.sub) == "+" else group.but(sup=())
        elif _has_limits(group):
            return integrals.evaluated(reader, term, group)
        else:
            brackets = ("" if opening == "{" else opening[-1]) + term.look.brackets
            term = term.looking(Look(look.span, brackets, term.look.spelling))
    return scripts.scripted(reader, term, group)


def _has_limits(group: Atom) -> bool:
    """[F]_a^b, (F)_{x=0} and (F)_0^1 are evaluations; (Ax)_1^2 is an entry squared."""
    if not (group.sub and group.sup):
        return has_sign(group.sub, "=")
    return group.text == "[" or group.sub[0].text in ("0", "-") or has_sign(group.sub, "=")


def _norm(reader: Reader, group: Atom, look: Look) -> Term:
    """Under the bars may stand an exponent p, but not the matrix or space of some other norm."""
    kind, inside = source(group.sub), reader.whole(group.items, group)
    if kind in _FROBENIUS:
        return Apply("norm", (inside,), look._replace(spelling="F" * kind.count("F")))
    names = [atom.text for atom in everything(group.sub) if atom.kind == NAME]
    if kind in ("op", "*") or any(is_capital(name) or word_of(name) != name for name in names):
        raise unreadable("this norm is not read", group)
    return Apply("norm", (inside, reader.whole(group.sub)), look)


def _angled(reader: Reader, group: Atom, look: Look) -> Term:
    """With a comma, an inner product; else an average."""
    pieces, _ = cut(group.items, ",")
    terms = tuple(reader.whole(piece, group) for piece in pieces)
    if len(terms) == 1:
        under = (Apply("under", (reader.anything(group.sub),)),) if group.sub else ()
        return Apply("expectation", (*terms, *under), look._replace(spelling=r"\langle"))
    if len(terms) > 2 or group.sub:
        raise unreadable("this inner product is not read", group)
    return Apply("inner", terms, look)


def _rows(table: Atom) -> list[list[Atom]]:
    items = [atom for atom in table.items if atom.kind != SIGN or atom.text != r"\quad"]
    return [row for row in cut(items, (r"\\",))[0] if row]


def table(reader: Reader, atom: Atom) -> Term:
    if atom.text in ("cases", "dcases"):
        return _cases(reader, atom)
    if atom.text not in _MATRICES:
        raise unreadable(f"the environment {atom.text} is not read", atom)
    grid = [cut(row, "&")[0] for row in _rows(atom)]
    cells = [cell for row in grid for cell in row]
    if any(map(lists.is_dots, cells)):
        if len(cells) == len(grid):
            return made("tuple", lists.listed(reader, cells, atom), [atom])
        raise unreadable("a matrix with dots in it is not read", atom)
    if len({len(row) for row in grid}) != 1:
        raise unreadable("the rows of this matrix differ in length", atom)
    rows = tuple(Apply("tuple", tuple(reader.whole(cell, atom) for cell in row)) for row in grid)
    reader.learnt.add(("matrices", "I"))  # a written matrix makes I the identity
    term = made("matrix", rows, [atom], atom.text)
    return made("det", (term,), [atom]) if atom.text == "vmatrix" else term


def _cases(reader: Reader, table: Atom) -> Term:
    parts: list[Term] = []
    for row in _rows(table):
        ends = (i for i, atom in enumerate(row) if i and (atom.text == "&" or atom.kind == TEXT))
        place = next(ends, len(row))
        value, condition = _bare(row[:place]), _bare([a for a in row[place:] if a.text != "&"])
        words = condition[0].text.lower().strip(".,; ") if condition else ""
        if words in CONDITION_WORDS or words == r"\forall":
            condition = condition[1:]
        if word_of(words) in _OTHERWISE and len(condition) == 1:
            parts += [reader.whole(value, table), Apply("true")]
        elif has_sign(condition, RELATION_SIGNS) or (condition[1:] and condition[-1].kind == TEXT):
            parts += [reader.whole(value, table), reader.anything(condition)]
        else:
            raise unreadable("this case has no condition that can be read", *row)
    if not parts:
        raise unreadable("there are no cases here", table)
    return made("cases", tuple(parts), [table])


def _bare(row: Row) -> Row:
    """The row without punctuation at its ends."""
    kept = [place for place, atom in enumerate(row) if atom.text not in (",", ".", ";", ":")]
    return row[kept[0] : kept[-1] + 1] if kept else ()
