"""Findings as a compiler reports them: the place, the formula underlined, and the evidence."""

import re
from collections.abc import Container, Iterator
from pathlib import Path
from unicodedata import combining, east_asian_width

from symbolic.documents import Place
from symbolic.documents.formats import format_by_ending
from symbolic.notes.finding import Excerpt, Finding, Related
from symbolic.notes.report import Report
from symbolic.proof import Status

_CONTEXT = 20  # characters shown on either side of a formula in a long line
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
    summary = report.summary + (" (--show unchecked says why)" if hidden else "")
    blocks.append("\n".join([*report.account, summary]))
    return _UNPRINTABLE.sub(" ", "\n\n".join(blocks)) + "\n"


def describe(finding: Finding) -> str:
    level = "warning" if finding.doubt else finding.label
    lines = [f"{place(finding)}: {level}: {headline(finding)}"]
    lines += _underlined(finding.excerpt) if finding.excerpt else [f"  | {one_line(finding.latex)}"]
    return "\n".join([*lines, *(f"  = {note}" for note in notes(finding))])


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
    return "\n".join([one_line(finding.latex), headline(finding), *notes(finding)])


def notes(finding: Finding) -> Iterator[str]:
    """The evidence and the help, a line each."""
    if (example := finding.counterexample) and str(example) not in headline(finding):
        yield f"counterexample: {example}" + ("" if example.certified else " (not certified)")
    if finding.conditions:
        yield f"holds where {', '.join(finding.conditions)}"
    for related in finding.related:
        nearby = (related.file, related.cell) == (finding.file, finding.cell)
        where = f"line {related.line}" if nearby else place(related)
        quoted = one_line(related.latex)
        yield f"{where}: {related.note}" + ("" if quoted in related.note else f": {quoted}")
    if finding.edit:
        yield f"help: {finding.edit.description}: {one_line(finding.edit.latex)}"
    if finding.comment:
        comment = _COMMENTS.get(format_by_ending(Path(finding.file)), "<!-- chalkproof: {} -->")
        yield f"help: add {comment.format(finding.comment)}"


def _underlined(excerpt: Excerpt) -> Iterator[str]:
    last = len(excerpt.lines) - 1
    margin = len(str(excerpt.first_line + last))
    for index, line in enumerate(excerpt.lines):
        start = excerpt.column - 1 if index == 0 else len(line) - len(line.lstrip())
        end = excerpt.end_column - 1 if index == last else len(line.rstrip())
        before, after = line[:start], line[end:]
        before = before if len(before) <= _CONTEXT + 3 else "..." + before[-_CONTEXT:]
        after = after if len(after) <= _CONTEXT + 3 else after[:_CONTEXT] + "..."
        yield f" {excerpt.first_line + index:>{margin}} | {before}{line[start:end]}{after}".rstrip()
        carets = "^" * _width(line[start:end])
        yield f" {'':>{margin}} | {' ' * _width(before)}{carets}".rstrip()


def _width(text: str) -> int:
    """In a terminal, a Chinese character takes two columns and a combining accent none."""
    return sum(1 + (east_asian_width(c) in "WF") for c in text if not combining(c))
