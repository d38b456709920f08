"""Which earlier equations a step may be using, from none of them to all.

A step almost never cites what it uses. But a name that stands on one side only must have been
replaced by its value, so those are tried first.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import is_square, op_of, parts
from symbolic.terms import Scope, Symbol, Term, free_symbols, stem

Sides = tuple[Term, Term]
_ROUNDS = 4
_MOST_FACTS = 24
_MOST_SWAPS = 6


def unfolded(sides: Sides, facts: Sequence[Fact]) -> Sides:
    """Both sides with each fact's head replaced by its value. A density's letters stay as they are."""
    if not facts:
        return sides
    definitions = [d for fact in reversed(facts) for d in fact.definitions]
    terms = [*sides, *(term for definition in definitions for term in definition)]
    masks: dict[Term, Term] = {
        node: Symbol(repr(node)) for t in terms for node in t.walk() if op_of(node) == "density"
    }
    scope = Scope((), tuple(d._make(_swapped(t, masks) for t in d) for d in definitions))
    outer, unmasks = free_symbols(*sides), {mask: node for node, mask in masks.items()}
    left, right = (_swapped(scope.unfold(_swapped(side, masks), outer), unmasks) for side in sides)
    return left, right


def _swapped(term: Term, swaps: Mapping[Term, Term]) -> Term:
    if not swaps:
        return term
    return swaps[term] if term in swaps else term.map(lambda arg: _swapped(arg, swaps))


class Choices:
    def __init__(self, link: Link, memory: Memory) -> None:
        self.link, self.memory = link, memory
        self.sides = link.left, link.right
        self._found: dict[Term, list[Fact]] = {}

    def __iter__(self) -> Iterator[tuple[tuple[Fact, ...], Sides]]:
        seen: set[Sides] = set()
        for facts in self._sets():
            sides = unfolded(self.sides, facts)
            if sides not in seen:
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
            self._found[term] = list({fact.value: fact for fact in found[::-1]}.values())[::-1]
        return self._found[term]

    def _sets(self) -> Iterator[tuple[Fact, ...]]:
        def meanings(fact: Fact) -> bool:
            return not (fact.is_compound or fact.is_setting)

        def equations(fact: Fact) -> bool:
            return not fact.is_setting

        yield ()
        yield from self._one_sided(meanings)
        yield (everything := self._closure(meanings))
        yield from self._one_sided(equations)
        yield self._closure(equations)
        swaps = [
            (old, new) for old in everything for new in self.rivals(old.head)[:4] if new != old
        ]
        for _, new in swaps[:_MOST_SWAPS]:
            yield self._closure(meanings, first=new)
        for stale in everything[:_MOST_SWAPS]:
            yield self._closure(lambda f, s=stale: meanings(f) and f.head != s.head)  # type: ignore[misc]
        *_, settings = (), *self._one_sided(lambda _: True)
        yield settings

    def _one_sided(self, allowed: Callable[[Fact], bool]) -> Iterator[tuple[Fact, ...]]:
        facts: dict[Fact, None] = {}
        left, right = self.sides
        for _ in range(_ROUNDS):
            ours, theirs = dict.fromkeys(parts(left)), dict.fromkeys(parts(right))
            lonely = [part for part in ours | theirs if (part in ours) != (part in theirs)]
            before = len(facts)
            for part in lonely:
                fact = self._value(part, allowed, (left, right))
                if fact and len(facts) < _MOST_FACTS and not _is_circular(fact, facts):
                    facts[fact] = None
            if len(facts) == before:
                return
            yield tuple(facts)
            left, right = unfolded(self.sides, tuple(facts))

    def _closure(
        self, allowed: Callable[[Fact], bool], first: Fact | None = None
    ) -> tuple[Fact, ...]:
        facts: dict[Fact, None] = {first: None} if first else {}
        terms = [*self.sides, *(fact.value for fact in facts)]
        for term in terms:
            for part in dict.fromkeys(parts(term)):
                fact = self._value(part, allowed, terms)
                if fact and len(facts) < _MOST_FACTS and not _is_circular(fact, facts):
                    facts[fact] = None
                    terms.append(fact.value)
        return tuple(facts)

    def _value(
        self, part: Term, allowed: Callable[[Fact], bool], terms: Sequence[Term]
    ) -> Fact | None:
        fact = next(filter(allowed, self.rivals(part)), None)
        if fact and isinstance(fact.head, Symbol):
            # Replacing y but not y_i would part a vector from its entries.
            entries = (node for term in terms for node in term.walk() if op_of(node) == "index")
            return None if any(stem(entry) == part for entry in entries) else fact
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
