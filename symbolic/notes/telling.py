"""Putting an outcome into words, with its places."""

import re
from contextlib import suppress

from symbolic.notation import expanded, latex
from symbolic.notes.finding import Doubt, Edit, Excerpt, Finding, Related, Role
from symbolic.notes.judging.outcome import Outcome
from symbolic.notes.knowledge.passages import Link, Passage
from symbolic.notes.repair import Repair
from symbolic.notes.suspicion import Span, Suspicion
from symbolic.proof import holds
from symbolic.terms import ChalkproofError, Term

_LAYOUT = re.compile(
    r"(\\\\(?:\[\w+\])?|\\&|&|\\(?:begin|end|label)\s*\{[^{}]*\}|\\no(?:number|tag))"
)


def finding(passage: Passage, place: int, outcome: Outcome, link: Link | None) -> Finding:
    """The finding for the link after side `place`; `link` is None if it could not be read."""
    statement, formula = passage.statement, passage.formula
    if link and link.words:
        typed, (start, end) = link.words, statement.sides[0].span
        sign, shown = start, typed
    else:
        typed = passage.text(place, place + 1)
        start, end = statement.sides[place].span[0], statement.sides[place + 1].span[1]
        sign, shown = statement.signs[place].span[0], formula.text[start:end]
    span = formula.span(start, max(end, sign + 1))
    at, first, last = formula.place(sign), span.first, span.last
    if at.file != first.file:  # the sign stands in a file that the formula inputs
        span = formula.span(sign, sign + 1)
        first, last = span.first, span.last
    lines = tuple(map(span.source.line, range(first.line, last.line + 1)))
    excerpt = Excerpt(lines, first.line, first.column, last.column + 1)
    found = Finding(
        at.file, at.line, at.column, last.line, at.cell, typed, outcome.role,
        excerpt=excerpt, typeset=_typeset(shown),
    )  # fmt: skip
    verdict, reading = outcome.verdict, outcome.reading
    found = found._replace(doubt=outcome.doubt and Doubt(outcome.doubt[0].name, outcome.doubt[1]))
    if verdict is None:
        return found
    note = reading.note if reading else ""
    granted = reading.granted if reading and holds(verdict) else ()
    return found._replace(
        verdict=verdict.status,
        method=verdict.method,
        counterexample=verdict.counterexample,
        reason=", ".join(filter(None, (verdict.reason, note))),
        related=_related(passage, outcome),
        conditions=tuple(dict.fromkeys(map(latex, (*granted, *verdict.conditions)))),
        edit=outcome.repair and _edit(outcome.repair),
        comment=outcome.comment,
        cut_short=verdict.cut_short,
    )


def doubted(suspicion: Suspicion, link: Finding | None = None) -> Finding:
    """A suspicion as the doubt of the link that holds it, or as a finding of its own."""
    passage, formula = suspicion.passage, suspicion.passage.formula
    span = formula.span(*suspicion.span)
    first, last = span.first, span.last
    lines = tuple(map(span.source.line, range(first.line, last.line + 1)))
    sides = passage.statement.sides
    start, end = min(sides[0].span[0], suspicion.span[0]), max(sides[-1].span[1], suspicion.span[1])
    typed, shown = formula.typed(start, end).strip(), _typeset(formula.text[start:end])
    link = link or Finding(first.file, 0, 0, 0, first.cell, typed, Role.FORMULA, typeset=shown)
    return Finding(
        first.file, first.line, first.column, last.line, first.cell, link.latex, link.role,
        link.verdict, reason=link.reason, cut_short=link.cut_short, typeset=link.typeset,
        related=tuple(pointer(other, note) for other, note in suspicion.related),
        excerpt=Excerpt(lines, first.line, first.column, last.column + 1),
        doubt=Doubt(suspicion.kind.name, suspicion.reason),
    )  # fmt: skip


def note_at(passage: Passage, span: Span, note: str) -> Related:
    """A note at one part of a formula."""
    at, typed = passage.formula.place(span[0]), " ".join(passage.formula.typed(*span).split())
    return Related(at.file, at.line, at.column, at.cell, note, typed)


def pointer(passage: Passage, note: str, side: int = 0) -> Related:
    """A note at one side of a statement."""
    sides = passage.statement.sides
    side = min(max(side, 0), len(sides) - 1)
    start = passage.statement.signs[side - 1].span[0] if side else sides[0].span[0]
    at = passage.formula.place(start)
    typed = " ".join(passage.text(max(side - 1, 0), side or -1).split())
    return Related(at.file, at.line, at.column, at.cell, note, typed)


def _related(passage: Passage, outcome: Outcome) -> tuple[Related, ...]:
    found = [pointer(other, note, len(other.terms) - 1) for other, note in outcome.premises]
    for fact in outcome.facts:
        verb = "has this value" if fact.is_compound or fact.is_setting else "is defined"
        found.append(pointer(fact.passage, f"{latex(fact.head)} {verb} here", fact.side))
    for stated in outcome.reading.stated if outcome.reading else ():
        if stated.passage is not passage:
            found.append(pointer(stated.passage, f"{latex(stated.condition)} is assumed here"))
    return tuple(dict.fromkeys(found))


def _edit(repair: Repair) -> Edit:
    claim = repair.claim
    mended: Term = claim.right if claim.relation == "implies" else claim.condition
    return Edit(repair.description, latex(mended))


def _typeset(link: str) -> str:
    """The link on one line. Marks of alignment are left only inside a matrix or cases."""
    with suppress(ChalkproofError):
        link = expanded(link)
    kept, depth = [], 0
    for piece in _LAYOUT.split(link):
        depth += piece.startswith(r"\begin") - piece.startswith(r"\end")
        is_mark = piece == "&" or piece.startswith(("\\\\", r"\label", r"\nonumber", r"\notag"))
        kept.append(" " if is_mark and depth <= 0 else piece)
    return " ".join("".join(kept).split())
