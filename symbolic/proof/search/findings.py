"""The verdict that a search supports when no proof was found."""

from symbolic.numeric import Divergent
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
    if search.failure and search.failure.errors:
        return _refuted(search.failure, str(search.failure.errors[0]))
    if search.failure:
        return _refuted(search.simplest_failure() if simplify else search.failure)
    if search.is_exact:
        kind = "exact" if search.claim.relation == "=" else "ball"
        return Verdict(Status.PROVED, f"{kind} arithmetic")
    if search.points and not (search.obstacles and all(map(_has_only_numbers, search.points))):
        return Verdict(Status.AGREES, "sampling", _evidence(search))
    if search.obstacles:
        return Verdict(Status.UNCHECKED, reason=search.obstacles[0])
    if not search.undefined:
        return Verdict(Status.UNCHECKED, reason="no point was found that meets the assumptions")
    return _never_defined(search)


def _never_defined(search: Search) -> Verdict:
    """The verdict where no point gave both sides a value."""
    lopsided = [trial for trial in search.undefined if len(trial.errors) == 1]
    if not lopsided or lopsided[0].sample.formulas:
        why = search.undefined[0].errors[0]
        return Verdict(Status.UNCHECKED, reason=f"no point was found where both sides exist: {why}")
    trial = next((t for t in lopsided if t.attempt.style is Style.SIMPLE), lopsided[0])
    (error,) = trial.errors
    if isinstance(error, Pole) and {INFINITY, -INFINITY} & {search.claim.left, search.claim.right}:
        return Verdict(Status.UNCHECKED, reason=f"{error}; write it as a limit")
    if not isinstance(error, Divergent | Pole) and _may_have_narrow_domain(search.claim):
        reason = f"no point was found where both sides exist: {error}; assume where they do"
        return Verdict(Status.UNCHECKED, reason=reason)
    return _refuted(trial, f"one side is undefined wherever the other is defined: {error}")


def _has_only_numbers(trial: Trial) -> bool:
    """Are there arrays, all of them 1 by 1? Nearly anything holds of those."""
    sample = trial.sample
    sizes = free_symbols(*(n for shape in sample.layout.shapes.declared.values() for n in shape))
    return bool(sizes) and all(sample.cells.get((size, ())) == 1 for size in sizes)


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
        if digits:
            text += f", to {best(digits)} digits"
        elif all(trial.certified for trial in search.points):
            text += ", in exact arithmetic"
    if any(len(t.errors) == 1 and not t.sample.is_random for t in search.undefined):
        text += "; at some other points only one side is defined"
    return text
