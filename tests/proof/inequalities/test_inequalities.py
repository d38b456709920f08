import pytest

from symbolic.normal import Facts
from symbolic.notation import read_claims, read_terms
from symbolic.proof import inequalities
from symbolic.proof.inequalities.goal import Search
from symbolic.proof.inequalities.methods import METHODS
from symbolic.proof.inequalities.totals import with_canonical_sums

N, POSITIVE = r"n \in \mathbb{N}", ("a > 0", "b > 0", "c > 0")
P, Q = ("p_i > 0", r"\sum_{i=1}^n p_i = 1"), ("q_i > 0", r"\sum_{i=1}^n q_i = 1")
SUM = r"\sum_{i=1}^n "

# The method, a claim with a gap, what makes it true and what false, and the assumptions.
# fmt: off
TWINS = [
    ("signs", r"a^2 + b^2 + c^2 # ab + bc + ca", r"\ge", ">"),
    ("polynomial", r"\frac{a}{b+c} + \frac{b}{a+c} + \frac{c}{a+b} \ge #", "3/2", "1.6", *POSITIVE),
    ("signs", r"abc \le #", "1/27", "1/28", "a + b + c = 1", *POSITIVE),
    ("polynomial", r"x^4 - x + # > 0", "0.48", "0.47"),
    ("squar", r"\sin x + \cos x \le #", r"\sqrt2", "1.41"),
    ("balls", r"e^{\pi\sqrt{163}} # 640320^3 + 744 - 10^{-12}", ">", "<"),
    ("balls", r"\sin 3x + e^x \cos x > #", "-0.9", "-0.1", r"-1 \le x \le 0"),
    ("known bounds", r"e^{xy} # 1 + xy", r"\ge", ">"),
    ("monotonicity", r"e^x \le 1 + x + #", "x^2", "x^2/2", "|x| < 1"),
    ("monotonicity", r"x \log x \ge #", "-1/e", "-0.367"),
    ("monotonicity", r"p\log\frac{p}{q} + (1-p)\log\frac{1-p}{1-q} \ge #(p-q)^2", "2", "3",
        "0 < p < 1", "0 < q < 1"),
    ("concavity", r"\sin x \ge #", r"2x/\pi", "0.64 x", r"0 \le x \le \pi/2"),
    ("induction", r"\sum_{k=1}^n 1/k^2 # 2 - 1/n", r"\le", "<", N),
    ("induction", r"n! \ge 2^{#}", "n-1", "n", N),
    ("termwise", r"|" + SUM + r"x_i| # " + SUM + "|x_i|", r"\le", "<", N),
    ("termwise", SUM + r"p_i^2 # 1", r"\le", "<", *P),
    ("termwise", SUM + r"p_i x_i # \max_{1 \le i \le n} x_i", r"\le", "<", *P),
    ("termwise", r"\log" + SUM + r"e^{x_i} # \max_{1 \le i \le n} x_i", r"\ge", ">", N),
    ("known bounds", r"\lceil \log_2 n \rceil # \log_2 n", r"\ge", ">", N),
    ("Jensen", SUM + r"p_i \log\frac{p_i}{q_i} # 0", r"\ge", ">", *P, *Q),
    ("Jensen", r"\exp(" + SUM + r"p_i x_i) # " + SUM + "p_i e^{x_i}", r"\le", r"\ge", *P),
    ("Jensen", SUM + r"p_i \log(p_i/q_i) # " + SUM + "(p_i - q_i)^2/q_i", r"\le", "<", *P, *Q),
    ("Cauchy", "(" + SUM + r"a_i b_i)^2 \le #(" + SUM + "a_i^2)(" + SUM + "b_i^2)", "", "0.9"),
    ("Cauchy", r"(\int_0^b f(x) dx)^2 \le # \int_0^b f(x)^2 dx", "b", "", "b > 0"),
]
# fmt: on


def unsteered(text, assume):
    """With no sample point to warn the methods off a false goal."""
    (claim,) = read_claims(text, assume)
    left, relation, right, scope = with_canonical_sums(claim) or claim
    gap = left - right if ">" in relation else right - left
    search = Search(METHODS, steered=False, budget=2000)
    return search.prove(gap, len(relation) == 1, Facts(scope, claim.left, claim.right))


@pytest.mark.parametrize("row", TWINS, ids=lambda row: row[1])
def test_an_inequality_is_proved_and_its_false_twin_is_not(row):
    method, text, true, false, *assume = row
    assert method in inequalities.prove(*read_claims(text.replace("#", true), assume)).method
    assert unsteered(text.replace("#", false), assume) is None


@pytest.mark.parametrize(
    ("text", "assume"),
    [
        (r"x + y + 1 \ge 2\sqrt{xy}", [r"y \ge 0"]),  # at y = 0, x may be negative
        (r"1/x \le 1", ["x > -1"]),
        (r"\tan x \ge x", ["x > 0"]),
        (r"2^n \ge n^2", [N]),
        (r"\prod_{k=2}^\infty (1 - 1/k) > 0", []),
        (r"\prod_{k=1}^\infty x_k > 0", ["x_k > 0"]),
        (SUM + r"w_i x_i^2 \ge (" + SUM + "w_i x_i)^2", [SUM + "w_i = 1"]),
        (SUM + r"x_i^2 \le (" + SUM + "x_i)^2", []),
        (
            SUM + r"p_i \lceil x_i \rceil \ge \lceil " + SUM + r"p_i x_i \rceil",
            [*P, r"0 \le x_i \le 1"],
        ),
    ],
)
def test_a_pole_a_jump_a_small_size_or_a_missing_sign_stops_a_proof(text, assume):
    assert unsteered(text, assume) is None


@pytest.mark.parametrize(
    ("text", "assume", "weakly", "strictly"),
    [
        (r"x \log x + y \log y", ["x > 0", "y > 0"], True, True),
        (r"\log(e^x + e^y)", [], True, False),
        (r"x^2/y", ["y > 0"], True, False),
        (r"xy", [], False, False),
        (r"-|x|", [], False, False),
        (r"\lfloor x \rfloor + y^2", [], False, False),
    ],
)
def test_convexity_is_read_from_the_hessian(text, assume, weakly, strictly):
    (term, *variables), scope = read_terms([text, "x", "y"], assume)
    assert inequalities.convex(term, variables, Facts(scope)) == weakly
    assert inequalities.convex(term, variables, Facts(scope), strictly=True) == strictly
