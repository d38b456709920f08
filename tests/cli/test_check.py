import io
import json
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples/coin.md"
SLIP = "We expand $(a + b)^2 = a^2 + ab + b^2$ as usual.\n"


@pytest.fixture
def notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a, b.md").write_text(SLIP)
    return "a, b.md"


def refuted_lines(out):
    return [f["line"] for f in json.loads(out)["findings"] if f["verdict"] == "refuted"]


def test_the_examples_three_slips_are_found_and_nothing_else(chalkproof):
    status, out, _ = chalkproof("check", EXAMPLE, "--format", "json")
    assert (status, refuted_lines(out)) == (1, [17, 24, 40])


def test_a_finding_underlines_the_part_at_fault_and_the_count_comes_last(chalkproof, notes):
    head, source, underline, *_, count = chalkproof("check", notes).out.splitlines()
    assert head.startswith("a, b.md:1:22: refuted")
    assert source[underline.index("^") : len(underline)] == "ab"
    assert count == "0 proved, 0 agrees, 1 refuted, 0 unchecked"


def test_an_unusable_file_does_not_stop_the_others(chalkproof, notes):
    Path("latin.md").write_bytes(b"caf\xe9")
    Path("empty.ipynb").touch()
    status, out, err = chalkproof("check", "missing.md", ".", "--format", "json")
    assert (status, refuted_lines(out)) == (2, [1])
    assert "missing.md" in err
    assert "latin.md:1: the file is not UTF-8" in err


def test_one_core_and_several_give_the_same_report(chalkproof, notes):
    one, several = (chalkproof("check", EXAMPLE, notes, "--format=json", "-j", j) for j in (1, 2))
    assert one == several


def test_a_chapter_is_checked_once(chalkproof, tmp_path):
    (tmp_path / "a.tex").write_text(SLIP)
    (tmp_path / "main.tex").write_text(
        r"\documentclass{book}\begin{document}\input{a}\end{document}"
    )
    assert refuted_lines(chalkproof("check", tmp_path, "--format=json").out) == [1]


def test_output_never_replaces_an_input(chalkproof, notes):
    assert chalkproof("check", ".", "-o", notes).status == 2
    assert Path(notes).read_text() == SLIP
    assert chalkproof("check", notes, "-o", "out/report.txt").status == 1
    assert [file.name for file in Path("out").iterdir()] == ["report.txt"]


def test_github_annotations_escape_their_properties(chalkproof, notes):
    error, _ = chalkproof("check", notes, "--format", "github").out.splitlines()
    assert error.startswith("::error file=a%2C b.md,title=Chalkproof,line=1,col=22::(a + b)^2")


def test_sarif_names_the_rule_and_the_place(chalkproof, notes):
    (run,) = json.loads(chalkproof("check", notes, "--format", "sarif").out)["runs"]
    (result,) = run["results"]
    assert result["ruleId"] == run["tool"]["driver"]["rules"][0]["id"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%2C%20b.md"},
        "region": {"startLine": 1, "startColumn": 30, "endLine": 1, "endColumn": 32},
    }


def test_an_edit_is_shown_in_its_line_and_has_a_span_in_json_and_sarif(chalkproof, notes):
    Path(notes).write_text("So $(a + b)^2 = a^2 - 2ab + b^2$.")
    out = chalkproof("check", notes).out
    assert "So $(a + b)^2 = a^2 - 2ab + b^2$.\n   | " + " " * 20 + "^^^^^\n" in out
    assert "So $(a + b)^2 = a^2 + 2ab + b^2$.\n   | " + " " * 20 + "~\n" in out
    (found,) = json.loads(chalkproof("check", notes, "--format=json").out)["findings"]
    span = {"file": notes, "cell": None, "line": 1, "column": 21, "end_line": 1, "end_column": 22}
    assert (found["edit"]["span"], found["edit"]["text"]) == (span, "+")
    (run,) = json.loads(chalkproof("check", notes, "--format=sarif").out)["runs"]
    (change,) = run["results"][0]["fixes"][0]["artifactChanges"]
    region = {"startLine": 1, "startColumn": 21, "endLine": 1, "endColumn": 22}
    assert change["replacements"] == [{"deletedRegion": region, "insertedContent": {"text": "+"}}]


def test_the_summary_says_what_was_not_read(chalkproof, notes):
    Path("b.tex").write_text(r"\input{gone} \[\foo = \foo + \oplus\] \newif\ifkey\ifkey $a = b$\fi")
    Path("c.docx").touch()
    assert chalkproof("check", ".").out.splitlines()[-5:-1] == [
        "read 1 of 2 formulas (0 of 1 displayed) in 2 files",
        "passed over: c.docx (convert it to Markdown or LaTeX), gone (it is not there)",
        r"not printed, so not checked: the equations under \ifkey (1 place)",
        r"unknown macros: \foo (2 uses); define them in the notes, or as macros in chalkproof.toml",
    ]
    record = json.loads(chalkproof("check", ".", "--format=json").out)
    assert record["formulas"] == {
        "displayed": 1,
        "displayed_read": 0,
        "inline": 1,
        "inline_read": 1,
    }
    assert [file["file"] for file in record["passed_over"]] == ["c.docx", "gone"]
    assert record["unknown_macros"] == [
        {"name": r"\foo", "count": 2, "file": "b.tex", "line": 1, "column": 16, "cell": None}
    ]


@pytest.mark.parametrize(
    ("text", "options", "file"),
    [
        (SLIP, [], "<stdin>"),
        (rf"\documentclass{{book}}\begin{{document}}\iffalse $1 = 2$\fi {SLIP}", [], "<stdin>"),
        (r"$\sq{a + b} = a^2 + ab + b^2$", ["--stdin-filename", "a.tex"], "a.tex"),
    ],
)
def test_standard_input_is_checked(chalkproof, notes, monkeypatch, text, options, file):
    Path("macros.tex").write_text(r"\def\sq#1{(#1)^2}")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    (found,) = json.loads(chalkproof("check", "-", "--format=json", *options).out)["findings"]
    assert (found["file"], found["verdict"]) == (file, "refuted")


def test_a_finding_shows_the_authors_own_macros(chalkproof, notes):
    Path("a.tex").write_text("\\def\\sq#1{(#1)^2}\nSo $\\sq{a + b} = \\sq a + b^2$.")
    _, source, underline, *_ = chalkproof("check", "a.tex").out.splitlines()
    assert source[underline.index("^") : len(underline)] == r"\sq{a + b} = \sq a + b^2"


def test_a_slip_in_a_file_that_two_documents_print_is_reported_once(chalkproof, notes):
    for name in "xy":
        Path(f"{name}.md").write_text(f'{{{{< include "{notes}" >}}}}')
    assert refuted_lines(chalkproof("check", ".", "--format=json").out) == [1]
