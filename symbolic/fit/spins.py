"""The pairwise Ising model: maximum entropy given the means and correlations of ±1 spins."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from symbolic.fit.cube import Cube
from symbolic.fit.errors import Infeasible
from symbolic.fit.faces import Points, find_face
from symbolic.fit.inputs import Array, Indices, Mask, floats, within
from symbolic.fit.newton import CLEARLY_CURVED, Point, descend, entropy_of, normalise, restrict
from symbolic.fit.results import ON_THE_BOUNDARY, Result, Status

MAX_SPINS = 24


@dataclass(frozen=True, repr=False, eq=False)
class IsingFit(Result):
    """p ∝ exp(Σ h_i s_i + Σ_{i<j} J_ij s_i s_j), on states in the order of product([1, -1], …).

    On the boundary no finite h and J exist; those given are far enough out to reproduce p to
    round-off. `pair_information` is the entropy that the model has less than independent spins.
    `multi_information` is the same for the samples, or for the model if there are none, and
    `explained` is their ratio, known only for samples that are not independent.
    """

    h: Array
    J: Array
    p: Array
    support: Indices
    status: Status
    entropy: float
    pair_information: float
    multi_information: float
    explained: float | None
    residual: float
    gap: float

    def _summary(self) -> tuple[str, dict[str, Any]]:
        return "Pairwise Ising model", {
            "status": self.status if self.status == "interior" else ON_THE_BOUNDARY,
            "h": self.h,
            "J": self.J,
            "entropy": self.entropy,
            "multi-information": self.multi_information,
            "explained by pairs": self.explained,
            "moment residual": self.residual,
        }


def ising(means: Any = None, correlations: Any = None, *, samples: Any = None) -> IsingFit:
    """Fit ⟨s_i⟩ and the matrix ⟨s_i s_j⟩, or rows of ±1 `samples`, summing over every state.

    `Infeasible.direction` lists weights for the means, then for the pairs i < j row by row.

    >>> ising([0.3, -0.2], [[1, 0.25], [0.25, 1]]).J.round(4)
    array([[0.    , 0.4008],
           [0.4008, 0.    ]])
    >>> ising(samples=[[1, 1], [-1, -1]]).status
    'boundary'
    """
    if (means is None) != (correlations is None) or (means is None) == (samples is None):
        raise ValueError("give either means and correlations, or samples")
    observed_entropy = None
    if samples is not None:
        means, correlations, observed_entropy = _summarise(samples)
    means, correlations = _checked(means, correlations)
    spins = len(means)
    cube = Cube(spins)
    target = np.concatenate([means, correlations[cube.pairs]])
    theta, p, members = _solve(cube, target, spins)

    couplings = np.zeros((spins, spins))
    couplings[cube.pairs] = theta[spins:]
    errors = cube.means(p) - target
    entropy = entropy_of(p)
    independent = entropy_of(np.clip(np.append(1 + means, 1 - means), 0, 2) / 2)
    pairwise = max(independent - entropy, 0.0)
    total = pairwise if observed_entropy is None else max(independent - observed_entropy, 0.0)
    known = observed_entropy is not None and total > 1e-12
    return IsingFit(
        h=theta[:spins],
        J=couplings + couplings.T,
        p=p,
        support=np.arange(len(p)) if members is None else np.flatnonzero(members),
        status="interior" if members is None else "boundary",
        entropy=entropy,
        pair_information=pairwise,
        multi_information=total,
        explained=min(pairwise / total, 1.0) if known else None,
        residual=float(np.abs(errors).max()),
        gap=float(abs(theta @ errors)),
    )


def _summarise(samples: Any) -> tuple[Array, Array, float]:
    """The means, correlations and entropy of the samples."""
    rows = floats("samples", samples, 2)
    within("samples", rows.shape[1], MAX_SPINS, "spins")
    if (np.abs(rows) != 1).any():
        raise ValueError("samples must hold only 1 and -1; for zeros and ones, give 2 * x - 1")
    _, counts = np.unique(rows @ 2.0 ** np.arange(rows.shape[1]), return_counts=True)
    return rows.mean(axis=0), rows.T @ rows / len(rows), entropy_of(counts / len(rows))


def _checked(means: Any, correlations: Any) -> tuple[Array, Array]:
    first = floats("means", means, 1)
    within("means", len(first), MAX_SPINS, "spins")
    second = floats("correlations", correlations, 2)
    if second.shape != (expected := (len(first), len(first))):
        raise ValueError(f"correlations must have shape {expected} like means, not {second.shape}")
    if np.abs(second - second.T).max() > 1e-9:
        raise ValueError("correlations must be symmetric")
    if np.abs(second.diagonal() - 1).max() > 1e-9:
        raise ValueError("correlations must be ⟨s_i s_j⟩, with ones on the diagonal")
    return first, second


def _solve(cube: Cube, target: Array, spins: int) -> tuple[Array, Array, Mask | None]:
    """The parameters and the distribution, with the face's states if it is not the whole cube."""
    if np.abs(target).max() > 2:  # Far outside, where the search for a face loses its scale.
        worst = np.abs(target).argmax()
        raise Infeasible(np.eye(len(target))[worst] * np.sign(target[worst]))
    start = np.zeros(len(target))
    start[:spins] = np.arctanh(np.clip(target[:spins], -0.99, 0.99))
    dual = partial(_dual, cube, target)
    # The dual is never below the entropy of a feasible distribution.
    descent = descend(partial(dual, None), start, curvature=CLEARLY_CURVED, lowest=-1e-6)
    if descent.converged:
        return descent.point.theta, descent.point.p, None

    offsets = Points(
        lambda states: cube.features(states) - target, lambda v: cube.dot(v) - v @ target
    )
    members, span, direction = find_face(offsets, descent.point.p)
    if direction is not None and not members.any():
        raise Infeasible(direction / np.abs(direction).max())
    point = descend(restrict(partial(dual, ~members), span), descent.point.theta @ span).minimum()
    theta = span @ point.theta
    if direction is None:
        return theta, point.p, None
    # Go out until the states off the face have less than round-off between them.
    excess = offsets.dot(theta)[~members] - point.value + np.log(len(members)) + 37
    distance = (excess / -offsets.dot(direction)[~members]).max()
    return theta + distance * direction, point.p, members


def _dual(cube: Cube, target: Array, excluded: Mask | None, theta: Array) -> Point:
    p = cube.dot(theta)
    if excluded is not None:
        p[excluded] = -np.inf
    value = float(normalise(p) - theta @ target)
    mean = cube.means(p)
    return Point(
        theta, value, mean - target, lambda: cube.second_moments(p) - np.outer(mean, mean), p
    )
