"""Arithmetic that looks at what is written: zeros that absorb, and the value of plain numbers."""

from collections.abc import Iterable
from fractions import Fraction

from symbolic.terms.term import ZERO, Apply, Bind, Number, Term, add, is_op, mul


def times(*factors: Term) -> Term:
    """Like `mul`, but a written zero absorbs the other factors, and their domains with them."""
    return ZERO if ZERO in factors else mul(*factors)


def minus(term: Term) -> Term:
    """The negative, with no sign on a written zero."""
    return ZERO if term == ZERO else -term


def negated(term: Term) -> Term:
    """The negative, with no double sign."""
    return term.args[0] if is_op(term, "neg") else -term


def combined(binder: Bind, parts: Iterable[Term]) -> Term:
    """The parts added if `binder` is a sum, multiplied if it is a product."""
    return add(*parts) if binder.op == "sum" else mul(*parts)


def rational(term: Term) -> Fraction | None:
    """The value of a term made of numbers and the four operations, else None.

    >>> from symbolic.terms import PI, number
    >>> rational(number(-3) / 2 + 1), rational(PI / 2)
    (Fraction(-1, 2), None)
    """
    if isinstance(term, Number):
        return Fraction(term.value)
    if not isinstance(term, Apply) or term.op not in ("neg", "add", "mul", "div"):
        return None
    total = None
    for arg in term.args:
        value = rational(arg)
        if value is None or (term.op == "div" and total is not None and not value):
            return None
        if total is None:
            total = -value if term.op == "neg" else value
        elif term.op == "add":
            total += value
        else:
            total = total * value if term.op == "mul" else total / value
    return total
