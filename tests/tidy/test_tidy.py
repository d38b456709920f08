import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.effort import seeded

from symbolic.notation import latex, parse, read_terms
from symbolic.proof import Effort, decide
from symbolic.terms import Claim, E, Scope, Symbol, apply, log, number, sqrt
from symbolic.tidy import collect, simplify

VECTORS = [r"A \in \mathbb{R}^{n \times n}", r"x \in \mathbb{R}^n", r"y \in \mathbb{R}^n"]


@pytest.mark.parametrize(
    ("written", "assume", "collected"),
    [
        ("1 + x + y x + x x", [], "x^2 + x y + x + 1"),
        ("-x^2 + 4", [], "4 - x^2"),
        (r"e^{\beta x} e^\alpha", [], r"e^{\alpha+\beta x}"),
        (r"e^{k \log m - m}", ["m > 0"], "m^k e^{-m}"),
        (r"\log e^{x} + \log 1", [], "x"),
        (r"\frac{\sqrt{6} \sqrt{a}}{6}", ["a > 0"], r"\sqrt{\frac{a}{6}}"),
        (r"\sqrt{8}", [], r"2\sqrt{2}"),
        (r"\sqrt{x^2}", [], r"\sqrt{x^2}"),
        ("|x - 1|", ["x < 0"], "1 - x"),
        (r"-\frac{a - b}{c}", [], r"\frac{b - a}{c}"),
        (r"\frac{k}{p} - \frac{n}{1 - p}", [], r"\frac{k}{p} - \frac{n}{1 - p}"),
        (r"(\mu - x)^2 \cdot 3", [], r"3(x - \mu)^2"),
        (r"A x \cdot 2 + A x", VECTORS, "3A x"),
        (r"x^\top A y - y^\top A x", VECTORS, r"x^\top A y - y^\top A x"),
        ("10^{10^{10}}", [], "10^{10000000000}"),
    ],
)
def test_like_parts_are_collected_in_a_textbooks_order(written, assume, collected):
    (term,), scope = read_terms([written], assume)
    assert latex(collect(term, scope)) == collected


def test_the_least_cluttered_form_is_chosen():
    assert latex(simplify(parse(r"\frac{x^2 - 1}{x - 1}"), Scope())) == "x + 1"
    assert latex(simplify(parse("(x + 1)^5"), Scope())) == "(x + 1)^5"


x, y = Symbol("x"), Symbol("y")
TERMS = st.recursive(
    st.sampled_from([x, y, *map(number, (-1, 2, 3, 8))]),
    lambda inner: st.one_of(
        st.builds(apply, st.sampled_from(["add", "mul", "div"]), inner, inner),
        st.builds(lambda a, b: a - b, inner, inner),
        st.builds(lambda a, k: a**k, inner, st.sampled_from([-2, -1, 2, 3])),
        st.builds(
            lambda f, a: f(a), st.sampled_from([sqrt, log, lambda a: -a, lambda a: E**a]), inner
        ),
    ),
    max_leaves=7,
)


@seeded(150)
@given(TERMS, st.sampled_from([(), (apply(">", x, 0),), (apply("<", x, 0), apply(">", y, 1))]))
def test_collecting_keeps_the_value(term, assumptions):
    scope = Scope(assumptions)
    found = decide(Claim(collect(term, scope), "=", term, scope), Effort.SEARCH).counterexample
    assert found is None or found.right == "undefined"
