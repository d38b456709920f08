"""The edit that a finding offers: only a short one, and with its span where that is certain."""

from typing import NamedTuple

from symbolic.notation import latex
from symbolic.notes.finding import Edit, Extent
from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.repair import Repair
from symbolic.notes.suspicion import Span, Suspicion
from symbolic.notes.telling.changes import differing, mending, zero_factors
from symbolic.notes.telling.places import Part, one_line
from symbolic.notes.telling.rewrites import Piece, Rewrite, retyping, reversing, rewritten
from symbolic.notes.telling.splices import Splice, spliced, trimmed
from symbolic.terms import Term

_LONGEST = 80  # characters of an edit; a longer one is a rewriting, and no mend of a slip


class Offer(NamedTuple):
    edit: Edit | None = None
    part: Part | None = None  # that it changes
    splice: Splice | None = None


class TypedSide(NamedTuple):
    passage: Passage
    place: int

    @property
    def term(self) -> Term | None:
        return self.passage.terms[self.place]


def of_repair(repair: Repair, left: TypedSide | None, right: TypedSide) -> Offer:
    """There is no `left` if the link's left side was put in words."""
    part, rewrites, side = None, None, right
    before, after = repair.old, repair.new
    if repair.kind == "relation" and right.place:
        part = Part(right.passage, right.passage.statement.signs[right.place - 1].span)
        rewrites = reversing(right.passage, right.place - 1)
    elif found := mending(left and left.term, right.term, repair):
        side, before, after = left if left and found.is_left else right, found.before, found.after
        span = differing(before, after)
        part, rewrites = span and Part(side.passage, span), retyping(*side, after)
    if zero_factors(after) > zero_factors(before):
        return Offer()
    splice = _if_short(spliced(side.passage.formula, rewrites) if rewrites else None)
    claim, description = repair.claim, repair.description
    if len(description) > _LONGEST:
        if not splice:
            return Offer(part=part)
        description = _described(splice)
    mended = claim.right if claim.relation == "implies" else claim.condition
    return Offer(_edit(description, latex(mended), splice), part, splice)


def of_suspicion(suspicion: Suspicion, whole: Span) -> Edit | None:
    """`whole` is the link or the statement that holds the suspected part."""
    formula, (start, end) = suspicion.passage.formula, suspicion.span
    text, new = formula.text, suspicion.replacement
    if new is None or new == text[start:end]:
        return None
    front, back = trimmed(text[start:end], new)
    changed = new[front : len(new) - back]
    pieces: tuple[Piece, ...] = (start, start + front), changed, (end - back, end)
    if len(new) > 1 and (at := text.find(new)) >= 0:  # the author's own spelling of it
        pieces = ((at, at + len(new)),)
    rewrites = [Rewrite(suspicion.span, pieces)]
    splice = _if_short(spliced(formula, rewrites))
    description = _described(splice) if splice else _in_words(text[start:end], new)
    if len(description) > _LONGEST and not splice:
        return None
    after = len(text) - whole[1]
    mended = rewritten(text, rewrites)
    return _edit(description, one_line(mended[whole[0] : len(mended) - after]), splice)


def _if_short(splice: Splice | None) -> Splice | None:
    is_short = splice and max(len(splice.replaced), len(splice.text)) <= _LONGEST
    return splice if is_short else None


def _described(splice: Splice) -> str:
    return _in_words(splice.replaced, splice.text)


def _in_words(old: str, new: str) -> str:
    old, new = one_line(old), one_line(new)
    return f"change {old} to {new}" if old and new else f"delete {old}" if old else f"insert {new}"


def _edit(description: str, mended: str, splice: Splice | None) -> Edit:
    if splice is None:
        return Edit(description, mended)
    source, start, end = splice.span
    first, past = source.place(start), source.place(end)
    extent = Extent(first.file, first.cell, first.line, first.column, past.line, past.column)
    return Edit(description, mended, extent, splice.text)
