"""What each piece of notation is read as, and what is refused."""

import pytest

from symbolic.notation import Context, other_contexts, parse, readings
from symbolic.terms import LimitError, Number, Symbol, UnreadableError, op_of


def outline(term):
    if isinstance(term, Symbol | Number):
        return term.name if isinstance(term, Symbol) else str(term.value)
    return f"{op_of(term) or 'call'}({' '.join(map(outline, term.args))})"


def table(rows):
    return [
        tuple(cell.strip() for cell in row.split("  ::  ")) for row in rows.strip().splitlines()
    ]


MEANINGS = r"""
a - b + c  ::  add(a neg(b) c)
-ab^2  ::  neg(mul(a pow(b 2)))
\tfrac12 x  ::  mul(div(1 2) x)
a/bc  ::  div(a mul(b c))
1/2\,x  ::  mul(div(1 2) x)
0.25  ::  1/4
1.5e-3  ::  3/2000
2e-1  ::  add(mul(2 e()) neg(1))
5\%  ::  div(5 100)
(2n-1)!!  ::  double_factorial(add(mul(2 n) neg(1)))
\sqrt[3]{x}  ::  root(x 3)
{n \choose k}  ::  binomial(n k)
a b \bmod 4  ::  mod(mul(a b) 4)
||a| - |b||  ::  abs(add(abs(a) neg(abs(b))))
||x||  ::  norm(x)
|a||b|  ::  mul(abs(a) abs(b))
\cosh\beta h  ::  cosh(mul(\beta h))
\sin x \cos x  ::  mul(sin(x) cos(x))
\cosh K\,(1 + s)  ::  mul(cosh(K) add(1 s))
\sin^2 x  ::  pow(sin(x) 2)
\sin^{-1} x  ::  arcsin(x)
\log_2 x  ::  log_base(x 2)
\ln(1-p)^n  ::  log(pow(add(1 neg(p)) n))
\psi^{(m)}(z)  ::  polygamma(m z)
\mathrm{B}(a, b)  ::  beta(a b)
f(x + 1)  ::  call(f add(x 1))
n(n + 1)  ::  mul(n add(n 1))
p(1 - p)  ::  mul(p add(1 neg(p)))
k(x, y)  ::  call(k x y)
\pi(x)  ::  call(\pi x)
x_1  ::  index(x 1)
a_{ij}  ::  index(a i j)
x_{t+1}  ::  index(x add(t 1))
k_B T  ::  mul(k_{B} T)
x^{(i)}  ::  index(x^{(\cdot)} i)
\sum_c y_c  ::  sum(c index(y c))
\delta_{ij}  ::  indicator(=(i j))
\sum_{i=1}^n a_i + b  ::  add(sum(i index(a i) 1 n) b)
\sum_i a_i + b_i  ::  sum(i add(index(a i) index(b i)))
\prod_i a_i \prod_j b_j  ::  mul(product(i index(a i)) product(j index(b j)))
\sum_{j \ne i} j  ::  sum(j mul(indicator(!=(j i)) j))
\sum_{1 \le i < j \le n} ij  ::  sum(i sum(j mul(i j) add(i 1) n) 1 n)
\lim_{x \to 0^+} x  ::  limit_above(x x 0)
\arg\min_{x > 0} x  ::  argmin(x x open(0 infinity()))
\int_0^1 x + 1 \, dx  ::  integral(x add(x 1) 0 1)
\int_0^1 (a + d x)\,dx  ::  integral(x add(a mul(d x)) 0 1)
\frac{\partial^2 u}{\partial x \partial y}  ::  derivative(derivative(u y 1) x 1)
f'(0)  ::  at(t derivative(call(f t) t 1) 0)
[x^2]_0^1  ::  add(at(x pow(x 2) 1) neg(at(x pow(x 2) 0)))
\nabla^2_x x^\top x  ::  derivative(mul(transpose(x) x) x 2)
A^{-T}  ::  pow(transpose(A) neg(1))
\mathbf{x} \cdot \mathbf{y}  ::  inner(\mathbf{x} \mathbf{y})
\begin{vmatrix} a & b \\ c & d \end{vmatrix}  ::  det(matrix(tuple(a b) tuple(c d)))
\begin{cases} x & x > 0 \\ 0, & \text{otherwise.} \end{cases}  ::  cases(x >(x 0) 0 true())
E[X | Y]  ::  expectation(X given(Y))
E(n + 1)  ::  mul(E add(n 1))
P(|X| > a \mid \bar A)  ::  probability(>(abs(X) a) given(complement(A)))
p(x, y | z)  ::  density(x y given(z))
I(X; Y, Z | W)  ::  information(X tuple(Y Z) given(W))
H(f(X))  ::  entropy(call(f X))
D_{KL}(q || p)  ::  kl(q p)
\mathcal{N}(x; 0, 1)  ::  pdf(x law(normal 0 1))
X \sim \mathrm{Gam}(a, b)  ::  sim(X law(gamma a b))
X \perp\!\!\!\perp Y \mid Z  ::  independent(X Y given(Z))
X \perp Y, V \mid Z, W  ::  independent(X tuple(Y V) given(Z W))
A \subseteq B  ::  =(difference(A B) set())
x + O(x^2) + \text{const}  ::  add(x big_o(pow(x 2)) constant())
0 < p \le 1  ::  and(<(0 p) <=(p 1))
x, y \in (0, 1]  ::  and(in(x left_open(0 1)) in(y left_open(0 1)))
i = 1, \ldots, n  ::  in(i range(1 n))
\forall i: x_i > 0  ::  >(index(x i) 0)
A \in \R^{n \times m}  ::  in(A arrays(reals() n m))
\operatorname{arcsec} x + \cot^{-1} x  ::  add(arcsec(x) arccot(x))
\operatorname{erf}^{-1}(p)  ::  erfinv(p)
\{x\}  ::  set(x)
\mathbf{1}\{A\}  ::  indicator(A)
a_{12}  ::  index(a 1 2)
\Sigma^{21} A^{12}  ::  mul(\Sigma^{21} pow(A 12))
\sup_{x < 1} x  ::  maximum(x x open(neg(infinity()) 1))
\mathbf{x} \cdot \mathbf{y} \, \mathbf{z}  ::  mul(inner(\mathbf{x} \mathbf{y}) \mathbf{z})
(\vec x + \vec y) \cdot A \vec z  ::  inner(add(\vec{x} \vec{y}) mul(A \vec{z}))
n \text{ even}  ::  =(mod(n 2) 0)
"""

