"""Integrals, series, infinite products and limits.

Few of these have an enclosure that is quick to find. Two methods must then concur, the radius is
an estimate from their difference, and the evaluator is marked as not certified.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from flint import ctx

from symbolic.numeric.analysis.curves import Curve
from symbolic.numeric.analysis.elementary import elementary_integral
from symbolic.numeric.analysis.integrals import integral
from symbolic.numeric.analysis.limits import limit
from symbolic.numeric.analysis.sums import long_product, long_sum
from symbolic.numeric.outcomes import Uncomputable
from symbolic.numeric.reals import Real
from symbolic.terms import Bind, Term
from symbolic.terms.operations import LIMITS

if TYPE_CHECKING:
    from symbolic.numeric.evaluator import Evaluator

_METHODS = {"integral": integral, "sum": long_sum, "product": long_product}


def infinite_process(evaluator: Evaluator, term: Bind, ends: tuple[Term, ...]) -> Real:
    """Good to about half the bits in force."""
    if not evaluator.shapes.is_scalar(term.variable):
        raise Uncomputable("an integral or limit over a vector or matrix cannot be computed")
    goal = evaluator.goal or max(30, ctx.prec // 2 - 10)
    curve = Curve(evaluator, term.variable, evaluator.spelt_out(term.body), goal)
    if term.op == "integral" and (found := elementary_integral(curve, *ends)) is not None:
        return found
    if term.op not in LIMITS and term.op not in _METHODS:
        raise Uncomputable("an extreme over an infinite range cannot be computed")
    evaluator.certified = False
    outer = evaluator.goal, evaluator.in_limit
    evaluator.goal, evaluator.in_limit = goal + 6, evaluator.in_limit or term.op != "integral"
    try:
        if term.op in LIMITS:
            return limit(curve, term.op, *ends)
        return _METHODS[term.op](curve, *ends)
    finally:
        evaluator.goal, evaluator.in_limit = outer
