"""Each slip is marked with ⟦ ⟧ round the part that must be underlined."""

import random
import time

import pytest
from support.effort import trials

from symbolic.documents import parse_document
from symbolic.notes.form import KINDS, suspicions
from symbolic.notes.proofread import remembered

# It gives the page an author who writes differentials, and takes limits in t.
HABITS = r"""
# Before
$$\int_0^1 g(x) dx + \int_0^1 g(y) dy + \int_0^1 g(x)^2 dx + \int_0^1 g(t) dt
= \lim_{t \to 0} g(t)$$
"""


def doubts(page):
    return list(suspicions(remembered(parse_document(page, "markdown", "notes.md"))))


def as_page(text):
    return text if "$" in text else f"$${text}$$"


def found(text):
    """The kind, the underlined part and the replacement of each doubt."""
    return [
        (doubt.kind.name, doubt.passage.formula.text[slice(*doubt.span)], doubt.replacement)
        for doubt in doubts(as_page(text))
    ]


SLIPS = {
    "brackets": [
        r"y = \log⟦(⟧1 + f(x)",
        r"y = (a + b)^2⟦)⟧ + c",
        r"P\{g⟦(⟧X > 1\} = p",
        r"y = [⟦(⟧a + b]",
        r"m = 2 ⟦[a + b)⟧",
        r"v = 1 + ⟦\langle⟧ n^2 - m",
        r"S = ⟦\{⟧1, 2, 3",
        r"y = \frac{⟦(⟧a + b}{c)}",
        r"a &= ⟦\left(⟧ b + c \right. \\ &= d",
        r"L = ⟦\|⟧ A x - b",
        r"L = (A x - b⟦\|^2⟧)",
    ],
    "operator": [
        r"y = a ⟦+ +⟧ b",
        r"y = (a + b ⟦+⟧) c",
        r"a + b ⟦+⟧ = c",
        r"y ⟦= \approx⟧ a",
        (r"w = p(a \mid b ⟦\mid⟧ c)", ","),
        r"w = p(a⟦|b|⟧c)",
        r"w = p(a⟦,⟧ \mid c)",
    ],
    "script": [
        (r"y = e^⟦(-x)⟧", "{(-x)}"),
        (r"y = 10^⟦-3⟧", "{-3}"),
        (r"x_1, \dots, x_⟦50⟧", "{50}"),
        (r"s = \sum⟦{i=1}⟧^n a_i", "_{i=1}"),
        (r"s = \prod_{i=1}⟦{n}⟧ a_i", "^{n}"),
        (r"s = \int_0⟦{\infty}⟧ f(u) du", r"^{\infty}"),
        (r"s = \lim⟦{n \to \infty}⟧ a_n", r"_{n \to \infty}"),
        (r"v = \max⟦{a}⟧ Q(s, a)", "_{a}"),
    ],
    "range": [
        r"s = \sum_{i=⟦i⟧}^n a_i",
        r"s = \prod_{⟦2⟧=1}^n a_i",
        (r"s = \sum_{k=⟦o⟧}^n a_k", "0"),
        (r"s = \sum_{k⟦-⟧1}^n a_k", "="),
        r"s = \sum_{n=1}^⟦n⟧ a_n",
        r"s = \sum_{j=1}^{⟦n_j⟧} a_j",
        r"s = \sum^{⟦i=1⟧}_n a_i",
        r"m = \frac{1}{N} \sum_{i=1}^⟦n⟧ a_i",
        (r"\int_{⟦\infty⟧}^{\infty} f(x) dx = 1", r"-\infty"),
        r"M(r) = \int_0^{⟦s⟧} f(s) ds",
        (r"x \in (⟦\infty⟧, 0]", r"-\infty"),
        r"0 ⟦< x >⟧ 1",
        r"⟦1 < p < 0⟧",
    ],
    "binder": [
        (r"s = \sum_{⟦i⟧=1}^n a_j b_j", "j"),
        (r"s_j = \sum_{⟦l⟧ \ne j} a_k", "k"),
        r"y_t = \sum_{⟦i⟧=1}^p a_p y_{t-p}",
        r"q = \sum_{i=1}^n \sum_{⟦j⟧=1}^n a_i b_i",
        (r"c = \lim_{⟦m⟧ \to \infty} a_n", "n"),
        (HABITS + r"$$c = \lim_{⟦h⟧ \to 0} \frac{\sin t}{t}$$", "t"),
        (HABITS + r"$$c = \int_0^1 f(x) d⟦y⟧$$", "x"),
        HABITS + r"$$c = ⟦\int⟧ x f(x)$$",
        r"g(x) = \int f(x, y) d⟦x⟧",
        r"y_i = \sum_{⟦i⟧=1}^n a_{ij}",
        r"s = \sum_{i=1}^n \sum_{⟦i⟧=1}^m a_{ij}",
        r"s = \int_0^1 \int_0^2 f(x, y) dx d⟦x⟧",
        r"m = \frac{\sum_i w_i x_i}{w_⟦i⟧}",
        r"\int_0^a \cos u \, du = \sin ⟦u⟧",
        r"P(x < a) = \int_0^a e^{-x} dx = 1 - e^{-⟦x⟧}",
        r"\lim_{n \to \infty} (1 + a/n)^n = e^⟦n⟧",
    ],
    "derivative": [
        r"g = \frac{\partial L}{⟦w_k⟧}",
        r"g = \frac{⟦(a + w)^2⟧}{\partial w}",
        r"g = \frac{\partial L}{⟦d⟧ w}",
        r"g = ⟦\frac{d^2 y}{dx}⟧",
        r"g = ⟦\frac{\partial f}{\partial x \partial y}⟧",
        r"\frac{dz}{dx} = \frac{dz}{du} \frac{du}{d⟦y⟧}",
    ],
    "balance": [
        (r"\sum_i (a_i + b_i) c_i = \sum_i a_i c_i + \sum_i b_i c_⟦j⟧", "i"),
        (r"w_{ik} = a_i b_⟦j⟧", "k"),
        r"Let $k \ge 0$. Then $f(k) = e^{-a} a^⟦x⟧ / x!$.",
        r"K(x, z) = (x ⟦y⟧ + 1)^2",
        r"f(u, a) = a e^{-a u} + ⟦x⟧",
        r"x_j \ge 0 \quad \text{for } ⟦i⟧ = 1, \dots, n",
        r"We need $a_j > b_j$ for $⟦i⟧ = 1, \dots, n$.",
    ],
    "idle": [
        r"f'(a) = \lim_{x \to a} \frac{f(x) - ⟦f(x)⟧}{x - a}",
        r"D_i = u_{i+1} - 2 u_i + ⟦u_{i+1}⟧",
        r"r(x) = \log \frac{p(x)}{⟦p(x)⟧}",
        r"u(a, b) = ⟦u(a, b)⟧",
        r"s = \sum_{i \ne ⟦i⟧} a_i",
        r"w = p(a \mid b, ⟦a⟧)",
    ],
    "shape": [
        r"Let $\mathbf{u}^T \mathbf{v} = 0$. Then $c = 2 ⟦\mathbf{v}⟧ \mathbf{u}$.",
        r"g = x^T y + \|x^T + ⟦y⟧\|",
        r"x^T (A + B) x = x^T A x + ⟦x⟧ B x",
        r"Let $A \in \mathbb{R}^{n \times m}$ and $B \in \mathbb{R}^{n \times k}$. So $C = A ⟦B⟧$.",
        r"y = \begin{pmatrix} 1 & 2 \end{pmatrix} ⟦\begin{pmatrix} 3 & 4 \end{pmatrix}⟧",
        r"A = \begin{pmatrix} 1 & 0 & 0 \\ ⟦0 & 1⟧ \\ 0 & 0 & 1 \end{pmatrix}",
    ],
}
CASES = [
    (kind, *(slip if isinstance(slip, tuple) else (slip, None)))
    for kind, slips in SLIPS.items()
    for slip in slips
]

