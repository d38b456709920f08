"""The readings of one link: the plain one, with what a reader grants, and then the others."""

from collections.abc import Iterator
from functools import partial

from symbolic.notation.antiderivatives import by_one_variable, open_variables
from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.memory import Memory, is_stale
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.prose.declarations import SPECIAL
from symbolic.notes.prose.topics import Topic
from symbolic.notes.readings import conventions
from symbolic.notes.readings.choices import Sides
from symbolic.notes.readings.conventions import BASES, CALCULUS, SHOWING_SIZE, size_letters
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.sorts import Sorts
from symbolic.notes.readings.variations import Variations, equations
from symbolic.notes.readings.views import conventional, measured, nodewise, shadow
from symbolic.terms import (
    Number,
    Term,
    UnsupportedError,
    apply,
    binder_depth,
    has,
)
from symbolic.terms.operations import CHANCE
from symbolic.terms.sorts.arrays import Arrays
from symbolic.terms.units import has_units


class Reader:
    """Supplies the readings of one link with sizes and ranges.

    `plain` and `furnished` make no guess. Each of the `variations` says what it guesses.
    """

    def __init__(self, link: Link, memory: Memory, base: Term | None) -> None:
        self.link, self.memory, self.base = link, memory, base
        self._sorts = Sorts(link, memory)

    def plain(self, facts: tuple[Fact, ...], sides: Sides) -> Reading:
        reading = Reading(facts, (), sides)
        if has_units(*sides):
            reading = reading.through(partial(measured, self.link.unit))
        if variables := open_variables(*sides):
            reading = self._substituted(reading, variables)
        reading = reading.through(conventional)
        if (base := self.base or self._stated_base(sides)) is not None:
            reading = reading.through(nodewise(partial(conventions.in_base, base)))
        if has(("law",), *sides):
            reading = reading.through(nodewise(self._sorts.as_stated))
        return reading

    def _stated_base(self, sides: Sides) -> Term | None:
        """Those who count in bits still use natural logarithms for calculus."""
        stated = [base for topic, base in BASES.items() if topic in self._sorts.said.here]
        is_sole = len(stated) == 1 and Topic.BASE_E in self._sorts.said.denied
        is_calculus = has(CALCULUS | {"exp", "e"}, *sides)
        return stated[0] if is_sole and not is_calculus and not names(*sides) else None

    def _substituted(self, reading: Reading, variables: list[Term]) -> Reading:
        """Indefinite integrals by several variables are compared by way of what defines one."""
        if binder_depth(apply("tuple", *reading.sides)) > 1:
            return reading
        if len(variables) < 2:
            return reading.through(partial(by_one_variable, definitions=()))
        here = self.link.here
        known = (
            f for x in variables for f in self.memory.facts(x, here)[:1] if not is_stale(f, here)
        )
        for fact in known:
            other = reading.through(partial(by_one_variable, definitions=fact.definitions))
            if len(open_variables(*other.sides)) == 1:
                return other._replace(facts=tuple(dict.fromkeys((*other.facts, fact))))
        raise UnsupportedError("nothing says how the variables of these integrals are related")

    def furnished(self, reading: Reading) -> Reading:
        """With the shapes and ranges that the notes state, or that any reader would grant."""
        shapes, stated, granted, _ = self._sorts.ranges(reading.sides)
        return reading._replace(shapes=shapes, stated=stated, granted=granted)

    def one_by_one(self, reading: Reading) -> Reading | None:
        """The reading in which every vector and matrix is a number, if it has any."""
        arrays = self.arrays(reading.sides)
        if not arrays.names or arrays.have_entries(reading.sides) or has(CHANCE, *reading.sides):
            return None
        declared = {n for sizes in arrays.declared.values() for n in sizes}
        sizes = {n for n in arrays.sizes() | declared if not isinstance(n, Number)}
        if has(SHOWING_SIZE, *reading.sides):
            sizes |= set(size_letters(reading.sides))
        flat = reading.through(lambda s: (shadow(s[0], sizes), shadow(s[1], sizes)))
        whole = conventions.counts(flat.sides)
        ranges = (
            conventions.usual_range(n, whole, flat.sides) for n in conventions.numbers(flat.sides)
        )
        flat = flat._replace(granted=tuple(ranges), note="with every array 1 by 1", is_partial=True)
        is_misfit = not arrays.fits and all(arrays.declared.get(name) for name in arrays.names)
        return flat.guessing("every array is 1 by 1", unless=not is_misfit)

    def variations(self, reading: Reading) -> Iterator[Reading]:
        """Other things that the author could have meant, one at a time."""
        return Variations(self._sorts, self.base).of(reading)

    def equations(self, sides: Sides) -> list[Fact]:
        return equations(sides, self.link, self.memory)

    def is_special(self, sides: Sides) -> bool:
        """Is a name said to have a structure that we do not model?"""
        return any(SPECIAL in stated.condition.args for stated in self._sorts.stated(sides))

    def arrays(self, sides: Sides) -> Arrays:
        return self._sorts.arrays(sides)
