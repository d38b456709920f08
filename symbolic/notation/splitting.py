"""One whole formula as statements, with their conditions and remarks.

A row that starts with a relation or an operator goes on from the row before; a row with its own
left side starts afresh.
"""

from __future__ import annotations

import re
from itertools import pairwise

from symbolic.notation.atoms import (
    BETWEEN_ROWS,
    GROUP,
    NAME,
    NUMBER,
    SIGN,
    TEXT,
    WORD,
    Atom,
    Row,
    cut,
    everything,
    has_sign,
    is_relation,
    source,
    span_of,
)
from symbolic.notation.context import NO_CONTEXT, Context
from symbolic.notation.joints import OPERATORS, Run, runs
from symbolic.notation.layout import lay_out
from symbolic.notation.lettering import word_of
from symbolic.notation.reader import congruences
from symbolic.notation.reader.numbers import is_cut_short
from symbolic.notation.reader.state import END
from symbolic.notation.statements import Side, Sign, Statement
from symbolic.notation.vocabulary import DIFFERENTIALS, GIVEN, RELATION_SIGNS

_LIMITING = ("<", ">", r"\le", r"\ge", r"\ne", r"\in", r"\to")
_BESIDE_DOTS = {"=": r"\approx", r"\ne": r"\napprox"}
_BESIDE_DOTS |= dict.fromkeys(("<", r"\le"), r"\lesssim") | dict.fromkeys((">", r"\ge"), r"\gtrsim")
_EQUAL = ("=", r"\equiv")
_MOST_SUBJECTS = 26
_ARROWS = ("implies", "iff")


def split(text: str, context: Context = NO_CONTEXT) -> list[Statement]:
    r"""The statements of one formula. A side that cannot be read carries its error.

    >>> [(len(s.sides), s.joint) for s in split(r"a &= b \\ &= c \quad\text{and}\quad d < \foo")]
    [(3, ''), (2, 'and')]
    """
    return [statement.read(context) for statement in unread_statements(text)]


def unread_statements(text: str) -> list[Statement]:
    return _statements(lay_out(text))


def _statements(row: Row) -> list[Statement]:
    drafts = [_Draft("")]
    apart: list[Statement] = []  # those of the prose between rows
    for run in runs(row):
        for atom in run.between:
            apart += _in_prose(atom) if atom.note == BETWEEN_ROWS else ()
        drafts[-1].remarks += [_words(atom) for atom in run.between if atom.kind != SIGN]
        opens_a_row = has_sign(run.between, (r"\\",))
        if run.atoms and opens_a_row and is_relation(run.atoms[0]):
            _resume_chain(drafts)
        if run.atoms and not drafts[-1].takes(run):
            drafts.append(_Draft(run.joint or ",", run.atoms))
            margin = cut(run.between, (r"\\",))[0][-1]
            is_remark = has_sign(margin, "&") and any(atom.kind == TEXT for atom in margin)
            drafts[-1].is_aside = (is_remark or not opens_a_row) and run.joint not in _ARROWS
    kept: list[_Draft] = []
    for draft in drafts:
        if kept and draft.limits(kept[-1]):
            kept[-1].conditions += [draft.atoms, *draft.conditions]
            kept[-1].remarks += draft.remarks
        elif draft.atoms:
            kept.append(draft)
    for later, draft in pairwise(kept[::-1]):
        draft.share_modulus(later)
    statements = [statement for draft in kept for statement in draft.statements()]
    return sorted(statements + apart, key=_end) if apart else statements


def _in_prose(words: Atom) -> list[Statement]:
    found = (statement for formula in words.items for statement in _statements(formula.items))
    return [statement._replace(joint=statement.joint or "text") for statement in found]


def _end(statement: Statement) -> int:
    return statement.sides[-1].span[1]


def _resume_chain(drafts: list[_Draft]) -> None:
    r"""In "a &= b + c, \quad t = 2 \\ &= d" the new row goes on from b + c, not from the aside."""
    place = next(k for k in reversed(range(len(drafts))) if not drafts[k].is_aside)
    chain = drafts[place].atoms
    is_finished = len(chain) > 1 and chain[-1].kind == NUMBER and is_relation(chain[-2])
    if is_finished and sum(map(is_relation, drafts[-1].atoms)) > 1:
        return  # the aside is a calculation of its own
    if _states(chain) and (_states(chain[2:]) or len(list(everything(chain))) > 3):  # not a = 1
        drafts.append(drafts.pop(place))


