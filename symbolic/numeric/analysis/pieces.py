"""Enclosures of integrals, taken in pieces between the kinks and jumps.

Between the zeros of the terms that decide it, an absolute value, a maximum or a choice of cases
keeps to one formula. One point of a piece therefore tells which.
"""

from contextlib import suppress
from itertools import combinations, pairwise

from symbolic.numeric.analysis.analytic import analytic_integral
from symbolic.numeric.analysis.curves import Curve
from symbolic.numeric.analysis.elementary import elementary_integral, polynomial, zeros
from symbolic.numeric.outcomes import Imprecise, Undefined
from symbolic.numeric.reals import NOUGHT, UNIT, Real, ball, is_infinite, sign
from symbolic.terms import (
    INFINITY,
    ZERO,
    Apply,
    Term,
    apply,
    has,
    is_op,
    number,
    replaced,
)
from symbolic.terms.operations import CHANCE, MIRRORED

_SWITCHES = ("abs", "sign", "max", "min", "indicator", "cases")
_WHOLE = ("integers", "naturals", "naturals0", "range")
_WITH_ENDS = ("set", "open", "closed", "left_open", "right_open")
_MOST_SWITCHES = 6


def edges(node: Term) -> list[Term]:
    """The terms at whose zeros this one node can change its formula or its truth."""
    match node:
        case Apply("abs" | "sign", args):
            return [*args]
        case Apply(op, args) if op in MIRRORED or op in ("max", "min"):
            return [a - b for a, b in combinations(args, 2)]
        case Apply("in", (member, collection)):
            ends = (x for part in collection.walk() if is_op(part, *_WITH_ENDS) for x in part.args)
            return [member - end for end in (ZERO, *ends) if end not in (INFINITY, -INFINITY)]
    return []


def enclosed_integral(curve: Curve, low: Real, high: Real) -> Real | None:
    """A certain value, or None."""
    if low == high:
        return NOUGHT
    with suppress(Undefined, Imprecise):
        switches = _switches(curve, curve.body)
        is_plain = not switches or not (curve.is_nested() or has({*CHANCE, *_WHOLE}, curve.body))
        if is_plain and len(switches) <= _MOST_SWITCHES:
            return _in_pieces(curve, low, high)
    return None


def _switches(curve: Curve, term: Term) -> list[Term]:
    nodes = term.walk() if has(_SWITCHES, term) else ()
    return [node for node in nodes if is_op(node, *_SWITCHES) and curve.varies(node)]


def _in_pieces(curve: Curve, low: Real, high: Real) -> Real | None:
    if not (switches := _switches(curve, curve.body)):
        found = elementary_integral(curve, low, high)
        return analytic_integral(curve, low, high) if found is None else found
    switch, places = switches[-1], list[Real]()  # the last has no other inside it
    for edge in (edge for node in switch.walk() for edge in edges(node) if curve.varies(edge)):
        line = polynomial(curve, edge)
        if line is None or len(line) > 3:
            return None
        places += (x for x in zeros(line) if not (x <= low or x >= high))
    total: Real = NOUGHT
    for start, stop in pairwise([low, *sorted(places, key=lambda x: ball(x).mid()), high]):
        if start == stop:
            continue
        if not start < stop:
            return None
        with curve.evaluator.binding({curve.variable: _inside(start, stop)}):
            formula = replaced(curve.body, {switch: _branch(curve, switch)})
        if (part := _in_pieces(curve.of(formula), start, stop)) is None:
            return None
        total += part
    return total


def _inside(start: Real, stop: Real) -> Real:
    if is_infinite(start):
        return UNIT if is_infinite(stop) else stop - 1
    return start + 1 if is_infinite(stop) else (start + stop) / 2


def _branch(curve: Curve, switch: Term) -> Term:
    """The formula that it follows where the variable is now bound."""
    evaluator, args = curve.evaluator, switch.args
    if is_op(switch, "abs"):
        return -args[0] if sign(evaluator.real(args[0])) < 0 else args[0]
    if is_op(switch, "sign", "indicator"):
        return number(sign(evaluator.real(switch)))
    if is_op(switch, "cases"):
        options = list(zip(args[::2], args[1::2], strict=True))
    else:
        beats = ">=" if is_op(switch, "max") else "<="
        options = [(a, apply("and", *(apply(beats, a, b) for b in args if b != a))) for a in args]
    for formula, condition in options:
        if evaluator.holds(condition):
            return formula
    raise Undefined("none of the cases applies")
