"""Two equations or terms of one shape. The second renames a letter in all places but one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from symbolic.notation.atoms import WORD, cut
from symbolic.notes.copies.indices import index
from symbolic.notes.copies.lines import ADDING, LISTING, Line
from symbolic.notes.copies.members import BASE, Member, Slot, member, whole
from symbolic.notes.copies.patterns import PATTERN
from symbolic.notes.suspicion import Suspicion
from symbolic.terms.spelling import letter_of

_REACH = 8  # statements from one twin to the other
_SHORTEST = 10  # glyphs in a twin


def half_renamed(lines: Sequence[Line]) -> Iterator[Suspicion]:
    for first, second in _twins(lines):
        if found := _left_behind(first, second):
            slot, old, new = found
            reason = f"{old} becomes {new} everywhere in this copy but here"
            related = () if first.line is second.line else ((first.line.passage, f"it has {old}"),)
            replacement = second.line.replacement(slot.span, old, new)
            yield Suspicion(PATTERN, reason, second.line.passage, slot.span, replacement, related)


def _twins(lines: Sequence[Line]) -> Iterator[tuple[Member, Member]]:
    """Each statement, term or entry, with the last one before it that has its shape."""
    statements: dict[tuple[str, ...], Member] = {}
    for line in lines:
        if len(line.sides) > 1 and len(line.glyphs) >= _SHORTEST and not line.passage.continues:
            second = member(line, whole(line))
            first, statements[second.shape] = statements.get(second.shape), second
            if first and line.number - first.line.number <= _REACH:
                yield first, second
        for level in line.levels:
            if level.edges[-1] - level.edges[0] > 2 * _SHORTEST:
                terms: dict[tuple[str, ...], Member] = {}
                for row in cut(level.atoms, ADDING | LISTING)[0]:
                    second = member(line, row)
                    first, terms[second.shape] = terms.get(second.shape), second
                    if first:
                        yield first, second


def _letter(slot: Slot) -> str:
    r"""The x of \bar{x}, and the j of j + 1."""
    if slot.role == BASE:
        return "" if slot.text[0].isdigit() else letter_of(slot.text)
    letters = index(slot.text).letters
    return letters[0][0] if len(letters) == 1 else ""


def _left_behind(first: Member, second: Member) -> tuple[Slot, str, str] | None:
    """The one slot that keeps a letter; that letter; and what it becomes elsewhere."""
    images: dict[str, list[Slot]] = defaultdict(list)
    for theirs, ours in zip(first.slots, second.slots, strict=True):
        if (letter := _letter(theirs)) and _letter(ours):
            images[letter].append(ours)
    torn = [(old, slots) for old, slots in images.items() if len(set(map(_letter, slots))) > 1]
    if len(torn) != 1:
        return None
    old, slots = torn[0]
    (new, count), *_ = Counter(map(_letter, slots)).most_common()
    kept = [slot for slot in slots if _letter(slot) == old]
    # The y of f_x(x, y) was there before, so only an exchange of the two letters renames x.
    is_renaming = all(_letter(slot) == old for slot in images.get(new, ()))
    if not is_renaming or len(kept) != 1 or not 2 <= count == len(slots) - 1:
        return None
    peers = sum((slot.role == BASE) == (kept[0].role == BASE) for slot in slots)
    return (kept[0], old, new) if peers > 1 and kept[0].atom.kind != WORD else None
