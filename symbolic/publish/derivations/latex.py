r"""A fragment to `\input`."""

from symbolic.derive.derivation import Derivation


def render(derivation: Derivation) -> str:
    return derivation.latex()
