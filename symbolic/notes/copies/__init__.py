"""What is written twice, and differs where it should not."""

from collections.abc import Iterator

from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.suspicion import Kind, Suspicion

KINDS: tuple[Kind, ...] = ()


def suspicions(memory: Memory) -> Iterator[Suspicion]:
    yield from ()
