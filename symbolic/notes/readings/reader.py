"""The readings of one link: the plain one, with what a reader grants, and then the others."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import product

from symbolic.notation.antiderivatives import by_one_variable, open_variables, principal_ranges
from symbolic.notes.knowledge.assumptions import Stated
from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.memory import Memory, is_stale
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.prose.declarations import SPECIAL
from symbolic.notes.readings import conventions
from symbolic.notes.readings.choices import Sides, unfolded
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.specials import SPECIALS
from symbolic.notes.readings.views import View, conventional, measured, nodewise, shadow
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Call,
    Number,
    ShapeError,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    binder_depth,
    free_symbols,
    has,
    op_of,
    operands,
    size,
    stem,
    substitute,
)
from symbolic.terms.operations import CHANCE, LIMITS, MATRIX_OPERATIONS, ORDERS
from symbolic.terms.sorts.arrays import Arrays, inverted_capitals
from symbolic.terms.sorts.sizes import declared_sizes, is_unnamed
from symbolic.terms.spelling import is_capital
from symbolic.terms.units import has_units

_WITH_REGIMES = LIMITS | {"abs", "sqrt", "max", "min", "cases", "integral", "infinity", "sign"}
_WITH_REGIMES |= {"floor", "ceil"}
_HARD_TO_SOLVE = LIMITS | CHANCE | {"integral", "derivative", "infinity"}
_INDEPENDENCE = re.compile(r"independen|uncorrelated|i\.?i\.?d|markov|factori[sz]|sample|naive")
_MATRICES = re.compile(r"matri(x|ces)|invertible")
_EQUATION_NODES = 40
_SHOWING_SIZE = ("det", "abs", "trace", "pdf", "identity", "ones")
_NEEDING_SIGNS = ("sqrt", "log", "abs")
_SIZE_LETTERS = frozenset("nNdDkKmp")


class Reader:
    """Supplies the readings of one link with sizes and ranges."""

    def __init__(self, link: Link, memory: Memory, base: Term | None) -> None:
        self.link, self.memory, self.base = link, memory, base

    def plain(self, facts: tuple[Fact, ...], sides: Sides) -> Reading:
        reading = Reading(facts, (), sides)
        if has_units(*sides):
            reading = reading.through(partial(measured, self.link.unit))
        if variables := open_variables(*sides):
            reading = self._substituted(reading, variables)
        reading = reading.through(conventional)
        if self.base is not None:
            reading = reading.through(nodewise(partial(conventions.in_base, self.base)))
        return reading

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
        """With the narrowest ranges that a reader would grant, where the notes state none."""
        sides = reading.sides
        arrays = self.arrays(sides)
        if not arrays.fits and has(MATRIX_OPERATIONS, *sides):
            raise ShapeError("the sizes of its vectors and matrices could not be worked out")
        shapes = arrays.assumptions() if arrays.fits else []
        shaped = {stem(shape.args[0]) for shape in shapes}
        squares = arrays.squares() if arrays.fits else []
        stated = [s for s in self._stated(sides) if _applies(s.condition, sides, shaped, squares)]
        granted = [*self.link.given, *conventions.law_conditions(sides)]
        granted += [*conventions.positive_weights(sides), *principal_ranges(*sides)]
        ranged = [s.condition for s in stated if not _is_whole(s.condition)] + granted
        settled = {stem(side) for c in ranged for p in operands(c, "and") for side in p.args}
        settled |= conventions.signed(sides)
        whole = conventions.counts(sides) | arrays.sizes()
        granted += [apply("succ", square, 0) for square in squares if square not in settled]
        is_signed = self.link.relation == "implies" and not has(_NEEDING_SIGNS, *sides)
        granted += [
            conventions.usual_range(name, whole, sides)
            for name in conventions.numbers(sides)
            if stem(name) not in settled | shaped and (stem(name) in whole or not is_signed)
        ]
        return reading._replace(shapes=tuple(shapes), stated=tuple(stated), granted=tuple(granted))

    def one_by_one(self, reading: Reading) -> Reading | None:
        """The reading in which every vector and matrix is a number, if it has any."""
        arrays = self.arrays(reading.sides)
        if not arrays.names or arrays.have_entries(reading.sides) or has(CHANCE, *reading.sides):
            return None
        declared = {n for sizes in arrays.declared.values() for n in sizes}
        sizes = {n for n in arrays.sizes() | declared if not isinstance(n, Number)}
        if has(_SHOWING_SIZE, *reading.sides):
            sizes |= set(_size_letters(reading.sides))
        flat = reading.through(lambda s: (shadow(s[0], sizes), shadow(s[1], sizes)))
        whole = conventions.counts(flat.sides)
        ranges = (
            conventions.usual_range(n, whole, flat.sides) for n in conventions.numbers(flat.sides)
        )
        return flat._replace(granted=tuple(ranges), note="with every array 1 by 1", is_partial=True)

    def variations(self, reading: Reading) -> Iterator[Reading]:
        """Other things that the author could have meant, one at a time."""
        sides = reading.sides
        if self.link.relation == "implies":
            return
        has_regimes = self.link.relation in ORDERS or has(_WITH_REGIMES, *sides)
        # Ranges are slow to try under an integral of an unknown function, and seldom matter there.
        is_formal = reading.is_partial and has(("integral",), *sides) and has(("call",), *sides)
        if has_regimes and not is_formal and self.link.passage.verb != "claim":
            yield from self._other_ranges(reading)
        if has(_SHOWING_SIZE, *sides):
            unnamed = [n for n in free_symbols(*reading.shapes) if is_unnamed(n)]
            for unknown, n in product(unnamed[:2], _size_letters(sides)):
                shapes = tuple(substitute(shape, {unknown: n}) for shape in reading.shapes)
                yield reading._replace(shapes=shapes, note=f"with arrays of size {n.name}")
        yield from self._with_equations(reading)
        yield from self._other_meanings(reading)
        sentence = self.link.passage.sentence
        for words, readings in SPECIALS:
            for other in readings(reading) if self.memory.mentions(words) else ():
                is_said = other.is_far_fetched and words.search(f"{sentence.lead} {sentence.text}")
                yield other._replace(is_far_fetched=False) if is_said else other

    def _other_ranges(self, reading: Reading) -> Iterator[Reading]:
        positive = [c.args[0] for c in reading.granted if op_of(c) == ">"]
        others = tuple(c for c in reading.granted if op_of(c) != ">")
        ranges = (("in", conventions.UNIT_INTERVAL), (">", ONE), ("<", ZERO))
        for relation, bound in ranges if positive else ():
            yield reading._replace(
                granted=(*others, *(apply(relation, x, bound) for x in positive))
            )
        # A range in the prose may belong to another case; one in a comment is firm.
        firm = reading._replace(stated=tuple(s for s in reading.stated if s.passage.verb))
        for gap in conventions.gaps(reading.sides)[:3]:
            for relation in "<>":
                yield firm._replace(granted=(*reading.granted, apply(relation, gap, 0)))
        if firm.stated != reading.stated:
            yield firm

    def _with_equations(self, reading: Reading) -> Iterator[Reading]:
        masses = conventions.total_masses(reading.sides)
        if masses:
            yield reading._replace(granted=(*reading.granted, *masses), is_likely=True)
        equations = [
            fact
            for fact in self.equations(reading.sides)
            if size(*(sides := unfolded((fact.head, fact.value), reading.facts))) <= _EQUATION_NODES
            and not has(_HARD_TO_SOLVE, *sides)
        ][:3]
        for equation in equations:
            yield reading._replace(equations=(equation,))
        if len(equations) > 1:
            yield reading._replace(equations=tuple(equations))

    def _other_meanings(self, reading: Reading) -> Iterator[Reading]:
        yield from self._with_independence(reading)
        views: list[tuple[View, str]] = []
        if self.base is None:
            views += [
                (nodewise(partial(conventions.in_base, Number(base))), f"with log to base {base}")
                for base in (2, 10)
            ]
        for power, note in ((-1, "the reciprocal"), (2, "the square root")):
            rule = partial(conventions.reparametrised, power)
            views.append((nodewise(rule), f"with {note} of the usual last parameter"))
            laws = [s._replace(condition=s.condition.map(rule)) for s in reading.stated]
            if laws != list(reading.stated):
                yield reading._replace(stated=tuple(laws), note=views[-1][1])
        views.append((conventions.as_bold_entries, "with the entries of bold letters"))
        for view, note in views:
            if (other := reading.through(view, note)).sides != reading.sides:
                yield other

    def _with_independence(self, reading: Reading) -> Iterator[Reading]:
        apart = reading._replace(
            note="for independent variables", is_far_fetched=not self.memory.mentions(_INDEPENDENCE)
        )
        if (other := apart.through(nodewise(conventions.independent))).sides != reading.sides:
            yield other
        if pairs := conventions.independence(reading.sides):
            is_sample = not apart.is_far_fetched and any(pair.args[0].args for pair in pairs)
            is_said = is_sample or "independent" in self.link.passage.sentence.text
            yield apart._replace(granted=(*reading.granted, *pairs), is_likely=is_said)

    def equations(self, sides: Sides) -> list[Fact]:
        """The section's equations that tie together names of these sides and no others."""
        free = names(*sides)
        found = (f for name in free for f in self.memory.equations(name, self.link.here))
        found = (fact for fact in found if fact.passage.number not in self.memory.identities)
        distinct = {f.head: f for f in found if names(f.head, f.value).keys() <= free.keys()}
        return sorted(distinct.values(), key=lambda fact: -fact.passage.number)

    def is_special(self, sides: Sides) -> bool:
        return any(SPECIAL in stated.condition.args for stated in self._stated(sides))

    def arrays(self, sides: Sides) -> Arrays:
        declared = declared_sizes(stated.condition for stated in self._stated(sides))
        if "pow" in sides[0].operations and self.memory.mentions(_MATRICES):
            declared = dict.fromkeys(inverted_capitals(sides[0]), ()) | declared
        # Among numbers, a small letter is a number, whatever it is elsewhere in the section.
        section = self.memory.arrays(self.link.here)
        is_plain = not has(MATRIX_OPERATIONS, *sides) and not any(
            map(is_capital, section.names & names(*sides).keys())
        )
        arrays = Arrays([sides], None if is_plain else section, declared)
        return arrays if arrays.fits else Arrays([sides], None, declared)

    def _stated(self, sides: Sides) -> list[Stated]:
        found = (s for name in names(*sides) for s in self.memory.assumptions(name, self.link.here))
        return list({stated.condition: stated for stated in found}.values())


def _applies(condition: Term, sides: Sides, shaped: set[Term], squares: list[Term]) -> bool:
    match condition:
        case Apply("in", (_, Apply("arrays" | "special") | Symbol() | Call())):
            return False
        case Apply("succ" | "succeq", (name, _)):
            return name in squares
        case Apply("sim"):
            return has(CHANCE, *sides)
    return shaped.isdisjoint(side for part in operands(condition, "and") for side in part.args)


def _is_whole(condition: Term) -> bool:
    return op_of(condition) == "in" and op_of(condition.args[1]) == "integers"


def _size_letters(sides: Sides) -> list[Symbol]:
    return [name for name in free_symbols(*sides) if letter(name) in _SIZE_LETTERS][:3]
