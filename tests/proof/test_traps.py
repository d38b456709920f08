"""Claims that mislead a method of proof or a numerical estimate, each beside its twin."""

import pytest

from symbolic.notation import read_claims
from symbolic.proof import Effort, decide, methods

POSITIVE = ["x_i > 0", r"1 \le i \le n"]


def status(text, *assume, effort=Effort.RULES):
    (claim,) = read_claims(text, assume)
    return decide(claim, effort).status


def is_provable(text, *assume):
    """With no search for a counterexample."""
    (claim,) = read_claims(text, assume)
    return methods.prove(claim.unfolded()) is not None


@pytest.mark.parametrize(
    ("left", "value", "wrong"),
    [
        (r"\int_0^{10} (1 + 1/\cosh^2(10^6 (x - \sqrt2))) dx", "10.000002", "10.000000"),
        (r"\int_0^9 (1 + \tanh(10^8(x-1.4142)) - \tanh(10^8(x-1.4143))) dx", "9.0002", "9.0000"),
        (r"\int_0^1 (1 + 10^6 \sin^{10^{12}}(2x)) dx", "2.2533", "1.0000"),
        (r"\int_{-\infty}^\infty \sum_{k=1}^3 e^{-(x - 1000k)^2} dx", "5.3174", "1.7725"),
        (r"\int_0^{2\pi} \sqrt{1 + \cos x} \, dx", "5.6569", "0.0000"),
        (r"\sum_{k=0}^\infty \max(2^{-k}, 3000^k e^{-3000} / k!)", "3.0000", "2.0000"),
        (r"\int_0^\infty \frac{\sin x}{x} \frac{\sin(x/3)}{x/3} dx", "1.5708", "1.5608"),
        (r"\sum_{k=1}^\infty \frac{1}{k^2} \sum_{j=1}^k \frac1j", "2.4041", "2.4021"),
        (r"\lim_{n \to \infty} \frac{\ln n}{\ln(n \ln n)}", "1.0000", "0.0000"),
        (r"\lim_{x \to \infty} \tanh(\ln \ln x - 100)", "1.0000", "-1.0000"),
    ],
)  # fmt: skip
def test_a_narrow_or_late_feature_is_not_missed(left, value, wrong):
    assert status(rf"{left} \approx {value}", effort=Effort.GLANCE) in ("proved", "agrees")
    assert status(rf"{left} \approx {wrong}", effort=Effort.GLANCE) == "refuted"


@pytest.mark.parametrize(
    "text",
    [
        r"\lim_{x \to \infty} \tanh(10^{-6} \ln x - 100) = 1",
        r"\lim_{n \to \infty} \frac{1}{1 + e^{1000 - \sqrt{\ln n}}} = 1",
        r"\sum_{n=1}^\infty \frac{(\ln n)^{200}}{n^2} > 1",
    ],
)
def test_a_logarithm_that_turns_late_refutes_nothing(text):
    assert status(text, effort=Effort.GLANCE) != "refuted"


@pytest.mark.parametrize(
    ("text", "assume"),
    [
        (r"\sum_{k=0}^\infty x^k = \frac{1}{1 - x}", ["x > 1"]),
        (r"\int_0^1 x^a dx = \frac{1}{a + 1}", ["a < -1"]),
        (r"\int_0^\infty \cos x \, dx = 0", []),
        (r"\sum_{n=1}^\infty \sin n = \frac12 \cot \frac12", []),
        (r"\int_0^3 \frac{dx}{x^3 - 2} = 0.1", []),
        (r"\int_{-\infty}^\infty e^{-x^3} dx = \sqrt\pi", []),
    ],
)
def test_what_diverges_has_no_value(text, assume):
    assert status(text, *assume) == "refuted"


@pytest.mark.parametrize(
    ("true", "false"),
    [
        (r"\sum_{k=1}^\infty \frac1k = \infty", r"\sum_{k=1}^\infty \frac1k = -\infty"),
        (r"\int_0^\infty \sin^2 x \, dx = \infty", r"\int_0^\infty \sin x \, dx = \infty"),
        (r"\lim_{x \to 0^+} \frac1x = \infty", r"\lim_{x \to 0} \frac1x = \infty"),
    ],
)
def test_only_divergence_of_the_right_sign_is_infinity(true, false):
    assert status(true) in ("proved", "agrees")
    assert status(false) == "refuted"


@pytest.mark.parametrize(
    ("false", "true", "assume"),
    [
        (r"\sum_{k=1}^n 1/k \le 15", r"\sum_{k=1}^n 1/k \le 1 + \ln n", [r"n \in \mathbb{N}"]),
        (r"\log(1 + e^x) = x", r"\log(1 + e^x) = x + \log(1 + e^{-x})", ["x > 10^4"]),
        (r"(x - \sqrt2)^2 > 0", r"(x - \sqrt2)^2 \ge 0", []),
        ("(x^3 - x - 1)^2 > 0", "(x^3 - x - 1)^2 + e^{-x^2} > 0", []),
        ("(x - 1.2345)^2 + (y - 6.789)^2 > 10^{-12}", r"(x - 1.2345)^2 + (y - 6.789)^2 \ge 0", []),
        (
            r"\sum_{n=1}^\infty \lfloor n \tanh\pi \rfloor 10^{-n} = \frac{1}{81}",
            r"\sum_{n=1}^\infty (n - 1) 10^{-n} = \frac{1}{81}",
            [],
        ),
        (
            r"2e \int_0^\infty \frac{\cos x}{x^2 + 1} dx = \pi + 10^{-12}",
            r"2e \int_0^\infty \frac{\cos x}{x^2 + 1} dx = \pi",
            [],
        ),
    ],
)
def test_a_remote_or_tiny_failure_is_found(false, true, assume):
    assert status(false, *assume) == "refuted"
    assert status(true, *assume) in ("proved", "agrees")


