from itertools import product

import numpy as np
import pytest
from scipy.special import softmax

from symbolic import fit


def states(spins):
    return np.array(list(product([1, -1], repeat=spins)))


def distribution(h, J):
    s = states(len(h))
    return softmax(s @ h + ((s @ J) * s).sum(axis=1) / 2)


def triangle(correlation):
    return np.where(np.eye(3), 1, correlation)


@pytest.mark.parametrize("spins", [1, 2, 3, 6, 9, 12])
def test_the_parameters_behind_the_moments_are_recovered(spins):
    generator = np.random.default_rng(spins)
    h, J = generator.normal(0, 0.5, spins), np.triu(generator.normal(0, 0.4, (spins, spins)), 1)
    p, s = distribution(h, J + J.T), states(spins)
    model = fit.ising(p @ s, s.T * p @ s)
    assert model.status == "interior"
    assert model.h == pytest.approx(h, abs=1e-8)
    assert np.abs(model.J - J - J.T).max() < 1e-8
    assert model.p == pytest.approx(p)


def test_two_spins_have_the_known_multi_information():
    model = fit.ising([0.3, -0.2], [[1, 0.25], [0.25, 1]])
    assert model.multi_information == pytest.approx(0.05871976552454289)
    assert model.explained is None
    assert "0.400754" in model._repr_html_()


def test_pairs_explain_none_of_parity_and_all_of_two_spins():
    parity = fit.ising(samples=[row for row in states(3) if row.prod() == 1])
    assert (parity.multi_information, parity.explained) == pytest.approx((np.log(2), 0))
    assert fit.ising(samples=[*states(2), [1, 1]]).explained == pytest.approx(1)
    assert fit.ising(samples=states(2)).explained is None


def test_frustration_has_an_inside_a_boundary_and_an_outside():
    assert fit.ising([0, 0, 0], triangle(-1 / 3 + 1e-10)).status == "interior"
    assert fit.ising([0, 0, 0], triangle(-1 / 3)).support.tolist() == [1, 2, 3, 4, 5, 6]
    with pytest.raises(fit.Infeasible) as outside:
        fit.ising([0, 0, 0], triangle(-1 / 3 - 1e-10))
    assert outside.value.direction == pytest.approx([0, 0, 0, -1, -1, -1], abs=1e-4)


@pytest.mark.parametrize("mean", [1.000001, -1e30])
def test_a_mean_past_one_is_infeasible(mean):
    with pytest.raises(fit.Infeasible):
        fit.ising([mean, 0], np.eye(2))


@pytest.mark.parametrize("count", [1, 3, 8, 12])
def test_few_samples_give_a_face_that_h_and_j_reproduce(count):
    s, (i, j) = states(7), np.triu_indices(7, 1)
    seen = np.random.default_rng(count).integers(0, len(s), count)
    model = fit.ising(samples=s[seen])
    exact = fit.maxent(np.hstack([s, s[:, i] * s[:, j]]), observations=seen, digits=15)
    assert (model.status, model.support.tolist()) == ("boundary", exact.support.tolist())
    assert distribution(model.h, model.J) == pytest.approx(exact.p.astype(float), abs=1e-10)


def test_a_copied_spin_halves_the_support_of_a_large_model():
    samples = np.random.default_rng(0).choice([1, -1], (500, 14))
    samples[:, 9] = -samples[:, 2]
    s = states(14)
    assert (
        fit.ising(samples=samples).support.tolist() == np.flatnonzero(s[:, 9] != s[:, 2]).tolist()
    )


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ({"means": [0, np.nan], "correlations": np.eye(2)}, "means"),
        ({"means": np.zeros(25), "correlations": np.eye(25)}, "means: 25 spins"),
        ({"means": [0, 0], "correlations": np.eye(3)}, "correlations"),
        ({"means": [0, 0], "correlations": [[1, 0.5], [0, 1]]}, "correlations.*symmetric"),
        ({"means": [0, 0], "correlations": np.eye(2) / 2}, "correlations.*diagonal"),
        ({"means": [0, 0]}, "correlations"),
        ({"samples": [[0, 1]]}, "samples"),
    ],
)
def test_bad_input_is_named(arguments, name):
    with pytest.raises(ValueError, match=name):
        fit.ising(**arguments)
