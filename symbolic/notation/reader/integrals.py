"""Integrals, found by their differentials, and the evaluation of a term at limits."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from symbolic.notation import antiderivatives
from symbolic.notation.atoms import (
    GROUP,
    NAME,
    NUMBER,
    SIGN,
    TEXT,
    Atom,
    Row,
    cut,
    has_sign,
    is_relation,
    mentions,
    source,
    unreadable,
)
from symbolic.notation.brackets import check_depth
from symbolic.notation.reader import binders, descriptions, ranges, scripts, sets
from symbolic.notation.reader.state import END, formal
from symbolic.notation.vocabulary import DERIVATIVE_MARKS, DIFFERENTIALS, GIVEN, INTEGRALS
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
    op_of,
    stem,
)
from symbolic.terms.formal import BLANK
from symbolic.terms.spelling import is_capital

if TYPE_CHECKING:
    from symbolic.notation.reader.arithmetic import Reader

_BETWEEN_DIFFERENTIALS = (r"\dots", r"\land")
_LIFTED = "lifted"  # the note on a differential that was taken out of a fraction or a bracket


def evaluated(reader: Reader, term: Term, bar: Atom) -> Term:
    r"""`term` under the scripts of a closing bar or bracket: |_{x=0}, or ]_a^b for a difference."""
    found = reader.attempt(lambda: _evaluated(reader, term, bar))
    return found or scripts.formally_scripted(reader, term, bar, "evaluated")


def _evaluated(reader: Reader, term: Term, bar: Atom) -> Term:
    look = Look(((term.look.span or (bar.start,))[0], bar.end))
    ends = [cut(script, ("=",))[0] for script in (bar.sup, bar.sub) if script]
    named = [end[0] for end in ends if len(end) == 2]
    if any(len(end) > 2 for end in ends):
        raise unreadable("this evaluation is not read", *bar.sub)
    points = [reader.whole(end[-1], bar) for end in ends]
    if named:
        variable = ranges.variable_of(reader, named[0], bar)
    else:
        variable = _only_variable(reader, term, points, bar)
    if len(points) == 1 and variable in antiderivatives.open_variables(term):
        return _substituted(term, variable, points[0], bar).looking(look._replace(brackets="("))
    if len(points) == 1:
        return _value_at(term, variable, points[0], look)
    upper, lower = (_value_at(term, variable, point, look) for point in points)
    is_open_ended = bar.text == "|" and not term.look.brackets
    return Apply("add", (upper, -lower), Look(look.span, "(", "|" * is_open_ended))


def _substituted(term: Term, variable: Term, value: Term, bar: Atom) -> Term:
    r"""\int f(u) du |_{u = x^2} is an integral by x."""
    letters = list(free_symbols(value))
    if len(letters) != 1 or variable in letters or op_of(term) != "integral":
        raise unreadable("this evaluation of an antiderivative is not read", *bar.sub)
    return antiderivatives.by_substitution(term, value, letters[0])


def _only_variable(reader: Reader, term: Term, points: list[Term], bar: Atom) -> Term:
    """A usual letter for a variable, or else the one that is no function, family or limit."""
    if is_op(term, "derivative"):
        free = list(free_symbols(term.args[1]))
    else:
        free = list(free_symbols(term))
        fixed = {*free_symbols(*points), *(stem(node) for node in term.walk() if is_member(node))}
        usual = [symbol for symbol in free if symbol.name in tuple("xtuyz")]
        if usual[1:]:  # in an iterated integral, the outer variable is a constant
            usual = [x for x in usual if x not in fixed and x.name not in reader.bound]
            free = usual if len(usual) == 1 else []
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


def _is_any_differential(row: Row, place: int) -> bool:
    r"""Is there a d at `place` as in dx, d^3x, d\ln m or d(x^2)?"""
    return row[place].text in DIFFERENTIALS and row[place + 1].kind not in (SIGN, TEXT)


def _own_differential(
    row: Row, start: int, found: Callable[[Row, int], int] = _differentials
) -> int:
    """The place of the first differential from `start` that no nested integral takes."""
    place, nested = start, 0
    while row[place] is not END:
        if row[place].text in INTEGRALS:
            nested += INTEGRALS[row[place].text]
            check_depth(nested)
        elif found(row, place):
            if not nested:
                break
            nested -= 1
        place += 1
    return place


def _lifted(atom: Atom) -> list[Atom]:
    r"""\frac{dx}{y} as \frac{1}{y} dx, and (y dx) as (y) dx. Any other atom stays as it is."""
    is_fraction = (
        atom.text == r"\frac" and atom.under and atom.under[0].text not in DERIVATIVE_MARKS
    )
    is_bracket = atom.kind == GROUP and atom.text in "([{" and not any(map(is_relation, atom.items))
    if atom.scripted or not (is_fraction or is_bracket):
        return [atom]
    top = atom.items
    start = next((place for place in range(len(top)) if _differentials(top, place)), len(top))
    end = start + 2 * _differentials(top, start)
    rest = [*top[:start], *top[end:]]
    is_factor = end == len(top) or (is_fraction and not has_sign(rest, "+-"))
    if start == end or not is_factor or any(other.text in INTEGRALS for other in rest):
        return [atom]
    if not rest or rest[0].text in ("/", r"\cdot"):
        rest.insert(0, Atom(NUMBER, "1", top[0].start, top[0].start))
    mark, *others = (part.but(start=atom.start, end=atom.end) for part in top[start:end])
    return [atom.but(items=rest), mark.but(note=_LIFTED), *others]


def integral(reader: Reader, word: Atom) -> Term:
    first = reader.at - 1
    if reader.row[_own_differential(reader.row, reader.at)] is END:
        lifted = (part for atom in reader.row[reader.at :] for part in _lifted(atom))
        reader.row = (*reader.row[: reader.at], *lifted)
    row, start = reader.row, reader.at
    place = _own_differential(row, start)
    found = reader.attempt(lambda: _variables_and_limits(reader, word, place))
    if found is None:
        return _general_integral(reader, word)
    variables, limits = found
    end = place + 2 * len(variables)
    outer = reader.bound
    names = ranges.names_of(variables)
    reader.bound, reader.at = (*outer, *names), end
    if place > start:
        last = place - (row[place - 1].text in (r"\cdot", r"\times"))
        term = reader.whole(row[start:last], word)
        if row[place].note == _LIFTED and _goes_on(reader, names):  # \int \frac{dk}{2\pi} f(k)
            reader.at += row[end].text == r"\cdot"
            term = Apply("mul", (term, binders.body(reader, names)), reader.look(start))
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


def _goes_on(reader: Reader, names: tuple[str, ...]) -> bool:
    """Do more factors follow that hold a variable of the integral?"""
    is_factor = reader.starts_operand() or reader.next.text == r"\cdot"
    ahead = reader.term_ahead() if is_factor and reader.next is not END else ()
    return any(mentions(ahead, name) for name in names)


def _variables_and_limits(
    reader: Reader, word: Atom, place: int
) -> tuple[list[Term], tuple[Term, ...]]:
    """Those of an ordinary integral, whose first differential is at `place`."""
    row, wanted = reader.row, INTEGRALS[word.text]
    count = _differentials(row, place)
    count = wanted if word.sup and count >= wanted else count
    end = place + 2 * count
    fits = count >= wanted and not (count > 1 and word.sup and wanted == 1)
    if not fits or row[end].text in _BETWEEN_DIFFERENTIALS or word.text.startswith(r"\o"):
        raise unreadable("these differentials do not fit the integral", word)
    if place > reader.at and row[end].text == "(" and _is_measure(row[end - 1], row[end]):
        raise unreadable("this is an integral against a measure", word)
    variables = [ranges.variable_of(reader, [atom], word) for atom in row[place + 1 : end : 2]]
    check_depth(reader.depth + count)
    return variables, _limits(reader, word, variables)


def _is_measure(name: Atom, bracket: Atom) -> bool:
    """Are they the F(x) or F(x; a) of a measure, rather than a variable and a factor after it?"""
    is_point = len(bracket.items) == 1 and (bracket.items[0].kind == NAME or is_capital(name.text))
    return not bracket.gap and (is_point or has_sign(bracket.items, (",", ";", *GIVEN)))


def _general_integral(reader: Reader, word: Atom) -> Term:
    """An integral along a path, over a region, against a measure, or with no differential."""
    first, row = reader.at - 1, reader.row
    place = _own_differential(row, reader.at, _is_any_differential)
    below, above = (descriptions.described(reader, script) for script in (word.sub, word.sup))
    body: Term = BLANK
    differentials: list[Term] = []
    if row[place] is not END:
        before = row[reader.at : place - (row[place - 1].text == r"\cdot")]
        body, reader.at = reader.whole(before) if before else BLANK, place
    while _is_any_differential(row, reader.at) or (
        differentials and reader.next.text in _BETWEEN_DIFFERENTIALS
    ):
        differentials.append(_differential(reader))
    if body is BLANK and reader.starts_operand():
        body = reader.product()
    parts = (body, below, above, *differentials)
    return formal("general_integral", word.text, parts, reader.look(first))


def _differential(reader: Reader) -> Term:
    first, mark = reader.at, reader.take()
    if mark.text in _BETWEEN_DIFFERENTIALS:
        return formal("mark", mark.text, (), reader.look(first))
    sign = source([mark.but(text=r"\mathrm{d}")])
    return formal("prefix", sign, (reader.factor(),), reader.look(first))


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
