"""Sets of numbers, intervals, ranges and arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation.atoms import GROUP, SIGN, TEXT, Atom, Row, cut, has_sign, source, span_of
from symbolic.notation.reader import descriptions, lists, scripts
from symbolic.notation.reader.state import formal, made
from symbolic.notation.vocabulary import GIVEN, INTERVALS, RELATION_SIGNS
from symbolic.terms import INFINITY, ONE, ZERO, Apply, Bind, Look, Symbol, Term, number, rational

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

NUMBER_SETS = {r"\mathbb{R}": "reals", r"\mathbb{Z}": "integers", r"\mathbb{N}": "naturals"}
_PARTS = (  # what a subscript leaves of the integers, and of the reals
    dict.fromkeys(("+", "++", ">0", r"\ge1"), "naturals")
    | dict.fromkeys(("0", "0+", r"\ge0"), "naturals0"),
    dict.fromkeys(("+", "++", ">0"), "positives") | dict.fromkeys(("0+", r"\ge0"), "nonnegatives"),
)


def collection(reader: Reader, row: Row, near: Atom) -> Term:
    """A set, in which a pair in brackets is an interval."""
    if has_sign(row, (r"\times",)):
        first, *rest = (collection(reader, piece, near) for piece in cut(row, (r"\times",))[0])
        for factor in rest:
            first = formal("infix", r"\times", (first, factor), Look(span_of(row)))
        return first
    for sign, op in ((r"\cup", "union"), (r"\setminus", "difference")):
        pieces, found = cut(row, (sign,))
        if found and (op == "union" or len(found) == 1):
            return made(op, tuple(collection(reader, piece, near) for piece in pieces), row)
    letter = row[0].text if len(row) == 1 else ""
    if letter in (r"\Re", r"\mathbf{R}") or (letter == "R" and row[0].sup):
        return number_set(reader, row[0].but(text=r"\mathbb{R}"))
    if len(row) != 1 or row[0].kind != GROUP or row[0].sub or row[0].primes:
        return reader.whole(row, near)
    group, (pieces, _) = row[0], cut(row[0].items, ",;")
    if group.text == r"\{":
        term = braced_set(reader, group)
    elif group.text in "([" and len(pieces) == 2:
        ends = tuple(reader.whole(piece, group) for piece in pieces)
        term = made(INTERVALS[group.text + group.note], ends, row)
    elif group.text == "[" and len(pieces) == 1:
        term = made("range", (ONE, reader.whole(pieces[0], group)), row)
    else:
        return reader.whole(row, near)
    return _arrays(reader, term, group) if group.sup else term


def rule_mark(row: Row) -> int:
    """The place of the bar, colon or "such that" of a set given by a rule; else 0."""
    for signs in (GIVEN, (":", ";", "such that", "s.t.")):
        for place, atom in enumerate(row):
            is_mark = atom.kind in (SIGN, TEXT) and atom.text in signs and not atom.sub
            if is_mark and (atom.text != ";" or has_sign(row[place:], RELATION_SIGNS)):
                return place
    return 0


def braced_set(reader: Reader, group: Atom) -> Term:
    if bar := rule_mark(group.items):
        halves = group.items[:bar], group.items[bar + 1 :]
        return made(
            "set_builder", tuple(descriptions.described(reader, h) for h in halves), [group]
        )
    members = lists.listed(reader, cut(group.items, ",")[0], group) if group.items else ()
    return set_of(members, [group])


def set_of(members: tuple[Term, ...], row: Row) -> Term:
    match members:
        case (Bind("list", variable, entry, limits),) if entry == variable:
            if limits in ((ZERO, INFINITY), (ONE, INFINITY)):
                return made("naturals" if limits[0] == ONE else "naturals0", (), row)
            return made("range", limits, row)
        case (Bind("list", index, Apply("add", (entry, shift)), ends),) if entry == index:
            return made("range", tuple(_shifted(end, shift) for end in ends), row)
    return made("set", members, row)


def _shifted(end: Term, shift: Term) -> Term:
    value = rational(end + shift)
    return end + shift if value is None else number(value)


def number_set(reader: Reader, atom: Atom) -> Term:
    op, part, raised = NUMBER_SETS[atom.text], source(atom.sub), source(atom.sup)
    if raised in ("+", "++", ">0") or (raised == "*" and op == "naturals"):
        part, atom = part + raised.replace("*", "+"), atom.but(sup=())
    if part and part not in _PARTS[op == "reals"]:
        return scripts.formally_scripted(reader, made(op, (), [atom]), atom)
    term = made(_PARTS[op == "reals"][part] if part else op, (), [atom])
    return _arrays(reader, term, atom) if atom.sup else term


def _arrays(reader: Reader, entries: Term, atom: Atom) -> Term:
    pieces, _ = cut(atom.sup, (r"\times",))
    if len(pieces) > 2 or descriptions.mark(atom.sup):
        return scripts.formally_scripted(reader, entries, atom.but(sub=()))
    sizes = tuple(reader.whole(size, atom) for size in pieces)
    reader.learnt.update(("indices", size.name) for size in sizes if isinstance(size, Symbol))
    return made("arrays", (entries, *sizes), [atom])
