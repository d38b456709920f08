"""Whether two forms are equal, from their values at two fixed points."""

import math
from collections.abc import Callable
from zlib import crc32

from symbolic.notes.known.products import TOTALS, Atom, Product, sum_of

_FUNCTIONS: dict[str, Callable[..., float]] = {
    "add": lambda *terms: math.fsum(terms),
    "whole": lambda value: value,
    "pi": lambda: math.pi,
    "e": lambda: math.e,
    "exp": math.exp,
    "log": lambda value: math.log(_folded(value)),
    "pow": lambda base, exponent: math.pow(_folded(base), exponent),
    "abs": abs,
    "transpose": lambda value: 1.21 * value,
    "gamma": math.gamma,
    "factorial": lambda n: math.gamma(n + 1),
    "binomial": lambda n, k: math.gamma(n + 1) / math.gamma(k + 1) / math.gamma(n - k + 1),
    "beta": lambda a, b: math.gamma(a) * math.gamma(b) / math.gamma(a + b),
    **{name: getattr(math, name) for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")},
}
_TOLERANCE = 1e-7
_EVEN = ("norm", "variance")


def are_equal(first: Product, second: Product) -> bool:
    return first == second or math.isclose(ratio(first, second) or 0, 1, rel_tol=_TOLERANCE)


def say_the_same(first: Product, second: Product) -> bool:
    """Are they equal, or two equations of which one is the other rearranged?"""
    if first.atom and second.atom and first.atom.op == second.atom.op == "=":
        one, other = (sum_of((left, -right)) for left, right in (first.atom.args, second.atom.args))
        return first == second or ratio(one, other) is not None
    return are_equal(first, second)


def ratio(first: Product, second: Product) -> float | None:
    """Their ratio, if it is constant. An operation not known here is an arbitrary function."""
    try:
        one, other = (_value(first, point) / _value(second, point) for point in (1, 2))
    except (ArithmeticError, ValueError, TypeError):
        return None
    return one if math.isclose(one, other, rel_tol=_TOLERANCE) else None


def is_elementary(form: Product) -> bool:
    """Is its value here its true one, with no arbitrary function in it?"""
    return all(a.op == "name" or a.op in _FUNCTIONS for part in form.walk() for a in part.factors)


def _folded(value: float) -> float:
    """A positive number for any other, so that roots and logarithms exist and signs still tell."""
    return value if value > 0 else -1.37 * value


def _value(form: Product, point: int) -> float:
    total = form.coefficient
    for atom, exponent in form.factors.items():
        base = _of_atom(atom, point)
        total *= math.pow(_folded(base) if exponent % 1 else base, exponent)
    return total


def _of_atom(atom: Atom, point: int) -> float:
    values = [_value(arg, point) for arg in atom.args]
    if atom.op in _FUNCTIONS:
        return _FUNCTIONS[atom.op](*values)
    if atom.op in TOTALS:  # an odd function of its body
        return values[0] * (1 + math.cos(values[0]) / 3) * (1 + math.sin(sum(values[2:])) / 3)
    if atom.op == "chain":  # linear in each link, and mindful of their order
        return math.prod(values) * (2 + math.sin(sum(n * abs(v) for n, v in enumerate(values))))
    if atom.op in _EVEN:
        values = list(map(abs, values))
    phase = point * (crc32((atom.op if values else atom.key).encode()) % 10007)
    return 0.6 + 0.35 * math.sin(phase + sum(v * (k + 1.3) for k, v in enumerate(values)))
