"""The letters of one side as they stand on the page, each with the operator that binds it.

Atoms are used and not terms, since they are there even when the side cannot be read. Wherever the
page leaves the reach of an operator open, it reaches as far as it could.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symbolic.notation.atoms import FAULT, GROUP, NAME, SIGN, WORD, Atom, Row, has_sign
from symbolic.notation.vocabulary import GIVEN, SIGNS, TRANSPOSES
from symbolic.notes.form.reach import (
    INTEGRAL,
    LONGEST_BODY,
    Binder,
    binder_at,
    is_differential,
    name_of,
    names_in,
)

INDICES = frozenset({*"ijklmnt", r"\ell"})
_BETWEEN_ARGUMENTS = (",", ";", *GIVEN)
_NEED_NO_RANGE = (r"\sum", r"\prod", r"\forall", r"\exists")
_LIKE_OPERATORS = (r"\Sigma", r"\Pi", r"\mathbb{E}", r"\mathrm{E}", r"\mathbf{E}", "E", r"\forall")
_WORD = re.compile(r"(?=[a-zA-Z]*[aeiou])[a-zA-Z][a-z]{3,}|in|int|lin")
_MOST_OPEN = 12  # operators that reach one place


class Use(NamedTuple):
    """One place at which a letter stands."""

    name: str
    atom: Atom
    binder: Binder | None
    is_held: bool  # something else may bind it: a set's braces, an evaluation, a bare sum
    is_called: bool  # a bracket follows it
    is_raised: bool  # it is a whole superscript
    owner: Atom | None  # the letter or bracket in whose subscript it stands
    call: Row  # the function and its bracket, if it is a whole argument
    within: tuple[Binder, ...]  # the operators in whose body it stands

    @property
    def is_subscript(self) -> bool:
        """Is it a usual index of a letter, and no part of a label such as "mf"?"""
        if self.owner is None or self.owner.kind != NAME or self.name.rstrip("'") not in INDICES:
            return False
        letters = [atom.text for atom in self.owner.sub if atom.kind == NAME]
        is_word = not set(letters) <= INDICES or _WORD.fullmatch("".join(letters))
        return not is_word or has_sign(self.owner.sub, ",+-")


class _Setting(NamedTuple):
    """What surrounds an atom."""

    binders: tuple[Binder, ...] = ()
    within: tuple[Binder, ...] = ()
    held: frozenset[str] = frozenset()
    owner: Atom | None = None
    call: Row = ()
    is_raised: bool = False

    def holding(self, names: set[str]) -> "_Setting":
        return self._replace(held=self.held | names) if names else self


class _Open(NamedTuple):
    """An operator earlier in the row."""

    binder: Binder
    start: int
    end: int  # the last place of its body

    def reaches(self, place: int) -> bool:
        """Only a differential at its end shows how far an operator goes."""
        body = self.binder.body
        is_closed = self.binder.job == INTEGRAL and body and not is_differential(body, 0)
        return place <= self.end or not is_closed


class Letters:
    r"""The letters of a row.

    >>> from symbolic.notation.layout import lay_out
    >>> list(Letters(lay_out(r"\sum_{i=1}^n a_{ij} + \int f(t) dt")).free)
    ['n', 'a', 'j', 'f']
    """

    def __init__(self, row: Row) -> None:
        self.row = row
        self.rows: list[Row] = []  # at any depth
        self.uses: list[Use] = []
        self.binders: list[Binder] = []
        self.is_plain = True  # nothing in it may hide a letter
        self._walk(row, _Setting())
        self.names = {use.name for use in self.uses}
        self.free: dict[str, list[Use]] = {}
        for use in self.uses:
            if use.binder is None:
                self.free.setdefault(use.name, []).append(use)

    def inside(self, binder: Binder) -> list[Use]:
        return [use for use in self.uses if any(other is binder for other in use.within)]

    def _walk(self, row: Row, outer: _Setting) -> None:
        self.rows.append(row)
        here = outer = outer.holding(_held_throughout(row)) if row[1:] else outer
        opened: list[_Open] = []
        for place, atom in enumerate(row):
            if (atom.kind == WORD or atom.sup) and (binder := binder_at(row, place)):
                self.binders.append(binder)
                new = _Open(binder, place, place + len(binder.body))
                opened = [*_still_open(opened, new), new]
            elif opened and atom.text == r"\\":  # a new line of a table
                opened, here = [], outer
            if opened:
                binders = (o.binder for o in opened if o.reaches(place))
                within = (o.binder for o in opened if o.start < place <= o.end)
                here = here._replace(
                    binders=(*outer.binders, *binders), within=(*outer.within, *within)
                )
            here = here.holding(_held_from(row, place))
            if (name := name_of(atom)) and not is_differential(row, place):
                self.uses.append(_use(name, row, place, here))
            elif is_unknown(atom):
                self.is_plain = False
            if atom.sub or atom.sup or atom.items or atom.under:
                for inner, setting in _insides(row, place, here._replace(call=(), is_raised=False)):
                    self._walk(inner, setting)


def is_unknown(atom: Atom) -> bool:
    """Is it a command that could print anything, or a place that could not be laid out?"""
    is_command = atom.kind == SIGN and atom.text[1:2].isalpha() and atom.text not in SIGNS
    return is_command or atom.kind == FAULT


def _use(name: str, row: Row, place: int, here: _Setting) -> Use:
    before = row[place - 1].text if place else ","
    after = row[place + 1].text if place + 1 < len(row) else ","
    binders = (b for b in reversed(here.binders) if name in map(name_of, b.variables))
    return Use(
        name,
        row[place],
        next(binders, None) if here.binders else None,
        name in here.held or before in (r"\Delta", r"\delta"),
        after in ("(", "["),
        here.is_raised and len(row) == 1,
        here.owner,
        here.call if before in _BETWEEN_ARGUMENTS and after in _BETWEEN_ARGUMENTS else (),
        here.within,
    )


def _insides(row: Row, place: int, here: _Setting) -> Iterator[tuple[Row, _Setting]]:
    atom = row[place]
    if atom.sub:
        yield atom.sub, here._replace(owner=None if atom.kind == WORD else atom)
    only = atom.sup[0] if len(atom.sup) == 1 and atom.kind != WORD else None
    if only and only.kind == GROUP and atom.kind == NAME:  # the i of x^{(i)} is an index
        yield atom.sup, here._replace(owner=atom)
    elif atom.sup and not (only and only.text in TRANSPOSES):
        yield atom.sup, here._replace(is_raised=True)
    if atom.items:
        is_bracket = atom.kind == GROUP and atom.text in "(["
        is_call = is_bracket and place > 0 and row[place - 1].kind in (NAME, WORD)
        inside = here._replace(call=row[place - 1 : place + 1]) if is_call else here
        yield atom.items, inside.holding(_held_inside(atom, is_call))
    if atom.under:
        yield atom.under, here


def _still_open(opened: Sequence[_Open], new: _Open) -> Sequence[_Open]:
    """In a later summand, a new sum over i ends the old one and those inside it."""
    names = set(map(name_of, new.binder.variables))
    for count, old in enumerate(opened):
        if old.end < new.start and not names.isdisjoint(map(name_of, old.binder.variables)):
            return opened[:count]
    return opened[-_MOST_OPEN:]


def _held_throughout(row: Row) -> set[str]:
    """All the letters of a row that has an evaluation bar, and those of a word in italics."""
    if any(atom.sub and atom.kind == SIGN and atom.text == "|" for atom in row):
        return names_in(row)
    typed = "".join(a.text if a.kind == NAME and len(a.text) == 1 else " " for a in row)
    words = (found for found in _WORD.finditer(typed) if len(found[0]) > 3)
    return {n for w in words if _is_unbroken(row[w.start() : w.end()]) for n in w[0]}


def _is_unbroken(letters: Row) -> bool:
    return letters[-1].start - letters[0].start == len(letters) - 1


def _held_inside(group: Atom, is_call: bool) -> set[str]:
    r"""The letters that [F(x)]_a^b, \{x : ...\}, an average or a transform L[f(t)] may bind."""
    if group.kind == GROUP and (group.sub or group.text in (r"\{", r"\langle")):
        return names_in((*group.items, *group.sub))
    if is_call and group.text == "[":
        return names_in([atom for atom in group.items if atom.text == "("]) - {"i", "j", "k"}
    return set()


def _held_from(row: Row, place: int) -> set[str]:
    r"""The letters that \sum_{i<j}, \sum_{x_j}, E_x, dF(x) or a bare sum may bind from here on."""
    atom = row[place]
    if atom.text in _NEED_NO_RANGE and _has_no_index(atom.sub):
        return names_in(row[place : place + LONGEST_BODY])
    if atom.sub and (atom.kind == WORD or atom.text in _LIKE_OPERATORS):
        has_start = atom.kind == WORD and [a.text for a in atom.sub[1:2]] == ["="]
        return names_in(atom.sub[:1] if has_start else atom.sub)
    if is_differential(row, place):
        return names_in([a for a in row[place + 1 : place + 3] if a.kind == GROUP])
    return set()


def _has_no_index(sub: Row) -> bool:
    """Is there nothing under an operator but a number, or a word such as "links"?"""
    return not names_in(sub) or (len(sub) > 3 and all(map(name_of, sub)))
