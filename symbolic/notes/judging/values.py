"""A link with a quantity on its left: a definition, a worked value, or a restatement."""

from symbolic.notes.checks.relations import probed
from symbolic.notes.judging.densities import normalisation
from symbolic.notes.judging.equations import as_rearranged, as_solution, as_stationary
from symbolic.notes.judging.evidence import claimed, refutation
from symbolic.notes.judging.outcome import CONDITION, DEFINITION, Outcome, carrying_on
from symbolic.notes.judging.trial import Trial
from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.memory import Memory, is_stale
from symbolic.notes.knowledge.passages import Link, Passage
from symbolic.notes.knowledge.quantities import is_quantity, is_square, names, parts
from symbolic.notes.prose.cues import Cue, opens_a_case
from symbolic.proof import Status
from symbolic.terms import (
    ONE,
    ZERO,
    Call,
    Claim,
    Term,
    has,
    is_name,
    op_of,
    operands,
    size,
    substitute,
)
from symbolic.terms.operations import CHANCE, ORDERS

_SUBSTANTIAL_NODES = 7  # smaller values differ by one edit as often as not


def as_value(trial: Trial) -> Outcome:
    link, passage, memory = trial.link, trial.link.passage, trial.memory
    values = trial.values(link.left)
    if outcome := as_solution(trial) or as_stationary(trial):
        return outcome
    for fact in values:
        is_repeated = fact.value == link.right and not _is_instance(link.left, fact)
        if is_repeated and fact.passage.number not in memory.identities:
            slip = None if is_stale(fact, passage) else memory.slip_behind(fact)
            return carrying_on(slip) if slip else as_rearranged(trial) or unclaimed(link)
    if values and _is_instance(link.left, values[0]) and Cue.POSES not in passage.cue:
        if _is_out_of_range(link.left, values[0], memory):
            return unclaimed(link)
        # A first term is often given apart from the formula, as 0 or 1.
        is_own = not is_stale(values[0], passage) and link.right not in (ZERO, ONE)
        return claimed(trial, stands_alone=is_own)
    if values and _is_slope(link, values[-1]):
        return claimed(trial, stands_alone=False)
    if not names(link.right) and (is_name(link.left) or is_square(link.left)):
        return as_rearranged(trial) or _worked_out(trial, values) or unclaimed(link)
    is_moment = has(CHANCE, link.left) and not trial.is_unknowable(link.left)
    is_known = not trial.is_new(link.left) or (
        is_quantity(link.right) and not trial.is_new(link.right)
    )
    if outcome := (trial.confirmation() if is_known or is_moment else None) or as_rearranged(trial):
        return outcome
    is_restated = _restates(link, values, memory)
    is_substantial = size(link.left, link.right) >= _SUBSTANTIAL_NODES or not has(
        CHANCE, link.right
    )
    is_asserted = Cue.POSES not in passage.cue and is_substantial
    is_asserted |= bool(values) and has(("derivative",), link.right)
    is_derivable = is_moment and is_asserted and trial.is_new(link.left)
    outcome = refutation(trial, stands_alone=False) if is_restated or is_derivable else None
    return (
        outcome or normalisation(trial) or (trial.undecided() if is_restated else unclaimed(link))
    )


def unclaimed(link: Link) -> Outcome:
    cue = link.passage.cue
    is_condition = link.relation != "=" or (Cue.POSES in cue and Cue.DEFINES not in cue)
    return CONDITION if is_condition else DEFINITION


def _worked_out(trial: Trial, values: list[Fact]) -> Outcome | None:
    """A number given for a name whose formula, and whose inputs, the notes have."""
    cue = trial.link.passage.cue
    if not values or values[0].is_setting or trial.is_new(trial.link.left) or Cue.POSES in cue:
        return None
    outcome = trial.confirmation()
    if outcome is None and Cue.CONCLUDES in cue:
        trial.failures = [reading for reading in trial.failures if not names(*reading.sides)]
        return refutation(trial, stands_alone=True)
    return outcome


def _is_instance(term: Term, fact: Fact) -> bool:
    """Is it a defined function or sequence at a particular argument, as I_1 and h(1/2) are?"""
    arguments = term.arguments if isinstance(term, Call) else term.args[1:]
    is_particular = any(not (is_name(a) or is_square(a) or op_of(a) == "given") for a in arguments)
    is_same_kind = op_of(term) in ("", "index") and type(term) is type(fact.head)
    return is_particular and is_same_kind and term != fact.head and not fact.is_setting


def _is_out_of_range(instance: Term, fact: Fact, memory: Memory) -> bool:
    """Was the formula given for other arguments only, as in "f(x) = x^2 for x < 1"?"""
    values = fact.definitions[0].match(instance) or {}
    stated = (s for name in values for s in memory.assumptions(name, fact.passage))
    near = (s.condition for s in stated if s.passage.sentence is fact.passage.sentence)
    bounds = (substitute(part, values) for condition in near for part in operands(condition, "and"))
    claims = (Claim(b.args[0], op_of(b), b.args[1]) for b in bounds if op_of(b) in ORDERS)
    return any(not names(c.condition) and probed(c).status == Status.REFUTED for c in claims)


def _is_slope(link: Link, fact: Fact) -> bool:
    r"""Is a formula given for the y' or \nabla f of a name that has one?"""
    is_worked_out = fact.head not in fact.passage.terms and has(("derivative",), fact.value)
    return is_worked_out and bool(names(link.right)) and Cue.POSES not in link.passage.cue


def _restates(link: Link, values: list[Fact], memory: Memory) -> bool:
    """Is it offered as the same quantity again, and not as another case or a new meaning?"""
    passage = link.passage
    values = [fact for fact in values if not (is_stale(fact, passage) or fact.is_setting)]
    if not values or size(link.right) < _SUBSTANTIAL_NODES or passage.conditions:
        return False
    earlier = values[0].passage
    if earlier.conditions or earlier.region.block != passage.region.block:
        return False
    if passage.cue & (Cue.VARIES | Cue.POSES) or earlier.formula is passage.formula:
        return False
    if _has_new_inputs(link, earlier, memory):
        return False
    words = passage.sentence.before(passage.slot)
    if opens_a_case(words) and (passage.region.block != "proof" or "for $" in words):
        return False
    is_reworked = passage.cue & (Cue.CONCLUDES | Cue.ASSERTS | Cue.REARRANGES)
    return passage.region.block == "proof" or bool(is_reworked)


def _has_new_inputs(link: Link, earlier: Passage, memory: Memory) -> bool:
    """Has a name in it been given another value since the earlier formula, as in a new model?"""
    for part in filter(is_name, parts(link.right)):
        then, now = (memory.facts(part, passage)[:1] for passage in (earlier, link.passage))
        for old, new in zip(then, now, strict=False):
            is_between = old.passage.number < earlier.number < new.passage.number
            if is_between and new.passage.terms != old.passage.terms:
                return True
    return False
