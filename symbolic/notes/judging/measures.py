"""A number that differs from its calculation and is right: in other units, or made whole."""

import math
import re

from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.readings.reading import Reading
from symbolic.numeric import digits
from symbolic.terms import PI, ChalkproofError, E, Scope, Term, apply, occurs, op_of, rational
from symbolic.terms.rounding import Rounded, as_rounded, decimals
from symbolic.terms.units import has_units

_UNIT = re.compile(
    r"%|per ?cent|thousand|illion|\b(seconds?|minutes?|hours?|days?|weeks?|years?|nats?|degrees?)\b"
    r"|\b(kilo|mega|giga|centi|milli)?(met(er|re)|gram|lit(er|re)|byte|bit|joule|watt)s?\b"
    r"|\b([kmgt]i?b?|[cdknm][mgsjlwv]|[km]?ev|[kmg]?hz|min|[hsbj])\b"
)


_METHOD = re.compile(
    r"approximation|estimates? (gives|yields)|simulat|monte|stirling|newton|trapez|simpson|midpoint"
    r"|riemann|taylor|iterat|terms? (of \S+ \S+ )?giv|normal curve|central limit|rule of thumb"
)
_ROUGHLY = 0.2  # the share by which what a method gives may be off
_PER_CENT = re.compile(r"per ?cent")
_FAR_OFF = 50  # with a unit, a greater ratio is a conversion more often than a slip
_CONVERSIONS = (7, 8, 10, 12, 24, 1 / math.log(2))


def is_near_enough(link: Link, reading: Reading, memory: Memory) -> bool:
    """Is the number on the right the left side in other units, or as a round number?"""
    is_number = _as_written(link.right) is not None or rational(link.right) is not None
    if link.relation not in ("=", "approx") or not is_number:
        return False
    try:
        exact, shown = (float(digits(side, Scope(), 12)) for side in (reading.sides[0], link.right))
    except (ChalkproofError, ValueError, OverflowError):
        return False
    return (
        (link.left in (PI, E) and not math.isclose(exact, shown, rel_tol=_ROUGHLY))  # a plain name
        or _is_rounded(link, exact, shown)
        or _is_in_degrees(link.left, exact, shown)
        or _is_converted(link, exact, shown, memory)
    )


def _as_written(value: Term) -> Rounded | None:
    return as_rounded(value) or as_rounded(apply("mul", 1, value))  # 10^3 is 1 × 10^3


def _is_rounded(link: Link, exact: float, shown: float) -> bool:
    """Is it the next whole number, right to its leading digits, or what a rough method gives?"""
    written = _as_written(link.right)
    is_whole = written is not None and not decimals(link.right)
    if written and is_whole:
        next_whole = min(float(written.unit), abs(shown) * _ROUGHLY)
        keeps_places = written.coarse_unit >= 100 or written.unit != 1
        if abs(exact - shown) < max(next_whole, keeps_places * float(written.coarse_unit) / 2):
            return True
    is_rough = link.relation == "approx" and is_whole and shown % 10 == 0
    is_estimate = is_rough or bool(_METHOD.search(link.passage.sentence.text))
    return is_estimate and math.isclose(exact, shown, rel_tol=_ROUGHLY)


def _is_in_degrees(left: Term, exact: float, shown: float) -> bool:
    angles = (rational(n.args[0]) for n in left.walk() if op_of(n) in ("sin", "cos", "tan"))
    is_converted = occurs(PI, left) and math.isclose(math.degrees(exact), shown)
    return is_converted or any(angle and angle >= 10 for angle in angles)


def _is_converted(link: Link, exact: float, shown: float, memory: Memory) -> bool:
    passage = link.passage
    if link.place < len(passage.statement.signs) - 1 or exact * shown <= 0:
        return False
    if link.unit and has_units(link.left):  # they have been converted
        return False
    if math.isclose(shown / exact, 100, rel_tol=0.01) and memory.mentions(_PER_CENT):
        return True
    following = (*passage.statement.remarks, *passage.sentence.after(passage.slot).split()[:2])
    has_unit = bool(_UNIT.search(" ".join(following).lower())) or link.right != passage.terms[-1]
    ratio = max(exact / shown, shown / exact)
    is_known = any(math.isclose(ratio, k, rel_tol=0.01) for k in _CONVERSIONS)
    return has_unit and (is_known or ratio > _FAR_OFF)
