"""One link in a chain of expressions, judged as a teacher would."""

from symbolic.proof import Effort, Status, Verdict, decide
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    Claim,
    Number,
    Term,
    apply,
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
        error, unit = rounds_to(claim.left, claim.right).args
        if (
            decide(Claim(error, "<", unit, claim.scope), effort).status.strength
            >= Status.AGREES.strength
        ):
            return Verdict(Status.AGREES, reason="right to the digits written")
    return verdict


def is_rounded(term: Term) -> bool:
    """Was it written with enough decimals to be a rounded number?"""
    written = _decimal(term)
    return written is not None and written[0] >= 2


def rounds_to(value: Term, decimal: Term) -> Term:
    """The condition that they differ by less than one unit in the last digit written."""
    places, scale = _decimal(decimal) or (0, ONE)
    return apply("<", apply("abs", value - decimal), scale / 10**places)


def _decimal(term: Term) -> tuple[int, Term] | None:
    """The decimal places and the power of ten of a number such as -1.25 x 10^3."""
    match term:
        case Number():
            return len(term.look.spelling.partition(".")[2]), ONE
        case Apply("neg", (size,)):
            return _decimal(size)
        case Apply("mul", (digits, Apply("pow", (Number(10), _)) as scale)):
            return (found[0], scale) if (found := _decimal(digits)) else None
    return None


def _is_indefinite(term: Term) -> bool:
    return isinstance(term, Bind) and term.op == "integral" and not term.limits


def _anchored(term: Term) -> Term:
    """Each indefinite integral as one up to its variable."""
    term = term.map(_anchored)
    if not (isinstance(term, Bind) and _is_indefinite(term)):
        return term
    inner = rebound(term, fresh([term], "tuvsw"))
    return Bind("integral", inner.variable, inner.body, (ONE, term.variable))
