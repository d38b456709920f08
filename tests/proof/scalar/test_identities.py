import pytest

from symbolic.notation import latex, read_claims
from symbolic.proof import scalar

N, N0, Z = r"n \in \mathbb{N}", r"n \in \mathbb{N}_0", r"n \in \mathbb{Z}"
K = r"k \in \mathbb{N}"

# A left side, a right side that equals it, one that does not, and the assumptions.
# fmt: off
TWINS = [
    (r"\frac{2}{1/p + 1/r}", r"\frac{2pr}{p + r}", r"\frac{pr}{p + r}"),
    (r"e^{1/x} e^{-1/(x+1)}", r"e^{\frac{1}{x(x+1)}}", r"e^{\frac{1}{x(x-1)}}"),
    (r"\frac12 + \frac{1}{e^x - 1}", r"\frac12 \coth\frac{x}{2}", r"\frac12 \coth x"),
    (r"a^{\log b}", r"b^{\log a}", r"\log a \log b"),
    (r"\log_{10} 1000", "3", "100"),
    (r"x^a x^b", r"x^{a+b}", r"x^{ab}"),
    (r"(x^2)^a", r"|x|^{2a}", r"x^{2a}"),
    (r"(-x)^{2n}", r"x^{2n}", r"-x^{2n}", N),
    (r"0^n", r"\delta_{n0}", "0", N0),
    (r"\sqrt{x^2}", "|x|", "x"),
    (r"\sqrt{xy}", r"\sqrt{|x|}\sqrt{|y|}", r"\operatorname{sgn}(x)\sqrt{|x|}\sqrt{|y|}"),
    (r"\sqrt[3]{2+\sqrt5} - \sqrt[3]{\sqrt5-2}", "1", r"1 + 10^{-20}"),
    (r"\sqrt{3 - 2\sqrt2}", r"\sqrt2 - 1", r"1 - \sqrt2"),
    (r"\operatorname{arsinh}(-x)", r"-\operatorname{arsinh} x", r"\operatorname{arsinh} x"),
    (r"\log(e^a + e^b)", r"\max(a,b) + \log(1 + e^{-|a-b|})", r"a + \log(1 + e^{-|a-b|})"),
    (r"e^{\max(a,b)}", r"\max(e^a, e^b)", r"\min(e^a, e^b)"),
    (r"\tan\frac{x}{2}", r"\frac{\sin x}{1 + \cos x}", r"\frac{\sin x}{1 - \cos x}"),
    (r"\cos(\pi/5)", r"\frac{1 + \sqrt5}{4}", r"\frac{1 - \sqrt5}{4}"),
    (r"\cos(n\pi)", "(-1)^n", "1", Z),
    (r"4\arctan\frac15 - \arctan\frac1{239}", r"\pi/4", r"\pi/4 + 2\pi"),
    (r"\arccos(\cos x)", "x", "-x", r"0 \le x \le \pi"),
    (r"\Gamma(n + 1/2)", r"\frac{(2n)!}{4^n n!}\sqrt\pi", r"\frac{(2n)!}{2^n n!}\sqrt\pi", N0),
    (r"\Gamma(x)\Gamma(1-x)", r"\pi/\sin(\pi x)", r"\pi/\cos(\pi x)"),
    (r"k\binom{n}{k}", r"n\binom{n-1}{k-1}", r"n\binom{n-1}{k}", N, K),
    (r"\binom{-r}{k}", r"(-1)^k\binom{r+k-1}{k}", r"\binom{r+k-1}{k}", "r > 0", K),
    (r"n!!\,(n-1)!!", "n!", "(n+1)!", N),
    (r"\psi(2x) - \log 2", r"(\psi(x) + \psi(x + 1/2))/2", r"\psi(x)"),
    (r"\psi'(1/2)", r"\pi^2/2", r"\pi^2/6"),
    (r"\cos(\pi/7) - \cos(2\pi/7) + \cos(3\pi/7)", "1/2", "1/3"),
    (r"\arctan\sqrt3", r"\pi/3", r"\pi/6"),
    (r"\Gamma(4/3)\Gamma(2/3)", r"\frac{2\pi}{3\sqrt3}", r"\frac{2\pi}{\sqrt3}"),
    (r"\binom{-n}{k}", r"(-1)^k\binom{n+k-1}{k}", r"(-1)^n\binom{n+k-1}{k}", N, K),
    (r"\psi(3/4) - \psi(1/4)", r"\pi", r"\pi/2"),
    (r"\psi'(1/4) + \psi'(3/4)", r"2\pi^2", r"\pi^2"),
    (r"\psi''(1/4) - \psi''(3/4)", r"-4\pi^3", r"4\pi^3"),
    (r"\zeta(-3) + \zeta(0)", "-59/120", "-61/120"),
    (r"\zeta(-2n)", "0", "1", N),
    (r"\operatorname{erfc}(-x)", r"2 - \operatorname{erfc}(x)", r"\operatorname{erfc}(x)"),
    (r"n^3 \bmod 6", r"n \bmod 6", r"n \bmod 3", N),
    (r"\lceil n/k \rceil", r"\lfloor (n+k-1)/k \rfloor", r"\lfloor (n+k)/k \rfloor", N, K),
    (r"p^y (1-p)^{1-y}", "yp + (1-y)(1-p)", "p", r"y \in \{0, 1\}", "0 < p < 1"),
    (r"\delta_{ij} x_i", r"\delta_{ij} x_j", "x_j"),
    (r"x^3 + y^3", "9", "7", "x^2 + y^2 = 5", "x + y = 3"),
    (r"(v - 1) u", r"u (w - 2)", "v - 1", "u (v - 1) = 0", "u (w - 2) = 0"),
    (r"\sum_{k=1}^{100} k", "5050", "4950"),
    (r"\sum_{i=1}^n |x_i|", r"\sum_{j=1}^n x_j", r"\sum_{j=2}^n x_j", "x_i > 0"),
    (r"\int_{-1}^0 |x| dx", r"\int_{-1}^0 (-t) dt", r"\int_{-1}^0 x dx", "x > 0"),
    (r"\frac{d}{dx} f(g(x))", "f'(g(x)) g'(x)", "f'(x) g'(x)"),
    (r"\frac{d^n}{dx^n}(x e^x)", "(x + n) e^x", "(x + n^2) e^x", N),
]
# fmt: on


