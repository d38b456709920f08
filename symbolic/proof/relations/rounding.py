"""Approximate equality. A decimal claims the digits that it shows; a formula claims none."""

from fractions import Fraction
from itertools import starmap
from typing import NamedTuple

from flint import fmpq

from symbolic.numeric import Real, agreement, ball, exact, precision, show
from symbolic.proof import methods
from symbolic.proof.search.findings import NOT_CERTIFIED, verdict_of
from symbolic.proof.search.search import Search
from symbolic.proof.search.trial import Attempt, Outcome, Trial
from symbolic.proof.verdict import Counterexample, Decider, Effort, Status, Verdict, holds
from symbolic.terms import Apply, Claim, Number, Term, UnsupportedError, apply, number, rational

_CLOSE = fmpq(1, 10)  # the relative error allowed where no digits are shown


class Rounded(NamedTuple):
    value: Fraction
    unit: Fraction  # of the last digit written

    @property
    def coarse_unit(self) -> Fraction:
        """The zeros that end 1800 may only be keeping places."""
        unit = self.unit
        while self.value and unit >= 1 and self.value % (10 * unit) == 0:
            unit *= 10
        return unit


def rounded(term: Term) -> Rounded | None:
    r"""A decimal as it is written, perhaps with a sign or a power of ten.

    >>> rounded(Number(Fraction(807, 100)) * Number(10) ** 3)
    Rounded(value=Fraction(8070, 1), unit=Fraction(10, 1))
    """
    match term:
        case Number(value):
            places = len(term.look.spelling.partition(".")[2])
            while (value * 10**places).denominator > 1 and places < 1000:
                places += 1
            return Rounded(Fraction(value), Fraction(1, 10**places))
        case Apply("neg", (inside,)) if found := rounded(inside):
            return Rounded(-found.value, found.unit)
        case Apply("mul", (figures, Apply("pow", (Number(10), exponent)))):
            found, power = rounded(figures), rational(exponent)
            if found and power is not None and power.denominator == 1 and abs(power) < 10**5:
                return Rounded(*(part * Fraction(10) ** int(power) for part in found))
        case Apply("div", (figures, Number(100))) if found := rounded(figures):
            return Rounded(found.value / 100, found.unit / 100)
    return None


def approximately(claim: Claim, compared: Decider, effort: Effort) -> Verdict:
    if next(claim.scope.facts("to"), None):
        from symbolic.proof.relations.asymptotics import in_the_limit

        verdict = in_the_limit(claim._replace(relation="sim"), compared, min(effort, Effort.SEARCH))
        if holds(verdict):
            return Verdict(Status.AGREES, verdict.method, "the ratio of the sides tends to 1")
    written = [found for side in (claim.right, claim.left) if (found := rounded(side))]
    target = max(written, key=lambda found: found.unit, default=None)
    needed = (abs(target.value) / target.unit).numerator.bit_length() if target else 0
    search = Search(claim._replace(relation="="))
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
    if not gap > exact(target.unit):
        return Verdict(Status.AGREES, "digits", "right to within one unit of the last digit")
    if not gap > exact(target.coarse_unit / 2) and not gap > _CLOSE * size:
        return Verdict(Status.AGREES, "digits", "right if the final zeros only keep places")
    digits = max(6, len(str(abs(target.value / target.unit).numerator)) + 2)
    found = Counterexample({}, show(ball(left), digits), show(ball(right), digits), trial.certified)
    reason = "" if trial.certified else NOT_CERTIFIED
    return Verdict(Status.REFUTED, "digits", reason, found)
