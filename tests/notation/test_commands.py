"""The commands of TeX and its packages read as what they print."""

import pytest

from symbolic.notation import split

PRINTS = r"""
\begin{aligned}[t] a &= b \end{aligned}  ::  a = b
\begin{aligned} [t, u] &= b \end{aligned}  ::  [t, u] = b
\begin{alignedat}[b]{2} a &= b \end{alignedat}  ::  a = b
\begin{IEEEeqnarray}{rCl} a & = & b \IEEEnonumber\\ & = & c \IEEEyesnumber* \end{IEEEeqnarray}  ::  a = b = c
\begin{multlined}[t][5cm] a = b \\ + c \end{multlined}  ::  a = b + c
a &= b \displaybreak[0] \\* &= c \\[2pt] &= d \\ [1ex] &= e  ::  a = b = c = d = e
\MoveEqLeft[3] a + b \\ \Aboxed{&= c}  ::  a + b = c
\smash[b]{a^2} = \mathmakebox[2em][l]{b} \eqno(1.2)  ::  a^2 = b
a = b (\#eq:first)  ::  a = b
2a\hspace{1pt}b \kern-2pt c \mkern3mu d \hskip 1pt plus 1fil e  ::  2a\,bc\,d\,e
a = 1 \hspace{2em} b = 2 \hskip.5in c = 3  ::  a = 1, b = 2, c = 3
\cancelto{0}{x} + \textcolor[rgb]{1,0,0}{y} + \colorbox{red}{$z$}  ::  x + y + z
\frac{\splitfrac{a + b}{+ c}}{d\hfill}  ::  \frac{a + b + c}{d}
y = \begin{cases*} 1 & if $x > 0$ \\ 0 & otherwise \end{cases*}  ::  y = \begin{cases} 1 & x > 0 \\ 0 & \text{else} \end{cases}
y = \begin{dcases} 1 & (x > 0), \\ 0 & (x \le 0) \end{dcases}  ::  y = \begin{cases} 1 & x > 0 \\ 0 & x \le 0 \end{cases}
\begin{numcases}{y =} 1 & x > 0 \end{numcases}  ::  y = \begin{cases} 1 & x > 0 \end{cases}
\begin{pmatrix*}[r] 1 & 2 \end{pmatrix*} + \begin{psmallmatrix} 3 & 4 \end{psmallmatrix}  ::  \pmatrix{1 & 2} + \left[\matrix{3 & 4 \cr}\right]
\bordermatrix{ & a & b \cr c & 1 & 2 \cr d & 3 & 4}  ::  \pmatrix{1 & 2 \cr 3 & 4}
\eqalignno{a &= b & (1) \cr \noalign{\smallskip} &= c & (2) \cr}  ::  a = b = c
y = \cases{1 & if $x > 0$ \cr 0 & otherwise}  ::  y = \begin{cases} 1 & x > 0 \\ 0 & \text{else} \end{cases}
\root 3 \of {x} \buildrel 1 \over = y  ::  \sqrt[3]{x} = y
\left( a \over b \right)^2 + \genfrac{(}{)}{0pt}{}{n}{k}  ::  (\frac{a}{b})^2 + \binom{n}{k}
\begin{pmatrix} 1 \over 2 & \bf x & y \end{pmatrix}  ::  \begin{pmatrix} \frac12 & \mathbf{x} & y \end{pmatrix}
\lvert\lvert x \rvert\rvert + \mid y \mid  ::  \|x\| + |y|
\lvert\lvert a \rvert - \lvert b \rvert\rvert  ::  \left| |a| - |b| \right|
\mathrm{KL}(p \mid\mid q)  ::  \mathrm{KL}(p \| q)
\left< 1, 2, 3 \right>= v  ::  (1, 2, 3) = v
\mbox{\boldmath$x$} + \varGamma + \upmu + u^{'}  ::  \mathbf{x} + \Gamma + \mu + u'
1\!\!1[x > 0] + {\rm I\kern-.3em E}[X]  ::  \mathbb{1}[x > 0] + \mathbb{E}[X]
\mathchoice{a}{b}{c}{d} + \mathbf{0 . 5}  ::  a + 0.5
{}^nC_r + {}_5P_2  ::  \binom{n}{r} + \frac{5!}{(5 - 2)!}
\left. x^2 \right]_0^1 + \left( x \right]_0^1  ::  [x^2]_0^1 + [x]_0^1
m = 1 \text{ , mean} = 2  ::  m = 1, \text{mean} = 2
a \underbrace{=}_{1} b \overset{2}= c \xrightarrow[n]{} d  ::  a = b = c \to d
\only<1>{x}\only<2->{y} + \alt<1>{a}{b} \pause + \uncover<2>{c} + \alert<1>{d}  ::  y + b + c + d
\onslide<2->{a} = \textcolor<2>{red}{b} + \temporal<1>{c}{d}{f} \only<3>{}  ::  a = b + f
2\qty{a + 1} + \qty(b) + \qty[c] + \qty|d| + \pqty{f}  ::  2(a + 1) + b + c + |d| + f
\pdv{f}{x}{y} + \pdv[2]{f}{x} + \dv*{f}{x}  ::  \frac{\partial^2 f}{\partial x \partial y} + \frac{d^2f}{dx^2} + \frac{df}{dx}
\dv{x}(x^2)  ::  \frac{d}{dx} x^2
\int_0^1 x \dd{x} = \eval{x^2/2}_0^1 = \eval[x^2/2|_0^1  ::  \int_0^1 x dx = [x^2/2]_0^1 = [x^2/2]_0^1
\sin[2](x) + \order{x} + \ev{A}  ::  \sin^2 x + O(x) + \langle A \rangle
\mqty(a & b \\ c & d) + \mdet{a}  ::  \pmatrix{a & b \cr c & d} + \begin{vmatrix} a \end{vmatrix}
\vb{a} \vdot \vb*{b} \qq{and} \div \vb{E} \qc \curl \vb{B}  ::  \mathbf{a} \cdot \mathbf{b} \text{ and } \nabla \cdot \mathbf{E}, \nabla \times \mathbf{B}
\ev{A}{\psi} + \braket{a}{b} + \braket{a|b} + \dyad{a}  ::  \bra\psi A \ket\psi + \langle a|b \rangle + \bra{a}\ket{b} + |a\rangle\langle a|
\num{1,5e3} + \num{e-2} + \ang{30} + \SI{5}{\percent}  ::  (1.5 \times 10^3) + 10^{-2} + 30^\circ + 5\%
\qty{3}{\kilo\metre\per\second\squared}  ::  3\,\mathrm{km\,s^{-2}}
\SI[mode=text]{2}{kg.m/s} + 5\,\si{\micro\metre}  ::  2 \text{ kg m/s} + 5\,\mu{\rm m}
\only<+>{a}\only<+>{b} + \only<handout>{c}\only<handout:0|2>{d} + \only{f}<1>\textbf<2>{2}  ::  b + d + 2
a &= b \\<2-> &= \invisible{c} d  ::  a = b = d
\mqty(\imat{2}) + \mqty(\dmat{a, b})  ::  \pmatrix{1 & 0 \cr 0 & 1} + \pmatrix{a & 0 \cr 0 & b}
\qty[abc + 1] + \numproduct{2 x 3} + \SI{2}{\metre\tothe{4}}  ::  (abc + 1) + (2 \times 3) + 2\,\mathrm{m}^4
\unitfrac[3]{m}{s} + \unit[2]{kg} + 5\,\unit{\kelvin}  ::  3 \text{ m/s} + 2 \text{ kg} + 5 \text{ K}
2 \boxed{a + b} + \tcboxmath[red]{c} \underbrace{- d}_1 = \sqrt[\leftroot{2}3]{x} \checkmark  ::  2a + b + c - d = \sqrt[3]{x}
\begin{IEEEeqnarray}{rCl's} a &=& b & by parts \end{IEEEeqnarray}  ::  a = b
a = b \\ \ArrowBetweenLines \lparen c \rparen = 1 + . . . + n  ::  a = b \iff c = 1 + \dots + n
A_{j_11} + \accentset{*}{x}  ::  A_{{j_1}1} + \accentset{*}{x}
a &= b & c &= d \\ &= e & &= f  ::  a = b = e, c = d = f
a &= b &&= c \\ &= d &&= e  ::  a = b = c = d = e
\operatorname{atan}2(y, x)  ::  \operatorname{atan2}(y, x)
x = 1 ~~ y = 2 \;\; z = x + y  ::  x = 1, y = 2, z = x + y
x = 1\ y = 2  ::  x = 1, y = 2
p(a) = 0.3 p(b) = 0.7  ::  p(a) = 0.3, p(b) = 0.7
y = 2\,x = 4  ::  y = 2x = 4
y = \int f ~~ dx = 4  ::  y = \int f dx = 4
a = b = \\ < c  ::  a = b < c
a = 1 \\ \vdots \\ z = 26  ::  a = 1, z = 26
X_1 \sim N(0, 1), \dots, X_n \sim N(0, 1)  ::  X_1 \sim N(0, 1), X_n \sim N(0, 1)
e \approx 0.28 \quad L \ge 7/e = 25 \\ = 5^2  ::  e \approx 0.28, L \ge 7/e = 25 = 5^2
a &= b \intertext{With $r = 3$ and $s$:} &= c \shortintertext{So} d &= f  ::  r = 3 \quad s \text{ so } a = b = c, d = f
"""  # noqa: E501


def outline(text):
    statements = split(text)
    sides = [side for statement in statements for side in (*statement.sides, *statement.conditions)]
    assert all(side.tree and not side.faults for side in sides)
    return [
        ([side.tree for side in statement.sides], [sign.relation for sign in statement.signs])
        for statement in statements
    ]


@pytest.mark.parametrize(
    ("typed", "printed"), [row.split("  ::  ") for row in PRINTS.strip().splitlines()]
)
def test_a_command_reads_as_what_it_prints(typed, printed):
    assert outline(typed) == outline(printed)


def test_the_words_between_rows_are_a_remark_on_the_chain():
    (chain,) = split(r"a &= b \intertext{by symmetry} &= c")
    assert chain.remarks == ("by symmetry",)
