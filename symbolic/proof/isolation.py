"""Solving one equation for one unknown, as it is done by hand.

An equation that is a quotient of polynomials in one part is solved for that part, and the part's
outermost operation is then undone. Every step keeps every real solution, and may add false ones.
"""

from itertools import zip_longest

from flint import fmpq_poly

from symbolic.normal.polynomials import fraction
from symbolic.numeric import exact
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Bind,
    E,
    Term,
    add,
    apply,
    exp,
    is_op,
    log,
    number,
    occurs,
    rational,
    sqrt,
    times,
)

_Polynomial = list[Term]  # coefficients, the constant first
_HIGHEST_DEGREE = 12
_INVERSES = {
    "exp": "log",
    "log": "exp",
    "sinh": "arsinh",
    "arsinh": "sinh",
    "tanh": "artanh",
    "artanh": "tanh",
    "arcsin": "sin",
    "arccos": "cos",
    "arctan": "tan",
    "logit": "sigmoid",
    "sigmoid": "logit",
}


def candidates(left: Term, right: Term, unknown: Term) -> list[Term] | None:
    """Values of `unknown` among which lies each solution, or None if it cannot be isolated.

    A leading coefficient with letters in it is taken not to vanish.

    >>> from symbolic.terms import Symbol
    >>> x = Symbol("x")
    >>> sorted(int(rational(value)) for value in candidates(x**3, 4 * x, x))
    [-2, 0, 2]
    >>> candidates(x, apply("cos", x), x) is None
    True
    """
    difference = left - right
    parts = list(dict.fromkeys(_parts(difference, unknown)))
    if len(parts) != 1:
        return _of_factors(left, right, unknown) or _of_like_sides(left, right, unknown)
    quotient = _fraction(difference, parts[0])
    values = _roots(quotient[0]) if quotient else None
    return None if values is None else _joined([_undone(parts[0], v, unknown) for v in values])


def _joined(lists: list[list[Term] | None]) -> list[Term] | None:
    if None in lists:
        return None
    return list(dict.fromkeys(value for values in lists for value in values or ()))


def _of_factors(left: Term, right: Term, unknown: Term) -> list[Term] | None:
    match right if left == ZERO else left if right == ZERO else None:
        case Apply("mul", factors):
            return _joined([candidates(f, ZERO, unknown) for f in factors if occurs(unknown, f)])
        case Apply("neg" | "div", (top, *_)):
            return candidates(top, ZERO, unknown)
    return None


def _of_like_sides(left: Term, right: Term, unknown: Term) -> list[Term] | None:
    """A root is squared away, and a one-to-one function drops from both sides."""
    match left, right:
        case Apply(op, (a,)), Apply(other, (b,)) if op == other and op in _INVERSES:
            return candidates(a, b, unknown)
        case Apply("pow", (c, a)), Apply("pow", (d, b)) if c == d and _is_base(c, unknown):
            return candidates(a, b, unknown)
        case (Apply("sqrt", (a,)), b) | (b, Apply("sqrt", (a,))):
            return candidates(a, b.args[0] if is_op(b, "sqrt") else b**2, unknown)
        case (Apply("abs", (a,)), b) | (b, Apply("abs", (a,))):
            return _joined([candidates(a, b, unknown), candidates(a, -b, unknown)])
    return None


def _is_base(base: Term, unknown: Term) -> bool:
    """Are its powers all different? One with letters in it is taken to be such a base."""
    value = rational(base)
    return not occurs(unknown, base) if value is None else 0 < value != 1


def _whole_power(term: Term) -> int | None:
    power = rational(term.args[1]) if is_op(term, "pow") else None
    return int(power) if power is not None and power.denominator == 1 else None


def _parts(term: Term, unknown: Term) -> list[Term]:
    """The pieces that hold the unknown, of which `term` is a rational function."""
    if not occurs(unknown, term):
        return []
    if term != unknown:
        match term:
            case Apply("add" | "neg" | "mul" | "div", args):
                return [part for arg in args for part in _parts(arg, unknown)]
            case Apply("pow", (base, _)) if _whole_power(term) is not None:
                return _parts(base, unknown)
            case Bind("sum", index, body, ends) if not any(occurs(unknown, end) for end in ends):
                inner = _parts(body, unknown)
                return [term] if any(occurs(index, part) for part in inner) else inner
    return [term]


def _tidy(term: Term) -> Term:
    value = rational(term)
    return term if value is None else number(value)


