"""From paths to documents: walking folders, and finding the macros that live outside a page."""

import os
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatch
from functools import lru_cache
from pathlib import Path

from symbolic.documents.definitions import configured_definitions, without_definitions
from symbolic.documents.latex import Book, LatexScanner
from symbolic.documents.markdown import MarkdownScanner
from symbolic.documents.notebook import scan_notebook
from symbolic.documents.parts import Document
from symbolic.documents.scanner import Collected
from symbolic.documents.settings import TABLES, Settings, load_settings
from symbolic.documents.source import Source
from symbolic.terms import ChalkproofError
from symbolic.terms.files import read_text

FORMATS = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".myst", ".qmd", ".rmd"), "markdown"),
    **dict.fromkeys((".tex", ".ltx", ".latex"), "latex"),
    ".ipynb": "notebook",
}
_BUILT = ("node_modules", "_build", "_site", "_book", "site-packages", "venv")
_SITE_SETTINGS = (
    "_config.yml", "_quarto.yml", "myst.yml", "conf.py", "_macros.tex", "_macros.qmd",
    "_includes/head.html", "_includes/mathjax.html", "_layouts/default.html",
)  # fmt: skip


def parse_document(
    text: str, format: str = "markdown", path: str = "<text>", settings: Settings | None = None
) -> Document:
    """`format` is markdown, latex or notebook.

    >>> parse_document("It costs $5, and $x = 1$.").parts[1].text
    'x = 1'
    """
    settings, found = settings or Settings(), Collected()
    found.macros += [settings.macros] if settings.macros else []
    if format == "latex":
        book = Book(Path(path).parent, settings.project)
        for definition in without_definitions(settings.macros)[1]:
            book.learn(definition)
        LatexScanner(Source(path, text), found, book).scan()
    elif format == "notebook" and text.strip():
        scan_notebook(path, text, found)
    else:
        MarkdownScanner(Source(path, text), found).scan()
    return found.document(path)


def read_document(path: Path | str, settings: Settings | None = None) -> Document:
    """A file whose ending we do not know is read as Markdown."""
    path = Path(path)
    settings = settings or Settings(project=path.parent)
    text, format = read_text(path), FORMATS.get(path.suffix.lower(), "markdown")
    if format != "latex":
        outside = "\n".join(_site_macros(path, settings))
    else:
        whole = None if r"\documentclass" in text else _whole(path, settings)
        outside = "\n".join(whole[0].macros) if whole else ""
    macros = "\n".join(filter(None, (outside, settings.macros)))
    return parse_document(text, format, str(path), settings._replace(macros=macros))


def find_files(path: Path, settings: Settings) -> list[Path]:
    """The notes under a folder in a fixed order, or the one file named, unless excluded."""
    files = [] if path.is_dir() else [path]
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _BUILT)
        notes = (Path(folder, name) for name in sorted(names) if name[0] != ".")
        files += [file for file in notes if file.suffix.lower() in FORMATS]
    return [file for file in files if not _excluded(file, settings)]


def inputs(path: Path, settings: Settings) -> list[Path]:
    """The other files that checking `path` covers."""
    with suppress(ChalkproofError):
        if FORMATS.get(path.suffix.lower()) == "latex" and r"\documentclass" in read_text(path):
            return list(_scanned(path, settings.project)[1].files)[1:]
    return []


def sources(path: Path) -> Iterator[Path]:
    """Every file that checking `path` may read: itself, its settings, its macros, its inputs."""
    yield path
    with suppress(ChalkproofError):
        settings = load_settings(path)
        yield from (settings.project / name for name in TABLES)
        yield from _site_files(path, settings)
        if FORMATS.get(path.suffix.lower()) == "latex":
            yield from (_whole(path, settings) or _scanned(path, settings.project))[1].files


def _excluded(file: Path, settings: Settings) -> bool:
    if not settings.exclude or not file.resolve().is_relative_to(settings.project):
        return False
    inside = file.resolve().relative_to(settings.project)
    names = [*inside.parts, *(path.as_posix() for path in (inside, *inside.parents))]
    return any(fnmatch(name, pattern.rstrip("/")) for name in names for pattern in settings.exclude)


def _site_files(path: Path, settings: Settings) -> Iterator[Path]:
    for folder in reversed(path.resolve().parents):
        if folder.is_relative_to(settings.project.resolve()):
            yield from (folder / name for name in _SITE_SETTINGS)


def _site_macros(path: Path, settings: Settings) -> Iterator[str]:
    for file in _site_files(path, settings):
        with suppress(ChalkproofError):
            yield from configured_definitions(read_text(file))


def _whole(chapter: Path, settings: Settings) -> tuple[Collected, Book] | None:
    """The nearest document that inputs this file."""
    for folder in chapter.resolve().parents[:3]:
        for root in _roots(folder, folder.stat().st_mtime_ns):
            project = (
                folder if settings.project.resolve().is_relative_to(folder) else settings.project
            )
            with suppress(ChalkproofError):
                found, book = _scanned(root, project)
                if chapter.resolve() in book.files:
                    return found, book
    return None


@lru_cache(maxsize=64)
def _roots(folder: Path, _changed: int) -> tuple[Path, ...]:
    """Remembered, so that a folder of n fragments is not read n times over."""
    roots = []
    for file in sorted(folder.glob("*.tex")):
        with suppress(ChalkproofError):
            roots += [file] if r"\documentclass" in read_text(file) else []
    return tuple(roots)


def _scanned(root: Path, project: Path) -> tuple[Collected, Book]:
    found, book = Collected(), Book(root.parent, project)
    LatexScanner(Source(str(root), read_text(root)), found, book).scan()
    return found, book
