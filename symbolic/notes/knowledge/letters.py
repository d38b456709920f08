"""What the spelling of a name suggests, whatever its accents, labels and indices."""

from symbolic.notation import lettering
from symbolic.terms import Symbol, Term, stem


def letter(name: Term) -> str:
    r"""The bare letter of a name: `Sigma` of `\hat{\Sigma}_{12}`."""
    return lettering.letter_of(_spelling(stem(name))).lstrip("\\")


def is_capital(name: Term) -> bool:
    return lettering.is_capital(_spelling(stem(name)))


def is_bold(name: Term) -> bool:
    return lettering.is_bold(_spelling(name))


def _spelling(name: Term) -> str:
    return name.name if isinstance(name, Symbol) else ""
