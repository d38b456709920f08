"""Proof by closed forms: carry out the integrals and sums, then prove what is left."""

from symbolic.proof import methods
from symbolic.proof.calculus.induction import by_induction
from symbolic.proof.calculus.rules import closed_form
from symbolic.proof.scalar import Facts
from symbolic.proof.verdict import Proof
from symbolic.terms import Claim, Term
from symbolic.terms.domains import domain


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
    left, right = (closed_form(side, facts, implied) for side in (claim.left, claim.right))
    has_changed = (left, right) != (claim.left, claim.right)
    if has_changed and (proof := methods.prove(replaced(claim, left, right, *implied))):
        return Proof("closed forms by rule", (*implied, *proof.conditions))
    if claim.relation == "=" and not facts.shapes.declared:
        return Proof("induction") if by_induction(claim.left - claim.right, facts) else None
    return None


def replaced(claim: Claim, left: Term, right: Term, *conditions: Term) -> Claim:
    """The claim between other sides, at the points where its own are defined."""
    scope = claim.scope.assuming(*conditions, *domain(claim.left), *domain(claim.right))
    return Claim(left, claim.relation, right, scope)
