"""Printing then reading gives the same term, and no input does worse than a clear error."""

import random
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.effort import seeded, trials

from symbolic.notation import (
    Context,
    expanded,
    infer_context,
    latex,
    parse,
    read_claims,
    readings,
    split,
)
from symbolic.terms import (
    PI,
    Apply,
    Bind,
    Call,
    ChalkproofError,
    E,
    Number,
    Symbol,
    apply,
    is_op,
    mul,
)
from symbolic.terms.formal import is_formal

CONTEXT = Context(functions=frozenset("fg"), matrices=frozenset("AB"))
i, k, n, t, x = map(Symbol, "ikntx")
NAMES = ["x", "y", "p", "d", r"\beta", r"\bar{x}", r"\hat{\theta}", "k_{B}", "y'", "x^{*}", "N"]
UNARY = [
    "neg",
    "sqrt",
    "abs",
    "floor",
    "log",
    "exp",
    "sin",
    "tanh",
    "gamma",
    "erf",
    "factorial",
    "arctan",
    "digamma",
]
BINARY = ["div", "pow", "binomial", "max", "mod", "log_base", "root", "beta"]

leaves = st.one_of(
    st.sampled_from([*map(Symbol, NAMES), PI, E, i, n, apply("index", x, i), apply("index", x, 1)]),
    st.sampled_from([apply("index", Symbol("a"), i, k), apply("index", x, n + 1)]),
    st.integers(0, 120).map(Number),
    st.integers(1, 999).map(lambda digits: Number(Fraction(digits, 100))),
)


def branches(terms):
    lists = st.lists(terms, min_size=2, max_size=3)
    return st.one_of(
        st.builds(apply, st.sampled_from(UNARY), terms),
        st.builds(apply, st.sampled_from(BINARY), terms, terms),
        lists.map(lambda parts: Apply("add", tuple(parts))),
        lists.map(lambda parts: mul(*parts)),
        st.builds(lambda head, a: Call(Symbol(head), (a,)), st.sampled_from("fg"), terms),
        st.builds(
            lambda op, a: Bind(op, i, a, (Number(1), n)), st.sampled_from(["sum", "product"]), terms
        ),
        st.builds(lambda a, b: Bind("integral", t, a, (Number(0), b)), terms, terms),
        st.builds(lambda a: Bind("limit", x, a, (Number(0),)), terms),
        st.builds(lambda a, order: apply("derivative", a, x, order), terms, st.integers(1, 2)),
        st.builds(lambda a, b: apply("cases", a, apply("<", x, b), b, apply("true")), terms, terms),
        st.builds(lambda a: apply("expectation", mul(Symbol("X"), a)), terms),
        st.builds(
            lambda a: apply("trace", mul(a, apply("transpose", Symbol("A")), Symbol("B"))), terms
        ),
    )


@seeded(500)
@given(st.recursive(leaves, branches, max_leaves=8))
def test_printing_then_reading_gives_the_same_term(term):
    text = latex(term)
    read = parse(text, CONTEXT)
    assert read == term, text
    assert parse(latex(read), CONTEXT) == term


TYPED_LEAVES = ["x", "y", "a", "n", "2", "0.5", "x_i", "e", r"\pi", r"\theta", "p", "d"]
TYPED_FORMS = r"""
#+# #-# -# #~# #\cdot~# #\times~# #\,# #/# (#) [#] {#}^{#} (#)^2 \frac{#}{#} \sqrt{#} |#| #! f(#)
\log~# \log(#) \log_2~# \sin~# \cos(#) \sin^2~# e^{#} \exp(#) g'(#) \max(#,#) \Gamma(#) #\bmod~#
\sum_{i=1}^n~# \prod_{i=1}^n~# \int_0^1~#\,dx \frac{d}{dx}# \lim_{x\to0}# \mathbb{E}(#) \mathbb{E}~#
"""
FORMAL_FORMS = r"""
(#)\oplus~(#) \nabla(#) \nabla\cdot(#) \oint_C(#)\,dz \int(#)\,dF(x) \bigcup_i~(#) |#\rangle (#)^*
\{x:#>0\} \sum_{a,\dots,z}(#) (#)_{\text{in}} \arg(#) \|#\|_A \frac{d(#)}{d(x+y)} 2\,\mathrm{km}+#
o_p(#) \mathcal{L}^{-1}\{#\}
"""


