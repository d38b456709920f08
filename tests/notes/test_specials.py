"""Links that hold only for a special kind of letter, which the notes name somewhere in words."""

import pytest

from symbolic.documents import parse_document
from symbolic.notes.proofread import check_document

# The words, a link with "@" in it, what belongs there, and a slip.
SPECIAL = {
    "spins": ("Take two spins.", "E = (s_1 + s_2)^2 = 2 @ 2 s_1 s_2", "+", "-"),
    "labels": ("We classify.", "L = (y - f)^2 = (1 @ y f)^2", "-", "+"),
    "bits": ("The data are binary.", "L = (y - p)^2 = y - @ y p + p^2", "2", "3"),
    "centred data": (
        "Take centred data.",
        r"S = \sum_{i=1}^n (x_i + c)^2 = \sum_{i=1}^n x_i^2 @ n c^2",
        "+",
        "-",
    ),
    "like variables": ("Take a random sample.", "m = E[X_1] + E[X_2] + a = @ E[X_1] + a", "2", "3"),
    "a ring": (
        "Take periodic ends.",
        r"E = \sum_{i=1}^n (s_i + s_{i+1}) = @ \sum_{i=1}^n s_i",
        "2",
        "3",
    ),
    "heads and tails": ("Toss a coin.", "V = p^2 q + q^2 p = @ p q", "", "2"),
    "symmetric coefficients": (
        "",
        r"g = \sum_j J_{kj} s_j + \sum_j J_{jk} s_j = @ \sum_j J_{kj} s_j",
        "2",
        "3",
    ),
    "counts": (
        "Take the counts.",
        r"L = \sum_{j=1}^k y_j \log(2 n) = n \log n @ n \log 2",
        "+",
        "-",
    ),
    "Planck's constant": ("", r"Z = 8 \pi^2 I / h^2 = @ I / \hbar^2", "2", "4"),
    "the normal law": (
        "",
        r"q = \Phi(z) - \Phi(-z) = @ \Phi(z) - 1",
        "2",
        "3",
    ),
    "the logistic function": ("", r"q = 1 @ \sigma(x) = \sigma(-x)", "-", "+"),
    "pairs": ("", r"G = H(X) + H(Y \mid X) = @ H(X Y)", "", "2"),
    "temperature": (
        "",
        r"g = \frac{\partial}{\partial T} (k T^3 \beta^2) = @ T \beta",
        "",
        "2",
    ),
}


def last(words, link):
    return check_document(parse_document(f"# Setting\n\n{words}\n\n## Work\n\n$${link}$$"))[-1]


@pytest.mark.parametrize(("words", "link", "right", "slip"), SPECIAL.values(), ids=SPECIAL)
def test_a_link_is_confirmed_under_the_words_and_a_slip_is_not(words, link, right, slip):
    assert last(words, link.replace("@", right)).verdict in ("proved", "agrees")
    assert last(words, link.replace("@", slip)).verdict not in ("proved", "agrees")


@pytest.mark.parametrize("name", [name for name, (words, *_) in SPECIAL.items() if words])
def test_without_the_words_it_is_not_confirmed(name):
    _, link, right, _ = SPECIAL[name]
    assert last("", link.replace("@", right)).verdict not in ("proved", "agrees")


def test_the_finding_names_what_was_granted():
    words, link, right, _ = SPECIAL["bits"]
    assert r"y \in \{0, 1\}" in last(words, link.replace("@", right)).conditions


def test_like_variables_are_not_one_and_the_same():
    link = r"V = \mathrm{Var}[\sum_{i=1}^n X_i] = n \sum_{i=1}^n \mathrm{Var}[X_i]"
    assert last("Take a random sample.", link).verdict not in ("proved", "agrees")


def test_a_binary_variable_elsewhere_hides_no_slip_about_any_variable():
    link = "V = E[(X - E[X])^2] = E[X] - E[X]^2"
    page = f"# One\n\nTake a Bernoulli variable.\n\n# Two\n\n$${link}$$"
    assert check_document(parse_document(page))[-1].verdict not in ("proved", "agrees")
    (*_, near) = check_document(parse_document(f"For a Bernoulli variable $${link}$$"))
    assert near.verdict in ("proved", "agrees")
