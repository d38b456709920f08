"""Notation with a meaning of its own is checked: each true claim here has a false twin."""

import pytest

from symbolic import verify
from symbolic.documents import parse_document
from symbolic.notes.proofread import check_document

# A claim, with its true and its false ending, and then any definitions.
TWINS = r"""
17 \equiv  ::  2 \pmod 5  ::  3 \pmod 5
3 \cdot 4 = 12 =  ::  2 \mod 5  ::  1 \mod 5
12 =  ::  2 \bmod 5  ::  17 \bmod 5
n^3 \equiv n \quad  ::  (\text{mod } 6)  ::  (\text{mod } 4)
(a + n)^2 \equiv  ::  a^2 \pmod{n}  ::  a \pmod{n}
7 \not\equiv  ::  2 \pmod 4  ::  3 \pmod 4
1 \text{ km} =  ::  1000 \text{ m}  ::  100 \text{ m}
36\,\mathrm{km/h} =  ::  10\,\mathrm{m\,s^{-1}}  ::  36\,\mathrm{m\,s^{-1}}
2\,\mathrm{kg} \cdot 3\,\mathrm{m}/\mathrm{s}^2 =  ::  6\,{\rm N}  ::  6\,{\rm kN}
3\,\mathrm{m} \times 2\,\mathrm{m} =  ::  6\,\mathrm{m}^2  ::  6\,\mathrm{m}
1\,\mathrm{km} + 200\,\mathrm{m} =  ::  \SI{1.2}{\kilo\metre}  ::  \SI{201}{\kilo\metre}
\sqrt{9\,\mathrm{m}^2} =  ::  300\,\mathrm{cm}  ::  30\,\mathrm{cm}
1000 \times 0.811 =  ::  811 \mathrm{bit}/\mathrm{symbol}  ::  81 \mathrm{bit}/\mathrm{symbol}
\log_2 8 =  ::  3 bits  ::  4 bits
d/t =  ::  1.5 \text{ km/h}  ::  1.5 \text{ m/s}  ::  d = 3 \text{ km}  ::  t = 120 \text{ minutes}
\mathrm{A} + \mathrm{A} =  ::  2\mathrm{A}  ::  3\mathrm{A}
\|x + y\|_A^2 = \|x\|_A^2 + \|y\|_A^2 +  ::  2 x^\top A y  ::  x^\top A y
\|x\|_{\Sigma^{-1}} =  ::  \sqrt{x^\top \Sigma^{-1} x}  ::  x^\top \Sigma^{-1} x
\langle x, y \rangle_A =  ::  y^\top A x  ::  x^\top y
\pi =  ::  3.14159\ldots  ::  3.14259\ldots
0.999\ldots =  ::  1  ::  0.9
\frac17 =  ::  0.\dot{1}4285\dot{7}  ::  0.1\dot{4}
\lg 1024 - \lg 2 =  ::  9  ::  8
\lg 4 + \lg 25 =  ::  2  ::  3
1010_2 + 1_2 =  ::  1011_2  ::  1111_2
\sum_{k = 1, 3, 5, \dots} k^{-2} =  ::  \pi^2/8  ::  \pi^2/6
\min_{j = 2, 3} j^2 =  ::  4  ::  9
\langle 1, 0, 0 \rangle \times \langle 0, 1, 0 \rangle =  ::  (0, 0, 1)  ::  (0, 0, -1)
\langle 1, 2 \rangle \cdot \langle 3, 4 \rangle =  ::  11  ::  24
\begin{vmatrix} a_1 & & \\ & \ddots & \\ & & a_n \end{vmatrix} =  ::  \prod_{i=1}^n a_i  ::  \sum_{i=1}^n a_i
\operatorname{tr} \pmatrix{a_{11} & \cdots & a_{1n} \cr \vdots & \ddots & \vdots \cr a_{n1} & \cdots & a_{nn}} =  ::  \sum_{i=1}^n a_{ii}  ::  \sum_{i=1}^n a_{i1}
\pmatrix{x_1 & \cdots & x_n} \pmatrix{y_1 \cr \vdots \cr y_n} =  ::  \sum_{i=1}^n x_i y_i  ::  \sum_{i=1}^n x_i
\int 2x \cos(x^2)\,dx =  ::  \int \cos u\,du = \sin u + C  ::  2 \int \cos u\,du  ::  u = x^2
\int \frac{x\,dx}{1 + x^2} =  ::  \frac12 \ln(1 + x^2) + C  ::  \ln(1 + x^2) + C
E_q[(X + Y)^2] = E_q(X^2) + E_q(Y^2) +  ::  2 E_q[XY]  ::  2 E_q[X] E_q[Y]
e^{\Delta t} = 1 +  ::  \Delta t + \mathrm{o}(\Delta t)  ::  2 \Delta t + \mathrm{o}(\Delta t), \Delta t \to 0
\frac{d}{d \ln x} x^2 =  ::  2x^2  ::  2x
\int 2(x + 1)\,dx = (x + 1)^2 + C_1 =  ::  x^2 + 2x + C_2  ::  x^2 + x + C_2
\int (\sin^2 x  ::  + \cos^2 x - 1)\,dx = C  ::  + \cos^2 x)\,dx = C
\int \frac{dx}{1 + x^2} =  ::  C  ::  2C  ::  C = \pi
\int \sin^2 x\,dx =  ::  \int \frac{1 - \cos 2x}{2}\,dx  ::  \int \frac{1 + \cos 2x}{2}\,dx
\int \sqrt{1 - x^2}\,dx =  ::  \int \cos^2 t\,dt  ::  \int \cos t\,dt  ::  x = \sin t
\int \frac{dx}{1 + \sqrt x} =  ::  \int \frac{2u\,du}{1 + u}  ::  \int \frac{du/2}{1 + u}  ::  x = u^2
\int 2x \cos(x^2)\,dx =  ::  \int \cos u\,du \Big|_{u = x^2}  ::  \int \sin u\,du \Big|_{u = x^2}
\int_{-\infty}^\infty \frac{dk}{2\pi} e^{-k^2} =  ::  \frac{1}{2\sqrt\pi}  ::  \frac{1}{\sqrt\pi}
17 \equiv_5  ::  2  ::  3
17 \equiv  ::  2 \ (5)  ::  3 \ (5)
17 =  ::  2 \text{ (mod 5)}  ::  3 \text{ modulo } 5
3 \cdot 4 =  ::  2, \quad 2 \cdot 3 = 1 \pmod 5  ::  3, \quad 2 \cdot 3 = 1 \pmod 5
x + 1 \equiv  ::  x \pmod 1  ::  2x \pmod 1
\$1,000 \times 1.05 =  ::  \$1,050  ::  \$1,150
\ln 2 - 0.594 =  ::  0.099\ldots  ::  0.089\ldots
\sin 0 = 0 \ \cos 0 =  ::  1  ::  2
\sin 0 = 0 ~~~ -\cos 0 =  ::  -1  ::  1
"""  # noqa: E501

