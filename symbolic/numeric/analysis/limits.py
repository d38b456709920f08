"""Limits: two unrelated sequences, which go extremely near the point, must end at one value."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise

from flint import arb, ctx, fmpq

from symbolic.numeric.analysis.curves import Curve, sharp
from symbolic.numeric.analysis.extrapolation import consensus, estimate, levin, richardson, wynn
from symbolic.numeric.outcomes import TooMuchWork, Uncomputable, Undefined
from symbolic.numeric.reals import Real, is_infinite, precision, sign
from symbolic.terms import Symbol, Term

Approach = Callable[[Real], Real]  # the curve, as a function of a nearness that tends to infinity
_SIDES = {"limit": (1, -1), "limit_above": (1,), "limit_below": (-1,)}
_COUNTERS = tuple(map(Symbol, "ijkmnN"))
_LEAST_BITS = 24
_STEPS = range(2, 12)


class _NoLimit(Undefined):
    def __init__(self, message: str) -> None:
        super().__init__(message, certified=False)


def limit(curve: Curve, op: str, target: Term) -> arb:
    """A side of the point that lies outside the curve's domain does not count."""
    point = curve.constant(target)
    if is_infinite(point()):
        side = sign(point())
        if curve.variable not in _COUNTERS:
            try:
                return _one_sided(curve, lambda n: curve(side * n), fmpq(2, 7))
            except _NoLimit:
                raise
            except Undefined:
                pass  # perhaps it is defined at whole numbers only
        return _one_sided(curve, lambda n: curve(side * n), fmpq(0))
    found = []
    for side in _SIDES[op]:
        try:
            found.append(_one_sided(curve, partial(_beside, curve, point, side), fmpq(2, 7)))
        except _NoLimit:
            raise
        except Undefined:
            continue
    if not found:
        raise _NoLimit("a limit is taken of a term that is not defined near the point")
    if found[0] < found[-1] or found[0] > found[-1]:
        raise _NoLimit("the limits from above and from below differ")
    return found[0] if is_infinite(found[0]) else found[0].union(found[-1])


def _beside(curve: Curve, point: Callable[[], Real], side: int, nearness: Real) -> Real:
    return curve(point() + side / nearness)


def _one_sided(curve: Curve, approach: Approach, offset: fmpq) -> arb:
    stride = curve.goal // 2 + 5 if curve.is_nested() else curve.goal + 42
    bases = fmpq(2) ** stride, fmpq(3) ** (5 * stride // 8)
    try:
        first = _far(lambda k: approach(bases[0] ** k), curve.goal)
        second = _far(lambda k: approach(bases[1] ** k + offset), curve.goal)
    except TooMuchWork:
        raise
    except Uncomputable:
        return _extrapolated(approach, curve.goal)
    if first < second or first > second:
        raise _NoLimit("a limit does not exist: its term oscillates")
    return first if is_infinite(first) else first.union(second)


def _far(sequence: Callable[[int], Real], goal: int) -> arb:
    """The end of a sequence whose nearness grows by a huge factor at each step."""
    tolerance, values = arb(2) ** -goal, []
    for k in _STEPS:
        floor = values[-1].abs_upper() * tolerance**2 if values else tolerance**8
        values.append(sharp(partial(sequence, k), goal + 8, floor))
        if len(values) > 1:
            before, last = values[-2:]
            if (last - before).abs_upper() <= 16 * tolerance * last.abs_lower():
                return last + arb(0, (16 * tolerance * last).abs_upper())
            shrinks = last.abs_upper() <= before.abs_lower() / 2**_LEAST_BITS or last.contains(0)
            if shrinks and last.abs_upper() < tolerance and (k > 3 or last.contains(0)):
                return arb(0, last.abs_upper())
            if k > 3 and all(b / a > 2**_LEAST_BITS for a, b in pairwise(values)):
                return sign(last) * arb.pos_inf()
            if not (abs(last) > 0 and last.rel_accuracy_bits() > _LEAST_BITS):
                raise Uncomputable("a limit is lost in rounding")
    return _slow(values)


def _slow(values: list[arb]) -> arb:
    """The values go as a logarithm of the nearness, or as a small power of it, or they wander."""
    steps = [b - a for a, b in pairwise(values)]
    direction = next((s for s in (1, -1) if all(s * step > 0 for step in steps)), 0)
    if not direction:
        early, late = (max(step.abs_upper() for step in part) for part in (steps[:4], steps[-4:]))
        if late > early / 2:
            raise _NoLimit("a limit does not exist: its term oscillates")
    elif all(b / a > 1 - 1e-9 for a, b in pairwise(steps)):
        return direction * arb.pos_inf()
    elif steps[-1] / steps[-2] < 0.89:  # a step that falls as 1/k has the ratio 0.9
        methods = partial(richardson, first=_STEPS[0]), wynn
        found = [estimate(method, values) for method in methods]
        best = min((x for x in found if x.is_finite()), key=arb.rad, default=None)
        if best is not None and best.rad() * 2**_LEAST_BITS < abs(values[0]):
            return arb(best.mid(), 64 * best.rad())
    raise Uncomputable("a limit is approached too slowly to be found")


def _extrapolated(approach: Approach, goal: int) -> arb:
    """Where the far values cannot be computed, two methods must concur on the near ones."""
    count = goal // 3 + 4
    with precision(ctx.prec + 4 * count), suppress(Undefined):
        values = [sharp(partial(approach, fmpq(2 * k)), 3 * goal) for k in range(1, count + 1)]
        steps = [(k * (b - a)).abs_upper() for k, (a, b) in enumerate(pairwise(values), 1)]
        if steps[-1] < 0.8 * steps[count // 2]:
            best = consensus([(m, estimate(m, values)) for m in (levin, richardson, wynn)])
            if best is not None and best.rad() * 2**_LEAST_BITS < abs(values[count // 2]):
                return best
    raise Uncomputable("no two methods concur on a limit")
