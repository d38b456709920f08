"""Sums, products and integrals in a canonical form.

A sum is linear, so it is a combination of sums of monomials in which every factor depends on the
index. Sums within such a monomial are merged with it, and the indices put in a canonical order.
What is left is a scalar expression with those sums as its unknowns.
"""

from fractions import Fraction

from flint import fmpq_poly

from symbolic.normal import Facts, Powers, product
from symbolic.normal.polynomials import fraction
from symbolic.proof.sums import constraints, ends, indicators
from symbolic.proof.sums.constraints import Rule
from symbolic.proof.sums.nests import Nests
from symbolic.proof.sums.place import Place, is_infinite, nested
from symbolic.terms import (
    FUNCTIONS,
    ONE,
    Apply,
    Bind,
    Claim,
    LimitError,
    Number,
    Term,
    add,
    apply,
    exp,
    free_symbols,
    has_binder,
    is_member,
    is_name,
    is_op,
    log,
    mul,
    number,
    occurs,
    rational,
    walk,
)

_ARITHMETIC = ("add", "neg", "mul", "div", "pow")
_MOST_SUMS, _MOST_NODES = 3000, 50_000
_HIGHEST_POWER = 50  # of the index, for Faulhaber's formula


class Rewriter:
    """Rewrites the terms of one claim."""

    def __init__(self, claim: Claim, facts: Facts, cores: ends.Cores) -> None:
        scope = self.scope = claim.scope
        self.cores, self.shapes, self.top = cores, facts.shapes, Place(facts)
        self.rules: list[Rule] = []
        self.budget = _MOST_SUMS
        terms = (claim.condition, *scope.assumptions)
        binders = [node for node in walk(*terms) if isinstance(node, Bind)]
        self.nests = Nests(self.shapes, list(free_symbols(*terms)))
        # A series that was split may diverge, and then shifting its index changes it.
        equations = constraints.equations(scope)
        may_split = not all(map(has_binder, equations))  # a_k may stand for b_k - b_{k+1}
        series = [binder for binder in binders if is_infinite(binder.limits)]
        self.converges = not any(may_split or _has_terms(binder.body) for binder in series)
        bound = {binder.variable for binder in binders}
        for equation in equations:
            if rule := constraints.solved(equation.map(self.of), self.top, scope, bound):
                self.rules.append(rule)
                self.top.forget()

    def of(self, term: Term, place: Place | None = None) -> Term:
        place = place or self.top
        if not term.args:
            return term
        if term not in place.known:
            place.known[term] = self.rewritten(term, place)
        if place.known[term].size > _MOST_NODES:  # short sums within short sums multiply
            raise LimitError(f"rewriting gives more than {_MOST_NODES:,} terms")
        return place.known[term]

    def rewritten(self, term: Term, place: Place) -> Term:
        match term:
            case Bind("sum" | "product" | "integral") if self.nests.can_open(term):
                if place.binders and not place.moves(term):
                    return self.of(term)
                return self.of_binder(term, place)
            case _ if is_member(term):
                return self.of_member(term, place)
            case Apply("indicator", (condition,)) if place.binders:
                return indicators.indicator(condition.map(lambda x: self.of(x, place)), place)
            case Apply("sign", (gap,)) if place.binders:
                return indicators.sign(self.of(gap, place), place)
            case Apply("cases") if place.binders:
                weighted = indicators.weighted(term, place)
                return term if weighted is term else self.of(weighted, place)
            case Apply("log", (inside,)):
                return self.of_logarithm(self.of(inside, place), place)
            case Apply("log_base", (inside, base)):
                return self.of(log(inside) / log(base), place)
            case Apply(op) if op in _ARITHMETIC or op in FUNCTIONS:
                return term.map(lambda arg: self.of(arg, place))
        return term

    def of_member(self, term: Term, place: Place) -> Term:
        fillers = (self.of(arg, place) for arg in term.args[1:])
        term = term.rebuilt((term.args[0], *map(place.expander.expanded, fillers)))
        for rule in self.rules:
            for pattern, value in rule.instances(term, place) if rule.power == 1 else ():
                twins = (n for n in value.walk() if is_member(n) and n.args[0] == term.args[0])
                if pattern == term and all(repr(twin) < repr(term) for twin in twins):
                    return self.of(value, place)
        return term

    def of_logarithm(self, inside: Term, place: Place) -> Term:
        """log u is log |u| wherever it is defined, and that splits over any product."""
        if "product" not in inside.operations:
            return log(inside)
        scale, factors = place.factors(inside)
        parts = [log(number(abs(scale)))]
        for base, power in factors:
            if isinstance(base, Bind) and base.op == "product" and not is_infinite(base.limits):
                logs = Bind("sum", base.variable, log(apply("abs", base.body)), base.limits)
                parts.append(power * self.of(logs, place))
            elif is_op(base, "abs") and "product" in base.operations:
                parts.append(power * self.of_logarithm(base.args[0], place))
            else:
                parts.append(power * log(apply("abs", base)))
        return add(*parts)

    def of_binder(self, binder: Bind, place: Place) -> Term:
        self.budget -= 1
        if self.budget < 0:
            raise LimitError(f"rewriting takes more than {_MOST_SUMS:,} sums")
        if other := ends.written_out(binder, place) or ends.widened(binder, place):
            return self.of(other, place)
        limits = binder.limits
        if len(limits) == 2:
            limits = tuple(base + number(step) for base, step in map(place.offset, limits))
        inner, body = place.entered(Bind(binder.op, binder.variable, binder.body, limits))
        if binder.op == "product":
            return self.of_product(body, inner, place)
        parts = inner.products(self.of(body, inner))
        return add(*(number(c) * self.of_monomial(factors, inner, place) for c, factors in parts))

    def aligned(self, factors: Powers, inner: Place, place: Place) -> Term | None:
        """A monomial's sum or product with its index shifted, or else cut down to its core."""
        binder = inner.binders[-1]
        may_shift = self.converges or not is_infinite(binder.limits)
        if may_shift and (moved := ends.shifted(factors, inner)):
            return moved
        return self.cores.cut(Bind(binder.op, inner.index, product(factors), binder.limits), place)

    def of_product(self, body: Term, inner: Place, place: Place) -> Term:
        binder = inner.binders[-1]
        if is_infinite(binder.limits) or not self.may_lift(body, inner, place):
            return self.nests.closed([binder], body)

        def total(term: Term) -> Term:
            return self.of(Bind("sum", inner.index, term, binder.limits), place)

        match body:
            case Apply("cases", (value, condition, Number(1), Apply("true"))):
                if inner.facts.positive(value) and inner.is_defined(value):
                    return exp(total(apply("indicator", condition) * log(value)))
                return self.nests.closed([binder], body)
        scale, factors = inner.factors(self.of(body, inner))
        parts = [] if scale == 1 else [number(scale) ** total(ONE)]
        for base, power in factors:
            if not occurs(inner.index, base):
                parts.append(base ** total(power))
            elif inner.facts_on(base).positive(base):
                parts.append(exp(total(power * log(base))))
            elif occurs(inner.index, power):
                parts.append(self.nests.closed([binder], base**power))
            else:
                parts.append(self.of_factor(base, inner, place) ** power)
        return mul(*parts)

    def of_factor(self, base: Term, inner: Place, place: Place) -> Term:
        """The product of one factor over the index. Bars and fixed factors go outside it."""
        binder = inner.binders[-1]
        match base:
            case Apply("abs", (inside,)) if self.shapes.is_scalar(inside):
                return apply("abs", self.of_product(inside, inner, place))
            case Apply("mul", parts) if not all(occurs(inner.index, part) for part in parts):
                return self.of_product(base, inner, place)
        moved = self.aligned(((base, ONE),), inner, place)
        return self.of(moved, place) if moved else self.nests.closed([binder], base)

    def may_lift(self, term: Term, inner: Place, place: Place) -> bool:
        """What stands in an empty sum need not be defined."""
        binder = inner.binders[-1]
        return place.is_inhabited(binder.op, binder.limits) or place.is_defined(term)

    def of_monomial(self, factors: Powers, inner: Place, place: Place) -> Term:
        fixed = [
            factor
            for factor in factors
            if not any(occurs(inner.index, part) for part in factor)
            and self.may_lift(product([factor]), inner, place)
        ]
        moving = tuple(factor for factor in factors if factor not in fixed)
        return product(fixed) * self.of_moving(moving, inner, place)

    def of_moving(self, factors: Powers, inner: Place, place: Place) -> Term:
        if closed := _power_sum(factors, inner):
            return closed
        other = indicators.collapsed(inner.binders[-1:], factors, inner)
        if other := other or self.lowered(factors, inner) or self.aligned(factors, inner, place):
            return self.of(other, place)
        deepest, body = self.nests.merged(factors, inner)
        if deepest is inner:
            return self.of_merged(factors, inner, place)
        parts = deepest.products(body)
        return add(*(number(c) * self.of_merged(merged, deepest, place) for c, merged in parts))

    def lowered(self, factors: Powers, inner: Place) -> Term | None:
        """The sum with a square such as s_i^2 replaced by what it is assumed to be."""
        for rule in (rule for rule in self.rules if rule.power == 2):
            for n, (base, power) in enumerate(factors):
                for pattern, value in rule.instances(base, inner):
                    if pattern == base and (rational(power) or 0) >= 2:
                        rest = product((*factors[:n], (base, power - 2), *factors[n + 1 :]))
                        return nested(inner.binders[-1:], value * rest)
        return None

    def of_merged(self, factors: Powers, inner: Place, place: Place) -> Term:
        binders = inner.binders[len(place.binders) :]
        smaller = indicators.collapsed(binders, factors, inner)
        if smaller := smaller or self.absorbed(binders, factors, inner):
            return self.of(smaller, place)
        scale, whole = self.nests.ordered(binders, product(factors), inner)
        value = self.assumed(whole, inner) if scale else None
        return number(scale) * (self.of(value, place) if value else whole)

    def absorbed(self, binders: tuple[Bind, ...], factors: Powers, inner: Place) -> Term | None:
        """A multiple sum with one index less, where the sum over it is known or cancels."""
        for binder in binders if len(binders) > 1 else ():
            own = [f for f in factors if any(occurs(binder.variable, part) for part in f)]
            rest = [factor for factor in factors if factor not in own]
            part = self.nests.closed([binder], product(own))
            if value := self.assumed(part, inner) or (part in dict(rest) and part):
                return nested((b for b in binders if b != binder), value * product(rest))
        return None

    def assumed(self, total: Term, place: Place) -> Term | None:
        """The value that the assumptions give a canonical sum."""
        for rule in (rule for rule in self.rules if isinstance(rule.pattern, Bind)):
            for pattern, value in rule.instances(total, place):
                if pattern == total or self.nests.reordered_as(pattern, place) == (1, total):
                    return value
        return None


