"""What scanning Markdown and LaTeX have in common: delimiters, prose, comments to Chalkproof.

A formula ends inside its paragraph and before the next like opener, so a stray delimiter costs one
formula, and scanning takes linear time.
"""

import re
from collections.abc import Callable
from functools import cached_property
from typing import ClassVar

from symbolic.documents.definitions import (
    DEFINER,
    definition_end,
    group_ends,
    without_definitions,
)
from symbolic.documents.parts import (
    Boundary,
    Directive,
    Document,
    Formula,
    Part,
    Problem,
    Prose,
)
from symbolic.documents.source import Source

VERBS = ("assume", "let", "claim", "skip", "reset")
ENVIRONMENT = (
    r"(?:equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|math|dmath"
    r"|IEEEeqnarray|empheq|aligned|split|gathered)\*?"
)
# In order of precedence; each name is the method that deals with it.
RULES = {
    "macro": DEFINER,
    "math_environment": rf"\\begin\s*\{{{ENVIRONMENT}\}}",
    "bracketed": r"\\[(\[]",
    "escaped": r"\\[\\$%`]",
    "double_dollar": r"\$\$",
    "dollar": r"\$",
    "paragraph": r"\n[ \t]*(?=\n)",
}
_MAY_OPEN = r"(?=[^\w ]|^|http)"  # true wherever a rule matches; it spares most tries in prose

_BREAK = r"\n[ \t]*\n"
_TEXT = 300  # characters in a \text that may hold dollars of its own
_INLINE = re.compile(
    rf"(?:\\(?:text|mbox)\{{[^{{}}]{{0,{_TEXT}}}\}}|\\.|(?!{_BREAK})[^$\\])*+", re.S
)
_OUTER = re.compile(rf"\s*\\begin\{{({ENVIRONMENT})\}}(.*)\\end\{{\1\}}\s*", re.S)
_OPTIONS = re.compile(r"(?:\[[^\]\n]*\])?\{[^{}\n]*\}")
_NOT_WORDS = re.compile(r"\\[a-zA-Z]+(?:\s*\{[^{}]*\})?")
_WORDS = re.compile(
    r"(?<![^\s(])(?:and|or|is|are|the|to|of|for|if|then|so|with|we|[a-zA-Z]{3,}[,.]? [a-z]{3,})\b"
)
_DIRECTIVE = re.compile(r"\s*chalkproof:\s*(\w*)\s*\$*(.*)", re.S | re.I)


def reads_as_prose(text: str) -> bool:
    return bool(_WORDS.search(_NOT_WORDS.sub(" ", text)))


class Collected:
    """What the scanners of one document have found so far."""

    def __init__(self) -> None:
        self.parts: list[Part] = []
        self.macros: list[str] = []
        self.problems: list[Problem] = []

    def document(self, path: str) -> Document:
        return Document(path, tuple(self.parts), "\n".join(self.macros), tuple(self.problems))


