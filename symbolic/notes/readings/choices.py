"""Which earlier equations a step may be using, from none of them to all.

A step almost never cites what it uses. But a name that stands on one side only must have been
replaced by its value, so those are tried first.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.memory import Memory, is_stale
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import is_square, names, parts
from symbolic.terms import (
    Definition,
    Scope,
    Symbol,
    Term,
    free_symbols,
    occurs,
    op_of,
    replaced,
    size,
    stem,
    walk,
)

Sides = tuple[Term, Term]
_Test = Callable[[Fact], bool]
_ROUNDS = 5
_MOST_FACTS = 24
_MOST_NODES = 1_200
_MOST_SWAPS = 6


class Unfolding:
    """Replaces each fact's head by its value. The letters in a density stay as they are."""

    def __init__(self, facts: Sequence[Fact], sides: Sides) -> None:
        definitions = [d for fact in reversed(facts) for d in fact.definitions]
        self._masks: dict[Term, Term] = {}
        for fact in facts:
            if fact.is_literal:
                self._mask(fact.head)
        self._scope = Scope((), tuple(Definition(*map(self._masked, d)) for d in definitions))
        self._outer = free_symbols(*sides)
        self._done: dict[Term, Term] = {}

    def __call__(self, sides: Sides) -> Sides:
        return (self._of(sides[0]), self._of(sides[1])) if self._scope.definitions else sides

    def _of(self, side: Term) -> Term:
        if side not in self._done:
            found = self._scope.unfold(self._masked(side), self._outer)
            densities = {mask: node for node, mask in self._masks.items()}
            self._done[side] = replaced(found, densities) if densities else found
        return self._done[side]

    def _masked(self, term: Term) -> Term:
        for node in term.walk() if "density" in term.operations else ():
            if op_of(node) == "density":
                self._mask(node)
        return replaced(term, self._masks) if self._masks else term

    def _mask(self, node: Term) -> None:
        self._masks.setdefault(node, Symbol(f"density {len(self._masks)}"))


def unfolded(sides: Sides, facts: Sequence[Fact]) -> Sides:
    return Unfolding(facts, sides)(sides) if facts else sides


