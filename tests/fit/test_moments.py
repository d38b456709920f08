import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from scipy.special import softmax
from support.effort import seeded

from symbolic import fit

DIE = [1, 2, 3, 4, 5, 6]
GRID = np.array([(x, y) for x in range(3) for y in range(3)])
METHODS = pytest.mark.parametrize("method", ["newton", "scaling"])


@METHODS
def test_jaynes_die(method):
    die = fit.maxent(DIE, 4.5, method=method)
    assert die.status == "interior"
    assert die.theta == pytest.approx([0.3710489380810333], abs=1e-11)
    assert die.entropy == pytest.approx(1.613581098153829, abs=1e-11)
    assert die.log_partition == pytest.approx(3.283301319518479, abs=1e-10)
    assert max(die.residual, die.gap) < 1e-11


@METHODS
def test_iterates_descend_from_the_base_measure_to_the_entropy(method):
    die = fit.maxent(DIE, 4.5, method=method)
    first, *_, last = die.iterates
    assert (first.theta[0], first.objective, first.residual) == pytest.approx((0, np.log(6), 1))
    assert (last.theta[0], last.objective) == pytest.approx((die.theta[0], die.entropy))
    assert np.diff([step.objective for step in die.iterates]).max() < 1e-14


def test_scaling_takes_many_more_steps_than_newton():
    assert len(fit.maxent(DIE, 4.5).iterates) < 8
    assert len(fit.maxent(DIE, 4.5, method="scaling").iterates) > 20


def test_observations_give_the_maximum_likelihood_estimate():
    observed = np.repeat(range(4), [3, 9, 14, 4])
    assert fit.maxent(range(4), observations=observed).theta == pytest.approx([0.1070123691939724])
    assert fit.maxent(range(4), observations=[0, 0]).status == "boundary"


@pytest.mark.parametrize("distance", [1e-3, 1e-6, 1e-9, 1e-12])
def test_the_two_sides_of_a_vertex_are_told_apart(distance):
    inside = fit.maxent(DIE, 6 - distance)
    assert inside.status == "interior"
    assert inside.p[4] == pytest.approx(distance, rel=1e-2)
    with pytest.raises(fit.Infeasible):
        fit.maxent(DIE, 6 + distance)


@pytest.mark.parametrize("distance", [1e-4, 1e-8, 1e-11])
def test_the_two_sides_of_a_slanted_edge_are_told_apart(distance):
    features = GRID @ np.array([[0.3, 0.7], [-0.9, 0.1]])
    edge, outward = 0.4 * features[0] + 0.6 * features[2], features[0] - features[3]
    assert fit.maxent(features, edge).support.tolist() == [0, 1, 2]
    assert fit.maxent(features, edge - distance * outward).status == "interior"
    with pytest.raises(fit.Infeasible) as outside:
        fit.maxent(features, edge + distance * outward)
    assert ((features - edge - distance * outward) @ outside.value.direction).max() < 0


@METHODS
def test_the_boundary_fit_is_the_limit_of_the_family(method):
    edge = fit.maxent(GRID, [2, 0.5], method=method)
    assert edge.status == "boundary"
    assert edge.p[:6].tolist() == [0] * 6
    assert edge.p[6:] == pytest.approx(fit.maxent(range(3), 0.5).p)
    assert softmax(GRID @ (edge.theta + 100 * edge.direction)) == pytest.approx(edge.p)


def test_tiny_probabilities_are_not_a_boundary():
    assert fit.maxent(range(2000), 0.5).support.size == 2000
    assert fit.maxent([0, 1], 1e-30).p[1] == pytest.approx(1e-30, rel=1e-9, abs=0)


def test_a_huge_feature_does_not_hide_small_ones():
    assert fit.maxent([0, 1, 2, 1e20], 0.5).p[:3] == pytest.approx(fit.maxent(range(3), 0.5).p)
    with pytest.raises(fit.Infeasible):
        fit.maxent([0, 1, 2, 1e20], -0.5)


def test_round_off_in_the_features_does_not_move_a_vertex():
    angles = np.arange(8) * np.pi / 4
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    assert fit.maxent(circle, [-1, 0]).support.tolist() == [4]


def test_zeros_in_the_base_shrink_the_hull():
    base = [1, 2, 0, 1, 3, 0]
    result = fit.maxent(DIE, 4.5, base=base)
    assert (result.status, result.support.tolist()) == ("interior", [0, 1, 3, 4])
    assert result.p == pytest.approx(base * np.exp(result.theta * DIE - result.log_partition))
    assert fit.maxent(DIE, 5, base=base).support.tolist() == [4]
    with pytest.raises(fit.Infeasible):
        fit.maxent(DIE, 5.5, base=base)


def test_a_lopsided_base_is_overcome():
    assert fit.maxent([0, 1], 0.25, base=[1e-300, 1]).p == pytest.approx([0.75, 0.25])


@METHODS
def test_redundant_features_are_named(method):
    features = [[7, x, 0.1 * x + 3, x * x] for x in DIE]
    result = fit.maxent(features, [7, 4, 3.4, 18], method=method)
    assert (result.status, result.redundant) == ("interior", (0, 2))
    assert result.p @ features == pytest.approx([7, 4, 3.4, 18])
    with pytest.raises(fit.Infeasible):
        fit.maxent(features, [7, 4, 3.400001, 18], method=method)


