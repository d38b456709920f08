"""Running each look over a document. One that fails costs only what it had yet to notice."""

from collections.abc import Callable
from typing import NamedTuple

from symbolic.notes import doubts
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.suspicion import Suspicion
from symbolic.terms.errors import explained

# Told before each step what share of the document is done, it says whether to take that step.
Gate = Callable[[float], bool]


class Noticed(NamedTuple):
    suspicions: list[Suspicion]
    failures: list[str]


def noticed(memory: Memory, gate: Gate | None = None) -> Noticed:
    found = Noticed([], [])
    for look in doubts.LOOKS:
        failure = f"the look '{look.__module__.rpartition('.')[2]}' did not finish"
        if gate and not gate(0):
            found.failures.append(f"{failure}: its process died or hung")
            continue
        try:
            found.suspicions.extend(look(memory))
        except Exception as error:
            found.failures.append(f"{failure}: {explained(error)}")
    return found
