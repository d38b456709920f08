"""Input past a limit is refused in words, by every verb, within 2 GB and 30 seconds."""

import json
import re
import sys
from pathlib import Path

import pytest

from symbolic import ChalkproofError, evaluate, mark
from symbolic.terms import limits

REFUSED = {
    "(" * 5000 + "x" + ")" * 5000: "nested more than 60",
    "x +" * 20_000 + "x": "longer than 50,000",
    r"\def\a{\a\a}\a": "expands for ever",
    r"\def\a#1{" + "#1" * 5000 + r"}\a{" + "x" * 20_000 + "}": "expands for ever",
    r"\sum_{k=1}^{10^{12}} \sin(k^2)": "more than 200,000 terms",
    r"\frac{d^{1000000}}{dx^{1000000}} e^{x^2}": "order is past 30",
    "10^{10^{10^{10}}}": "too large",
}
VAST = ["10^{10^{10}}", "(x + y + z)^{100000}", "(10^{12})!", r"\sin(10^{10^{10}})"]
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from symbolic.cli import main
sys.exit(main())
"""
# Each of these once made a scanner search the rest of the file again and again.
TRAPS = {
    "a.md": [
        "$$" + "<!--" * 50_000 + "$$\n\n",
        "a" + "_" * 100_000 + "a\n\n",
        "\\\\[" + "1" * 100_000 + "\n\n",
        "<script>macros:" + " " * 100_000 + "</script>\n\n",
        "<!-- chalkproof: reset a" + " " * 100_000 + "b -->\n\n",
        r"\text{$}" * 30_001 + "\n\n",
    ],
    "b.rst": [
        "`" * 100_000 + "\n\n",
        ":a" * 50_000 + "\n\n",
        ".. note:: a\n" * 20_000 + "\n",
        "- " * 50_000 + "\n\n",
    ],
    "b.tex": [
        r"\def\c#1{}" + r"\c{" * 30_000 + "\n\n",
        r"\verb|" * 30_000 + "\n\n",
        r"\def\a{" * 30_000 + "\n\n",
        r"\section{" * 30_000 + "\n\n",
        "$$" + r"\uncover<2>{" * 30_000 + "$$\n\n",
        r"\def\b{" + " " * 4000 + "x}\n\n",
    ],
}


@pytest.fixture
def capped(start):
    if sys.platform != "linux":
        pytest.skip("only Linux enforces the caps")

    def run(*arguments):
        process = start("-c", CAPPED, *arguments, text=True)
        out, err = process.communicate()
        assert process.returncode in (0, 1, 2)
        assert "Traceback" not in err
        assert "Chalkproof failed" not in out + err
        return out

    return run


def write_batch(path, requests):
    path.write_text("\n".join(map(json.dumps, requests)))
    return path


def test_verify_says_which_limit_was_met(capped, tmp_path):
    batch = write_batch(tmp_path / "b", ({"latex": f"{f} = 2"} for f in [*REFUSED, *VAST]))
    answers = [*map(json.loads, capped("verify", "--batch", batch).splitlines())]
    for answer, cause in zip(answers, REFUSED.values(), strict=False):
        assert (answer["verdict"], cause in answer["reason"]) == ("unchecked", True)
    assert [answer["verdict"] for answer in answers[len(REFUSED) :]] == ["refuted"] * len(VAST)


def test_a_formula_past_a_limit_costs_the_notes_only_itself(capped, tmp_path):
    formulas = [*(f"2 + 2 = {formula}" for formula in REFUSED), "1 + 1 = 2"]
    (tmp_path / "a.tex").write_text("".join(f"$${f}$$\n\n" for f in formulas if "def" not in f))
    findings = json.loads(capped("check", "a.tex", "--format=json"))["findings"]
    *refused, last = (finding["verdict"] for finding in findings)
    assert (set(refused) - {None}, len(refused), last) == ({"unchecked"}, 5, "proved")


def test_a_line_past_a_limit_is_never_marked_right(capped, tmp_path):
    workings = ({"lines": [f"{f} = 2x", "x = 1"]} for f in [*REFUSED, VAST[0], *VAST[2:]])
    for line in capped("mark", "--batch", write_batch(tmp_path / "b", workings)).splitlines():
        assert json.loads(line)["verdicts"][1] not in ("proved", "agrees")


def test_a_value_known_to_no_digits_marks_no_line_wrong():
    assert mark([r"x = \sin(10^{10^{10}})", r"x^3 = \sin^3(10^{10^{10}})"]).first_wrong is None


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: evaluate(r"\pi", digits=10**9), "at most 100,000 digits"),
        (lambda: evaluate("10^{10^{10}}"), "past 2"),
        (lambda: mark(["x"] * 501), "more than 500 lines"),
    ],
)
def test_a_refusal_in_python_is_an_error_of_ours(call, cause):
    with pytest.raises(ChalkproofError, match=cause):
        call()


@pytest.mark.parametrize("verb", ["check", "mark"])
def test_files_past_a_limit_are_unusable(chalkproof, tmp_path, verb):
    (tmp_path / "chalkproof.toml").touch()
    files = {
        "large.md": (" " * (limits.FILE_BYTES + 1), "past the limit"),
        "cycle.tex": (r"\input{cycle}", "in a cycle"),
        "outside.tex": (r"\input{../other}", "outside the project"),
    }
    for name, (text, cause) in files.items():
        (tmp_path / name).write_text(text)
        status, _, err = chalkproof(verb, tmp_path / name)
        assert (status, cause in err) == (2, True)


def test_scanning_gets_past_every_trap(capped, tmp_path):
    for name, traps in TRAPS.items():
        (tmp_path / name).write_text("".join(traps) + r"\[ 1 + 1 = 2 \]")
    findings = json.loads(capped("check", ".", "--format=json"))["findings"]
    assert [found["file"] for found in findings if found["verdict"] == "proved"] == [*TRAPS]


def test_the_manual_states_every_limit():
    page = (Path(__file__).parents[2] / "docs/limits.md").read_text("utf-8")
    stated = dict(re.findall(r"^\| `([A-Z_]+)` \| ([\d,]+)", page, re.M))
    assert stated == {name: f"{n:,.0f}" for name, n in vars(limits).items() if name.isupper()}
