import pytest

from symbolic import ChalkproofError, legendre

FORM = [r"x \in \mathbb{R}^n", r"Q \in \mathbb{R}^{n \times n}", r"Q \succ 0"]


@pytest.mark.parametrize(
    ("function", "assume", "conjugate", "domain"),
    [
        (r"x \log x", (), "e^{y-1}", r"y \in \mathbb{R}"),
        (r"-\log x", (), r"-1 - \log(-y)", "y < 0"),
        (r"\log(1 + e^x)", (), r"y \log y + (1 - y) \log(1 - y)", "0 < y < 1"),
        (r"-\sqrt{x}", (), r"-\frac{1}{4y}", "y < 0"),
        ("x^2 / 2", "x > 1", r"\frac{y^2}{2}", "y > 1"),
        (r"x^\top Q x / 2", FORM, r"\frac{1}{2} y^\top Q^{-1} y", r"y \in \mathbb{R}^{n}"),
    ],
)
def test_the_conjugate_its_domain_and_the_way_back_are_proved(function, assume, conjugate, domain):
    transform = legendre(function, over="x", assume=assume)
    assert (transform.latex(), str(transform.domain)) == (f"f^* = {conjugate}", domain)
    assert transform.verdict.status == "proved"


def test_several_variables():
    transform = legendre("x^2 + x y + y^2", over=["x", "y"], dual=["a", "b"])
    assert float(transform.conjugate.at({"a": 3, "b": 3})) == 3
    assert transform.verdict.status == "proved"


@pytest.mark.parametrize(
    ("function", "over", "message"),
    [
        ("x^2 - y^2", ["x", "y"], "not convex"),
        ("x^4 - x^2", "x", "not convex"),
        ("1 / x^2", "x", "choose a convex part"),
        ("2 x", "x", "inverts"),
        ("x^2", "x + 1", "cannot name a variable"),
    ],
)
def test_a_function_without_a_transform_is_refused(function, over, message):
    with pytest.raises(ChalkproofError, match=message):
        legendre(function, over=over)
