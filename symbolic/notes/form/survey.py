"""Each statement with its letters sorted out, and what the whole document does with them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from symbolic.notation.atoms import GROUP, Atom, Row, source_with_faults, span_of
from symbolic.notes.form.letters import INDICES, Letters, Use
from symbolic.notes.form.reach import INTEGRAL, SUM, name_of
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.suspicion import Kind, Suspicion
from symbolic.terms.operations import ORDERS

_CHAIN = 12  # sides that are kept of the displays which a statement continues
CLOSE, _NEAR = 8, 20  # statements on either hand
_OF_CHANCE = ("p", "P", "q", "Pr", r"\mathbb{P}", r"\mathrm{P}", r"\mathrm{p}")
_EQUATING = ("=", "approx", "propto")


class Survey:
    """One statement. `chain` has its sides, after those of the displays that it continues."""

    def __init__(self, passage: Passage, earlier: Sequence[Letters]) -> None:
        statement = passage.statement
        self.passage = passage
        self.sides = [Letters(side.tokens) for side in statement.sides]
        self.conditions = [Letters(side.tokens) for side in statement.conditions]
        self.parts = self.sides + self.conditions
        self.chain = [side for side in (*earlier, *self.sides) if side.row]
        self.rows = [row for part in self.parts for row in part.rows]
        self.names = {name for part in self.parts for name in part.names}
        self.is_plain = all(part.is_plain for part in (*self.chain, *self.conditions))
        relations = [sign.relation for sign in statement.signs]
        self.is_equation = len(self.chain) > 1 and all(r in _EQUATING for r in relations)
        is_estimate = len(self.chain) > 2 and all(r in (*_EQUATING, *ORDERS) for r in relations)
        self._has_steps = self.is_plain and (self.is_equation or is_estimate)
        self._places = {id(side): place for place, side in enumerate(self.chain)}
        self.trees = tuple(side.tree for side in statement.sides if side.tree)

    def steps(self) -> list[tuple[Letters, Letters]]:
        """The neighbouring sides of an equation or an estimate whose letters are all in sight."""
        if not self._has_steps:
            return []
        first = len(self.chain) - sum(bool(side.row) for side in self.sides)
        return [(self.chain[k - 1], self.chain[k]) for k in range(max(first, 1), len(self.chain))]

    def probabilities(self) -> Iterator[Row]:
        """What stands in the bracket of each p(...)."""
        for head, bracket in (pair for row in self.rows for pair in pairwise(row)):
            if head.text in _OF_CHANCE and bracket.kind == GROUP and bracket.text in "([":
                yield bracket.items

    @property
    def defined(self) -> str:
        """The letter that is its whole first side, if it is an equation."""
        return (
            name_of(self.chain[0].row[0]) if self.is_equation and not self.chain[0].row[1:] else ""
        )

    def is_free_beside(self, name: str, side: Letters) -> bool:
        """Does the letter stand free in a neighbour of this side, the first, or a condition?"""
        return any(name in part.free for part in self._beside(side))

    def is_kept(self, name: str, side: Letters) -> bool:
        """The same, where nothing at all may bind it."""
        return any(not use.is_held for p in self._beside(side) for use in p.free.get(name, ()))

    def _beside(self, side: Letters) -> list[Letters]:
        place = self._places.get(id(side), 0)
        parts = *self.chain[:1], *self.chain[max(place - 1, 0) : place + 2], *self.conditions
        return [part for part in parts if part is not side]

    def loose(self, side: Letters) -> dict[str, list[Use]]:
        """The letters of a side that nothing may bind, and that are not free beside it."""
        return {
            name: uses
            for name, uses in side.free.items()
            if not self.is_free_beside(name, side) and not any(use.is_held for use in uses)
        }

    def doubt(self, kind: Kind, reason: str, atoms: Row, edit: str | None = None) -> Suspicion:
        return Suspicion(kind, reason, self.passage, span_of(atoms), edit)


class Notes:
    """The statements of a document, and its author's habits."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.surveys = _surveys(memory.passages)
        binders = [b for survey in self.surveys for part in survey.parts for b in part.binders]
        self.bound = {(b.job, name_of(b.variable)) for b in binders if b.variable}
        marked = Counter(bool(binder.variables) for binder in binders if binder.job == INTEGRAL)
        self.writes_differentials = marked[True] > 3 * marked[False]

    def counts_with(self, name: str) -> bool:
        """Is it i, j or k, or another usual index over which these notes sum?"""
        return name in ("i", "j", "k") or (
            name.rstrip("'") in INDICES and (SUM, name) in self.bound
        )

    def near(self, here: Survey, reach: int = _NEAR) -> list[Survey]:
        """The other statements round this one."""
        number = here.passage.number
        return [
            s for s in self.surveys[max(number - reach, 0) : number + reach + 1] if s is not here
        ]


def shown(*atoms: Atom) -> str:
    """The canonical LaTeX of some atoms."""
    return source_with_faults(atoms)


def _surveys(passages: Iterable[Passage]) -> list[Survey]:
    found: list[Survey] = []
    for passage in passages:
        displays = [s for s in found[-6:] if s.passage.is_displayed] if passage.continues else []
        chain = displays[-1].chain if displays else []
        found.append(Survey(passage, chain[:1] + chain[1:][-_CHAIN:]))
    return found
