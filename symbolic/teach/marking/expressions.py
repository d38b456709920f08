"""One link in a chain of expressions, judged as a teacher would."""

from symbolic.proof import Effort, Status, Verdict, decide
from symbolic.terms import (
    ONE,
    Bind,
    Claim,
    Number,
    Term,
    apply,
    free_symbols,
    fresh,
    rebound,
)


def judged(claim: Claim, effort: Effort = Effort.RULES) -> Verdict:
    """Indefinite integrals are compared by their derivatives, and decimals may be rounded."""
    sides = (claim.left, claim.right)
    open_integrals = [node for side in sides for node in side.walk() if _is_indefinite(node)]
    if open_integrals:
        variable = open_integrals[0].args[0]
        if any(node.args[0] != variable for node in open_integrals):
            return Verdict(Status.UNCHECKED, reason="a change of variable is not followed")
        left, right = (apply("derivative", _anchored(side), variable, 1) for side in sides)
        claim = claim._replace(left=left, right=right)
    verdict = decide(claim, effort)
    if verdict.status == Status.REFUTED and claim.relation == "=" and is_rounded(claim.right):
        rounded = decide(claim._replace(relation="approx"), effort)
        return verdict if rounded.status == Status.REFUTED else rounded
    return verdict


def is_rounded(term: Term) -> bool:
    """Is it a number that was written with enough decimals to be a rounded one?"""
    decimals = (n.look.spelling.partition(".")[2] for n in term.walk() if isinstance(n, Number))
    is_plain = all(
        isinstance(node, Number) or getattr(node, "op", "") in ("neg", "mul", "pow")
        for node in term.walk()
    )
    return is_plain and not free_symbols(term) and any(len(places) >= 2 for places in decimals)


def _is_indefinite(term: Term) -> bool:
    return isinstance(term, Bind) and term.op == "integral" and not term.limits


def _anchored(term: Term) -> Term:
    """Each indefinite integral as one up to its variable."""
    term = term.map(_anchored)
    if not (isinstance(term, Bind) and _is_indefinite(term)):
        return term
    inner = rebound(term, fresh([term], "tuvsw"))
    return Bind("integral", inner.variable, inner.body, (ONE, term.variable))
