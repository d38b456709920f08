"""Every link, whatever its role and verdict."""

from typing import Any

from symbolic.notes.finding import Edit, Finding
from symbolic.notes.report import Report
from symbolic.publish.verdicts import as_json, counterexample_record


def render(report: Report) -> str:
    return as_json(
        {
            "findings": [_record(finding) for finding in report],
            **count_record(report),
            "problems": [{**p.place._asdict(), "message": p.message} for p in report.problems],
            "errors": report.errors,
            **reading_record(report),
        }
    )


def count_record(report: Report) -> dict[str, Any]:
    return {"counts": report.counts, "doubts": len(report.doubts), "trusted": len(report.trusted)}


def reading_record(report: Report) -> dict[str, Any]:
    """What was read, and what was not."""
    coverage = report.coverage
    return {
        "files": [str(file) for file in report.files],
        "formulas": coverage.formulas._asdict(),
        "passed_over": [file._asdict() for file in report.passed_over],
        "unknown_macros": [
            {"name": macro.name, "count": macro.uses, **macro.place._asdict()}
            for macro in coverage.unknown_macros
        ],
        "not_printed": [{"command": name, **place._asdict()} for place, name in report.unprinted],
    }


def _record(finding: Finding) -> dict[str, Any]:
    record = finding._asdict()
    del record["excerpt"], record["typeset"]
    return record | {
        "counterexample": counterexample_record(finding.counterexample),
        "related": [place._asdict() for place in finding.related],
        "edit": _edit_record(finding.edit) if finding.edit else None,
        "doubt": finding.doubt._asdict() if finding.doubt else None,
    }


def _edit_record(edit: Edit) -> dict[str, Any]:
    return edit._asdict() | {"span": edit.span._asdict() if edit.span else None}
