"""Judging each link of a document in turn, so that one slip is reported once."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from symbolic.notes.finding import Role
from symbolic.notes.judging.formal import formal_link, in_the_parts_that_change, unread
from symbolic.notes.judging.judge import judged, judged_by_its_proof
from symbolic.notes.judging.outcome import CONDITION, Outcome, carrying_on, unchecked
from symbolic.notes.judging.trial import Trial
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Link, Passage, by_sentence, link_at
from symbolic.notes.knowledge.wording import worded_links
from symbolic.proof import Status, Verdict
from symbolic.terms import Term
from symbolic.terms.errors import explained

Key = tuple[int, int]  # a passage's number, and a link's place in it
_WORDED = -1  # the place of a link that is put in words


class Judged(NamedTuple):
    link: Link | None  # None if a side is missing
    outcome: Outcome


def judge_all(
    memory: Memory, base: Term | None = None, gate: Callable[[float], bool] | None = None
) -> dict[Key, Judged]:
    """`base` is that of logarithms. `gate` is told the share done, and says whether to go on."""
    chains = _Chains(memory, base, gate)
    for group in by_sentence(memory.passages):
        for passage in group:
            chains.follow(passage)
        for link in worded_links(group, memory):
            chains.found[link.passage.number, _WORDED] = Judged(link, chains.tried(link, judged))
    for key, (first, outcome) in chains.found.items():
        is_open = not (outcome.is_confirmed or outcome.is_reported or outcome.repeats)
        if first and first.is_first and first.passage.region.block == "theorem" and is_open:
            again = chains.tried(first, partial(judged_by_its_proof, outcome))
            chains.found[key] = Judged(first, again)
    return dict(sorted(chains.found.items(), key=lambda item: item[0]))


class _Chains:
    def __init__(
        self, memory: Memory, base: Term | None, gate: Callable[[float], bool] | None
    ) -> None:
        self.memory, self.base, self.gate = memory, base, gate
        self.found: dict[Key, Judged] = {}
        self._mistakes: dict[tuple[int, Term, Term], Key] = {}  # where each was first made

    def follow(self, passage: Passage) -> None:
        slip: Key | None = None  # the refuted link whose value the chain carries
        for place in range(len(passage.statement.signs)):
            key = passage.number, place
            link, outcome = self._judged(passage, place)
            if link and slip and not outcome.is_confirmed and self._heals(link, slip):
                outcome, slip = carrying_on(slip), None
            elif first := self._first_report(outcome, passage, place):
                outcome = carrying_on(first)._replace(weighed=outcome.weighed)
                slip = first if self.found[first].outcome.status == Status.REFUTED else slip
            elif outcome.status == Status.REFUTED:
                slip = key
                if outcome.blames_the_left:
                    self.memory.slips[key] = key
            elif outcome.repeats and not place:
                slip = outcome.repeats
            if outcome.is_confirmed and link and link.relation == "=" and not outcome.facts:
                self.memory.plain_steps.add(key)
            if outcome.is_confirmed and not place and not outcome.premises:
                self.memory.identities.add(passage.number)
            if slip:
                self.memory.slips[passage.number, place + 1] = slip
            self.found[key] = Judged(link, outcome)

    def tried(self, link: Link, judge: Callable[[Trial], Outcome]) -> Outcome:
        if self.gate and not self.gate(link.passage.number / len(self.memory.passages)):
            reason = "the process that was checking this link died or hung"
            return Outcome(Role.CLAIM, Verdict(Status.UNCHECKED, reason=reason, cut_short=True))
        try:
            return judge(Trial(link, self.memory, self.base))
        except Exception as error:  # one link must not stop a whole document
            return unchecked(explained(error))

    def _judged(self, passage: Passage, place: int) -> Judged:
        before = self.found.get((passage.number, place - 1))
        judge = partial(judged, is_backed=bool(place and before and before.outcome.is_confirmed))
        if link := link_at(passage, place):
            return Judged(link, self.tried(link, judge))
        if (formal := formal_link(passage, place)) is None:
            return Judged(None, unread(passage, place))
        outcome = self.tried(formal, lambda trial: in_the_parts_that_change(formal) or judge(trial))
        if outcome.is_confirmed or outcome.doubt:
            return Judged(formal if outcome.doubt else None, outcome)
        return Judged(None, unread(passage, place)._replace(weighed=outcome.weighed))

    def _heals(self, link: Link, slip: Key) -> bool:
        """Does the chain come back to what it was before the slip?"""
        wrong = self.found[slip].link
        if wrong is None or wrong.passage is not link.passage:
            return False
        bridge = link._replace(left=wrong.left, is_reread=True)
        return self.tried(bridge, lambda trial: trial.confirmation() or CONDITION).is_confirmed

    def _first_report(self, outcome: Outcome, passage: Passage, place: int) -> Key | None:
        """The link that is reported already for the same side, or for the same mistake."""
        key, before = (passage.number, place), (passage.number, place - 1)
        is_next = place and outcome.is_reported and self.found[before].outcome.is_reported
        if is_next and (outcome.blames_the_left or outcome.doubt):
            return before
        if outcome.is_reported and outcome.repair and outcome.repair.old.args:
            mistake = passage.region.section, outcome.repair.old, outcome.repair.new
            first = self._mistakes.setdefault(mistake, key)
            return first if first != key else None
        return None
