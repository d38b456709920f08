"""Solving y = g(x) for x, and finding the set of y that g reaches.

Candidates come from undoing operations one at a time, and from SymPy. One counts only if putting
g(x) into it gives x back, which also shows that g is one to one.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from symbolic import algebra
from symbolic.derive.forms import Masks, is_op, neat, negated, polished, put
from symbolic.derive.legendre.charts import Chart, sized, unused
from symbolic.derive.legendre.regions import reached
from symbolic.proof import Effort, Status, decide_chain, matrices, sums
from symbolic.terms import (
    ONE,
    Apply,
    Claim,
    Definition,
    Scope,
    Shapes,
    Symbol,
    Term,
    UnsupportedError,
    add,
    apply,
    exp,
    log,
    mul,
    occurs,
    operands,
    rational,
    stem,
)

_SECONDS = 3.0
_UNDOING = {"exp": log, "log": exp}
_NAMED_INVERSES = {"sinh": "arsinh", "tanh": "artanh", "sigmoid": "logit"}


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
        return polished(
            put(neat(self.scope.unfold(term), Scope(self.scope.assumptions)), self.meanings)
        )


def rebased(chart: Chart) -> Rebased:
    shapes = Shapes(chart.setting)
    for condition, name in product(chart.domain, chart.names):
        matrix = condition.args[0]
        is_compound = is_op(condition, "succ") and matrix not in (name, -name)
        if (
            is_compound
            and [*matrix.walk()].count(name) == 1
            and shapes.of(name) == shapes.of(matrix)
        ):
            c = unused("C", chart.scope.assumptions)
            others = [fact for fact in chart.scope.facts() if not occurs(name, fact)]
            known = (*others, sized(c, *shapes.of(name)), apply("succ", c, 0))
            return Rebased(
                Scope(known, (Definition(name, _undone(matrix, c, name, shapes)),)), {c: matrix}
            )
    return Rebased(chart.scope, {})


def inverted(
    values: Sequence[Term], chart: Chart, dual: Chart, guess: Sequence[Term] | None = None
) -> Inverse | None:
    """The inverse of the map from `chart` that has these values, named as in `dual`."""
    for candidate in [guess] if guess else _candidates(values, chart, dual):
        back = zip(candidate, chart.names, strict=True)
        claims = [Claim(dual.put(term, values), "=", name, chart.scope) for term, name in back]
        verdict = decide_chain(claims, Effort.GLANCE)
        if verdict.status in (Status.AGREES, Status.PROVED):
            region = dual._replace(domain=reached(candidate, values, chart, dual))
            return Inverse(region, tuple(rebased(region).neat(term) for term in candidate))
    return None


def _candidates(values: Sequence[Term], chart: Chart, dual: Chart) -> Iterator[Sequence[Term]]:
    with suppress(UnsupportedError):
        yield _by_undoing(values, chart, dual)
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


def _by_undoing(values: Sequence[Term], chart: Chart, dual: Chart) -> list[Term]:
    """Eliminates one unknown at a time, from an equation in which it stands once."""
    scope = dual.setting.assuming(*chart.domain)
    shapes = Shapes(scope)
    equations, found = [*zip(values, dual.names, strict=True)], dict[Term, Term]()
    while equations:
        lone = [
            (equation, name)
            for equation in equations
            for name in chart.names
            if [*equation[0].walk()].count(name) == 1
            and (not chart.is_family(name) or [*equation[0].walk()].count(stem(name)) == 1)
        ]
        if not lone:
            raise UnsupportedError("no unknown stands alone")
        equation, name = lone[0]
        step = {name: _undone(*equation, name, shapes)}
        equations.remove(equation)
        tidy = matrices.canonical if shapes.declared else neat
        equations = [(tidy(put(left, step), scope), right) for left, right in equations]
        found = {known: put(value, step) for known, value in found.items()} | step
    return [found[name] for name in chart.names]


def _undone(left: Term, right: Term, name: Term, shapes: Shapes) -> Term:
    """Solves left = right for a name that stands once in `left`."""
    if left == name:
        return right
    op = left.op if isinstance(left, Apply) else ""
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
    elif op == "pow":
        right = log(right) / log(before[0]) if place else _root(right, after[0])
    elif op in _UNDOING:
        right = _UNDOING[op](right)
    elif op == "sqrt":
        right = right**2
    elif op in _NAMED_INVERSES:
        right = apply(_NAMED_INVERSES[op], right)
    else:
        raise UnsupportedError(f"{op} has no inverse")
    return _undone(inner, right, name, shapes)


def _root(term: Term, power: Term) -> Term:
    value = rational(power)
    if value is not None and value > 1 and value % 2 == 1:
        return apply("root", term, power)
    return term**-ONE if value == -1 else term ** (1 / power)


def _reciprocal(term: Term, shapes: Shapes) -> Term:
    rows, columns = shapes.of(term)
    if rows != columns:
        raise UnsupportedError("only a square matrix has an inverse")
    return 1 / term if rows == ONE else term**-ONE
