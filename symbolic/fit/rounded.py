"""Maximum entropy in floating point.

With the target moved to the origin, the dual is log Σ base · exp(θ·T). It has a minimum exactly
when the origin is in the relative interior of the features' hull; on a face of the hull, the
solution is that of the face's states alone.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from symbolic.fit.errors import Infeasible, NotConverged
from symbolic.fit.faces import ROUND_OFF, Points, find_face, whiten
from symbolic.fit.inputs import Array, Indices
from symbolic.fit.newton import (
    CLEARLY_CURVED,
    CONVERGED,
    Descent,
    Point,
    descend,
    entropy_of,
    normalise,
)
from symbolic.fit.results import Iterate, MaxentFit

# Blocks of this many entries stay in the processor's cache.
BLOCK = 2**16
# A sample takes one state in so many (a prime, to avoid a grid's period), and needs so many states
# for each feature. It is fitted to this accuracy.
THINNING, SAMPLE, ROUGHLY = 17, 25, 1e-4
SCALING_STEPS = 200_000
SCALING_WORK = 10**10


@dataclass(frozen=True)
class Moments:
    """Features as rows, less their targets and divided by `scale`, on the allowed `states`."""

    offsets: Array
    log_base: Array
    states: Indices
    count: int
    target: Array
    scale: Array

    @classmethod
    def of(cls, features: Array, target: Array, base: Array) -> "Moments":
        states = np.flatnonzero(base)
        allowed = features if len(states) == len(base) else features[states]
        offsets = np.empty(allowed.T.shape)
        for block in _blocks(offsets):
            offsets[:, block] = allowed[block].T
        offsets -= target[:, None]
        # Round-off grows with a feature's distance from zero as well as with its range.
        scale = np.maximum(offsets.max(axis=1), -offsets.min(axis=1)) + np.abs(target) / 8
        scale[scale == 0] = 1
        offsets /= scale[:, None]
        return cls(offsets, np.log(base[states]), states, len(base), target, scale)


def fit_interior(problem: Moments) -> MaxentFit | None:
    """The fit, if Newton's method shows that the target is clearly in the interior."""
    descent = _descend_inside(problem.offsets, problem.log_base)
    if not descent.converged:
        return None
    return _result(problem, descent, slice(None), np.eye(len(problem.target)), None)


def _descend_inside(offsets: Array, log_base: Array, tolerance: float = 0.0) -> Descent:
    """With many states, a rough fit to a sample of them gives the start and the first Hessian."""
    start, guess = np.zeros(len(offsets)), None
    if len(log_base) > THINNING * SAMPLE * len(offsets) and offsets.size > BLOCK:
        rough = _descend_inside(offsets[:, ::THINNING].copy(), log_base[::THINNING], ROUGHLY)
        # A sample whose mass falls on a few states says little about the rest.
        if rough.converged and rough.point.p @ rough.point.p < 1 / (4 * len(offsets)):
            start, guess = rough.point.theta, rough.point.hessian()
    return descend(
        partial(_dual, offsets, log_base),
        start,
        curvature=CLEARLY_CURVED,
        lowest=log_base.min() - 1,  # A feasible p bounds the dual from below.
        tolerance=tolerance,
        reuse=offsets.size > BLOCK,
        guess=guess,
    )


def fit_anywhere(problem: Moments, method: str) -> MaxentFit:
    """Find the target's face and the independent features on it, then fit by `method`."""
    rows = problem.offsets.T
    face = find_face(Points(rows.__getitem__, rows.__matmul__), np.ones(len(rows)))
    direction = face.direction
    if direction is not None:
        direction = direction * (problem.scale.min() / problem.scale)
        direction /= np.abs(direction).max()
        if not face.members.any():
            raise Infeasible(direction)
    members = np.flatnonzero(face.members)
    kept, basis = whiten(rows[members])
    offsets, log_base = basis.T @ problem.offsets[:, members], problem.log_base[members]
    if method == "scaling":
        descent = _scale_iteratively(offsets, log_base)
    else:
        descent = descend(partial(_dual, offsets, log_base), np.zeros(len(kept)))
    fit = _result(problem, descent, members, basis, direction)
    # Features of huge range can hide real differences below what was taken for round-off.
    offsets, p = problem.offsets * problem.scale[:, None], fit.p[problem.states]
    sizes = np.abs(offsets) @ p + np.abs(problem.target)
    if (np.abs(offsets @ p) > 1e-10 * sizes + ROUND_OFF * sizes.max()).any():
        raise NotConverged(f"the moments are still off by {fit.residual:.1e}")
    return fit


def _blocks(offsets: Array) -> list[slice]:
    width = max(BLOCK // len(offsets), 256)
    return [slice(start, start + width) for start in range(0, offsets.shape[1], width)]


def _dual(offsets: Array, log_base: Array, theta: Array) -> Point:
    p = theta @ offsets
    p += log_base
    value = float(normalise(p))
    mean = offsets @ p

    def covariance() -> Array:
        root, second = np.sqrt(p), -np.outer(mean, mean)
        for block in _blocks(offsets):
            weighted = offsets[:, block] * root[block]
            second += weighted @ weighted.T
        return second

    return Point(theta, value, mean, covariance, p)


def _scale_iteratively(offsets: Array, log_base: Array) -> Descent:
    """Darroch and Ratcliff's scaling, with the features shifted and padded to sum to one."""
    low = offsets.min(axis=1)
    width = offsets.max(axis=1) - low
    total = ((offsets.T - low) / width).sum(axis=1).max()
    unit = width * total
    shares = -low / unit
    point = _dual(offsets, log_base, np.zeros(len(offsets)))
    path = [point[:3]]
    for _ in range(min(SCALING_STEPS, SCALING_WORK // (offsets.size + 1))):
        excess = point.gradient / unit
        if np.abs(excess).max(initial=0) * total <= CONVERGED / 10:
            return Descent(point, path, True)
        # Each ratio is of a share's mean to its target; the last share is the padding.
        ratios = np.append(excess / shares, -excess.sum() / (1 - shares.sum())) + 1
        logs = np.log(np.maximum(ratios, ROUND_OFF))
        point = _dual(offsets, log_base, point.theta + (logs[-1] - logs[:-1]) / unit)
        path.append(point[:3])
    return Descent(point, path, False)


def _result(
    problem: Moments,
    descent: Descent,
    members: Indices | slice,
    basis: Array,
    direction: Array | None,
) -> MaxentFit:
    """The fit in the user's units, from a descent over `basis` on the states `members`."""
    point = descent.minimum()
    to_theta = basis / problem.scale[:, None]
    kept = basis.any(axis=1)
    to_error = problem.scale[kept, None] * np.linalg.inv(basis[kept].T)
    p, support = np.zeros(problem.count), problem.states[members]
    p[support] = point.p
    theta = to_theta @ point.theta
    errors = problem.offsets[:, members] @ point.p * problem.scale
    return MaxentFit(
        p=p,
        theta=theta,
        entropy=entropy_of(point.p),
        log_partition=float(point.value + theta @ problem.target),
        support=support,
        direction=direction,
        redundant=tuple(np.flatnonzero(~kept).tolist()),
        residual=float(np.abs(errors).max()),
        gap=float(abs(theta @ errors)),
        iterates=tuple(
            Iterate(to_theta @ at, value, float(np.abs(to_error @ gradient).max(initial=0)))
            for at, value, gradient in descent.path
        ),
    )
