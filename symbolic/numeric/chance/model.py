"""What the probability spaces for one claim have in common: variables, independences, laws."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from random import Random

from symbolic.numeric.chance.laws import degree, integrated
from symbolic.numeric.chance.network import Independence, densest
from symbolic.numeric.chance.notation import in_bits, spelt
from symbolic.numeric.draws.layout import Layout
from symbolic.terms import (
    INFINITY,
    ZERO,
    Apply,
    Bind,
    Scope,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    bottom_up,
    free_symbols,
    has,
    has_chance,
    is_name,
    is_op,
    occurs,
    operands,
    rational,
    stem,
    walk,
)
from symbolic.terms.chance import ANY_LAW, members, parts
from symbolic.terms.laws import law_of, written_out
from symbolic.terms.operations import LOGS

_HIGHEST_DEGREE = 12


class Model(Layout):
    """Independences, laws, means and variances hold by construction; the rest are rules."""

    def __init__(self, terms: Sequence[Term], scope: Scope) -> None:
        terms, scope, self.variables = spelt(terms, scope)
        self.random = self.variables.random
        self.independent = list(scope.facts("independent"))
        given = [x for fact in self.independent for x in parts(fact)[1]]
        if not all(map(is_name, given)):
            raise UnsupportedError("an independence is given something other than variables")
        self.is_conditional = bool(given)
        self.means: dict[Term, Apply] = {}  # by stem: name = its mean
        self.variances: dict[Term, Apply] = {}
        groups = [self._remaining(assumption, scope) for assumption in scope.assumptions]
        terms = [self._discrete(term) for term in terms]
        rules = tuple(self._discrete(group) for group in groups if group.args)
        super().__init__(terms, Scope(rules))
        nodes = list(walk(*rules, *terms))
        self._refuse_partitions(nodes)
        _refuse_differential_entropy(nodes)
        bodies = (node.args[0] for node in nodes if is_op(node, "expectation"))
        laws = self.variables.laws
        if any(name in laws for term in (*terms, *rules) for name in self.variables.names_in(term)):
            raise UnsupportedError("a variable with a named law is sampled only inside E, Var or P")
        self.degree = max((degree(b, [x]) or 0 for b in bodies for x in laws), default=0)
        if self.degree > _HIGHEST_DEGREE:
            raise UnsupportedError(f"moments are computed up to order {_HIGHEST_DEGREE}")
        related = walk(*self.independent)
        self.names = list(dict.fromkeys(x for n in (*nodes, *related) for x in self._named_by(n)))
        self.named_values: dict[Term, dict[Term, None]] = {}
        for node in nodes:
            if is_op(node, "=") and is_name(node.args[0]) and rational(node.args[1]) is not None:
                variable = self.variables.of(stem(node.args[0]))
                self.named_values.setdefault(variable, {})[node.args[1]] = None
        sizes = [len(node.args) for node in nodes if is_op(node, "set")]
        self.most_states = max([3, *sizes, *(len(x) + 1 for x in self.named_values.values())])
        densities = [parts(node) for node in nodes if is_op(node, "density")]
        self.marginal = {head for _, given, head in densities if not given}
        self.in_bits = in_bits(nodes)
        labels = (x for node in nodes if is_op(node, "density", "entropy") for x in _operands(node))
        written = [stem(x) for x in labels] + [n.variable for n in nodes if isinstance(n, Bind)]
        uses = Counter[Term](node for node in nodes if isinstance(node, Symbol)) - Counter(written)
        self.numeric = set(map(self.variables.of, uses))  # those that are more than labels

    def is_steady(self, limit: Term) -> bool:
        """The space has no values while it is drawn, but a bare name passes on its own bounds."""
        return isinstance(limit, Symbol) or not self._needs_space(limit)

    def _needs_space(self, term: Term) -> bool:
        names = (*self.variables.random, *self.variables.valued)
        return has_chance(term) or any(name in names for name in term.free)

    def _remaining(self, assumption: Term, scope: Scope) -> Term:
        """The parts of an assumption that the construction does not see to."""
        facts = operands(assumption, "and")
        kept = [part for fact in facts for part in self._rules_for(fact, scope)]
        if len(kept) < len(facts):  # what is left of "for i ≠ j" says nothing on its own
            letters = {i for n in walk(*facts) if is_op(n, "index") for i in n.args[1:]}
            if not has(("index",), *kept):
                kept = [part for part in kept if letters.isdisjoint(free_symbols(part))]
        return apply("and", *kept)

    def _rules_for(self, fact: Term, scope: Scope) -> list[Term]:
        match fact:
            case Apply("independent"):
                return []
            case Apply("sim", (name, Apply("law") as law)) if is_name(name):
                if known := law_of(law):
                    if any(map(self.variables.is_random, known[1])):
                        raise UnsupportedError("a distribution's parameter is itself random")
                    return [*operands(known[0].valid(*known[1]), "and")]
                if law != ANY_LAW:
                    raise UnsupportedError("a distribution is not one of those known here")
                return []
            case Apply("=", (Apply("expectation", (name,)), mean)) if self._is_free(name, scope):
                return self._state(self.means, name, mean, fact)
            case Apply(
                "=", (Apply("add", (Apply("expectation", (Apply("mul", (a, b)),)), rest)), value)
            ):
                if rest == -(apply("expectation", a) * apply("expectation", b)):
                    if a == b and self._is_free(a, scope):
                        return [*self._state(self.variances, a, value, fact), apply(">=", value, 0)]
                    if a != b and a.args and stem(a) == stem(b) and is_name(b) and value == ZERO:
                        self.independent.append(Apply("independent", (a, b)))
                        return []
        return [fact]

    def _is_free(self, name: Term, scope: Scope) -> bool:
        """Can the variable be shifted and scaled without breaking another assumption?"""
        if not is_name(name) or stem(name) not in self.variables.random:
            return False
        facts = (fact for fact in scope.facts() if fact.op != "independent")
        is_bounded = any(stem(name) in self.variables.names_in(fact) for fact in facts)
        is_whole_family = all(isinstance(index, Symbol) for index in name.args[1:])
        return is_whole_family and not is_bounded

    def _state(self, table: dict[Term, Apply], name: Term, value: Term, fact: Term) -> list[Term]:
        if stem(name) in table or self._needs_space(value):
            return [fact]
        table[stem(name)] = Apply("=", (name, value))
        return []

    def _discrete(self, term: Term) -> Term:
        """An integral over all the values of a variable is a sum in a finite space."""
        if self.variables.laws:
            term = written_out(integrated(term, self.variables))
        return bottom_up(term, self._summed)

    def _summed(self, part: Term) -> Term:
        if isinstance(part, Bind) and part.op == "integral" and self._is_value(part):
            if len(part.limits) == 2 and part.limits != (-INFINITY, INFINITY):
                raise UnsupportedError("an unknown density is integrated over part of its range")
            return Bind("sum", part.variable, part.body)
        if is_op(part, "density") and not all(is_name(x) or is_op(x, "=") for x in _operands(part)):
            raise UnsupportedError("an unknown density is taken at something other than a name")
        return part

    def _is_value(self, binder: Bind) -> bool:
        densities = (node for node in binder.body.walk() if is_op(node, "density"))
        return any(occurs(binder.variable, density) for density in densities)

    def _refuse_partitions(self, nodes: list[Term]) -> None:
        sums = (node for node in nodes if isinstance(node, Bind) and node.op == "sum")
        if any(len(self.variables.events.intersection(node.body.walk())) > 1 for node in sums):
            raise UnsupportedError("a sum runs over events that may be meant as a partition")

    def _named_by(self, node: Term) -> Iterator[Term]:
        """The variables that a node names, those that are given first."""
        if is_op(node, "density"):
            names = (x.args[0] if is_op(x, "=") else x for x in _operands(node))
            yield from map(self.variables.variable, names)
        elif is_op(node, "div"):
            yield from (name for part in node.args[1].walk() for name in self._named_by(part))
        elif is_name(node) and stem(node) in self.variables.random:
            yield node

    def network(self, seed: int) -> dict[Term, list[Term]]:
        """The parents of each variable that is not one of a family with a running index."""
        running = {stem(n) for n in self.names if any(rational(i) is None for i in n.args[1:])}
        entries = {stem(name) for name in self.names if name.args}
        order = [n for n in self.names if stem(n) not in running and (n.args or n not in entries)]
        if seed and self.independent:
            Random(seed).shuffle(order)
        elif self.independent:
            # A common cause first and a common effect last leave most dependence.
            causes = {x for fact in self.independent for x in parts(fact)[1]}
            order.sort(key=lambda name: (name not in causes, not self.is_unrelated(stem(name))))

        def among(*terms: Term) -> frozenset[Term]:
            names = map(self.variables.variable, filter(is_name, walk(*terms)))
            return frozenset(names).intersection(order)

        assumed = []
        for fact in self.independent:
            own, given, _ = parts(fact)
            for place, first in enumerate(own):
                assumed.append(Independence(among(first), among(*own[place + 1 :]), among(*given)))
        for name in order:
            if stem(name) in self.variables.laws:
                alone = frozenset([name])
                assumed.append(Independence(alone, frozenset(order) - alone, frozenset()))
        return densest(order, assumed)

    def triple(self, order: list[Term]) -> list[Term]:
        """Three variables that may be independent in pairs and yet not all together."""
        facts = [
            {*map(self.variables.variable, filter(is_name, f.walk()))} for f in self.independent
        ]
        if len(facts) < 2 or self.is_conditional or self.variables.laws:
            return []
        triples = (
            three for three in combinations(order, 3) if not any({*three} <= f for f in facts)
        )
        return list(next(triples, ()))

    def is_unrelated(self, family: Term) -> bool:
        """Members of a family that any independence speaks of depend on nothing."""
        return family in self.variables.laws or any(
            self.variables.of(name) == family for name in free_symbols(*self.independent)
        )


def _refuse_differential_entropy(nodes: list[Term]) -> None:
    """H(aX) = H(X) + log |a| is claimed of densities, so a finite space cannot refute it."""
    transformed = (x for n in nodes if is_op(n, "entropy") for x in parts(n)[0] if not is_name(x))
    if next(transformed, None) and any(is_op(node, *LOGS) for node in nodes):
        raise UnsupportedError("a change of variable in an entropy needs the variable's law")


def _operands(node: Term) -> list[Term]:
    own, given, _ = parts(node)
    return members(*given, *own)
