"""Shannon's inequalities: what follows from every conditional entropy and information being ≥ 0.

A linear form in joint entropies is such a consequence if it is a non-negative combination of the
elemental ones (Yeung), which an exact linear programme decides. Entropies here are discrete.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import chain, combinations, product

from flint import fmpq

from symbolic.numeric import exact
from symbolic.proof.probability.families import may_coincide
from symbolic.proof.probability.reduction import Reduction
from symbolic.terms import Dummy, Term, has_binder, is_name, is_op, rational, substitute
from symbolic.terms.chance import parts

Form = Mapping[frozenset[Term], Fraction | int]  # the coefficient of each joint entropy

_MOST_VARIABLES = 5


def is_nonnegative(term: Term, reduction: Reduction) -> bool:
    form = _form(term, reduction)
    if form is None or reduction.variables.laws:
        return False
    vanishing = list(_assumed(reduction))
    for formula in {x for each in (form, *vanishing) for x in chain(*each) if not is_name(x)}:
        # A function of some variables has no entropy beyond theirs.
        vanishing.append(_information([formula], [formula], [*reduction.names(formula)]))
    names = sorted({x for each in (form, *vanishing) for x in chain(*each)}, key=repr)
    if len(names) > _MOST_VARIABLES:
        return False
    opposite = [{group: -weight for group, weight in each.items()} for each in vanishing]
    forms = [*_elemental(names), *vanishing, *opposite]
    subsets = [frozenset(g) for n in range(len(names)) for g in combinations(names, n + 1)]
    return _is_in_cone([[exact(f.get(g, 0)) for f in (*forms, form)] for g in subsets])


def _assumed(reduction: Reduction) -> Iterator[Form]:
    """Forms that are zero. "X_i ⊥ X_j" is left out, as it says nothing where i = j."""
    for groups, given in reduction.independences.stated:
        for place, group in enumerate(groups[:-1]):
            others = [*chain(*groups[place + 1 :])]
            if not any(may_coincide(*pair) for pair in product(group, others)):
                yield _information(group, others, given)
    for fact in reduction.variables.scope.facts("="):
        yield _form(fact.args[0] - fact.args[1], reduction) or {}


def _form(term: Term, reduction: Reduction) -> Form | None:
    entropies = [node for node in term.walk() if is_op(node, "entropy")]
    if not entropies or any(parts(node)[1] or has_binder(node) for node in entropies):
        return None
    symbols = {node: Dummy("entropy", place) for place, node in enumerate(entropies)}
    groups: dict[Term, frozenset[Term]] = {s: frozenset(node.args) for node, s in symbols.items()}
    form = defaultdict[frozenset[Term], Fraction](Fraction)
    for weight, powers in reduction.facts.products(substitute(term, symbols)):
        if len(powers) != 1 or powers[0][0] not in groups or rational(powers[0][1]) != 1:
            return None
        form[groups[powers[0][0]]] += weight
    return form


def _information(first: Sequence[Term], second: Sequence[Term], given: Sequence[Term]) -> Form:
    weights: Counter[frozenset[Term]] = Counter()
    for sign, group in (1, first), (1, second), (-1, (*first, *second)), (-1, ()):
        weights[frozenset((*group, *given))] += sign
    return {group: weight for group, weight in weights.items() if group}


def _elemental(names: list[Term]) -> Iterator[Form]:
    for name in names:
        yield _information([name], [name], [other for other in names if other != name])
    for a, b in combinations(names, 2):
        rest = [name for name in names if name not in (a, b)]
        for count in range(len(rest) + 1):
            yield from (_information([a], [b], given) for given in combinations(rest, count))


def _is_in_cone(rows: list[list[fmpq]]) -> bool:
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
