"""Indices such as 3, n and t - p + 1, as sums of letters and a whole number."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

_TERM = re.compile(r"([+-]?)([^+-]+)")


class Index(NamedTuple):
    letters: tuple[tuple[str, int], ...]  # each with its coefficient
    offset: int

    def plus(self, other: "Index", times: int = 1) -> "Index":
        letters = Counter(dict(self.letters))
        letters.update({letter: times * count for letter, count in other.letters})
        kept = sorted((letter, count) for letter, count in letters.items() if count)
        return Index(tuple(kept), self.offset + times * other.offset)

    def __str__(self) -> str:
        terms = sorted(self.letters, key=lambda term: -term[1])
        text = "".join(f"{count:+}".replace("1", "", abs(count) == 1) + x for x, count in terms)
        return (text + f"{self.offset:+}" * bool(self.offset)).removeprefix("+") or "0"


@lru_cache(maxsize=1024)
def index(text: str) -> Index:
    """Whatever stands between the signs, and is no small whole number, counts as one letter.

    >>> str(index("t-p").plus(index("p-1")))
    't-1'
    """
    total = Index((), 0)
    for sign, term in _TERM.findall(text):
        is_number = term.isascii() and term.isdigit() and len(term) < 7
        part = Index((), int(term)) if is_number else Index(((term, 1),), 0)
        total = total.plus(part, -1 if sign == "-" else 1)
    return total
