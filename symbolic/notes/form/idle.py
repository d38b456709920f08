"""Parts that undo or repeat themselves, where the notes are not cancelling them."""

from collections.abc import Iterator
from itertools import pairwise

from symbolic.notation.atoms import GROUP, NAME, Row, cut, has_sign
from symbolic.notation.vocabulary import GIVEN
from symbolic.notes.form.kinds import IDLE
from symbolic.notes.form.reach import name_of
from symbolic.notes.form.survey import Notes, Survey, shown
from symbolic.notes.suspicion import Suspicion
from symbolic.terms.operations import MIRRORED


def idle_terms(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """A step may cancel terms. The one value that a name is given has no cause to."""
    for left, right in survey.steps() if len(survey.chain) == 2 else ():
        if left.uses and len(left.row) <= 3 and not has_sign(left.row, "+-"):
            for row in (row for row in right.rows if has_sign(row, "+-")):
                for part in cut(row, (",", "&", r"\\"))[0]:
                    yield from _repeated_term(survey, part)


def _repeated_term(survey: Survey, row: Row) -> Iterator[Suspicion]:
    (first, *others), signs = cut(row, "+-")
    if len(others) not in (1, 2) or not _is_member(others[-1]) or has_sign(row, (r"\dots",)):
        return
    start = max((place + 1 for place, atom in enumerate(first) if atom.text == r"\sum"), default=0)
    last = shown(*others[-1])
    if signs[-1].text == "+" and last == shown(*first):
        yield survey.doubt(IDLE, f"{last} is added twice", others[-1])
    elif shown(*signs) == "-" and last == shown(*first[start:]):
        yield survey.doubt(IDLE, f"{last} is subtracted from itself", others[-1])


def _is_member(term: Row) -> bool:
    """Has it an index or an argument, which is what a copy should have changed?"""
    is_called = any(a.kind == NAME and b.kind == GROUP for a, b in pairwise(term))
    return (is_called or any(atom.sub for atom in term)) and name_of(term[0]) not in ("O", "o")


def idle_ratios(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """A ratio of a thing to itself is a whole value or has its logarithm taken, and is no 1."""
    for _, side in survey.steps() if all(side.uses for side in survey.chain) else ():
        ratios = [b for row in side.rows for a, b in pairwise(row) if a.text in ("log", "ln")]
        for ratio in (*ratios, *(side.row if len(side.row) == 1 else ())):
            is_member = ratio.text == r"\frac" and _is_member(ratio.items)
            if is_member and shown(*ratio.items) == shown(*ratio.under):
                yield survey.doubt(IDLE, "the top and the bottom are the same", ratio.under)


def same_sides(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    signs = survey.passage.statement.signs
    if len(signs) == 1 and signs[0].relation in MIRRORED and survey.is_plain:
        left, right = (side.row for side in survey.sides)
        is_alike = len(left) == len(right) and _is_member(left)
        if is_alike and len({"".join(survey.passage.text(k, k).split()) for k in (0, 1)}) == 1:
            yield survey.doubt(IDLE, "the two sides are the same", right)
    for row in survey.rows:
        is_strict = len(row) == 3 and row[1].text in (r"\ne", "<", ">")
        if is_strict and name_of(row[0]) and shown(row[0]) == shown(row[2]):
            yield survey.doubt(IDLE, f"{shown(row[0])} is compared with itself", row[2:])


def repeated_arguments(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """One variable stands twice in a conditional probability, as in p(x | y, x)."""
    for inside in survey.probabilities():
        arguments = cut(inside, (",", *GIVEN))[0]
        names = [row[0] for row in arguments if len(row) == 1 and name_of(row[0])]
        seen: set[str] = set()
        for name in names if len(arguments) > 2 and has_sign(inside, GIVEN) else ():
            if shown(name) in seen:
                yield survey.doubt(IDLE, f"{shown(name)} stands twice in this probability", [name])
            seen.add(shown(name))
