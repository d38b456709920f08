import pytest

from symbolic.notation import read_claims
from symbolic.proof import Effort, decide_written

SQUARE = r"A \in \mathbb{R}^{n \times n}"


def verdict(text, *assume, effort=Effort.RULES):
    return decide_written(read_claims(text, assume), effort)


@pytest.mark.parametrize(
    ("text", "assume", "point"),
    [
        ("(a + b)^2 = a^2 + b^2", [], {"a": "1", "b": "1"}),
        (r"\sqrt{x^2} = x", [], {"x": "-1"}),
        ("e^x > 1 + x", [], {"x": "0"}),
        (r"2^n \ge n^2", [r"n \in \mathbb{N}"], {"n": "3"}),
        (r"\sin x < 1", [], {"x": r"\frac{\pi}{2}"}),
        ("(x - 17.25)^2 > 0", [], {"x": "69/4"}),
        ("x < 1", [r"x \in [0, 1]"], {"x": "1"}),
        ("x = 2", ["x^2 = 4"], {"x": "-2"}),
    ],
)
def test_the_counterexample_is_the_simplest(text, assume, point):
    assert verdict(text, *assume).counterexample.point == point


def test_values_are_shown_to_enough_digits_to_differ():
    found = verdict(r"e^{\pi\sqrt{163}} = 640320^3 + 744").counterexample
    assert found.left.startswith("262537412640768743.99999999999925")
    assert found.right == "262537412640768744"


def test_a_side_that_is_never_defined_refutes():
    found = verdict(r"\sqrt{-1 - x^2} = x")
    assert (found.status, found.counterexample.left) == ("refuted", "undefined")
    assert verdict(r"\sqrt{x - 1000}^2 = x - 1000").status == "proved"


def test_a_failure_found_by_quadrature_says_that_it_is_not_certified():
    found = verdict(r"\int_0^\infty e^{-x^2} \cos x \, dx = 1")
    assert not found.counterexample.certified
    assert "not certified" in found.reason


def test_shapes_that_cannot_fit_refute_unless_a_size_is_missing():
    wide = r"B \in \mathbb{R}^{n \times m}"
    assert verdict("AB = BA", SQUARE, wide).method == "shapes"
    assert verdict("B + C = C + B", wide).status != "refuted"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (r"\pi \approx 3.14", "proved"),
        (r"\pi \approx 3.141", "agrees"),
        (r"\pi \approx 3.143", "refuted"),
        (r"e \approx 2.70", "refuted"),
        (r"52! \approx 8.07 \times 10^{67}", "proved"),
        (r"52! \approx 8.07 \times 10^{68}", "refuted"),
        (r"2^{10} \approx 1000", "agrees"),
        (r"2^{11} \approx 1000", "refuted"),
        (r"1 - 0.99^{100} \approx 63\%", "proved"),
        (r"\pi \approx 7/2", "unchecked"),
        (r"\pi \approx 22/7", "agrees"),
        (r"\sin x \approx x", "unchecked"),
    ],
)
def test_an_approximation_claims_the_digits_shown(text, status):
    assert verdict(text).status == status


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (r"\delta(-x) = \delta(x)", r"\delta"),
        ("f(x) = x^2", "f"),
        (r"\frac{dy}{dx} = 2x", "y"),
        (r"-\frac{\partial}{\partial \beta} \log Z = U", "Z"),
        (r"E[X] = \mu", r"\mu"),
        ("T(n) = O(n)", "T"),
        (r"f(x) \propto x^2", "f"),
        (r"p(x) \propto e^{-x^2}", "density"),
        (r"\log L(t) = -t^2 + \text{const}", "L"),
        (r"\arg\max_x f(x) = 0", "f"),
        (r"\int f(x) dx = F(x) + C", "F"),
        (r"i^i = e^{-\pi/2}", "complex"),
        (r"\sum_k \frac{x^k}{k!} = e^x", "limits"),
    ],
)
def test_a_name_that_is_not_defined_is_asked_for_and_never_refutes(text, name):
    found = verdict(text)
    assert found.status == "unchecked"
    assert name in found.reason


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (r"\arg\max_x x (1 - x) = 1/2", "proved"),
        (r"\arg\max_x x (1 - x) = 1/4", "refuted"),
        (r"\arg\max_{x \in [1, 2]} x (1 - x) = 1/2", "refuted"),
        (r"\max_x x e^{-x} = 1/e", "proved"),
        (r"\min_x (x^2 - 2bx) = b^2", "refuted"),
        (r"\max_{x \in [0, 1]} e^x = e", "proved"),
        (r"\max_{x \in [0, 1]} e^x = 3", "refuted"),
    ],
)
def test_an_extreme_over_an_interval_is_the_best_point(text, status):
    assert verdict(text).status == status


