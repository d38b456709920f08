"""Integrals, found by their differentials, and the evaluation of a term at limits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.notation.atoms import GROUP, NAME, NUMBER, Atom, Row, cut, mentions, unreadable
from symbolic.notation.brackets import check_depth
from symbolic.notation.reader import binders, ranges, sets
from symbolic.notation.reader.state import END
from symbolic.notation.vocabulary import DIFFERENTIALS, SLOPE_MARKS
from symbolic.terms import (
    INFINITY,
    ONE,
    Apply,
    Bind,
    Look,
    Number,
    Term,
    add,
    free_symbols,
    is_member,
    is_op,
    occurs,
    stem,
)

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

_INTEGRALS = {r"\int": 1, r"\iint": 2, r"\iiint": 3}


def evaluated(reader: Reader, term: Term, bar: Atom) -> Term:
    r"""`term` under the scripts of a closing bar or bracket: |_{x=0}, or ]_a^b for a difference."""
    look = Look(((term.look.span or (bar.start,))[0], bar.end))
    ends = [cut(script, ("=",))[0] for script in (bar.sup, bar.sub) if script]
    named = [end[0] for end in ends if len(end) == 2]
    if any(len(end) > 2 for end in ends):
        raise unreadable("this evaluation is not read", *bar.sub)
    points = [reader.whole(end[-1], bar) for end in ends]
    if named:
        variable = ranges.variable_of(reader, named[0], bar)
    else:
        variable = _only_variable(term, points, bar)
    if len(points) == 1:
        return _value_at(term, variable, points[0], look)
    upper, lower = (_value_at(term, variable, point, look) for point in points)
    is_open_ended = bar.text == "|" and not term.look.brackets
    return Apply("add", (upper, -lower), Look(look.span, "(", "|" * is_open_ended))


def _only_variable(term: Term, points: list[Term], bar: Atom) -> Term:
    """A usual letter for a variable, or else the one that is no function, family or limit."""
    if is_op(term, "derivative"):
        free = list(free_symbols(term.args[1]))
    else:
        free = list(free_symbols(term))
        fixed = {*free_symbols(*points), *(stem(node) for node in term.walk() if is_member(node))}
        usual = [symbol for symbol in free if symbol.name in tuple("xtuyz")]
        free = usual or (free if len(free) == 1 else [x for x in free if x not in fixed])
    if len(free) != 1 or not bar.sub:
        message = "this evaluation does not say which variable takes the value"
        raise unreadable(message, *(bar.sub or [bar]))
    return free[0]


def under_one_bar(terms: list[Term]) -> list[Term]:
    """In x^2 + x |_0^1, the bar also covers the earlier terms that have its variable."""
    is_negative = is_op(terms[-1], "neg")
    last = terms[-1].args[0] if is_negative else terms[-1]
    if last.look.spelling != "|" or not is_op(last, "add"):
        return terms
    upper, lower = last.args[0], last.args[1].args[0]
    x, body, _ = upper.args
    start = next((place for place, term in enumerate(terms[:-1]) if occurs(x, term)), None)
    if start is None or occurs(x, last):
        return terms
    whole = add(*terms[start:-1], -body if is_negative else body)
    upper, lower = (end.rebuilt((x, whole, end.args[2])) for end in (upper, lower))
    return [*terms[:start], last.rebuilt((upper, -lower))]


def _value_at(term: Term, variable: Term, point: Term, look: Look) -> Term:
    return Bind("limit" if point in (INFINITY, -INFINITY) else "at", variable, term, (point,), look)


def _differentials(row: Row, place: int) -> int:
    """How many differentials stand side by side from `place`."""
    count = 0
    while place + 1 < len(row) and row[place].text in DIFFERENTIALS and not row[place].scripted:
        mark, variable = row[place], row[place + 1]
        is_apart = variable.gap and mark.text == "d"
        if variable.kind != NAME or variable.text in DIFFERENTIALS or is_apart:
            break
        if mark.text == "d" and mentions(variable.sup, "d"):
            break  # the d r^{d-1} of a dimension d
        count, place = count + 1, place + 2
    return count


def _own_differential(row: Row, start: int) -> int:
    """The place of the first differential from `start` that no nested integral takes."""
    place, nested = start, 0
    while row[place] is not END:
        if _differentials(row, place):
            if not nested:
                break
            nested -= 1
        nested += _INTEGRALS.get(row[place].text, 0)
        place += 1
    return place


def _lifted(row: Row) -> list[Atom]:
    r"""The row with \frac{dx}{y} spelt as \frac{1}{y} dx, and (y dx) as (y) dx."""
    result: list[Atom] = []
    for atom in row:
        is_fraction = atom.text == r"\frac" and atom.under and atom.under[0].text not in SLOPE_MARKS
        is_bracket = atom.kind == GROUP and atom.text in "([{" and not atom.scripted
        top = atom.items if is_fraction or is_bracket else ()
        if is_fraction and (lead := 2 * _differentials(top, 0)):  # \frac{dx \, x}{y}
            top = [*top[lead:], *top[:lead]]
        start = len(top)
        while start > 1 and _differentials(top[start - 2 : start], 0):
            start -= 2
        if start == len(top):
            result.append(atom)
        else:
            rest = top[:start] or [Atom(NUMBER, "1", top[0].start, top[0].start)]
            result.append(atom.but(items=rest))
            result += [mark.but(start=atom.start, end=atom.end) for mark in top[start:]]
    return result


def integral(reader: Reader, word: Atom) -> Term:
    first = reader.at - 1
    if reader.row[_own_differential(reader.row, reader.at)] is END:
        reader.row = (*reader.row[: reader.at], *_lifted(reader.row[reader.at :]))
    row, start, wanted = reader.row, reader.at, _INTEGRALS[word.text]
    place = _own_differential(row, start)
    count = _differentials(row, place)
    if not count:
        raise unreadable("this integral has no differential", word)
    count = wanted if word.sup and count >= wanted else count
    end = place + 2 * count
    if count < wanted or (count > 1 and word.sup and wanted == 1) or row[end].text == r"\dots":
        raise unreadable("these differentials do not fit the integral", *row[place:end])
    variables = [ranges.variable_of(reader, [atom], word) for atom in row[place + 1 : end : 2]]
    if place > start and row[end].text == "(" and len(row[end].items) == 1 and not row[end].gap:
        raise unreadable("an integral against a measure is not read", *row[place : end + 1])
    check_depth(reader.depth + count)
    limits = _limits(reader, word, variables)
    outer = reader.bound
    names = ranges.names_of(variables)
    reader.bound, reader.at = (*outer, *names), end
    if place > start:
        last = place - (row[place - 1].text in (r"\cdot", r"\times"))
        term = reader.whole(row[start:last], word)
    elif row[end].text == "/":
        term = ONE
    else:
        reader.at += row[end].text == r"\cdot"
        term = binders.body(reader, names) if reader.starts_operand() else ONE
    if reader.next.text == "/" and any(mentions(reader.term_ahead(), name) for name in names):
        reader.at += 1  # dx/x
        term = Apply("div", (term, reader.denominator()), reader.look(start, "/"))
    reader.bound = outer
    for variable in variables:
        term = Bind("integral", variable, term, limits, reader.look(first, row[place].text))
    return term


def _limits(reader: Reader, word: Atom, variables: list[Term]) -> tuple[Term, ...]:
    if word.sup:
        ends = (cut(script, ("=",))[0][-1] for script in (word.sub, word.sup))
        return tuple(reader.whole(end, word) for end in ends)
    if not word.sub:
        return ()
    region = sets.collection(reader, cut(word.sub, (r"\in",))[0][-1], word)
    if len(variables) > 1:
        if region == Apply("arrays", (Apply("reals"), Number(len(variables)))):
            return (region.args[0],)
        raise unreadable("an integral over a region of several variables is not read", word)
    return () if region in variables else (region,)
