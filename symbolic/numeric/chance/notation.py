"""The many ways of writing probability, spelt in a few: expectation, density, entropy, and sums.

A divergence, or an expectation under a named distribution, becomes the sum that defines it. A
density of another distribution, q(z | x), becomes `density(z, given(x), under(q))`.
"""

from collections.abc import Sequence

from symbolic.terms import (
    INFINITY,
    ONE,
    TWO,
    ZERO,
    Apply,
    Bind,
    Call,
    Definition,
    Dummy,
    Scope,
    Symbol,
    Term,
    UnsupportedError,
    add,
    apply,
    bottom_up,
    free_symbols,
    fresh,
    has_chance,
    is_name,
    is_op,
    log,
    mul,
    occurs,
    op_of,
    sqrt,
    stem,
    substitute,
    walk,
)
from symbolic.terms.chance import SET_OPERATIONS, members, parts
from symbolic.terms.laws import law_of
from symbolic.terms.operations import CHANCE, LOGS, MOMENTS
from symbolic.terms.sorts.variables import Variables

_JOINT = (Symbol("p"), Symbol("P"))
_DISTRIBUTIONS = (*_JOINT, Symbol("q"), Symbol("Q"))
_POINT = Symbol("x")


def spelt(terms: Sequence[Term], scope: Scope) -> tuple[list[Term], Scope, Variables]:
    """The terms and the scope in the few operations, and the random variables in them."""
    in_densities = _Distributions([*terms, *scope.assumptions]).of
    terms, scope = [*map(in_densities, terms)], Scope(tuple(map(in_densities, scope.assumptions)))
    variables = Variables(terms, scope)
    for fact in scope.facts("="):
        name, body = fact.args
        if stem(name) in variables.random and is_name(name) and not occurs(stem(name), body):
            rest = Scope(tuple(f for f in scope.facts() if f is not fact))
            unfold = Scope((), (Definition(name, body),)).unfold
            return spelt([*map(unfold, terms)], Scope(tuple(map(unfold, rest.assumptions))))
    in_moments = Moments(variables).of
    variables.scope = Scope(tuple(map(in_moments, scope.assumptions)))
    return [*map(in_moments, terms)], variables.scope, variables


def in_bits(nodes: Sequence[Term]) -> bool:
    """Entropies are in nats, unless every logarithm beside them is to base 2."""
    bases = {n.args[1:] for n in nodes if is_op(n, *LOGS)}
    return bases == {(TWO,)}


def conditioned(
    op: str, own: Sequence[Term], given: Sequence[Term], head: Term | None = None
) -> Term:
    rest = [apply("given", *given)] if given else []
    return apply(op, *own, *rest, *([apply("under", head)] if head else []))


def averaged(body: Term, x: Term, law: Term) -> Term:
    """The sum or integral over x of `body` times a named law's density."""
    row, parameters = law_of(law) or (None, ())
    if row is None or row.names[-1] == "MVN":
        raise UnsupportedError("this distribution has no density that is known here")
    support = row.support(*parameters)
    weighted = mul(body, row.density(x, *parameters))
    if is_op(support, "set"):
        return add(*(substitute(weighted, {x: value}) for value in support.args))
    ends = support.args or (-INFINITY if is_op(support, "reals") else ZERO, INFINITY)
    return Bind("sum" if is_op(support, "range", "naturals0") else "integral", x, weighted, ends)


def law_density(x: Term, law: Term) -> Term:
    known = law_of(law)
    if known is None:
        raise UnsupportedError("this distribution has no density that is known here")
    return known[0].density(x, *known[1])


