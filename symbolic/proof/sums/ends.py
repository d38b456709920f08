"""Sums and products whose ranges differ, brought to one range.

Ranges that differ by a few terms are cut down to the core that they share. Only terms of the range
as written are split off, so they are defined; a range grows only where its body is defined anyway.
"""

from collections.abc import Iterator

from symbolic.normal import Powers, product
from symbolic.normal.ring import Rational
from symbolic.proof.sums.place import Place, is_infinite
from symbolic.proof.sums.ranges import DISCRETE, Limits, slots
from symbolic.terms import (
    FUNCTIONS,
    ONE,
    ZERO,
    Bind,
    Term,
    apply,
    combined,
    is_dummy,
    number,
    occurs,
    op_of,
    short_range,
    substitute,
    term_by_term,
    walk,
)

_Rank = tuple[str, bool, bool, Rational]

_WRITTEN_OUT = 40  # the most terms to split off, or to write out in full


class Cores:
    """The ranges met so far, by the symbolic parts of their ends."""

    def __init__(self) -> None:
        self.seen: dict[tuple[Term, Term], set[tuple[Rational, Rational]]] = {}
        self.stale = False  # has a range been met that differs from one before it?

    def core(self, ends: tuple[Term, Term]) -> tuple[Rational, Rational]:
        return max(a for a, _ in self.seen[ends]), min(b for _, b in self.seen[ends])

    def cut(self, binder: Bind, place: Place) -> Term | None:
        """The binder as its core and the terms beyond; None if it is its core."""
        if binder.op == "integral" or len(binder.limits) != 2:
            return None
        (lower, first), (upper, last) = map(place.offset, binder.limits)
        if first.denominator > 1 or last.denominator > 1:
            return None
        ends = (lower, upper)
        known = self.seen.get(ends, set())
        self.seen[ends] = known | {(first, last)}
        start, stop = self.core(ends)
        self.stale |= bool(known) and (first, last) not in known
        if not 0 < start - first + last - stop < _WRITTEN_OUT:
            return None
        core = (lower + number(start), upper + number(stop))
        if not (is_infinite(core) or place.is_nonnegative(core[1] + 1 - core[0])):
            return None
        head = _between(binder, lower, first, start - 1)
        tail = _between(binder, upper, stop + 1, last)
        return combined(binder, [head, binder.rebuilt((*binder.args[:2], *core)), tail])

    def lengths(self) -> list[tuple[Term, int]]:
        """Each finite core's length, and the least that it could be."""
        found = []
        for (lower, upper), offsets in self.seen.items():
            start, stop = self.core((lower, upper))
            spare = min(last - first for first, last in offsets) - (stop - start)
            bound = any(is_dummy(node, "index") for node in walk(lower, upper))
            is_finite = lower != upper and not is_infinite((lower, upper))
            if is_finite and spare < _WRITTEN_OUT and not bound:
                found.append((upper - lower + number(stop - start + 1), -int(spare)))
        return found


def _between(binder: Bind, base: Term, first: Rational, last: Rational) -> Term:
    return term_by_term(binder, (base + step for step in range(int(first), int(last) + 1)))


def written_out(binder: Bind, place: Place) -> Term | None:
    """A sum or product of a few terms, whose number is known."""
    if binder.op not in DISCRETE or is_infinite(binder.limits):
        return None
    base: Term = ZERO
    limits = binder.limits
    if len(limits) == 2:
        (base, first), (other, last) = map(place.offset, limits)
        limits = (number(first), number(last)) if base == other else ()
    steps = short_range(limits, _WRITTEN_OUT)
    return None if steps is None else term_by_term(binder, (base + step for step in steps))


def widened(binder: Bind, place: Place) -> Term | None:
    """A triangle as part of a square, or a tail as the whole less the head."""
    if binder.op != "sum" or len(binder.limits) != 2:
        return None
    lower, upper = binder.limits
    index, body = binder.variable, binder.body
    wide = _square(binder, place) if place.moves(lower, upper) else None
    if wide:
        limits, condition = wide
        whole: Term = Bind("sum", index, apply("indicator", condition) * body, limits)
    elif place.offset(lower)[0] == ZERO or place.moves(lower) or is_infinite(binder.limits):
        return None
    elif place.is_nonnegative(lower - 1):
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


def shifted(factors: Powers, inner: Place) -> Term | None:
    """The sum or product with its index changed so that its leading subscript is the bare index."""
    binder, body = inner.binders[-1], product(factors)
    if len(binder.limits) != 2 or binder.op == "integral":
        return None
    lines = _lines(_uses(factors, inner.index), inner)
    _, start, slope = min(lines, key=lambda line: line[0], default=(None, ZERO, 1))
    if (start, slope) == (ZERO, 1):
        return None
    ends = [end if is_infinite((end,)) else start + slope * end for end in binder.limits]
    moved = substitute(body, {inner.index: slope * (inner.index - start)})
    return Bind(binder.op, inner.index, moved, tuple(ends if slope == 1 else reversed(ends)))


def _uses(factors: Powers, index: Term) -> list[tuple[str, Term]]:
    """The subscripts that hold the index, after their families; else the bases, such as k + 1."""
    subscripts = [(repr(slot), x) for slot, x in slots(product(factors)) if occurs(index, x)]
    bases = (base.args[0] if op_of(base) in FUNCTIONS else base for base, _ in factors)
    return subscripts or [("", base) for base in bases]


def _lines(uses: list[tuple[str, Term]], inner: Place) -> Iterator[tuple[_Rank, Term, Rational]]:
    """Each use that is a whole number plus or minus the index: its rank, start and slope."""
    slopes = (1,) if is_infinite(inner.binders[-1].limits) else (1, -1)
    for family, use in uses:
        start, slope = inner.expander.line(use, inner.index) or (ZERO, 0)
        if slope in slopes:
            symbolic, step = inner.expander.offset(start)
            if step.denominator == 1 and (symbolic == ZERO or inner.facts.integer(symbolic)):
                yield (family, slope != 1, symbolic != ZERO, step), start, slope
