"""Derivatives of sums, products, integrals and values at a point.

A derivative passes under an integral unless a jump moves; each moving end adds a boundary term.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from symbolic.terms.arithmetic import minus, times
from symbolic.terms.names import fresh, occurs, rebound, substitute
from symbolic.terms.operations import JUMPS
from symbolic.terms.term import INFINITY, ZERO, Bind, Call, Term, add, is_op

if TYPE_CHECKING:
    from symbolic.terms.calculus import Slope


def of_binder(slope: Slope, term: Bind) -> Term:
    if isinstance(slope.variable, Call) and slope.involves(term.body):
        return slope.of(_at_the_point(slope, term))
    if term.op == "at":
        return _of_value_at(slope, term)
    if occurs(term.variable, slope.variable) or occurs(term.variable, slope.direction):
        term = rebound(term, fresh([term, slope.variable, slope.direction]))
    change = slope.of(term.body)
    inner = ZERO if change == ZERO else term.rebuilt((term.variable, change, *term.limits))
    if term.op == "integral":
        if any(_is_moving_jump(slope, node) for node in term.body.walk()):
            raise slope.refusal()
        return add(inner, _boundary_terms(slope, term))
    if any(slope.of(limit) != ZERO for limit in term.limits):
        raise slope.refusal()
    if term.op == "sum" or change == ZERO:
        return inner
    if term.op == "product":
        return term * Bind("sum", term.variable, change / term.body, term.limits)
    raise slope.refusal()


def _at_the_point(slope: Slope, term: Bind) -> Term:
    """By p(x), an integral of p(t) gives up its integrand at t = x."""
    if term.op not in ("sum", "integral") or len(slope.variable.args) != 2:
        raise slope.refusal()
    point = slope.variable.args[1]
    if point != term.variable and occurs(point, term.body):
        raise slope.refusal()
    return _body_at(term, point)


def _of_value_at(slope: Slope, term: Bind) -> Term:
    if occurs(term.variable, slope.variable):
        term = rebound(term, fresh([term, slope.variable], "tuvsw"))
    (point,) = term.limits
    along = slope.by(term.variable).of(term.body)
    return add(
        times(substitute(along, {term.variable: point}), slope.of(point)),
        substitute(slope.of(term.body), {term.variable: point}),
    )


def _is_moving_jump(slope: Slope, node: Term) -> bool:
    if is_op(node, "div"):
        return any(is_op(part, "abs") and slope.involves(part) for part in node.args[1].walk())
    return is_op(node, *JUMPS) and slope.involves(node)


def _boundary_terms(slope: Slope, term: Bind) -> Term:
    if len(term.limits) != 2:
        if any(map(slope.involves, term.limits)):
            raise slope.refusal()
        return ZERO
    lower, upper = (
        ZERO if end in (INFINITY, -INFINITY) else times(_body_at(term, end), slope.of(end))
        for end in term.limits
    )
    return add(minus(lower), upper)


def _body_at(term: Bind, point: Term) -> Term:
    return substitute(term.body, {term.variable: point})