class _Distributions:
    def __init__(self, terms: list[Term]) -> None:
        self.nodes = nodes = list(walk(*terms))
        calls = [node for node in nodes if isinstance(node, Call)]
        named = [x for node in nodes if is_op(node, "kl", "under") for x in node.args]
        named += [x.args[1] for x in named if is_op(x, "sim")]
        self.heads = {x.head if isinstance(x, Call) else x for x in named}
        self.heads |= {c.head for c in calls if parts(c)[1] or stem(c) in _DISTRIBUTIONS}
        summed = {n.variable for n in nodes if isinstance(n, Bind) and n.op in ("sum", "integral")}
        probabilities = (parts(node) for node in nodes if is_op(node, "probability"))
        # Where Y is summed over, P(X, Y) is a density and not the chance of two events.
        self.are_values = any(not summed.isdisjoint((*a, *b)) for a, b, _ in probabilities)

    def of(self, term: Term) -> Term:
        term = term.map(self.of)
        if isinstance(term, Call) and term.head in self.heads:
            return self.density(*parts(term)[:2], term.head)
        if not isinstance(term, Apply):
            return term
        own, given, under = parts(term)
        if term.op == "kl":
            return self.mean_of_log(own[0], own[1], is_ratio=True)
        if term.op == "entropy" and all(map(self.is_distribution, own)) and not given:
            return -self.mean_of_log(own[0], own[-1], is_ratio=False)
        if term.op == "probability" and self.are_values and all(map(is_name, (*own, *given))):
            return self.density(own, given, None)
        if term.op in MOMENTS and under is not None:
            return self.under(term.op, own, given, under)
        return term

    def is_distribution(self, term: Term) -> bool:
        return is_op(term, "density", "law") or term in self.heads or term in _DISTRIBUTIONS

    def density(self, own: Sequence[Term], given: Sequence[Term], head: Term | None) -> Term:
        return conditioned("density", own, given, None if head in _JOINT else head)

    def applied(self, distribution: Term, beside: Term) -> Term:
        """A bare q, at the variables that it has elsewhere."""
        if is_op(distribution, "density"):
            return distribution
        if not is_name(distribution):
            raise UnsupportedError("a distribution is given by a formula; write out its integral")
        uses: list[Term] = [n for n in self.nodes if isinstance(n, Call) and n.head == distribution]
        uses += [n for n in beside.walk() if is_op(n, "density")]
        uses += [n for n in self.nodes if is_op(n, "density")]
        own, given, _ = parts(uses[0]) if uses else ([_POINT], [], None)
        return self.density(own, given, distribution)

    def total(self, weight: Term, body: Term) -> Term:
        total = mul(weight, body)
        for name in reversed(members(*parts(weight)[0])):
            if not is_name(name):
                raise UnsupportedError("a density is summed over something that is not a name")
            total = Bind("sum", name, total)
        return total

    def mean_of_log(self, first: Term, second: Term, is_ratio: bool) -> Term:
        """The mean under `first` of the log of `second`, or of `first` over `second`."""
        if is_op(first, "law"):
            x = Dummy("outcome")
            p, q = law_density(x, first), law_density(x, second)
            return averaged(log(p / q if is_ratio else q), x, first)
        p = self.applied(first, second)
        q = self.at_the_same_point(second, p)
        return self.total(p, log(p / q if is_ratio else q))

    def at_the_same_point(self, distribution: Term, density: Term) -> Term:
        if is_name(distribution):
            return self.density(*parts(density)[:2], distribution)
        if not is_op(distribution, "density", "mul"):
            raise UnsupportedError("a distribution is given by a formula; write out its integral")
        return distribution

    def under(self, op: str, own: list[Term], given: list[Term], distribution: Term) -> Term:
        if is_op(distribution, "sim"):
            name, distribution = distribution.args
            if is_op(distribution, "law") and op == "expectation" and not given:
                return averaged(own[0], name, distribution)
            if is_name(distribution):
                distribution = self.density([name], [], distribution)
        elif distribution in free_symbols(*own, *given) and distribution not in _DISTRIBUTIONS:
            # E_X averages over X alone, so the other variables are held.
            held = [x for x in free_symbols(*own) if x != distribution and x.name.isupper()]
            return conditioned(op, own, given or held)
        if op != "expectation" or given:
            raise UnsupportedError("only a plain expectation is read under a named distribution")
        weight = self.applied(distribution, own[0])
        if any(name.name.isupper() for name in free_symbols(own[0])):
            raise UnsupportedError("the variable of a named distribution is not clear")
        return self.total(weight, own[0])


