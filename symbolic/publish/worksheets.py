"""Worksheets and their keys, through the formats of a derivation."""

from importlib import import_module
from typing import Any

from symbolic.notation import latex
from symbolic.publish.verdicts import as_json
from symbolic.teach.worksheet import BLANK, Worksheet

FORMATS = ("text", "json", "latex", "markdown", "html")


def render(sheets: list[Worksheet], format: str, *, key: bool) -> str:
    if format == "json":
        return as_json({"worksheets": [_record(sheet, key) for sheet in sheets]})
    writer = import_module(f"symbolic.publish.derivations.{format}")
    pages = [sheet.key() if key else sheet.sheet() for sheet in sheets]
    if format in ("latex", "html"):
        return str(writer.document(pages))
    return "\n".join(map(writer.render, pages))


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
