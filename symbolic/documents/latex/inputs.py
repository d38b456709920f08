"""The commands that bring in other files: inputs, imports, subfiles, packages and classes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from symbolic.documents.latex import noweb
from symbolic.documents.latex.commands import STANDARD_PACKAGES
from symbolic.documents.latex.encodings import UTF8, codec, text_of
from symbolic.documents.reading import Reading
from symbolic.documents.source import Source
from symbolic.notation.macros.conditionals import choose
from symbolic.notation.macros.input import Input, spelt
from symbolic.notation.macros.parameters import Macro, Tokens
from symbolic.notation.macros.tracing import Text, Token

_STYLES = (".sty", ".cls", ".clo", ".def")


class OtherEncoding(Exception):
    """The document has declared its encoding, and has to be read again in it."""


class Inputs:
    def __init__(
        self, reading: Reading, run: Callable[[Input], None], encoding: str | None
    ) -> None:
        """`run` reads one file's tokens. With no `encoding` yet, a declared one is raised."""
        self.reading, self.tex, self.run = reading, reading.macros, run
        self.encoding, self.is_settled = encoding or UTF8, encoding is not None
        self.imported: list[Path] = []  # innermost first
        self.packages: set[str] = set()
        self.styles_open = 0
        self.wants_preamble_only = False  # of the document that this one names as its own
        self.has_class = False
        self._class_options: list[str] = []
        self._options: list[str] = []  # of the style file that is being read
        self._option_code: dict[str, Tokens] = {}
        self.commands: dict[str, Callable[[Token], object]] = {
            **dict.fromkeys(
                (r"\input", r"\include", r"\@input", r"\@@input", r"\SweaveInput"), self._input
            ),
            r"\includestandalone": self._input,
            **dict.fromkeys((r"\subfile", r"\subfileinclude"), self._subfile),
            **dict.fromkeys((r"\import", r"\inputfrom", r"\includefrom"), self._import),
            **dict.fromkeys(
                (r"\subimport", r"\subinputfrom", r"\subincludefrom"),
                partial(self._import, is_relative=True),
            ),
            r"\InputIfFileExists": self._input_if_there,
            r"\IfFileExists": self._if_file_exists,
            r"\endinput": self._end_input,
            **dict.fromkeys(
                (r"\usepackage", r"\RequirePackage", r"\RequirePackageWithOptions"), self._packages
            ),
            **dict.fromkeys(
                (r"\LoadClass", r"\LoadClassWithOptions"), partial(self._packages, ending=".cls")
            ),
            r"\usetheme": partial(self._packages, prefix="beamertheme"),
            r"\documentclass": self._document_class,
            noweb.SET_PARENT: self._set_parent,
            r"\inputencoding": lambda token: self._declare(self.tex.name()),
            r"\UseRawInputEncoding": lambda token: self._declare("latin1"),
            r"\DeclareOption": self._declare_option,
            r"\ProcessOptions": lambda token: self._execute(self._options),
            r"\ExecuteOptions": lambda token: self._execute(_listed(self.tex.name())),
            **dict.fromkeys(
                (r"\@ifpackageloaded", r"\@ifclassloaded", r"\IfPackageLoadedTF"), self._if_loaded
            ),
        }

    def read(self, text: Text, at_is_letter: bool = False) -> None:
        """Read the text of the current file."""
        is_woven = self.reading.file.suffix.lower() in noweb.ENDINGS
        source = Input(noweb.without_chunks(text) if is_woven else text)
        source.make_at_letter(at_is_letter)
        self.run(source)

    def _decode(self, content: bytes, path: Path) -> str:
        """In a preamble nothing is printed, so a stray byte there does no harm."""
        text, fault = text_of(content, path, self.encoding)
        if fault and not self.tex.in_preamble:
            raise fault
        return text

    def _folders(self) -> list[Path]:
        """Where TeX would look, and then where it would if it were run from somewhere else."""
        reading, listed = self.reading, self.tex.meanings.get(r"\input@path")
        home = reading.path.parent
        paths = spelt(self.tex.expand(listed.body)) if isinstance(listed, Macro) else ""
        searched = [home / path.strip("{ ") for path in paths.split("}") if path.strip()]
        others = [reading.file.parent, *reading.project.above(reading.path)]
        return list(dict.fromkeys([*self.imported, home, *searched, *others]))

    def _find(self, token: Token, name: str, is_needed: bool = True) -> Path | None:
        name = name.replace('"', "")
        names = [name] if name.endswith(".tex") else [f"{name}.tex", name]
        if self.reading.path.suffix.lower() in noweb.ENDINGS:  # what it inputs may be woven first
            names.insert(0, name.removesuffix(".tex") + self.reading.path.suffix)
        is_needed = is_needed and not self.styles_open
        return self.reading.find(
            token.origin, token.start, names, self._folders(), is_needed=is_needed
        )

    def _include(self, token: Token, path: Path | None) -> None:
        if path and path.suffix in _STYLES:
            self._load_style(token, path, [])
        elif path:
            read = partial(self.read, at_is_letter=self.tex.input.at_is_letter)
            self.reading.include(token.origin, token.start, path, read, self._decode)

    def _input(self, token: Token) -> None:
        self.tex.input.optional()
        self._include(token, self._find(token, self._file_name()))

    def _file_name(self) -> str:
        """In braces, or as plain TeX has it, up to a space."""
        source, name = self.tex.input, ""
        if source.peek() == "{":
            return self.tex.name()
        source.skip_spaces()
        while part := self.tex.next(only_expand=True):
            source.push([part])
            character = source.single()
            assert character
            if character.text[0] in " \t\n\\{}%":
                source.push([character])
                break
            name += character.text
        return name

    def _subfile(self, token: Token) -> None:
        if path := self._find(token, self.tex.name()):
            with self._importing(path.parent):
                self._include(token, path)

    def _import(self, token: Token, is_relative: bool = False) -> None:
        self.tex.input.take_if("*")
        base = self.imported[0] if is_relative and self.imported else self.reading.path.parent
        with self._importing(base / self.tex.name()):
            self._include(token, self._find(token, self.tex.name()))

    @contextmanager
    def _importing(self, folder: Path) -> Iterator[None]:
        self.imported.insert(0, folder)
        try:
            yield
        finally:
            del self.imported[0]

    def _exists(self, name: str) -> bool:
        project = self.reading.project
        paths = (folder / file for folder in self._folders() for file in (name, f"{name}.tex"))
        return any(project.is_file(path) and project.holds(path) for path in paths)

    def _if_file_exists(self, token: Token) -> None:
        choose(self.tex, token, self._exists(self.tex.name()))

    def _input_if_there(self, token: Token) -> None:
        name = self.tex.name()
        found, missing = self.tex.input.argument() or [], self.tex.input.argument() or []
        command = map(token.standing_for, (r"\input", "{", name, "}"))
        self.tex.input.push([*found, *command] if name and self._exists(name) else missing)

    def _end_input(self, token: Token) -> None:
        if all(self.tex.branches):  # or else it may be in the branch that TeX would not take
            self.tex.input.end_with_line(token)

    def _document_class(self, token: Token) -> None:
        options, name = spelt(self.tex.expand(self.tex.input.optional())), self.tex.name()
        if self.has_class:
            return
        if name != "subfiles" or not options:
            self.has_class, self._class_options = True, _listed(options)
            self._load(token, name, ".cls", [])
        elif main := self._find(token, options):
            with self._importing(main.parent):
                self._read_preamble(token, main)
            self.imported += [self.reading.path.parent, main.parent]

    def _set_parent(self, token: Token) -> None:
        """A child of knitr may name the document whose preamble it takes when woven alone."""
        name = self.tex.name()
        if not self.has_class and (parent := self._find(token, name)):
            self._read_preamble(token, parent)
            self.tex.in_preamble = False

    def _read_preamble(self, token: Token, path: Path) -> None:
        self.wants_preamble_only = True
        with self.reading.for_definitions():
            self._include(token, path)
        self.wants_preamble_only = False

    def _packages(self, token: Token, ending: str = ".sty", prefix: str = "") -> None:
        options = _listed(spelt(self.tex.expand(self.tex.input.optional())))
        for name in _listed(self.tex.name()):
            if name in ("inputenc", "inputenx") and options:
                self._declare(options[-1])
            self._load(token, prefix + name, ending, options)

    def _load(self, token: Token, name: str, ending: str, options: list[str]) -> None:
        """Read a package if the project has it, here or, as TEXINPUTS may say, one folder down."""
        self.packages.add(name)
        if name in STANDARD_PACKAGES:
            return
        reading, home = self.reading, self.reading.path.parent
        below = [home / folder for folder in reading.project.entries(home)[0]]
        near = [folder for folder in below if name + ending in reading.project.entries(folder)[1]]
        folders, is_own = [*self._folders(), *near], "/" in name and not self.styles_open
        if path := reading.find(
            token.origin, token.start, [name + ending], folders, is_needed=is_own
        ):
            self._load_style(token, path, options)

    def _load_style(self, token: Token, path: Path, options: list[str]) -> None:
        reading = self.reading
        if reading.is_open(path) or reading.project.real(path) in reading.extents:
            return
        outer = self._options, self._option_code, self.tex.in_preamble
        self._options, self._option_code = [*self._class_options, *options], {}
        self.styles_open, self.tex.in_preamble = self.styles_open + 1, True
        with reading.for_definitions():
            reading.include(token.origin, token.start, path, self._read_style, self._decode)
        self.styles_open -= 1
        self._options, self._option_code, self.tex.in_preamble = outer

    def _read_style(self, source: Source) -> None:
        self.read(source, at_is_letter=True)

    def _declare(self, name: str) -> None:
        if (encoding := codec(name)) and encoding != self.encoding:
            if not self.is_settled:
                raise OtherEncoding(encoding)
            self.encoding = encoding

    def _declare_option(self, token: Token) -> None:
        name = "*" if self.tex.input.take_if("*") else self.tex.name()
        self._option_code[name] = self.tex.input.argument() or ()

    def _execute(self, options: list[str]) -> None:
        code = self._option_code
        self.tex.input.push([token for name in code if name in options for token in code[name]])

    def _if_loaded(self, token: Token) -> None:
        choose(self.tex, token, self.tex.name() in self.packages)


def _listed(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]
