"""Jupyter notebooks: their Markdown cells, in order."""

import json
import re
from typing import Any

from symbolic.documents.markdown.reader import read_markdown
from symbolic.documents.parts import Boundary
from symbolic.documents.reading import Reading
from symbolic.documents.source import Source
from symbolic.notation.macros.tracing import Text, Traced, copied
from symbolic.terms import ChalkproofError

_MAGIC = re.compile(r"%%(?:latex|markdown)\b")


def read_notebook(reading: Reading, text: Text) -> None:
    """A raw cell gives only its macros, as Quarto's front matter or as LaTeX for an export."""
    path = str(reading.file)
    for number, (kind, content) in enumerate(_cells(path, text.text), 1):
        if kind not in ("markdown", "heading", "code", "raw"):
            raise ChalkproofError(f"{path}:cell {number}: {kind!r} is not a type of cell")
        magic = _MAGIC.match(content)
        if kind in ("markdown", "heading") or magic:
            source = Source(path, content, number)
            reading.parts.append(
                Boundary("section", content, 1) if kind == "heading" else Boundary("cell")
            )
            rest = magic and Traced([copied(source, magic.end(), len(source.text))])
            read_markdown(reading, rest or source)
        elif kind == "raw":
            with reading.for_definitions():
                read_markdown(reading, Source(path, content, number))


def _cell(cell: Any) -> tuple[str, str]:
    kind, content = cell["cell_type"], "".join(cell["input" if "input" in cell else "source"])
    return kind, content


def _cells(path: str, text: str) -> list[tuple[str, str]]:
    try:
        notebook = json.loads(text) if text.strip() else {"cells": []}
        sheets = notebook.get("worksheets", [notebook])  # format 3
        return [_cell(cell) for sheet in sheets for cell in sheet["cells"]]
    except json.JSONDecodeError as error:
        raise ChalkproofError(f"{path}:{error.lineno}: not a notebook: {error.msg}") from error
    except (AttributeError, KeyError, TypeError, RecursionError) as error:
        raise ChalkproofError(
            f"{path}: not a notebook of format 3 or 4, with a list of cells"
        ) from error
