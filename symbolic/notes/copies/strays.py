"""A name that is foreign to its place, where a near copy has one that belongs there."""

from symbolic.notation.atoms import NAME
from symbolic.notes.copies.comparison import FAR, NEAR, Comparison
from symbolic.notes.suspicion import Kind
from symbolic.terms.spelling import letter_of

STRAY_NAME = Kind("stray-name", "a letter, case or font that the formulas round it do not use")
_USUAL = 3  # uses nearby that make a name belong


def stray_name(pair: Comparison) -> str | None:
    """Why our name looks like a slip for theirs, if it does."""
    if not pair.is_exchange or pair.kinds != {NAME}:
        return None
    if pair.line.code.count(pair.new) > 1 or pair.new in pair.other.code:
        return None
    ours, theirs = pair.ours.glyphs[0], pair.theirs.glyphs[0]
    is_alike = letter_of(ours.text).lower() == letter_of(theirs.text).lower()
    if is_alike and not theirs.has_accent and _is_misspelt(pair):
        return f"{ours.text} is written {theirs.text} in a copy of this"
    if pair.ours.edit[0] == 0 or ours.is_label:  # a statement may open with a name that is new
        return None
    if _is_foreign(pair):
        return f"{ours.text} is used nowhere else here, and a copy of this has {theirs.text}"
    if _unbalances(pair):
        return f"the left side has {theirs.text} and no {ours.text}, as a copy of this has here"
    return None


def _is_the_same_equation(pair: Comparison) -> bool:
    is_equation = {sign.relation for sign in pair.line.passage.statement.signs} == {"="}
    return is_equation and pair.size >= 9 and pair.other_differences == 0


def _is_misspelt(pair: Comparison) -> bool:
    """Is our case or font the exception, in its own statement or among its neighbours?"""
    if _is_the_same_equation(pair):
        return pair.count(pair.new, FAR) < pair.count(pair.old, FAR)
    if pair.ours.edit[0] == 0:
        return False
    uses = pair.count(pair.new, NEAR)
    if pair.old in pair.line.code:
        return pair.size >= 3 and sum(pair.shared) >= (5 if uses <= _USUAL else 30)
    return pair.size >= 5 and uses == 1 and pair.count(pair.old, NEAR) >= _USUAL


def _is_foreign(pair: Comparison) -> bool:
    """Does the statement use their name elsewhere, while nothing near it uses ours?"""
    uses = pair.line.code.count(pair.old)
    is_beside = 0 < pair.distance <= NEAR and pair.size >= 5 and uses > 0
    return is_beside and pair.count(pair.new, NEAR if uses >= _USUAL else FAR) == 1


def _unbalances(pair: Comparison) -> bool:
    """Is the left side's name needed here, and nowhere else, to appear on the right at all?"""
    left = pair.line.code[slice(*pair.line.sides[0])]
    is_only_left = pair.line.code.count(pair.old) == left.count(pair.old) > 0
    is_only_left &= not pair.theirs.glyphs[0].atom.sub
    return is_only_left and not pair.are_subjects and _is_the_same_equation(pair)
