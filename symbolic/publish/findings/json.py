"""Every link, whatever its role and verdict."""

from typing import Any

from symbolic.notes.finding import Finding
from symbolic.notes.report import Report
from symbolic.publish.verdicts import as_json, counterexample_record


def render(report: Report) -> str:
    return as_json(
        {
            "findings": [_record(finding) for finding in report],
            "counts": report.counts,
            "problems": [{**p.place._asdict(), "message": p.message} for p in report.problems],
            "errors": report.errors,
        }
    )


def _record(finding: Finding) -> dict[str, Any]:
    record = finding._asdict()
    del record["excerpt"], record["typeset"]
    return record | {
        "counterexample": counterexample_record(finding.counterexample),
        "related": [place._asdict() for place in finding.related],
        "edit": finding.edit._asdict() if finding.edit else None,
    }
