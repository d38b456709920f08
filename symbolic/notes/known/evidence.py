"""How strongly a formula suggests a row of the table.

Evidence is counted in one unit. A row earns its weight, and more for its usual letters, its usual
left side and its name in the prose. The values of its blanks and the slip are then paid for.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from symbolic.notes.known.index import Entry
from symbolic.notes.known.matching import Fit
from symbolic.notes.known.naming import Named
from symbolic.notes.known.places import Place
from symbolic.notes.known.slips import Slip
from symbolic.notes.known.table import Row
from symbolic.terms.spelling import letter_of

NAMED_IN_WORDS, _NAMED_NEARBY = 5, 3.5
_NAMED_ON_THE_LEFT, _USUAL_LETTER_ON_THE_LEFT = 4.5, 2.5
_GREEK, _LATIN = 1, 0.5
_FURTHER_FACTORS = 2
_LETTER = re.compile(r"[A-Za-z]?|\\[A-Za-z]+")


class Misquote(NamedTuple):
    row: Row
    place: Place
    fit: Fit
    slip: Slip
    naming: float  # the part of the evidence that is not in the formula itself
    evidence: float
    is_wholesale: bool  # the formula is the row times something


def worth_of(letters: Iterable[str]) -> float:
    return sum([_GREEK if letter.startswith("\\") else _LATIN for letter in letters])


def likeness(entry: Entry, fit: Fit) -> float:
    letters = ((letter_of(blank[1:]), value.names) for blank, value in fit.values.items())
    usual = worth_of(letter for letter, names in letters if letter in map(letter_of, names))
    return entry.weight + usual - fit.cost - _FURTHER_FACTORS * fit.is_partial


def is_a_mere_letter(name: str | None) -> bool:
    """Does a left side say little of what it is? A formula that stands alone says nothing."""
    return name is not None and _LETTER.fullmatch(name) is not None


def naming_of(row: Row, place: Place, named: Named) -> float:
    bit = 1 << row.number
    bonus = NAMED_IN_WORDS if named.close & bit else _NAMED_NEARBY if named.near & bit else 0
    if place.name and place.name in row.names:
        bonus += _USUAL_LETTER_ON_THE_LEFT if is_a_mere_letter(place.name) else _NAMED_ON_THE_LEFT
    return bonus
