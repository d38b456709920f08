"""Whether a link that fails under every reading is a slip, or only rests on something unstated.

A counterexample is enough when the link stands on its own: the same letters on both sides, and
nothing in it unknown. Any other link is refuted only if one small edit makes it hold.
"""

from functools import partial

from symbolic.notation import parse
from symbolic.notes.finding import Role
from symbolic.notes.judging.mender import Mender
from symbolic.notes.judging.outcome import Outcome
from symbolic.notes.judging.rounding import decimals, significant_digits
from symbolic.notes.judging.trial import Trial
from symbolic.notes.knowledge.memory import is_stale
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import has, names, size
from symbolic.notes.prose.cues import Cue
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.views import is_opaque
from symbolic.notes.repair import Repair, repair
from symbolic.numeric import digits
from symbolic.proof import Effort, Status
from symbolic.terms import Bind, ChalkproofError, Claim, Scope, Term, rational, stem
from symbolic.terms.operations import ORDERS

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
_INEXACT = ("constant", "big_o", "little_o")
_TRIVIAL_NODES = 9
_MOST_READINGS = 3


def refutation(trial: Trial, stands_alone: bool) -> Outcome | None:
    """`stands_alone` says that the author offers the link as worked out, not as a condition."""
    link = trial.link
    sides = link.left, link.right
    if link.passage.verb == "claim":
        failures = [f for f in trial.closest() or trial.failures if not f.is_partial]
        return _refuted(trial, failures[0], _mending(trial, failures[0])) if failures else None
    if Cue.DENIES in link.passage.cue or has(_INEXACT, *sides):
        return None
    failures = [f for f in trial.closest() if _is_admissible(trial, f)][:_MOST_READINGS]
    for reading in failures:
        if not names(*reading.sides):
            return (
                _refuted(trial, reading, _mending(trial, reading))
                if _is_arithmetic(trial, reading)
                else None
            )
    if link.relation in ORDERS:
        return None
    for reading in filter(partial(_is_within_reach, trial), failures):
        if found := repair(
            Claim(*sides[:1], link.relation, sides[1]),
            partial(_tells, trial, Mender(trial.link, reading)),
        ):
            return _refuted(trial, reading, found)
    if stands_alone and failures and _is_self_contained(trial, failures[0]):
        return _refuted(trial, failures[0], None)
    return None


def _refuted(trial: Trial, reading: Reading, found: Repair | None) -> Outcome | None:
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
    return not (
        any(map(trial.memory.slip_behind, reading.facts)) or trial.reader.is_special(reading.sides)
    )


def _is_arithmetic(trial: Trial, reading: Reading) -> bool:
    """Is it a calculation on numbers, and not a name given first one value and then another?"""
    link = trial.link
    settings = [fact for fact in reading.facts if fact.is_setting]
    unsure = any(is_stale(f, link.passage) for f in reading.facts) or any(
        len(trial.choices.rivals(fact.head)) > 1 or fact.head in (link.left, link.right)
        for fact in settings
    )
    bare = not link.left.args and not link.right.args and not reading.facts
    return not (unsure or bare or reading.is_partial or Cue.APPROXIMATES in link.passage.cue) or (
        link.relation == "approx" and not unsure
    )


def _is_self_contained(trial: Trial, reading: Reading) -> bool:
    passage = trial.link.passage
    return not (
        reading.is_partial
        or reading.shapes
        or (reading.lonely() and not trial.link.words)
        or Cue.APPROXIMATES in passage.cue
        or has(_PIECEWISE, *reading.sides)
        or any(is_opaque(node) for side in reading.sides for node in side.walk())
        or any(
            is_stale(fact, passage) or fact.is_setting or fact.is_compound for fact in reading.facts
        )
        or trial.reader.equations(reading.sides)
    )


def _is_within_reach(trial: Trial, reading: Reading) -> bool:
    """A lone letter that cannot cancel has to be the slip itself, or what was meant by it."""
    stuck = reading.stuck()
    return (
        trial.link.is_derived or not stuck or any(_may_be_stray(trial, n) for n in reading.lonely())
    )


def _mending(trial: Trial, reading: Reading) -> Repair | None:
    """Any small edit that works, for a link already known to be wrong."""
    link = trial.link
    claim = Claim(link.left, link.relation, link.right)
    if rational(link.right) is not None and (shown := decimals(link.right)):
        try:
            value = parse(digits(reading.sides[0], Scope(), significant_digits(shown[0])))
        except ChalkproofError:
            return None
        found = Repair(claim._replace(right=value), "number", link.right, value)
        return found if Mender(trial.link, reading)(found) else None
    return repair(claim, Mender(trial.link, reading))


def _tells(trial: Trial, mends: Mender, candidate: Repair) -> bool:
    """Does the edit work, where nothing but a slip would explain that it does?"""
    link, mended, reading = trial.link, candidate.claim, mends.reading
    if mended.left == mended.right and (link.is_first or size(mended.left) < _TRIVIAL_NODES):
        return False
    if reading.is_partial and candidate.kind == "term":
        return False
    # An edit that brings a lone letter into balance does no more than giving it a value would.
    before, after = (set(names(c.left)) ^ set(names(c.right)) for c in (link, mended))
    settles = bool(reading.lonely() & (before - after))
    if candidate.kind == "letter":
        vanishes = stem(candidate.old) not in names(mended.left, mended.right)
        if (settles or vanishes) and not _may_be_stray(trial, stem(candidate.old)):
            return False
    elif settles and not (candidate.kind == "missing factor" and link.is_derived):
        return False
    return mends(candidate)


def _may_be_stray(trial: Trial, name: Term) -> bool:
    """Has it escaped from its sum or integral, or do the notes never say what it is?"""
    link = trial.link
    nodes = (node for side in (link.left, link.right) for node in side.walk())
    escaped = any(isinstance(node, Bind) and node.variable == name for node in nodes)
    return escaped or not trial.memory.is_introduced(name, link.passage)
