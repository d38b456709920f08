"""Taylor polynomials, for limits in which the leading terms cancel.

Where u tends to c and f is smooth there, f(u) is its polynomial of order k in u - c, plus
(u - c)^k times a remainder that tends to 0.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from math import factorial

from symbolic.proof.calculus.ground import Ground, NoRule
from symbolic.proof.calculus.leading import Growth, Lead
from symbolic.terms import (
    FUNCTIONS,
    ONE,
    ZERO,
    Apply,
    Call,
    Dummy,
    E,
    Term,
    add,
    apply,
    exp,
    is_op,
    log,
    mul,
    occurs,
    rational,
    substitute,
    times,
)
from symbolic.terms.calculus import derivative

_ORDERS = (1, 2, 4)
_ANALYTIC = ("exp", "sin", "cos", "arctan", "arcsin", "erf")


class TaylorGrowth(Growth):
    """Where leading terms cancel, each function gives way to its polynomial and a remainder."""

    def __init__(self, n: Term, ground: Ground) -> None:
        super().__init__(n, ground)
        self.remainders: dict[object, Term] = {}  # each tends to 0
        self.may_expand = True

    def of(self, term: Term) -> Lead:
        if isinstance(term, Call) and term in self.remainders.values():
            return Lead(ZERO)
        lead = super().of(term)
        is_sum = self.may_expand and is_op(term, "add") and occurs(self.n, term)
        if is_sum and self.facts.value(lead.scale) == 0:
            with suppress(NoRule):
                return self.refined(term)
        return lead

    def refined(self, term: Term) -> Lead:
        """The lead of a sum whose first terms cancel."""
        self.may_expand = False
        try:
            for order in _ORDERS:
                expansion = self.expanded(term, order)
                lead = self.of(self.facts.tidy(expansion))
                if expansion == term or self.facts.value(lead.scale) != 0:
                    break
            return lead
        finally:
            self.may_expand = True

    def log_rate(self, term: Term) -> Term:
        """The logarithm of the rate at which a positive term grows."""
        lead = self.of(self.facts.tidy(term))
        self.ground.require(">", lead.scale)
        return add(*map(times, lead.rates, self.exponents))

    def expanded(self, term: Term, order: int) -> Term:
        """The same term, with a Taylor polynomial for each function whose argument settles."""
        if not occurs(self.n, term) or not isinstance(term, Apply):
            return term
        match term:
            case Apply("pow", (base, power)) if occurs(self.n, power):
                self.ground.require(">", self.of(base).scale)
                term = exp(power if base == E else power * log(base))
            case Apply("sqrt", (base,)):
                term = base ** (ONE / 2)
            case Apply(op, args) if op in FUNCTIONS and (meaning := FUNCTIONS[op].meaning):
                if op not in _ANALYTIC:
                    return self.expanded(meaning(*args), order)
        term = term.map(lambda arg: self.expanded(arg, order))
        with suppress(NoRule):
            match term:
                case Apply("pow", (base, power)) if not _is_whole(power):
                    rate = self.log_rate(base)
                    return exp(power * rate) * self.near(
                        lambda x: x**power, base / exp(rate), order
                    )
                case Apply("log", (inside,)):
                    rate = self.log_rate(inside)
                    return rate + self.near(log, inside / exp(rate), order)
                case Apply(op, (inside,)) if op in _ANALYTIC:
                    return self.near(partial(apply, op), inside, order)
        return term

    def near(self, function: Callable[[Term], Term], inside: Term, order: int) -> Term:
        x, inside = self.n, self.facts.tidy(inside)
        centre = self.facts.tidy(self.finite(self.of(inside)))
        curve, parts, step = function(x), [], inside - centre
        for power in range(order + 1):
            value = self.ground.defined(substitute(curve, {x: centre}))
            parts.append(mul(value, *[step] * power) / factorial(power))
            curve = derivative(curve, x)
        name = Call(Dummy("remainder", len(self.remainders)), (x,))
        return add(
            *parts, self.remainders.setdefault((function(inside), order), name) * step**order
        )


def _is_whole(power: Term) -> bool:
    return (value := rational(power)) is not None and value.denominator == 1
