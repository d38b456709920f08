"""The verdict that a search supports when no proof was found."""

from symbolic.numeric import Divergent, Undefined
from symbolic.numeric.outcomes import Pole
from symbolic.numeric.sampling import Style
from symbolic.proof.search.search import Search
from symbolic.proof.search.trial import Outcome, Trial
from symbolic.proof.verdict import Status, Verdict
from symbolic.terms import INFINITY, Bind, Claim, apply, free_symbols, op_of
from symbolic.terms.domains import domain

NOT_CERTIFIED = "found numerically, not certified"


def verdict_of(search: Search, simplify: bool = True) -> Verdict:
    if search.failure and search.failure.outcome is Outcome.TIED:
        return _refuted(search.failure, "the gap is too small to show, but it is proved")
    if search.failure:
        return _refuted(search.simplest_failure() if simplify else search.failure)
    if search.is_exact:
        kind = "exact" if search.claim.relation == "=" else "ball"
        return Verdict(Status.PROVED, f"{kind} arithmetic")
    if search.points:
        return Verdict(Status.AGREES, "sampling", _evidence(search))
    if search.obstacles:
        return Verdict(Status.UNCHECKED, reason=search.obstacles[0])
    if not search.undefined:
        return Verdict(Status.UNCHECKED, reason="no point was found that meets the assumptions")
    lopsided = [trial for trial in search.undefined if len(_errors(trial)) == 1]
    if not lopsided or lopsided[0].sample.formulas:
        why = _errors(search.undefined[0])[0]
        return Verdict(Status.UNCHECKED, reason=f"no point was found where both sides exist: {why}")
    trial = next((t for t in lopsided if t.attempt.style is Style.SIMPLE), lopsided[0])
    (error,) = _errors(trial)
    if isinstance(error, Divergent) and _may_be_infinite(search.claim, error):
        return Verdict(Status.AGREES, "sampling", f"no finite value was found: {error}")
    if not isinstance(error, Divergent | Pole) and _may_have_narrow_domain(search.claim):
        reason = f"no point was found where both sides exist: {error}; assume where they do"
        return Verdict(Status.UNCHECKED, reason=reason)
    return _refuted(trial, f"one side is undefined wherever the other is defined: {error}")


def _may_have_narrow_domain(claim: Claim) -> bool:
    """Sampling can miss the values that meet some inequalities; only a proof shows that none do."""
    from symbolic.normal import Facts

    facts, unknowns = Facts(claim.scope), free_symbols(claim.condition).keys()
    binders = [node for node in claim.condition.walk() if isinstance(node, Bind)]
    runs = (b.limits for b in binders if b.op in ("sum", "product") and len(b.limits) == 2)
    inside = (c for part in (claim.condition, *(b.body for b in binders)) for c in domain(part))
    needs = [
        condition
        for condition in (*inside, *(apply("<=", low - 1, high) for low, high in runs))
        if op_of(condition) != "!=" and not unknowns.isdisjoint(free_symbols(condition))
        if not facts.follows(condition)
    ]
    return bool(needs) and not facts.assuming(*needs).impossible()


def _may_be_infinite(claim: Claim, error: Divergent) -> bool:
    """One side is infinite, and the other is not seen to diverge in another way."""
    sides = {claim.left, claim.right}
    is_bare = any(isinstance(side, Bind) for side in sides)
    ends = ((1, INFINITY), (-1, -INFINITY))
    return any(end in sides and (error.sign == sign or not is_bare) for sign, end in ends)


def _errors(trial: Trial) -> list[Undefined]:
    return [side for side in trial.sides if isinstance(side, Undefined)]


def _refuted(trial: Trial, *reasons: str) -> Verdict:
    reason = "; ".join(reasons if trial.certified else (*reasons, NOT_CERTIFIED))
    method = "counterexample" if trial.certified else "numerical counterexample"
    return Verdict(Status.REFUTED, method, reason, trial.counterexample())


def _evidence(search: Search) -> str:
    text = "no proof, and no counterexample"
    if not search.is_exhausted:
        places = len({tuple(map(str, trial.sample.cells.values())) for trial in search.points})
        text += f" at {places} point{'s' * (places > 1)}"
    if search.claim.relation == "=":
        digits = [trial.digits for trial in search.points if trial.outcome is Outcome.TIED]
        best = max if search.is_exhausted else min
        text += f", to {best(digits)} digits" if digits else ", in exact arithmetic"
    if any(len(_errors(t)) == 1 and not t.sample.is_random for t in search.undefined):
        text += "; at some other points only one side is defined"
    return text
