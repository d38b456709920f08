import pytest
from support.notes import formulas, read, write

DEFINITION = r"\newcommand{\sq}[1]{#1^2}"
SCRIPT = 'MathJax = {tex: {macros: { // ours\n R: "R", /* } */ sq: ["#1" + "^2", 1], }}};'
SITES = {
    "Jupyter Book": {"_config.yml": 'sphinx:\n config:\n  tex:\n   macros:\n    "sq": ["#1^2", 1]'},
    "MyST": {"myst.yml": "project:\n math:\n  # squares\n  '\\R': R\n  '\\sq':\n   macro: '#1^2'"},
    "MyST, extended": {"myst.yml": "extends: [b.yml]", "b.yml": "project:\n math:\n  \\sq: '#1^2'"},
    "Quarto": {
        "_quarto.yml": "format:\n pdf:\n  include-in-header: x/h.tex",
        "x/h.tex": DEFINITION,
    },
    "Quarto, text": {"_quarto.yml": f"include-in-header:\n- text: |\n    {DEFINITION}"},
    "Quarto, a script": {
        "_quarto.yml": "include-in-header:\n- file: h.html",
        "h.html": f"<script>{SCRIPT}</script>",
    },
    "bookdown": {"_output.yml": "pdf_book:\n includes:\n  in_header: p.tex", "p.tex": DEFINITION},
    "bookdown's index": {"index.Rmd": f"$$ {DEFINITION} x $$"},
    "MkDocs": {
        "mkdocs.yml": "a: !!python/name:x.y\nb: !ENV X\nextra_javascript:\n- js/m.js",
        "docs/js/m.js": SCRIPT,
    },
    "Jekyll": {"_includes/head.html": f'<p style="width: 100%">{{% raw %}}$${DEFINITION}$$</p>'},
    "Hugo": {"hugo.toml": "[params.katex.macros]\n'\\sq' = '#1^2'"},
    "mdBook": {"book.toml": '[preprocessor.katex]\nmacros = "m.txt"', "m.txt": r"\sq:{#1^2}"},
    "Obsidian": {"preamble.sty": DEFINITION},
    "VS Code": {".vscode/settings.json": '{"markdown.math.macros": {"\\\\sq": "#1^2"}}'},
    "Sphinx": {"conf.py": "m = {'sq': [r'#1^2', 1]}\nmathjax3_config = dict(tex={'macros': m})"},
    "Sphinx, for print": {"conf.py": f"latex = {{}}\nlatex['preamble'] = x + r'{DEFINITION}'"},
    "Sphinx, a file": {"conf.py": "text = open('m.sty').read()", "m.sty": DEFINITION},
    "the settings": {"chalkproof.toml": "[macros]\nsq = '#1^2'"},
}


@pytest.mark.parametrize("files", SITES.values(), ids=SITES)
def test_a_sites_configuration_gives_macros_to_its_pages(tmp_path, files):
    found = read(write(tmp_path, {**files, "docs/a.md": r"$\sq x$"}) / "docs/a.md")
    assert ([text.strip("{}") for text in formulas(found)], found.problems) == (["x^2"], ())


@pytest.mark.parametrize(
    "head",
    [
        f"---\nheader-includes:\n  - {DEFINITION}\n---",
        "---\nmath:\n  '\\sq': '#1^2'\n---",
        "+++\n[katex_macros]\nsq = '#1^2'\n+++",
        f"<script>{SCRIPT}</script>",
        "\\input{m}",
        "::: {.hidden}\n{{< include m.tex >}}\n:::",
    ],
)
def test_a_page_gives_macros_to_itself(tmp_path, head):
    folder = write(tmp_path, {"a.md": f"{head}\n\n$\\sq x$", "m.tex": DEFINITION})
    assert formulas(read(folder / "a.md")) == ["x^2"]


def test_macros_that_both_the_site_and_the_page_bring_do_no_harm(tmp_path):
    files = {"macros.tex": r"\let\old\phi \def\phi{\hat\old}", "a.md": r"\input{macros} $\phi$"}
    assert formulas(read(write(tmp_path, files) / "a.md")) == [r"\hat\phi"]


def test_the_settings_stand_in_for_a_macro_that_is_drawn(tmp_path):
    files = {"chalkproof.toml": "[macros]\nx = 'y'", "a.tex": r"\def\x{\rlap{a}b} $\x$"}
    assert formulas(read(write(tmp_path, files) / "a.tex")) == ["y"]


@pytest.mark.parametrize(
    ("name", "text"), [("myst.yml", "a: 1\nmacros: [\\x"), ("conf.py", "macros = (")]
)
def test_a_broken_configuration_is_named_and_costs_only_its_macros(tmp_path, name, text):
    found = read(write(tmp_path, {name: text, "a.md": "$x$"}) / "a.md")
    assert [problem.place.file for problem in found.problems] == [str(tmp_path / name)]
    assert formulas(found) == ["x"]


def test_configuration_is_never_run(tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    files = {
        "conf.py": f"macros = {code}",
        "myst.yml": f'math: !!python/object/apply:exec ["{code}"]',
    }
    assert formulas(read(write(tmp_path, {**files, "a.md": "$x$"}) / "a.md")) == ["x"]
    assert not (tmp_path / "ran").exists()


def test_aliases_that_multiply_are_read_once(tmp_path):
    lines = [f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]" for n in range(40)]
    text = "\n".join(["a0: &a0 {macros: {n: '2'}}", *lines])
    assert formulas(read(write(tmp_path, {"myst.yml": text, "a.md": r"$\n$"}) / "a.md")) == ["2"]
