"""The members of lists, sums, dotted products, tables and systems, each as a shape with slots."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from symbolic.notation.atoms import GROUP, NAME, NUMBER, SIGN, STACKED, TABLE, Atom, Row, cut
from symbolic.notes.copies.lines import ADDING, DOTS, SILENT, Line, spelt
from symbolic.notes.suspicion import Span

BASE, INDEX, POWER = "base", "index", "power"
_SEPARATORS = (
    frozenset(",;"),
    ADDING,
    frozenset({r"\cup", r"\cap", r"\otimes", r"\oplus", r"\times"}),
)


class Slot(NamedTuple):
    text: str  # empty for a script that is not there
    role: str
    atom: Atom  # the one that it is, or stands on
    span: Span


class Member(NamedTuple):
    line: Line
    row: Row
    shape: tuple[str, ...]
    slots: list[Slot]
    after_dots: bool

    @property
    def span(self) -> Span:
        return self.row[0].start, self.row[-1].end


def member(line: Line, row: Row, after_dots: bool = False) -> Member:
    found = Member(line, row, (), [], after_dots)
    return found._replace(shape=tuple(_shape(line, row, found.slots)))


def _shape(line: Line, row: Row, slots: list[Slot]) -> Iterator[str]:
    """What is left of a row without its letters, numbers and simple scripts, which fill `slots`."""
    for atom in row:
        if atom.text in SILENT:
            continue
        if atom.kind in (NAME, NUMBER):
            text = spelt(atom.text) + "'" * atom.primes
            slots.append(Slot(text, BASE, atom, line.base_span(atom)))
            yield BASE
        else:
            yield spelt(atom.text)
        if atom.kind in (GROUP, STACKED, TABLE):
            for inside in (atom.items, atom.under):
                yield from _shape(line, inside, slots)
                yield "}"
        if atom.sub and _is_simple(atom.sub):
            for slot in _indices(atom):
                slots.append(slot)
                yield INDEX
        elif atom.sub:
            yield from ("_", *_shape(line, atom.sub, slots), "}")
        if not _is_simple(atom.sup):
            yield from ("^", *_shape(line, atom.sup, slots), "}")
        elif atom.kind != SIGN:
            slots.append(_slot(atom.sup, POWER, atom))


def _is_simple(script: Row) -> bool:
    script = _unwrapped(script)
    return not any(atom.scripted or atom.items or atom.text == "=" for atom in script)


def _unwrapped(script: Row) -> Row:
    return script[0].items if len(script) == 1 and script[0].text == "(" else script


def _slot(script: Row, role: str, atom: Atom) -> Slot:
    script = _unwrapped(script)
    span = (script[0].start, script[-1].end) if script else (atom.start, atom.end)
    return Slot("".join(spelt(part.text) for part in script), role, atom, span)


def _indices(atom: Atom) -> list[Slot]:
    """The i and j + 1 of a_{i, j + 1}, the 2 and n of a_{2n}, and the 2 and 1 of a_{21}."""
    script = _unwrapped(atom.sub)
    if any(part.kind == SIGN for part in script):
        return [_slot(piece, INDEX, atom) for piece in cut(script, ",")[0]]
    found = []
    for part in script:
        if part.text.isdigit() and len(part.text) == 2 == part.end - part.start:
            places = enumerate(part.text, part.start)
            found += [Slot(digit, INDEX, atom, (at, at + 1)) for at, digit in places]
        else:
            found.append(_slot([part], INDEX, atom))
    return found


def runs(lines: Sequence[Line]) -> Iterator[list[Member]]:
    """Members of one shape that follow one another, with or without dots between them."""
    for _, same in groupby(lines, key=lambda line: id(line.passage.formula)):
        system = [line for line in same if len(line.sides) > 1 and not line.passage.continues]
        for row_of in (whole, _left_side) if len(system) > 2 else ():
            yield from _runs([member(line, row_of(line)) for line in system])
    for line in lines:
        for level in line.levels:
            if len(level.atoms) > 2:
                for rows in _sequences(level.atoms, level.owner):
                    if len(rows) > 2:
                        yield from _runs(list(_members(line, rows)))


def _left_side(line: Line) -> Row:
    return line.passage.statement.sides[0].tokens


def whole(line: Line) -> Row:
    statement, row = line.passage.statement, list(_left_side(line))
    for sign, side in zip(statement.signs, statement.sides[1:], strict=True):
        row += [Atom(SIGN, sign.text, *sign.span), *side.tokens]
    return row


def _sequences(row: Row, owner: Atom | None) -> Iterator[Sequence[Row]]:
    signs = {atom.text for atom in row if atom.kind == SIGN}
    if owner and owner.kind == TABLE and row[0] in owner.items:
        table = [cut(cells, ("&",))[0] for cells in cut(row, (r"\\",))[0] if cells]
        yield from table
        for column in range(max(map(len, table), default=0)):
            yield [cells[min(column, len(cells) - 1)] for cells in table]
    elif separators := next((found for found in _SEPARATORS if found & signs), None):
        yield cut(row, separators)[0]
    elif signs & DOTS:
        yield _factors(row)


def _factors(row: Row) -> list[Row]:
    """Its atoms, but that f(x) and dx stay together."""
    found: list[list[Atom]] = []
    for atom in row:
        last = found[-1][-1] if found else None
        if last and (last.text == "d" or (atom.kind == GROUP and last.kind == NAME)):
            found[-1].append(atom)
        else:
            found.append([atom])
    return list(found)


def _members(line: Line, rows: Sequence[Row]) -> Iterator[Member]:
    after_dots = False
    for row in rows:
        for place, piece in enumerate(cut(row, DOTS)[0]):
            after_dots |= place > 0
            if piece:
                yield member(line, piece, after_dots)
                after_dots = False


def _runs(members: list[Member]) -> Iterator[list[Member]]:
    for _, same in groupby(members, key=lambda found: found.shape):
        if len(run := list(same)) > 1 and run[0].slots:
            yield run
