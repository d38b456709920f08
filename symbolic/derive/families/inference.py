"""Learning θ from data, which enter only through the sum of their statistics."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from symbolic.derive.families.model import Model
from symbolic.derive.families.newton import matched
from symbolic.derive.families.support import outcome_scope
from symbolic.derive.inputs import Formula, read, several
from symbolic.derive.legendre.duality import Duality
from symbolic.derive.prose import maths
from symbolic.derive.results import Result, Working
from symbolic.notation import latex
from symbolic.proof import Effort, Status, decide
from symbolic.terms import Apply, ChalkproofError, Claim, Scope, Term, add, apply, number, rational
from symbolic.terms.domains import bounds
from symbolic.terms.entries import put
from symbolic.tidy import simplify


def totals(model: Model, data: Sequence[Formula]) -> list[Term]:
    """The sum of each statistic over the observations, which must lie in the support."""
    support, chart = model.support, model.chart
    if not chart.is_plain:
        raise ChalkproofError("data need a family of fixed size; leave them out for the formula")
    counts = Counter(tuple(read(several(observation))[0]) for observation in data)
    if not counts:
        raise ChalkproofError("there are no observations")
    parts: list[list[Term]] = [[] for _ in model.statistic]
    for values, count in counts.items():
        shown = ", ".join(map(latex, values))
        if len(values) != len(support.variables):
            raise ChalkproofError(
                f"an observation has {len(support.variables)} values, not {shown}"
            )
        state = dict(zip(support.variables, values, strict=True))
        for condition in support.conditions:
            if _fails(put(condition, state), chart.setting):
                raise ChalkproofError(f"the observation {shown} is outside {latex(condition)}")
        for part, statistic in zip(parts, model.statistic, strict=True):
            part.append(number(count) * put(statistic, state))
    return [_collected(add(*part), chart.setting) for part in parts]


def maximum_likelihood(model: Model, duality: Duality, data: Sequence[Formula] | None) -> Result:
    """The log likelihood is concave in θ, and level where the mean of T is the sample's."""
    chart, mean = model.chart, duality.gradient
    estimates = chart.marked(r"\hat{{{}}}")
    if data is None:
        averages = duality.dual.marked(r"\hat{{{}}}")
        region = duality.solved.chart
        scope = chart.twin(averages).setting.assuming(
            *(region.put(c, averages) for c in region.domain)
        )
        scope = chart._replace(setting=scope).twin(estimates).setting
        work = Working(scope, duality.domain)
        work.text(f"Write {maths(*averages)} for the sample mean of the statistic.")
    else:
        averages = tuple(_collected(t / len(data), chart.setting) for t in totals(model, data))
        work = Working(chart.setting, mean)
    if duality.found is None:
        values = matched(model, mean, averages)
    else:
        region, inverse = duality.found
        for condition in region.domain if data is not None else ():
            if _fails(region.put(condition, averages), chart.setting):
                raise ChalkproofError(
                    f"the likelihood has no maximum: the sample mean is not inside"
                    f" {latex(condition)}"
                )
        values = [region.put(value, averages) for value in inverse]
        values = values if data is None else [simplify(value, chart.setting) for value in values]
    for name, value in zip(estimates, values, strict=True):
        work.name(name, value, "the model's mean is the sample's" if name == estimates[-1] else "")
    for value, average in zip(mean.terms, averages, strict=True):
        there = chart.put(value, values)
        if duality.found is None:
            error = apply("abs", there - average) / (1 + apply("abs", average))
            work.check(Claim(error, "<", number(Fraction(1, 10**12)), chart.setting))
        elif data is not None:  # the formula itself was checked with the mean's domain
            work.check(Claim(there, "=", average, chart.setting))
    return work.result(estimates, values)


def posterior(model: Model, data: Sequence[Formula] | None) -> Result:
    """A prior exp(χ·θ - νA) times a likelihood is of the same form, so only χ and ν change."""
    chart, (name, _) = model.chart, model.log_partition.definitions[0]
    prior = chart.twin(chart.lettered(r"\chi", *model.written))
    after = prior.twin(prior.marked("{}'"))
    strength, later = model.symbol(r"\nu"), model.symbol(r"\nu'")
    scope = after.setting.assuming(*chart.domain)
    if data is None:
        scope = outcome_scope(model.support, scope)
        sums, count, seen = model.statistic, 1, "one outcome"
    else:
        sums, count, seen = tuple(totals(model, data)), len(data), "the data"
    belief = chart.dot(prior.names, chart.names) - strength * name
    work = Working(scope, model.log_partition, using=True)
    work.text(rf"A prior proportional to $\exp({latex(belief)})$ keeps its form on seeing {seen}:")
    names = [*after.names, later]
    values = [*map(add, prior.names, sums), strength + count]
    for head, value in zip(names, values, strict=True):
        work.name(head, value, "")
    likelihood = chart.dot(chart.names, sums) - count * name
    updated = chart.dot(after.names, chart.names) - later * name
    work.start(belief + likelihood).equals(updated, "log prior plus log likelihood")
    return work.result(names, values)


def _collected(term: Term, scope: Scope) -> Term:
    """A sum of many logarithms is left as it is."""
    return simplify(term, scope) if len(term.args) < 9 or rational(term) is not None else term


def _fails(condition: Term, scope: Scope) -> bool:
    claims = (
        Claim(c.args[0], c.op, c.args[1], scope) for c in bounds(condition) if isinstance(c, Apply)
    )
    return any(decide(claim, Effort.RULES).status == Status.REFUTED for claim in claims)
