"""The value of a term, and the truth of a condition, at a point."""

from fractions import Fraction
from itertools import product

import mpmath
import pytest
from flint import arb, fmpq
from hypothesis import given
from hypothesis import strategies as st
from support.effort import seeded

from symbolic import verify
from symbolic.notation import read_terms
from symbolic.numeric import (
    Evaluator,
    Imprecise,
    Point,
    TooMuchWork,
    Truth,
    Uncomputable,
    Undefined,
    agreement,
    ball,
    compare,
    exact,
    matrix,
    precision,
    show,
)
from symbolic.terms import FUNCTIONS, Shapes, Symbol, apply, number

ARRAYS = (
    r"A, B \in \mathbb{R}^{n \times n}",
    r"W \in \mathbb{R}^{m \times n}",
    r"v \in \mathbb{R}^n",
)
VALUES = {
    "x": fmpq(3, 2),
    "z": fmpq(0),
    "n": fmpq(2),
    "m": fmpq(3),
    "A": [[2, 1], [1, 3]],
    "B": [[1, 2], [2, 4]],
    "W": [[1, 2], [3, 4], [5, 6]],
    "v": [[3], [4]],
}


class Example(Point):
    """p_i is 1/i, and f(t) is t^3."""

    def entry(self, family, indices):
        return fmpq(1, indices[0])

    def formula(self, head, indices, arity):
        return ((Symbol("t"),), Symbol("t") ** 3) if head.name == "f" else None


def at_example(text):
    (term,), scope = read_terms([text], ARRAYS)
    values = {
        Symbol(name): matrix([list(map(fmpq, row)) for row in v]) if isinstance(v, list) else v
        for name, v in VALUES.items()
    }
    return Evaluator(Example(values), Shapes(scope)), term


def value(text):
    evaluator, term = at_example(text)
    return evaluator.value(term)


@pytest.fixture(autouse=True)
def bits():
    with precision(128):
        yield


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"0.1 + 0.2", "3/10"),
        (r"\sqrt{9/4} + 8^{2/3} + \sqrt[3]{-8}", "7/2"),
        (r"z \log z + z \log\frac{1}{z} + z^0", "1"),
        (r"\lfloor -x \rfloor + \lceil \pi \rceil + 7 \bmod 3", "3"),
        (r"\binom{2}{5} + \binom{-1}{3} + \binom{1/2}{2} + 5!! + 3!", "159/8"),
        (r"\binom{5}{-1}", "0"),
        (r"\sum_{i=1}^{0} i + \prod_{i=1}^{0} i", "1"),
        (r"\sum_i p_i", "11/6"),
        (r"\max_{i} p_i + \sum_{k \in \{1, 2, 2\}} k", "4"),
        (r"\frac{\partial}{\partial p_2} \sum_i p_i^2", "1"),
        (r"f''(x) + f'(2x)", "36"),
        (r"\frac{d^m}{dx^m} x^4", "36"),
        (r"v^\top A v + \|v\| + \det A + \operatorname{tr}(A^{-1})", "101"),
        (r"(A + 2I) v", "[16, 23]"),
        (r"\mathbf{1}^\top W v", "75"),
        (r"\operatorname{rank}(B) + A_{12} + v_2", "6"),
        (r"\nabla_v (v^\top A v)", "[20, 30]"),
        (r"\nabla_v^2 (v^\top A v)", "[[4, 2], [2, 6]]"),
        (r"\nabla_W \operatorname{tr}(W A W^\top)", "[[8, 14], [20, 30], [32, 46]]"),
        (r"\nabla_A \log\det A", "[[3/5, -1/5], [-1/5, 2/5]]"),
        (r"\frac{\partial}{\partial v} (W v)", "[[1, 2], [3, 4], [5, 6]]"),
        (r"2 (v_1, \dots, v_n)", "[6, 8]"),
        (r"\det \operatorname{diag}(A, 2A)", "100"),
        (r"\sum_{k \in \{\sqrt{2}, 2/\sqrt{2}\}} 1", "1"),
    ],
)
def test_a_rational_value_stays_exact(text, expected):
    assert show(value(text)) == expected


