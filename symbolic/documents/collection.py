"""From the paths that a user names to documents, with an account of whatever is left out."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from symbolic.documents.formats import (
    MATHEMATICS,
    UNREAD,
    format_by_ending,
    is_built,
    is_excluded,
    walk,
    woven_from,
)
from symbolic.documents.parts import Document, Formula
from symbolic.documents.project import Project
from symbolic.documents.reading import leniently
from symbolic.documents.settings import TABLES, Settings, load_settings, parse_settings
from symbolic.documents.shelf import Shelf
from symbolic.terms import ChalkproofError
from symbolic.terms.errors import explained
from symbolic.terms.files import decoded, read_within_limit

STANDARD_INPUT = Path("-")


class PassedOver(NamedTuple):
    file: str
    reason: str


@dataclass
class Collection:
    documents: list[tuple[Document, Settings]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # of input that could not be used
    passed_over: list[PassedOver] = field(default_factory=list)
    consulted: set[Path] = field(default_factory=set)  # every file that was read


def parse_document(
    text: str, format: str = "markdown", path: str = "<text>", settings: Settings | None = None
) -> Document:
    """`format` is markdown, latex, rst, python or notebook.

    >>> parse_document("It costs $5, and $x = 1$.").parts[1].text
    'x = 1'
    """
    settings = settings or Settings()
    return Shelf(Project(settings.project), settings).parse(text, format, Path(path))


def collect(paths: Iterable[Path], input_name: Path | None = None) -> Collection:
    """The documents in files, folders and zips. A file that another one prints comes only there.

    The path `-` is standard input, which is read as if it were the file `input_name`.
    """
    collector = _Collector()
    for path in paths:
        try:
            if path == STANDARD_INPUT:
                collector.add_standard_input(input_name or Path("<stdin>"))
            else:
                collector.add(path)
        except (ChalkproofError, OSError) as error:
            collector.refuse(path, error)
    return collector.finished()


def is_notes(file: Path, named: Path) -> bool:
    """Would checking the file or folder `named` check this file?"""
    file, named, format = file.resolve(), named.resolve(), format_by_ending(file)
    if not (format and file.is_relative_to(named)) or is_excluded(file, load_settings(file)):
        return False
    project = Project(named)
    if any(is_built(project, named / folder) for folder in file.relative_to(named).parents[:-1]):
        return False
    if file != named and woven_from(project, file):
        return False
    return format != "python" or any(_has_formulas(found) for found, _ in collect([file]).documents)


def sources(path: Path) -> set[Path]:
    """Every file that checking `path` reads: itself, its settings, its macros and its inputs."""
    return {path, *collect([path]).consulted}


class _Collector:
    def __init__(self) -> None:
        self.found = Collection()
        self.shelves: dict[Settings, Shelf] = {}
        self.read: dict[Path, tuple[Document, Settings]] = {}  # by real path
        self.woven: list[PassedOver] = []  # unless a document turns out to input them

    def shelf(self, path: Path) -> Shelf:
        settings = load_settings(path)
        if settings not in self.shelves:
            self.shelves[settings] = Shelf(
                Project(settings.project, self.found.consulted), settings
            )
            self.found.consulted.update(settings.project / name for name in TABLES)
        return self.shelves[settings]

    def add(self, path: Path) -> None:
        shelf = self.shelf(path)
        if path.is_dir():
            self.add_folder(shelf, path)
        elif path.suffix.lower() == ".zip":
            self.add_archive(shelf.settings, path)
        else:
            self.add_file(shelf, path)

    def add_standard_input(self, name: Path) -> None:
        if sys.stdin is None:
            raise ChalkproofError("standard input is closed")
        self.add_file(self.shelf(name), name, read_within_limit(sys.stdin.buffer, name))

    def add_archive(self, settings: Settings, path: Path) -> None:
        """Settings at its top take the place of those round it."""
        from symbolic.documents.archive import Archive  # for the sake of start-up

        with closing(Archive(path, self.found.consulted)) as archive:
            if archive.is_file(own := path / "chalkproof.toml"):
                settings = parse_settings(decoded(archive.content(own), own), own) or settings
                settings = settings._replace(project=path.resolve())
            for name in archive.strays:
                self.found.passed_over.append(
                    PassedOver(f"{path}: {name}", "its name leads out of the zip")
                )
            self.add_folder(Shelf(archive, settings), path)

    def add_folder(self, shelf: Shelf, folder: Path) -> None:
        for file in walk(shelf.project, folder):
            format, advice = format_by_ending(file), UNREAD.get(file.suffix.lower())
            if advice and not is_excluded(file, shelf.settings):
                self.found.passed_over.append(PassedOver(str(file), advice))
            elif format == "python":
                self.add_program(shelf, file)
            elif source := woven_from(shelf.project, file):
                reason = f"it is made from {source.name}; name it to have it read"
                self.woven.append(PassedOver(str(file), reason))
            elif format:
                self.add_file(shelf, file)

    def add_program(self, shelf: Shelf, file: Path) -> None:
        """A Python file in a folder counts if its docstrings have formulas, and is no error."""
        with suppress(ChalkproofError):
            content = shelf.project.content(file) if shelf.project.is_file(file) else b""
            if not MATHEMATICS.search(leniently(content, file)):
                return
        try:
            document = shelf.document(file)
        except ChalkproofError as error:
            self.found.passed_over.append(PassedOver(str(file), _cause(file, error)))
            return
        if _has_formulas(document) and self.admits(shelf, file):
            self.read.setdefault(shelf.project.real(file), (document, shelf.settings))

    def add_file(self, shelf: Shelf, file: Path, content: bytes | None = None) -> None:
        key = shelf.project.real(file)
        try:
            if key not in self.read and self.admits(shelf, file):
                self.read[key] = shelf.document(file, content), shelf.settings
        except Exception as error:  # our own fault too, which must not cost the other files
            self.refuse(file, error)

    def admits(self, shelf: Shelf, file: Path) -> bool:
        if is_out := is_excluded(file, shelf.settings):
            self.found.passed_over.append(PassedOver(str(file), "the settings exclude it"))
        return not is_out

    def refuse(self, path: Path, error: Exception) -> None:
        is_ours = isinstance(error, ChalkproofError)
        self.found.errors.append(str(error) if is_ours else f"{path}: {explained(error)}")
        self.found.passed_over.append(PassedOver(str(path), _cause(path, error)))

    def finished(self) -> Collection:
        printed: set[Path] = set()
        for key, (document, _) in sorted(
            self.read.items(), key=lambda item: -len(item[1][0].files)
        ):
            if key not in printed:
                printed |= {Path(file).resolve() for file in document.files} - {key}
        self.found.documents = [entry for key, entry in self.read.items() if key not in printed]
        checked = {file for document, _ in self.found.documents for file in document.files}
        self.found.passed_over += [each for each in self.woven if each.file not in checked]
        self.found.passed_over += _lost_inputs(document for document, _ in self.found.documents)
        self.found.passed_over = list(dict.fromkeys(self.found.passed_over))
        return self.found


def _has_formulas(document: Document) -> bool:
    return any(isinstance(part, Formula) for part in document.parts)


def _lost_inputs(documents: Iterable[Document]) -> Iterator[PassedOver]:
    for document in documents:
        for problem in document.problems:
            if problem.file:
                yield PassedOver(
                    problem.file, "it cannot be used" if problem.refused else "it is not there"
                )


def _cause(path: Path, error: Exception) -> str:
    message = explained(error)
    return message.partition(": ")[2] if message.startswith(str(path)) else message
