import csv
import json
from pathlib import Path

import pytest

from symbolic import ChalkproofError, Derivation, worksheet
from symbolic.teach.answers import mark_answer

SOURCE = r"""
from symbolic import Derivation

def derive(a=2):
    return Derivation("Areas").start(rf"\int_0^t (x + {a}) \, dx").compute("integrate")

def vary(random):
    return {"a": random.randint(2, 90)}
"""


@pytest.fixture
def areas(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("areas.py").write_text(SOURCE)
    return "areas.py"


def answers(chalkproof, *arguments):
    out = chalkproof("worksheet", *arguments, "--key", "--format=json").out
    return [sheet["questions"][0]["answer"] for sheet in json.loads(out)["worksheets"]]


def test_variants_differ_and_the_seed_repeats_them(chalkproof, areas):
    three = answers(chalkproof, areas, "--variants", 3)
    assert len(set(three)) == 3
    assert answers(chalkproof, areas, "--variants", 2) == three[:2]
    assert answers(chalkproof, areas, "--seed", 1) != three[:1]


def test_the_key_is_a_file_apart(chalkproof, areas):
    chalkproof("worksheet", areas, "--format", "latex", "-o", "sheet.tex")
    (answer,) = answers(chalkproof, areas)
    assert answer in Path("sheet-key.tex").read_text()
    assert answer not in Path("sheet.tex").read_text()


def test_a_derivation_with_an_unchecked_step_is_not_issued():
    with pytest.raises(ChalkproofError, match="no worksheet"):
        worksheet(Derivation("Unknown").show(r"\frac{dy}{dx} = 2x", "we are not told y"))


@pytest.mark.parametrize(
    ("lines", "outcome"),
    [
        ([r"= \left[\frac{x^2}{2} + 2x\right]_0^t", r"= 2t + t^2/2"], "reached"),
        ([r"\frac{t(t + 4)}{2}"], "reached"),
        ([r"\int_0^t (2 + x) \, dx"], "restated"),
        ([r"\frac{t^2}{2} + t \int_0^2 1 \, dx"], "unfinished"),
        (["t^2 + 2t"], "wrong"),
        ([r"\frac{"], "unchecked"),
    ],
)
def test_an_answer_must_be_reached(lines, outcome):
    d = Derivation("Areas").start(r"\int_0^t (x + 2) \, dx").equals(r"\frac{t^2}{2} + 2t", "")
    assert mark_answer(lines, worksheet(d).questions[0]).answer == outcome


def test_a_folder_gives_a_table_whose_cells_stay_text(chalkproof, areas):
    (answer,) = answers(chalkproof, areas)
    Path("=cmd.md").write_text(f"## Question 1\n\nI integrate by $x$:\n\n$$ {answer} $$")
    Path("b.txt").write_text("t^2\n= t \\cdot t")
    Path("c.md").write_bytes(b"\xff")
    status, out, err = chalkproof("mark", ".", "--worksheet", areas, "--format", "csv")
    rows = [(row[0], row[3], row[5]) for row in csv.reader(out.splitlines())][1:]
    assert rows == [("'=cmd.md", "", "reached"), ("b.txt", "1", "wrong")]
    assert (status, "c.md" in err) == (2, True)


def test_the_rows_of_a_display_are_lines_and_a_batch_line_may_be_bad(chalkproof, areas):
    Path("a.md").write_text(r"$$\begin{aligned} 2(x+1) &= 2x + 2 \\ &= 4x \end{aligned}$$")
    assert "line 2 is the first" in chalkproof("mark", "a.md").out
    Path("b.jsonl").write_text('{"id": 1, "lines": 3}\n{"id": 2, "lines": ["x + x", "3x"]}')
    out = chalkproof("mark", "--batch", "b.jsonl").out
    assert [json.loads(line)["first_wrong"] for line in out.splitlines()] == [None, 1]


def test_a_folder_without_answers_does_not_pass(chalkproof, tmp_path):
    assert chalkproof("mark", tmp_path).status == 2


def test_no_blank_is_chosen_whose_answer_is_in_the_next_step():
    d = Derivation("Twice").start("(x + 1)^2").equals("x^2 + 2x + 1", "expand")
    d.start("x^2 + 2x + 1").equals("x(x + 2) + 1", "nest")
    assert [question.step.why for question in worksheet(d).questions] == ["nest"]
