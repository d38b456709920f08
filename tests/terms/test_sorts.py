"""What each name is taken for. `tests/proof/data/sorts.jsonl` has the claims that are decided."""

import pytest

from symbolic import Derivation, evaluate, mark, verify
from symbolic.derive.steps import RefutedStepError


def sorts(claim, *assume):
    return verify(claim, assume=assume).reading[1:]


def test_an_undeclared_matrix_is_square_only_if_it_must_be():
    assert "X is a matrix of size n by m" in sorts("X(X^T X)^{-1} X^T = I")
    assert "X is a matrix of size n by n" in sorts("X^T = X")


def test_the_reading_gives_every_name_its_sort():
    assert sorts(r"E[a\theta] = a E[\theta]") == [
        "a is a constant number",
        r"\theta is a random number",
    ]
    assert sorts(r"P(A^c) = 1 - P(A)") == ["A is an event"]
    assert sorts(r"\sum_{i=1}^n f(x_i) = 0") == [
        "n is a whole number",
        "f is a function",
        "x is a family of real numbers",
    ]


def test_a_usual_meaning_is_named_and_gives_way_to_the_author():
    assert str(verify(r"\psi(1) = -\gamma")).endswith(r"if \gamma is Euler's constant")
    assert verify(r"\psi(1) = -\gamma", assume=r"\gamma > 1").status == "refuted"
    assert verify(r"\sigma(0) = 1/2", let=r"\sigma(x) = x").status == "refuted"
    assert verify(r"\sigma(x) = \tanh x").status == "unchecked"
    assert verify(r"\gamma + \gamma = 2\gamma").meanings == ()


@pytest.mark.parametrize(
    ("claim", "needs"),
    [
        ("E[wx] = w E[x]", r"w \text{ constant}"),
        (r"\mathrm{Var}(y + \epsilon) = \mathrm{Var}(\epsilon)", r"y \text{ constant}"),
        ("P^{-1} A P = A", r"P \in \mathbb{R} and A \in \mathbb{R}"),
        (r"|\mathbf{F}| \ge 0", r"\mathbf{F} \in \mathbb{R}^{n}"),
        (r"\sin n\pi = 0", r"n \in \mathbb{N}"),
        ("|cA| = c^n |A|", r"A \in \mathbb{R}^{n \times n}"),
        (r"x^T \Sigma^{-1} y = y^T \Sigma^{-1} x", r"\Sigma \succ 0"),
    ],
)
def test_a_claim_that_holds_on_one_of_two_readings_says_which(claim, needs):
    verdict = verify(claim)
    assert verdict.status == "unchecked"
    assert f"holds if {needs} and" in verdict.reason
    assert verify(claim, assume=needs.split(" and ")).status in ("proved", "agrees")


@pytest.mark.parametrize(
    ("claim", "slip", "convention"),
    [
        (r"A_{ij} \delta_{jk} = A_{ik}", r"A_{ij} \delta_{jk} = A_{ki}", "indices are summed"),
        (r"\nabla_x (A^T x) = A", r"\nabla_x (A^T x) = 2A", "transposed"),
    ],
)
def test_a_convention_excuses_only_what_holds_under_it(claim, slip, convention):
    verdict = verify(claim)
    assert verdict.status == "unchecked"
    assert convention in verdict.reason
    assert verify(slip).status == "refuted"


def test_the_letter_of_a_factorial_counts():
    assert verify(r"n! \ge 2^{n-1}").meanings == ("n is a whole number",)
    assert verify(r"n! \ge 2^n").counterexample.point == {"n": "1"}
    assert verify(r"x! \ge 2^{x-1}").status == "refuted"
    assert verify(r"n! \ge 2^{n-1}", assume=r"n \in \mathbb{R}").status == "refuted"


def test_a_size_is_a_count_without_a_condition():
    assert verify(r"\prod_{i=1}^n c x_i = c^n \prod_{i=1}^n x_i").conditions == ()


def test_a_name_may_be_declared_random():
    assert verify("E[wx] = w E[x]", assume=r"w \text{ random}").status == "refuted"


@pytest.mark.parametrize(
    ("claim", "assume"),
    [
        ("A A^+ A = A", [r"A \in \mathbb{R}^{n \times m}"]),
        (r"\overline{x + y} = \bar x + \bar y", []),
        (r"\operatorname{tr} A = \sum_i \lambda_i(A)", []),
        (r"\sum_i \epsilon_{ijk} \epsilon_{ijk} = 1", []),
        (r"\ln(-1) = i\pi", []),
        (r"\operatorname{tr} A = \sum_i \lambda_i", []),
        (r"\Delta(x + y) = \Delta x + \Delta y", []),
        (r"\log 0 = -\infty", []),
        ("[A + B, C] = [A, C] + [B, C]", []),
        ("e_i^T A e_j = A_{ij}", []),
        (r"A^H A \succeq 0", []),
        (r"x^T A x \le \lambda_{\max} \|x\|^2", []),
        (r"p(x_{1:T}) = \prod_{t=1}^T p(x_t \mid x_{<t})", []),
        (r"x_+ = \max(x, 0)", []),
        (r"\mathrm{ld}\, 8 = 3", []),
    ],
)
def test_a_meaning_that_is_not_known_refutes_nothing(claim, assume):
    assert verify(claim, assume=assume).status == "unchecked"


def test_every_verb_takes_a_transposed_capital_for_a_matrix():
    with pytest.raises(RefutedStepError):
        Derivation("").start("(AB)^T").equals("A^T B^T", "a slip")
    assert mark(["(AB)^T", "= A^T B^T"]).first_wrong == 1
    assert mark(["(AB)^T", "= B^T A^T"]).first_wrong is None


def test_a_calculator_reads_an_exponent():
    assert float(evaluate("5e-3")) == 0.005
    assert evaluate("5e - 3", digits=4) == "10.59"
