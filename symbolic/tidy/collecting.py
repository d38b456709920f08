"""Gathering like terms and like powers.

No bracket is multiplied out by a letter, and no fractions with letters are put over one bar.
"""

from fractions import Fraction

from symbolic.normal import Facts
from symbolic.proof.kinks import settled
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    E,
    Look,
    Number,
    Scope,
    Shapes,
    Symbol,
    Term,
    add,
    equation,
    has,
    is_op,
    mul,
    negated,
    number,
    operands,
    rational,
    signed,
    summands,
)
from symbolic.tidy.ordering import ordered_summands
from symbolic.tidy.writing import HALF, Monomial, written

_Factors = list[tuple[Term, Term]]  # bases and exponents

_MOST_BITS = 200  # of a power of a number that is worked out


def collect(term: Term, scope: Scope) -> Term:
    r"""The term with like parts gathered, in a textbook's order, and otherwise as it was.

    >>> from symbolic.notation import latex, parse
    >>> print(latex(collect(parse(r"1 + 2 (x \cdot 3 x - 1) + y^{-1} x / 2"), Scope())))
    6x^2 + \frac{x}{2y} - 1
    """
    return Collector(Facts(scope)).term(term)


def after_substitution(term: Term, scope: Scope) -> Term:
    r"""Collected only where numbers are left to add or a base stands twice; thousands marked.

    >>> from symbolic.notation import latex, parse
    >>> print(latex(after_substitution(parse("t t^n + ((n - 1) + 1) / 2 + 20000"), Scope())))
    t^{n+1} + n/2 + 20{,}000
    """
    term = term.map(lambda part: after_substitution(part, scope))
    numbers = [part for _, part in summands(term) if rational(part) is not None]
    bases = [f.args[0] if is_op(f, "pow") else f for f in operands(term, "mul") if f.free]
    if len(numbers) > 1 or (
        len(set(bases)) < len(bases) and all(map(Shapes(scope).is_scalar, bases))
    ):
        term = collect(term, scope)
    is_long = isinstance(term, Number) and isinstance(term.value, int) and term.value >= 10_000
    return term.looking(Look(spelling="{,}")) if is_long else term


