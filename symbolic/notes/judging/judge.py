"""The role of each link, and for a claim its verdict.

An equals sign defines a new name, poses a condition, or claims something. A link that holds is a
claim whatever its author meant. One that fails is called wrong only if it was surely a claim.
"""

import re

from symbolic.notes.judging.equations import as_equivalence, as_solution
from symbolic.notes.judging.evidence import claimed, refutation
from symbolic.notes.judging.identities import as_identity
from symbolic.notes.judging.outcome import CONDITION, DEFINITION, Outcome, carrying_on, unchecked
from symbolic.notes.judging.trial import Trial
from symbolic.notes.judging.values import as_value
from symbolic.notes.knowledge.quantities import OPERATORS, is_quantity, names
from symbolic.notes.prose.cues import Cue
from symbolic.notes.readings.reading import Reading
from symbolic.notes.repair.special_cases import is_special_case
from symbolic.proof import Status, Verdict
from symbolic.terms import ZERO, Term, has, is_name, occurs, op_of, rational, size
from symbolic.terms.operations import CHANCE, ORDERS

_CHECKED = ORDERS | {"=", "approx", "propto"}
_NAMING = re.compile(r"\b(where|let|defin\w+)\b")
_BY_CASES = re.compile(r"\b(if|when|cases?|otherwise|special|conversely)\b")
_SMALL = 10  # nodes
_LAST_VALUES = 3  # of a proof, any of which its theorem may state


def judged(trial: Trial) -> Outcome:
    outcome = _by_its_form(trial)
    if outcome.is_confirmed and (unequal := as_equivalence(trial)):
        return unequal
    reading = outcome.reading if outcome.is_confirmed else None
    if reading and reading.guess:
        return unchecked(f"it holds if {reading.guess}")
    if reading and not trial.link.is_first and _is_degenerate(reading, trial):
        trial.failures = [failure for failure in trial.failures if not failure.lonely()]
        found = refutation(trial, stands_alone=False)
        if found and found.repair and not is_special_case(found.repair, trial.link, trial.memory):
            return found
    return outcome


def _is_degenerate(reading: Reading, trial: Trial) -> bool:
    """Does the step hold only at a special value, or since both sides vanish? So would a slip."""
    is_zero = reading.sides in trial.vacuous and not occurs(ZERO, trial.link.right)
    return bool(reading.facts) and (is_zero or any(fact.is_setting for fact in reading.facts))


def _by_its_form(trial: Trial) -> Outcome:
    link, passage = trial.link, trial.link.passage
    if link.words or passage.verb == "claim":
        return claimed(trial, stands_alone=link.is_firm)
    if passage.verb == "let" or passage.statement.signs[link.place].defines:
        return DEFINITION
    if passage.verb == "assume" or link.relation not in _CHECKED:
        return CONDITION
    if op_of(link.left) == "law_of":
        return (trial.confirmation() if trial.values(link.left) else None) or CONDITION
    if link.relation in ORDERS:
        return _inequality(trial)
    if not link.is_first:
        return _step(trial)
    return as_value(trial) if is_quantity(link.left) else as_identity(trial)


def against_its_proof(alone: Outcome, theorem: Trial) -> Outcome:
    """A theorem's result, set against the value at which its proof arrives, if there is one."""
    link, passage = theorem.link, theorem.link.passage
    derived = theorem.memory.derived(link.left, passage)[:_LAST_VALUES]
    if not derived or link.relation != "=" or _NAMING.search(passage.sentence.gap(passage.slot)):
        return alone
    trials = [theorem.variant(link._replace(left=f.value, seen_from=f.passage)) for f in derived]
    for fact, trial in zip(derived, trials, strict=True):
        outcome = trial.confirmation()
        if slip := theorem.memory.slip_behind(fact):
            return carrying_on(slip) if outcome else alone
        if outcome and not (outcome.reading and outcome.reading.guess):
            # The theorem is no surer than the steps of its proof, which have their own verdicts.
            agrees = Verdict(Status.AGREES, "its proof", "it is what the proof arrives at")
            premises = ((fact.passage, "the proof arrives here"),)
            return (
                outcome if outcome.repeats else outcome._replace(verdict=agrees, premises=premises)
            )
    last = derived[0].passage
    is_one_case = (
        _BY_CASES.search(last.sentence.before(last.slot)) or last.conditions != passage.conditions
    )
    outcome = None if is_one_case else refutation(trials[0], stands_alone=False)
    return outcome._replace(premises=((last, "the proof arrives here"),)) if outcome else alone


def _step(trial: Trial) -> Outcome:
    """A link inside a chain."""
    link, passage = trial.link, trial.link.passage
    new = [side for side in (link.left, link.right) if trial.is_new(side)]
    names_something = [s for s in new if op_of(s) not in CHANCE and not _is_implicit(trial, s)]
    if any(is_name(side) and not trial.values(side) for side in names_something):
        return as_solution(trial) or DEFINITION
    if any(map(trial.is_unknowable, new)):
        return DEFINITION
    if outcome := trial.confirmation():
        return outcome
    # A name from another section may have a new meaning here, unless one edit restores the old.
    is_recalled = all(map(trial.values, names_something)) and size(link.left, link.right) > _SMALL
    if names_something:
        return (refutation(trial, stands_alone=False) if is_recalled else None) or DEFINITION
    closes = link.place == len(passage.statement.signs) - 1
    if closes and link.right == ZERO and names(link.left):
        return CONDITION
    is_posed = (
        closes and Cue.POSES in passage.cue and not names(link.right) and bool(names(link.left))
    )
    found = refutation(trial, stands_alone=not is_posed)
    return found or (DEFINITION if new else CONDITION if is_posed else trial.undecided())


def _is_implicit(trial: Trial, name: Term) -> bool:
    """Does the name, which stands alone on one side, come into working out the other?"""
    if not is_name(name) or not has(OPERATORS, trial.link.left, trial.link.right):
        return False
    _, sides = trial.choices.fullest(keeping=name)
    return all(occurs(name, side) for side in sides)


def _inequality(trial: Trial) -> Outcome:
    link, passage = trial.link, trial.link.passage
    sides = link.left, link.right
    bounds_a_name = any(trial.is_new(side) and op_of(side) not in CHANCE for side in sides)
    if bounds_a_name or (link.is_first and Cue.POSES in passage.cue):
        return CONDITION
    to_a_number = any(rational(side) is not None for side in sides)
    outcome = trial.confirmation() or refutation(trial, stands_alone=False)
    reading = outcome and outcome.reading
    # That a + b > 0 where we took a and b to be positive says nothing.
    is_circular = reading and reading.scope.assumptions and (to_a_number or reading.is_partial)
    if outcome and not is_circular:
        return outcome
    return CONDITION if to_a_number or not passage.is_displayed else trial.undecided()
