"""Calculus as it is written in notes: bare gradients, antiderivatives and the start of a series."""

import pytest

from symbolic.documents import parse_document
from symbolic.notes.proofread import check_document

# Each is a page with "@" in its last link, what belongs there, and a slip.
PAGES = {
    "a prime": (r"If $y = x^3 + x$ then $y' = @ x^2 + 1$.", "3", "2"),
    "a gradient": (r"Let $f(x, y) = x^2 y$. Then $$\nabla f = (@ x y, x^2).$$", "2", "3"),
    "a gradient at a point": (r"Let $f(x, y) = x^2 y$. So $\nabla f(1, 2) = (@, 1)$.", "4", "2"),
    "gradients of unknown functions": (
        r"With $$L = f(x) + a g(x),$$ we get $$\nabla_x L = \nabla f @ a \nabla g.$$", "+", "-",
    ),
    "a likelihood in a variance": (
        r"With $\ell(m, s^2) = -(y - m)^2 / s^2$, $$\partial \ell / \partial m = @ (y - m)/s^2.$$",
        "2", "-2",
    ),
    "a quadratic form": (r"$$\frac{\partial}{\partial x} x^T B^T B x = @ B^T B x$$", "2", ""),
    "a variable held": (
        r"Let $F = -a T \ln V$. So $$p = -\left(\frac{\partial F}{\partial V}\right)_T = @ a T/V$$",
        "", "-",
    ),
    "an antiderivative": (r"$$\int e^{3x} \, dx = @ e^{3x} + C$$", r"\frac{1}{3}", "3"),
    "parts": (r"$$\int x \cos x \, dx = x \sin x @ \int \sin x \, dx$$", "-", "+"),
    "an approximation": (r"$$\ln(1 + x) \approx x @ \frac{x^2}{2}$$", "-", "+"),
    "a series cut short": (r"$$\tanh x = x - \frac{x^3}{@} + \dots$$", "3", "6"),
    "a written matrix": (
        r"For $A = \begin{pmatrix} 2 & 1 \\ 1 & 2 \end{pmatrix}$ we get"
        r" $\det(A - \lambda I) = (2 - \lambda)^2 @ 1$.", "-", "+",
    ),
    "values put in": (r"Here $n = 100$ and $s = 3$, so $s/\sqrt{n} = @$.", "0.3", "0.03"),
}  # fmt: skip


def last_verdict(text):
    found = check_document(parse_document(text))[-1]
    return "doubted" if found.doubt else found.verdict


@pytest.mark.parametrize(("page", "right", "wrong"), PAGES.values(), ids=PAGES)
def test_the_right_line_is_confirmed_and_the_slip_refuted(page, right, wrong):
    assert last_verdict(page.replace("@", right)) in ("proved", "agrees")
    is_unsure = page == PAGES["values put in"][0]  # a value may have lapsed
    assert last_verdict(page.replace("@", wrong)) == ("doubted" if is_unsure else "refuted")


def test_a_derivative_is_not_worked_out_while_a_hidden_variable_may_change():
    page = r"Let $U = T V$. So $$q = \left(\frac{\partial U}{\partial V}\right)_S = U/V$$"
    assert last_verdict(page) == "unchecked"
    assert last_verdict(page.replace("_S", "_T")) == "proved"
