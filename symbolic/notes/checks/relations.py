"""Deciding a claim as its relation is meant in notes: up to rounding, or as a step in solving."""

from symbolic.notes.checks.probe import Probe
from symbolic.proof import Effort, Status, Verdict, decide, holds
from symbolic.proof.relations.rounding import up_to_rounding
from symbolic.solve import Change, Comparison, SolutionSet
from symbolic.terms import Claim, Shapes, UnsatisfiableError
from symbolic.terms.calculus import differentiated


def probed(claim: Claim) -> Verdict:
    """A first impression, as cheap as can be had."""
    if not Probe.suits(claim):
        return decided(claim, Effort.GLANCE)
    return Probe(claim).verdict


def decided(claim: Claim, effort: Effort) -> Verdict:
    try:
        if claim.relation == "implies":
            return _either_way(claim, effort)
        return up_to_rounding(claim, decide, effort)
    except UnsatisfiableError as error:
        return Verdict(Status.UNCHECKED, reason=str(error))


def _quickly(claim: Claim, effort: Effort) -> Verdict:
    if next(claim.scope.facts("="), None):  # solving numerically at every point is too slow
        return Verdict(Status.UNCHECKED, reason="the equation before it could not be solved")
    return decided(claim, effort) if effort > Effort.GLANCE else probed(claim)


def compared(step: Claim, effort: Effort, allow: Change | None = None) -> Comparison:
    """What becomes of the solutions in a step from one equation to another."""
    before, after = (differentiated(side, Shapes(step.scope)) for side in (step.left, step.right))
    return SolutionSet(before, step.scope, effort, _quickly).compare(after, allow)


def _either_way(step: Claim, effort: Effort) -> Verdict:
    """Notes may drop an unwanted root, or square both sides: either direction will do."""
    forward = compared(step, effort, Change.GAINED).verdict
    left, right = step.left.args
    if holds(forward) or holds(probed(Claim(left, "=", right, step.scope))):
        return forward  # anything would satisfy an identity
    backward = compared(step, effort, Change.LOST).verdict
    if holds(backward):
        return Verdict(Status.AGREES, "substitution", "it satisfies the equation before it")
    return forward if forward.status == Status.REFUTED else backward
