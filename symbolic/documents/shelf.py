"""The documents of one project, each read in its format with the macros that hold for it.

The reader of each format is imported on first need, for the sake of start-up.
"""

from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path

from symbolic.documents.formats import FORMATS, format_by_content, format_by_ending
from symbolic.documents.parts import Document
from symbolic.documents.project import Project
from symbolic.documents.reading import Reading, leniently
from symbolic.documents.settings import Settings
from symbolic.documents.sites.configuration import read_site, site_files
from symbolic.documents.source import Source
from symbolic.notation.macros.expander import Meaning
from symbolic.notation.macros.kernel import kernel
from symbolic.notation.macros.tracing import Text, found_in
from symbolic.terms import LimitError
from symbolic.terms.files import decoded, python_text


class Shelf:
    def __init__(self, project: Project, settings: Settings) -> None:
        self.project, self.settings = project, settings
        self._sites: dict[tuple[Path, ...], Reading] = {}

    def document(self, path: Path, content: bytes | None = None) -> Document:
        """The document in a file, or in `content` as if that were the file."""
        is_saved = content is None
        content = self.project.content(path) if content is None else content
        format = format_by_ending(path) or format_by_content(leniently(content, path))
        try:
            if format == "latex":
                return self._latex(path, content, is_saved)
            text = (python_text if format == "python" else decoded)(content, path)
            return self.parse(text, format, path, self._site(path))
        except LimitError as error:
            raise LimitError(f"{path}: {error}") from error

    def parse(self, text: str, format: str, path: Path, site: Reading | None = None) -> Document:
        reading = self._begin(path, self.project, site.macros.meanings if site else kernel())
        if site:
            reading.problems += [problem._replace(refused=False) for problem in site.problems]
            reading.default_role = site.default_role
        reading.macros.allow(len(text))
        with reading.inside(path):
            reading.read(Source(str(path), text), format)
        return reading.document()

    @cached_property
    def _latex(self) -> Callable[[Path, bytes, bool], Document]:
        from symbolic.documents.latex.books import Books

        is_marked = bool(self.settings.file) or self.project.is_marked()
        return Books(self.project, is_marked, self._begin).document

    def _begin(self, path: Path, project: Project, meanings: Mapping[str, Meaning]) -> Reading:
        """A new reading, with the macros of the settings on top of `meanings`."""
        reading = Reading(path, project, meanings, _read)
        if self.settings.macros:
            home = Source(str(self.settings.file or "<settings>"), "")
            reading.read(found_in(home, self.settings.macros), "preamble")
            defined = reading.macros.meanings.items()
            reading.macros.preferred = {k: new for k, new in defined if new is not meanings.get(k)}
        return reading

    def _site(self, path: Path) -> Reading:
        """The site's files are read once, however many pages they hold for."""
        files = site_files(self.project, path)
        if files not in self._sites:
            reading = self._sites[files] = Reading(path, self.project, kernel(), _read)
            read_site(reading, files)
        return self._sites[files]


def _read(reading: Reading, text: Text, format: str) -> None:
    """An included file whose ending says nothing is in the format of the page."""
    page = "rst" if FORMATS.get(reading.path.suffix.lower()) == "rst" else "markdown"
    match format or format_by_ending(reading.file) or page:
        case "latex" | "preamble":
            from symbolic.documents.latex.reader import LatexReader

            LatexReader(reading).read(text, only_definitions=format == "preamble")
        case "notebook":
            from symbolic.documents.markdown.notebook import read_notebook

            read_notebook(reading, text)
        case "rst":
            from symbolic.documents.rst import read_rst

            read_rst(reading, text)
        case "python":
            from symbolic.documents.docstrings import read_docstrings

            read_docstrings(reading, text)
        case _:
            from symbolic.documents.markdown.reader import read_markdown

            read_markdown(reading, text)
