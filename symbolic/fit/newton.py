"""Damped Newton's method for the convex duals of all the models.

The gradient g is a moment error and the Hessian H a covariance. If the target is on a face with
normal a, then a·T − a·target has one sign, so its variance aᵀHa is at most its range times |a·g|.
Hence a small gradient where H is not small shows that the target is in the interior, at no cost.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack

from symbolic.fit.errors import NotConverged
from symbolic.fit.inputs import Array

# These assume features of size at most about 1.
CONVERGED = 1e-12
CLEARLY_CURVED = 1e-8

MAX_STEPS = 500


class Point(NamedTuple):
    """A dual at one value of its parameters, with the distribution that they give."""

    theta: Array
    value: float
    gradient: Array
    hessian: Callable[[], Array]
    p: Array

    @property
    def error(self) -> float:
        return float(np.abs(self.gradient).max(initial=0))


Dual = Callable[[Array], Point]


class Descent(NamedTuple):
    """Where a descent ended, and the parameters, value and gradient at each step."""

    point: Point
    path: list[tuple[Array, float, Array]]
    converged: bool

    def minimum(self) -> Point:
        """The last point, if it is the minimum."""
        if not self.converged:
            raise NotConverged(
                f"the moments are still off by {self.point.error:.1e} after {len(self.path)} steps"
            )
        return self.point


def normalise(exponents: Array) -> Array:
    """Turn each column of exponents into probabilities in place; give each log partition sum."""
    top = exponents.max(axis=0)
    exponents -= top
    np.exp(exponents, out=exponents)
    total = exponents.sum(axis=0)
    exponents *= 1 / total
    return np.asarray(top + np.log(total))


def entropy_of(p: Array) -> float:
    return 0.0 - float(p @ np.log(np.maximum(p, np.finfo(float).tiny)))


def restrict(dual: Dual, basis: Array) -> Dual:
    """The dual in coordinates of the subspace that the columns of `basis` span."""

    def restricted(theta: Array) -> Point:
        _, value, gradient, hessian, p = dual(basis @ theta)
        return Point(theta, value, gradient @ basis, lambda: basis.T @ hessian() @ basis, p)

    return restricted


def descend(
    dual: Dual,
    start: Array,
    *,
    curvature: float = 0.0,
    lowest: float = -np.inf,
    tolerance: float = 0.0,
    reuse: bool = False,
    guess: Array | None = None,
) -> Descent:
    """Minimise until the gradient is within `tolerance`, or is down to round-off.

    The descent gives up where the Hessian is smaller than `curvature`, or the value is below
    `lowest`. With `reuse`, BFGS updates stand in for the Hessian while they make fast progress.
    A `guess` at the Hessian serves for the first step.
    """
    point = anchor = dual(start)
    hessian, inverse = np.zeros((len(start), len(start))), None
    path = [point[:3]]
    if guess is not None:
        step = lapack.dpotrs(_factor(guess, point), -point.gradient)[0]
        point = _search(dual, point, step) or point
        path.append(point[:3])
    while point.error > tolerance and point.value >= lowest and len(path) < MAX_STEPS:
        if inverse is None:
            anchor, hessian = point, point.hessian()
            if curvature and not _exceeds(hessian, curvature):
                return Descent(point, path, False)
            factor = _factor(hessian, point)
            step = lapack.dpotrs(factor, -point.gradient)[0]
            if reuse:
                inverse = lapack.dpotrs(factor, np.eye(len(step)))[0]
        else:
            step = -inverse @ point.gradient
        negligible = (1e-12 if reuse else 1e-14) * (1 + np.abs(point.theta).max())
        if point.error < CONVERGED and np.abs(step).max() < negligible:
            break
        following = _search(dual, point, step)
        if following is None:
            if anchor is point or point.error < CONVERGED / 100:
                break
            inverse = None
            continue
        if inverse is not None:
            # A fresh Hessian repays its cost once the point has nearly stopped moving.
            rate = 0.05 if following.error < anchor.error / 300 else 0.9
            fast = following.error < rate * point.error
            inverse = _updated(inverse, point, following) if fast else None
        point = following
        path.append(point[:3])
    converged = point.error <= max(tolerance, CONVERGED)
    if converged and curvature:
        # Since the last Hessian, no probability, and so no variance, has shrunk by more than this.
        shrinkage = np.exp(-2 * np.abs(point.theta - anchor.theta).sum())
        converged = _exceeds(shrinkage * hessian, curvature) or _exceeds(point.hessian(), curvature)
    return Descent(point, path, converged)


def _exceeds(hessian: Array, curvature: float) -> bool:
    return not lapack.dpotrf(hessian - curvature * np.eye(len(hessian)))[1]


def _factor(hessian: Array, point: Point) -> Array:
    """Cholesky's factor, with a ridge if the step would otherwise be out of all proportion."""
    reach = 30 * (1 + np.abs(point.theta).max())
    factor, failed = lapack.dpotrf(hessian)
    if not failed and np.abs(lapack.dpotrs(factor, point.gradient)[0]).max() <= reach:
        return np.asarray(factor)
    ridge, failed = max(point.error / reach, 1e-300), True
    while failed:
        factor, failed = lapack.dpotrf(hessian + ridge * np.eye(len(hessian)))
        ridge = max(10 * ridge, 1e-17 * np.abs(hessian).max())
    return np.asarray(factor)


def _search(dual: Dual, point: Point, step: Array) -> Point | None:
    """Halve the step until the value falls, judging by the slopes once it is at round-off."""
    noise = 1e-14 * (1 + abs(point.value) + np.abs(point.theta).sum())
    for _ in range(2 if point.error < CONVERGED / 100 else 40):
        trial = dual(point.theta + step)
        fall = point.value - trial.value
        if fall > noise - 0.1 * (point.gradient @ step):
            return trial
        if fall > -noise and point.error < CONVERGED:
            return trial if trial.error < 0.9 * point.error else None
        if fall > -noise and trial.gradient @ step < -0.8 * (point.gradient @ step):
            return trial
        step = step / 2
    return None


def _updated(inverse: Array, old: Point, new: Point) -> Array | None:
    """The BFGS update of the inverse Hessian, or None if round-off hides the curvature."""
    step, change = new.theta - old.theta, new.gradient - old.gradient
    bend = step @ change
    if bend <= 0:
        return None
    image = inverse @ change
    half = np.outer(step, ((1 + change @ image / bend) * step / 2 - image) / bend)
    return inverse + half + half.T
