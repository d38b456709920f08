"""What the spelling of a name shows, whatever its accents, labels and indices."""

import re

from symbolic.terms.names import stem
from symbolic.terms.term import Symbol, Term

_BOLD = (r"\mathbf{", r"\boldsymbol{", r"\vec{")
_CAPITAL = re.compile(r"[A-Z]|\\(Gamma|Delta|Theta|Lambda|Xi|Pi|Sigma|Upsilon|Phi|Psi|Omega)")


def spelling(name: str | Term) -> str:
    """The text of the x in x, x_i or x(t); "" for a term that is no name."""
    if isinstance(name, str):
        return name
    symbol = stem(name)
    return symbol.name if isinstance(symbol, Symbol) else ""


def letter_of(name: str | Term) -> str:
    r"""The letter under a name's fonts, accents and labels.

    >>> letter_of(r"\hat{\boldsymbol{\beta}}_{A}")
    '\\beta'
    """
    text = spelling(name)
    return re.split("[_^']", text)[0].rpartition("{")[2].rstrip("}") if len(text) > 1 else text


def is_capital(name: str | Term) -> bool:
    return _CAPITAL.fullmatch(letter_of(name)) is not None


def is_bold(name: str | Term) -> bool:
    text = spelling(name)
    return len(text) > 6 and any(mark in text for mark in _BOLD)


def has_arrow(name: str | Term) -> bool:
    return r"\vec{" in spelling(name)
