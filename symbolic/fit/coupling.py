"""Sinkhorn's problem: the coupling of two marginals that minimises cost − ε · entropy.

The solution is p_ij = rows_i · columns_j · exp((f_i + g_j − cost_ij) / ε). The row sums fix f, and
g minimises a convex function whose gradient is the error in the column sums. ε is lowered in
stages, each starting from the last one's g. A stage runs Sinkhorn's iteration with Anderson's
acceleration, and turns to Newton's method if that stalls.
"""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy.linalg import lapack

from symbolic.fit.errors import NotConverged
from symbolic.fit.inputs import Array, floats, masses
from symbolic.fit.newton import Point, descend
from symbolic.fit.results import Result

# Shares of the mass: by which the marginals may differ, and under which an entry counts as zero.
MASS_TOLERANCE = 1e-9
NEGLIGIBLE = 1e-100
# Total errors in the column sums, as shares of the mass: at the end, and at earlier stages.
TOLERANCE = 1e-11
STAGE_TOLERANCE = 1e-2
# The first stage's range of cost / ε, and the factor between stages.
EASY_RANGE = 200
STAGE_RATIO = 6
MAX_RANGE = 1e15
MEMORY = 60
SWEEPS = 400
RESTARTS = 3
# Kernel entries stop at exp(-FLOOR), clear of slow subnormal numbers; scalings at exp(±REACH).
FLOOR = 340
REACH = 140


@dataclass(frozen=True, repr=False, eq=False)
class Coupling(Result):
    """A joint distribution `p`, its total `cost`, and the largest error in a marginal."""

    p: Array
    cost: float
    residual: float

    def _summary(self) -> tuple[str, dict[str, Any]]:
        return "Entropic coupling", {"p": self.p, "cost": self.cost, "residual": self.residual}


def sinkhorn(rows: Any, columns: Any, cost: Any, epsilon: float) -> Coupling:
    """The matrix p with these row and column sums that minimises Σ p · cost − ε · H(p).

    The marginals need equal mass, which need not be 1, and may hold zeros.

    >>> sinkhorn([0.5, 0.5], [0.25, 0.75], [[0, 1], [1, 0]], 0.0001).p.round(6)
    array([[0.25, 0.25],
           [0.  , 0.5 ]])
    >>> sinkhorn([1, 1], [1, 2], [[0, 1], [1, 0]], 0.1)
    Traceback (most recent call last):
    ValueError: rows and columns must have equal mass, but have 2.0 and 3.0
    """
    first, second = masses("rows", rows), masses("columns", columns)
    mass = first.sum()
    if abs(mass - second.sum()) > MASS_TOLERANCE * mass:
        raise ValueError(
            f"rows and columns must have equal mass, but have {mass} and {second.sum()}"
        )
    costs = floats("cost", cost, 2)
    if costs.shape != (expected := (len(first), len(second))):
        raise ValueError(f"cost must have shape {expected}, rows by columns, not {costs.shape}")
    epsilon = float(floats("epsilon", epsilon, 0))
    if epsilon <= 0:
        raise ValueError(f"epsilon must be positive, not {epsilon}")

    senders, receivers = first / mass > NEGLIGIBLE, second / mass > NEGLIGIBLE
    if senders.all() and receivers.all():
        p = _couple(first, second, costs, epsilon)
    else:
        p, used = np.zeros(expected), np.ix_(senders, receivers)
        p[used] = _couple(first[senders], second[receivers], costs[used], epsilon)
    errors = np.append(p @ np.ones(len(second)) - first, np.ones(len(first)) @ p - second)
    residual = float(np.abs(errors).max())
    if not residual <= 2 * MASS_TOLERANCE * mass:
        raise NotConverged(f"the marginals are still off by {residual:.1e}")
    return Coupling(p, float(np.vdot(p, costs)), residual)


