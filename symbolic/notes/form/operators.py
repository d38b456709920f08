"""Signs that are doubled or have nothing to act on, and conditions with two bars."""

from collections.abc import Iterator
from itertools import pairwise

from symbolic.notation.atoms import GROUP, SIGN, Atom, Row, has_sign, is_relation
from symbolic.notation.vocabulary import GIVEN
from symbolic.notes.form.kinds import OPERATOR
from symbolic.notes.form.reach import name_of
from symbolic.notes.form.survey import Notes, Survey
from symbolic.notes.suspicion import Suspicion

_SIDE_BY_SIDE = "two signs stand side by side"
# A minus may follow any sign, and a dot beside a sign may stand for an argument.
_DOUBLED = {("+", "+"), ("-", "+"), ("+", r"\times"), ("-", r"\times"), (r"\times", r"\times")}


def doubled_signs(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    for row in survey.rows:
        for before, first, second, after in zip(row, row[1:], row[2:], row[3:], strict=False):
            if (first.text, second.text) in _DOUBLED and all(map(_is_operand, (before, after))):
                yield survey.doubt(OPERATOR, _SIDE_BY_SIDE, [first, second])
    sides, signs = survey.passage.statement.sides, survey.passage.statement.signs
    for place, side in enumerate(sides[1:-1] if survey.is_equation else ()):
        (start, first_end), (second_start, end) = signs[place].span, signs[place + 1].span
        if not side.tokens and second_start - first_end <= 2:
            yield Suspicion(OPERATOR, _SIDE_BY_SIDE, survey.passage, (start, end))


def dangling_signs(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """The last sign of a sum before a bracket or a relation, or a comma before a bar.

    At the end of a formula more may follow, and a lone sign may be a label, as in F(x+).
    """
    brackets = [atom.items for row in survey.rows for atom in row if atom.kind == GROUP]
    for row in (*brackets, *(side.row for side in survey.sides[:-1])):
        is_sum = has_sign(row[1:-2], "+-") and not has_sign(row, (",", ";", *GIVEN))
        if is_sum and row[-1].text in ("+", "-", r"\times") and _is_operand(row[-2]):
            yield survey.doubt(OPERATOR, "nothing follows this sign", row[-1:])
    for first, second in (pair for inside in survey.probabilities() for pair in pairwise(inside)):
        if first.text == "," and second.text in (",", *GIVEN):
            yield survey.doubt(OPERATOR, "nothing follows this comma", [first])


def second_bars(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """Two bars round one letter may be its size, unless a letter follows at once."""
    reason = "this probability has a second conditioning bar"
    for inside in survey.probabilities():
        if any(is_relation(atom) and atom.text != "=" for atom in inside):
            continue
        bars = [k for k, atom in enumerate(inside) if atom.kind == SIGN and atom.text in GIVEN]
        if len(bars) == 2 and 1 < bars[0] + 1 < bars[1] < len(inside) - 1:
            yield survey.doubt(OPERATOR, reason, [inside[bars[1]]], ",")
        elif _is_paired_bars(inside):
            yield survey.doubt(OPERATOR, reason, inside[1:2])


def _is_operand(atom: Atom) -> bool:
    return atom.kind != SIGN or atom.text == r"\dots"


def _is_paired_bars(inside: Row) -> bool:
    """Is it the a|b|c that the layout takes for a times the size of b times c?"""
    is_pair = len(inside) > 2 and inside[1].text == r"\lvert" and not inside[1].scripted
    return is_pair and bool(name_of(inside[0]) and name_of(inside[2]))
