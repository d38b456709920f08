"""What the printer writes."""

import pytest

from symbolic.notation import latex, parse
from symbolic.terms import Bind, E, Number, Symbol, apply, log, mul, sqrt

n, p, x, y, i = map(Symbol, "npxyi")


@pytest.mark.parametrize(
    "text",
    [
        r"b + a - (c - d)",
        r"[a + b] \cdot c \times 0.50",
        r"\ln x + \log(y) + \sin^2 x + \cosh \beta h",
        r"\tfrac{1}{2} + a/b + 1{,}826{,}213",
        r"\left(\frac{a}{b}\right)^2",
        r"-\sum_{i=1}^{n} p_i \log p_i",
        r"\sum_{j \ne i} a_{ij} x_j^{(t+1)}",
        r"\int_0^\infty e^{-x} \, dx",
        r"\frac{\partial^2 u}{\partial x^2} + f'(0) + \Gamma''(1)",
        r"\left(\frac{\partial F}{\partial V}\right)_{T,N} + \nabla f",
        r"\nabla_x \lVert A x \rVert_2^2 + x^\top A^{-1} x",
        r"\mathbb{E}[X \mid Y] + \operatorname{Var}(X) + \Pr[X > 1] + p(x \mid y)",
        r"\operatorname{KL}(p \,\|\, q) + I(X; Y \mid Z)",
        r"\mathcal{N}(x; \mu, \sigma^2)",
        r"0 < p \le 1",
        r"A \in \mathbb{R}^{n \times m}",
        r"k \in \{1, \dots, n\}",
        r"X \perp Y \mid Z",
        r"p(x_1, \dots, x_n)",
        r"\begin{bmatrix} a & b \\ c & d \end{bmatrix}",
    ],
)
def test_the_authors_order_brackets_and_spellings_are_kept(text):
    assert latex(parse(text)) == text


@pytest.mark.parametrize(
    ("term", "text"),
    [
        (x - (y + 1), "x - (y + 1)"),
        (mul(2, 3, x), r"2 \cdot 3x"),
        (p * (1 - p), "p(1 - p)"),
        (x * -y, r"x \, (-y)"),
        ((x**2) ** n, "(x^2)^n"),
        (log(x) * y, r"(\log x) y"),
        (log(x * y), r"\log(x y)"),
        (E ** (x / 2), "e^{x/2}"),
        (sqrt(x + 1), r"\sqrt{x + 1}"),
        (apply("sin", x) ** 2, r"\sin^2 x"),
        (Bind("sum", i, i, (Number(1), n)) + i, r"\left(\sum_{i=1}^{n} i\right) + i"),
    ],
)
def test_a_computed_term_gets_the_brackets_it_needs(term, text):
    assert latex(term) == text


def test_a_huge_number_is_printed_whole():
    assert latex(Number(10**5000)) == "1" + "0" * 5000


@pytest.mark.parametrize(
    "text", [r"x_{\input{a}}", r"P(\text{a \input{b} c})", r"\overline{a \write b}"]
)
def test_no_command_in_a_name_reaches_the_typesetter(text):
    printed = latex(parse(text))
    assert r"\input" not in printed and r"\write" not in printed
