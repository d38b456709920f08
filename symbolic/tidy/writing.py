"""A product of powers as one writes it: a fraction with its roots joined and its sign in place."""

from fractions import Fraction
from typing import NamedTuple

from symbolic.normal import Facts
from symbolic.terms import (
    ONE,
    TWO,
    Apply,
    E,
    Symbol,
    Term,
    add,
    exp,
    has,
    is_name,
    is_op,
    mul,
    negated,
    op_of,
    rational,
    sqrt,
    summands,
)
from symbolic.tidy.ordering import ordered_factors, ordered_summands
from symbolic.tidy.score import clutter

HALF = ONE / 2
_LONG, _LONG_AND_FLAT = 9, 18  # the clutter of an exponent past which e^x is written exp(x)


class Monomial(NamedTuple):
    scale: Fraction
    powers: dict[Term, Term]  # of numbers, which commute
    arrays: tuple[Term, ...] = ()

    def times(self, scale: Fraction | int) -> "Monomial":
        return self._replace(scale=self.scale * scale)


def written(monomial: Monomial, facts: Facts, is_alone: bool = False) -> Term:
    """If it `is_alone`, with no other summand, a difference in it may take up its sign."""
    scale, powers, arrays = _with_roots_joined(_upright(monomial, facts, is_alone), facts)
    lower = [base for base, power in powers.items() if base != E and (rational(power) or 0) < 0]
    above = [_power(base, power) for base, power in powers.items() if base not in lower]
    below = [_power(base, negated(powers[base])) for base in lower]
    # A sum stands beside a simple fraction, and a logarithm or x'y beside a numerical one.
    beside = ["sum", "integral"] * all(map(is_name, lower)) + ["log", "mul"] * (not lower)
    after = ordered_factors(factor for factor in above if op_of(factor) in beside)
    top = mul(abs(scale.numerator), *ordered_factors(f for f in above if f not in after))
    bottom = mul(scale.denominator, *ordered_factors(below))
    size = mul(top if bottom == ONE else top / bottom, *after, *arrays)
    return -size if scale < 0 else size


def _power(base: Term, exponent: Term) -> Term:
    match base:
        case Apply("e") if exponent != ONE:
            longest = _LONG if has(["div", "pow", "sum"], exponent) else _LONG_AND_FLAT
            return exp(exponent) if clutter(exponent) > longest else E**exponent
        case Apply("add", (Symbol(a) as first, Apply("neg", (Symbol(b) as second,)))):
            if exponent == TWO and len(a) > 1 == len(b):
                return (second - first) ** 2  # (x - μ)²
    return base if exponent == ONE else sqrt(base) if exponent == HALF else base**exponent


def _upright(monomial: Monomial, facts: Facts, may_move_sign: bool) -> Monomial:
    """With each difference turned round that is negative, or that can take up the sign."""
    whole = {b: p for b, e in monomial.powers.items() if (p := rational(e)) and p.denominator == 1}
    sums = [base for base in whole if is_op(base, "add")]
    for base in sums:
        signs = {sign for sign, _ in summands(base)}
        if signs == {-1} or (len(signs) == 2 and facts.negative(base)):
            monomial = _turned(monomial, base, whole[base])
    for base in sorted(sums, key=lambda base: -whole[base]) if may_move_sign else ():
        is_difference = base in monomial.powers and any(is_op(part, "neg") for part in base.args)
        if monomial.scale < 0 and whole[base] % 2 and is_difference and not facts.positive(base):
            monomial = _turned(monomial, base, whole[base])
    return monomial


def _turned(monomial: Monomial, base: Term, power: Fraction) -> Monomial:
    turned = add(*ordered_summands(map(negated, base.args)))
    if turned in monomial.powers:
        return monomial
    powers = {turned if each == base else each: e for each, e in monomial.powers.items()}
    return monomial._replace(powers=powers).times(-1 if power % 2 else 1)


def _with_roots_joined(monomial: Monomial, facts: Facts) -> Monomial:
    """√2 √x / 2 is √(x/2)."""
    halves = {b: e for b, e in monomial.powers.items() if b != E and e in (HALF, -HALF)}
    roots = {b: e for b, e in halves.items() if len(halves) > 1 and facts.nonnegative(b)}
    if len(roots) < 2:
        return monomial
    inside = Monomial(Fraction(1), {})
    for base, exponent in roots.items():
        power = 1 if exponent == HALF else -1
        if value := rational(base):
            inside = inside.times(value**power)
        else:
            inside.powers[base] = ONE if power > 0 else -ONE
    whole = inside.scale
    if inside.powers and whole.denominator == 1 and monomial.scale.denominator % whole == 0:
        monomial, inside = monomial.times(whole), inside.times(1 / whole**2)
    radicand = written(inside, facts)
    is_reciprocal = is_op(radicand, "div") and radicand.args[0] == ONE
    root = {radicand.args[1]: -HALF} if is_reciprocal else {radicand: HALF}
    others = {base: exponent for base, exponent in monomial.powers.items() if base not in roots}
    return monomial._replace(powers=others | root)
