import pickle

import pytest

from symbolic import verify
from symbolic.terms import (
    Bind,
    Call,
    Claim,
    Definition,
    LimitError,
    Look,
    Scope,
    Symbol,
    apply,
    free_symbols,
    number,
    substitute,
)

f, k, n, x, y = map(Symbol, "fknxy")
ONE = number(1)


def test_how_a_term_was_typed_does_not_change_what_it_is():
    typed = (x + y).looking(Look((3, 8), "("))
    assert typed == x + y != y + x
    assert pickle.loads(pickle.dumps(typed)).look == typed.look


def test_substitution_leaves_a_bound_variable_alone_and_never_captures():
    total = Bind("sum", k, x * k, (ONE, k))
    assert substitute(total, {k: n}) == Bind("sum", k, x * k, (ONE, n))
    assert k in free_symbols(substitute(Bind("sum", k, x * k, (ONE, n)), {x: k}))


def test_a_derivative_is_taken_before_a_value_goes_in():
    slope = apply("derivative", x * y, x, 1)
    assert substitute(slope, {x: number(2)}) == Bind("at", x, slope, (number(2),))
    assert substitute(slope, {x: n}) == apply("derivative", n * y, n, 1)
    assert substitute(slope, {x: y}).op == "at"


def test_a_special_case_wins_over_a_general_definition():
    first, general = apply("index", x, 0), apply("index", x, n)
    scope = Scope(definitions=(Definition(first, y), Definition(general, n**2)))
    assert scope.unfold(first + apply("index", x, k)) == y + k**2


def test_a_parameter_hides_a_definition_of_the_same_letter():
    scope = Scope(definitions=(Definition(x, ONE), Definition(Call(f, (x,)), x**2)))
    assert scope.unfold(Call(f, (y,)) + x) == y**2 + 1


def test_a_definition_falls_under_a_binder_unless_the_claim_uses_the_letter_unbound():
    scope, total = Scope(definitions=(Definition(x, k),)), Bind("sum", k, x, (ONE, n))
    assert k not in free_symbols(Claim(total, "=", n, scope).unfolded().left)
    assert k in free_symbols(Claim(total, "=", n * k, scope).unfolded().left)


def test_circular_definitions_stop_and_explosive_ones_are_refused():
    assert Scope(definitions=(Definition(x, y + 1), Definition(y, x + 1))).unfold(x).args[1] == ONE
    names = [Symbol(f"a{i}") for i in range(40)]
    doubling = tuple(Definition(a, b * b) for a, b in zip(names[1:], names, strict=False))
    with pytest.raises(LimitError):
        Scope(definitions=doubling).unfold(names[-1])


def test_a_variable_with_an_index_follows_that_index():
    def integral(variable):
        return Bind("integral", variable, variable, (ONE, n))

    over_x_k, over_x_1 = (integral(apply("index", x, index)) for index in (k, ONE))
    assert substitute(over_x_k, {k: ONE}) == over_x_1
    assert Scope().defining(Definition(k, ONE)).unfold(over_x_k) == over_x_1
    assert substitute(over_x_1, {x: y}) == integral(Symbol("t"))


def test_size_and_nesting_are_known_without_a_walk():
    doubled = Bind("sum", k, Bind("sum", n, k))
    for _ in range(100):
        doubled = apply("div", doubled, doubled)
    assert (doubled.size, doubled.nesting) == (6 * 2**100 - 1, 2)


def test_a_function_that_is_passed_is_not_the_one_defined_under_that_letter():
    let = ["f(x) = x^2", "g(x) = x^3", "r(f) = f(2) + 1"]
    assert verify("r(f) = r(g)", let=let).status == "refuted"
    assert verify("r(f) + 4 = r(g)", let=let).status == "proved"
