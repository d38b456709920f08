"""Conditional densities as ratios of joint ones, and sums of joint densities as marginals.

The joint density of some variables is an unknown function that is named after them.
"""

from collections.abc import Sequence

from symbolic.numeric.chance.variables import Variables, members, parts
from symbolic.proof.probability.independence import Independences
from symbolic.proof.probability.monomials import Monomial, summed
from symbolic.terms import (
    ONE,
    Bind,
    Call,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    is_name,
    is_op,
    mul,
    occurs,
    stem,
    substitute,
)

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
        function = Symbol(f"<{head and stem(head)} of {shapes}>")
        indices = [
            index for name in ((head,) if head else ()) + tuple(names) for index in name.args[1:]
        ]
        call = Call(function, (*indices, *(values[name] for name in names)))
        self.known[function] = head, names
        return call

    def is_joint(self, term: Term) -> bool:
        return isinstance(term, Call) and term.head in self.known

    def pairs(self, joint: Term) -> tuple[Term | None, list[Pair]]:
        """The distribution and the pairs that `joint` was made from."""
        assert isinstance(joint, Call)
        head, names = self.known[joint.head]
        rest = iter(joint.arguments)

        def filled(name: Term) -> Term:
            return (
                name.rebuilt((name.args[0], *(next(rest) for _ in name.args[1:])))
                if name.args
                else name
            )

        head = head and filled(head)
        names = [*map(filled, names)]
        return head, list(zip(names, rest, strict=True))

    def is_over_values(self, binder: Bind) -> bool:
        """Is it a sum or integral over every value of a random variable?"""
        whole = not binder.limits or binder.limits == (-apply("infinity"), apply("infinity"))
        named = len(binder.limits) == 1 and isinstance(binder.limits[0], Symbol)
        alphabet = named and str(getattr(binder.limits[0], "name", "")).startswith(r"\mathcal")
        is_value = stem(binder.variable) in self.variables.valued
        return binder.op in ("sum", "integral") and is_value and (whole or alphabet)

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
        weight = self.joint(pairs) if len(dict(pairs)) == len(pairs) else None
        wanted = [node for node in weight.walk() if self.is_joint(node)] if weight else []
        if not wanted or wanted[0] not in monomial.factors:
            return None
        assert weight
        body = substitute(mul(*monomial.factors) / weight, {value: name for name, value in pairs})
        return apply("expectation", body)

    def written(self, monomial: Monomial) -> Term:
        """With constants outside the sums, and the sums in one order, each over its own set."""
        sums = sorted(monomial.sums, key=lambda binder: repr(binder.variable))
        sets = (Symbol(f"<values of {self.variables.variable(s.variable)}>") for s in sums)
        binders = tuple(
            Bind(s.op, s.variable, ONE, (values,)) for s, values in zip(sums, sets, strict=True)
        )
        inside = [x for x in monomial.factors if any(occurs(s.variable, x) for s in sums)]
        return mul(*(x for x in monomial.factors if x not in inside), summed(binders, mul(*inside)))
