"""What proofreading says of one link. It is plain text and numbers, ready for any format."""

from enum import StrEnum
from typing import NamedTuple

from symbolic.proof.verdict import Counterexample, Status

DOUBT, TRUSTED = "doubt", "trusted"


class Role(StrEnum):
    CLAIM = "claim"
    DEFINITION = "definition"
    CONDITION = "condition"
    FORMULA = "formula"  # what is doubted is no link


class Excerpt(NamedTuple):
    """Whole lines of the source, with a stretch of them to underline. All count from 1."""

    lines: tuple[str, ...]
    first_line: int
    column: int  # where the stretch starts, in the first of the lines
    end_column: int  # just past where it ends, in the last


class Related(NamedTuple):
    """Another equation that a verdict rests on, or that repeats the same slip."""

    file: str
    line: int
    column: int
    cell: int | None
    note: str  # a phrase that stands alone: "H_n is defined here"
    latex: str = ""  # that equation as typed


class Edit(NamedTuple):
    """The smallest change found that makes a refuted link hold."""

    description: str  # "change the sign of \log(n+1)"
    latex: str  # the whole link after the change


class Doubt(NamedTuple):
    """A likely slip that is not certain."""

    kind: str
    reason: str


class Finding(NamedTuple):
    file: str
    line: int  # of the relation sign
    column: int
    end_line: int  # where the right side ends
    cell: int | None
    latex: str  # the two sides as typed
    role: Role
    verdict: Status | None = None  # only claims have one
    method: str | None = None
    counterexample: Counterexample | None = None
    reason: str = ""
    related: tuple[Related, ...] = ()
    conditions: tuple[str, ...] = ()  # in LaTeX: "proved where x > 0"
    edit: Edit | None = None
    comment: str = ""  # a directive that would let it be checked: "let Z = ..."
    excerpt: Excerpt | None = None
    typeset: str = ""  # the link with the author's macros expanded and no alignment marks
    cut_short: bool = False
    doubt: Doubt | None = None

    @property
    def is_reported(self) -> bool:
        return self.verdict == Status.REFUTED or self.doubt is not None

    @property
    def label(self) -> str:
        """In a word: "doubt", its verdict, or "trusted" for a definition or a condition."""
        return DOUBT if self.doubt else str(self.verdict or TRUSTED)
