import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.effort import seeded

from symbolic.documents import Boundary, Directive, Formula, parse_document
from symbolic.terms import ChalkproofError


def formulas(text, format="markdown"):
    parts = parse_document(text, format).parts
    return [" ".join(part.text.split()) for part in parts if isinstance(part, Formula)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"So $a$, $$b$$, \(c\) and \[d\] here.", ["a", "b", "c", "d"]),
        (
            r"Then \[\begin{align} a &= b \\[2pt] &= c \end{align}\] holds.",
            [r"a &= b \\[2pt] &= c"],
        ),
        ("Text\n$$\na\n=\nb\n+ c\n$$\nmore", ["a = b + c"]),
        ("$$\na =\n\nb\n$$", ["a = b"]),
        (r"Hugo has \\(a\\) and \\[b\\].", ["a", "b"]),
        ("GitHub has $`a`$ and\n```math\nb\n```", ["a", "b"]),
        ("MyST has {math}`a` and\n```{math}\n:label: two\nb\n```", ["a", "b"]),
        ("```{prf:theorem}\n$a$\n```\n```python\n'$b$'\n```\n$c$", ["a", "c"]),
        ("::: {#thm-one}\n$$a$$ {#eq-a}\n:::\n```{r}\nx$y + z$w\n```", ["a"]),
        ("{% m %}a{% em %} and {% math %}b{% endmath %}", ["a", "b"]),
        ("> $$\n> a > b\n> $$", ["a > b"]),
        ("$$\na\n> b\n$$", ["a > b"]),
        (r"$a &lt; b\_1$", ["a < b _1"]),
        ("$ a + b $ and $ c $", ["a + b", "c"]),
        (r"$a \text{ if $b$}$", [r"a \text{ if $b$}"]),
        ("- item\n\n    $a$\n\nText\n\n    $b$ = code", ["a"]),
        ("---\ntitle: $a$\n---\n`$b$` <code>$c$</code> <!-- $d$ --> $e$", ["e"]),
        (r"Pay $5 or $6, $7-$8, or \$9 for $x$.", ["x"]),
        ("A stray $x + 1 is not $y$ or $z$.\n\n$w$", ["y", "z", "w"]),
        ("$$ a = b\n\nThis is some prose.\n\n$$c$$\n\n$$d$$", ["c", "d"]),
        (r"$\frac{a$ and $b$", [r"\frac{a", "b"]),
    ],
)
def test_markdown_yields_its_mathematics_and_nothing_else(text, expected):
    assert formulas(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$a$ % $b$\n50\\% of $c$", ["a", "c"]),
        ("\\begin{align*} a % note\n &= b \\end{align*}", ["a &= b"]),
        (r"\begin{alignat}{2} a &= b \end{alignat}", ["a &= b"]),
        (r"\verb|$a$| \begin{verbatim}$b$\end{verbatim} \iffalse $c$ \fi \url{x%y} $d$", ["d"]),
        (r"\title{$a$}\begin{document}$b$\end{document}$c$", ["b"]),
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}} \be a \ee", ["a"]),
        (r"\newcommand{\eq}[1]{\begin{align}#1\end{align}} \eq{a = {b}}", ["a = {b}"]),
        (r"\newcommand{\cost}{$a$} \[ b \pause \uncover<2->{= c} \]", ["b = c"]),
        ("\\[ a\n\nThis is some prose. \\[ b \\]", ["b"]),
    ],
)
def test_latex_yields_its_mathematics_and_nothing_else(text, expected):
    assert formulas(text, "latex") == expected


def test_an_unclosed_display_is_reported_with_its_place():
    (problem,) = parse_document("Text\n\n\\[ a = b\n\nand the rest").problems
    assert (problem.place.line, problem.place.column) == (3, 1)


def test_headings_theorems_and_comments_are_parts():
    text = (
        "\\newtheorem{thm}{Theorem}\\section{Dice}\\begin{thm}\n% chalkproof: let n = 6\n\\end{thm}"
    )
    parts = parse_document(text, "latex").parts
    assert [p[:2] for p in parts if isinstance(p, Boundary | Directive)] == [
        ("section", "Dice"),
        ("begin", "theorem"),
        ("let", "n = 6"),
        ("end", "theorem"),
    ]


def test_a_mistyped_comment_is_reported():
    assert "assume" in parse_document("<!-- chalkproof: asume x > 0 -->").problems[0].message


def test_macros_are_collected_from_formulas_and_front_matter():
    text = "---\nmath:\n  '\\half': '\\frac12'\n---\n$$\\newcommand{\\two}{2}$$"
    document = parse_document(text)
    assert document.macros == "\\newcommand{\\half}[0]{\\frac12}\n\\newcommand{\\two}{2}"
    assert not formulas(text)


def test_a_notebook_counts_lines_within_cells():
    cells = [
        {"cell_type": "code", "source": "'$a$'"},
        {"cell_type": "markdown", "source": ["x\n", " $b$"]},
    ]
    formula = parse_document(json.dumps({"cells": cells}), "notebook").parts[-1]
    assert (formula.text, *formula.place()[1:]) == ("b", 2, 3, 2)


@pytest.mark.parametrize("text", ["{", "[]", '{"cells": [1]}'])
def test_a_broken_notebook_is_refused(text):
    with pytest.raises(ChalkproofError, match="not a notebook"):
        parse_document(text, "notebook")


PIECES = [
    *"$`{}%\\\n #>x=", "$$", "\n\n", r"\[", r"\]", r"\(", r"\)", "```", ":::", "<!--", "-->",
    "    ",
    r"\begin{align}", r"\end{align}", r"\newcommand", r"\def\a", r"\verb|", r"\section", "---\n",
    "chalkproof: let ", r"\uncover<1>", r"\begin{proof}", "- ", "\n===\n", "{math}", "<code>",
]  # fmt: skip


@seeded(300)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(["markdown", "latex"]))
def test_any_text_scans_and_formulas_keep_their_offsets(pieces, format):
    text = "".join(pieces)
    for part in parse_document(text, format).parts:
        if isinstance(part, Formula):
            assert all(c in (" ", text[part.start + i]) for i, c in enumerate(part.text))
