"""Softmax regression: the conditional distribution of largest entropy that fits the data's moments.

Each example and wrong class gives a vector, whose product with the weights is the wrong class's
lead over the right one. The likelihood has a maximum unless some weights make no lead positive and
one negative, which is the question of a face again.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from symbolic.fit.errors import NotConverged
from symbolic.fit.faces import ROUND_OFF, Points, find_face, whiten
from symbolic.fit.inputs import MAX_ENTRIES, Array, Indices, Mask, floats, within
from symbolic.fit.newton import (
    CLEARLY_CURVED,
    CONVERGED,
    Descent,
    Point,
    descend,
    normalise,
    restrict,
)
from symbolic.fit.results import Result

MAX_WEIGHTS = 4000
# Examples in a block of the Hessian's sum.
BLOCK = 1024
# Entries of X past which Hessians, and the last digits of the weights, are worth saving on.
LARGE = 2**16
# How many typical distances from the median make an outlier.
FAR = 1e4

# Each class's weights, the separating direction if there is one, and the minimum.
Solution = tuple[Array, Array | None, Point]


@dataclass(frozen=True, repr=False, eq=False)
class SoftmaxFit(Result):
    """p(class | x) ∝ exp(weights @ x + intercepts), with zeros for the first of `classes`.

    Separable data have no maximum likelihood estimate. The model is then the limit along
    `direction`, whose rows are a class's weights followed by its intercept: only the classes that
    it scores highest remain, and `weights` and `intercepts` share the probability among them.
    """

    classes: NDArray[Any]
    weights: Array
    intercepts: Array
    direction: Array | None
    log_likelihood: float
    residual: float
    _round_off: Array

    @property
    def status(self) -> Literal["interior", "separable"]:
        """Whether the data are separable, completely or in part."""
        return "interior" if self.direction is None else "separable"

    def probabilities(self, X: Any) -> Array:
        """A row for each example, with a column for each of `classes`."""
        size = self.weights.shape[1]
        table = floats("X", X, 1, 2)
        if table.ndim == 1:
            table = table[:, None] if size == 1 else table[None]
        if table.shape[1] != size:
            raise ValueError(f"X must have {size} columns as in the fit, not {table.shape[1]}")
        scores = self.weights @ table.T + self.intercepts[:, None]
        if self.direction is not None:
            design = np.vstack([table.T, np.ones(len(table))])
            leads = self.direction @ design
            tie = self._round_off @ np.abs(design)
            scores[leads < leads.max(axis=0) - tie] = -np.inf
        normalise(scores)
        return scores.T

    def predict(self, X: Any) -> NDArray[Any]:
        """The most probable class of each example."""
        return np.asarray(self.classes[self.probabilities(X).argmax(axis=1)])

    def _summary(self) -> tuple[str, dict[str, Any]]:
        separable = "separable: no maximum likelihood estimate exists; this is the limit"
        return "Softmax regression", {
            "status": self.status if self.direction is None else separable,
            "classes": self.classes.astype(str),
            "weights": self.weights,
            "intercepts": self.intercepts,
            "direction": self.direction,
            "log-likelihood": self.log_likelihood,
        }


def softmax(X: Any, y: Any) -> SoftmaxFit:
    """Fit labels `y` to the rows of `X`, with an intercept and no penalty.

    Two classes give logistic regression. `X` may be a vector if there is one feature.

    >>> model = softmax([0, 0, 0, 1, 1], ["no", "no", "yes", "no", "yes"])
    >>> model.probabilities([0, 1]).round(3)
    array([[0.667, 0.333],
           [0.5  , 0.5  ]])
    >>> softmax([0, 1, 2, 3], ["no", "no", "yes", "yes"]).status
    'separable'
    """
    table = floats("X", X, 1, 2)
    table = table.reshape(len(table), -1)
    classes, labels = _classes(y, len(table))
    within("X and y", (table.shape[1] + 1) * (len(classes) - 1), MAX_WEIGHTS, "weights")
    within("y", len(table) * len(classes), MAX_ENTRIES, "examples times classes")
    units, (weights, direction, point) = _in_fitting_units(table, labels, len(classes))
    errors = _errors(point.p, labels) @ table / len(table)
    weights = weights @ units
    return SoftmaxFit(
        classes=classes,
        weights=weights[:, :-1],
        intercepts=weights[:, -1],
        direction=None if direction is None else direction @ units,
        log_likelihood=0.0 - point.value * len(table),
        residual=float(np.abs(errors).max()),
        _round_off=10 * ROUND_OFF * np.abs(units).sum(axis=0),
    )


def _classes(y: Any, count: int) -> tuple[NDArray[Any], Indices]:
    try:
        given = np.asarray(y)
        classes, labels = np.unique(given, return_inverse=True)
    except (TypeError, ValueError):
        raise ValueError("y must be a vector of labels of one kind, with none missing") from None
    if given.shape != (count,):
        raise ValueError(f"y must have a label for each of {count} rows of X, not {given.shape}")
    # Among strings, NumPy would turn a NaN into a label.
    entries = np.asarray(y, dtype=object) if given.dtype.kind == "U" else classes
    if (entries != entries).any():
        raise ValueError("y must not hold NaN")
    if len(classes) < 2:
        raise ValueError("y must hold at least two classes")
    return classes, labels


def _in_fitting_units(table: Array, labels: Indices, count: int) -> tuple[Array, Solution]:
    """The map from (x, 1) to standard features, and the solution in them.

    On the scale of a far outlier the other examples run together, and may seem to be separable. So
    they are then fitted on their own scale, at first without it.
    """
    design, units = _standardise(table)
    descent = _descent(design, labels, count)
    if descent.converged:
        return units, (_by_class(descent.point.theta, design), None, descent.point)
    typical, typical_units = _rescaled(table, *_typical(table))
    near = np.abs(typical).max(axis=0) < FAR
    if near.all():
        return units, _on_face(design, labels, descent.point.p)
    if near.any() and (bulk := _descent(typical[:, near], labels[near], count)).converged:
        point = _dual(typical, labels, None, bulk.point.theta)
        if point.error < 10 * CONVERGED:  # The outliers are on the right side.
            return typical_units, (_by_class(point.theta, typical), None, point)
    with suppress(NotConverged):
        if (solution := _on_face(design, labels, descent.point.p))[1] is None:
            return units, solution
    return typical_units, _on_face(typical, labels, descent.point.p)


def _typical(table: Array) -> tuple[Array, Array]:
    """Each feature's median, and its median distance from that where it differs."""
    centre = np.quantile(table, 0.5, axis=0, method="nearest")
    gaps = (np.abs(column[column != 0]) for column in (table - centre).T)
    scale = [np.quantile(gap, 0.5, method="lower") if gap.size else 1 for gap in gaps]
    return centre, scale + np.abs(centre) / 8


