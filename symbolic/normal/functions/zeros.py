"""Zeros that the normal form does not show, because its kernels are not independent.

A sum of logarithms is zero if the product is 1. A sum of inverse sines and tangents is zero if its
cosine is 1 and it is less than a turn. An algebraic number is zero if it is nearer to zero than any
other root of its polynomial.
"""

from fractions import Fraction
from math import gcd, prod

from symbolic.normal.field import Field
from symbolic.normal.functions.angles import turn
from symbolic.normal.functions.powers import absolute
from symbolic.normal.intervals import NIL
from symbolic.normal.ring import Kernel, Poly, Ratio, magnitude

_MOST_DEGREE = 64
_MOST_TERMS = 80
_MOST_WEIGHT = 200


def vanishes(field: Field, ratio: Ratio) -> bool:
    if ratio.is_zero:
        return True
    kernels = field.kernels_of(ratio.top)
    if len(ratio.top) > _MOST_TERMS or not any(_is_dependent(field, k) for k in kernels):
        return False
    rules = (_by_reflection, _by_signs, _by_roots, _by_logarithms, _by_angles)
    factors = field.factored(ratio.top)[1]
    return any(rule(field, factor) for factor, _ in factors if len(factor) > 1 for rule in rules)


def _is_dependent(field: Field, kernel: Kernel) -> bool:
    if kernel.op in ("log", "rgamma"):
        return bool(field.relations)
    return kernel.op in ("root", "arctan", "arcsin") or _is_algebraic(field, kernel)


def _by_reflection(field: Field, poly: Poly) -> bool:
    """The reflection formula rewrites a pair of gammas only together with a factor pi."""
    count = sum(kernel.op == "rgamma" for kernel in field.kernels_of(poly))
    return count > 1 and field.reduced(poly * field.pi.top**count).is_zero()


def _by_signs(field: Field, poly: Poly) -> bool:
    """Roots of primes and of lone kernels are independent, so they hide no zero."""
    bases = (kernel.args[0] for kernel in field.kernels_of(poly) if kernel.op == "root")
    has_surd = any(base.value is None and not field.lone_kernel(base.top) for base in bases)
    return has_surd and field.sign(field.lift(poly)) == NIL


def _is_algebraic(field: Field, kernel: Kernel) -> bool:
    if kernel.op == "cos":
        return (kernel.args[0] / field.pi).value is not None
    inner = (k for arg in kernel.args for k in field.kernels_of(arg.top))
    return kernel.op == "root" and all(_is_algebraic(field, k) for k in inner)


def _by_roots(field: Field, poly: Poly) -> bool:
    """Gathered by its other kernels, each coefficient must be an algebraic zero."""
    numbers = {kernel for kernel in field.kernels_of(poly) if _is_algebraic(field, kernel)}
    groups: dict[object, Poly] = {}
    for coefficient, monomial in field.monomials(poly):
        rest = tuple(pair for pair in monomial if pair[0] not in numbers)
        part = field.monomial(tuple(pair for pair in monomial if pair[0] in numbers))
        groups[rest] = (field.lift(part) * coefficient).top + groups.get(rest, 0)
    return all(_is_algebraic_zero(field, number) for number in groups.values())


def _is_algebraic_zero(field: Field, number: Poly) -> bool:
    span = field.span(field.lift(number))
    if not span.signs & NIL or not span.is_bounded:
        return False
    kernels = [k for k in field.kernels_under(field.lift(number)) if _is_algebraic(field, k)]
    relations = [_relation(field, kernel) for kernel in kernels]
    degree = prod(int(r.degrees()[k.place]) for r, k in zip(relations, kernels, strict=True))
    if not 0 < degree <= _MOST_DEGREE:
        return False
    unknown = field.kernel("unknown")
    norm = unknown.top - number
    for kernel, relation in reversed(list(zip(kernels, relations, strict=True))):
        norm = norm.resultant(relation, kernel.place)
    values = [field.lift(c).value for c in field.coefficients(norm, field.kernels_of(norm)[0])]
    if None in values:
        return False
    sizes = [abs(Fraction(value)) for value in values if value]
    # Cauchy's bound on the roots that are not zero.
    return max(-span.low, span.high) < sizes[0] / (sizes[0] + max(sizes))


def _relation(field: Field, kernel: Kernel) -> Poly:
    if kernel in field.radicals:
        degree, power = field.radicals[kernel]
        return kernel.ratio.top**degree - power
    return next((r for r in field.relations if field.kernels_of(r) == [kernel]), field.unit)


def _by_logarithms(field: Field, poly: Poly) -> bool:
    product = field.one
    for weight, monomial in field.monomials(poly):
        kernel = field.lone_kernel(field.monomial(monomial))
        if kernel is None or kernel.op != "log" or magnitude(weight) > _MOST_WEIGHT:
            return False
        product *= absolute(field, kernel.args[0]) ** int(weight)
    return vanishes(field, product - 1)


def _by_angles(field: Field, poly: Poly) -> bool:
    inverses = [k for k in field.kernels_of(poly) if k.op in ("arctan", "arcsin")]
    weights = [field.lift(poly.derivative(kernel.place)).value for kernel in inverses]
    if not inverses or None in weights:
        return False
    whole = [int(weight or 0) for weight in weights]
    angle = field.lift(poly) / gcd(*whole)
    if not all(field.positive(field.pi * 2 + angle * side) for side in (1, -1)):
        return False
    cosine, sine = turn(field, angle)
    if any(kernel in inverses for kernel in field.kernels_under(cosine, sine)):
        return False
    return vanishes(field, cosine - 1) or (field.positive(cosine) and vanishes(field, sine))
