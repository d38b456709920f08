"""Authors' macros."""

import re

import pytest

from symbolic.documents import Formula, parse_document
from symbolic.notation import expanded, parse
from symbolic.terms import LimitError, UnreadableError

# Definitions, a formula that uses them, and what it prints. pdflatex is asked too.
CASES = [
    (r"\newcommand{\sq}[1]{#1^2}", r"\sq x + \sq{y}", "x^2 + y^2"),
    (r"\newcommand*\pw[2][2]{#2^{#1}}", r"\pw{x} \pw[n]{y}", "x^{2} y^{n}"),
    (r"\newcommand{\x}{x} \renewcommand{\x}{yy}", r"\x", "yy"),
    (r"\newcommand{\x}{x} \providecommand{\x}{yy}", r"\x", "x"),
    (r"\providecommand{\R}{R}", r"\R", "R"),
    ("\\newcommand{\\x}{%\n  x%\n}\\newcommand{\\y}{y}", r"\x\y", "xy"),
    (r"\def\ratio#1#2{\frac{#1}{#2}}", r"\ratio12", r"\frac{1}{2}"),
    (r"\def\pair(#1,#2){#2 - #1}", r"\pair(a,{b,c})", "b,c - a"),
    (r"\def\upto#1\stop{[#1]}", r"\upto a+b\stop", "[a+b]"),
    (r"\def\x#1#{(#1)}", r"\x ab{c}", "(ab){c}"),
    (r"\def\maker#1{\def\made##1{#1^##1}}\maker{x}", r"\made2", "x^2"),
    (r"\def\n{1}\edef\m{\n}\def\n{22}", r"\m + \n", "1 + 22"),
    (r"\def\n{1}\edef\m{\noexpand\n\unexpanded{\n}}\def\n{22}", r"\m", "2222"),
    (r"\def\n{a + b}", r"\frac\n2 + \frac{1}\n", r"\frac{a + b}2 + \frac{1}{a + b}"),
    (r"\let\old\phi \renewcommand{\phi}{\hat\old}", r"\phi", r"\hat\phi"),
    (r"\def\x{1}\let\y=\x\def\x{22}", r"\y", "1"),
    (r"\NewCommandCopy\old\sqrt\renewcommand\sqrt[1]{\old{2#1}}", r"\sqrt{x}", r"\sqrt{2x}"),
    (r"\expandafter\def\csname ab\endcsname{c}", r"\ab + \csname alpha\endcsname", r"c + \alpha"),
    (
        r"\def\one#1{\expandafter\def\csname b#1\endcsname{\mathbf{#1}}}"
        r"\def\all#1{\ifx\all#1\else\one{#1}\expandafter\all\fi}\all ABC\all",
        r"\bA\bC",
        r"\mathbf{A}\mathbf{C}",
    ),
    (r"\def\one#1{\csdef{v#1}{\vec{#1}}}\forcsvlist\one{p, q}", r"\vq", r"\vec{q}"),
    (r"\DeclareMathOperator*{\V}{Var}", r"\V(X)", r"\operatorname{Var}(X)"),
    (r"\DeclareMathOperator{\V2}{Var}", r"\V2(X)", r"\operatorname{Var}(X)"),
    (r"\def\x{a}\cslet{y}\x\csletcs{z}{y}\letcs\w{z}", r"\y\z\w", "aaa"),
    (r"\def\x{\ifhmode a\else bb\fi}", r"\x", "bb"),
    (r"\DeclarePairedDelimiter\len{\lVert}{\rVert}", r"\len*{x}", r"\left\lVert x\right\rVert"),
    (r"\DeclarePairedDelimiterX\ip[2]{(}{)}{#1\cdot #2}", r"\ip*{2}{3}", r"\left(2\cdot3\right)"),
    (r"\NewDocumentCommand\x{s m}{\IfBooleanTF#1{-#2}{#2}}", r"\x*a \x{b}", "-a b"),
    (r"\NewDocumentCommand\x{o m}{#2\IfValueT{#1}{_{#1}}}", r"\x[a[1]]p \x q", "p_{a[1]} q"),
    (r"\NewDocumentCommand\x{O{2} r() t'}{#2^#1\IfBooleanT#3{!}}", r"\x(a)'", "a^2!"),
    (r"\NewDocumentCommand\x{D<>{1} +m}{#1#2}", r"\x<3>a + \x b", "3a + 1b"),
    (r"\NewDocumentCommand\x{E{^_}{{1}{0}}}{#1-#2}", r"\x_a^b + \x_c", "b-a + 1-c"),
    (
        r"\makeatletter\def\x{\@ifstar\x@s\x@t}\def\x@s{ss}\def\x@t{t}\makeatother",
        r"\x*+\x",
        "ss+t",
    ),
    (r"\makeatletter\def\x{\@ifnextchar[{a}{bb}}\makeatother", r"\x[1] \x", "a[1] bb"),
    (r"\def\x{\ifmmode a\else bb\fi}", r"\x\text{\x}", r"a\text{bb}"),
    (r"\newcommand\x{\ensuremath{a}}", r"\x\text{\x}", r"{a}\text{$a$}"),
    (r"\newif\ifbig\bigtrue", r"\ifbig 10\else 1\fi \unless\ifbig 0\fi", "10"),
    (r"\def\n{3}", r"\ifnum\n>2 a\else bb\fi \ifcase\n x\or x\or x\or yy\else z\fi", "ayy"),
    (r"\newcommand\x[1][]{p\ifx\relax#1\relax\else_{#1}\fi}", r"\x\x[\alpha]", r"pp_{\alpha}"),
    (r"\def\x#1{\if\relax\detokenize{#1}\relax 0\else#1\fi}", r"\x{}+\x{ab}", "0+ab"),
    (r"\def\x#1{\ifthenelse{\equal{#1}{} \or 1>2}{0}{#1}}", r"\x{}+\x{ab}", "0+ab"),
    (r"\newtoggle{t}\toggletrue{t}", r"\iftoggle{t}{a}{bb}\ifstrempty{x}{c}{dd}", "add"),
    (r"\newenvironment{row}[1]{#1(}{)}", r"\begin{row}{2}a\end{row}", "2(a)"),
    (r"\NewDocumentEnvironment{row}{m b}{(#2}{)^#1}", r"\begin{row}{2}a\end{row}", "(a)^2"),
]
PACKAGES = r"\documentclass{article}\usepackage{mathtools,ifthen,etoolbox}"


