"""Conditional densities as ratios of joint ones, and sums of joint densities as marginals.

The joint density of some variables is an unknown function that is named after them.
"""

from collections.abc import Sequence

from symbolic.proof.probability.independence import Independences
from symbolic.proof.probability.monomials import Monomial
from symbolic.proof.sums.place import nested
from symbolic.terms import (
    INFINITY,
    ONE,
    Apply,
    Bind,
    Call,
    Dummy,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    is_name,
    is_op,
    mul,
    occurs,
    rational,
    stem,
    substitute,
)
from symbolic.terms.chance import members, parts
from symbolic.terms.sorts.variables import Variables

Pair = tuple[Term, Term]  # a variable, and its value


class Densities:
    def __init__(self, variables: Variables, independences: Independences) -> None:
        self.variables, self.independences = variables, independences
        self.known: dict[Term, tuple[Term | None, list[Term]]] = {}

    def conditional(self, node: Term) -> Term:
        own, given, head = parts(node)
        top, bottom = ([*map(self._pair, members(*names))] for names in ([*own, *given], given))
        return self.joint(top, head) / self.joint(bottom, head)

    def _pair(self, operand: Term) -> Pair:
        name, value = operand.args if is_op(operand, "=") else (operand, operand)
        if not is_name(name):
            raise UnsupportedError("a density is taken at something other than a name")
        return self.variables.variable(name), value

    def joint(self, pairs: Sequence[Pair], head: Term | None = None) -> Term:
        """Factorised as far as the independences allow."""
        values = dict(pairs)
        if len(values) < len(set(pairs)):
            raise UnsupportedError("a density gives one variable two values")
        names = sorted(values, key=repr)
        if not names:
            return ONE
        for first, second, given in self.independences.splits(names) if head is None else ():
            a, b, c = ([(x, values[x]) for x in (*xs, *given)] for xs in (first, second, ()))
            return self.joint(a) * self.joint(b) / self.joint(c)
        shapes = ", ".join(f"{stem(name)}/{len(name.args)}" for name in names)
        function = Dummy(f"{head and stem(head)} of {shapes}")
        indices = [index for name in filter(None, (head, *names)) for index in name.args[1:]]
        call = Call(function, (*indices, *(values[name] for name in names)))
        self.known[function] = head, names
        return call

    def is_joint(self, term: Term) -> bool:
        return isinstance(term, Call) and term.head in self.known

    def sign(self, joint: Term) -> Term:
        """At an outcome that can happen, which another distribution may rule out."""
        return apply(">=" if self.pairs(joint)[0] else ">", joint, 0)

    def pairs(self, joint: Term) -> tuple[Term | None, list[Pair]]:
        """The distribution and the pairs that `joint` was made from."""
        assert isinstance(joint, Call)
        head, names = self.known[joint.head]
        rest = iter(joint.arguments)

        def filled(name: Term) -> Term:
            return name.map(lambda part: part if part is name.args[0] else next(rest))

        head = head and filled(head)
        names = [*map(filled, names)]
        return head, list(zip(names, rest, strict=True))

    def is_over_values(self, binder: Bind) -> bool:
        """Is it a sum or integral over every value of a random variable?"""
        if binder.op not in ("sum", "integral"):
            return False
        match binder.limits:
            case (Symbol(name),):
                is_whole = name.startswith(r"\mathcal")
            case ends:
                is_whole = ends in ((), (-INFINITY, INFINITY))
        return is_whole and stem(binder.variable) in self.variables.valued

    def marginalised(self, monomial: Monomial) -> Monomial | None:
        """With one variable summed out of the only factor that has it."""
        for binder in monomial.sums:
            pair = self.variables.variable(binder.variable), binder.variable
            using = [factor for factor in monomial.factors if occurs(binder.variable, factor)]
            if len(using) == 1 and self.is_joint(using[0]):
                head, pairs = self.pairs(using[0])
                rest = [other for other in pairs if other != pair]
                if len(rest) < len(pairs) and not any(occurs(pair[1], x) for _, x in rest):
                    factors = [factor for factor in monomial.factors if factor != using[0]]
                    sums = tuple(other for other in monomial.sums if other is not binder)
                    return Monomial(sums, (*factors, self.joint(rest, head)))
        return None

    def as_expectation(self, monomial: Monomial) -> Term | None:
        """A sum of g(x, y) over x and y, as the expectation of g(X, Y) / p(X, Y)."""
        pairs = [(self.variables.variable(s.variable), s.variable) for s in monomial.sums]
        if not pairs or len(dict(pairs)) < len(pairs):
            return None
        weight, summand = self.joint(pairs), mul(*monomial.factors)
        density = next(filter(self.is_joint, weight.walk()))
        if not any(_is_power(factor, density) for factor in monomial.factors):
            return None
        if self._would_capture(summand, pairs):
            return None
        return apply("expectation", substitute(summand / weight, {x: name for name, x in pairs}))

    def _would_capture(self, summand: Term, pairs: list[Pair]) -> bool:
        """The X put in for x must be averaged with no other variable, and by no inner mean."""
        values = {x for _, x in pairs}
        names = filter(is_name, self.variables.names_in(summand))
        if any(x in self.variables.random and x not in map(stem, values) for x in names):
            return True
        means = [node for node in summand.walk() if is_op(node, "expectation")]
        return any(
            name != x and occurs(x, mean) and apply("=", name, x) not in parts(mean)[1]
            for name, x in pairs
            for mean in means
        )

    def written(self, monomial: Monomial) -> Term:
        """With constants outside the sums, and the sums in one order, each over its own set."""
        sums = sorted(monomial.sums, key=lambda binder: repr(binder.variable))
        sets = (Dummy(f"values of {self.variables.variable(s.variable)}") for s in sums)
        binders = tuple(
            Bind(s.op, s.variable, ONE, (values,)) for s, values in zip(sums, sets, strict=True)
        )
        inside = [x for x in monomial.factors if any(occurs(s.variable, x) for s in sums)]
        return mul(*(x for x in monomial.factors if x not in inside), nested(binders, mul(*inside)))


def _is_power(factor: Term, base: Term) -> bool:
    """A positive one, which is zero where the base is."""
    match factor:
        case Apply("pow", (inner, exponent)) if inner == base:
            return (rational(exponent) or 0) > 0
    return factor == base
