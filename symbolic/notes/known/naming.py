"""Which rows of the table are named round a statement: in its words, or by its left side."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from symbolic.notes.knowledge.passages import Passage
from symbolic.notes.known.table import STEM, rows

_NEARBY = 8  # statements whose words may still name the result
_LONGEST = 4000  # characters of one text
_WORD = re.compile(r"(?<![\\\w])[^\W\d_]{2,}")
_IDEOGRAPHS = re.compile("[\u3040-\u9fff]+")  # these stand with no spaces between words


class Named(NamedTuple):
    """Sets of rows, with a bit for each."""

    close: int  # in its sentence, or the one that leads up to it
    near: int  # there, or just before it in its section


def named_near(passages: Sequence[Passage], number: int) -> Named:
    here = passages[number]
    near = passages[max(number - _NEARBY, 0) : number + 1]
    stems = [_stems_of(other) for other in near if other.region.section == here.region.section]
    return Named(_named_by(stems[-1]), _named_by(frozenset().union(*stems)))


@cache
def with_the_name(name: str | None) -> int:
    """The rows that usually have this left side."""
    return _names().get(name or "", 0)


@cache
def _names() -> dict[str, int]:
    found: dict[str, int] = {}
    for row in rows():
        for name in row.names:
            found[name] = found.get(name, 0) | 1 << row.number
    return found


@cache
def _phrases() -> dict[str, dict[frozenset[str], int]]:
    """The rows of each phrase, under each of its stems."""
    phrases: dict[frozenset[str], int] = {}
    for row in rows():
        for phrase in row.result.words:
            phrases[phrase] = phrases.get(phrase, 0) | 1 << row.number
    found: dict[str, dict[frozenset[str], int]] = {}
    for phrase, bits in phrases.items():
        for stem in phrase:
            found.setdefault(stem, {})[phrase] = bits
    return found


def _named_by(stems: frozenset[str]) -> int:
    found = 0
    for stem in stems:
        for phrase, bits in _phrases()[stem].items():
            if phrase <= stems:
                found |= bits
    return found


def _stems_of(passage: Passage) -> frozenset[str]:
    sentence = passage.sentence
    return _stems(sentence.lead) | _stems(sentence.text) | _stems(passage.formula.text)


@lru_cache(maxsize=64)
def _stems(text: str) -> frozenset[str]:
    """Those that the table knows."""
    text = text[:_LONGEST].lower()
    runs = _IDEOGRAPHS.findall(text)
    pieces = [run[at : at + n] for run in runs for at in range(len(run)) for n in (1, 2, 3)]
    return frozenset(_phrases().keys() & [*(word[:STEM] for word in _WORD.findall(text)), *pieces])
