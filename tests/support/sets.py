"""The project's own sets of labelled claims."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from symbolic import verify

_PROOF = Path(__file__).parents[1] / "proof"
FILES = {
    path.stem: path
    for path in sorted([*_PROOF.glob("data/*.jsonl"), *_PROOF.glob("identities/*.txt")])
}


class Case(NamedTuple):
    latex: str
    assume: tuple[str, ...]
    let: tuple[str, ...]
    is_true: bool
    or_with_condition: bool = False  # false as it stands, so right if proved under a condition

    def __str__(self):
        return " | ".join([self.latex, *self.assume, *self.let])

    def verdict(self):
        return verify(self.latex, assume=self.assume, let=self.let)


def cases(name):
    lines = FILES[name].read_text("utf-8").splitlines()
    read = _from_json if FILES[name].suffix == ".jsonl" else from_row
    return [read(line) for line in lines if not line.startswith("#")]


def _from_json(line):
    row = json.loads(line)
    assume, let = tuple(row["assume"]), tuple(row["let"])
    is_true, is_conditional = row["truth"] == "true", row.get("or_with_condition", False)
    return Case(row["latex"], assume, let, is_true, is_conditional)


def from_row(line):
    """`claim | assumptions | definitions`, with `A:m,n` for a matrix and a leading ! if false."""
    text, assume, let = [*re.split(r" \|(?= )", line.lstrip("!")), "", ""][:3]
    assume, let = ([x.strip() for x in part.split(" ; ") if x.strip()] for part in (assume, let))
    is_true = not line.startswith("!")
    return Case(
        text, tuple(map(declared, assume)), tuple(let), is_true, or_with_condition=not is_true
    )


def declared(assumption):
    if match := re.fullmatch(r"(\S+):(\S+)", assumption):
        size = match[2].replace(",", r" \times ")
        return rf"{match[1]} \in \mathbb{{R}}^{{{size}}}"
    return assumption
