"""What the names of one link are: their shapes, laws and ranges, as stated or as granted."""

from collections.abc import Iterator
from typing import NamedTuple

from symbolic.notation.antiderivatives import principal_ranges
from symbolic.notes.knowledge.assumptions import Stated
from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.prose.declarations import ARBITRARY, CONSTANT, RANDOM, SPECIAL
from symbolic.notes.prose.topics import Topic
from symbolic.notes.readings import conventions, parameters
from symbolic.notes.readings.choices import Sides
from symbolic.notes.readings.signs import open_signs
from symbolic.terms import (
    Apply,
    Call,
    ChalkproofError,
    E,
    Scope,
    ShapeError,
    Shapes,
    Symbol,
    Term,
    apply,
    has,
    op_of,
    operands,
    stem,
    walk,
)
from symbolic.terms.chance import as_constant, as_random
from symbolic.terms.operations import CHANCE, MATRIX_OPERATIONS
from symbolic.terms.sorts.arrays import Arrays, inverted_capitals
from symbolic.terms.sorts.randomness import Habit, habit_of
from symbolic.terms.sorts.sizes import declared_sizes
from symbolic.terms.spelling import is_capital

# The letters kept for covariances, precisions, kernels, Hessians and projections.
_DEFINITE = frozenset({*"SKHQRPVG", "Sigma", "Lambda", "Omega", "Gamma", "Psi"})
_PLAIN_MATRICES = frozenset(map(Symbol, "ABCDPQXY"))
_NEEDING_SIGNS = ("sqrt", "log", "abs")
_IN_WORDS_ONLY = SPECIAL, ARBITRARY, RANDOM, CONSTANT


class Ranges(NamedTuple):
    shapes: tuple[Term, ...]
    stated: tuple[Stated, ...]
    granted: tuple[Term, ...]
    withheld: tuple[Term, ...]  # the signs and symmetries that it would be a guess to grant


