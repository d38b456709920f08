"""Solving y = g(x) for x, and finding the set of y that g reaches.

A solution counts only if putting g(x) into it gives x back, which also shows that g is one to one.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from symbolic.derive.legendre.charts import Chart, sized, unused
from symbolic.derive.legendre.regions import reached
from symbolic.proof import Effort, decide, holds, matrices, sums
from symbolic.proof.verdict import weakest
from symbolic.solve import solutions
from symbolic.solve.undoing import undone
from symbolic.terms import (
    Claim,
    Definition,
    Scope,
    Shapes,
    Term,
    UnsupportedError,
    apply,
    equation,
    has,
    is_op,
    occurs,
    stem,
)
from symbolic.terms.entries import put
from symbolic.tidy import SignedMask, collect, simplify


class Inverse(NamedTuple):
    chart: Chart  # the y, and where they lie
    values: tuple[Term, ...]  # the x, in terms of the y


class Rebased(NamedTuple):
    """A chart's scope in which a matrix such as M - yy', known to be definite, has a name C.

    Matrix algebra is at its best on names, so M is defined as C + yy'.
    """

    scope: Scope
    meanings: dict[Term, Term]
    original: Scope

    def simplify(self, term: Term) -> Term:
        plain = simplify(self.scope.unfold(term), Scope(self.scope.assumptions))
        return collect(put(plain, self.meanings), self.original)


def rebased(chart: Chart) -> Rebased:
    shapes = Shapes(chart.setting)
    for condition, name in product(chart.domain, chart.names):
        matrix = condition.args[0]
        is_compound = is_op(condition, "succ") and matrix not in (name, -name)
        if not is_compound or shapes.of(name) != shapes.of(matrix):
            continue
        c = unused("C", chart.scope.assumptions)
        if meaning := undone(matrix, c, name, shapes):
            others = [fact for fact in chart.scope.facts() if not occurs(name, fact)]
            known = (*others, sized(c, *shapes.of(name)), apply("succ", c, 0))
            return Rebased(Scope(known, (Definition(name, meaning),)), {c: matrix}, chart.scope)
    return Rebased(chart.scope, {}, chart.scope)


def inverted(
    values: Sequence[Term], chart: Chart, dual: Chart, guess: Sequence[Term] | None = None
) -> Inverse | None:
    """The inverse of the map from `chart` that has these values, named as in `dual`."""
    for candidate in [guess] if guess else _candidates(values, chart, dual):
        back = zip(candidate, chart.names, strict=True)
        claims = [Claim(dual.put(term, values), "=", name, chart.scope) for term, name in back]
        # A root may be right on one side of a point only, which a glance would miss.
        effort = Effort.SEARCH if has(["abs", "sqrt"], *candidate) else Effort.GLANCE
        verdict = weakest(decide(claim, effort) for claim in claims)
        if holds(verdict):
            region = dual._replace(domain=reached(candidate, values, chart, dual))
            return Inverse(region, tuple(rebased(region).simplify(term) for term in candidate))
    return None


def _candidates(values: Sequence[Term], chart: Chart, dual: Chart) -> Iterator[Sequence[Term]]:
    scope = dual.setting.assuming(*chart.domain)
    with suppress(UnsupportedError):
        if found := _by_undoing([*zip(values, dual.names, strict=True)], chart, scope):
            yield [found[name] for name in chart.names]
        if chart.is_plain:
            yield from _solutions([*map(equation, values, dual.names)], chart.names, scope)
        elif chart.running and len(values) == 1:
            yield from _of_family(values[0], chart, dual)


def _solutions(equations: list[Term], names: Sequence[Term], scope: Scope) -> list[list[Term]]:
    found = solutions(equations, names, scope, may_guess=True) or []
    return [[solution[name] for name in names] for solution in found]


def _of_family(value: Term, chart: Chart, dual: Chart) -> Iterator[list[Term]]:
    """Solves for x_k with the sums held fixed, and then for the sums."""
    mask = SignedMask(chart.scope, simplify)
    masked = mask.on(value)
    held = {symbol: part for symbol, part in mask.parts.items() if occurs(symbol, masked)}
    with_numbers = mask.scope().assuming(*dual.scope.assumptions)
    for (entry,) in _solutions([equation(masked, dual.names[0])], chart.names, with_numbers):
        others = SignedMask(dual.scope, simplify, *mask.parts)
        again = (
            sums.canonical(simplify(chart.put(part, [entry]), dual.scope), dual.scope)
            for part in held.values()
        )
        equations = [*map(equation, map(others.on, again), held)]
        for totals in _solutions(equations, [*held], dual.scope):
            yield [others.restore(put(entry, dict(zip(held, totals, strict=True))))]


def _by_undoing(
    equations: list[tuple[Term, Term]], chart: Chart, scope: Scope
) -> dict[Term, Term] | None:
    """One unknown at a time, from the first equation in which one stands once."""
    shapes = Shapes(scope)
    simplified = matrices.canonical if shapes.declared else simplify
    for (left, right), name in product(equations, chart.names):
        is_alone = not chart.is_family(name) or [*left.walk()].count(stem(name)) == 1
        if is_alone and (value := undone(left, right, name, shapes)):
            others = (pair for pair in equations if pair != (left, right))
            rest = [(simplified(put(a, {name: value}), scope), b) for a, b in others]
            found = _by_undoing(rest, chart, scope)
            return None if found is None else {name: put(value, found)} | found
    return None if equations else {}
