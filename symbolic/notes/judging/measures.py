"""A number that differs from its calculation and is right: in other units, or made whole."""

import math
import re

from symbolic.notes.knowledge.passages import Link
from symbolic.notes.readings.reading import Reading
from symbolic.numeric import digits
from symbolic.terms import PI, ChalkproofError, Scope, Term, has, occurs, op_of, rational

_UNIT = re.compile(
    r"%|per ?cent|thousand|illion|\b(seconds?|minutes?|hours?|days?|weeks?|years?|nats?|degrees?)\b"
    r"|\b(kilo|mega|giga|centi|milli)?(met(er|re)|gram|lit(er|re)|byte|bit|joule|watt)s?\b"
    r"|\b([kmgt]i?b?|[cdknm][mgsjlwv]|[km]?ev|[kmg]?hz|min|[hsbj])\b"
)


_POWERS = [base**k for base in (10.0, 1024.0) for k in range(1, 25)]
_CONVERSIONS = (*_POWERS, 7, 8, 12, 24, 60, 365, 3600, math.log(2), 180 / math.pi)


def is_near_enough(link: Link, reading: Reading) -> bool:
    """Is the number on the right the left side in other units, or to the nearest whole number?"""
    if link.relation not in ("=", "approx") or (stated := rational(link.right)) is None:
        return False
    try:
        exact, shown = float(digits(reading.sides[0], Scope(), 12)), float(stated)
    except (ChalkproofError, ValueError, OverflowError):
        return False
    unit = 0.01 if link.right.look.spelling == r"\%" else 1
    is_whole = not (link.right.look.spelling or link.right.args) or unit != 1
    is_rounded = is_whole and abs(exact - shown) < min(unit, abs(shown) / 5)
    is_in_degrees = has(("sin", "cos", "tan"), link.left) and _has_round_angle(link.left)
    is_in_degrees |= occurs(PI, link.left) and math.isclose(math.degrees(exact), shown)
    if is_rounded or is_in_degrees:
        return True
    passage = link.passage
    is_last = link.place == len(passage.statement.signs) - 1
    following = (*passage.statement.remarks, *passage.sentence.after(passage.slot).split()[:2])
    has_unit = _UNIT.search(" ".join(following).lower())
    if not (is_last and has_unit and exact * shown > 0):
        return False
    ratio = max(exact / shown, shown / exact)
    return any(math.isclose(ratio, max(k, 1 / k), rel_tol=0.01) for k in _CONVERSIONS)


def _has_round_angle(side: Term) -> bool:
    angles = (rational(n.args[0]) for n in side.walk() if op_of(n) in ("sin", "cos", "tan"))
    return any(angle and angle >= 10 for angle in angles)
