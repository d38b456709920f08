"""Trying one link under each of its readings, until one holds or none is left."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import NamedTuple

from symbolic.notes.finding import Role
from symbolic.notes.judging.outcome import Outcome, carrying_on, holds, unchecked
from symbolic.notes.judging.relations import decided, probed
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import has, names, op_of
from symbolic.notes.readings.choices import Choices, Sides
from symbolic.notes.readings.reading import Reader, Reading
from symbolic.notes.readings.views import as_atoms, peeled
from symbolic.proof import Effort, Status, Verdict
from symbolic.terms import ChalkproofError, Term

_CLOSEST = 2  # failures that are looked at further
_FAR_APART = 3  # names on one side only, past which no small change brings the sides together


class Failure(NamedTuple):
    reading: Reading
    verdict: Verdict


class Trial:
    def __init__(self, link: Link, memory: Memory, base: Term | None) -> None:
        self.link, self.memory, self.base = link, memory, base
        self.reader = Reader(link, memory, base)
        self.choices = Choices(link, memory)
        self.failures: list[Failure] = []
        self.obstacle = ""  # why some reading could not be decided

    def variant(self, link: Link) -> "Trial":
        return Trial(link, self.memory, self.base)

    def test(self, reading: Reading, effort: Effort, written: Sides | None = None) -> Verdict:
        try:
            claim = reading.claim(self.link.relation, written)
        except ChalkproofError as error:
            return Verdict(Status.UNCHECKED, reason=str(error))
        return decided(claim, effort) if effort > Effort.GLANCE else probed(claim)

    def confirmation(self) -> Outcome | None:
        """The outcome under the first reading that holds."""
        tainted = None
        for reading in self._holding():
            facts = (*reading.facts, *reading.equations)
            if slip := next(filter(None, map(self.memory.slip_behind, facts)), None):
                tainted = tainted or carrying_on(slip)
            elif outcome := self._confirmed(reading):
                return outcome
        return tainted or self._under_other_notation()

    def closest(self) -> list[Failure]:
        """The failures in which the two sides are most alike."""
        ranked = sorted(
            self.failures, key=lambda f: (len(f.reading.lonely()), f.reading.is_partial)
        )
        return [f for f in ranked if len(f.reading.lonely()) <= _FAR_APART]

    def undecided(self) -> Outcome:
        """Why the link is unchecked, and the comment that would help."""
        if not self.failures:
            return unchecked(self.obstacle or "nothing is known of its parts")
        reading = min(
            self.failures, key=lambda f: (f.reading.is_partial, len(f.reading.lonely()))
        ).reading
        lonely = [name for name in names(*reading.sides) if name in reading.lonely()]
        if lonely:
            listed = ", ".join(name.name for name in lonely[:4])
            reason = f"the notes do not say how {listed} relates to the other side"
            return unchecked(reason, f"let {lonely[-1].name} = ...")
        reason = (
            self.obstacle or "it does not hold as it stands, and may rest on something unstated"
        )
        return unchecked(reason, "assume ...")

    def _holding(self) -> Iterator[Reading]:
        try:
            for facts, sides in self.choices:
                yield from self._views_that_hold(self.reader.plain(facts, sides))
        except ChalkproofError as error:
            self.obstacle = str(error)
        for failure in self.closest()[:_CLOSEST]:
            with suppress(ChalkproofError):
                for other in self.reader.variations(failure.reading):
                    if holds(self.test(other, Effort.GLANCE)):
                        yield other

    def _views_that_hold(self, plain: Reading) -> Iterator[Reading]:
        """The link itself is tried between views that are quicker and views that are a last resort."""
        inside = plain.through(peeled)
        views = [inside._replace(is_partial=op_of(plain.sides[0]) != "law"), plain]
        atoms = [view.through(as_atoms)._replace(is_partial=True) for view in views]
        failures, is_decided = [], False
        for view in {view.sides: view for view in (views[0], plain)}.values():
            status = yield from self._glance(view, failures)
            is_decided = status != Status.UNCHECKED
        if not is_decided:
            known = (plain.sides, inside.sides)
            for view in {view.sides: view for view in atoms if view.sides not in known}.values():
                yield from self._glance(view, failures)
            with suppress(ChalkproofError):
                if flat := self.reader.one_by_one(plain):
                    verdict = self.test(flat, Effort.GLANCE)
                    if verdict.status == Status.REFUTED:
                        failures.insert(0, Failure(flat, verdict))
        self.failures += failures[-1:] if is_decided else failures

    def _glance(self, view: Reading, failures: list[Failure]) -> Generator[Reading, None, Status]:
        try:
            reading = self.reader.furnished(view)
        except ChalkproofError as error:
            self.obstacle = str(error)
            return Status.UNCHECKED
        verdict = self.test(reading, Effort.GLANCE)
        if holds(verdict):
            yield reading
        elif verdict.status == Status.REFUTED:
            failures.append(Failure(reading, verdict))
        else:
            self.obstacle = verdict.reason
        return verdict.status

    def _confirmed(self, reading: Reading) -> Outcome | None:
        """The verdict with no more granted than is needed; that much is reported as conditions."""
        for lean in self._leaner(reading):
            verdict = self.test(lean, Effort.RULES)
            if holds(verdict):
                return Outcome(Role.CLAIM, verdict, lean)
        self.obstacle = "it holds for some values and not for others"
        return None

    def _leaner(self, reading: Reading) -> Iterator[Reading]:
        lean = reading._replace(granted=())
        if reading.granted and not holds(self.test(lean, Effort.GLANCE)):
            lean = reading
            for condition in reading.granted:
                fewer = lean._replace(granted=tuple(c for c in lean.granted if c != condition))
                lean = fewer if fewer.granted and holds(self.test(fewer, Effort.GLANCE)) else lean
        if lean.granted != reading.granted and not has(("integral", "limit"), *reading.sides):
            yield lean
        yield reading

    def _under_other_notation(self) -> Outcome | None:
        """a(b) may be a call or a product, and a/bc may be either quotient."""
        link, passage = self.link, self.link.passage
        if link.words or link.relation == "implies" or link.is_reread or not self.failures:
            return None
        for left, right in passage.other_readings(link.place):
            other = link._replace(left=left, right=right, is_reread=True)
            if outcome := self.variant(other).confirmation():
                return outcome
        return None
