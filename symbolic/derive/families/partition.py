"""The partition function in closed form, and the parameters for which it is finite."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from symbolic.derive.legendre.charts import Chart
from symbolic.derive.legendre.regions import independent, on_chart
from symbolic.normal import Facts
from symbolic.notation import latex
from symbolic.numeric import Undefined, digits
from symbolic.proof import calculus, multiple, sums
from symbolic.proof.kinks import computed
from symbolic.terms import (
    Bind,
    ChalkproofError,
    Scope,
    Term,
    UnsupportedError,
    apply,
    free_symbols,
    has,
    number,
    stem,
    substitute,
)
from symbolic.terms.domains import domain
from symbolic.tidy import runs_over_entries, simplify

_SECONDS = 3.0


def partition(total: Term, chart: Chart) -> tuple[Term, Chart]:
    """The value of the sum or integral `total`, and the chart with its domain."""
    for guess in _guesses(chart):
        needed = [*guess]
        value = by_rule(total, chart.setting.assuming(*guess), needed)
        if value is not None:
            conditions = (on_chart(_on_index(condition, chart), chart) for condition in needed)
            return value, chart._replace(domain=independent(conditions, chart.setting))
    if _diverges(total, chart):
        raise ChalkproofError(
            f"the family is empty: {latex(total)} diverges at every parameter that was tried"
        )
    with suppress(UnsupportedError):  # one attempt that runs out of time ends them all
        for guess in _guesses(chart):
            scope = chart.setting.assuming(*guess)
            value = computed(total, Facts(scope), _SECONDS)
            if not value or has(["infinity", "cases"], value):
                continue
            if all(map(Facts(scope).follows, domain(value))):
                return value, chart._replace(domain=guess)
    raise UnsupportedError(
        f"no closed form is found for {latex(total)}; if it always diverges, the family is empty"
    )


def by_rule(total: Term, scope: Scope, needed: list[Term]) -> Term | None:
    """The value without SymPy. Conditions without which it would diverge go to `needed`."""
    outer = [n for n in total.walk() if isinstance(n, Bind) and not runs_over_entries(n)]
    value = multiple.closed_form(total, scope, needed)
    value = calculus.closed_form(value, Facts(scope), needed)
    left = {node.variable for node in value.walk() if isinstance(node, Bind)}
    if left.isdisjoint(node.variable for node in outer):
        return value
    if has(["indicator"], value):
        value = simplify(sums.canonical(value, scope), scope)
        if not has(["indicator"], value):
            return value
    return None


def _on_index(condition: Term, chart: Chart) -> Term:
    """A condition on every entry, written with the family's own index."""
    own = {stem(name): name for name in chart.names if chart.is_family(name)}
    entries = (node for node in condition.walk() if node.args and stem(node) in own)
    return substitute(condition, {entry: own[stem(entry)] for entry in entries})


def _guesses(chart: Chart) -> Iterator[tuple[Term, ...]]:
    """No condition; then, for rules that cannot find their own, a sign for one parameter or all."""
    yield ()
    if chart.is_plain:
        for relation in ("!=", "<", ">"):
            each = tuple(apply(relation, name, 0) for name in chart.names)
            yield from dict.fromkeys([*((condition,) for condition in each), each])


def _diverges(total: Term, chart: Chart) -> bool:
    if not chart.is_plain or len(chart.names) > 2:
        return False
    for values in product((-4, -1, 0, 1, 4), repeat=len(chart.names)):
        there = chart.put(total, [*map(number, values)])
        if free_symbols(there):
            return False
        try:
            digits(there, Scope(), 3)
        except Undefined:
            continue
        except ChalkproofError:
            pass
        return False
    return True
