"""What a whole formula is made of: statements, each a chain of sides and relation signs."""

from __future__ import annotations

from typing import NamedTuple

from symbolic.notation.atoms import Atom, Row, cut, has_sign, is_relation
from symbolic.notation.context import Context
from symbolic.notation.reader import Reader, conditions, lists
from symbolic.notation.reader.state import END
from symbolic.terms import Term, UnreadableError


class Side(NamedTuple):
    """A side of a relation, or a condition. With neither term nor error, nothing was written."""

    span: tuple[int, int]
    term: Term | None
    error: UnreadableError | None
    tokens: Row
    after: Atom = END  # the relation sign before it, which makes (0, 1) a set or N(0, 1) a law

    def read_by(self, reader: Reader) -> Term:
        if self.after is not END:
            return conditions.side(reader, self.tokens, self.after)
        if has_sign(self.tokens, ",") and not any(map(is_relation, self.tokens)):
            return lists.any_member(reader, cut(self.tokens, ",")[0])
        return reader.anything(self.tokens)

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


class Sign(NamedTuple):
    relation: str  # one of operations.RELATIONS, or "other"
    span: tuple[int, int]
    defines: bool = False  # :=, \equiv, or "def" over the sign
    note: str = ""  # what stands over it
    text: str = "="  # its canonical LaTeX


class Statement(NamedTuple):
    sides: tuple[Side, ...]
    signs: tuple[Sign, ...]
    conditions: tuple[Side, ...] = ()  # what follows "for", "if", "where" or \forall
    remarks: tuple[str, ...] = ()
    joint: str = ""  # to the statement before: "row", ",", "and", "or", "implies", "iff" or "text"

    def read(self, context: Context) -> Statement:
        """The same statement as read in another context."""
        return self._replace(
            sides=tuple(side.read(context) for side in self.sides),
            conditions=tuple(side.read(context) for side in self.conditions),
        )
