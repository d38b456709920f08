"""A point: what the free names of a term stand for. A subclass may draw its values on demand."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from symbolic.numeric.matrices import Value
from symbolic.numeric.outcomes import Truth, Uncomputable
from symbolic.terms import INFINITY, ONE, Apply, Bind, Number, Symbol, Term

if TYPE_CHECKING:
    from symbolic.numeric.evaluator import Evaluator


class Point:
    """`values` are looked at first. `size` is the length of a range or array that has none."""

    def __init__(self, values: Mapping[Term, Value] | None = None, size: int = 3) -> None:
        self.values: dict[Term, Value] = dict(values or {})
        self.size = size

    def symbol(self, name: Symbol) -> Value:
        raise Uncomputable(f"{name.name} has no value")

    def entry(self, family: Symbol, indices: tuple[int, ...]) -> Value:
        """A member, such as x_i, of a family that is not a declared vector or matrix."""
        raise Uncomputable(f"the entries of {family.name} have no values")

    def formula(
        self, head: Symbol, indices: tuple[int, ...], arity: int
    ) -> tuple[tuple[Symbol, ...], Term] | None:
        """An unknown function's parameters and body, if the point has any for it."""
        return None

    def span(self, binder: Bind) -> tuple[Term, ...]:
        """The limits of a sum, integral or extreme whose range is open or only named."""
        if binder.op == "integral":
            return -INFINITY, INFINITY
        indices = (n.args[1:] for n in binder.walk() if isinstance(n, Apply) and n.op == "index")
        if binder.op in ("sum", "product") or any(binder.variable in found for found in indices):
            return ONE, Number(self.size)
        raise Uncomputable("an extreme over a continuum cannot be computed; give a finite range")

    def outcome(self, term: Term) -> object:
        """What else the value of a term rests on, besides the point and the names bound in it."""
        return None

    def possibilities(self, term: Term) -> list[Term]:
        """The term with each of the values that its random variables can take."""
        return [term]

    def other(self, term: Apply, evaluator: Evaluator) -> Value:
        """The value of an operation that the evaluator does not know, such as an expectation."""
        raise Uncomputable(f"the operation '{term.op}' has no numerical value here")

    def holds(self, condition: Term, evaluator: Evaluator) -> Truth:
        """The truth of a condition that the evaluator does not know, such as independence."""
        return Truth.UNKNOWN
