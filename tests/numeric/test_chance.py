from contextlib import suppress

import pytest
from flint import fmpq

from symbolic import verify
from symbolic.notation import read_terms
from symbolic.numeric import Uncomputable, Undefined, precision
from symbolic.numeric.sampling import points


def values(text, *assume):
    found = []
    with precision(128):
        for point in points(*read_terms([text], assume), 24):
            with suppress(Undefined, Uncomputable):
                found.append(point.value(point.layout.terms[0]))
    assert found
    return found


@pytest.mark.parametrize(
    ("text", "assume", "value"),
    [
        (r"\sum_x p(x \mid y)", [], 1),
        (r"\mathrm{Cov}(X, Y)", [r"X \perp Y"], 0),
        (r"\mathrm{Cov}(X, Y \mid Z)", [r"X \perp Y \mid Z"], 0),
        (r"\mathrm{Cov}(X_1, X_2)", [r"X_i \perp X_j"], 0),
        (r"P(A \mid B)", ["P(A) = 0.1", r"P(B \mid A) = 0.9", r"P(B \mid A^c) = 0.1"], fmpq(1, 2)),
        ("E[X_1 + X_2]", ["E[X_i] = 3"], 6),
        ("E[X^4]", [r"X \sim \mathcal{N}(1, 2)"], 25),
        ("E[X^3]", [r"X \sim \mathrm{Poisson}(2)"], 22),
        ("E[X^2]", [r"X \sim \mathrm{Bin}(4, 1/2)"], 5),
        ("E[X^2]", [r"X \sim \mathrm{Beta}(2, 3)"], fmpq(1, 5)),
        ("E[X^2]", [r"X \sim \mathrm{Gamma}(3, 2)"], 3),
    ],
)
def test_what_is_assumed_holds_in_every_space(text, assume, value):
    assert set(values(text, *assume)) == {value}


@pytest.mark.parametrize(
    ("text", "assume"),
    [
        (r"\mathrm{Cov}(X, Y)", []),
        (r"\mathrm{Cov}(X, Y)", [r"X \perp Y \mid Z"]),
        (r"\mathrm{Cov}(X, Y \mid Z)", [r"X \perp Y"]),
        (r"\mathrm{Cov}(X_i, X_{i+1})", []),
    ],
)
def test_what_is_not_assumed_fails_in_some_space(text, assume):
    assert any(values(text, *assume))


def test_a_variable_with_a_law_never_takes_a_value_off_its_support():
    assert not list(points(*read_terms(["X"], [r"X \sim \mathrm{Beta}(2, 3)"]), 24))


def test_a_fair_coin_has_one_bit():
    for value in values(r"H(X) / \ln 2", r"X \in \{0, 1\}", "E[X] = 1/2"):
        assert abs(value - 1) < 1e-30


@pytest.mark.parametrize(
    "bound", [r"X \ge X^2", r"X \ge Y + 1", r"X \ge E[X]", r"Y \le X \le Y + 9"]
)
def test_a_variable_may_be_bounded_by_something_random(bound):
    assert not any(value > 0 or value < 0 for value in values("E[X] - E[X + Y] + E[Y]", bound))


def test_an_event_is_never_solved_for():
    assert all(value >= 0 for value in values(r"\sum_{i=1}^n P(A_i)", "A_i > 0"))


def test_a_count_takes_values_besides_those_that_are_named():
    text = "P(X = 0) + P(X = 1)"
    assert set(values(text)) == {1}
    assert min(values(text, r"X \in \mathbb{N}_0")) < 1


def test_a_limit_of_a_sum_is_random_if_its_mean_is_taken():
    assert any(values(r"E[N^2] - E[N] \, E[\sum_{i=1}^N 1]"))


def test_a_kernel_between_two_values_of_one_variable_is_any_table():
    assert set(values(r"\sum_{x'} Q(x' \mid x)")) == {1}
    assert any(values(r"P(x') Q(x \mid x') - P(x) Q(x' \mid x)"))
    assert not any(values(r"Q(x') Q(x \mid x') - Q(x) Q(x' \mid x)"))


def test_an_error_term_on_its_own_is_random():
    assert verify("E[X e_i] = E[X] E[e_i]").status == "refuted"
    assert verify("E[X a] = E[X] E[a]").status == "proved"
