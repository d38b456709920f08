"""A theorem's result, set against the value at which its proof arrives."""

from symbolic.notes.judging.assertion import Assertion
from symbolic.notes.judging.explanation import Cause, Explanation, shown
from symbolic.notes.judging.outcome import Outcome, carrying_on
from symbolic.notes.judging.trial import Trial
from symbolic.notes.prose.cues import Cue, cues
from symbolic.proof import Status, Verdict

_LAST_VALUES = 3  # of a proof, any of which its theorem may state
_ARRIVES = "the proof arrives here"


def against_its_proof(theorem: Trial) -> Outcome | Assertion | None:
    """The outcome if the two match, and else the assertion that they should."""
    link, passage = theorem.link, theorem.link.passage
    derived = theorem.memory.derived(link.left, passage)[:_LAST_VALUES]
    is_naming = Cue.DEFINES in cues(passage.sentence.gap(passage.slot))
    if not derived or link.relation != "=" or is_naming:
        return None
    trials = [theorem.variant(link._replace(left=f.value, seen_from=f.passage)) for f in derived]
    for fact, trial in zip(derived, trials, strict=True):
        outcome = trial.confirmation()
        if slip := theorem.memory.slip_behind(fact):
            return outcome and carrying_on(slip)
        if outcome and outcome.repeats:
            return outcome
        if outcome and not (outcome.reading and outcome.reading.guess):
            # The theorem is no surer than the steps of its proof, which have their own verdicts.
            agrees = Verdict(Status.AGREES, "its proof", "it is what the proof arrives at")
            return outcome._replace(verdict=agrees, premises=((fact.passage, _ARRIVES),))
    last = derived[0].passage
    signs = shown(
        theorem=True, one_case=Cue.VARIES in last.cue or last.conditions != passage.conditions
    )
    denial = "this is not what the proof arrives at"
    return Assertion(trials[0], denial, (Explanation(Cause.APART, signs),), ((last, _ARRIVES),))
