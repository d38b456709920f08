import pytest
from flint import fmpq

from symbolic.notation import read_terms
from symbolic.numeric import Truth, precision
from symbolic.numeric.matrices import shape
from symbolic.numeric.sampling import Style, points
from symbolic.terms import Symbol

SQUARE = r"A \in \mathbb{R}^{n \times n}"


def values(text, *assume, hard=False):
    terms, scope = read_terms([text], assume)
    with precision(128):
        styles = [Style.SIMPLE, Style.MIXED, Style.WILD if hard else Style.PLAIN]
        return [
            point.value(point.layout.terms[0])
            for point in points(terms, scope, 90 if hard else 24, styles)
        ]


@pytest.mark.parametrize(
    ("text", "assume", "value"),
    [
        (r"\sum_{i=1}^n p_i", ["p_i > 0", r"\sum_{i=1}^n p_i = 1"], 1),
        (r"\sum_j P_{kj}", [r"\sum_j P_{ij} = 1"], 1),
        ("x^2 + y^2", ["x + y = 3", "x y = 2"], 5),
        ("a_{12} - a_{21}", ["a_{ij} = a_{ji}"], 0),
        ("x_3 - 8 x_0", ["x_{t+1} = 2 x_t"], 0),
        ("x_5 + x_7", ["x_{2i + 1} = 1"], 2),
        ("s_k^2", [r"s_i \in \{-1, 1\}"], 1),
        (r"\sum_{i=1}^n \delta_{ik}", [], 1),
        (r"\det(A)^2", [SQUARE, r"A^\top A = I"], 1),
        (r"\operatorname{tr}(A^2 - A)", [SQUARE, "A^2 = A"], 0),
        (r"v^\top (A v - \lambda v)", [SQUARE, r"v \in \mathbb{R}^n", r"A v = \lambda v"], 0),
    ],
)
def test_every_point_meets_the_assumptions(text, assume, value):
    found = values(text, *assume)
    assert len(found) > 5
    assert set(found) == {value}


def test_every_branch_of_an_equation_is_reached():
    assert set(values("x", "x^3 = x")) == {-1, 0, 1}
    assert {value == 0 for value in values("u", "u (v - 1) = 0")} == {True, False}


def test_an_irrational_root_is_a_narrow_ball():
    for value in values("w e^w", "w e^w = 3"):
        assert value.contains(3)
        assert value.rad() < 1e-20


def test_a_narrow_region_far_from_the_origin_is_found():
    found = values("x", "(x - 100)^2 < 1")
    assert found
    assert all(99 < value < 101 for value in found)


def test_sizes_start_from_the_least_that_is_allowed():
    assert {0, 1, 2} <= set(values(r"\sum_{i=1}^n 1"))
    assert min(values(r"\sum_{i=1}^n 1", r"n \in \mathbb{N}")) == 1


def test_dimensions_differ():
    shapes = {shape(value) for value in values("B", r"B \in \mathbb{R}^{n \times m}")}
    assert any(rows < columns for rows, columns in shapes)
    assert any(rows > columns for rows, columns in shapes)


def test_an_unknown_function_has_the_shape_that_is_assumed():
    assert all(value >= 0 for value in values("f(2) + f(0) - 2 f(1)", "f''(x) > 0"))
    assert not all(value >= 0 for value in values("f(2) + f(0) - 2 f(1)"))


def test_an_assumed_density_is_positive_and_integrates_to_one():
    terms, scope = read_terms([r"\int_0^\infty f(x) \, dx"], [r"\int_0^\infty f(x) \, dx = 1"])
    with precision(96):
        for point in points(terms, scope, 3):
            assert abs(point.value(terms[0]) - 1) < fmpq(1, 10**8)


def test_a_positive_definite_matrix_is_one():
    terms, scope = read_terms(["A"], [SQUARE, r"A \succ 0"])
    truths = {point.evaluator().truth(scope.assumptions[-1]) for point in points(terms, scope, 24)}
    assert truths == {Truth.TRUE}


def test_a_contradiction_gives_no_point():
    assert values("x", "x > 1", "x < 0") == []


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (r"\sum_{i=1}^3 (i + \sum_{j=1}^2 j)", 15),
        (r"\sum_{i=1}^3 \sum_{j=1}^i j", 10),
        (r"\sum_{i=1}^3 (i + \sum_{i=1}^2 i)", 15),
        (r"\sum_{i=1}^2 \sum_{j=1}^2 \sum_{k=1}^2 i k", 18),
    ],
)
def test_an_inner_sum_follows_the_outer_indices_that_it_uses(text, value):
    assert set(values(text)) == {value}


def test_an_inner_sum_that_never_changes_is_worked_out_once():
    # Afresh for each i, it would take four million steps, which is past the budget.
    assert values(r"\sum_{i=1}^{2000} \frac{i}{\sum_{j=1}^{2000} j}")[0] == 1


def test_sides_that_only_seem_equal_do_not_meet_an_equation():
    assert all(gap == 0 for gap in values("x - y", r"\tanh(100 x) = \tanh(100 y)", "1 < x < 5"))


def test_an_assumption_on_a_function_holds_where_the_function_is_used():
    assert all(value <= 10**6 for value in values("f(300)", r"f(x) \le 10^6"))
    assert all(value >= 0 for value in values(r"\sum_{k=1}^3 f(k)", r"f(k) \ge 0"))


def test_an_empty_sum_is_held_to_what_is_assumed_of_it():
    terms, scope = read_terms([r"\sum_{i=1}^N \sum_{k=1}^K r_{ik}"], [r"\sum_{k=1}^K r_{ik} = 1"])
    with precision(128):
        sizes = [point.value(Symbol("K")) for point in points(terms, scope, 20, [Style.SIMPLE])]
    assert sizes
    assert 0 not in sizes


def test_an_assumption_at_the_members_of_a_family_is_about_those_alone():
    gaps = values(r"\sum_{i=1}^3 f(x_i) - F", r"\sum_{i=1}^3 f(x_i) = F")
    assert gaps
    assert all(abs(float(gap)) < 1e-20 for gap in gaps)
