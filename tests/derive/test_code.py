import math

import numpy as np
import pytest

from symbolic import ChalkproofError, latex, verify

pytest.importorskip("latexify")


def softplus(x):
    return math.log1p(math.exp(x))


def captured(x, k, n):
    y = k + x
    return sum(y * k for k in range(n))


def huber(r, delta):
    if abs(r) <= delta:
        return r**2 / 2
    return delta * (abs(r) - delta / 2)


def residual(X, w, y):
    r = y - X @ w
    return r @ r


@pytest.mark.parametrize(
    ("function", "formula"),
    [
        (lambda x: 2 * (1 / 3) * x, r"\frac{2x}{3}"),
        (lambda x: 1e-9 * x, "10^{-9} x"),
        (lambda a, b, c: a * (b % c), r"a (b \bmod c)"),
        (lambda x: math.log(x, 2), r"\frac{\ln x}{\ln 2}"),
        (lambda x_1, lambda_: lambda_ * x_1, r"\lambda x_1"),
        (lambda x, y: x - (y + 1), "x - y - 1"),
        (lambda p: -np.sum(p * np.log(p)), r"-\sum_{j=0}^{n-1} p_j \log p_j"),
        (lambda a, b: sum(u * v for u, v in zip(a, b)), r"\sum_{j=0}^{n-1} a_j b_j"),  # noqa: B905
        (lambda n: sum(k for k in range(1, n + 1)), r"\frac{n(n+1)}{2}"),
        (lambda r: math.pi * r**2, r"\pi r^2"),
        (softplus, r"x + \log(1 + e^{-x})"),
        (captured, r"(k + x) \frac{n(n-1)}{2}"),
    ],
)
def test_a_function_is_its_formula_and_no_other(function, formula):
    assert verify(function, formula).status in ("proved", "agrees")
    assert verify(function, f"1 + {formula}").status == "refuted"


def test_branches_become_cases():
    assert r"\begin{cases}" in latex(huber)


def test_products_of_arrays_are_told_apart():
    assert latex(lambda A, B: A @ B - A * B).endswith(r"A B - A \odot B")
    assert latex(lambda x, A: x @ A @ x).endswith(r"x^\top A x")
    assert latex(residual).endswith(r"(y - X w)^\top(y - X w)")


def test_a_function_can_be_a_definition():
    assert verify(r"\mathrm{softplus}(0) = \log 2", let=softplus).status == "proved"


def test_a_function_that_only_looks_like_a_known_one_is_refused():
    def log(x):
        return math.log2(x)

    with pytest.raises(ChalkproofError, match="its rendering"):
        latex(lambda x: log(x))


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda x: np.sum(x, axis=0), "keyword"),
        (lambda a, b, i: (a + b)[i], "indexes"),
        (eval("lambda x: x"), "source"),
    ],
)
def test_what_would_mislead_is_refused(function, cause):
    with pytest.raises(ChalkproofError, match=cause):
        latex(function)
