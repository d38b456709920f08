"""Where a formula divides: at rows, commas, wide spaces, arrows and words outside every bracket."""

import re
from itertools import pairwise, zip_longest
from typing import NamedTuple

from symbolic.notation.atoms import (
    BETWEEN_ROWS,
    GROUP,
    NAME,
    SIGN,
    STACKED,
    TABLE,
    TEXT,
    UNIT,
    WORD,
    Atom,
    Row,
    cut,
    everything,
    is_relation,
)
from symbolic.notation.lettering import word_of
from symbolic.notation.reader.congruences import is_modulus
from symbolic.notation.reader.state import END
from symbolic.notation.vocabulary import (
    CONDITION_WORDS,
    DIFFERENTIALS,
    JOINING_WORDS,
    RELATION_SIGNS,
)

OPERATORS = frozenset({"+", "-", r"\pm", r"\mp", r"\cdot", r"\times", "/", "*"})
_BREAKS = {r"\\": "row", r"\implies": "implies", r"\iff": "iff", r"\forall": "for"}
_BREAKS |= {r"\land": "and", r"\lor": "or"} | dict.fromkeys((",", ";", ".", r"\quad"), ",")
_BREAKS |= dict.fromkeys((":", r"\because", r"\Leftarrow"), "text")
_DIVIDERS = frozenset({*_BREAKS, "&"})
_STRENGTHS = {"": 0, ",": 1, "row": 2, "for": 4, "where": 4}  # any other joint has strength 3
_COLUMN_ATOMS = 80
_SPACE, _WIDE_SPACE, _QUAD = 5, 10, 18  # mu: a \;, two of them, and a \quad
_SPACING = r"(\\\\)|~|\\[ :;]|\\(?:q?quad|enspace)\b|\\hspace\*?\{[^{}]*\}"
_ENDS = ("", r"\\", ".", ",", r"\quad", ":")


class Run(NamedTuple):
    """Mathematics with no joint in it."""

    joint: str  # the strongest between it and the run before
    between: list[Atom]  # the signs and words there
    atoms: list[Atom]


def runs(row: Row) -> list[Run]:
    if not [a for a in row if a.kind == TEXT or a.text in _DIVIDERS or _table(a)]:
        return _between_spaces(Run("", [], list(row)))
    found = _between_signs(_by_columns(_flattened(row)))
    return [part for run in found for part in _between_spaces(run)]


def without_spaces(text: str) -> str:
    """The text with blanks for its wide spaces, so that they part nothing."""
    return re.sub(_SPACING, lambda found: found[1] or " " * len(found[0]), text)


def _between_signs(row: Row) -> list[Run]:
    found = [Run("", [], [])]
    for place, atom in enumerate(row):
        joint = _joint(row, place)
        if joint == "aside":
            found += [Run("for", [], list(atom.items)), Run("", [], [])]
        elif joint and found[-1].atoms:
            found.append(Run(joint, [atom], []))
        elif joint:
            strongest = max(found[-1].joint, joint, key=lambda name: _STRENGTHS.get(name, 3))
            found[-1].between.append(atom)
            found[-1] = found[-1]._replace(joint=strongest)
        elif atom.text != "&":
            found[-1].atoms.append(atom)
    return found


def _between_spaces(run: Run) -> list[Run]:
    """A run as the equations that only a space parts, as in x = 1 ~~ y = 2."""
    atoms = run.atoms
    signs = [place for place, atom in enumerate(atoms) if atom.text in RELATION_SIGNS]
    starts = signs[1:] and [k for a, b in pairwise(signs) if (k := _new_subject(atoms, a, b))]
    if not starts:
        return [run]
    space = [Atom(SIGN, r"\quad", 0, 0)]
    pieces = [atoms[a:b] for a, b in pairwise([0, *starts, len(atoms)])]
    return [run._replace(atoms=pieces[0]), *(Run(",", space, piece) for piece in pieces[1:])]


def _new_subject(atoms: Row, before: int, after: int) -> int:
    """Where, between the relation signs at two places, a new equation starts; else 0."""
    places = [k for k in range(before + 2, after) if _may_part(atoms[k - 1], atoms[k])]
    widest = max(places, key=lambda k: atoms[k].gap, default=0)
    if not widest or atoms[widest].gap >= _WIDE_SPACE:
        return widest
    value, subject = atoms[before + 1 : widest], atoms[widest:after]
    is_number = not any(atom.kind in (NAME, WORD) for atom in everything(value))
    if [atom.text for atom in value] in (["0"], ["1"]) and atoms[widest].gap >= _SPACE:
        return widest  # nobody writes these as a coefficient
    is_name = subject[0].kind == NAME and all(atom.text == "(" for atom in subject[1:])
    follows_name = atoms[before - 1].kind == NAME or atoms[before - 1].text == "("
    is_alike = len(subject) == 2 and before > 1 and atoms[before - 2].text == subject[0].text
    is_spaced = atoms[widest].gap >= _SPACE or (
        is_alike and ("." in value[-1].text or value[-1].kind == STACKED)
    )
    return widest if is_number and is_name and follows_name and is_spaced else 0


