"""The row that a formula most likely misquotes, unless it quotes some row rightly.

Evidence is counted in one unit. A row earns its weight, and more for its usual letters, its usual
left side and its name in the prose. The values of its blanks and the slip are then paid for.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from symbolic.notes.known.index import Entry, candidates
from symbolic.notes.known.matching import Fit, Gap, Matcher
from symbolic.notes.known.normalising import TOTALS
from symbolic.notes.known.patterns import pattern_of
from symbolic.notes.known.places import Place
from symbolic.notes.known.products import Product, applied, filled
from symbolic.notes.known.slips import Slip, slip_between
from symbolic.notes.known.table import EXCUSES, Row
from symbolic.notes.known.values import are_equal, ratio
from symbolic.terms.spelling import letter_of

ENOUGH = 8
_NAMED_IN_WORDS = 4
_NAMED_ON_THE_LEFT, _USUAL_LETTER_ON_THE_LEFT = 4.5, 2.5
_GREEK, _LATIN = 1, 0.5
_CHEAPEST_SLIP = 2, 3, 6  # by the number of the row's marks that it takes away
_FURTHER_FACTORS, _WRONG_AS_A_WHOLE = 2, 1.5
_STRANGER = 2.5
_ODDEST = 5  # values that cost more make the formula another one
_MULTIPLE = 2.5  # the cost of a right formula that is a multiple of a row
_MARGIN = 1.5  # a right quotation wins even with this much less evidence
_REVERSED = Slip("direction", 1.5)

Words = Callable[[], frozenset[str]]


class Misquote(NamedTuple):
    row: Row
    place: Place
    fit: Fit
    slip: Slip
    naming: float  # the part of the evidence that is not in the formula itself
    evidence: float
    is_wholesale: bool  # the formula is the row times something

    @property
    def cost(self) -> float:
        return self.fit.cost + self.slip.cost


def misquotes_at(place: Place, words: Words) -> list[Misquote]:
    """The explanations with enough evidence that nothing innocent beats, the best first."""
    letters = {letter_of(name) for name in place.form.names}
    found: list[Misquote] = []
    for entry, lacking in candidates(place.form, lacking=2):
        if entry.row.kind in EXCUSES:
            continue
        usual = sum([_worth(letter) for letter in entry.letters & letters])
        spare = entry.weight + usual - ENOUGH - _CHEAPEST_SLIP[lacking]
        if spare + _NAMED_IN_WORDS + _NAMED_ON_THE_LEFT * bool(place.name) >= 0:
            naming = _naming(entry.row, place, words)
            if spare + naming >= 0:
                found += _explanations(entry, place, naming, min(spare + naming, _ODDEST))
    found.sort(key=lambda misquote: -misquote.evidence)
    return [] if not found or _is_innocent(found[0], words) else found


def _worth(letter: str) -> float:
    return _GREEK if letter.startswith("\\") else _LATIN


def _naming(row: Row, place: Place, words: Words) -> float:
    bonus: float = _NAMED_IN_WORDS * any(phrase <= words() for phrase in row.result.words)
    if place.name and place.name in row.names:
        is_letter = len(place.name) == 1 or place.name[0] == "\\"
        bonus += _USUAL_LETTER_ON_THE_LEFT if is_letter else _NAMED_ON_THE_LEFT
    return bonus


def _explanations(
    entry: Entry, place: Place, naming: float, allowance: float
) -> Iterator[Misquote]:
    row = pattern_of(entry.row.text).form
    for fit, slip in _slips(row, place.form, allowance):
        evidence = (
            _likeness(entry, fit) + naming - slip.cost - _STRANGER * _is_a_stranger(slip, fit)
        )
        if evidence < ENOUGH:
            continue
        is_wholesale = bool(
            fit.gap and (fit.gap.is_outermost or ratio(filled(row, fit.values), place.form))
        )
        evidence -= _WRONG_AS_A_WHOLE * is_wholesale
        if evidence >= ENOUGH and (not is_wholesale or _is_given_whole(entry.row, place, naming)):
            yield Misquote(entry.row, place, fit, slip, naming, evidence, is_wholesale)


def _likeness(entry: Entry, fit: Fit) -> float:
    letters = ((letter_of(blank[1:]), value.names) for blank, value in fit.values.items())
    usual = sum([_worth(letter) for letter, names in letters if letter in map(letter_of, names)])
    return entry.weight + usual - fit.cost - _FURTHER_FACTORS * fit.is_partial


def _is_a_stranger(slip: Slip, fit: Fit) -> bool:
    """A letter that the row has no other use for may be a parameter of a more general result."""
    names = {name for value in fit.values.values() for name in value.names}
    return (
        slip.name in ("letter", "factor") and slip.atom is not None and not slip.atom.names <= names
    )


def _is_given_whole(row: Row, place: Place, naming: float) -> bool:
    """A multiple of a result is a slip only where the formula is said to be that result."""
    return place.name in row.names or (place.name == "" and naming > 0)


def _slips(row: Product, form: Product, allowance: float) -> Iterator[tuple[Fit, Slip]]:
    for fit in Matcher(allowance).fits(row, form):
        slip = fit.gap and slip_between(fit.gap.wanted, fit.gap.found)
        if not fit.gap or not slip or (slip.name == "letter" and _renames_an_index(fit.gap, form)):
            continue
        if "opaque(" in fit.gap.place.key:
            continue
        if slip.name == "normaliser" and not (fit.gap.is_outermost or form.atom):
            continue
        if not (fit.is_partial and _is_made_up_for(fit.gap, filled(row, fit.values), form)):
            yield fit, slip
    if form.atom and form.atom.op == "<":
        fits = Matcher(allowance).fits(row, applied("<", *form.atom.args[::-1]))
        yield from ((fit, _REVERSED) for fit in fits if fit.gap is None)


def _is_made_up_for(gap: Gap, row: Product, form: Product) -> bool:
    """Could what is missing from the gap stand among the formula's further factors?"""
    missing = (gap.wanted / gap.found).names
    further = (atom for atom in form.factors if atom not in row.factors)
    further = (atom for atom in further if gap.place.key not in atom.key)
    return any(not missing.isdisjoint(atom.names) for atom in further)


