"""Text that was rewritten from other text, and remembers where each stretch came from."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

_UNPRINTED = re.compile(r"(?:\s++|%.*+)*+")  # what TeX drops between two tokens


class Text:
    """Characters that tokens can point into."""

    def __init__(self, text: str) -> None:
        self.text = text


class Token(NamedTuple):
    """A command, a special character or a run of other characters."""

    text: str
    origin: Text
    start: int
    end: int
    is_typed: bool = True  # if not, its place is that of the macro call that brought it in

    def standing_for(self, text: str) -> "Token":
        """Other text at this token's place."""
        return Token(text, self.origin, self.start, self.end, False)


class Argument(NamedTuple):
    """Where a macro's argument was typed, and where the whole call was."""

    start: int
    end: int
    call: Token


class Traced(Text):
    r"""Tokens as one text. Where they were typed side by side, the spacing is as typed.

    >>> source = Text(r"x + \half")
    >>> traced = Traced([Token("x + ", source, 0, 4), Token("1/2", source, 4, 9, False)])
    >>> traced.text, traced.trace(0, 1)[1:], traced.trace(6, 7)[1:]
    ('x + 1/2', (0, 1), (4, 9))
    """

    def __init__(self, tokens: Iterable[Token], arguments: Sequence[Argument] = ()) -> None:
        self.arguments = arguments
        self.pieces: list[Token] = []
        self.offsets: list[int] = []
        length = 0
        for piece in _pieces(tokens):
            self.pieces.append(piece)
            self.offsets.append(length)
            length += len(piece.text)
        super().__init__("".join([piece.text for piece in self.pieces]))

    def trace(self, start: int, end: int) -> tuple[Text, int, int]:
        """The stretch that this one came from. It never holds only a part of a macro call."""
        first = max(bisect_right(self.offsets, start) - 1, 0)
        text, origin, left, right, is_typed = self.pieces[first]
        offset = self.offsets[first]
        if end <= offset + len(text):  # as one token is
            return (
                (origin, left + start - offset, left + end - offset)
                if is_typed
                else (origin, left, right)
            )
        ends: list[int] = []
        for number in range(first, max(bisect_left(self.offsets, end), first + 1)):
            piece, offset = self.pieces[number], self.offsets[number]
            if piece.origin is origin and piece.is_typed:
                ends += [min(piece.start + max(at - offset, 0), piece.end) for at in (start, end)]
            elif piece.origin is origin:
                ends += piece.start, piece.end
        start, end = min(ends), max(ends)
        for left, right, call in reversed(self.arguments):
            if call.origin is origin and (left <= start <= right) != (left <= end <= right):
                start, end = min(start, call.start), max(end, call.end)
        return origin, start, end


def copied(origin: Text, start: int, end: int) -> Token:
    """A stretch of a text, as one token."""
    return Token(origin.text[start:end], origin, start, end)


def found_in(origin: Text, value: str) -> Traced:
    """A value that a parser took from a text, and whose place is that text's start."""
    return Traced([Token(value, origin, 0, 0, is_typed=False)])


def rewritten(
    origin: Text,
    start: int,
    end: int,
    pattern: re.Pattern[str],
    new: Callable[[re.Match[str]], str],
) -> Traced:
    """A stretch of a text, with each match replaced as by `re.sub`.

    >>> traced = rewritten(Text("a &lt; b"), 0, 8, re.compile("&lt;"), lambda _: "<")
    >>> traced.text, traced.trace(2, 5)[1:]
    ('a < b', (2, 8))
    """
    tokens = []
    for match in pattern.finditer(origin.text, start, end):
        if (replacement := new(match)) != match[0]:
            tokens.append(copied(origin, start, match.start()))
            tokens.append(Token(replacement, origin, *match.span(), is_typed=False))
            start = match.end()
    return Traced([*tokens, copied(origin, start, end)])


def blank(text: str) -> str:
    """Spaces in place of `text`, so that every later offset and line stays where it was."""
    return "\n".join(" " * len(line) for line in text.split("\n"))


def _pieces(tokens: Iterable[Token]) -> Iterable[Token]:
    """The tokens, with those that were typed in a row made one."""
    words: list[str] = []
    first = last = None
    for token in tokens:
        if first and last and (gap := _gap(last, token)) is not None:
            words += gap, token.text
        else:
            if first and last:
                yield Token("".join(words), first.origin, first.start, last.end, first.is_typed)
                if _needs_space(last, token):
                    yield Token(" ", token.origin, token.start, token.start, False)
            first, words = token, [token.text]
        last = token
    if first and last:
        yield Token("".join(words), first.origin, first.start, last.end, first.is_typed)


def _needs_space(left: Token, right: Token) -> bool:
    """Is a command to be parted from what follows: from a letter, or where it was typed so?"""
    is_word = left.text[:1] == "\\" and left.text[1:].isalpha()
    was_spaced = left.is_typed and left.origin.text[left.end : left.end + 1].isspace()
    return is_word and (right.text[:1].isalpha() or was_spaced)


def _gap(left: Token, right: Token) -> str | None:
    """The white space between two tokens, if they were typed in a row."""
    if not (left.is_typed and right.is_typed) or left.origin is not right.origin:
        return None
    if left.end == right.start:
        return ""
    gap = left.end < right.start and _UNPRINTED.fullmatch(left.origin.text, left.end, right.start)
    return blank(gap[0]) if gap else None
