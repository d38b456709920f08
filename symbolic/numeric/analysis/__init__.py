"""Integrals, series, infinite products and limits.

Few of these have an enclosure that is quick to find. Two methods must then concur, the radius is
an estimate from their difference, and the evaluator is marked as not certified.
"""

from __future__ import annotations

from functools import partial
from itertools import islice, product
from typing import TYPE_CHECKING

from flint import ctx

from symbolic.numeric.analysis.curves import Curve
from symbolic.numeric.analysis.elementary import elementary_integral
from symbolic.numeric.analysis.integrals import integral
from symbolic.numeric.analysis.limits import limit
from symbolic.numeric.analysis.sums import long_product, long_sum
from symbolic.numeric.outcomes import Divergent, SeemsDivergent, Uncomputable, Undefined
from symbolic.numeric.reals import NOUGHT, Real, whole
from symbolic.terms import Apply, Bind, Number, Term, add, apply, mul, number, substitute
from symbolic.terms.operations import LIMITS

if TYPE_CHECKING:
    from symbolic.numeric.evaluator import Evaluator

_MOST_PARTS, _EXTREME_BITS = 12, 40
_METHODS = {"integral": integral, "sum": long_sum, "product": long_product}


def infinite_process(evaluator: Evaluator, term: Bind, ends: tuple[Term, ...]) -> Real:
    """Good to about half the bits in force."""
    if not evaluator.shapes.is_scalar(term.variable):
        raise Uncomputable("an integral or limit over a vector or matrix cannot be computed")
    goal = evaluator.goal or max(30, ctx.prec // 2 - 10)
    curve = Curve(evaluator, term.variable, evaluator.spelt_out(term.body), goal)
    curve = curve.of(_written_out(curve, curve.body))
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
        return _in_parts(curve, term.op, ends)
    except Divergent:
        if curve.scale(curve.body) > _EXTREME_BITS:
            raise SeemsDivergent("with extreme constants, divergence cannot be told") from None
        raise
    finally:
        evaluator.goal, evaluator.in_limit = outer


def _written_out(curve: Curve, term: Term) -> Term:
    """`term` with each short sum or product in full, so that the peaks and waves in it show."""
    match term:
        case Bind("sum", k, body, (Number(1), n)) if body == 1 / k and curve.varies(n):
            return apply("digamma", n + 1) - apply("digamma", 1)  # smooth between whole n
        case Bind("sum" | "product" as op, k, body, (_, _) as ends) if curve.varies(body):
            if not any(map(curve.varies, ends)):
                low, high = (whole(curve.evaluator.real(end)) for end in ends)
                if low is not None and high is not None and 0 <= high - low < _MOST_PARTS:
                    parts = (substitute(body, {k: number(j)}) for j in range(low, high + 1))
                    return (add if op == "sum" else mul)(*parts)
    is_plain = isinstance(term, Apply) and term.op not in ("cases", "derivative")
    return term.map(partial(_written_out, curve)) if is_plain else term


def _in_parts(curve: Curve, op: str, ends: tuple[Term, ...]) -> Real:
    """One part of a mixture can hide another's peak, so each is taken alone if it converges."""
    parts = [] if op == "product" else _parts(curve, curve.body)
    if not 1 < len(parts) <= _MOST_PARTS:
        return _METHODS[op](curve, *ends)
    values, failures = [], []
    for part in parts:
        try:
            values.append(_METHODS[op](curve.of(part), *ends))
        except (Undefined, Uncomputable) as failure:
            failures.append(failure)
        if len(failures) > 1:  # two divergences may cancel
            return _METHODS[op](curve, *ends)
    if failures:
        raise failures[0]
    return sum(values, NOUGHT)


def _parts(curve: Curve, term: Term) -> list[Term]:
    """`term` with its sums of exponentials multiplied out."""
    exponents = (n.args[-1] for n in term.walk() if isinstance(n, Apply) and n.op in ("exp", "pow"))
    if not any(map(curve.varies, exponents)):
        return [term]
    match term:
        case Apply("add", args):
            return [part for arg in args for part in _parts(curve, arg)]
        case Apply("neg" | "div", (first, *rest)):
            return [term.rebuilt((part, *rest)) for part in _parts(curve, first)]
        case Apply("mul", args):
            choices = product(*(_parts(curve, arg) for arg in args))
            return [mul(*choice) for choice in islice(choices, _MOST_PARTS + 1)]
    return [term]
