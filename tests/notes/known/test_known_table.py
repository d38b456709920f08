"""The table of known results is true, and its index is fresh."""

import re

import pytest

from symbolic import verify
from symbolic.derive.inputs import claims
from symbolic.notation import parse
from symbolic.notes.known import index
from symbolic.notes.known.normalising import form_of
from symbolic.notes.known.table import EXCUSES, QUANTITIES, rows
from symbolic.notes.known.values import are_equal
from symbolic.proof import Effort, decide
from symbolic.terms import Symbol
from symbolic.terms.laws import LAWS

LOG = r"\log"
CLAIMED = [row for row in rows() if row.kind == "holds" or row.kind in QUANTITIES]
# These are only tried at a few points, since their proofs are slow or out of reach.
SLOW = {
    "the triangle inequality", "the Sherman-Morrison formula", "a hypergeometric law",
    "a beta-binomial law", "a log-normal law",
    "a Cauchy law", "the standard Cauchy law", "a logistic law",
    "a Gumbel law", "an inverse Gaussian law", "Student's law with a scale", "the geometric series",
}  # fmt: skip


def normal(mean, deviation):
    return rf"\mathcal{{N}}({mean}, {deviation}^2)"


def divergence(first, second):
    return rf"D_{{KL}}({first} \| {second})"


# Definitions that are theorems about something which the prover knows.
TIED = [
    (
        divergence(normal(r"\mu", r"\sigma"), normal(r"\nu", r"\tau")),
        "the divergence of two normal laws",
        [r"\sigma > 0", r"\tau > 0"],
    ),
    (
        divergence(r"\mathrm{Exp}(\lambda)", r"\mathrm{Exp}(\mu)"),
        "the divergence of two exponential laws",
        [r"\lambda > 0", r"\mu > 0"],
    ),
    (
        divergence(r"\mathrm{Poisson}(\lambda)", r"\mathrm{Poisson}(\mu)"),
        "the divergence of two Poisson laws",
        [r"\lambda > 0", r"\mu > 0"],
    ),
    (r"\operatorname{sigmoid}(x)", "the sigmoid", []),
    (r"\frac{d}{dx} \operatorname{sigmoid}(x)", "the slope of the sigmoid", []),
    (r"\tanh x", "the hyperbolic tangent", []),
    (r"\log \sum_i e^{x_i}", "the shifted log-sum-exp", []),
    (r"\frac{d}{dx} \frac{f(x)}{g(x)}", "the quotient rule", []),
    ("I(X; Y)", "the mutual information", []),
    (r"H(Y \mid X)", "the conditional entropy", []),
]


def first(law, *kinds):
    return next(f"\\left({text}\\right)" for kind, text in law.lines if kind in kinds)


def with_letter(text, old, new):
    return re.sub(rf"(?<![\\a-zA-Z]){old}(?![a-zA-Z])", lambda _: new, text)


def claim_of(row):
    """What a row of a law says of its first density, and what that assumes."""
    law, value = row.result, f"\\left({row.text}\\right)"
    low, high = law.all("support")[0].split(", ")
    weight, point = first(law, "density", "mass"), "k" if law.all("mass") else "x"
    order = r"\le" if point == "k" else "<"
    inside = [f"{low} {order} {point}", f"{point} {order} {high}"]
    inside = [text for text in inside if "infty" not in text]
    inside += [r"k \in \mathbb{Z}"] if point == "k" else []

    def total(factor, end=high):
        if point == "k":
            body = with_letter(f"{factor} {weight}", "k", "j")
            return rf"\left(\sum_{{j={low}}}^{{{end}}} {body}\right)"
        body = with_letter(f"{factor} {weight}", "x", "u")
        return rf"\left(\int_{{{low}}}^{{{end}}} {body} du\right)"

    match row.kind:
        case "density" | "mass":
            return (f"{total('')} = 1", []) if value == weight else (f"{value} = {weight}", inside)
        case "log-density":
            return rf"{value} = \log {weight}", inside
        case "distribution":
            return f"{value} = {total('', point)}", inside
        case "survival":
            return f"{value} = 1 - {total('', point)}", inside
        case "mean":
            return f"{value} = {total(point)}", []
        case "square":
            return f"{value} = {total(point + '^2')}", []
        case "variance" if law.all("square") and law.all("mean"):
            return f"{value} = {first(law, 'square')} - {first(law, 'mean')}^2", []
        case "variance":
            mean = first(law, "mean") if law.all("mean") else total(point)
            return f"{value} = {total(point + '^2')} - {mean}^2", []
        case "deviation":
            return rf"{value} = \sqrt{{{first(law, 'variance')}}}", []
        case "mgf":
            return f"{value} = {total(f'e^{{t {point}}}')}", ["t < 0", *law.all("converges")]
        case "pgf":
            return f"{value} = {total('t^k')}", ["0 < t < 1"]
        case "cf":
            return f"{value} = {with_letter(first(law, 'mgf'), 't', '(i t)')}", []
        case "entropy":
            return f"{value} = -{total(LOG + weight)}", []
        case "median":
            return f"{total('', value)} = 1/2", []
        case "mode":
            return rf"\frac{{d}}{{dx}} {weight} = 0", [f"x = {value}"]


def status_of(row):
    claim, assumed = claim_of(row) if row.kind in QUANTITIES else (row.text, [])
    assumed, lets = [*row.result.all("if"), *assumed], row.result.all("let")
    if row.result.title not in SLOW:
        return str(verify(claim, assume=assumed, let=lets).status)
    return str(decide(claims(claim, assumed, lets)[0], Effort.GLANCE).status)


@pytest.mark.parametrize("title", dict.fromkeys(row.result.title for row in CLAIMED))
def test_a_result_holds(title):
    statuses = {row.text: status_of(row) for row in CLAIMED if row.result.title == title}
    enough = ("proved", "agrees")
    assert {text: status for text, status in statuses.items() if status not in enough} == {}


@pytest.mark.parametrize(("left", "title", "assumed"), TIED)
def test_each_form_of_a_definition_is_the_thing_defined(left, title, assumed):
    for row in rows():
        if row.kind == "is" and row.title == title:
            verdict = verify(f"{left} = {row.text}", assume=assumed)
            assert str(verdict.status) in ("proved", "agrees"), row.text


@pytest.mark.parametrize(
    ("name", "title", "parameters"),
    [("gamma", "a gamma law", r"\alpha \beta"), ("beta", "a beta law", r"\alpha \beta")],
)
def test_a_law_is_the_one_that_the_judge_knows(name, title, parameters):
    row = next(row for row in rows() if row.result.title == title)
    known = LAWS[name].density(Symbol("x"), *map(Symbol, parameters.split()))
    assert are_equal(form_of(known), form_of(parse(row.text)))


def test_the_index_is_that_of_the_table():
    """If not, run `python -m symbolic.notes.known.index`."""
    assert index.FILE.read_text("utf-8").splitlines() == [index.line_of(row) for row in rows()]


def test_every_row_has_a_known_kind():
    assert {row.kind for row in rows()} <= {"holds", "states", "is", *EXCUSES, *QUANTITIES}
