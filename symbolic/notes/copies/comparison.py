"""What the notes round a near copy say about its difference."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate, pairwise

from symbolic.notation.atoms import source_with_faults
from symbolic.notes.copies.lines import ADDING, LISTING, MARK, Glyph, Line
from symbolic.notes.copies.variants import Copy, Variant

NEAR, FAR = 10, 40  # statements to either side
_CONTINUATIONS = 8


class Page:
    """All the lines of a document as one string, in which to count."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self._code = "".join(f"{line.code}\0" for line in lines)
        self._starts = [0, *accumulate(len(line.code) + 1 for line in lines)]

    def count(self, code: str, line: Line, reach: int) -> int:
        first, last = max(line.number - reach, 0), min(line.number + reach + 1, len(self.lines))
        return self._code.count(code, self._starts[first], self._starts[last])

    def subject(self, line: Line) -> str:
        """Its first side, or that of the display which it continues."""
        earlier = self.lines[max(line.number - _CONTINUATIONS, 0) : line.number + 1]
        first = next((other for other in reversed(earlier) if not other.passage.continues), line)
        return first.code[slice(*first.sides[0])]


class Comparison:
    """Our copy is under suspicion. It has `new` where theirs has `old`."""

    def __init__(self, variant: Variant, page: Page) -> None:
        self.ours, self.theirs = variant
        self.page = page
        self.line, self.other = self.ours.line, self.theirs.line
        self.new, self.old = self.ours.changed, self.theirs.changed
        self.is_exchange = bool(self.new and self.old)  # and else one copy lacks something
        self.distance = abs(self.line.number - self.other.number)

    def count(self, code: str, reach: int) -> int:
        return self.page.count(code, self.line, reach)

    @property
    def kinds(self) -> set[str]:
        return {copy.glyphs[0].kind for copy in (self.ours, self.theirs) if copy.changed}

    @cached_property
    def size(self) -> int:
        """The letters, numbers and signs of our part."""
        return sum(glyph.kind != MARK for glyph in self.line.glyphs[slice(*self.ours.part)])

    @cached_property
    def shared(self) -> tuple[int, int]:
        """How many glyphs are the same before the difference, and after it."""
        (a, b), (c, d) = self.ours.edit, self.theirs.edit
        ours, theirs = self.line.code, self.other.code
        return _agreement(ours[:a][::-1], theirs[:c][::-1]), _agreement(ours[b:], theirs[d:])

    @property
    def difference(self) -> str:
        """How their copy differs, in words."""
        new, old = (_latex(copy.glyphs) for copy in (self.ours, self.theirs))
        if self.is_exchange:
            return f"with {old} in place of {new}"
        return f"with {old}" if old else f"without {new}"

    @property
    def is_meant(self) -> bool:
        """Does the form alone show a variant that is meant?"""
        return self._is_at_an_edge or self._is_marked or self._is_contrast or self._is_matched

    @property
    def _is_at_an_edge(self) -> bool:
        """A factor or term that is added at either end makes no copy, but a larger formula."""
        (start, end), (first, last) = self.ours.edit, self.ours.part
        if self.is_exchange or (self.ours.glyphs or self.theirs.glyphs)[0].text == "_":
            return False
        return start == first or end == last

    @property
    def _is_marked(self) -> bool:
        """An accent is put on to make another name."""
        accents = [any(glyph.has_accent for glyph in c.glyphs) for c in (self.ours, self.theirs)]
        return self.is_exchange and accents == [True, False]

    @property
    def _is_contrast(self) -> bool:
        """Does their side have our version too?"""
        return len(self.new) >= len(self.old) and self.ours.code in self.theirs.side

    @property
    def _is_matched(self) -> bool:
        """Is the same change made again in the statement, as in a renaming or another case?"""
        ours, theirs = self.line.code, self.other.code
        if self.line is self.other:
            ours, theirs = self.ours.side, self.theirs.side
        if not self.is_exchange:  # what one lacks has only moved
            either = self.new + self.old
            return self.ours.side.count(either) == self.theirs.side.count(either) == 1
        gains = ours.count(self.new) > theirs.count(self.new) + 1
        return gains and theirs.count(self.old) > ours.count(self.old) + 1

    @property
    def has_one_subject(self) -> bool:
        return self.page.subject(self.line) == self.page.subject(self.other)

    @property
    def are_whole_sides(self) -> bool:
        return self.ours.part in self.line.sides and self.theirs.part in self.other.sides

    @property
    def are_subjects(self) -> bool:
        """Do they differ in their left sides, and so speak of two things?"""
        copies = self.ours, self.theirs
        return all(len(c.line.sides) > 1 and c.edit[0] < c.line.sides[0][1] for c in copies)

    @property
    def other_differences(self) -> int:
        """The glyphs by which the two statements differ elsewhere, in any order."""
        tally = Counter(self.line.code + self.old)
        tally.subtract(self.other.code + self.new)
        return sum(map(abs, tally.values()))

    @property
    def is_unprecedented(self) -> bool:
        """Do our glyphs at the difference stand side by side nowhere else near?"""
        start, end = self.ours.edit
        return self.count(self.line.code[max(start - 1, 0) : end + 1], 4 * FAR) == 1

    @cached_property
    def votes(self) -> tuple[int, int]:
        """How often the smallest part round the difference is written near, our way and theirs."""
        return self.count(_core(self.ours), FAR), self.count(_core(self.theirs), NEAR)


def _agreement(first: str, second: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differing, min(len(first), len(second)))


def _latex(glyphs: Sequence[Glyph]) -> str:
    """One glyph, a script, or whole atoms side by side."""
    if len(glyphs) < 2:
        return "".join(glyph.text for glyph in glyphs)
    mark, atom = glyphs[0].text, glyphs[0].atom
    if mark in ("_", "^"):
        return f"{mark}{{{source_with_faults(atom.sub if mark == '_' else atom.sup)}}}"
    outer = [atom]
    for glyph in glyphs:
        if glyph.atom.start >= outer[-1].end and glyph.atom is not outer[-1]:
            outer.append(glyph.atom)
    return source_with_faults(outer)


def _core(copy: Copy) -> str:
    """The smallest row, term or atom that has the difference, and some glyphs beside it."""
    start, end = copy.edit
    parts = [copy.part]
    for level in copy.line.levels:
        edges = level.edges
        if edges[0] <= start and end <= edges[-1]:
            parts += [(edges[0], edges[-1]), *pairwise(edges), *level.pieces(ADDING | LISTING)]
    reach = start - (start == end)  # a gap belongs to what stands before it
    around = [(a, b) for a, b in parts if a <= reach and end <= b and b - a > end - start + 2]
    first, last = min(around, key=lambda part: part[1] - part[0], default=copy.part)
    return copy.line.code[first:last]
