"""Authors' own commands: TeX's way of defining and expanding them, with every token's place kept.

A document's macros are expanded as it is read. What is left for a formula on its own is the usual
commands, and whatever it defines itself.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from symbolic.notation.macros.expander import Expander, Meaning
from symbolic.notation.macros.kernel import NAMES, compiled, kernel
from symbolic.notation.macros.tracing import Text
from symbolic.notation.macros.usual import USUAL
from symbolic.notation.tokens import Token, formula_tokens, tokenize, written

_EXPANDING = NAMES - {r"\begin", r"\end"} | {"\\" + n for names in USUAL for n in names.split()}


class Macros(NamedTuple):
    """A table of commands."""

    meanings: Mapping[str, Meaning]

    @classmethod
    def read(cls, source: str) -> "Macros":
        """The usual commands, and those that LaTeX `source` defines."""
        expander = Expander(_usual())
        expander.formula(Text(source), 0, len(source))
        return cls(expander.meanings)


def expanded_tokens(text: str, macros: Macros | None = None) -> list[Token]:
    r"""One formula's tokens, expanded. What a command brings in has that command's place.

    >>> expanded_tokens(r"2\eps")
    [('2', 0, 1, False), ('\\epsilon', 1, 5, False)]
    """
    tokens = formula_tokens(text)
    if macros is None and _EXPANDING.isdisjoint([token[0] for token in tokens]):
        return tokens
    traced = Expander(macros.meanings if macros else _usual()).formula(Text(text), 0, len(text))
    return [
        (word, *traced.trace(start, end)[1:], spaced)
        for word, start, end, spaced in tokenize(traced.text)
    ]


def expanded(text: str, macros: Macros | None = None) -> str:
    r"""A formula with its macros written out, for a typesetter that does not know them.

    >>> expanded(r"\pow{x} + \pow[3]{y} \in \R", Macros.read(r"\newcommand\pow[2][2]{#2^{#1}}"))
    'x^{2} + y^{3} \\in \\mathbb{R}'
    """
    tokens = expanded_tokens(text, macros)
    return text if tokens == tokenize(text) else written(tokens)


@cache
def _usual() -> Mapping[str, Meaning]:
    return {**kernel(), **compiled(USUAL)}
