"""A link that opens with an expression: an identity, a condition, or a step in solving one."""

from symbolic.notes.checks.relations import probed
from symbolic.notes.judging.equations import as_rearranged, as_stationary, is_being_solved
from symbolic.notes.judging.evidence import refutation
from symbolic.notes.judging.expansions import as_expansion
from symbolic.notes.judging.outcome import CONDITION, Outcome, carrying_on
from symbolic.notes.judging.trial import Trial
from symbolic.notes.judging.values import unclaimed
from symbolic.notes.knowledge.quantities import OPERATORS, is_quantity, names
from symbolic.notes.prose.cues import Cue
from symbolic.proof import holds
from symbolic.terms import (
    FUNCTIONS,
    ONE,
    ZERO,
    Claim,
    Number,
    Term,
    apply,
    has,
    occurs,
    op_of,
    substitute,
)
from symbolic.terms.operations import LIMITS
from symbolic.terms.rounding import decimals

_LARGE = Number(10_000)


def as_identity(trial: Trial) -> Outcome:
    link, passage = trial.link, trial.link.passage
    left, right = link.left, link.right
    if right == ZERO and op_of(left) == "derivative" and is_quantity(left.args[0]):
        return CONDITION
    if outcome := as_stationary(trial) or as_expansion(link):
        return outcome
    for fact in trial.values(left):
        if fact.value == right and fact.passage.number not in trial.memory.identities:
            slip = trial.memory.slip_behind(fact)
            return carrying_on(slip) if slip else CONDITION
    if trial.is_unknowable(right):
        return unclaimed(link)
    is_posed = Cue.POSES in passage.cue and Cue.ASSERTS not in passage.cue
    is_constraint = bool(names(left)) != bool(names(right))
    if is_constraint and is_posed and not has(LIMITS | {"integral"}, left):
        return as_rearranged(trial) or CONDITION
    if (
        outcome := as_rearranged(trial, refute=False)
        or trial.confirmation()
        or as_rearranged(trial)
    ):
        return outcome
    is_worked = has(OPERATORS, left) or not names(left, right) or _is_on_written_matrices(trial)
    if is_constraint and not (is_worked or is_posed):
        return _calculated(trial) or CONDITION
    if is_constraint and (is_posed or right == ZERO):
        return CONDITION
    if not is_worked and (is_posed or is_being_solved(trial)):
        return CONDITION
    alone = not is_posed and (is_worked or Cue.ASSERTS in passage.cue or _is_expansion(left, right))
    is_claim = is_worked or alone or len(passage.statement.signs) > 1
    # A row with a left side of its own may be one more equation of a system.
    is_apart = passage.statement.joint != "row" or trial.values(left)
    if (is_claim or is_apart) and (outcome := refutation(trial, alone)):
        return outcome
    return trial.undecided() if is_claim and not (is_posed or is_constraint) else CONDITION


def _is_on_written_matrices(trial: Trial) -> bool:
    r"""Is the left side, such as A^{-1} or \det(A - \lambda I), there to be worked out?"""
    link = trial.link
    unshared = [name for name in names(link.left) if name not in names(link.right)]
    values = [trial.values(name) for name in unshared]
    return bool(values) and all(facts and has(("matrix",), facts[0].value) for facts in values)


def _calculated(trial: Trial) -> Outcome | None:
    """A decimal given for a formula, each of whose letters has just been given a value."""
    link = trial.link
    if not decimals(link.right) or not link.passage.cue & (Cue.CONCLUDES | Cue.ASSERTS):
        return None
    paragraph = link.passage.region.paragraph
    trial.failures = [
        reading
        for reading in trial.failures
        if not names(*reading.sides)
        and all(f.passage.region.paragraph == paragraph for f in reading.facts if f.is_setting)
        and not any(fact.is_compound for fact in reading.facts)
    ]
    return refutation(trial, stands_alone=True)


def _is_expansion(left: Term, right: Term) -> bool:
    """Is the right side like the left with a bracket opened, as a^2 + b^2 is after (a + b)^2?"""
    letters = names(left).keys()
    opened = (arg for node in left.walk() for arg in _brackets(node, len(letters)))
    if letters != names(right).keys() or all(occurs(arg, right) for arg in opened):
        return False
    # An equation in one unknown is there to be solved, unless its sides have one leading term.
    ratio = substitute(left / right, dict.fromkeys(letters, _LARGE))
    return len(letters) > 1 or holds(probed(Claim(apply("abs", ratio - 1), "<", ONE / 100)))


def _brackets(node: Term, letters: int) -> list[Term]:
    """Its operands that a rule could open: the a + b of (a + b)^2, the ab of log(ab)."""
    if op_of(node) in FUNCTIONS:
        return [arg for arg in node.args if op_of(arg) == "add" or len(names(arg)) == letters > 1]
    return [arg for arg in node.args if op_of(arg) == "add" and op_of(node) in ("pow", "mul")]
