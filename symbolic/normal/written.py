"""From a normal form back to a term.

The order of terms and factors depends on their spelling alone, never on when a kernel was made.
"""

from fractions import Fraction

from symbolic.normal.field import Field
from symbolic.normal.intervals import MINUS, is_unsigned
from symbolic.normal.polynomials import primitive
from symbolic.normal.products import Powers, Product, summed
from symbolic.normal.ring import Kernel, Monomial, Poly, Ratio
from symbolic.terms import PI, E, Number, Term, apply, gamma, number

_Raised = list[tuple[Term, Ratio]]


class Writer:
    def __init__(self, field: Field, canonical: bool) -> None:
        self.field, self.canonical = field, canonical
        self._bases: dict[Kernel, tuple[Term, Ratio]] = {}
        self._spellings: dict[Term, str] = {}

    def term(self, ratio: Ratio) -> Term:
        """Expanded over one denominator."""
        if (value := ratio.value) is not None:
            return number(value)
        if ratio.is_polynomial:
            kernel = self.field.lone_kernel(ratio.top)
            if kernel and kernel.term is not None:
                return self._base(kernel)[0]
            return summed(self._products(ratio.top, []))
        if len(ratio.bottom) == 1:
            return summed(self.products(ratio))
        below = self._products(ratio.bottom, [])
        top, bottom = (
            summed([(c / below[0][0], powers) for c, powers in products])
            for products in (self._products(ratio.top, []), below)
        )
        return top / bottom

    def products(self, ratio: Ratio, gather: bool = False) -> list[Product]:
        scale, below = self._factored(Ratio(self.field, self.field.unit, ratio.bottom))
        return [(c * scale, powers) for c, powers in self._products(ratio.top, below, gather)]

    def factors(self, ratio: Ratio, gather: bool = False) -> Product:
        scale, raised = self._factored(ratio)
        return scale, self._powers(raised, gather)

    def tidy(self, ratio: Ratio) -> Term:
        """Factored, with the powers of each base gathered."""
        return number(0) if ratio.is_zero else summed([self.factors(ratio, gather=True)])

    def _products(self, poly: Poly, extra: _Raised, gather: bool = False) -> list[Product]:
        self.field.spend(2 * len(poly))
        found = [
            (Fraction(coefficient), self._powers(self._raised(monomial) + extra, gather))
            for coefficient, monomial in self.field.monomials(poly)
        ]
        return sorted(found, key=lambda p: (not p[1], [tuple(map(self._order, f)) for f in p[1]]))

    def _factored(self, ratio: Ratio) -> tuple[Fraction, _Raised]:
        field = self.field
        scale, factors = field.factors(ratio)
        raised = []
        for factor, count in factors:
            if kernel := field.lone_kernel(factor):
                raised += self._raised(((kernel, count),))
            else:
                side = self._side(factor)
                scale *= side ** abs(count)
                raised.append((self.term(field.lift(factor * side)), field.lift(count)))
        return Fraction(scale), raised

    def _side(self, poly: Poly) -> int:
        """The sign that makes a polynomial positive, or else its first term."""
        signs = self.field.sign(self.field.lift(poly))
        if is_unsigned(signs):
            return 1 if self._products(poly, [])[0][0] > 0 else -1
        return -1 if signs & MINUS else 1

    def _raised(self, monomial: Monomial) -> _Raised:
        found = []
        for kernel, count in monomial:
            if kernel not in self._bases:
                self._bases[kernel] = self._base(kernel)
            base, exponent = self._bases[kernel]
            if kernel.op == "rgamma" and count > 0 and self._may_be_pole(kernel):
                x = base.args[0]
                pole = apply("in", -x, apply("naturals0"))
                base, exponent = apply("cases", 0, pole, 1 / base, apply("true")), -exponent
            found.append((base, exponent * count))
        return found

    def _may_be_pole(self, kernel: Kernel) -> bool:
        return self.field.may_meet_poles and not self.field.positive(kernel.args[0])

    def _powers(self, raised: _Raised, gather: bool = False) -> Powers:
        gathered: dict[tuple[Term, str], Ratio] = {}
        for base, exponent in raised:
            is_apart = not gather and exponent.value is None
            key = base, f"{primitive(exponent.top)[1]} {exponent.bottom}" if is_apart else ""
            gathered[key] = gathered[key] + exponent if key in gathered else exponent
        write = self.tidy if gather else self.term
        pairs = ((base, write(x)) for (base, _), x in gathered.items() if not x.is_zero)
        return tuple(sorted(pairs, key=lambda pair: tuple(map(self._order, pair))))

    def _order(self, term: Term) -> str:
        if term not in self._spellings:
            rank = 0 if isinstance(term, Number) or term == PI else 3 if term == E else 1
            self._spellings[term] = f"{rank + bool(term.args)}{term!r}"
        return self._spellings[term]

    def _base(self, kernel: Kernel) -> tuple[Term, Ratio]:
        field, args, one = self.field, kernel.args, self.field.one
        if kernel.key is not None and kernel.term is not None:
            return kernel.key if self.canonical else kernel.term, one
        match kernel.op:
            case "exp":
                return E, args[0]
            case "power" | "root":
                return self.term(args[0]), args[1]
            case "rgamma":
                return gamma(self.term(args[0])), -one
            case "log" | "abs":
                inner = args[0] * self._side(args[0].top)
                known = kernel.op == "log" and field.nonnegative(inner)
                size = self.term(inner) if known else apply("abs", self.term(inner))
                return apply("log", size) if kernel.op == "log" else size, one
            case "polygamma" if args[1].is_zero:
                return apply("digamma", self.term(args[0])), one
            case "polygamma":
                args = args[::-1]
        return apply(kernel.op, *map(self.term, args)), one
