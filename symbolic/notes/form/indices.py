"""Indices that come from nowhere, and ranges that are given for no index of the formula."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from symbolic.notation.atoms import GROUP, NUMBER, Atom, Row, cut, everything, has_sign
from symbolic.notes.form.kinds import BALANCE
from symbolic.notes.form.letters import Letters, Use
from symbolic.notes.form.reach import SUM, name_of
from symbolic.notes.form.survey import CLOSE, Notes, Survey
from symbolic.notes.suspicion import Suspicion


def stray_indices(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """No neighbouring side has the index, and one that is in scope would fit in its place."""
    for _, side in survey.steps():
        for name, uses in survey.loose(side).items():
            if notes.counts_with(name) and all(use.is_subscript for use in uses):
                meant = _meant(survey, notes, side, uses)
                if len(meant) == 1:
                    reason = f"the index {name} comes from nowhere, and nothing runs over it"
                    edit = None if uses[1:] else meant[0]
                    yield survey.doubt(BALANCE, reason, [uses[0].atom], edit)


def _meant(survey: Survey, notes: Notes, side: Letters, uses: Sequence[Use]) -> list[str]:
    """Those with which the same letters are written close by, or else that the side has lost.

    An index that stands twice outside any sum may be summed by convention.
    """
    stray = uses[0].name
    scope = {name_of(b.variable) for b in uses[0].within if b.variable and b.job == SUM}
    kept = {use.name for use in survey.chain[0].uses if use.is_subscript and not use.binder}
    kept = set(filter(notes.counts_with, kept))
    if len(uses) == 1 and (len(side.uses) > 3 or len(survey.chain) > 2):
        scope |= kept
    near = (survey, *notes.near(survey, CLOSE)) if scope else ()
    written = {_member(use) for s in near for part in s.chain for use in part.uses if use.owner}
    fitting = [name for name in scope if all(_member(use, stray, name) in written for use in uses)]
    lost = scope & kept - side.names if stray in ("i", "j", "k") else set()
    return fitting or list(lost)


def _member(index: Use, old: str = "", new: str = "") -> tuple[str, ...]:
    """The letter that has this index, and all its indices, with one of them renamed."""
    owner = index.owner or index.atom
    raised = owner.sup if owner.sup and owner.sup[0].kind == GROUP else ()
    names = (name_of(atom) or atom.text for atom in everything((*owner.sub, *raised)))
    return owner.text, *(new if name == old else name for name in names)


def idle_ranges(survey: Survey, notes: Notes) -> Iterator[Suspicion]:
    """A range, as in "for i = 1, ..., n", is given for a letter that the formula lacks."""
    for claims, row in _ranges(survey, notes):
        index = _ranging(row)
        if index is None or not notes.counts_with(name := name_of(index)):
            continue
        parts = [part for claim in claims for part in claim.parts if part.row is not row]
        sides = [side for claim in claims if claim.chain[1:] for side in claim.chain]
        is_indexed = any(use.is_subscript and not use.binder for s in sides for use in s.uses)
        if is_indexed and all(part.is_plain and name not in part.names for part in parts):
            reason = f"a range is given for {name}, which the formula lacks"
            yield survey.doubt(BALANCE, reason, [index])


def _ranges(survey: Survey, notes: Notes) -> Iterator[tuple[list[Survey], Row]]:
    """Each condition, or list of values that ends a sentence, after the statements it limits."""
    passage, sides = survey.passage, survey.passage.statement.sides
    is_list = len(sides) == 2 and any(a.text == r"\dots" for a in everything(sides[1].tokens))
    if not survey.conditions and not is_list:
        return
    before = notes.surveys[max(passage.number - CLOSE, 0) : passage.number][::-1]
    before = [*takewhile(lambda s: s.passage.sentence is passage.sentence, before)]
    for condition in survey.conditions:
        yield [survey, *takewhile(lambda s: not s.conditions, before)], condition.row
    if is_list and not passage.sentence.after(passage.slot).strip(" .,)"):
        yield before, [*sides[0].tokens, sides[1].after, *sides[1].tokens]


def _ranging(row: Row) -> Atom | None:
    r"""The k of k = 1, ..., n, of k \in S and of 1 \le k < n."""
    pieces, signs = cut(row, ("=", r"\in", r"\le", "<"))
    if len(signs) == 1 and (signs[0].text == r"\in" or has_sign(pieces[1], (r"\dots",))):
        letters = pieces[0]
    else:
        letters = pieces[1] if len(signs) == 2 and row[0].kind == NUMBER else []
    return letters[0] if len(letters) == 1 and not letters[0].scripted else None
