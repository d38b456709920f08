"""A claim about chance becomes one about moments and joint densities, for the other methods."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import product

from symbolic.numeric.chance.notation import spelt
from symbolic.proof import methods
from symbolic.proof.probability import shannon
from symbolic.proof.probability.kernels import opaque
from symbolic.proof.probability.reduction import Reduction, plain_facts
from symbolic.proof.verdict import Proof, Step
from symbolic.terms import (
    ZERO,
    Claim,
    Scope,
    Term,
    UnsupportedError,
    apply,
    has,
    has_chance,
    is_op,
    operands,
    stem,
    walk,
)
from symbolic.terms.laws import law_of
from symbolic.terms.operations import JUMPS
from symbolic.terms.sorts.variables import Variables


def prove(claim: Claim) -> Proof | None:
    """
    >>> from symbolic.terms import Symbol
    >>> X, a = Symbol("X"), Symbol("a")
    >>> prove(Claim(apply("variance", a * X), "=", a**2 * apply("variance", X))).method
    'reduction to moments'
    >>> prove(Claim(apply("variance", a * X), "=", a * apply("variance", X)))
    """
    with suppress(UnsupportedError):
        (left, right), _, variables = spelt((claim.left, claim.right), claim.scope)
        plain = Claim(left, claim.relation, right)
        if proof := _in_moments(plain, variables):
            constants = {*claim.condition.free} - variables.random.keys()
            premises = (premise for premise in proof.premises if {*premise.free} <= constants)
            steps = Step(plain.condition, "as means"), Step(claim.condition, proof.method)
            return Proof(proof.method, (), tuple(premises), steps)
    return None


def _in_moments(claim: Claim, variables: Variables) -> Proof | None:
    if not variables.random.keys().isdisjoint(map(stem, variables.shapes.declared)):
        return _of_vectors(claim, variables)
    left, relation, right, _ = claim
    reduction = Reduction((left, right), variables)
    if relation in ("<=", ">="):
        lower, upper = (left, right) if relation == "<=" else (right, left)
        pairs = product(_alternatives(lower), operands(upper, "min"))
        proofs = [_of_order(high - low, reduction) for low, high in pairs]
        return proofs[0] if all(proofs) else None
    return _by_reduction(claim, reduction) or _by_squeezing(claim, reduction)


def _alternatives(term: Term) -> tuple[Term, ...]:
    """What it is the largest of."""
    return (term.args[0], -term.args[0]) if is_op(term, "abs") else operands(term, "max")


def _valid(variables: Variables) -> list[Term]:
    laws = (law_of(fact.args[1]) for fact in variables.scope.facts("sim"))
    return [law.valid(*parameters) for law, parameters in filter(None, laws)]


def _of_vectors(claim: Claim, variables: Variables) -> Proof | None:
    from symbolic.proof.probability.vectors import VectorMoments

    moments = VectorMoments(variables)
    left, right = moments.of(claim.left), moments.of(claim.right)
    scope = Scope((*plain_facts(variables.scope), *_valid(variables), *moments.declared))
    proof = methods.prove(Claim(left, claim.relation, right, scope))
    return proof and proof._replace(method="reduction to moments")


def _by_reduction(claim: Claim, reduction: Reduction, *known: Term) -> Proof | None:
    """`known` are conditions that are already reduced."""
    sides = [opaque(reduction.of(side), reduction) for side in (claim.left, claim.right)]
    stated = []
    for fact in reduction.variables.scope.facts():
        with suppress(UnsupportedError):
            if has_chance(fact) and fact.op != "independent":
                stated.append(reduction.of(fact))
    joints = dict.fromkeys(filter(reduction.densities.is_joint, walk(*sides)))
    # An identity between positive densities holds, by continuity, wherever it is defined.
    is_continuous = claim.relation == "=" and not has(JUMPS, *sides)
    signs = (apply(">" if is_continuous else ">=", joint, 0) for joint in joints)
    facts = (opaque(fact, reduction) for fact in (*stated, *known))
    scope = Scope((*reduction.plain, *_valid(reduction.variables), *facts, *signs))
    proof = methods.prove(Claim(sides[0], claim.relation, sides[1], scope))
    unknowns = "joint probabilities" if reduction.densities.known else "moments"
    return proof and proof._replace(method=f"reduction to {unknowns}")


def _by_squeezing(claim: Claim, reduction: Reduction) -> Proof | None:
    gap = claim.left - claim.right
    if claim.relation == "=" and all(shannon.is_nonnegative(x, reduction) for x in (gap, -gap)):
        return Proof("Shannon's inequalities")
    return None


def _of_order(gap: Term, reduction: Reduction) -> Proof | None:
    """A proof that `gap` is never negative."""
    from symbolic.proof.probability import bounds, outcomes

    reduced = cache(lambda: reduction.of(gap))

    tests: dict[str, Callable[[], object]] = {
        "Shannon's inequalities": lambda: shannon.is_nonnegative(gap, reduction),
        "Gibbs' inequality": lambda: bounds.holds_by_gibbs(gap, reduction),
        "a bound in every outcome": lambda: outcomes.holds_in_every_outcome(reduced(), reduction),
        "bounds on moments": lambda: _by_known_bounds(gap, reduced(), reduction),
    }
    for method, test in tests.items():
        with suppress(UnsupportedError):
            if test():
                return Proof(method)
    return None


def _by_known_bounds(gap: Term, reduced: Term, reduction: Reduction) -> bool:
    from symbolic.proof.probability.bounds import known_bounds

    if any(map(reduction.densities.is_joint, reduced.walk())) and "log" in reduced.operations:
        return False
    known = list(known_bounds(reduced, reduction))
    if any(reduction.facts.value(opaque(reduced - bound, reduction)) == 0 for bound in known):
        return True
    facts = (apply(">=", bound, 0) for bound in known)
    return _by_reduction(Claim(gap, ">=", ZERO), reduction, *facts) is not None
