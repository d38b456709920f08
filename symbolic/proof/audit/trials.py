"""Evaluating a proved claim at the points that the audit aims at."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from symbolic.numeric import Truth, Undefined, Work, precision
from symbolic.numeric.sampling import Sampler, Style
from symbolic.proof.audit.aims import aims
from symbolic.proof.search.divergence import is_refuting
from symbolic.proof.search.trial import BITS, Attempt, Outcome, Trial, run
from symbolic.terms import ChalkproofError, Claim, Term, has
from symbolic.terms.operations import LIMITS

_GENERIC = (Attempt(0, Style.SMALL), Attempt(1), Attempt(2, Style.MIXED), Attempt(3, Style.SMALL))
_MOST_AIMS = 24
_ROUGH_BITS = 64  # for integrals, series and limits
# In units of `Work`: for the generic point, and then for all the others together.
_FIRST, _REST = 60_000, 3_000


def objection(claim: Claim, premises: Sequence[Term], conditions: Sequence[Term]) -> Trial | None:
    r"""A point that meets the assumptions and the proof's `conditions`, and where the claim fails.

    >>> from symbolic.notation import read_claims
    >>> print(objection(*read_claims(r"\sqrt{(x - 5)^2} = 5 - x"), (), ()).counterexample())
    at x = 36/7, the left side is 1/7 and the right side is -1/7
    """
    with suppress(ChalkproofError):
        return _Audit(claim, conditions).objection(premises)
    return None


class _Audit:
    def __init__(self, claim: Claim, conditions: Sequence[Term]) -> None:
        self.claim, self.conditions = claim, conditions
        self.sampler = Sampler((claim.left, claim.right), claim.scope, by_rules=False)
        self.is_slow = has(("integral", "infinity", *LIMITS), claim.left, claim.right)
        self.bits = _ROUGH_BITS if self.is_slow else BITS
        self.holding: list[Trial] = []

    def objection(self, premises: Sequence[Term]) -> Trial | None:
        work = Work(_FIRST)
        # Only at plain values can an integral or a series be seen to diverge.
        trials = (self.trial(attempt, work) for attempt in _GENERIC[not self.is_slow :])
        generic = next((t for t in trials if t and t.outcome is not Outcome.UNDEFINED), None)
        if generic is None or self.objects(generic):
            return generic
        self.holding.append(generic)
        work = Work(max(_REST, 3 * work.done))
        for attempt in islice(aims(self.claim, premises, generic.sample), _MOST_AIMS):
            if (trial := self.trial(attempt, work)) and self.objects(trial):
                return trial
        return None

    def trial(self, attempt: Attempt, work: Work) -> Trial | None:
        """None if the attempt misses the assumptions, or a side cannot be computed there."""
        with suppress(ChalkproofError):
            return run(self.sampler, self.claim.relation, attempt._replace(bits=self.bits), work)
        return None

    def objects(self, trial: Trial) -> bool:
        """Does the claim fail there? An estimate can mislead at an extreme point."""
        if trial.outcome is Outcome.UNDEFINED:
            fails = is_refuting(trial, self.holding, self.claim.scope)
        else:
            fails = trial.outcome is Outcome.FAILS and (trial.certified or trial.is_moderate)
        if not fails:
            return False
        trial.sample.work = Work()
        with precision(self.bits), suppress(Undefined, ChalkproofError):
            evaluator = trial.sample.evaluator()
            return all(evaluator.truth(condition) is Truth.TRUE for condition in self.conditions)
        return False
