"""A symbol table: what is said of each name, in order, as it can be seen from one statement."""

from bisect import bisect_left
from typing import Generic, Protocol, TypeVar

from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.prose.scopes import Sight, sight
from symbolic.terms import Term

REACH = 16  # entries for one name that a look-up considers, which keeps its cost constant


class Entry(Protocol):
    @property
    def passage(self) -> Passage: ...


_Entry = TypeVar("_Entry", bound=Entry)


def seen(there: Passage, here: Passage) -> Sight:
    """A comment holds until a reset, and anything else as far as its scope allows."""
    if there.verb in ("let", "assume") and there.region.reset == here.region.reset:
        return Sight.NEAR
    return sight(there.region, here.region)


class Table(Generic[_Entry]):
    """Entries are added in the order of their passages."""

    def __init__(self) -> None:
        self._rows: dict[Term, tuple[list[int], list[_Entry]]] = {}

    def add(self, name: Term, entry: _Entry) -> None:
        numbers, entries = self._rows.setdefault(name, ([], []))
        numbers.append(entry.passage.number)
        entries.append(entry)

    def before(self, name: Term, here: Passage, least: Sight = Sight.FAR) -> list[_Entry]:
        """The earlier entries that are in sight, the nearest first."""
        numbers, entries = self._rows.get(name, ((), []))
        at = bisect_left(numbers, here.number)
        earlier = reversed(entries[max(at - REACH, 0) : at])
        return [entry for entry in earlier if seen(entry.passage, here) >= least]

    def after(self, name: Term, here: Passage) -> list[_Entry]:
        """Those from this statement on, as far as its scope goes."""
        numbers, entries = self._rows.get(name, ((), []))
        at = bisect_left(numbers, here.number)
        later = entries[at : at + REACH]
        return [entry for entry in later if seen(here, entry.passage) is Sight.NEAR]

    def around(self, name: Term, here: Passage, least: Sight = Sight.FAR) -> list[_Entry]:
        """Those in the rest of its sentence, and then the earlier ones."""
        own = [e for e in self.after(name, here) if e.passage.sentence is here.sentence]
        return own + self.before(name, here, least)
