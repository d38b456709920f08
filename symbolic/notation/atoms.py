"""A formula as it looks on the page: a row of atoms, each with its scripts and its insides."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import pairwise, takewhile

from symbolic.notation.vocabulary import CLOSING, RELATION_SIGNS
from symbolic.terms import UnreadableError
from symbolic.terms.formal import BracketError

# The kinds of atom, and what `text` is for each.
NAME = "name"  # a letter or upright word in canonical LaTeX
NUMBER = "number"  # its digits
WORD = "word"  # an operator such as log or \sum
TEXT = "text"  # prose; between rows, `items` has its formulas, each as a group
SIGN = "sign"  # any other symbol; `note` is what stands over it, its size, or its braces
GROUP = "group"  # the opening bracket; `note` is the closing one, `items` the inside
STACKED = "stacked"  # \frac, \binom, \sqrt or \pmod on `items` and `under`; `note` is the spelling
TABLE = "table"  # an environment's name; `items` has its & and \\ signs
UNIT = "unit"  # a unit of measurement, spelt as an upright name
FAULT = "fault"  # why this place cannot be read; `note` is what was typed there

ROWS = "aligned"  # the name of any table whose rows are formulas
PRESCRIPT = r"\prescript"  # the note on scripts that stand before their `items`
BETWEEN_ROWS = r"\intertext"  # the note on prose that stands between two rows


class Atom:
    """Filled in while a formula is laid out, and never changed after."""

    __slots__ = (
        "end",
        "gap",
        "items",
        "kind",
        "note",
        "primes",
        "raised",
        "start",
        "sub",
        "sup",
        "text",
        "under",
    )

    def __init__(
        self, kind: str, text: str, start: int, end: int, items: Row = (), note: str = ""
    ) -> None:
        self.kind, self.text, self.start, self.end = kind, text, start, end
        self.items, self.note = items, note
        self.under: Row = ()
        self.sub: Row = ()
        self.sup: Row = ()
        self.primes = 0
        self.raised = end  # where its superscript starts
        self.gap = 0  # the width in mu of the spaces, such as \, that are set before it

    def __repr__(self) -> str:
        return source_with_faults([self])

    @property
    def scripted(self) -> bool:
        return bool(self.sub or self.sup or self.primes)

    def but(self, **changes: object) -> Atom:
        """A copy with some fields changed."""
        copy = Atom(self.kind, self.text, self.start, self.end, self.items, self.note)
        copy.under, copy.sub, copy.sup = self.under, self.sub, self.sup
        copy.primes, copy.raised, copy.gap = self.primes, self.raised, self.gap
        for field, value in changes.items():
            setattr(copy, field, value)
        return copy


Row = Sequence[Atom]


def span_of(row: Row) -> tuple[int, int]:
    return (row[0].start, max(row[0].start, row[0].end, row[-1].end)) if row else (0, 0)


def unreadable(message: str, *atoms: Atom) -> UnreadableError:
    return UnreadableError(message, span_of(atoms))


def is_relation(atom: Atom) -> bool:
    return atom.kind == SIGN and atom.text in RELATION_SIGNS


def has_sign(row: Row, signs: Container[str]) -> bool:
    for atom in row:  # noqa: SIM110 - much quicker than a generator on short rows
        if atom.kind == SIGN and atom.text in signs:
            return True
    return False


def cut(row: Row, signs: Container[str]) -> tuple[list[list[Atom]], list[Atom]]:
    """The pieces of a row between some signs, and those signs."""
    pieces: list[list[Atom]] = [[]]
    found = []
    for atom in row:
        if atom.kind == SIGN and atom.text in signs:
            found.append(atom)
            pieces.append([])
        else:
            pieces[-1].append(atom)
    return pieces, found


def everything(row: Row) -> Iterator[Atom]:
    """Every atom at any depth."""
    for atom in row:
        yield atom
        for inner in (atom.sub, atom.sup, atom.items, atom.under):
            if inner:
                yield from everything(inner)


def mentions(row: Row, name: str) -> bool:
    """Does the name stand in this row before an operator binds it?"""
    for atom in row:
        is_marked = atom.primes or (atom.sup and atom.sup[0].text == "*")
        if atom.kind == NAME and atom.text == name and not is_marked:
            return True
        binds = atom.kind == WORD and atom.text not in (r"\nabla", r"\partial", "log")
        if binds and name in _bound_by(atom.sub):
            return False
        if any(mentions(inner, name) for inner in (atom.sub, atom.sup, atom.items, atom.under)):
            return True
    return False


def _bound_by(sub: Row) -> list[str]:
    r"""What runs under an operator: i of i = 1; i and j of i, j and 1 \le i < j \le n."""
    if sub and sub[0].kind == NUMBER:
        return [atom.text for atom in sub[1 : max(3, len(sub) - 1)]]
    listed = takewhile(lambda atom: atom.kind == NAME or atom.text == ",", sub)
    return [atom.text for atom in listed]


def source(row: Row) -> str:
    """Canonical LaTeX for a row: two rows that look alike give the same text. A fault is raised."""
    return joined([_source(atom, source) for atom in row])


def source_with_faults(row: Row) -> str:
    """The same for a row that may have faults, each of which stands as it was typed."""
    spelt = (a.but(kind=NAME, text=a.note) if a.kind == FAULT else a for a in row)
    return joined([_source(atom, source_with_faults) for atom in spelt])


def fault_of(atom: Atom) -> UnreadableError:
    """The error that an atom of the kind FAULT stands for."""
    is_bracket = atom.note in CLOSING or atom.note in CLOSING.values()
    return (BracketError if is_bracket else UnreadableError)(atom.text, (atom.start, atom.end))


def joined(parts: Sequence[str]) -> str:
    """Pieces of LaTeX side by side, with a space only where a command would run into a letter."""
    spaced = (
        " " + part
        if part[:1].isalpha() and "\\" in before and before.rpartition("\\")[2].isalpha()
        else part
        for before, part in pairwise(["", *filter(None, parts)])
    )
    return "".join(spaced)


def _source(atom: Atom, source: Callable[[Row], str]) -> str:
    text = atom.text
    if atom.kind == GROUP and not atom.note:  # a bra or a ket
        text += f"{{{source(atom.items)}}}"
    elif atom.kind == GROUP:
        text = joined([text, source(atom.items), atom.note])
    elif atom.kind == STACKED:
        top, bottom = source(atom.items), source(atom.under)
        rest = f"[{bottom}]{{{top}}}" if text == r"\sqrt" else f"{{{top}}}{{{bottom}}}"
        text += rest.removeprefix("[]")
    elif atom.kind == TEXT:
        text = rf"\text{{{text}}}"
    elif atom.kind == WORD and text[0] != "\\":
        text = rf"\mathrm{{{text}}}"
    elif atom.kind == TABLE:
        text = rf"\begin{{{text}}}{source(atom.items)}\end{{{text}}}"
    elif atom.kind == FAULT:
        raise fault_of(atom)
    elif atom.kind == SIGN and (atom.items or atom.note.startswith("{")):
        text += source(atom.items) or atom.note
    sub = f"_{{{source(atom.sub)}}}" if atom.sub else ""
    return text + sub + "'" * atom.primes + (f"^{{{source(atom.sup)}}}" if atom.sup else "")
