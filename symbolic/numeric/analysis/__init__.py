"""Integrals, series, infinite products and limits.

Most integrals over a finite range have an enclosure. For the rest two methods must concur, the
radius is an estimate from their difference, and the evaluator is marked as not certified.
"""

from collections.abc import Callable
from functools import partial
from itertools import islice, product

from flint import ctx

from symbolic.numeric.analysis.curves import Curve
from symbolic.numeric.analysis.integrals import integral
from symbolic.numeric.analysis.limits import limit
from symbolic.numeric.analysis.pieces import enclosed_integral
from symbolic.numeric.analysis.sums import long_product, long_sum
from symbolic.numeric.evaluation import Evaluation
from symbolic.numeric.outcomes import Divergent, SeemsDivergent, Uncomputable, Undefined
from symbolic.numeric.reals import NOUGHT, Real, whole
from symbolic.terms import (
    Apply,
    Bind,
    Number,
    Term,
    apply,
    exp,
    is_op,
    mul,
    occurs,
    stem,
    term_by_term,
)
from symbolic.terms.operations import LIMITS

_MOST_PARTS, _EXTREME_BITS = 12, 40
_METHODS = {"integral": integral, "sum": long_sum, "product": long_product}


def infinite_process(evaluator: Evaluation, term: Bind, ends: tuple[Term, ...]) -> Real:
    """Good to about half the bits in force."""
    if not evaluator.shapes.is_scalar(term.variable):
        raise Uncomputable("an integral or limit over a vector or matrix cannot be computed")
    goal = evaluator.goal or max(30, ctx.prec // 2 - 10)
    curve = Curve(evaluator, term.variable, evaluator.spelt_out(term.body), goal)
    curve = curve.of(_written_out(curve, curve.body))
    found = enclosed_integral(curve, *map(evaluator.real, ends)) if term.op == "integral" else None
    if found is not None:
        return found
    if term.op not in LIMITS and term.op not in _METHODS:
        raise Uncomputable("an extreme over an infinite range cannot be computed")
    evaluator.certified = False
    try:
        with evaluator.aiming(goal + 6, in_limit=term.op != "integral"):
            return (
                limit(curve, term.op, *ends)
                if term.op in LIMITS
                else _in_parts(curve, term.op, ends)
            )
    except Divergent:
        if curve.scale(curve.body) > _EXTREME_BITS:
            raise SeemsDivergent("with extreme constants, divergence cannot be told") from None
        raise


def _written_out(curve: Curve, term: Term) -> Term:
    """`term` with each short sum or product in full, so that the peaks and waves in it show."""
    if not term.nesting:
        return term
    match term:
        case Bind("sum", k, body, (Number(1), n)) if body == 1 / k and curve.varies(n):
            return apply("harmonic", n)  # smooth between whole n
        case Bind("sum" | "product", k, body, (_, _) as ends) if curve.varies(body):
            if not any(map(curve.varies, ends)):
                low, high = (whole(curve.evaluator.real(end)) for end in ends)
                if low is not None and high is not None and 0 <= high - low < _MOST_PARTS:
                    return term_by_term(term, range(low, high + 1))
    if isinstance(term, Bind) and not curve.evaluator.shapes.declared:
        factors = _factors(term)
        if not any(factor.nesting and curve.varies(factor) for factor in factors):
            return mul(*factors)
    is_plain = isinstance(term, Apply) and term.op not in ("cases", "derivative")
    return term.map(partial(_written_out, curve)) if is_plain else term


def _factors(term: Term) -> list[Term]:
    """As many as can be had. A double integral of f(x) g(y) is then two single ones."""
    match term:
        case Apply("mul", args):
            return [factor for arg in args for factor in _factors(arg)]
        case Apply("div", (top, bottom)):
            return [*_factors(top), *(1 / factor for factor in _factors(bottom))]
        case Apply("exp", (exponent,)) | Apply("pow", (Apply("e"), exponent)):
            parts = _parts(exponent, lambda _: True)
            return [*map(exp, parts)] if len(parts) <= _MOST_PARTS else [term]
        case Bind("integral" | "sum", x, body, (_, _) as ends):
            factors = _factors(body)
            inside = mul(*(factor for factor in factors if occurs(stem(x), factor)))
            outside = [factor for factor in factors if not occurs(stem(x), factor)]
            return [*outside, term.rebuilt((x, inside, *ends))]
    return [term]


def _in_parts(curve: Curve, op: str, ends: tuple[Term, ...]) -> Real:
    """One part of a mixture can hide another's peak, so each is taken alone if it converges."""
    parts = [] if op == "product" else _parts(curve.body, partial(_has_exponential, curve))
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


def _has_exponential(curve: Curve, term: Term) -> bool:
    return any(curve.varies(node.args[-1]) for node in term.walk() if is_op(node, "exp", "pow"))


def _parts(term: Term, is_opened: Callable[[Term], bool]) -> list[Term]:
    """`term` multiplied out. More than `_MOST_PARTS` parts are not all listed."""
    match term:
        case _ if not is_opened(term):
            pass
        case Apply("add", args):
            return [part for arg in args for part in _parts(arg, is_opened)]
        case Apply("neg" | "div", (first, *rest)):
            return [term.rebuilt((part, *rest)) for part in _parts(first, is_opened)]
        case Apply("mul", args):
            choices = product(*(_parts(arg, is_opened) for arg in args))
            return [mul(*choice) for choice in islice(choices, _MOST_PARTS + 1)]
    return [term]
