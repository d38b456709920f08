"""The documents of one project, each read with the macros that hold for it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from symbolic.documents.docstrings import python_text, read_docstrings
from symbolic.documents.formats import FORMATS, format_by_content, format_by_ending
from symbolic.documents.latex.encodings import UTF8, text_of
from symbolic.documents.latex.inputs import OtherEncoding
from symbolic.documents.latex.reader import LatexReader
from symbolic.documents.markdown.notebook import read_notebook
from symbolic.documents.markdown.reader import read_markdown
from symbolic.documents.parts import Document
from symbolic.documents.project import Archive, Project
from symbolic.documents.reading import Reading
from symbolic.documents.rst import read_rst
from symbolic.documents.settings import Settings
from symbolic.documents.sites.configuration import found_in, read_latex_definitions, read_site
from symbolic.documents.source import Source
from symbolic.notation.macros.expander import Meaning
from symbolic.notation.macros.kernel import kernel
from symbolic.notation.macros.parameters import Macro
from symbolic.notation.macros.tracing import Text
from symbolic.terms import ChalkproofError, LimitError
from symbolic.terms.files import decoded

_READERS = {
    "latex": lambda reading, text: LatexReader(reading).read(text),
    "markdown": read_markdown,
    "notebook": read_notebook,
    "rst": read_rst,
    "python": read_docstrings,
}
_CLASS = re.compile(rb"(?:^|(?<=[\r\n]))[^%\r\n]{0,200}\\documentclass")
_MAGIC_ROOT = re.compile(rb"(?i)%[ \t]*![ \t]*TeX[ \t]+root[ \t]*=[ \t]*([^\r\n]+)")
_PREAMBLE = re.compile(r"(?i).*\.sty|.*(?:macro|preamble|notation|header|def(?:inition)?s).*\.tex")
_FOLDERS_UP = 3  # in which a root is sought, where nothing marks the project's top


class Shelf:
    """A root or a site's configuration is read once, however many files need it."""

    def __init__(self, project: Project, settings: Settings) -> None:
        self.project, self.settings = project, settings
        self._books: dict[Path, _Book] = {}
        self._roots: dict[Path, list[Path]] = {}
        self._sites: dict[Path, Reading] = {}

    def document(self, path: Path, content: bytes | None = None) -> Document:
        """The document in a file, or in `content` as if that were the file."""
        is_saved = content is None
        content = self.project.content(path) if content is None else content
        format = format_by_ending(path) or format_by_content(
            decoded(content, path, errors="replace")
        )
        try:
            if format == "latex":
                return self._latex(path, content, is_saved)
            text = (python_text if format == "python" else decoded)(content, path)
            return self.parse(text, format, path, self._site(path))
        except LimitError as error:
            raise LimitError(f"{path}: {error}") from error

    def parse(self, text: str, format: str, path: Path, site: Reading | None = None) -> Document:
        reading = self._reading(path, site.macros.meanings if site else kernel())
        if site:
            reading.problems += [problem._replace(refused=False) for problem in site.problems]
            reading.default_role = site.default_role
        reading.macros.allow(len(text))
        with reading.inside(path):
            reading.read(Source(str(path), text), format)
        return reading.document()

    def is_root(self, path: Path) -> bool:
        """Is it a LaTeX file that TeX could be run on?"""
        with suppress(ChalkproofError):
            is_latex = FORMATS.get(path.suffix.lower()) == "latex" and self.project.is_file(path)
            return is_latex and _has_class(self.project.content(path))
        return False

    def _reading(
        self, path: Path, meanings: Mapping[str, Meaning], project: Project | None = None
    ) -> Reading:
        """A new reading, with the macros of the settings on top of `meanings`."""
        reading = Reading(path, project or self.project, meanings, _read)
        if self.settings.macros:
            home = Source(str(self.settings.file or "<settings>"), "")
            read_latex_definitions(reading, found_in(home, self.settings.macros))
            defined = reading.macros.meanings.items()
            reading.macros.preferred = {k: new for k, new in defined if new is not meanings.get(k)}
        return reading

    def _site(self, path: Path) -> Reading:
        if path.parent not in self._sites:
            reading = self._sites[path.parent] = Reading(path, self.project, kernel(), _read)
            read_site(reading, Source(str(path), ""))
        return self._sites[path.parent]

    def _latex(self, path: Path, content: bytes, is_saved: bool) -> Document:
        """A chapter is its part of the document that inputs it."""
        if _has_class(content):
            return (
                self._book(path) if is_saved else self._typeset(path, content, kernel())
            ).whole()
        key, roots = self.project.real(path), list(self._roots_near(path, content))
        for book in self._usable(roots):
            if key in book.reading.extents and is_saved:
                return book.part(path)
        lenders = [root for root in roots if self.project.holds(root)]
        nearest = list(self._usable([root for root in lenders if root.parent == lenders[0].parent]))
        meanings = (
            _agreed([book.reading.macros.meanings for book in nearest])
            if nearest
            else self._loose(path)
        )
        return self._typeset(
            path, content, meanings, nearest[0].encoding if nearest else None
        ).whole()

    def _usable(self, roots: list[Path]) -> Iterator["_Book"]:
        for root in roots:
            with suppress(ChalkproofError):
                yield self._book(root)

    def _roots_near(self, path: Path, content: bytes) -> Iterator[Path]:
        """The one that the file names for its editor, and then those above it, nearest first."""
        if named := _MAGIC_ROOT.search(content[:2000]):
            with suppress(ChalkproofError):
                name = named[1].decode(errors="replace").strip()
                yield from filter(None, [self.project.find([name, f"{name}.tex"], [path.parent])])
        folders = self.project.above(path)
        if not self._is_marked:
            folders += path.resolve().parents[len(folders) : _FOLDERS_UP]
        for folder in folders:
            if folder not in self._roots:
                files = (folder / name for name in self.project.entries(folder)[1])
                self._roots[folder] = [file for file in files if self.is_root(file)]
            yield from self._roots[folder]

    @property
    def _is_marked(self) -> bool:
        top = self.project.top
        return (
            bool(self.settings.file) or isinstance(self.project, Archive) or (top / ".git").exists()
        )

    def _loose(self, path: Path) -> Mapping[str, Meaning]:
        """The macros in the style files and preambles beside a file that has no root."""
        reading, folder = Reading(path, self.project, kernel(), _read), path.parent
        names = (name for name in self.project.entries(folder)[1] if name != path.name)
        inputs = "".join(rf"\input{{{name}}}" for name in names if _PREAMBLE.fullmatch(name))
        read_latex_definitions(reading, found_in(Source(str(path), ""), inputs))
        return reading.macros.meanings

    def _book(self, root: Path) -> "_Book":
        key = self.project.real(root)
        if key not in self._books:
            self._books[key] = self._typeset(root, self.project.content(root), kernel())
        return self._books[key]

    def _typeset(
        self,
        path: Path,
        content: bytes,
        meanings: Mapping[str, Meaning],
        encoding: str | None = None,
    ) -> "_Book":
        """Read a LaTeX file from the top, and again if it turns out to declare an encoding."""
        project = self.project
        if not self._is_marked and not project.holds(path.parent):
            project = Project(path.parent, project.consulted)
        text, fault = text_of(content, path, encoding or UTF8)
        reading = self._reading(path, meanings, project)
        reading.macros.allow(len(text))
        try:
            with reading.inside(path):
                LatexReader(reading, encoding).read(Source(str(path), text))
        except OtherEncoding as declared:
            return self._typeset(path, content, meanings, str(declared))
        return _Book(reading, encoding, fault)


