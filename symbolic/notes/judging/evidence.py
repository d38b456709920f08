"""Whether a link that fails under every reading is a slip, or only rests on something unstated.

A counterexample is enough when the link stands on its own: the same letters on both sides, and
nothing in it unknown. Any other link is refuted only if one small edit makes it hold.
"""

from collections import Counter

from symbolic.notation import parse
from symbolic.notes.checks.relations import decided, probed
from symbolic.notes.finding import Role
from symbolic.notes.judging.excuses import is_excused
from symbolic.notes.judging.outcome import Outcome
from symbolic.notes.judging.trial import Trial
from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.memory import is_stale
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import names, parts
from symbolic.notes.prose.cues import Cue
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.views import is_opaque
from symbolic.notes.repair import Repair
from symbolic.notes.repair.accidents import is_accident
from symbolic.notes.repair.mender import Mender
from symbolic.notes.repair.witness import Witness, may_be_stray
from symbolic.numeric import digits
from symbolic.proof import Effort, Status, holds
from symbolic.terms import (
    Bind,
    ChalkproofError,
    Claim,
    Scope,
    Term,
    has,
    is_name,
    op_of,
    rational,
    size,
    stem,
    walk,
)
from symbolic.terms.laws import written_out
from symbolic.terms.operations import LANDAU, LIMITS, MIRRORED, ORDERS
from symbolic.terms.rounding import decimals, significant_digits

_PIECEWISE = (
    "abs",
    "max",
    "min",
    "cases",
    "indicator",
    "sign",
    "floor",
    "ceil",
    "mod",
    "plus_minus",
)
_NEEDING_EVERY_FACT = ("letter", "order", "function")  # a definition might do what these do
_MOST_READINGS = 3


def claimed(trial: Trial, stands_alone: bool) -> Outcome:
    """The outcome for a link that is surely a claim."""
    return trial.confirmation() or refutation(trial, stands_alone) or trial.undecided()


def refutation(trial: Trial, stands_alone: bool) -> Outcome | None:
    """`stands_alone` says that the author offers the link as worked out, not as a condition."""
    link = trial.link
    if link.passage.verb == "claim":
        whole = [r for r in trial.closest() or trial.failures if not r.is_partial]
        return _refuted(trial, whole[0], _any_repair(link, whole[0])) if whole else None
    if Cue.DENIES in link.passage.cue or has(LANDAU, link.left, link.right) or trial.is_borderline:
        return None
    admitted = [reading for reading in trial.closest() if _is_admissible(trial, reading)]
    readings = [reading for reading in admitted if not reading.is_likely][:_MOST_READINGS]
    readings[1:1] = [reading for reading in admitted if reading.is_likely][:1]
    for reading in readings:
        if not names(*reading.sides):
            is_wrong = _is_arithmetic(trial, reading)
            return _refuted(trial, reading, _any_repair(link, reading)) if is_wrong else None
    if link.relation == "approx":
        return None
    if link.relation in ORDERS:
        return _reversed(trial, readings)
    for rank, reading in enumerate(r for r in readings if _is_within_reach(trial, r)):
        found = Witness(link, reading, trial.memory, share=rank + 1).repair()
        if found and is_accident(found, link, reading, trial.memory):
            break  # where one edit works by accident, the next is likely to as well
        if found and not (trial.is_unsure and found.kind in _NEEDING_EVERY_FACT):
            return _refuted(trial, reading, found)
    if stands_alone and readings and _is_self_contained(trial, readings[0]):
        return _refuted(trial, readings[0], None)
    return None


