"""A reader's place in a row, and its record of what it asked, guessed and learnt."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from symbolic.notation.atoms import (
    FAULT,
    SIGN,
    TEXT,
    Atom,
    Row,
    fault_of,
    source,
    span_of,
    unreadable,
)
from symbolic.notation.brackets import too_deep
from symbolic.notation.context import Context, Question
from symbolic.terms import Apply, LimitError, Look, Symbol, Term, UnreadableError, has, limits
from symbolic.terms.formal import Verbatim
from symbolic.terms.spelling import is_bold

END = Atom(SIGN, "", 0, 0)
_MOST_RETRIES = 2_000  # rows that are read a second way; nested, they could double at each level
_Read = TypeVar("_Read")
Place = tuple[Row, int, int, tuple[str, ...], dict[str, tuple[Term, ...]], bool]


def made(op: str, args: tuple[Term, ...], row: Row, spelling: str = "") -> Term:
    """An operation that stands where `row` does."""
    return Apply(op, args, Look(span_of(row), "", spelling))


def formal(op: str, sign: str, operands: tuple[Term, ...], look: Look) -> Term:
    """A formal part, with the sign that it is written with."""
    return Apply(op, (Verbatim(sign), *operands), look._replace(spelling=""))


def place_of_base(atom: Atom) -> tuple[int, int]:
    """Where an atom stands without its superscript."""
    is_raised_last = atom.sup and not (atom.sub and atom.sub[0].start > atom.sup[0].start)
    return atom.start, atom.raised if is_raised_last else atom.end


def unexpected(atom: Atom) -> UnreadableError:
    if atom.kind == FAULT:
        return fault_of(atom)
    if atom.kind == TEXT:
        return unreadable(f'the words "{atom.text}" stand inside a formula', atom)
    if atom.kind == SIGN and atom.text[1:].isalpha():
        return unreadable(f"{atom.text} is not read here", atom)
    what = source([atom]) if atom.kind == SIGN else "this"
    return unreadable(f"{what} is not expected here", atom)


class State:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.row: Row = (END,)  # always ends in END
        self.at = 0
        self.depth = 0
        self.bound: tuple[str, ...] = ()  # the names that enclosing operators bind
        self.counters: dict[str, tuple[Term, ...]] = {}  # those that sums bind, with their limits
        self.indices: set[str] = set()  # the letters that this row has shown to be indices
        self.sequences: set[str] = set()  # the names that have stood with one index
        self.dotted = False  # dots have been met
        self.in_event = False  # directly in the brackets of a probability
        self.retries = 0
        self.asked: dict[Question, bool] = {}  # what the reading rests on
        self.guesses: dict[Question, bool] = {}  # ambiguities, with the answers taken
        self.learnt: set[Question] = set()  # what the formula shows about its names

    @property
    def next(self) -> Atom:
        return self.row[self.at]

    def take(self) -> Atom:
        atom = self.row[self.at]
        self.at += atom is not END
        return atom

    def look(self, first: int, spelling: str = "") -> Look:
        """The look of what has been read since the place `first`."""
        return Look((self.row[first].start, self.row[self.at - 1].end), "", spelling)

    def term_ahead(self) -> Row:
        """The atoms from here up to the next plus or minus."""
        end = self.at + 1
        while end < len(self.row) - 1 and self.row[end].text not in ("+", "-"):
            end += 1
        return self.row[self.at : end]

    def missing(self) -> UnreadableError:
        """The error for a place where an operand is due."""
        if self.next is not END:
            return unexpected(self.next)
        return unreadable("nothing follows this", self.row[self.at - 1])

    def within(self, row: Row, read: Callable[[], Term], near: Atom) -> Term:
        """Read the whole of another row, which belongs to the atom `near`."""
        if not row:
            raise unreadable("something is missing here", near)
        outer = self.row, self.at
        self.row, self.at = (*row, END), 0
        term = read()
        if self.row[self.at] is not END:
            term = self.unfinished(row)
        self.row, self.at = outer
        return term

    def unfinished(self, row: Row) -> Term:
        """What a row means whose reading has stopped before its end."""
        raise unexpected(self.next)

    def attempt(self, read: Callable[[], _Read]) -> _Read | None:
        """What `read` gives, or None, with nothing taken, if that is not how this is written."""
        place = self.place()
        self.deeper()  # it takes as much of the stack as a bracket does
        try:
            found = read()
        except UnreadableError:
            self.go_back(place)
            self.count_retry()
            return None
        self.depth -= 1
        return found

    def count_retry(self) -> None:
        self.retries += 1
        if self.retries > _MOST_RETRIES:
            raise LimitError("too much of a formula has to be read in two ways")

    def place(self) -> Place:
        return self.row, self.at, self.depth, self.bound, self.counters, self.in_event

    def go_back(self, place: Place) -> None:
        self.row, self.at, self.depth, self.bound, self.counters, self.in_event = place

    def deeper(self) -> None:
        self.depth += 1
        if self.depth > limits.NESTING:
            raise too_deep()

    def knows(self, field: str, name: str = "") -> bool:
        """Does that set of the context hold the name, or with no name, anything at all?"""
        names = getattr(self.context, field)
        answer = self.asked[field, name] = name in names if name else bool(names)
        return answer

    def is_stale(self, context: Context) -> bool:
        """Would `context` answer some question of this reader's differently?"""
        for (field, name), answer in self.asked.items():
            names = getattr(context, field)
            if answer != (name in names if name else bool(names)):
                return True
        return False

    def has_habit(self, habit: str) -> bool:
        """At an ambiguity: is the less usual reading wanted?"""
        answer = self.guesses["habits", habit] = self.knows("habits", habit)
        return answer

    def is_ordinary(self, name: str) -> bool:
        """Has a letter with a usual meaning been given another?"""
        return name in self.bound or self.knows("letters", name)

    def is_matrix(self, name: str) -> bool:
        return is_bold(name) or self.knows("matrices", name)

    def holds_matrix(self, term: Term) -> bool:
        if has(("matrix", "transpose", "identity"), term):
            return True
        return any(self.is_matrix(node.name) for node in term.walk() if isinstance(node, Symbol))
