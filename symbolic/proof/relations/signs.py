"""A formula with ± in it is two formulas, in each of which every ± has the same sign."""

from symbolic.proof.verdict import Decider, Status, Verdict, described, holds, weakest
from symbolic.terms import (
    ZERO,
    Apply,
    Claim,
    Number,
    Scope,
    Term,
    apply,
    bottom_up,
    has,
    is_op,
    mul,
    rational,
)


def both_signs(term: Term) -> tuple[Term, Term]:
    """With the upper signs, and with the lower."""
    upper = bottom_up(term, lambda node: node.args[0] if is_op(node, "plus_minus") else node)
    lower = bottom_up(term, lambda node: -node.args[0] if is_op(node, "plus_minus") else node)
    return upper, lower


def _product_of_errors(equation: Term) -> Term:
    """It is zero just when the equation holds for some sign."""
    return mul(*both_signs(equation.args[0] - equation.args[1]))


def with_choices(claim: Claim) -> Claim:
    """The claim with an assumption such as s = ±1 as a choice between two values."""
    if not has(["plus_minus"], *claim.scope.assumptions):
        return claim

    def choice(fact: Apply) -> Term:
        upper, lower = both_signs(fact)
        if upper == lower or fact.op != "=":
            return fact if upper == lower else apply("or", upper, lower)
        values = upper.args[1], lower.args[1]
        if upper.args[0] == lower.args[0] and None not in map(rational, values):
            return apply("in", upper.args[0], apply("set", *values))
        return apply("=", _product_of_errors(fact), 0)

    return claim._replace(scope=Scope(tuple(map(choice, claim.scope.facts()))))


def for_either_sign(claim: Claim, decided: Decider) -> Verdict:
    """With ± on both sides the claim is made for each sign; with it on one, for some sign."""
    lefts, rights = both_signs(claim.left), both_signs(claim.right)
    if claim.relation == "=" and (lefts[0] == lefts[1] or rights[0] == rights[1]):
        verdict = decided(claim._replace(left=_product_of_errors(claim.condition), right=ZERO))
        names = "the product of the errors for the two signs", "what it should be"
        return _as_error_bar(claim, described(verdict, *names), decided)
    pairs = zip(lefts, rights, strict=True)
    return weakest(decided(claim._replace(left=left, right=right)) for left, right in pairs)


def _as_error_bar(claim: Claim, verdict: Verdict, decided: Decider) -> Verdict:
    """1.41 ± 0.01 may be a range of numbers, and not only its two ends."""
    match claim.right:
        case Apply("add", (centre, Apply("plus_minus", (Number() as radius,)))):
            near = Claim(apply("abs", claim.left - centre), "<=", radius, claim.scope)
            is_open = verdict.status is Status.REFUTED and rational(centre) is not None
            if is_open and holds(decided(near)):
                return Verdict(Status.AGREES, "digits", r"right if \pm gives an error bar")
    return verdict
