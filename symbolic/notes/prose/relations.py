"""Relations put in words between formulas: "I_n falls asymptotically like 1/n"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_A, _B, _AT = (rf"\$(?P<{name}>\d+)\$" for name in ("a", "b", "at"))
_FILLER = r"(?:,? (?:falls|grows|decays|decreases|increases|rises|behaves|scales|then|is)),?"
_BY = r"(?: with respect to \$(?P<by>\d+)\$)?"
_POINT = rf"(?: at (?:the point )?{_AT}| at the (?P<solution>solution|optimum|minimum|maximum))?"
_IS = r"(?:is|equals|is equal to|is given by|is just|is simply)"
_LIKE = r"(?:asymptotically (?:like|as|equal to|equivalent to)|asymptotic to)"
_TENDS = r"(?:(?:tends|converges|goes|increases|decreases|falls) (?:to|towards?)|approaches)"
_BECOMES = r"(?:simplifies|reduces|evaluates|expands) to"
_EQUALS = rf"(?:equals|is equal to|is exactly(?: [a-z]+){{0,3}}|{_BECOMES})"
_OTHER_SLOPES = ("anti", "anti-", "second ", "third ", "partial ", "directional ")
_SLOPE = "".join(f"(?<!{word})" for word in _OTHER_SLOPES) + "(?:gradient|derivative)"

# What each phrase says of A and B.
_PHRASES = {
    "=": rf"{_A},? (?:which )?{_EQUALS} {_B}",
    "approx": rf"{_A},? (?:which )?is (?:approximately|about|roughly) {_B}",
    "limit": rf"{_A} {_TENDS} {_B},? (?:as|when) {_AT}",
    "sim": rf"{_A}(?:{_FILLER})* {_LIKE} {_B}",
    "propto": rf"{_A} is proportional to {_B}",
    "derivative": rf"{_SLOPE} of {_A}{_BY}{_POINT} {_IS} {_B}",
    "value": rf"the value of {_A}{_POINT} {_IS} {_B}",
}
# "The mean of A is about B" is not about A, and "B times as large" is not B.
_SUBJECT = "".join(f"(?<!{word} )" for word in ("of", "by", "in", "to", "on", "at"))
_PATTERNS = {
    kind: re.compile(rf"{_SUBJECT}{phrase}(?! times| if| when| for)")
    for kind, phrase in _PHRASES.items()
}


class Phrase(NamedTuple):
    """The numbers are those of the sentence's formulas."""

    kind: str
    left: int
    right: int
    at: int | None = None  # the point, or the "n → ∞"
    by: int | None = None  # the variable of a derivative
    at_the_solution: bool = False


def phrases(text: str) -> Iterator[Phrase]:
    """The relations that a sentence states.

    >>> list(phrases("so $0$ tends to $1$ as $2$"))
    [Phrase(kind='limit', left=0, right=1, at=2, by=None, at_the_solution=False)]
    """
    for kind, pattern in _PATTERNS.items():
        for found in pattern.finditer(text):
            groups = found.groupdict()
            at, by = (
                None if groups.get(name) is None else int(found[name]) for name in ("at", "by")
            )
            yield Phrase(
                kind, int(found["a"]), int(found["b"]), at, by, bool(groups.get("solution"))
            )
