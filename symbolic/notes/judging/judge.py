"""The outcome of one link: confirmed if something that it asserts holds, and else decided."""

from collections.abc import Iterator
from operator import attrgetter

from symbolic.notes.judging.assertion import Assertion
from symbolic.notes.judging.decision import Hearing, decided
from symbolic.notes.judging.densities import normalisation
from symbolic.notes.judging.equations import BEFORE_IT, as_equivalence, consequences
from symbolic.notes.judging.expansions import as_expansion
from symbolic.notes.judging.explanation import Cause, Explanation, costs, shown
from symbolic.notes.judging.innocence import innocent
from symbolic.notes.judging.outcome import Outcome, unchecked
from symbolic.notes.judging.roles import as_written, declared, is_circular, unclaimed
from symbolic.notes.judging.slips import guilty
from symbolic.notes.judging.theorems import against_its_proof
from symbolic.notes.judging.trial import Trial
from symbolic.notes.prose.cues import Cue
from symbolic.terms import ZERO, occurs, op_of


def judged(trial: Trial, is_backed: bool = False) -> Outcome:
    """`is_backed` says that the step which wrote its left side is confirmed."""
    if role := declared(trial.link):
        return role
    role = unclaimed(trial)
    own = None if role else as_written(trial)
    heard: list[tuple[Assertion, list[Explanation]]] = []
    for assertion in _assertions(trial, own):
        outcome = assertion.confirmation()
        if outcome and not (reserved := _reservation(assertion.trial, outcome)):
            return _confirmed(assertion, outcome, trial)
        heard.append((assertion, [reserved] if outcome and reserved else []))
    hearings = [_hearing(assertion, rivals, is_backed) for assertion, rivals in heard]
    for measured in filter(None, (as_expansion(trial), normalisation(trial))):
        if isinstance(measured, Outcome):
            return measured
        hearings.append(measured)
    held = (rival for _, rivals in heard for rival in rivals)
    return decided(hearings, _taken_as(next(held, None), role, own))


def judged_by_its_proof(alone: Outcome, theorem: Trial) -> Outcome:
    """A theorem's result is judged again once its proof has been."""
    found = None if theorem.is_formal else against_its_proof(theorem)
    if isinstance(found, Assertion):
        return decided([_hearing(found, [], is_backed=True)], alone)
    return found or alone


def _assertions(trial: Trial, own: Assertion | None) -> Iterator[Assertion]:
    """An equation in a run of equations is first set against the one before it."""
    if not (trial.link.words or trial.is_formal):
        yield from consequences(trial)
    if own:
        yield own


def _reservation(trial: Trial, outcome: Outcome) -> Explanation | None:
    """A link that holds by a guess, at a special value or with both sides 0 may yet be a slip."""
    reading = outcome.reading
    if reading is None:
        return None
    if reading.guess:
        is_independence = any(op_of(condition) == "independent" for condition in reading.granted)
        is_general = Cue.ASSERTS in trial.link.passage.cue
        signs = shown(independence_guessed=is_independence, guessed_for_all=is_general)
        return Explanation(Cause.GUESS, signs, outcome)
    is_zero = reading.sides in trial.vacuous and not occurs(ZERO, trial.link.right)
    is_special = is_zero or any(fact.is_setting for fact in reading.facts)
    is_open = any(not failure.lonely() for failure in trial.failures)
    is_narrowed = any(op_of(condition) == "=" for condition in reading.granted)
    if is_open and not trial.link.is_first and ((reading.facts and is_special) or is_narrowed):
        return Explanation(Cause.DEGENERATE, shown(both_sides_vanish=is_zero), outcome)
    return None


def _confirmed(assertion: Assertion, outcome: Outcome, trial: Trial) -> Outcome:
    if role := is_circular(trial.link, outcome):
        return role
    passage, memory = trial.link.passage, trial.memory
    for previous in (other for other, part in assertion.premises if part == BEFORE_IT):
        memory.rearranged.add(passage.number)
        slip = memory.slips.get((previous.number, len(previous.terms) - 1))
        if slip and not outcome.repeats:
            memory.slips[passage.number, 1] = slip
    return (outcome.is_confirmed and as_equivalence(trial)) or outcome


def _hearing(assertion: Assertion, held: list[Explanation], is_backed: bool) -> Hearing:
    """Once it is known what the link would rest on, nothing else is taken to be unstated."""
    others = (e for e in innocent(assertion.trial) if not (held and e.cause is Cause.UNSTATED))
    rivals = [*held, *assertion.alternatives, *others]
    return Hearing(assertion, [*rivals, *guilty(assertion.trial, rivals, is_backed)])


def _taken_as(held: Explanation | None, role: Outcome | None, own: Assertion | None) -> Outcome:
    """What the link is if nothing is reported."""
    if held and held.cause is Cause.DEGENERATE and held.outcome:
        return held.outcome
    if own is None:
        assert role
        return role
    likeliest = min(own.alternatives, key=attrgetter("cost"), default=None)
    if likeliest and likeliest.outcome and likeliest.cost < costs()[Cause.UNSTATED]:
        return likeliest.outcome
    if held and held.outcome and held.outcome.reading:
        return unchecked(f"it holds if {held.outcome.reading.guess}")
    return own.trial.undecided()
