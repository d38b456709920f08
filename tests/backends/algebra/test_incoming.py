"""SymPy objects keep their meaning on the way in, or are refused."""

import pytest
from sympy import (
    Dummy,
    Eq,
    Function,
    I,
    Integral,
    MatrixSymbol,
    O,
    Symbol,
    exp,
    oo,
    pi,
    sqrt,
    symbols,
    zeta,
)

from symbolic import ChalkproofError, verify

x = Symbol("x")
even, z = Symbol("n", even=True), Symbol("z", complex=True)
positive = Function("f", positive=True)
X = MatrixSymbol("X", 3, 3)
A, B = symbols("A B", commutative=False)


@pytest.mark.parametrize(
    ("left", "right", "status"),
    [
        (x / 3.0, x / 3, "proved"),
        (x / 3.1, x / 3, "refuted"),
        (sqrt(2.0) * x, sqrt(2) * x, "agrees"),
        (0.1 + 0.2, 0.3, "agrees"),
        (r"(-1)^n n", even, "proved"),
        (r"|f(t)|", positive(Symbol("t")), "proved"),
        (r"|z|^2", z**2, "refuted"),
        (r"e^{i x}", exp(I * x), "proved"),
        (Symbol("i") ** 2, -1, "refuted"),
        (X[-1, -1], X[2, 2], "proved"),
        (X[-1, -1], X[0, 0], "refuted"),
        (Integral(2 * x, x), x**2, "proved"),
        (Integral(exp(-(x**2)), x), sqrt(pi), "unchecked"),
    ],
)
def test_an_object_keeps_its_meaning(left, right, status):
    assert verify(left, right).status == status


def test_an_order_keeps_its_point():
    assert verify(Eq(x, O(x**2, (x, oo)), evaluate=False)).status != "refuted"
    assert verify(Eq(x, O(x**2), evaluate=False)).status == "refuted"


@pytest.mark.parametrize(
    ("left", "right", "cause"),
    [
        (A * B, B * A, "commute"),
        (Dummy("x"), Dummy("x"), "two different"),
        (Symbol("x", positive=True), x, "two different"),
        (Symbol("y", imaginary=True), x, "imaginary"),
        (Symbol("p", prime=True), x, "prime"),
        (zeta(x, 2), zeta(x), "2 arguments"),
    ],
)
def test_what_has_no_counterpart_is_refused(left, right, cause):
    with pytest.raises(ChalkproofError, match=cause):
        verify(left, right)
