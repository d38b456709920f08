"""Every verdict on the project's own sets, so that a lost proof shows in review.

After a change that is meant to move verdicts, run `pytest tests/test_snapshots.py --regen-all` and
read the diff.
"""

from pathlib import Path

import pytest
from support import sets

from symbolic import latex
from symbolic.cli import library


@pytest.fixture
def snapshot(file_regression):
    def compare(name, rows):
        text = "".join(f"{_outcome(verdict):9} | {subject}\n" for subject, verdict in rows)
        path = Path(__file__).with_name("snapshots") / f"{name}.txt"
        file_regression.check(text, fullpath=path, encoding="utf-8")

    return compare


def _outcome(verdict):
    conditions = ", ".join(map(latex, verdict.conditions))
    return f"{verdict.status} where {conditions}" if conditions else verdict.status


@pytest.mark.parametrize("name", sets.FILES)
def test_the_verdicts_on_a_set_of_claims_stand(name, snapshot):
    snapshot(name, [(case, case.verdict()) for case in sets.cases(name)])


def test_the_verdicts_on_the_library_stand(snapshot):
    steps = [(name, step) for name in library.names() for step in library.load(name).steps]
    rows = [
        (f"{name}: {step.latex}", step.verdict) for name, step in steps if step.verdict is not None
    ]
    snapshot("library", rows)
