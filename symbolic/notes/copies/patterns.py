"""One member of a list, sum, table or system that does not follow the others.

The members of a run have one shape, so each slot of that shape makes a column of values. A column
stays the same, or counts, or keeps in step with another.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise, permutations
from typing import NamedTuple

from symbolic.notation.atoms import NUMBER, TABLE
from symbolic.notes.copies.indices import Index, index
from symbolic.notes.copies.lines import Line
from symbolic.notes.copies.members import BASE, INDEX, Member, Slot, runs
from symbolic.notes.suspicion import Kind, Suspicion

PATTERN = Kind("pattern", "one member of a list, sum or table does not follow the others")
_WIDEST = 12  # columns that vary along a run
_LONGEST = 40  # members
_SLOTS_OF_A_PAIR = 5  # as in 2 x_i; so short a member has no inner pattern
_BETWEEN_CELLS = frozenset({"&", r"\\"})
_Column = Sequence[Slot]


class _Break(NamedTuple):
    member: Member
    slot: Slot
    expected: str
    is_sure: bool = True  # that this slot is at fault, and not its neighbour


def broken_patterns(lines: Sequence[Line]) -> Iterator[Suspicion]:
    """One for each statement. In a table, that is the cell which breaks both row and column."""
    found: dict[int, list[_Break]] = defaultdict(list)
    for run in runs(lines):
        if len(run) <= _LONGEST and (broken := next(_Run(run).breaks(), None)):
            found[broken.member.line.number].append(broken)
    for breaks in found.values():
        votes = Counter(broken.member.span for broken in breaks)
        yield _suspicion(max(breaks, key=lambda broken: votes[broken.member.span]))


def repeated_entries(lines: Sequence[Line]) -> Iterator[Suspicion]:
    """A vector of two indexed entries, of which the second was copied and left as it was."""
    for line in lines:
        for table in (level for level in line.levels if level.owner and level.owner.kind == TABLE):
            cells = table.pieces(_BETWEEN_CELLS)
            if len(cells) == 2 and line.code[slice(*cells[0])] == line.code[slice(*cells[1])]:
                glyphs = line.glyphs[slice(*cells[1])]
                if len(glyphs) > 4 and any(glyph.script == "_" for glyph in glyphs):
                    reason = "both entries are the same, index and all"
                    yield Suspicion(PATTERN, reason, line.passage, line.span(*cells[1]))


def _suspicion(broken: _Break) -> Suspicion:
    member, slot, expected, is_sure = broken
    what = "index" if slot.role == INDEX else "superscript"
    if not slot.text:
        reason = f"its neighbours have the {what} {expected}, and this has none"
    elif not expected:
        reason = f"its neighbours have no {what} here"
    else:
        reason = f"the pattern calls for {expected} here, not {slot.text}"
    replacement = member.line.replacement(slot.span, slot.text, expected) if is_sure else None
    return Suspicion(PATTERN, reason, member.line.passage, slot.span, replacement)


def _odd_one(values: Sequence[Hashable]) -> int | None:
    """The place of the only value that differs from the rest."""
    tally = Counter(values).most_common(3)
    is_lone = len(tally) == 2 and tally[1][1] == 1 < tally[0][1]
    return values.index(tally[1][0]) if is_lone else None


def _texts(column: _Column) -> list[str]:
    return [slot.text for slot in column]


def _has_numbers(column: _Column) -> bool:
    return any(slot.atom.kind == NUMBER for slot in column)


def _indices(column: _Column) -> list[Index]:
    return [index(slot.text) for slot in column]


class _Run:
    def __init__(self, members: Sequence[Member]) -> None:
        self.members = members
        self.has_dots = any(member.after_dots for member in members[1:])
        columns = zip(*(member.slots for member in members), strict=True)
        self.varying = [column for column in columns if len(set(_texts(column))) > 1]
        self.full = [column for column in self.varying if all(_texts(column))]
        self.counters = [column for column in self.full if self._counts(_indices(column))]

    def breaks(self) -> Iterator[_Break]:
        if len(self.varying) <= _WIDEST:
            yield from self._odd_ones()
            yield from self._miscounts()
            yield from self._out_of_step()

    def _counts(self, values: Sequence[Index]) -> bool:
        """Do they go up or down by one step, but for leaps across dots?"""
        pairs = zip(self.members[1:], pairwise(values), strict=True)
        steps = {b.plus(a, -1) for member, (a, b) in pairs if not member.after_dots}
        is_even = len(steps) <= 1 and not any(step.letters for step in steps)
        return is_even and len(set(values)) == len(values)

    def _is_among_them(self, at: int) -> bool:
        """What stands before a dotted list, after it or between two need not belong to it."""
        is_after = at == len(self.members) - 1 and not self.members[at].after_dots
        is_before = at == 0 and any(counter[0].text == "0" for counter in self.counters)
        parts = self.members[1 : at + 1], self.members[at + 1 :]
        is_singled_out = all(any(member.after_dots for member in part) for part in parts)
        return not (self.has_dots and (is_after or is_before or is_singled_out))

    def _is_second_index(self, slot: Slot, at: int) -> bool:
        r"""One index may start afresh while another counts, as in a_{11}, a_{12}, \dots, a_{mn}."""
        return slot.role == INDEX and any(count[at].atom is slot.atom for count in self.counters)

    def _odd_ones(self) -> Iterator[_Break]:
        r"""The y of x_1, y_2, \dots, x_n."""
        for column in self.varying if self.counters else ():
            texts = _texts(column)
            are_numbers = column[0].role == BASE and _has_numbers(column)
            enough = 5 if are_numbers else 3 if self.has_dots else 4
            at = _odd_one(texts)
            if at is None or len(texts) < enough or not self._is_among_them(at):
                continue
            slot = column[at]
            is_trivial = not slot.text and slot.atom.text in ("0", "1")  # the 1 of 1 + 2^2 + 3^2
            is_corner = self.members[at].after_dots and self._is_second_index(slot, at)
            is_coefficient = are_numbers and len(self.members[0].slots) <= _SLOTS_OF_A_PAIR
            if not (is_trivial or is_corner or is_coefficient):
                yield _Break(self.members[at], slot, texts[at - 1])

    def _miscounts(self) -> Iterator[_Break]:
        r"""The second 2 of x_1, x_2, x_2, \dots, x_n, and the 5 of x_1, x_2, x_5, x_4."""
        rest = [column for column in self.varying if column not in self.counters]
        if len(rest) != 1 or rest[0] not in self.full or rest[0][0].role == BASE:
            return
        if self._is_second_index(rest[0][0], 0):
            return
        values, last = _indices(rest[0]), len(self.members) - 1
        for at in range(last, -1, -1) if last > 1 else ():
            beside = at - 1 if at and not self.members[at].after_dots else at + 1
            if beside > last or self.members[max(at, beside)].after_dots:
                continue
            is_repeat = values[at] in values[max(at - 1, 0) : at] + values[at + 1 : at + 2]
            expected = values[beside].plus(Index((), at - beside))
            is_counted = self._counts([*values[:at], expected, *values[at + 1 :]])
            is_inside = 0 < at < last and last > 2  # a list may well skip to its end
            if is_counted and (is_repeat or is_inside) and str(expected) != "0":
                yield _Break(self.members[at], rest[0][at], str(expected))

    def _out_of_step(self) -> Iterator[_Break]:
        r"""The m of a_1 x_1 + \dots + a_n x_m, and the last y of u_x dx + u_y dy + u_z dy."""
        has_letters = len(self.members[0].slots) > _SLOTS_OF_A_PAIR
        full = [c for c in self.full if c[0].role != BASE or (has_letters and not _has_numbers(c))]
        for leader, column in permutations(full, 2):
            if len(set(_texts(leader))) < len(leader):
                continue
            if column in self.counters and leader not in self.counters:
                continue
            pairs = list(zip(_indices(column), _indices(leader), strict=True))
            for sign in (-1, 1):
                gaps = [ours.plus(theirs, sign) for ours, theirs in pairs]
                at = _odd_one(gaps) if len(gaps) > 2 else self._odd_end(gaps, sign, leader, column)
                if at is None or not self._is_among_them(at):
                    continue
                gap = gaps[at - 1]
                is_plain = sign < 0 and gap == Index((), 0)
                if is_plain or (self.has_dots and leader in self.counters) or len(gaps) > 4:
                    expected = str(gap.plus(pairs[at][1], -sign))
                    is_sure = column not in self.counters and len(full) - len(self.counters) < 2
                    yield _Break(self.members[at], column[at], expected, is_sure)

    def _odd_end(
        self, gaps: list[Index], sign: int, leader: _Column, column: _Column
    ) -> int | None:
        """Of a first and a last member, the one that does not fit a count from a number."""
        first, last = gaps
        ours, theirs = column[0], leader[0]
        are_apart = ours.atom is not theirs.atom and BASE not in (ours.role, theirs.role)
        is_grid = "," in self.members[0].shape  # pairs may run from (x_1, y_1) to (x_m, y_n)
        if not (self.has_dots and are_apart and theirs.text.isdigit()) or is_grid or first == last:
            return None
        if sign < 0 and first == Index((), 0):
            return 1
        return 0 if first.letters == last.letters and abs(first.offset - last.offset) == 1 else None