class Scanner:
    """Each rule's method takes its match and returns where to go on from."""

    pattern: ClassVar[re.Pattern[str]]

    def __init_subclass__(cls, rules: dict[str, str]) -> None:
        named = (f"(?P<{name}>{rule})" for name, rule in (rules | RULES).items())
        cls.pattern = re.compile(f"{_MAY_OPEN}(?:{'|'.join(named)})", re.M)

    def __init__(self, source: Source, found: Collected) -> None:
        self.source, self.found = source, found
        self.text = source.text
        self.prose_start = 0
        self.absent: set[str] = set()
        self.searched = 0  # how far a dollar has sought its partner in vain

    @cached_property
    def groups(self) -> dict[int, int]:
        return group_ends(self.text)

    def scan(self) -> None:
        position = 0
        while match := self.pattern.search(self.text, position):
            rule: Callable[[re.Match[str]], int] = getattr(self, str(match.lastgroup))
            position = rule(match)
        self.take(len(self.text), len(self.text))

    def cleaned(self, start: int, end: int) -> str:
        """The mathematics in this stretch, at its own offsets."""
        raise NotImplementedError

    def words(self, prose: str) -> str:
        """Prose without its markup."""
        raise NotImplementedError

    def take(self, start: int, end: int, *parts: Part) -> int:
        """Take a stretch out of the prose, and put `parts` in its place."""
        prose = self.words(self.text[self.prose_start : start])
        if prose.strip():
            self.found.parts.append(Prose(prose))
        self.found.parts += parts
        self.prose_start = end
        return end

    def find(self, pattern: str, start: int) -> re.Match[str] | None:
        """The next match however far off, remembering a miss so as to search for it only once."""
        match = None if pattern in self.absent else re.compile(pattern).search(self.text, start)
        if not match:
            self.absent.add(pattern)
        return match

    def skip_to(self, opener: re.Match[str], closer: str) -> int:
        end = self.find(closer, opener.end())
        return self.take(opener.start(), end.end()) if end else self.unclosed(opener)

    def complain(self, offset: int, message: str, *, refused: bool = False) -> None:
        self.found.problems.append(Problem(self.source.place(offset), message, refused))

    def unclosed(self, opener: re.Match[str]) -> int:
        self.complain(opener.start(), f"{opener[0].strip()} is never closed, so it is passed over")
        return opener.end()

    def directives(self, start: int, end: int) -> list[Part]:
        """What the comment in this stretch tells Chalkproof, if anything."""
        match = _DIRECTIVE.fullmatch(self.text, start, end)
        if match and match[1].lower() in VERBS:
            text = match[2].rstrip(" \t\n$")
            return [Directive(match[1].lower(), text, self.source, match.start(2))]
        if match:
            self.complain(start, f"a chalkproof comment starts with one of: {', '.join(VERBS)}")
        return []

    def formula(
        self, outside: tuple[int, int], start: int, end: int, display: bool, environment: str = ""
    ) -> int:
        self.take(*outside)
        text, definitions = without_definitions(self.cleaned(start, end))
        self.found.macros += definitions
        if (outer := _OUTER.fullmatch(text)) and rf"\end{{{outer[1]}}}" not in outer[2]:
            environment, text, start = outer[1], outer[2], start + outer.start(2)
        takes_options = environment.rstrip("*") in ("alignat", "IEEEeqnarray", "empheq")
        if takes_options and (options := _OPTIONS.match(text)):
            text, start = text[options.end() :], start + options.end()
        if text.strip():
            self.found.parts.append(Formula(text, display, environment, self.source, start))
        return outside[1]

    def delimited(self, opener: re.Match[str], closer: str, display: bool, name: str = "") -> int:
        stops = rf"(?P<closer>{closer})|(?P<again>{re.escape(opener[0])})|\\\\|\\\$"
        for stop in re.compile(stops).finditer(self.text, opener.end()):
            if stop.lastgroup == "again":
                break
            if stop.lastgroup == "closer":
                inside = self.cleaned(opener.end(), stop.start())
                if re.search(_BREAK, inside) and reads_as_prose(inside):
                    break
                outside = opener.start(), stop.end()
                return self.formula(outside, opener.end(), stop.start(), display, name)
        return self.unclosed(opener)

    def macro(self, match: re.Match[str]) -> int:
        end = definition_end(match, self.groups)
        self.found.macros.append(self.cleaned(match.start(), end))
        return self.take(match.start(), end)

    def math_environment(self, match: re.Match[str]) -> int:
        name = match[0].partition("{")[2][:-1]
        return self.delimited(match, rf"\\end\s*\{{{re.escape(name)}\}}", name != "math", name)

    def bracketed(self, match: re.Match[str]) -> int:
        display = match[0].endswith("[")
        return self.delimited(match, re.escape(match[0][:-1] + ("]" if display else ")")), display)

    def escaped(self, match: re.Match[str]) -> int:
        return match.end()

    def double_dollar(self, match: re.Match[str]) -> int:
        return self.delimited(match, r"\$\$", display=True)

    def dollar(self, match: re.Match[str]) -> int:
        start = match.end()
        reach = start + _TEXT if start <= self.searched else len(self.text)
        inside = _INLINE.match(self.text, start, reach)
        assert inside
        end, priced = inside.end(), inside[0][:1].isdigit()
        loose = inside[0] != inside[0].strip()
        two_prices = priced and self.text[end + 1 : end + 2].isdigit()
        if self.text[end : end + 1] != "$" or two_prices or (loose and reads_as_prose(inside[0])):
            self.searched = max(self.searched, end)
            return start if priced or "=" not in inside[0] else self.unclosed(match)
        return self.formula((match.start(), end + 1), start, end, display=False)

    def paragraph(self, match: re.Match[str]) -> int:
        self.take(*match.span())
        if self.found.parts[-1:] != [Boundary("paragraph")]:
            self.found.parts.append(Boundary("paragraph"))
        return match.end()
