"""Shannon's inequalities: what follows from every conditional entropy and information being ≥ 0.

A linear form in joint entropies is such a consequence if it is a non-negative combination of the
elemental ones (Yeung), which an exact linear programme decides. Entropies here are discrete.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations

from symbolic.numeric.chance.variables import parts
from symbolic.proof.probability.reduction import Reduction
from symbolic.terms import Symbol, Term, is_name, is_op, rational, substitute

Form = dict[frozenset[Term], Fraction]  # the coefficient of each joint entropy

_MOST_VARIABLES = 5


def is_nonnegative(term: Term, reduction: Reduction) -> bool:
    form = _form(term, reduction)
    if form is None or reduction.variables.laws:
        return False
    vanishing = []
    for groups, given in reduction.independences.stated:
        for place, group in enumerate(groups[:-1]):
            others = [name for other in groups[place + 1 :] for name in other]
            vanishing.append(_information(group, others, list(given)))
    for fact in reduction.variables.scope.facts("="):
        vanishing.append(_form(fact.args[0] - fact.args[1], reduction) or {})
    names = sorted(
        {name for each in (form, *vanishing) for group in each for name in group}, key=repr
    )
    if len(names) > _MOST_VARIABLES or any(
        isinstance(i, Symbol) for n in names for i in n.args[1:]
    ):
        return False
    opposite = [{group: -weight for group, weight in each.items()} for each in vanishing]
    forms = [*_elemental(names), *vanishing, *opposite]
    subsets = [frozenset(g) for size in range(len(names)) for g in combinations(names, size + 1)]
    return _is_in_cone([[Fraction(f.get(g, 0)) for f in (*forms, form)] for g in subsets])


def _form(term: Term, reduction: Reduction) -> Form | None:
    entropies = [node for node in term.walk() if is_op(node, "entropy")]
    if not entropies or any(parts(n)[1] or not all(map(is_name, n.args)) for n in entropies):
        return None
    symbols = {node: Symbol(f"<entropy {place}>") for place, node in enumerate(entropies)}
    groups: dict[Term, frozenset[Term]] = {s: frozenset(node.args) for node, s in symbols.items()}
    form: Form = {}
    for weight, powers in reduction.facts.products(substitute(term, symbols)):
        if len(powers) != 1 or powers[0][0] not in groups or rational(powers[0][1]) != 1:
            return None
        group = groups[powers[0][0]]
        form[group] = form.get(group, Fraction(0)) + weight
    return form


def _information(first: Sequence[Term], second: Sequence[Term], given: Sequence[Term]) -> Form:
    weights: Counter[frozenset[Term]] = Counter()
    for sign, group in (1, first), (1, second), (-1, (*first, *second)), (-1, ()):
        weights[frozenset((*group, *given))] += sign
    return {group: Fraction(weight) for group, weight in weights.items() if group}


def _elemental(names: list[Term]) -> Iterator[Form]:
    for name in names:
        yield _information([name], [name], [other for other in names if other != name])
    for a, b in combinations(names, 2):
        rest = [name for name in names if name not in (a, b)]
        for size in range(len(rest) + 1):
            yield from (_information([a], [b], given) for given in combinations(rest, size))


def _is_in_cone(rows: list[list[Fraction]]) -> bool:
    """Is the last column a non-negative combination of the others? Phase one, by Bland's rule."""
    rows = [row if row[-1] >= 0 else [-x for x in row] for row in rows]
    width = len(rows[0]) - 1 if rows else 0
    basis = [width + place for place in range(len(rows))]
    while True:
        artificial = [row for row, column in zip(rows, basis, strict=True) if column >= width]
        if not any(row[-1] for row in artificial):
            return True
        column = next((j for j in range(width) if sum(row[j] for row in artificial) > 0), None)
        if column is None:
            return False
        ratios = (
            (row[-1] / row[column], basis[i], i) for i, row in enumerate(rows) if row[column] > 0
        )
        place = min(ratios)[2]
        pivot = [x / rows[place][column] for x in rows[place]]
        rows = [
            [x - r[column] * y for x, y in zip(r, pivot, strict=True)] if r[column] else r
            for r in rows
        ]
        rows[place], basis[place] = pivot, column
