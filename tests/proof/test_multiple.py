import pytest

from symbolic.notation import read_claims, read_terms
from symbolic.proof import multiple
from symbolic.terms import Bind, Claim, Symbol, apply

SIZES = [r"x, b \in \mathbb{R}^d", r"S \in \mathbb{R}^{d \times d}", r"S \succ 0"]
GAUSSIAN = r"\int_{\mathbb{R}^d} \exp(b^\top x - \frac12 x^\top S x) \, dx"


@pytest.mark.parametrize(("power", "is_proved"), [("S^{-1}", True), ("S", False)])
def test_the_gaussian_integral_completes_the_square(power, is_proved):
    value = rf"(2\pi)^{{d/2}} (\det S)^{{-1/2}} \exp(\frac12 b^\top {power} b)"
    (claim,) = read_claims(f"{GAUSSIAN} = {value}", assume=SIZES)
    assert (multiple.prove(claim) is not None) == is_proved


@pytest.mark.parametrize(("shift", "is_proved"), [("", True), ("+ 1", False)])
def test_dirichlets_integral_is_a_ratio_of_gamma_functions(shift, is_proved):
    ratio = rf"\frac{{\prod_{{k=1}}^n \Gamma(a_k)}}{{\Gamma((\sum_{{k=1}}^n a_k) {shift})}}"
    texts = [r"\prod_{k=1}^n x_k^{a_k - 1}", ratio]
    (body, value), scope = read_terms(texts, assume=["a_k > 0", r"n \in \mathbb{N}"])
    integral = Bind("integral", Symbol("x"), body, (apply("simplex", Symbol("n")),))
    assert (multiple.prove(Claim(integral, "=", value, scope)) is not None) == is_proved


def test_a_factor_of_unknown_sign_becomes_a_condition():
    text = r"\int_{\mathbb{R}^d} c e^{-x^\top x} \, dx = |c| \pi^{d/2}"
    assert multiple.prove(*read_claims(text, SIZES)).conditions == (apply(">", Symbol("c"), 0),)
