"""Sines and cosines by the addition formulas, and the odd functions that stay kernels.

An angle is a sum of whole multiples of units. Each unit gives two kernels with s^2 + c^2 = 1; a
fraction of pi gives algebraic numbers.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce

from flint import fmpz_poly

from symbolic.normal.field import Field
from symbolic.normal.functions.powers import alternating, root
from symbolic.normal.ring import Poly, Ratio, Rational, magnitude

Turn = tuple[Ratio, Ratio]  # the cosine and the sine

_MOST_MULTIPLE = 200


def turn(field: Field, angle: Ratio) -> Turn:
    turns = [_turn_of(field, multiple, atom) for multiple, atom in field.basis.parts(angle)]
    return reduce(_composed, turns) if turns else (field.one, field.zero)


def _composed(a: Turn, b: Turn) -> Turn:
    return a[0] * b[0] - a[1] * b[1], a[1] * b[0] + a[0] * b[1]


def _repeated(step: Turn, count: int) -> Turn:
    if count < 0:
        return _repeated((step[0], -step[1]), -count)
    if count <= 1:
        return step if count else (step[0].ring.one, step[0].ring.zero)
    half = _repeated(_composed(step, step), count // 2)
    return _composed(half, step) if count % 2 else half


def _turn_of(field: Field, multiple: Rational, atom: Ratio) -> Turn:
    if any(kernel.op == "pi" for kernel in field.kernels_of(atom.top)):
        halves = atom / field.pi * multiple
        if (value := halves.value) is not None and value.denominator <= _MOST_MULTIPLE:
            return _cosine_of_pi(field, value), _cosine_of_pi(field, Fraction(1, 2) - value)
        if field.integer(halves):
            return alternating(field, halves), field.zero
    inverse = field.lone_kernel(atom.top) if atom.is_polynomial else None
    if inverse and multiple.denominator == 1 and magnitude(multiple) <= _MOST_MULTIPLE:
        match inverse.op, inverse.args:
            case "arctan", (x,):
                cosine = root(field, x * x + 1, Fraction(-1, 2))
                return _repeated((cosine, x * cosine), int(multiple))
            case "arcsin", (x,):
                return _repeated((root(field, 1 - x * x), x), int(multiple))
    unit = field.unit_of("angle", atom, multiple, _MOST_MULTIPLE)
    sine, cosine = field.kernel("sin", atom * unit), field.kernel("cos", atom * unit)
    field.relate(cosine.top**2 + sine.top**2 - 1)
    return _repeated((cosine, sine), multiple // unit)


def _cosine_of_pi(field: Field, share: Rational) -> Ratio:
    share = magnitude((share + 1) % 2 - 1)
    if 2 * share >= 1:
        return field.zero if 2 * share == 1 else -_cosine_of_pi(field, 1 - share)
    if 12 % share.denominator == 0:
        if share.denominator == 12:
            side = 1 if share.numerator == 1 else -1
            return (root(field, field.lift(6)) + root(field, field.lift(2)) * side) / 4
        square = {1: 4, 6: 3, 4: 2, 3: 1}[share.denominator]
        return root(field, field.lift(square)) / 2
    unit = field.unit_of("share", field.one, Fraction(1, share.denominator), _MOST_MULTIPLE)
    cosine = field.kernel("cos", field.pi * unit)
    field.relate(_at(fmpz_poly.cos_minpoly(2 * unit.denominator), 2 * cosine.top))
    return field.lift(field.reduced(_at(fmpz_poly.chebyshev_t(int(share / unit)), cosine.top)))


def _at(polynomial: fmpz_poly, argument: Poly) -> Poly:
    return sum((c * argument**n for n, c in enumerate(polynomial.coeffs())), 0 * argument)


def _odd(op: str, field: Field, argument: Ratio) -> Ratio:
    if argument.is_zero:
        return argument
    if argument.top.leading_coefficient() < 0:
        return -field.kernel(op, -argument)
    return field.kernel(op, argument)


def _inverse(op: str, field: Field, argument: Ratio) -> Ratio:
    """A multiple of pi/12 is guessed from a float, then confirmed exactly."""
    if all(kernel.op == "root" for kernel in field.kernels_under(argument)):
        span = field.span(argument)
        reach = 4 if op == "arctan" else 1.01
        if span.is_bounded and -reach < span.low < reach:
            near = float(span.low)
            angle = math.atan(near) if op == "arctan" else math.asin(max(-1, min(near, 1)))
            twelfths = 12 * angle / math.pi
            if abs(twelfths - round(twelfths)) < 1e-6:
                guess = field.pi * Fraction(round(twelfths), 12)
                cosine, sine = turn(field, guess)
                if (sine - argument * (cosine if op == "arctan" else 1)).is_zero:
                    return guess
    return _odd(op, field, argument)


RULES: dict[str, Callable[..., Ratio]] = {
    "cos": lambda field, angle: turn(field, angle)[0],
    "sin": lambda field, angle: turn(field, angle)[1],
    "arctan": partial(_inverse, "arctan"),
    "arcsin": partial(_inverse, "arcsin"),
    "erf": partial(_odd, "erf"),
    "erfi": partial(_odd, "erfi"),
}
