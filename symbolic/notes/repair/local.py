"""Lining up the sides of a step: an edit may make a part of one equal to a part of the other.

The rest of the step need not be understood, or even readable. Parts are compared by their sketches.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from symbolic.notes.checks.sketch import Key, Sketch, key_of
from symbolic.notes.readings.choices import Sides
from symbolic.notes.repair.alignment import replacements
from symbolic.notes.repair.search import Path, Repair, edited, put
from symbolic.terms import Claim, Term, is_name, limits, op_of, operands, stem

# The edits that seldom make two parts equal by chance.
NARROW = ("sign", "number", "factor", "exponent", "quotient", "index")
_MOST_TERMS = 9  # among which blocks that balance are sought
_SMALLEST_PART = 3  # nodes
_ZERO = key_of(0)


class Match(NamedTuple):
    """After the edit, the part that holds it has its equal on the other side."""

    repair: Repair
    part: Term  # as it is written
    mended: Term
    is_whole: bool  # the part is the side
    is_in_place: bool  # its equal has the same factors and functions round it
    is_entangled: bool = False  # other parts that changed have its letters, and may make up for it
    replaced: tuple[Term, ...] = ()  # the parts that had to be taken to equal others


class Parts:
    """The values of the parts of a side."""

    def __init__(self, sketch: Sketch, side: Term) -> None:
        self._sketch, self._side = sketch, side
        self.alone = set(map(sketch.key, set(side.walk())))

    @cached_property
    def in_place(self) -> set[Key | None]:
        """Of each term of each sum, with the factors and functions that stand round it."""
        return set(map(self._sketch.key, _branches(self._side)))


class Lineup:
    r"""The sides of one link, in which some names have `meanings`.

    >>> from symbolic.notation import parse
    >>> sides = parse(r"Z + e^{-(x - m)^2}"), parse(r"w_1 + w_2 + e^{-(x - m)}")
    >>> next(Lineup(sides).matches(NARROW)).repair.description
    'change (x - m) to (x - m)^2'
    """

    def __init__(self, sides: Sides, meanings: Mapping[Term, Term] | None = None) -> None:
        self.sides, self._known, self._meanings = sides, meanings or {}, dict(meanings or {})
        self.spelt = self._spelt_out(sides[0]), self._spelt_out(sides[1])
        self._sketch = Sketch(self.spelt)
        self.parts = [Parts(self._sketch, side) for side in self.spelt]
        self._wanted: dict[tuple[int, Term], set[Key | None]] = {}

    @property
    def holds(self) -> bool:
        left, right = map(self._key, self.sides)
        return left == right and left is not None

    @property
    def likeness(self) -> float:
        """The share of their parts that the sides have in common."""
        left, right = (parts.alone for parts in self.parts)
        return len(left & right) / len(left | right)

    def matches(self, kinds: Sequence[str], in_part: bool = True) -> Iterator[Match]:
        """An edit of a kind that is not narrow has to mend the whole link."""
        claim = Claim(self.sides[0], "=", self.sides[1])
        edits = edited(claim, self.spelt[0], kinds=kinds, is_copied=self._has_equal)
        for repair in islice(edits, limits.EDITS):
            side = repair.path[0]
            old, new = self.sides[side], repair.claim.right if side else repair.claim.left
            if self._key(self.sides[1 - side]) == self._key(new) not in (None, _ZERO):
                yield Match(repair, old, new, is_whole=True, is_in_place=True)
            elif in_part and repair.kind in NARROW and (match := self._in_part(repair, old, new)):
                yield match._replace(is_entangled=self._is_entangled(match))

    def matches_of_the_frame(self, kinds: Sequence[str]) -> Iterator[Match]:
        """The edits that mend the link, if each part that was replaced equals what replaced it."""
        replaced = replacements(*self.sides, lambda part: key_of(abs(self._value(part))))
        values = {part: self._spelt_out(value) for part, value in replaced.items()}
        frame = Lineup(self.sides, {**self._known, **values})
        if replaced and not frame.holds:
            for match in frame.matches([kind for kind in kinds if kind in NARROW], in_part=False):
                yield match._replace(replaced=tuple(replaced))

    def _spelt_out(self, term: Term) -> Term:
        if self._meanings and term not in self._meanings:
            self._meanings[term] = term.map(self._spelt_out)
        return self._meanings.get(term, term)

    def _value(self, term: Term) -> complex:
        return self._sketch.value(self._spelt_out(term))

    def _key(self, term: Term) -> Key | None:
        return key_of(self._value(term))

    def _is_entangled(self, match: Match) -> bool:
        side, equal = match.repair.path[0], self._key(match.mended)
        letters = _letters(match.repair.old) or _letters(match.part)

        def changed(term: Term, its_side: int) -> Iterator[Term]:
            """The smallest parts that have no equal, outside the match."""
            if term is match.part or (its_side != side and self._key(term) == equal):
                return
            if not self._has_equal(term, its_side):
                yield from (arg for arg in term.args if arg.size < _SMALLEST_PART)
                yield from (part for arg in term.args for part in changed(arg, its_side))

        others = (part for k in (0, 1) for part in changed(self.sides[k], k))
        return any(not letters.isdisjoint(_letters(part)) for part in others)

    def _has_equal(self, part: Term, side: int) -> bool:
        return (key := self._key(part)) is not None and key in self.parts[1 - side].alone

    def _in_part(self, repair: Repair, old: Term, new: Term) -> Match | None:
        """The largest part round the edit that finds an equal, unless it had one already."""
        side, key = repair.path[0], self._key
        ours, theirs = self.parts[side], self.parts[1 - side]
        path, smallest = repair.path[1:], _SMALLEST_PART + 2 * (repair.kind == "index")
        for depth, (part, mended) in enumerate(
            zip(*(along(t, path) for t in (old, new)), strict=True)
        ):
            if depth and op_of(along(old, path)[depth - 1]) == "add":
                before, after = (key(_branch(whole, path[:depth])) for whole in (old, new))
                wanted = self._balancing(side, part) if depth == 1 else set()
                if before in theirs.in_place or before in wanted:
                    return None
                if _is_new(after, theirs.in_place | wanted, ours.in_place):
                    return Match(repair, part, mended, is_whole=False, is_in_place=True)
            if part.size >= smallest and key(part) not in theirs.alone:
                if _is_new(key(mended), theirs.in_place, ours.in_place) and not depth:
                    return Match(repair, part, mended, is_whole=False, is_in_place=True)
                if _is_new(key(mended), theirs.alone, ours.alone):
                    return Match(repair, part, mended, is_whole=False, is_in_place=False)
        return None

    def _balancing(self, side: int, term: Term) -> set[Key | None]:
        """The values at which a term of this side would close a block of terms that balance."""
        if (side, term) not in self._wanted:
            ours, theirs = (self._unmatched(each) for each in (side, 1 - side))
            values = [*map(self._value, theirs)]
            others = [-self._value(other) for other in ours if other != term]
            is_few = len(values) + len(others) <= _MOST_TERMS
            totals = _subset_sums(values)[1:] if is_few else []
            rests = _subset_sums(others) if is_few else []
            self._wanted[side, term] = {key_of(a + b) for a in totals for b in rests}
        return self._wanted[side, term]

    def _unmatched(self, side: int) -> list[Term]:
        terms = operands(self.sides[side], "add")
        return [term for term in terms if self._key(term) not in self.parts[1 - side].in_place]


def _letters(term: Term) -> set[Term]:
    """Its names, without their indices."""
    return {stem(term)} if is_name(term) else {x for arg in term.args for x in _letters(arg)}


def _is_new(key: Key | None, theirs: set[Key | None], ours: set[Key | None]) -> bool:
    return key in theirs and key not in ours and key not in (None, _ZERO)


def _subset_sums(values: Iterable[complex]) -> list[complex]:
    sums = [0j]
    for value in values:
        sums += [total + value for total in sums]
    return sums


def along(term: Term, path: Path) -> list[Term]:
    """The nodes from the top down to the end of the path."""
    nodes = [term]
    for place in path:
        nodes.append(nodes[-1].args[place])
    return nodes


def _branch(term: Term, path: Path) -> Term:
    """What is left if each sum on the path keeps only the term that the path goes through."""
    if not path:
        return term
    inner = _branch(term.args[path[0]], path[1:])
    return inner if op_of(term) == "add" else put(term, path[:1], inner)


def _branches(side: Term) -> Iterator[Term]:
    """The side, and its branch to each term of each sum."""
    yield side
    yield from (_branch(side, path) for path in _paths_to_terms(side))


def _paths_to_terms(term: Term) -> Iterator[Path]:
    for place, arg in enumerate(term.args) if "add" in term.operations else ():
        if op_of(term) == "add":
            yield (place,)
        yield from ((place, *path) for path in _paths_to_terms(arg))
