import json
from pathlib import Path

import pytest

from symbolic import check
from symbolic.notes import doubts
from symbolic.notes.suspicion import Kind, Suspicion

STRAY = Kind("stray-letter", "A letter is out of place.")
RARE = Kind("rare", "It is seldom right.", is_default=False)


def look(memory):
    for passage in memory.passages:
        for kind, letter in ((STRAY, "w"), (RARE, "q")):
            if (at := passage.formula.text.find(letter)) >= 0:
                yield Suspicion(kind, f"{letter} is out of place", passage, (at, at + 1), "v")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.setattr(doubts, "LOOKS", (look,))
    monkeypatch.setattr(doubts, "KINDS", {kind.name: kind for kind in (STRAY, RARE)})
    monkeypatch.chdir(tmp_path)
    Path("a.md").write_text("Let $y := a + w$ and $z := a + q$. Then $1 + 1 = 2$.\n")


@pytest.fixture
def run(chalkproof):
    def with_settings(*options, settings=""):
        Path("chalkproof.toml").write_text(settings)
        return chalkproof("check", "a.md", "-j1", *options)

    return with_settings


def test_a_doubt_is_a_warning_and_is_counted(run):
    status, out, _ = run()
    lines = out.splitlines()
    assert (status, lines[0]) == (0, "a.md:1:15: warning: w is out of place [stray-letter]")
    assert lines[-1] == "1 proved, 0 agrees, 0 refuted, 0 unchecked; 1 doubt; 1 taken on trust"


@pytest.mark.parametrize(
    ("options", "settings", "status"),
    [
        (["--strict"], "", 1),
        ([], "strict = true", 1),
        (["--no-strict"], "strict = true", 0),
        (["--strict"], "[doubts]\nstray-letter = false", 0),
    ],
)
def test_a_doubt_fails_only_a_strict_check(run, options, settings, status):
    assert run(*options, settings=settings).status == status


def test_each_kind_has_a_switch(run):
    record = json.loads(
        run("--format=json", settings="[doubts]\nstray_letter=false\nrare=true").out
    )
    off, on, _ = record["findings"]
    assert (off["role"], off["doubt"], off["edit"]) == ("definition", None, None)
    assert on["doubt"] == {"kind": "rare", "reason": "q is out of place"}
    assert (record["doubts"], record["trusted"], len(record["counts"])) == (1, 1, 4)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("[doubts]\nstray = false", "stray is no kind of doubt; the kinds are rare, stray-letter"),
        ("[doubts]\nrare = 'no'", "each true or false"),
        ("strict = 1", "strict (true or false)"),
    ],
)
def test_a_wrong_switch_is_an_error(run, settings, words):
    status, _, err = run(settings=settings)
    assert status == 2
    assert err.count(words) == 1


@pytest.mark.parametrize("shown", ["trusted", "all"])
def test_what_was_taken_on_trust_can_be_listed(run, shown):
    assert "a.md:1:25: trusted: a definition" in run("--show", shown).out
    assert "trusted:" not in run("--show", "proved").out


def test_each_format_shows_a_doubt(run):
    assert run("--format=github").out.startswith("::warning file=a.md,title=Chalkproof,line=1,")
    (sarif,) = json.loads(run("--format=sarif").out)["runs"]
    (result,) = sarif["results"]
    assert (result["ruleId"], result["level"]) == ("stray-letter", "warning")
    rules = [rule["id"] for rule in sarif["tool"]["driver"]["rules"]]
    assert rules == ["refuted", "stray-letter", "rare"]
    assert "w is out of place" in run("--format=html").out.partition("<h2>Doubts</h2>")[2]


def test_a_report_lists_its_doubts():
    report = check("a.md")
    assert [found.latex for found in report.doubts] == ["y := a + w"]
    assert "a.md:1:15: y := a + w: doubt (stray-letter): w is out of place" in repr(report)
    assert (report.fails, check("a.md", strict=True).fails) == (False, True)
