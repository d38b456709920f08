from pathlib import Path

import pytest

from symbolic import mark

TEXT = (Path(__file__).parent / "workings.txt").read_text("utf-8")


@pytest.mark.parametrize("working", [line for line in TEXT.splitlines() if line[0] != "#"])
def test_the_one_slip_is_found_and_costs_once(working):
    text, *assume = working.split("@@")
    lines = text.split(";;")
    marking = mark([line.strip(" !?") for line in lines], assume=assume)
    for sign, verdict in (("!!", "refuted"), ("??", "unchecked")):
        assert [v == verdict for v in marking.verdicts] == [sign in line for line in lines], marking


@pytest.mark.parametrize(
    ("lines", "change"), [(["x^2 = 5x", "x = 5"], "lost"), (["x = 2", "x^2 = 4"], "gained")]
)
def test_it_says_whether_solutions_were_lost_or_gained(lines, change):
    assert f"solutions were {change}," in mark(lines).marks[1].note


def test_it_names_the_likely_slip():
    assert "sign" in mark(["a - (b - c)", "a - b - c"]).marks[1].slip
    assert "reverse" in mark(["-2x < 6", "x < -3"]).marks[1].slip


def test_a_line_after_an_unreadable_one_is_never_wrong():
    assert mark(["x + x", r"= \frac{", "= 3x"]).verdicts == [None, "unchecked", "unchecked"]


@pytest.mark.parametrize(
    "lines",
    [
        [r"\frac{3}{x-2} = \frac{x+1}{x-2}", "3 = x + 1"],
        [r"\sqrt{x + 2} = x", "x + 2 = x^2"],
        ["x^2 < -1", "x < 1"],
    ],
)
def test_no_edit_is_offered_for_a_fault_of_method(lines):
    assert [(m.status, m.slip) for m in mark(lines).marks[1:]] == [("refuted", "")]


def test_the_base_of_log_comes_from_the_settings(chalkproof, tmp_path):
    (tmp_path / "a.txt").write_text("\\log 8 + \\ln e\n= 4")
    assert chalkproof("mark", tmp_path / "a.txt").status == 1
    (tmp_path / "chalkproof.toml").write_text("log_base = 2")
    assert chalkproof("mark", tmp_path / "a.txt").status == 0


def test_a_plain_file_is_divided_at_its_questions(chalkproof, tmp_path):
    (tmp_path / "a.txt").write_text("Question 1\n2x = 4\nx = 2\n\nQ2.\n3x = 9\nx = 3\n")
    status, out, _ = chalkproof("mark", tmp_path / "a.txt")
    assert (status, "question 2" in out) == (0, True)
