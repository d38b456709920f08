"""Exponentials, logarithms, powers, roots and absolute values.

The kernel `log` is log|f| of an irreducible f, so that log ab = log|a| + log|b| needs no signs.
A power of a base that may be zero is rewritten as for its positive neighbours, of which it is
the limit wherever it is defined.
"""

from collections.abc import Callable
from fractions import Fraction
from math import floor

from flint import fmpz

from symbolic.normal.field import Field
from symbolic.normal.intervals import MINUS, NIL, PLUS, is_unsigned
from symbolic.normal.ring import Poly, Ratio, Rational, magnitude
from symbolic.terms import PI, UnsupportedError, apply

_MOST_MULTIPLE = 2000
_MOST_ROOT = 360
_FACTORED_BITS = 80


def exp(field: Field, exponent: Ratio) -> Ratio:
    return field.product(_exp_of(field, c, atom) for c, atom in field.basis.parts(exponent))


def _exp_of(field: Field, multiple: Rational, atom: Ratio) -> Ratio:
    logs = [k for k, n in field.monomials(atom.top)[0][1] if k.op == "log" and n == 1]
    if logs[1:]:  # x^{log 2} is 2^{log x}, but only as a power of x is it seen to reach zero
        logs.sort(key=lambda kernel: not field.sign(kernel.args[0]) & NIL)
    if logs:
        base, rest = absolute(field, logs[0].args[0]), atom / logs[0].ratio
        if rest.value is not None:
            return _radical(field, base, multiple * rest.value)
    if magnitude(multiple) < 20:
        field.unit_of("exp", atom, 1, _MOST_MULTIPLE)  # spares e^{2x} a second pass at e^x
    unit = field.unit_of("exp", atom, multiple, _MOST_MULTIPLE)
    kernel = _power_kernel(field, base, rest * unit) if logs else field.kernel("exp", atom * unit)
    return kernel ** (multiple // unit)


def _power_kernel(field: Field, base: Ratio, exponent: Ratio) -> Ratio:
    kernel = field.interned("power", base, exponent)
    if field.integer(base) and field.integer(exponent) and field.nonnegative(exponent):
        kernel.integer = True
    return kernel.ratio


def _primes(value: Rational) -> list[tuple[int, int]]:
    """Of the magnitude. A large number may keep a composite factor."""
    found = []
    for whole, side in ((abs(value.numerator), 1), (value.denominator, -1)):
        number = fmpz(whole)
        factors = number.factor() if whole.bit_length() <= _FACTORED_BITS else number.factor(1000)
        found += [(int(prime), side * int(count)) for prime, count in factors]
    return found


def log(field: Field, argument: Ratio) -> Ratio:
    if (value := argument.value) is not None and value <= 0:
        raise UnsupportedError("a logarithm's argument is not positive")
    return log_magnitude(field, argument)


def log_magnitude(field: Field, argument: Ratio) -> Ratio:
    scale, factors = field.factors(argument)
    numbers = [field.kernel("log", field.lift(prime)) * n for prime, n in _primes(scale)]
    return field.total(numbers + [_log_of(field, factor) * n for factor, n in factors])


def _log_of(field: Field, factor: Poly) -> Ratio:
    if kernel := field.lone_kernel(factor):
        match kernel.op, kernel.args:
            case "exp", (exponent,):
                return exponent
            case "power", (base, exponent) if not base.is_zero:
                return log_magnitude(field, base) * exponent
            case "rgamma", _:
                return -field.kernel("log", 1 / kernel.ratio)
            case "root" | "abs", (inner, *_):
                degree = field.radicals[kernel][0] if kernel.op == "root" else 1
                return log_magnitude(field, inner) / degree
    return field.kernel("log", field.lift(factor))


def absolute(field: Field, argument: Ratio) -> Ratio:
    signs = field.sign(argument)
    if not signs & MINUS:
        return argument
    if not signs & PLUS:
        return -argument
    scale, factors = field.factors(argument)
    parts = (_absolute_of(field, f) ** n if n % 2 else field.lift(f) ** n for f, n in factors)
    return field.product(parts) * magnitude(scale)


def _absolute_of(field: Field, factor: Poly) -> Ratio:
    ratio = field.lift(factor)
    signs = field.sign(ratio)
    if not is_unsigned(signs):
        return -ratio if signs & MINUS else ratio
    inner = field.lone_kernel(factor)
    if inner and inner.op == "power":
        return power(field, absolute(field, inner.args[0]), inner.args[1])
    kernel = field.interned("abs", ratio)
    kernel.integer = field.integer(ratio)
    field.relate_radical(kernel, 2, field.reduced(factor * factor))
    return kernel.ratio


def power(field: Field, base: Ratio, exponent: Ratio) -> Ratio:
    value = exponent.value
    if value is not None:
        return _rational_power(field, base, value)
    if base.is_zero:
        return field.of(apply("indicator", apply("=", field.term(exponent), 0)))
    signs = field.sign(base)
    if not signs & MINUS:
        return exp(field, log_magnitude(field, base) * exponent)
    if field.integer(exponent):
        scale, factors = field.factors(base)
        parts = [(field.lift(scale), 1), *((field.lift(factor), n) for factor, n in factors)]
        return field.product(_whole_power(field, part, exponent * n) for part, n in parts)
    if not signs & (PLUS | NIL):  # defined only at whole exponents
        turn = field.of(apply("cos", PI * field.term(exponent)))
        return power(field, -base, exponent) * turn
    shift = floor(exponent.offset)
    return field.kernel("power", base, exponent - shift) * base**shift


def _rational_power(field: Field, base: Ratio, exponent: Rational) -> Ratio:
    """An odd root is real whatever the sign, and so splits over every product."""
    if exponent.denominator == 1:
        return base ** int(exponent)
    if exponent.denominator % 2 == 0 or base.is_zero:
        return root(field, base, exponent)
    scale, factors = field.factors(base)
    parts = [root(field, field.lift(magnitude(scale)), exponent)]
    parts += [_odd_root(field, field.lift(factor), count * exponent) for factor, count in factors]
    return field.product(parts) * (-1 if scale < 0 and exponent.numerator % 2 else 1)


def _odd_root(field: Field, factor: Ratio, exponent: Rational) -> Ratio:
    signs = field.sign(factor)
    if not signs & MINUS:
        return _radical(field, factor, exponent)
    if not signs & PLUS:
        return _radical(field, -factor, exponent) * (-1 if exponent.numerator % 2 else 1)
    # Its unit is kept apart from that of the even roots, which have no value where this has.
    return _root_kernel(field, "odd root", factor, exponent)


def _whole_power(field: Field, base: Ratio, exponent: Ratio) -> Ratio:
    signs = field.sign(base)
    if not signs & MINUS:
        return power(field, base, exponent)
    if not signs & PLUS:
        return power(field, -base, exponent) * alternating(field, exponent)
    parts = field.basis.parts(exponent)
    if not all(c.denominator == 1 and field.integer(atom) for c, atom in parts):
        parts = [(1, exponent)]
    return field.product(
        (base if atom.value == 1 else _power_kernel(field, base, atom)) ** int(c)
        for c, atom in parts
    )


def alternating(field: Field, exponent: Ratio) -> Ratio:
    """(-1)^n for an integer n, where only parity counts: n^2 has that of n."""
    for parity in (0, 1):
        if field.integer((exponent + parity) / 2):
            return field.lift(1 - 2 * parity)
    monomials = field.monomials(exponent.top)
    if exponent.is_polynomial and all(
        c.denominator == 1 and all(k.integer for k, _ in m) for c, m in monomials
    ):
        odd = (tuple((k, 1) for k, _ in m) for c, m in monomials if c % 2)
        return field.product(_alternating_of(field, field.lift(field.monomial(m))) for m in odd)
    return _alternating_of(field, exponent)


def _alternating_of(field: Field, exponent: Ratio) -> Ratio:
    if exponent.value == 1:
        return -field.one
    kernel = field.interned("power", -field.one, exponent)
    kernel.integer = True
    field.relate_radical(kernel, 2, field.unit)
    return kernel.ratio


def root(field: Field, base: Ratio, exponent: Rational = Fraction(1, 2)) -> Ratio:
    """The factors of unknown sign stay under one root, since only their product is >= 0.

    So do those that can vanish, for where one does the rest may be negative.
    """
    if base.is_zero:
        return base if exponent > 0 else 1 / base
    scale, factors = field.factors(base)
    parts = [_radical(field, field.lift(prime), n * exponent) for prime, n in _primes(scale)]
    known = [field.sign(field.lift(factor)) for factor, _ in factors]
    unsigned = [n % 2 and is_unsigned(s) for (_, n), s in zip(factors, known, strict=True)]
    together = field.lift(1 if scale > 0 else -1)
    for (factor, count), signs, stays in zip(factors, known, unsigned, strict=True):
        if stays:
            together, count = together * field.lift(factor), count - 1
        elif any(unsigned) and signs & NIL and count > 0 and exponent > 0:
            together, count = together * field.lift(factor) ** count, 0
        elif count % 2 and signs & MINUS:
            together = -together
        if count:
            parts.append(_radical(field, _absolute_of(field, factor), count * exponent))
    if together.value is None:
        parts.append(_radical(field, together, exponent))
    elif together.value < 0:
        raise UnsupportedError("a root's argument is negative")
    return field.product(parts)


def _radical(field: Field, base: Ratio, exponent: Rational) -> Ratio:
    """A rational power of a polynomial that is not negative."""
    if exponent.denominator == 1 or base.value == 1:
        return base ** floor(exponent)
    if not base.is_polynomial:
        return root(field, base, exponent)
    inner = field.lone_kernel(base.top)
    if inner and inner.op == "root":
        return _radical(field, inner.args[0], Fraction(exponent, field.radicals[inner][0]))
    if inner and (inner.op == "exp" or (inner.op == "power" and field.nonnegative(inner.args[0]))):
        return exp(field, _log_of(field, base.top) * exponent)
    return _root_kernel(field, "root", base, exponent)


def _root_kernel(field: Field, family: str, base: Ratio, exponent: Rational) -> Ratio:
    whole = floor(exponent)
    if whole == exponent:
        return base**whole
    unit = field.unit_of(family, base, Fraction(1, exponent.denominator), _MOST_ROOT)
    if unit.denominator > _MOST_MULTIPLE:
        return field.kernel("power", base, field.lift(exponent))
    kernel = field.interned("root", base, field.lift(unit))
    field.relate_radical(kernel, unit.denominator, base.top)
    return kernel.ratio ** int((exponent - whole) / unit) * base**whole


def same_sign(field: Field, poly: Poly) -> Ratio | None:
    """e^a - e^b has the sign of a - b, and log a - log b has that of a - b."""
    if len(poly) > 3 or all(kernel.term is not None for kernel in field.kernels):
        return None
    kernels = field.kernels_of(poly)
    if len(poly) == 2 and any(kernel.op in ("exp", "power") for kernel in kernels):
        plus, minus = (field.lift(field.monomial(m)) * c for c, m in field.monomials(poly))
        is_difference = field.positive(plus) and field.positive(-minus)
        return log(field, -plus / minus) if is_difference else None
    return exp(field, field.lift(poly)) - 1 if _is_sum_of_logarithms(field, poly) else None


def _is_sum_of_logarithms(field: Field, poly: Poly) -> bool:
    """With small weights, and arguments that are not zero."""
    moving = [k for k in field.kernels_of(poly) if k.args and k.args[0].value is None]
    if poly.total_degree() != 1 or {kernel.op for kernel in moving} != {"log"}:
        return False
    is_small = all(magnitude(c) <= 4 for c, _ in field.monomials(poly))
    return is_small and not any(field.sign(kernel.args[0]) & NIL for kernel in moving)


def _nth_root(field: Field, base: Ratio, degree: Ratio) -> Ratio:
    if isinstance(degree.value, int) or field.nonnegative(base) or field.integer(degree / 2):
        return power(field, base, 1 / degree)
    sign = field.of(apply("sign", field.term(base)))
    return sign * power(field, absolute(field, base), 1 / degree)


RULES: dict[str, Callable[..., Ratio]] = {
    "exp": exp,
    "log": log,
    "pow": power,
    "sqrt": root,
    "root": _nth_root,
    "abs": absolute,
}
