"""Every verdict on the project's own sets: kept, so that a lost proof shows in review, and checked.

After a change that is meant to move verdicts, run `pytest tests/test_snapshots.py --regen-all` and
read the diff.
"""

from functools import cache
from pathlib import Path

import pytest
from support import sets
from support.second_opinion import opinion

from symbolic import latex, verify
from symbolic.cli import library

NAMES = [*sets.FILES, "library"]


@cache
def verdicts(name):
    if name != "library":
        return [(case, case.verdict()) for case in sets.cases(name)]
    steps = [(name, step) for name in library.names() for step in library.load(name).steps]
    return [(f"{name}: {x.latex}", x.verdict) for name, x in steps if x.verdict is not None]


def outcome(verdict):
    conditions = ", ".join(map(latex, verdict.conditions))
    return f"{verdict.status} where {conditions}" if conditions else verdict.status


def opinions(verdict):
    links = verdict.as_read or [verdict.claim.unfolded()]
    return [opinion(link, verdict.conditions) for link in links]


@pytest.mark.parametrize("name", NAMES)
def test_the_verdicts_stand(name, file_regression):
    text = "".join(f"{outcome(verdict):9} | {subject}\n" for subject, verdict in verdicts(name))
    path = Path(__file__).with_name("snapshots") / f"{name}.txt"
    file_regression.check(text, fullpath=path, encoding="utf-8")


@pytest.mark.parametrize("name", sets.FILES)
def test_no_true_claim_is_refuted_and_no_false_one_proved(name):
    def is_wrong(case, verdict):
        is_excused = case.or_with_condition and verdict.conditions
        return verdict.status == ("refuted" if case.is_true else "proved") and not is_excused

    assert [str(case) for case, verdict in verdicts(name) if is_wrong(case, verdict)] == []


@pytest.mark.parametrize("name", ["claims", "known-faults", "more-claims"])
def test_every_ordinary_claim_is_decided(name):
    right = {True: ("proved", "agrees"), False: ("refuted",)}
    assert [str(case) for case, v in verdicts(name) if v.status not in right[case.is_true]] == []


def test_a_second_opinion_concurs_with_every_proof_that_it_can_evaluate():
    proved = [pair for name in NAMES for pair in verdicts(name) if pair[1].status == "proved"]
    found = [(str(subject), opinions(verdict)) for subject, verdict in proved]
    assert [subject for subject, said in found if False in said] == []
    assert sum(True in said for _, said in found) > len(found) / 2


@pytest.mark.parametrize(
    "claim",
    [
        r"\frac{d}{dx} \frac{1}{1 + x} = \frac{1}{(1 + x)^2}",
        r"\int_0^\infty x e^{-2x} dx = \frac12",
        r"\sum_{k=1}^\infty k^{-2} = \pi^2/8",
        r"\lim_{x \to 0} \frac{\sin 2x}{x} = 1",
        r"\sum_{i=1}^n x_i^2 \ge 2 + (\sum_{i=1}^n |x_i|)^2",
        r"\nabla_x x^T A x = 2 A x",
        r"\mathrm{Var}(2X) = 2\mathrm{Var}(X)",
    ],
)
def test_the_second_opinion_can_dissent(claim):
    assert opinions(verify(claim)) == [False]
