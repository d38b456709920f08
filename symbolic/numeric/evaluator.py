"""The value of a term at a point: exact while everything is rational, else a ball that holds it."""

from __future__ import annotations

import operator
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, reduce
from typing import Any

from flint import arb, fmpq, fmpq_mat

from symbolic.numeric import binders, conditions, derivatives, matrices, reals, shaped
from symbolic.numeric.effort import cost
from symbolic.numeric.matrices import Value, entries, real, shape
from symbolic.numeric.outcomes import Imprecise, Pole, Truth, Uncomputable, Undefined, Work
from symbolic.numeric.point import Point
from symbolic.numeric.reals import CAREFUL, NOUGHT, UNIT, Real, ball
from symbolic.terms import FUNCTIONS, Apply, Bind, Call, Number, Scope, Shapes, Symbol, Term, is_op
from symbolic.terms.names import substitute
from symbolic.terms.operations import LOGS
from symbolic.terms.shapes import ANY

_SLOTS = tuple(Symbol(f"<{place}>") for place in range(4))
_NUMBERS, _EXACT = frozenset({fmpq, arb}), (fmpq, fmpq_mat)


class Evaluator:
    """Evaluates terms at one point, at the precision in force.

    `certified` turns false once a radius is an estimate that two methods support, not a bound.

    >>> from symbolic.terms import log
    >>> p = Symbol("p")
    >>> at_zero = Evaluator(Point({p: fmpq(0)}))
    >>> at_zero.value(p * log(p) + (1 - p) / 3)
    1/3
    >>> at_zero.value(1 / p)
    Traceback (most recent call last):
    symbolic.numeric.outcomes.Pole: a denominator is zero
    """

    def __init__(
        self, point: Point | None = None, shapes: Shapes | None = None, work: Work | None = None
    ) -> None:
        self.point = point or Point()
        self.shapes = shapes or Shapes(Scope())
        self.work = work or Work()
        self.certified = True
        self.bound: dict[Hashable, Value] = {}  # an entry's key is (family, indices)
        self.size = self.point.size  # of a bare vector of ones
        self.in_limit = False  # where a very long sum is estimated, not refused
        self.goal: int | None = None  # the bits wanted of an estimate; else half of those in force
        self.slopes: dict[Hashable, Term] = {}
        self.totals: binders.Totals = {}

    def value(self, term: Term) -> Value:
        found = self.walk(term)
        if not isinstance(found, _EXACT):
            for x in matrices.flat(found):
                if not reals.is_infinite(x):
                    reals.finite(ball(x))
        return found

    def real(self, term: Term) -> Real:
        return real(self.value(term))

    def truth(self, condition: Term) -> Truth:
        return conditions.truth(self, condition)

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

    def key(self, name: Term) -> Hashable:
        if isinstance(name, Apply):
            return name.args[0], self.indices(name)
        return name

    def indices(self, name: Term) -> tuple[int, ...]:
        return tuple([reals.subscript(real(self.walk(index))) for index in name.args[1:]])

    def walk(self, term: Term) -> Value:
        """`value`, except that a ball may be unbounded."""
        if isinstance(term, Apply):
            rule = _RULES.get(term.op)
            return rule(self, term) if rule else self.point.other(term, self)
        if isinstance(term, Symbol):
            found = self.bound.get(term) if self.bound else None
            if found is None and self.point.values:
                found = self.point.values.get(term)
            return self.point.symbol(term) if found is None else found
        if isinstance(term, Number):
            return reals.exact(term.value)
        if isinstance(term, Call):
            return self.call(term)
        assert isinstance(term, Bind)
        return binders.value(self, term)

    def applied(self, term: Apply) -> Value:
        args = [self.walk(arg) for arg in term.args]
        if isinstance(args[0], Real):
            return self.function(term.op, *args)
        return shaped.function(self, term, *args)

    def function(self, name: str, *args: Value) -> Real:
        """A row of the table of functions, at numbers."""
        if name in CAREFUL:
            return CAREFUL[name](*map(real, args))
        row = FUNCTIONS[name]
        if row.flint:
            found: arb = getattr(ball(real(args[0])), row.flint)()
            if found.is_finite():
                return reals.sharpened(found) if isinstance(args[0], fmpq) else found
        slots = _SLOTS[: len(args)]
        domain, meaning = _definition(name, len(args))
        with self.binding(dict(zip(slots, args, strict=True))):
            if domain and not self.holds(domain):
                raise Undefined(f"an argument of {name} is outside its domain")
            if row.flint or not meaning:
                raise Imprecise(f"an argument of {name} is too large")
            return real(self.walk(meaning))

    def call(self, term: Call) -> Value:
        values = tuple(map(self.value, _arguments(term)))
        name = term.head.args[0] if term.head.args else term.head
        if not isinstance(name, Symbol):
            raise Uncomputable("a function's name has nested subscripts")
        if (known := self.point.formula(name, self.indices(term.head), len(values))) is None:
            raise Uncomputable(f"the function {name.name} is not defined")
        self.work.spend(cost(known[1]))
        return self.value_at(known[1], dict(zip(known[0], values, strict=True)))

    def spelt_out(self, term: Term) -> Term:
        """`term` with the point's formula in place of each unknown function that has one."""
        if "call" not in term.operations:
            return term
        term = term.map(self.spelt_out)
        if not (isinstance(term, Call) and isinstance(term.head, Symbol)):
            return term
        arguments = _arguments(term)
        known = self.point.formula(term.head, (), len(arguments))
        return substitute(known[1], dict(zip(known[0], arguments, strict=True))) if known else term

    def is_array(self, family: Term) -> bool:
        if not isinstance(family, Symbol) or family in self.shapes.declared:
            return True
        found = self.bound.get(family)
        if found is None and self.point.values:
            found = self.point.values.get(family)
        return not (found is None or isinstance(found, Real))

    def entry(self, term: Apply) -> Value:
        family, indices = term.args[0], self.indices(term)
        found = self.bound.get((family, indices))
        if found is None and self.point.values:
            found = self.point.values.get(term)
        if found is not None:
            return found
        if isinstance(family, Symbol) and not self.is_array(family):
            return self.point.entry(family, indices)
        array = self.walk(family)
        row, column = matrices.place(array, indices)
        return entries(array)[row][column]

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

    def add(self, term: Apply) -> Value:
        if "ones" in term.operations:
            return reduce(matrices.add, self.sized(term.args))
        return reduce(matrices.add, [self.walk(arg) for arg in term.args])

    def mul(self, term: Apply) -> Value:
        try:
            factors: list[Any] = [self.walk(arg) for arg in term.args]
        except Pole:
            if self.is_zero_log_zero(term):
                return NOUGHT
            raise
        if _NUMBERS.issuperset(map(type, factors)):
            return reals.compact(reduce(operator.mul, factors))
        for at, arg in enumerate(term.args):
            if self.is_unsized(arg):
                before = shape(factors[at])[1] == 1
                others = reversed(factors[:at]) if before else factors[at + 1 :]
                sizes = (shape(other)[before] for other in others if not isinstance(other, Real))
                factors[at] = self.at_size(arg, next(sizes, 1))
        return matrices.product(factors)

    def is_zero_log_zero(self, term: Apply) -> bool:
        others = [arg for arg in term.args if not is_op(arg, *LOGS)]
        return any(value == 0 for value in list(map(self.walk, others)))

    def div(self, term: Apply) -> Value:
        top, bottom = self.walk(term.args[0]), real(self.walk(term.args[1]))
        if isinstance(top, Real):
            return reals.divide(top, bottom)
        return matrices.multiply(top, reals.divide(UNIT, bottom))

    def pow(self, term: Apply) -> Value:
        base, exponent = term.args
        power = self.walk(exponent)
        if not is_op(base, "e"):
            return matrices.power(self.walk(base), real(power))
        if isinstance(power, Real):
            return self.function("exp", power)
        return shaped.function(self, Apply("exp", (exponent,)), power)

    def cases(self, term: Apply) -> Value:
        for value, condition in zip(term.args[::2], term.args[1::2], strict=True):
            if self.holds(condition):
                return self.walk(value)
        raise Undefined("none of the cases applies")


