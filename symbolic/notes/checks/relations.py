"""Deciding a claim as its relation is meant in notes: up to rounding, or as a step in solving."""

from symbolic.notes.checks.probe import Probe
from symbolic.proof import Effort, Status, Verdict, decide, holds
from symbolic.proof.relations.rounding import up_to_rounding
from symbolic.proof.solutions import follows
from symbolic.terms import Claim, Shapes, UnsatisfiableError, op_of
from symbolic.terms.calculus import differentiated


def probed(claim: Claim) -> Verdict:
    """A first impression, as cheap as can be had."""
    if not Probe.suits(claim):
        return decided(claim, Effort.GLANCE)
    return Probe(claim).verdict


def decided(claim: Claim, effort: Effort) -> Verdict:
    try:
        if claim.relation == "implies":
            return _same_solutions(claim, effort)
        return up_to_rounding(claim, decide, effort)
    except UnsatisfiableError as error:
        return Verdict(Status.UNCHECKED, reason=str(error))


def _quickly(claim: Claim, effort: Effort) -> Verdict:
    if next(claim.scope.facts("="), None):  # solving numerically at every point is too slow
        return Verdict(Status.UNCHECKED, reason="the equation before it could not be solved")
    return decided(claim, effort) if effort > Effort.GLANCE else probed(claim)


def _same_solutions(claim: Claim, effort: Effort) -> Verdict:
    """Notes may drop an unwanted root, or square both sides: either direction will do."""
    shapes = Shapes(claim.scope)
    claim = claim._replace(
        left=differentiated(claim.left, shapes), right=differentiated(claim.right, shapes)
    )
    (a, b), (c, d) = claim.left.args, claim.right.args
    if op_of(claim.left) == op_of(claim.right) == "=":
        for moved in (c - d, d - c):
            verdict = Probe(same := Claim(a - b, "=", moved, claim.scope)).verdict
            if holds(verdict):
                return decide(same, effort) if effort else verdict
    forward = follows([claim.left], claim.right, claim.scope, effort, _quickly)
    if holds(forward):
        return forward
    if holds(probed(Claim(a, "=", b, claim.scope))):  # anything satisfies an identity
        return forward
    backward = follows([claim.right], claim.left, claim.scope, effort, _quickly)
    if holds(backward):
        return Verdict(Status.AGREES, "substitution", "it satisfies the equation before it")
    return forward if forward.status == Status.REFUTED else backward