@pytest.mark.parametrize("scale", [1e6, 1e150])
def test_units_do_not_change_p(scale):
    units = np.array([1 / scale, scale])
    for target in np.array([[0.3, 1.6], [0.3, 2]]):
        assert fit.maxent(GRID * units, target * units).p == pytest.approx(
            fit.maxent(GRID, target).p, abs=1e-13
        )


def test_a_face_of_a_large_problem_is_found():
    features = np.random.default_rng(0).integers(0, 4, (20_000, 8))
    face = np.flatnonzero((features[:, 0] == 0) & (features[:, 5] == 3))
    assert fit.maxent(features, observations=face[:200]).support.tolist() == face.tolist()
    assert fit.maxent(features, observations=range(200)).status == "interior"


@seeded(80)
@given(
    st.lists(st.tuples(*[st.integers(-1, 1)] * 3), min_size=1, max_size=12),
    st.tuples(*[st.integers(-2, 2)] * 3),
    st.sampled_from([None, 20]),
)
def test_the_support_is_what_linear_programming_finds(rows, halves, digits):
    system = np.vstack([np.transpose(rows), np.ones(len(rows))])
    target = np.array(halves) / 2
    most = [linprog(-unit, A_eq=system, b_eq=[*target, 1]) for unit in np.eye(len(rows))]
    if most[0].success:
        support = [state for state, best in enumerate(most) if best.fun < -1e-9]
        assert fit.maxent(rows, target, digits=digits).support.tolist() == support
    else:
        with pytest.raises(fit.Infeasible) as outside:
            fit.maxent(rows, target, digits=digits)
        assert ((rows - target) @ outside.value.direction).max() < 0


def test_scaling_that_runs_out_of_steps_gives_no_result(monkeypatch):
    monkeypatch.setattr("symbolic.fit.rounded.SCALING_STEPS", 5)
    with pytest.raises(fit.NotConverged, match="still off"):
        fit.maxent(DIE, 4.5, method="scaling")


@pytest.mark.parametrize(
    ("change", "name"),
    [
        ({"features": [1, np.nan]}, "features"),
        ({"features": [[1, 2], [3]]}, "features"),
        ({"features": np.ma.masked_equal(DIE, 6)}, "features"),
        ({"features": []}, "features"),
        ({"features": [1j, 2]}, "features"),
        ({"features": np.ones((2, 2001))}, "features"),
        ({"target": np.inf}, "target"),
        ({"target": [1, 2]}, "target"),
        ({"target": "four"}, "target"),
        ({"target": "1/0"}, "target"),
        ({"target": "1e-999999999"}, "target"),
        ({"target": None}, "target"),
        ({"target": None, "observations": [6]}, "observations"),
        ({"base": [1, 1]}, "base"),
        ({"base": [0] * 6}, "base"),
        ({"base": [1, 1, 1, 1, 1, -1]}, "base"),
        ({"base": [1, 1, 1, 1, 1, "-1e-400"]}, "base"),
        ({"digits": 0}, "digits"),
        ({"digits": 2.5}, "digits"),
        ({"digits": 10**9}, "digits"),
        ({"method": "bfgs"}, "method"),
    ],
)
def test_bad_input_is_named(change, name):
    with pytest.raises(ValueError, match=name):
        fit.maxent(**{"features": DIE, "target": Fraction(9, 2)} | change)


def test_results_display_their_diagnosis():
    for shown in (repr, lambda result: result._repr_html_()):
        assert "no maximum likelihood estimate" in shown(fit.maxent(DIE, 6))
        assert "no maximum likelihood estimate" not in shown(fit.maxent(DIE, 5))


def test_infeasibility_survives_pickling():
    with pytest.raises(fit.Infeasible) as outside:
        fit.maxent(DIE, 0)
    assert pickle.loads(pickle.dumps(outside.value)).direction.tolist() == [-1]


def test_a_plain_fit_loads_no_symbolic_library():
    script = "import sys; from symbolic import fit; fit.maxent([0, 1], 0.3); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"sympy", "flint", "mpmath"} & set(loaded)


def test_scaling_copes_with_correlated_features():
    powers = np.arange(12)[:, None] ** [1, 2, 3]
    p = softmax(-((np.arange(12) - 5) ** 2) / 18)
    assert fit.maxent(powers, p @ powers, method="scaling").p == pytest.approx(p)


def test_a_large_offset_does_not_blur_whole_numbers():
    assert fit.maxent(np.add(DIE, 1e15), 1e15 + 4.5).p == pytest.approx(fit.maxent(DIE, 4.5).p)


@pytest.mark.parametrize("tilt", [0.1, 3])
def test_many_states_get_the_right_parameters_whatever_a_sample_of_them_says(tilt):
    features = np.random.default_rng(0).normal(size=(20_000, 4))
    for rare in (features[:, 3].copy(), np.arange(20_000) == 1):  # the second escapes any sample
        features[:, 3] = rare
        target = softmax(features @ np.full(4, tilt)) @ features
        assert fit.maxent(features, target).theta == pytest.approx(tilt, rel=1e-6)
