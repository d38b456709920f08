import numpy as np
import pytest

from symbolic import fit


def noisy(count=300):
    generator = np.random.default_rng(0)
    X = generator.normal(size=(count, 3))
    return X, (X @ generator.normal(size=(3, 4)) + generator.gumbel(size=(count, 4))).argmax(axis=1)


def test_two_classes_give_the_log_odds():
    model = fit.softmax([0, 0, 0, 1, 1, 1, 1], ["a", "a", "b", "a", "b", "b", "b"])
    assert model.status == "interior"
    assert (model.intercepts[1], model.weights[1, 0]) == pytest.approx((-np.log(2), np.log(6)))
    assert model.predict([0, 1]).tolist() == ["a", "b"]
    assert model.log_likelihood == pytest.approx(np.log(4 / 27 * 27 / 256))


@pytest.mark.parametrize("count", [300, 20_000])
def test_the_fit_matches_the_moments_of_the_data(count):
    X, y = noisy(count)
    errors = fit.softmax(X, y).probabilities(X) - np.eye(4)[y]
    assert np.abs(errors.T @ np.column_stack([X, np.ones(count)])).max() / count < 1e-10


def test_units_offsets_and_redundant_columns_change_nothing():
    X, y = noisy()
    other = np.column_stack([X * [1e-6, 1e6, 1] + [0, 0, 1e4], X.sum(axis=1), np.full(len(X), 0.1)])
    model = fit.softmax(other, y)
    assert model.status == "interior"
    assert model.probabilities(other) == pytest.approx(fit.softmax(X, y).probabilities(X))


def test_separable_data_are_classified_with_certainty():
    X, _ = noisy(2000)
    model = fit.softmax(X, X.argmax(axis=1))
    assert model.status == "separable"
    assert (model.probabilities(X) == np.eye(3)[X.argmax(axis=1)]).all()


def test_ties_on_the_dividing_line_keep_their_frequencies():
    model = fit.softmax([-1, 0, 0, 0, 2], [0, 0, 1, 1, 1])
    assert model.status == "separable"
    assert model.probabilities([-0.001, 0, 0.001])[:, 1] == pytest.approx([0, 2 / 3, 1])


def test_one_separate_class_leaves_the_others_their_own_fit():
    X, y = noisy()
    model = fit.softmax(np.vstack([X, [[9, 9, 9]]]), [*y, 4])
    assert model.status == "separable"
    assert model.probabilities(X)[:, :4] == pytest.approx(fit.softmax(X, y).probabilities(X))


@pytest.mark.parametrize("gap", [1e-2, 1e-9])
def test_a_small_overlap_is_not_separation(gap):
    assert fit.softmax([-1, gap, -gap, 1], [0, 0, 1, 1]).status == "interior"
    assert fit.softmax([-1, -gap, gap, 1], [0, 0, 1, 1]).status == "separable"


def test_labels_stay_text_in_a_notebook():
    shown = fit.softmax([0, 1], ["<b>", "c"])._repr_html_()
    assert "&lt;b&gt;" in shown
    assert "<b>" not in shown


@pytest.mark.parametrize(
    ("X", "y", "name"),
    [
        ([0, np.nan], [0, 1], "X"),
        ([0, 1], [0, np.nan], "y"),
        ([0, 1], ["a", None], "y"),
        ([0, 1], ["a", np.nan], "y"),
        ([0, 1], [0, 1, 1], "y"),
        ([0, 1], [1, 1], "y"),
        (range(3000), range(3000), "X and y"),
    ],
)
def test_bad_input_is_named(X, y, name):
    with pytest.raises(ValueError, match=f"^{name}"):
        fit.softmax(X, y)


def test_new_examples_need_the_same_columns():
    with pytest.raises(ValueError, match="X must have 3 columns"):
        fit.softmax(*noisy()).probabilities([[1, 2]])


@pytest.mark.parametrize("far", [1e6, 1e12, 1e14, 1e30])
def test_an_outlier_on_the_right_side_changes_nothing(far):
    X, y = [1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1]
    model = fit.softmax([*X, far], [*y, 1])
    assert model.status == "interior"
    assert model.weights == pytest.approx(fit.softmax(X, y).weights)


def test_an_outlier_neither_makes_nor_hides_a_separation():
    assert fit.softmax([1, 2, 3, 4, 1e14], [0, 0, 1, 1, 1]).status == "separable"
    assert fit.softmax([1, 2, 3, 4, 1e6], [0, 0, 1, 1, 0]).status == "interior"
    with pytest.raises(fit.NotConverged, match="outliers"):
        fit.softmax([1, 2, 3, 4, 1e14], [0, 0, 1, 1, 0])
