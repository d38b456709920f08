"""Files as people and their editors save them give the clean file's result."""

import json
import unicodedata

import pytest

NOTES = r"""Café notes, где $\theta > 0$.

<!-- chalkproof: assume t > 0 -->
So $\sqrt{t^2} = t$, and $(\theta - 1)^2 = \theta^2 - 2 \cdot \theta + 1 \le \theta^2 + 1$.

$$
(\theta - 1)^2 = \theta^2 + 1 + 2 \theta
$$
"""
WORKING = "3 - 2 \\theta \\le 1\n-2 \\theta \\le -2\n\\theta \\le 1\n"
UNICODE = {r"\theta": "θ", r"\le": "≤", " - ": " − ", r"\cdot": "×", "^2": "²"}


def in_unicode(text):
    for command, character in UNICODE.items():
        text = text.replace(command, character)
    return text


SAVINGS = {
    "clean": lambda text: text,
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "Unicode mathematics": in_unicode,
}


@pytest.mark.parametrize("saved", SAVINGS.values(), ids=SAVINGS)
def test_notes_and_workings_mean_the_same_however_saved(chalkproof, tmp_path, saved):
    notes, working = tmp_path / "講義 (é).MD", tmp_path / "Ольга.txt"
    notes.write_bytes(saved(NOTES).encode())
    working.write_bytes(saved(WORKING).encode())
    findings = json.loads(chalkproof("check", notes, "--format=json").out)["findings"]
    verdicts = [(finding["line"], finding["verdict"]) for finding in findings if finding["verdict"]]
    assert verdicts == [*[(4, "proved")] * 3, (7, "refuted")]
    (marked,) = json.loads(chalkproof("mark", working, "--format=json").out)["workings"]
    assert marked["verdicts"] == [None, "proved", "refuted"]


@pytest.mark.parametrize("call", ["check", "mark", "verify --batch", "mark --batch"])
def test_an_empty_file_is_fine_and_another_encoding_is_named(chalkproof, tmp_path, call):
    file = tmp_path / "a.md"
    file.touch()
    assert chalkproof(*call.split(), file)[::2] == (0, "")
    for encoding in ("cp1252", "utf-16"):
        file.write_text("é", encoding)
        status, _, err = chalkproof(*call.split(), file)
        assert (status, "a.md:1: the file is not UTF-8" in err) == (2, True)


@pytest.mark.parametrize("verb", ["verify", "mark"])
def test_a_batch_in_the_wrong_shape_does_not_pass_in_silence(chalkproof, tmp_path, verb):
    (tmp_path / "b.jsonl").write_text('[{"id": 1}]\n{"id": 2, "claim": "1 = 2"}\n')
    first, second = chalkproof(verb, "--batch", tmp_path / "b.jsonl").err.splitlines()
    assert first.endswith("b.jsonl:1: the line is not a JSON object")
    assert "b.jsonl:2" in second


def test_a_cell_of_unknown_type_is_not_passed_over(chalkproof, tmp_path):
    (tmp_path / "a.ipynb").write_text('{"cells": [{"cell_type": "Markdown", "source": "$1=2$"}]}')
    assert "cell 1: 'Markdown'" in chalkproof("check", tmp_path).err


def test_the_underline_allows_for_wide_characters(chalkproof, tmp_path):
    (tmp_path / "a.md").write_text("因此 $(a + b)^2 = a^2 + ab + b^2$", "utf-8")
    underline = chalkproof("check", tmp_path).out.splitlines()[2]
    assert underline == "   | " + " " * len("1234 $(a + b)^2 = a^2 + ") + "^^"  # 因此 is four wide


def test_a_students_macros_are_expanded(chalkproof, tmp_path):
    (tmp_path / "a.tex").write_text(r"\def\sq#1{(#1)^2} \[\sq{x + 1} \\ = x^2 + 1\]")
    assert chalkproof("mark", tmp_path / "a.tex").status == 1
