"""A term as a function of one variable, made quick to evaluate many times."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial, reduce
from typing import Any, Generic, TypeVar

from flint import arb, ctx, fmpq

from symbolic.numeric.effort import cost
from symbolic.numeric.evaluation import Evaluation
from symbolic.numeric.functions import CHECKED
from symbolic.numeric.matrices import flat, real
from symbolic.numeric.outcomes import Imprecise, Pole, TooMuchWork, Undefined
from symbolic.numeric.reals import (
    Real,
    ball,
    compact,
    divide,
    finite,
    is_infinite,
    odd_power,
    power,
    precision,
    size,
)
from symbolic.terms import (
    FUNCTIONS,
    TWO,
    Apply,
    Bind,
    ChalkproofError,
    E,
    Term,
    has,
    limits,
    occurs,
    stem,
)
from symbolic.terms.domains import is_odd_root
from symbolic.terms.operations import MATRIX_OPERATIONS

T = TypeVar("T")
Function = Callable[[Real], Real]
_REAL: dict[str, Callable[..., Any]] = {
    **CHECKED,
    "add": operator.add,
    "mul": operator.mul,
    "neg": operator.neg,
    "div": divide,
    "pow": power,
    "odd_power": odd_power,
    "square": lambda x: compact(x * x),
    "exp": lambda x: ball(x).exp(),
}
_ARRAYS = MATRIX_OPERATIONS | {"tuple"}
_PERIODIC = ("sin", "cos", "sinc", "tan", "floor", "ceil", "mod")
_RAISES = (1, 4, 16, 64)  # multiples of the precision that are tried against cancellation


class AtEachPrecision(Generic[T]):
    """A result that is worked out once for each precision at which it is asked for."""

    def __init__(self, make: Callable[[], T]) -> None:
        self.make = make
        self.made: dict[int, T] = {}

    def __call__(self) -> T:
        bits = ctx.prec
        if bits not in self.made:
            self.made[bits] = self.make()
        return self.made[bits]


def sharp(compute: Callable[[], Real], bits: int, floor: Real | int = 0) -> arb:
    """Raises the precision until the ball has `bits` bits, is narrower than `floor`, or stalls."""
    base, best = ctx.prec, None
    for times in _RAISES:
        try:
            if times == 1:
                found = finite(ball(compute()))
            else:
                with precision(base * times):
                    found = finite(ball(compute()))
        except Imprecise:
            if best is None and times == _RAISES[-1]:
                raise
            continue
        if found.rel_accuracy_bits() >= bits or found.rad() <= floor:
            return found
        # FLINT bounds sin x - x by x^3 until there are bits enough to tell them apart.
        if best is not None and 1000 * found.rad() > best.rad() and (found != 0 or times > 4):
            return found
        best = found
    assert best is not None
    return best


def check_reach(goal: int) -> None:
    """Quadrature and acceleration take time as the cube of the digits."""
    if goal > 3.33 * limits.ESTIMATED_DIGITS + 200:
        most = f"{limits.ESTIMATED_DIGITS:,} digits"
        raise TooMuchWork(f"an integral, a limit or a slow series is given to at most {most}")


class Curve:
    """`body` as a function of `variable`, of which `goal` bits are wanted in the end."""

    def __init__(self, evaluator: Evaluation, variable: Term, body: Term, goal: int) -> None:
        self.evaluator, self.variable, self.body, self.goal = evaluator, variable, body, goal
        self.letter = stem(variable)
        self.is_scalar = not (evaluator.shapes.declared or has(_ARRAYS, body))
        self.prepared = AtEachPrecision(lambda: (cost(body), self.compiled()))

    def __call__(self, x: Real) -> Real:
        price, function = self.prepared()
        self.evaluator.work.spend(price)
        try:
            return function(x)
        except Pole:
            return self.walked(self.body, x)  # which knows that 0 log 0 is 0

    def of(self, body: Term) -> Curve:
        return Curve(self.evaluator, self.variable, body, self.goal)

    def varies(self, term: Term) -> bool:
        return self.letter in term.free

    def is_nested(self) -> bool:
        return any(isinstance(node, Bind) and self.varies(node) for node in self.body.walk())

    def periodic_parts(self) -> list[Apply]:
        nodes = (node for node in self.body.walk() if isinstance(node, Apply))
        return [node for node in nodes if node.op in _PERIODIC and self.varies(node)]

    def scale(self, term: Term, bound: tuple[Term, ...] = ()) -> int:
        """The bits in the most extreme constant of `term`."""
        is_constant = not (self.varies(term) or any(occurs(name, term) for name in bound))
        bound += (term.variable,) if isinstance(term, Bind) else ()
        sizes = [self.scale(arg, bound) for arg in term.args]
        with suppress(ChalkproofError):
            for x in flat(self.evaluator.value(term)) if is_constant else ():
                if x != 0 and not is_infinite(x):
                    sizes.append(x.height_bits() if isinstance(x, fmpq) else abs(size(x)))
        return max(sizes, default=0)

    def constant(self, term: Term) -> Callable[[], Real]:
        return AtEachPrecision(lambda: self.evaluator.real(term))

    def walked(self, term: Term, x: Real) -> Real:
        self.evaluator.work.spend()
        with self.evaluator.binding({self.variable: x}):
            return real(self.evaluator.walk(term))

    def compiled(self) -> Function:
        """Closures, with every part that does not vary worked out beforehand."""
        with suppress(Undefined):
            if self.is_scalar:
                return self.closure(self.body, _REAL)
        return partial(self.walked, self.body)

    def closure(self, term: Term, acts: Mapping[str, Callable[..., Any]]) -> Function:
        if term == self.variable:
            return _itself
        if not self.varies(term):
            value = real(self.evaluator.walk(term))
            return lambda _: value
        if not isinstance(term, Apply) or not (term.op in acts or term.op in FUNCTIONS):
            return partial(self.walked, term)
        op, args = term.op, term.args
        if op == "pow" and args[0] == E:
            op, args = "exp", args[1:]
        elif op == "pow" and args[1] == TWO:
            op, args = "square", args[:1]
        elif op == "pow" and is_odd_root(args[1]):
            op = "odd_power"
        act = acts.get(op) or partial(self.evaluator.function, op)
        parts = [self.closure(arg, acts) for arg in args]
        if op in ("add", "mul"):
            return reduce(lambda first, second: _applied(act, [first, second]), parts)
        return _applied(act, parts)


def _itself(x: Real) -> Real:
    return x


def _applied(act: Callable[..., Any], parts: list[Function]) -> Function:
    first, last = parts[0], parts[-1]
    if len(parts) == 1:
        return act if first is _itself else lambda x: act(first(x))
    if len(parts) == 2:
        return lambda x: act(first(x), last(x))
    return lambda x: act(*(part(x) for part in parts))
