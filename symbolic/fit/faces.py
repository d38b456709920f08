"""The face of a convex hull that holds the origin, up to round-off.

If a convex combination of points is zero, those points are on the face, and so is every point in
their span. Project the span away and repeat; once the origin is outside the hull of what is left,
the nearest point of that hull gives a direction that exposes the face. The work is done on a small
pool of points, to which those that the direction fails to separate are added.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.linalg import solve_triangular

from symbolic.fit.errors import NotConverged
from symbolic.fit.inputs import Array, Indices, Mask

# How far a number of size 1 may be from what its author meant, after the sums that produced it.
ROUND_OFF = 2.0**-46


class Points(NamedTuple):
    """Points with coordinates of size at most about 1, perhaps too many to store."""

    rows: Callable[[Indices], Array]
    dot: Callable[[Array], Array]


class Face(NamedTuple):
    """The points on the face, which are none if the origin is outside the hull.

    The columns of `span` are an orthonormal basis for them. `direction` is orthogonal to them and
    has a negative product with all the others; it is None if there are no others.
    """

    members: Mask
    span: Array
    direction: Array | None


def find_face(points: Points, weights: Array) -> Face:
    """The smallest face that holds the origin. `weights` guess at the points that lie on it.

    >>> square = np.array([[-1.0, 0], [1, 0], [-1, 1], [1, 1]])
    >>> find_face(Points(square.__getitem__, square.__matmul__), np.ones(4)).members
    array([ True,  True, False, False])
    """
    dimension = points.rows(np.arange(1)).shape[1]
    tolerance = ROUND_OFF * np.sqrt(dimension)
    batch = 2 * dimension + 50
    generator = np.random.default_rng(0)
    pool = _largest(weights / generator.exponential(size=len(weights)), 2 * batch)
    spanning = np.empty((0, dimension))
    while True:
        rows = points.rows(pool)
        spanning, off, direction = _grow(spanning, rows, tolerance)
        span, rest, sizes = _split(spanning, tolerance)
        if not rest.size:
            return Face(np.ones(len(weights), dtype=bool), span, None)
        # A point is in the span if it is orthogonal to a random direction outside it.
        probe = rest @ generator.normal(size=rest.shape[1])
        heights = points.dot(probe / np.linalg.norm(probe))
        margin = tolerance * (1 + np.sqrt(dimension) / sizes.min(initial=np.inf))
        members = (np.abs(heights) <= margin) & bool(len(spanning))
        if direction is not None:
            heights = points.dot(direction)
            members &= np.abs(heights) <= margin
        members[pool] = ~off
        unsettled = ~members if direction is None else ~members & (heights >= -margin)
        unsettled[pool] = False
        if not unsettled.any():
            return Face(members, span, direction)
        candidates = np.flatnonzero(unsettled)
        pool = np.concatenate([pool[off], candidates[_largest(heights[candidates], batch)]])


def whiten(columns: Array, scales: Array | None = None) -> tuple[Indices, Array]:
    """The columns that earlier ones do not determine, and a matrix that decorrelates them.

    `columns @ matrix` has unit covariance; the matrix has zero rows for the other columns.
    `scales` shrink the rows that would otherwise dwarf the rest.
    """
    centred = columns - np.average(columns, axis=0, weights=None if scales is None else scales**2)
    if scales is not None:
        centred *= scales[:, None]
    triangle = np.linalg.qr(centred, mode="r") / np.sqrt(len(columns))
    kept: list[int] = []
    matrix = np.zeros((columns.shape[1], 0))
    basis = np.zeros((len(triangle), 0))
    for index, column in enumerate(triangle.T):
        recipe = np.eye(1, len(matrix), index)[0]
        for _ in range(2):  # Gram-Schmidt is accurate when done twice.
            shares = column @ basis
            column, recipe = column - basis @ shares, recipe - matrix @ shares
        size = np.linalg.norm(column)
        if size > ROUND_OFF * np.linalg.norm(recipe):
            kept.append(index)
            basis = np.column_stack([basis, column / size])
            matrix = np.column_stack([matrix, recipe / size])
    return np.array(kept, dtype=np.intp), matrix


def _largest(values: Array, count: int) -> Indices:
    return np.argpartition(values, max(len(values) - count, 0))[-count:]


def _split(rows: Array, tolerance: float) -> tuple[Array, Array, Array]:
    """Bases of the rows' span and of its complement, and the singular values on the span."""
    _, sizes, axes = np.linalg.svd(rows)
    rank = np.count_nonzero(sizes > 2 * tolerance * np.sqrt(len(rows)))
    return axes[:rank].T, axes[rank:].T, sizes[:rank]


def _grow(spanning: Array, rows: Array, tolerance: float) -> tuple[Array, Mask, Array | None]:
    """Extend the points that span the face; say which rows are off it, and in what direction."""
    off = np.ones(len(rows), dtype=bool)
    while True:
        span, rest, sizes = _split(spanning, tolerance)
        # Errors in the span grow with a point's coefficients, so shrink each point by them.
        projected = rows @ rest / (1 + np.linalg.norm(rows @ span / sizes, axis=1, keepdims=True))
        if len(spanning):
            off &= np.linalg.norm(projected, axis=1) > tolerance
        if not off.any():
            return spanning, off, None
        needed, direction = _surround(projected[off], tolerance)
        if direction is not None:
            return spanning, off, rest @ direction
        found = np.flatnonzero(off)[needed]
        spanning = np.vstack([spanning, rows[found]])
        off[found] = False


def _surround(rows: Array, tolerance: float) -> tuple[Indices, Array | None]:
    """Rows that a convex combination needs to reach zero, or a unit direction away from all."""
    needed, gap = _nearest(rows, tolerance)
    if gap is None:
        return needed, None
    distance = np.linalg.norm(gap)
    direction = gap / distance
    if (rows @ direction).max() > -distance / 2:
        # A tiny gap has an uncertain direction, so stretch space along it and look again.
        stretch = np.eye(len(gap)) + np.outer(direction, direction) * 1e-3 / distance
        stretched = rows @ stretch
        stretched /= 1 + np.linalg.norm(stretched, axis=1, keepdims=True)
        needed, gap = _nearest(stretched, tolerance)
        if gap is None:
            return needed, None
        direction = stretch @ gap / np.linalg.norm(stretch @ gap)
    return needed, direction


def _nearest(rows: Array, tolerance: float) -> tuple[Indices, Array | None]:
    """The rows that make the hull's nearest point, and the gap from it to the origin, if any."""
    from scipy.optimize import nnls  # Slow to import, and most fits never come here.

    system = np.vstack([rows.T, np.ones(len(rows))])
    try:
        weights, _ = nnls(system, np.eye(len(system))[-1], maxiter=50 * sum(system.shape))
    except RuntimeError as error:
        raise NotConverged("could not decide whether the target is on the boundary") from error
    used = np.flatnonzero(weights)
    axes, triangle = np.linalg.qr(system[:, used], mode="complete")
    residual = (axes[:, len(used) :] @ axes[-1, len(used) :])[:-1]
    if np.linalg.norm(residual) > tolerance:
        return used, residual
    # Leaving a row out moves the combination by its weight times its distance from the others.
    inverse = solve_triangular(triangle[: len(used)], np.eye(len(used)))
    losses = weights[used] / np.linalg.norm(inverse, axis=1)
    return used[losses >= min(tolerance, losses.max())], None
