"""Which numbers were rounded by their author, and what each of them may stand for.

A decimal stands for the numbers that round to it. With two significant digits or more it also
stands for those that were cut short to it: 2/3 may be written 0.7, 0.67 or 0.66, but not 0.6.
"""

from fractions import Fraction
from typing import NamedTuple

from symbolic.terms.arithmetic import rational
from symbolic.terms.claim import Claim
from symbolic.terms.names import substitute
from symbolic.terms.operations import ORDERS
from symbolic.terms.queries import op_of, walk
from symbolic.terms.term import Apply, Number, Term, add, apply, number

_SURELY_ROUNDED = 4  # significant digits
_MAGNIFYING = 5  # nobody rounds a number that is to be raised to a higher power
_ALMOST = Fraction(999, 1000)  # 0.13 is not cut short to 0.12


class Rounded(NamedTuple):
    value: Fraction
    unit: Fraction  # of the last digit written

    @property
    def digits(self) -> int:
        """How many are significant."""
        return len(str(abs(self.value / self.unit)))

    @property
    def span(self) -> tuple[Fraction, Fraction]:
        """The least and the greatest number that it may stand for."""
        half = self.unit / 2
        beyond = _ALMOST * self.unit if self.digits > 1 else half
        below, above = (beyond, half) if self.value < 0 else (half, beyond)
        return self.value - below, self.value + above

    @property
    def coarse_unit(self) -> Fraction:
        """The unit if the zeros that end a number such as 1800 only keep places."""
        unit = self.unit
        while self.value and unit >= 1 and self.value % (10 * unit) == 0:
            unit *= 10
        return unit


def as_rounded(term: Term) -> Rounded | None:
    """A number as it is written, perhaps with a sign or a power of ten; None for a formula.

    >>> as_rounded(Number(Fraction(807, 100)) * Number(10) ** 3)
    Rounded(value=Fraction(8070, 1), unit=Fraction(10, 1))
    """
    match term:
        case Number():
            return _numeral(term)
        case Apply("neg", (inside,)) if found := as_rounded(inside):
            return Rounded(-found.value, found.unit)
        case Apply("mul", (figures, Apply("pow", (Number(10), exponent)))):
            found, power = as_rounded(figures), rational(exponent)
            if found and power is not None and power.denominator == 1 and abs(power) < 10**5:
                return Rounded(*(part * Fraction(10) ** int(power) for part in found))
        case Apply("div", (figures, Number(100))) if found := as_rounded(figures):
            return Rounded(found.value / 100, found.unit / 100)
    return None


def _numeral(numeral: Number) -> Rounded:
    places = sum(map(str.isdigit, numeral.look.spelling.partition(".")[2]))
    while (numeral.value * 10**places).denominator > 1 and places < 1000:
        places += 1
    return Rounded(Fraction(numeral.value), Fraction(1, 10**places))


def significant_digits(numeral: Number) -> int:
    return _numeral(numeral).digits


def decimals(*terms: Term) -> list[Number]:
    """The numbers with a decimal point, other than the exact 1.5 of x^{1.5}."""
    found = [n for n in walk(*terms) if isinstance(n, Number) and "." in n.look.spelling]
    powers = [n.args[1] for n in (walk(*terms) if found else ()) if op_of(n) == "pow"]
    return [n for n in dict.fromkeys(found) if n not in powers or n.value % Fraction(1, 2)]


def within_rounding(claim: Claim, *given: Term) -> Claim | None:
    """The claim that rounding explains the gap between the sides; None if nothing is rounded.

    The numbers in the `given` terms are exact. So is an input with far fewer digits than the
    result, since its author took it to be.

    >>> from symbolic.notation import parse
    >>> within_rounding(Claim(parse("0.2 + 0.2"), "=", parse("2/5"))) is None
    True
    """
    result, other = claim.right, claim.left
    if not decimals(result) and (claim.relation != "approx" or not as_rounded(result)):
        result, other = other, result
    is_rounded = bool(decimals(result)) or claim.relation == "approx"
    lone = as_rounded(result) if is_rounded and result not in given else None
    gap = other if lone else other - result
    spans = {n: _numeral(n).span for n in _rounded_inputs(gap, result, given)}
    if not (lone or spans):
        return None
    middles: dict[Term, Term] = {n: number((low + high) / 2) for n, (low, high) in spans.items()}
    middle = substitute(gap, middles)
    ends = (substitute(gap, middles | {n: number(high)}) for n, (_, high) in spans.items())
    allowed = add(*(apply("abs", end - middle) for end in ends))
    if lone:
        low, high = lone.span
        if claim.relation in ORDERS:  # a bound is often rounded to the safe side
            low, high = lone.value - _ALMOST * lone.unit, lone.value + _ALMOST * lone.unit
        middle, allowed = middle - (low + high) / 2, allowed + (high - low) / 2
    return Claim(apply("abs", middle), "<=", allowed, claim.scope)


def _rounded_inputs(term: Term, result: Term, given: tuple[Term, ...]) -> list[Number]:
    shown = max(map(significant_digits, decimals(result)), default=0)
    fewest = max(2, min(shown - 1, _SURELY_ROUNDED))
    exact = {abs(value) for node in walk(*given) if (value := rational(node))}
    powers = (node.args for node in term.walk() if op_of(node) == "pow")
    exact |= {v for x, n in powers if (v := rational(x)) and (rational(n) or 0) > _MAGNIFYING}
    return [n for n in decimals(term) if significant_digits(n) >= fewest and n.value not in exact]
