import json

import pytest
from support.notes import formulas, last_formula, read, write

from symbolic.documents import Boundary, Directive, parse_document
from symbolic.terms import ChalkproofError


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"So $a$, $$b$$, \(c\) and \[d\] here.", "a b c d"),
        (r"Then \[\begin{align} a &= b \\[2pt] &= c \end{align}\] holds.", r"a&=b\\[2pt]&=c"),
        ("Text\n$$\na\n=\nb\n+ c\n$$\nmore", "a=b+c"),
        ("$$\na =\n\nb\n$$", "a=b"),
        ("$ a + b $ and $ c $", "a+b c"),
        ("~~So $a$~~ $b ~~ c$ and ~~ $d$ ~~", "b~~c d"),
        (r"$a \text{ if $b$}$", r"a\text{if$b$}"),
        (r"Pay $5 or $6, $7-$8, <span>$</span>1 or \$9 for $x$.", "x"),
        ("A stray $x + 1 is not $y$ or $z$.\n\n$w$", "y z w"),
        ("$$ a = b\n\nThis is some prose.\n\n$$c$$\n\n$$d$$", "c d"),
        ("$$ a = b\n\n这是一段文字\n\n$$c$$", "c"),
        (r"$\frac{a$ and $b$", r"\frac{a b"),
        ("---\ntitle: $a$\n---\n`$b$` <code>$c$</code> <!-- $d$ --> $e$", "e"),
        ("Var$(X)$ `qt`$(a)$ 所以$(b)$", r"\operatorname{Var}(X) \operatorname{qt}(a) (b)"),
        # GitHub
        ("$`a`$ and\n```math\nb\n```\n```mathematica\n$c$\n```", "a b"),
        ("> [!NOTE]\n> $$\n> a > b\n> $$", "a>b"),
        ("$$\na\n> b\n$$", "a>b"),
        (r"$a &lt; b\_1\\,c \\\\ \\{d\\}$", r"a<b_1\,c\\\{d\}"),
        ("[//]: # ($a$)\n$b$", "b"),
        # Hugo, Jekyll and kramdown
        (r"\\(\\frac{a}{b}\\) and \\[c\\] {{< katex >}}d{{< /katex >}}", r"\frac{a}{b} c d"),
        ("{% m %}a{% em %} and {% math %}b{% endmath %}", "a b"),
        ("{::comment}\n$$a$$\n{:/comment} {% comment %}$b$ {% endcomment %} $c$", "c"),
        ('{% include figure.html caption="Of $$a$$" %}', "a"),
        # MyST
        ("{math}`a` and\n```{math}\n:label: two\nb\n\nc\n```", r"a b\\c"),
        ("```{math}\n---\nlabel: x\n---\na\n```\n:::{math} b\n:::", "a b"),
        ("```{prf:theorem}\n:label: $x$\n$a$\n```\n```python\n'$b$'\n```\n$c$", "a c"),
        ("````{grid}\n```\n$a$\n```\n```{math}\nb\n```\n$c$\n````\n$d$", "b c d"),
        ("```{code-cell} ipython3\n'$a$'\n```\n% $b$\n$c$", "c"),
        ("```{eval-rst}\n.. math::\n\n   a\n```", "a"),
        # Quarto, bookdown and Pandoc
        ("::: {#thm-one}\n$$a$$ {#eq-a}\n:::\n```{r}\nx$y + z$w\n```", "a"),
        ("\\begin{equation}\na (\\#eq:x)\n\\end{equation}", "a"),
        ("```{=latex}\n\\def\\n{2} % $a$\n\\[\\n\\]\n```", "2"),
        ("\\newcommand{\\sq}[1]{%\n#1^2}\n\\def\\n{3} $\\sq\\n$", "3^2"),
        (r"\DeclareMathOperator{\f}{f} $\f$", r"\operatorname{f}"),
        ("Term\n:   One\n\n    $a$\n\n(@) Two\n\n    $b$\n\niv. Three\n\n    $c$", "a b c"),
        ("- item\n\n    $a$\n\n        $code$\n\nText\n\n    $b$ = code\n    $c$", "a"),
        # MkDocs, MDX and Obsidian
        ('??? note "A"\n\n    $a$\n\n    === "B"\n\n        $b$\n\nText\n\n    $c$', "a b"),
        ("{/* $a$ */} $b$", "b"),
        ("%% $a$ %% $b$\n\n%%\n$c$\n\n$d$\n%%\n```ad-note\n$e$\n```", "b e"),
        ("In R, %% is a remainder.\n\n$a$ and %% again", "a"),
        # Definitions act from their place
        (r"$\newcommand{\n}{2}$ $\n$ $\renewcommand{\n}{3}$ $\n$", "2 3"),
        (r"$\def\n{2}$ $50% + \n$", "50%+2"),
    ],
)
def test_markdown_yields_its_mathematics_and_nothing_else(text, expected):
    assert formulas(text) == expected.split()


