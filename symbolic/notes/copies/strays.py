"""A name that is foreign to its place, where a near copy has one that belongs there."""

import re

from symbolic.notation.atoms import NAME
from symbolic.notes.copies.comparison import FAR, NEAR, Comparison
from symbolic.notes.suspicion import Kind
from symbolic.terms.spelling import letter_of

STRAY_NAME = Kind("stray-name", "a letter, case or font that the formulas round it do not use")
_ACCENT = re.compile("hat|bar|tilde|dot|overline")


def stray_name(pair: Comparison) -> str | None:
    """Why our name looks like a slip for theirs, if it does."""
    if not (pair.new and pair.old and pair.kinds == {NAME}) or pair.distance > 2 * FAR:
        return None
    new, old = pair.ours.glyphs[0].text, pair.theirs.glyphs[0].text
    is_alone = pair.line.code.count(pair.new) == 1 and pair.new not in pair.other.code
    # An accent is put on to make a new name, and so is a first letter that is new.
    if not is_alone or (_ACCENT.search(new) and not _ACCENT.search(old)):
        return None
    is_alike = letter_of(new).lower() == letter_of(old).lower() and not _ACCENT.search(old)
    if is_alike and _is_misspelt(pair):
        return f"{new} is written {old} elsewhere"
    if _is_foreign(pair) and not pair.ours.glyphs[0].is_label:
        return f"{new} is used nowhere else here, and a near copy has {old}"
    return None


def _is_misspelt(pair: Comparison) -> bool:
    """Is ours the exception, in its own statement or among its neighbours?"""
    if pair.size >= 8 and pair.other_differences == 0:
        return pair.count(pair.new, FAR) < pair.count(pair.old, FAR)
    if pair.ours.edit[0] == 0:
        return False
    if pair.old in pair.line.code:
        return pair.size >= 3 and sum(pair.shared) >= 5
    return pair.size >= 5 and pair.count(pair.new, NEAR) == 1 and pair.count(pair.old, NEAR) >= 3


def _is_foreign(pair: Comparison) -> bool:
    is_beside = 0 < pair.distance <= NEAR and pair.size >= 5 and pair.old in pair.line.code
    return is_beside and pair.ours.edit[0] > 0 and pair.count(pair.new, FAR) == 1
