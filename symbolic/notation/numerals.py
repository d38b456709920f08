"""Joining the tokens of one number: groups of digits, and a decimal point that stands apart."""

import re

from symbolic.notation import vocabulary as words
from symbolic.notation.atoms import NUMBER, Atom
from symbolic.notation.tokens import Stream

_FIRST_GROUP, _GROUP = re.compile("(?!0$)[0-9]{1,3}"), re.compile(r"[0-9]{3}(\..*)?")


def numeral(stream: Stream, digits: str, start: int, end: int, row: list[Atom]) -> Atom:
    """Outside brackets, the commas of 1,826,214 group its digits."""
    if not stream or stream[-1][0][0] not in ",.":
        return Atom(NUMBER, digits, start, end)
    if stream.peek() == "," and _FIRST_GROUP.fullmatch(digits) and not _is_open(row):
        while stream.peek() == "," and _GROUP.fullmatch(stream.peek(1)) and not stream[-2][3]:
            stream.pop()
            more, _, end, _ = stream.pop()
            digits += "{,}" + more
    if stream.peek() == "." and stream.peek(1) in words.ACCENTS and not stream[-2][3]:
        digits, end = digits + ".", stream.pop()[2]  # of a recurring decimal
    elif digits == "0" and stream.peek()[:1] == ".":  # 0 . 5 prints as 0.5
        count = 1 + (stream.peek() == ".")
        if re.fullmatch(r"\.[0-9]+", rest := "".join(map(stream.peek, range(count)))):
            stream.skip(count)
            digits, end = digits + rest, stream.reached
    return Atom(NUMBER, digits, start, end)


def _is_open(row: list[Atom]) -> bool:
    """Has a bracket been opened lately, and not closed?"""
    signs = [atom.text for atom in row[-40:]]
    return sum(map(signs.count, ("(", "[", r"\{"))) > sum(map(signs.count, (")", "]", r"\}")))
