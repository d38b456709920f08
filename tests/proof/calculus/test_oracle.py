"""SymPy's integrals, sums and limits prove a claim only when our numerics agree with them."""

import pytest

from symbolic.backends import algebra
from symbolic.notation import parse, read_claims
from symbolic.proof.calculus import prove_with_sympy


def read(text, *assumptions):
    return read_claims(text, assumptions)[0].unfolded()


@pytest.mark.parametrize(
    "text",
    [
        r"\int_0^1 \frac{1}{1+x^2} dx = \frac{\pi}{4}",
        r"\int_0^\pi e^{\cos t} \sin t \, dt = 2 \sinh 1",
        r"\sum_{k=1}^\infty \frac{1}{k(k+1)} = 1",
        r"\lim_{x\to 0} \frac{1 - \cos(ax)}{x^2} = \frac{a^2}{2}",
    ],
)
def test_a_confirmed_result_proves_a_claim_and_not_its_false_twin(text):
    claim = read(text)
    assert "SymPy" in prove_with_sympy(claim).method
    assert prove_with_sympy(claim._replace(right=claim.right + 1)) is None


@pytest.mark.parametrize(
    ("text", "answer", "assumptions"),
    [
        (r"\int_0^1 \frac{1}{1+x^2} dx = 1", "1", ()),
        (r"\int_{-\infty}^\infty \frac{\cos(ax)}{1+x^2} dx = \pi e^{-a}", r"\pi e^{-a}", ()),
        (r"\lim_{t\to\infty} \frac{\log(e^{at} + e^{bt})}{t} = b", "b", ("a > 0", "b > 0")),
        (r"\int_0^{2\pi} \cos(nx) dx = 0", "0", (r"n \in \mathbb{Z}",)),
        (r"\sum_{k=0}^n (-1)^k k \binom{n}{k} = 0", "0", (r"n \in \mathbb{N}",)),
        (r"\lim_{n\to\infty} z^n = 0", "0", (r"0 < z \le 1",)),
        (r"\sum_{k=0}^\infty 2^k = -1", "-1", ()),
    ],
)
def test_an_answer_wrong_for_one_sign_order_or_edge_proves_nothing(
    monkeypatch, text, answer, assumptions
):
    monkeypatch.setattr(algebra, "compute", lambda *_, **__: parse(answer))
    assert prove_with_sympy(read(text, *assumptions)) is None