RIGHT = [
    r"x \in [a, b) \cup (c, d]",
    r"x \in ]a, b[",
    r"p(x \in ]0, 1[) = 1",
    r"x \in \langle 0, 1) \cup (2, 3 \rangle",
    r"n = \lfloor x \rceil",
    r"F_{ab} = \partial_{[a} A_{b]} + S_{(a} T_{b)}",
    r"y = \underbrace{(a + b}_{c} + d)",
    r"y = \mathbf{f(x}) + \textcolor{red}{(a} + b)",
    r"w = P(D \mid T +) + F(x_0 +)",
    r"e^+e^- \to e^-p",
    r"x = \int_0^t v \, dt",
    r"Z = \sum_s e^{-E_n}",
    r"2 \pi i \sum_i r_i = 4 \pi i",
    r"\lim_{\beta \to 0} p_i = 1/n",
    HABITS + r"Let $\dot x = v$. Then $$S = \int_0^1 V(x) dt$$",
    r"G = r_0 + g r_1 + g^T r_T",
    r"D = \frac{m}{\partial^2}",
    r"f(z) = x^2 - y^2",
    r"a(t) = -k x",
    r"L(\theta) = (y - m)^2",
    r"\mathsf{v}_i = \mathrm{v}_i",
    r"(u + c v)^T w = u^T w + c v^T w",
    r"Let $\mathbf{a}_1^T \mathbf{a}_2 = 0$ and $A = (\mathbf{a}_1 \; \mathbf{a}_2)$.",
    r"x \in [0, +\infty[",
    r"|\psi\rangle = a |0\rangle + b |1\rangle",
    r"m = \langle x, y >",
    r"a &= \left( b + c \right. \\ &\quad \left. + d \right)",
    r"f = \left\{ \begin{array}{ll} 1 & x > 0 \\ 0 & x \le 0 \end{array} \right.",
    r"f = \{ \begin{array}{ll} 1 & x > 0 \\ 0 & x \le 0 \end{array}",
    r"\left. \frac{df}{dx} \right|_{x=0} = \left. x^2 \right]_0^1",
    r"a) \quad y = x",
    r"The pair $(a$ and $b)$ is ordered.",
    r"It is small (at most $a + b)$.",
    r"A string of $($ and $)$ is balanced.",
    r"y = \open a + b)",
    r"D(p \| q) = \|p\|^2 + p(a | b)",
    r"w = P(a |X| > b) + p(|x|) + p(a \mid b, c)",
    r"y = a + -b - - c",
    r"g = f(0+) + f(x + \cdot)",
    r"y = \sin^23 + \log_28 + \int_0^12x dx + 2^23^2",
    r"y = \max{a} + \sum_{i=1}^n{a_i} + \int_D{f}",
    r"F(x) = \int_0^x f(x) dx",
    r"m = \int_V \rho \, dV + \int_y p(y) dy",
    r"0 < x < 1, \quad 1 \ge p \ge 0, \quad -\infty < y < \infty",
    r"\sum_{i=1}^n c = n c",
    r"\sum_{i=1}^n a_j = n a_j",
    r"S = \sum_{i=1}^k \sum_{j=1}^{n_i} (m_i - m)^2",
    r"\sum_i (a_i + b_j) = \sum_i a_i + \sum_i b_j",
    r"s = \sum_i a_i + b_i",
    r"s = \sum_{i < j} a_{ij} + \sum_{x_k} p(x_k) + \sum y_l",
    r"b_i = \sum_{i \ne j} a_{ij}",
    r"\sum_j a_{ij} x_j = 0",
    r"\frac{1}{n} \sum_{i=1}^n E[X_i] = E[X_i]",
    r"\int_0^1 x \, dx = \left[ \frac{x^2}{2} \right]_0^1 = \frac{x^2}{2} \Big|_0^1",
    r"\int x \, dx = \frac{x^2}{2} + C",
    r"\int_a^b f(x) dx \approx \sum_i f(x_i) \Delta x",
    r"\int_0^\infty f(t) e^{-s t} dt = L[f(t)]",
    HABITS + r"$$m = \iint_D f(x, y) dA + \int_C f(x, y) ds + \int f(x) dF(x) + \int_M \omega$$",
    r"p(y) = \int p(y \mid x) p(x) dx",
    r"\hat\theta = \arg\max_\theta p(x, \theta)",
    r"A = (a_{ij}), \quad S = \{x_i : i \in I\}",
    r"T_{ij} = B_i B_j - B_k B_k \delta_{ij}",
    r"p(x_i \mid x_j) = p(x_i)",
    r"y_i = W_{in} x_i + b_i",
    r"a_i = b_i, \quad c = d, \quad i = 1, \dots, n",
    r"f(x) = \frac{1}{b - a}",
    r"h(a) = h(b)",
    r"Let $y = 2x$. Then $f(x) = y^2 + y$.",
    r"\frac{\partial l}{\partial \sigma^2} = \frac{\partial^2 f}{\partial x \partial y}",
    r"n = \frac{dN}{dx dy} + \frac{\partial f / \partial x}{g} + \frac{d}{2}",
    r"\frac{dz}{dx} = \frac{du}{dx} \frac{dz}{du}",
    r"\frac{dy}{dx} = \frac{dy}{dt} \frac{dt}{dx}",
    r"m = E(X) - \mu = E(X) - E(X) = 0",
    r"I = \int f(x) \frac{q(x)}{q(x)} dx",
    r"f: \mathbb{R}^n \to \mathbb{R}^n",
    r"q = x^T A x + x^T y \, y^T x",
    r"(x - m)^T S^{-1} (x - m) = x^T S^{-1} x - 2 m^T S^{-1} x + m^T S^{-1} m",
    r"P = x x^T y + y^T y \, x",
    r"A = \begin{pmatrix} 1 & \cdots & 0 \\ & \ddots \\ 0 & \cdots & 1 \end{pmatrix}",
    r"Let $W \in \mathbb{R}^{n \times m}$ and $x \in \mathbb{R}^n$. Then $y = x W$.",
]