def _renames_an_index(gap: Gap, form: Product) -> bool:
    atoms = (atom for part in form.walk() for atom in part.factors)
    bound = {name for a in atoms if a.op in (*TOTALS, "product") for name in a.args[1].names}
    return not bound.isdisjoint(gap.wanted.names ^ gap.found.names)


def _is_innocent(misquote: Misquote, words: Words) -> bool:
    quoted = filled(pattern_of(misquote.row.text).form, misquote.fit.values)
    if misquote.slip is not _REVERSED and are_equal(quoted, misquote.place.form):
        return True
    return any(_right_quotations(misquote, words))


def _right_quotations(misquote: Misquote, words: Words) -> Iterator[Row]:
    """The rows that explain the formula, or one that holds it, about as well with no slip."""
    place = misquote.place
    for form in (place.form, *place.around):
        for entry, _ in candidates(form, lacking=1):
            naming = (misquote.naming + _naming(entry.row, place, words)) / 2
            least = misquote.evidence - naming - _MARGIN
            allowance = min(max(entry.weight + 2 - least, 1), misquote.cost + _MARGIN)
            if entry.row.kind == "near" and place.name in misquote.row.names:
                continue
            for fit in Matcher(allowance).fits(pattern_of(entry.row.text).form, form):
                is_exact = fit.gap is None or are_equal(fit.gap.wanted, fit.gap.found)
                is_scaled = not is_exact and fit.gap is not None and _is_a_multiple(fit.gap)
                if misquote.is_wholesale and (is_scaled or fit.is_partial):
                    continue
                is_plain = is_exact and fit.cost <= 1 and not fit.is_partial and form is place.form
                likeness = _likeness(entry, fit) - _MULTIPLE * is_scaled
                if (is_plain and entry.weight > 3) or (
                    (is_exact or is_scaled) and likeness >= least
                ):
                    yield entry.row


def _is_a_multiple(gap: Gap) -> bool:
    return gap.is_outermost and gap.wanted.factors == gap.found.factors
