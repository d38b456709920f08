"""Limits that make no sense, under a sum or an integral, in an interval or in an inequality."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf

from symbolic.notation.atoms import GROUP, NUMBER, Atom, Row, cut, is_relation
from symbolic.notation.vocabulary import GIVEN
from symbolic.notes.form.kinds import RANGE
from symbolic.notes.form.letters import Letters
from symbolic.notes.form.reach import INTEGRAL, SUM, Binder, name_of
from symbolic.notes.form.survey import Notes, Survey, shown
from symbolic.notes.suspicion import Suspicion

_RISING, _FALLING = ("<", r"\le"), (">", r"\ge")
_BOTH_INFINITE = r"both ends are +\infty"


def senseless_limits(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    for side in survey.parts:
        for binder in side.binders:
            if binder.job == SUM:
                yield from _of_sum(survey, binder.sign.sub, binder.sign.sup)
            elif binder.job == INTEGRAL:
                yield from _of_integral(survey, side, binder)


def _of_sum(survey: Survey, sub: Row, sup: Row) -> Iterator[Suspicion]:
    match [shown(atom) for atom in sub]:
        case [index, "=", start] if index == start:
            yield survey.doubt(RANGE, f"{index} starts at itself", sub[2:])
        case [_, "=", _] if sub[0].kind == NUMBER and sup:
            yield survey.doubt(RANGE, "a number stands in place of the index", sub[:1])
        case [_, "=", "o" | "O"]:
            yield survey.doubt(RANGE, "the letter o stands in place of zero", sub[2:], "0")
        case [_, "-", "0" | "1"] if sup and name_of(sub[0]):
            yield survey.doubt(RANGE, "a minus stands in place of =", sub[1:2], "=")
        case [_, "=", r"\infty"] if _value(sup) == inf:
            yield survey.doubt(RANGE, _BOTH_INFINITE, sub[2:], r"-\infty")
        case [index, "=", *_] if shown(*sup) in (index, f"{index}-1", f"{index}+1"):
            yield survey.doubt(RANGE, f"{index} is both the index and its upper limit", sup[:1])
        case [index, "=", *_] if any(shown(*atom.sub) == index for atom in sup):
            yield survey.doubt(RANGE, f"the upper limit depends on the index {index}", sup)
        case [_] if [atom.text for atom in sup[1:2]] == ["="]:
            yield survey.doubt(RANGE, "the upper and lower limits have changed places", sup)


def _of_integral(survey: Survey, side: Letters, binder: Binder) -> Iterator[Suspicion]:
    """Many write ∫^t v dt on purpose. They prime no variable, and name no other on the left."""
    sub, sup, variable = binder.sign.sub, binder.sign.sup, binder.variable
    if _value(sub) == _value(sup) == inf:
        yield survey.doubt(RANGE, _BOTH_INFINITE, sub, r"-\infty")
    if not (variable and sub and sup and survey.is_equation):
        return
    is_unmatched = any(use.call and use.name not in side.names for use in survey.chain[0].uses)
    if (variable.primes or is_unmatched) and not survey.is_free_beside(name_of(variable), side):
        for end in (end for end in (sub, sup) if shown(*end) == shown(variable)):
            yield survey.doubt(RANGE, f"{shown(variable)} is both the variable and its limit", end)


def miscounted_means(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """A sum of n terms is divided by N, and the notes nearby have only one of the two."""
    for row in survey.rows:
        for share, total in pairwise(row):
            if share.text == r"\frac" and total.text == r"\sum" and shown(*share.items) == "1":
                count, top = shown(*share.under), shown(*total.sup)
                is_other_case = len(top) == 1 and count == top.swapcase() != top
                if is_other_case and not any({count, top} <= s.names for s in notes.near(survey)):
                    yield survey.doubt(RANGE, f"{top} terms are divided by {count}", total.sup)


def empty_intervals(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    for atom in (a for row in survey.rows for a in row if a.kind == GROUP and a.text in "(["):
        low, *high = cut(atom.items, ",")[0]
        if (
            len(high) == 1
            and _value(low) == inf
            and (atom.note == "]" or _value(high[0]) == inf)
            and atom.text == "("
        ):
            yield survey.doubt(RANGE, r"this interval starts at +\infty", low, r"-\infty")


def empty_bounds(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    r"""Two numbers round a letter leave it no room, as in 0 < x > 1 and \infty < x < \infty."""
    sides = survey.passage.statement.sides
    whole = [*sides[0].tokens, *(atom for side in sides[1:] for atom in (side.after, *side.tokens))]
    for row in (whole, *survey.rows):
        for part in cut(row, (",", "&", r"\\", ":", *GIVEN))[0] if len(row) > 4 else ():
            pieces, signs = cut(part, (*_RISING, *_FALLING))
            if len(signs) == 2 and len(pieces[1]) == 1 and name_of(pieces[1][0]):
                yield from _of_bounds(survey, part, _value(pieces[0]), _value(pieces[2]))


def _of_bounds(
    survey: Survey, row: Row, first: float | None, last: float | None
) -> Iterator[Suspicion]:
    if first is None or last is None:
        return
    signs: list[Atom] = list(filter(is_relation, row))
    rises, still_rises = (sign.text in _RISING for sign in signs)
    if rises != still_rises:
        yield survey.doubt(RANGE, "these two signs point opposite ways", signs)
    elif first == last == inf or (first > last if rises else first < last):
        yield survey.doubt(RANGE, "no number lies between these ends", row)


def _value(row: Row) -> float | None:
    """That of a bare number or infinity, with any sign."""
    if not 0 < len(row) < 3 or (row[-1].kind != NUMBER and row[-1].text != r"\infty"):
        return None
    try:
        return float(shown(*row).replace(r"\infty", "inf"))
    except ValueError:
        return None
