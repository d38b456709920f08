"""Whether a condition holds: True or False where the signs settle it, otherwise None."""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.normal.intervals import SIGNS
from symbolic.normal.ring import Ratio
from symbolic.terms import INFINITY, ZERO, Apply, Term, UnsupportedError, apply
from symbolic.terms.domains import bounds
from symbolic.terms.operations import MIRRORED, NEGATED

if TYPE_CHECKING:
    from symbolic.normal.field import Field

_INTEGERS, _MINUS_INFINITY = apply("integers"), -INFINITY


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


def gap(field: Field, left: Term, right: Term) -> Ratio:
    """The difference of two numbers."""
    found = field.of(left) - field.of(right)
    if field.has_arrays and not all(map(field.facts.shapes.is_scalar, (left, right))):
        raise UnsupportedError("an array has no sign")
    return found


def plain_truth(field: Field, condition: Term) -> bool | None:
    match condition:
        case Apply("and" | "or" as op, parts):
            decisive, unsure = op == "or", False
            for part in parts:
                holds = plain_truth(field, part)
                if holds is decisive:
                    return decisive
                unsure |= holds is None
            return None if unsure else not decisive
        case Apply("not", (inner,)):
            holds = plain_truth(field, inner)
            return None if holds is None else not holds
    field.knowledge.load()
    if condition in field.knowledge.told or negation(condition) in field.knowledge.told:
        return condition in field.knowledge.told
    try:
        return _computed_truth(field, condition)
    except UnsupportedError:
        return None


def _computed_truth(field: Field, condition: Term) -> bool | None:
    match condition:
        case Apply(op, (left, right)) if op in SIGNS:
            signs = field.sign(gap(field, left, right))
            return True if not signs & ~SIGNS[op] else None if signs & SIGNS[op] else False
        case Apply("in", (x, members)) if members == _INTEGERS:
            value = gap(field, x, ZERO)
            if field.integer(value):
                return True
            shifted = value.offset % 1 and field.integer(value - value.offset)
            return False if shifted or field.signs.span(value).whole().is_empty else None
    return None


def canonical(field: Field, condition: Term) -> Term:
    """One spelling for comparisons that differ by rearrangement."""
    match plain(condition):
        case Apply(op, (left, right)) if op in MIRRORED:
            try:
                difference = gap(field, left, right)
            except UnsupportedError:
                return condition
            forms = (op, difference), (MIRRORED[op], -difference)
            return min((apply(o, field.keyed.term(d), 0) for o, d in forms), key=repr)
    return condition
