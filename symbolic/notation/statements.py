"""What a whole formula is made of: statements, each a chain of sides and relation signs."""

from __future__ import annotations

from typing import NamedTuple

from symbolic.notation.atoms import Atom, Row, cut, has_sign, is_relation
from symbolic.notation.context import Context
from symbolic.notation.reader import Reader, conditions, lists
from symbolic.notation.reader.state import END
from symbolic.terms import Number, Symbol, Term, UnreadableError
from symbolic.terms.formal import is_formal, obstacle


class Side(NamedTuple):
    """A side of a relation, or a condition. With neither term nor error, nothing was written.

    It has a `term` if all of it can be worked out, and else an `error` that says why not. Either
    way its `tree` holds all that was written, with formal and opaque parts where need be.
    """

    span: tuple[int, int]
    term: Term | None
    error: UnreadableError | None
    tokens: Row
    after: Atom = END  # the relation sign before it, which makes (0, 1) a set or N(0, 1) a law
    tree: Term | None = None
    faults: tuple[UnreadableError, ...] = ()  # the cause of each opaque part

    def read_by(self, reader: Reader) -> Term:
        row = self.tokens
        if self.after is not END:
            return conditions.side(reader, row, self.after)
        if has_sign(row, ",") and not any(map(is_relation, row)):
            if bar := conditions.given_at(row):
                return conditions.conditional(reader, row, bar)
            return lists.any_member(reader, cut(row, ",")[0])
        return reader.anything(row)

    def read(self, context: Context) -> Side:
        r"""The same side as read in another context, going on past what cannot be read.

        >>> from symbolic.notation import split
        >>> side = split(r"2x + \sqrt{\foo y} = 1")[0].sides[0]
        >>> side.term, side.tree.args[0], str(side.faults[0])
        (None, Apply('mul', (Number(2), Symbol('x'))), '\\foo is not read here')
        """
        side = self.taken_by(Reader(context))
        if side.tree or not side.error:
            return side
        from symbolic.notation.reader.recovery import RecoveringReader  # most runs never need it

        reader = RecoveringReader(context)
        tree = reader.or_opaque(self.tokens, lambda: self.read_by(reader))
        return side._replace(tree=tree, faults=tuple(reader.faults))

    def taken_by(self, reader: Reader) -> Side:
        """The side as that reader takes it. If some of it cannot be read, it has no tree."""
        if not self.tokens:
            return self
        try:
            tree = self.read_by(reader)
        except UnreadableError as error:
            return Side(self.span, None, error.with_traceback(None), self.tokens, self.after)
        if type(tree) not in (Symbol, Number) and is_formal(tree):
            return Side(self.span, None, obstacle(tree), self.tokens, self.after, tree)
        return Side(self.span, tree, None, self.tokens, self.after, tree)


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
