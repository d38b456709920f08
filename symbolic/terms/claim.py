"""One link of an argument: two sides, the relation between them, and what is known there."""

from __future__ import annotations

from typing import NamedTuple

from symbolic.terms.laws import written_out
from symbolic.terms.names import free_symbols
from symbolic.terms.scope import Scope
from symbolic.terms.term import Apply, Term


class Claim(NamedTuple):
    left: Term
    relation: str  # one of operations.RELATIONS
    right: Term
    scope: Scope = Scope()

    @property
    def condition(self) -> Term:
        return Apply(self.relation, (self.left, self.right))

    def unfolded(self) -> Claim:
        """The same claim with no defined name or named density left, in its assumptions too."""
        outer = free_symbols(self.left, self.right) if self.scope.definitions else {}
        left, right, *assumptions = (
            written_out(self.scope.unfold(term, outer))
            for term in (self.left, self.right, *self.scope.assumptions)
        )
        return Claim(left, self.relation, right, Scope(tuple(assumptions)))
