"""What marking says of each line, and of a whole working."""

import html
from typing import NamedTuple

from symbolic.proof import Status, Verdict, holds


def is_right(verdict: Verdict | None) -> bool:
    return verdict is not None and holds(verdict)


class Judgement(NamedTuple):
    """Of one link or statement in a line."""

    verdict: Verdict | None
    slip: str = ""

    @property
    def is_wrong(self) -> bool:
        return self.verdict is not None and self.verdict.status == Status.REFUTED


class Mark(NamedTuple):
    line: str
    verdict: Verdict | None  # None for a line that poses the problem or names something
    slip: str = ""  # the smallest edit that would mend it

    @property
    def status(self) -> Status | None:
        return None if self.verdict is None else self.verdict.status

    @property
    def note(self) -> str:
        if self.verdict is None:
            return "taken as given"
        return f"{self.verdict}; likely slip: {self.slip}" if self.slip else str(self.verdict)


class Marking(NamedTuple):
    marks: tuple[Mark, ...]
    answer: str | None = None  # to a worksheet: reached, restated, unfinished, wrong, unchecked

    @property
    def first_wrong(self) -> int | None:
        """The index, from 0, of the first line that does not follow."""
        return next((i for i, mark in enumerate(self.marks) if mark.status == Status.REFUTED), None)

    @property
    def verdicts(self) -> list[Status | None]:
        return [mark.status for mark in self.marks]

    @property
    def summary(self) -> str:
        unchecked = self.verdicts.count(Status.UNCHECKED)
        if self.first_wrong is not None:
            outcome = f"line {self.first_wrong + 1} is the first that does not follow"
        else:
            outcome = "no line is wrong" if self.marks else "there is no working"
        outcome += f"; {unchecked} unchecked" if unchecked else ""
        return f"{outcome}; answer: {self.answer}" if self.answer else outcome

    def __repr__(self) -> str:
        rows = (
            f"{count:3} | {' '.join(mark.line.split())}\n    |     {mark.note}\n"
            for count, mark in enumerate(self.marks, 1)
        )
        return "".join(rows) + self.summary

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"
