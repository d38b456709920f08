"""Brackets multiplied out, with everything but the four operations left as an atom.

Most sums need no more than this. Unlike the normal form it learns no assumption and keeps
negative powers apart, so it is much quicker and one of it serves every place in a formula.
"""

from collections.abc import Iterable
from fractions import Fraction
from functools import reduce

from symbolic.normal.opaque import NOT_NUMBERS
from symbolic.normal.products import Powers, Product, product
from symbolic.normal.ring import Rational, magnitude
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    LimitError,
    Number,
    Shapes,
    Symbol,
    Term,
    UnsupportedError,
    add,
    apply,
    is_op,
    number,
    rational,
)

Monomial = frozenset[tuple[Term, int]]
Expansion = dict[Monomial, Rational]

CONSTANT: Monomial = frozenset()
_MOST_PAIRS = 20_000  # of monomials in one multiplication
_HIGHEST_POWER = 16


def is_polynomial(term: Term) -> bool:
    """Is it written with letters, numbers, sums, products and small whole powers alone?"""
    match term:
        case Apply("add" | "neg" | "mul", parts):
            return all(map(is_polynomial, parts))
        case Apply("pow", (base, Number(int(count)))):
            return count <= _HIGHEST_POWER and is_polynomial(base)
    return isinstance(term, (Symbol, Number))


class Expander:
    """Equal expansions are equal wherever both terms are defined.

    >>> from symbolic.terms import Scope, Symbol
    >>> x, expander = Symbol("x"), Expander(Shapes(Scope()))
    >>> expander.expanded((x + 1) * (x - 1) - x**3 / x)
    Apply('neg', (Number(1),))
    """

    def __init__(self, shapes: Shapes) -> None:
        self.shapes = shapes
        self._known: dict[Term, Expansion] = {}
        self._expanded: dict[Term, Term] = {}
        self._spellings: dict[Term, str] = {}

    def of(self, term: Term) -> Expansion:
        found = self._known.get(term)
        if found is None:
            found = self._known[term] = self._multiplied_out(term)
        return found

    def _multiplied_out(self, term: Term) -> Expansion:
        if isinstance(term, Number):
            return {CONSTANT: term.value} if term.value else {}
        if not isinstance(term, Apply) or not self._is_of_numbers(term):
            return _atom(term)
        match term.op, term.args:
            case "add", parts:
                return _total(pair for part in parts for pair in self.of(part).items())
            case "neg", (part,):
                return {monomial: -c for monomial, c in self.of(part).items()}
            case "mul", parts:
                return reduce(_times, map(self.of, parts))
            case "div", (top, bottom):
                return _times(self.of(top), self._inverse(bottom))
            case "pow", (base, exponent) if (power := self._small_integer(exponent)) is not None:
                return _power(self.of(base) if power >= 0 else self._inverse(base), abs(power))
            case "sign", (gap,):
                side, gap = self._oriented(gap)
                return _atom(apply("sign", gap), scale=side) if gap.args or side else {}
            case "indicator", (Apply("=", (a, b)),) if self._is_of_numbers(term.args[0]):
                side, gap = self._oriented(a - b)
                return _atom(apply("indicator", apply("=", gap, 0))) if side else {CONSTANT: 1}
            case op, _ if op in NOT_NUMBERS:
                raise UnsupportedError("this term is not one number")
        return _atom(term)

    def _is_of_numbers(self, term: Term) -> bool:
        if any(is_op(arg, "transpose") for arg in term.args):
            return False
        return not self.shapes.declared or all(map(self.shapes.is_scalar, term.args))

    def _small_integer(self, term: Term) -> int | None:
        value = rational(term)
        small = value is not None and value.denominator == 1 and abs(value) <= _HIGHEST_POWER
        return int(value or 0) if small else None

    def _inverse(self, term: Term) -> Expansion:
        match term:
            case Apply("mul", parts) if self._is_of_numbers(term):
                return reduce(_times, map(self._inverse, parts))
            case Apply("pow", (base, exponent)) if power := self._small_integer(exponent):
                return self.of(base ** number(-power))
        expansion = self.of(term)
        if not expansion:
            raise UnsupportedError("this divides by zero")
        if len(expansion) > 1:
            side, whole = self._oriented(term)
            return _atom(whole, -1, side)
        ((monomial, scale),) = expansion.items()
        return {frozenset((atom, -power) for atom, power in monomial): 1 / Fraction(scale)}

    def _oriented(self, term: Term) -> tuple[int, Term]:
        """A term as a sign times an expansion whose first coefficient is positive."""
        products = self.products(term)
        side = 0 if not products else 1 if products[0][0] > 0 else -1
        return side, _written((side * scale, factors) for scale, factors in products)

    def spelling(self, term: Term) -> str:
        if term not in self._spellings:
            self._spellings[term] = repr(term)
        return self._spellings[term]

    def ordered(self, factors: Iterable[tuple[Term, Term]]) -> Powers:
        return tuple(sorted(factors, key=lambda f: (self.spelling(f[0]), self.spelling(f[1]))))

    def gathered(self, powers: Iterable[tuple[Term, Term]]) -> Powers:
        """In order, and with the numerical exponents of each base added up."""
        totals: dict[Term, Fraction] = {}
        symbolic = []
        for base, exponent in powers:
            if (value := rational(exponent)) is None:
                symbolic.append((base, exponent))
            else:
                totals[base] = totals.get(base, 0) + value
        numeric = ((base, number(total)) for base, total in totals.items() if total)
        return self.ordered([*numeric, *symbolic])

    def products(self, term: Term) -> list[Product]:
        """In an order that depends on the spelling alone."""
        found = []
        for monomial, scale in self.of(term).items():
            powers = ((atom, ONE if count == 1 else number(count)) for atom, count in monomial)
            found.append((Fraction(scale), self.ordered(powers)))
        return sorted(found, key=lambda p: (not p[1], [[*map(self.spelling, f)] for f in p[1]]))

    def expanded(self, term: Term) -> Term:
        if term.args and term not in self._expanded:
            self._expanded[term] = _written(self.products(term))
        return self._expanded.get(term, term)

    def line(self, term: Term, variable: Term) -> tuple[Term, Rational] | None:
        """The rest and the slope, if `variable` stands alone in a monomial and in no other."""
        slope = self.of(term).get(frozenset({(variable, 1)}))
        if slope is None:
            return None
        rest = self.expanded(term - number(slope) * variable)
        return None if variable in rest.walk() else (rest, slope)

    def offset(self, term: Term) -> tuple[Term, Rational]:
        """A term as a symbolic part and a number: n + 1 gives n and 1."""
        if isinstance(term, Number):
            return ZERO, term.value
        step = self.of(term).get(CONSTANT, 0)
        return self.expanded(term - number(step) if step else term), step


