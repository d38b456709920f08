"""One document while it is being read: what the readers of all formats add to."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from symbolic.documents.parts import (
    Boundary,
    Directive,
    Document,
    Formula,
    Part,
    Problem,
    Prose,
    Unprinted,
)
from symbolic.documents.project import Project
from symbolic.documents.source import Source, place_of
from symbolic.notation.macros.expander import Expander, Meaning, RunawayError
from symbolic.notation.macros.tracing import Text, Traced, copied
from symbolic.terms import ChalkproofError, limits
from symbolic.terms.files import decoded

VERBS = ("assume", "let", "claim", "skip", "reset")
ENVIRONMENT = (
    r"(?:equation|x{0,2}alignat|align|flalign|gather|multline|eqnarray|displaymath|math|dmath"
    r"|IEEEeqnarray|empheq|aligned|split|gathered)\*?"
)
_OUTER = re.compile(rf"\s*\\begin\{{({ENVIRONMENT})\}}(.*)\\end\{{\1\}}\s*", re.S)
_BRACKETS, _BRACES = r"(?:\s*\[(?:[^\]{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\])?", r"(?:\s*\{[^{}]*\})?"
# What follows the name of an environment, and is not printed.
_OPTIONS = {
    **dict.fromkeys(("alignat", "xalignat", "xxalignat"), re.compile(r"\s*(?:\{[^{}]*\}|\d)")),
    **dict.fromkeys(("IEEEeqnarray", "empheq"), re.compile(_BRACKETS + _BRACES)),
    **dict.fromkeys(("aligned", "gathered"), re.compile(r"\s*\[[tbc]\]")),
    "dmath": re.compile(r"(?!\s)" + _BRACKETS),
}
_TOO_DEEP = f"inputs are nested more than {limits.NESTING} deep"
_COST_OF_OPENING = 500  # a file, in characters
_DIRECTIVE = re.compile(r"\s*chalkproof:\s*(\w*)\s*\$*(.*)", re.S | re.I)
_NAMED = re.compile(r"\\(?:begin|end)\s*\{([^{}]*)\}|\\([a-zA-Z]+|.)")
_FUNCTION = re.compile(
    r"(?:(?:\\text(?:tt|rm|sf)\{|`)([a-zA-Z]+)[}`]|(?<![\\\w])([a-zA-Z]+))(?:\$|\\\()\Z"
)
_LONGEST_NAME = 40
_NOT_WORDS = re.compile(r"\\[a-zA-Z]+(?:\s*\{[^{}]*\})?")
_WORDS = re.compile(
    r"(?<![^\s(])(?:and|or|is|are|the|to|of|for|if|then|so|with|we|[a-zA-Z]{3,}[,.]? [a-z]{3,})\b"
    r"|[а-я\u3040-\u9fff\uac00-\ud7af]{4}"
)


class Extent(NamedTuple):
    """What one file added to a document: stretches of its parts, its problems and its files."""

    parts: slice
    problems: slice
    files: slice


class Reading:
    def __init__(
        self,
        path: Path,
        project: Project,
        meanings: Mapping[str, Meaning],
        read: Callable[["Reading", Text, str], None],
    ) -> None:
        """`read` reads a text in the format named, or for "" in that of the current file.

        The format "preamble" is LaTeX of which only the definitions count.
        """
        self.path, self.project, self._read = path, project, read
        self.macros = Expander(meanings)
        self.parts: list[Part] = []
        self.problems: list[Problem] = []
        self.unprinted: dict[tuple[Text, int], str] = {}
        self.files: list[Path] = []  # that are printed
        self.extents: dict[Path, Extent] = {}  # by real path
        self.open_files: list[Path] = []
        self.default_role = ""  # of text between backticks in reStructuredText
        self._depth = 0  # of texts within texts
        self._real_open_files: list[Path] = []
        self._sources: dict[Path, Source] = {}

    @property
    def file(self) -> Path:
        """The one that is being read."""
        return self.open_files[-1] if self.open_files else self.path

    def read(self, text: Text, format: str = "") -> None:
        if self._depth > limits.NESTING:
            self.complain(text, 0, _TOO_DEEP, refused=True)
            return
        self._depth += 1
        self._read(self, text, format)
        self._depth -= 1

    def document(self, file: Path | None = None) -> Document:
        """All that was read, or only what one of its files added."""
        everything = Extent(slice(None), slice(None), slice(None))
        extent = self.extents[self.project.real(file)] if file else everything
        files = tuple(dict.fromkeys(map(str, self.files[extent.files])))
        unprinted = (Unprinted(place_of(*where), name) for where, name in self.unprinted.items())
        return Document(
            str(file or self.path),
            tuple(self.parts[extent.parts]),
            tuple(dict.fromkeys(self.problems[extent.problems])),
            tuple(equation for equation in unprinted if equation.place.file in files),
            files,
        )

    def complain(
        self, text: Text, offset: int, message: str, *, refused: bool = False, file: str = ""
    ) -> None:
        self.problems.append(Problem(place_of(text, offset), message, refused, file))

    def add_prose(self, words: str) -> None:
        if words.strip():
            self.parts.append(Prose(words))

    def end_paragraph(self) -> None:
        if self.parts[-1:] != [Boundary("paragraph")]:
            self.parts.append(Boundary("paragraph"))

    def add_formula(self, traced: Traced, display: bool, environment: str = "") -> None:
        """Add mathematics whose macros are expanded, without its outer environment."""
        traced = traced if display else _with_function(traced)
        text, start = traced.text, 0
        if (outer := _OUTER.fullmatch(text)) and rf"\end{{{outer[1]}}}" not in outer[2]:
            environment, text, start = outer[1], outer[2], outer.start(2)
        if (options := _OPTIONS.get(environment.rstrip("*"))) and (found := options.match(text)):
            text, start = text[found.end() :], start + found.end()
        if text.strip():
            self.parts.append(Formula(text, display, environment, traced, start))

    def expanded(self, text: Text, start: int, end: int) -> Traced:
        """A stretch of mathematics on a page, with the macros so far expanded."""
        names = {env or name for env, name in _NAMED.findall(text.text, start, end)}
        if end - start <= limits.FORMULA_CHARACTERS and any(
            "\\" + name in self.macros.meanings for name in names
        ):
            try:
                return self.macros.formula(text, start, end)
            except RunawayError as error:
                self.macros.give_up()
                self.complain(text, start, str(error))
        return Traced([copied(text, start, end)])

    def add_comment(self, text: Text, start: int, end: int) -> None:
        """Add what the comment in this stretch tells Chalkproof, if anything."""
        match = _DIRECTIVE.fullmatch(text.text, start, end)
        if match and match[1].lower() in VERBS:
            start = match.start(2)
            traced = self.expanded(text, start, start + len(match[2].rstrip(" \t\n$")))
            formula = Formula(traced.text, False, "", traced, 0)
            self.parts.append(Directive(match[1].lower(), formula.text, formula))
        elif match:
            self.complain(
                text, start, f"a chalkproof comment starts with one of: {', '.join(VERBS)}"
            )

    def find(
        self,
        text: Text,
        offset: int,
        names: list[str],
        folders: Iterable[Path],
        *,
        is_needed: bool = True,
    ) -> Path | None:
        """The file that an input at this place means. If it cannot be had, that is a problem."""
        try:
            path = self.project.find(names, folders)
        except ChalkproofError as error:
            self.complain(text, offset, str(error), refused=True, file=names[-1])
            return None
        if path is None and is_needed and not names[-1]:
            self.complain(text, offset, "this input names no file")
        elif path is None and is_needed:
            self.complain(
                text, offset, f"{names[-1]} is not there, so it is passed over", file=names[-1]
            )
        return path

    def source(self, path: Path, decode: Callable[[bytes, Path], str] = decoded) -> Source:
        """A file's text, which is fetched only once."""
        key = self.project.real(path)
        if key not in self._sources:
            self._sources[key] = Source(str(path), decode(self.project.content(path), path))
            self.macros.allow(len(self._sources[key].text))
        return self._sources[key]

    def is_open(self, path: Path) -> bool:
        return self.project.real(path) in self._real_open_files

    def include(
        self,
        text: Text,
        offset: int,
        path: Path,
        read: Callable[[Source], None] | None = None,
        decode: Callable[[bytes, Path], str] = decoded,
    ) -> None:
        """Read a file that is asked for at this place. If it cannot be used, the rest goes on."""
        known = self._sources.get(self.project.real(path))
        self.macros.repeat(_COST_OF_OPENING + (len(known.text) if known else 0))
        try:
            if self.is_open(path):
                raise ChalkproofError(f"{path} inputs itself, in a cycle")
            if len(self.open_files) > limits.NESTING:
                raise ChalkproofError(_TOO_DEEP)
            source = self.source(path, decode)
        except ChalkproofError as error:
            self.complain(text, offset, str(error), refused=True, file=str(path))
            return
        with self.inside(path):
            (read or self.read)(source)

    @contextmanager
    def inside(self, path: Path) -> Iterator[None]:
        """What is added in this block comes from the file at `path`."""
        key = self.project.real(path)
        starts = len(self.parts), len(self.problems), len(self.files)
        self.open_files.append(path)
        self._real_open_files.append(key)
        self.files.append(path)
        try:
            yield
        finally:
            self.open_files.pop()
            self._real_open_files.pop()
        ends = len(self.parts), len(self.problems), len(self.files)
        self.extents.setdefault(key, Extent(*map(slice, starts, ends)))

    @contextmanager
    def for_definitions(self) -> Iterator[None]:
        """Of what is read in this block, only the macros are kept."""
        parts, files = len(self.parts), len(self.files)
        yield
        del self.parts[parts:], self.files[files:]


def _with_function(traced: Traced) -> Traced:
    """In log$(2) = 0.69$ the word before the delimiter belongs to the formula."""
    if not traced.text.startswith("("):
        return traced
    first = traced.pieces[0]
    named = _FUNCTION.search(first.origin.text, max(first.start - _LONGEST_NAME, 0), first.start)
    if not named:
        return traced
    name = rf"\operatorname{{{named[1] or named[2]}}}"
    return Traced(
        [first._replace(end=first.start).standing_for(name), *traced.pieces], traced.arguments
    )


def leniently(content: bytes, path: Path) -> str:
    """The text of a file that is not itself checked, so that a stray byte does no harm."""
    return decoded(content, path, errors="replace")


def reads_as_prose(text: str) -> bool:
    """Does it hold words that no formula would?

    >>> reads_as_prose("5 or"), reads_as_prose(r"5 \\text{ or } 6")
    (True, False)
    """
    return bool(_WORDS.search(_NOT_WORDS.sub(" ", text)))
