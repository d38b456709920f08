"""Conditions in a plain form: comparisons and memberships, joined by "and" and "or"."""

from symbolic.terms import INFINITY, Apply, Term, apply
from symbolic.terms.domains import bounds
from symbolic.terms.operations import NEGATED

_MINUS_INFINITY = -INFINITY


def plain(condition: Term) -> Term:
    """The same condition with negations pushed inwards and sets written as comparisons."""
    match condition:
        case Apply("not", (inner,)):
            return negation(plain(inner))
        case Apply("in", (x, Apply("set", members))):
            return Apply("or", tuple(apply("=", x, member) for member in members))
        case Apply("in", (x, Apply("union" | "intersection" as op, sets))):
            parts = tuple(plain(apply("in", x, part)) for part in sets)
            return Apply("or" if op == "union" else "and", parts)
        case Apply("in", (x, Apply("difference", (whole, part)))):
            return plain(apply("and", apply("in", x, whole), apply("not", apply("in", x, part))))
        case Apply("in") if (parts := bounds(condition)) != (condition,):
            return Apply("and", parts)
        case Apply("and" | "or"):
            return condition.map(plain)
        case Apply("true"):
            return Apply("and")
        case Apply("<" | "<=", (low, high)) | Apply(">" | ">=", (high, low)):
            if low != high and (high == INFINITY or low == _MINUS_INFINITY):
                return Apply("and")
    return condition


def negation(condition: Term) -> Term:
    """Of a plain condition."""
    match condition:
        case Apply("and" | "or" as op, parts):
            return Apply("or" if op == "and" else "and", tuple(map(negation, parts)))
        case Apply("not", (inner,)):
            return inner
        case Apply(op, sides) if op in NEGATED:
            return Apply(NEGATED[op], sides)
    return apply("not", condition)
