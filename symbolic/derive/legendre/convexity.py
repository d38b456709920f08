"""Is a function convex? Its Hessian says so where it is smooth, and its chords anywhere."""

from symbolic.derive.legendre.charts import Chart
from symbolic.normal import Facts
from symbolic.notation import latex
from symbolic.proof import Effort, Status, Verdict, decide, inequalities
from symbolic.terms import ZERO, Apply, ChalkproofError, Claim, Term, occurs
from symbolic.terms.domains import bounds
from symbolic.terms.operations import ORDERS


def convexity(function: Term, chart: Chart) -> Verdict:
    """Raises ChalkproofError, with two points whose chord passes below it, if it is not convex."""
    for condition in (part for whole in chart.domain for part in bounds(whole)):
        if not _is_convex_region(condition, chart):
            raise ChalkproofError(
                f"the region where {latex(condition)} is not shown to be convex; "
                "choose a convex part of it with `assume`"
            )
    if not chart.is_plain or inequalities.convex(function, chart.names, Facts(chart.scope)):
        direction = chart.directions(function)
        bend = chart.along(chart.along(function, direction), direction)
        scope = direction.scope.assuming(*chart.domain)
        verdict = decide(Claim(bend, ">=", ZERO, scope), Effort.RULES)
        if verdict.status == Status.PROVED:
            return verdict
    other = chart.alike(chart.marked("{}'"))
    scope = other.scope.assuming(*chart.domain)
    middle = [(a + b) / 2 for a, b in zip(chart.names, other.names, strict=True)]
    chord = (function + chart.put(function, other.names)) / 2
    verdict = decide(Claim(chart.put(function, middle), "<=", chord, scope), Effort.RULES)
    if verdict.status == Status.REFUTED:
        point = verdict.counterexample.point if verdict.counterexample else {}
        raise ChalkproofError(
            f"{latex(function)} is not convex: midway between two points it lies above their chord"
            f" ({', '.join(f'{name} = {value}' for name, value in point.items())})"
        )
    return verdict


def _is_convex_region(condition: Term, chart: Chart) -> bool:
    if not isinstance(condition, Apply) or condition.op not in (*ORDERS, "succ", "succeq"):
        return False
    if not chart.is_plain:
        return True
    low, high = condition.args if condition.op in ("<", "<=") else condition.args[::-1]
    names = [name for name in chart.names if occurs(name, condition)]
    return inequalities.convex(low - high, names, Facts(chart.scope))
