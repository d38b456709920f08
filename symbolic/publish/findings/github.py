"""Workflow commands, which GitHub Actions shows as annotations on a pull request."""

from pathlib import Path

from symbolic.documents import Place
from symbolic.notes.report import Report
from symbolic.publish.findings.text import message, place

_ANNOTATIONS = 10  # of each level, that GitHub keeps from one step
_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_PROPERTY = _IN_MESSAGE | {":": "%3A", ",": "%2C"}


def render(report: Report) -> str:
    lines = [_command("warning", problem.place, problem.message) for problem in report.problems]
    lines += [_command("warning", place(finding), message(finding)) for finding in report.doubts]
    is_cut = max(len(lines), len(report.refuted)) > _ANNOTATIONS
    lines += [_command("error", place(finding), message(finding)) for finding in report.refuted]
    cut = [f"GitHub shows {_ANNOTATIONS} errors and as many warnings; the log has all"] * is_cut
    summary = "\n".join([*report.account, *cut, report.summary]).translate(
        str.maketrans(_IN_MESSAGE)
    )
    return "\n".join([*lines, f"::notice title=Chalkproof::{summary}", ""])


def _command(level: str, where: Place, words: str) -> str:
    properties = {"file": Path(where.file).as_posix(), "title": "Chalkproof"}
    if where.cell:  # its lines are not those of the file
        words = f"cell {where.cell}, line {where.line}: {words}"
    else:
        properties |= {"line": str(where.line), "col": str(where.column)}
    listed = ",".join(
        f"{k}={v.translate(str.maketrans(_IN_PROPERTY))}" for k, v in properties.items()
    )
    return f"::{level} {listed}::{words.translate(str.maketrans(_IN_MESSAGE))}"
