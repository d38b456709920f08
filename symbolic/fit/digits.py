"""Maximum entropy to any number of digits, from exact input.

Newton's method doubles the right digits at each step, so the precision doubles with it. Once a
step changes no log-probability by more than δ < 1/4, the minimum exists and is about δ away.
Ball arithmetic bounds the round-off in δ, and shows when more precision is needed.
"""

from fractions import Fraction
from typing import Any, NamedTuple

import mpmath
import numpy as np
from flint import arb, arb_mat, ctx, fmpq, fmpq_mat

from symbolic.fit.errors import Infeasible, NotConverged
from symbolic.fit.exact_faces import find_exact_face, independent_columns, pick, snap
from symbolic.fit.faces import ROUND_OFF
from symbolic.fit.results import Iterate, MaxentFit
from symbolic.precision import precision

MAX_STEPS = 3000
MAX_SLACK = 2**20
GUARD = 32


class Tilt(NamedTuple):
    """The distribution at θ, and the value of the dual there."""

    theta: arb_mat
    exponents: list[arb]
    p: list[arb]
    value: arb


def fit_exactly(
    features: list[Fraction],
    target: list[Fraction],
    base: list[Fraction],
    digits: int | None,
    start: MaxentFit | None,
    rounded: bool,
) -> MaxentFit:
    """Fit features given row by row.

    `start` is a floating-point fit known to be in the interior. A `rounded` target that is outside
    the hull by no more than its round-off is moved onto it.
    """
    size, goal = len(target), _rationals(target)
    table = fmpq_mat(len(base), size, _rationals(features))
    ones = fmpq_mat([[1]] * len(base))
    offsets = table - ones * fmpq_mat([goal])
    states, direction = [i for i, mass in enumerate(base) if mass], None
    if start is None:
        if rounded:
            units = [
                abs(mean) or min(filter(None, map(abs, column)), default=fmpq(1))
                for mean, column in zip(goal, table.transpose().tolist(), strict=True)
            ]
            tolerance = fmpq(*ROUND_OFF.as_integer_ratio())
            offsets -= ones * fmpq_mat([snap(pick(offsets, states), units, tolerance)])
        members, direction = find_exact_face(pick(offsets, states))
        if direction is not None and not members:
            raise Infeasible(_directed(direction))
        states = [states[i] for i in members]
    offsets = pick(offsets, states)
    kept = independent_columns(offsets)
    masses = _rationals([base[i] for i in states])
    guess = [0.0 if start is None else float(start.theta[j]) for j in kept]
    bits = int((digits or 17) * np.log2(10)) + GUARD
    independent = pick(offsets.transpose(), kept).transpose()
    tilt, working_bits, path = _refine(independent, masses, arb_mat(len(kept), 1, guess), bits)

    def spread(values: list[arb], places: list[int], length: int) -> Any:
        numbers = np.full(length, number(arb(0)))
        numbers[places] = [number(value) for value in values]
        return numbers

    number = float if digits is None else _mpf
    with precision(working_bits):
        errors = (arb_mat([tilt.p]) * arb_mat(offsets)).entries()
        theta = tilt.theta.entries()
        placed = np.eye(size)[:, kept]
        return MaxentFit(
            p=spread(tilt.p, states, len(base)),
            theta=spread(theta, kept, size),
            entropy=number(_entropy(tilt, masses)),
            log_partition=number(tilt.value + _dot(theta, [goal[j] for j in kept])),
            support=np.array(states),
            direction=None if direction is None else _directed(direction),
            redundant=tuple(j for j in range(size) if j not in kept),
            residual=number(max(error.abs_upper() for error in errors)),
            gap=number(_dot(theta, [errors[j] for j in kept]).abs_upper()),
            iterates=(
                *(() if start is None else start.iterates[:-1]),
                *(step._replace(theta=placed @ step.theta) for step in path),
            ),
            digits=digits,
        )


