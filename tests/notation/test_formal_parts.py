"""What is read but not worked out, and what is not read at all, never gives a wrong verdict."""

import pytest

from symbolic import verify
from symbolic.documents import parse_document
from symbolic.notation import latex, parse, split
from symbolic.notes.proofread import check_document
from symbolic.terms import is_op
from symbolic.terms.formal import BracketError, changed_parts

FORMAL = r"""
1 + 4 + \dots + n  ::  do not fix a pattern
2 + 4 + \dots + 4n  ::  do not fix a pattern
a + \dots + z  ::  do not fix a pattern
1 - 3 + 5 - \dots - (4n-1)  ::  do not fix a pattern
1 + 1 + \dots + 1  ::  do not fix a pattern
1 - 2 + 3 - \dots + 100  ::  do not fix a pattern
s_i s_{i+1} s_{i+1} \dots s_{i+n}  ::  do not fix a pattern
\begin{pmatrix} a & \dots & b \\ c & \dots & d \end{pmatrix}  ::  do not fix a pattern
\begin{pmatrix} a & \\ c & d \end{pmatrix}  ::  left out
2 \int x  ::  only by dx
\int f \, d\mu(x)  ::  only by dx
\iint_D x y \, dA  ::  only by dx
\oint_C f(z) \, dz  ::  only by dx
\int d^3 p \, e^{-p^2}  ::  only by dx
\int f \, dx_1 \dots dx_n  ::  only by dx
\nabla (f + g)  ::  \nabla
\nabla L(w, x)  ::  \nabla
\nabla \cdot (\rho v) + \nabla \times B  ::  \nabla\cdot
\mathrm{d}(x y)  ::  \mathrm{d}
\mathcal{L}^{-1}\{1/s^2\}  ::  \mathcal{L}
2 o_p(1)  ::  o_{p}
\|A\|_{p \to q} + \|A\|_{p,q} + \|x\|_w  ::  scripts
\arg z  ::  \arg
\sum_{i=n}^1 x_i  ::  over this range
\sum_{k=0} x^k  ::  over this range
\sum_{\text{pairs}} x  ::  over this range
\sum_{i + j = n} 1  ::  over this range
\max_{x_1, \dots, x_n} f(x)  ::  over this range
\max\{x : x < 1\}  ::  over this range
\bigcup_{i=1}^n A_i  ::  over this range
\limsup_{n \to \infty} a_n  ::  over this range
P(x \text{ plus some } y)  ::  plus some
x^{\underline{k}}  ::  scripts
(A B)^* + f'(x, y)  ::  scripts
\{x_i\}_{i=1}^n  ::  scripts
\|f\|_{L^2}  ::  scripts
\mathbb{R}^{a \times b \times c}  ::  scripts
[a r^2]_0^1  ::  which variable
(\vec a + \vec b) \times \vec c  ::  \times
f \circ g  ::  \circ
a \oplus b  ::  \oplus
\frac{d}{d(x + y)} x  ::  by an expression
\{y \in \mathbb{R} \mid y > 0\}  ::  given by a rule
\sum_i \overline{x_i y_i}  ::  accent over an expression
\langle a | H | b \rangle + |01\rangle\langle +|  ::  bras and kets
P(+ \mid S)  ::  mark
P(\exists x : x > 0)  ::  \exists
(X \mid Y = y)  ::  conditional
\begin{cases} 1 & \text{if $i$ is served} \\ 0 & \text{otherwise} \end{cases}  ::  is served
"""

# A side, and the source of each opaque part in it.
OPAQUE = r"""
a + \foo + b  ::  \foo
a + 2x \foo y - b  ::  2x \foo y
2 \sqrt{1 + \foo{x}{y}} z  ::  \foo{x}{y}
\frac{\foo}{2} + f(x, \baz)  ::  \foo  ::  \baz
a + \foo_{i} x_i + y_i + b  ::  \foo_{i} x_i + y_i
\sum_{i=1}^n (x_i + \foo)^2  ::  \foo
a + 2(b + c + d  ::  2(b + c + d
a + b) c + d  ::  a + b) c
a + (b + c] + d  ::  (b + c]
x^10 + y  ::  x^10
\begin{pmatrix} 1 & \foo \\ 0 & 1 \end{pmatrix}  ::  \foo
"""


