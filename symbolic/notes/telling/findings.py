"""The finding for an outcome or a suspicion."""

from collections.abc import Sequence

from symbolic import documents
from symbolic.notation import latex
from symbolic.notes.finding import Doubt, Finding, Related, Role
from symbolic.notes.judging.outcome import Outcome
from symbolic.notes.knowledge.passages import Link, Passage
from symbolic.notes.suspicion import Span, Suspicion
from symbolic.notes.telling.changes import differing
from symbolic.notes.telling.counterexamples import brief, without_unnamed_sizes
from symbolic.notes.telling.edits import Offer, TypedSide, of_repair, of_suspicion
from symbolic.notes.telling.places import Part, continued, excerpt, note_at, pointer, typeset
from symbolic.proof import holds
from symbolic.terms import op_of
from symbolic.terms.errors import note_fault

_TIGHT = 3  # lines of a doubted link that still point at its underlined part


def finding(
    passage: Passage,
    place: int,
    outcome: Outcome,
    link: Link | None,
    passages: Sequence[Passage] = (),
) -> Finding:
    """The finding for the link after side `place`; `link` is None if it could not be read.

    The left side may stand in an earlier display, which is looked for among the `passages`.
    """
    statement, formula = passage.statement, passage.formula
    left: TypedSide | None = None
    if link and link.words:
        typed, (start, end) = link.words, statement.sides[0].span
        sign, shown, right = start, typed, TypedSide(passage, 0)
    else:
        typed = passage.text(place, place + 1)
        start, end = statement.sides[place].span[0], statement.sides[place + 1].span[1]
        sign, shown = statement.signs[place].span[0], formula.text[start:end]
        right = TypedSide(passage, place + 1)
        if place or not passage.continues:
            left = TypedSide(passage, place)
        elif earlier := continued(passage, passages):
            left = TypedSide(earlier, len(earlier.terms) - 1)
    span, at = formula.span(start, max(end, sign + 1)), formula.place(sign)
    if at.file != span.first.file:  # the sign stands in a file that the formula inputs
        span = formula.span(sign, sign + 1)
    found = Finding(
        at.file, at.line, at.column, span.last.line, at.cell, typed, outcome.role,
        excerpt=excerpt(span, span), typeset=typeset(shown),
        doubt=outcome.doubt and Doubt(outcome.doubt[0].name, outcome.doubt[1]),
    )  # fmt: skip
    found = _with_verdict(found, passage, outcome)
    if not found.is_reported:
        return found
    try:
        offer = of_repair(outcome.repair, left, right) if outcome.repair else Offer()
    except Exception as error:  # an edit must not cost its finding
        offer = Offer()
        note_fault(error)
    at_fault = Part(passage, outcome.changed) if outcome.changed else offer.part
    if at_fault and not (at_fault.typed.source is span.source and _is_within(found, at_fault)):
        note = note_at(*at_fault, "the part at fault is here")
        found = found._replace(related=(note, *found.related))
    part = at_fault or _new_part(left, right)
    if part is None and span.first.line < at.line:
        part = Part(passage, (sign, end))
    return _underlining(found._replace(edit=offer.edit), part, offer, span)


def doubted(suspicion: Suspicion, link: tuple[Finding, Span] | None = None) -> Finding:
    """A suspicion as the doubt of the link that holds it, or as a finding of its own."""
    passage, formula = suspicion.passage, suspicion.passage.formula
    span, sides = formula.span(*suspicion.span), passage.statement.sides
    first = span.first
    if link:
        found, whole = link
    else:
        whole = min(sides[0].span[0], suspicion.span[0]), max(sides[-1].span[1], suspicion.span[1])
        typed, shown = formula.typed(*whole).strip(), typeset(formula.text[slice(*whole)])
        found = Finding(first.file, 0, 0, 0, first.cell, typed, Role.FORMULA, typeset=shown)
    return Finding(
        first.file, first.line, first.column, span.last.line, first.cell, found.latex, found.role,
        found.verdict, reason=found.reason, cut_short=found.cut_short, typeset=found.typeset,
        related=tuple(pointer(other, note) for other, note in suspicion.related),
        edit=of_suspicion(suspicion, whole), excerpt=excerpt(span, span),
        doubt=Doubt(suspicion.kind.name, suspicion.reason),
    )  # fmt: skip


def tightened(found: Finding) -> Finding:
    """A doubted link, at the lines of its underlined part unless its own are as good."""
    assert found.excerpt
    _, _, line, column, end_line, _ = found.excerpt
    if found.line <= line and end_line <= found.end_line < found.line + _TIGHT:
        return found
    related = [note for note in found.related if (note.file, note.line) != (found.file, line)]
    if not line <= found.line <= end_line:
        sign = found.file, found.line, found.column, found.cell
        related.insert(0, Related(*sign, "the link that fails is here"))
    return found._replace(line=line, column=column, end_line=end_line, related=tuple(related))


def _with_verdict(found: Finding, passage: Passage, outcome: Outcome) -> Finding:
    verdict, reading = outcome.verdict, outcome.reading
    found = found._replace(related=_related(passage, outcome))
    if verdict is None:
        return found
    note = reading.note if reading else ""
    granted = reading.granted if reading and holds(verdict) else ()
    example = verdict.counterexample
    if example:
        rests_on = (
            passage,
            *(fact.passage for fact in outcome.facts),
            *(p for p, _ in outcome.premises),
        )
        example = brief(example, " ".join([found.typeset, *(p.formula.text for p in rests_on)]))
    return found._replace(
        verdict=verdict.status,
        method=verdict.method,
        counterexample=example,
        reason=without_unnamed_sizes(", ".join(filter(None, (verdict.reason, note)))),
        conditions=tuple(dict.fromkeys(map(latex, (*granted, *verdict.conditions)))),
        comment=outcome.comment,
        cut_short=verdict.cut_short,
    )


def _related(passage: Passage, outcome: Outcome) -> tuple[Related, ...]:
    """A range matters to a link that holds. One that fails does so in spite of it."""
    found = [pointer(other, note, len(other.terms) - 1) for other, note in outcome.premises]
    for fact in outcome.facts:
        verb = "has this value" if fact.is_compound or fact.is_setting else "is defined"
        found.append(pointer(fact.passage, f"{latex(fact.head)} {verb} here", fact.side))
    for condition, other in outcome.reading.stated if outcome.reading else ():
        if other is not passage and (outcome.is_confirmed or op_of(condition) in ("sim", "=")):
            found.append(pointer(other, f"{latex(condition)} is assumed here"))
    return tuple(dict.fromkeys(found))


def _is_within(found: Finding, part: Part) -> bool:
    return found.line <= part.typed.last.line and part.typed.first.line <= found.end_line


def _new_part(left: TypedSide | None, right: TypedSide) -> Part | None:
    """What is left of the right side when what both share is set aside, if they share anything."""
    before, after = (
        side and side.passage.statement.sides[side.place].tree for side in (left, right)
    )
    span = differing(after, before) if before and after else None
    return Part(right.passage, span) if after and span and span != after.look.span else None


def _underlining(found: Finding, part: Part | None, offer: Offer, link: documents.Span) -> Finding:
    """With that part underlined, and the sign before it if the edit changes that."""
    if part is None or (span := part.typed).source is not link.source:
        return found
    if offer.splice and part == offer.part:
        edited = offer.splice.span
        span = span._replace(start=min(span.start, edited.start), end=max(span.end, edited.end))
    return found._replace(excerpt=excerpt(span, link))
