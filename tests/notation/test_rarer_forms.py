"""Rarer notation reads as its plain form does, and prints as something that reads back."""

import pytest

from symbolic.notation import latex, parse, read_terms
from symbolic.terms import UnreadableError

PLAIN_FORMS = r"""
\left\{ \begin{array}{ll} 1 & x > 0 \\[2pt] 0 & \text{else} \end{array} \right.  ::  \begin{cases} 1 & x > 0 \\ 0 & \text{otherwise} \end{cases}
\textbf{x} + x̂ + ŷ + 𝐳  ::  \mathbf{x} + \hat x + \hat y + \mathbf{z}
\underset{x}{\max} x^2  ::  \max_x x^2
\sum_{\substack{i=1 \\ i \ne k}}^n i  ::  \sum_{i=1}^n \mathbf{1}[i \ne k] i
\prod_{j \ne i} j  ::  \prod_j \begin{cases} j & j \ne i \\ 1 & \text{otherwise} \end{cases}
x \not= y  ::  x \ne y
x \not\in \{1, 2\}  ::  \neg (x \in \{1, 2\})
A \prec B  ::  B \succ A
f^{\prime\prime}(x)  ::  \frac{d^2}{dx^2} f(x)
\int_0^1 x \mathrm{dx}  ::  \int_0^1 x \, dx
\int_{[0,1]} x \, dx  ::  \int_{x \in [0, 1]} x \, dx
a \mp b  ::  a - (\pm b)
x^{*2}  ::  (x^*)^2
f^2(x)  ::  f(x)^2
\psi''(x) + \psi^{(n)}(x)  ::  \psi^{(2)}(x) + \psi^{(n)}(x)
\sin^{(n)}(x)  ::  \frac{d^n}{dx^n} \sin x
(x^2 + a)'  ::  \frac{d}{dx} (x^2 + a)
\frac{d^2 y}{{dx}^2}  ::  \partial_{xx} y
\partial_{xy} u  ::  \frac{\partial^2 u}{\partial x \partial y}
\frac{\partial^2 f}{\partial x \partial x^\top}  ::  \nabla_x^2 f
\frac{df}{dx}(0)  ::  f'(0)
\frac{\partial L}{\partial \sigma^2}  ::  \frac{\partial_\sigma L}{2 \sigma}
\frac{dy}{dx} \Big|_0  ::  \left. \frac{dy}{dx} \right|_{x=0}
\lim_{x \to 0+} x + \lim_{x \to 0_-} x  ::  \lim_{x \downarrow 0} x + \lim_{x \uparrow 0} x
x \to 0^+  ::  x \to 0 \text{ and } x > 0
0 < a, b < 1  ::  0 < a < 1, 0 < b < 1
x < 0 \text{ or } x > 1  ::  x < 0 \lor x > 1
\sum_{s = \pm 1} s  ::  \sum_{s \in \{-1, 1\}} s
\sum_{i \in [n]} i  ::  \sum_{i=1}^n i
\sum_{k > 0} k  ::  \sum_{k=1}^\infty k
\sum_{i=1}^n \sum_{j > i} j  ::  \sum_{i=1}^n \sum_{j=1}^n [j > i] j
n \in \{0, 1, 2, \dots\}  ::  n \in \mathbb{N}_0
k \in \{0, \dots, n - 1\}  ::  k = 0, \dots, n - 1
x \in \mathbb{R}^+  ::  x \in \mathbb{R}_{>0}
x \in R^n  ::  x \in \mathbb{R}^n
1 + \frac12 + \frac14 + \dots  ::  \sum_{i=0}^\infty \frac{1}{2^i}
(x - 1)_+  ::  \max(x - 1, 0)
\mathbb{1}_{[0,1]}(x)  ::  \mathbb{1}[x \in [0, 1]]
1_{\{i = j\}}  ::  \delta_{ij}
1_n^\top  ::  \mathbf{1}_n^T
X'X  ::  X^\top X
(\mathbf{A} \mathbf{B})'  ::  (\mathbf{A} \mathbf{B})^\top
(1, 2) \cdot (2\mathbf{x})  ::  \langle (1, 2), 2\mathbf{x} \rangle
\lambda_{\max}(A)  ::  \lambda_{max}(A)
\langle x \rangle_q  ::  \mathbb{E}_q[x]
E(X) + \mathrm{E}(y)  ::  \mathbb{E}[X] + \mathbb{E}[y]
\operatorname{SD}(X)  ::  \sqrt{\operatorname{Var}(X)}
P(AB)  ::  P(A \cap B)
P(\overline{A \cup B})  ::  P((A \cup B)^c)
X \sim \chi^2_k  ::  X \sim \chi^2(k)
X \sim N(0, \Sigma)  ::  X \sim \mathcal{N}(0, \Sigma)
X \sim \mathrm{Cauchy}(0, 1)  ::  X \sim \text{Cauchy}(0, 1)
X_i \overset{iid}{\sim} N(0, 1)  ::  X_i \sim N(0, 1), X_i \perp X_j
"""  # noqa: E501

CAUSES = r"""
\log(x \mid y)  ::  a condition stands
p(x \mid y \mid z)  ::  no partner
(a + b]  ::  is closed by
\sin(x, y)  ::  does not take 2
\SI{3}{\foo^x}  ::  the unit
"""


def table(rows):
    return [row.split("  ::  ") for row in rows.strip().splitlines()]


def read(text):
    return read_terms([text])[0][0]


@pytest.mark.parametrize(("text", "plain"), table(PLAIN_FORMS))
def test_a_rare_form_reads_as_the_plain_one_and_prints_back(text, plain):
    term = read(text)
    assert term == read(plain) == read(latex(term))


@pytest.mark.parametrize(("text", "cause"), table(CAUSES))
def test_what_is_not_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse(text)
