"""Sketches, and the slips that show when two sides are lined up."""

from random import Random

import pytest

from symbolic.documents import Settings, parse_document
from symbolic.notation import parse
from symbolic.notes.checks.sketch import Sketch
from symbolic.notes.proofread import check_document
from symbolic.notes.repair.local import NARROW, Lineup
from symbolic.terms import Number, Symbol, apply, exp, log

ALIKE = [
    (r"\sum_{i=1}^n (a x_i + c)", r"a \sum_{j=1}^n x_j + n c"),
    (r"\log \prod_{i=1}^n \frac{x_i}{z}", r"\sum_{i=1}^n \log x_i - n \log z"),
    (r"\int_0^b (2 f(x) + g(x)) dx", r"2 \int_0^b f(t) dt + \int_0^b g(x) dx"),
    (r"\mathrm{Var}(a X)", r"a^2 (\mathbb{E}[X^2] - \mathbb{E}[X]^2)"),
    (r"p(x \mid y) p(y)", r"p(y \mid x) p(x)"),
    (r"\sum_{k=1}^3 w_k", "w_1 + w_2 + w_3"),
]


@pytest.mark.parametrize("texts", ALIKE)
def test_a_sketch_knows_linearity_logarithms_and_the_product_rule(texts):
    left, right = map(parse, texts)
    sketch = Sketch((left, right))
    assert sketch.key(left) == sketch.key(right) != sketch.key(2 * right)


def test_an_undefined_term_has_no_key():
    term = parse("1 / (x - x)")
    assert Sketch((term,)).key(term) is None


def grown(random, depth):
    if not depth:
        return Symbol(random.choice("abcuvw")) * Number(random.randint(2, 5))
    first, second = grown(random, depth - 1), grown(random, depth - 1)
    return random.choice(
        [first + second, first * second, first / second, log(first) + exp(-second)]
    )


@pytest.mark.parametrize("seed", range(25))
def test_a_miscopied_sign_is_found_whatever_else_has_changed(seed):
    random = Random(seed)
    first, second = grown(random, 1), Symbol("m") * grown(random, 1)
    left = apply("sin", first - second) + Symbol("Z")
    right = apply("sin", first + second) + Symbol("x") * Symbol("y")
    mended = [match.mended for match in Lineup((left, right)).matches(NARROW)]
    sketch = Sketch((left, right))
    assert sketch.key(left.args[0]) in map(sketch.key, mended)


# Steps that cannot be confirmed: "@" in each, what belongs there, and a slip.
UNCHECKABLE = {
    "beside an unknown name": (
        r"$$L = Z + \frac{1}{2} \log(1 + a x^2) = \sum_k w_k + \frac{1}{2} \log(1 @ a x^2)$$",
        "+",
        "-",
    ),
    "beside a part that cannot be read": (
        r"$$F = \foo + 2 (a + b) (c + d) = \foo + 2 (a + b) c @ 2 (a + b) d$$",
        "+",
        "-",
    ),
    "in the frame round what was replaced": (
        r"$$V = \frac{\sigma^2}{(n - 1) \sum_i w_i} + c t = \frac{\sigma^2}{(n @ 1) W} + c t$$",
        "-",
        "+",
    ),
}


def checked(page):
    return check_document(parse_document(page), Settings(doubts=(("miscopy", True),)))


@pytest.mark.parametrize(("page", "right", "slip"), UNCHECKABLE.values(), ids=UNCHECKABLE)
def test_a_slip_is_doubted_in_a_step_that_cannot_be_confirmed(page, right, slip):
    assert not any(f.is_reported for f in checked(page.replace("@", right)))
    found = checked(page.replace("@", slip))[-1]
    assert (found.verdict, found.doubt.kind in ("miscopy", "near-miss")) == ("unchecked", True)
    assert found.edit.description.startswith("change")
