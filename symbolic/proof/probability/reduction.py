"""Every expectation, reduced to those of products that no rule takes further.

The rules are linearity, taking out what is known, the tower rule, independence, and the moments
that are assumed or follow from a law. An entropy is the expectation of minus the log of a density.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations

from symbolic.normal import Facts
from symbolic.numeric.chance.laws import integrated, law_for, moment
from symbolic.numeric.chance.notation import conditioned, in_bits
from symbolic.proof.probability.densities import Densities
from symbolic.proof.probability.families import Families, may_coincide
from symbolic.proof.probability.independence import Independences, halves
from symbolic.proof.probability.monomials import monomials
from symbolic.proof.sums.place import nested
from symbolic.terms import (
    INFINITY,
    ONE,
    ZERO,
    Apply,
    Bind,
    Mask,
    Number,
    Scope,
    Symbol,
    Term,
    UnsupportedError,
    add,
    apply,
    binder_ends,
    free_symbols,
    has_binder,
    has_chance,
    is_name,
    is_op,
    log,
    mul,
    operands,
    size,
    stem,
    substitute,
    walk,
)
from symbolic.terms.chance import parts
from symbolic.terms.laws import written_out
from symbolic.terms.operations import CHANCE, NEGATED
from symbolic.terms.sorts.ranges import summands
from symbolic.terms.sorts.variables import Variables

_MOST_MATCHED = 4  # factors of an assumed moment

Apart = frozenset[frozenset[Term]]  # pairs of members of a family that are known to differ


class Reduction:
    def __init__(self, terms: Sequence[Term], variables: Variables) -> None:
        self.variables, scope = variables, variables.scope
        every = *terms, *scope.assumptions
        self.families = Families(scope, {x for end in binder_ends(*every) for x in summands(end)})
        self.independences = Independences(variables, self.families)
        self.densities = Densities(variables, self.independences)
        self.in_bits = in_bits([*walk(*every)])
        self.plain = plain_facts(scope)
        self.facts = Facts(Scope(tuple(self.plain)))
        self.stated: list[tuple[Sequence[Term], Term]] = []  # a product, and its expectation
        for fact in sorted(scope.facts("="), key=size):
            with suppress(UnsupportedError):
                self._state(fact)

    def _state(self, fact: Apply) -> None:
        """Solves an assumption such as Var(X) = v for its highest moment."""
        gap = self.of(fact.args[0] - fact.args[1]) if has_chance(fact) else ZERO
        found = [node for node in gap.walk() if is_op(node, "expectation") and not parts(node)[1]]
        if not found or self.variables.is_random(gap):
            return
        highest, mask = max(found, key=size), Mask("moment")
        hidden = substitute(gap, {node: mask.dummy(node) for node in found})
        line = self.facts.polynomial(hidden, mask.dummy(highest))
        if line and len(line) == 2 and self.facts.nonzero(line[1]):
            value = substitute(-line[0] / line[1], mask.parts)
            self.stated.append((operands(highest.args[0], "mul"), value))

    def of(self, term: Term) -> Term:
        """The term with its densities joint, its sums marginalised and its expectations reduced."""
        if isinstance(term, Bind) and self.densities.is_over_values(term):
            return self.total(self.inside_sums(term))
        if is_op(term, "density", "entropy") and (known := self._by_law(term)) != term:
            return known
        if is_op(term, "density"):
            return self.densities.conditional(term)
        term = term.map(self.of)
        own, given, _ = parts(term)
        match term:
            case Apply("expectation"):
                return self.mean(own[0], given)
            case Apply("entropy") if not given and all(map(is_name, own)):
                nats = self.mean(-log(self.densities.joint([(x, x) for x in own])), [])
                return nats / log(2) if self.in_bits else nats
            case Apply("indicator", (Apply(">" | ">=" | "!=" as op, sides),)) if self.is_random(
                term
            ):
                return 1 - apply("indicator", Apply(NEGATED[op], sides))
            case Apply("indicator", (Apply("=", (x, Number(0 | 1 as bit))),)) if self._is_binary(x):
                return x if bit else 1 - x
            case Apply(op) if op in CHANCE:
                raise UnsupportedError("no rule reduces this operation")
        return term

    def _by_law(self, term: Term) -> Term:
        """A density or an entropy by its formula, if the variable has a law."""
        known = integrated(term, self.variables)
        if known != term:
            law = self.law(self.variables.variable(term.args[0]))
            if law is None or self.is_random(law):
                raise UnsupportedError("this variable's own law is not known")
        return written_out(known)

    def law(self, name: Term) -> Term | None:
        """Where its parameters are random, it is the law given them."""
        patterns = [
            f.args[0] for f in self.variables.scope.facts("sim") if stem(f.args[0]) == stem(name)
        ]
        is_meant = all(self.families.instance([x], [name]) is not None for x in patterns[:1])
        return law_for(name, self.variables) if is_meant else None

    def inside_sums(self, term: Term) -> Term:
        """Reduces all but the sums over values, which are treated together."""
        is_linear = is_op(term, "add", "neg", "mul")
        if is_linear or (isinstance(term, Bind) and self.densities.is_over_values(term)):
            return term.map(self.inside_sums)
        return self.of(term)

    def total(self, term: Term) -> Term:
        found = []
        for monomial in monomials(term, self.positive(term), self.densities.is_over_values):
            if (simpler := self.densities.marginalised(monomial)) is not None:
                found.append(self.total(nested(simpler.sums, mul(*simpler.factors))))
            elif (mean := self.densities.as_expectation(monomial)) is not None:
                found.append(self.of(mean))
            else:
                found.append(self.densities.written(monomial))
        return add(*found)

    def positive(self, term: Term) -> Facts:
        """Outcomes of probability zero add nothing to a sum, so in one, densities are positive."""
        joints = dict.fromkeys(filter(self.densities.is_joint, term.walk()))
        return self.facts.assuming(*(apply(">", joint, 0) for joint in joints))

    def mean(self, body: Term, given: Sequence[Term], apart: Apart = frozenset()) -> Term:
        given = [x.args[0] if is_op(x, "=") and x.args[0] == x.args[1] else x for x in given]
        fixed = {x.args[0]: x.args[1] for x in given if is_op(x, "=")}
        names = sorted({x.args[0] if is_op(x, "=") else x for x in given}, key=repr)
        if not all(is_name(x) and stem(x) in self.variables.random for x in names):
            raise UnsupportedError("something other than a variable is given")
        if any(map(self.is_random, fixed.values())):
            raise UnsupportedError("one random variable is given to equal another")

        def is_opened(binder: Bind) -> bool:
            finite = INFINITY not in binder.limits and not any(map(self.is_random, binder.limits))
            return binder.op == "sum" and finite and self.is_random(binder.body)

        # The i of a sum is not the i of "i > 3".
        found, guarded = [], free_symbols(*self.families.guards).keys()
        for sums, factors in monomials(body, self.positive(body), is_opened, guarded):
            atoms = [factor for factor in factors if self.is_random(factor)]
            constant = mul(*(factor for factor in factors if factor not in atoms))
            found.append(nested(sums, constant * self._product(atoms, names, apart)))
        return _fixing(add(*found), fixed)

    def is_random(self, term: Term) -> bool:
        return bool(self.names(term))

    def names(self, *terms: Term) -> set[Term]:
        """The variables that the terms are functions of."""
        nodes = [n for term in terms for n in self.variables.names_in(term) if is_name(n)]
        found = {n for n in nodes if stem(n) in self.variables.random or _is_unnamed(stem(n))}
        return found - {stem(name) for name in found if name.args}

    def _product(self, atoms: list[Term], given: list[Term], apart: Apart) -> Term:
        atoms = sorted(
            (a for k, a in enumerate(atoms) if a not in atoms[:k] or not self._is_binary(a)),
            key=repr,
        )
        known = [atom for atom in atoms if self.names(atom) <= {*given} and not has_binder(atom)]
        if known or not atoms:
            rest = [atom for atom in atoms if atom not in known]
            return mul(*known, self._product(rest, given, apart) if rest else ONE)
        for place, atom in enumerate(atoms):
            others = atoms[:place] + atoms[place + 1 :]
            inner = {*parts(atom)[1]} if is_op(atom, "expectation") else set()
            is_tower = inner and all(map(is_name, inner)) and self.names(*others, *given) <= inner
            if is_tower and not any(map(has_binder, others)):
                return self.mean(mul(*others, atom.args[0]), given, apart)
        names = sorted(self.names(*atoms, *given), key=repr)
        # In max_i X_i, the name X_i is many variables.
        if not any(map(has_binder, atoms)):
            if (found := self._by_cases(atoms, given, names, apart)) is not None:
                return found
            if (found := self._by_independence(atoms, given)) is not None:
                return found
        return conditioned("expectation", [mul(*atoms)], given) if given else self._moment(atoms)

    def _is_binary(self, atom: Term) -> bool:
        return is_op(atom, "indicator") or apply("in", atom, apply("set", 0, 1)) in self.plain

    def _by_cases(
        self, atoms: list[Term], given: list[Term], names: list[Term], apart: Apart
    ) -> Term | None:
        """X_i and X_j are one variable if i = j, and two otherwise."""
        if not (self.independences.stated or self.stated):
            return None
        for a, b in permutations(names, 2):
            if may_coincide(a, b) and frozenset((a, b)) not in apart:
                pairs = zip(a.args[1:], b.args[1:], strict=True)
                same = mul(*(apply("indicator", apply("=", i, j)) for i, j in pairs))
                merged = [[substitute(x, {b: a}) for x in xs] for xs in (atoms, given)]
                different = self._product(atoms, given, apart | {frozenset((a, b))})
                return same * self._product(merged[0], merged[1], apart) + (1 - same) * different
        return None

    def _by_independence(self, atoms: list[Term], given: list[Term]) -> Term | None:
        hold, condition = self.independences.hold, {*given}
        everything: Apart = frozenset(
            frozenset(p) for p in permutations(self.names(*atoms, *given), 2)
        )
        names = self.names(*atoms) - condition
        for name in given:
            rest = [other for other in given if other != name]
            if name not in self.names(*atoms) and hold(names, {name}, {*rest}):
                return self._product(atoms, rest, everything)
        for first, second in halves(sorted(names, key=repr)):
            groups = [
                [a for a in atoms if self.names(a) - condition <= {*xs}] for xs in (first, second)
            ]
            if sum(map(len, groups)) == len(atoms) and hold({*first}, {*second}, condition):
                return mul(*(self._product(group, given, everything) for group in groups))
        return None

    def _moment(self, atoms: list[Term]) -> Term:
        for pattern, value in self.stated:
            for order in permutations(atoms) if len(pattern) == len(atoms) <= _MOST_MATCHED else ():
                values = self.families.instance(pattern, order)
                if values is not None and len({*order}) == len({*pattern}):
                    return substitute(value, values)
        node, (name, *others) = apply("expectation", mul(*atoms)), self.names(*atoms)
        if not others and not any(map(has_binder, atoms)) and (law := self.law(name)):
            is_power = {*atoms} == {name}
            value = (
                moment(law, len(atoms)) if is_power else integrated(node, self.variables).args[0]
            )
            return self.mean(value, []) if self.is_random(law) else value
        pairs = [pair for atom in atoms if (pair := self._fixed_by(atom))]
        return self.densities.joint(pairs) if len(dict(pairs)) == len(atoms) else node

    def _fixed_by(self, atom: Term) -> tuple[Term, Term] | None:
        """The variable and the value, if it is the indicator of X = x."""
        match atom:
            case Apply("indicator", (Apply("=", (name, x)),)) if stem(x) in self.variables.valued:
                if is_name(name) and not self.is_random(x) and not self.law(name):
                    return name, x
        return None


def plain_facts(scope: Scope) -> list[Apply]:
    """The assumptions that hold in every outcome."""
    return [f for f in scope.facts() if f.op not in ("sim", "independent") and not has_chance(f)]


def _is_unnamed(name: Term) -> bool:
    """The variable that x is a value of is [x], where the claim has no X."""
    return isinstance(name, Symbol) and name.name.startswith("[")


def _fixing(term: Term, values: dict[Term, Term]) -> Term:
    """E[X | Y] at Y = y."""
    if not values or term in values:
        return values.get(term, term)
    if is_op(term, "expectation"):
        own, given, _ = parts(term)
        given = [apply("=", x, values[x]) if x in values else x for x in given]
        return conditioned("expectation", own, given)
    return term.map(lambda arg: _fixing(arg, values))