def proves(text, *assume):
    return scalar.prove(read_claims(text, assume)[0].unfolded()) is not None


@pytest.mark.parametrize("row", TWINS, ids=lambda row: row[0])
def test_an_identity_is_proved_and_its_false_twin_is_not(row):
    left, true, false, *assume = row
    assert proves(f"{left} = {true}", *assume)
    assert not proves(f"{left} = {false}", *assume)


def test_sides_that_never_meet_are_unequal():
    assert proves(r"x^2 + x + 1 \ne 0")
    assert not proves(r"x^2 + 2x + 1 \ne 0")


def test_a_recurrence_is_followed_only_so_far():
    recurrence = "m_{k+1} - m_k = m_k - m_{k-1} - 2"
    assert proves("m_{k+1} + m_{k-1} = 2 m_k - 2", recurrence)
    assert not proves("m_{k+1} - m_k = m_1 - m_0 - 3k", recurrence)


def test_matrices_do_not_commute():
    square = r"A \in \mathbb{R}^{n \times n}", r"B \in \mathbb{R}^{n \times n}"
    assert proves("AB + AB = 2AB", *square)
    assert not proves("AB = BA", *square)


@pytest.mark.parametrize(
    "side", [r"(x+y+z)^{100000}", r"10^{10^{10}}", r"\infty", r"\frac{1}{x - x}"]
)
def test_what_is_too_large_or_no_number_is_refused(side):
    assert not proves(f"{side} - {side} = 0")


@pytest.mark.parametrize(
    ("text", "assume", "expected"),
    [
        (r"\log x^2 = 2\log x", [], ["x > 0"]),
        (r"\log x^2 = 2\log x", ["x > 1"], []),
        (r"x^{2n} = (x^2)^n", [N0], []),
        (r"x^n x^{-n} = 1", [Z], [r"x \ne 0"]),
        (r"x = (\sqrt{x})^2", [], [r"x \ge 0"]),
        (r"\frac{1}{1 + e^{-x}} = \frac{e^x}{1 + e^x}", [], []),
    ],
)
def test_conditions_name_where_the_domains_differ(text, assume, expected):
    assert list(map(latex, scalar.conditions(*read_claims(text, assume)))) == expected
