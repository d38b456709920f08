"""Taylor polynomials, for limits in which the leading terms cancel.

Where u tends to c and f is smooth there, f(u) is its polynomial of order k in u - c, plus
(u - c)^k times a remainder that tends to 0.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import factorial
from typing import TYPE_CHECKING

from symbolic.proof.calculus.ground import NoRule
from symbolic.terms import (
    FUNCTIONS,
    ONE,
    Apply,
    Call,
    E,
    Symbol,
    Term,
    add,
    apply,
    exp,
    log,
    mul,
    occurs,
    rational,
    substitute,
)
from symbolic.terms.calculus import derivative

if TYPE_CHECKING:
    from symbolic.proof.calculus.limits import Growth

_ANALYTIC = ("exp", "sin", "cos", "arctan", "arcsin", "erf")


def expanded(term: Term, order: int, growth: Growth) -> Term:
    """The same term, with a Taylor polynomial for each function whose argument settles."""
    if not occurs(growth.n, term) or not isinstance(term, Apply):
        return term
    match term:
        case Apply("pow", (base, power)) if occurs(growth.n, power):
            growth.ground.require(">", growth.of(base).scale)
            term = exp(power if base == E else power * log(base))
        case Apply("sqrt", (base,)):
            term = base ** (ONE / 2)
        case Apply(op, args) if op in FUNCTIONS and (meaning := FUNCTIONS[op].meaning):
            if op not in _ANALYTIC:
                return expanded(meaning(*args), order, growth)
    term = term.map(lambda arg: expanded(arg, order, growth))
    with suppress(NoRule):
        match term:
            case Apply("pow", (base, power)) if not _is_whole(power):
                rate = growth.log_rate(base)
                return exp(power * rate) * _near(
                    lambda x: x**power, base / exp(rate), order, growth
                )
            case Apply("log", (inside,)):
                rate = growth.log_rate(inside)
                return rate + _near(log, inside / exp(rate), order, growth)
            case Apply(op, (inside,)) if op in _ANALYTIC:
                return _near(partial(apply, op), inside, order, growth)
    return term


def _is_whole(power: Term) -> bool:
    return (value := rational(power)) is not None and value.denominator == 1


def _near(function: Callable[[Term], Term], inside: Term, order: int, growth: Growth) -> Term:
    x, inside = growth.n, growth.facts.tidy(inside)
    centre = growth.facts.tidy(growth.finite(growth.of(inside)))
    curve, parts, step = function(x), [], inside - centre
    for power in range(order + 1):
        value = growth.ground.defined(substitute(curve, {x: centre}))
        parts.append(mul(value, *[step] * power) / factorial(power))
        curve = derivative(curve, x)
    name = Call(Symbol(f"<remainder {len(growth.remainders)}>"), (x,))
    return add(*parts, growth.remainders.setdefault((function(inside), order), name) * step**order)
