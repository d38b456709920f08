"""Every relation, restated as comparisons of two values."""

from collections.abc import Callable

from symbolic.proof.methods import operations_in
from symbolic.proof.search.readings import with_plain_densities, with_right_angles
from symbolic.proof.verdict import Effort, Proof, Status, Verdict, weakest
from symbolic.terms import (
    ZERO,
    Apply,
    Call,
    Claim,
    Scope,
    Symbol,
    Term,
    apply,
    free_symbols,
)
from symbolic.terms.domains import bounds
from symbolic.terms.operations import CHANCE, MIRRORED

_EXTREMES = ("maximum", "minimum", "argmax", "argmin")

Decider = Callable[[Claim], Verdict]


def restated(claim: Claim, written: Claim, compared: Decider, effort: Effort) -> Verdict:
    """The verdict on an unfolded `claim`, given a way to decide comparisons."""
    operations = operations_in(claim)
    if "density" in operations:
        claim = with_plain_densities(claim)
    if CHANCE.isdisjoint(operations) and any(claim.scope.facts("independent")):
        claim = with_right_angles(claim)
    if "plus_minus" in operations:
        return _either_sign(claim, lambda part: restated(part, written, compared, effort))
    match claim.right:
        case Call(Symbol(r"\Theta"), (order,)) if claim.relation in ("=", "in"):
            pairs = (claim.left, order), (order, claim.left)
            halves = (Claim(a, "=", apply("big_o", b), claim.scope) for a, b in pairs)
            if any(claim.scope.facts("to")):
                return weakest(restated(half, half, compared, effort) for half in halves)
    if claim.relation == "approx":
        from symbolic.proof.search.rounding import approximately

        return approximately(claim, compared, effort)
    if claim.relation in ("sim", "to") or not operations.isdisjoint(("big_o", "little_o")):
        from symbolic.proof.search.asymptotics import in_the_limit

        return in_the_limit(claim, compared, effort)
    if any(claim.scope.facts("to")):
        return _leniently(claim, compared)
    if claim.relation == "=" and not operations.isdisjoint(_EXTREMES):
        from symbolic.proof.search.extremes import at_its_best, is_continuous

        if is_continuous(claim.left) != is_continuous(claim.right):
            return at_its_best(claim, compared, effort)
    if "integral" in operations and claim.relation == "=":
        from symbolic.proof.search.constants import as_antiderivative

        if (verdict := as_antiderivative(claim, compared)) is not None:
            return verdict
    if claim.relation == "propto" or "constant" in operations:
        from symbolic.proof.search.constants import up_to_a_constant

        return up_to_a_constant(claim, written, compared)
    return _member(claim, compared) if claim.relation == "in" else compared(claim)


def without_limits(scope: Scope) -> Scope:
    return Scope(tuple(fact for fact in scope.facts() if fact.op != "to"))


def _leniently(claim: Claim, compared: Decider) -> Verdict:
    """With n → ∞ assumed, a claim about n need not hold at any one n."""
    plain = claim._replace(scope=without_limits(claim.scope))
    verdict = restated(plain, plain, compared, Effort.RULES)
    names = free_symbols(claim.condition)
    if verdict.status is Status.REFUTED and any(
        f.args[0] in names for f in claim.scope.facts("to")
    ):
        reason = r"it fails before the limit is reached; write \lim, \to or \sim for the limit"
        return Verdict(Status.UNCHECKED, reason=reason)
    return verdict


def _member(claim: Claim, compared: Decider) -> Verdict:
    parts = [part for part in bounds(claim.condition) if isinstance(part, Apply)]
    if parts and all(part.op in MIRRORED for part in parts):
        return weakest(compared(Claim(p.args[0], p.op, p.args[1], claim.scope)) for p in parts)
    return compared(claim)


def prove_member(claim: Claim) -> Proof | None:
    from symbolic.proof.scalar import Facts

    follows = Facts(claim.scope, claim.left).follows(claim.condition)
    return Proof("signs and whole numbers") if follows else None


def _signed(term: Term, sign: int) -> Term:
    term = term.map(lambda arg: _signed(arg, sign))
    if isinstance(term, Apply) and term.op == "plus_minus":
        return term.args[0] if sign > 0 else -term.args[0]
    return term


def _either_sign(claim: Claim, decided: Decider) -> Verdict:
    """With ± on both sides the claim is made for each sign; with it on one, for some sign."""
    lefts, rights = (
        [_signed(side, sign) for sign in (1, -1)] for side in (claim.left, claim.right)
    )
    if claim.relation == "=" and (lefts[0] == lefts[1] or rights[0] == rights[1]):
        product = (lefts[0] - rights[0]) * (lefts[1] - rights[1])
        verdict = decided(claim._replace(left=product, right=ZERO))
        if verdict.status is not Status.REFUTED:
            return verdict
        return described(
            verdict, "the product of the errors for the two signs", "what it should be"
        )
    pairs = zip(lefts, rights, strict=True)
    return weakest(decided(claim._replace(left=left, right=right)) for left, right in pairs)


def described(verdict: Verdict, left: str, right: str) -> Verdict:
    """The verdict, with the names of the two things that its counterexample compares."""
    found = verdict.counterexample
    return verdict._replace(counterexample=found and found._replace(compared=(left, right)))
