"""The letter of a name, as the tables of conventions spell it."""

from symbolic.terms import Term
from symbolic.terms.spelling import letter_of


def letter(name: Term) -> str:
    r"""The bare letter of a name: `Sigma` of `\hat{\Sigma}_{12}`."""
    return letter_of(name).lstrip("\\")
