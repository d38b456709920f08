from fractions import Fraction

import pytest

from symbolic.normal import Facts
from symbolic.notation import latex, parse, read_claims, read_terms
from symbolic.numeric import Truth, Work, exact, precision
from symbolic.numeric.sampling import Sampler, Style
from symbolic.terms import E, Scope, Symbol

# A condition, assumptions from which it follows, and assumptions from which it does not.
# fmt: off
CONSEQUENCES = [
    ("x < z", ["x < y", r"y \le z"], [r"x \le y", r"y \le z"]),
    (r"n - k \ge 1", [r"n \in \mathbb{N}", r"k \in \mathbb{N}", "k < n"], ["k < n"]),
    ("p (1 - p) > 0", [r"p \in (0, 1)"], [r"p \in [0, 1]"]),
    ("x < 1", ["|x| < 1"], [r"|x| \le 1"]),
    ("x > -1", ["x^2 < 1"], ["x^2 < 4"]),
    ("x > 1", [r"\log x > 0"], [r"\log x \ge 0"]),
    ("x^a > 0", ["x > 0"], [r"x \ge 0"]),
    (r"x^{\log y} > 0", ["y > 1", "x > 0"], ["y > 1", r"x \ge 0"]),
    ("x^{-a} > 0", ["x > 0"], [r"x \ge 0"]),
    (r"\sin x > 0", [r"0 < x < \pi"], ["0 < x < 4"]),
    (r"n(n+1)/2 \in \mathbb{Z}", [r"n \in \mathbb{N}"], ["n > 0"]),
    ("x_1 > 0", ["x_i > 0"], ["x_i > 0", r"i \ge 2"]),
    ("f(t) > 0", ["f(x) > 0"], ["f(a) > 0"]),
    (r"\sum_{i=1}^n x_i > 0", ["x_i > 0", r"n \in \mathbb{N}"], ["x_i > 0", r"n \in \mathbb{N}_0"]),
    (r"\int_a^b x^2 dx \ge 0", ["a < b"], ["a > 0"]),
    (r"\binom{n}{k} > 0", [r"0 \le k \le n"], [r"n \in \mathbb{N}", r"k \in \mathbb{N}"]),
]
# fmt: on


def follows(text, assume):
    (claim,) = read_claims(text, assume)
    return Facts(claim.scope).follows(claim.condition)


@pytest.mark.parametrize(("text", "enough", "too_little"), CONSEQUENCES)
def test_a_condition_follows_only_from_enough(text, enough, too_little):
    assert follows(text, enough)
    assert not follows(text, too_little)


def test_a_local_assumption_is_about_one_entry():
    facts = Facts(Scope()).assuming(parse("x_i > 0"))
    assert facts.positive(parse("x_i"))
    assert not facts.positive(parse("x_j"))


def test_a_bound_variable_sheds_what_was_known_of_its_letter():
    (total,), scope = read_terms([r"\sum_{k=1}^n k"], ["k < 0"])
    assert Facts(scope).inside(total).positive(total.body)


def test_contradictory_assumptions_are_impossible():
    facts = Facts(Scope()).assuming(parse("x > y"), parse("y > 1"))
    assert facts.assuming(parse("x < 1")).impossible()
    assert not facts.assuming(parse("x < 2")).impossible()


def test_equal_terms_have_one_canonical_form_whatever_came_first():
    first, second = parse(r"\frac{y - x}{b - a} + e^{2t}"), parse(r"(e^t)^2 + \frac{x - y}{a - b}")
    assert Facts(Scope()).canonical(first) == Facts(Scope()).canonical(second)


def test_products_split_an_exponential_by_the_monomials_of_its_exponent():
    ((scale, powers),) = Facts(Scope()).products(parse("3 e^{a + b}"))
    assert (scale, powers) == (Fraction(3), ((E, Symbol("a")), (E, Symbol("b"))))


def test_a_tidy_term_is_factored():
    assert latex(Facts(Scope()).tidy(parse(r"\frac{x^2 - 1}{2x + 2}"))) == r"\frac{x - 1}{2}"


def test_a_polynomial_has_coefficients_free_of_its_variable():
    facts, x = Facts(Scope()), Symbol("x")
    assert facts.polynomial(parse("(x + a) x"), x) == [parse("0"), parse("a"), parse("1")]
    assert facts.polynomial(parse("x e^x"), x) is None


@pytest.mark.parametrize(
    ("text", "assume"),
    [
        (r"xy + yz + zx \ge -0.499", ["x^2 + y^2 + z^2 = 1"]),
        ("x = 1", ["x^2 + y^2 = 2", "xy = 1"]),
    ],
)
def test_a_counterexample_from_z3_leads_the_sampler_to_a_failure(text, assume):
    (claim,) = read_claims(text, assume)
    values = Facts(claim.scope).counterexample(claim.condition)
    pins = {(name, ()): exact(value) for name, value in values.items()}
    with precision(128):
        point = Sampler([claim.condition], claim.scope).draw(0, Style.PLAIN, Work(), pins)
        assert point.evaluator().truth(claim.condition) is Truth.FALSE