class Collector:
    """Collects under some facts, and remembers the parts that it has done."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self._done: dict[Term, Term] = {}

    def term(self, term: Term) -> Term:
        if not term.args:
            return _unmarked(term)
        if term not in self._done:
            self._done[term] = self._sum(self._monomials(term))
        return self._done[term]

    def _sum(self, parts: list[Monomial]) -> Term:
        """Over one bar, if the parts are plain and share a numerical denominator."""
        bottoms = {part.scale.denominator for part in parts}
        if len(parts) > 1 and len(bottoms) == 1 and (bottom := bottoms.pop()) > 1:
            top = self._sum([part.times(bottom) for part in parts])
            if not has(["log", "div", "transpose"], top) and not any(part.arrays for part in parts):
                return written(self._monomial(top / bottom), self.facts)
        return add(*ordered_summands(written(p, self.facts, len(parts) == 1) for p in parts))

    def _monomials(self, term: Term) -> list[Monomial]:
        parts = [self._monomial(signed(*part)) for part in summands(term)]
        alike: dict[object, Monomial] = {}
        for part in parts:
            for each in self._opened(part) if len(parts) > 1 or part.scale == -1 else [part]:
                key = frozenset(each.powers.items()), each.arrays
                alike[key] = each._replace(scale=each.scale + (key in alike and alike[key].scale))
        return [part for part in alike.values() if part.scale]

    def _opened(self, part: Monomial) -> list[Monomial]:
        """A whole number times a bracket, multiplied out."""
        match list(part.powers.items()), part.arrays:
            case ([(Apply("add") as inside, Number(1))], ()) if part.scale.denominator == 1:
                return [each.times(part.scale) for each in self._monomials(inside)]
        return [part]

    def _monomial(self, term: Term) -> Monomial:
        scale, exponents, arrays = Fraction(1), dict[Term, list[Term]](), list[Term]()
        for base, exponent in self._factors(term, ONE):
            if not self.facts.shapes.is_scalar(base):
                arrays.append(base if exponent == ONE else base**exponent)
            elif (value := _value(base, exponent)) is not None:
                scale *= value
            else:
                exponents.setdefault(base, []).append(exponent)
        powers = {}
        for base, parts in exponents.items():
            exponent = self.term(add(*parts)) if parts[1:] else parts[0]
            if (value := _value(base, exponent)) is not None:
                scale *= value
            else:
                powers[base] = exponent
        return Monomial(scale, powers, tuple(arrays))

    def _factors(self, term: Term, power: Term) -> _Factors:
        """Those of `term` to a whole `power`."""
        is_scalar = self.facts.shapes.is_scalar
        match term:
            case Number() | Symbol():
                return [(_unmarked(term), power)]
            case Apply("neg", (inside,)):
                return [(-ONE, power), *self._factors(inside, power)]
            case Apply("mul", args):
                arrays = [arg for arg in args if not is_scalar(arg)] if is_scalar(term) else []
                found = [f for arg in args if arg not in arrays for f in self._factors(arg, power)]
                return [*found, (mul(*map(self.term, arrays)), power)]  # x'y is one number
            case Apply("div", (top, bottom)):
                return self._factors(top, power) + self._factors(bottom, negated(power))
            case Apply("exp" | "sqrt" | "pow" as op, args) if all(map(is_scalar, args)):
                base, exponent = {"exp": (E, *args), "sqrt": (*args, HALF)}.get(op, args)
                return self._raised(self.term(base), self.term(exponent * power))
            case Apply("pow", (base, exponent)) if exponent == -ONE and is_op(base, "mul", "neg"):
                matrix = self._monomial(base)
                outside = written(matrix._replace(arrays=()), self.facts)
                return [
                    *self._factors(outside, negated(power)),
                    (mul(*matrix.arrays) ** -ONE, power),
                ]
        plain = self.term(term) if is_op(term, "add") else self._function(term)
        is_product = plain != term and is_op(plain, "neg", "mul", "div", "pow", "exp", "sqrt")
        return self._factors(plain, power) if is_product else [(plain, power)]

    def _raised(self, base: Term, exponent: Term) -> _Factors:
        if base == E:
            return self._exponential(exponent)
        if (value := rational(exponent)) is not None and value.denominator == 1:
            return self._factors(base, exponent)
        if exponent in (HALF, -HALF) and (roots := self._roots(base, exponent)):
            return roots
        return [(base, exponent)]

    def _exponential(self, exponent: Term) -> _Factors:
        """With each logarithm in the exponent brought down: e^{a + k log m} is m^k e^a."""
        found, rest = [], []
        for part in (p for each in self._monomials(exponent) for p in self._opened(each)):
            logs = [base for base, power in part.powers.items() if is_op(base, "log")]
            if len(logs) == 1 and part.powers[logs[0]] == ONE:
                power = self.term(written(part, self.facts) / logs[0])
                found += self._raised(logs[0].args[0], power)
            else:
                rest.append(part)
        return [*found, (E, self._sum(rest))]

    def _roots(self, radicand: Term, half: Term) -> _Factors:
        """The root of each factor, if none is negative, so that it can meet its like."""
        scale, powers, _ = self._monomial(radicand)
        if scale <= 0 or not all(map(self.facts.nonnegative, powers)):
            return []
        found = [(base, self.term(exponent * half)) for base, exponent in powers.items()]
        for whole, power in ((scale.numerator, half), (scale.denominator, negated(half))):
            outside = max(k for k in range(1, 100) if whole % k**2 == 0)
            found += [(number(outside), self.term(2 * power)), (number(whole // outside**2), power)]
        return found

    def _function(self, term: Term) -> Term:
        """With its operands collected, and its value if that is plain."""
        if isinstance(term, Bind):
            body = Collector(self.facts.inside(term)).term(term.body)
            return Bind(term.op, term.variable, body, tuple(map(self.term, term.limits)))
        match term := settled(term.map(self.term), self.facts):
            case Apply("log", (Apply("pow", (Apply("e"), inside)) | Apply("exp", (inside,)),)):
                return inside
            case Apply("inner", (left, right)):
                return mul(Apply("transpose", (left,)), right)
            case Apply("indicator", (Apply("=", (Apply("add", (a, b)), Number(0))),)):
                return term.rebuilt([equation(a, negated(b))])
            case Apply(_, (_, *_)) if not term.free and not has(["infinity"], term):
                if (value := self.facts.value(term)) is not None:
                    return number(value)
        return _unmarked(term)


def _unmarked(term: Term) -> Term:
    """Without its author's brackets, or its place in the source."""
    is_marked = term.look.brackets or term.look.span
    return term.looking(Look(spelling=term.look.spelling)) if is_marked else term


def _value(base: Term, exponent: Term) -> Fraction | None:
    """The value of a power, if it is plainly a rational number of modest size."""
    value, power = rational(base), rational(exponent)
    if power == 0 or value == 1:
        return Fraction(1)
    if value == 0 and (power or 0) > 0:
        return value
    if value is None or power is None or power.denominator > 1 or not value:
        return None
    bits = max(map(abs, value.as_integer_ratio())).bit_length() - 1
    return value ** int(power) if abs(power) == 1 or abs(power) * bits <= _MOST_BITS else None