ALIKE = r"""
\bar x  ::  \overline{x}
\mathbf{\hat x}  ::  \hat{\bm x}
x_{max}  ::  x_\text{max}
θ² ≤ −√x·π  ::  \theta^2 \le -\sqrt{x}\pi
x₁ + ½  ::  x_1 + \frac{1}{2}
1{,}826{,}213  ::  1826213
1,826,213  ::  1826213
\Bigl( a \Bigr) \left[ b \right]  ::  a b
\left( a + \right. \\ & \left. b \right) c  ::  (a + b) c
\underbrace{a + b}_{\text{mean}} + {\color{red} c}  ::  (a + b) + c
\operatorname{atan}\!\left({z}^{2}\right)  ::  \arctan z^2
\int_0^1 dx \, x^2  ::  \int_0^1 x^2 \mathrm{d}x
\int \frac{dx}{x}  ::  \int \frac{1}{x} dx
\int_1^2 dx/x  ::  \int_1^2 \frac{1}{x} dx
\int_0^1{x dx}  ::  \int_0^1 x \, dx
C_n^k  ::  \binom{n}{k}
A \in \mathbb{S}^n_{++}  ::  A \in \R^{n \times n}, A \succ 0
\theta_{ML}  ::  \theta_\mathrm{ML}
\operatorname{E} X \operatorname{E} Y  ::  E[X] E[Y]
\frac{d(d+1)}{d(d-1)}  ::  (d \cdot (d+1)) / (d \cdot (d-1))
\int_0^1 d r^{d-1} dr  ::  \int_0^1 d \cdot r^{d-1} \, dr
dy/dx  ::  \frac{d}{dx} y
Var(X)  ::  \mathbb{V}[X]
1 + 2 + \dots + n  ::  \sum_{i=1}^n i
1 + 3 + \cdots + (2n-1)  ::  \sum_{i=1}^n (2i - 1)
1 + x + \dots + x^{n-1}  ::  \sum_{i=1}^n x^{i-1}
b + x_1 + \dots + x_N  ::  b + \sum_{i=1}^N x_i
\binom{n}{0} + \dots + \binom{n}{n}  ::  \sum_{i=0}^n \binom{n}{i}
n(n-1) \cdots 2 \cdot 1  ::  \prod_{i=1}^n i
1 - x + x^2 - \cdots  ::  \sum_{i=0}^\infty (-1)^i x^i
2 + 4 + \dots + 100  ::  \sum_{i=0}^{49} (2 + 2i)
x_1, \dots, x_n > 0  ::  x_i > 0
\mathbb{V}ar[X] + \mathbb{C}ov(X, Y)  ::  \operatorname{Var}(X) + \operatorname{Cov}(X, Y)
Beta(t \mid a, b)  ::  \mathrm{Beta}(t \mid a, b)
MSE + 1  ::  \mathrm{MSE} + 1
x{^\mathsf{T}} y  ::  x^\top y
\mathbb{E}{X + Y}  ::  \mathbb{E}[X + Y]
\|A\|_{\mathrm{Fro}}  ::  \|A\|_F
x - x^3/3 + \dots  ::  x - x^3/3 + o(x^3)
\nabla f(x, y)  ::  (\partial_x f(x, y), \partial_y f(x, y))
\left. \frac{\partial F}{\partial V} \right|_{T,N}  ::  (\partial F / \partial V)_{T N}
2e3 + 1E-3 + 1.5e+3  ::  2000 + 0.001 + 1500
n != 0  ::  n \ne 0
\lim_{x -> 0} x  ::  \lim_{x \to 0} x
√16 \sin 30°  ::  \sqrt{16} \sin 30^\circ
nlogn + sec(x) + log2(8)  ::  n \log n + \sec x + \log_2 8
0.\bar{3} + 0.1\overline{6}  ::  1/3 + 1/6
\max_{1 \le i \le n} x_i  ::  \max(x_1, \dots, x_n)
2sinxcosx  ::  2 \sin x \cos x
cost  ::  c o s t
7 \text{ mod } 3  ::  7 \bmod 3
\Sigma_{k=1}^n k  ::  \sum_{k=1}^n k
\sum_{1 \le i, j \le n} ij  ::  \sum_{i=1}^n \sum_{j=1}^n ij
\binom{n}{a, b, c}  ::  \frac{n!}{a! b! c!}
{n \choose {y_1, \ldots, y_k}}  ::  n! / \prod_{i=1}^k y_i!
\begin{bmatrix} a_1 \\ \vdots \\ a_n \end{bmatrix}  ::  (a_1, \dots, a_n)
A \vec{0}  ::  A \mathbf{0}
\Exp_q[X]  ::  \mathbb{E}_q[X]
X \sim \Exp(1)  ::  X \sim \mathrm{Exp}(1)
\mathbb{E}(X - m)^2  ::  \mathbb{E}[(X - m)^2]
\mathbb{E}(X - m)(Y - n)  ::  \mathbb{E}[(X - m)(Y - n)]
P(\text{not } A)  ::  P(A^C)
\mathbf{A}^H  ::  \mathbf{A}^\top
x \ln x - x \Big|_1^2  ::  [x \ln x - x]_1^2
c + x \Big|_1^2 - x^2 \Big|_1^2  ::  c + [x]_1^2 - [x^2]_1^2
(x^2)_0^1  ::  [x^2]_0^1
[F(r)]_0^a  ::  F(r) \Big|_{r=0}^{r=a}
\int_0^1 \frac{dx \, x}{2}  ::  \int_0^1 \frac{x}{2} dx
x_1 + \dots + x_{12}  ::  \sum_{i=1}^{12} x_i
1 + 2 + \dots + 2n  ::  \sum_{i=1}^{2n} i
2 + 4 + \dots + 2n  ::  \sum_{i=1}^n 2i
1 - x + x^2 - \dots + x^{2n}  ::  \sum_{i=0}^{2n} (-1)^i x^i
1 - 2 + 3 - \dots + 99  ::  \sum_{i=1}^{99} (-1)^{i+1} i
1 + \frac14 + \frac19 + \dots  ::  \sum_{i=1}^\infty \frac{1}{i^2}
1 + 2 + 4 + \dots + 64  ::  \sum_{i=0}^6 2^i
1 \cdot 2 + 2 \cdot 3 + \dots + 9 \cdot 10  ::  \sum_{i=1}^9 i (i + 1)
"""