class Sorts:
    """Each answer is for the sides of the link as some reading has them."""

    def __init__(self, link: Link, memory: Memory) -> None:
        self.link, self.memory, self.said = link, memory, link.passage.sentence.said
        self._assumptions: dict[Term, list[Stated]] = {}
        self._arrays: dict[Sides, Arrays] = {}
        self._ranges: dict[Sides, Ranges] = {}

    def stated(self, sides: Sides) -> list[Stated]:
        for name in names(*sides).keys() - self._assumptions.keys():
            self._assumptions[name] = self.memory.assumptions(name, self.link.here)
        found = (stated for name in names(*sides) for stated in self._assumptions[name])
        return list({stated.condition: stated for stated in found}.values())

    def recalled(self, sides: Sides) -> list[Stated]:
        """The ranges and laws that only other sections give."""
        arrays = self.arrays(sides)
        found = (s for name in names(*sides) for s in self.memory.recalled(name, self.link.here))
        return [s for s in found if _applies(s.condition, sides, arrays.names, [])]

    def arbitrary(self, sides: Sides) -> set[Term]:
        """The names of which the link's own sentence says "for all"."""
        own = (s for s in self.stated(sides) if s.passage.sentence is self.link.here.sentence)
        return {stem(s.condition.args[0]) for s in own if ARBITRARY in s.condition.args}

    def as_stated(self, node: Term) -> Term:
        """A law, with its last parameter in the role that the notes give it."""
        last = parameters.last_parameter(node)
        return parameters.in_role(self.memory.role(last, self.link.here), node) if last else node

    def arrays(self, sides: Sides) -> Arrays:
        """The sorts that use the most of what the notes say elsewhere, and still fit the link."""
        if sides not in self._arrays:
            tried = []
            for arrays in self._ways_to_shape(sides):
                tried.append(arrays)
                if _fits(arrays, sides):
                    break
            else:
                arrays = next((one for one in tried if one.fits), tried[0])
            self._arrays[sides] = arrays
        return self._arrays[sides]

    def ranges(self, sides: Sides) -> Ranges:
        if sides not in self._ranges:
            self._ranges[sides] = self._worked_out(sides)
        return self._ranges[sides]

    def _ways_to_shape(self, sides: Sides) -> Iterator[Arrays]:
        free, stated = names(*sides).keys(), self.stated(sides)
        likely: list[Symbol] = []
        if "pow" in sides[0].operations and Topic.MATRICES in self.said.anywhere:
            likely += inverted_capitals(sides[0])
        if Topic.MATRICES in self.said.here and len(free) > 1 and not has(CHANCE, *sides):
            likely += free if free <= _PLAIN_MATRICES else ()
        unsized = dict[Term, tuple[Term, ...]].fromkeys(likely, ())
        declared = unsized | declared_sizes(s.condition for s in stated)
        # Among numbers, a small letter is a number, whatever it is elsewhere in the section.
        section = self.memory.arrays(self.link.here)
        if has(MATRIX_OPERATIONS, *sides) or any(map(is_capital, section.names & free)):
            yield Arrays([sides], section, declared)
        yield Arrays([sides], None, declared)
        paragraph = self.link.here.region.paragraph
        own = (s.condition for s in stated if s.passage.region.paragraph == paragraph)
        if (near := unsized | declared_sizes(own)) != declared:
            yield Arrays([sides], None, dict.fromkeys(declared, ()) | near)
            yield Arrays([sides], None, near)

    def _worked_out(self, sides: Sides) -> Ranges:
        arrays = self.arrays(sides)
        if not arrays.fits and has(MATRIX_OPERATIONS, *sides):
            raise ShapeError("the sizes of its vectors and matrices could not be worked out")
        shapes = arrays.assumptions() if arrays.fits else []
        shaped = {stem(shape.args[0]) for shape in shapes}
        squares = arrays.squares() if arrays.fits else []
        stated = [s for s in self.stated(sides) if _applies(s.condition, sides, shaped, squares)]
        stated = [s._replace(condition=s.condition.map(self.as_stated)) for s in stated]
        stated += self._randomness(sides, stated) if has(CHANCE, *sides) else ()
        granted = [*self.link.given, *conventions.law_conditions(sides)]
        granted += [*conventions.positive_weights(sides), *principal_ranges(*sides)]
        ranged = [s.condition for s in stated if not _is_whole(s.condition)] + granted
        settled = {stem(side) for c in ranged for p in operands(c, "and") for side in p.args}
        settled |= conventions.signed(sides)
        whole = conventions.counts(sides) | arrays.sizes()
        usual = [apply("succ", square, 0) for square in squares if square not in settled]
        is_signed = self.link.relation == "implies" and not has(_NEEDING_SIGNS, *sides)
        usual += [
            conventions.usual_range(name, whole, sides)
            for name in conventions.numbers(sides)
            if stem(name) not in settled | shaped and (stem(name) in whole or not is_signed)
        ]
        integers = {stem(s.condition.args[0]) for s in stated if _is_whole(s.condition)}
        unsure = self._unsure(sides, squares) - (whole - (integers & self.arbitrary(sides)))
        granted += [c for c in usual if stem(c.args[0]) not in unsure]
        withheld = (c for c in usual if stem(c.args[0]) in unsure)
        return Ranges(tuple(shapes), tuple(stated), tuple(granted), tuple(withheld))

    def _randomness(self, sides: Sides, stated: list[Stated]) -> list[Stated]:
        """What the words say is random or constant, against the habit of its letter."""
        laws = {stem(s.condition.args[0]) for s in stated if op_of(s.condition) == "sim"}
        found = {}
        for one in self.stated(sides):
            name, sort = stem(one.condition.args[0]), one.condition.args[-1]
            if sort == RANDOM and habit_of(name) < Habit.VARIABLE:
                found[name] = one._replace(condition=as_random(name))
            elif sort == CONSTANT and Habit.VALUE <= habit_of(name) < Habit.RANDOM:
                found[name] = one._replace(condition=as_constant(name))
        return [one for name, one in found.items() if name not in laws]

    def _unsure(self, sides: Sides, squares: list[Term]) -> set[Term]:
        """The numbers that nothing shows to be positive, and the matrices likewise."""
        relation, by_letter = self.link.relation, Topic.POSITIVE not in self.said.denied
        found: set[Term] = set()
        if arbitrary := self.arbitrary(sides):
            found |= open_signs(sides, relation, by_letter=False) & arbitrary
        if Topic.POSITIVE not in self.said.here:
            found |= open_signs(sides, relation, by_letter)
        matrices = set(map(stem, squares))
        return found - matrices | {name for name in matrices if not self._is_definite(name, sides)}

    def _is_definite(self, matrix: Term, sides: Sides) -> bool:
        """Do the words, its place in a Gaussian or its letter show it? Not if it is "a matrix"."""
        spreads = (
            n.args[-1] for n in walk(*sides) if op_of(n) in ("law", "exp") or E in n.args[:1]
        )
        if Topic.SYMMETRIC in self.said.here or matrix in names(*spreads):
            return True
        own = (s for s in self.stated(sides) if s.passage.sentence is self.link.here.sentence)
        is_plain = matrix in declared_sizes(s.condition for s in own) and letter(matrix) != "Sigma"
        is_usual = Topic.SYMMETRIC in self.said.in_scope or letter(matrix) in _DEFINITE
        return is_usual and not is_plain and Topic.SYMMETRIC not in self.said.denied


def _fits(arrays: Arrays, sides: Sides) -> bool:
    """Nothing is asked of what stands in a density, where a power may be a label."""
    if not arrays.fits or not arrays.names or has(CHANCE, *sides):
        return arrays.fits
    try:
        Shapes(Scope(tuple(arrays.assumptions()))).common(*sides)
    except ChalkproofError:
        return False
    return True


def _applies(condition: Term, sides: Sides, shaped: set[Term], squares: list[Term]) -> bool:
    match condition:
        case Apply("in", (_, Apply("arrays") | Symbol() | Call())):
            return False
        case Apply("in", (_, sort)) if sort in _IN_WORDS_ONLY:
            return False
        case Apply("succ" | "succeq", (name, _)):
            return name in squares
        case Apply("sim"):
            return has(CHANCE, *sides)
    return shaped.isdisjoint(side for part in operands(condition, "and") for side in part.args)


def _is_whole(condition: Term) -> bool:
    return op_of(condition) == "in" and op_of(condition.args[1]) == "integers"
