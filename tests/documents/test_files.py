import pytest

from symbolic.documents import Formula, find_files, inputs, load_settings, read_document
from symbolic.terms import ChalkproofError, limits

ROOT = r"\documentclass{book}\usepackage{amsmath,ours}\begin{document}\input{ch/one}\end{document}"


@pytest.fixture
def course(tmp_path):
    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        return tmp_path

    return write


def read(path):
    return read_document(path, load_settings(path))


def places(document):
    return [(p.text, *p.place()[1:]) for p in document.parts if isinstance(p, Formula)]


def test_a_root_brings_its_chapters_and_a_chapter_its_roots_macros(course):
    folder = course({"main.tex": ROOT, "ours.sty": r"\def\two{2}", "ch/one.tex": r"$\two$"})
    for name in ("main.tex", "ch/one.tex"):
        document = read(folder / name)
        assert r"\def\two{2}" in document.macros
        assert places(document) == [(r"\two", 1, 2, None)]
    assert folder / "ch/one.tex" in inputs(folder / "main.tex", load_settings(folder))


@pytest.mark.parametrize(("name", "cause"), [("a", "cycle"), ("../secret", "outside the project")])
def test_a_bad_input_is_refused_and_the_rest_is_read(course, name, cause):
    folder = course({"notes/a.tex": rf"\input{{{name}}} $x$", "secret.tex": "$s$"})
    document = read(folder / "notes/a.tex")
    assert [cause in problem.message for problem in document.problems if problem.refused] == [True]
    assert [text for text, *_ in places(document)] == ["x"]


def test_a_sites_settings_give_macros(course):
    config = 'mathjax3_config:\n  tex:\n    macros:\n      "RR": "\\\\mathbb{R}"\n'
    folder = course({"_config.yml": config, "a.md": ""})
    assert read(folder / "a.md").macros == r"\newcommand{\RR}[0]{\mathbb{R}}"


def test_folders_are_walked_in_order_without_what_is_excluded(course):
    names = ["b.md", "a.Rmd", "drafts/c.md", ".git/d.md", "e.py", "sub/f.tex"]
    folder = course(dict.fromkeys(names, "") | {"chalkproof.toml": 'exclude = ["drafts"]'})
    assert [f.name for f in find_files(folder, load_settings(folder))] == ["a.Rmd", "b.md", "f.tex"]


def test_settings_come_from_pyproject_and_a_wrong_one_is_named(course):
    folder = course({"pyproject.toml": "[tool.chalkproof]\nlog-base = 2"})
    assert load_settings(folder).log_base == "2"
    with pytest.raises(ChalkproofError, match="log_bass"):
        load_settings(course({"chalkproof.toml": "log_bass = 2"}))


def test_a_file_saved_on_windows_reads_like_a_clean_one(tmp_path):
    text = "Café\n\n$$a\N{NO-BREAK SPACE}= b$$\n"
    (tmp_path / "é.md").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert places(read(tmp_path / "é.md")) == [("a = b", 3, 3, None)]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_named_as_the_cause(tmp_path, encoding):
    (tmp_path / "a.md").write_text("Café", encoding)
    with pytest.raises(ChalkproofError, match="not UTF-8"):
        read(tmp_path / "a.md")


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "a.md").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(ChalkproofError, match="limit"):
        read(tmp_path / "a.md")
