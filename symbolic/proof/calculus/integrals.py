"""Integrals by rule: of polynomial, exponential, Gaussian, gamma and beta type.

A range is cut at kinks. Each piece then has an antiderivative, or is moved to (0, 1) or (0, ∞).
"""

from collections.abc import Callable, Mapping
from functools import partial

from symbolic.proof.calculus.ground import Ground, NoRule, uses
from symbolic.proof.calculus.integrands import FAR, pieces
from symbolic.proof.calculus.primitives import PRIMITIVES
from symbolic.proof.calculus.standard import half_line, unit_interval
from symbolic.terms import INFINITY, ONE, ZERO, Bind, Term, add, exp, fresh, is_op, mul, substitute
from symbolic.terms.domains import bounds
from symbolic.terms.operations import MIRRORED

_MOST_CUTS = 3
_HALF_LINE = {"a standard integral from 0 to infinity": half_line}
_UNIT_RANGE = {"a standard integral from 0 to 1": unit_interval}


def integral(term: Bind, ground: Ground, cuts: int = _MOST_CUTS) -> Term:
    """Raises NoRule unless a rule gives the value and its conditions hold."""
    rules: dict[str, Callable[..., Term]] = {
        "a cut at a kink": partial(_at_a_kink, cuts),
        "linearity": _by_antiderivative,
        "a shift to a standard range": _on_standard_range,
        "a change to the logarithm": _by_logarithm,
    }
    return ground.by_first(rules, term)


def _over(term: Bind, low: Term, high: Term) -> Bind:
    return term.rebuilt((term.variable, term.body, low, high))


def _before(low: Term, high: Term, ground: Ground) -> bool:
    if low in FAR or high in FAR:
        return low != INFINITY and high != -INFINITY
    return ground.holds("<=", low, high)


def _at_a_kink(cuts: int, term: Bind, ground: Ground) -> Term:
    x, (low, high) = term.variable, term.limits
    gaps = [node.args[0] for node in uses(term.body, x, "abs", "sign")]
    gaps += [node.args[0] - node.args[1] for node in uses(term.body, x, "max", "min")]
    for node in uses(term.body, x, "in", *MIRRORED):
        parts = (part for part in bounds(node) if is_op(part, *MIRRORED))
        gaps += [part.args[0] - part.args[1] for part in parts]
    for gap in gaps if cuts else ():
        if line := ground.facts.linear_root(gap, x):
            place, _ = line
            at_an_end = any(e not in FAR and ground.facts.equal(e, place) for e in (low, high))
            if not at_an_end and _before(low, place, ground) and _before(place, high, ground):
                halves = _over(term, low, place), _over(term, place, high)
                return add(*(integral(half, ground.strict(), cuts - 1) for half in halves))
    raise NoRule


def _summed(
    rules: Mapping[str, Callable[..., Term]], term: Bind, ground: Ground, *ends: Term
) -> Term:
    found = pieces(term.body, term.variable, ground.facts.inside(term))
    if len(found) > 1 or (found and not ground.facts.nonzero(found[0].scale)):
        ground = ground.strict()
    return add(*(mul(p.scale, ground.by_first(rules, p, term.variable, *ends)) for p in found))


def _by_antiderivative(term: Bind, ground: Ground) -> Term:
    return _summed(PRIMITIVES, term, ground, *term.limits)


def _on_standard_range(term: Bind, ground: Ground) -> Term:
    low, high = term.limits
    t = fresh([term, *ground.facts.conditions], "tuvsw")
    if low in FAR and high in FAR:
        centre = _centre(term, ground)
        halves = _over(term, low, centre), _over(term, centre, high)
        return add(*(_on_standard_range(half, ground.strict()) for half in halves))
    if high == INFINITY or low == -INFINITY:
        moved = substitute(term.body, {term.variable: low + t if high == INFINITY else high - t})
        return _summed(_HALF_LINE, Bind("integral", t, moved, (ZERO, INFINITY)), ground)
    if low in FAR or high in FAR:
        raise NoRule
    ground.require("<", low, high)
    moved = substitute(term.body, {term.variable: low + (high - low) * t})
    return (high - low) * _summed(_UNIT_RANGE, Bind("integral", t, moved, (ZERO, ONE)), ground)


def _centre(term: Bind, ground: Ground) -> Term:
    bases = (node.args[0] for node in uses(term.body, term.variable, "pow"))
    lines = (ground.facts.linear_root(base, term.variable) for base in bases)
    return next((line[0] for line in lines if line), ZERO)


def _by_logarithm(term: Bind, ground: Ground) -> Term:
    """x = e^u, which turns a log-normal density into a Gaussian."""
    if term.limits != (ZERO, INFINITY) or not any(uses(term.body, term.variable, "log")):
        raise NoRule
    u = fresh([term, *ground.facts.conditions], "uvsw")
    moved = substitute(term.body, {term.variable: exp(u)}) * exp(u)
    return integral(Bind("integral", u, moved, FAR[::-1]), ground, cuts=0)