@pytest.mark.parametrize(("kind", "marked", "replacement"), CASES)
def test_a_slip_is_underlined(kind, marked, replacement):
    part = marked.partition("⟦")[2].partition("⟧")[0]
    assert found(marked.replace("⟦", "").replace("⟧", "")) == [(kind, part, replacement)]


@pytest.mark.parametrize("text", RIGHT)
def test_a_right_formula_raises_nothing(text):
    assert found(text) == []


def test_every_kind_is_listed_and_tested():
    assert [kind.name for kind in KINDS] == list(SLIPS)


def test_a_reason_is_in_the_authors_letters():
    (doubt,) = doubts(r"$$s = \prod_{\ell=1}^n a_k$$")
    assert doubt.reason == r"this product is over \ell, which it never uses, and k is free"


def test_a_display_goes_on_from_the_one_before():
    last = "\n\n$$= \\sum_i b_i a_j$$"
    assert found(r"$$s = \sum_i a_i b_i$$" + last) == [("balance", "j", "i")]
    assert found(r"$$s_j = a_j \sum_i a_i b_i$$" + last) == []


def test_a_torn_script_closes_no_bracket_of_the_formula_before():
    kinds = [kind for kind, *_ in found("Let $y = (1 + x$ and $z = e^(-x)$.")]
    assert kinds == ["brackets", "script"]