def _reversed(trial: Trial, readings: list[Reading]) -> Outcome | None:
    """An inequality may rest on any unstated range, unless its reverse can be proved."""
    link = trial.link
    reverse = Claim(link.left, MIRRORED[link.relation], link.right)
    is_bound = rational(link.left) is not None or rational(link.right) is not None
    for reading in readings[:1]:
        if not (
            reading.is_partial
            or reading.lonely()
            or is_bound
            or trial.is_unsure
            or any(not f.passage.is_displayed for f in reading.facts)
        ):
            weak = reading.claim(reverse.relation[0] + "=")
            is_unequal = probed(reading.claim("=")).status == Status.REFUTED
            if (
                is_unequal
                and holds(probed(weak))
                and decided(weak, Effort.RULES).status == Status.PROVED
            ):
                found = Repair(reverse, "relation", link.left, link.right)
                return _refuted(trial, reading, found)
    return None


def _refuted(trial: Trial, reading: Reading, found: Repair | None) -> Outcome | None:
    if is_excused(trial.link, reading, found, trial.memory):
        return None
    verdict = trial.test(reading, Effort.SEARCH)
    if verdict.status != Status.REFUTED:
        return None
    reason = "; ".join(filter(None, (_headline(trial.link), verdict.reason)))
    return Outcome(Role.CLAIM, verdict._replace(reason=reason), reading, found)


def _headline(link: Link) -> str:
    if link.relation == "implies":
        return "this does not follow from the equation before it"
    if link.is_derived:
        return "this is not what the proof arrives at"
    if link.words:
        return "what the sentence says does not hold"
    return "this does not hold" if link.is_first else "this step does not hold"


def _is_admissible(trial: Trial, reading: Reading) -> bool:
    """Nothing is refuted by way of a refuted line, or of a structure that we do not model."""
    if has(("list",), *reading.sides) or _is_in_a_label(reading):
        return False
    if any(_is_over_vectors(node) for node in walk(trial.link.left, trial.link.right)):
        return False
    is_tainted = any(map(trial.memory.slip_behind, reading.facts))
    is_outdated = any(_is_outdated(fact, reading, trial) for fact in reading.facts)
    return not (is_tainted or is_outdated or trial.reader.is_special(reading.sides))


def _is_in_a_label(reading: Reading) -> bool:
    """Was a formula for n put into the a_n of one side, whose n may only name it?"""
    left, right = ({n for n in side.walk() if op_of(n) == "index"} for side in reading.sides)
    indices = {index for entry in left ^ right for index in entry.args[1:]}
    return any(fact.value in indices and op_of(fact.value) == "add" for fact in reading.facts)


def _is_over_vectors(term: Term) -> bool:
    r"""In \sum_{z_n} f(z_{nk}) the z_n is a vector, and we are not told of its values."""
    if not (isinstance(term, Bind) and not term.limits and op_of(term.variable) == "index"):
        return False
    head = term.variable.args
    entries = (node.args for node in term.body.walk() if op_of(node) == "index")
    return any(entry != head and entry[: len(head)] == head for entry in entries)


def _is_outdated(old: Fact, reading: Reading, trial: Trial) -> bool:
    """Is it from another section, where a name in it had another formula than it has here?"""
    here = trial.link.passage
    renewed = [fact for fact in reading.facts if not is_stale(fact, here)]
    return is_stale(old, here) and any(
        not is_stale(then, old.passage) and then.value != new.value
        for part in parts(old.value)
        for new in renewed
        if new.applies_to(part)
        for then in trial.memory.facts(part, old.passage)[:1]
    )


def _is_arithmetic(trial: Trial, reading: Reading) -> bool:
    """Is it a calculation on numbers, and not a name given first one value and then another?"""
    link = trial.link
    for fact in reading.facts:
        is_unsure = len(trial.choices.rivals(fact.head)) > 1 or fact.head in (link.left, link.right)
        is_unsure |= has(("probability",), *(other.value for other in reading.facts))  # an event
        is_imposed = fact.is_compound and link.relation in ORDERS
        if is_stale(fact, link.passage) or is_imposed or (fact.is_setting and is_unsure):
            return False
    if has(("plus_minus",), link.left) and not has(("plus_minus",), link.right):
        return False  # the number may be either end, or the half-width
    if link.relation == "approx":
        return True
    is_absurd = not (link.left.args or link.right.args)  # "1 = 0" is there to be absurd
    return not (is_absurd or reading.is_partial or Cue.APPROXIMATES in link.passage.cue)


