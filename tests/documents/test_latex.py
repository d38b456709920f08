from pathlib import Path

import pytest
from support.notes import formulas, last_formula, read, write

from symbolic.documents import Boundary, Directive, collect, parse_document


def document(body, preamble=""):
    return f"\\documentclass{{book}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$a$ % $b$\n50\\% of $c$", "a c"),
        (r"$a$$b$ $$c$$ \(d\) \[e\] \ensuremath{f}", "a b c d e f"),
        ("\\begin{align*} a % note\n &= b \\end{align*}", "a&=b"),
        ("\\begin{alignat}\n{2} a &= b \\end{alignat}", "a&=b"),
        (r"\begin{dmath}[label={x}] a \end{dmath}", "a"),
        (r"\begin{IEEEeqnarray}{rCl} b \end{IEEEeqnarray}", "b"),
        (r"$a \text{ if $b$}$ $c$", r"a\text{if$b$} c"),
        (r"\verb|$a$| \begin{verbatim}$b$\end{verbatim} \url{x%y} \lstinline{$} $d$", "d"),
        (r"\newenvironment{c}{\verbatim}{\endverbatim}\begin{c}$a$\end{c} $b$", "b"),
        (r"\excludecomment{c}\begin{c}$a$\end{c} $b$", "b"),
        (r"\lstnewenvironment{d}{}{}\begin{d}$\end{d} $b$", "b"),
        (r"\begin{tikzpicture}\node at ($(a)$) {$b$};\end{tikzpicture} $c$", "c"),
        (r"\begin{tabular}{>{$}c<{$}} x \end{tabular} $a$", "a"),
        (r"\title{$a$}\begin{document}$b$\end{document}$c$", "b"),
        ("$a$ \\endinput $b$\n$c$", "a b"),
        (r"log$(2)$ \texttt{qt}\((a)\)", r"\operatorname{log}(2) \operatorname{qt}(a)"),
        (r"\item$(a)$ so $(b)$ \color{red}$(c)$", "(a) (b) (c)"),
        # Conditionals
        (r"\iffalse $a$ \ifx\a\b $b$ \fi $c$ \else $d$ \fi", "d"),
        (r"\iffalse $a \iff b$ \newif\ifkey \ifthenelse{}{}{} \fi $c$", "c"),
        (r"\newif\ifkey \ifkey $a$ \else $b$ \fi \keytrue \ifkey $c$ \else $d$ \fi", "b c"),
        (r"\ifpdf $a$ \else $b$ \fi \ifdim\x>1pt $c$ \else $d$ \fi", "a b c d"),
        (r"\def\v{1}\ifcase\v \or $a$ \else $b$ \fi \ifnum0=\v\else $c$ \fi", "a c"),
        (r"\iftrue \ifnum1=1\fi $a$ \else $b$ \fi", "a"),
        (r"\newcommand{\todo}[1]{} \todo{$a$} \sout{$c$} $b$", "b"),
        (r"\foreach \x in {1,...,3} {$a_\x$} in $b$ \foreach $c$", r"a_\x b c"),
        # Definitions act from their place, and within their group
        (r"\def\n{1} $\n$ {\def\n{2} $\n$} $\n$ \renewcommand{\n}{3} $\n$", "1 2 1 3"),
        (r"\def\n{1}\begin{x}\def\n{2}\end{x}$\def\n{3}\n$ $\n$ {\gdef\n{4}} $\n$", "3 1 4"),
        (r"\def\n{1}\begingroup\global\let\m\n\def\n{2}\endgroup $\m\n$", "11"),
        (r"\AtBeginDocument{\def\n{2}}\def\n{1}\begin{document}$\n$", "2"),
        (r"\foreach\x in {A,...,C}{\csxdef{b\x}{\noexpand\bar\x}}\begin{document}$\bB$", r"\barB"),
        # Macros and environments that hold mathematics
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}} \be a \ee", "a"),
        (r"\newcommand{\eq}[2]{\begin{align}#1 &= #2\end{align}} \eq{a}{b}", "a&=b"),
        (r"\newenvironment{eq}{\[}{\]}\begin{eq}a\end{eq}", "a"),
        (r"\newenvironment{eq}{\align}{\endalign}\begin{eq}a\end{eq}", "a"),
        (r"\NewEnviron{eq}{\[\BODY\]}\begin{eq}a\end{eq}", "a"),
        (r"\newcommand{\twice}[1]{#1#1} \twice{\[a\]}", "a"),
        (r"\def\({\left(}\def\){\right)} \[\(a\)\]", r"\left(a\right)"),
        (r"\renewcommand{\[}{\begin{equation}}\renewcommand{\]}{\end{equation}} \[a\]", "a"),
        # What a class does with its internals
        (r"\makeatletter\def\note#1{\@save{}}\def\eq#1{\@step\[#1\]}\note{$a$}\eq{b}", "a b"),
        (r"\def\begin#1{}\let\end\relax\begin{equation}a\end{equation}", "a"),
        (r"\[\arraycolsep=1.5pt a = b \postdisplaypenalty=100\]", "a=b"),
        (r"\begin{numcases}{a=} b & c\end{numcases}", r"a=\begin{cases}b&c\end{cases}"),
        # Beamer
        (r"\mode<presentation>{\def\n{1}}\mode<article>{\def\n{2}} $\n$", "1"),
        (r"\[ b \pause \uncover<2->{= c} \alert<3>{+ d} \]", "b=c+d"),
        (r"\[ a = \only<1>{?}\only<2>{b} + \alt<1>{c}{d} \only<-3>{+ e} \]", "a=+d+e"),
        (r"\[ a = \only<1>{?}\only<2>{b} + \alt<1>{c}{d} \]", "a=b+d"),
        # A slip costs one formula
        ("\\[ a\n\nThis is some prose. \\[ b \\]", "b"),
        ("$ a = \n\n$b$ \\[ c \n\n = d \\]", "b c=d"),
    ],
)
def test_latex_yields_the_mathematics_that_it_prints(text, expected):
    assert formulas(text, "latex") == expected.split()


