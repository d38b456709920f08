"""Parts of formulas that are the same but for one edit."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from symbolic.notation.atoms import FAULT, GROUP, NAME, TEXT, WORD
from symbolic.notation.vocabulary import RELATION_SIGNS
from symbolic.notes.copies.lines import ADDING, LISTING, MARK, Glyph, Line, Stretch
from symbolic.notes.suspicion import Span

_BETWEEN_TERMS = ADDING | LISTING | frozenset(RELATION_SIGNS)
_SHORTEST, _LONGEST = 4, 160  # glyphs in a part
_SMALL = 7  # glyphs in something that is lost in copying
_RIVALS = 3  # of all that fill one place, so many of the commonest are compared
_CHAPTER = 2000  # statements that are indexed at once
_REACH = 80  # statements from a copy to the other
_FIXED = (MARK, TEXT, FAULT)
Place = tuple[int, int]  # the number of a line, and of a glyph in it


class Copy(NamedTuple):
    """A part where it is written, and the stretch in which it differs from another."""

    line: Line
    part: Stretch
    edit: Stretch

    @property
    def glyphs(self) -> list[Glyph]:
        """Those that differ."""
        return self.line.glyphs[slice(*self.edit)]

    @property
    def changed(self) -> str:
        return self.line.code[slice(*self.edit)]

    @property
    def code(self) -> str:
        return self.line.code[slice(*self.part)]

    @property
    def span(self) -> Span:
        """Of what differs; or if something is lacking, of the atom before the gap."""
        start, end = self.edit
        if end > start + 1:
            return self.line.span(start, end)
        atom = self.line.glyphs[end - 1].atom
        first, last = self.line.base_span(atom) if end > start else (atom.start, atom.end)
        return (first, last) if first < last else self.line.span(*self.part)

    @property
    def side(self) -> str:
        return self.line.code[slice(*self.line.side_at(self.part[0]))]


class Variant(NamedTuple):
    ours: Copy  # it is written only once
    theirs: Copy


class _Edit(NamedTuple):
    code: str
    into: str
    at: int
    removed: int
    added: int


def variants(lines: Sequence[Line]) -> Iterator[Variant]:
    """Each part that is written once, with its nearest near copy. The largest come first."""
    for first in range(0, len(lines), _CHAPTER):
        yield from _variants(lines, range(first, min(first + _CHAPTER, len(lines))))


def _variants(lines: Sequence[Line], chapter: range) -> Iterator[Variant]:
    places: dict[str, list[Place]] = defaultdict(list)
    for number in chapter:
        for start, end in _parts(lines[number]):
            places[lines[number].code[start:end]].append((number, start))
    edits = [edit for edit in _edits(lines, places) if len(places[edit.code]) == 1]
    edits.sort(key=lambda edit: (len(edit.code), places[edit.code]), reverse=True)
    seen: set[tuple[int, Stretch, str]] = set()
    for code, into, at, removed, added in edits:
        ((number, start),) = places[code]
        key = number, (start + at, start + at + removed), into[at : at + added]
        if key not in seen and (place := _nearest(places[into], lines[number], start)):
            seen.add(key)
            other, there = place
            yield Variant(
                Copy(lines[number], (start, start + len(code)), key[1]),
                Copy(lines[other], (there, there + len(into)), (there + at, there + at + added)),
            )


def _parts(line: Line) -> list[Stretch]:
    """Its links, and at any depth its rows, terms, atoms and calls."""
    found = {(left[0], right[1]) for left, right in pairwise(line.sides)}
    for level in line.levels:
        atoms, edges = level.atoms, level.edges
        if edges[-1] - edges[0] >= _SHORTEST:
            found.update([(edges[0], edges[-1])], level.pieces(_BETWEEN_TERMS), pairwise(edges))
            found.update(
                (edges[place], edges[place + 2])
                for place, (head, inside) in enumerate(pairwise(atoms))
                if inside.kind == GROUP and head.kind in (NAME, WORD)
            )
    return sorted(part for part in found if _SHORTEST <= part[1] - part[0] <= _LONGEST)


def _losable(line: Line) -> dict[int, list[int]]:
    """The ends of the small factors, signs, terms, scripts and primes that start at each place."""
    found = {(at, at + 1) for at, glyph in enumerate(line.glyphs) if glyph.text == "'"}
    for level in line.levels:
        edges = level.edges
        if len(edges) > 2:
            found.update(pairwise(edges))
            found.update((start - 1, end) for start, end in level.pieces(ADDING)[1:])
        if level.is_script:
            found.add((edges[0] - 1, edges[-1] + 1))
    ends = defaultdict(list)
    for start, end in sorted(found):
        if end - start <= _SMALL:
            ends[start].append(end)
    return ends


def _edits(lines: Sequence[Line], places: dict[str, list[Place]]) -> Iterator[_Edit]:
    """The ways in which one part becomes another: a glyph is changed, or something is lost."""
    holed: dict[str, list[str]] = defaultdict(list)
    number, losable = -1, {}
    for code, ((first, start), *_) in places.items():
        if first != number:
            number, losable = first, _losable(lines[first])
        for at, glyph in enumerate(lines[number].glyphs[start : start + len(code)]):
            before = code[:at]
            if glyph.kind not in _FIXED:
                holed[f"{before}\0{code[at + 1 :]}"].append(code)
            for end in losable.get(start + at, ()):
                if end - start <= len(code) and (rest := before + code[end - start :]) in places:
                    yield _Edit(code, rest, at, end - start - at, 0)
                    yield _Edit(rest, code, at, 0, end - start - at)
    for hole, codes in holed.items():
        if len(codes) > 1:
            at, usual = hole.index("\0"), nlargest(_RIVALS, codes, lambda code: len(places[code]))
            yield from (_Edit(a, b, at, 1, 1) for a in codes for b in usual if a != b)


def _nearest(places: Sequence[Place], line: Line, at: int) -> Place | None:
    """The nearest of these places, unless it is far, or one is on the same side as `at`."""
    start, end = line.side_at(at)
    after = bisect_left(places, (line.number, start))
    if after < len(places) and places[after] < (line.number, end):
        return None
    place = min(places[max(after - 1, 0) : after + 1], key=lambda p: abs(p[0] - line.number))
    return place if abs(place[0] - line.number) <= _REACH else None
