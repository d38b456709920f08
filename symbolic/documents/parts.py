"""What a document is made of, whatever its format."""

from typing import NamedTuple

from symbolic.documents.source import Place, Source


class Formula(NamedTuple):
    """What stands between two delimiters. Anything that is not mathematics is blanked out."""

    text: str
    display: bool
    environment: str  # the outer align or equation, if any
    source: Source
    start: int

    def place(self, offset: int = 0) -> Place:
        return self.source.place(self.start + offset)


class Prose(NamedTuple):
    text: str


class Boundary(NamedTuple):
    kind: str  # section, paragraph, begin, end or cell
    title: str = ""  # a section's heading, or a block's kind: theorem, proof, frame ...
    level: int = 0  # of a section


class Directive(NamedTuple):
    """A comment such as `chalkproof: assume x > 0`."""

    verb: str
    text: str
    source: Source
    start: int

    def place(self, offset: int = 0) -> Place:
        return self.source.place(self.start + offset)


Part = Formula | Prose | Boundary | Directive


class Problem(NamedTuple):
    """A stretch of a file that was passed over. A `refused` one makes the input unusable."""

    place: Place
    message: str
    refused: bool = False

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class Document(NamedTuple):
    path: str
    parts: tuple[Part, ...]
    macros: str = ""  # the LaTeX source of every macro definition that applies
    problems: tuple[Problem, ...] = ()
