"""Our derivatives against SymPy's, which share no code with them."""

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st
from support.effort import seeded

from symbolic import verify
from symbolic.backends.algebra import to_sympy
from symbolic.terms import FUNCTIONS, Symbol, UnsupportedError, apply, number
from symbolic.terms.calculus import derivative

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


def test_an_entry_has_no_derivative_by_its_own_index():
    with pytest.raises(UnsupportedError):
        derivative(apply("index", Symbol("y"), x + 1), x)
