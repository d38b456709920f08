"""Faults that a formula shows by its form alone, with no values."""

from collections.abc import Iterator

from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.suspicion import Kind, Suspicion

KINDS: tuple[Kind, ...] = ()


def suspicions(memory: Memory) -> Iterator[Suspicion]:
    yield from ()
