"""One thing that a link may be claiming: that it holds as written, or follows from another."""

from typing import NamedTuple

from symbolic.notes.judging.explanation import Explanation
from symbolic.notes.judging.outcome import Outcome
from symbolic.notes.judging.trial import Trial
from symbolic.notes.knowledge.passages import Passage


class Assertion(NamedTuple):
    trial: Trial
    denial: str  # what to say if it is false: "this step does not hold"
    alternatives: tuple[Explanation, ...]  # what the link would be, if it is not this claim
    premises: tuple[tuple[Passage, str], ...] = ()  # the other statements in it, and their parts

    def confirmation(self) -> Outcome | None:
        outcome = self.trial.confirmation()
        return outcome and outcome._replace(premises=self.premises)
