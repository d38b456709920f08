"""A complex expression as two real ones."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple

from symbolic.terms.arithmetic import minus, rational, times
from symbolic.terms.errors import UnsupportedError
from symbolic.terms.functions import exp, sqrt
from symbolic.terms.queries import has
from symbolic.terms.term import ONE, ZERO, Apply, Bind, E, Term, add, apply

IMAGINARY_UNIT = Apply("imaginary_unit")
COMPLEX_OPERATIONS = frozenset({"imaginary_unit", "conjugate", "real_part", "imaginary_part"})
_HIGHEST_POWER = 12  # that is multiplied out
_LINEAR_BINDERS = ("sum", "integral", "at", "limit", "limit_above", "limit_below")


class Complex(NamedTuple):
    real: Term
    imaginary: Term = ZERO

    def map(self, linear: Callable[[Term], Term]) -> "Complex":
        return Complex(*(ZERO if part == ZERO else linear(part) for part in self))

    def times(self, other: "Complex") -> "Complex":
        (a, b), (c, d) = self, other
        return Complex(add(times(a, c), minus(times(b, d))), add(times(a, d), times(b, c)))

    def conjugate(self) -> "Complex":
        return Complex(self.real, minus(self.imaginary))

    def modulus_squared(self) -> Term:
        return add(*(part**2 for part in self if part != ZERO))

    def over(self, other: "Complex") -> "Complex":
        if other.imaginary == ZERO:
            return self.map(lambda part: part / other.real)
        return self.times(other.conjugate()).map(lambda part: part / other.modulus_squared())


def rectangular(term: Term) -> Complex:
    r"""The real and imaginary parts. Raises UnsupportedError where they would need a branch cut.

    >>> from symbolic.notation import latex
    >>> from symbolic.terms import Symbol
    >>> [latex(part) for part in rectangular(exp(IMAGINARY_UNIT * Symbol("t")))]
    ['\\cos t', '\\sin t']
    """
    if not has(COMPLEX_OPERATIONS, term):
        return Complex(term)
    match term:
        case Apply("imaginary_unit"):
            return Complex(ZERO, ONE)
        case Apply("add", terms):
            return Complex(*(add(*parts) for parts in zip(*map(rectangular, terms), strict=True)))
        case Apply("mul", factors):
            return reduce(Complex.times, map(rectangular, factors))
        case Apply("div", (top, bottom)):
            return rectangular(top).over(rectangular(bottom))
        case Apply("pow", (base, exponent)):
            return _power(base, exponent)
        case Apply("neg" | "derivative" | "expectation", (first, *rest)) if _are_real(*rest):
            return rectangular(first).map(lambda part: term.rebuilt((part, *rest)))
        case Bind(op, variable, body, limits) if op in _LINEAR_BINDERS and _are_real(*limits):
            return rectangular(body).map(lambda part: term.rebuilt((variable, part, *limits)))
        case Apply("det", (Apply("matrix", (Apply(_, (a, b)), Apply(_, (c, d)))),)):
            return rectangular(a * d - b * c)
        case Apply(op, (argument,)) if op in _FUNCTIONS:
            return _FUNCTIONS[op](*rectangular(argument))
    return Complex(term.map(_real))


def _are_real(*terms: Term) -> bool:
    return not has(COMPLEX_OPERATIONS, *terms)


def _real(term: Term) -> Term:
    real, imaginary = rectangular(term)
    if imaginary != ZERO:
        raise UnsupportedError("this function of a complex number is not handled")
    return real


def _exponential(x: Term, y: Term) -> Complex:
    turn = Complex(apply("cos", y), apply("sin", y))
    return turn if x == ZERO else turn.map(lambda part: exp(x) * part)


def _power(base: Term, exponent: Term) -> Complex:
    if base == E:
        return _exponential(*rectangular(exponent))
    value, power = rectangular(base), rational(exponent)
    if value.imaginary == ZERO or power is None or power.denominator > 1:
        return Complex(_real(base) ** _real(exponent))
    if abs(power) > _HIGHEST_POWER:
        raise UnsupportedError("a complex number is raised to too high a power")
    product = reduce(Complex.times, [value] * abs(int(power)), Complex(ONE))
    return product if power >= 0 else Complex(ONE).over(product)


def _pair(first: str, second: str, x: Term, y: Term) -> Term:
    return apply(first, x) * apply(second, y)


_FUNCTIONS: dict[str, Callable[[Term, Term], Complex]] = {
    "conjugate": lambda x, y: Complex(x, minus(y)),
    "real_part": lambda x, y: Complex(x),
    "imaginary_part": lambda x, y: Complex(y),
    "abs": lambda x, y: Complex(sqrt(Complex(x, y).modulus_squared())),
    "exp": _exponential,
    "sin": lambda x, y: Complex(_pair("sin", "cosh", x, y), _pair("cos", "sinh", x, y)),
    "cos": lambda x, y: Complex(_pair("cos", "cosh", x, y), -_pair("sin", "sinh", x, y)),
    "sinh": lambda x, y: Complex(_pair("sinh", "cos", x, y), _pair("cosh", "sin", x, y)),
    "cosh": lambda x, y: Complex(_pair("cosh", "cos", x, y), _pair("sinh", "sin", x, y)),
}