def printed(definitions, formula):
    parts = parse_document(f"{definitions}${formula}$", "latex").parts
    return [part.text for part in parts if isinstance(part, Formula)][-1]


@pytest.mark.parametrize(("definitions", "formula", "plain"), CASES)
def test_a_macro_expands_to_what_it_prints(definitions, formula, plain):
    assert printed(definitions, formula).replace(" ", "") == plain.replace(" ", "")


def test_pdflatex_sets_each_case_as_wide_as_its_expansion(pdflatex, tmp_path):
    box = r"\setbox0\hbox{{${}$}}\typeout{{width \the\wd0}}"
    lines = (f"{box.format(plain)}{{{code}{box.format(typed)}}}" for code, typed, plain in CASES)
    (tmp_path / "a.tex").write_text(
        "\n".join([PACKAGES, *lines, r"\begin{document}\end{document}"])
    )
    widths = [*map(float, re.findall(r"(?m)^width ([\d.]+)pt", pdflatex(tmp_path / "a.tex")))]
    assert len(widths) == 2 * len(CASES)
    assert widths[::2] == pytest.approx(widths[1::2], abs=0.01)


@pytest.mark.parametrize(
    ("definitions", "formula", "plain"),
    [
        (r"\newcommandx\n[2][1=\mu,2={a,b}]{N(#1,#2)}", r"\n[0]", "N(0,a,b)"),
        (r"\DeclarePairedDelimiterXPP\n[1]{P}(){_2}{#1}", r"\n[\big]{x}", r"P\left(x\right)_2"),
        (r"\NewDocumentCommand\x{m g}{#1\IfNoValueF{#2}{/#2}}", r"\x{a}{b}+\x{c}", "a/b+c"),
        (r"\DeclareMathAlphabet\ma{OT1}{cmr}{bx}{it}", r"\ma{x}", r"\mathbf{x}"),
        (r"\DeclareMathAlphabet\mathcal{OMS}{cmsy}{m}{n}", r"\mathcal{X}", r"\mathcal{X}"),
        (r"\def\indep{\mathpalette\x\perp}", r"X \indep Y", r"X\indepY"),
        (r"\makeatletter\def\abs#1{\@fancy{#1}}\makeatother", r"\abs{x}", r"\abs{x}"),
        (r"\newcommand{\x}{a} \newcommand{\y}{ \newcommand{\z}{c}", r"\x\z", "ac"),
        (r"\def\x#1#2{#1}", r"{\x a}", r"{\x{a}}"),
    ],
)
def test_other_packages_and_what_cannot_be_expanded(definitions, formula, plain):
    assert printed(definitions, formula).replace(" ", "") == plain


@pytest.mark.parametrize("text", [r"\ifdim\x>1pt a\else b\fi", r"a \if b c", r"a \or b"])
def test_a_test_that_cannot_be_decided_is_not_read_as_either_branch(text):
    with pytest.raises(UnreadableError):
        parse(text)


def test_a_formula_alone_has_the_usual_commands_and_its_own():
    text = r"\def\two{2} \E[X] + \Cov(X, Y) + \norm*{x}^\two"
    assert parse(text) == parse(expanded(text)) == parse(r"E[X] + \mathrm{Cov}(X, Y) + \|x\|^2")


def test_what_a_macro_brings_in_has_the_place_of_the_call():
    text = r"1 + \abs{a} b"
    assert text[slice(*parse(text).args[1].look.span)] == r"\abs{a} b"


@pytest.mark.parametrize(
    "source",
    [r"\def\a{\a}", r"\def\a{\a\a x}", r"\def\a#1{\a{#1#1}}", r"\def\a{\csname\a\endcsname}"],
)
def test_a_macro_that_expands_for_ever_is_refused(source):
    with pytest.raises(LimitError, match="expands for ever"):
        parse(source + r"\a{x}")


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
