"""Rational functions over Q of kernels, in FLINT's multivariate polynomials.

Giving each kernel its value at a point is a ring homomorphism. So a ratio whose numerator
reduces to zero, by relations that hold between the kernels, is zero wherever it is defined.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from symbolic.normal.intervals import Interval
from symbolic.normal.polynomials import (
    fraction,
    is_plainly_irreducible,
    multiplied,
    primitive,
    raised,
)
from symbolic.terms import Term, UnsupportedError

Poly = fmpq_mpoly
Monomial = tuple[tuple["Kernel", int], ...]
Rational = int | Fraction

_FACTORED_TERMS, _FACTORED_DEGREE = 600, 120


class RingFullError(Exception):
    """The job needs a ring with room for more kernels."""


def magnitude(value: Rational) -> Rational:
    return -value if value < 0 else value


class Kernel:
    """A variable of the ring: `op` of `args`, or an opaque `term`."""

    __slots__ = ("args", "fixed_range", "integer", "key", "op", "place", "ratio", "term")

    def __init__(self, op: str, args: tuple[Ratio, ...], ratio: Ratio, place: int) -> None:
        self.op, self.args, self.ratio, self.place = op, args, ratio, place
        self.integer = False
        self.fixed_range: Interval | None = None
        self.term: Term | None = None  # as first written
        self.key: Term | None = None  # with canonical arguments

    def __hash__(self) -> int:
        return -self.place - 2  # and not the address, so that runs repeat


class Ratio:
    """`top` over a monic `bottom` that is not zero wherever the value is defined."""

    __slots__ = ("_key", "bottom", "is_polynomial", "ring", "top")

    def __init__(self, ring: Ring, top: Poly, bottom: Poly | None = None) -> None:
        self.ring, self.top = ring, top
        self.bottom = ring.unit if bottom is None else bottom
        self.is_polynomial: bool = bottom is None or bottom.is_one()
        self._key = ""

    @property
    def key(self) -> str:
        if not self._key:
            self._key = str(self.top) if self.is_polynomial else f"{self.top} over {self.bottom}"
        return self._key

    @property
    def is_zero(self) -> bool:
        return self.top.is_zero()

    @property
    def value(self) -> Rational | None:
        if self.is_polynomial and self.top.is_constant():
            return 0 if self.top.is_zero() else fraction(self.top.leading_coefficient())
        return None

    @property
    def offset(self) -> Rational:
        """The constant term of the polynomial part."""
        whole = self.top if self.is_polynomial else self.top // self.bottom
        return fraction(whole[self.ring.origin])

    def __add__(self, other: Ratio | Rational) -> Ratio:
        ring = self.ring
        other = other if isinstance(other, Ratio) else ring.lift(other)
        if self.is_polynomial and other.is_polynomial:
            return Ratio(ring, self.top + other.top)
        if self.bottom == other.bottom:
            return ring.cancelled(self.top + other.top, self.bottom)
        shared = self.bottom.gcd(other.bottom)
        mine, theirs = self.bottom / shared, other.bottom / shared
        top = multiplied(self.top, theirs) + multiplied(other.top, mine)
        return ring.ratio(top, multiplied(self.bottom, theirs))

    def __mul__(self, other: Ratio | Rational) -> Ratio:
        if not isinstance(other, Ratio):
            if other == 1:
                return self
            factor = fmpq(other.numerator, other.denominator)
            return Ratio(self.ring, self.top * factor, self.bottom if other else None)
        if self.is_polynomial and other.is_polynomial:
            return Ratio(self.ring, self.ring.reduced(multiplied(self.top, other.top)))
        return self.ring.ratio(
            multiplied(self.top, other.top), multiplied(self.bottom, other.bottom)
        )

    def __truediv__(self, other: Ratio | Rational) -> Ratio:
        if not isinstance(other, Ratio) and other:
            return self * Fraction(1, other)
        other = self.ring.lift(other)
        return self.ring.ratio(
            multiplied(self.top, other.bottom), multiplied(self.bottom, other.top)
        )

    def __pow__(self, count: int) -> Ratio:
        if count == 1 and not self.ring.relations:
            return self
        if self.is_polynomial and count > 0:
            return Ratio(self.ring, self.ring.reduced(raised(self.top, count)))
        top, bottom = raised(self.top, abs(count)), raised(self.bottom, abs(count))
        return self.ring.ratio(top, bottom) if count >= 0 else self.ring.ratio(bottom, top)

    def __neg__(self) -> Ratio:
        return Ratio(self.ring, -self.top, self.bottom)

    def __sub__(self, other: Ratio | Rational) -> Ratio:
        return self + -other

    def __rsub__(self, other: Rational) -> Ratio:
        return -self + other

    def __rtruediv__(self, other: Rational) -> Ratio:
        return self.ring.lift(other) / self

    __radd__ = __add__
    __rmul__ = __mul__


class Ring:
    """Room for `size` kernels. A newer kernel ranks higher, so relations rewrite it away."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.context = fmpq_mpoly_ctx.get(("k", size), "lex")
        self.origin = (0,) * size
        self.unit = self.context.constant(1)
        self._numbers: dict[int, Ratio] = {}
        self.zero, self.one = self.lift(0), self.lift(1)
        self.kernels: list[Kernel] = []
        self.relations: list[Poly] = []
        self.radicals: dict[Kernel, tuple[int, Poly]] = {}  # k ** degree is the polynomial
        self._monomials: dict[str, list[tuple[Rational, Monomial]]] = {}
        self._factors: dict[str, tuple[Rational, list[tuple[Poly, int]]]] = {}

    def spend(self, work: int) -> None:
        """Told of each costly step, so that a subclass can set a limit."""

    def lift(self, value: Ratio | Poly | Rational) -> Ratio:
        if isinstance(value, Ratio):
            return value
        if isinstance(value, Poly):
            return Ratio(self, value)
        if not isinstance(value, int):
            return Ratio(self, self.context.constant(fmpq(value.numerator, value.denominator)))
        if value not in self._numbers:
            self._numbers[value] = Ratio(self, self.context.constant(value))
        return self._numbers[value]

    def new_kernel(self, op: str, args: tuple[Ratio, ...]) -> Kernel:
        place = self.size - 1 - len(self.kernels)
        if place < 0:
            raise RingFullError
        self.kernels.append(Kernel(op, args, Ratio(self, self.context.gen(place)), place))
        return self.kernels[-1]

    def relate(self, zero: Poly) -> None:
        if zero not in self.relations:
            self.relations.insert(0, zero)

    def relate_radical(self, kernel: Kernel, degree: int, power: Poly) -> None:
        self.radicals[kernel] = degree, power
        self.relate(kernel.ratio.top**degree - power)

    def reduced(self, poly: Poly) -> Poly:
        for relation in self.relations:
            poly %= relation
        return poly

    def ratio(self, top: Poly, bottom: Poly) -> Ratio:
        if self.relations:
            top, bottom = self.reduced(top), self.reduced(bottom)
            if self.radicals and not bottom.is_constant():
                top, bottom = self._rationalised(top, bottom)
        return self.cancelled(top, bottom)

    def _rationalised(self, top: Poly, bottom: Poly) -> tuple[Poly, Poly]:
        """Only a radical that divides the bottom is moved: a conjugate could be zero."""
        degrees = bottom.term_content().degrees()
        for kernel, (degree, _) in self.radicals.items():
            if held := int(degrees[kernel.place]):
                rest = kernel.ratio.top ** (-held % degree)
                top, bottom = self.reduced(top * rest), self.reduced(bottom * rest)
        return top, bottom

    def cancelled(self, top: Poly, bottom: Poly) -> Ratio:
        if bottom.is_one():
            return Ratio(self, top)
        if bottom.is_zero():
            raise UnsupportedError("a denominator is zero")
        if not bottom.is_constant():
            self.spend((len(top) + len(bottom)) // 8)
            shared = top.gcd(bottom)
            if not shared.is_one():
                top, bottom = top / shared, bottom / shared
        lead = bottom.leading_coefficient()
        return Ratio(self, top, bottom) if lead == 1 else Ratio(self, top / lead, bottom / lead)

    def total(self, parts: Iterable[Ratio]) -> Ratio:
        result = self.zero
        for part in parts:
            result = part if result is self.zero else result + part
        return result

    def product(self, parts: Iterable[Ratio]) -> Ratio:
        result = self.one
        for part in parts:
            result = part if result is self.one else result * part
        return result

    def monomials(self, poly: Poly) -> list[tuple[Rational, Monomial]]:
        key = str(poly)
        if key not in self._monomials:
            used = self.kernels_of(poly)
            self._monomials[key] = [
                (fraction(c), tuple([(k, int(n)) for k in used if (n := powers[k.place])]))
                for c, powers in zip(poly.coeffs(), poly.monoms(), strict=True)
            ]
        return self._monomials[key]

    def monomial(self, monomial: Monomial) -> Poly:
        result = self.unit
        for kernel, count in monomial:
            result = multiplied(kernel.ratio.top**count if count > 1 else kernel.ratio.top, result)
        return result

    def kernels_of(self, poly: Poly) -> list[Kernel]:
        if poly.is_constant():
            return []
        degrees = poly.degrees()
        return [kernel for kernel in self.kernels if degrees[kernel.place]]

    def kernels_under(self, *ratios: Ratio) -> list[Kernel]:
        """The kernels of the ratios and of their kernels' arguments, innermost first."""
        found: set[Kernel] = set()
        waiting = list(ratios)
        while waiting:
            ratio = waiting.pop()
            for kernel in (*self.kernels_of(ratio.top), *self.kernels_of(ratio.bottom)):
                if kernel not in found:
                    found.add(kernel)
                    waiting.extend(kernel.args)
        return [kernel for kernel in self.kernels if kernel in found]

    def lone_kernel(self, poly: Poly) -> Kernel | None:
        if len(poly) == 1 and poly.total_degree() == 1 and poly.leading_coefficient() == 1:
            return self.kernels[self.size - 1 - poly.degrees().index(1)]
        return None

    def coefficients(self, poly: Poly, kernel: Kernel) -> list[Poly]:
        """Of the powers of one kernel, lowest first."""
        found = []
        while not poly.is_zero():
            poly, rest = divmod(poly, kernel.ratio.top)
            found.append(rest)
        return found

    def factored(self, poly: Poly) -> tuple[Rational, list[tuple[Poly, int]]]:
        """A number and primitive factors with positive leads, irreducible unless very large."""
        key = str(poly)
        if key not in self._factors:
            self._factors[key] = self._factored(poly)
        return self._factors[key]

    def _factored(self, poly: Poly) -> tuple[Rational, list[tuple[Poly, int]]]:
        if poly.is_constant():
            return self.lift(poly).value or 0, []
        content = poly.term_content()
        shared = () if content.is_one() else self.monomials(content)[0][1]
        factors = [(kernel.ratio.top, count) for kernel, count in shared]
        scale, rest = primitive(poly / content)
        degree = rest.total_degree()
        is_small = 1 < degree <= _FACTORED_DEGREE and len(rest) <= _FACTORED_TERMS
        if is_small and not is_plainly_irreducible(rest):
            self.spend(len(rest) * (1 + int(degree) // 4))
            unit, found = rest.factor()
            return scale * fraction(unit), factors + [(part, int(n)) for part, n in found]
        return scale, [*factors, (rest, 1)] if degree else factors

    def factors(self, ratio: Ratio) -> tuple[Rational, list[tuple[Poly, int]]]:
        (above, tops), (below, bottoms) = self.factored(ratio.top), self.factored(ratio.bottom)
        return Fraction(above, below), tops + [(part, -count) for part, count in bottoms]
