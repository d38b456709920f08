import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment

from symbolic import fit

SWAP = [[0, 1], [1, 0]]


@pytest.mark.parametrize("epsilon", [100, 0.5, 0.01, 0.004])
def test_two_by_two_matches_the_closed_form(epsilon):
    p = fit.sinkhorn([0.5, 0.5], [0.5, 0.5], SWAP, epsilon).p
    assert p[0, 1] == pytest.approx(0.5 / (1 + np.exp(1 / epsilon)), rel=1e-9, abs=0)


@pytest.mark.parametrize("epsilon", [1, 0.01, 0.0001])
@pytest.mark.parametrize("shape", [(30, 50), (50, 30), (1, 4)])
def test_the_coupling_has_the_marginals_and_the_optimal_form(shape, epsilon):
    generator = np.random.default_rng(0)
    rows, columns = (7 * generator.dirichlet(np.ones(size)) for size in shape)
    cost = np.subtract.outer(*(np.sort(generator.random(size)) for size in shape)) ** 2
    p = fit.sinkhorn(rows, columns, cost, epsilon).p
    assert p.sum(axis=1) == pytest.approx(rows, abs=1e-10)
    assert p.sum(axis=0) == pytest.approx(columns, abs=1e-10)
    # log p + cost / ε is a sum of potentials, so its mixed differences vanish.
    potentials = np.log(np.where(p > 1e-100, p, np.nan)) + cost / epsilon
    assert np.nanmax(np.abs(np.diff(np.diff(potentials), axis=0)), initial=0) < 1e-8


@pytest.mark.parametrize("epsilon", [1e-4, 1e-8])
def test_a_small_epsilon_approaches_the_best_assignment(epsilon):
    cost = np.random.default_rng(1).random((40, 40))
    best = cost[linear_sum_assignment(cost)].sum()
    coupling = fit.sinkhorn(np.ones(40), np.ones(40), cost, epsilon)
    assert coupling.residual < 1e-9
    assert best - 1e-8 < coupling.cost < best + 40 * epsilon * np.log(40)


def test_zero_masses_get_nothing():
    p = fit.sinkhorn([0.5, 0, 0.5], [0, 0.25, 0.75], np.ones((3, 3)), 0.1).p
    assert p == pytest.approx(np.outer([0.5, 0, 0.5], [0, 0.25, 0.75]), abs=0, rel=1e-10)


def test_offsets_in_the_cost_change_nothing():
    plain = fit.sinkhorn([0.3, 0.7], [0.6, 0.4], SWAP, 0.5)
    shifted = fit.sinkhorn([0.3, 0.7], [0.6, 0.4], np.add(SWAP, [-1e6, 1e6]), 0.5)
    assert shifted.p == pytest.approx(plain.p)
    assert f"{plain.cost:.6g}" in plain._repr_html_()


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ({"rows": [1, 1.001]}, "rows and columns"),
        ({"rows": [3, -1]}, "rows"),
        ({"columns": [np.nan, 1]}, "columns"),
        ({"cost": [[0, 1]]}, "cost"),
        ({"cost": [[0, np.nan], [1, 0]]}, "cost"),
        ({"epsilon": 0}, "epsilon"),
        ({"epsilon": 1e-300}, "epsilon"),
        ({"epsilon": np.nan}, "epsilon"),
    ],
)
def test_bad_input_is_named(change, name):
    with pytest.raises(ValueError, match=name):
        fit.sinkhorn(**{"rows": [1, 1], "columns": [1, 1], "cost": SWAP, "epsilon": 1} | change)


def test_masses_down_to_underflow_are_harmless():
    x = np.linspace(0, 1, 60)
    rows = np.exp(-800 * x**2)
    coupling = fit.sinkhorn(rows, rows[::-1], np.subtract.outer(x, x) ** 2, 1e-4)
    assert coupling.p.sum(axis=0) == pytest.approx(rows[::-1], abs=1e-10)
