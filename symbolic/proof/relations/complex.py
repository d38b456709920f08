"""A claim about complex numbers is two claims, about their real and their imaginary parts."""

from symbolic.proof.verdict import Decider, Status, Verdict, described, holds, weakest
from symbolic.terms import ZERO, Claim, Scope
from symbolic.terms.complex import rectangular


def part_by_part(claim: Claim, decided: Decider) -> Verdict:
    """The assumptions, and the sides of anything but an equation, must come to real numbers."""
    scope = Scope(tuple(rectangular(fact).real for fact in claim.scope.assumptions))
    left, right = rectangular(claim.left), rectangular(claim.right)
    parts = {"real": (left.real, right.real), "imaginary": (left.imaginary, right.imaginary)}
    if left.imaginary == right.imaginary == ZERO:
        return _unless_undefined(decided(Claim(left.real, claim.relation, right.real, scope)))
    verdicts = []
    for name, (first, second) in parts.items():
        verdict = _unless_undefined(decided(Claim(first, claim.relation, second, scope)))
        verdicts.append(described(verdict, f"the left side's {name} part", "the right side's"))
        if not holds(verdict):
            break
    return weakest(verdicts)


def _unless_undefined(verdict: Verdict) -> Verdict:
    """The logarithm of -1 has no real value, but it has a complex one."""
    found = verdict.counterexample
    if found and "undefined" in (found.left, found.right):
        return Verdict(Status.UNCHECKED, reason="this use of complex numbers is not handled")
    return verdict