def _is_self_contained(trial: Trial, reading: Reading) -> bool:
    passage = trial.link.passage
    return not (
        reading.is_partial
        or reading.shapes
        or (reading.lonely() and not trial.link.words)
        or Cue.APPROXIMATES in passage.cue
        or has(_PIECEWISE, *map(written_out, reading.sides))
        or _cites(trial.link)
        or has(("constant",), trial.link.left, trial.link.right)
        or _has_namesakes(reading)
        or any(
            op_of(f.head) == "index" and f.head.args[2:] for f in reading.facts
        )  # diagonals differ
        or any(_is_over_states(node) for node in walk(*reading.sides))
        or any(is_opaque(node) for node in walk(*reading.sides))
        or any(is_stale(f, passage) or f.is_setting or f.is_compound for f in reading.facts)
        or trial.is_unsure
        or _leaves_out_a_formula(trial, reading)
        or (trial.link.relation != "implies" and _is_constrained(trial, reading))
    )


def _leaves_out_a_formula(trial: Trial, reading: Reading) -> bool:
    """Is a letter sampled freely although this section gives it a formula?"""
    facts = (fact for name in names(*reading.sides) for fact in trial.values(name))
    return bool(reading.facts) and any(
        not (fact.is_setting or is_stale(fact, trial.link.passage)) for fact in facts
    )


def _is_constrained(trial: Trial, reading: Reading) -> bool:
    """Does an equation tie its letters together? A derivative that was worked out does not."""
    equations = trial.reader.equations(reading.sides)
    return any(op_of(fact.head) not in (*LIMITS, "derivative") for fact in equations)


def _cites(link: Link) -> bool:
    """Does something stand over the sign, to say what the step uses?"""
    return not link.words and bool(link.passage.statement.signs[link.place].note)


def _has_namesakes(reading: Reading) -> bool:
    """Is a letter used both alone and with an index? Then n is likely the total of the n_i."""
    nodes = Counter(walk(*reading.sides))
    indexed = Counter(stem(node) for node in nodes.elements() if op_of(node) == "index")
    return any(nodes[family] > uses for family, uses in indexed.items())


def _is_over_states(term: Term) -> bool:
    r"""In \sum_s f(s_1, s_2) the s runs over configurations that we are not told of."""
    is_open = isinstance(term, Bind) and not term.limits
    return is_open and any(n.args[:1] == term.args[:1] for n in term.args[1].walk() if is_name(n))


def _is_within_reach(trial: Trial, reading: Reading) -> bool:
    """Could an edit tell anything? Not in a special case, nor over regions that we cannot order."""
    sentence = trial.link.passage.sentence
    cases = (fact for fact in reading.facts if fact.is_setting)
    if not all(fact.passage.sentence is sentence and size(fact.value) > 3 for fact in cases):
        return False
    if _is_a_datum(trial.link):
        return False
    if has(("integral",), *reading.sides) and has(_PIECEWISE[1:], *map(written_out, reading.sides)):
        return False
    # A lone letter that cannot cancel has to be the slip itself, or what was meant by it.
    if trial.link.is_derived or not reading.stuck():
        return True
    return any(may_be_stray(name, trial.link, trial.memory) for name in reading.lonely())


def _is_a_datum(link: Link) -> bool:
    """Is a decimal set against a formula, whose letters must then have values from elsewhere?"""
    return rational(link.right) is not None and bool(decimals(link.right))


def _any_repair(link: Link, reading: Reading) -> Repair | None:
    """Any small edit that works, for a link already known to be wrong."""
    mender, shown = Mender(link, reading), decimals(link.right)
    if rational(link.right) is None or not shown:
        return mender.repair()
    try:
        value = parse(digits(reading.sides[0], Scope(), significant_digits(shown[0])))
    except ChalkproofError:
        return None
    found = Repair(Claim(link.left, link.relation, value), "number", link.right, value)
    return found if mender.accepts(found) else None
