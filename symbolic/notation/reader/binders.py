"""Sums, products, limits and extrema: what each binds, over what range, and where its body ends."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from symbolic.notation.atoms import SIGN, WORD, Atom, Row, mentions, unreadable
from symbolic.notation.context import OTHER_BODY, OTHER_FACTORS
from symbolic.notation.reader import conditions, ranges
from symbolic.notation.vocabulary import OPERATOR_WORDS
from symbolic.terms import ONE, Apply, Bind, Look, Symbol, Term, free_symbols
from symbolic.terms.operations import LIMITS

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

BINDERS = {r"\sum": "sum", r"\prod": "product", "limit": "limit", "arg": "arg"}
BINDERS |= {"argmax": "argmax", "argmin": "argmin"}
_EXTREMA = {"max": "maximum", "min": "minimum"}
_FRESH_STARTS = (r"\prod", "lim", "max", "min")
_FACTOR_STARTS = (r"\cdot", r"\times", "/", r"\sum", r"\int")


def bound(reader: Reader, word: Atom, op: str) -> Term:
    first, op = reader.at - 1, BINDERS.get(op) or _EXTREMA[op]
    if op == "arg":
        word = reader.take().but(sub=word.sub) if word.sub else reader.take()
        op = "arg" + OPERATOR_WORDS.get(word.text, "")
        if op not in ("argmax", "argmin"):
            raise unreadable("the argument of a complex number is not read", reader.row[first])
    counts = op in ("sum", "product")
    if op == "limit":
        (op, limits), filters = ranges.approach(reader, word), []
    else:
        found = ranges.Ranges(reader, word, counts)
        limits, filters = found.limits, found.filters
    outer, names = (reader.bound, reader.counters), ranges.names_of(limits)
    reader.bound += names
    if counts or (op not in LIMITS and any(name in "ijk" for name in names)):
        reader.counters = reader.counters | {name: limits[Symbol(name)] for name in names}
        ends = free_symbols(*(end for pair in limits.values() if len(pair) == 2 for end in pair))
        reader.indices.update(names, ranges.names_of(ends))
        reader.learnt.update(("indices", name) for name in reader.indices)
    term = body(reader, names, is_linear=op != "product")
    reader.bound, reader.counters = outer
    if filters:
        condition = conditions.conjunction(filters)
        if op == "sum":
            term = Apply("mul", (Apply("indicator", (condition,)), term), Look(spelling="filter"))
        elif op == "product":
            term = Apply("cases", (term, condition, ONE, Apply("true")), Look(spelling="filter"))
        else:
            raise unreadable("this range is not read", *word.sub)
    for variable in reversed(limits):
        term = Bind(op, variable, term, limits[variable], reader.look(first, word.text))
    return term


def body(reader: Reader, names: Sequence[str], is_linear: bool = True) -> Term:
    """It ends at the next plus or minus, unless what follows uses a bound name."""

    def is_used(row: Row) -> bool:
        return any(mentions(row, name) for name in names)

    def stops() -> bool:
        atom = reader.next
        is_apart = atom.kind == SIGN or (atom.text in _FRESH_STARTS and bool(atom.sub))
        is_doubtful = not is_linear and atom.text in _FACTOR_STARTS
        if not (names and (is_apart or is_doubtful)) or is_used(reader.term_ahead()):
            return False
        return is_apart != (is_doubtful and reader.has_habit(OTHER_FACTORS))

    first, terms = reader.at, [reader.signed(stops)]
    while reader.next.text in ("+", "-") and names:
        ahead = reader.term_ahead()
        if any(atom.kind == WORD and atom.sub and atom.sub[0].text in names for atom in ahead):
            break
        wanted = is_used(ahead) and not any(reader.knows("factors", n) for n in names)
        if wanted == reader.has_habit(OTHER_BODY):
            break
        terms.append(reader.signed())
    return reader.joined("add", terms, reader.look(first))


def extreme_of_list(op: str, arguments: tuple[Term, ...], look: Look) -> Term | None:
    r"""\max(x_1, \dots, x_n) is the greatest x_i."""
    match arguments:
        case (Bind("list", variable, entry, limits),) if op in _EXTREMA:
            return Bind(_EXTREMA[op], variable, entry, (Apply("range", limits),), look)
    return None
