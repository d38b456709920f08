"""The leading term of a formula as n grows.

As n grows, a term is (c + o(1)) e^{qn²} n^{dn} e^{bn} n^a (log n)^l. That holds with c = 0 too, so
only a quotient, a power or a logarithm needs to know more about c.
"""

from functools import partial, reduce
from typing import NamedTuple

from symbolic.normal import multiplied_out
from symbolic.proof.calculus.ground import Ground, NoRule, first_of
from symbolic.terms import (
    FUNCTIONS,
    INFINITY,
    ONE,
    PI,
    TWO,
    ZERO,
    Apply,
    Bind,
    Term,
    add,
    apply,
    exp,
    gamma,
    log,
    mul,
    occurs,
    sqrt,
    substitute,
)

Rates = tuple[Term, ...]  # q, d, b, a and l
_STEADY: Rates = (ZERO,) * 5
_LIKE_ITS_ARGUMENT = ("sin", "tan", "sinh", "tanh", "arctan", "arcsin", "arsinh", "artanh")
_CONTINUOUS = ("sin", "cos", "arctan", "erf", "sinc")
_AT_INFINITY = {"arctan": PI / 2, "erf": ONE}


class Lead(NamedTuple):
    scale: Term
    rates: Rates = _STEADY


def _powers(of_n: Term, of_log: Term = ZERO) -> Rates:
    return ZERO, ZERO, ZERO, of_n, of_log


# How fast n², n log n, n and log n grow: the first four rates multiply them in an exponent.
_EXPONENTS = _powers(TWO), _powers(ONE, ONE), _powers(ONE), _powers(ZERO, ONE)


class Undecided(NoRule):
    """The limit turns on the sign of `gap`."""

    def __init__(self, gap: Term) -> None:
        self.gap = gap


