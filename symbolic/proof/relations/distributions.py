"""The claim that a variable has a named law, tested by its first few moments."""

from symbolic.numeric.chance.laws import moment
from symbolic.proof.verdict import Decider, Status, Verdict, described, holds
from symbolic.terms import Claim, UnsupportedError, apply, free_symbols, stem

_ORDERS = 4


def distributed_as(claim: Claim, compared: Decider) -> Verdict:
    """Moments that differ refute it. Equal ones do not prove it."""
    lawful = {stem(fact.args[0]) for fact in claim.scope.facts("sim")}
    if claim.condition in set(claim.scope.facts("sim")):
        return Verdict(Status.PROVED, "assumed")
    if lawful.isdisjoint(free_symbols(claim.left)):
        raise UnsupportedError("assume the distribution of each variable on the left")
    for order in range(1, _ORDERS + 1):
        mean = apply("expectation", claim.left**order)
        verdict = compared(Claim(mean, "=", moment(claim.right, order), claim.scope))
        if not holds(verdict):
            return described(verdict, f"the left side's moment of order {order}", "the law's")
    return Verdict(Status.AGREES, "moments", f"the first {_ORDERS} moments agree")
