"""Links that fail in ordinary algebra and are right, beside twins that really are slips."""

import pytest

from symbolic.documents import parse_document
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
    "the imaginary unit": (
        "$$w = (a + ib)(a - ib) = a^2 + b^2$$",
        "$$w = (a + kb)(a - kb) = a^2 + k^2 b^2$$",
    ),
    "an i that is an index": (
        r"$$H = \frac{1}{1 + j \omega} = \frac{1 - j \omega}{1 + \omega^2}$$",
        r"$$a_j = (j + 1)^2 - j^2 = 2j - 1$$",
    ),
    "a letter that is an operator": (
        "So $$D(fg) = f Dg + g Df.$$",
        "So $$y = a(f + g) = a f - a g.$$",
    ),
    "letters that do not commute": (
        "$$H = (a b + b a)/2 = b a + 1/2$$",
        "$$H = (a b + a b)/2 = 2 a b$$",
    ),
    "a cross product": (
        r"So $$A \times B = - B \times A.$$",
        r"So $$c = 2 \times (A - B) = 2A + 2B.$$",
    ),
    "a large number": (r"$$S = \log N! = N \log N - N$$", "$$S = (N + a)^2 = N^2 + a^2$$"),
    "a small number": (
        r"$$s = (1 + \epsilon)^3 = 1 + 3 \epsilon$$",
        r"$$s = (1 + \epsilon)^3 = 1 + 2 \epsilon$$",
    ),
    "a limit taken in words": (
        r"In the limit, $$r = \frac{n + 1}{n + 2} = 1.$$",
        r"So $$r = \frac{n + 1}{n + 2} = 1.$$",
    ),
    "a factor left out": (
        "$$f = 2 t (1 - t) t = t^2 (1 - t)$$ up to a constant.",
        "$$f = 2 t (1 - t) t = t^2 (1 - t)$$",
    ),
    "a normaliser that absorbs": (
        r"$$p = \frac{1}{Z} e^{-(x - m)^2} = \frac{1}{Z} e^{-x^2 + 2 m x}$$",
        r"$$p = \frac{1}{Z} e^{-(x - m)^2} = \frac{1}{Z} e^{-x^2 + 2 m x + m^2}$$",
    ),
    "a property in the sentence before": (
        r"The cross term vanishes. So $$S = \sum_i (a_i + b_i)^2 = \sum_i a_i^2 + \sum_i b_i^2.$$",
        r"The sum is long. So $$S = \sum_i (a_i + b_i)^2 = \sum_i a_i^2 + \sum_i b_i^2.$$",
    ),
    "a property, which excuses no sign": (
        "Since the gap is fixed, $$q = (a - b)^2 + b^2 = a^2 + b^2.$$",
        "Since the gap is fixed, $$q = (a - b)^2 = a^2 + 2ab + b^2.$$",
    ),
    "two letters made equal": (
        r"$$\mu = \frac{m_1 m_2}{m_1 + m_2} = \frac{m_1}{2}$$",
        r"$$\mu = \frac{m_1 m_2}{m_1 + m_2} = \frac{1}{1/m_1 + 1/m_1}$$",
    ),
    "a short equation that an edit only cuts down": (
        r"So $\Omega^{-1} = \Sigma^{-1} \otimes I_T$.",
        r"For matrices, $(A B)^{-1} = A^{-1} B^{-1}$.",
    ),
    "a mean named after its terms": (
        r"We have $F = a + b$. Thus $$F = \frac{1}{\sum_s Y_s} \sum_s Y_s F_s.$$",
        r"$$G = \frac{1}{\sum_s Y_s} \sum_s Y_s F = 2 F$$",
    ),
    "a case of its own": (
        "We get $$n = 1/(e^{b x} - 1).$$ For fermions we get $$n = 1/(1 + e^{x b}).$$",
        "We get $$n = 1/(e^{b x} - 1).$$ So we get $$n = 1/(1 + e^{x b}).$$",
    ),
    "a variant": (
        "We have $$v = (a + b + c)/n.$$ The correction gives $$v = (a + b + c)/(n - 1).$$",
        "We have $$v = (a + b + c)/n.$$ Thus we have $$v = (a + b + c)/(n - 1).$$",
    ),
    "an argument out of range": (
        "Let $f(x) = x^2$ for $x < 1$. Also $f(3) = 8$.",
        "Let $f(x) = x^2$ for $x > 1$. Also $f(3) = 8$.",
    ),
    "what a method gives": (r"Stirling gives $5! \approx 118.02$.", r"So $5! \approx 118.02$."),
    "a density in pieces": (
        r"The density is $$f(x) = x, \quad 0 < x < 1,$$ and $f(x) = 2 - x$ above that.",
        r"The density is $$f(x) = x, \quad 0 < x < 1.$$",
    ),
    "either root first": (
        r"$$x = 1 \pm \sqrt{b} = 1 \mp \sqrt{b}$$",
        r"$$x = (2 \pm 2 b)/2 = 2 \pm b$$",
    ),
    "a symmetric variable": (
        "$$q = P(|Z| > z) = 2 P(Z > z)$$",
        r"$$q = P(Z > z) = 1 + P(Z \le z)$$",
    ),
    "a round number": ("So $N = 2^{10} = 10^3$.", "So $N = 2^{10} = 10^4$."),
    "per cent, said in words": (
        "So $r = 15/200 = 7.5$. That is per cent.",
        "So $r = 15/200 = 7.5$. That is the share.",
    ),
    "a far conversion": (
        r"So $E = 4.1 \times 10^{-21} = 0.025$ eV.",
        r"So $E = 4.1 \times 10^{-2} = 0.025$ eV.",
    ),
}


@pytest.mark.parametrize(("meant", "slipped"), MEANT_AND_SLIPPED.values(), ids=MEANT_AND_SLIPPED)
def test_what_was_meant_is_not_refuted_and_a_slip_is(meant, slipped):
    assert "refuted" not in verdicts(meant)
    assert "refuted" in verdicts(slipped)
