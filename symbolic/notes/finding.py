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
    line: int  # where the stretch starts
    column: int
    end_line: int
    end_column: int  # just past where it ends


class Related(NamedTuple):
    """Another equation that a verdict rests on, or that repeats the same slip."""

    file: str
    line: int
    column: int
    cell: int | None
    note: str  # a phrase that stands alone: "H_n is defined here"
    latex: str = ""  # that equation as typed


class Extent(NamedTuple):
    """A stretch of the source. Its end is just past its last character, so it may be empty."""

    file: str
    cell: int | None
    line: int
    column: int
    end_line: int
    end_column: int


class Edit(NamedTuple):
    """The smallest change found that mends a slip."""

    description: str  # "change the sign of \log(n+1)"
    latex: str  # the whole link after the change
    span: Extent | None = None  # what it replaces, where that is certain
    text: str | None = None  # what it puts there


class Doubt(NamedTuple):
    """A likely slip that is not certain."""

    kind: str
    reason: str


class Finding(NamedTuple):
    file: str
    line: int  # of the relation sign, or of the part that is doubted
    column: int
    end_line: int  # where the right side or that part ends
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
