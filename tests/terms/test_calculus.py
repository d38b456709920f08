"""Our derivatives against SymPy's and against differences, which share no code with them."""

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from support.effort import seeded

from symbolic import verify
from symbolic.backends.algebra import to_sympy
from symbolic.notation import read_terms
from symbolic.numeric import agreement, precision
from symbolic.numeric.sampling import Style, points
from symbolic.terms import FUNCTIONS, Bind, Shapes, Symbol, UnsupportedError, apply, number
from symbolic.terms.calculus import derivative, differentiated

x = Symbol("x")
SMOOTH = [
    name
    for name, row in FUNCTIONS.items()
    if row.arity == 1
    and (row.partials or row.meaning)
    and name not in ("floor", "ceil", "sign", "abs")
]
PAST_ONE = ("arcosh", "arcoth", "arcsec", "arccsc")
terms = st.recursive(
    st.sampled_from([x, x + 1, number(2)]),
    lambda inner: (
        st.builds(apply, st.sampled_from(["add", "mul", "div", "pow"]), inner, inner)
        | st.builds(apply, st.sampled_from(["exp", "arctan", "cosh", "sqrt"]), inner)
    ),
    max_leaves=4,
)


def assert_same_derivative(term, point):
    (name,) = to_sympy(x).free_symbols
    difference = to_sympy(derivative(term, x)) - to_sympy(term).diff(name)
    size = 1 + abs(to_sympy(derivative(term, x)).evalf(30, subs={name: point}))
    assert abs(difference.evalf(30, subs={name: point})) < 1e-20 * size


@pytest.mark.parametrize("name", SMOOTH)
def test_each_row_of_the_table_has_the_right_derivative(name):
    assert_same_derivative(apply(name, x), sympy.Rational(13 if name in PAST_ONE else 3, 10))


@pytest.mark.parametrize("name", ["bessel_j", "bessel_i"])
def test_a_bessel_function_has_a_derivative_by_its_argument(name):
    assert_same_derivative(apply(name, number(1) / 3, x**2), sympy.Rational(13, 10))


@seeded(40)
@given(terms)
def test_the_chain_rule(term):
    assert_same_derivative(term, sympy.Rational(3, 10))


@pytest.mark.parametrize(
    "claim",
    [
        r"\frac{d}{dx} \int_0^{x^2} e^{-t^2} dt = 2x e^{-x^4}",
        r"\frac{d^2}{dx^2} \int_0^1 |x - t| dt = 2",
        r"\frac{d}{dx} \int_0^\infty \frac{\sin(xt)}{t} dt = 0",
        r"\frac{dy}{dx} = 2x",
    ],
)
def test_a_rule_that_does_not_apply_refutes_nothing(claim):
    assert verify(claim, assume="0 < x < 1").status != "refuted"


ARRAYS = r"A, B \in \mathbb{R}^{3 \times 3}", r"v \in \mathbb{R}^3"


def assert_same_as_differences(term, variable, scope):
    formula = derivative(term, variable, Shapes(scope))
    unworked = apply("derivative", term, variable, 1)
    (point,) = points([unworked], scope, 1, [Style.PLAIN])
    with precision(128):
        evaluator = point.evaluator()
        evaluator.by_rules = False
        assert agreement(evaluator.value(formula), evaluator.value(unworked)) > 12


@pytest.mark.parametrize(
    ("text", "by"),
    [
        (r"x \mathbb{1}[x > 0]", "x"),
        (r"x x_1", "x"),
        (r"y_1 y_2^2", "y_2"),
        (r"(xA + B)^3", "x"),
        (r"(xA + B)^{-2}", "x"),
        (r"\begin{pmatrix} x^2 & 1 \\ \sin x & x \end{pmatrix}", "x"),
        (r"\operatorname{diag}(x^2, 1, e^x)", "x"),
        (r"\|xA + B\|", "x"),
        (r"\|xv + Av\|", "x"),
        (r"x_2 \det(x_1 A)", "x_2"),
        (r"\prod_{k=1}^4 (x + k)", "x"),
        (r"\int_x^{x^2} \cos(xt) dt", "x"),
        (r"f(x^2, x)", "x"),
    ],
)
def test_each_rule_gives_what_differences_do(text, by):
    (term, variable), scope = read_terms([text, by], ARRAYS)
    assert_same_as_differences(term, variable, scope)


def test_a_value_at_a_point_moves_with_the_point_and_with_its_body():
    (body, t), scope = read_terms([r"\sin(x t^2)", "t"])
    assert_same_as_differences(Bind("at", t, body, (x**2,)), x, scope)


def test_a_variance_is_differentiated_as_a_covariance():
    assert verify(r"\frac{d}{da} \mathrm{Var}(aX) = 2a \mathrm{Var}(X)").status == "proved"
    assert verify(r"\frac{d}{da} \mathrm{Var}(aX) = a \mathrm{Var}(X)").status == "refuted"


@pytest.mark.parametrize(
    ("text", "by"),
    [
        ("y_{x+1}", "x"),
        ("v", "v_1"),
        ("f(v)", "v"),
        (r"\nabla_v (x v^\top v)", "x"),
        ("2^{xA}", "x"),
        ("(xA)^{1/2}", "x"),
        (r"\psi^{(m)}(2)", "m"),
        (r"\|xA\|_2", "x"),
        (r"\mathbb{E}[X \mid Y = y]", "y"),
        (r"\sum_{k=1}^n k", "n"),
        (r"\max_{k=1}^3 (kx)", "x"),
        (r"\int_0^1 f(t) x \, dt", "f(x)"),
    ],
)
def test_where_no_rule_applies_there_is_no_formula(text, by):
    (term, variable), scope = read_terms([text, by], ARRAYS)
    with pytest.raises(UnsupportedError):
        derivative(term, variable, Shapes(scope))


@pytest.mark.parametrize(("term", "order"), [(x**2, 31), (apply("tan", apply("tan", x**x)), 12)])
def test_a_derivative_past_a_limit_is_left_as_it_is(term, order):
    assert differentiated(apply("derivative", term, x, order)) == apply(
        "derivative", term, x, order
    )


def test_a_function_of_a_whole_family_keeps_its_derivative_by_one_entry():
    (term, variable), _ = read_terms(["f(y)", "y_1"])
    assert derivative(term, variable) == apply("derivative", term, variable, 1)
