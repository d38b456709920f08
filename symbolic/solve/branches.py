"""A system of equations on its way to one solution, with the moves made so far."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from symbolic.proof.isolation import Case
from symbolic.solve.roots import Root
from symbolic.terms import Term, substitute


class Equation(NamedTuple):
    zero: Term
    source: Term | None = None  # the unknown in which it is stationary, or the condition as posed
    origin: Term | None = None  # the equation of which this is one root
    how: str = ""  # the move that gave it, in words


class Move(NamedTuple):
    """One line of the working: this equation, under these conditions, gave this value."""

    equation: Equation
    conditions: tuple[Term, ...]
    name: Term
    value: Term
    is_naming: bool = False  # the value only brings in a new letter


class Branch(NamedTuple):
    """A solution in the making. When finished, any `unknowns` that are left range freely."""

    equations: tuple[Equation, ...]
    unknowns: tuple[Term, ...]
    conditions: tuple[Term, ...]
    values: dict[Term, Term]
    roots: tuple[Root, ...] = ()
    moves: tuple[Move, ...] = ()
    skipped: Branch | None = None  # the linear system, if it was solved at once with no moves

    def making(self, move: Move) -> Branch:
        return self._replace(moves=(*self.moves, move)).putting(move.name, move.value)

    def provided(self, condition: Term) -> Branch:
        return self._replace(conditions=(*self.conditions, condition))

    def without(self, old: Equation) -> Branch:
        return self._replace(equations=tuple(e for e in self.equations if e is not old))

    def putting(self, name: Term, value: Term) -> Branch:
        put = {name: value}
        return self._replace(
            equations=tuple(e._replace(zero=substitute(e.zero, put)) for e in self.equations),
            unknowns=tuple(x for x in self.unknowns if x != name),
            conditions=tuple(substitute(condition, put) for condition in self.conditions),
            values={x: substitute(known, put) for x, known in self.values.items()},
        )

    def cases(self, old: Equation, cases: Sequence[Case], how: str = "") -> list[Branch]:
        """One branch for each way in which an equation can hold."""
        origin = old.origin or (old.zero if len(cases) > 1 else None)
        return [
            self._replace(
                equations=(
                    Equation(case.zero, old.source, origin, how or old.how),
                    *self.without(old).equations,
                ),
                conditions=(*self.conditions, *case.conditions),
            )
            for case in cases
        ]
