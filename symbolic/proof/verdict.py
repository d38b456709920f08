"""What deciding a claim yields, and what a proof method hands back."""

from enum import StrEnum
from typing import NamedTuple, NoReturn

from symbolic.terms import Claim, Term


class Status(StrEnum):
    """From the weakest to the strongest."""

    REFUTED = "refuted"
    UNCHECKED = "unchecked"
    AGREES = "agrees"
    PROVED = "proved"


class Proof(NamedTuple):
    """An exact argument that a claim holds wherever both sides are real and defined."""

    method: str
    conditions: tuple[Term, ...] = ()  # where the sides' domains differ


class Counterexample(NamedTuple):
    """A point at which a claim fails, and the two values there, all as text for people."""

    point: dict[str, str]
    left: str
    right: str
    certified: bool = True

    def __str__(self) -> str:
        place = ", ".join(f"{name} = {value}" for name, value in self.point.items())
        values = f"the left side is {self.left} and the right side is {self.right}"
        return f"at {place}, {values}" if place else values


class Verdict(NamedTuple):
    status: Status
    method: str | None = None
    reason: str = ""  # one sentence; for `unchecked`, with what the author could add
    counterexample: Counterexample | None = None
    conditions: tuple[Term, ...] = ()  # "proved where x > 0"
    claim: Claim | None = None
    cut_short: bool = False  # a time limit stopped the search for a proof

    def __bool__(self) -> NoReturn:
        raise TypeError("a verdict has no truth value: compare its .status with one of four words")
