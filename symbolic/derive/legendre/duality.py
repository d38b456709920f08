"""A convex function f and its conjugate f*, whose gradients are inverse maps.

The greatest value of x.y - f(x) is where y is the gradient of f, so f* follows once that is solved.
"""

from collections.abc import Sequence
from functools import cached_property

from symbolic.derive.legendre.charts import Chart
from symbolic.derive.legendre.inversion import Inverse, inverted, rebased
from symbolic.derive.prose import maths
from symbolic.derive.results import Conditions, Result, Working
from symbolic.notation import latex
from symbolic.terms import Claim, Definition, Scope, Symbol, Term, UnsupportedError, apply
from symbolic.terms.domains import bounds
from symbolic.tidy import clutter, simplify


class Duality:
    def __init__(
        self, function: Result, gradient: Result, chart: Chart, guess: Sequence[Term] | None = None
    ) -> None:
        self.function, self.gradient, self.chart, self._guess = function, gradient, chart, guess
        self.dual = chart.twin(gradient.names)
        self.star = Symbol(latex(function.names[0]) + "^{*}")

    @cached_property
    def found(self) -> Inverse | None:
        return inverted(self.gradient.terms, self.chart, self.dual, self._guess)

    @property
    def solved(self) -> Inverse:
        if self.found is None:
            raise UnsupportedError(f"no closed form is found that inverts {self.gradient}")
        return self.found

    @cached_property
    def inverse(self) -> Result:
        region, values = self.solved
        work = self._forward()
        for name, value in zip(self.chart.names, values, strict=True):
            work.show(apply("=", name, value), f"solve for ${latex(name)}$")
        return work.result(self.chart.names, values, scope=region.scope)

    @cached_property
    def domain(self) -> Result:
        """The gradient meets these conditions, and whatever meets them is a gradient."""
        region, values = self.solved
        work = Working(region.scope, self.inverse)
        for source, image, target in (
            (region, values, self.chart),
            (self.chart, self.gradient.terms, region),
        ):
            for condition in Scope(tuple(p for c in target.domain for p in bounds(c))).facts():
                left, right = (target.put(side, image) for side in condition.args)
                work.check(Claim(left, condition.op, right, rebased(source).scope))
        for name, derivative in self.gradient.definitions:
            work.check(Claim(self.chart.put(derivative, values), "=", name, rebased(region).scope))
        if region.domain:
            work.text(f"The values reached are those with {maths(*region.domain)}.")
        return work.result(region.names, region.domain, Conditions)

    @cached_property
    def conjugate(self) -> Result:
        (region, values), chart = self.solved, self.chart
        (name,), (function,) = self.function.names, self.function.terms
        definitions = [*map(Definition, chart.names, values), *self.function.definitions]
        work = Working(rebased(region).scope.defining(*definitions), self.domain)
        work.name(self.star, chart.dot(chart.names, region.names) - name, "the convex conjugate")
        # Some cancellations show before the substitution, and some after.
        early = simplify(chart.dot(chart.names, self.gradient.terms) - function, chart.scope)
        forms = [chart.put(early, values)]
        if chart.is_plain or chart.running:
            forms.append(work.scope.unfold(work.last))
        closed = min(map(rebased(region).simplify, forms), key=clutter)
        work.to(closed, "substitute, and simplify")
        return work.result([self.star], [closed], scope=region.scope)

    @cached_property
    def involution(self) -> Result:
        """The gradient of f* leads back to x, and so the conjugate of f* is f."""
        (region, values), chart = self.solved, self.chart
        work = Working(region.scope, self.conjugate, using=True)
        for derivative, value, name in zip(
            region.derivatives(self.star), values, chart.names, strict=True
        ):
            work.show(apply("=", derivative, value), f"which is ${latex(name)}$")
        twice = Symbol(self.star.name.replace("{*}", "{**}"))
        back = self._forward(self.conjugate)
        back.name(twice, chart.dot(chart.names, region.names) - self.star, "transform again")
        back.equals(self.function.term, f"which is ${latex(self.function.names[0])}$")
        return work.include(back).result([twice], self.function.terms, scope=chart.scope)

    def _forward(self, *known: Result) -> Working:
        scope = self.dual.setting.assuming(*self.chart.domain)
        return Working(scope, self.gradient, *known, using=True)
