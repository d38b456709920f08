"""Formulas that are one edit from a standard result, and right ones that look as if they were."""

import re
from random import Random

import pytest

from symbolic.documents import parse_document
from symbolic.notes.known import suspicions
from symbolic.notes.known.table import rows
from symbolic.notes.proofread import remembered

GREEK = [r"\alpha", r"\beta", r"\mu", r"\nu", r"\lambda", r"\theta", r"\tau", r"\omega"]


def found_in(notes):
    notes = notes if "$" in notes else f"$${notes}$$"
    return list(suspicions(remembered(parse_document(notes, "markdown", "notes.md"))))


def underlined(suspicion):
    return suspicion.passage.formula.text[slice(*suspicion.span)]


SLIPS = [
    (r"f(y) = \frac{1}{\sqrt{2\pi}s} e^{-\frac{(y-m)^2}{s^2}}", "a normal law"),
    (r"f(y) = \frac{1}{\sqrt{2\pi\sigma}} \exp(-(y-\mu)^2/(2\sigma^2))", "a normal law"),
    (r"f(y) = \frac{1}{\sqrt{2\pi v}} \exp(\frac{(y-m)^2}{2v})", "a normal law"),
    (
        r"L = \prod_i \frac{1}{\sqrt{2\pi}\sigma} e^{-\frac{y_i - w^T x_i}{2\sigma^2}}",
        "a normal law",
    ),
    (r"p(x) = (2\pi)^{-d/2}|C|^{-1/2} \exp(-\frac12 (x - m)^T C (x - m))", "multivariate normal"),
    (r"P(N = j) = \binom{m}{j} q^j (1+q)^{m-j}", "a binomial law"),
    (r"p(x) = e^{\lambda} \frac{\lambda^x}{x!}", "a Poisson law"),
    (r"\mathrm{Var}(X) = \frac{ab}{(a+b+1)(a+b)}", "the variance of a beta law"),
    (r"P(M|D) = \frac{P(D|M) P(D)}{P(M)}", "Bayes"),
    (r"H(X) = \sum_{i=1}^{N} p_i \log p_i", "entropy"),
    (r"D_{KL}(p\|q) = \sum_x p(x) \log\frac{q(x)}{p(x)}", "Kullback"),
    (r"K = \log\frac{s_1}{s_2} + \frac{s_1^2+(m_1-m_2)^2}{2s_2^2} - \frac12", "two normal laws"),
    (r"s^2 = \frac{1}{n-1}\sum_{i=1}^n (x_i - \bar x)", "sample variance"),
    (r"x = \frac{-b\pm\sqrt{b^2+4ac}}{2a}", "quadratic"),
    (r"x_{k+1} = x_k + \frac{g(x_k)}{g'(x_k)}", "Newton"),
    (r"g(t) \approx g(c) + g'(c)(t-c) + g''(c)(t-c)^2", "Taylor"),
    (r"u'' \approx \frac{u_{i+1}^n - 2u_i^n + u_{i-1}^n}{\Delta x}", "second difference"),
    (r"|a+b| \ge |a| + |b|", "triangle"),
    (r"Die Dichte ist $$f(t) = \frac{b^a}{\Gamma(a)} t^{a+1} e^{-bt}.$$", "a gamma law"),
]

RIGHT = [
    r"f(y) = \sqrt{\frac{\beta}{2\pi}} \exp(-\frac{\beta}{2}(y - w^T x - b)^2)",
    r"f(y) = \frac{1}{\sigma\sqrt{2\pi}} e^{-\frac12 (\frac{\mu-y}{\sigma})^2}",
    r"u(x, t) = \frac{1}{\sqrt{4\pi k t}} e^{-x^2/(4kt)}",
    r"E[X] = \int x \frac{1}{\sqrt{2\pi\sigma^2}} e^{-(x-\mu)^2/(2\sigma^2)} dx",
    r"E[X] = \int_0^\infty \frac{b^a}{\Gamma(a)} x^a e^{-bx} dx",
    r"p(\lambda) \propto \lambda^{N/2} \exp(-\frac{\lambda}{2}\sum_n (x_n - \mu)^2)",
    r"-H(X) = \sum_i p_i \log p_i",
    r"H(X) = \sum_i p_i \log \frac{1}{p_i}",
    r"H(X, Y) = H(Y) + H(X \mid Y)",
    r"\ell = \sum_i y_i \log p_i + (1 - y_i) \log(1 - p_i)",
    r"s^2 = \frac{1}{n-2}\sum_{i=1}^n (y_i - \hat y_i)^2",
    r"\sum_{k=2}^\infty x^k = \frac{x^2}{1-x}",
    r"f(x_{n+1}) = f(x_n) + h f'(x_n) + \frac{h^2}{2} f''(x_n)",
    r"\mathrm{Var}(X + Y) = \mathrm{Var}(X) + \mathrm{Var}(Y)",
    r"\frac{\partial T}{\partial x} \approx \frac{T_N^n - T_{N-1}^n}{\Delta x}",
    r"It is a mistake to write $$|a+b| \ge |a| + |b|.$$",
]


