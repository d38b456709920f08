"""Standard results, and formulas that misquote one."""

from collections.abc import Iterator
from functools import cache, partial

from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.known.mending import mended
from symbolic.notes.known.misquotes import Misquote, misquotes_at
from symbolic.notes.known.places import Place, places_in, words_near
from symbolic.notes.known.telling import reason
from symbolic.notes.prose.cues import Cue
from symbolic.notes.suspicion import Kind, Suspicion
from symbolic.proof import Effort, Status, decide
from symbolic.terms import ChalkproofError, Claim

MISQUOTED = Kind("misquoted", "a formula is one small edit from a standard result")
KINDS: tuple[Kind, ...] = (MISQUOTED,)


def suspicions(memory: Memory) -> Iterator[Suspicion]:
    for passage in memory.passages:
        if Cue.DENIES not in passage.cue:
            for found in misquotes_in(passage, memory):
                yield Suspicion(MISQUOTED, reason(found[0]), passage, *mended(found, passage))


def misquotes_in(passage: Passage, memory: Memory) -> list[list[Misquote]]:
    """The explanations of each slip in a statement. A side has one slip at most."""
    words = cache(partial(words_near, memory.passages, passage.number))
    found = filter(None, (misquotes_at(place, words) for place in places_in(passage)))
    kept: list[list[Misquote]] = []
    for slip in sorted(found, key=lambda explanations: -explanations[0].evidence):
        place = slip[0].place
        is_new = all(set(place.sides).isdisjoint(other[0].place.sides) for other in kept)
        if is_new and not _holds(place, passage):
            kept.append(slip)
    return kept


def _holds(place: Place, passage: Passage) -> bool:
    """A true equation or inequality is no slip, however like another one it is."""
    left, right = (passage.statement.sides[place.sides[end]].term for end in (0, -1))
    if len(place.sides) < 2 or left is None or right is None:
        return False
    relation = passage.statement.signs[place.sides[-1] - 1].relation
    try:
        verdict = decide(
            Claim(left, "=" if relation == "approx" else relation, right), Effort.SEARCH
        )
    except ChalkproofError:
        return False
    return verdict.status in (Status.PROVED, Status.AGREES)
