from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.effort import seeded

from symbolic.normal import Facts
from symbolic.notation import parse, read_terms
from symbolic.proof import Effort, decide, holds
from symbolic.proof.isolation import candidates
from symbolic.solve import follows, solutions
from symbolic.terms import Claim, Scope, Symbol, apply, mul, number, rational, substitute

x, y = Symbol("x"), Symbol("y")


def status(premises, conclusion, assume=()):
    (*known, goal), scope = read_terms([*premises, conclusion], assume)
    return follows(known, goal, scope).status


@pytest.mark.parametrize(
    ("premises", "right", "wrong"),
    [
        (["2x + 1 = 7"], "x = 3", "x = 4"),
        (["0 = a - b x"], "x = a/b", "x = b/a"),
        (["x^2 = 4"], r"x = \pm 2", "x = 2"),
        (["x^2 - 5x + 6 = 0"], r"x = 2 \lor x = 3", "x = 3"),
        ([r"\frac{k}{p} = \frac{n - k}{1 - p}"], "p = k/n", "p = n/k"),
        (["e^{2x} = y"], r"x = \frac{1}{2} \log y", r"x = 2 \log y"),
        (["|x - 1| = 2"], r"x = 3 \lor x = -1", "x = 3"),
        (["2^{x + 1} = 2^{3x}"], "x = 1/2", "x = 2"),
        ([r"\log(2x) = \log(x + 1)"], "x = 1", "x = 2"),
        ([r"\log_2 x = 3"], "x = 8", "x = 9"),
        ([r"\sqrt[3]{x} = -2"], "x = -8", "x = 8"),
        (["x^{3/2} = 8"], "x = 4", "x = 2"),
        (["x + y = 3", "x - y = 1"], "x y = 2", "x y = 3"),
        ([r"\sum_{i=1}^n (y_i - m) = 0"], r"n m = \sum_{i=1}^n y_i", r"m = \sum_{i=1}^n y_i"),
    ],
)
def test_a_consequence_follows_and_its_twin_does_not(premises, right, wrong):
    assert status(premises, right) in ("proved", "agrees")
    assert status(premises, wrong) == "refuted"


def test_an_equation_that_holds_near_zero_is_not_taken_for_an_identity():
    assert status([r"\min(x, 100) = x"], r"x \le 100") in ("proved", "agrees")
    assert status([r"\min(x, 100) = x"], r"x \le 1") == "refuted"


def test_an_assumption_rules_out_a_root():
    assert status(["x^2 = 4"], "x = 2", assume=["x > 0"]) == "proved"


def test_a_root_that_squaring_adds_is_dropped():
    assert status([r"\sqrt{x + 2} = x"], "x = 2") == "proved"


def test_nothing_is_proved_from_an_equation_with_no_solution():
    assert status(["x^2 = -1"], "x = 5") == "unchecked"


def test_an_equation_that_cannot_be_isolated_has_no_list_of_solutions():
    assert solutions([parse(r"x = \cos x")], [x], Scope()) is None


@seeded(40)
@given(st.lists(st.fractions(-5, 5, max_denominator=3), min_size=1, max_size=4))
def test_every_root_of_a_product_is_a_candidate(roots):
    product = mul(*(x - number(root) for root in roots))
    assert {rational(value) for value in candidates(product, x, Facts(Scope()))} == set(roots)


def test_a_system_gives_each_unknown_its_value():
    (found,) = solutions([apply("=", x + 2 * y, 1), apply("=", x, y)], [x, y], Scope())
    assert rational(found[x]) == rational(found[y]) == Fraction(1, 3)


def test_a_power_is_undone_only_where_its_base_tells_exponents_apart():
    assert len(candidates(2**x - 4, x, Facts(Scope()))) == 1
    assert candidates((-2) ** x - 4, x, Facts(Scope())) is None


def test_a_product_is_zero_where_either_factor_is():
    texts = ["a b = 0", "a = 0", r"a = 0 \lor b = 0"]
    (product, one, either), positive = read_terms(texts, ["b > 0"])
    assert follows([product], one).status == "refuted"
    assert follows([product], either).status == "proved"
    assert follows([product], one, positive).status == "proved"


def test_a_degenerate_coefficient_is_a_case_and_a_vanishing_divisor_a_condition():
    assert status(["a x = a b"], "x = b") == "refuted"
    verdict = follows([parse("a x = b")], parse("x = b/a"))
    assert (verdict.status, verdict.conditions) == ("proved", (parse(r"a \ne 0"),))


@pytest.mark.parametrize(
    ("equations", "count"),
    [
        (["a = (1 + e^y) e^x", "b = e^{x+y}"], 1),
        (["5^{2x-1} = 7^x", r"\arctan y = 1"], 1),
        (["|x - 1| = 2x", "y^2 = 2"], 2),
        (["x^2 + y^2 = 5", "x y = 2"], 4),
        ([r"\sqrt{x + 2} = x", r"\sinh y = 1"], 1),
        (["x^2 = -1", "y = 1"], 0),
    ],
)
def test_every_solution_is_found_and_meets_the_equations(equations, count):
    terms, scope = read_terms(equations, ["a > b", "b > 0"])
    found = solutions(terms, [x, y], scope)
    assert len(found) == count
    for solution in found:
        for left, right in (substitute(term, solution).args for term in terms):
            assert holds(decide(Claim(left, "=", right, scope), Effort.SEARCH))
