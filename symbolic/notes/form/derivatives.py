"""Derivatives whose top and bottom disagree, and chain rules that end in the wrong place."""

from collections.abc import Iterator, Sequence

from symbolic.notation.atoms import GROUP, NAME, Atom, Row, everything
from symbolic.notation.vocabulary import DIFFERENTIALS
from symbolic.notes.form.kinds import DERIVATIVE
from symbolic.notes.form.survey import Notes, Survey, shown
from symbolic.notes.suspicion import Suspicion

_PARTIAL = r"\partial"
_MARKS = (_PARTIAL, *DIFFERENTIALS)
_ORDERS = {"": 1} | {str(order): order for order in range(1, 10)}


def lost_marks(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    r"""One half of a fraction starts with \partial, and the other has none."""
    for fraction in _fractions(survey):
        top, bottom = fraction.items, fraction.under
        if _is_half(top) and _is_bare(bottom) and (len(bottom) == 1 or bottom[0].text in _MARKS):
            yield _lost_mark(survey, "bottom", bottom)
        elif _is_half(bottom) and len(bottom) > 1 and _is_bare(top):
            yield _lost_mark(survey, "top", top)


def _is_half(row: Row) -> bool:
    r"""Is it \partial f, and not a whole derivative such as \partial_x f?"""
    return row[0].text == _PARTIAL and not row[0].sub and _PARTIAL not in shown(*row[1:])


def _is_bare(row: Row) -> bool:
    return row[0].kind in (NAME, GROUP) and _PARTIAL not in shown(*row)


def _lost_mark(survey: Survey, half: str, row: Row) -> Suspicion:
    if row[0].text in DIFFERENTIALS:
        return survey.doubt(DERIVATIVE, rf"the {half} has d in place of \partial", row[:1])
    return survey.doubt(DERIVATIVE, rf"the {half} of this derivative lacks its \partial", row)


def unequal_orders(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    r"""A power below may belong to the variable, as in \partial f / \partial \sigma^2."""
    for fraction in _fractions(survey):
        mark, marks, variables = fraction.items[0], fraction.under[::2], fraction.under[1::2]
        if mark.text not in _MARKS or len(marks) != len(variables):
            continue
        if any(a.text != mark.text for a in marks) or any(a.kind != NAME for a in variables):
            continue
        is_product = any(atom.text == mark.text for atom in everything(fraction.items[1:]))
        is_density = mark.text != _PARTIAL and len(marks) > 1  # dN / dx dy
        powers = [shown(*a.sup, *v.sup) for a, v in zip(marks, variables, strict=True)]
        if is_product or is_density or not {shown(*mark.sup), *powers} <= _ORDERS.keys():
            continue
        above, below = _ORDERS[shown(*mark.sup)], sum(_ORDERS[power] for power in powers)
        if not len(marks) <= above <= below:
            reason = f"the top is of order {above} and the bottom of order {below}"
            yield survey.doubt(DERIVATIVE, reason, [fraction])


def _fractions(survey: Survey) -> Iterator[Atom]:
    for atom in (atom for row in survey.rows for atom in row) if survey.is_plain else ():
        if atom.text == r"\frac" and atom.items and atom.under:
            yield atom


def broken_chain_rules(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """In dz/dx = dz/dy dy/dx, all but the two ends cancel."""
    for _, side in survey.steps()[:1]:
        whole, factors = _derivatives(survey.chain[0].row), _derivatives(side.row)
        if len(whole) != 1 or len(factors) < 2:
            continue
        tops, bottoms = zip(*factors, strict=True)
        ends = [*_without(tops, bottoms), *_without(bottoms, tops)]
        if len(ends) != 2:
            continue
        wrong = [
            (end, own) for end, own in zip(ends, whole[0], strict=True) if shown(end) != shown(own)
        ]
        if len(wrong) == 1:
            end, own = wrong[0]
            reason = f"this chain rule leaves {shown(end)}, but the left side has {shown(own)}"
            yield survey.doubt(DERIVATIVE, reason, [end])


def _derivatives(row: Row) -> list[tuple[Atom, Atom]]:
    """What is varied and by what, if the row is a product of first derivatives of names."""
    factors = [atom for atom in row if atom.text not in (r"\cdot", r"\times")]
    is_chain = all(
        a.text == r"\frac" and _is_marked(a.items) and _is_marked(a.under) for a in factors
    )
    return [(atom.items[1], atom.under[1]) for atom in factors] if is_chain else []


def _is_marked(half: Row) -> bool:
    """Is it the dy or dy(x) of a first derivative?"""
    is_name = len(half) > 1 and half[1].kind == NAME and [a.text for a in half[2:]] in ([], ["("])
    return is_name and half[0].text in _MARKS and not half[0].scripted


def _without(names: Sequence[Atom], others: Sequence[Atom]) -> list[Atom]:
    return [name for name in names if shown(name) not in map(shown, others)]
