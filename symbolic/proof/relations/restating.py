"""Which restatement a claim's notation calls for."""

from contextlib import suppress

from symbolic.proof.relations.signs import for_either_sign
from symbolic.proof.search.divergence import may_be_infinite
from symbolic.proof.search.readings import (
    with_dependence,
    with_plain_densities,
    with_right_angles,
    without_limits,
)
from symbolic.proof.search.unknowns import doubt
from symbolic.proof.verdict import Decider, Effort, Status, Verdict, holds, weakest
from symbolic.terms import (
    INFINITY,
    Apply,
    Call,
    Claim,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    free_symbols,
    has,
    is_op,
)
from symbolic.terms.domains import bounds
from symbolic.terms.operations import CHANCE, LANDAU, LIMITS, MIRRORED, ORDERS

_EXTREMES = ("maximum", "minimum", "argmax", "argmin")
_TENDING = ("sim", "to")


def restated(claim: Claim, written: Claim, compared: Decider, effort: Effort) -> Verdict:
    """The verdict on an unfolded `claim`, given a way to decide comparisons."""
    assumed = {fact.op for fact in claim.scope.facts()}
    if has(["density"], claim.left, claim.right):
        claim = with_plain_densities(claim)
    if "independent" in assumed and not has(CHANCE, claim.left, claim.right):
        claim = with_right_angles(claim)
    if (order := _exact_order(claim)) is not None:
        pairs = (claim.left, order), (order, claim.left)
        halves = (Claim(a, "=", apply("big_o", b), claim.scope) for a, b in pairs)
        return weakest(restated(half, half, compared, effort) for half in halves)
    if "=" in assumed and has(["derivative"], claim.left, claim.right):
        from symbolic.proof.relations.implicit import at_one_point

        claim = at_one_point(with_dependence(claim)) or claim
    verdict = _by_notation(claim, written, compared, effort)
    missing = None if holds(verdict) else doubt(claim)
    return Verdict(Status.UNCHECKED, reason=missing) if missing else verdict


def _exact_order(claim: Claim) -> Term | None:
    """The g of f = Θ(g). It is a step function, unless something tends to a limit or g has an n."""
    match claim.right:
        case Call(Symbol(r"\Theta"), (order,)) if claim.relation in ("=", "in"):
            if any(claim.scope.facts("to")) or any(name.name in "nN" for name in order.free):
                return order
    return None


def _by_notation(claim: Claim, written: Claim, compared: Decider, effort: Effort) -> Verdict:
    operations = claim.left.operations | claim.right.operations
    if "plus_minus" in operations:
        return for_either_sign(claim, lambda part: _by_notation(part, written, compared, effort))
    if claim.relation == "approx":
        return _approximately(claim, compared, effort)
    if is_op(claim.right, "law") and claim.relation in _TENDING:
        from symbolic.proof.relations.distributions import distributed_as

        return distributed_as(claim, compared)
    if claim.relation in _TENDING or not operations.isdisjoint(LANDAU):
        from symbolic.proof.relations.asymptotics import in_the_limit

        return in_the_limit(claim, compared, effort)
    if any(claim.scope.facts("to")):
        return _leniently(claim, compared)
    return _by_calculus(claim, written, compared, effort)


def _approximately(claim: Claim, compared: Decider, effort: Effort) -> Verdict:
    from symbolic.proof.relations.rounding import approximately

    if any(claim.scope.facts("to")):
        from symbolic.proof.relations.asymptotics import wrong_term

        if (verdict := wrong_term(claim)) is not None:
            return verdict
    return approximately(claim, compared, effort)


def _by_calculus(claim: Claim, written: Claim, compared: Decider, effort: Effort) -> Verdict:
    operations = claim.left.operations | claim.right.operations
    if claim.relation in ("=", *ORDERS) and not operations.isdisjoint(_EXTREMES):
        from symbolic.proof.relations.extremes import at_its_best, is_bounded, is_endless

        if is_endless(claim.left) != is_endless(claim.right):
            if claim.relation == "=":
                return at_its_best(claim, compared, effort)
            with suppress(UnsupportedError):
                return is_bounded(claim, compared)
    if "integral" in operations and claim.relation == "=":
        from symbolic.proof.relations.constants import as_antiderivative

        if (verdict := as_antiderivative(claim, compared)) is not None:
            return verdict
    if claim.relation == "propto" or "constant" in operations:
        from symbolic.proof.relations.constants import up_to_a_constant

        return up_to_a_constant(claim, written, compared)
    if not operations.isdisjoint(LIMITS) and any(claim.scope.facts("in")):
        from symbolic.proof.relations.asymptotics import over_counts

        claim = over_counts(claim)
    if (finite := _as_finiteness(claim)) is not None:
        from symbolic.proof.relations.growth import converges

        return converges(finite, compared, effort)
    return _member(claim, compared) if claim.relation == "in" else compared(claim)


def _as_finiteness(claim: Claim) -> Claim | None:
    """The claim as a comparison with infinity, if what it says is that something converges."""
    if claim.relation == "in" and is_op(claim.right, "reals"):
        claim = Claim(apply("abs", claim.left), "<", INFINITY, claim.scope)
    sides = {claim.left, claim.right}
    if claim.relation in ("<", ">", "!=") and not sides.isdisjoint((INFINITY, -INFINITY)):
        return claim if any(map(may_be_infinite, sides)) else None
    return None


def _leniently(claim: Claim, compared: Decider) -> Verdict:
    """With n → ∞ assumed, a claim about n need not hold at any one n."""
    plain = without_limits(claim)
    verdict = _by_notation(plain, plain, compared, Effort.RULES)
    moving = {fact.args[0] for fact in claim.scope.facts("to")}
    if verdict.status is Status.REFUTED and not moving.isdisjoint(free_symbols(claim.condition)):
        reason = r"it fails before the limit is reached; write \lim, \to or \sim for the limit"
        return Verdict(Status.UNCHECKED, reason=reason)
    return verdict


def _member(claim: Claim, compared: Decider) -> Verdict:
    parts = [part for part in bounds(claim.condition) if isinstance(part, Apply)]
    if parts and all(part.op in MIRRORED for part in parts):
        return weakest(compared(Claim(p.args[0], p.op, p.args[1], claim.scope)) for p in parts)
    return compared(claim)
