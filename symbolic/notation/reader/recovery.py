"""Reading on past what cannot be read, which becomes one opaque part.

The part is as small as is safe. A sign that we do not know may join or follow the factors round it,
so it takes its whole summand. An operator takes all that it may bind. Where a bracket has no
partner, nothing is sure on its open side. Whatever fails inside a bracket, a script, a fraction or
a cell stays there.
"""

from collections.abc import Callable, Container
from typing import TypeVar

from symbolic.notation.atoms import (
    FAULT,
    NAME,
    SIGN,
    TEXT,
    WORD,
    Atom,
    Row,
    everything,
    mentions,
    source_with_faults,
    span_of,
)
from symbolic.notation.context import Context
from symbolic.notation.reader.arithmetic import PLUS_AND_MINUS, Reader
from symbolic.notation.reader.state import END, Place, unexpected
from symbolic.notation.vocabulary import CLOSING, DIFFERENTIALS, INTEGRALS, SET_SIGNS
from symbolic.terms import Term, UnreadableError
from symbolic.terms.formal import opaque

_Read = TypeVar("_Read")
_CLOSERS = frozenset(CLOSING.values())
_AFTER_A_PRODUCT = frozenset({END.text, *PLUS_AND_MINUS, *SET_SIGNS})


class RecoveringReader(Reader):
    """Raises no UnreadableError for a row with anything in it. `faults` has each one."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.faults: list[UnreadableError] = []
        self.is_strict = False  # within an attempt, whose failure chooses another reading

    def attempt(self, read: Callable[[], _Read]) -> _Read | None:
        was_strict, self.is_strict = self.is_strict, True
        found = super().attempt(read)
        self.is_strict = was_strict
        return found

    def anything(self, row: Row, near: Atom = END) -> Term:
        return self.or_opaque(row, lambda: Reader.anything(self, row, near))

    def within(self, row: Row, read: Callable[[], Term], near: Atom) -> Term:
        return self.or_opaque(row, lambda: Reader.within(self, row, read, near))

    def or_opaque(self, row: Row, read: Callable[[], Term]) -> Term:
        """What `read` makes of the row; or else all of the row as one opaque part."""
        place, known = self.place(), len(self.faults)
        try:
            return read()
        except UnreadableError as error:
            if self.is_strict or not row:
                raise
            self.go_back(place)
            return self.opaque(row, error, known)

    def sum(self) -> Term:
        """A closing bracket with no partner may have opened anywhere before it."""
        closings = (k for k in range(self.at, len(self.row)) if _is_stray(self.row[k], _CLOSERS))
        last = None if self.is_strict else max(closings, default=None)
        if last is None:
            return super().sum()
        first, self.at = self.at, self.end_of_summand(last + 1)
        terms = [self.opaque(self.row[first : self.at], unexpected(self.row[last]))]
        while self.next.text in PLUS_AND_MINUS:
            terms.append(self.signed())
        return self.joined("add", terms, self.look(first))

    def product(self, stops: Callable[[], bool] | None = None) -> Term:
        if self.is_strict or stops or self.next is END:
            return super().product(stops)
        place, known = self.place(), len(self.faults)
        try:
            term = super().product()
            if self.next.text not in _AFTER_A_PRODUCT and self.next.kind != TEXT:
                raise unexpected(self.next)
        except UnreadableError as error:
            return self.opaque_summand(place, error, known)
        return term

    def opaque_summand(self, place: Place, error: UnreadableError, known: int) -> Term:
        self.go_back(place)
        first, self.at = self.at, self.end_of_summand(self.at + 1)
        taken = self.row[first : self.at]
        if any(_is_stray(atom, CLOSING) for atom in taken):
            self.at = len(self.row) - 1
        elif any(_may_bind(atom) for atom in taken):
            self.at = self.end_of_reach(taken)
        return self.opaque(self.row[first : self.at], error, known)

    def end_of_summand(self, start: int) -> int:
        row, end = self.row, start
        while row[end] is not END and (
            row[end].text not in PLUS_AND_MINUS or _awaits_operand(row[end - 1])
        ):
            end += 1
        return end

    def end_of_reach(self, taken: Row) -> int:
        """Past each further summand with a letter from under an operator, or a differential."""
        under = (atom for operator in filter(_may_bind, taken) for atom in everything(operator.sub))
        letters = {atom.text for atom in under if atom.kind == NAME}
        signs = [atom.text for atom in taken]
        if any(sign in INTEGRALS for sign in signs) and DIFFERENTIALS.isdisjoint(signs):
            return len(self.row) - 1
        end = self.at
        while self.row[end] is not END:
            further = self.end_of_summand(end + 1)
            if not any(mentions(self.row[end:further], letter) for letter in letters):
                break
            end = further
        return end

    def opaque(self, row: Row, error: UnreadableError, known: int | None = None) -> Term:
        """`known` faults were met before this part. The first one inside it is its cause."""
        if known is not None and self.faults[known:]:
            error, self.faults[known:] = self.faults[known], []
        self.faults.append(error.with_traceback(None))
        return opaque(source_with_faults(row), span_of(row), str(error))


def _is_stray(atom: Atom, brackets: Container[str]) -> bool:
    return atom.kind == FAULT and atom.note in brackets


def _awaits_operand(atom: Atom) -> bool:
    return atom.kind == WORD or atom.text in (r"\cdot", r"\times", "/", *PLUS_AND_MINUS)


def _may_bind(atom: Atom) -> bool:
    """An unknown command with a subscript, as in \\foo_i, may be an operator too."""
    return atom.text in INTEGRALS or (atom.kind in (WORD, SIGN) and bool(atom.sub))