def _written(products: Iterable[Product]) -> Term:
    parts = ((number(magnitude(scale)) * product(powers), scale) for scale, powers in products)
    return add(*(part if scale > 0 else -part for part, scale in parts))


def _atom(term: Term, power: int = 1, scale: int = 1) -> Expansion:
    return {frozenset({(term, power)}): scale}


def _total(pairs: Iterable[tuple[Monomial, Rational]]) -> Expansion:
    found: Expansion = {}
    for monomial, scale in pairs:
        found[monomial] = found.get(monomial, 0) + scale
    return {monomial: scale for monomial, scale in found.items() if scale}


def _times(a: Expansion, b: Expansion) -> Expansion:
    if len(a) * len(b) > _MOST_PAIRS:
        raise LimitError(f"multiplying out gives more than {_MOST_PAIRS:,} terms")
    return _total((_joined(u, v), c * d) for u, c in a.items() for v, d in b.items())


def _power(base: Expansion, power: int) -> Expansion:
    return reduce(_times, [base] * power, {CONSTANT: 1})


def _joined(a: Monomial, b: Monomial) -> Monomial:
    if not a or not b:
        return a or b
    powers = dict(a)
    for atom, power in b:
        powers[atom] = powers.get(atom, 0) + power
    return frozenset(pair for pair in powers.items() if pair[1])
