"""Time `symbolic.fit` beside the fastest peers, at equal accuracy.

Run `python benchmarks/fitting.py [WORD...]`; words select the rows whose names hold them. Times are
the best CPU time of a few runs, on one BLAS thread. Both answers are judged by the same function,
and a ratio counts only if both errors are within the row's tolerance. A peer is given its problem
ready-made (the table of features, the Jacobian); our time includes checks and diagnosis.
"""

import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import mpmath
import numpy as np
import ot
from scipy.optimize import root
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from symbolic import fit

# Runs of one solver repeat until they have taken this many seconds.
PATIENCE = 1.5


class Race(NamedTuple):
    ours: Callable[[], Any]
    peers: dict[str, Callable[[], Any]]
    error: Callable[[Any], Any]
    tolerance: Any


def solve_by_root(features: np.ndarray, target: np.ndarray) -> np.ndarray:
    def residual(theta: np.ndarray) -> np.ndarray:
        return softmax(features @ theta) @ features - target

    def jacobian(theta: np.ndarray) -> np.ndarray:
        p = softmax(features @ theta)
        mean, weighted = p @ features, features * np.sqrt(p)[:, None]
        return weighted.T @ weighted - np.outer(mean, mean)

    return root(residual, np.zeros(len(target)), jac=jacobian, tol=1e-10).x


def moment_error(features: np.ndarray, target: np.ndarray, theta: np.ndarray) -> float:
    return np.abs(softmax(features @ theta) @ features - target).max()


def ising(spins: int) -> Race:
    generator = np.random.default_rng(spins)
    states = 1 - 2 * (np.arange(2**spins)[:, None] >> np.arange(spins) & 1).astype(np.int8)
    i, j = np.triu_indices(spins, 1)
    features = np.hstack([states, states[:, i] * states[:, j]]).astype(float)
    theta = np.append(generator.normal(0, 0.3, spins), generator.normal(0, spins**-0.5, len(i)))
    target = softmax(features @ theta) @ features
    correlations = np.eye(spins)
    correlations[i, j] = correlations[j, i] = target[spins:]

    def ours() -> np.ndarray:
        model = fit.ising(target[:spins], correlations)
        return np.append(model.h, model.J[i, j])

    peers = {"scipy root": partial(solve_by_root, features, target)}
    return Race(ours, peers, partial(moment_error, features, target), 1e-9)


def many_states() -> Race:
    generator = np.random.default_rng(0)
    features = generator.normal(size=(100_000, 20))
    target = softmax(features @ generator.normal(0, 0.3, 20)) @ features
    return Race(
        lambda: fit.maxent(features, target).theta,
        {"scipy root": partial(solve_by_root, features, target)},
        partial(moment_error, features, target),
        1e-9,
    )


def sinkhorn(epsilon: float) -> Race:
    generator = np.random.default_rng(0)
    cost = ot.dist(*generator.random((2, 1000, 2)))
    cost /= cost.max()
    rows, columns = generator.dirichlet(np.full(1000, 5), 2)
    return Race(
        lambda: fit.sinkhorn(rows, columns, cost, epsilon).p,
        {"POT": lambda: ot.sinkhorn(rows, columns, cost, epsilon, numItermax=10**5, stopThr=1e-11)},
        lambda p: np.abs(p.sum(axis=1) - rows).sum() + np.abs(p.sum(axis=0) - columns).sum(),
        1e-9,
    )


def regression() -> Race:
    generator = np.random.default_rng(0)
    X = generator.normal(size=(20_000, 30))
    y = (X @ generator.normal(0, 0.3, (30, 5)) + generator.gumbel(size=(20_000, 5))).argmax(axis=1)
    design = np.column_stack([X, np.ones(len(X))])

    def peer(solver: str) -> Any:
        return LogisticRegression(C=np.inf, solver=solver, tol=1e-9).fit(X, y).predict_proba

    return Race(
        lambda: fit.softmax(X, y).probabilities,
        {f"sklearn {name}": partial(peer, name) for name in ("newton-cholesky", "newton-cg")},
        lambda model: np.abs(design.T @ (model(X) - np.eye(5)[y])).max() / len(X),
        1e-9,
    )


def die() -> Race:
    def residual(theta: Any) -> Any:
        weights = [mpmath.exp(theta * face) for face in range(1, 7)]
        return mpmath.fdot(weights, range(1, 7)) / mpmath.fsum(weights) - 4.5

    return Race(
        lambda: fit.maxent(range(1, 7), "4.5", digits=1000).theta[0],
        {"mpmath findroot": mpmath.workdps(1000)(lambda: mpmath.findroot(residual, 0.3))},
        mpmath.workdps(1100)(lambda theta: abs(residual(theta))),
        mpmath.mpf("1e-999"),
    )


def races() -> Iterator[tuple[str, int, Callable[[], Race]]]:
    """Each race's name, the ratio that it should reach, and how to set it up."""
    for spins, goal in ((14, 10), (16, 30), (20, 50)):
        yield f"Ising, {spins} spins", goal, partial(ising, spins)
    for epsilon, goal in ((0.05, 2), (0.001, 20)):
        yield f"Sinkhorn 1000 x 1000, {epsilon}", goal, partial(sinkhorn, epsilon)
    yield "Softmax 20,000 x 30 x 5", 3, regression
    yield "Die, 1000 digits", 5, die
    yield "Maxent 100,000 x 20", 1, many_states


def timed(run: Callable[[], Any]) -> tuple[float, Any]:
    times: list[float] = []
    while sum(times) < PATIENCE:
        start = time.process_time()
        answer = run()
        times.append(time.process_time() - start)
    return min(times), answer


def peak_megabytes(run: Callable[[], Any]) -> float:
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main(*words: str) -> None:
    """Print a row for each race and peer."""
    line = "{:29}{:25}{:>9}{:>10}{:>8}{:>6}{:>7}{:>12}{:>12}  {}".format
    print(line("work", "peer", "ours ms", "peer ms", "ratio", "goal", "MB", "error", "peer's", ""))
    with threadpool_limits(1):
        for name, goal, prepare in races():
            if words and not any(word.lower() in name.lower() for word in words):
                continue
            race = prepare()
            seconds, answer = timed(race.ours)
            memory = peak_megabytes(race.ours)
            for peer, run in race.peers.items():
                peer_seconds, peer_answer = timed(run)
                errors = race.error(answer), race.error(peer_answer)
                ratio = peer_seconds / seconds
                verdict = "met" if ratio >= goal else "MISSED"
                if not all(error <= race.tolerance for error in errors):
                    verdict = "UNEQUAL ACCURACY"
                figures = f"{1e3 * seconds:.1f}", f"{1e3 * peer_seconds:.1f}", f"{ratio:.1f}"
                shown = (mpmath.nstr(mpmath.mpf(error), 1) for error in errors)
                print(
                    line(name, peer, *figures, goal, f"{memory:.0f}", *shown, verdict), flush=True
                )


if __name__ == "__main__":
    main(*sys.argv[1:])