@pytest.mark.parametrize(
    "text",
    [
        r"1/z",
        r"\log z",
        r"z \log(-x)",
        r"(-8)^{1/6}",
        r"\arcsin x",
        r"\Gamma(z)",
        r"\binom{-3}{-1}",
        r"\sum_{i=1}^{x} i",
        r"\sum_{i=3}^{1} i",
        r"\sum_{i=1}^4 \sum_{j=i+2}^4 1",
        r"B^{-1}",
        r"v_3",
        r"\frac{d}{dx} \log(-x)",
    ],
)
def test_a_term_outside_its_domain_is_certainly_undefined(text):
    with pytest.raises(Undefined) as caught:
        value(text)
    assert caught.value.certified


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        (r"1/\sin\pi", Imprecise),
        (r"\operatorname{rank}(\sqrt{2} z A)", Imprecise),
        (r"\cosh A", Uncomputable),
        (r"y + 1", Uncomputable),
        (r"\frac{d}{dz} \sqrt{z}", Uncomputable),
        (r"\sum_{k=1}^{10^{12}} 1/k", TooMuchWork),
    ],
)
def test_what_cannot_be_computed_is_not_called_undefined(text, outcome):
    with pytest.raises(outcome):
        value(text)


@pytest.mark.parametrize(
    ("text", "other"),
    [
        (r"\frac{d}{dz} \zeta(z)", r"-\log(2\pi)/2"),
        (r"\frac{d^{12}}{dx^{12}} \log\Gamma(x)", r"\psi^{(11)}(x)"),
    ],
)
def test_differences_give_the_derivatives_that_the_rules_do_not(text, other):
    assert compare("=", value(text), value(other)) is Truth.UNKNOWN
    assert agreement(value(text), value(other)) > 15


@pytest.mark.parametrize(
    "text",
    [
        r"\frac{d}{dx} \frac{1}{1 + x}",
        r"\frac{d^5}{dx^5} e^{\sin x}",
        r"\frac{d}{dz} z^3",
        r"\frac{\partial^2}{\partial x \partial z} \arctan(x z + x)",
        r"\frac{\partial}{\partial p_2} \prod_{i=1}^3 \log(1 + p_i)",
        r"\frac{\partial}{\partial A_{12}} \det A",
        r"\frac{d}{dx} (x A + B)^{-1}",
        r"\nabla_v \|W v\|",
        r"\nabla_v^2 \log(v^\top A v)",
        r"\nabla_W \operatorname{tr}(W A W^\top)",
        r"\frac{\partial}{\partial v} (W v v^\top v)",
        r"f''(2x)",
        r"\frac{d}{dx} \int_0^{x^2} \sin(x t) dt",
        r"\int_0^1 \frac{d}{dt} \frac{1}{1 + t^2} dt",
        r"\frac{\delta}{\delta f(x)} \log \int_1^2 f(t)^2 dt",
    ],
)
def test_every_derivative_can_be_had_without_the_rules(text, monkeypatch):
    by_rules = value(text)
    monkeypatch.delattr("symbolic.terms.calculus.Differentiator.by_rule")
    evaluator, term = at_example(text)
    evaluator.by_rules = False
    found = evaluator.value(term)
    assert compare("=", found, by_rules) is not Truth.FALSE
    assert agreement(found, by_rules) > 12


@pytest.mark.parametrize(
    "text", [r"\frac{d}{dz} |z|", r"\frac{d^2}{dz^2} |z|", r"\frac{d}{dz} \lfloor z \rfloor"]
)
def test_there_is_no_derivative_at_a_kink_or_a_jump(text):
    with pytest.raises(Undefined):
        value(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"1 < x \le 3/2", Truth.TRUE),
        (r"x \in (0, 3/2)", Truth.FALSE),
        (r"n \in \mathbb{N}", Truth.TRUE),
        (r"z \in \mathbb{N}", Truth.FALSE),
        (r"\sin\pi = 0", Truth.UNKNOWN),
        (r"A \succ 0", Truth.TRUE),
        (r"B \succ 0", Truth.FALSE),
        (r"B \succeq 0", Truth.TRUE),
        (r"A A^{-1} = I", Truth.TRUE),
    ],
)
def test_a_condition_is_true_or_false_only_when_certain(text, expected):
    evaluator, term = at_example(text)
    assert evaluator.truth(term) is expected


