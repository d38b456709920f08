"""Markdown with `$` and `$$`."""

from symbolic.derive.derivation import Derivation
from symbolic.derive.typeset import as_markdown


def render(derivation: Derivation) -> str:
    return as_markdown(derivation.title, derivation.items)
