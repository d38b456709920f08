"""Limits: two unrelated sequences, which go extremely near the point, must end at one value."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise

from flint import arb, ctx, fmpq

from symbolic.numeric.analysis.curves import Curve, check_reach, sharp
from symbolic.numeric.analysis.extrapolation import consensus, estimate, levin, richardson, wynn
from symbolic.numeric.outcomes import NoLimit, TooMuchWork, Uncomputable, Undefined
from symbolic.numeric.reals import Real, ball, is_infinite, precision, sign
from symbolic.terms import ONE, Symbol, Term, has, is_op, log, replaced
from symbolic.terms.operations import LOGS, SIDES

Approach = Callable[[Real], Real]  # the curve, as a function of a nearness that tends to infinity
_COUNTERS = tuple(map(Symbol, "ijkmnN"))
_LEAST_BITS = 24
_MOST_SCALE = 300
_STEPS = range(2, 12)
_OSCILLATES = "a limit does not exist: its term oscillates"
_TOO_SLOW = "a limit is approached too slowly to be found"


def limit(curve: Curve, op: str, target: Term) -> arb:
    """A side of the point that lies outside the curve's domain does not count."""
    check_reach(curve.goal)
    point = curve.constant(target)
    if is_infinite(point()):
        return _at_infinity(curve, sign(point()), curve.variable in _COUNTERS)
    found = []
    for side in SIDES[op]:
        try:
            found.append(_one_sided(curve, partial(_beside, curve, point, side), fmpq(2, 7)))
        except NoLimit:
            raise
        except Undefined:
            continue
    if not found:
        raise Undefined("a limit is taken of a term that is not defined near the point", False)
    if found[0] < found[-1] or found[0] > found[-1]:
        raise NoLimit("the limits from above and from below differ")
    return found[0] if is_infinite(found[0]) else found[0].union(found[-1])


def _at_infinity(curve: Curve, side: int, is_count: bool) -> arb:
    x = curve.variable
    if (
        side > 0
        and curve.varies(curve.body)
        and not curve.varies(replaced(curve.body, {log(x): ONE}))
    ):
        return _at_infinity(curve.of(replaced(curve.body, {log(x): x})), side, False)
    try:
        return _one_sided(curve, lambda n: curve(side * n), fmpq(0) if is_count else fmpq(2, 7))
    except Undefined as error:
        if is_count or isinstance(error, NoLimit):
            raise
    return _at_infinity(curve, side, True)  # perhaps it is defined at whole numbers only


def _beside(curve: Curve, point: Callable[[], Real], side: int, nearness: Real) -> Real:
    return curve(point() + side / nearness)