def test_a_formula_with_an_unreadable_part_is_looked_at():
    assert found(r"\foo{x} = \sum_{i=1}^n a_j") == [("binder", "i", "j")]


def nested(rng, depth):
    if not depth:
        return rng.choice("abc2")
    opening, closing = rng.choice([("(", ")"), ("[", "]"), (r"\{", r"\}")])
    return f"g {opening} {nested(rng, depth - 1)} + {nested(rng, rng.randrange(depth))} {closing}"


@pytest.mark.parametrize("seed", range(trials(30)))
def test_any_one_lost_bracket_is_noticed(seed):
    rng = random.Random(seed)
    words = f"w = {nested(rng, 3)}".split()
    assert "brackets" not in [kind for kind, *_ in found(" ".join(words))]
    del words[rng.choice([k for k, word in enumerate(words) if word[-1] in "()[]{}"])]
    assert "brackets" in [kind for kind, *_ in found(" ".join(words))]


@pytest.mark.parametrize("seed", range(trials(5)))
def test_scrambled_formulas_give_spans_within_the_formula(seed):
    rng = random.Random(seed)
    texts = [text for text in (*RIGHT, *(case[1] for case in CASES)) if "$" not in text]
    formulas = []
    for text in texts:
        words = text.replace("⟦", "").replace("⟧", "").split()
        words[rng.randrange(len(words))] = rng.choice(["", *rng.choice(texts).split()])
        formulas.append(f"$${' '.join(words)}$$")
    spans = [(d.span, d.passage.formula.text) for d in doubts("\n\n".join(formulas))]
    assert spans
    assert all(0 <= start <= end <= len(text) for (start, end), text in spans)


@pytest.mark.parametrize("part", [r"\sum_i a_j", r"\int f(x)", "(a +", "x_j y", "a_j = "])
def test_a_long_formula_is_quick(part):
    memory = remembered(parse_document(f"$$y = {f'{part} + ' * 300} 1$$", "markdown", "notes.md"))
    start = time.process_time()
    list(suspicions(memory))
    assert time.process_time() - start < 2
