"""A computed term as one would chalk it up. The step is verified afterwards, like any other."""

from decimal import Decimal

from symbolic.terms import (
    ONE,
    Apply,
    Look,
    Number,
    Shapes,
    Term,
    add,
    is_op,
    mul,
    number,
    operands,
    rational,
)

_MARKED_FROM = 10_000  # whole numbers from here on have their thousands marked
_PLAIN_POWERS = range(-4, 10)


def polished(term: Term, shapes: Shapes) -> Term:
    r"""Undo what substitution leaves behind, and change nothing else.

    >>> from symbolic.notation import latex, parse
    >>> from symbolic.terms import Scope
    >>> print(latex(polished(parse("t t^n (n + 1) + ((n - 1) + 1)^{20000}"), Shapes(Scope()))))
    (n + 1) t^{n+1} + n^{20{,}000}
    """
    term = term.map(lambda part: polished(part, shapes))
    match term:
        case Number(int(value)) if value >= _MARKED_FROM:
            return term.looking(Look(spelling="{,}"))
        case Apply("add"):
            total = _constants_added(term)
            return polished(total, shapes) if isinstance(total, Number) else total
        case Apply("mul", factors) if all(map(shapes.is_scalar, factors)):
            return _powers_gathered(term)
    return term


def _constants_added(total: Term) -> Term:
    parts = operands(total, "add")
    constants = [value for part in parts if (value := rational(part)) is not None]
    if len(constants) < 2:
        return total
    return add(*(part for part in parts if rational(part) is None), number(sum(constants)))


def _powers_gathered(product: Term) -> Term:
    """Powers of one base join, and a bracket moves ahead of them: (n + 1) t^n."""
    joined: list[Term] = []
    for factor in operands(product, "mul"):
        base, exponent = _as_power(factor)
        twin = next((f for f in joined if _as_power(f)[0] == base), None)
        if twin is None or isinstance(base, Number):
            joined.append(factor)
        else:
            both = sorted((_as_power(twin)[1], exponent), key=lambda x: rational(x) is not None)
            joined[joined.index(twin)] = base ** _constants_added(add(*both))
    factors: list[Term] = []
    for factor in joined:
        place = len(factors)
        while place and _passes(factor, factors[place - 1]):
            place -= 1
        factors.insert(place, factor)
    return product if (*factors,) == operands(product, "mul") else mul(*factors)


def _as_power(term: Term) -> tuple[Term, ...]:
    return term.args if is_op(term, "pow") else (term, ONE)


def _passes(factor: Term, earlier: Term) -> bool:
    """Is `factor` a bracket that serves as a coefficient of the power before it?"""
    base, exponent = _as_power(earlier)
    is_bracket = is_op(factor, "add")
    return is_bracket and rational(exponent) is None and base not in factor.walk()


def scientific(digits: str) -> str:
    r"""A decimal, with a power of ten in place of a long run of zeros.

    >>> scientific("0.0250"), scientific("-0.00000250")
    ('0.0250', '-2.50 \\times 10^{-6}')
    """
    value = Decimal(digits)
    if not value or ("e" not in digits and value.adjusted() in _PLAIN_POWERS):
        return digits
    mantissa = f"{value:e}".partition("e")[0]
    return rf"{mantissa} \times 10^{{{value.adjusted()}}}"