def _one_sided(curve: Curve, approach: Approach, offset: fmpq) -> arb:
    scale = curve.scale(curve.body)  # the limit shows only well past the constants
    if scale > _MOST_SCALE:
        raise Uncomputable("the constants in a limit are too large or too small")
    stride = (curve.goal // 4 + 6 if curve.is_nested() else curve.goal + 10) + 2 * scale
    if _has_iterated_log(curve):
        approach = partial(_exponentially, approach)
    try:
        found = _along_two_sequences(approach, stride, offset, curve.goal, scale)
    except NoLimit:
        # So far out a sine is the ball [-1, 1]. If that hardly matters, the wave is dying away.
        far = None if curve.is_nested() else _remote(approach, 1 << (scale + 20))
        if far is not None and curve.periodic_parts() and _is_damped(far, scale):
            raise Uncomputable(_TOO_SLOW) from None
        raise
    except TooMuchWork:
        raise
    except Uncomputable:
        if scale > _LEAST_BITS // 2:
            raise
        return _extrapolated(approach, curve.goal)
    is_doubtful = is_infinite(found) or (has(LOGS, curve.body) and not curve.is_nested())
    if is_doubtful and _turns_back(approach, found, stride, 1 << (scale + 20)):
        raise Uncomputable(_TOO_SLOW)
    return found


def _along_two_sequences(
    approach: Approach, stride: int, offset: fmpq, goal: int, scale: int
) -> arb:
    bases = fmpq(2) ** stride, fmpq(3) ** (5 * stride // 8)
    with precision(ctx.prec + scale):
        first = _far(lambda k: approach(bases[0] ** k), goal, scale)
        second = _far(lambda k: approach(bases[1] ** k + offset), goal, scale)
    if first < second or first > second:
        raise NoLimit(_OSCILLATES)
    return first if is_infinite(first) else first.union(second)


def _has_iterated_log(curve: Curve) -> bool:
    logs = (node for node in curve.body.walk() if is_op(node, *LOGS))
    inner = (node for outer in logs for node in outer.args[0].walk() if is_op(node, *LOGS))
    return any(map(curve.varies, inner))


def _remote(approach: Approach, bits: int) -> arb | None:
    with suppress(Undefined, Uncomputable):
        return ball(approach(arb(2) ** bits))
    return None


def _is_damped(far: arb, scale: int) -> bool:
    """Is the wave's height far below every constant, or far below the value?"""
    return 0 < far.rad() < (arb(2) ** -(4 * scale + 40)).max(far.abs_lower() / 1024)


def _turns_back(approach: Approach, found: arb, few_bits: int, many_bits: int) -> bool:
    """A logarithm can seem to settle, or to outgrow a small power, for a very long time."""
    far, near = _remote(approach, many_bits), _remote(approach, few_bits)
    if far is None or near is None:
        return False
    if found.is_finite():
        return abs(far - found) > abs(near - found)
    farther = _remote(approach, 2 * many_bits) if abs(far) < 2**64 else None
    return abs(far) < abs(near).max(2) or (farther is not None and not abs(farther) > abs(far))


def _exponentially(approach: Approach, nearness: Real) -> Real:
    """In log n, an iterated logarithm of n is a plain one."""
    return approach(arb(2) ** ball(nearness).floor())


def _far(sequence: Callable[[int], Real], goal: int, scale: int) -> arb:
    """The end of a sequence whose nearness grows by a huge factor at each step."""
    tolerance, values = arb(2) ** -goal, list[arb]()
    for k in _STEPS:
        floor = values[-1].abs_upper() * tolerance**2 if values else tolerance**8
        values.append(sharp(partial(sequence, k), goal + 8 + scale, floor / 2**scale))
        if len(values) < 2:
            continue
        last, steps = values[-1], [b - a for a, b in pairwise(values)]
        is_settling = steps[-1].contains(0) or (k > 3 and abs(steps[-1] / steps[-2]) < 0.01)
        if is_settling and steps[-1].abs_upper() <= 16 * tolerance * last.abs_lower():
            return last + arb(0, (16 * tolerance * last).abs_upper())
        shrinks = k > 3 and last.abs_upper() <= values[-2].abs_lower() / 2**_LEAST_BITS
        if (shrinks or last.contains(0)) and last.abs_upper() < tolerance:
            return arb(0, last.abs_upper())
        if k > 3 and all(b / a > 2**_LEAST_BITS for a, b in pairwise(values)):
            return sign(last) * arb.pos_inf()
        if last.rel_accuracy_bits() < _LEAST_BITS:
            raise Uncomputable("a limit is lost in rounding")
    return _slow(values, arb(2) ** -(scale + 20))


def _slow(values: list[arb], slack: arb) -> arb:
    """The values go as a logarithm of the nearness, or as a small power of it, or they wander."""
    steps = [b - a for a, b in pairwise(values)]
    direction = next((s for s in (1, -1) if all(s * step > 0 for step in steps)), 0)
    if not direction:
        if _wanders(steps):
            raise NoLimit(_OSCILLATES)
    elif all(b / a > 1 - slack for a, b in pairwise(steps)):
        return direction * arb.pos_inf()
    elif steps[-1] / steps[-2] < 0.89:  # a step that falls as 1/k has the ratio 0.9
        found = [estimate(m, values) for m in (partial(richardson, first=_STEPS[0]), wynn)]
        best = min((x for x in found if x.is_finite()), key=arb.rad, default=None)
        if best is not None and best.rad() * 2**_LEAST_BITS < abs(values[0]):
            return arb(best.mid(), 64 * best.rad())
    raise Uncomputable(_TOO_SLOW)


def _wanders(steps: list[arb]) -> bool:
    """Do the steps go both ways, and not shrink?"""
    early, late = (max(step.abs_lower() for step in part) for part in (steps[:4], steps[-4:]))
    return late > early / 2 and any(s > 0 for s in steps) and any(s < 0 for s in steps)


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
