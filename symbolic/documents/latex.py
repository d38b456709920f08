"""LaTeX source: articles, books and beamer slides, with the files that they input."""

import re
from pathlib import Path

from symbolic.documents.definitions import DEFINER, group_ends
from symbolic.documents.parts import Boundary
from symbolic.documents.scanner import ENVIRONMENT, Collected, Scanner
from symbolic.documents.source import Source, blank
from symbolic.terms import ChalkproofError, limits
from symbolic.terms.files import read_text

_SECTIONS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph")
_VERBATIM = r"[vV]erbatim|lstlisting|minted|comment|alltt|filecontents|tikzpicture|\w+code"
_OPTIONAL = r"(?:\s*\[[^\]\n]{0,200}\])?\s*"
_INLINE_VERBATIM = rf"verb\*?|lstinline{_OPTIONAL}|mintinline\{{\w+\}}|url|href"
_RULES = {
    "comment": r"%.*\n?",
    "verbatim": rf"\\begin\s*\{{(?:{_VERBATIM})\*?\}}",
    "inline_verbatim": rf"\\(?:{_INLINE_VERBATIM})[^a-zA-Z\s]",
    "switched_off": r"\\iffalse\b",
    "inclusion": r"\\(?:input|include|subfile)\s*\{[^{}#\n]+\}|\\input +[\w./-]+"
    r"|\\(?:sub)?import\*?\{[^{}#\n]*\}\{[^{}#\n]+\}",
    "package": rf"\\(?:usepackage|RequirePackage|documentclass){_OPTIONAL}\{{[^{{}}]+\}}",
    "theorem_kind": rf"\\newtheorem\*?\s*\{{\w+\}}{_OPTIONAL}\{{[^{{}}]+\}}",
    "section": rf"\\(?:{'|'.join(_SECTIONS)})\*?{_OPTIONAL}(?=\{{)",
    "block": rf"\\(?:begin|end)\s*\{{(?!{ENVIRONMENT}\}})[\w*]+\}}",
    "item": r"\\(?:item|par)\b",
    "command": rf"(?!{DEFINER}|\\begin\b)\\[a-zA-Z]+",
}
_COMMENT = re.compile(r"\\[\\%]|(%.*)")
_MARKUP = re.compile(r"\\(?:emph|text(?:bf|it|sl|sc)|underline|alert|noindent)\b|\\label\{[^{}]*\}")
_OVERLAY = re.compile(r"\\(?:(?:uncover|visible|onslide|alert)(?:<[^<>]*>)|pause\b)\s*")
_SHORTHAND = re.compile(
    rf"\\\w+\*?\s*\{{?(\\[a-zA-Z]+)\}}?(?:\[1\]|#1)?\s*\{{\s*+"
    rf"(?:\\begin\{{(?P<opens>{ENVIRONMENT})\}})?\s*+(?P<wraps>#1)?\s*+"
    rf"(?:\\end\{{(?P<closes>{ENVIRONMENT})\}})?\s*\}}"
)
_LONGEST_TITLE = 200
_LAYOUT = {"itemize", "enumerate", "description", "center", "columns", "column", "subequations"}


class Book:
    """What the files of one LaTeX document share."""

    def __init__(self, folder: Path, project: Path) -> None:
        self.folder, self.project = folder, project.resolve()
        self.files: dict[Path, None] = {}
        self.reading: list[Path] = []
        self.kinds: dict[str, str] = {}  # from \newtheorem
        self.shorthands: dict[str, re.Match[str]] = {}  # such as \be for \begin{equation}

    def learn(self, definition: str) -> None:
        shorthand = _SHORTHAND.fullmatch(definition)
        if shorthand and (shorthand["opens"] or shorthand["closes"]):
            self.shorthands[shorthand[1]] = shorthand