UNDECIDED = r"""
a^p \equiv a \pmod p
3^{-1} \equiv 5 \pmod 7
1\,\mathrm{eV} = 11600\,\mathrm{K}
1 \text{ kB} = 1024 \text{ bytes}
20^\circ\mathrm{C} = 293\,\mathrm{K}
\lg 2 = 1
\pi(0) = 1
\|f\|_H^2 = 1
E_q[\log Z] = \log Z
E_X[XY] = Y E_X[X]
9.8 \times 2 = 19.6~m/s
2 \times 1500 = 3 \text{ km}
\log 2 = 1 \text{ bit}
1 \text{ Hz} = 2\pi \text{ rad/s}
2 o_p(1) = o_p(1)
\frac13 \le 0.333\ldots
\frac13 \ne 0.333\ldots
\|x\|_W^2 = \|Wx\|^2
\|x\|_w^2 = \sum_i w_i x_i^2
[A, B] = AB - BA
\cancelto{0}{x} + y = y
(a + b)^2 = (a + b) ~~ (a + b) = a^2 + 2ab + b^2
\det \pmatrix{a_1 & \dots & \dots \cr \vdots & \ddots & \vdots \cr \dots & \dots & a_n} = \prod_i a_i
"""  # noqa: E501


@pytest.mark.parametrize("row", TWINS.strip().splitlines())
def test_the_true_claim_holds_and_its_twin_is_refuted(row):
    start, true, false, *let = row.split("  ::  ")
    assert verify(f"{start} {true}", let=let).status in ("proved", "agrees")
    assert verify(f"{start} {false}", let=let).status == "refuted"


@pytest.mark.parametrize("claim", UNDECIDED.strip().splitlines())
def test_what_rests_on_an_unknown_convention_is_unchecked(claim):
    assert verify(claim).status == "unchecked"


REST = r"1 - \sum_{k=1}^{K-1} m_k"


