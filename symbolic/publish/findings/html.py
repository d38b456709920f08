"""The author's formulas typeset, each with its verdict, refutations and doubts first."""

import html

from symbolic.notes.finding import DOUBT, TRUSTED, Excerpt, Finding
from symbolic.notes.report import Report
from symbolic.proof import Status
from symbolic.publish.findings.excerpts import rows
from symbolic.publish.findings.text import headline, notes, one_line, place
from symbolic.publish.pages.mathml import formula, prose
from symbolic.publish.pages.shell import badge, page

_HEADINGS = {
    Status.REFUTED: "Refuted",
    DOUBT: "Doubts",
    Status.UNCHECKED: "Unchecked",
    Status.AGREES: "Agrees",
    Status.PROVED: "Proved",
    TRUSTED: "Taken on trust",
}


def render(report: Report) -> str:
    parts = [f"<h1>Proofreading</h1>\n<p>{report.summary}</p>"]
    parts += [
        f"<p>{html.escape(str(trouble))}</p>"
        for trouble in (*report.account, *report.errors, *report.problems)
    ]
    for label, heading in _HEADINGS.items():
        if sections := "\n".join(_finding(found) for found in report if found.label == label):
            if label == TRUSTED:
                sections = f"<details><summary>Show them</summary>{sections}</details>"
            parts += [f"<h2>{heading}</h2>", sections]
    return page("Proofreading", "\n".join(parts))


def _finding(finding: Finding) -> str:
    evidence = "".join(f"<li>{_typeset(note, finding)}</li>" for note in notes(finding))
    return (
        f'<section class="finding"><div class="place">{badge(finding.label)} '
        f"{html.escape(f'{place(finding)}: {headline(finding)}')}</div>"
        f'<div class="link">{formula(finding.typeset or finding.latex, display=True)}</div>'
        f"{_source(finding.excerpt) if finding.excerpt and finding.is_reported else ''}"
        f'<ul class="why">{evidence}</ul></section>'
    )


def _source(excerpt: Excerpt) -> str:
    lines = (
        f"{number}  {html.escape(before)}<mark>{html.escape(part)}</mark>{html.escape(after)}"
        for number, before, part, after in rows(excerpt)
    )
    return "<pre>{}</pre>".format("\n".join(lines))


def _typeset(note: str, finding: Finding) -> str:
    """A note, with the formula that it ends on typeset."""
    quoted = [related.latex for related in finding.related]
    quoted += [finding.edit.latex] if finding.edit else []
    for source in (*map(one_line, quoted), *finding.conditions):
        if source and note.endswith(source):
            return html.escape(note.removesuffix(source)) + prose(f"${source}$")
    return html.escape(note)
