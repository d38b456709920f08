"""One whole formula as chains of sides and relation signs, with their conditions and remarks.

Only signs outside every bracket divide a formula. A row that starts with a relation or an operator
goes on from the row before; a row with its own left side starts afresh.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from symbolic.notation.atoms import (
    GROUP,
    NAME,
    SIGN,
    TABLE,
    TEXT,
    WORD,
    Atom,
    Row,
    cut,
    has_sign,
    is_relation,
    source,
    span_of,
)
from symbolic.notation.context import NO_CONTEXT, Context
from symbolic.notation.layout import lay_out
from symbolic.notation.parsing import all_readings
from symbolic.notation.reader import Reader, conditions
from symbolic.notation.reader.state import END
from symbolic.notation.vocabulary import CONDITION_WORDS, JOINING_WORDS, RELATION_SIGNS
from symbolic.terms import Term, UnreadableError

_ARROWS = {r"\implies": "implies", r"\iff": "iff", r"\Leftarrow": "text", r"\impliedby": "text"}
_BREAKS = _ARROWS | {",": ",", ";": ",", ".": ",", ":": "text", r"\quad": ",", r"\\": "row"}
_BREAKS |= {r"\forall": "for", r"\land": "and", r"\lor": "or", r"\because": "text"}
_DIVIDERS = frozenset({*_BREAKS, "&", r"\label"})
_OPERATORS = frozenset({"+", "-", r"\pm", r"\mp", r"\cdot", r"\times", "/", "*"})
_LIMITING = ("<", ">", r"\le", r"\ge", r"\ne", r"\in", r"\to")
_WEAK = ("", "row", ",")  # joints that a stronger one beside them replaces


class Side(NamedTuple):
    """A side of a relation, or a condition. With neither term nor error, nothing was written."""

    span: tuple[int, int]
    term: Term | None
    error: UnreadableError | None
    tokens: Row
    after: Atom = END  # the relation sign before it, which makes (0, 1) a set or N(0, 1) a law

    def read_by(self, reader: Reader) -> Term:
        if (
            self.after is END
            and has_sign(self.tokens, ",")
            and not any(map(is_relation, self.tokens))
        ):
            return conditions.any_member(reader, self.tokens)
        if self.after is END:
            return reader.anything(self.tokens)
        return conditions.side(reader, self.tokens, self.after)

    def read(self, context: Context) -> Side:
        """The same side as read in another context."""
        return self.taken_by(Reader(context))

    def taken_by(self, reader: Reader) -> Side:
        if not self.tokens and self.after is END:
            return self
        try:
            return Side(self.span, self.read_by(reader), None, self.tokens, self.after)
        except UnreadableError as error:
            return Side(self.span, None, error.with_traceback(None), self.tokens, self.after)

    def readings(self, context: Context) -> list[Term]:
        """Every reading, the likeliest first; none if it cannot be read."""
        try:
            return all_readings(self.read_by, context)
        except UnreadableError:
            return []


class Sign(NamedTuple):
    relation: str  # one of operations.RELATIONS, or "other"
    span: tuple[int, int]
    defines: bool = False  # :=, \equiv, or "def" over the sign
    reversed: bool = False  # =: defines its right side
    note: str = ""  # what stands over it
    text: str = "="  # its canonical LaTeX


class Statement(NamedTuple):
    sides: tuple[Side, ...]
    signs: tuple[Sign, ...]
    conditions: tuple[Side, ...] = ()  # what follows "for", "if", "where" or \forall
    remarks: tuple[str, ...] = ()
    joint: str = ""  # to the statement before: "row", ",", "and", "or", "implies", "iff" or "text"
    labels: tuple[str, ...] = ()

    def read(self, context: Context) -> Statement:
        """The same statement as read in another context."""
        return self._replace(
            sides=tuple(side.read(context) for side in self.sides),
            conditions=tuple(side.read(context) for side in self.conditions),
        )


def split(text: str, context: Context = NO_CONTEXT) -> list[Statement]:
    r"""The statements of one formula. A side that cannot be read carries its error.

    >>> [(len(s.sides), s.joint) for s in split(r"a &= b \\ &= c \quad\text{and}\quad d < \foo")]
    [(3, ''), (2, 'and')]
    """
    return [statement.read(context) for statement in unread_statements(text, context)]


class _Draft:
    def __init__(self, joint: str) -> None:
        self.joint = joint
        self.atoms: list[Atom] = []
        self.conditions: list[list[Atom]] = []
        self.remarks: list[str] = []
        self.labels: list[str] = []

    def statements(self) -> list[Statement]:
        """One statement, or one for each subject of "x, y > 0"."""
        pieces, signs = cut(self.atoms, RELATION_SIGNS)
        if _enumerates(pieces, signs):
            first, last = pieces[1][0], pieces[1][-1]
            signs = [signs[0].but(text=r"\in")]
            pieces[1] = [Atom(GROUP, r"\{", first.start, last.end, pieces[1], r"\}")]
        subjects = cut(pieces[0], ",")[0]
        if has_sign(pieces[0], (r"\dots",)):
            subjects = [pieces[0]]
        rest = [_side(piece, sign, sign) for piece, sign in zip(pieces[1:], signs, strict=True)]
        stated = tuple(_side(row, END, END) for row in self.conditions if row)
        return [
            Statement(
                (_side(subject, END, signs[0] if signs else END), *rest),
                tuple(map(_sign, signs)),
                stated,
                tuple(self.remarks),
                "," if place else self.joint,
                tuple(self.labels),
            )
            for place, subject in enumerate(subjects)
        ]


def _side(row: Row, after: Atom, near: Atom) -> Side:
    return Side(span_of(row) if row else (near.start, near.start), None, None, row, after)


def _sign(atom: Atom) -> Sign:
    marked = bool(atom.note) and re.search(r"def|\\triangle|\\Delta", atom.note) is not None
    defines = atom.text in (":=", "=:", r"\equiv") or (marked and atom.text == "=")
    relation = RELATION_SIGNS[atom.text]
    return Sign(relation, (atom.start, atom.end), defines, atom.text == "=:", atom.note, atom.text)


def unread_statements(text: str, context: Context) -> list[Statement]:
    row, drafts = lay_out(text, context.macros), [_Draft("")]
    if row and not any(
        atom.kind in (TEXT, TABLE)
        or atom.text in _DIVIDERS
        or (atom.kind == GROUP and atom.items and atom.items[0].kind == TABLE)
        for atom in row
    ):
        drafts[0].atoms = row
        return drafts[0].statements()
    for joint, words, piece in _pieces(_flattened(row)):
        _place(drafts, joint, words, piece)
    kept: list[_Draft] = []
    for draft in drafts:
        if kept and _limits(draft, kept[-1]):
            kept[-1].conditions += [draft.atoms, *draft.conditions]
            kept[-1].remarks += draft.remarks
            kept[-1].labels += draft.labels
        elif draft.atoms:
            kept.append(draft)
    return [statement for draft in kept for statement in draft.statements()]


def _flattened(row: Row) -> list[Atom]:
    """The row, with the rows of an array of equations let out."""
    result: list[Atom] = []
    for atom in row:
        table = atom.items[0] if atom.kind == GROUP and len(atom.items) == 1 else atom
        opens_row = not result or result[-1].text in _BREAKS
        if (
            table.kind == TABLE
            and ((table is atom and atom.text == "array") or opens_row)
            and any(map(is_relation, table.items))
        ):
            result += _flattened(table.items)
        else:
            result.append(atom)
    return result


def _joint(row: Row, place: int) -> str | None:
    """How the atom at `place` divides the row, if it does."""
    atom = row[place]
    before, after = (
        row[place - 1] if place else END,
        row[place + 1] if place + 1 < len(row) else END,
    )
    if atom.kind == SIGN:
        if atom.text == "&":
            return "," if before.text == "&" and not is_relation(after) else None
        return _BREAKS.get(atom.text)
    if (
        atom.kind == GROUP
        and atom.text in "(["
        and before.text in (r"\quad", "&")
        and after.text in ("", r"\\", ".", ",", r"\label")
        and before is not END
    ):
        wordy = atom.items and all(
            a.kind == TEXT or a.text.startswith(r"\mathrm") for a in atom.items[:1]
        )
        aside = before.text == r"\quad" and place > 1 and row[place - 2].kind != SIGN
        if any(map(is_relation, atom.items)) and not wordy:
            return "aside"
        return "remark" if wordy or (aside and len(atom.items) == 1) else None
    is_word = (
        atom.kind == NAME
        and atom.text.startswith(r"\mathrm{")
        and len(atom.text) > 11
        and not atom.scripted
    )
    if is_word and before.text == r"\quad" and after.text in ("", r"\\", r"\quad", ":"):
        return "text"
    if atom.kind != TEXT:
        return None
    words = atom.text.lower().strip(",.:;() ")
    if words in CONDITION_WORDS or words in JOINING_WORDS:
        return "for" if words in CONDITION_WORDS else JOINING_WORDS[words]
    after = row[place + 2] if after.text == "&" and place + 2 < len(row) else after
    if (
        any(is_relation(a) or (a.kind == SIGN and a.text in _OPERATORS) for a in (before, after))
        and not words.startswith(("for ", "if ", "where "))
        and (before.kind in (SIGN, WORD))
    ):
        return None  # it names a quantity
    return "text"


def _pieces(row: Row) -> list[tuple[str, list[Atom], list[Atom]]]:
    """Each run of mathematics, with its joint to the run before and the words and labels between."""
    pieces: list[tuple[str, list[Atom], list[Atom]]] = [("", [], [])]
    for place, atom in enumerate(row):
        joint = _joint(row, place)
        before, words, atoms = pieces[-1]
        if atom.text == r"\label" and atom.kind == SIGN:
            words.append(atom)
        elif joint == "aside":
            pieces += [("for", [], list(atom.items)), ("", [], [])]
        elif joint is None:
            if atom.text != "&" or atom.kind != SIGN:
                atoms.append(atom)
        else:
            if atoms:
                pieces.append(("", [], []))
                before, words, atoms = pieces[-1]
            stronger = (before in _WEAK and (joint not in _WEAK or before != "row")) or joint in (
                "for",
                "where",
            )
            joint = "text" if joint == "remark" else joint
            pieces[-1] = (joint if stronger else before, [*words, atom], atoms)
    return pieces


def _place(drafts: list[_Draft], joint: str, between: list[Atom], piece: list[Atom]) -> None:
    draft = drafts[-1]
    draft.remarks += [_words(atom) for atom in between if atom.kind != SIGN]
    breaks = {atom.text for atom in between if atom.kind == SIGN} - {r"\label"}
    commas = [a for a in between if a.text in (",", ";")][:1]
    last = draft.conditions[-1] if draft.conditions else draft.atoms
    only_space = breaks <= {r"\\", r"\quad", "&"} and all(a.kind == SIGN for a in between)
    if not piece:
        pass
    elif (
        ":" in breaks
        and draft.atoms
        and not any(map(is_relation, draft.atoms))
        and draft.atoms[0].kind == NAME
        and len(draft.atoms) == 1
    ):
        draft.remarks.append(source(draft.atoms))  # the H_0 of "H_0: a = b"
        draft.atoms = piece
    elif not draft.atoms and joint != "for":
        draft.atoms = piece
        draft.joint = draft.joint or (joint if joint in ("implies", "iff") else "")
    elif (
        is_relation(piece[0])
        and (r"\\" in breaks or only_space)
        and joint not in ("implies", "iff")
    ):
        repeated = bool(draft.atoms) and draft.atoms[-1].text == piece[0].text
        draft.atoms += piece[repeated:]
    elif last and only_space and _runs_on(last, piece, r"\\" in breaks):
        last += piece[last[-1].text == piece[0].text and piece[0].text in _OPERATORS - {"-"} :]
    elif joint in ("for", "where"):
        draft.conditions.append(piece)
    elif draft.conditions and (joint in (",", "and", "or") and r"\\" not in breaks) and draft.atoms:
        last += [
            Atom(SIGN, r"\lor" if joint == "or" else ",", piece[0].start, piece[0].start),
            *piece,
        ]
    elif commas and r"\\" not in breaks and joint == "," and _is_list(draft.atoms, piece):
        draft.atoms += [commas[0], *piece]
    elif draft.atoms:
        drafts.append(draft := _Draft(joint or ","))
        draft.atoms = piece
    else:
        draft.atoms = piece
    draft.labels += [atom.note for atom in between if atom.text == r"\label"]


def _words(atom: Atom) -> str:
    if atom.kind == GROUP:
        return " ".join(_words(item) for item in atom.items)
    return atom.text.removeprefix(r"\mathrm{").removesuffix("}")


def _runs_on(before: Row, piece: Row, new_row: bool) -> bool:
    """Is a side wrapped here? A row "-a = b" has a left side of its own."""
    if before[-1].kind == SIGN and (before[-1].text in _OPERATORS or is_relation(before[-1])):
        return True
    states = any(map(is_relation, piece))
    if piece[0].kind == SIGN and piece[0].text in _OPERATORS:
        return piece[0].text != "-" or not states or not any(map(is_relation, before))
    return (
        (
            not states
            and any(map(is_relation, before))
            and (new_row or len(piece) > 1 or piece[0].text == r"\mathrm{d}")
        )
        or before[-1].kind == WORD
        or (piece[0].text in ("d", r"\mathrm{d}") and not states)
    )


def _limits(draft: _Draft, claim: _Draft) -> bool:
    r"""Is `draft` the "x > 0" or "i = 1, ..., n" that follows a claim?"""
    own_sides, own_signs = cut(claim.atoms, RELATION_SIGNS)
    sides, signs = cut(draft.atoms, RELATION_SIGNS)
    if draft.joint != "," or not own_signs or not signs:
        return False
    is_condition = all(s.text in _LIMITING for s in own_signs) and any(map(_is_subject, own_sides))
    if _enumerates(sides, signs):
        return _is_subject(sides[0])
    limiting = all(sign.text in _LIMITING for sign in signs)
    return (
        limiting and any(map(_is_subject, sides)) and not (is_condition and len(claim.atoms) <= 5)
    )


def _is_subject(side: Row) -> bool:
    return all(
        len(p) == 1 and (p[0].kind == NAME or p[0].text in (r"\lvert", r"\dots"))
        for p in cut(side, ",")[0]
    )


def _enumerates(sides: list[list[Atom]], signs: list[Atom]) -> bool:
    return len(signs) == 1 and signs[0].text == "=" and has_sign(sides[1], ",")


def _is_list(before: Row, piece: Row) -> bool:
    """Do the commas of "x, y > 0" or "i = 1, ..., n" stand within one statement?"""
    return not any(map(is_relation, before)) or (
        not any(map(is_relation, piece))
        and (
            piece[0].text == r"\dots"
            or (len(piece) <= 3 and piece[0].kind != NAME)
            or before[-1].text == r"\dots"
        )
    )
