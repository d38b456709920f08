"""Worksheets and their keys, through the formats of a derivation."""

from typing import Any

from symbolic.notation import latex
from symbolic.publish.derivations import writer
from symbolic.publish.verdicts import as_json
from symbolic.teach.worksheet import BLANK, Worksheet

FORMATS = ("text", "json", "latex", "markdown", "html")


def render(sheets: list[Worksheet], format: str, *, key: bool) -> str:
    if format == "json":
        return as_json({"worksheets": [_record(sheet, key) for sheet in sheets]})
    pages = [sheet.key() if key else sheet.sheet() for sheet in sheets]
    if format in ("latex", "html"):
        return str(writer(format).document(pages))
    return "\n".join(map(writer(format).render, pages))


def _record(sheet: Worksheet, key: bool) -> dict[str, Any]:
    questions = [
        {
            "number": question.number,
            "latex": latex(question.step.claim._replace(right=BLANK).condition),
            "hints": question.hints,
            **({"answer": latex(question.step.claim.right)} if key else {}),
        }
        for question in sheet.questions
    ]
    return {"title": sheet.title, "questions": questions}
