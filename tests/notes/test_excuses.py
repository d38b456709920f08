"""Links that fail in ordinary algebra and are right, beside twins that really are slips."""

import pytest

from symbolic.notes.documents import parse_document
from symbolic.notes.proofread import check_document


def verdicts(text):
    return [found.verdict for found in check_document(parse_document(text))]


MEANT_AND_SLIPPED = {
    "a finite field": (r"Over $\mathbb{F}_2$ we have $1 + 1 = 0$.", "We have $1 + 1 = 0$."),
    "binary": ("In binary $101 + 11 = 1000$.", "In all $101 + 11 = 1000$."),
    "rounding up": ("That is $100/3 = 34$ buses.", "That is $100/3 = 36$ buses."),
    "a whole percentage": (r"The share is $1/3 = 33\%$.", r"The share is $1/3 = 36\%$."),
    "other units": (r"It takes $2 \times 60 = 2$ hours.", r"It takes $2 \times 60 = 3$ hours."),
    "degrees": (r"So $\sin 30 = 0.5$.", r"So $\sin 3 = 0.5$."),
    "a small term dropped": (
        "For small $h$, $$(1 - a h)^2 = 1 - 2 a h.$$",
        "For small $h$, $$(1 - a h)^2 = 1 + 2 a h + a^2 h^2.$$",
    ),
    "a rule in an aside": (
        "Here $x^2 = x$, and so $$(x - p)^2 = x - 2 p x + p^2.$$",
        "And so $$(x - p)^2 = x - 2 p x + p^2.$$",
    ),
    "an idempotent matrix": (
        "It is idempotent: $$(I - H)^2 = I - 2H + H^2 = I - H.$$",
        "We get $$(I - H)^2 = I + 2H + H^2.$$",
    ),
    "an orthogonal matrix": ("$$Q Q^T = Q^T Q = I$$", "$$(A B)^T = A^T B^T$$"),
    "a constant absorbed": ("$$2(x + C) = 2x + C$$", "$$2(x + b) = 2x + b$$"),
    "a whole number under a floor": (
        r"$$m = k + \lfloor 1 - 1/n_0 \rfloor = k$$",
        "$$m = k + (1 - 1/n) n = k + n + 1$$",
    ),
    "masses at named values": (
        r"We have $$\sum_{i=1}^n P(Z = z_i) = 1.$$",
        r"We have $$\sum_{i=1}^n 2 i = n (n - 1).$$",
    ),
    "a point of a continuous variable": (
        "For $X = x$ among infinitely many values it holds that $$P(X = x) = 0.$$",
        r"It holds that $$P(A \cup B) = P(A) + P(B) + P(A \cap B).$$",
    ),
    "a term that vanishes for a reason given earlier": (
        r"$$V = \mathrm{Var}(\sum_i c_i y_i - \bar{y} \sum_i c_i) = \mathrm{Var}(\sum_i c_i y_i)$$",
        r"$$V = \mathrm{Var}(a X + b) = a \mathrm{Var}(X)$$",
    ),
    "a region beside a line": (
        "Take the line $x + y = 1$. Now work in $x + y > 1$.",
        "Now $2 + 3 > 6$.",
    ),
    "two equations in a row": (
        r"\begin{align} u(0) &= 3/4 & u(b) &= 0 \end{align}",
        r"\begin{align} 1 + 2 &= 3 & 2 + 2 &= 5 \end{align}",
    ),
}  # fmt: skip


@pytest.mark.parametrize(("meant", "slipped"), MEANT_AND_SLIPPED.values(), ids=MEANT_AND_SLIPPED)
def test_what_was_meant_is_not_refuted_and_a_slip_is(meant, slipped):
    assert "refuted" not in verdicts(meant)
    assert "refuted" in verdicts(slipped)
