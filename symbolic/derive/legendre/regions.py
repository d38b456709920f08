"""The region that a map reaches, as the signs of the factors on which its inverse depends."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from symbolic.derive.legendre.charts import Chart
from symbolic.normal import Facts
from symbolic.proof import Effort, Status, decide
from symbolic.proof.isolation import candidates
from symbolic.solve import Change, SolutionSet
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Claim,
    Scope,
    Shapes,
    Term,
    apply,
    is_name,
    is_op,
    mul,
    negated,
    occurs,
    rational,
    stem,
    walk,
)
from symbolic.terms.domains import bounds, domain
from symbolic.terms.operations import ORDERS
from symbolic.tidy import SignedMask, readable, simplify


def reached(
    inverse: Sequence[Term], values: Sequence[Term], chart: Chart, dual: Chart
) -> tuple[Term, ...]:
    """Conditions that the `values` are shown to meet, as many as the inverse could need."""
    shapes = Shapes(dual.setting)
    needs = [chart.put(part, inverse) for condition in chart.domain for part in bounds(condition)]
    definite = [_definite(need.args[0]) for need in needs if is_op(need, "succ")]
    if shapes.declared:
        return tuple(definite)
    needs += [need for term in inverse for need in domain(term)]
    found = []
    for factor in dict.fromkeys(_factors([*dual.names, *_gaps(needs)], dual)):
        if relation := _sign(simplify(dual.put(factor, values), chart.scope), chart.scope):
            found.append(on_chart(apply(relation, factor, 0), dual))
    conditions = independent(found, dual.setting)
    if len(conditions) > 1 and len(dual.names) == 1 and dual.is_plain:
        ends = _interval(apply("and", *conditions), dual.names[0], dual)
        return independent(ends, dual.setting) if ends else conditions
    return conditions


def independent(conditions: Iterable[Term], setting: Scope) -> tuple[Term, ...]:
    """Without those that the others imply, and with two bounds on one thing as a chain."""
    kept = list(dict.fromkeys(conditions))
    for condition in kept[::-1]:
        if Facts(setting.assuming(*(c for c in kept if c != condition))).follows(condition):
            kept.remove(condition)
    for low, high in product(kept[:], repeat=2):
        is_pair = is_op(low, ">") and is_op(high, "<") and low.args[0] == high.args[0]
        if is_pair and low in kept and high in kept:
            kept[kept.index(low)] = apply("and", Apply("<", low.args[::-1]), high)
            kept.remove(high)
    return tuple(kept)


def on_chart(condition: Term, chart: Chart) -> Term:
    r"""A condition as a bound on one coordinate, if it comes to that.

    >>> from symbolic.notation import latex, parse
    >>> latex(on_chart(parse("e^a < 1"), Chart((parse("a"), parse("b")), Scope())))
    'a < 0'
    """
    if is_op(condition, "succ"):
        return _definite(condition.args[0])
    condition = readable(condition, chart.names, chart.setting)
    moving = [name for name in chart.names if occurs(name, condition)]
    is_wrapped = len(moving) == 1 and is_op(condition, *ORDERS) and condition.args[0] != moving[0]
    ends = _interval(condition, moving[0], chart) if is_wrapped and chart.is_plain else []
    return ends[0] if len(ends) == 1 else condition


def _interval(condition: Term, name: Term, chart: Chart) -> list[Term]:
    """The bounds of the open interval on which a condition holds, if it is one."""
    solutions, facts = SolutionSet(condition, chart.setting, Effort.SEARCH), Facts(chart.setting)
    roots = (candidates(gap, name, facts) or () for gap in _gaps([condition, *domain(condition)]))
    ends = dict.fromkeys(simplify(end, chart.setting) for found in roots for end in found)
    lows, highs = ([[], *([apply(op, name, end)] for end in ends)] for op in "><")
    for low, high in product(lows, highs):
        if low + high and solutions.compare(apply("and", *low, *high)).change is Change.SAME:
            return low + high
    return []


def _gaps(conditions: list[Term]) -> list[Term]:
    comparisons = (node for node in walk(*conditions) if is_op(node, "!=", *ORDERS))
    return [node.args[0] - node.args[1] for node in comparisons]


def _factors(gaps: list[Term], dual: Chart) -> Iterator[Term]:
    mask = SignedMask(dual.setting, simplify)
    facts = Facts(dual.setting)
    for gap in gaps:
        for base, _ in facts.factors(mask.on(gap))[1]:
            factor = mask.restore(base)
            if any(occurs(stem(name), factor) for name in dual.names):
                yield factor


def _sign(term: Term, scope: Scope) -> str | None:
    for relation in (">", "<", ">=", "<="):
        if Facts(scope).follows(apply(relation, term, 0)):
            return relation
    for relation in (">", "<") if not is_name(term) else ():
        if decide(Claim(term, relation, ZERO, scope), Effort.RULES).status == Status.PROVED:
            return relation
    return None


def _definite(matrix: Term) -> Term:
    """A matrix is positive definite when its inverse, or a positive multiple, is."""
    match matrix:
        case Apply("mul", (scale, *rest)) if value := rational(scale):
            return _definite(mul(*rest) if value > 0 else negated(mul(*rest)))
        case Apply("neg", (Apply("mul", (scale, *rest)),)) if rational(scale):
            return _definite(mul(-scale, *rest))
        case Apply("neg", (Apply("pow", (base, power)),)) if power == -ONE:
            return _definite(negated(base))
        case Apply("pow", (base, power)) if power == -ONE:
            return _definite(base)
    return apply("succ", matrix, 0)
