"""SARIF 2.1.0, for code scanning."""

import re
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from symbolic.documents import Place
from symbolic.notes import doubts
from symbolic.notes.finding import Excerpt, Extent, Finding
from symbolic.notes.report import Report
from symbolic.publish.findings.json import count_record, reading_record
from symbolic.publish.findings.text import message, place
from symbolic.publish.verdicts import as_json

_REFUTED = "refuted"
_SKIP = "If the formula is right, put a comment 'chalkproof: skip' before it."


def render(report: Report) -> str:
    notices = [{"level": "error", "message": _message(error)} for error in report.errors]
    notices += [{"level": "warning", "message": _message(str(p))} for p in report.problems]
    rules = [_rule(_REFUTED, "error", "A formula fails at a counterexample.", _SKIP)]
    for name, kind in doubts.KINDS.items():
        switch = f"'{name} = false' under [doubts] in chalkproof.toml turns off all of this kind."
        rules.append(_rule(name, "warning", kind.summary, f"{_SKIP} {switch}"))
    run = {
        "tool": {
            "driver": {"name": "Chalkproof", "version": version("chalkproof"), "rules": rules}
        },
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {"executionSuccessful": not report.errors, "toolExecutionNotifications": notices}
        ],
        "results": [_result(finding) for finding in report if finding.is_reported],
        "properties": count_record(report) | reading_record(report),
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return as_json({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _rule(name: str, level: str, summary: str, advice: str) -> dict[str, Any]:
    return {
        "id": name,
        "shortDescription": _message(summary),
        "fullDescription": _message(summary),
        "help": _message(advice),
        "defaultConfiguration": {"level": level},
    }


def _result(finding: Finding) -> dict[str, Any]:
    result: dict[str, Any] = {
        "ruleId": finding.doubt.kind if finding.doubt else _REFUTED,
        "level": "warning" if finding.doubt else "error",
        "message": _message(message(finding)),
        "locations": [_location(place(finding), finding.excerpt)],
        "relatedLocations": [
            {"id": count, "message": _message(related.note), **_location(place(related))}
            for count, related in enumerate(finding.related)
        ],
    }
    edit = finding.edit
    if edit and edit.span and not edit.span.cell:  # a cell's lines are not those of the file
        replacement = {"deletedRegion": _region(edit.span), "insertedContent": {"text": edit.text}}
        change = {"artifactLocation": _artifact(edit.span.file), "replacements": [replacement]}
        result["fixes"] = [{"description": _message(edit.description), "artifactChanges": [change]}]
    return result


def _message(text: str) -> dict[str, str]:
    """In SARIF, single braces are placeholders and `[text](target)` is a link."""
    return {"text": re.sub(r"[{}]", r"\g<0>\g<0>", text).replace("](", "] (")}


def _artifact(file: str) -> dict[str, str]:
    path = Path(file)
    return {"uri": path.as_uri() if path.is_absolute() else quote(path.as_posix())}


def _region(span: Excerpt | Extent) -> dict[str, int]:
    start = {"startLine": span.line, "startColumn": span.column}
    return start | {"endLine": span.end_line, "endColumn": span.end_column}


def _location(where: Place, underlined: Excerpt | None = None) -> dict[str, Any]:
    file: dict[str, Any] = {"artifactLocation": _artifact(where.file)}
    if where.cell:  # its lines are not those of the file
        name = f"cell {where.cell}, line {where.line}"
        return {"physicalLocation": file, "logicalLocations": [{"name": name}]}
    start = {"startLine": where.line, "startColumn": where.column}
    file["region"] = _region(underlined) if underlined else start
    return {"physicalLocation": file}
