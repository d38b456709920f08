"""How steps are written and laid out."""

import re

import pytest

from symbolic import Derivation, latex
from symbolic.derive.measure import formula_width
from symbolic.publish.derivations import text

FORMULAS = [
    r"\frac{n}{n + 1} - \log(n + 1)",
    r"-\sum_{i=1}^{n} p_i \log p_i - \alpha\left(\sum_{i=1}^{n} p_i - 1\right)",
    r"\int_0^1 (n + 1) \theta^{n+1} \, d\theta",
    r"\frac{1}{2} w^\top S w + \lambda(a^\top w - b)",
    r"e^{-\beta E_i} + \begin{pmatrix} a + b & c \\ d & e \end{pmatrix} x",
]


def test_widths_are_near_those_of_pdflatex(pdflatex, tmp_path):
    boxes = "".join(rf"\sbox0{{$\displaystyle {f}$}}\typeout{{wide \the\wd0}}" for f in FORMULAS)
    opening = r"\documentclass{article}\usepackage{amsmath}\begin{document}"
    (tmp_path / "a.tex").write_text(rf"{opening}{boxes}\end{{document}}")
    ems = [float(x) / 10 for x in re.findall(r"wide ([\d.]+)", pdflatex(tmp_path / "a.tex"))]
    assert [*map(formula_width, FORMULAS)] == pytest.approx(ems, rel=0.12)


@pytest.mark.parametrize(
    ("formula", "written"),
    [
        ("t f(n)", "(n + 1) t^{n+1}"),
        ("f(n - 1)", "t^{n-1} n"),
        ("g(A) A", "A B A"),
        ("f(20000)", "t^{20{,}000} \\cdot 20{,}001"),
    ],
)
def test_substitution_leaves_no_litter(formula, written):
    matrices = r"A, B \in \mathbb{R}^{2 \times 2}"
    d = Derivation("", assume=["t > 0", matrices], let=["f(n) = t^n (n + 1)", "g(A) = A B"])
    assert latex(d.start(formula).substitute("").last) == written


def test_neighbouring_chains_share_a_display_unless_an_assumption_comes_between():
    d = Derivation("").let("a = 2x", "one").let("b = 3x", "two").show("a + b = 5x", "add")
    assert d.latex().count(r"\begin{align") == 1
    assert d.assume("x > 0").show("a < b", "compare").latex().count(r"\begin{align") == 2


def test_text_gives_references_as_numbers():
    d = Derivation("").let("a = 2", "two", label="a").show("a^2 = 4", r"by \eqref{a}")
    assert "a = 2    (1)" in text.render(d)
    assert "by (1)" in text.render(d)


def test_a_counterexample_names_only_the_letters_that_matter():
    d = Derivation("", assume=["n > 0", "0 < t < 1"]).slip("2n = 3n", "miscounting")
    assert re.search(r"At \$n = [^$]*\$, the left side is", d.latex())
    d.assume(r"n \to \infty").slip(r"2n \sim n", "dropping a factor")
    assert "\nThe limit of the sides' ratio is 2" in d.latex()