def test_a_place_is_exact_behind_markup():
    text = "> $$\n> a &lt; b\\_1 + c\n> $$"
    formula = last_formula(parse_document(text))
    span = formula.span(formula.text.index("<"), formula.text.index("+"))
    assert (text[span.start : span.end], span.first[1:3]) == ("&lt; b\\_1 ", (2, 5))


@pytest.mark.parametrize(
    "comment", ["<!-- {} -->", "% {}", "%% {} %%", "{{/* {} */}}", "[//]: # ({})"]
)
def test_any_comment_can_speak_to_chalkproof(comment):
    (part,) = parse_document(comment.format("chalkproof: assume x > 0")).parts
    assert (type(part), part[:2]) == (Directive, ("assume", "x > 0"))


def test_a_mistyped_comment_is_reported():
    assert "assume" in parse_document("<!-- chalkproof: asume x > 0 -->").problems[0].message


def test_an_unclosed_display_is_reported_with_its_place():
    (problem,) = parse_document("Text\n\n\\[ a = b\n\nand the rest").problems
    assert (problem.place.line, problem.place.column) == (3, 1)


def test_headings_and_blocks_are_parts():
    parts = parse_document("## Dice\nCoins\n\nCards\n===\n::: {#thm-a}\n:::").parts
    assert [part[:2] for part in parts if isinstance(part, Boundary) and part.title] == [
        ("section", "Dice"),
        ("section", "Cards"),
        ("begin", "theorem"),
        ("end", "theorem"),
    ]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.qmd", "{{< include parts/_b.md >}}"),
        ("a.qmd", "{{< include /parts/_b.md >}}"),
        ("a.md", "```{include} parts/_b.md\n```"),
        ("a.md", "```{include} long.md\n:start-after: from\n:end-before: to\n```"),
        ("a.md", '--8<-- "parts/_b.md"'),
        ("a.md", "--8<--\nparts/_b.md\n--8<--"),
        ("a.md", "{% include c.md %}"),
        ("a.md", "{% include_relative parts/_b.md %}"),
        ("a.md", "{{#include parts/_b.md}}"),
        ("a.md", "![[_b]] ![[picture.png]] ![[a]]"),
        ("a.mdx", "import B from './parts/_b.md';"),
        ("a.Rmd", "```{r, child='parts/_b.md'}\n```"),
    ],
)
def test_an_include_is_read_in_its_place(tmp_path, name, text):
    files = dict.fromkeys(("parts/_b.md", "_includes/c.md"), r"$b\def\n{2}$")
    files |= {"long.md": r"$x$ from $b\def\n{2}$ to $y$", ".obsidian/app.json": "{}"}
    found = read(write(tmp_path, {**files, name: f"$a$\n\n{text}\n\n$\\n$"}) / name)
    assert (formulas(found), found.problems) == (["a", "b", "2"], ())


@pytest.mark.parametrize(
    ("name", "cause"), [("a.md", "cycle"), ("../b.md", "outside"), ("c.md", "not there")]
)
def test_an_include_that_cannot_be_had_is_reported(tmp_path, name, cause):
    (tmp_path / "b.md").write_text("$s$")
    found = read(write(tmp_path / "notes", {"a.md": f"{{{{< include {name} >}}}} $x$"}) / "a.md")
    assert [cause in problem.message for problem in found.problems] == [True]
    assert formulas(found) == ["x"]


def test_a_notebook_counts_lines_within_cells():
    cells = [
        {"cell_type": "raw", "source": r"\newcommand{\n}{2} $x$"},
        {"cell_type": "code", "source": "'$a$'"},
        {"cell_type": "code", "source": "%%latex\n$a$ %% b"},
        {"cell_type": "markdown", "source": ["x\n", r" $\n$"]},
    ]
    found = parse_document(json.dumps({"cells": cells}), "notebook")
    assert (formulas(found), last_formula(found).place()[1:]) == (["a", "2"], (2, 3, 4))


def test_a_notebook_of_format_3_is_read():
    cells = [{"cell_type": "code", "input": "'$a$'"}, {"cell_type": "heading", "source": "$b$"}]
    assert formulas(json.dumps({"worksheets": [{"cells": cells}]}), "notebook") == ["b"]


@pytest.mark.parametrize("text", ["{", "[]", '{"cells": [1]}'])
def test_a_broken_notebook_is_refused(text):
    with pytest.raises(ChalkproofError, match="not a notebook"):
        parse_document(text, "notebook")
