"""The Legendre transform of a function as the user states it."""

from functools import cached_property

from symbolic.derive.derivation import Derivation
from symbolic.derive.inputs import Formula, Formulas, read, several
from symbolic.derive.legendre.charts import Chart, index_of, unused
from symbolic.derive.legendre.convexity import convexity
from symbolic.derive.legendre.duality import Duality
from symbolic.derive.legendre.regions import independent, on_chart
from symbolic.derive.results import Working, gathered
from symbolic.normal import Facts
from symbolic.notation import latex
from symbolic.proof import Verdict
from symbolic.terms import (
    ChalkproofError,
    Scope,
    Shapes,
    Term,
    interior,
    is_name,
    is_op,
    occurs,
    stem,
)
from symbolic.terms.domains import bounds, domain


class Transform:
    """Each part is a `Result`. `verdict` is the weakest over all of them, convexity included."""

    def __init__(self, duality: Duality) -> None:
        self.function, self.gradient = duality.function, duality.gradient
        self.inverse, self.domain = duality.inverse, duality.domain
        self.conjugate, self.involution = duality.conjugate, duality.involution
        self.verdict: Verdict = self.involution.verdict

    @cached_property
    def derivation(self) -> Derivation:
        slopes = [self.function, self.gradient, self.inverse, self.domain]
        sections = {"The slope": slopes, "There and back": [self.conjugate, self.involution]}
        return gathered("A Legendre transform", sections)

    def latex(self) -> str:
        return self.conjugate.latex()

    def to_sympy(self) -> object:
        return self.conjugate.to_sympy()

    def __repr__(self) -> str:
        return f"<{self.verdict.status}: {self.latex()} for {self.domain}>"

    def _repr_latex_(self) -> str:
        return rf"$${self.latex()}, \qquad {self.domain}$$"


def legendre(
    function: Formula,
    *,
    over: Formulas,
    dual: Formulas = (),
    assume: Formulas = (),
    let: Formulas = (),
    index: Formula | None = None,
    name: str = "f",
) -> Transform:
    r"""The conjugate of a convex function of the variables `over`, whose slopes are named `dual`.

    >>> legendre("e^x", over="x")
    <proved: f^* = y \log y - y for y > 0>
    >>> legendre("x^3", over="x")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    symbolic.terms.errors.ChalkproofError: x^3 is not convex: ...
    """
    over, dual, running = several(over), several(dual), index_of(index)
    if not over or len(dual) not in (0, len(over)):
        raise ChalkproofError("name each variable in `over`, and each slope or none in `dual`")
    given = [*several(assume), *([running.condition] if running else [])]
    (term, label, *names), scope = read([function, name, *over, *dual], given, let)
    term, variables = scope.unfold(term), tuple(names[: len(over)])
    for variable in names:
        if not is_name(variable) or names.count(variable) > 1:
            raise ChalkproofError(f"{latex(variable)} cannot name a variable, or names two")
    chart = _chart(term, Chart(variables, scope, (), running))
    slopes = tuple(names[len(over) :]) or _slope_names(chart, term)
    if clash := next((slope for slope in slopes if occurs(slope, term)), None):
        raise ChalkproofError(f"the function uses {latex(clash)}; give its slope another name")

    label = unused(latex(label), [term, *slopes])
    work = Working(chart.scope).name(label, term, "a convex function")
    work.note(convexity(term, chart))
    defined = work.result([label], [term])
    work = Working(chart.twin(slopes).setting.assuming(*chart.domain), defined, using=True)
    gradient = chart.gradient(term)
    for slope, derivative, value in zip(slopes, chart.derivatives(label), gradient, strict=True):
        work.name(slope, derivative, "").to(value, "the slope")
    return Transform(Duality(defined, work.result(slopes, gradient), chart))


def _chart(term: Term, chart: Chart) -> Chart:
    """Sorts the assumptions into setting and domain, and adds where the function is defined."""

    def is_moving(condition: Term) -> bool:
        is_size = is_op(condition.args[-1], "arrays", "reals")
        names = (stem(name) if chart.is_family(name) else name for name in chart.names)
        return not is_size and any(occurs(name, condition) for name in names)

    stated = [chart.setting.unfold(fact) for fact in chart.setting.facts()]
    setting = Scope(tuple(fact for fact in stated if not is_moving(fact)))
    chart = chart._replace(setting=setting)
    known = Facts(Scope(tuple(stated)))
    needed = [] if Shapes(setting).declared else domain(term)
    own = [on_chart(need, chart) for need in needed if is_moving(need) and not known.follows(need)]
    conditions = (part for c in (*filter(is_moving, stated), *own) for part in bounds(c))
    return chart._replace(
        domain=independent(map(interior, conditions), setting)
    )  # slopes are inside


def _slope_names(chart: Chart, term: Term) -> tuple[Term, ...]:
    taken = [term, *chart.scope.assumptions]
    letter = next((x for x in "ypuvw" if unused(x, taken).name == x), "y")
    return chart.lettered(letter, term)
