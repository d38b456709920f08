"""Proof by closed forms: carry out the integrals and sums, then prove what is left."""

from collections.abc import Iterator
from contextlib import suppress

from symbolic.normal import Facts, under
from symbolic.normal.premises import is_about
from symbolic.numeric import Truth, precision
from symbolic.numeric.draws.sample import as_number
from symbolic.numeric.sampling import Style, points
from symbolic.proof import methods
from symbolic.proof.calculus.rules import Use, closed_form
from symbolic.proof.induction import by_upper_limit
from symbolic.proof.scalar import conditions
from symbolic.proof.search.divergence import stated_names
from symbolic.proof.verdict import LazySteps, Proof, Step
from symbolic.terms import (
    INFINITY,
    Bind,
    ChalkproofError,
    Claim,
    Scope,
    Term,
    free_symbols,
    is_op,
    substitute,
)
from symbolic.terms.domains import domain

_METHOD = "closed forms by rule"


def prove_by_rule(claim: Claim) -> Proof | None:
    """The proof's conditions are those without which a side would diverge.

    >>> from symbolic.terms import INFINITY, ZERO, Bind, Symbol
    >>> k, z = Symbol("k"), Symbol("z")
    >>> proof = prove_by_rule(Claim(Bind("sum", k, z**k, (ZERO, INFINITY)), "=", 1 / (1 - z)))
    >>> proof.method, len(proof.conditions)
    ('closed forms by rule', 1)
    """
    facts = Facts(claim.scope, claim.left, claim.right)
    implied: list[Term] = []
    uses: list[Use] = []
    left, right = (closed_form(side, facts, implied, uses) for side in (claim.left, claim.right))
    if any(_narrows(condition, claim.scope) for condition in implied):
        return None
    if left == right and left in (INFINITY, -INFINITY) and claim.relation == "=":
        return by_closed_forms(claim, uses, Proof(_METHOD))
    is_simpler = (left, right) != (claim.left, claim.right) and is_finite(left - right)
    simpler = restated(claim, left, right, *implied)
    if is_simpler and (proof := methods.prove(simpler)):
        # A closed form is defined wherever what it replaces is, so its domain is no condition.
        needed = (c for c in proof.conditions if c not in conditions(simpler))
        rest = proof._replace(method=_METHOD, conditions=(*implied, *needed))
        return by_closed_forms(claim, uses, rest)
    if claim.relation == "=" and not facts.shapes.declared:
        return by_upper_limit(claim, facts)
    return None


def by_closed_forms(claim: Claim, uses: list[Use], rest: Proof) -> Proof:
    """The proof of what was left of a claim, with the closed forms before it."""

    def steps() -> Iterator[Step]:
        for equation, facts, used in uses:
            rules = dict.fromkeys(name for name in used if isinstance(name, str))
            yield Step(under(claim, facts, equation), ", then ".join(rules))
        yield from rest.steps

    required = ((use.facts, c) for use in uses for c in use.used if isinstance(c, Term) and c.free)
    found = (under(claim, facts, condition) for facts, condition in dict.fromkeys(required))
    premises = dict.fromkeys((*(c for c in found if is_about(claim, c)), *rest.premises))
    return rest._replace(premises=tuple(premises), steps=LazySteps(steps))


def _narrows(condition: Term, scope: Scope) -> bool:
    """Would it cut into a range that is stated? s > a does for s > 0, and s a > 0 does not."""
    unstated = [name for name in condition.free if name not in stated_names(scope)]
    if len(unstated) in (0, len(condition.free)):
        return not unstated
    with precision(128), suppress(ChalkproofError):
        for point in points([condition], scope.assuming(condition), 1):
            fixed = substitute(condition, {name: as_number(point.value(name)) for name in unstated})
            others = points([fixed], scope, 12, [Style.SIMPLE, Style.WILD])
            return any(other.evaluator().truth(fixed) is Truth.FALSE for other in others)
    return False


def is_finite(term: Term) -> bool:
    """Infinity is no number to the normal form, so it may stand only at the end of a range."""
    if isinstance(term, Bind):
        return is_finite(term.body)
    return term != INFINITY and all(map(is_finite, term.args))


def restated(claim: Claim, left: Term, right: Term, *implied: Term) -> Claim:
    """The claim between other sides, at the points where its own are defined."""
    # As an assumption, a condition on one entry x_i would be taken to hold of them all.
    defined = (c for c in domain(claim.condition) if not any(map(has_letter_index, c.walk())))
    return Claim(left, claim.relation, right, claim.scope.assuming(*implied, *defined))


def has_letter_index(node: Term) -> bool:
    return is_op(node, "index") and bool(free_symbols(*node.args[1:]))
