"""The ways in which a claim can be wrong: by one edit, in one part, or just false."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from symbolic.notation import parse
from symbolic.notes.checks.sketch import Sketch
from symbolic.notes.finding import Role
from symbolic.notes.judging.decision import DOUBTING
from symbolic.notes.judging.explanation import Cause, Explanation, Signs, joint_cost, shown
from symbolic.notes.judging.gaps import opens_a_bracket
from symbolic.notes.judging.outcome import Outcome
from symbolic.notes.judging.telltales import Telltales, of_facts, of_reading
from symbolic.notes.judging.trial import Trial
from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import names, parts
from symbolic.notes.prose.cues import Cue
from symbolic.notes.readings.choices import Unfolding
from symbolic.notes.readings.reading import Reading
from symbolic.notes.repair import Repair
from symbolic.notes.repair.edits import EDITS
from symbolic.notes.repair.local import Lineup, Match
from symbolic.notes.repair.mender import Mender
from symbolic.numeric import digits
from symbolic.terms import ChalkproofError, Claim, Scope, has, number, rational, size
from symbolic.terms.operations import CHANCE, LANDAU
from symbolic.terms.rounding import decimals, significant_digits

_MOST_READINGS = 3
_MOST_CHOICES = 8  # of earlier equations, among which the sides are lined up
_MOST_EDITS = 3  # that are weighed, under one reading
_MOST_NODES = 600
_SKETCHED = {"add", "neg", "mul", "div", "pow", "exp", "log", "sqrt", "e", "pi", "index", "call"}
_UNKNOWN = CHANCE | {"call", "index"}
_HOPE = 2.0  # what an edit's own signs may add to the odds; twice that, where trying is cheap


def guilty(trial: Trial, innocent: Sequence[Explanation], is_backed: bool) -> Iterator[Explanation]:
    """Edits are tried only of the kinds that could beat the `innocent` explanations."""
    link, reach = trial.link, joint_cost(innocent) - DOUBTING
    telltales = Telltales(trial, is_backed)

    def hopeful(signs: Signs, hope: float) -> list[str]:
        costs = {k: Explanation(Cause.SLIP, signs | telltales.expected(k)).cost for k in EDITS}
        return sorted((k for k in EDITS if costs[k] < reach + hope), key=costs.__getitem__)

    facts, lineup = _lined_up(trial) if hopeful(telltales.of_link, 2 * _HOPE) else ((), None)
    resting = of_facts(facts, trial)
    kinds = hopeful(telltales.of_link | resting, 2 * _HOPE)
    matches = list(_matches(lineup, link, kinds)) if lineup and kinds else []
    whole = [match.repair for match in matches if match.is_whole and not match.replaced]
    readings, mended = _readings(trial), []
    for rank, reading in enumerate(readings):
        signs = telltales.of_link | of_reading(reading, trial)
        signs |= shown(among_numbers=not names(*reading.sides))
        mender = Mender(link, reading, share=rank + 1)
        edits = list(islice(filter(mender.accepts, whole), _MOST_EDITS))
        lone = reading.lonely() - telltales.strays
        is_close = (
            len(lone) < 2 + has(("derivative",), *reading.sides) and not lone & reading.stuck()
        )
        if not edits and is_close and _needs_the_evaluator(reading, link):
            edits = list(islice(mender.repairs(hopeful(signs, _HOPE)), _MOST_EDITS))
        for edit in edits:
            yield Explanation(Cause.SLIP, signs | telltales.of_edit(edit), _wrong(reading, edit))
        mended += edits
        if edits:
            break
    unsure = (
        _matched(match, telltales.of_match(match) | resting)
        for match in (() if mended else matches)
    )
    yield from sorted(unsure, key=lambda explanation: explanation.cost)[:_MOST_EDITS]
    for reading in readings[:1]:
        signs = of_reading(reading, trial) | _of_the_failure(trial, reading)
        yield Explanation(Cause.ERROR, signs, _wrong(reading, _recomputed(trial, reading)))


def _of_the_failure(trial: Trial, reading: Reading) -> Signs:
    """With no edit to show, a counterexample counts as far as the link stands on its own."""
    link = trial.link
    is_elementary = all(side.operations <= _SKETCHED - {"call"} | {"="} for side in reading.sides)
    stands_alone = not (reading.lonely() or reading.facts or reading.is_partial)
    is_expanded = stands_alone and opens_a_bracket(link.left, link.right)
    is_general = Cue.ASSERTS in link.passage.cue or link.passage.sentence.said.denied
    return shown(
        elementary=is_elementary,
        arithmetic=not names(*reading.sides),
        self_contained=stands_alone and is_elementary,
        explicit=stands_alone and not is_elementary and not has(_UNKNOWN, *reading.sides),
        expanded=is_expanded,
        plainly_expanded=is_expanded and is_elementary and not has(("index",), *reading.sides),
        calculated=reading.facts and not names(*reading.sides) and not reading.is_partial,
        stated_for_all=stands_alone and is_general and link.is_first,
        bridged=_is_bridged(trial),
        one_unknown=link.relation == "implies" and len(names(*reading.sides)) == 1,
        worded=link.is_firm,
        worded_in_full=link.is_firm and not (reading.lonely() or reading.is_partial),
    )


def _matched(match: Match, signs: Signs) -> Explanation:
    cause = Cause.SLIP if match.is_whole and not match.replaced else Cause.MISCOPY
    return Explanation(cause, signs, _wrong(None, match.repair))


def _needs_the_evaluator(reading: Reading, link: Link) -> bool:
    """Would it find an edit that the sketch has not? With a remainder it is too slow to try."""
    is_plain = link.relation == "=" and all(side.operations <= _SKETCHED for side in reading.sides)
    is_said = reading.is_likely or reading.shapes or reading.note or decimals(*reading.sides)
    is_other = bool(is_said) or not is_plain or len(reading.views) > 1
    return is_other and not has(LANDAU, *reading.sides)


def _wrong(reading: Reading | None, edit: Repair | None) -> Outcome:
    return Outcome(Role.CLAIM, reading=reading, repair=edit)


def _readings(trial: Trial) -> list[Reading]:
    """The closest that failed, but for those that use a line which is refuted."""
    closest = trial.closest() or trial.failures[: trial.link.passage.verb == "claim"]
    sound = [r for r in closest if not any(map(trial.memory.slip_behind, r.facts))]
    readings = [reading for reading in sound if not reading.is_likely][:_MOST_READINGS]
    readings[1:1] = [reading for reading in sound if reading.is_likely][:1]
    return readings


def _lined_up(trial: Trial) -> tuple[Sequence[Fact], Lineup | None]:
    """The sides with the earlier equations that make them most alike, if none make them equal."""
    sides = trial.link.left, trial.link.right
    lineups: dict[tuple[Fact, ...], Lineup] = {}
    if trial.link.relation in ("=", "approx", "propto"):
        with suppress(ChalkproofError):
            for facts, unfolded in islice(trial.choices, _MOST_CHOICES):
                if size(*unfolded) <= _MOST_NODES and not any(map(trial.memory.slip_behind, facts)):
                    unfolding = Unfolding(facts, sides)
                    used = (
                        p for s in sides for p in parts(s) if any(f.applies_to(p) for f in facts)
                    )
                    lineups[facts] = Lineup(sides, {p: unfolding((p, p))[0] for p in used})
    if not lineups or any(lineup.holds for lineup in lineups.values()):
        return (), None
    return max(lineups.items(), key=lambda item: item[1].likeness)


def _matches(lineup: Lineup, link: Link, kinds: Sequence[str]) -> Iterator[Match]:
    """Where letters have given way to numbers, no part was only to be copied."""
    is_left_fixed = link.words or link.is_derived
    is_evaluated = not all(side.free or side.nesting for side in (link.left, link.right))
    frame = () if is_evaluated else lineup.matches_of_the_frame(kinds)
    for found in (lineup.matches(kinds, in_part=not is_evaluated), frame):
        matches = [match for match in found if match.repair.path[0] or not is_left_fixed]
        yield from matches
        if any(match.is_whole for match in matches):
            return


def _is_bridged(trial: Trial) -> bool:
    """Does the chain come back to its left side after the next step?"""
    link = trial.link
    following = link.passage.terms[link.place + 2 : link.place + 3]
    if link.words or link.is_derived or not following or following[0] is None:
        return False
    sketch = Sketch((link.left, following[0]))
    return math.isclose(abs(sketch.value(link.left) - sketch.value(following[0])), 0, abs_tol=1e-9)


def _recomputed(trial: Trial, reading: Reading) -> Repair | None:
    """The number that a calculation really gives, to as many digits as were shown."""
    link, left = trial.link, reading.sides[0]
    if rational(link.right) is None or names(*reading.sides):
        return None
    if shown_digits := max(map(significant_digits, decimals(link.right)), default=0):
        try:
            value = parse(digits(left, Scope(), shown_digits))
        except ChalkproofError:
            return None
    elif (exact := rational(left)) is not None and number(exact) != link.left:
        value = number(exact)
    else:
        return None
    found = Repair(Claim(link.left, link.relation, value), "number", link.right, value, (1,))
    return found if Mender(link, reading).accepts(found) else None