class _Book:
    """A LaTeX file as it was read from the top. Even one with a `fault` can lend its macros."""

    def __init__(
        self, reading: Reading, encoding: str | None, fault: ChalkproofError | None
    ) -> None:
        self.reading, self.encoding, self.fault = reading, encoding, fault

    def whole(self) -> Document:
        if self.fault:
            raise self.fault
        return self.reading.document()

    def part(self, path: Path) -> Document:
        """With a warning for each input that the preamble lacks, and whose macros are lost."""
        reading, document = self.reading, self.reading.document(path)
        lost = (
            p._replace(refused=False)
            for p in reading.problems[: reading.preamble_problems]
            if p.file
        )
        return document._replace(problems=tuple(dict.fromkeys([*lost, *document.problems])))


def _read(reading: Reading, text: Text, format: str) -> None:
    """An included file whose ending says nothing is in the format of the page."""
    format = (
        format
        or format_by_ending(reading.file)
        or FORMATS.get(reading.path.suffix.lower(), "markdown")
    )
    _READERS[format](reading, text)


def _has_class(content: bytes) -> bool:
    return rb"\documentclass" in content and bool(_CLASS.search(content))


def _agreed(tables: list[dict[str, Meaning]]) -> dict[str, Meaning]:
    """The macros of several documents, but for those that two of them define differently."""
    agreed: dict[str, Meaning] = {}
    disputed = set()
    for table in tables:
        for name, meaning in table.items():
            first = agreed.setdefault(name, meaning)
            if _spelling(first) != _spelling(meaning):
                disputed.add(name)
    return {
        **kernel(),
        **{name: meaning for name, meaning in agreed.items() if name not in disputed},
    }


def _spelling(meaning: Meaning) -> object:
    return meaning.spelling if isinstance(meaning, Macro) else meaning
