"""Deciding a claim as its relation is meant in notes: up to rounding, or as a step in solving."""

from symbolic.notes.judging.outcome import holds
from symbolic.notes.judging.rounding import decimals, within_rounding
from symbolic.notes.knowledge.quantities import has, op_of
from symbolic.numeric.sampling import Style
from symbolic.proof import Effort, Status, Verdict, decide
from symbolic.proof.search import Search, with_dependence
from symbolic.proof.search.trial import Attempt, Outcome
from symbolic.proof.solutions import follows
from symbolic.terms import ChalkproofError, Claim, UnsatisfiableError
from symbolic.terms.operations import ORDERS

_COMPARISONS = ORDERS | {"="}
_RESTATED = ("plus_minus", "constant", "big_o", "little_o")
_STYLES = (Style.PLAIN, Style.MIXED, Style.PLAIN, Style.MIXED)
_WORK = (6_000, 40_000)  # for one point: without and with integrals, series or limits


def probed(claim: Claim) -> Verdict:
    """A first impression from two typical points. Most readings and edits fail at the first."""
    if claim.relation not in _COMPARISONS or has(_RESTATED, claim.left, claim.right):
        return decided(claim, Effort.GLANCE)
    seen: list[Outcome] = []
    try:
        search = Search(with_dependence(claim.unfolded()))
        for seed, style in enumerate(_STYLES if search.sampler else ()):
            trial = search.evaluated(Attempt(seed, style), _WORK[search.is_slow])
            seen += [trial.outcome] if trial and trial.outcome != Outcome.UNDEFINED else []
            if Outcome.FAILS in seen or len(seen) + search.is_slow > 1 or len(search.obstacles) > 1:
                break
    except ChalkproofError as error:
        return Verdict(Status.UNCHECKED, reason=str(error))
    if Outcome.FAILS in seen:
        return (
            decided(claim, Effort.GLANCE) if decimals(claim.condition) else Verdict(Status.REFUTED)
        )
    if seen:
        return Verdict(Status.AGREES)
    obstacle = next(iter(search.obstacles), "no point was found where both sides are defined")
    return Verdict(Status.UNCHECKED, reason=obstacle)


def decided(claim: Claim, effort: Effort) -> Verdict:
    try:
        if claim.relation == "implies":
            return _same_solutions(claim, effort)
        if claim.relation in ("=", "approx"):
            return _equal(claim, effort)
        return decide(claim, effort)
    except UnsatisfiableError as error:
        return Verdict(Status.UNCHECKED, reason=str(error))


def _equal(claim: Claim, effort: Effort) -> Verdict:
    verdict = decide(claim, effort)
    if verdict.status == Status.REFUTED and (rounded := within_rounding(claim)):
        loosely = decide(rounded, min(effort, Effort.SEARCH))
        if holds(loosely):
            return Verdict(Status.AGREES, "rounding", "it is right to the digits shown")
        if loosely.status == Status.UNCHECKED:
            return loosely
    return verdict


def _same_solutions(claim: Claim, effort: Effort) -> Verdict:
    """Notes may drop a root that they do not want, or square both sides: either direction will do."""
    (a, b), (c, d) = claim.left.args, claim.right.args
    if op_of(claim.left) == op_of(claim.right) == "=":
        for moved in (c - d, d - c):
            verdict = probed(same := Claim(a - b, "=", moved, claim.scope))
            if holds(verdict):
                return decide(same, effort) if effort else verdict
    forward = follows([claim.left], claim.right, claim.scope, effort)
    if holds(forward):
        return forward
    backward = follows([claim.right], claim.left, claim.scope, effort)
    if holds(backward):
        return Verdict(Status.AGREES, "substitution", "it satisfies the equation before it")
    return forward if forward.status == Status.REFUTED else backward
