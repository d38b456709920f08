import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.effort import seeded
from support.notes import formulas, last_formula, read, write

from symbolic.documents import Formula, collect, load_settings, parse_document
from symbolic.terms import ChalkproofError, limits

ROOT = r"\documentclass{book}\usepackage{ours}\begin{document}\input{ch/one}\end{document}"
BOOK = {"main.tex": ROOT, "ours.sty": r"\def\two{2}", "ch/one.tex": r"$\two$"}


def names(notes):
    return [Path(document.path).name for document, _ in notes.documents]


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


def test_a_folder_is_walked_in_order_and_what_is_left_out_is_named(tmp_path):
    quiet = [".git/d.md", "_build/e.md", "env/pyvenv.cfg", "env/f.md", "g.png", "h.py"]
    files = dict.fromkeys(["b.md", "a.Rmd", "c.rst", "z/f.tex", "drafts/c.md", "i.lyx", *quiet], "")
    files |= {"j.py": '":math:`x`"', "k.py": 'x = "$$"', "chalkproof.toml": 'exclude = ["drafts"]'}
    notes = collect([write(tmp_path, files)])
    assert names(notes) == ["a.Rmd", "b.md", "c.rst", "j.py", "f.tex"]
    assert [Path(file).name for file, _ in notes.passed_over] == ["i.lyx", "c.md"]


def test_a_file_that_another_prints_comes_only_there(tmp_path):
    files = {"a.md": "$a$", "b.md": "{{< include a.md >}}", "x.md": "![[y]]", "y.md": "![[x]]"}
    assert names(collect([write(tmp_path, BOOK | files)])) == ["b.md", "main.tex", "x.md"]


def test_what_knitr_writes_is_checked_only_if_it_is_named_or_input(tmp_path):
    files = dict.fromkeys(["a.Rmd", "a.md", "b.Rnw", "b.tex"], "") | {"c.tex": r"\input{b}"}
    notes = collect([write(tmp_path, files)])
    assert names(notes) == ["a.Rmd", "b.Rnw", "c.tex"]
    assert [Path(file).name for file, _ in notes.passed_over] == ["a.md"]
    assert names(collect([tmp_path / "a.md"])) == ["a.md"]


def test_settings_come_from_pyproject_and_a_wrong_one_is_named(tmp_path):
    (tmp_path / "pyproject.toml").write_text("[tool.chalkproof]\nlog-base = 2")
    assert load_settings(tmp_path).log_base == "2"
    with pytest.raises(ChalkproofError, match="log_bass"):
        load_settings(write(tmp_path, {"chalkproof.toml": "log_bass = 2"}))


def test_a_zip_is_read_in_place(tmp_path):
    found = read(zipped(tmp_path / "a.zip", BOOK))
    assert formulas(found) == ["2"]
    assert last_formula(found).place().file == str(tmp_path / "a.zip/ch/one.tex")
    assert [file.name for file in tmp_path.iterdir()] == ["a.zip"]


def test_nothing_in_a_zip_leads_out_of_it(tmp_path):
    write(tmp_path, {"secret.tex": "$s$"})
    files = {"a.tex": r"\input{../secret}", "../b.tex": "$b$", "/c.tex": "$c$"}
    notes = collect([zipped(tmp_path / "a.zip", files)])
    ((found, _),) = notes.documents
    assert (formulas(found), "outside" in found.problems[0].message) == ([], True)
    assert [reason for _, reason in notes.passed_over].count("its name leads out of the zip") == 2


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("ARCHIVE_FILES", "more than 1 files"), ("ARCHIVE_BYTES", "unpack to more")],
)
def test_a_zip_past_a_limit_is_refused(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 1)
    assert cause in collect([zipped(tmp_path / "a.zip", BOOK)]).errors[0]


def test_a_huge_file_is_refused_in_a_zip_or_out_of_it(tmp_path):
    files = {"a.md": " " * (limits.FILE_BYTES + 1)}
    for path in (write(tmp_path, files) / "a.md", zipped(tmp_path / "a.zip", files)):
        assert "past the limit" in collect([path]).errors[0]


