"""The one decision: how far the explanations in which a link is wrong beat all the others."""

from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from symbolic.notes.judging import outcome as kinds
from symbolic.notes.judging.assertion import Assertion
from symbolic.notes.judging.explanation import GUILTY, Cause, Explanation, margin
from symbolic.notes.judging.outcome import Outcome
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.repair import Repair
from symbolic.notes.suspicion import Span
from symbolic.proof import Effort, Status, Verdict

REFUTING, DOUBTING = 2.5, 0.7  # log odds
_CLEARLY_LIKELIER = 0.7  # of one edit against the next


class Hearing(NamedTuple):
    """An assertion that is not confirmed, with every explanation of it."""

    assertion: Assertion
    rivals: Sequence[Explanation]

    @property
    def margin(self) -> float:
        return margin(self.rivals)


def decided(hearings: Sequence[Hearing], innocent: Outcome) -> Outcome:
    """A refutation, a doubt, or else the `innocent` outcome."""
    weighed = tuple(hearing.rivals for hearing in hearings)
    worst = max(hearings, key=attrgetter("margin"), default=None)
    outcome = _reported(worst) if worst and worst.margin >= DOUBTING else innocent
    return outcome._replace(weighed=weighed)


def _reported(hearing: Hearing) -> Outcome:
    assertion = hearing.assertion
    guilty = sorted((e for e in hearing.rivals if e.cause in GUILTY), key=attrgetter("cost"))
    best, outcome = guilty[0], guilty[0].outcome
    assert outcome
    repair = _clearly_likeliest(guilty)
    changed = None if repair else _at_fault(outcome.repair, assertion.trial.link)
    outcome = outcome._replace(premises=assertion.premises, repair=repair, changed=changed)
    verdict = _searched(outcome, assertion) if outcome.verdict is None else outcome.verdict
    guessed = (e.outcome for e in hearing.rivals if e.cause is Cause.GUESS)
    guess = next((each.reading.guess for each in guessed if each and each.reading), "")
    if verdict.status == Status.REFUTED and hearing.margin >= REFUTING and not guess:
        reason = "; ".join(filter(None, (assertion.denial, verdict.reason)))
        return outcome._replace(verdict=verdict._replace(reason=reason))
    if best.cause is Cause.MISCOPY:
        doubt = kinds.MISCOPY, "this part differs in one place from its like on the other side"
    elif best.cause is Cause.SLIP:
        doubt = kinds.NEAR_MISS, f"{assertion.denial}, and one small change would mend it"
    elif guess:
        doubt = kinds.UNSTATED, f"it holds only if {guess}, which the notes do not say"
    else:
        doubt = kinds.FAILING, f"{assertion.denial}, unless it rests on something unstated"
    unsure = Verdict(Status.UNCHECKED, reason=doubt[1], counterexample=verdict.counterexample)
    return outcome._replace(verdict=unsure, doubt=doubt)


def _searched(outcome: Outcome, assertion: Assertion) -> Verdict:
    """Without a reading, no counterexample would mean anything."""
    if outcome.reading is None:
        return Verdict(Status.UNCHECKED)
    return assertion.trial.test(outcome.reading, Effort.SEARCH)


def _at_fault(edit: Repair | None, link: Link) -> Span | None:
    """The part of the right side that the likeliest edit would change."""
    is_typed = edit and edit.path[:1] == (1,) and not link.words and link.relation != "implies"
    return edit.old.look.span if edit and is_typed else None


def _clearly_likeliest(guilty: Sequence[Explanation]) -> Repair | None:
    """Of edits that are about as likely, one on the right is meant, and the simplest such.

    Edits within one another are ways to say the same, and no rivals.
    """
    edits = [(e.cost, e.outcome.repair) for e in guilty if e.outcome and e.outcome.repair]
    likely = [edit for cost, edit in edits if cost < edits[0][0] + _CLEARLY_LIKELIER]
    likely = [edit for edit in likely if edit.path[:1] != (0,)] or likely
    best = min(likely, key=lambda edit: edit.claim.condition.size, default=None)
    paths = (zip(best.path, other.path, strict=False) for other in likely if best)
    return best if all(a == b for pairs in paths for a, b in pairs) else None