@seeded(300)
@given(
    st.sampled_from([name for name, row in FUNCTIONS.items() if row.mpmath and row.arity == 1]),
    st.fractions(Fraction(-9), Fraction(9), max_denominator=7),
)
def test_each_function_holds_the_value_that_mpmath_finds(name, x):
    row = FUNCTIONS[name]
    if row.domain and Evaluator().truth(row.domain(number(x))) is Truth.FALSE:
        with pytest.raises(Undefined):
            Evaluator().value(apply(name, x))
        return
    with mpmath.workdps(60):
        known = str(getattr(mpmath, row.mpmath)(mpmath.mpf(x.numerator) / x.denominator))
    assert ball(Evaluator().function(name, exact(x))).overlaps(arb(known) + arb(0, 1e-45))


@pytest.mark.parametrize("name", [name for name, row in FUNCTIONS.items() if row.meaning])
def test_each_function_has_the_value_of_its_meaning(name):
    row, compared = FUNCTIONS[name], 0
    for numbers in product(
        ["-27/10", "-1/3", "2/5", "3"], repeat=2 if row.arity is None else row.arity
    ):
        args = [number(Fraction(text)) for text in numbers]
        if not row.domain or Evaluator().truth(row.domain(*args)) is Truth.TRUE:
            found, meant = map(Evaluator().value, (apply(name, *args), row.meaning(*args)))
            assert agreement(found, meant) > 30
            compared += 1
    assert compared


@pytest.mark.parametrize("name", ["bessel_j", "bessel_i"])
def test_a_bessel_function_has_any_order(name):
    for order, x in (0, 0), (-3, -2.5), (0.5, 0), (-1.5, 7):
        found = Evaluator().value(apply(name, Fraction(order), Fraction(x)))
        assert float(found) == pytest.approx(getattr(mpmath, FUNCTIONS[name].mpmath)(order, x))
    with pytest.raises(Undefined):
        Evaluator().value(apply(name, Fraction(1, 2), -1))


def test_common_divisors_and_multiples_need_whole_numbers():
    numbers = fmpq(-4), fmpq(6), fmpq(10)
    assert [Evaluator().function(name, *numbers) for name in ("gcd", "lcm")] == [2, 60]
    with pytest.raises(Undefined):
        Evaluator().function("gcd", fmpq(1, 2), fmpq(3))


@pytest.mark.parametrize(
    ("text", "rows", "expected"),
    [
        (r"\|W\|_\infty", [[1, 2]], "3"),
        (r"\|W\|_1", [[1, 2]], "2"),
        (r"\exp(W)", [[0, 0], [0, 0]], "[[1, 1], [1, 1]]"),
    ],
)
def test_an_oblong_matrix_is_treated_alike_at_every_size(text, rows, expected):
    (term,), scope = read_terms([text], ARRAYS)
    point = Point({Symbol("W"): matrix([list(map(fmpq, row)) for row in rows])})
    assert show(Evaluator(point, Shapes(scope)).value(term)) == expected


def test_a_derivative_spends_work_in_proportion_to_its_size():
    def spent(text):
        evaluator, term = at_example(text)
        evaluator.value(term)
        return evaluator.work.done

    assert spent(r"\frac{d}{dx} f(f(f(f(x))) + x f(x) \sin x)") > 5 * spent(r"\frac{d}{dx} x^2") > 0


def test_a_nest_of_sums_past_the_budget_is_refused_before_it_is_begun():
    nest = "".join(rf"\sum_{{{letter}=1}}^9" for letter in "abcdhijk")
    evaluator, term = at_example(nest + " a b c d h i j k")
    with pytest.raises(TooMuchWork):
        evaluator.value(term)
    assert evaluator.work.done == 0
    assert value(nest + " a k") == 45**2 * 9**6


def test_the_diagonal_of_a_tall_matrix_is_as_long_as_its_rows():
    tall = r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \\ 5 & 6 \end{pmatrix}"
    assert verify(rf"\|\mathrm{{diag}}({tall})\|^2 = 17").status in ("proved", "agrees")
