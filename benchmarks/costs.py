"""Fit the costs of the proofreader's explanations to any folders of notes.

    python benchmarks/costs.py FOLDER... [--judged FILE.jsonl] [--pages FILE] > costs.toml

The links of the notes are taken to be right, but for those that a line of FILE calls real errors
({"file", "cell", "line", "real"}). Slips are planted in copies of them. The present costs are the
prior, so a sign that these notes never show keeps its cost. Pages are as in tests/notes/pages.txt.
"""

import argparse
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from planting import planted
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from symbolic.documents import Document, collect, parse_document
from symbolic.notes.checks.sketch import Sketch
from symbolic.notes.judging.chains import judge_all
from symbolic.notes.judging.decision import DOUBTING, REFUTING
from symbolic.notes.judging.explanation import GUILTY, Cause, Explanation, costs
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import passages
from symbolic.notes.proofread import remembered
from symbolic.notes.prose.sentences import Sentence, sentences
from symbolic.terms import Term

_PAGES = {"-": REFUTING + 0.2, "?": DOUBTING + 0.7, "+": DOUBTING - 0.3, "~": REFUTING - 1.5}
_PAGE_WEIGHT = 4.0
SLIP_RATE = 0.3  # of the links that can be spoilt: above the true rate, as a miss is dear
_SPREAD = 1.3  # of the prior, in nats
_LEAST = {"edits_tried": 0.1}  # or else it stands in for the length of the link


class Example(NamedTuple):
    hearings: Sequence[Sequence[Explanation]]  # the rivals, for each thing that it asserts
    is_wrong: bool
    weight: float = 1.0
    bar: float = 0.0  # the log odds that it should be on its side of


def fitted(examples: Sequence[Example], prior: Mapping[str, float]) -> dict[str, float]:
    """The costs at which the examples are likeliest. A link is wrong if any assertion in it is."""
    column = {sign: place for place, sign in enumerate(prior)}
    cells, groups, owners, kept = [], [], [], []
    for example in examples:
        hearings = [h for h in example.hearings if len({e.cause in GUILTY for e in h}) == 2]
        for rivals in hearings:
            for each in rivals:
                signs = {each.cause: 1.0, **each.signs}
                cells += [(value, len(groups), column[sign]) for sign, value in signs.items()]
                groups.append(2 * len(owners) + (each.cause in GUILTY))
            owners.append(len(kept))
        kept += [example] if hearings else []
    values, rows, columns = zip(*cells, strict=True)
    shown = csr_array((values, (rows, columns)), shape=(len(groups), len(column)))
    group, owner, start = np.array(groups), np.array(owners), np.array(list(prior.values()))
    is_wrong, weight, bar = np.array([example[1:] for example in kept], float).T

    def loss(point: np.ndarray) -> tuple[float, np.ndarray]:
        likelihood = np.exp(-(shown @ point))
        totals = np.bincount(group, likelihood)
        odds = totals[1::2] / totals[::2]
        link_odds = np.bincount(owner, odds)
        margin = np.log(link_odds) - bar
        total = weight @ (np.logaddexp(0, margin) - is_wrong * margin)
        by_hearing = (weight * (expit(margin) - is_wrong) / link_odds)[owner] * odds
        by_cost = by_hearing[group // 2] * (1 - 2 * (group % 2)) * likelihood / totals[group]
        drift = (point - start) / _SPREAD
        return total + drift @ drift / 2, shown.T @ by_cost + drift / _SPREAD

    bounds = [(_LEAST.get(sign), None) for sign in prior]
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x
    return {sign: round(float(cost), 1) + 0.0 for sign, cost in zip(prior, best, strict=True)}


def examples_in(document: Document, real: set[object], seeds: int) -> Iterator[Example]:
    read = sentences(document)
    memory = _remembered(read)
    clean = judge_all(memory)
    for (number, place), (_, outcome) in clean.items():
        passage = memory.passages[number]
        at = passage.formula.place(passage.statement.signs[place].span[0] if place >= 0 else 0)
        yield Example(outcome.weighed, (Path(at.file).resolve(), at.cell, at.line) in real)
    for seed in range(seeds):
        changed, slips = planted(read, memory.passages, Random(seed))
        spoilt = _remembered(changed)
        judged = judge_all(spoilt) if len(spoilt.passages) == len(memory.passages) else {}
        for number, (place, _) in slips.items():
            side, was = memory.passages[number].terms[place + 1], clean[number, place].outcome
            near = [key for key in ((number, place), (number, place + 1)) if key in judged]
            hearings = [
                [each for each in rivals if _fits(each, side, was.is_confirmed)]
                for key in near
                for rivals in judged[key].outcome.weighed
            ]
            yield Example(hearings, True, SLIP_RATE / seeds)


def examples_of_pages(file: Path) -> Iterator[Example]:
    for line in file.read_text("utf-8").splitlines():
        if line[:1] in _PAGES:
            document = parse_document(line[2:].replace("¶", "\n\n"))
            outcomes = (outcome for _, outcome in judge_all(remembered(document)).values())
            hearings = [rivals for outcome in outcomes for rivals in outcome.weighed]
            yield Example(hearings, line[0] in "-?", _PAGE_WEIGHT, _PAGES[line[0]])


def _fits(explanation: Explanation, side: Term | None, was_confirmed: bool) -> bool:
    """A planted slip is evidence only for the explanations that find it, and not by luck."""
    edit = explanation.outcome and explanation.outcome.repair
    if explanation.cause is Cause.ERROR:
        return was_confirmed
    if explanation.cause is not Cause.MISCOPY or edit is None or side is None:
        return True
    mended = edit.claim.right if edit.path[0] else edit.claim.left
    sketch = Sketch((side, mended))
    return sketch.key(side) == sketch.key(mended)


def written(table: Mapping[str, float]) -> str:
    """The file of costs, with these numbers."""
    text = (files("symbolic.notes.judging") / "costs.toml").read_text("utf-8")
    return re.sub(r"(?m)^(\w+) = \S+", lambda line: f"{line[1]} = {table[line[1]]}", text)


def _remembered(read: list[Sentence]) -> Memory:
    return Memory(passages(read), "\n".join(sentence.text for sentence in read))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--judged", type=Path)
    parser.add_argument("--pages", type=Path)
    parser.add_argument("--seeds", type=int, default=2)
    options = parser.parse_args()
    lines = options.judged.read_text("utf-8").splitlines() if options.judged else []
    judged = [record for record in map(json.loads, lines) if record["real"]]
    real: set[object] = {(Path(r["file"]).resolve(), r.get("cell"), r["line"]) for r in judged}
    documents = (document for document, _ in collect(options.folders).documents)
    examples = [each for d in documents for each in examples_in(d, real, options.seeds)]
    examples += examples_of_pages(options.pages) if options.pages else ()
    print(written(fitted(examples, costs())), end="")


if __name__ == "__main__":
    main()