def typed(rng, depth, forms):
    if not depth:
        return rng.choice(TYPED_LEAVES)
    first, *rest = rng.choice(forms.split()).replace("~", " ").split("#")
    return first + "".join(f"{typed(rng, rng.randrange(depth), forms)} {part}" for part in rest)


@pytest.mark.parametrize(
    "forms", [TYPED_FORMS, TYPED_FORMS + FORMAL_FORMS], ids=["plain", "formal"]
)
def test_what_was_typed_prints_as_something_that_reads_the_same(forms):
    rng, read = random.Random(0), []
    for _ in range(trials(600)):
        with suppress(ChalkproofError):
            read.append(parse(typed(rng, 3, forms), CONTEXT))
    assert len(read) > 500
    assert [latex(term) for term in read if parse(latex(term), CONTEXT) != term] == []


@pytest.mark.parametrize(
    "text", [r"\int_0^1 \int_0^1 a \, dx \, dx / \sqrt{x}", r"\frac{d\theta}{d(x + y)} \, (n)"]
)
def test_what_follows_a_differential_stays_apart_from_it(text):
    assert parse(latex(parse(text))) == parse(text)


VOCABULARY = r"""
x y f p P E H I N d e i n T X 0 1 2 10 0.5 + - = < / ! ' , ; : . | \| ( ) [ ] { } { } ^ _ ^ _ &
\\ \frac \sqrt \sum \prod \int \lim \log \sin \max \arg \left \right \left( \right) \right. \big
\{ \} \dots \dots \cdot \times \in \to \sim \mid \perp \partial \nabla \infty \pm \quad \, \bar
\mathbf \mathrm \text \text{if} \text{and} \mathbb{R} \mathbb{E} \mathcal{N} \Gamma \delta
\Delta \begin{cases} \end{cases} \begin{pmatrix} \end{pmatrix} \over \choose \abs \def
\newcommand \label \overset \underbrace \langle \rangle \forall \neg \cup \KL \Var \psi \top # $
\oint \bigcup \oplus \exists \equiv \pmod \mod \vdots \ddots \lvert \rvert \! \hspace \kern pt
\intertext \eqalign \cases \matrix \bordermatrix \root \of \buildrel \atop \genfrac \prescript \rm
\SI \num \qty \mathrm{m} \text{kg} \per \only <2> \ket \braket \eval \pdv \operatorname \foo ~ *
\begin{aligned} \end{aligned} \begin{cases*} \end{cases*} \not \eqno \div \wedge \lg \dot
\boxed \cancelto \dmat \imat \unit \unitfrac \alt <+-> \$ o_p \text{(mod)} 0.999 \checkmark m
% \ é ² ½ θ 1{,}000 _{i=1}^n dx x_1 x_n (x)
"""
PIECES = VOCABULARY.split()


def scrambled(rng):
    words = rng.choices(PIECES, k=rng.randint(1, 12))
    return rng.choice(["", " ", " "]).join(words)


def read_every_way(text):
    context = infer_context([text], [text], [text])
    for statement in split(text, context):
        for side in (*statement.sides, *statement.conditions):
            assert 0 <= side.span[0] <= side.span[1] <= len(text)
            assert side.term is None or latex(side.term)
            assert bool(side.tree) == bool(side.tokens)
            if side.tree:
                latex(side.tree)
                parts = [node for node in side.tree.walk() if is_op(node, "opaque")]
                assert bool(parts) == bool(side.faults)
                assert (side.term is None) == is_formal(side.tree)
    expanded(text)
    with suppress(ChalkproofError):
        assert all(map(latex, readings(text, context)))
    read_claims(text)


def test_scrambled_input_is_read_or_refused_clearly():
    rng, read = random.Random(0), 0
    for _ in range(trials(3000)):
        try:
            read_every_way(scrambled(rng))
            read += 1
        except ChalkproofError as error:
            assert str(error)
    assert read
