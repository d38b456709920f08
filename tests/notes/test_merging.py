import re

import pytest

from symbolic import check
from symbolic.documents import parse_document
from symbolic.notes import doubts
from symbolic.notes.proofread import check_document
from symbolic.notes.suspicion import Kind, Suspicion

STRAY = Kind("stray", "A letter is out of place.")


def at_each_w(memory):
    for passage in memory.passages:
        statement = passage.statement
        for side in (*statement.sides, *statement.conditions):
            for match in re.compile("w").finditer(passage.formula.text, *side.span):
                related = ((memory.passages[0], "compare this"),) if passage.number else ()
                yield Suspicion(STRAY, "w is out of place", passage, match.span(), "v", related)


@pytest.fixture(autouse=True)
def look(monkeypatch):
    monkeypatch.setattr(doubts, "LOOKS", (at_each_w,))


def reported(text):
    return [f for f in check_document(parse_document(text)) if f.doubt or f.verdict == "refuted"]


def test_a_suspicion_in_a_confirmed_link_is_dropped():
    assert reported("$$(w + 1)^2 = w^2 + 2w + 1$$") == []


def test_a_suspicion_is_the_doubt_of_its_link_at_its_own_lines():
    (found,) = reported("Take $a > 0$.\n$$y := a\n+ b\n+ w\n+ c$$")
    assert (found.role, found.verdict, found.doubt.kind) == ("definition", None, "stray")
    assert (found.line, found.column, found.end_line) == (4, 3, 4)
    assert [(note.line, note.note) for note in found.related] == [(1, "compare this")]


def test_a_later_step_that_holds_does_not_clear_a_side():
    (found,) = reported("$$y := 2(w + 1) = 2w + 2$$")
    assert (found.role, found.column) == ("definition", 10)


def test_a_suspicion_in_no_link_is_a_finding_of_its_own():
    findings = check_document(parse_document("$1 + 1 = 2$, $a + w w$, $2 + 2 = 4$"))
    assert [found.role for found in findings] == ["claim", "formula", "claim"]
    assert (findings[1].latex, findings[1].verdict) == ("a + w w", None)


@pytest.mark.parametrize("gap", ["\n", "$$\n$$"])
def test_a_refutation_takes_in_a_suspicion_on_its_side_and_points_at_it(gap):
    (found,) = reported(f"$$y := (w + 1)^2 {gap}= w^2 + 3w + 1$$")
    assert (found.verdict, found.doubt, found.line) == ("refuted", None, 2)
    assert 1 in [note.line for note in found.related]


def test_a_skip_comment_silences_a_doubt():
    assert reported("<!-- chalkproof: skip -->\n$$y := a + w$$") == []


def test_a_failing_look_costs_only_itself(monkeypatch, tmp_path, faults):
    def broken(memory):
        raise ValueError("out of order")

    monkeypatch.setattr(doubts, "LOOKS", (broken, at_each_w))
    (tmp_path / "a.md").write_text("$y := w$ and $1 + 1 = 2$")
    report = check(tmp_path / "a.md")
    assert [(bool(found.doubt), found.verdict) for found in report] == [
        (True, None),
        (False, "proved"),
    ]
    (problem,) = report.problems
    assert "did not finish" in problem.message
    assert "out of order" in problem.message
    faults.clear()
