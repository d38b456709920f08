"""Solving y = g(x) for x, and finding the set of y that g reaches.

Candidates come from isolating one unknown at a time, and from SymPy. One counts only if putting
g(x) into it gives x back, which also shows that g is one to one.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from symbolic.backends import algebra
from symbolic.derive.forms import Masks, neat, polished, put
from symbolic.derive.legendre.charts import Chart, sized, unused
from symbolic.derive.legendre.regions import reached
from symbolic.proof import Effort, decide_chain, holds, matrices, sums
from symbolic.proof.isolation import candidates
from symbolic.terms import (
    ONE,
    Claim,
    Definition,
    Scope,
    Shapes,
    Symbol,
    Term,
    UnsupportedError,
    add,
    apply,
    is_op,
    mul,
    negated,
    occurs,
    op_of,
    operands,
    stem,
)

_SECONDS = 3.0


class Inverse(NamedTuple):
    chart: Chart  # the y, and where they lie
    values: tuple[Term, ...]  # the x, in terms of the y


class Rebased(NamedTuple):
    """A chart's scope in which a matrix such as M - yy', known to be definite, has a name C.

    Matrix algebra is at its best on names, so M is defined as C + yy'.
    """

    scope: Scope
    meanings: dict[Term, Term]

    def neat(self, term: Term) -> Term:
        plain = neat(self.scope.unfold(term), Scope(self.scope.assumptions))
        return polished(put(plain, self.meanings))


def rebased(chart: Chart) -> Rebased:
    shapes = Shapes(chart.setting)
    for condition, name in product(chart.domain, chart.names):
        matrix = condition.args[0]
        is_compound = is_op(condition, "succ") and matrix not in (name, -name)
        is_alone = [*matrix.walk()].count(name) == 1
        if is_compound and is_alone and shapes.of(name) == shapes.of(matrix):
            c = unused("C", chart.scope.assumptions)
            others = [fact for fact in chart.scope.facts() if not occurs(name, fact)]
            known = (*others, sized(c, *shapes.of(name)), apply("succ", c, 0))
            meaning = Definition(name, _undone(matrix, c, name, shapes))
            return Rebased(Scope(known, (meaning,)), {c: matrix})
    return Rebased(chart.scope, {})


def inverted(
    values: Sequence[Term], chart: Chart, dual: Chart, guess: Sequence[Term] | None = None
) -> Inverse | None:
    """The inverse of the map from `chart` that has these values, named as in `dual`."""
    for candidate in [guess] if guess else _candidates(values, chart, dual):
        back = zip(candidate, chart.names, strict=True)
        claims = [Claim(dual.put(term, values), "=", name, chart.scope) for term, name in back]
        verdict = decide_chain(claims, Effort.GLANCE)
        if holds(verdict):
            region = dual._replace(domain=reached(candidate, values, chart, dual))
            return Inverse(region, tuple(rebased(region).neat(term) for term in candidate))
    return None


def _candidates(values: Sequence[Term], chart: Chart, dual: Chart) -> Iterator[Sequence[Term]]:
    with suppress(UnsupportedError):
        scope = dual.setting.assuming(*chart.domain)
        for found in _eliminated([*zip(values, dual.names, strict=True)], chart, scope):
            if len(found) == len(chart.names):
                yield [found[name] for name in chart.names]
    with suppress(UnsupportedError):
        if chart.is_plain:
            gaps = [value - name for value, name in zip(values, dual.names, strict=True)]
            yield from _solutions(gaps, chart.names, dual.scope)
        elif chart.running and len(values) == 1:
            yield from _of_family(values[0], chart, dual)


def _solutions(gaps: list[Term], names: Sequence[Term], scope: Scope) -> Iterator[list[Term]]:
    for found in algebra.solve(gaps, names, scope, seconds=_SECONDS):
        if all(name in found for name in names):
            yield [found[name] for name in names]


def _of_family(value: Term, chart: Chart, dual: Chart) -> Iterator[list[Term]]:
    """Solves for x_k with the sums held fixed, and then for the sums."""
    masks = Masks(chart.scope, neat)
    masked = masks.on(value)
    held = {symbol: part for symbol, part in masks.parts.items() if occurs(symbol, masked)}
    with_numbers = masks.scope().assuming(*dual.scope.assumptions)
    unknown = Symbol("z_{entry}")
    masked = put(masked, {chart.names[0]: unknown})
    for (entry,) in _solutions([masked - dual.names[0]], [unknown], with_numbers):
        others = Masks(dual.scope, neat, first=len(masks.parts))
        again = (
            sums.canonical(neat(chart.put(part, [entry]), dual.scope), dual.scope)
            for part in held.values()
        )
        gaps = [others.on(total) - symbol for total, symbol in zip(again, held, strict=True)]
        for totals in _solutions(gaps, [*held], dual.scope) if held else [[]]:
            yield [others.off(put(entry, dict(zip(held, totals, strict=True))))]


def _eliminated(
    equations: list[tuple[Term, Term]], chart: Chart, scope: Scope
) -> Iterator[dict[Term, Term]]:
    """One unknown at a time, from the first equation in which one can be isolated."""
    if not equations:
        yield {}
    shapes = Shapes(scope)
    tidy = matrices.canonical if shapes.declared else neat
    for equation, name in product(equations, chart.names):
        if not (values := _isolated(*equation, name, chart, shapes)):
            continue
        for value in values:
            others = (each for each in equations if each is not equation)
            rest = [(tidy(put(left, {name: value}), scope), right) for left, right in others]
            for found in _eliminated(rest, chart, scope):
                yield {name: put(value, found)} | found
        return


def _isolated(left: Term, right: Term, name: Term, chart: Chart, shapes: Shapes) -> list[Term]:
    nodes = [*left.walk()]
    if chart.is_family(name) and nodes.count(stem(name)) > nodes.count(name):
        return []  # other entries stand in it too
    if shapes.declared:
        return [_undone(left, right, name, shapes)] if nodes.count(name) == 1 else []
    return (candidates(left, right, name) if name in nodes else None) or []


def _undone(left: Term, right: Term, name: Term, shapes: Shapes) -> Term:
    """Solves left = right for a vector or a matrix that stands once in `left`."""
    if left == name:
        return right
    op = op_of(left)
    parts = operands(left, op) if op in ("add", "mul") else left.args
    place = next(place for place, part in enumerate(parts) if occurs(name, part))
    inner, before, after = parts[place], parts[:place], parts[place + 1 :]
    if op == "add":
        right = add(right, *(negated(part) for part in (*before, *after)))
    elif op == "neg":
        right = negated(right)
    elif op == "mul":
        right = mul(*(_reciprocal(part, shapes) for part in before[::-1]), right)
        right = mul(right, *(_reciprocal(part, shapes) for part in after[::-1]))
    elif op == "div":
        right = before[0] / right if place else mul(after[0], right)
    elif op == "pow" and after == (-ONE,):
        right **= -ONE
    else:
        raise UnsupportedError(f"{op} has no inverse")
    return _undone(inner, right, name, shapes)


def _reciprocal(term: Term, shapes: Shapes) -> Term:
    rows, columns = shapes.of(term)
    if rows != columns:
        raise UnsupportedError("only a square matrix has an inverse")
    return 1 / term if rows == ONE else term**-ONE