def test_a_derivative_does_not_pass_into_a_series_or_integral_unchecked():
    assert not is_provable(
        r"\frac{d}{dx} \sum_{n=1}^\infty \frac{\sin nx}{n} = \sum_{n=1}^\infty \cos nx"
    )
    slope = r"\frac{d}{da} \int_0^\infty a^3 e^{-a^2 x} dx"
    assert not is_provable(slope + r" = \int_0^\infty (3a^2 - 2a^4 x) e^{-a^2 x} dx")  # a = 0
    assert is_provable(slope + " = 1", "a > 0")


def test_jensen_needs_convexity_between_the_outcomes():
    jensen = r"\mathbb{E}[1/X^2] \ge 1/\mathbb{E}[X]^2"
    assert is_provable(jensen, "X > 0")
    assert not is_provable(jensen)


def test_sizes_fit_whatever_the_order_of_their_factors():
    sizes = [rf"{a} \in \mathbb{{R}}^{{{m} \times {n}}}" for a, m, n in ("Anm", "Xmk", "Bkl")]
    vec = r"\operatorname{vec}(AXB) = (%s) \operatorname{vec}(X)"
    assert status(vec % r"B^\top \otimes A", *sizes) == "proved"
    assert status(vec % r"B \otimes A", *sizes) == "refuted"


def test_a_strict_proof_says_that_it_leaves_out_zero_log_zero():
    (claim,) = read_claims(r"u \log u + u > u \log u", let=["u = (x^3 - y)^2 + (y^5 + x - 11)^2"])
    assert str(decide(claim, Effort.RULES)).startswith("proved where (x^3 - y)^2")
    (claim,) = read_claims(r"x \log x + x > x \log x", ["x > 0"])
    assert decide(claim, Effort.RULES).conditions == ()


@pytest.mark.parametrize(
    ("true", "false", "assume"),
    [
        (r"P(|X - E[X]| \ge a) \le Var(X) / a^2", r"P(X \ge a) \le Var(X) / a^2", ["a > 0"]),
        (r"|\mathbb{E}[X]| \le \mathbb{E}[|X|]", r"|\mathbb{E}[X]| \le \mathbb{E}[X]", []),
        (
            r"\operatorname{tr}(AB) \ge 0",
            r"\operatorname{tr}(AB) > 0",
            [r"A, B \in \mathbb{R}^{n \times n}", r"A \succ 0", r"B \succeq 0"],
        ),
    ],
)
def test_classical_bounds_are_proved(true, false, assume):
    assert is_provable(true, *assume)
    assert not is_provable(false, *assume)


@pytest.mark.parametrize(
    ("true", "false", "assume"),
    [
        (r"\sum_{i=1}^n (|x_i| - x_i)", r"\sum_{i=0}^n (|x_i| - x_i)", POSITIVE),
        (r"\max_{k=1}^n |x_k| - \max_{k=1}^n x_k",
         r"\max_{k=0}^n |x_k| - \max_{k=0}^n x_k", POSITIVE),
        ("|x_m| - x_m", "|x_k| - x_k", ["x_i > 0", r"m \le i"]),
        ("|a_{12}| - a_{12}", "|a_{kl}| - a_{kl}", ["a_{ij} > 0", r"i \le j"]),
        ("|f(1/2)| - f(1/2)", "|f(t)| - f(t)", ["f(x) > 0", r"0 \le x \le 1"]),
        (r"\int_1^2 (|f(t)| - f(t)) dt", r"\int_0^1 (|f(t)| - f(t)) dt", ["f(x) > 0", r"x \ge 1"]),
        (r"\sum_{k=1}^n a_k - b_1 + b_{n+1}", r"\sum_{k=1}^\infty a_k - b_1",
         ["a_k = b_k - b_{k+1}"]),
        (r"\frac{x_i}{w_i}", r"\frac{\sum_{j=1}^n x_j}{w_i}", ["w_i x_i = 0"]),
        (r"\binom{x}{x} - 1", r"\binom{x}{x + 3}", []),  # at x = -1
        (r"\binom{x}{y} - \binom{x}{x - y}", r"\binom{x}{y} - \binom{x}{x - y + 1}", []),
        (r"0 \cdot x", r"0 \cdot \infty", []),
    ],
)  # fmt: skip
def test_a_rule_reaches_no_further_than_its_side_conditions(true, false, assume):
    assert is_provable(f"{true} = 0", *assume)
    assert not is_provable(f"{false} = 0", *assume)


@pytest.mark.parametrize(
    ("text", "needed", "enough"),
    [
        (r"\sum_{i=1}^n \log c + \sqrt{c^2} = \sum_{i=1}^n \log c + c", "c > 0", r"n \ge 1"),
        (r"x \log x + 0^x = x \log x", "x > 0", "x > 1"),
    ],
)
def test_a_proof_names_the_defined_points_that_it_skips(text, needed, enough):
    assert str(decide(*read_claims(text), Effort.RULES)).startswith(f"proved where {needed} (")
    assert decide(*read_claims(text, [enough]), Effort.RULES).conditions == ()


def test_a_power_that_is_not_zero_may_have_a_base_that_is():
    assert is_provable(r"x \ne 0", "x^3 > 0")
    assert not is_provable(r"x \ne 0", "x^{a+1} > 0")