def _has_terms(body: Term) -> bool:
    """Might it split into several monomials?"""
    match body:
        case Apply("mul" | "div" | "neg", parts):
            return any(map(_has_terms, parts))
        case Apply("pow", (base, _)):
            return _has_terms(base)
    return bool(body.args) and not is_member(body)


def _power_sum(factors: Powers, inner: Place) -> Term | None:
    """The sum or integral of a power of the index: Faulhaber's formula, and its analogue."""
    binder = inner.binders[-1]
    power = rational(factors[0][1]) if factors else Fraction(0)
    if not factors and binder.op == "sum" and len(binder.limits) == 1 and is_name(binder.limits[0]):
        return apply("abs", binder.limits[0])
    if len(binder.limits) != 2 or is_infinite(binder.limits):
        return None
    if any(base != inner.index for base, _ in factors) or len(factors) > 1:
        return None
    if power is None or power.denominator > 1 or not 0 <= power <= _HIGHEST_POWER:
        return None
    lower, upper = binder.limits
    degree = int(power) + 1
    if binder.op == "integral":
        return (upper**degree - lower**degree) / degree
    weights = map(fraction, (fmpq_poly.bernoulli_poly(degree) / degree).coeffs())
    steps = (number(c) * ((upper + 1) ** n - lower**n) for n, c in enumerate(weights) if n)
    return add(*steps)
