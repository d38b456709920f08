"""The rows that a formula most likely misquotes, unless it quotes some row rightly."""

from collections.abc import Iterator

from symbolic.notes.known.evidence import (
    NAMED_IN_WORDS,
    Misquote,
    is_a_mere_letter,
    likeness,
    naming_of,
    worth_of,
)
from symbolic.notes.known.index import Entry, candidates
from symbolic.notes.known.innocence import is_innocent, is_plainly
from symbolic.notes.known.matching import Fit, Gap, Matcher
from symbolic.notes.known.naming import Named, with_the_name
from symbolic.notes.known.patterns import pattern_of
from symbolic.notes.known.places import Place
from symbolic.notes.known.products import TOTALS, Product, applied, filled
from symbolic.notes.known.slips import Slip, slip_between
from symbolic.notes.known.table import EXCUSES
from symbolic.notes.known.values import ratio
from symbolic.terms.spelling import letter_of

ENOUGH = 8
_CHEAPEST_SLIP = 2, 3, 6  # by the number of the row's marks that it takes away
_ODDEST = 4  # values that cost more make the formula another one
_WRONG_AS_A_WHOLE = 1.5
_ODD_AND_WRONG = 0.5  # odd values count for more beside a slip, as both suggest an accident
_STRANGER = 2.5  # a letter that the row has no other use for may belong to a more general result
_FAR_APART = 2  # the steps between two sides may have used more than the row does
_REVERSED = Slip("direction", 1)


def misquotes_at(place: Place, named: Named) -> list[Misquote] | None:
    """The explanations with enough evidence, the best first; None for a right quotation."""
    least = tuple([ENOUGH + cost for cost in _CHEAPEST_SLIP])
    entries = list(candidates(place.form, least, named.near | with_the_name(place.name)))
    letters = {letter_of(name) for name in place.form.names} if entries else set()
    likely = []
    for entry, lacking in entries:
        naming = naming_of(entry.row, place, named)
        spare = entry.weight + worth_of(entry.letters & letters) + naming - least[lacking]
        if spare >= 0 and entry.row.kind not in EXCUSES:
            likely.append((lacking, -spare, naming, entry))
    likely.sort(key=lambda item: item[:2])
    if any(is_plainly(entry, place) for lacking, _, _, entry in likely if not lacking):
        return None
    found = [
        misquote
        for _, shortfall, naming, entry in likely
        for misquote in _explanations(entry, place, naming, min(-shortfall, _ODDEST))
    ]
    found.sort(key=lambda misquote: -misquote.evidence)
    return [] if not found or is_innocent(found[0], named) else found


def _explanations(
    entry: Entry, place: Place, naming: float, allowance: float
) -> Iterator[Misquote]:
    row = pattern_of(entry.row.text).form
    is_given_whole = place.name in entry.row.names
    is_given_whole |= is_a_mere_letter(place.name) and naming >= NAMED_IN_WORDS
    for fit, slip in _slips(row, place.form, allowance):
        evidence = likeness(entry, fit) + naming - slip.cost
        evidence -= fit.cost * _ODD_AND_WRONG
        evidence -= _STRANGER * _is_a_stranger(slip, fit)
        evidence -= _FAR_APART * (place.sides[-1] - place.sides[0] > 1)
        is_wholesale = evidence >= ENOUGH and _is_wholesale(fit, row, place.form)
        evidence -= _WRONG_AS_A_WHOLE * is_wholesale
        is_a_piece = place.name == "" and slip.name in ("normaliser", "factor")
        if evidence >= ENOUGH and (not is_wholesale or (is_given_whole and not is_a_piece)):
            yield Misquote(entry.row, place, fit, slip, naming, evidence, is_wholesale)


def _is_a_stranger(slip: Slip, fit: Fit) -> bool:
    names = {name for value in fit.values.values() for name in value.names}
    return slip.name in ("letter", "factor") and bool(slip.atom and slip.atom.names - names)


def _is_wholesale(fit: Fit, row: Product, form: Product) -> bool:
    """A multiple of a result is a slip only where the formula is said to be that result."""
    return bool(fit.gap and (fit.gap.is_outermost or ratio(filled(row, fit.values), form)))


def _slips(row: Product, form: Product, allowance: float) -> Iterator[tuple[Fit, Slip]]:
    relation = form.atom.op if form.atom and form.atom.op in ("=", "<") else ""
    for fit in Matcher(allowance).fits(row, form):
        gap = fit.gap
        slip = gap and slip_between(gap.wanted, gap.found)
        if not gap or not slip or "opaque(" in gap.place.key:
            continue
        is_a_convention = slip.name == "normaliser" and not (gap.is_outermost or relation)
        is_a_renaming = slip.name == "letter" and _renames_an_index(gap, form)
        is_moved = fit.is_partial and _is_made_up_for(gap, filled(row, fit.values), form)
        is_a_unit_step = slip.name == "factor" and not gap.place.factors  # n + 1 for x + h
        if not (is_a_convention or is_a_renaming or is_moved or is_a_unit_step):
            yield fit, slip
    if form.atom and relation == "<":
        fits = Matcher(allowance).fits(row, applied("<", *form.atom.args[::-1]), may_slip=False)
        yield from ((fit, _REVERSED) for fit in fits)


def _is_made_up_for(gap: Gap, row: Product, form: Product) -> bool:
    """Could what is missing from the gap stand among the formula's further factors?"""
    missing = (gap.wanted / gap.found).names
    further = (a for a in form.factors if a not in row.factors and gap.place.key not in a.key)
    return any(not missing.isdisjoint(atom.names) for atom in further)


def _renames_an_index(gap: Gap, form: Product) -> bool:
    atoms = (atom for part in form.walk() for atom in part.factors)
    bound = {name for a in atoms if a.op in (*TOTALS, "product") for name in a.args[1].names}
    return not bound.isdisjoint(gap.wanted.names ^ gap.found.names)
