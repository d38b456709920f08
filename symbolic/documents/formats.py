"""Which files are notes, and in what format."""

import re
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from symbolic.documents.project import Project
from symbolic.documents.settings import Settings

FORMATS = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".myst", ".qmd", ".rmd"), "markdown"),
    **dict.fromkeys((".tex", ".ltx", ".latex", ".rnw", ".snw", ".rtex"), "latex"),
    **dict.fromkeys((".rst", ".rest"), "rst"),
    ".ipynb": "notebook",
}
# Notes that a folder may hold and that are not read there, with what to do about them.
UNREAD = {
    **dict.fromkeys((".lyx", ".tm"), "export it as LaTeX"),
    **dict.fromkeys((".docx", ".odt", ".org", ".typ", ".adoc"), "convert it to Markdown or LaTeX"),
    ".zip": "name it to have it read",
}
# Without one of these a Python file is nobody's notes.
MATHEMATICS = re.compile(
    r":math:|\.\. +math::|```math|\$\$|\$[^$\n]*[=\\^][^$\n]*\$|\\\[|\\\(|\\begin\{"
)
_BUILT = (
    "node_modules", "_build", "_site", "_book", "_freeze", "_extensions", "site-packages", "venv",
    "__MACOSX",
)  # fmt: skip
# What knitr and Quarto write, and the endings of the files that they write it from.
_WOVEN = {
    ".tex": (".Rnw", ".rnw", ".Snw", ".Rtex", ".Rmd", ".qmd"),
    ".md": (".Rmd", ".rmd", ".qmd"),
}
_SIGNS = {
    "notebook": re.compile(r'\A\s*\{\s*"(?:cells|metadata|nbformat)"'),
    "markdown": re.compile(r"(?m)^(?:```|#{1,6} )"),
    "latex": re.compile(
        r"(?m)^[ \t]*\\(?:documentclass|begin\{document\}|(?:sub)*section|chapter)\b"
    ),
    "rst": re.compile(r"(?m)^[ \t]*\.\. [\w-]+::"),
}


def format_by_ending(path: Path) -> str | None:
    """A Python file is no file of notes, but its docstrings are read."""
    ending = path.suffix.lower()
    return "python" if ending in (".py", ".pyi") else FORMATS.get(ending)


def format_by_content(text: str) -> str:
    r"""For standard input, or an ending that says nothing.

    >>> format_by_content(r"\documentclass{article}"), format_by_content("So $x = 1$.")
    ('latex', 'markdown')
    """
    return next((format for format, sign in _SIGNS.items() if sign.search(text)), "markdown")


def walk(project: Project, folder: Path) -> Iterator[Path]:
    """The files under a folder in a fixed order, but for hidden ones and what tools have built."""
    waiting = [folder]
    while waiting:
        folder = waiting.pop()
        folders, files = project.entries(folder)
        yield from (folder / name for name in files if name[0] != ".")
        waiting += [
            folder / name for name in reversed(folders) if not is_built(project, folder / name)
        ]


def is_built(project: Project, folder: Path) -> bool:
    """Is it hidden, the output of a tool, or an environment of Python?"""
    name = folder.name
    return name[:1] == "." or name in _BUILT or project.is_file(folder / "pyvenv.cfg")


def woven_from(project: Project, file: Path) -> Path | None:
    """The source beside it, of which this file is the output."""
    sources = (file.with_suffix(ending) for ending in _WOVEN.get(file.suffix, ()))
    return next(filter(project.is_file, sources), None)


def is_excluded(file: Path, settings: Settings) -> bool:
    if not settings.exclude or not file.resolve().is_relative_to(settings.project):
        return False
    inside = file.resolve().relative_to(settings.project)
    names = [*inside.parts, *(path.as_posix() for path in (inside, *inside.parents))]
    return any(fnmatch(name, pattern.rstrip("/")) for name in names for pattern in settings.exclude)
