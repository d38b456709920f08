"""A likely slip that one of the looks has noticed, before it is set against the verdicts."""

from typing import NamedTuple

from symbolic.notes.knowledge.passages import Passage

Span = tuple[int, int]  # offsets into the text of a formula


class Kind(NamedTuple):
    """A kind of doubt. One that is right less than a third of the time is off by default."""

    name: str  # as the settings and the reports spell it
    summary: str
    is_default: bool = True


class Suspicion(NamedTuple):
    kind: Kind
    reason: str
    passage: Passage
    span: Span  # the part to underline
    replacement: str | None = None  # for that part, where one edit is clearly the likeliest
    related: tuple[tuple[Passage, str], ...] = ()  # other statements that matter, and why