def verdicts(notes):
    findings = check_document(parse_document(notes))
    return ["doubted" if found.doubt else str(found.verdict) for found in findings if found.verdict]


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        (r"$$C = 1000 \times 0.811 = 811 \mathrm{bit} / \mathrm{s}$$", ["proved"]),
        (r"$$2 \text{ h} + 30 \text{ min} = 2.5 \text{ h}$$", ["proved"]),
        (r"$$2 \text{ h} + 30 \text{ min} = 2.3 \text{ h}$$", ["refuted"]),
        (r"$$3 \cdot 4 = 12 = 2 \mod 5$$", ["proved", "proved"]),
        (r"$$2^{10} \equiv 3 \pmod 7$$", ["refuted"]),
        (
            r"Let $u = e^x$. $$\int \frac{e^x dx}{e^{2x} + 1} = \int \frac{du}{u^2 + 1}$$",
            ["proved"],
        ),
        (r"$$\int \frac{e^x dx}{e^{2x} + 1} = \int \frac{du}{u^2 + 1}$$", ["unchecked"]),
        (r"$$1 \text{ m}^2 = 100 \text{ cm}^2$$", ["refuted"]),
        (r"Let $x = \tan t$. $$\int \frac{dx}{\sqrt{1 + x^2}} = \int \sec t \, dt$$", ["proved"]),
        (r"Let $x = \tan t$. $$\int \frac{dx}{\sqrt{1 + x^2}} = \int \tan t \, dt$$", ["doubted"]),
        (r"$$\int 2(x + 1) dx = (x + 1)^2 + C_1 = x^2 + 2x + C_2$$", ["proved", "proved"]),
        (r"$$y = (a + b)^2 = (a + b) \quad (a + b) = a^2 + 2ab + b^2$$", []),
        (r"$$y = \sum_{ij} (\mathbf{M}^\top)_{ij} (\mathbf{M})_{ji} = \sum_{ij} M_{ji}^2$$", []),
        (r"$$\pmatrix{1 & 1 \cr 0 & 1} \pmatrix{1 \cr 1} = \pmatrix{0 \cr 1}$$", []),
        (r"For tiny $h$ we get $$y = (1 + h)^2 = 1 + 2h.$$", []),
        (r"For naive Bayes we get $$y = (a + b)^2 = a^2 - 2ab + b^2.$$", ["refuted"]),
        (r"Take $p > 0$, $p(0) = 1/2$. Or $p(-1) = p(0) = p(1) = 1/3$.", []),
        (r"That is a fraction $\pi = 0.48/10 = 0.048$.", []),
        (r"We find qnorm$(1 - 0.01/2) \approx 2.58$.", []),
        (r"By convolution, $$y = t * t = t^3/6.$$", []),
        (r"$$y = \int_0^1 x e^x dx = \text{(by parts)} = 1$$", []),
        (r"Expanding, $$(1 + r) u_i^{n+1} - u_{i-1}^{n+1} = u_i^n + r(u_i^n - u_{i-1}^n)$$", []),
        (r"$$H(\infty) - H(-\infty) = 1$$", []),
        (r"Set $\pi(0) = 1$.", []),
        (r"Of the masses $\pi(i)$, $$\pi(2) 0.25 = \pi(3) 0.25$$", []),
        (r"$$m = E((Y - b)^2) = E(Y^2) - 2bE(Y) + b^2$$ $$c = E((X - E(X)) Y$$", ["proved"]),
        (r"$D := x_1 - x_2$, $s D := x_{s(1)} - x_{s(2)}$. So $s D = \mathrm{sgn}(s) D$.", []),
        (rf"$$y = \log({REST}) + 1 = \log m_K + 1 \text{{, where }} m_K := {REST}$$", []),
        (r"$A^T$, $B^T$, $C^T$. Let $B, D$ be matrices. $$(B + D) B' = B B' + D B'$$", ["proved"]),
    ],
)
def test_notes_are_read_with_these_meanings(notes, expected):
    assert [v for v in verdicts(notes) if expected or v == "refuted"] == expected


def test_the_latest_value_of_a_name_is_tried_first_even_if_it_had_it_before():
    values = (r"\cos x", r"\sin x", r"\tan x", r"\sec x", "e^x", r"\cos x")
    sections = "".join(f"# Part\n\nLet $u = {value}$.\n\n" for value in values)
    assert verdicts(sections + r"Then $y = 1 - \cos^2 x = 1 - u^2$.") == ["proved"]


def test_a_formula_given_again_with_new_inputs_is_another_model():
    notes = r"""**Proof.** Let $c = s + m$. We have $$b = c + \frac12 (y^2 + k m^2).$$
    Let $c = s$. We have $$b = c + \frac12 (y^2).$$"""
    assert "refuted" not in verdicts(notes)
    assert "doubted" in verdicts(
        notes.replace("Let $c = s$.", "").replace("(y^2)", "(y^2 - k m^2)")
    )
