"""The pieces of a derivation, as data. In any text, `$...$` is mathematics."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from symbolic.derive.figures import Figure
from symbolic.notation import latex
from symbolic.proof import Verdict
from symbolic.terms import ChalkproofError, Claim


class Step(NamedTuple):
    claim: Claim  # as written, with what was known at that point
    why: str
    role: Literal["claim", "definition", "condition", "slip", "question"] = "claim"
    verdict: Verdict | None = None  # a definition or a condition has none
    continues: bool = False  # its left side is the right side of the step before
    label: str = ""

    @property
    def latex(self) -> str:
        return latex(self.claim.condition)


class Heading(NamedTuple):
    title: str


class Text(NamedTuple):
    words: str


Item = Step | Heading | Text | Figure


class RefutedStepError(ChalkproofError):
    def __init__(self, step: Step) -> None:
        super().__init__(f"the step {step.latex} is {step.verdict}")
        self.step = step


def grouped(items: Iterable[Item]) -> Iterator[list[Step] | Heading | Text | Figure]:
    """The items, with the steps of each chain together."""
    chain: list[Step] = []
    for item in items:
        if chain and not (isinstance(item, Step) and item.continues):
            yield chain
            chain = []
        if isinstance(item, Step):
            chain.append(item)
        else:
            yield item
    if chain:
        yield chain
