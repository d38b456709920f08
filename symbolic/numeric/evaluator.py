"""The value of a term at a point: exact while everything is rational, else a ball that holds it."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import cache, reduce
from typing import Any

from flint import arb, fmpq

from symbolic.numeric import binders, conditions, derivatives, matrices, reals, shaped
from symbolic.numeric.effort import cost
from symbolic.numeric.evaluation import Evaluation, arguments_of
from symbolic.numeric.functions import CHECKED, UNCHECKED
from symbolic.numeric.matrices import Value, entries, real, shape
from symbolic.numeric.outcomes import Imprecise, Pole, Truth, Uncomputable, Undefined
from symbolic.numeric.reals import NOUGHT, UNIT, Real, ball
from symbolic.terms import FUNCTIONS, Apply, Bind, Call, Dummy, Number, Symbol, Term, is_op
from symbolic.terms.domains import is_odd_root
from symbolic.terms.operations import LOGS
from symbolic.terms.shapes import ANY

_SLOTS = tuple(Dummy("argument", place) for place in range(4))
_NUMBERS = frozenset({fmpq, arb})


class Evaluator(Evaluation):
    """Evaluates terms at one point, at the precision in force.

    >>> from symbolic.numeric import Point
    >>> from symbolic.terms import log
    >>> p = Symbol("p")
    >>> at_zero = Evaluator(Point({p: fmpq(0)}))
    >>> at_zero.value(p * log(p) + (1 - p) / 3)
    1/3
    >>> at_zero.value(1 / p)
    Traceback (most recent call last):
    symbolic.numeric.outcomes.Pole: a denominator is zero
    """

    def walk(self, term: Term) -> Value:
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

    def truth(self, condition: Term) -> Truth:
        return conditions.truth(self, condition)

    def applied(self, term: Apply) -> Value:
        args = [self.walk(arg) for arg in term.args]
        if not args or isinstance(args[0], Real):
            return self.function(term.op, *args)
        return shaped.function(self, term, *args)

    def function(self, name: str, *args: Value) -> Real:
        if name in CHECKED:
            return CHECKED[name](*map(real, args))
        row = FUNCTIONS[name]
        if row.flint:
            found: arb = getattr(ball(real(args[0])), row.flint)()
            if found.is_finite():
                return reals.sharpened(found) if isinstance(args[0], fmpq) else found
        with self.binding(dict(zip(_SLOTS, args, strict=False))):
            if not self.holds(_domain(name, len(args))):
                raise Undefined(f"an argument of {name} is outside its domain")
        if row.flint:
            raise Imprecise(f"an argument of {name} is too large")
        value = UNCHECKED[name](*map(real, args))
        return reals.sharpened(reals.finite(value)) if isinstance(value, arb) else value

    def call(self, term: Call) -> Value:
        values = tuple(map(self.value, arguments_of(term)))
        name = term.head.args[0] if term.head.args else term.head
        if not isinstance(name, Symbol):
            raise Uncomputable("a function's name has nested subscripts")
        if (known := self.point.formula(name, self.indices(term.head), len(values))) is None:
            raise Uncomputable(f"the function {name.name} is not defined")
        self.work.spend(cost(known[1]))
        return self.value_at(known[1], dict(zip(known[0], values, strict=True)))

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
                before = self.shapes.of(arg)[1] != ANY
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
            value = self.walk(base)
            if isinstance(value, Real) and is_odd_root(exponent):
                return reals.odd_power(value, real(power))
            return matrices.power(value, real(power))
        if isinstance(power, Real):
            return self.function("exp", power)
        return shaped.function(self, Apply("exp", (exponent,)), power)

    def cases(self, term: Apply) -> Value:
        for value, condition in zip(term.args[::2], term.args[1::2], strict=True):
            if self.holds(condition):
                return self.walk(value)
        raise Undefined("none of the cases applies")


@cache
def _domain(name: str, arity: int) -> Term:
    """A function's domain, in the slots."""
    domain = FUNCTIONS[name].domain
    return domain(*_SLOTS[:arity]) if domain else Apply("true")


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