class LatexScanner(Scanner, rules=_RULES):
    def __init__(self, source: Source, found: Collected, book: Book) -> None:
        super().__init__(source, found)
        self.book = book

    def scan(self) -> None:
        self.book.reading.append(Path(self.source.file).resolve())
        self.book.files[self.book.reading[-1]] = None
        super().scan()
        self.book.reading.pop()

    def cleaned(self, start: int, end: int) -> str:
        text = _COMMENT.sub(lambda m: blank(m[0]) if m[1] else m[0], self.text[start:end])
        return _without_overlays(text) if _OVERLAY.search(text) else text

    def words(self, prose: str) -> str:
        return _MARKUP.sub("", prose.replace("~", " "))

    def formula(
        self, outside: tuple[int, int], start: int, end: int, display: bool, environment: str = ""
    ) -> int:
        """A comment inside a display speaks about that display."""
        for match in _COMMENT.finditer(self.text, start, end):
            if match[1]:
                self.take(outside[0], outside[0], *self.directives(match.start() + 1, match.end()))
        return super().formula(outside, start, end, display, environment)

    def comment(self, match: re.Match[str]) -> int:
        start = match.end() - len(match[0].lstrip("%"))
        end = self.take(*match.span(), *self.directives(start, match.end()))
        return end - 1 if self.text[end - 1 : end + 1] == "\n\n" else end

    def verbatim(self, match: re.Match[str]) -> int:
        return self.skip_to(match, rf"\\end\s*{re.escape(match[0][match[0].index('{') :])}")

    def inline_verbatim(self, match: re.Match[str]) -> int:
        return self.skip_to(match, re.escape(match[0][-1].replace("{", "}")) + r"|\n")

    def switched_off(self, match: re.Match[str]) -> int:
        return self.skip_to(match, r"\\(?:fi|else)\b")

    def inclusion(self, match: re.Match[str]) -> int:
        end = self.take(*match.span())
        name = str(Path(*re.findall(r"\{([^{}]*)\}", match[0]) or match[0].split()[1:])).strip()
        if not self.include(match, f"{name}.tex", name):
            self.complain(match.start(), f"{name} is not there, so it is passed over")
        return end

    def package(self, match: re.Match[str]) -> int:
        self.take(*match.span())
        kept = len(self.found.parts)
        for name in match[0][match[0].rindex("{") + 1 : -1].split(","):
            self.include(match, f"{name.strip()}.sty", f"{name.strip()}.cls")
        del self.found.parts[kept:]
        return match.end()

    def include(self, match: re.Match[str], *names: str) -> bool:
        """Scan the first of these files that there is; say whether there was one."""
        folders = (self.book.folder, Path(self.source.file).parent)
        for path in (folder / name for folder in folders for name in names if "\0" not in name):
            try:
                if self.admits(path):
                    LatexScanner(Source(str(path), read_text(path)), self.found, self.book).scan()
                elif path.resolve() not in self.book.files:
                    continue
            except (ChalkproofError, OSError) as error:
                self.complain(match.start(), str(error), refused=True)
            return True
        return False

    def admits(self, path: Path) -> bool:
        """A file is read once: a second input adds nothing to check."""
        target = path.resolve()
        if not target.is_relative_to(self.book.project):
            raise ChalkproofError(
                f"{path} is outside the project; a chalkproof.toml marks the project's top folder"
            )
        if target in self.book.reading and path.suffix not in (".sty", ".cls"):
            raise ChalkproofError(f"{path} inputs itself, in a cycle")
        if len(self.book.reading) > limits.NESTING:
            raise ChalkproofError(f"inputs are nested more than {limits.NESTING} deep")
        return target.is_file() and target not in self.book.files

    def theorem_kind(self, match: re.Match[str]) -> int:
        name, *_, title = re.findall(r"\{([^{}]*)\}", match[0])
        self.book.kinds[name] = title.lower()
        return self.take(*match.span())

    def section(self, match: re.Match[str]) -> int:
        level = _SECTIONS.index(re.findall(r"[a-z]+", match[0])[0])
        end = min(self.groups.get(match.end(), 1) - 1, match.end() + _LONGEST_TITLE)
        title = self.text[match.end() + 1 : end]
        return self.take(*match.span(), Boundary("section", title, max(level - 1, 1)))

    def block(self, match: re.Match[str]) -> int:
        side, name = re.findall(r"\w+", match[0])[:2]
        if name == "document":
            if side == "begin" and len(self.book.reading) == 1:
                self.take(*match.span())
                self.found.parts.clear()
            return self.take(match.start(), len(self.text) if side == "end" else match.end())
        if name in _LAYOUT:
            return self.take(*match.span())
        return self.take(*match.span(), Boundary(side, self.book.kinds.get(name, name)))

    def item(self, match: re.Match[str]) -> int:
        return self.paragraph(match)

    def macro(self, match: re.Match[str]) -> int:
        end = super().macro(match)
        self.book.learn(self.found.macros[-1])
        return end

    def command(self, match: re.Match[str]) -> int:
        shorthand = self.book.shorthands.get(match[0])
        if not shorthand or not (name := shorthand["opens"]):
            return match.end()
        if shorthand["wraps"] and (end := self.groups.get(match.end())):
            return self.formula((match.start(), end), match.end() + 1, end - 1, True, name)
        closers = [
            rf"\{k}\b" for k, other in self.book.shorthands.items() if other["closes"] == name
        ]
        return self.delimited(
            match, "|".join([*closers, rf"\\end\{{{re.escape(name)}\}}"]), True, name
        )


def _without_overlays(text: str) -> str:
    """Beamer's commands to reveal a formula bit by bit are blanked, with their braces."""
    characters, groups = list(text), group_ends(text)
    for overlay in _OVERLAY.finditer(text):
        left, right = overlay.span()
        characters[left:right] = blank(overlay[0])
        if right in groups:
            characters[right] = characters[groups[right] - 1] = " "
    return "".join(characters)
