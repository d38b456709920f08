"""Standard results, and formulas that misquote one."""

from collections.abc import Iterator

from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.suspicion import Kind, Suspicion

KINDS: tuple[Kind, ...] = ()


def suspicions(memory: Memory) -> Iterator[Suspicion]:
    yield from ()
