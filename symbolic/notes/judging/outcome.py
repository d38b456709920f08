"""What judging a link yields, before it is put into words."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from symbolic.notes.finding import Role
from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.readings.reading import Reading
from symbolic.notes.repair import Repair
from symbolic.notes.suspicion import Kind, Span
from symbolic.proof import Status, Verdict, holds

if TYPE_CHECKING:
    from symbolic.notes.judging.explanation import Explanation

NEAR_MISS = Kind("near-miss", "A link fails as written, and holds after one small edit.")
FAILING = Kind("failing", "A link fails as written, and nothing in the notes explains it.")
UNSTATED = Kind("unstated", "A link holds only under an assumption that the notes do not make.")
MISCOPY = Kind(
    "miscopy",
    "A part of a step is one small edit from a part of the line before.",
    is_default=False,
)
KINDS = NEAR_MISS, MISCOPY, FAILING, UNSTATED


class Outcome(NamedTuple):
    role: Role
    verdict: Verdict | None = None
    reading: Reading | None = None  # the one that the verdict is about
    repair: Repair | None = None
    comment: str = ""  # a directive that would let it be checked
    premises: tuple[tuple[Passage, str], ...] = ()  # other statements that matter, and why
    repeats: tuple[int, int] | None = None  # the link whose slip it carries on
    doubt: tuple[Kind, str] | None = None  # with its reason
    changed: Span | None = None  # the part of the formula that is at fault, if one is
    weighed: tuple[Sequence["Explanation"], ...] = ()  # the rivals, for each thing that it asserts

    @property
    def status(self) -> Status | None:
        return None if self.verdict is None else self.verdict.status

    @property
    def is_confirmed(self) -> bool:
        return self.verdict is not None and holds(self.verdict)

    @property
    def is_reported(self) -> bool:
        """A doubt of a kind that is off by default hides no other report."""
        return self.status == Status.REFUTED or bool(self.doubt and self.doubt[0].is_default)

    @property
    def blames_the_left(self) -> bool:
        return self.repair is not None and self.repair.path[:1] == (0,)

    @property
    def facts(self) -> tuple[Fact, ...]:
        return (*self.reading.facts, *self.reading.equations) if self.reading else ()


DEFINITION, CONDITION = Outcome(Role.DEFINITION), Outcome(Role.CONDITION)


def unchecked(reason: str, comment: str = "") -> Outcome:
    return Outcome(Role.CLAIM, Verdict(Status.UNCHECKED, reason=reason), comment=comment)


def carrying_on(slip: tuple[int, int]) -> Outcome:
    return unchecked("it carries on from a line that is reported")._replace(repeats=slip)