def test_headings_theorems_and_comments_are_parts():
    text = r"\newtheorem{thm}{Theorem}\section*{Dice}\begin{thm}\def\n{6}"
    parts = parse_document(text + "\n% chalkproof: let n = \\n\n\\end{thm}", "latex").parts
    assert [part[:2] for part in parts if isinstance(part, Boundary | Directive)] == [
        ("section", "Dice"),
        ("begin", "theorem"),
        ("let", "n = 6"),
        ("end", "theorem"),
    ]


@pytest.mark.parametrize(
    ("text", "message", "line"),
    [
        ("\n\\[ a = b\n\nand the rest", r"\[ is never closed", 2),
        ("\\input{}", "names no file", 1),
        ("\n\\iffalse $a$", r"\iffalse is never closed", 2),
        ("\\begin{tikzpicture}\n$a$", "the rest is passed over", 1),
        ("\\documentclass{book}\n\\[ a \\]", "never reached", 2),
        ("\\def\\a{\\a}\n\\a", r"\a expands for ever", 2),
    ],
)
def test_what_is_passed_over_is_reported_with_its_place(text, message, line):
    (problem,) = parse_document(text, "latex").problems
    assert (message in problem.message, problem.place.line) == (True, line)


def test_an_equation_that_is_switched_off_is_counted():
    text = r"\newif\ifkey \ifkey $a = b$ \fi \def\no#1{} \def\so#1{#1} \no{\[c = d\]} \so{$e = f$}"
    assert [each.command for each in parse_document(text, "latex").unprinted] == [r"\ifkey", r"\no"]


@pytest.mark.parametrize(
    ("text", "part", "typed"),
    [
        (r"\def\sq#1{#1^2} $1 + \sq{x}$", "x", "x"),
        (r"\def\sq#1{#1^2} $1 + \sq{x}$", "x^2", r"\sq{x}"),
        (r"\def\hl#1{#1} $\hl{a} + b$", "a + b", r"\hl{a} + b"),
        (r"\def\eq#1{\[#1\]} \eq{a = b + c}", "b + c", "b + c"),
        (r"\def\law{\[a = b + c\]} \law", "b + c", "b + c"),
        ("\\[ a % note\n + b \\]", "b", "b"),
    ],
)
def test_any_stretch_of_a_formula_leads_back_to_what_was_typed(text, part, typed):
    formula = last_formula(parse_document(text, "latex"))
    start = formula.text.index(part)
    span = formula.span(start, start + len(part))
    assert text[span.start : span.end] == formula.typed(start, start + len(part)) == typed