@cache
def _definition(name: str, arity: int) -> tuple[Term | None, Term | None]:
    """A function's domain and meaning, in the slots."""
    row, slots = FUNCTIONS[name], _SLOTS[:arity]
    return row.domain(*slots) if row.domain else None, row.meaning(*slots) if row.meaning else None


def _arguments(call: Call) -> list[Term]:
    return [x for arg in call.arguments for x in (arg.args if is_op(arg, "given") else [arg])]


_RULES: dict[str, Callable[[Evaluator, Apply], Value]] = {
    **dict.fromkeys(FUNCTIONS, Evaluator.applied),
    **dict.fromkeys(matrices.OPERATIONS, shaped.operation),
    "pi": lambda self, term: arb.pi(),
    "e": lambda self, term: arb.const_e(),
    "infinity": lambda self, term: arb.pos_inf(),
    "add": Evaluator.add,
    "mul": Evaluator.mul,
    "div": Evaluator.div,
    "pow": Evaluator.pow,
    "neg": lambda self, term: -self.walk(term.args[0]),
    "index": Evaluator.entry,
    "cases": Evaluator.cases,
    "indicator": lambda self, term: UNIT if self.holds(term.args[0]) else NOUGHT,
    "derivative": derivatives.value,
    "identity": shaped.identity,
    "ones": shaped.ones,
    "matrix": shaped.blocks,
}