def _sum(p: _Polynomial, q: _Polynomial) -> _Polynomial:
    return [_tidy(add(a, b)) for a, b in zip_longest(p, q, fillvalue=ZERO)]


def _product(p: _Polynomial, q: _Polynomial) -> _Polynomial:
    total: _Polynomial = []
    for shift, a in enumerate(p):
        total = _sum(total, [ZERO] * shift + [times(a, b) for b in q])
    return total


def _fraction(term: Term, part: Term) -> tuple[_Polynomial, _Polynomial] | None:
    """The numerator and denominator of `term` as polynomials in `part`."""
    if term == part or not occurs(part, term):
        return [ZERO, ONE] if term == part else [term], [ONE]
    if isinstance(term, Bind):
        inner = _fraction(term.body, part)
        if inner is None or any(occurs(term.variable, c) for c in inner[1]):
            return None
        summed = (term.rebuilt((term.variable, c, *term.limits)) for c in inner[0])
        return [ZERO if s.body == ZERO else s for s in summed], inner[1]
    power = _whole_power(term)
    if power is not None and abs(power) > _HIGHEST_DEGREE:
        return None
    args = term.args if power is None else term.args[:1] * abs(power)
    top: _Polynomial = [ZERO if is_op(term, "add") else -ONE if is_op(term, "neg") else ONE]
    bottom: _Polynomial = [ONE]
    for place, arg in enumerate(args):
        if (inner := _fraction(arg, part)) is None:
            return None
        a, b = inner[::-1] if (power or 0) < 0 or (place and is_op(term, "div")) else inner
        if is_op(term, "add") and b == bottom:
            top = _sum(top, a)
        elif is_op(term, "add"):
            top, bottom = _sum(_product(top, b), _product(a, bottom)), _product(bottom, b)
        else:
            top, bottom = _product(top, a), _product(bottom, b)
        if max(len(top), len(bottom)) > _HIGHEST_DEGREE + 1:
            return None
    return top, bottom


def _roots(polynomial: _Polynomial) -> list[Term] | None:
    powers = [power for power, c in enumerate(polynomial) if c != ZERO]
    if not powers:
        return None
    if powers[-1] > 1 and (factors := _factors(polynomial)):
        return _joined(list(map(_roots, factors)))
    at_zero: list[Term] = [ZERO] if powers[0] else []
    match polynomial[powers[0] : powers[-1] + 1]:
        case [_]:
            return at_zero
        case [c, b]:
            return [*at_zero, _tidy(-c / b)]
        case [c, *between, a] if set(between) == {ZERO}:
            return at_zero + _real_roots(_tidy(-c / a), len(between) + 1)
        case [c, b, a]:
            roots = _real_roots(_tidy(b * b - 4 * a * c), 2)
            return [*at_zero, *dict.fromkeys(_tidy((root - b) / (2 * a)) for root in roots)]
    return None


def _factors(polynomial: _Polynomial) -> list[_Polynomial]:
    """Its distinct factors over Q, if it has rational coefficients and splits."""
    values = [exact(value) for c in polynomial if (value := rational(c)) is not None]
    factors = fmpq_poly(values).factor()[1] if len(values) == len(polynomial) else []
    is_split = sum(count for _, count in factors) > 1
    return [[number(fraction(c)) for c in factor.coeffs()] for factor, _ in factors if is_split]


def _real_roots(value: Term, degree: int) -> list[Term]:
    root = sqrt(value) if degree == 2 else apply("root", value, degree)
    return [root] if degree % 2 else [] if (rational(value) or 0) < 0 else [root, -root]


def _undone(part: Term, value: Term, unknown: Term) -> list[Term] | None:
    """The candidates for `unknown`, given that `part` equals `value`."""
    if part == unknown:
        return [value]
    match part:
        case Apply(op, (inner,)) if op in _INVERSES:
            return candidates(inner, apply(_INVERSES[op], value), unknown)
        case Apply("sqrt" | "abs"):
            return _of_like_sides(part, value, unknown)
        case Apply("root", (inner, degree)) if not occurs(unknown, degree):
            return candidates(inner, value**degree, unknown)
        case Apply("log_base", (inner, base)) if not occurs(unknown, base):
            return candidates(inner, base**value, unknown)
        case Apply("pow", (base, power)) if _is_base(base, unknown):
            return candidates(power, log(value) if base == E else log(value) / log(base), unknown)
        case Apply("pow", (base, power)) if not occurs(unknown, power):
            size = exp(log(apply("abs", value)) / power)
            return _joined([candidates(base, root, unknown) for root in (size, -size, ZERO)])
    return None