def _standardise(table: Array) -> tuple[Array, Array]:
    """Centred features of size at most 1, and the map to them."""
    centre = table.mean(axis=0)
    reach = np.maximum(table.max(axis=0) - centre, centre - table.min(axis=0))
    scale = reach + np.abs(centre) / 8
    return _rescaled(table, centre, np.where(scale == 0, 1, scale))


def _rescaled(table: Array, centre: Array, scale: Array) -> tuple[Array, Array]:
    """The features as rows, then ones; and the map from (x, 1) to them."""
    design = np.empty((table.shape[1] + 1, len(table)))
    design[:-1], design[-1] = table.T, 1
    design[:-1] -= centre[:, None]
    design[:-1] /= scale[:, None]
    units = np.diag(1 / np.append(scale, 1))
    units[:-1, -1] = -centre / scale
    return design, units


def _descent(design: Array, labels: Indices, count: int) -> Descent:
    """It converges only if the likelihood clearly has a maximum."""
    large = design.size > LARGE
    return descend(
        partial(_dual, design, labels, None),
        np.zeros((count - 1) * len(design)),
        curvature=CLEARLY_CURVED,
        lowest=np.log(2) / len(labels),  # Any lower, and every example is classified rightly.
        tolerance=10 * CONVERGED if large else 0,
        reuse=large,
    )