@pytest.mark.parametrize(("notes", "result"), SLIPS)
def test_a_slip_is_found_and_its_result_named(notes, result):
    (suspicion,) = found_in(notes)
    assert result in suspicion.reason


@pytest.mark.parametrize("notes", RIGHT)
def test_a_right_formula_raises_nothing(notes):
    assert found_in(notes) == []


@pytest.mark.parametrize(
    ("notes", "old", "new"),
    [
        (r"p(k) = e^{\lambda} \frac{\lambda^k}{k!}", r"\lambda", r"-\lambda"),
        (r"p(k) = \binom{n}{k} q^k (1+q)^{n-k}", "+q", "- q"),
        (r"x = \frac{-b\pm\sqrt{b^2-2ac}}{2a}", "2", "4"),
        (r"s^2 = \frac{1}{n-1}\sum_{i=1}^n (x_i - \bar x)", r"(x_i - \bar x)", r"(x_i - \bar x)^2"),
        (r"p(k) = \binom{n}{j} q^k (1-q)^{n-k}", "j", "k"),
        (r"|a+b| \ge |a| + |b|", r"\ge", r"\le"),
    ],
)
def test_the_likeliest_edit_is_offered(notes, old, new):
    (suspicion,) = found_in(notes)
    assert (underlined(suspicion), suspicion.replacement) == (old, new)


def test_the_result_is_told_in_the_authors_letters():
    (suspicion,) = found_in(r"\mathrm{Var}(X) = \frac{uv}{(u+v+1)(u+v)}")
    assert suspicion.reason == r"the variance of a beta law is \frac{u v}{(u + v)^2(u + v + 1)}"


def test_words_make_a_short_formula_a_quotation():
    formula = r"$g(t) = \theta e^{\theta t}$"
    assert found_in(f"It grows as {formula}.") == []
    assert found_in(f"The exponential law has the density {formula}.")


@pytest.mark.parametrize(
    ("law", "moment", "is_wrong"),
    [
        (r"\mathrm{Geo}(q)", r"\mathrm{Var}(X) = 1/q^2", True),
        (r"\mathrm{Geo}(q)", r"E[X] = (1 - q)/q", False),
        (r"\mathrm{Geom}(1/6)", r"E[X] = 6", False),
        (r"\mathrm{Geom}(1/6)", r"\mathrm{Var}(X) = 36", True),
        (r"\mathrm{Geom}(0.3)", r"E[X] = 3.3", False),
        (r"\mathrm{Pareto}(c, a)", r"E[X] = \frac{a c}{a + 1}", True),
        (r"\mathrm{Pareto}(a, c)", r"E[X] = \frac{a c}{a - 1}", False),
        (r"\mathrm{NB}(r, p)", r"E[X] = \mu", False),
    ],
)
def test_a_moment_is_held_against_the_stated_law(law, moment, is_wrong):
    found = found_in(rf"Let $X \sim {law}$. Then ${moment}$.")
    assert [suspicion.kind.name for suspicion in found] == ["law-moment"] * is_wrong


def test_no_row_is_a_slip_under_other_letters():
    random = Random(0)
    for row in random.sample([row for row in rows() if row.kind != "near"], 120):
        greek = dict(zip(GREEK, random.sample(GREEK, len(GREEK)), strict=True))
        text = re.sub(r"\\[a-z]+", lambda name, greek=greek: greek.get(name[0], name[0]), row.text)
        assert found_in(text) == [], text


@pytest.mark.parametrize(
    "notes",
    [
        r"f(x) = 10^{400} e^{-x} 10^{-400}",
        r"f(x) = ((10^{40})^{40})^{40} e^{-x}",
        r"f(x) = " + "9" * 400 + r" e^{-x}",
        r"p = \frac{0}{0} \sqrt{-1} (-2)^{1/2} 0^{-1} \log 0",
        r"\sum_i \sum_j x = " + " + ".join(f"(x - {n})^2" for n in range(60)),
    ],
)
def test_odd_numbers_do_no_harm(notes):
    assert found_in(notes) == []
