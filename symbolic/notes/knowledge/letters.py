"""What the spelling of a name suggests, apart from its accents and labels."""

from symbolic.terms import Symbol, Term, stem

_BOLD = (r"\mathbf", r"\boldsymbol", r"\bm", r"\vec")
_CAPITAL_GREEK = ("Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi", "Sigma", "Phi", "Psi", "Omega")


def letter(name: Term) -> str:
    r"""The bare letter of a name: `Sigma` of `\hat{\Sigma}_{12}`."""
    symbol = stem(name)
    text = symbol.name if isinstance(symbol, Symbol) else ""
    return text.partition("_")[0].partition("^")[0].rpartition("{")[2].strip("\\}'")


def is_capital(name: Term) -> bool:
    bare = letter(name)
    return (len(bare) == 1 and bare.isupper()) or bare in _CAPITAL_GREEK


def is_bold(name: Term) -> bool:
    return isinstance(name, Symbol) and any(font in name.name for font in _BOLD)