REFUSED = r"""
a + \foo  ::  \foo
a + (b  ::  (
2^10  ::  ^1
a + b +  ::  +
\frac{d^2}{dx} y  ::  \frac{d^2}{dx}
\frac{\partial f}{x}  ::  \partial
x^-1  ::  ^-
0.\hat{3}  ::  0.\hat{3}
"""


@pytest.mark.parametrize(("text", "meaning"), table(MEANINGS))
def test_notation_has_its_usual_meaning(text, meaning):
    assert outline(parse(text)) == meaning


@pytest.mark.parametrize(("text", "plain"), table(ALIKE))
def test_two_ways_of_writing_one_thing_read_alike(text, plain):
    assert parse(text) == parse(plain)


def test_case_font_accent_and_marks_make_different_names():
    names = ["x", "X", r"\mathbf{x}", r"\bar x", r"\hat x", "x'", "x^*", "x_A", r"\mathcal{X}"]
    assert len({parse(name) for name in names}) == len(names)


@pytest.mark.parametrize(("text", "place"), table(REFUSED))
def test_what_cannot_be_read_is_refused_with_its_place(text, place):
    with pytest.raises(UnreadableError) as refusal:
        parse(text)
    assert text[slice(*refusal.value.span)] == place


def test_a_non_breaking_space_is_a_space():
    assert parse("a\u00a0+\u00a0b") == parse("a + b")


