"""Jupyter notebooks: their Markdown cells, in order."""

import json

from symbolic.documents.markdown import MarkdownScanner
from symbolic.documents.parts import Boundary
from symbolic.documents.scanner import Collected
from symbolic.documents.source import Source
from symbolic.terms import ChalkproofError


def scan_notebook(path: str, text: str, found: Collected) -> None:
    try:
        cells = [(c["cell_type"], "".join(c["source"])) for c in json.loads(text)["cells"]]
    except json.JSONDecodeError as error:
        raise ChalkproofError(f"{path}:{error.lineno}: not a notebook: {error.msg}") from error
    except (KeyError, TypeError, RecursionError) as error:
        raise ChalkproofError(
            f"{path}: not a notebook of format 4, with a list of cells"
        ) from error
    for number, (kind, source) in enumerate(cells, 1):
        if kind not in ("markdown", "code", "raw"):
            raise ChalkproofError(f"{path}:cell {number}: {kind!r} is not a type of cell")
        if kind == "markdown" or source.startswith(("%%latex", "%%markdown")):
            found.parts.append(Boundary("cell"))
            MarkdownScanner(Source(path, source, number), found).scan()