def test_a_zip_that_cannot_be_unpacked_is_named(tmp_path):
    assert "not a zip" in collect([write(tmp_path, {"a.zip": "PK"}) / "a.zip"]).errors[0]
    assert "deflated" in collect([zipped(tmp_path / "b.zip", BOOK, zipfile.ZIP_BZIP2)]).errors[0]


@pytest.mark.parametrize("name", ["a.md", "a.tex", "a.rst"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named_as_the_cause(tmp_path, name, encoding):
    folder = write(tmp_path, {name: "Café".encode(encoding)})
    assert "not UTF-8" in collect([folder / name]).errors[0]


SAMPLES = {
    "a.md": "---\nmath:\n  '\\n': '2'\n---\n% $x$\n```{math}\n:label: a\n\\n\n```\n\n$$\nb\n$$\n",
    "a.tex": "\\def\\n{%\n2}\n\\begin{document}\n% $x$\n\\[\\n\\]\n\n$$\nb\n$$\n\\end{document}\n",
    "a.qmd": "---\na: b\n---\n::: {#thm-a}\n$2$\n:::\n```{r}\nx$y$\n```\n> $$\n> b\n> $$\n",
    "a.ipynb": json.dumps({"cells": [{"cell_type": "markdown", "source": "$2$\n$b$"}]}, indent=1),
    "a.Rnw": "<<>>=\nx$y\n@\n$2$\n\n$$\nb\n$$\n",
    "a.rst": "Code::\n\n   $x$\n\n.. math::\n   :label: a\n\n   2\n\n:math:`b`\n",
    "a.py": 'def f():\n    """\n    .. math::\n\n       2\n\n    :math:`b`\n    """\n',
}
SAVINGS = {
    "CRLF and a mark": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "spaces at line ends": lambda text: text.replace("\n", " \t\n"),
    "no last newline": str.rstrip,
}


def outline(document):
    """The line of each formula, and the words of every other part."""
    return [
        part.place().line if isinstance(part, Formula) else part[0].split()
        for part in document.parts
    ]


@pytest.mark.parametrize("saved", SAVINGS.values(), ids=SAVINGS)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, name, saved):
    texts = SAMPLES[name], saved(SAMPLES[name])
    clean, other = (read(write(tmp_path, {name: text}) / name) for text in texts)
    assert (formulas(clean), formulas(other), other.problems) == (["2", "b"], ["2", "b"], ())
    assert outline(clean) == outline(other)


@pytest.mark.parametrize("saved", SAVINGS.values(), ids=SAVINGS)
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("chalkproof.toml", "[macros]\nn = '2'\n"),
        ("myst.yml", "project:\n  math:\n    '\\n': '2'\n"),
        ("conf.py", "macros = {\n'n': '2'}\n"),
        ("preamble.sty", "% ours\n\\def\\n{%\n2}\n"),
    ],
)
def test_macros_are_found_however_their_file_was_saved(tmp_path, name, text, saved):
    files = {name: saved(text), "a.md": r"$\n$"}
    assert formulas(read(write(tmp_path, files) / "a.md")) == ["2"]
    assert formulas(read(zipped(tmp_path / "a.zip", files))) == ["2"]


PIECES = [
    *"$`{}%\\\n #>Q=", "$$", "\n\n", r"\[", r"\]", r"\(", r"\)", "```", ":::", "<!--", "-->",
    "    ", r"\begin{align}", r"\end{align}", r"\newcommand", r"\def\a", r"\a", "#1", r"\verb|",
    r"\section", "---\n", "chalkproof: let ", r"\only<1>", r"\begin{proof}", "- ", "\n===\n",
    "{math}", "<code>", ".. math::", ":math:`", r"\iffalse", r"\else", r"\fi", r"\let", r"\edef\a",
    r"\csname", r"\expandafter", r"\text{", "&lt;", r"\ensuremath", r"\frac",
]  # fmt: skip


@seeded(400)
@given(
    st.lists(st.sampled_from(PIECES), max_size=30), st.sampled_from(["markdown", "latex", "rst"])
)
def test_any_text_is_read_and_each_letter_leads_back_to_its_place(pieces, format):
    text = "".join(pieces)
    for part in parse_document(text, format).parts:
        for offset, letter in enumerate(part.text if isinstance(part, Formula) else ""):
            _, start, end = part.span(offset, offset + 1)
            assert letter != "Q" or text[start:end] == "Q" or text[start] == "\\"