def _may_part(before: Atom, after: Atom) -> bool:
    """Could one equation end with the first, and the next start with the second?"""
    is_negated = after.text == "-" and after.gap >= _QUAD
    is_cut_off = before.kind in (SIGN, WORD) or (after.kind in (SIGN, UNIT) and not is_negated)
    return not (
        is_cut_off
        or after.text in DIFFERENTIALS
        or before.text in DIFFERENTIALS
        or is_modulus(after)
    )


def _table(atom: Atom) -> Atom | None:
    inner = atom.items[0] if atom.kind == GROUP and len(atom.items) == 1 else atom
    return inner if inner.kind == TABLE else None


def _flattened(row: Row) -> list[Atom]:
    """The row, with the rows of an array or a braced system of equations let out."""
    result: list[Atom] = []
    for atom, after in zip(row, [*row[1:], END], strict=True):
        table = _table(atom)
        stands_alone = (not result or result[-1].text in _BREAKS) and after.text in _ENDS
        if table and stands_alone and any(map(is_relation, table.items)):
            result += _flattened(table.items)
        else:
            result.append(atom)
    return result


def _by_columns(row: Row) -> Row:
    r"""Chains that run down side by side, as in a &= b & c &= d \\ &= e & &= f, in turn."""
    lines, ends = cut(row, (r"\\",))
    if not ends:
        return row
    first, *later = table = [_pairs_of_cells(line) for line in lines]
    is_table = all(left and any(map(is_relation, left + right)) for left, right in first)
    below = (pair for line in later for pair in line[1:])
    goes_on = any(right and not left and is_relation(right[0]) for left, right in below)
    if not (is_table and goes_on) or any(len(line) > len(first) for line in later):
        return row
    pairs = (line[k] for k in range(len(first)) for line in table if line[k:])
    return [atom for left, right in pairs for atom in (*left, *right, ends[0])]


def _pairs_of_cells(line: Row) -> list[tuple[list[Atom], list[Atom]]]:
    cells = cut(line, "&")[0]
    return list(zip_longest(cells[::2], cells[1::2], fillvalue=[]))


def _joint(row: Row, place: int) -> str | None:
    """How the atom at `place` divides the row, if it does."""
    atom, before = row[place], row[place - 1] if place else END
    after = next((a for a in row[place + 1 : place + 3] if a.text != "&"), END)
    if atom.kind == SIGN:
        if atom.text in (r"\land", r"\lor") and not _joins_statements(row, place):
            return None
        if atom.text == r"\vdots" and before.kind == SIGN and after.text in _ENDS:
            return "row"
        if atom.text != "&":
            return _BREAKS.get(atom.text)
        is_column = before.text == "&" or _parts_statements(row, place)
        return "," if is_column and not is_relation(after) else None
    if atom.note == BETWEEN_ROWS:
        return "text"
    if atom.kind == TEXT:
        is_value = before.text == "&" and place > 1 and is_relation(row[place - 2])
        return _of_words(
            atom.text.lower().strip(",.:;() "), row[place - 2] if is_value else before, after
        )
    is_set_apart = place > 1 and before.text in (r"\quad", "&") and after.text in _ENDS
    if not is_set_apart or row[place - 2].text in OPERATORS or is_relation(row[place - 2]):
        return None
    if is_modulus(atom):
        return None
    if atom.kind == GROUP and atom.text in "([" and atom.items:
        if is_relation(atom.items[0]):
            return "text"
        if any(map(is_relation, atom.items)) and not _is_wordy(atom.items[0]):
            return "aside"
        return "text" if len(atom.items) == 1 or _is_wordy(atom.items[0]) else None
    return "text" if _is_wordy(atom) and not atom.scripted else None


def _joins_statements(row: Row, place: int) -> bool:
    r"""Is this \land an "and" between statements, rather than the wedge of dx \wedge dy?"""
    before, after = (
        row[max(place - _COLUMN_ATOMS, 0) : place],
        row[place + 1 : place + _COLUMN_ATOMS],
    )
    if after and after[0].text in (*DIFFERENTIALS, r"\dots"):
        return False
    return any(map(is_relation, before)) and any(map(is_relation, after))


def _parts_statements(row: Row, place: int) -> bool:
    """Is it the middle & of "a &= b & c &= d", with a whole statement on each side?"""
    before, after = (
        row[max(place - _COLUMN_ATOMS, 0) : place],
        row[place + 1 : place + _COLUMN_ATOMS],
    )
    if not (before and after) or before[-1].kind == WORD or after[0].text in OPERATORS - {"-"}:
        return False
    if before[-1].text in OPERATORS or is_relation(before[-1]):
        return False
    lines = cut(before, (r"\\",))[0][-1], cut(after, (r"\\",))[0][0]
    return all(any(map(is_relation, line)) for line in lines)


def _is_wordy(atom: Atom) -> bool:
    return atom.kind == TEXT or (word_of(atom.text) != atom.text and len(word_of(atom.text)) > 2)


def _of_words(words: str, before: Atom, after: Atom) -> str | None:
    if words in CONDITION_WORDS:
        return "for"
    if words in JOINING_WORDS:
        return JOINING_WORDS[words]
    is_operand = any(is_relation(a) or a.text in OPERATORS for a in (before, after))
    names_a_quantity = is_operand and before.kind in (SIGN, WORD)
    return None if names_a_quantity and not words.startswith(("for ", "if ", "where ")) else "text"
