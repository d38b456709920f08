"""Sums, products and integrals in a canonical form.

A sum is linear, so it is a combination of sums of monomials in which every factor depends on the
index. Sums within such a monomial are merged with it, and the indices put in a canonical order.
What is left is a scalar expression with those sums as its unknowns.
"""

from fractions import Fraction
from itertools import permutations

from flint import fmpq_poly

from symbolic.proof.scalar import Facts
from symbolic.proof.sums import constraints, ends, indicators
from symbolic.proof.sums.constraints import Rule, is_member
from symbolic.proof.sums.place import Factors, Place, is_infinite, nested, product
from symbolic.proof.sums.ranges import DISCRETE, slots
from symbolic.terms import (
    FUNCTIONS,
    ONE,
    ZERO,
    Apply,
    Bind,
    LimitError,
    Scope,
    Shapes,
    Symbol,
    Term,
    add,
    apply,
    exp,
    log,
    mul,
    number,
    occurs,
    rational,
    substitute,
)

_ARITHMETIC = ("add", "neg", "mul", "div", "pow")
_MOST_INDICES = 5  # of one multiple sum, whose every order is tried
_MOST_SUMS = 3000
_HIGHEST_POWER = 50  # of the index, for Faulhaber's formula


class Rewriter:
    """Rewrites the terms of one claim. `taken` must hold every name in it and in the scope."""

    def __init__(self, scope: Scope, facts: Facts, taken: tuple[Term, ...], cores: ends.Cores):
        self.scope, self.cores, self.shapes = scope, cores, Shapes(scope)
        self.rules: list[Rule] = []
        self.budget = _MOST_SUMS
        self.reordered = False  # have infinite sums or integrals changed places?
        nodes = dict.fromkeys(node for term in taken for node in term.walk())
        bound = {node.variable for node in nodes if isinstance(node, Bind)}
        self.top = Place(facts, tuple(node for node in nodes if isinstance(node, Symbol)))
        for equation in constraints.equations(scope):
            if rule := constraints.solved(equation.map(self.of), self.top, scope, bound):
                self.rules.append(rule)
                self.top.forget()

    def of(self, term: Term, place: Place | None = None) -> Term:
        place = place or self.top
        if not term.args:
            return term
        if term not in place.known:
            place.known[term] = self.rewritten(term, place)
        return place.known[term]

    def rewritten(self, term: Term, place: Place) -> Term:
        match term:
            case Bind("sum" | "product" | "integral") if self.can_open(term):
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

    def can_open(self, binder: Bind) -> bool:
        """In p(x), the letter says which density is meant, so it cannot be renamed."""
        by_letter = ("density", "probability")
        named = any(isinstance(node, Apply) and node.op in by_letter for node in binder.walk())
        return not named and (not self.shapes.declared or self.shapes.is_scalar(binder))

    def of_member(self, term: Term, place: Place) -> Term:
        term = term.rebuilt((term.args[0], *(self.of(arg, place) for arg in term.args[1:])))
        for rule in self.rules:
            for pattern, value in rule.instances(term, place) if rule.power == 1 else ():
                twins = (n for n in value.walk() if is_member(n) and n.args[0] == term.args[0])
                if pattern == term and all(repr(twin) < repr(term) for twin in twins):
                    return self.of(value, place)
        return term

    def of_logarithm(self, inside: Term, place: Place) -> Term:
        """log u is log |u| wherever it is defined, and that splits over any product."""
        if not any(isinstance(node, Bind) and node.op == "product" for node in inside.walk()):
            return log(inside)
        scale, factors = place.facts.factors(inside)
        parts = [log(number(abs(scale)))]
        for base, power in factors:
            if isinstance(base, Bind) and base.op == "product" and not is_infinite(base.limits):
                logs = Bind("sum", base.variable, log(apply("abs", base.body)), base.limits)
                parts.append(power * self.of(logs, place))
            else:
                parts.append(power * log(apply("abs", base)))
        return add(*parts)

    def of_binder(self, binder: Bind, place: Place) -> Term:
        self.budget -= 1
        if self.budget < 0:
            raise LimitError(f"rewriting takes more than {_MOST_SUMS:,} sums")
        if binder.op in DISCRETE and (other := self.on_another_range(binder, place)):
            return self.of(other, place)
        limits = binder.limits
        if len(limits) == 2:
            limits = tuple(base + number(step) for base, step in map(place.offset, limits))
        # A vector's letter carries its shape.
        kept = None if self.shapes.is_scalar(binder.variable) else binder.variable
        inner = place.inside(binder.op, limits, kept)
        body = self.of(substitute(binder.body, {binder.variable: inner.index}), inner)
        if binder.op == "product":
            return self.of_product(body, inner, place)
        parts = (m for part in _summands(body) for m in inner.facts.products(part))
        return add(*(number(c) * self.of_monomial(factors, inner, place) for c, factors in parts))

    def on_another_range(self, binder: Bind, place: Place) -> Term | None:
        if len(binder.limits) != 2:
            return ends.listed(binder)
        widened = ends.widened(binder, place) if binder.op == "sum" else None
        return widened or self.cores.cut(binder, place)

    def of_product(self, body: Term, inner: Place, place: Place) -> Term:
        binder = inner.binders[-1]
        if is_infinite(binder.limits) or not self.may_lift(body, inner, place):
            return nested([binder], body)

        def total(term: Term) -> Term:
            return self.of(Bind("sum", inner.index, term, binder.limits), place)

        scale, factors = inner.facts.factors(body)
        parts = [] if scale == 1 else [number(scale) ** total(ONE)]
        for base, power in factors:
            if not occurs(inner.index, base):
                parts.append(base ** total(power))
            elif inner.facts.positive(base):
                parts.append(exp(total(power * log(base))))
            elif occurs(inner.index, power):
                parts.append(nested([binder], base**power))
            else:
                moved = ends.shifted(((base, ONE),), inner)
                parts.append((self.of(moved, place) if moved else nested([binder], base)) ** power)
        return mul(*parts)

    def may_lift(self, term: Term, inner: Place, place: Place) -> bool:
        """What stands in an empty sum need not be defined."""
        binder = inner.binders[-1]
        return place.is_inhabited(binder.op, binder.limits) or place.is_defined(term)

    def of_monomial(self, factors: Factors, inner: Place, place: Place) -> Term:
        fixed = [
            factor
            for factor in factors
            if not any(occurs(inner.index, part) for part in factor)
            and self.may_lift(product([factor]), inner, place)
        ]
        moving = tuple(factor for factor in factors if factor not in fixed)
        return product(fixed) * self.of_moving(moving, inner, place)

    def of_moving(self, factors: Factors, inner: Place, place: Place) -> Term:
        if closed := _power_sum(factors, inner):
            return closed
        if other := self.lowered(factors, inner) or ends.shifted(factors, inner):
            return self.of(other, place)
        deepest, body = self.merged(factors, inner)
        if deepest is inner:
            return self.of_merged(factors, inner, place)
        parts = deepest.facts.products(body)
        return add(*(number(c) * self.of_merged(merged, deepest, place) for c, merged in parts))

    def lowered(self, factors: Factors, inner: Place) -> Term | None:
        """The sum with a square such as s_i^2 replaced by what it is assumed to be."""
        for rule in (rule for rule in self.rules if rule.power == 2):
            for n, (base, power) in enumerate(factors):
                for pattern, value in rule.instances(base, inner):
                    if pattern == base and (rational(power) or 0) >= 2:
                        rest = product((*factors[:n], (base, power - 2), *factors[n + 1 :]))
                        return nested(inner.binders[-1:], value * rest)
        return None

    def merged(self, factors: Factors, inner: Place) -> tuple[Place, Term]:
        """The monomial with the sums among its factors opened, and the place inside them all."""
        place, waiting, parts = inner, list(factors), []
        first = len(inner.binders) - 1
        while waiting:
            base, power = waiting.pop()
            times = rational(power) or Fraction(0)
            room = _MOST_INDICES - len(place.binders[first:])
            if times.denominator == 1 and 0 < times <= room and self.commutes(base, place, first):
                assert isinstance(base, Bind)
                for _ in range(int(times)):
                    place = place.inside(base.op, base.limits)
                    body = substitute(base.body, {base.variable: place.index})
                    scale, more = place.facts.factors(body)
                    parts.append(number(scale))
                    waiting += more
            else:
                parts.append(product([(base, power)]))
        return place, mul(*parts)

    def commutes(self, term: Term, place: Place, first: int) -> bool:
        """May `term` change places with the binders round it, from the one numbered `first`?"""
        if not (isinstance(term, Bind) and term.op in ("sum", "integral") and self.can_open(term)):
            return False
        binders = (*place.binders[first:], term)
        if any(occurs(b.variable, end) for b in binders[:-1] for end in term.limits):
            return False
        if not all(self.shapes.is_scalar(binder.variable) for binder in binders):
            return False
        if sum(b.op == "integral" or is_infinite(b.limits) for b in binders) < 2:
            return True
        # Fubini's theorem is taken for granted of unknown functions, never of given ones.
        unknown = any(slots(term))
        self.reordered |= unknown
        return unknown

    def of_merged(self, factors: Factors, inner: Place, place: Place) -> Term:
        binders = inner.binders[len(place.binders) :]
        smaller = indicators.collapsed(binders, factors, inner, self.scope)
        if smaller := smaller or self.absorbed(binders, factors, inner):
            return self.of(smaller, place)
        whole = self.ordered(nested(binders, product(factors)), len(binders), place)
        value = self.assumed(whole, len(binders), place)
        return self.of(value, place) if value else whole

    def absorbed(self, binders: tuple[Bind, ...], factors: Factors, inner: Place) -> Term | None:
        """A multiple sum with one index less, where the sum over it is known or cancels."""
        for binder in binders if len(binders) > 1 else ():
            own = [f for f in factors if any(occurs(binder.variable, part) for part in f)]
            rest = [factor for factor in factors if factor not in own]
            part = nested([binder], product(own))
            value = self.assumed(part, 1, inner)
            twins = (b for b, _ in rest if isinstance(b, Bind) and inner.is_same(b, part))
            if value := value or next(twins, None):
                return nested((b for b in binders if b != binder), value * product(rest))
        return None

    def assumed(self, total: Term, depth: int, place: Place) -> Term | None:
        for rule in (rule for rule in self.rules if isinstance(rule.pattern, Bind)):
            for pattern, value in rule.instances(total, place):
                if place.is_same(self.ordered(pattern, depth, place), total):
                    return value
        return None

    def ordered(self, total: Term, depth: int, place: Place) -> Term:
        """A multiple sum with its indices in canonical order; zero if a swap changes its sign."""
        binders, body = [], total
        while len(binders) < depth and isinstance(body, Bind):
            binders.append(body)
            body = body.body
        if len(binders) < 2:
            return total
        forms: dict[Term, Fraction] = {}
        least = sorted(repr((binder.op, binder.limits)) for binder in binders)
        for order in permutations(binders):
            if [repr((binder.op, binder.limits)) for binder in order] != least:
                continue
            inner, names = place, {}
            for binder in order:
                inner = inner.inside(binder.op, binder.limits)
                names[binder.variable] = inner.index
            scale, factors = inner.facts.factors(substitute(body, names))
            form = nested(inner.binders[len(place.binders) :], product(sorted(factors, key=repr)))
            if forms.setdefault(form, scale) != scale:
                return ZERO
        form = min(forms, key=repr)
        return number(forms[form]) * form


def _summands(term: Term) -> list[Term]:
    """Terms are kept apart, or each would be put over the denominators of all."""
    match term:
        case Apply("add", parts):
            return [x for part in parts for x in _summands(part)]
        case Apply("neg", (part,)):
            return [-x for x in _summands(part)]
    return [term]


def _power_sum(factors: Factors, inner: Place) -> Term | None:
    """The sum or integral of a power of the index: Faulhaber's formula, and its analogue."""
    binder = inner.binders[-1]
    power = rational(factors[0][1]) if factors else Fraction(0)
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
    weights = [Fraction(int(c.p), int(c.q)) for c in fmpq_poly.bernoulli_poly(degree).coeffs()]
    steps = (number(c / degree) * ((upper + 1) ** n - lower**n) for n, c in enumerate(weights) if n)
    return add(*steps)