class _Draft:
    def __init__(self, joint: str, atoms: Row = ()) -> None:
        self.joint = joint
        self.atoms = list(atoms)
        self.has_relation, self.scanned = False, 0  # as far as `atoms` has been scanned
        self.conditions: list[list[Atom]] = []
        self.remarks: list[str] = []
        self.is_aside = False  # it stands beside another statement, or under words in the margin

    def takes(self, run: Run) -> bool:
        """Add the run to this statement if it belongs here."""
        joint, atoms = run.joint, run.atoms
        if not self.atoms and joint != "for":
            self.atoms = atoms
            self.joint = self.joint or (joint if joint in _ARROWS else "")
            return True
        self.has_relation = self.has_relation or _states(self.atoms[self.scanned :])
        self.scanned = len(self.atoms)
        breaks = {atom.text for atom in run.between}
        new_row, only_space = r"\\" in breaks, breaks <= {r"\\", r"\quad", "&"} and joint != "for"
        last = self.conditions[-1] if self.conditions else self.atoms
        if ":" in breaks and len(self.atoms) == 1 and self.atoms[0].kind == NAME:
            self.remarks.append(source(self.atoms))  # the H_0 of "H_0: a = b"
            self.atoms, self.scanned = atoms, 0
        elif is_relation(atoms[0]) and (new_row or only_space) and joint not in _ARROWS:
            _extend(self.atoms, atoms)
        elif last and only_space and _runs_on(last, atoms, new_row):
            _extend(last, atoms)
        elif joint in ("for", "where"):
            self.conditions.append(atoms)
        elif self.conditions and joint in (",", "and", "or") and not new_row and self.atoms:
            last += [_sign_before(r"\lor" if joint == "or" else ",", atoms), *atoms]
        elif (
            joint == ","
            and not breaks.isdisjoint(",;")
            and (not self.has_relation or _is_value(self.atoms, atoms))
        ):
            self.atoms += [_sign_before(",", atoms), *atoms] if self.atoms else atoms
        elif not self.atoms:  # the conditions came first
            self.atoms = atoms
        else:
            return False
        return True

    def limits(self, claim: _Draft) -> bool:
        """Is this the "x > 0" or "i = 1, ..., n" that follows a claim?"""
        if self.joint != ",":
            return False
        sides, signs = cut(self.atoms, RELATION_SIGNS)
        if _enumerates(sides, signs):
            return _states(claim.atoms) and _is_subject(sides[0])
        is_peer = len(claim.atoms) <= 5 and _is_bound(claim.atoms)
        return _states(claim.atoms) and _is_bound(self.atoms) and not is_peer

    def share_modulus(self, later: _Draft) -> None:
        """A "(mod n)" at the end of a list of equations is for all of them."""
        last = later.atoms[-1]
        if last.kind == GROUP and congruences.is_modulus(last) and later.joint in (",", "and"):
            (left, *_), signs = cut(self.atoms, RELATION_SIGNS)
            is_calculation = signs and len(left) > 1 and all(s.text in _EQUAL for s in signs)
            if is_calculation and not any(map(congruences.is_modulus, self.atoms)):
                end = self.atoms[-1].end
                self.atoms = [*self.atoms, last.but(start=end, end=end)]

    def statements(self) -> list[Statement]:
        """One statement, or one for each subject of "x, y > 0"."""
        (left, *sides), signs = cut(self.atoms, RELATION_SIGNS)
        if sides and [atom.text for atom in sides[-1][-2:]] == [",", r"\dots"]:
            is_list = signs[-1].text == "=" and has_sign(sides[-1][:-2], ",")
            sides[-1] = sides[-1] if is_list else sides[-1][:-2]  # more statements like this one
        if len(signs) == 1 and signs[0].text == r"\perp":  # independence has no sides to compare
            left, sides, signs = self.atoms, [], []
        elif _enumerates([left, *sides], signs) and any(a.kind == NAME for a in everything(left)):
            signs = [signs[0].but(text=r"\in")]
            sides = [[Atom(GROUP, r"\{", *span_of(sides[0]), sides[0], r"\}")]]
        (left, *sides), signs = congruences.as_remainders([left, *sides], signs)
        if has_sign(self.atoms, (r"\dots",)):
            signs = _as_approximate([left, *sides], signs)
        subjects = _subjects(left) if signs or not _states(left) else [left]
        rest = [_side(side, sign, sign) for side, sign in zip(sides, signs, strict=True)]
        links, near = tuple(map(_sign, signs)), signs[0] if signs else END
        conditions = tuple([_side(row, END, END) for row in self.conditions])
        return [
            Statement(
                (_side(subject, END, near), *rest),
                links,
                conditions,
                tuple(self.remarks),
                "," if place else self.joint,
            )
            for place, subject in enumerate(subjects)
        ]


