"""Setting what the looks suspect against the verdicts, so that one slip gives one finding."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from symbolic.documents import Settings
from symbolic.notes.finding import Finding, Role
from symbolic.notes.judging.outcome import Outcome
from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.suspicion import Span, Suspicion
from symbolic.notes.switches import is_on
from symbolic.notes.telling import continued, doubted, note_at, tightened


@dataclass
class Told:
    """The finding for the link after side `place`. A link that is put in words has place -1."""

    passage: Passage
    place: int
    outcome: Outcome
    finding: Finding


_Stretch = tuple[Span, Told]  # of a formula, and the finding that speaks of it


def merged(
    links: Iterable[Told],
    suspicions: Iterable[Suspicion],
    passages: Sequence[Passage],
    settings: Settings,
) -> list[Finding]:
    """All the findings, in reading order."""
    told = list(links)
    by_formula: defaultdict[int, list[_Stretch]] = defaultdict(list)
    for link in told:
        if link.outcome.doubt and is_on(link.outcome.doubt[0], settings):
            link.finding = tightened(link.finding)
        elif link.outcome.doubt:
            link.finding = link.finding._replace(doubt=None, edit=None)
        by_formula[id(link.passage.formula)].append((_span(link), link))
        if not link.place and (earlier := continued(link.passage, passages)):
            by_formula[id(earlier.formula)].append((earlier.statement.sides[-1].span, link))
    for suspicion in suspicions:
        stretches = by_formula[id(suspicion.passage.formula)]
        if is_on(suspicion.kind, settings) and (alone := _settle(suspicion, stretches)):
            told.append(alone)
            stretches.append((suspicion.span, alone))
    told.sort(key=lambda each: (each.passage.number, each.place))
    return [each.finding for each in told]


def _settle(suspicion: Suspicion, stretches: list[_Stretch]) -> Told | None:
    """Drop it, or add it to a link's finding; or else give it a finding of its own.

    A side between two links is held by the first, which is the step that wrote it.
    """
    (start, end), passage = suspicion.span, suspicion.passage
    touched = [link for (left, right), link in stretches if left < end and start < right]
    holders = (link for (left, right), link in stretches if left <= start and end <= right)
    holder = next((link for link in holders if link.passage.formula is passage.formula), None)
    witnesses = [holder] if holder else touched
    touched += witnesses  # an empty span at a link's end overlaps nothing
    if witnesses and all(link.outcome.is_confirmed for link in witnesses):
        return None
    doubt = suspicion.kind.name, suspicion.reason
    alike = (link for _, link in stretches if link.finding.doubt == doubt)
    if reported := next((link for link in (*touched, *alike) if link.finding.is_reported), None):
        reported.finding = _pointing_also_at(reported.finding, suspicion)
    elif any(link.outcome.repeats for link in touched):
        pass
    elif holder:
        holder.finding = doubted(suspicion, (holder.finding, _span(holder)))
    else:
        return Told(
            passage, len(passage.statement.signs), Outcome(Role.FORMULA), doubted(suspicion)
        )
    return None


def _pointing_also_at(finding: Finding, suspicion: Suspicion) -> Finding:
    note = note_at(suspicion.passage, suspicion.span, suspicion.reason)
    lines = {*range(finding.line, finding.end_line + 1), *(other.line for other in finding.related)}
    if note.line in lines:
        return finding
    return finding._replace(related=(*finding.related, note))


def _span(link: Told) -> Span:
    sides = link.passage.statement.sides
    return sides[max(link.place, 0)].span[0], sides[link.place + 1].span[1]
