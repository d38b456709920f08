"""The signs that a ratio can take, from what has been learnt about its kernels.

The evidence is intersected: stated signs, intervals, linear consequences, the signs of factors,
and the algebra of square roots and quadratics.
"""

from fractions import Fraction
from functools import reduce
from itertools import product
from math import lcm, prod

from symbolic.normal.field import Field
from symbolic.normal.functions.powers import same_sign
from symbolic.normal.intervals import (
    ANY,
    MINUS,
    NIL,
    PLUS,
    Interval,
    is_unsigned,
    multiplied,
    negated,
    point,
)
from symbolic.normal.polynomials import primitive
from symbolic.normal.ring import Kernel, Monomial, Poly, Ratio
from symbolic.normal.signs import linear, ranges
from symbolic.numeric import exact

_SETTLED = (0, MINUS, NIL, PLUS)
_MOST_TERMS = 60  # for the rules that recurse
_MOST_DEPTH = 12
_MOST_RESIDUES = 600


class Signs:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.stated: dict[str, int] = {}  # of primitive polynomials
        self.subjects: dict[str, Poly] = {}  # those polynomials
        self.bounds: dict[Kernel, Interval] = {}
        self.inequalities: list[tuple[Poly, bool]] = []  # each is >= 0, or strictly
        self.integers: list[Ratio] = []
        self._signs: dict[str, int] = {}
        self._ranges: dict[Kernel, Interval] = {}
        self._products: dict[Monomial, Interval] = {}
        self._depth = 0

    def state(self, poly: Poly, signs: int) -> None:
        """Records the signs of a primitive polynomial."""
        key = str(poly)
        signs = self.stated[key] = signs & self.stated.get(key, ANY)
        self.subjects[key] = poly
        values = Interval().having(signs)
        if values.signs != ANY:
            values = values.whole() if self.integer(self.field.lift(poly)) else values
            (slope, monomial), *rest = self.field.monomials(poly)
            if poly.total_degree() == 1 and not any(other for _, other in rest):
                kernel, shift = monomial[0][0], -sum(constant for constant, _ in rest)
                values = values.plus(point(shift)).scaled(Fraction(1, slope))
                self.bounds[kernel] = values.meet(self.bounds.get(kernel, Interval()))
            elif signs & PLUS:
                self.inequalities.append((poly - int(values.low), values.low_open))
            else:
                self.inequalities.append((int(values.high) - poly, values.high_open))
        self.forget()
        if values.signs != ANY and poly.total_degree() > 1 and len(poly) <= 4:
            self._bound_by(poly, signs)

    def _bound_by(self, poly: Poly, signs: int) -> None:
        """a x > b, with a of one sign, bounds x by the span of b/a."""
        field = self.field
        for kernel in field.kernels_of(poly):
            if kernel.term is not None and poly.degrees()[kernel.place] == 1:
                rest, slope = map(field.lift, field.coefficients(poly, kernel))
                if (side := self.of(slope)) in (MINUS, PLUS):
                    beyond = Interval().having(multiplied(signs, side))
                    values = self.span(-rest / slope).plus(beyond)
                    self.bounds[kernel] = values.meet(self.bounds.get(kernel, Interval()))
                    self.forget()

    def forget(self) -> None:
        self._signs.clear()
        self._ranges.clear()
        self._products.clear()

    def of(self, ratio: Ratio) -> int:
        top = self.of_polynomial(ratio.top)
        if ratio.is_polynomial:
            return top
        bottom = self.of_polynomial(ratio.bottom)
        bottom = bottom | NIL if self.may_be_infinite(ratio.bottom) else bottom & ~NIL
        found = multiplied(top, bottom)
        if found == ANY and self.stated:
            scale, both = primitive(ratio.top * ratio.bottom)
            found = _scaled(self.stated.get(str(both), ANY), scale)
        return found

    def cleared(self, ratio: Ratio) -> Poly:
        """A polynomial with the ratio's sign wherever its bottom is finite and not zero."""
        below = self.of_polynomial(ratio.bottom)
        if is_unsigned(below):
            return ratio.top * ratio.bottom
        return -ratio.top if below & MINUS else ratio.top

    def may_be_infinite(self, poly: Poly) -> bool:
        """x^-a is zero at x = 0 for negative a, though the denominator of 1/x^a is no number."""
        bases = (k.args[0] for k in self.field.kernels_of(poly) if k.op == "power")
        return any(self.of(base) & NIL for base in bases)

    def of_polynomial(self, poly: Poly) -> int:
        if poly.is_constant():
            return NIL if poly.is_zero() else PLUS if poly.leading_coefficient() > 0 else MINUS
        scale, poly = primitive(poly)
        key = str(poly)
        if key not in self._signs:
            # What is stated answers any question that comes round to this one.
            self._signs[key] = self.stated.get(key, ANY)
            if self._signs[key] not in _SETTLED and self._depth < _MOST_DEPTH:
                self.field.spend(3 * len(poly))
                self._depth += 1
                try:
                    self._signs[key] &= self.derived(poly, self._signs[key])
                finally:
                    self._depth -= 1
        return _scaled(self._signs[key], scale)

    def derived(self, poly: Poly, signs: int = ANY) -> int:
        """Narrows `signs` by everything but what is stated of this very polynomial."""
        if not self.inequalities and (kernel := self.field.lone_kernel(poly)) and not kernel.args:
            return signs & self.range(kernel).signs
        rules = [self._by_rows]
        if poly.total_degree() > 1 or self.field.radicals:
            rules = [self._by_factors, self._by_rows, self._by_quadratics, self._by_ends]
        for rule in self._by_intervals, *rules, self._by_monotony:
            signs &= rule(poly)
            if signs in _SETTLED:
                break
        return signs

    def _by_intervals(self, poly: Poly) -> int:
        return self._hull(poly).signs

    def _by_rows(self, poly: Poly) -> int:
        return self._extent(poly).signs

    def _by_factors(self, poly: Poly) -> int:
        scale, factors = self.field.factored(poly)
        if len(factors) == 1 and factors[0][1] == 1:
            return ANY
        found, unknown = _scaled(PLUS, scale), []
        for factor, count in factors:
            signs = self.of_polynomial(factor)
            if count % 2 == 0:
                signs = signs & NIL | (PLUS if signs & ~NIL else 0)
            if is_unsigned(signs):
                unknown.append(factor)
                signs = signs & NIL | PLUS
            found = multiplied(found, signs)
        if unknown:
            together = self.stated.get(str(prod(unknown, start=self.field.unit)), ANY)
            found = multiplied(found, together & ~NIL) | found & NIL
        return found

    def _by_quadratics(self, poly: Poly) -> int:
        if len(poly) > _MOST_TERMS or len(poly) == 1:
            return ANY
        for kernel in reversed(self.field.kernels_of(poly)):
            degree = poly.degrees()[kernel.place]
            if degree == 1 and self.field.radicals.get(kernel, (0,))[0] == 2:
                return self._of_surd(kernel, *self.field.coefficients(poly, kernel))
            if degree == 2:
                c, b, a = self.field.coefficients(poly, kernel)
                if (lead := self.of_polynomial(a)) in (MINUS, PLUS):
                    gap = self.of_polynomial(self.field.reduced(4 * a * c - b * b))
                    return ANY if gap & MINUS else lead | gap & NIL
        return ANY

    def _by_monotony(self, poly: Poly) -> int:
        like = same_sign(self.field, poly)
        return ANY if like is None else self.of(like)

    def _by_ends(self, poly: Poly) -> int:
        """What is linear in a kernel lies between its values at the ends of that kernel's range."""
        degrees = poly.degrees()
        lines = [k for k in self.field.kernels if degrees[k.place] == 1 and k in self.bounds]
        if not lines or poly.total_degree() == 1 or not 2 < len(poly) <= _MOST_TERMS // 3:
            return ANY
        kernel = max(lines, key=lambda k: self.range(k).is_bounded)
        span, (rest, slope) = self.range(kernel), self.field.coefficients(poly, kernel)
        if isinstance(span.low, float) and isinstance(span.high, float):
            return ANY
        first, last = (
            self.of_polynomial(
                side * slope if isinstance(end, float) else rest + exact(end) * slope
            )
            for side, end in ((-1, span.low), (1, span.high))
        )
        # Each end has a positive weight unless the kernel can sit at the other.
        first |= 0 if span.high_open or isinstance(span.high, float) else NIL
        last |= 0 if span.low_open or isinstance(span.low, float) else NIL
        either = first | last
        if is_unsigned(either):
            return ANY
        return either & ~NIL | first & last & NIL

    def _of_surd(self, root: Kernel, a: Poly, b: Poly) -> int:
        """The sign of a + b root is that of whichever part has the larger square."""
        first = self.of_polynomial(a)
        second = multiplied(self.of_polynomial(b), self.of(root.ratio))
        if first == ANY == second:
            return ANY
        gap = self.of_polynomial(self.field.reduced(a * a - b * b * self.field.radicals[root][1]))
        found = (first & ~NIL if gap & PLUS else 0) | (second & ~NIL if gap & MINUS else 0)
        if gap & NIL:
            found |= first & second | (NIL if first & negated(second) else 0)
        return found

    def span(self, ratio: Ratio) -> Interval:
        """An interval that holds every value."""
        if (value := ratio.value) is not None:
            return point(value)
        top = self._hull(ratio.top).meet(self._extent(ratio.top))
        if not ratio.is_polynomial:
            bottom = self._hull(ratio.bottom).having(self.of_polynomial(ratio.bottom))
            top = top.times(bottom.reciprocal())
            top = Interval(top.low, top.high) if self.may_be_infinite(ratio.bottom) else top
        return top.having(self.of(ratio))

    def range(self, kernel: Kernel) -> Interval:
        if kernel not in self._ranges:
            known = self._ranges[kernel] = self.bounds.get(kernel, Interval())
            known = known.meet(ranges.natural(self.field, kernel))
            known = known.having(self.stated.get(kernel.ratio.key, ANY))
            self._ranges[kernel] = known.whole() if kernel.integer else known
        return self._ranges[kernel]

    def _of_monomial(self, monomial: Monomial) -> Interval:
        if len(monomial) == 1 == monomial[0][1]:
            return self.range(monomial[0][0])
        if monomial not in self._products:
            self._products[monomial] = self._multiplied(monomial)
        return self._products[monomial]

    def _multiplied(self, monomial: Monomial) -> Interval:
        found = None
        for kernel, count in monomial:
            values = self.range(kernel).power(count)
            if self.stated.get(kernel.ratio.key) == MINUS | PLUS:
                values = values.having(MINUS | PLUS)
            found = found.times(values) if found else values
        return found or point(1)

    def _hull(self, poly: Poly) -> Interval:
        parts = [self._of_monomial(m).scaled(c) for c, m in self.field.monomials(poly)]
        return reduce(Interval.plus, parts) if parts else point(0)

    def _extent(self, poly: Poly) -> Interval:
        known = self.inequalities + ranges.laws(self.field, poly)
        if not known or len(poly) > _MOST_TERMS:
            return Interval()
        monomials = self.field.monomials
        self.field.spend(len(known) ** 2 // 2)
        rows = [linear.Row({m: c for c, m in monomials(row)}, strict) for row, strict in known]
        found = linear.extent({m: c for c, m in monomials(poly)}, rows, self._of_monomial)
        return found.whole() if self.integer(self.field.lift(poly)) else found

    def integer(self, ratio: Ratio) -> bool:
        if self._whole_valued(ratio):
            return True
        return any(
            self._whole_valued(ratio - known) or self._whole_valued(ratio + known)
            for known in self.integers
        )

    def _whole_valued(self, ratio: Ratio) -> bool:
        """A polynomial in integers with denominator d repeats its fractional part every d."""
        kernels = self.field.kernels_of(ratio.top)
        if not ratio.is_polynomial or not all(kernel.integer for kernel in kernels):
            return False
        monomials = self.field.monomials(ratio.top)
        period = lcm(*(coefficient.denominator for coefficient, _ in monomials))
        if period == 1 or period ** len(kernels) > _MOST_RESIDUES or not kernels:
            return period == 1
        self.field.spend(period ** len(kernels) // 4)
        for residues in product(range(period), repeat=len(kernels)):
            at = dict(zip(kernels, residues, strict=True))
            if sum(c * prod(at[k] ** n for k, n in m) for c, m in monomials).denominator > 1:
                return False
        return True


def _scaled(signs: int, scale: Fraction | int) -> int:
    return signs if scale > 0 else negated(signs)