class Growth:
    """The leading terms of formulas in n."""

    def __init__(self, n: Term, ground: Ground) -> None:
        self.n, self.ground, self.facts = n, ground, ground.facts
        self.exponents = n**2, n * log(n), n, log(n), log(log(n))

    def sign(self, term: Term) -> int:
        if term == ZERO or self.facts.value(term) == 0:
            return 0
        if self.facts.positive(term):
            return 1
        if self.facts.negative(term):
            return -1
        if self.ground.holds("=", term):
            return 0
        raise Undecided(term)

    def order(self, first: Rates, second: Rates = _STEADY) -> int:
        gaps = (a - b for a, b in zip(first, second, strict=True) if a != b)
        return next(filter(None, map(self.sign, gaps)), 0)

    def end(self, term: Term) -> Term:
        lead = self.of(term)
        if self.order(lead.rates) <= 0:
            return self.finite(lead)
        if not (sign := self.sign(lead.scale)):
            raise NoRule
        return INFINITY if sign > 0 else -INFINITY

    def finite(self, lead: Lead) -> Term:
        if (order := self.order(lead.rates)) > 0:
            raise NoRule
        return ZERO if order else lead.scale

    def of(self, term: Term) -> Lead:
        if not occurs(self.n, term):
            if occurs(INFINITY, term):
                raise NoRule
            return Lead(term)
        match term:
            case _ if term == self.n:
                return Lead(ONE, _powers(ONE))
            case Apply("neg", (inside,)):
                return self.of(mul(-ONE, inside))
            case Apply("add", args):
                return reduce(self.plus, map(self.of, args))
            case Apply("mul", args):
                return reduce(_times, map(self.of, args))
            case Apply("div", (top, bottom)):
                return _times(self.of(top), self.power(self.of(bottom), -ONE))
            case Apply("sqrt", (base,)):
                return self.power(self.of(base), ONE / 2)
            case Apply("exp", (exponent,)) | Apply("pow", (Apply("e"), exponent)):
                return self.exponential(exponent)
            case Apply("pow", (base, exponent)):
                if occurs(self.n, exponent):
                    self.ground.require(">", self.of(base).scale)
                    return self.exponential(exponent * log(base))
                return self.power(self.of(base), exponent)
            case Apply("log", (inside,)):
                return self.logarithm(inside)
            case Apply("gamma", (inside,)):
                return self.stirling(inside)
            case Apply("binomial", (top, bottom)):
                parts = gamma(bottom + 1), gamma(self.facts.tidy(top - bottom + 1))
                for part in parts:
                    self.ground.require(">", self.of(part.args[0]).scale)
                return self.of(gamma(top + 1) / mul(*parts))
            case Apply(op, args) if op in FUNCTIONS:
                return self.function(op, args)
            case Bind("sum", k, body, (low, high)) if high == self.n:
                return self.partial_sum(k, body, low)
        raise NoRule

    def plus(self, a: Lead, b: Lead) -> Lead:
        order = self.order(a.rates, b.rates)
        return a if order > 0 else b if order < 0 else Lead(a.scale + b.scale, a.rates)

    def power(self, lead: Lead, exponent: Term) -> Lead:
        if not (self.facts.integer(exponent) and self.facts.nonnegative(exponent)):
            self.ground.require("!=" if self.facts.integer(exponent) else ">", lead.scale)
        rates = (rate if rate == ZERO else rate * exponent for rate in lead.rates)
        return Lead(lead.scale**exponent, tuple(rates))

    def exponential(self, exponent: Term) -> Lead:
        return first_of(
            lambda: Lead(exp(self.finite(self.of(exponent)))), partial(self.by_rates, exponent)
        )

    def by_rates(self, exponent: Term) -> Lead:
        """The exponent's multiples of n², n log n, n and log n are rates; the rest must settle."""
        kinds = [{*self.facts.factors(kind)[1]} for kind in self.exponents[:-1]]
        rates, rest = list(_STEADY), []
        for scale, powers in self.facts.products(exponent):
            moving = {pair for pair in powers if any(occurs(self.n, part) for part in pair)}
            if moving in kinds:
                fixed = tuple(pair for pair in powers if pair not in moving)
                rates[kinds.index(moving)] += multiplied_out(scale, fixed)
            else:
                rest.append(multiplied_out(scale, powers))
        return Lead(exp(self.finite(self.of(add(*rest)))), tuple(rates))

    def logarithm(self, inside: Term) -> Lead:
        lead = self.of(inside)
        self.ground.require(">", lead.scale)
        for rate, growth in zip(lead.rates, _EXPONENTS, strict=False):
            if self.facts.value(rate) != 0:
                return Lead(rate, growth)
        if self.facts.value(lead.rates[-1]) != 0:
            raise NoRule
        if self.facts.value(lead.scale) == 1:
            return self.of(self.facts.tidy(inside - 1))
        return Lead(log(lead.scale))

    def stirling(self, inside: Term) -> Lead:
        shift, rate = self.ground.line(inside, self.n)
        self.ground.require(">", rate)
        power = shift - ONE / 2
        return Lead(sqrt(2 * PI) * rate**power, (ZERO, rate, rate * log(rate) - rate, power, ZERO))

    def function(self, op: str, args: tuple[Term, ...]) -> Lead:
        lead = self.of(args[0])
        order = self.order(lead.rates)
        if op == "abs":
            return lead._replace(scale=apply("abs", lead.scale))
        if op in _LIKE_ITS_ARGUMENT and order < 0:
            return lead
        if op in _CONTINUOUS and order <= 0:
            return Lead(apply(op, self.finite(lead)))
        if op in _AT_INFINITY and (sign := self.sign(lead.scale)):
            return Lead(sign * _AT_INFINITY[op])
        if op in ("sin", "cos"):
            return Lead(ZERO, _powers(ZERO, ONE))  # bounded, so o(log n)
        meaning = FUNCTIONS[op].meaning
        if not meaning:
            raise NoRule
        return self.of(meaning(*args))

    def partial_sum(self, k: Term, body: Term, low: Term) -> Lead:
        """Terms that go as k^a, with a >= -1, add up as their integral does."""
        if occurs(self.n, body) or occurs(self.n, low):
            raise NoRule
        scale, (*faster, a, logs) = self.of(substitute(body, {k: self.n}))
        if any(map(self.sign, (*faster, logs))) or (sign := self.sign(a + 1)) < 0:
            raise NoRule
        if not sign:
            return Lead(scale, _powers(ZERO, ONE))
        return Lead(scale / (a + 1), _powers(a + 1))


def _times(a: Lead, b: Lead) -> Lead:
    return Lead(a.scale * b.scale, tuple(map(add, a.rates, b.rates)))
