"""Authors' macros."""

import pytest

from symbolic.notation import Context, Macros, expanded, parse
from symbolic.terms import LimitError


@pytest.mark.parametrize(
    ("source", "text", "plain"),
    [
        (r"\newcommand{\sq}[1]{#1^2}", r"\sq x + \sq{y}", "x^2 + y^2"),
        (r"\newcommand*\pw[2][2]{#2^{#1}}", r"\pw{x} \pw[n]{y}", "x^2 y^n"),
        (r"\newcommand{\a}{x} \renewcommand{\a}{y}", r"\a", "y"),
        (r"\newcommand{\a}{x} \providecommand{\a}{y}", r"\a", "x"),
        (r"\providecommand{\R}{R}", r"\R", "R"),
        (r"\def\ratio#1#2{\frac{#1}{#2}}", r"\ratio12", r"\frac{1}{2}"),
        (r"\let\old\phi \renewcommand{\phi}{\hat\old}", r"\phi", r"\hat\phi"),
        (r"\DeclareMathOperator*{\V}{Var}", r"\V(X)", r"\mathrm{Var}(X)"),
        (r"\DeclarePairedDelimiter\len{\lVert}{\rVert}", r"\len*{x} \len[\big]{y}", r"\|x\| \|y\|"),
        ("% \\def\\eps{x}\n \\newcommand{", r"\eps", r"\epsilon"),
        ("", r"\E[X] + \Cov(X, Y) + \norm{x}", r"E[X] + \mathrm{Cov}(X, Y) + \|x\|"),
    ],
)
def test_a_macro_reads_as_what_it_prints(source, text, plain):
    macros = Macros.read(source)
    assert parse(text, Context(macros)) == parse(expanded(text, macros)) == parse(plain)


def test_what_a_macro_brings_in_has_the_place_of_the_call():
    text = r"1 + \prod{a}{b}"
    term = parse(text, Context(Macros.read(r"\def\prod#1#2{#1 #2}")))
    assert text[slice(*term.args[1].look.span)] == r"\prod{a}{b}"


@pytest.mark.parametrize("source", [r"\def\a{\a}", r"\def\a{\a\a x}", r"\def\a#1{\a{#1#1}}"])
def test_a_macro_that_expands_for_ever_is_refused(source):
    with pytest.raises(LimitError, match="expands for ever"):
        parse(r"\a{x}", Context(Macros.read(source)))


def test_extending_leaves_the_original_alone():
    plain = Macros()
    assert plain.extended(r"\def\a{x}") != plain == Macros()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"\pdv{f}{x}", r"\frac{\partial f}{\partial x}"),
        (r"\pdv[2]{f}{x}", r"\frac{\partial^2 f}{\partial x^2}"),
        (r"\dv{x} x^2", r"\frac{d}{dx} x^2"),
        (r"\qty(a + b)^2", "(a + b)^2"),
        (r"\int_0^1 x \, \text{dx}", r"\int_0^1 x \, dx"),
    ],
)
def test_the_commands_of_physicists_need_no_definition(typed, meant):
    assert parse(typed) == parse(meant)
