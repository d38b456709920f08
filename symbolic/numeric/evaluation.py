"""An evaluation in progress: its point, the names bound so far, and its budget.

The rules for binders, derivatives, conditions and arrays are written against this, and come back to
it for the values of subterms. `Evaluator` puts them together.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from flint import fmpq, fmpq_mat

from symbolic.numeric import matrices, reals
from symbolic.numeric.matrices import Value, real, shape
from symbolic.numeric.outcomes import Imprecise, Truth, Uncomputable, Work
from symbolic.numeric.reals import Real, ball
from symbolic.terms import (
    INFINITY,
    ONE,
    Apply,
    Bind,
    Call,
    Number,
    Scope,
    Shapes,
    Symbol,
    Term,
    is_op,
    substitute,
)
from symbolic.terms.shapes import ANY


class Point:
    """What the free names of a term stand for. A subclass may draw its values on demand.

    `values` are looked at first. `size` is the length of a range or array that has none.
    """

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

    def other(self, term: Apply, evaluator: Evaluation) -> Value:
        """The value of an operation that the evaluator does not know, such as an expectation."""
        raise Uncomputable(f"the operation '{term.op}' has no numerical value here")

    def holds(self, condition: Term, evaluator: Evaluation) -> Truth:
        """The truth of a condition that the evaluator does not know, such as independence."""
        return Truth.UNKNOWN


class Evaluation(ABC):
    """`certified` turns false once a radius is an estimate that two methods support.

    Unless it is `by_rules`, no derivative is taken by the prover's rules.
    """

    def __init__(
        self,
        point: Point | None = None,
        shapes: Shapes | None = None,
        work: Work | None = None,
        by_rules: bool = True,
    ) -> None:
        self.point = point or Point()
        self.shapes = shapes or Shapes(Scope())
        self.work = work or Work()
        self.by_rules = by_rules
        self.certified = True
        self.bound: dict[Hashable, Value] = {}  # an entry's key is (family, indices)
        self.size = self.point.size  # of a bare vector of ones
        self.in_limit = False  # where a very long sum is estimated, not refused
        self.goal: int | None = None  # the bits wanted of an estimate; else half of those in force
        self.derivatives: dict[Hashable, Term | None] = {}
        self.totals: dict[Hashable, tuple[Value, object]] = {}  # of the binders worked out so far

    @abstractmethod
    def walk(self, term: Term) -> Value:
        """`value`, except that a ball may be unbounded."""

    @abstractmethod
    def truth(self, condition: Term) -> Truth:
        """Whether a condition holds, if that is certain."""

    @abstractmethod
    def function(self, name: str, *args: Value) -> Real:
        """A row of the table of functions, at numbers."""

    def value(self, term: Term) -> Value:
        found = self.walk(term)
        if not isinstance(found, (fmpq, fmpq_mat)):
            for x in matrices.flat(found):
                if not reals.is_infinite(x):
                    reals.finite(ball(x))
        return found

    def real(self, term: Term) -> Real:
        return real(self.value(term))

    def holds(self, condition: Term) -> bool:
        found = self.truth(condition)
        if found is Truth.UNKNOWN:
            raise Imprecise("a condition could not be decided")
        return found is Truth.TRUE

    def value_at(self, term: Term, values: Mapping[Term, Value]) -> Value:
        with self.binding(values):
            return self.value(term)

    @contextmanager
    def binding(self, values: Mapping[Term, Value]) -> Iterator[None]:
        outer = self.bound
        self.bound = outer | {self.key(name): value for name, value in values.items()}
        try:
            yield
        finally:
            self.bound = outer

    @contextmanager
    def aiming(self, goal: int | None, in_limit: bool = False) -> Iterator[None]:
        outer = self.goal, self.in_limit
        self.goal, self.in_limit = goal, self.in_limit or in_limit
        try:
            yield
        finally:
            self.goal, self.in_limit = outer

    def key(self, name: Term) -> Hashable:
        if isinstance(name, Apply):
            return name.args[0], self.indices(name)
        return name

    def indices(self, name: Term) -> tuple[int, ...]:
        return tuple([reals.subscript(real(self.walk(index))) for index in name.args[1:]])

    def spelt_out(self, term: Term) -> Term:
        """`term` with the point's formula in place of each unknown function that has one."""
        if "call" not in term.operations:
            return term
        term = term.map(self.spelt_out)
        if not (isinstance(term, Call) and isinstance(term.head, Symbol)):
            return term
        arguments = arguments_of(term)
        known = self.point.formula(term.head, (), len(arguments))
        return substitute(known[1], dict(zip(known[0], arguments, strict=True))) if known else term

    def is_array(self, family: Term) -> bool:
        if not isinstance(family, Symbol) or family in self.shapes.declared:
            return True
        found = self.bound.get(family)
        if found is None and self.point.values:
            found = self.point.values.get(family)
        return not (found is None or isinstance(found, Real))

    def sized(self, terms: Sequence[Term]) -> list[Value]:
        """Values that are added or compared. A bare vector of ones takes the others' length."""
        if not (self.shapes.declared and any(map(self.is_unsized, terms))):
            return [self.value(term) for term in terms]
        known = {term: self.value(term) for term in terms if not self.is_unsized(term)}
        size = max((max(shape(value)) for value in known.values()), default=1)
        return [known[term] if term in known else self.at_size(term, size) for term in terms]

    def is_unsized(self, term: Term) -> bool:
        is_bare = "ones" in term.operations and Apply("ones") in term.walk()
        return is_bare and ANY in self.shapes.of(term)

    def at_size(self, term: Term, size: int) -> Value:
        outer, self.size = self.size, size if size > 1 else self.size
        try:
            return self.walk(term)
        finally:
            self.size = outer


def arguments_of(call: Call) -> list[Term]:
    """The x and y of q(x | y)."""
    return [x for arg in call.arguments for x in (arg.args if is_op(arg, "given") else [arg])]
