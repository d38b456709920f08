"""The role of each link, and for a claim its verdict.

An equals sign defines a new name, poses a condition, or claims something. A link that holds is a
claim whatever its author meant. One that fails is called wrong only if it was surely a claim.
"""

import re

from symbolic.notes.judging.densities import normalisation
from symbolic.notes.judging.equations import as_rearranged, as_solution, as_stationary
from symbolic.notes.judging.evidence import refutation
from symbolic.notes.judging.outcome import CONDITION, DEFINITION, Outcome, carrying_on
from symbolic.notes.judging.trial import Trial
from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.memory import Memory, is_stale
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import (
    has,
    is_quantity,
    is_square,
    names,
    op_of,
    parts,
    size,
)
from symbolic.notes.prose.cues import Cue
from symbolic.proof import Status, Verdict
from symbolic.terms import ZERO, Call, Term, is_name, occurs, rational, stem
from symbolic.terms.operations import CHANCE, LIMITS, ORDERS

_NAMING = re.compile(r"\b(where|let|defin\w+)\b")
_CHECKED = ORDERS | {"=", "approx", "propto"}
_OPERATORS = LIMITS | {"integral", "derivative", "sum", "product", "at"}
_SUBSTANTIAL_NODES = 7  # smaller values differ by one edit as often as not


