"""Standard results, and formulas that misquote one."""

from collections.abc import Iterator

from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.known.evidence import Misquote
from symbolic.notes.known.innocence import holds
from symbolic.notes.known.mending import mended
from symbolic.notes.known.misquotes import misquotes_at
from symbolic.notes.known.moments import MOMENT, wrong_moments
from symbolic.notes.known.naming import named_near
from symbolic.notes.known.places import places_in
from symbolic.notes.known.products import Product
from symbolic.notes.known.telling import reason
from symbolic.notes.prose.cues import Cue
from symbolic.notes.suspicion import Kind, Suspicion

MISQUOTED = Kind("misquoted", "a formula is one small edit from a standard result")
KINDS: tuple[Kind, ...] = (MISQUOTED, MOMENT)


def suspicions(memory: Memory) -> Iterator[Suspicion]:
    asserted = [passage for passage in memory.passages if Cue.DENIES not in passage.cue]
    moments = {suspicion.passage.number: suspicion for suspicion in wrong_moments(asserted)}
    yield from moments.values()
    for passage in asserted:
        for found in misquotes_in(passage, memory) if passage.number not in moments else ():
            yield Suspicion(MISQUOTED, reason(found[0]), passage, *mended(found, passage))


def misquotes_in(passage: Passage, memory: Memory) -> list[list[Misquote]]:
    """The explanations of each slip in a statement. A side has one slip at most."""
    kept: list[list[Misquote]] = []
    try:
        slips = sorted(_at_each_place(passage, memory), key=lambda found: -found[0].evidence)
    except ArithmeticError:  # its numbers are too large or small for any row
        return []
    for slip in slips:
        place = slip[0].place
        is_new = all(set(place.sides).isdisjoint(other[0].place.sides) for other in kept)
        if is_new and not holds(place, passage):
            kept.append(slip)
    return kept


def _at_each_place(passage: Passage, memory: Memory) -> Iterator[list[Misquote]]:
    """Nothing inside a right quotation is looked at."""
    named = None
    right: set[Product] = set()
    for place in places_in(passage):
        if right.isdisjoint(place.around):
            named = named or named_near(memory.passages, passage.number)
            found = misquotes_at(place, named)
            if found is None:
                right.add(place.form)
            elif found:
                yield found
