"""Sums, products, limits and extrema: what each binds, over what range, and where its body ends."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from symbolic.notation.atoms import NAME, SIGN, WORD, Atom, Row, cut, joined, mentions, unreadable
from symbolic.notation.context import OTHER_BODY
from symbolic.notation.reader import conditions, scripts
from symbolic.notation.vocabulary import OPERATOR_WORDS, RELATION_SIGNS
from symbolic.terms import (
    INFINITY,
    ONE,
    Apply,
    Bind,
    Look,
    Number,
    Symbol,
    Term,
    free_symbols,
    is_name,
    occurs,
    operands,
)
from symbolic.terms.operations import MIRRORED

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

BINDERS = {r"\sum": "sum", r"\prod": "product", "limit": "limit", "arg": "arg"}
BINDERS |= {"argmax": "argmax", "argmin": "argmin"}
_EXTREMA = {"max": "maximum", "min": "minimum"}
_APPROACHES = {r"\to": "limit", r"\downarrow": "limit_above", r"\searrow": "limit_above"}
_APPROACHES |= {r"\uparrow": "limit_below", r"\nearrow": "limit_below"}
_SIDES = {"+": "limit_above", "-": "limit_below"}
Range = tuple[Term, tuple[Term, ...]]  # a variable and its limits


def bound(reader: Reader, word: Atom, op: str) -> Term:
    first, op = reader.at - 1, BINDERS.get(op) or _EXTREMA[op]
    if op == "arg":
        word = reader.take().but(sub=word.sub) if word.sub else reader.take()
        op = "arg" + OPERATOR_WORDS.get(word.text, "")
        if op not in ("argmax", "argmin"):
            raise unreadable("the argument of a complex number is not read", reader.row[first])
    counts = op in ("sum", "product")
    outer = reader.bound, reader.counters
    filters: list[Term] = []
    if op == "limit":
        op, ranges = _approach(reader, word)
    else:
        known = set(reader.learnt)
        ranges, filters = _ranges(reader, word, counts)
        reader.learnt -= {("factors", getattr(v, "name", "")) for v, _ in ranges} - known
    names = tuple(variable.name for variable, _ in ranges if isinstance(variable, Symbol))
    reader.bound += names
    if counts or (op != "limit" and not op.startswith("limit") and any(n in "ijk" for n in names)):
        reader.counters = reader.counters | {
            name: limits for name, (_, limits) in zip(names, ranges, strict=False)
        }
        ends = free_symbols(*(end for _, limits in ranges if len(limits) == 2 for end in limits))
        reader.indices.update(names, (end.name for end in ends))
        reader.learnt.update(("indices", name) for name in reader.indices)
    term = body(reader, names)
    reader.bound, reader.counters = outer
    if filters:
        condition = conditions.conjunction(filters)
        if op == "sum":
            term = Apply("mul", (Apply("indicator", (condition,)), term), Look(spelling="filter"))
        elif op == "product":
            term = Apply("cases", (term, condition, ONE, Apply("true")), Look(spelling="filter"))
        else:
            raise unreadable("this range is not read", *word.sub)
    for variable, limits in reversed(ranges):
        term = Bind(op, variable, term, limits, reader.look(first, word.text))
    return term


def _term_ahead(reader: Reader, start: int) -> Row:
    """The atoms from `start` up to the next plus or minus."""
    end = start + 1
    while end < len(reader.row) - 1 and reader.row[end].text not in ("+", "-"):
        end += 1
    return reader.row[start:end]


def body(reader: Reader, names: Sequence[str]) -> Term:
    """It ends at the next plus or minus, unless what follows uses a bound name."""

    def is_used(row: Row) -> bool:
        return any(mentions(row, name) for name in names)

    def stops() -> bool:
        atom = reader.next
        apart = atom.kind == SIGN or (
            atom.text in (r"\prod", "lim", "max", "min") and bool(atom.sub)
        )
        return bool(names) and apart and not is_used(_term_ahead(reader, reader.at))

    first, terms = reader.at, [reader.signed(stops)]
    while reader.next.text in ("+", "-") and names:
        ahead = _term_ahead(reader, reader.at)
        if any(atom.kind == WORD and atom.sub and atom.sub[0].text in names for atom in ahead):
            break
        wanted = is_used(ahead) and not any(reader.knows("factors", n) for n in names)
        if wanted == reader.has_habit(OTHER_BODY):
            break
        terms.append(reader.signed())
    return reader.joined("add", terms, reader.look(first))


def variable_of(reader: Reader, row: Row, near: Atom) -> Term:
    """A name that an operator binds or varies; even `e` is a plain letter here."""
    if len(row) == 2 and row[0].text == r"\Delta":
        row = [row[1].but(text=joined([row[0].text, row[1].text]), start=row[0].start)]
    if len(row) == 1 and row[0].kind == NAME:
        term, sup = scripts.name_of(reader, row[0])
        if not sup:
            return term
    raise unreadable("a variable is expected here", *(row or [near]))


def _approach(reader: Reader, word: Atom) -> tuple[str, list[Range]]:
    pieces, arrows = cut(word.sub, _APPROACHES)
    if len(arrows) != 1 or not pieces[1] or word.sup:
        raise unreadable("this limit does not say what tends to what", word)
    op, (*point, last) = _APPROACHES[arrows[0].text], pieces[1]
    if last.text in _SIDES:
        op = _SIDES[last.text]
    elif len(last.sup) == 1 and last.sup[0].text in _SIDES:
        op, point = _SIDES[last.sup[0].text], [*point, last.but(sup=())]
    elif len(last.sub) == 1 and last.sub[0].text in _SIDES:
        op, point = _SIDES[last.sub[0].text], [*point, last.but(sub=())]
    else:
        point.append(last)
    return op, [(variable_of(reader, pieces[0], word), (reader.whole(point, word),))]


def _ranges(reader: Reader, word: Atom, counts: bool) -> tuple[list[Range], list[Term]]:
    """The variables under an operator with their limits, and any further conditions on them."""
    if not word.sub:
        ahead = scripts.has_index(reader, _term_ahead(reader, reader.at))
        letters = [letter for letter in ahead if letter not in reader.bound]
        if len(letters) != 1 or word.sup or not counts:
            raise unreadable("this operator does not say what it runs over", word)
        return [(Symbol(letters[0]), ())], []
    ranges: dict[Term, tuple[Term, ...]] = {}
    filters: list[Term] = []
    waiting: list[Term] = []  # the i of "i, j = 1"
    upper = reader.whole(word.sup) if word.sup else None
    outer = reader.bound
    listed = any(atom.text == r"\dots" for atom in word.sub)
    for piece in [list(word.sub)] if listed else cut(word.sub, (",", ":", ";"))[0]:
        sides, signs = cut(piece, RELATION_SIGNS)
        if not signs:
            run = (
                [[a] for a in piece] if all(scripts.is_index(reader, a) for a in piece) else [piece]
            )
            waiting += [variable_of(reader, part, word) for part in run]
            ranges |= dict.fromkeys(waiting, (ONE, upper) if upper else ())
        elif (
            signs[0].text in ("=", r"\in")
            and len(signs) == 1
            and not listed
            and len(sides[0]) == 1
            and (variable := variable_of(reader, sides[0], word)) not in ranges
        ):
            if signs[0].text == r"\in":
                limits = _of_set(conditions.collection(reader, sides[1], word), counts)
            elif upper:
                limits = (reader.whole(sides[1], word), upper)
            elif sides[1] and sides[1][0].text == r"\pm":
                size = reader.whole(sides[1][1:], word)
                limits = (Apply("set", (-size, size)),)
            else:
                raise unreadable("this range has no upper limit", word)
            ranges |= dict.fromkeys([*waiting, variable], limits)
            waiting = []
        else:
            facts = operands(reader.anything(piece), "and")
            filters += _from_conditions(reader, facts, ranges, upper, counts, word)
            waiting = []
        reader.bound = (*outer, *(v.name for v in ranges if isinstance(v, Symbol)))
    reader.bound = outer
    return list(ranges.items()), filters


def _of_set(collection: Term, counts: bool) -> tuple[Term, ...]:
    is_range = counts and isinstance(collection, Apply) and collection.op == "range"
    return collection.args if is_range else (collection,)


def _from_conditions(
    reader: Reader,
    facts: Sequence[Term],
    ranges: dict[Term, tuple[Term, ...]],
    upper: Term | None,
    counts: bool,
    word: Atom,
) -> Sequence[Term]:
    r"""Add to `ranges` what 1 \le i < j \le n or j \ne i binds; give the conditions left over."""
    links = [fact for fact in facts if isinstance(fact, Apply) and len(fact.args) == 2]
    if len(links) != len(facts):
        raise unreadable("this range is not read", *word.sub)
    if any(occurs(variable, fact) for variable in ranges for fact in facts):
        return facts
    left, right = links[0].args
    if len(links) > 1 and all(
        a.args[1] == b.args[0] and is_name(b.args[0]) for a, b in pairwise(links)
    ):
        if all(link.op in ("<", "<=") for link in links):
            if not counts and len(links) == 2:
                strict = (links[0].op == "<", links[1].op == "<")
                ranges[right] = (Apply(conditions.INTERVALS[strict], (left, links[1].args[1])),)
                return ()
            top = _step(links[-1].args[1], -(links[-1].op == "<"))
            for link in links[:-1]:
                ranges[link.args[1]] = (_step(link.args[0], link.op == "<"), top)
            return ()
    elif len(links) == 1 and is_name(left):
        op = links[0].op
        if op == "in":
            ranges[left] = _of_set(right, counts)
            return ()
        if op in (">", ">=") and not counts:
            ranges[left] = (Apply(conditions.INTERVALS[op == ">", True], (right, INFINITY)),)
            return ()
        if op in (">", ">=") and (upper or isinstance(right, Number)):
            ranges[left] = (_step(right, op == ">"), upper or INFINITY)
            return ()
        if op in MIRRORED:
            pair = (
                isinstance(right, Symbol)
                and right.name in "ijkl"
                and right.name not in reader.bound
            )
            pair = pair and not reader.knows("factors", getattr(right, "name", ""))
            ahead = _term_ahead(reader, reader.at)
            both = (
                pair
                and mentions(ahead, getattr(right, "name", ""))
                and (op != "!=" or (left, right) == (Symbol("i"), Symbol("j")))
            )
            taken = isinstance(left, Symbol) and left.name in reader.bound and is_name(right)
            variables = [right] if taken else [left, right] if both else [left]
            # In \sum_{i=1}^n \sum_{j > i}, j has the range of i.
            shared = reader.counters.get(getattr(left if taken else right, "name", ""), ())
            ranges |= dict.fromkeys(variables, (ONE, upper) if upper else shared)
            return facts
    raise unreadable("this range is not read", *word.sub)


def _step(term: Term, by: int) -> Term:
    if isinstance(term, Number) and term.value + by >= 0:
        return Number(term.value + by)
    return term + by if by else term


def extreme_of_list(op: str, arguments: tuple[Term, ...], look: Look) -> Term | None:
    r"""\max(x_1, \dots, x_n) is the greatest x_i."""
    match arguments:
        case (Bind("list", variable, entry, limits),):
            return Bind(_EXTREMA[op], variable, entry, (Apply("range", limits),), look)
    return None
