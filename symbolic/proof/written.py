"""Deciding claims as people write them, with the sorts of their names left unsaid.

A claim holds if it does on the most general reading, or with the usual meanings of its names. It is
refuted if it fails on every plausible reading. Otherwise the verdict says which reading it needs.
"""

from collections.abc import Sequence

from symbolic.notation import latex
from symbolic.proof.decide import decide_unfolded, guarded
from symbolic.proof.verdict import Effort, Status, Verdict, holds, weakest
from symbolic.terms import Claim
from symbolic.terms.sorts.readings import Reading, general, rivals
from symbolic.terms.sorts.usual import Certainty


def decide_written(chain: Sequence[Claim], effort: Effort = Effort.FULL) -> Verdict:
    r"""The verdict on the weakest link of a chain, under the conditions of all the links.

    >>> from symbolic.notation import read_claims
    >>> print(decide_written(read_claims(r"\sum_{i=1}^n (x_i - \bar{x}) = 0")).meanings)
    ('\\bar{x} is the sample mean',)
    >>> print(decide_written(read_claims("E[wx] = w E[x]")))
    unchecked: it holds if w \text{ constant} and otherwise fails; say which is meant
    """
    verdict = guarded(lambda: _over_readings(chain, effort))
    return verdict if verdict.claim else verdict._replace(claim=chain[0])


def _over_readings(chain: Sequence[Claim], effort: Effort) -> Verdict:
    unfolded = [claim.unfolded() for claim in chain]
    first = general(unfolded)
    verdict = _on(first, chain, effort)
    for rival in () if holds(verdict) else rivals(unfolded, first):
        other = verdict if rival.claims == first.claims else _on(rival, chain, effort)
        if holds(other):
            return _needing(rival) if rival.needs else other
        if not rival.is_remote:
            verdict = _failing_both(verdict, other, rival)
    return verdict


def _on(reading: Reading, chain: Sequence[Claim], effort: Effort) -> Verdict:
    verdicts = []
    for claim, written in zip(reading.claims, chain, strict=True):
        verdicts.append(decide_unfolded(claim, written, effort))
        if verdicts[-1].status is Status.REFUTED:
            break
    return weakest(verdicts)._replace(meanings=reading.meanings, as_read=tuple(reading.claims))


def _needing(reading: Reading) -> Verdict:
    needs = " and ".join(need if isinstance(need, str) else latex(need) for need in reading.needs)
    reason = f"it holds if {needs} and otherwise fails; say which is meant"
    return Verdict(Status.UNCHECKED, reason=reason, as_read=tuple(reading.claims))


def _failing_both(verdict: Verdict, other: Verdict, rival: Reading) -> Verdict:
    """The verdict so far, given that the claim does not hold on one more reading."""
    if rival.certainty is Certainty.UNSURE:
        reason = f"{' and '.join(rival.names)} is not defined; say what it stands for"
        return Verdict(Status.UNCHECKED, reason=reason, as_read=verdict.as_read)
    if rival.certainty is Certainty.SURE:
        return other
    if verdict.status is Status.UNCHECKED:
        return verdict
    is_telling = other.status is Status.UNCHECKED or (rival.names and not verdict.meanings)
    return other if is_telling else verdict