def test_each_term_knows_where_it_was_typed():
    text = r"2 \left(x_i + 0.50\right)^2 - \abs{y}"
    places = {text[slice(*node.look.span)] for node in parse(text).walk()}
    assert {text, r"\left(x_i + 0.50\right)", "x_i", "0.50", r"\abs{y}"} <= places


def test_a_decimal_keeps_its_digits():
    assert parse("0.50").look.spelling == "0.50"


def test_the_context_settles_a_call_against_a_product():
    assert outline(parse("u(x + 1)", Context(functions=frozenset("u")))) == "call(u add(x 1))"
    assert outline(parse("f(x + 1)", Context(factors=frozenset("f")))) == "mul(f add(x 1))"
    assert outline(parse("e^2", Context(letters=frozenset("e")))) == "pow(e 2)"


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("a/bc", "(a/b)c"),
        (r"\log a/b", r"\log(a/b)"),
        (r"\log(x)^2", r"\log x^2"),
        (r"\sum_i a_i + b", r"\sum_i (a_i + b)"),
        (r"2\frac12", r"2 + \frac12"),
        ("5e-3", "0.005"),
        (r"\sin(n + 1)x", r"\sin((n + 1)x)"),
        (r"\prod_i a_i / 2", r"\prod_i (a_i / 2)"),
        (r"\prod_i a_i \sum_j b_j", r"(\prod_i a_i) \sum_j b_j"),
        (r"\mathbb{E}(X + Y)^2", r"\mathbb{E}[(X + Y)^2]"),
        (r"\operatorname{arccot} x", r"\arctan(1/x)"),
        ("P(A')", "P(A^c)"),
        (r"\mathbf{A}^t", r"\mathbf{A}^\top"),
        ("(a, b)", r"(a, b)^\top"),
    ],
)
def test_an_ambiguous_formula_gives_its_other_reading(text, other):
    first, *rest = readings(text)
    assert first == parse(text) != parse(other)
    assert parse(other) in rest


def test_a_plain_formula_has_one_reading():
    assert len(readings(r"\frac{a}{b} + \log(x)")) == 1
    assert other_contexts(["a + b", "2a"]) == []


TOO_MUCH = {
    "brackets": "(" * 500 + "x" + ")" * 500,
    "scripts": "x^{" * 500 + "}" * 500,
    "signs": "-" * 500 + "x",
    "roots": r"\sqrt" * 500 + " x",
    "logarithms": r"\log" * 500 + " x",
    "slashes": "x" + "/x" * 5000,
    "characters": "x+" * 30_000 + "x",
    "digits": "9" * 5000,
}


@pytest.mark.parametrize("text", TOO_MUCH.values(), ids=TOO_MUCH)
def test_input_past_a_limit_is_refused(text):
    with pytest.raises(LimitError):
        parse(text)


def test_a_condition_on_an_entry_picks_out_terms():
    assert parse(r"\sum_{i : z_i = j} y_i") == parse(r"\sum_i \mathbf{1}[z_i = j] y_i")


def test_a_sized_bracket_may_stand_in_braces():
    assert parse(r"2 \Big{(} a + b \Big{)}") == parse("2 (a + b)")
