"""Findings as a compiler reports them: the place, the formula underlined, and the evidence."""

import re
from collections.abc import Container, Iterator
from itertools import groupby
from pathlib import Path

from symbolic.documents import Place
from symbolic.documents.formats import format_by_ending
from symbolic.notes.finding import Finding, Related
from symbolic.notes.report import Report
from symbolic.proof import Status
from symbolic.publish.findings.excerpts import mended, underlined

_NOT_CERTIFIED = "not certified"
_QUOTED = 90  # characters of a formula that a note quotes
_COMMENTS: dict[str | None, str] = {
    "latex": "% chalkproof: {}",
    **dict.fromkeys(("rst", "python"), ".. chalkproof: {}"),
}
_UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def render(report: Report, shown: Container[str] = ()) -> str:
    """The refutations and doubts, and the findings whose label is among `shown`."""
    blocks = [f"{problem.place}: warning: {problem.message}" for problem in report.problems]
    blocks += [
        describe(finding) for finding in report if finding.is_reported or finding.label in shown
    ]
    hidden = Status.UNCHECKED not in shown and any(f.label == Status.UNCHECKED for f in report)
    counts, *rest = report.summary.partition(";")
    summary = "".join([counts, " (--show unchecked says why)" * hidden, *rest])
    blocks.append("\n".join([*report.account, summary]))
    return _UNPRINTABLE.sub(" ", "\n\n".join(blocks)) + "\n"


def describe(finding: Finding) -> str:
    level = "warning" if finding.doubt else finding.label
    lines = [f"{place(finding)}: {level}: {headline(finding)}"]
    lines += underlined(finding.excerpt) if finding.excerpt else [f"  | {one_line(finding.latex)}"]
    after = mended(finding)
    lines += (f"  = {note}" for note in notes(finding, _QUOTED, quotes_edit=not after))
    return "\n".join([*lines, *(underlined(after, "~") if after else ())])


def place(where: Finding | Related) -> Place:
    return Place(where.file, where.line, where.column, where.cell)


def one_line(text: str) -> str:
    return " ".join(text.split())


def headline(finding: Finding) -> str:
    if finding.doubt:
        return f"{finding.doubt.reason} [{finding.doubt.kind}]"
    if finding.verdict is None:
        return f"a {finding.role}"
    return finding.reason or finding.method or ""


def message(finding: Finding) -> str:
    """For a reader that shows the place itself."""
    return "\n".join([one_line(finding.latex), headline(finding), *notes(finding, _QUOTED)])


def notes(finding: Finding, longest: int | None = None, quotes_edit: bool = True) -> Iterator[str]:
    """The evidence and the help, a line each. A formula longer than `longest` is not quoted."""

    def quoting(words: str, latex: str) -> str:
        latex = one_line(latex)
        is_left_out = latex in words or (longest is not None and len(latex) > longest)
        return words if is_left_out else f"{words}: {latex}"

    if (example := finding.counterexample) and str(example) not in headline(finding):
        is_said = example.certified or _NOT_CERTIFIED in headline(finding)
        yield f"counterexample: {example}" + ("" if is_said else f" ({_NOT_CERTIFIED})")
    if finding.conditions:
        yield f"holds where {', '.join(finding.conditions)}"
    for note, group in groupby(finding.related, key=lambda related: related.note):
        first, *others = group
        where = ", ".join(dict.fromkeys(_near(related, finding) for related in (first, *others)))
        yield quoting(f"{where}: {note}", "" if others else first.latex)
    if finding.comment:
        comment = _COMMENTS.get(format_by_ending(Path(finding.file)), "<!-- chalkproof: {} -->")
        yield f"help: add {comment.format(finding.comment)}"
    if finding.edit:
        yield quoting(f"help: {finding.edit.description}", finding.edit.latex * quotes_edit)


def _near(related: Related, finding: Finding) -> str:
    is_nearby = (related.file, related.cell) == (finding.file, finding.cell)
    return f"line {related.line}" if is_nearby else str(place(related))