def _refine(
    offsets: fmpq_mat, masses: list[fmpq], theta: arb_mat, bits: int
) -> tuple[Tilt, int, list[Iterate]]:
    """Minimise until p, θ and the entropy have `bits` right bits; also give the precision."""
    height = max(entry.height_bits() for entry in [*offsets.entries(), *masses])
    # A θ that stays below this after refinement is taken to be zero.
    vanishing = 2 * bits + 4 * height
    slack, accuracy = 64 + 2 * height, 64
    path: list[Iterate] = []
    while len(path) < MAX_STEPS and slack < MAX_SLACK:
        with precision(accuracy + slack):
            balls = arb_mat(offsets)
            tilt = _tilt(balls, masses, theta)
            mean = arb_mat([tilt.p]) * balls
            step = _newton_step(balls, tilt.p, mean)
            changes = (balls * step).entries()
            if not all(change.rad() < arb(2) ** -accuracy for change in changes):
                slack *= 2
                continue
            error = max((float(abs(entry)) for entry in mean.entries()), default=0.0)
            path.append(Iterate(np.array(theta.entries(), dtype=float), float(tilt.value), error))
            reached = -max(map(_magnitude, changes))
            if reached < 2:
                theta = _search(balls, masses, tilt, step)
                continue
            # Small values need more places to have as many significant digits.
            moving = [*zip(theta.entries(), step.entries(), strict=True)]
            shortfall = max(
                bits - reached - min(_magnitude(_entropy(tilt, masses)), 0),
                0,
                *(bits + _magnitude(move) - _magnitude(at) for at, move in moving),
            )
            if not shortfall or reached >= vanishing:
                cleaned = [at if abs(at) > 2 * abs(move) else arb(0) for at, move in moving]
                return tilt._replace(theta=arb_mat(len(cleaned), 1, cleaned)), ctx.prec, path
            theta = (theta + step).mid()
            accuracy = max(accuracy, min(4 * reached, reached + shortfall + GUARD, vanishing))
    raise NotConverged(f"the digits had not settled after {len(path)} steps")


def _tilt(offsets: arb_mat, masses: list[fmpq], theta: arb_mat) -> Tilt:
    exponents = (offsets * theta).entries()
    weights = [mass * exponent.exp() for mass, exponent in zip(masses, exponents, strict=True)]
    total = sum(weights, arb(0))
    return Tilt(theta, exponents, [weight / total for weight in weights], total.log())


def _newton_step(offsets: arb_mat, p: list[arb], mean: arb_mat) -> arb_mat:
    """The step; it is not finite if the precision cannot tell the Hessian from a singular one."""
    entries = [share * x for share, row in zip(p, offsets.tolist(), strict=True) for x in row]
    weighted = arb_mat(len(p), offsets.ncols(), entries)
    covariance = offsets.transpose() * weighted - mean.transpose() * mean
    return covariance.solve(-mean.transpose(), nonstop=True)


def _search(offsets: arb_mat, masses: list[fmpq], tilt: Tilt, step: arb_mat) -> arb_mat:
    """Start with a step too short to overshoot, and rescale it while the dual falls."""
    rise = max(map(_magnitude, (offsets * step).entries()))
    step = step * arb(2) ** -max(rise, 0)
    best = _tilt(offsets, masses, (tilt.theta + step).mid())
    for factor in (arb(2) ** power for power in (32, 6, -6, 1, -1)):
        while True:
            trial = _tilt(offsets, masses, (tilt.theta + step * factor).mid())
            if not trial.value < best.value:
                break
            best, step = trial, step * factor
    return best.theta


def _entropy(tilt: Tilt, masses: list[fmpq]) -> arb:
    if len(masses) == 1:
        return arb(0)
    logs = [x + arb(mass).log() for x, mass in zip(tilt.exponents, masses, strict=True)]
    return tilt.value - _dot(tilt.p, logs)


def _dot(left: list[arb], right: list[Any]) -> arb:
    return sum((x * y for x, y in zip(left, right, strict=True)), arb(0))


def _magnitude(ball: arb) -> int:
    """An n with |ball| < 2ⁿ that is close to the least; hugely negative for zero."""
    mantissa, exponent = ball.abs_upper().man_exp()
    return int(mantissa.bit_length() + exponent) if mantissa else -(2**40)


def _rationals(numbers: list[Fraction]) -> list[fmpq]:
    return [fmpq(number.numerator, number.denominator) for number in numbers]


def _directed(direction: list[fmpq]) -> Any:
    return np.array([Fraction(int(entry.p), int(entry.q)) for entry in direction])


def _mpf(ball: arb) -> Any:
    """The midpoint, with all its bits whatever mpmath's precision is."""
    mantissa, exponent = ball.mid().man_exp()
    return mpmath.mp.make_mpf(mpmath.libmp.from_man_exp(int(mantissa), int(exponent)))
