"""Ways to split a question into cases that between them cover every point."""

from itertools import chain
from math import floor, lcm

from symbolic.normal.form import NormalForm
from symbolic.normal.functions.powers import absolute
from symbolic.normal.intervals import MINUS, PLUS, is_unsigned
from symbolic.normal.logic import negation, plain
from symbolic.normal.ring import Kernel, Ratio
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Mask,
    Symbol,
    Term,
    apply,
    free_symbols,
    is_dummy,
    is_name,
    is_op,
)

_MOST_CASES = 12


def cases(field: NormalForm, *ratios: Ratio) -> list[Term]:
    """Conditions under which the ratios are simpler; none if there is nothing to split on."""
    kernels = field.kernels_under(*ratios)
    names = free_symbols(*(kernel.term for kernel in kernels if kernel.term is not None)).keys()
    choices = [c for c in field.knowledge.choices if not names.isdisjoint(free_symbols(c))]
    splits = chain(
        (choice.args for choice in choices if all(is_op(part, "=") for part in choice.args)),
        (_of_kernel(field, kernel) for kernel in kernels),
        (choice.args for choice in choices if choice in field.facts.assumed_choices),
        (_few_values(field, kernel) for kernel in kernels),
    )
    return list(next(filter(None, splits), ()))


def _few_values(field: NormalForm, kernel: Kernel) -> list[Term]:
    if not kernel.integer or kernel.term is None:
        return []
    span = field.signs.range(kernel)
    if not span.is_bounded or span.high - span.low >= _MOST_CASES:
        return []
    return [apply("=", kernel.term, value) for value in range(int(span.low), int(span.high) + 1)]


def _of_kernel(field: NormalForm, kernel: Kernel) -> list[Term]:
    match kernel.op, kernel.args:
        case ("abs", (inner,)) | ("binomial", (inner, _)):
            return _compared(field, inner, ">=", "<")
        case "sign", (inner,):
            return _compared(field, inner, ">", "<", "=")
        case "power", (base, exponent) if base.value == -1:
            return _residues(field, exponent / 2)
        case "power", (base, _) if is_unsigned(field.sign(base)):
            return _compared(field, base, ">", "<", "=")
        case "root", (base, _):
            factors = [field.lift(factor) for factor, _ in field.factors(base)[1]]
            unsettled = [f for f in factors if field.sign(f) not in (MINUS, PLUS) and factors[1:]]
            return _compared(field, unsettled[0], ">", "<", "=") if unsettled else []
        case "floor", (inner,):
            whole = _whole(field.term(inner))
            return (
                _residues(field, inner)
                or _steps(field, inner)
                or _division(field, inner)
                or _either(field, whole)
            )
        case "double_factorial", (inner,):
            return _residues(field, inner / 2)
        case "sin" | "cos", (angle,):
            return _residues(field, angle / field.pi / 2)
    match kernel.term:
        case Apply("indicator", (condition,)) | Apply("cases", (_, condition, *_)):
            return _either(field, plain(condition))
    return []


def _compared(field: NormalForm, ratio: Ratio, *relations: str) -> list[Term]:
    return [apply(relation, field.term(ratio), 0) for relation in relations]


def _either(field: NormalForm, condition: Term) -> list[Term]:
    """The first comparison in it that is still open, and its negation."""
    if field.knowledge.truth(condition) is not None:
        return []
    if is_op(condition, "and", "or"):
        return next(filter(None, (_either(field, part) for part in condition.args)), [])
    return [condition, negation(condition)]


def _residues(field: NormalForm, ratio: Ratio) -> list[Term]:
    """n = q m + r for each r, where the ratio is a polynomial in integers with denominator q."""
    kernels = field.kernels_of(ratio.top)
    if not ratio.is_polynomial or not all(kernel.integer for kernel in kernels):
        return []
    for kernel in kernels:
        mine = (c for c, m in field.monomials(ratio.top) if any(k is kernel for k, _ in m))
        period = lcm(*(coefficient.denominator for coefficient in mine))
        if kernel.term is not None and is_name(kernel.term) and 1 < period <= _MOST_CASES:
            quotient, _ = _quotient_and_rest(field)
            equations = (apply("=", kernel.term, period * quotient + r) for r in range(period))
            return [apply("and", _whole(quotient), equation) for equation in equations]
    return []


def _steps(field: NormalForm, inner: Ratio) -> list[Term]:
    """Either side of a whole number, for the argument of a floor that has few values."""
    span = field.span(inner)
    if span.is_bounded and span.high - span.low < _MOST_CASES:
        return _compared(field, inner - floor(span.low) - 1, ">=", "<")
    for step in (0, 1):
        if field.nonnegative(inner - step + 1) and field.positive(step + 1 - inner):
            return _compared(field, inner - step, ">=", "<")
    return []


def _division(field: NormalForm, inner: Ratio) -> list[Term]:
    """One case: x = q m + r with 0 <= r < m, which takes q out of the floor of x/m."""
    for kernel in field.kernels_of(inner.top):
        name = kernel.term
        if not isinstance(name, Symbol) or is_dummy(name, "division"):
            continue
        slope = field.cancelled(inner.top.derivative(kernel.place), inner.bottom)
        if kernel in field.kernels_under(slope) or field.sign(slope) not in (MINUS, PLUS):
            continue
        size = absolute(field, 1 / slope)
        size = size if size.value is None else field.lift(size.value.numerator)
        (quotient, rest), m = _quotient_and_rest(field), field.term(size)
        parts = [_whole(quotient), apply("=", name, quotient * m + rest)]
        parts += [_whole(rest)] if kernel.integer and field.integer(size) else []
        return [apply("and", *parts, apply("in", rest, apply("right_open", 0, m)))]
    return []


def _quotient_and_rest(field: NormalForm) -> tuple[Symbol, Symbol]:
    mask = Mask("division", *field.facts.conditions, *(k.term for k in field.kernels if k.term))
    return mask.dummy(ZERO), mask.dummy(ONE)


def _whole(term: Term) -> Term:
    return apply("in", term, apply("integers"))
