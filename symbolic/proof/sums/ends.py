"""Sums and products whose ranges differ, brought to one range.

Ranges that differ by a few terms are cut down to the core that they share. Only terms of the range
as written are split off, so they are defined; a range grows only where its body is defined anyway.
"""

from fractions import Fraction

from symbolic.proof.sums.place import Factors, Place, is_infinite, product
from symbolic.proof.sums.ranges import Limits, slots
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Bind,
    Term,
    add,
    apply,
    mul,
    number,
    occurs,
    rational,
    substitute,
)

WRITTEN_OUT = 40  # the most terms to split off, or to write out in full


class Cores:
    """The ranges met so far, by the symbolic parts of their ends."""

    def __init__(self) -> None:
        self.seen: dict[tuple[Term, Term], set[tuple[Fraction, Fraction]]] = {}
        self.stale = False  # has a core shrunk since a sum was cut down to it?

    def core(self, ends: tuple[Term, Term]) -> tuple[Fraction, Fraction]:
        return max(a for a, _ in self.seen[ends]), min(b for _, b in self.seen[ends])

    def cut(self, binder: Bind, place: Place) -> Term | None:
        """The binder written out, or as its core and the terms beyond; None if it is its core."""
        (lower, first), (upper, last) = map(place.offset, binder.limits)
        if first.denominator > 1 or last.denominator > 1:
            return None
        if lower == upper and -1 <= last - first < WRITTEN_OUT and not is_infinite((lower,)):
            return _joined(binder, _members(binder, lower, first, last))
        ends = (lower, upper)
        before = self.core(ends) if ends in self.seen else None
        self.seen.setdefault(ends, set()).add((first, last))
        start, stop = self.core(ends)
        self.stale |= before not in (None, (start, stop))
        if not 0 < start - first + last - stop < WRITTEN_OUT:
            return None
        core = (lower + number(start), upper + number(stop))
        if not (is_infinite(core) or place.facts.follows(apply("<=", core[0], core[1] + 1))):
            return None
        head = _members(binder, lower, first, start - 1)
        tail = _members(binder, upper, stop + 1, last)
        return _joined(binder, [*head, binder.rebuilt((*binder.args[:2], *core)), *tail])

    def lengths(self) -> list[tuple[Term, int]]:
        """Each finite core's length, and the least that it could be."""
        found = []
        for (lower, upper), offsets in self.seen.items():
            start, stop = self.core((lower, upper))
            spare = min(last - first for first, last in offsets) - (stop - start)
            if not is_infinite((lower, upper)) and spare < WRITTEN_OUT:
                found.append((upper - lower + number(stop - start + 1), -int(spare)))
        return found


def _members(binder: Bind, base: Term, first: Fraction, last: Fraction) -> list[Term]:
    points = (base + number(step) for step in range(int(first), int(last) + 1))
    return [substitute(binder.body, {binder.variable: point}) for point in points]


def _joined(binder: Bind, parts: list[Term]) -> Term:
    return add(*parts) if binder.op == "sum" else mul(*parts)


def listed(binder: Bind) -> Term | None:
    """A sum or product over a set of numbers that is written out."""
    match binder.limits:
        case (Apply("set", members),):
            values = set(map(rational, members))
            if None not in values and len(values) == len(members):
                parts = [substitute(binder.body, {binder.variable: x}) for x in members]
                return _joined(binder, parts)
    return None


def widened(binder: Bind, place: Place) -> Term | None:
    """A triangle as part of a square, or a tail as the whole less the head."""
    lower, upper = binder.limits
    index, body = binder.variable, binder.body
    wide = _square(binder, place) if place.moves(lower, upper) else None
    if wide:
        limits, condition = wide
        whole: Term = Bind("sum", index, apply("indicator", condition) * body, limits)
    elif place.offset(lower)[0] == ZERO or place.moves(lower) or is_infinite(binder.limits):
        return None
    elif place.facts.follows(apply(">=", lower, 1)):
        limits = (ONE, upper)
        whole = Bind("sum", index, body, limits) - Bind("sum", index, body, (ONE, lower - 1))
    else:
        return None
    inner = place.inside("sum", limits)
    return whole if inner.is_defined(substitute(body, {index: inner.index})) else None


def _square(binder: Bind, place: Place) -> tuple[Limits, Term] | None:
    lower, upper = binder.limits
    (low, first), (high, last) = map(place.offset, binder.limits)
    for outer in place.binders:
        if outer.op != "sum" or len(outer.limits) != 2 or is_infinite(outer.limits):
            continue
        if high == outer.variable and last in (0, -1) and not place.moves(lower):
            return (lower, outer.limits[1]), apply("<" if last else "<=", binder.variable, high)
        if low == outer.variable and first in (0, 1) and not place.moves(upper):
            return (outer.limits[0], upper), apply(">" if first else ">=", binder.variable, low)
    return None


def shifted(factors: Factors, inner: Place) -> Term | None:
    """The sum or product with its index changed so that its leading subscript is the bare index."""
    binder, body = inner.binders[-1], product(factors)
    index = binder.variable
    if len(binder.limits) != 2 or binder.op == "integral" or is_infinite(binder.limits):
        return None
    uses = [(repr(slot), x) for slot, x in slots(body) if occurs(index, x)]
    if all(x == index for _, x in uses):
        bases = () if uses else (n for base, _ in factors for n in base.args[:1] + (base,))
        uses = [("", base) for base in bases if occurs(index, base)]
    lines = []
    for slot, use in uses:
        line = [ZERO, ONE] if use == index else inner.facts.polynomial(use, index) or []
        if len(line) == 2 and rational(line[1]) in (1, -1) and inner.facts.integer(line[0]):
            symbolic, step = inner.offset(line[0])
            lines.append(((slot, line[1] != ONE, symbolic != ZERO, step), line))
    if not lines:
        return None
    start, slope = min(lines, key=lambda line: line[0])[1]
    if (start, slope) == (ZERO, ONE):
        return None
    ends = [start + slope * end for end in binder.limits]
    moved = substitute(body, {index: slope * (index - start)})
    return Bind(binder.op, index, moved, tuple(ends if slope == ONE else reversed(ends)))