def _as_approximate(sides: list[list[Atom]], signs: list[Atom]) -> list[Atom]:
    r"""Beside digits that are cut short, as in 3.14\dots, a comparison is approximate."""
    is_cut = [any(is_cut_short(side[k : k + 3]) for k in range(len(side))) for side in sides]
    return [
        sign.but(text=_BESIDE_DOTS.get(sign.text, sign.text)) if any(is_cut[k : k + 2]) else sign
        for k, sign in enumerate(signs)
    ]


def _subjects(left: list[Atom]) -> list[list[Atom]]:
    """The x and y of "x, y > 0". Dots keep a list whole, and so does the comma of 1,5."""
    pieces = cut(left, ",")[0]
    if len(pieces) == 1 or len(pieces) > _MOST_SUBJECTS or has_sign(left, (r"\dots", *GIVEN)):
        return [left]
    is_decimal = any(
        a and b and a[-1].kind == b[0].kind == NUMBER and a[-1].end + 1 == b[0].start
        for a, b in pairwise(pieces)
    )
    return [left] if is_decimal else pieces


def _side(row: Row, after: Atom, near: Atom) -> Side:
    return Side(span_of(row) if row else (near.start, near.start), None, None, row, after)


def _sign(atom: Atom) -> Sign:
    marked = atom.text == "=" and atom.note and re.search(r"def|\\triangle|\\Delta", atom.note)
    defines = atom.text in (":=", "=:", r"\equiv") or bool(marked)
    relation = RELATION_SIGNS[atom.text]
    return Sign(relation, (atom.start, atom.end), defines, atom.note, atom.text)


def _sign_before(text: str, row: Row) -> Atom:
    return Atom(SIGN, text, row[0].start, row[0].start)


def _words(atom: Atom) -> str:
    if atom.kind == GROUP:
        return " ".join(map(_words, atom.items))
    return word_of(atom.text)


def _states(row: Row) -> bool:
    return any(map(is_relation, row))


def _extend(row: list[Atom], more: Row) -> None:
    """A sign that ends one row counts once if it is repeated, or another relation follows."""
    if row and is_relation(row[-1]) and is_relation(more[0]):
        row.pop()
    repeated = row and more[0].kind == SIGN and row[-1].text == more[0].text != "-"
    row += more[1:] if repeated else more


def _runs_on(before: Row, row: Row, new_row: bool) -> bool:
    """Is a side wrapped here? A row "-a = b" has a left side of its own."""
    if before[-1].text in OPERATORS or is_relation(before[-1]) or before[-1].kind == WORD:
        return True
    if congruences.is_modulus(row[0]):
        return True
    if row[0].text in OPERATORS:
        return row[0].text != "-" or not (_states(row) and _states(before))
    is_more = row[0].text in DIFFERENTIALS or ((new_row or len(row) > 1) and _states(before))
    return is_more and not _states(row)


def _is_value(before: Row, row: Row) -> bool:
    """Is it one more of the values in "i = 1, ..., n"?"""
    return not _states(row) and (
        (len(row) <= 3 and row[0].kind != NAME) or before[-1].text == r"\dots"
    )


def _is_bound(row: Row) -> bool:
    """Does it only limit some names, as "0 < x" and "|r| < 1" do?"""
    sides, signs = cut(row, RELATION_SIGNS)
    return bool(signs) and all(s.text in _LIMITING for s in signs) and any(map(_is_subject, sides))


def _is_subject(side: Row) -> bool:
    pieces = cut(side, ",")[0]
    return all(
        len(p) == 1 and (p[0].kind == NAME or p[0].text in (r"\lvert", r"\dots")) for p in pieces
    )


def _enumerates(sides: list[list[Atom]], signs: list[Atom]) -> bool:
    return len(signs) == 1 and signs[0].text == "=" and has_sign(sides[1], ",")
