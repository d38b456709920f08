"""What is written twice, and differs where it should not."""

from collections.abc import Iterator

from symbolic.notes.copies.lines import lines_of
from symbolic.notes.copies.near_copies import miscopies
from symbolic.notes.copies.patterns import PATTERN, broken_patterns, repeated_entries
from symbolic.notes.copies.restatements import RESTATEMENT
from symbolic.notes.copies.strays import STRAY_NAME
from symbolic.notes.copies.twins import half_renamed
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.suspicion import Suspicion

KINDS = PATTERN, RESTATEMENT, STRAY_NAME


def suspicions(memory: Memory) -> Iterator[Suspicion]:
    lines = lines_of(memory.passages)
    for look in (broken_patterns, repeated_entries, half_renamed, miscopies):
        yield from look(lines)
