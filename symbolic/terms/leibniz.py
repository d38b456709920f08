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
    from symbolic.terms.calculus import Differentiator


def of_binder(d: Differentiator, term: Bind) -> Term:
    if isinstance(d.variable, Call) and d.involves(term.body):
        return d.of(_at_the_point(d, term))
    if term.op == "at":
        return _of_value_at(d, term)
    if occurs(term.variable, d.variable) or occurs(term.variable, d.direction):
        term = rebound(term, fresh([term, d.variable, d.direction]))
    change = d.of(term.body)
    inner = ZERO if change == ZERO else term.rebuilt((term.variable, change, *term.limits))
    if term.op == "integral":
        if any(_is_moving_jump(d, node) for node in term.body.walk()):
            raise d.refusal()
        return add(inner, _boundary_terms(d, term))
    if any(d.of(limit) != ZERO for limit in term.limits):
        raise d.refusal()
    if term.op == "sum" or change == ZERO:
        return inner
    if term.op == "product":
        return term * Bind("sum", term.variable, change / term.body, term.limits)
    raise d.refusal()


def _at_the_point(d: Differentiator, term: Bind) -> Term:
    """By p(x), an integral of p(t) gives up its integrand at t = x."""
    if term.op not in ("sum", "integral") or len(d.variable.args) != 2:
        raise d.refusal()
    point = d.variable.args[1]
    if point != term.variable and occurs(point, term.body):
        raise d.refusal()
    return _body_at(term, point)


def _of_value_at(d: Differentiator, term: Bind) -> Term:
    if occurs(term.variable, d.variable):
        term = rebound(term, fresh([term, d.variable], "tuvsw"))
    (point,) = term.limits
    along = d.by(term.variable).of(term.body)
    return add(
        times(substitute(along, {term.variable: point}), d.of(point)),
        substitute(d.of(term.body), {term.variable: point}),
    )


def _is_moving_jump(d: Differentiator, node: Term) -> bool:
    if is_op(node, "div"):
        return any(is_op(part, "abs") and d.involves(part) for part in node.args[1].walk())
    return is_op(node, *JUMPS) and d.involves(node)


def _boundary_terms(d: Differentiator, term: Bind) -> Term:
    if len(term.limits) != 2:
        if any(map(d.involves, term.limits)):
            raise d.refusal()
        return ZERO
    lower, upper = (
        ZERO if end in (INFINITY, -INFINITY) else times(_body_at(term, end), d.of(end))
        for end in term.limits
    )
    return add(minus(lower), upper)


def _body_at(term: Bind, point: Term) -> Term:
    return substitute(term.body, {term.variable: point})