def _on_face(design: Array, labels: Indices, p: Array) -> Solution:
    """The fit among the classes that no direction rules out. `p` is a guess at it."""
    count, large = len(p), design.size > LARGE
    # Which side of a direction an example lies on does not depend on its size.
    sizes = np.abs(design).max(axis=0)
    kept, whitening = whiten(design.T, 1 / sizes)
    kept = np.append(kept, len(design) - 1)
    plain = design[kept]
    wrong = np.flatnonzero(np.arange(count)[:, None] != labels)
    face = find_face(_leads(plain / sizes, labels, wrong, count), p.ravel()[wrong])
    excluded = np.zeros(p.shape, dtype=bool)
    excluded.flat[wrong] = ~face.members
    # Fit in whitened coordinates, where correlated features do not cost accuracy.
    whitening = np.column_stack([whitening, np.eye(len(design))[-1]])
    blocks = np.kron(np.eye(count - 1), whitening[kept].T)
    span = np.linalg.qr(blocks @ face.span).Q
    dual = restrict(partial(_dual, whitening.T @ design, labels, excluded), span)
    point = descend(dual, np.zeros(span.shape[1]), reuse=large).minimum()
    _confirm(design, _errors(point.p, labels))
    weights = _by_class(span @ point.theta, plain) @ whitening.T
    if face.direction is None:
        return weights, None, point
    return weights, _by_class(face.direction, plain) @ np.eye(len(design))[kept], point


def _confirm(design: Array, errors: Array) -> None:
    """Check the moments on the scale of the doubtful examples, which outliers can dwarf."""
    if (doubts := np.abs(errors).sum(axis=0)).any():
        shares = doubts / doubts.sum()
        centred = design - (design @ shares)[:, None]
        allowed = 1e-6 * np.abs(centred) @ doubts + ROUND_OFF * doubts.sum()
        if (np.abs(errors @ centred.T) > allowed).any():
            raise NotConverged("X has outliers too far out for the other examples to be resolved")


def _by_class(theta: Array, design: Array) -> Array:
    return np.concatenate([np.zeros(len(design)), theta]).reshape(-1, len(design))


def _leads(design: Array, labels: Indices, wrong: Indices, count: int) -> Points:
    """The vectors for the places `wrong` in the table of classes by examples."""
    rivals, examples = np.divmod(wrong, len(labels))
    codes = np.eye(count)[:, 1:]

    def rows(chosen: Indices) -> Array:
        signs = codes[rivals[chosen]] - codes[labels[examples[chosen]]]
        return (signs[:, :, None] * design.T[examples[chosen], None]).reshape(len(chosen), -1)

    def dot(theta: Array) -> Array:
        scores = _by_class(theta, design) @ design
        return scores[rivals, examples] - scores[labels[examples], examples]

    return Points(rows, dot)


def _errors(p: Array, labels: Indices) -> Array:
    return np.asarray(p - (np.arange(len(p))[:, None] == labels))


def _dual(design: Array, labels: Indices, excluded: Mask | None, theta: Array) -> Point:
    """The mean negative log-likelihood, with no probability at the `excluded` places."""
    size, examples = design.shape
    p = _by_class(theta, design) @ design
    right = p.take(labels * examples + np.arange(examples))
    if excluded is not None:
        p[excluded] = -np.inf
    value = float((normalise(p) - right).mean())

    def hessian() -> Array:
        if not theta.any() and excluded is None:  # Every example has the same probabilities.
            shares = p[1:, 0]
            covariance = np.diag(shares) - np.outer(shares, shares)
            return np.asarray(np.kron(covariance, design @ design.T / examples))
        total, own = np.zeros((len(theta), len(theta))), np.zeros((len(theta), size))
        for start in range(0, examples, BLOCK):
            block = design[:, start : start + BLOCK]
            weighted = (p[1:, None, start : start + BLOCK] * block).reshape(len(theta), -1)
            total -= weighted @ weighted.T
            own += weighted @ block.T
        for start in range(0, len(theta), size):
            total[start : start + size, start : start + size] += own[start : start + size]
        return np.asarray(total / examples)

    gradient = (_errors(p, labels)[1:] @ design.T).ravel() / examples
    return Point(theta, value, gradient, hessian, p)
