"""Workflow commands, which GitHub Actions shows as annotations on a pull request."""

from pathlib import Path

from symbolic.documents import Place
from symbolic.notes.report import Report
from symbolic.publish.findings.text import message, place

_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_IN_PROPERTY = _IN_MESSAGE | {":": "%3A", ",": "%2C"}


def render(report: Report) -> str:
    lines = [_command("warning", problem.place, problem.message) for problem in report.problems]
    lines += [_command("error", place(finding), message(finding)) for finding in report.refuted]
    summary = "\n".join([*report.account, report.summary]).translate(str.maketrans(_IN_MESSAGE))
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
