"""Each rule proves its true claims, with no search for a counterexample, and never a false one."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.effort import seeded

from symbolic.notation import latex, read_claims
from symbolic.numeric import Evaluator, Truth, Uncomputable, Undefined, compare, precision
from symbolic.numeric.sampling import points
from symbolic.proof.calculus import prove_by_rule
from symbolic.terms import Apply, Number

NORMAL = r"\frac{1}{\sqrt{2\pi s^2}} e^{-\frac{(x-m)^2}{2s^2}}"
LINE, HALF = r"\int_{-\infty}^\infty", r"\int_0^\infty"
COUNT = r"n \in \mathbb{N}_0"

# A claim, then its assumptions, parted by semicolons.
TRUE = [
    r"\int_0^\infty \frac{x^3}{e^{bx}-1} dx = \frac{\pi^4}{15b^4}; b > 0",
    r"\int_0^\infty \frac{x^2 e^x}{(e^x+1)^2} dx = \frac{\pi^2}{6}",
    r"\int_0^t k x^{k-1} e^{-x^k} dx = 1 - e^{-t^k}; k, t > 0",
    r"\sum_{k=-\infty}^\infty z^{|k|} = \frac{1+z}{1-z}; 0 < z < 1",
    r"\lim_{t\to\infty} \frac{1}{t} \log(2\cosh(th)) = |h|",
    r"\lim_{p\to\infty} (a^p+b^p)^{1/p} = \max(a,b); a, b > 0",
    r"\int_a^b (3x^2 - x) dx = b^3 - a^3 - \frac{b^2-a^2}{2}",
    rf"\int_0^t x^n dx = \frac{{t^{{n+1}}}}{{n+1}}; {COUNT}",
    r"\int_a^b \frac{1}{x} dx = \log\frac{b}{a}; a > 0; b > 0",
    r"\int_1^\infty \frac{\log x}{x^s} dx = \frac{1}{(s-1)^2}; s > 1",
    r"\int_0^1 x \log x \, dx = -\frac{1}{4}",
    r"\int_0^t x e^{-bx} dx = \frac{1 - e^{-bt}(1+bt)}{b^2}",
    r"\int_0^\pi x \sin x \, dx = \pi",
    rf"{HALF} e^{{-ax}} \cos(bx) dx = \frac{{a}}{{a^2+b^2}}; a > 0",
    rf"{LINE} x^4 {NORMAL} dx = m^4 + 6m^2s^2 + 3s^4; s > 0",
    rf"{LINE} e^{{tx}} {NORMAL} dx = e^{{mt + s^2t^2/2}}; s > 0",
    rf"{LINE} e^{{tx + ux^2}} dx = \sqrt{{-\pi/u}} \, e^{{-t^2/(4u)}}; u < 0",
    rf"{LINE} |x-m| {NORMAL} dx = s\sqrt{{2/\pi}}; s > 0",
    rf"{LINE} \operatorname{{erf}}(x) {NORMAL} dx = \operatorname{{erf}}(m/\sqrt{{1+2s^2}}); s > 0",
    r"\int_t^\infty x e^{-x^2/2} dx = e^{-t^2/2}",
    rf"{LINE} x \frac{{1}}{{2b}} e^{{-|x-m|/b}} dx = m; b > 0",
    rf"{HALF} x^{{a-1}} e^{{-bx}} \log x dx = \frac{{\Gamma(a)}}{{b^a}}(\psi(a)-\log b); a,b>0",
    rf"{HALF} x^{{-a-1}} e^{{-b/x}} dx = \frac{{\Gamma(a)}}{{b^a}}; a, b > 0",
    rf"{HALF} k (x/l)^k e^{{-(x/l)^k}} dx = l \, \Gamma(1 + 1/k); k, l > 0",
    rf"{HALF} e^{{-(\log x - m)^2/2}} dx = \sqrt{{2\pi}} e^{{m + 1/2}}",
    rf"{LINE} \frac{{g}}{{(x-m)^2 + g^2}} dx = \pi; g > 0",
    rf"{LINE} (1 + x^2/v)^{{-(v+1)/2}} dx = \sqrt{{v}} \, \mathrm{{B}}(1/2, v/2); v > 0",
    r"\int_0^1 x^{a-1}(1-x)^{b-1} \log(1-x) dx = \mathrm{B}(a,b)(\psi(b)-\psi(a+b)); a, b > 0",
    r"\int_0^1 \binom{n}{k} p^k (1-p)^{n-k} dp = \frac{1}{n+1}; k, n \in \mathbb{N}_0; k \le n",
    r"\int_0^t x^{a}(t-x)^{b} dx = t^{a+b+1} \mathrm{B}(a+1,b+1); a, b, t > 0",
    r"\int_0^1\int_0^1 |x-y| dx \, dy = \frac{1}{3}",
    r"\int_0^1\int_0^y x y \, dx \, dy = \frac{1}{8}",
    r"\sum_{k=m}^\infty z^k = \frac{z^m}{1-z}; 0 < z < 1; m \in \mathbb{N}",
    r"\sum_{k=1}^\infty k^2 z^k = \frac{z(1+z)}{(1-z)^3}; |z| < 1",
    r"\sum_{k=0}^\infty k^2 \frac{l^k e^{-l}}{k!} = l + l^2",
    r"\sum_{k=0}^\infty e^{tk} \frac{l^k}{k!} = \exp(l e^t)",
    r"\sum_{k=1}^\infty \frac{l^k}{(k-1)!} = l e^l",
    r"\sum_{k=1}^\infty \frac{l^k}{k!} = e^l - 1",
    r"\sum_{k=n}^\infty \binom{k}{n} \frac{l^k}{k!} = l^n e^l / n!; n \in \mathbb{N}; l > 0",
    r"\sum_{k=1}^\infty \frac{(-1)^{k+1} z^k}{k} = \log(1+z); |z| < 1",
    r"\sum_{k=0}^\infty \frac{(-1)^k z^{2k+1}}{(2k+1)!} = \sin z",
    r"\sum_{k=0}^\infty k \binom{k+r-1}{k} p^r (1-p)^k = \frac{r(1-p)}{p}; 0 < p < 1; r > 0",
    r"\sum_{k=0}^\infty \frac{3^k - 1}{4^k} = \frac{8}{3}",
    r"\sum_{k=1}^\infty \frac{1}{k(k+2)} = \frac{3}{4}",
    r"\sum_{k=0}^\infty \frac{(-1)^k}{2k+1} = \frac{\pi}{4}",
    r"\sum_{k=1}^\infty \frac{(-1)^{k+1}}{k(k+1)} = 2\log 2 - 1",
    r"\sum_{k=1}^\infty \frac{a}{k(k+a)} = \psi(a+1) - \psi(1); a > 0",
    r"\sum_{k=2}^\infty \frac{1}{k^2} = \frac{\pi^2}{6} - 1",
    r"\sum_{k=0}^\infty \frac{1}{(2k+1)^2} = \frac{\pi^2}{8}",
    rf"\sum_{{k=1}}^n k^3 = \frac{{n^2(n+1)^2}}{{4}}; {COUNT}",
    rf"\sum_{{k=0}}^n z^k = \frac{{1-z^{{n+1}}}}{{1-z}}; {COUNT}",
    rf"\sum_{{k=1}}^n k 2^k = (n-1)2^{{n+1}} + 2; {COUNT}",
    rf"\sum_{{k=0}}^n \binom{{n}}{{k}} x^k y^{{n-k}} = (x+y)^n; {COUNT}",
    rf"\sum_{{k=0}}^n (k-np)^2 \binom{{n}}{{k}} p^k(1-p)^{{n-k}} = np(1-p); {COUNT}; 0 \le p \le 1",
    r"\sum_{k=0}^n (-1)^k \binom{n}{k} + 1 = 1; n \in \mathbb{N}",
    rf"\sum_{{k=0}}^n \binom{{n}}{{k}}^2 = \binom{{2n}}{{n}}; {COUNT}",
    rf"\sum_{{k=1}}^n \frac{{1}}{{k(k+1)}} = \frac{{n}}{{n+1}}; {COUNT}",
    rf"\sum_{{k=1}}^n k \cdot k! = (n+1)! - 1; {COUNT}",
    r"\prod_{k=2}^n (1 - \frac{1}{k^2}) = \frac{n+1}{2n}; n \in \mathbb{N}",
    r"\sum_{j=k}^n \binom{j}{k} = \binom{n+1}{k+1}; k, n \in \mathbb{N}; k \le n",
    r"\lim_{n\to\infty} (1 + \frac{x}{n})^n = e^x",
    r"\lim_{n\to\infty} \frac{3n^2 + n}{2n^2 - 1} = \frac{3}{2}",
    r"\lim_{n\to\infty} (n z^n + 1) = 1; 0 < z < 1",
    r"\lim_{n\to\infty} \frac{\sqrt{n} \binom{2n}{n}}{4^n} = \frac{1}{\sqrt{\pi}}",
    r"\lim_{n\to\infty} \frac{1}{\log n} \sum_{k=1}^n \frac{1}{k} = 1",
    r"\lim_{t\to\infty} \frac{1}{t} \log(e^{at} + e^{bt}) = a; a > b",
    r"\lim_{x\to 0} \frac{\sin(ax)}{x} = a",
    r"\lim_{x\to 0^+} x^x = 1",
    r"\lim_{x\to 0} \frac{1 - \cos x}{x(e^x - 1)} = \frac{1}{2}",
    r"\lim_{p\to 0} (\frac{a^p + b^p}{2})^{1/p} = \sqrt{ab}; a, b > 0",
    r"\lim_{x\to 0} \frac{\coth x - 1/x}{x} = \frac{1}{3}",
    r"\lim_{x\to 1} (\frac{1}{\log x} - \frac{1}{x-1}) = \frac{1}{2}",
    r"\lim_{h\to 0} \frac{(x+h)^a - x^a}{h} = a x^{a-1}; x > 0",
    r"\lim_{n\to\infty} (\sqrt{n^2+n} - n) = \frac{1}{2}",
    r"\lim_{x\to\infty} x^3 e^{-x^2/2} = 0",
]

# Each is false somewhere in its scope, most of them at an edge only.
FALSE = [
    r"\int_{-1}^1 \sqrt{x^2} dx = 0",
    r"\int_a^b |x| dx = \frac{b^2-a^2}{2}",
    r"\int_0^t \sqrt{x^2} dx = \frac{t^2}{2}",
    r"\int_{-1}^1 \frac{1}{x^2} dx = -2",
    r"\int_0^1 x^{-2} dx = -1",
    rf"{HALF} e^{{-ax}} dx = \frac{{1}}{{a}}; a < 0",
    rf"{LINE} \frac{{x}}{{1+x^2}} dx = 0",
    rf"{LINE} {NORMAL} |x-m| dx = s\sqrt{{2/\pi}}",
    rf"{LINE} \frac{{g}}{{x^2 + g^2}} dx = \pi",
    r"\int_0^{2\pi} \cos(nx) dx = 0; n \in \mathbb{Z}",
    r"\sum_{k=0}^\infty 2^k = -1",
    r"\sum_{k=0}^\infty (-1)^k = \frac{1}{2}",
    r"\sum_{k=1}^\infty k = -\frac{1}{12}",
    r"\sum_{k=1}^\infty k^{-1/2} = \zeta(1/2)",
    r"\sum_{k=0}^\infty p (1-p)^k = 1; 0 \le p \le 1",
    rf"\sum_{{k=0}}^n (-1)^k \binom{{n}}{{k}} = 0; {COUNT}",
    r"\sum_{k=0}^n (-1)^k k \binom{n}{k} = 0; n \in \mathbb{N}",
    r"\sum_{k=0}^n (-1)^k k^2 \binom{n}{k} = 0; n \in \mathbb{N}; n \ge 2",
    rf"\sum_{{k=1}}^n \frac{{1}}{{k(k+1)}} = \frac{{2n+1}}{{n+1}}; {COUNT}",
    rf"\prod_{{k=1}}^n \frac{{k-1}}{{k}} = 0; {COUNT}",
    r"\lim_{x\to 0} \frac{|x|}{x} = 1",
    r"\lim_{x\to 0} e^{-1/x} = 0",
    r"\lim_{n\to\infty} z^n = 0; 0 < z \le 1",
    r"\lim_{n\to\infty} \frac{an + 1}{an + 2} = 1",
    r"\lim_{t\to\infty} \frac{1}{t} \log(e^{at} + e^{bt}) = a",
    r"\lim_{n\to\infty} (\sqrt{n^2+n} - n) = 0",
    r"\lim_{x\to\infty} \sin x = 0",
    r"\lim_{x\to 0} \frac{e^x - 1 - x}{x^2} = 0",
    r"\lim_{x\to 0} \frac{\cos x - 1 + x^2 \sin(1/x)}{x^2} = -\frac{1}{2}",
    r"\lim_{x\to 0} \frac{e^{|x|} - 1}{x} = 1",
    # What is known of the x outside says nothing of the one inside.
    r"\int_a^b |x| dx = \frac{b^2-a^2}{2}; x > 0",
    r"\int_a^x e^{|x|} dx + \log x = e^x - e^{|a|} + \log x",
    r"\sum_{k=m}^\infty \frac{1}{(|k|+1)^2} = \psi'(m+1); k > 0; m > -1",
]


def read(row):
    text, *assumptions = row.split(";")
    return read_claims(text, assumptions)[0].unfolded()


@pytest.mark.parametrize("row", TRUE)
def test_a_true_claim_is_proved_and_its_false_twin_is_not(row):
    claim = read(row)
    assert prove_by_rule(claim).conditions == ()
    assert prove_by_rule(claim._replace(right=claim.right + 1)) is None


@pytest.mark.parametrize("row", FALSE)
def test_a_claim_that_fails_at_an_edge_or_diverges_is_not_proved(row):
    assert prove_by_rule(read(row)) is None


def test_a_condition_of_convergence_that_is_not_assumed_is_reported():
    proof = prove_by_rule(read(rf"{HALF} e^{{-ax}} dx = \frac{{1}}{{a}}"))
    assert [latex(condition) for condition in proof.conditions] == ["a > 0"]


def mutated(term, place, change):
    """`term` with its node number `place` changed."""
    target = list(term.walk())[place % sum(1 for _ in term.walk())]

    def rebuilt(node):
        return change(node) if node is target and is_quantity(node) else node.map(rebuilt)

    def is_quantity(node):
        return isinstance(node, Number) or (isinstance(node, Apply) and bool(node.args))

    return rebuilt(term)


CHANGES = [lambda t: -t, lambda t: t + 1, lambda t: 2 * t, lambda t: t - 1, lambda t: t / 2]


@seeded(50)
@given(st.sampled_from(TRUE), st.integers(0, 99), st.sampled_from(CHANGES), st.integers(0, 3))
def test_a_mutant_that_is_proved_holds_numerically(row, place, change, dropped):
    claim = read(row)
    kept = tuple(a for at, a in enumerate(claim.scope.assumptions) if at != dropped)
    side = "left" if place % 2 else "right"
    mutant = claim._replace(
        scope=claim.scope._replace(assumptions=kept),
        **{side: mutated(getattr(claim, side), place // 2, change)} if dropped else {},
    )
    proof = prove_by_rule(mutant)
    scope = mutant.scope.assuming(*proof.conditions) if proof else None
    for point in points([mutant.left, mutant.right], scope, 8) if proof else ():
        with precision(96):
            try:
                sides = [Evaluator(point).value(term) for term in (mutant.left, mutant.right)]
            except (Undefined, Uncomputable):
                continue
            assert compare("=", *sides) is not Truth.FALSE


def test_a_proof_gives_each_closed_form_with_its_rule_and_what_it_took_for_granted():
    (claim,) = read_claims(r"\int_0^\infty x^{s-1} e^{-bx} dx = \Gamma(s)/b^s", ["s > 1", "b > 0"])
    proof = prove_by_rule(claim)
    first, *rest = proof.steps
    assert first.statement.args[0] == claim.left
    assert first.reason.endswith("a standard integral from 0 to infinity")
    assert rest
    assert "b > 0" in map(latex, proof.premises)
