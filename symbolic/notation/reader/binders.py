"""Sums, products, limits and extrema: what each binds, over what range, and where its body ends."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from symbolic.notation.atoms import (
    NAME,
    SIGN,
    TEXT,
    WORD,
    Atom,
    Row,
    cut,
    mentions,
    source,
    unreadable,
)
from symbolic.notation.context import OTHER_BODY, OTHER_FACTORS
from symbolic.notation.reader import conditions, descriptions, operators, ranges
from symbolic.notation.reader.state import formal
from symbolic.notation.vocabulary import OPERATOR_WORDS, RELATION_SIGNS
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    Look,
    Symbol,
    Term,
    free_symbols,
    fresh,
    rebound,
    substitute,
)
from symbolic.terms.formal import BLANK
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
        op = "arg" + OPERATOR_WORDS.get(reader.next.text, "")
        if op not in ("argmax", "argmin"):  # of a complex number
            return formal("prefix", r"\arg", (operators.argument(reader),), reader.look(first))
        word = reader.take().but(sub=word.sub) if word.sub else reader.take()
    counts = op in ("sum", "product")
    found = reader.attempt(lambda: _range(reader, word, op))
    if found is None:
        return formal_operator(reader, word.but(text=op) if op.startswith("arg") else word)
    op, limits, filters = found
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
        else:
            term = Apply("cases", (term, condition, ONE, Apply("true")), Look(spelling="filter"))
    for variable in reversed(limits):
        term = _over_list(Bind(op, variable, term, limits[variable], reader.look(first, word.text)))
    return term


def _over_list(total: Bind) -> Bind:
    r"""A sum over k = 1, 3, 5, \dots runs over the places in that list."""
    match total.op, total.limits:
        case "sum" | "product", (Apply("set", (Bind("list") as members,)),):
            members = rebound(members, fresh([total]))
            body = substitute(total.body, {total.variable: members.body})
            return total.rebuilt((members.variable, body, *members.limits))
    return total


def _range(
    reader: Reader, word: Atom, op: str
) -> tuple[str, dict[Term, tuple[Term, ...]], list[Term]]:
    """The operation, the limits of each variable, and the conditions that pick out some terms."""
    if not (reader.starts_operand() or reader.next.text in ("+", "-") or reader.next.kind == TEXT):
        raise unreadable("this operator has nothing to act on", word)
    if op == "limit":
        return (*ranges.approach(reader, word), [])
    counts = op in ("sum", "product")
    found = ranges.Ranges(reader, word, counts)
    if found.filters and not counts:
        raise unreadable("this range is not read", *word.sub)
    return op, found.limits, found.filters


def formal_operator(reader: Reader, word: Atom) -> Term:
    """An operator that we do not work out, or one over a range that is only described."""
    first = reader.at - 1
    below, above = (descriptions.described(reader, script) for script in (word.sub, word.sup))
    names = [atom.text for atom in cut(word.sub, RELATION_SIGNS)[0][0] if atom.kind == NAME]
    outer, reader.bound = reader.bound, (*reader.bound, *names)
    has_body = reader.starts_operand() or reader.next.text == "-" or reader.next.kind == TEXT
    term = body(reader, names) if has_body else BLANK
    reader.bound = outer
    sign = source([word.but(sub=(), sup=())])
    return formal("operator", sign, (term, below, above), reader.look(first))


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
