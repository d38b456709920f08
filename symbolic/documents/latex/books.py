"""LaTeX files as documents: a root read from the top, and a chapter as its part of the root."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from symbolic.documents.formats import FORMATS
from symbolic.documents.latex.encodings import UTF8, text_of
from symbolic.documents.latex.inputs import OtherEncoding
from symbolic.documents.latex.reader import LatexReader
from symbolic.documents.parts import Document
from symbolic.documents.project import Project
from symbolic.documents.reading import Reading
from symbolic.documents.source import Source
from symbolic.notation.macros.expander import Meaning
from symbolic.notation.macros.kernel import kernel
from symbolic.notation.macros.parameters import Macro
from symbolic.notation.macros.tracing import found_in
from symbolic.terms import ChalkproofError

Meanings = Mapping[str, Meaning]
_ROOT_SIGN = re.compile(rb"\\documentclass|\\begin\s*\{document\}|\bset_parent\(")
_SUBFILE = re.compile(rb"\]\s*\{subfiles\}")
_MAGIC_ROOT = re.compile(rb"(?i)%[ \t]*![ \t]*TeX[ \t]+root[ \t]*=[ \t]*([^\r\n]+)")
_HEAD = 2000  # bytes in which an editor looks for that comment
_PREAMBLE = re.compile(r"(?i).*\.sty|.*(?:macro|preamble|notation|header|def(?:inition)?s).*\.tex")
_FOLDERS_UP = 3  # in which a root is sought, where nothing marks the project's top


class _Book(NamedTuple):
    """A file as it was read from the top. Even one with a `fault` can lend its macros."""

    reader: LatexReader
    encoding: str | None
    fault: ChalkproofError | None

    def whole(self) -> Document:
        """A bare preamble's inputs count from the documents that use it, so none is missed here."""
        if self.fault:
            raise self.fault
        document = self.reader.reading.document()
        return document._replace(problems=()) if self.reader.is_bare_preamble else document

    def part(self, path: Path) -> Document:
        """With a warning for each input that the preamble lacks, and whose macros are lost."""
        document = self.reader.reading.document(path)
        lost = (problem._replace(refused=False) for problem in self.reader.lost_in_preamble)
        return document._replace(problems=tuple(dict.fromkeys([*lost, *document.problems])))


class Books:
    """Each root is read once, however many chapters need it."""

    def __init__(
        self, project: Project, is_marked: bool, begin: Callable[[Path, Project, Meanings], Reading]
    ) -> None:
        """The project `is_marked` if its top is known. `begin` gives a new reading of a file."""
        self.project, self.is_marked, self.begin = project, is_marked, begin
        self._books: dict[Path, _Book] = {}
        self._roots: dict[Path, list[Path]] = {}  # by folder

    def document(self, path: Path, content: bytes, is_saved: bool) -> Document:
        """Unless it `is_saved`, the `content` is not what a root would find at `path`."""
        alone = None
        if _ROOT_SIGN.search(content):
            alone = self._book(path) if is_saved else self._typeset(path, content, kernel())
            if alone.reader.inputs.has_class and not _SUBFILE.search(content):
                return alone.whole()
        key = self.project.real(path)
        roots = [root for root in self._roots_near(path, content) if self.project.real(root) != key]
        for book in self._usable(roots if is_saved else []):
            if key in book.reader.reading.extents:
                return book.part(path)
        if alone and alone.reader.inputs.has_class:
            return alone.whole()
        return self._borrowing(path, content, [root for root in roots if self.project.holds(root)])

    def _borrowing(self, path: Path, content: bytes, roots: list[Path]) -> Document:
        """A file that no root inputs, with the macros of the nearest ones."""
        nearest = list(self._usable([root for root in roots if root.parent == roots[0].parent]))
        if not nearest:
            return self._typeset(path, content, self._loose(path)).whole()
        meanings = _agreed([book.reader.tex.meanings for book in nearest])
        return self._typeset(path, content, meanings, nearest[0].encoding).whole()

    def _loose(self, path: Path) -> Meanings:
        """The macros in the nearest style files and preambles, beside a file or above it."""
        reading = self.begin(path, self.project, kernel())
        listed = (self.project.entries(folder)[1] for folder in self.project.above(path))
        found = (
            [n for n in names if _PREAMBLE.fullmatch(n) and n != path.name] for names in listed
        )
        inputs = "".join(rf"\input{{{name}}}" for name in next(filter(None, found), []))
        LatexReader(reading).read(found_in(Source(str(path), ""), inputs), only_definitions=True)
        return reading.macros.meanings

    def _roots_near(self, path: Path, content: bytes) -> Iterator[Path]:
        """The one that the file names for its editor, and then those above it, nearest first."""
        if named := _MAGIC_ROOT.search(content[:_HEAD]):
            with suppress(ChalkproofError):
                name = named[1].decode(errors="replace").strip()
                yield from filter(None, [self.project.find([name, f"{name}.tex"], [path.parent])])
        folders = self.project.above(path)
        if not self.is_marked:
            folders += path.resolve().parents[len(folders) : _FOLDERS_UP]
        for folder in folders:
            if folder not in self._roots:
                files = (folder / name for name in self.project.entries(folder)[1])
                self._roots[folder] = [file for file in files if self._may_be_root(file)]
            yield from self._roots[folder]

    def _may_be_root(self, path: Path) -> bool:
        with suppress(ChalkproofError):
            is_latex = FORMATS.get(path.suffix.lower()) == "latex" and self.project.is_file(path)
            return is_latex and bool(_ROOT_SIGN.search(self.project.content(path)))
        return False

    def _usable(self, roots: list[Path]) -> Iterator[_Book]:
        for root in roots:
            with suppress(ChalkproofError):
                reader = (book := self._book(root)).reader
                if reader.inputs.has_class or reader.has_begun:
                    yield book

    def _book(self, root: Path) -> _Book:
        key = self.project.real(root)
        if key not in self._books:
            self._books[key] = self._typeset(root, self.project.content(root), kernel())
        return self._books[key]

    def _typeset(
        self, path: Path, content: bytes, meanings: Meanings, encoding: str | None = None
    ) -> _Book:
        """Read a file from the top, and again if it turns out to declare an encoding."""
        project = self.project
        if not self.is_marked and not project.holds(path.parent):
            project = Project(path.parent, project.consulted)
        text, fault = text_of(content, path, encoding or UTF8)
        reader = LatexReader(self.begin(path, project, meanings), encoding)
        reader.tex.allow(len(text))
        try:
            with reader.reading.inside(path):
                reader.read(Source(str(path), text))
        except OtherEncoding as declared:
            return self._typeset(path, content, meanings, str(declared))
        return _Book(reader, encoding, fault)


def _agreed(tables: list[dict[str, Meaning]]) -> Meanings:
    """The macros of several documents, but for those that two of them define differently."""
    first: dict[str, Meaning] = {}
    disputed = set()
    for table in tables:
        for name, meaning in table.items():
            if _spelling(first.setdefault(name, meaning)) != _spelling(meaning):
                disputed.add(name)
    return {**kernel(), **{name: first[name] for name in first if name not in disputed}}


def _spelling(meaning: Meaning) -> object:
    return meaning.spelling if isinstance(meaning, Macro) else meaning
