"""`pytest --chalkproof notes/` collects each file of notes as a test that fails on a refutation.

A doubt is a warning, and a failure under `--chalkproof-strict` or the setting `strict`.

Every pytest run on the machine loads this module, so it imports the rest only when asked.
"""

import warnings
from collections.abc import Iterator
from pathlib import Path

import pytest


class DoubtWarning(UserWarning):
    """A likely slip that is not certain."""


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--chalkproof", action="store_true", help="proofread notes as tests")
    parser.addoption(
        "--chalkproof-strict", action="store_true", help="proofread notes, and fail on a doubt too"
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not any(map(parent.config.getoption, ("chalkproof", "chalkproof_strict"))):
        return None
    from symbolic.documents import is_notes

    named = [parent.config.invocation_params.dir / name for name in parent.config.args]
    is_wanted = any(is_notes(file_path, folder) for folder in named)
    return Notes.from_parent(parent, path=file_path) if is_wanted else None


class Notes(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield Proofreading.from_parent(self, name="formulas")


class Proofreading(pytest.Item):
    def runtest(self) -> None:
        from symbolic.notes.report import check
        from symbolic.publish.findings import text

        report = check(self.path, strict=self.config.getoption("chalkproof_strict") or None)
        if report.fails or report.errors:
            pytest.fail("\n".join([*report.errors, text.render(report)]), pytrace=False)
        for doubt in report.doubts:
            warnings.warn_explicit(text.describe(doubt), DoubtWarning, doubt.file, doubt.line)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"formulas of {self.path.name}"
