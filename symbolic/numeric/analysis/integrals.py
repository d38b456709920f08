"""Definite integrals: the range is cut at landmarks, and an endless wave is summed lobe by lobe."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache

from flint import arb, arb_poly, ctx

from symbolic.numeric.analysis.curves import Curve
from symbolic.numeric.analysis.elementary import polynomial
from symbolic.numeric.analysis.landmarks import Mark, fixed, landmarks
from symbolic.numeric.analysis.quadrature import integrate
from symbolic.numeric.analysis.series import Series
from symbolic.numeric.outcomes import Divergent, Imprecise, Uncomputable, Undefined
from symbolic.numeric.reals import NOUGHT, Real, ball, is_infinite, precision
from symbolic.terms import Apply, Term

_NEAR_LOBES = 100


def integral(curve: Curve, lower: Term, upper: Term) -> Real:
    start, stop = curve.constant(lower), curve.constant(upper)
    if start() > stop():
        try:
            return -integral(curve, upper, lower)
        except Divergent as error:
            raise Divergent(str(error), -error.sign) from None
    if not start() < stop():
        raise Imprecise("the limits of an integral are too near to tell apart")
    marks = [start, *landmarks(curve, start(), stop()), stop]
    if len(marks) == 2 and is_infinite(start()) and is_infinite(stop()):
        marks.insert(1, fixed(NOUGHT))
    periodic = curve.periodic_parts()
    if not periodic or not (is_infinite(start()) or is_infinite(stop())):
        return integrate(curve, marks, curve.goal)
    if phase := _common_phase(curve, periodic):
        return _waves(curve, marks, phase)
    try:
        return integrate(curve, marks, curve.goal)
    except Divergent:
        raise Uncomputable("an integrand oscillates in a way that we cannot follow") from None


def _common_phase(curve: Curve, periodic: list[Apply]) -> list[Real] | None:
    """The coefficients of a phase of which each wave's is a whole multiple, plus a constant."""
    phases = []
    for node in periodic:
        found = polynomial(curve, node.args[0])
        phase = [] if found is None else found.coeffs()
        if len(phase) < 2 or ball(phase[-1]).contains(0):
            return None
        period = curve.evaluator.real(node.args[1]) if node.op == "mod" else 1
        turn = arb.pi() / period if node.op in ("floor", "ceil", "mod") else 1
        phases.append([NOUGHT, *(c * turn for c in phase[1:])])
    if len(phases) == 1 or all(len(phase) == 2 for phase in phases):
        for parts in range(1, 13):
            if all(ball(p[-1] * parts / phases[0][-1]).contains_integer() for p in phases):
                return [c / parts for c in phases[0]]
    return None


def _waves(curve: Curve, marks: list[Mark], phase: list[Real]) -> arb:
    inner = [mark for mark in marks if not is_infinite(mark())]
    total = integrate(curve, inner, curve.goal) if len(inner) > 1 else arb(0)
    for side, end, anchor in (-1, marks[0], inner[0]), (1, marks[-1], inner[-1]):
        if is_infinite(end()):
            total += _tail(curve, anchor, side, phase)
    return total


def _tail(curve: Curve, anchor: Mark, side: int, phase: list[Real]) -> arb:
    """Acceleration magnifies errors, so each lobe gets more bits than are wanted of the sum."""
    edge = _edges([c * side**k for k, c in enumerate(phase)], side * anchor())

    def height(*lobes: int) -> arb:
        places = (edge(k) + arb(j + 1).sin() / 9 for j, k in enumerate(lobes))
        return max(ball(curve(side * x)).abs_upper() for x in places)

    lasts = False
    with suppress(Undefined, Imprecise):
        if height(150, 151, 1000) < height(0, 1, 2) / 2**curve.goal:  # too soon for acceleration
            return integrate(curve, [anchor, fixed(side * arb.pos_inf())][::side], curve.goal)
        early, late = (height(k, k + 1, k + 2) for k in (1 << 30, 1 << 60))
        lasts = len(phase) == 2 and late > 0.99 * early > height(0, 1, 2) / 1000
    with precision(3 * ctx.prec // 2):

        def lobe(k: int) -> arb:
            ends = [fixed(side * edge(k - 1)) if k else anchor, fixed(side * edge(k))]
            try:
                return integrate(curve, ends[::side], 2 * curve.goal + 20)
            except Divergent:
                if k < _NEAR_LOBES:
                    raise
                raise Imprecise("a far peak of an integrand is too narrow to follow") from None

        series = Series(cache(lobe), curve.goal, costly=True)
        if not lasts:
            return series.total()
        with suppress(Uncomputable):
            series.total()  # for the sign of a divergence; each lobe of cos x has area 0
    raise Divergent("an integrand oscillates without dying away")


def _edges(phase: list[Real], start: Real) -> Callable[[int], arb]:
    """The places past `start` at which the phase is a multiple of pi."""
    rising = arb_poly([ball(c if phase[-1] > 0 else -c) for c in phase])
    rate, degree = rising.derivative(), len(phase) - 1
    # Past this bound on the roots the phase is rising and convex, so Newton's method is safe.
    bound = 2 * sum((abs(ball(c / phase[-1])) for c in phase[:-1]), arb(0))
    safe = ball(start) if degree == 1 else ball(start).max(bound + (bound > 0))
    first = (rising(safe) / arb.pi() + 0.25).mid().ceil()

    @cache
    @precision(2 * ctx.prec)
    def edge(k: int) -> arb:
        target = (first + k) * arb.pi()
        x: arb = safe + abs(target / phase[-1]) ** (arb(1) / degree)
        for _ in range(200):
            step = (rising(x) - target) / rate(x)
            x = (x - step).mid()
            if step.contains(0):
                break
        return x

    return edge