class Choices:
    def __init__(self, link: Link, memory: Memory) -> None:
        self.link, self.memory = link, memory
        self.sides = link.left, link.right
        self._sides: dict[tuple[Fact, ...], Sides] = {}
        self._found: dict[Term, list[Fact]] = {}

    def __iter__(self) -> Iterator[tuple[tuple[Fact, ...], Sides]]:
        seen: set[Sides] = set()
        for facts in self._sets():
            sides = self._unfolded(facts)
            if sides not in seen and (not facts or size(*sides) <= _MOST_NODES):
                seen.add(sides)
                yield facts, sides

    def fullest(self, keeping: Term) -> tuple[tuple[Fact, ...], Sides]:
        """With every definition put in, other than of `keeping`."""
        facts = self._closure(lambda f: not (f.is_compound or f.is_setting or f.head == keeping))
        return facts, unfolded(self.sides, facts)

    def rivals(self, term: Term) -> list[Fact]:
        if term not in self._found:
            passage = self.link.passage
            found = [
                f
                for f in self.memory.facts(term, self.link.here)
                if f.passage is not passage or f.side < 0
            ]
            if term == self.link.left and any(f.passage.region.block == "proof" for f in found[:1]):
                found = [fact for fact in found if fact.passage.region.block != "theorem"]
            if any(occurs(term, side) for side in self.sides):  # an induction uses other arguments
                found = [f for f in found if f.head != term or not f.is_to_be_proved(passage)]
            likeliest = {fact.value: fact for fact in found[::-1]}
            self._found[term] = [fact for fact in found if likeliest[fact.value] is fact]
        return self._found[term]

    def _sets(self) -> Iterator[tuple[Fact, ...]]:
        def meanings(fact: Fact) -> bool:
            return not (fact.is_compound or fact.is_setting)

        def equations(fact: Fact) -> bool:
            return not fact.is_setting

        yield ()
        yield from self._one_sided(meanings)
        if self.link.relation == "implies":
            return
        yield self._fewest(meanings)
        yield (everything := self._closure(meanings))
        yield from self._one_sided(lambda fact: meanings(fact) and fact.is_first)
        yield from self._one_sided(equations)
        yield self._closure(equations)
        swaps = [
            new
            for old in everything
            for new in self.rivals(old.head)[:4]
            if new != old and (is_stale(old, self.link.here) or not is_stale(new, self.link.here))
        ]
        for new in swaps[:_MOST_SWAPS]:
            yield from list(self._one_sided(meanings, new))[-2:]
        for dropped in everything[:_MOST_SWAPS]:
            yield tuple(fact for fact in everything if fact != dropped)
        # A case such as p = 1/2 has not been applied to a side that still shows the p.
        shown = names(self.link.right) if self.link.right.args else {}
        yield from list(self._one_sided(lambda f: equations(f) or f.head not in shown))[-1:]

    def _one_sided(self, allowed: _Test, *first: Fact) -> Iterator[tuple[Fact, ...]]:
        """Round by round, the facts for what stands on one side only."""
        facts = dict.fromkeys(first)
        for _ in range(_ROUNDS):
            sides = self._unfolded(tuple(facts))
            if facts:
                yield tuple(facts)
            ours, theirs = (dict.fromkeys(parts(side)) for side in sides)
            lonely = [part for part in ours | theirs if (part in ours) != (part in theirs)]
            shared = names(sides[0]).keys() & names(sides[1]).keys()

            def is_needed(fact: Fact, shared: Collection[Term] = shared) -> bool:
                """An f on both sides may be any f, whatever f was in another section."""
                is_general = stem(fact.head) in shared and is_stale(fact, self.link.here)
                return allowed(fact) and not is_general

            if not [part for part in lonely if self._add(facts, part, is_needed, sides)]:
                return

    def _fewest(self, allowed: _Test) -> tuple[Fact, ...]:
        """The first round, without the names that another's value brings to the other side."""
        facts = next(self._one_sided(allowed), ())
        left = set(parts(self.link.left))
        return tuple(
            fact
            for fact in facts
            if not any(
                (other.head in left) != (fact.head in left) and occurs(fact.head, other.value)
                for other in facts
            )
        )

    def _closure(self, allowed: _Test) -> tuple[Fact, ...]:
        """Every fact that applies. One from another section counts only where it has to."""

        def is_current(fact: Fact) -> bool:
            return allowed(fact) and not is_stale(fact, self.link.here)

        *_, needed = (), *self._one_sided(allowed)
        facts = dict.fromkeys(needed)
        terms = [*self.sides, *(fact.value for fact in facts)]
        for term in terms:
            for part in dict.fromkeys(parts(term)):
                if fact := self._add(facts, part, is_current, terms):
                    terms.append(fact.value)
        return tuple(facts)

    def _unfolded(self, facts: tuple[Fact, ...]) -> Sides:
        if facts not in self._sides:
            self._sides[facts] = unfolded(self.sides, facts)
        return self._sides[facts]

    def _add(
        self, facts: dict[Fact, None], part: Term, allowed: _Test, terms: Sequence[Term]
    ) -> Fact | None:
        """Adds the likeliest fact for `part`, if there is one that fits with the others."""
        fact = next(filter(allowed, self.rivals(part)), None)
        if fact is None or len(facts) >= _MOST_FACTS or _is_circular(fact, facts):
            return None
        # Replacing y but not y_i would part a vector from its entries.
        entries = (node for node in walk(*terms) if op_of(node) == "index")
        if isinstance(fact.head, Symbol) and any(stem(entry) == part for entry in entries):
            return None
        facts[fact] = None
        return fact


def _is_circular(fact: Fact, chosen: Mapping[Fact, None]) -> bool:
    """Would it give a head a second value, or lead back to its own head?"""
    if any(other.head == fact.head for other in chosen):
        return True
    reached = [fact]
    for current in reached:
        inside = list(parts(current.value))
        if any(map(fact.applies_to, inside)) and (current is not fact or not is_square(fact.head)):
            return True
        reached += [f for f in chosen if f not in reached and any(map(f.applies_to, inside))]
    return False
