"""A piece of printed LaTeX, with what its neighbours need to know about it."""

import re
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from symbolic.notation import vocabulary as words


class Level(IntEnum):
    """How tightly a piece holds together."""

    OR = 0
    AND = 1
    RELATION = 2
    SET = 3
    SUM = 4
    SIGNED = 5
    INFIX = 6  # a/b, a \bmod b
    PRODUCT = 7
    OPERATOR = 8  # \log x, \frac{a}{b}: a factor, but no base for a power
    SCRIPTED = 9  # has a superscript already
    ATOM = 10


class Reach(IntEnum):
    """What the right end of a piece would swallow."""

    NOTHING = 0
    LETTERS = 1  # \log x
    FACTORS = 2  # \sum_i x_i


class Piece(NamedTuple):
    text: str
    level: Level = Level.ATOM
    tall: bool = False
    reach: Reach = Reach.NOTHING
    binds: tuple[str, ...] = ()  # the names that are still bound at its right end

    @property
    def opens(self) -> bool:
        """Does it start with a bracket?"""
        return self.text.removeprefix(r"\left").startswith(("(", "[", r"\{"))

    @property
    def is_operator(self) -> bool:
        r"""Does it start with a word such as \log, which ends the argument before it?"""
        command = re.match(r"\\[a-zA-Z]+", self.text)
        return command is not None and command[0] in _OPERATORS


_OPERATORS = words.WORD_COMMANDS | words.BIG_OPERATORS | {r"\operatorname"}
_PAIRS = {"(": ("(", ")"), "[": ("[", "]"), "{": (r"\{", r"\}")}


def fenced(left: str, inside: Piece, right: str) -> Piece:
    if inside.tall:
        left, right = rf"\left{left}", rf"\right{right}"
    space = " " if left[-1].isalpha() else ""
    return Piece(space.join([left, inside.text, right]), Level.ATOM, inside.tall)


def bracketed(inside: Piece, opening: str = "(") -> Piece:
    left, right = _PAIRS.get(opening[-1:], _PAIRS["("])
    return fenced(left, inside, right)


def at_least(level: Level, piece: Piece) -> Piece:
    return piece if piece.level >= level else bracketed(piece)


def listed(pieces: Iterable[Piece], between: str = ", ", level: Level = Level.OR) -> Piece:
    parts = list(pieces)
    return Piece(between.join(p.text for p in parts), level, any(p.tall for p in parts))


def headed(head: str, bracket: Piece) -> Piece:
    return bracket._replace(text=head + bracket.text)


def word(name: str) -> str:
    return f"\\{name}" if f"\\{name}" in words.WORD_COMMANDS else rf"\operatorname{{{name}}}"


_HARMLESS = frozenset(
    {*words.LETTERS, *words.ACCENTS, *words.FONTS.values(), *words.SYNONYMS.values()}
    | {*words.CLOSING, *words.CLOSING.values(), *words.RELATION_SIGNS, *words.BIG_OPERATORS}
    | {*words.FRACTIONS.values(), r"\boldsymbol", r"\text", r"\overset"}
    | {*words.SIGNS, *words.SPACES, r"\atop", r"\brace", r"\brack", r"\arg", r"\flat"}
    | {r"\overline", r"\widehat", r"\widetilde"}
) - {r"\\", r"\nperp", r"\nequiv"}
_SPECIAL = re.compile(r"\\text\{[^{}]*\}|\\[a-zA-Z]+|\\.?|[%#&$]|\^\^", re.DOTALL)


def harmless(name: str) -> str:
    r"""A name is the author's text, so no command in it may run when it is typeset.

    >>> print(harmless(r"x_{\input{a}}"), harmless(r"\text{5% of \it}"))
    x_{\backslash input{a}} \text{5\% of \textbackslash{}it}
    """

    def escape(match: re.Match[str]) -> str:
        found = match[0]
        if found.startswith(r"\text{"):
            return found[:6] + re.sub(r"\\[%#&$_]|[\\%#&$_^~]", _escape_text, found[6:])
        if found in _HARMLESS or found[1:] in ("%", "#", "&", "$", "_", " "):
            return found
        return {"\\": r"\backslash " + found[1:], "^": r"\wedge\wedge "}.get(found[0], "\\" + found)

    return name if name.isalpha() else _SPECIAL.sub(escape, name)


def _escape_text(match: re.Match[str]) -> str:
    spelt = {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    return match[0] if len(match[0]) > 1 else spelt.get(match[0], "\\" + match[0])
