"""Bounds that hold of any distribution.

The mean of a square, or of a product of things that are assumed not negative, is not negative.
Gibbs' inequality is log t ≥ 1 - 1/t, averaged.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations

from symbolic.proof.probability.kernels import expectations, opaque
from symbolic.proof.probability.monomials import monomials
from symbolic.proof.probability.reduction import Reduction
from symbolic.proof.sums.place import nested
from symbolic.terms import ONE, Apply, Term, add, exp, is_op, mul, operands
from symbolic.terms.chance import parts
from symbolic.terms.domains import bounds

_MOST_ATOMS = 4


def known_bounds(gap: Term, reduction: Reduction) -> Iterator[Term]:
    """Reduced terms that are never negative, about the expectations in a reduced `gap`."""
    factors: dict[tuple[Term, ...], list[Term]] = {}
    for node in expectations(gap):
        atoms, given = operands(node.args[0], "mul"), tuple(parts(node)[1])
        factors.setdefault(given, []).extend(atoms)
        if reduction.facts.nonnegative(node.args[0]):
            yield node
        if all(is_op(atom, "indicator") for atom in atoms):
            for fewer in combinations(atoms, len(atoms) - 1):
                yield reduction.mean(mul(*fewer), given) - node
    margins = list(_margins(reduction))[:_MOST_ATOMS]
    for given, found in factors.items():
        yield from (reduction.mean(a * b, given) for a, b in combinations([ONE, *margins], 2))
        yield from _of_squares(list(dict.fromkeys(found))[:_MOST_ATOMS], given, reduction)


def _margins(reduction: Reduction) -> Iterator[Term]:
    """The random quantities that are assumed not to be negative."""
    for fact in reduction.plain:
        for bound in filter(reduction.is_random, bounds(fact)):
            match bound:
                case Apply(">" | ">=", (high, low)) | Apply("<" | "<=", (low, high)):
                    yield high - low


def _of_squares(atoms: list[Term], given: Sequence[Term], reduction: Reduction) -> Iterator[Term]:
    """Variances, and the Cauchy-Schwarz inequality with and without the means taken off."""

    def mean(term: Term) -> Term:
        return reduction.mean(term, given)

    def covariance(a: Term, b: Term) -> Term:
        return mean(a * b) - mean(a) * mean(b)

    for atom in atoms:
        yield covariance(atom, atom)
        if is_op(atom, "expectation"):
            yield mean((atom.args[0] - atom) ** 2)
    for a, b in combinations(atoms, 2):
        yield covariance(a, a) * covariance(b, b) - covariance(a, b) ** 2
        yield mean(a * a) * mean(b * b) - mean(a * b) ** 2
        if is_op(a, "expectation") or is_op(b, "expectation"):
            yield mean((a - b) ** 2)  # no function of what is given predicts better


def holds_by_gibbs(gap: Term, reduction: Reduction) -> bool:
    """If the w sum to 1, and so do the w exp(-L), then the sum of w L is not negative."""
    densities = reduction.densities
    spelt = reduction.inside_sums(gap)
    terms = list(monomials(spelt, reduction.positive(spelt), densities.is_over_values))
    sums = max((term.sums for term in terms), key=len, default=())
    letters = [binder.variable for binder in sums]
    if not sums or any(term.sums and [s.variable for s in term.sums] != letters for term in terms):
        return False
    widest = next(term for term in terms if term.sums)
    weight = mul(*(x for x in widest.factors[1:] if "log" not in x.operations))
    level = add(*(mul(*t.factors) / (weight if t.sums else ONE) for t in terms))
    facts = reduction.positive(level * weight)
    totals = (nested(sums, weight), nested(sums, weight * exp(-facts.expanded(level))))
    return facts.positive(weight) and all(
        facts.equal(opaque(reduction.total(total), reduction), ONE) for total in totals
    )
