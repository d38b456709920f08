"""What defines a family, and its log-partition function, from which all the rest is derived."""

from collections.abc import Sequence
from functools import cached_property

from symbolic.derive.families.partition import by_rule, partition
from symbolic.derive.families.support import Support, outcome_scope
from symbolic.derive.legendre.charts import Chart, Index, names_for, sized, symmetric, unused
from symbolic.derive.prose import maths
from symbolic.derive.results import Conditions, Result, Working
from symbolic.normal import Facts
from symbolic.notation import latex
from symbolic.proof import Effort, Status, decide
from symbolic.proof.multiple import logarithm
from symbolic.terms import (
    ONE,
    SCALAR,
    ZERO,
    ChalkproofError,
    Claim,
    Scope,
    Shapes,
    Symbol,
    Term,
    add,
    apply,
    exp,
    is_name,
    is_op,
    log,
    mul,
    negated,
    occurs,
    operands,
)
from symbolic.terms.entries import put
from symbolic.tidy import clutter, simplify


class Model:
    """The density h(x) exp(θ·T(x) - A(θ)) on a support."""

    def __init__(
        self,
        statistic: Sequence[Term],
        support: Support,
        base: Term,
        setting: Scope,
        index: Index | None,
        names: Sequence[Term] = (),
        taken: Sequence[Term] = (),
    ) -> None:
        self.statistic, self.support, self.base = tuple(statistic), support, base
        self.written = (*statistic, base, *support.conditions, *setting.assumptions, *taken)
        sizes = [c for c in support.conditions if Shapes(Scope((c,))).declared]
        setting = setting.assuming(*sizes, *([index.condition] if index else []))
        setting = Scope(tuple(dict.fromkeys(setting.assumptions)))
        shapes = [Shapes(setting).of(term) for term in statistic]
        families = [index is not None and occurs(index.letter, term) for term in statistic]
        kinds = [(family, shape[1] != ONE) for family, shape in zip(families, shapes, strict=True)]
        names = names or names_for(r"\theta", kinds, index, self.written, not sizes)
        self._refuse_nonsense(names, setting)
        declared = (sized(n, *s) for n, s in zip(names, shapes, strict=True) if s != SCALAR)
        # Only the symmetric part of a parameter is seen by a symmetric statistic.
        pairs = zip(names, statistic, kinds, strict=True)
        mirrored = [
            symmetric(n)
            for n, t, (_, is_matrix) in pairs
            if is_matrix and _is_symmetric(t, setting)
        ]
        chart = Chart(tuple(names), setting.assuming(*declared, *mirrored), (), index)
        self.exponent = _pairing(chart, self.statistic)
        self.weight = mul(base, exp(self.exponent))
        self._value, self.chart = partition(support.listed(self.weight), chart)

    def symbol(self, name: str) -> Symbol:
        return unused(name, [*self.written, *self.chart.names])

    @cached_property
    def partition(self) -> Result:
        chart, name = self.chart, self.symbol("Z")
        work = Working(chart.scope).text(self._description())
        work.name(name, self.support.total(self.weight), "the partition function")
        if states := self.support.states:
            terms = (simplify(put(self.weight, state), chart.scope) for state in states)
            work.to(add(*sorted(terms, key=clutter)), "term by term")
        else:
            is_sum = self.support.axes[0].op == "sum"
            work.to(simplify(self._value, chart.scope), "sum" if is_sum else "integrate")
        return work.result([name], [work.last])

    @cached_property
    def log_partition(self) -> Result:
        scope, (name, value) = self.chart.scope, self.partition.definitions[0]
        work = Working(scope, self.partition, using=True)
        work.name(self.symbol("A"), log(name), "the log-partition function")
        split = simplify(logarithm(value, Facts(scope)), scope)
        is_listed = self.support.states and 9 < clutter(value) < 1.5 * clutter(split)
        work.to(log(value) if is_listed else split, "")
        return work.result([self.symbol("A")], [work.last])

    @property
    def domain(self) -> Result:
        work = Working(self.chart.scope, self.partition)
        return work.result(self.chart.names, self.chart.domain, Conditions)

    @cached_property
    def density(self) -> Term:
        taken_off = map(negated, operands(self.log_partition.term, "add"))
        return mul(self.base, exp(add(self.exponent, *taken_off)))

    @property
    def shown(self) -> Term:
        """The density, with A by its name."""
        return mul(self.base, exp(self.exponent - self.symbol("A")))

    def average(self, term: Term) -> Term:
        """The mean of a function of the outcome, in closed form if a rule gives one."""
        if not self.support.involves(term):
            return term
        if is_op(term, "neg"):
            return negated(self.average(term.args[0]))
        scope = self.chart.scope
        total = self.support.listed(term * self.weight)
        needed: list[Term] = []
        value = by_rule(total, scope, needed)
        if value is None or needed:
            return self.support.total(self.density * term)
        return simplify(value / self.partition.term, scope)

    def _description(self) -> str:
        outcome = ", ".join(map(latex, self.support.variables))
        domain, support = self.chart.domain, maths(*self.support.conditions)
        ending = (
            f"It can be normalised for {maths(*domain)}." if domain else "Any parameter will do."
        )
        return (
            f"An outcome ${outcome}$ with {support} has the density {maths(self.shown)}. {ending}"
        )

    def _refuse_nonsense(self, names: Sequence[Term], setting: Scope) -> None:
        if not self.statistic or len(names) != len(self.statistic):
            raise ChalkproofError("give at least one statistic, and one parameter for each or none")
        for name in names:
            is_used = any(occurs(name, term) for term in (*self.statistic, self.base))
            if not is_name(name) or is_used or [*names].count(name) > 1:
                raise ChalkproofError(f"{latex(name)} cannot name a natural parameter here")
        if Facts(outcome_scope(self.support, setting)).impossible():
            raise ChalkproofError("the support is empty: no outcome meets its conditions")
        if not any(map(self.support.involves, self.statistic)):
            outcome = ", ".join(map(latex, self.support.variables))
            raise ChalkproofError(f"no statistic depends on the outcome, {outcome}")
        positive = Claim(self.base, ">=", ZERO, outcome_scope(self.support, setting))
        if (verdict := decide(positive, Effort.GLANCE)).status == Status.REFUTED:
            raise ChalkproofError(f"the base measure must not be negative: {verdict}")


def _is_symmetric(matrix: Term, scope: Scope) -> bool:
    return decide(Claim(apply("transpose", matrix), "=", matrix, scope)).status == Status.PROVED


def _pairing(chart: Chart, statistic: Sequence[Term]) -> Term:
    """θ·T as a textbook has it: x'Θx for the trace of Θ'xx'."""
    dot = chart.dot(chart.names, statistic)
    shapes = Shapes(chart.setting)
    if all(shapes.of(name)[1] == ONE for name in chart.names):
        return dot
    return simplify(dot, chart.setting)