class Judge:
    def __init__(self, memory: Memory, base: Term | None) -> None:
        self.memory, self.base = memory, base
        self.rearranged: set[int] = set()  # the passages that follow from the equation before

    def trial(self, link: Link) -> Trial:
        return Trial(link, self.memory, self.base)

    def outcome(self, link: Link) -> Outcome:
        passage = link.passage
        if link.words or passage.verb == "claim":
            return self._claimed(self.trial(link), stands_alone=link.is_firm or bool(passage.verb))
        if passage.verb == "let" or passage.statement.signs[link.place].defines:
            return DEFINITION
        if passage.verb == "assume" or link.relation not in _CHECKED:
            return CONDITION
        if op_of(link.left) == "law_of":
            return self.trial(link).confirmation() or CONDITION if self._values(link) else CONDITION
        if link.relation in ORDERS:
            return self._inequality(link)
        if not link.is_first:
            return self._step(link)
        if is_quantity(link.left):
            return self._value(link)
        return self._equation(link)

    def against_its_proof(self, link: Link) -> Outcome | None:
        """A theorem's result, set against the value at which its proof arrives."""
        derived = self.memory.derived(link.left, link.passage)
        if (
            not derived
            or link.relation != "="
            or _NAMING.search(link.passage.sentence.gap(link.passage.slot))
        ):
            return None
        for fact in derived[:3]:
            trial = self.trial(link._replace(left=fact.value, seen_from=fact.passage))
            premises = ((fact.passage, "the proof arrives at this"),)
            if slip := self.memory.slip_behind(fact):
                return carrying_on(slip) if trial.confirmation() else None
            if outcome := trial.confirmation():
                agrees = Verdict(Status.AGREES, "proof", "it is what the proof arrives at")
                return (
                    outcome
                    if outcome.repeats
                    else outcome._replace(verdict=agrees, premises=premises)
                )
        if Cue.VARIES in derived[0].passage.cue or derived[0].passage.conditions:
            return None
        trial = self.trial(link._replace(left=derived[0].value, seen_from=derived[0].passage))
        outcome = trial.confirmation() or refutation(trial, stands_alone=False)
        return outcome and outcome._replace(
            premises=((derived[0].passage, "the proof arrives at this"),)
        )

    def _claimed(self, trial: Trial, stands_alone: bool) -> Outcome:
        return trial.confirmation() or refutation(trial, stands_alone) or trial.undecided()

    def _values(self, link: Link, term: Term | None = None) -> list[Fact]:
        """The values that the notes have already given to one side."""
        found = self.trial(link).choices.rivals(link.left if term is None else term)
        return [fact for fact in found if fact.passage.number < link.passage.number]

    def _is_new(self, link: Link, side: Term) -> bool:
        return is_quantity(side) and all(
            is_stale(f, link.passage) for f in self._values(link, side)
        )

    def _is_unknowable(self, link: Link, side: Term) -> bool:
        """Is this side a quantity of which nothing is known, not even by way of the other side?"""
        if is_name(side) or not is_quantity(side) or self._values(link, side) or not names(side):
            return False
        other = link.right if side is link.left else link.left
        if isinstance(side, Call):
            return not occurs(stem(side), other) and not any(
                self._values(link, p) for p in parts(other) if isinstance(p, Call)
            )
        laws = (s for name in names(side) for s in self.memory.assumptions(name, link.passage))
        return not has(CHANCE, other) and all(op_of(s.condition) != "sim" for s in laws)

    def _is_implicit(self, trial: Trial, name: Term) -> bool:
        """Does the name, which stands alone on one side, come into the other side too?"""
        _, sides = trial.choices.fullest(keeping=name)
        return (
            is_name(name) and all(occurs(name, side) for side in sides) and has(_OPERATORS, *sides)
        )

    def _step(self, link: Link) -> Outcome:
        """A link inside a chain."""
        new = [side for side in (link.left, link.right) if self._is_new(link, side)]
        trial = self.trial(link)
        for side in filter(is_name, new):
            if not self._values(link, side) and not self._is_implicit(trial, side):
                return as_solution(trial) or DEFINITION
        if any(self._is_unknowable(link, side) for side in new):
            return DEFINITION
        if outcome := trial.confirmation():
            return outcome
        if any(op_of(side) not in CHANCE and not self._is_implicit(trial, side) for side in new):
            return DEFINITION
        closes = link.place == len(link.passage.statement.signs) - 1
        if closes and link.right == ZERO and names(link.left):
            return CONDITION
        posed = closes and Cue.POSES in link.passage.cue and not names(link.right)
        found = refutation(trial, stands_alone=not posed)
        return found or (DEFINITION if new else CONDITION if posed else trial.undecided())

    def _value(self, link: Link) -> Outcome:
        """A quantity on the left: its definition, a value worked out from one, or a restatement."""
        trial, passage = self.trial(link), link.passage
        values = self._values(link)
        if outcome := as_solution(trial):
            return outcome
        for fact in values:
            is_same = fact.value == link.right and not _is_instance(link.left, fact)
            if is_same and fact.passage.number not in self.memory.identities:
                slip = None if is_stale(fact, passage) else self.memory.slip_behind(fact)
                return (
                    carrying_on(slip)
                    if slip
                    else as_rearranged(trial, self.rearranged) or DEFINITION
                )
        if values and _is_instance(link.left, values[0]) and Cue.POSES not in passage.cue:
            return self._claimed(trial, stands_alone=not is_stale(values[0], passage))
        if not names(link.right) and (is_name(link.left) or is_square(link.left)):
            solved = as_rearranged(trial, self.rearranged)
            return solved or self._worked_out(trial, values) or _unclaimed(link)
        is_moment = has(CHANCE, link.left) and not self._is_unknowable(link, link.left)
        is_known = not (self._is_new(link, link.left) and self._is_new(link, link.right))
        is_known = is_known and (is_quantity(link.right) or not self._is_new(link, link.left))
        if (is_known or is_moment) and (outcome := trial.confirmation()):
            return outcome
        if outcome := as_rearranged(trial, self.rearranged):
            return outcome
        if (is_moment and not values and _is_asserted(link)) or _restates(link, values):
            if outcome := refutation(trial, stands_alone=False):
                return outcome
        if outcome := normalisation(trial):
            return outcome
        return trial.undecided() if _restates(link, values) else _unclaimed(link)

    def _worked_out(self, trial: Trial, values: list[Fact]) -> Outcome | None:
        """A number given for a name whose formula, and whose inputs, the notes have."""
        if not values or values[0].is_setting or Cue.POSES in trial.link.passage.cue:
            return None
        outcome = trial.confirmation()
        if outcome is None and Cue.CONCLUDES in trial.link.passage.cue:
            trial.failures = [f for f in trial.failures if not names(*f.sides)]
            return refutation(trial, stands_alone=True)
        return outcome

    def _equation(self, link: Link) -> Outcome:
        """An expression on the left: an identity, a condition, or a step in solving one."""
        trial, passage = self.trial(link), link.passage
        for fact in self._values(link):
            if fact.value == link.right and not has(_OPERATORS - {"sum"}, link.left):
                slip = self.memory.slip_behind(fact)
                return carrying_on(slip) if slip else CONDITION
        if self._is_unknowable(link, link.right):
            return _unclaimed(link)
        is_posed = Cue.POSES in passage.cue and Cue.ASSERTS not in passage.cue
        if (
            link.right == ZERO
            and op_of(link.left) == "derivative"
            and is_quantity(link.left.args[0])
        ):
            return CONDITION
        if outcome := as_stationary(trial):
            return outcome
        is_constraint = not (names(link.left) and names(link.right)) and names(
            link.left, link.right
        )
        if is_constraint and is_posed and not has(LIMITS | {"integral"}, link.left):
            return as_rearranged(trial, self.rearranged) or CONDITION
        if outcome := as_rearranged(trial, self.rearranged, refute=False) or trial.confirmation():
            return outcome
        if outcome := as_rearranged(trial, self.rearranged):
            return outcome
        is_worked = has(_OPERATORS, link.left) or not names(link.left, link.right)
        constant = names(link.left) and not all(map(names, (link.left, link.right)))
        if constant or not names(link.left) and names(link.right) and not is_worked:
            return CONDITION
        if is_posed and not is_worked:
            return CONDITION
        is_claim = is_worked or Cue.ASSERTS in passage.cue or len(passage.statement.signs) > 1
        alone = not is_posed and (Cue.ASSERTS in passage.cue or _is_computed(link.left))
        if passage.statement.joint != "row" or is_claim:
            if outcome := refutation(trial, stands_alone=alone):
                return outcome
        return trial.undecided() if is_claim and not is_posed else CONDITION

    def _inequality(self, link: Link) -> Outcome:
        bounds_a_name = any(
            is_name(side) and self._is_new(link, side) for side in (link.left, link.right)
        )
        if bounds_a_name or (link.is_first and Cue.POSES in link.passage.cue):
            return CONDITION
        trial = self.trial(link)
        outcome = trial.confirmation()
        to_a_number = rational(link.right) is not None or rational(link.left) is not None
        reading = outcome and outcome.reading
        is_granted = reading and reading.scope.assumptions and (to_a_number or reading.is_partial)
        if outcome and not is_granted:
            return outcome
        if not outcome and (outcome := refutation(trial, stands_alone=False)):
            return outcome
        return CONDITION if to_a_number or not link.passage.is_displayed else trial.undecided()


def _is_asserted(link: Link) -> bool:
    return (
        Cue.POSES not in link.passage.cue
        and size(link.left) + size(link.right) >= _SUBSTANTIAL_NODES
    )


def _unclaimed(link: Link) -> Outcome:
    cue = link.passage.cue
    is_condition = link.relation != "=" or (Cue.POSES in cue and Cue.DEFINES not in cue)
    return CONDITION if is_condition else DEFINITION


def _is_instance(term: Term, fact: Fact) -> bool:
    """Is it a defined function or sequence at a particular argument, as I_1 and h(1/2) are?"""
    arguments = term.arguments if isinstance(term, Call) else term.args[1:]
    is_particular = any(not (is_name(a) or is_square(a) or op_of(a) == "given") for a in arguments)
    return is_particular and term != fact.head and not fact.is_setting and not is_square(term)


def _is_computed(term: Term) -> bool:
    """Is it an operation waiting to be carried out, or plain arithmetic?"""
    return has(_OPERATORS, term) or not names(term)


def _restates(link: Link, values: list[Fact]) -> bool:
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
    return passage.region.block == "proof" or Cue.CONCLUDES in passage.cue
