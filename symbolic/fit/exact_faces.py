"""The face of a convex hull that holds the origin, in exact arithmetic.

The plan is that of `faces`, with no tolerances; the nearest point comes from Wolfe's algorithm,
which ends after finitely many steps.
"""

from collections.abc import Iterable

from flint import fmpq, fmpq_mat


def pick(matrix: fmpq_mat, rows: Iterable[int]) -> fmpq_mat:
    """The given rows of a matrix."""
    chosen, width = list(rows), matrix.ncols()
    return fmpq_mat(len(chosen), width, [matrix[i, j] for i in chosen for j in range(width)])


def independent_columns(matrix: fmpq_mat) -> list[int]:
    """The columns that are not combinations of earlier ones."""
    echelon, rank = matrix.rref()
    return [next(j for j in range(matrix.ncols()) if echelon[i, j]) for i in range(rank)]


def find_exact_face(points: fmpq_mat) -> tuple[list[int], list[fmpq] | None]:
    """The rows on the face, and a direction that is zero on them and negative on the others.

    >>> find_exact_face(fmpq_mat([[-1, 0], [1, 0], [-1, 1], [1, 1]]))
    ([0, 1], [0, -1])
    """
    size = points.ncols()
    rest = fmpq_mat(size, size, [int(i == j) for i in range(size) for j in range(size)])
    off = list(range(points.nrows()))
    while off:
        projected = pick(points, off) * rest
        used, nearest = _nearest(projected)
        if any(nearest.entries()):
            direction = (rest * -nearest).entries()
            largest = max(map(abs, direction))
            members = sorted(set(range(points.nrows())) - set(off))
            return members, [entry / largest for entry in direction]
        kernel, nullity = pick(projected, used).numer_denom()[0].nullspace()
        narrower = pick(fmpq_mat(kernel.transpose()), range(nullity)).transpose()
        rest *= narrower
        off = [i for i, row in zip(off, (projected * narrower).tolist(), strict=True) if any(row)]
    return list(range(points.nrows())), None


def snap(points: fmpq_mat, units: list[fmpq], tolerance: fmpq) -> list[fmpq]:
    """The hull's nearest point if it is within `tolerance` in the given units, or else zero."""
    size = len(units)
    shrink = fmpq_mat(
        size, size, [int(i == j) / units[i] for i in range(size) for j in range(size)]
    )
    nearest = _nearest(points * shrink)[1].entries()
    close = max(map(abs, nearest)) <= tolerance
    return [entry * unit * int(close) for entry, unit in zip(nearest, units, strict=True)]


def _nearest(points: fmpq_mat) -> tuple[list[int], fmpq_mat]:
    """The point of the hull nearest to the origin, and the rows that it is an average of."""
    weights = {0: fmpq(1)}
    while True:
        nearest = pick(points, weights).transpose() * fmpq_mat([[w] for w in weights.values()])
        heights = (points * nearest).entries()
        lowest = min(range(len(heights)), key=heights.__getitem__)
        if heights[lowest] >= heights[next(iter(weights))]:
            return list(weights), nearest
        weights[lowest] = fmpq(0)
        while min((goal := _affine_nearest(points, list(weights))).values()) <= 0:
            # Walk towards the goal until a weight reaches zero, and drop that row.
            step = min(w / (w - goal[i]) for i, w in weights.items() if goal[i] <= 0)
            moved = {i: w + step * (goal[i] - w) for i, w in weights.items()}
            weights = {i: w for i, w in moved.items() if w}
        weights = goal


def _affine_nearest(points: fmpq_mat, rows: list[int]) -> dict[int, fmpq]:
    """Weights of sum one, of any sign, that bring the rows nearest to the origin."""
    chosen, ones = pick(points, rows), fmpq_mat([[1]] * len(rows))
    weights = (chosen * chosen.transpose() + ones * ones.transpose()).solve(ones).entries()
    total = sum(weights)
    return {i: weight / total for i, weight in zip(rows, weights, strict=True)}