@pytest.mark.parametrize(
    "body",
    [
        r"\input{ch/a}",
        r"\input ch/a.tex ",
        r"\include{ch/a}",
        r"\def\chapterfile#1{\input{\home/#1}}\def\home{ch}\chapterfile{a}",
        r"\InputIfFileExists{ch/a}{}{$b$}\InputIfFileExists{no}{$c$}{}",
        r"\makeatletter\def\input@path{{x/}{ch/}}\makeatother\input{a}",
        r"\includefrom{ch/}{a}",
        r"\import{ch/}{outer}",
        r"\subfileinclude{ch/sub}",
        r"\begin{equation}\input{bare}\end{equation}",
    ],
)
def test_every_way_to_input_a_file_is_followed(tmp_path, body):
    files = {
        "main.tex": document(body),
        "ch/a.tex": "$a$",
        "bare.tex": "a",
        "ch/outer.tex": r"\input{inner}",
        "inner.tex": "$wrong$",
        "ch/inner.tex": r"\subimport{./}{a}",
        "ch/sub.tex": r"\documentclass[../main]{subfiles}\begin{document}\input{a}\end{document}$",
    }
    found = read(write(tmp_path, files) / "main.tex")
    assert (formulas(found), found.problems) == (["a"], ())
    assert not last_formula(found).place().file.endswith("main.tex")


def test_a_loop_over_numbered_files_inputs_each(tmp_path):
    main = document(r"\foreach \n in {9,...,11} {\input{lecture\n}} $z$")
    files = {f"lecture{n}.tex": f"${n}$" for n in range(8, 13)} | {"main.tex": main}
    assert formulas(read(write(tmp_path, files) / "main.tex")) == ["9", "10", "11", "z"]


def test_a_class_has_at_for_a_letter_and_takes_options(tmp_path):
    style = (
        r"\newif\if@key\DeclareOption{key}{\@keytrue}\ProcessOptions\let\\\@centercr $x$"
        r"\def\n@{2}\def\n{\n@}\newcommand{\key}[1]{\if@key#1\fi}"
    )
    main = document(r"\key{\[\n \\ b\]}").replace("{book}", "[key]{ours}")
    folder = write(tmp_path, {"a.tex": main, "ours.cls": style})
    assert formulas(read(folder / "a.tex")) == [r"2\\b"]


@pytest.mark.parametrize(
    "files",
    [
        {"main.tex": document(r"\def\n{2}\input{ch/a}\def\n{3}$b$", r"\def\n{1}")},
        {"main.tex": document(r"\input{other}", r"\usepackage{ours}"), "ours.sty": r"\def\n{2}"},
        {"x/b.tex": document("", r"\def\n{2}"), "ch/a.tex": "%!TEX root = ../x/b.tex\n$\\n$"},
        {
            "main.tex": r"\input{head}\begin{document}\def\n{2}\input{ch/a}\end{document}",
            "head.tex": r"\documentclass{book}",
        },
        {"ch/macros.tex": r"\def\n{2}", "macros.tex": r"\def\n{3}"},
        {"ours.sty": r"\def\n{2}"},
        {"main.tex": document("講義\\input{ch/a}", r"\def\n{2}").encode("shift_jis")},
        {
            "main.tex": document(r"$b$\subfile{ch/a}", r"\input{defs}"),
            "defs.tex": r"\def\n{2}",
            "ch/a.tex": r"\documentclass[../main.tex]{subfiles}\begin{document}$\n$\end{document}",
        },
    ],
)
def test_a_chapter_alone_has_the_macros_of_its_document(tmp_path, files):
    assert formulas(read(write(tmp_path, {"ch/a.tex": r"$\n$", **files}) / "ch/a.tex")) == ["2"]


def test_a_subfile_finds_its_document_where_nothing_marks_the_project(tmp_path, monkeypatch):
    sub = r"\documentclass[../main]{subfiles}\begin{document}$\n$\end{document}"
    write(tmp_path, {"main.tex": document(r"\subfile{ch/a}", r"\def\n{2}"), "ch/a.tex": sub})
    (tmp_path / "chalkproof.toml").unlink()
    monkeypatch.chdir(tmp_path / "ch")
    found = read(Path("a.tex"))
    assert (formulas(found), found.problems) == (["2"], ())


def test_a_child_of_knitr_takes_the_preamble_of_the_parent_that_it_names(tmp_path):
    files = {
        "style/parent.Rnw": r"\documentclass{book}\input{../../defs}",
        "defs.tex": r"\def\n{2}",
        "a/b/c.Rnw": "<<>>=\nknitr::set_parent('../../style/parent.Rnw')\n@\n$\\n$",
    }
    assert formulas(read(write(tmp_path, files) / "a/b/c.Rnw")) == ["2"]
    assert read(tmp_path / "style/parent.Rnw").problems == ()


def test_a_file_that_no_document_inputs_borrows_only_what_they_agree_on(tmp_path):
    files = {f"{n}.tex": document("", rf"\def\n{{{n}}}\def\m{{0}}") for n in (1, 2)}
    assert formulas(read(write(tmp_path, {**files, "a.tex": r"$\m\n$"}) / "a.tex")) == [r"0\n"]


