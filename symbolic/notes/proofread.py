"""Proofreading one document: a finding for each link, and one refutation for each slip."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from symbolic.documents import Document, Settings
from symbolic.notation import parse
from symbolic.notes.finding import Finding, Role
from symbolic.notes.judging.judge import against_its_proof, judged
from symbolic.notes.judging.outcome import CONDITION, DEFINITION, Outcome, carrying_on, unchecked
from symbolic.notes.judging.trial import Trial
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import (
    Link,
    Passage,
    by_sentence,
    changed_links,
    link_at,
    passages,
)
from symbolic.notes.knowledge.quantities import is_quantity
from symbolic.notes.knowledge.wording import worded_links
from symbolic.notes.looking import Gate, noticed
from symbolic.notes.merging import Told, merged
from symbolic.notes.prose.sentences import sentences
from symbolic.notes.suspicion import Suspicion
from symbolic.notes.telling import finding, pointer
from symbolic.proof import Effort, Status, Verdict, decide
from symbolic.proof.verdict import noting, weakest
from symbolic.terms import Claim, Term
from symbolic.terms.errors import explained

_Key = tuple[int, int]  # a passage's number, and a link's place in it
_WORDED = -1  # the place of a link that is put in words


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
    links = _Proofreading(memory, parse(base) if base else None, gate).findings()
    return merged(links, suspicions, memory.passages, settings or Settings())


class _Proofreading:
    def __init__(self, memory: Memory, base: Term | None, gate: Gate | None) -> None:
        self.memory, self.base, self.gate = memory, base, gate
        self.outcomes: dict[_Key, tuple[Link | None, Outcome]] = {}
        self.mistakes: dict[tuple[int, Term, Term], _Key] = {}  # where each was first made

    def findings(self) -> list[Told]:
        for group in by_sentence(self.memory.passages):
            self.read_sentence(group)
        for key, (link, outcome) in self.outcomes.items():
            is_open = outcome.status in (None, Status.UNCHECKED) and not outcome.repeats
            if link and link.is_first and link.passage.region.block == "theorem" and is_open:
                self.outcomes[key] = link, self.outcome(link, partial(against_its_proof, outcome))
        return list(self.told())

    def read_sentence(self, group: list[Passage]) -> None:
        for passage in group:
            self.read_chain(passage)
        for link in worded_links(group, self.memory):
            self.outcomes[link.passage.number, _WORDED] = link, self.outcome(link, judged)

    def read_chain(self, passage: Passage) -> None:
        """A wrong side fails against both of its neighbours, but is reported once."""
        slip: _Key | None = None
        for place in range(len(passage.statement.signs)):
            link, key = link_at(passage, place), (passage.number, place)
            outcome = self.outcome(link, judged) if link else self.in_parts(passage, place)
            if link and slip and not outcome.is_confirmed and self.heals(link, slip):
                outcome, slip = carrying_on(slip), None
            if outcome.repair and outcome.repair.old.args:
                kind = passage.region.section, outcome.repair.old, outcome.repair.new
                if self.mistakes.setdefault(kind, key) != key:
                    outcome, slip = carrying_on(self.mistakes[kind]), self.mistakes[kind]
            if link and outcome.status == Status.REFUTED:
                slip = key
                if outcome.repair and outcome.repair.claim.left != link.left:
                    self.memory.slips[key] = key
            elif outcome.repeats and not place:
                slip = outcome.repeats
            if outcome.is_confirmed and link and link.relation == "=" and not outcome.facts:
                self.memory.plain_steps.add(key)
            if outcome.is_confirmed and not place and not outcome.premises:
                self.memory.identities.add(passage.number)
            if slip:
                self.memory.slips[passage.number, place + 1] = slip
            self.outcomes[key] = link, outcome

    def in_parts(self, passage: Passage, place: int) -> Outcome:
        """A link with a formal or opaque part holds if each part that changes keeps its value."""
        links = changed_links(passage, place)
        if links == []:
            return Outcome(Role.CLAIM, Verdict(Status.AGREES, "the sides are written alike"))
        outcomes = [self.outcome(link, _for_all_values) for link in links or ()]
        if not outcomes or not all(outcome.is_confirmed for outcome in outcomes):
            return _unread(passage, place)
        verdict = weakest(outcome.verdict for outcome in outcomes if outcome.verdict is not None)
        return Outcome(Role.CLAIM, noting("in the parts that change", verdict))

    def heals(self, link: Link, slip: _Key) -> bool:
        """Does the chain come back to what it was before the slip?"""
        wrong, _ = self.outcomes[slip]
        if wrong is None or wrong.passage is not link.passage:
            return False
        bridge = link._replace(left=wrong.left, is_reread=True)
        return self.outcome(bridge, _confirmation).is_confirmed

    def outcome(self, link: Link, judge: Callable[[Trial], Outcome]) -> Outcome:
        if self.gate and not self.gate(link.passage.number / len(self.memory.passages)):
            reason = "the process that was checking this link died or hung"
            return Outcome(Role.CLAIM, Verdict(Status.UNCHECKED, reason=reason, cut_short=True))
        try:
            return judge(Trial(link, self.memory, self.base))
        except Exception as error:  # one link must not stop a whole document
            return unchecked(explained(error))

    def told(self) -> Iterator[Told]:
        repeats: dict[_Key, list[_Key]] = {}
        for key, (_, outcome) in self.outcomes.items():
            if outcome.repeats and outcome.repeats[0] != key[0]:
                repeats.setdefault(outcome.repeats, []).append(key)
        passages = self.memory.passages
        for key, (link, outcome) in sorted(self.outcomes.items(), key=lambda item: item[0]):
            found = finding(passages[key[0]], key[1], outcome, link, passages)
            notes = [
                pointer(passages[n], "the slip is carried on here", k + 1)
                for n, k in repeats.get(key, ())
            ]
            if outcome.repeats:
                number, place = outcome.repeats
                notes.append(pointer(passages[number], "the slip is here", place + 1))
            found = found._replace(related=(*found.related, *notes))
            yield Told(passages[key[0]], key[1], outcome, found)


def _confirmation(trial: Trial) -> Outcome:
    return trial.confirmation() or CONDITION


def _for_all_values(trial: Trial) -> Outcome:
    """Nothing is granted, defined or rounded, since a formal part may bind or magnify anything."""
    return Outcome(Role.CLAIM, decide(Claim(trial.link.left, "=", trial.link.right), Effort.RULES))


def _unread(passage: Passage, place: int) -> Outcome:
    """A link with a side that could not be read is still no claim, if it opens with a name."""
    statement, left = passage.statement, passage.terms[place]
    sign = statement.signs[place]
    if sign.defines or (
        sign.relation == "=" and not place and left is not None and is_quantity(left)
    ):
        return DEFINITION
    if sign.relation in ("other", "in", "to", "sim"):
        return CONDITION
    error = statement.sides[place].error or statement.sides[place + 1].error
    if error is None:
        return unchecked("one of its sides is missing")
    return unchecked(f"{error}, at {passage.formula.place(error.span[0])}", "claim ...")
