import pytest
import sympy

from symbolic import ChalkproofError, Derivation, latex, verify
from symbolic.derive.steps import RefutedStepError


def test_a_refuted_step_is_an_error_with_its_counterexample():
    with pytest.raises(RefutedStepError, match="x = ") as caught:
        Derivation("Roots").start(r"\sqrt{x^2}").equals("x", "cancel")
    assert caught.value.step.verdict.counterexample is not None


def test_a_slip_that_is_true_is_an_error():
    with pytest.raises(ChalkproofError, match="not refuted"):
        Derivation("Slips").slip("x + x = 2x", "no slip at all")


def test_conditions_gather_along_a_chain_and_are_printed():
    d = Derivation("Roots").start("x").equals(r"(\sqrt{x})^2", "square").equals("|x|", "root")
    assert [latex(condition) for condition in d.conditions] == [r"x \ge 0"]
    assert "where" in d.latex()


def test_a_closed_form_is_used_only_where_it_was_proved():
    d = Derivation("Signs", assume="x > 0").let("f(x) = |x|", "").equals("x", "").remember()
    assert latex(d.unfolded("f(2x)")) == "2x"
    assert d.show("f(-3) = 3", "").steps[-1].verdict.status == "proved"


def test_a_closed_form_does_not_outlive_what_it_rests_on():
    d = Derivation("Scopes", let="y = |x|")
    with d.supposing("x > 0"):
        d.show("y = x", "").remember()
    with pytest.raises(RefutedStepError):
        d.show("y = x", "")


def test_only_a_proved_equality_can_be_built_on():
    d = Derivation("Bounds", let="y = x^2").start("y").step(r"\ge", "0", "a square")
    with pytest.raises(ChalkproofError, match="not a proved equality"):
        d.remember()


def test_an_equation_is_solved_and_the_solution_verified():
    d = Derivation("Logit", assume="0 < p < 1").solve(r"p = \frac{1}{1 + e^{-t}}", "t", "invert")
    assert verify(d.last, r"\log\frac{p}{1-p}", assume="0 < p < 1").status == "proved"


def test_sympy_objects_go_in_and_come_out():
    x = sympy.Symbol("x", positive=True)
    d = Derivation("Objects", assume=x > 0).start(x * (x + 1)).equals(x**2 + x, "expand")
    (step,) = d.to_sympy()
    assert sympy.expand(step.lhs) == step.rhs
    assert verify(sympy.Eq(sympy.log(x**2), 2 * sympy.log(x), evaluate=False)).conditions == ()


def test_an_authors_words_stay_words():
    d = Derivation(r"100% \input{x} <script>").show("1 = 1", r"$\input{y}$ & so")
    assert r"\input" not in d.latex()
    assert r"100\%" in d.latex()
    assert "<script>" not in d._repr_markdown_()


def test_a_long_line_is_broken_and_a_label_is_kept():
    wide = " + ".join(f"x^{{{k}}}" for k in range(2, 30))
    text = Derivation("Wide").let(f"y = {wide}", "a polynomial", label="wide").latex()
    assert text.count(r"\quad +") >= 2
    assert text.count(r"\label{wide}") == 1