@pytest.mark.parametrize(
    ("preamble", "encoding"),
    [
        (r"\usepackage[latin1]{inputenc}", "latin-1"),
        (r"\usepackage[applemac]{inputenc}", "mac_roman"),
        (r"\input{declares}", "cp1252"),
        ("% !TEX encoding = IsoLatin", "latin-1"),
        ("% -*- coding: latin-1 -*-", "latin-1"),
        (r"\usepackage[latin1]{inputenc}", "utf-8-sig"),
    ],
)
def test_a_file_is_read_in_the_encoding_that_it_declares(tmp_path, preamble, encoding):
    files = {"main.tex": document(r"$\text{é}$", preamble).encode(encoding)}
    folder = write(tmp_path, {**files, "declares.tex": r"\usepackage[ansinew]{inputenc}"})
    assert formulas(read(folder / "main.tex")) == [r"\text{é}"]


def test_a_chapter_is_in_the_encoding_of_its_document(tmp_path):
    main = document(r"\input{a}", r"\usepackage[latin1]{inputenc}")
    folder = write(tmp_path, {"main.tex": main, "a.tex": b"$\\text{\xe9}$"})
    assert formulas(read(folder / "main.tex")) == formulas(read(folder / "a.tex")) == [r"\text{é}"]


def test_a_stray_byte_costs_only_a_file_that_prints_it(tmp_path):
    main = document("% é\n$\\n$ \\input{a}", r"\usepackage{ours}").encode("latin-1")
    files = {"main.tex": main, "ours.sty": b"\\def\\n{2}\\def\\x{\xe9}", "a.tex": b"\n\xe9 $a$"}
    found = read(write(tmp_path, files) / "main.tex")
    assert formulas(found) == ["2"]
    assert ["a.tex:2: the file is not UTF-8" in p.message for p in found.problems] == [True]
    (error,) = collect([tmp_path / "a.tex"]).errors
    assert "a.tex:2: the file is not UTF-8" in error
    assert "% !TEX encoding" in error


def test_sweave_is_latex_without_its_chunks(tmp_path):
    body = "<<a, echo=FALSE>>=\nx$y %% z$w\n@\n\\Sexpr{x$y} $a$\n<<child='b.Rnw'>>=\n@\n$c$"
    found = read(write(tmp_path, {"a.Rnw": document(body), "b.Rnw": "<<>>=\n$\n@\n$b$"}) / "a.Rnw")
    assert (formulas(found), last_formula(found).place()[1:3]) == (["a", "b", "c"], (10, 2))


@pytest.mark.parametrize(("name", "cause"), [("a", "cycle"), ("../secret", "outside the project")])
def test_a_bad_input_is_refused_and_the_rest_is_read(tmp_path, name, cause):
    (tmp_path / "secret.tex").write_text("$s$")
    found = read(write(tmp_path / "notes", {"a.tex": rf"\input{{{name}}} $x$"}) / "a.tex")
    assert [cause in problem.message for problem in found.problems if problem.refused] == [True]
    assert formulas(found) == ["x"]


def test_a_link_does_not_lead_an_input_out_of_the_project(tmp_path):
    (tmp_path / "secret.tex").write_text("$s$")
    folder = write(tmp_path / "notes", {"a.tex": r"\input{link}"})
    (folder / "link.tex").symlink_to(tmp_path / "secret.tex")
    found = read(folder / "a.tex")
    assert (formulas(found), found.problems[0].refused) == ([], True)


@pytest.mark.parametrize("use", [r"\a{x}", r"$\a{x}$"])
@pytest.mark.parametrize("bomb", [r"\def\a{\a\a}", r"\def\a#1{\a{#1#1}}", r"\def\a{x{\a}}"])
def test_a_macro_that_runs_away_costs_only_itself(bomb, use):
    found = parse_document(f"{bomb}{use}\n\n$b$", "latex")
    assert formulas(found)[-1] == "b"
    assert "expands for ever" in found.problems[0].message


def test_an_environment_that_runs_away_does_so_only_once():
    text = r"\def\a{\a}\newenvironment{b}{\a}{}" + r"\begin{b}$x$\end{b}" * 3
    found = parse_document(text, "latex")
    assert (formulas(found), len(found.problems)) == (["x"] * 3, 1)


def test_inputs_that_multiply_are_refused(tmp_path):
    files = {f"{n}.tex": rf"\input{{{n + 1}}}" * 2 + "%" + "x" * 50_000 for n in range(30)}
    (error,) = collect([write(tmp_path, {**files, "30.tex": "x" * 50_000}) / "0.tex"]).errors
    assert "repeated inputs" in error
