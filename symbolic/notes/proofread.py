"""Proofreading one document: a finding for each link, and one report for each slip."""

from collections.abc import Iterable, Iterator, Sequence

from symbolic.documents import Document, Settings
from symbolic.notation import parse
from symbolic.notes.finding import Finding
from symbolic.notes.judging.chains import Judged, Key, judge_all
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Passage, passages
from symbolic.notes.looking import Gate, noticed
from symbolic.notes.merging import Told, merged
from symbolic.notes.prose.sentences import sentences
from symbolic.notes.suspicion import Suspicion
from symbolic.notes.telling import finding, pointer


def check_document(
    document: Document, settings: Settings | None = None, gate: Gate | None = None
) -> list[Finding]:
    r"""The findings of a document, in reading order.

    >>> from symbolic.documents import parse_document
    >>> notes = parse_document("Let $y = x + 1$. Then $y^2 - 1 = x^2 + 2x = x (x - 2)$.")
    >>> [(str(found.role), str(found.verdict)) for found in check_document(notes)]
    [('definition', 'None'), ('claim', 'proved'), ('claim', 'refuted')]
    """
    memory = remembered(document)
    return check_memory(memory, noticed(memory, gate).suspicions, settings, gate)


def remembered(document: Document) -> Memory:
    """A document's statements, parsed and set among its words."""
    read = sentences(document)
    return Memory(passages(read), "\n".join(sentence.text for sentence in read))


def check_memory(
    memory: Memory, suspicions: Iterable[Suspicion], settings: Settings | None, gate: Gate | None
) -> list[Finding]:
    base = settings and settings.log_base
    links = _told(judge_all(memory, parse(base) if base else None, gate), memory.passages)
    return merged(links, suspicions, memory.passages, settings or Settings())


def _told(judged: dict[Key, Judged], passages: Sequence[Passage]) -> Iterator[Told]:
    """Each link's finding. A slip and the lines that carry it on point at each other."""
    repeats: dict[Key, list[Key]] = {}
    for key, (_, outcome) in judged.items():
        if outcome.repeats and outcome.repeats[0] != key[0]:
            repeats.setdefault(outcome.repeats, []).append(key)
    for (number, place), (link, outcome) in judged.items():
        found = finding(passages[number], place, outcome, link, passages)
        notes = [
            pointer(passages[n], "the slip is carried on here", k + 1)
            for n, k in repeats.get((number, place), ())
        ]
        if outcome.repeats:
            source, side = outcome.repeats
            notes.append(pointer(passages[source], "the slip is here", side + 1))
        found = found._replace(related=(*found.related, *notes))
        yield Told(passages[number], place, outcome, found)
