"""The author's formulas typeset, each with its verdict, refutations first."""

import html

from symbolic.notes.finding import Finding
from symbolic.notes.report import Report
from symbolic.proof import Status
from symbolic.publish.findings.text import headline, notes, one_line, place
from symbolic.publish.pages.mathml import formula, prose
from symbolic.publish.pages.shell import badge, page


def render(report: Report) -> str:
    parts = [f"<h1>Proofreading</h1>\n<p>{report.summary}</p>"]
    parts += [
        f"<p>{html.escape(str(trouble))}</p>"
        for trouble in (*report.account, *report.errors, *report.problems)
    ]
    for status in Status:
        if findings := [finding for finding in report if finding.verdict == status]:
            parts += [f"<h2>{status.capitalize()}</h2>", *map(_finding, findings)]
    return page("Proofreading", "\n".join(parts))


def _finding(finding: Finding) -> str:
    evidence = "".join(f"<li>{_typeset(note, finding)}</li>" for note in notes(finding))
    return (
        f'<section class="finding"><div class="place">{badge(str(finding.verdict))} '
        f"{html.escape(f'{place(finding)}: {headline(finding)}')}</div>"
        f'<div class="link">{formula(finding.typeset or finding.latex, display=True)}</div>'
        f'<ul class="why">{evidence}</ul></section>'
    )


def _typeset(note: str, finding: Finding) -> str:
    """A note, with the formula that it ends on typeset."""
    quoted = [related.latex for related in finding.related]
    quoted += [finding.edit.latex] if finding.edit else []
    for source in (*map(one_line, quoted), *finding.conditions):
        if source and note.endswith(source):
            return html.escape(note.removesuffix(source)) + prose(f"${source}$")
    return html.escape(note)
