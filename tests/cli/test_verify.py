import json
import os
import subprocess
import sys
from decimal import Decimal


def test_the_status_says_whether_something_was_refuted(chalkproof):
    assert chalkproof("verify", "(x+1)^2 = x^2 + 2x + 1")[::2] == (0, "")
    status, out, _ = chalkproof("verify", "(x+1)^2 = x^2 + 1", "--format", "json")
    assert status == 1
    assert json.loads(out)["counterexample"]["point"].keys() == {"x"}


def test_a_formula_may_start_with_a_minus(chalkproof):
    assert chalkproof("verify", "-x=|x|", "--assume", "-x>0").out.startswith("proved")
    assert chalkproof("eval", r"-\pi", "--digits", 3).out == "-3.14\n"


def test_assumptions_that_nothing_meets_are_an_error(chalkproof):
    assert chalkproof("verify", "x = 1", "--assume", "x > 1", "--assume", "x < 0").status == 2


def test_a_bad_line_of_a_batch_costs_only_itself(chalkproof, tmp_path):
    lines = [
        {"id": 1, "latex": r"\frac{1}{"},
        {"id": 2, "latex": 7},
        {"id": 3, "latex": "x = 1", "assume": ["x > 1", "x < 0"]},
        [],
        {"id": 5, "latex": "f(2) = 4 = 5", "let": ["f(x) = x^2"]},
        {"id": 6, "latex": "1 + 1 = 2"},
    ]
    (tmp_path / "b.jsonl").write_text("\r\n".join([*map(json.dumps, lines), "", "{"]), "utf-8-sig")
    status, out, _ = chalkproof("verify", "--batch", tmp_path / "b.jsonl")
    verdicts = [json.loads(line)["verdict"] for line in out.splitlines()]
    assert (status, verdicts) == (1, [*["unchecked"] * 4, "refuted", "proved", "unchecked"])


def test_eval_keeps_every_digit_through_cancellation(chalkproof):
    gain = r"\log(1+1/n) - \frac{1}{n(n+1)}"
    out = chalkproof("eval", gain, "--let", "n = 1826213", "--digits", 40).out
    assert Decimal(out) == Decimal("5.475808017074254650800453218116746894990e-7")


def python(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)


def test_an_algebraic_identity_loads_no_heavy_library():
    done = python("-X", "importtime", "-m", "symbolic", "verify", "a(b + c) = ab + ac")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert done.stdout.startswith(b"proved")
    assert not loaded & {"sympy", "mpmath", "numpy", "rich"}


def test_output_survives_a_windows_code_page(tmp_path):
    (tmp_path / "θ.md").write_text("Пусть $(θ + 1)^2 = θ^2 - 2θ + 1$.", "utf-8")
    text = python("-m", "symbolic", "check", tmp_path, PYTHONIOENCODING="cp1252")
    data = python("-m", "symbolic", "check", tmp_path, "--format=json", PYTHONIOENCODING="cp1252")
    assert (text.returncode, text.stderr) == (1, b"")
    assert "θ" in json.loads(data.stdout.decode("utf-8"))["findings"][0]["latex"]


def test_an_exact_zero_is_proved_and_printed(chalkproof):
    assert chalkproof("eval", r"\log 6 - \log 2 - \log 3").out == "0\n"


def test_a_single_backslash_in_a_batch_is_named_and_never_misread(chalkproof, tmp_path):
    (tmp_path / "b.jsonl").write_text(
        r'{"latex": "2 \times 3 = 6"}' "\n" r'{"latex": "\sqrt 4 = 2"}'
    )
    status, _, err = chalkproof("verify", "--batch", tmp_path / "b.jsonl")
    assert (status, "must be doubled" in err, r"Invalid \escape" in err) == (0, True, True)


def test_a_mistaken_key_in_a_batch_is_named_and_the_users_own_keys_pass(chalkproof, tmp_path):
    lines = [
        {"latex": "|x| = x", "assumptions": ["x > 0"]},
        {"latex": "y = 2", "lets": ["y = 2"]},
        {"latex": "1 = 1", "left": "a", "level": 2, "set": "b"},
    ]
    (tmp_path / "b.jsonl").write_text("\n".join(map(json.dumps, lines)))
    _, out, err = chalkproof("verify", "--batch", tmp_path / "b.jsonl")
    verdicts = [json.loads(line)["verdict"] for line in out.splitlines()]
    assert verdicts == ["unchecked", "unchecked", "proved"]
    assert '1: "assumptions" is not read; the key is "assume"' in err


def test_the_reading_is_shown_on_request(chalkproof):
    claim = r"\|x\| \ge 0"
    assert "x is a vector" not in chalkproof("verify", claim).out
    assert "\n  x is a vector of size n\n" in chalkproof("verify", claim, "--show-reading").out
    record = json.loads(chalkproof("verify", claim, "--show-reading", "--format", "json").out)
    assert record["reading"][-1] == "x is a vector of size n"