def _couple(rows: Array, columns: Array, cost: Array, epsilon: float) -> Array:
    if len(columns) > len(rows):  # The unknowns belong to the shorter side.
        return _couple(columns, rows, cost.T, epsilon).T
    a, b = rows / rows.sum(), columns / columns.sum()
    lowest = cost.min()
    spread = cost.max() - lowest
    if spread > MAX_RANGE * epsilon:
        raise ValueError(f"epsilon is past the limit: under {1 / MAX_RANGE} of the range of cost")
    kernel = np.subtract(lowest, cost)
    if spread <= EASY_RANGE * epsilon:
        kernel *= 1 / epsilon
        np.exp(kernel, out=kernel)
        scaling, converged = _accelerate(kernel, a, b, TOLERANCE)
        if converged:
            return _scaled(kernel, rows, b * np.exp(scaling))
        np.subtract(lowest, cost, out=kernel)

    # `exponents` absorbs the potentials, so that round-off in large ones is never seen again.
    exponents, kernel = kernel, np.empty_like(kernel)
    stages = math.ceil(math.log(max(spread / epsilon / EASY_RANGE, 1), STAGE_RATIO))
    exponents /= epsilon * float(STAGE_RATIO) ** (stages + 1)
    for stage in range(stages, -1, -1):
        tolerance = STAGE_TOLERANCE if stage else TOLERANCE
        exponents -= exponents.max(axis=1, keepdims=True)
        exponents *= STAGE_RATIO
        np.exp(np.maximum(exponents, -FLOOR, out=kernel), out=kernel)
        scaling, converged = _accelerate(kernel, a, b, tolerance)
        exponents += scaling
        if not converged:
            conditionals = _polish(exponents, a, b, tolerance)
            if not stage:
                return conditionals * rows[:, None]
    kernel[kernel <= 2 * np.exp(-FLOOR)] = 0
    return _scaled(kernel, rows, b * np.exp(scaling))


def _scaled(kernel: Array, rows: Array, weights: Array) -> Array:
    """Weight the kernel's columns and give it the right row sums, in place."""
    factors = rows / (kernel @ weights)
    kernel *= weights
    kernel *= factors[:, None]
    return kernel


def _accelerate(kernel: Array, a: Array, b: Array, tolerance: float) -> tuple[Array, bool]:
    """The log of the columns' scaling, and whether it meets the tolerance."""
    root = np.sqrt(b)
    moves, changes = np.zeros((2, MEMORY, len(b)))
    trial = best = plain = last = np.zeros(len(b))
    lowest, stored = np.inf, -1
    for _ in range(SWEEPS):
        sums = kernel @ (b * np.exp(trial))
        value = float(a @ np.log(sums) - b @ trial)
        if value > lowest + 1e-13 and stored > 0:  # The extrapolation failed; a plain step cannot.
            trial, stored = plain, 0
            continue
        best, lowest = trial, value
        image = -np.log((a / sums) @ kernel)
        if b @ np.abs(np.expm1(trial - image)) <= tolerance:
            return best, True
        if np.abs(image).max() > REACH:
            break
        residual = root * (image - trial)
        if stored >= 0:
            moves[stored % MEMORY], changes[stored % MEMORY] = image - plain, residual - last
        trial, plain, last, stored = image, image, residual, stored + 1
        if stored:
            recent = changes[:stored]
            gram = recent @ recent.T
            gram.flat[:: len(gram) + 1] *= 1 + 1e-10
            _, mixture, failed = lapack.dposv(gram, recent @ residual)
            if not failed:
                trial = np.clip(image - mixture @ moves[:stored], -REACH, REACH)
    return best, False


def _polish(exponents: Array, a: Array, b: Array, tolerance: float) -> Array:
    """Each row's distribution by Newton's method, with the potentials absorbed in place."""
    for _ in range(RESTARTS):
        descent = descend(
            partial(_dual, exponents, a, b), np.zeros(len(b)), tolerance=tolerance / len(b)
        )
        exponents += descent.point.theta
        exponents -= exponents.max(axis=1, keepdims=True)
        if descent.converged:
            break
    return descent.minimum().p


def _dual(exponents: Array, a: Array, b: Array, scaling: Array) -> Point:
    """The function of the columns' potential; its `p` holds each row's distribution."""
    p = exponents + (scaling + np.log(b))
    top = p.max(axis=1, keepdims=True)
    p -= top
    near = p > -FLOOR
    np.exp(p, out=p, where=near)
    p[~near] = 0
    sums = p.sum(axis=1, keepdims=True)
    p /= sums

    def hessian() -> Array:
        # A graph's Laplacian; summing the links avoids cancellation on the diagonal.
        weighted = p * np.sqrt(a)[:, None]
        links = weighted.T @ weighted
        np.fill_diagonal(links, 0)
        return np.asarray(np.diag(links.sum(axis=1)) - links)

    return Point(scaling, a @ (top + np.log(sums)).ravel() - b @ scaling, a @ p - b, hessian, p)
