r"""A number for any term, understood or not, so that parts can be compared up to algebra.

Arithmetic and the elementary functions are themselves. Sums, integrals, means and derivatives are
some linear operator, probabilities obey the product rule, and arrays are one by one. All else is
an arbitrary function of its operands. So a sketch knows less than the evaluator and proves nothing,
but it never refuses a term, and it is a hundred times quicker.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cache
from zlib import crc32

from symbolic.terms import (
    FUNCTIONS,
    Apply,
    Bind,
    Number,
    Symbol,
    Term,
    apply,
    op_of,
    operands,
    short_range,
    term_by_term,
)
from symbolic.terms.formal import Verbatim

Key = tuple[str, str]  # a value, rounded so that equal parts have equal keys
_DEEPEST = 4  # operators within one another, past which each looks at a single point
_WRITTEN_OUT = 6  # terms of a sum between numbers
_HIDING_A_VARIABLE = ("expectation", "variance", "covariance", "derivative", "derivative_by")
_FORMAL_SUMS = ("operator", "general_integral")


def _log(z: complex) -> complex:
    """Signs are ignored, so that the laws of logarithms and powers hold at any point."""
    return cmath.log(z if z.imag else abs(z))


def _power(base: complex, exponent: complex) -> complex:
    if exponent == round(exponent.real):
        return base ** round(exponent.real)
    return base and cmath.exp(exponent * _log(base))


def _gamma(z: complex) -> complex:
    return math.gamma(z.real)


_RULES: dict[str, Callable[..., complex]] = {
    "add": lambda *terms: sum(terms),
    "neg": lambda a: -a,
    "div": lambda a, b: a / b,
    "pow": _power,
    "sqrt": lambda a: _power(a, 0.5),
    "root": lambda a, n: _power(a, 1 / n),
    "log": _log,
    "gamma": _gamma,
    "binomial": lambda n, k: _gamma(n + 1) / _gamma(k + 1) / _gamma(n - k + 1),
    "pi": lambda: math.pi,
    "e": lambda: math.e,
    **dict.fromkeys(("mul", "inner", "hadamard"), lambda *factors: math.prod(factors)),
    **dict.fromkeys(("abs", "norm"), lambda a, *_: abs(a)),
    **dict.fromkeys(("transpose", "trace", "det"), lambda a: a),
    **dict.fromkeys(("identity", "ones"), lambda *_: 1),
    **{name: getattr(cmath, name) for name in ("exp", "sin", "cos")},
}


@cache
def _arbitrary(label: str) -> float:
    """A number between 0.2 and 0.9 that depends on nothing but the label."""
    return 0.2 + 0.7 * (crc32(label.encode()) * 0.6180339887498949 % 1)


def _function(label: str, arguments: Iterable[complex]) -> complex:
    phases = (x * 3 * _arbitrary(f"{label} {k}") for k, x in enumerate(arguments))
    return 0.55 + 0.35 * math.sin(abs(9 * _arbitrary(label) + 7 + sum(phases)))


class Sketch:
    r"""The values of terms at one point. The `sides` show which names are constants.

    >>> from symbolic.notation import parse
    >>> left, right = parse(r"E[a \log(X Y)]"), parse(r"a E[\log X] + a E[\log Y]")
    >>> sketch = Sketch((left, right))
    >>> sketch.key(left) == sketch.key(right), sketch.key(left) == sketch.key(-right)
    (True, False)
    """

    def __init__(self, sides: Sequence[Term], values: Mapping[Term, complex] | None = None) -> None:
        self._constants = {name for side in sides for name in _outside_operators(side)}
        self._ranges = {
            node.variable: node.limits
            for side in sides
            for node in side.walk()
            if isinstance(node, Bind) and node.limits and node.op in ("sum", "product")
        }
        self._start(values or {}, "", 0)

    def _start(self, fixed: Mapping[Term, complex], world: str, depth: int) -> None:
        self._fixed, self._world, self._depth = fixed, world, depth
        self._values = dict(fixed)
        self._insides: dict[tuple[Term | None, bool], list[Sketch]] = {}

    def value(self, term: Term) -> complex:
        """Not a number, where the term is undefined."""
        found = self._values.get(term)
        if found is None:
            try:
                found = self._worked_out(term)
            except (ArithmeticError, ValueError, TypeError):
                found = math.nan
            self._values[term] = found = found if cmath.isfinite(found) else math.nan
        return found

    def key(self, term: Term) -> Key | None:
        return key_of(self.value(term))

    def _worked_out(self, term: Term) -> complex:
        match term:
            case Apply(op, args):
                rule = _RULES.get(op)
                return rule(*map(self.value, args)) if rule else self._operation(term)
            case Symbol(name):
                return _arbitrary(name if term in self._constants else name + self._world)
            case Number(value):
                return float(value)
            case Bind():
                return self._bound(term)
            case Verbatim(text):
                return _arbitrary(text)
        return _function("call", map(self.value, term.args))

    def _operation(self, term: Apply) -> complex:
        match term.op, term.args:
            case "variance", (x, *rest):
                return self.value(apply("covariance", x, x, *rest))
            case "covariance", (x, y, *rest):
                xy, x, y = (apply("expectation", part, *rest) for part in (x * y, x, y))
                return self.value(xy - x * y)
            case "expectation", (body, *rest):
                return self._mean(body, None, [r for r in rest if op_of(r) != "under"])
            case "derivative" | "derivative_by", (body, variable, order):
                return self._mean(body, variable, (variable, order)) * self._weight(variable, order)
            case "operator" | "general_integral", (sign, body, *rest):
                return self._mean(body, None, (sign, *rest)) * self._weight(sign, *rest)
            case "density" | "probability", events:
                known = [e for event in events if op_of(event) == "given" for e in event.args]
                shown = [event for event in events if op_of(event) != "given"]
                return self._joint([*shown, *known]) / (self._joint(known) if known else 1)
        function = FUNCTIONS.get(term.op)
        if function and function.meaning:
            return self.value(function.meaning(*term.args))
        return _function(term.op, map(self.value, term.args))

    def _bound(self, term: Bind) -> complex:
        if term.op not in ("sum", "product"):
            mean = self._mean(term.body, term.variable, term.limits)
            is_linear = term.op == "integral"
            return mean * self._weight(*term.limits) if is_linear else _function(term.op, [mean])
        if (members := short_range(term.limits, _WRITTEN_OUT)) and not term.body.nesting:
            return self.value(term_by_term(term, members))
        match term.limits or self._ranges.get(term.variable, ()):
            case first, last:
                count = self.value(last) - self.value(first) + 1
            case limits:
                count = self._weight(*limits)
        values = [inside.value(term.body) for inside in self._inside(term.variable)]
        if term.op == "sum":
            return count * sum(values) / len(values)
        return _power(math.prod(values), count / len(values))

    def _mean(self, body: Term, variable: Term | None, marks: Sequence[Term]) -> complex:
        """A weighted mean of the body at two points. The `marks` set the weights."""
        values = [inside.value(body) for inside in self._inside(variable, is_hidden=True)]
        share = self._weight(*marks)
        return share * values[0] + (1 - share) * values[-1]

    def _weight(self, *marks: Term) -> complex:
        return _function("weight", map(self.value, marks))

    def _joint(self, events: Sequence[Term]) -> complex:
        parts = (p for e in events for q in operands(e, "intersection") for p in operands(q, "and"))
        marks = (_function("event", [self.value(part)]) for part in dict.fromkeys(parts))
        return _function("joint", [sum(marks)])

    def _inside(self, variable: Term | None, is_hidden: bool = False) -> list[Sketch]:
        """The points that an operator looks at. Hidden, its variable moves all but constants."""
        points = self._insides.setdefault((variable, is_hidden), [])
        if not points:
            for label in ("first", "second")[: 1 + (self._depth < _DEEPEST)]:
                inside = copy(self)
                moved = {variable: _arbitrary(label)} if variable else {}
                world = label if is_hidden else self._world
                inside._start({**self._fixed, **moved}, world, self._depth + 1)
                points.append(inside)
        return points


def key_of(value: complex) -> Key | None:
    if not cmath.isfinite(value):
        return None
    real, imaginary = (f"{x:.9g}" if abs(x) > 1e-11 else "0" for x in (value.real, value.imag))
    return real, imaginary


def _outside_operators(term: Term) -> Iterable[Term]:
    """The names that no mean, derivative or integral acts on."""
    if op_of(term) in (*_HIDING_A_VARIABLE, *_FORMAL_SUMS, "integral"):
        return []
    return [term, *(name for arg in term.args for name in _outside_operators(arg))]
