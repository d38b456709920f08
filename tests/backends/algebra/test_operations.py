from fractions import Fraction

import pytest
import sympy

from symbolic.backends import algebra
from symbolic.backends.algebra import from_sympy, to_sympy
from symbolic.backends.algebra.export import Exporter
from symbolic.backends.algebra.textbook import Importer
from symbolic.normal import Facts
from symbolic.proof.kinks import computed
from symbolic.terms import (
    FUNCTIONS,
    INFINITY,
    ONE,
    PI,
    ZERO,
    Bind,
    Call,
    E,
    LimitError,
    Number,
    Scope,
    Symbol,
    UnsupportedError,
    apply,
    log,
    mul,
    number,
    sqrt,
)

a, b, f, i, k, n, p, t, u, x, y, A = map(Symbol, "abfiknptuxyA")


def round_trip(term, scope=None):
    return algebra.forms(term, scope or Scope())[0]


def given(*conditions):
    return Scope(tuple(apply(*condition) for condition in conditions))


def entry(family, index):
    return apply("index", family, index)


def array(name, *sizes):
    return "in", name, apply("arrays", apply("reals"), *sizes)


@pytest.mark.parametrize(
    "term",
    [
        1 - p,
        n / (n + 1) - log(n + 1),
        -(x / 2),
        number(Fraction(1, 2)) * log(x),
        E ** -(x**2 / 2) / sqrt(2 * PI),
        Symbol(r"\beta") * x,
        Symbol(r"\bar{x}") + entry(x, 1),
        Call(f, (x, y)),
        Bind("sum", i, entry(p, i) * log(entry(p, i)), (ONE, n)),
        Bind("sum", i, entry(p, i)),
        Bind("integral", x, Call(f, (x,)), (ZERO, INFINITY)),
        Bind("limit", x, Call(f, (x,)), (ZERO,)),
        apply("derivative", Call(f, (x,)), x, 2),
        apply("cases", x, apply(">", x, 0), 0, apply("true")),
        apply("left_open", 0, 1),
        apply("matrix", apply("tuple", a, b), apply("tuple", 0, 1)),
    ],
)
def test_a_term_in_textbook_form_comes_back_unchanged(term):
    assert round_trip(term) == term


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_function_has_a_sympy_form_and_comes_back(name):
    arguments = {0: (), 1: (x,)}.get(FUNCTIONS[name].arity, (k, x))
    exporter = Exporter(Scope(), arguments)
    expr = exporter(apply(name, *arguments))
    is_known = bool(FUNCTIONS[name].sympy or FUNCTIONS[name].meaning)
    assert is_known != bool(expr.atoms(sympy.core.function.AppliedUndef))
    assert to_sympy(Importer(exporter.names)(expr)) == expr


def test_operations_that_sympy_lacks_pass_through():
    mean = apply("expectation", x)
    assert round_trip(mean + mean) == 2 * mean


def test_matrix_products_keep_their_order_and_numbers_commute():
    scope = given(array(A, n, n), array(x, n), array(y, n))
    inner = mul(apply("transpose", x), y)
    assert round_trip(mul(A, inner, x), scope) == mul(inner, A, x)
    assert round_trip(A + apply("identity") - A, scope) == apply("identity", n)


def test_roots_of_positive_factors_are_joined():
    assert round_trip(sqrt(6) * sqrt(a) / 6, given((">", a, 0))) == sqrt(a / 6)


def test_sympy_names_and_assumptions_are_read():
    theta, count = sympy.Symbol("theta1", positive=True), sympy.Symbol("n", integer=True)
    assert algebra.assumptions_of(theta * count) == (
        apply("in", n, apply("integers")),
        apply(">", entry(Symbol(r"\theta"), 1), 0),
    )


def test_text_is_never_run_and_complex_results_are_refused():
    with pytest.raises(sympy.SympifyError):
        from_sympy("1 + 1")
    with pytest.raises(UnsupportedError):
        from_sympy(sympy.zoo)


def test_an_integral_with_a_negative_parameter_is_not_lost():
    integral = Bind("integral", x, E ** (t * x + u * x**2), (-INFINITY, INFINITY))
    value = to_sympy(algebra.compute(integral, given(("<", u, 0))))
    at = {symbol: -1 if symbol.name == "u" else 0 for symbol in value.free_symbols}
    assert value.subs(at) == sympy.sqrt(sympy.pi)


def test_bounds_settle_the_cases_of_a_result():
    geometric = Bind("sum", k, p**k, (ZERO, INFINITY))
    assert computed(geometric, Facts(given(("<", 0, p), ("<", p, 1)))) == 1 / (1 - p)
    assert computed(geometric, Facts(Scope())) is None


def test_a_limit_is_two_sided():
    jump = apply("abs", x) / x
    assert algebra.compute(Bind("limit_above", x, jump, (ZERO,))) == ONE
    assert algebra.compute(Bind("limit", x, jump, (ZERO,))) is None


def test_a_bound_index_is_not_the_free_one():
    term = Bind("sum", k, k, (ONE, Number(3))) + k
    assert algebra.compute(term) == k + 6


def test_is_zero_needs_an_exact_rewriting():
    one = apply("sin", x) ** 2 + apply("cos", x) ** 2
    assert algebra.is_zero(one - 1)
    assert not algebra.is_zero(apply("arccos", 1 - Fraction(1, 10**9)))


def test_a_leading_term_survives_cancellation():
    assert algebra.leading_term(log(1 + 1 / n) - 1 / (n * (n + 1)), n, INFINITY) == 1 / n


def test_a_huge_power_is_refused():
    with pytest.raises(LimitError, match="bits"):
        round_trip(10 ** (Number(10) ** 10))


def test_a_bound_variable_lends_no_sign_to_an_assumption():
    integral = Bind("integral", x, x * apply("abs", a), (ZERO, Number(2)))
    assert to_sympy(integral, given((">", a, x))).has(sympy.Abs)


def test_the_trace_of_an_identity_of_no_size_is_refused():
    with pytest.raises(UnsupportedError, match="size"):
        to_sympy(apply("trace", 2 * apply("identity")))