@pytest.mark.parametrize(
    ("true", "false", "limit"),
    [
        (r"\sin x = x + o(x^2)", r"\sin x = x + o(x^3)", [r"x \to 0"]),
        (r"\frac{e^x - 1}{x} = 1 + \frac{O(x^2)}{x}", r"e^x = 1 + x \cdot O(x)", [r"x \to 0"]),
        (r"n + O(1) = n (1 + O(1/n))", r"n + O(n) = n + O(1)", [r"n \to \infty"]),
        (r"|x| / x \to 1", r"|x| / x \to -1", [r"x \to 0", "x > 0"]),
        (r"n^2 + n = \Theta(n^2)", r"n^2 + n = \Theta(n^3)", [r"n \to \infty"]),
        ("e^h = 1 + O(h)", "e^h = 1 + O(h^2)", []),
    ],
)
def test_an_order_of_growth_is_the_limit_of_a_ratio(true, false, limit):
    assert verdict(true, *limit).status in ("proved", "agrees")
    assert verdict(false, *limit).status == "refuted"


def test_a_claim_made_in_the_limit_is_not_refuted_before_it():
    assert verdict("1/n = 0", r"n \to \infty").status == "unchecked"
    assert verdict("1/m = 0", r"n \to \infty").status == "refuted"


def test_a_growing_wave_is_not_bounded_for_vanishing_at_even_points():
    assert verdict(r"\sin(\pi n / 2) = O(1)", r"n \to \infty").status == "agrees"
    assert verdict(r"n \sin(\pi n / 2) = O(1)", r"n \to \infty").status == "unchecked"


def test_proportionality_says_in_which_variable():
    found = verdict(
        r"\frac{\lambda^k e^{-\lambda}}{k!} \propto \lambda^k e^{-\lambda}", r"\lambda > 0"
    )
    assert (found.status, found.reason) == ("proved", r"as a function of \lambda")


def test_an_entry_that_only_another_assumption_uses_still_meets_its_own():
    assume = ["w_i > 0", r"n \in \mathbb{N}", "q_i/w_i > 0"]
    assert verdict("1/q_i > 0", *assume).status != "refuted"
    assert verdict("1/q_i > 0", *assume[1:]).status == "refuted"


@pytest.mark.parametrize(
    ("true", "false", "assume"),
    [
        ("x^2 = 1", "x = 1", [r"x = \pm 1"]),
        ("x^2 = 2x + 1", "x > 0", [r"x = 1 \pm \sqrt2"]),
        (r"\sum_{k=1}^n a_k > 0", r"\sum_{k=1}^n a_k > 1", ["a_n > 0", r"n \in \mathbb{N}"]),
        (r"\frac{d}{dx}(x y) = y + x y'", r"\frac{d}{dx}(x y) = x y'", []),
        ("(x y)^2 = 1", "x y = 1", [r"x = \pm 1", r"y = \pm 1"]),
        (r"\sqrt2 = 1.41 \pm 0.01", r"\sqrt2 = 1.41 \pm 0.001", []),
        (r"\frac{3p}{q} \propto \frac{p}{1 - p}", r"\frac{p}{q} \propto p^2", ["p + q = 1"]),
        (
            r"\arg\min_x x^\top x = \frac{a}{a^\top a}",
            r"\arg\min_x x^\top x = 0 a",
            [r"a^\top x = 1", r"a, x \in \mathbb{R}^n"],
        ),
    ],
)
def test_a_restated_claim_keeps_the_meaning_of_its_signs_and_constraints(true, false, assume):
    assert verdict(true, *assume).status in ("proved", "agrees")
    assert verdict(false, *assume).status == "refuted"


@pytest.mark.parametrize(
    ("narrow", "empty"),
    [
        (r"\sum_{i=1}^5 e^{\log(x_i - 100)} = \sum_{i=1}^5 x_i - 500",
         r"\sum_{i=1}^5 \log(-x_i^2) = 1"),
        (r"\int_0^1 \sqrt{a - 5000 - t}^2 dt = a - 5000.5", r"\int_{-1}^1 a \sqrt{t} \, dt = a"),
    ],
)  # fmt: skip
def test_a_domain_that_sampling_misses_is_not_taken_for_empty(narrow, empty):
    assert verdict(narrow).status != "refuted"
    assert verdict(empty).status == "refuted"


def test_the_size_of_each_group_is_a_count():
    total = r"\sum_{i=1}^k \sum_{j=1}^{n_i} c = c \sum_{i=1}^k "
    assert verdict(total + "n_i").status == "proved"
    assert verdict(total + "(n_i - 1)").status == "refuted"


def test_a_name_tied_to_the_variable_of_a_derivative_is_read_both_ways():
    total, partial = (verdict(rf"\frac{{d}}{{dx}}(x y) = {z}", "y = x^2") for z in ("3x^2", "y"))
    assert (total.status, total.reason) == ("proved", "with y put in before differentiating")
    assert (partial.status, partial.reason) == ("proved", "with y held fixed in the derivative")
    assert verdict(r"\frac{d}{dx}(x y) = 2x^2", "y = x^2").status == "refuted"
