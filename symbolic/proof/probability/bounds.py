"""The basic inequalities of probability. Each function says whether a term is never negative.

An expectation keeps an inequality that holds in every outcome; Markov's, Chebyshev's, Jensen's and
the union bound are all cases of that. Gibbs' inequality is log t ≥ 1 - 1/t, averaged.
"""

from collections.abc import Iterator
from itertools import combinations, product

from symbolic.numeric.chance.variables import parts
from symbolic.proof import inequalities
from symbolic.proof.probability.kernels import opaque
from symbolic.proof.probability.monomials import monomials, summed
from symbolic.proof.probability.reduction import Reduction, factors_of
from symbolic.proof.scalar import Facts
from symbolic.terms import (
    ONE,
    ZERO,
    Bind,
    Symbol,
    Term,
    add,
    apply,
    exp,
    is_name,
    is_op,
    mul,
    occurs,
    replaced,
    substitute,
)
from symbolic.terms.calculus import slope
from symbolic.terms.domains import bounds, domain
from symbolic.terms.operations import NEGATED, ORDERS

_MOST_EVENTS = 6


def _expectations(term: Term) -> Iterator[Term]:
    """The outermost ones."""
    if is_op(term, "expectation"):
        yield term
    elif not isinstance(term, Bind):
        yield from (node for arg in term.args for node in _expectations(arg))


def holds_in_every_outcome(gap: Term, reduction: Reduction) -> bool:
    """For a reduced `gap` that is the expectation of one function, with means as constants."""
    found = list(dict.fromkeys(_expectations(gap)))
    nodes = [node for mean in found for node in mean.args[0].walk()]
    is_nested = any(is_op(n, "given") or reduction.densities.is_joint(n) for n in nodes)
    if not found or is_nested or reduction.is_random(gap) or any(parts(x)[1] for x in found):
        return False
    names = sorted(reduction.names(*(node.args[0] for node in found)), key=repr)
    letters: dict[Term, Term] = {x: Symbol(f"<outcome {place}>") for place, x in enumerate(names)}
    means = {x: opaque(reduction.mean(x, []), reduction) for x in names}
    plain = [replaced(bound, letters) for fact in reduction.plain for bound in bounds(fact)]
    centre: dict[Term, Term] = {letters[x]: means[x] for x in names}
    # A mean lies in any interval that its variable does.
    ranges = [c for c in plain if is_op(c, *ORDERS) and sum(x in centre for x in c.walk()) == 1]
    ranges = [c for c in ranges if not centre.keys().isdisjoint(c.args)]
    box = reduction.facts.assuming(*ranges, *(substitute(c, centre) for c in ranges))
    facts = box.assuming(*plain)
    for averaged in found, [node for node in found if not is_name(node.args[0])]:
        holes = {node: Symbol(f"<mean {place}>") for place, node in enumerate(averaged)}
        outer = opaque(replaced(gap, dict(holes)), reduction)
        if holes and _is_linear(outer, list(holes.values()), facts):
            bodies = {hole: opaque(node.args[0], reduction) for node, hole in holes.items()}
            inner = {hole: replaced(body, letters) for hole, body in bodies.items()}
            if _is_above_a_tangent(outer, inner, centre, facts, box):
                return True
    return False


def _is_linear(term: Term, holes: list[Symbol], facts: Facts) -> bool:
    for hole in holes:
        line = facts.polynomial(term, hole)
        if line is None or len(line) > 2 or any(occurs(h, x) for h in holes for x in line[1:]):
            return False
    return True


def _is_above_a_tangent(
    outer: Term, inner: dict[Symbol, Term], centre: dict[Term, Term], facts: Facts, box: Facts
) -> bool:
    """Any multiple of X - E[X] has mean zero, so it may be taken off first."""
    function = substitute(outer, dict(inner.items()))
    rough = ("indicator", "abs", "max", "min", "cases")
    smooth = {h: ZERO if any(is_op(n, *rough) for n in b.walk()) else b for h, b in inner.items()}
    curve = substitute(outer, dict(smooth.items()))
    tangent = add(*(substitute(slope(curve, x), centre) * (x - m) for x, m in centre.items()))
    # Convexity must hold between the outcomes too, so no pole may lie in the `box` around them.
    poles = (c for c in domain(function) if is_op(c, "!=") and any(occurs(x, c) for x in centre))
    is_whole = curve == function and all(map(box.follows, poles))
    if is_whole and inequalities.convex(function, list(centre), box):
        return inequalities.holds(apply(">=", substitute(function, centre), 0), facts)
    return any(_in_each_case(each, facts) for each in (function - tangent, function))


def _in_each_case(function: Term, facts: Facts) -> bool:
    events = list(dict.fromkeys(node for node in function.walk() if is_op(node, "indicator")))
    if len(events) > _MOST_EVENTS:
        return False
    for values in product((ONE, ZERO), repeat=len(events)):
        conditions = [
            event.args[0] if value == ONE else _negated(event.args[0])
            for event, value in zip(events, values, strict=True)
        ]
        squares = (
            c.map(lambda side: side**2)
            for c in conditions
            if is_op(c, *ORDERS) and all(map(facts.nonnegative, c.args))
        )
        case = facts.assuming(*conditions, *squares)
        here = replaced(function, dict(zip(events, values, strict=True)))
        if not (case.impossible() or inequalities.holds(apply(">=", here, 0), case)):
            return False
    return True


def _negated(condition: Term) -> Term:
    op = getattr(condition, "op", "")
    return apply(NEGATED[op], *condition.args) if op in NEGATED else apply("not", condition)


def known_bounds(gap: Term, reduction: Reduction) -> Iterator[Term]:
    """Reduced terms that are never negative, about the expectations in a reduced `gap`."""
    found = list(dict.fromkeys(_expectations(gap)))
    for node in found:
        atoms = factors_of(node)
        if reduction.facts.nonnegative(node.args[0]):
            yield node
        if all(is_op(atom, "indicator") for atom in atoms):
            for place in range(len(atoms)):
                yield (
                    reduction.mean(mul(*atoms[:place], *atoms[place + 1 :]), parts(node)[1]) - node
                )
    for given in dict.fromkeys(tuple(parts(node)[1]) for node in found):
        atoms = list(
            dict.fromkeys(a for n in found if tuple(parts(n)[1]) == given for a in factors_of(n))
        )

        def mean(term: Term, given: tuple[Term, ...] = given) -> Term:
            return reduction.mean(term, given)

        def covariance(a: Term, b: Term) -> Term:
            return mean(a * b) - mean(a) * mean(b)

        for atom in atoms[:4]:
            yield covariance(atom, atom)
        for atom in atoms[:4]:
            if is_op(atom, "expectation"):  # the mean of a conditional variance
                yield mean(atom.args[0] ** 2 - atom * atom)
        for a, b in combinations(atoms[:4], 2):
            yield covariance(a, a) * covariance(b, b) - covariance(a, b) ** 2
            yield mean(a * a) * mean(b * b) - mean(a * b) ** 2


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
    totals = (summed(sums, weight), summed(sums, weight * exp(-facts.expanded(level))))
    return facts.positive(weight) and all(
        facts.equal(opaque(reduction.total(total), reduction), ONE) for total in totals
    )
