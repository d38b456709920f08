"""Why a link may be written as it is. Each explanation costs the sum of the costs of its signs."""

import math
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from symbolic.notes.judging.outcome import Outcome

Signs = dict[str, float]  # how strongly each is shown; most are 1


class Cause(StrEnum):
    DEFINITION = "definition"  # it gives a name its value
    CONDITION = "condition"  # it is posed, to be solved or supposed
    APART = "apart"  # it does not follow from what it was set against, and was not meant to
    UNSTATED = "unstated"  # it rests on a fact that we do not have
    GUESS = "guess"  # it holds under an assumption that the notes do not make
    DEGENERATE = "degenerate"  # it holds, but only as a slip might
    APPROXIMATION = "approximation"
    NOTATION = "notation"  # its signs or letters are not those of real algebra
    DELIBERATE = "deliberate"  # it is shown as wrong
    SLIP = "slip"  # one edit mends it
    MISCOPY = "miscopy"  # one edit makes a part of it equal to a part of the other side
    ERROR = "error"  # it is just false


GUILTY = Cause.SLIP, Cause.MISCOPY, Cause.ERROR


class Explanation(NamedTuple):
    cause: Cause
    signs: Signs
    outcome: Outcome | None = None  # what it would make of the link

    @property
    def cost(self) -> float:
        table = costs()
        return table[self.cause] + sum(table[sign] * value for sign, value in self.signs.items())


def shown(**signs: object) -> Signs:
    """The signs that are there.

    >>> shown(posed=True, inline=[], size=2.5)
    {'posed': 1.0, 'size': 2.5}
    """
    return {k: v if isinstance(v, float) else 1.0 for k, v in signs.items() if v}


@cache
def costs() -> Mapping[str, float]:
    """In nats. `benchmarks/costs.py` fits them."""
    tables = tomllib.loads((files(__package__) / "costs.toml").read_text("utf-8"))
    return {sign: cost for table in tables.values() for sign, cost in table.items()}


def joint_cost(explanations: Iterable[Explanation]) -> float:
    """The cost of one or another of them being right."""
    likelihood = sum(math.exp(-explanation.cost) for explanation in explanations)
    return -math.log(likelihood) if likelihood else math.inf


def margin(rivals: Sequence[Explanation]) -> float:
    """The log odds that the link is wrong."""
    guilty = (each for each in rivals if each.cause in GUILTY)
    return joint_cost(each for each in rivals if each.cause not in GUILTY) - joint_cost(guilty)
