"""Why a formula that is one edit from a row may be right all the same."""

from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.known.evidence import Misquote, likeness, naming_of
from symbolic.notes.known.index import Entry, candidates
from symbolic.notes.known.matching import Fit, Matcher
from symbolic.notes.known.naming import Named
from symbolic.notes.known.patterns import pattern_of
from symbolic.notes.known.places import Place
from symbolic.notes.known.products import Product, filled
from symbolic.notes.known.values import are_equal, say_the_same
from symbolic.proof import Effort, Status, decide
from symbolic.terms import ChalkproofError, Claim

_PLAIN = 1  # the cost of values that are no more than a renaming
_SLIGHT = 3.5  # a row of less weight fits too much to excuse anything
_MARGIN = 1.5  # a right quotation wins even with this much less evidence
_MULTIPLE = 2.5  # the cost of a right formula that is a multiple of a row
_USUAL_LETTERS = 2  # about the most that they add


def is_plainly(entry: Entry, place: Place) -> bool:
    """Is the formula this row under other names?"""
    if entry.weight < _SLIGHT or entry.row.kind == "near":
        return False
    fits = Matcher(_PLAIN).fits(pattern_of(entry.row.text).form, place.form, may_slip=False)
    return any(not fit.is_partial for fit in fits)


def is_innocent(misquote: Misquote, named: Named) -> bool:
    """Is it the row after all, or does a row explain it or its surroundings with no slip?"""
    place = misquote.place
    quoted = filled(pattern_of(misquote.row.text).form, misquote.fit.values)
    if misquote.fit.gap and say_the_same(quoted, place.form):
        return True
    heft = max(misquote.evidence - misquote.naming - _MARGIN - _USUAL_LETTERS, _SLIGHT)
    return any(is_plainly(entry, place) for entry, _ in candidates(place.form, (_SLIGHT,))) or any(
        _explains(entry, form, misquote, named)
        for form in (place.form, *place.around)
        for entry, _ in candidates(form, (heft, heft))
    )


def _explains(entry: Entry, form: Product, misquote: Misquote, named: Named) -> bool:
    row, place = entry.row, misquote.place
    if row.kind == "near" and place.name in misquote.row.names:
        return False
    naming = (misquote.naming + naming_of(row, place, named)) / 2
    least = misquote.evidence - naming - _MARGIN
    allowance = misquote.fit.cost + misquote.slip.cost + _MARGIN
    is_named = form is place.form and place.name in row.names
    for fit in Matcher(allowance).fits(pattern_of(row.text).form, form):
        is_exact = fit.gap is None or are_equal(fit.gap.wanted, fit.gap.found)
        is_paired_anew = row is misquote.row and fit.cost <= _PLAIN
        must_be_whole = misquote.is_wholesale or (is_named and not is_paired_anew)
        is_whole = is_exact and not fit.is_partial
        is_right = is_whole or (not must_be_whole and (is_exact or _is_a_multiple(fit)))
        if is_right and likeness(entry, fit) - _MULTIPLE * (not is_exact) >= least:
            return True
    return False


def _is_a_multiple(fit: Fit) -> bool:
    gap = fit.gap
    return gap is not None and gap.is_outermost and gap.wanted.factors == gap.found.factors


def holds(place: Place, passage: Passage) -> bool:
    """A true equation or inequality is no slip, however like another one it is."""
    left, right = (passage.statement.sides[place.sides[end]].term for end in (0, -1))
    if len(place.sides) < 2 or left is None or right is None:
        return False
    relation = passage.statement.signs[place.sides[-1] - 1].relation
    claim = Claim(left, "=" if relation == "approx" else relation, right)
    try:
        return decide(claim, Effort.SEARCH).status in (Status.PROVED, Status.AGREES)
    except ChalkproofError:
        return False
