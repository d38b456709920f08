r"""The table of known results, read from the text files in `results/`.

A result opens with `title | words | names`, and has an indented line for each of its forms.
The words are those by which prose names it: alternatives with commas between, each of some stems
that must all occur. The names are its usual left sides. A line starts with its kind:

    holds     an identity or inequality, which the tests prove under the result's `if` lines
    states    an equation that is a definition, a rule or a law of nature
    is        the right side of a definition
    also      something right that looks like a slip; it excuses, and is never quoted
    near      likewise, but it is something else, and so no excuse under the result's own name
    density, mean, variance ...     of a law, which also has `parameters` and `support`, and
              may say when its generating function `converges`
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).with_name("results")
STEM = 5  # letters of a word that count, so that most languages agree


class Quantity(NamedTuple):
    title: str
    names: str  # its usual left sides


QUANTITIES = {
    "density": Quantity("the density", r"Pr f p P \phi \varphi \rho \pi g q pdf"),
    "mass": Quantity("the mass function", r"Pr f p P \pi pmf"),
    "log-density": Quantity("the log-density", r"log \ell l L"),
    "distribution": Quantity("the distribution function", r"F Pr \Phi cdf"),
    "survival": Quantity("the survival function", "S Pr R"),
    "mean": Quantity("the mean", r"Mean \mu"),
    "square": Quantity("the second moment", "Square"),
    "variance": Quantity("the variance", r"Var \sigma^2"),
    "deviation": Quantity("the standard deviation", r"SD \sigma"),
    "mgf": Quantity("the moment generating function", r"mgf m \psi"),
    "pgf": Quantity("the generating function", "G g"),
    "cf": Quantity("the characteristic function", r"\phi \varphi mgf"),
    "entropy": Quantity("the entropy", "Entropy H h S"),
    "mode": Quantity("the mode", "mode"),
    "median": Quantity("the median", "median"),
}
EXCUSES = ("also", "near")
_SETTINGS = ("if", "let", "parameters", "support", "converges")


class Result(NamedTuple):
    title: str
    words: tuple[frozenset[str], ...]
    names: frozenset[str]
    lines: tuple[tuple[str, str], ...]

    def all(self, kind: str) -> list[str]:
        return [text for own, text in self.lines if own == kind]


class Row(NamedTuple):
    """One form of a result."""

    number: int
    result: Result
    kind: str
    text: str

    @property
    def title(self) -> str:
        quantity = QUANTITIES.get(self.kind)
        return f"{quantity.title} of {self.result.title}" if quantity else self.result.title

    @property
    def names(self) -> frozenset[str]:
        quantity = QUANTITIES.get(self.kind)
        return _split(quantity.names) if quantity else self.result.names


@cache
def _split(names: str) -> frozenset[str]:
    return frozenset(names.split())


@cache
def results() -> tuple[Result, ...]:
    texts = (path.read_text("utf-8") for path in sorted(FOLDER.glob("*.txt")))
    return tuple(result for text in texts for result in _read(text))


@cache
def rows() -> tuple[Row, ...]:
    forms = [(r, kind, text) for r in results() for kind, text in r.lines if kind not in _SETTINGS]
    return tuple([Row(number, *form) for number, form in enumerate(forms)])


def _read(text: str) -> Iterator[Result]:
    blocks: list[list[str]] = []
    for line in text.splitlines():
        if line.startswith(" "):
            blocks[-1].append(line.strip())
        elif line and not line.startswith("#"):
            blocks.append([line])
    for heading, *lines in blocks:
        title, words, names, *_ = [*heading.split(" | "), "", ""]
        phrases = (frozenset(w[:STEM] for w in phrase.split()) for phrase in words.split(","))
        parts = (line.partition(" ") for line in lines)
        forms = tuple((kind, rest.strip()) for kind, _, rest in parts)
        yield Result(title, tuple(filter(None, phrases)), frozenset(names.split()), forms)