def table(rows):
    return [row.split("  ::  ") for row in rows.strip().splitlines()]


def side(text):
    return split(f"{text} = 0")[0].sides[0]


@pytest.mark.parametrize(("text", "cause"), table(FORMAL))
def test_a_formal_part_is_read_prints_back_and_is_never_decided(text, cause):
    read = side(text)
    assert read.tree == parse(text) == parse(latex(read.tree))
    assert (read.term, read.faults) == (None, ())
    verdict = verify(f"{text} = 0")
    assert verdict.status == "unchecked"
    assert cause in verdict.reason


def test_a_law_may_have_something_given():
    (statement,) = split(r"\mu \mid y_1, \dots, y_n \sim N(m, 1)")
    assert [side.tree.op for side in statement.sides] == ["conditional", "law"]


@pytest.mark.parametrize("row", table(OPAQUE), ids=lambda row: row[0])
def test_an_opaque_part_is_as_small_as_is_safe(row):
    text, *sources = row
    read = side(text)
    parts = [node for node in read.tree.walk() if is_op(node, "opaque")]
    assert [text[slice(*part.look.span)] for part in parts] == sources
    assert [part.look.spelling for part in parts] == [str(fault) for fault in read.faults]
    assert read.term is None
    assert verify(f"{text} = {text}").status == "unchecked"


def test_opaque_parts_are_equal_if_their_sources_are():
    assert side(r"\foo{a}{b}  x").tree == side(r"\foo {a} {b}x").tree
    assert side("x^10").tree == side(" x^10").tree != side("x^11").tree
    assert side(r"\foo{a}{bc}").tree != side(r"\foo{ab}{c}").tree


def test_a_bracket_with_no_partner_is_told_from_other_faults():
    text = r"\sqrt{(a} + \foo"
    unclosed, unknown = side(text).faults
    assert isinstance(unclosed, BracketError)
    assert text[slice(*unclosed.span)] == "("
    assert not isinstance(unknown, BracketError)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (r"|a\rangle\langle b|", r"\langle b|a\rangle"),
        (r"\foo + 1", r"\baz + 1"),
        (r"\foo + x", r"x + \foo"),
        (r"1 + 4 + \dots + n", r"5 + \dots + n"),
        (r"a \oplus b", r"a \circ b"),
    ],
)
def test_a_formal_part_that_changes_or_moves_gives_no_pairs(left, right):
    assert changed_parts(side(left).tree, side(right).tree) is None


@pytest.mark.parametrize(
    ("notes", "verdict"),
    [
        (r"$$\foo + (a + b)^2 = \foo + a^2 + 2ab + b^2$$", "proved"),
        (r"$$\iint_D (x + x)^2 \, dA = \iint_D 4x^2 \, dA$$", "proved"),
        (r"$$\oint_C z^2 \, dz = \oint_C |z|^2 \, dz$$", "unchecked"),
        (r"$$\limsup_n |a_n| = \limsup_n a_n$$", "unchecked"),
        (r"$$\langle a | xp | b \rangle = \langle a | px | b \rangle$$", "unchecked"),
        (r"$$\nabla \cdot (u \times v) = \nabla \cdot (v \times u)$$", "unchecked"),
        (r"$$(AB)^* = (BA)^*$$", "unchecked"),
        (r"$$10^6 (\foo + 0.3) = 10^6 (\foo + 1/3)$$", "unchecked"),
        (r"$$\sqrt{\foo + x + C} = \sqrt{\foo + x + 1 + C}$$", "unchecked"),
        (r"$$\foo + (a + b)^2 = \foo + a^2 + b^2$$", "unchecked"),
        (r"$$\sum_{i=1}^n \foo = n \foo$$", "unchecked"),
        (r"$$\frac{d}{dx} \foo = 0$$", "unchecked"),
        (r"Let $z = 2$. $$\oint_C z^2 \, dz = \oint_C 2z \, dz$$", "unchecked"),
    ],
)
def test_a_step_holds_if_the_parts_that_change_are_equal(notes, verdict):
    assert str(check_document(parse_document(notes))[-1].verdict) == verdict
