"""What a document is made of, whatever its format."""

import re
from typing import NamedTuple

from symbolic.documents.source import Place, Span, span_of
from symbolic.notation.macros.tracing import Traced, blank

_COMMENT = re.compile(r"\\.|((?<![0-9])%.*)")


class Formula(NamedTuple):
    r"""What stands between two delimiters, with the project's macros expanded.

    Offsets count in `text`, and lead back to what was typed.

    >>> from symbolic.documents import parse_document
    >>> formula = parse_document(r"$\def\sq#1{#1^2} 1 + \sq{x}$").parts[0]
    >>> formula.text, formula.typed(5, 8), formula.place(5).column
    (' 1 + x^2', '\\sq{x}', 26)
    """

    text: str
    display: bool
    environment: str  # the outer align or equation, if any
    traced: Traced
    start: int  # of `text` in `traced`

    def span(self, start: int, end: int) -> Span:
        return span_of(self.traced, self.start + start, self.start + end)

    def place(self, offset: int = 0) -> Place:
        return self.span(offset, offset + 1).first

    def typed(self, start: int, end: int) -> str:
        """This stretch in the author's own macros, without comments or the page's markup."""
        origin, start, end = self.traced.trace(self.start + start, self.start + end)
        return _COMMENT.sub(lambda m: blank(m[0]) if m[1] else m[0], origin.text[start:end])


class Prose(NamedTuple):
    text: str


class Boundary(NamedTuple):
    """Nothing is remembered across a page. An item with no number is the end of its list."""

    kind: str  # section, paragraph, item, begin, end, cell or page
    title: str = ""  # a section's heading, an item's number, or a block's kind: theorem, frame ...
    level: int = 0  # of a section, or of an item in its lists


class Directive(NamedTuple):
    """A comment such as `chalkproof: assume x > 0`."""

    verb: str
    text: str
    formula: Formula  # that text, with its places

    def span(self, start: int, end: int) -> Span:
        return self.formula.span(start, end)

    def place(self, offset: int = 0) -> Place:
        return self.formula.place(offset)

    def typed(self, start: int, end: int) -> str:
        return self.formula.typed(start, end)


Part = Formula | Prose | Boundary | Directive


class Problem(NamedTuple):
    """A stretch of a file that was passed over. A `refused` one makes the input unusable."""

    place: Place
    message: str
    refused: bool = False
    file: str = ""  # the input that was passed over, if it was one

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class Unprinted(NamedTuple):
    """An equation that is typed but never printed, and so is not checked."""

    place: Place
    command: str  # the conditional or the macro that leaves it out


class Document(NamedTuple):
    path: str
    parts: tuple[Part, ...]
    problems: tuple[Problem, ...] = ()
    unprinted: tuple[Unprinted, ...] = ()
    files: tuple[str, ...] = ()  # those that it prints, itself among them