class Moments:
    """Variances, probabilities and informations, as expectations and joint entropies."""

    def __init__(self, variables: Variables) -> None:
        self.variables = variables

    def of(self, term: Term) -> Term:
        if is_op(term, "indicator") and self.variables.is_random(term):
            return self.indicator(term.args[0])
        if is_op(term, "=") and is_op(term.args[0], *SET_OPERATIONS):
            first, second = map(self.indicator, term.args)
            return apply("=", apply("expectation", (first - second) ** 2), ZERO)
        term = term.map(self.of)
        if is_op(term, "derivative") and has_chance(term):
            return self.with_moving_law(term)
        if not is_op(term, *MOMENTS, "probability", "entropy", "information"):
            return term
        own, given, _ = parts(term)
        match op_of(term):
            case "expectation":
                return self.mean(own[0], given)
            case "probability":
                return self.probability(own, given)
            case "entropy":
                return self.entropy(members(*own), given)
            case "information" if len(own) == 2:
                these, those = members(own[0]), members(own[1])
                return self.entropy(these, given) - self.entropy(these, [*those, *given])
            case "correlation":
                spreads = (sqrt(self.covariance(x, x, given)) for x in own)
                return self.covariance(own[0], own[1], given) / mul(*spreads)
            case "variance" | "covariance":
                return self.covariance(own[0], own[-1], given)
        raise UnsupportedError("mutual information is read between two sets of variables")

    def with_moving_law(self, derivative: Term) -> Term:
        """A derivative by a law's parameter, with each mean as the integral in which it stands."""
        body, parameter, order = derivative.args
        facts = (f for f in self.variables.scope.facts() if f.op == "sim" or has_chance(f))
        moving = [fact for fact in facts if occurs(stem(parameter), fact)]
        if not moving:
            return derivative

        def written(node: Term) -> Term:
            (name, law), x = moving[0].args, fresh([derivative, *moving], "tuvsw")
            if not is_op(node, *CHANCE):
                return node
            inside = substitute(node.args[0], {name: x})
            is_plain = is_op(node, "expectation") and len(node.args) == len(moving) == 1
            if not (is_plain and is_op(law, "law")) or self.variables.is_random(inside):
                raise UnsupportedError("the distribution moves with a variable that is varied")
            return averaged(inside, x, law)

        return derivative.rebuilt((bottom_up(body, written), parameter, order))

    def indicator(self, event: Term) -> Term:
        """A number that is 1 on the event and 0 off it."""
        match event:
            case Apply("and" | "intersection", events):
                return mul(*map(self.indicator, events))
            case Apply("or" | "union", events):
                return 1 - mul(*(1 - self.indicator(each) for each in events))
            case Apply("not" | "complement", (inside,)):
                return 1 - self.indicator(inside)
            case Apply("difference", (first, second)):
                return self.indicator(first) * (1 - self.indicator(second))
            case Apply("set", ()):
                return ZERO
            case Symbol(r"\Omega"):
                return ONE
        if is_name(event):
            return apply("indicator", apply("=", event, ONE))
        if not self.variables.is_event(event):
            raise UnsupportedError("an event is not a condition, a name or a combination of them")
        return apply("indicator", event.map(self.of))

    def mean(self, body: Term, given: Sequence[Term]) -> Term:
        """An event that is given, unless it fixes a variable, goes into a ratio of expectations."""
        events = [x for x in given if self.variables.is_event(x) and not is_op(x, "=")]
        rest = [x for x in given if x not in events]
        if not events:
            return conditioned("expectation", [body], rest)
        weight = mul(*map(self.indicator, events))
        return self.mean(body * weight, rest) / self.mean(weight, rest)

    def probability(self, own: list[Term], given: list[Term]) -> Term:
        if any(is_op(x, "=") for x in given) and all(map(self.variables.is_event, given)):
            return self.probability([*own, *given], []) / self.probability(given, [])
        return self.mean(mul(*map(self.indicator, own)), given)

    def covariance(self, first: Term, second: Term, given: Sequence[Term]) -> Term:
        def turned(term: Term) -> Term:
            return term if self.variables.shapes.is_scalar(second) else apply("transpose", term)

        both = self.mean(first * turned(second), given)
        return both - self.mean(first, given) * turned(self.mean(second, given))

    def entropy(self, own: list[Term], given: list[Term]) -> Term:
        events = [x for x in given if self.variables.is_event(x)]
        rest = [x for x in given if x not in events]
        joint = conditioned("entropy", [*own, *rest], events)
        return joint - conditioned("entropy", rest, events) if rest else joint
