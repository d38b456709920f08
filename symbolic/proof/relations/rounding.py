"""Approximate equality. A decimal claims the digits that it shows; a formula claims none."""

from collections.abc import Callable
from itertools import starmap

from flint import fmpq

from symbolic.numeric import Real, agreement, ball, exact, precision, show
from symbolic.proof import methods
from symbolic.proof.search.findings import NOT_CERTIFIED, verdict_of
from symbolic.proof.search.readings import without_limits
from symbolic.proof.search.search import Search
from symbolic.proof.search.trial import Attempt, Outcome, Trial
from symbolic.proof.verdict import Counterexample, Decider, Effort, Status, Verdict, holds
from symbolic.terms import Claim, Term, UnsupportedError, apply, number
from symbolic.terms.rounding import Rounded, as_rounded, decimals, within_rounding

_CLOSE = fmpq(1, 10)  # the relative error allowed where no digits are shown


def up_to_rounding(
    claim: Claim, decide: Callable[[Claim, Effort], Verdict], effort: Effort, *given: Term
) -> Verdict:
    """The verdict on a claim in which = may join rounded numbers, as in notes and in workings.

    The numbers in the `given` terms are exact.
    """
    verdict = decide(claim, effort)
    is_unequal = verdict.status is Status.REFUTED and claim.relation in ("=", "approx")
    if not (is_unequal and (close := within_rounding(claim, *given))):
        return verdict
    loosely = decide(close, min(effort, Effort.SEARCH))
    if holds(loosely):
        return Verdict(Status.AGREES, "rounding", "it is right to the digits shown")
    return loosely if loosely.status is Status.UNCHECKED else verdict


def approximately(claim: Claim, compared: Decider, effort: Effort) -> Verdict:
    """The verdict on a claim with ≈, in which only a side that is a lone number is rounded."""
    if next(claim.scope.facts("to"), None):
        from symbolic.proof.relations.asymptotics import in_the_limit

        verdict = in_the_limit(claim._replace(relation="sim"), compared, min(effort, Effort.SEARCH))
        if holds(verdict):
            return Verdict(Status.AGREES, verdict.method, "the ratio of the sides tends to 1")
    written = [found for side in (claim.right, claim.left) if (found := as_rounded(side))]
    target = max(written, key=lambda found: found.unit, default=None)
    needed = (abs(target.value) / target.unit).numerator.bit_length() if target else 0
    search = Search(without_limits(claim)._replace(relation="="))
    trials = _sharp_trials(search, needed)
    if not trials or trials[0].outcome is Outcome.UNDEFINED:
        search.glance(1)
        return verdict_of(search)
    pairs = (pair for trial in trials for pair in zip(trial.sides, trials[0].sides, strict=True))
    if not all(starmap(_is_same_number, pairs)):
        advice = r"write \sim or O(...), and say what tends to what"
        reason = f"an approximation between formulas is not tested; {advice}"
        return Verdict(Status.UNCHECKED, reason=reason)
    with precision(trials[0].attempt.bits):
        return _judged(claim, trials[0], target, effort)


def _sharp_trials(search: Search, needed: int) -> list[Trial]:
    """Up to three points, each with enough bits to judge the digits shown."""
    trials = []
    for seed in range(20 if search.sampler else 0):
        for bits in (96, 256, 1024) if search.is_slow else (128, 1024, 8192):
            trial = search.evaluated(Attempt(seed, bits=bits + (2 + search.is_slow) * needed))
            if trial is None or all(_is_sharp(side, needed) for side in trial.sides):
                break
        trials += [trial] if trial else []
        if len(trials) == 3 or len(search.obstacles) > 2 or (trial and trial.is_only):
            break
    return trials


def _is_same_number(a: object, b: object) -> bool:
    return isinstance(a, Real) and isinstance(b, Real) and (a is b or agreement(a, b) >= 8)


def _is_sharp(side: object, needed: int) -> bool:
    return not isinstance(side, Real) or ball(side).rel_accuracy_bits() > needed + 20


def _judged(claim: Claim, trial: Trial, target: Rounded | None, effort: Effort) -> Verdict:
    left, right = trial.sides
    assert isinstance(left, Real) and isinstance(right, Real)
    gap, size = abs(ball(left - right)), max(abs(ball(left)), abs(ball(right)))
    if target is None:
        share = f"the sides differ by {show(ball(100 * gap / size), 2) if size > 0 else 0}%"
        if gap > _CLOSE * size:
            raise UnsupportedError(f"{share}, and no digits say how close is meant")
        return Verdict(Status.AGREES, "digits", share)
    half = target.unit / 2
    if -exact(half) <= left - right <= exact(half):
        if trial.certified and trial.is_only:
            return Verdict(Status.PROVED, "ball arithmetic")
        within = Claim(apply("abs", claim.left - claim.right), "<=", number(half), claim.scope)
        if effort >= Effort.RULES and (proof := methods.prove(within)):
            return Verdict(Status.PROVED, proof.method)
        return Verdict(Status.AGREES, "digits", "right to the digits shown, numerically")
    low, high = map(exact, target.span)
    shown, value = (claim.right, left) if as_rounded(claim.right) == target else (claim.left, right)
    if not (value < low or value > high):
        return Verdict(Status.AGREES, "digits", "right if the last digit is cut short, not rounded")
    leeway = max(target.unit, target.coarse_unit / 2)
    if not (decimals(shown) or gap > exact(leeway) or gap > _CLOSE * size):
        return Verdict(Status.AGREES, "digits", "right as a round number")
    digits = max(6, target.digits + 2)
    found = Counterexample({}, show(ball(left), digits), show(ball(right), digits), trial.certified)
    reason = "" if trial.certified else NOT_CERTIFIED
    return Verdict(Status.REFUTED, "digits", reason, found)
