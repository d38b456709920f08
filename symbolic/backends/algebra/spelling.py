r"""Names as we spell them and as SymPy's users do: `\alpha` is alpha, and x1 is `x_1`."""

import re

from symbolic.terms import Number, Symbol, Term, apply

_GREEK = re.compile(
    "alpha|beta|gamma|delta|epsilon|varepsilon|zeta|eta|theta|vartheta|iota|kappa|lambda|mu|nu|xi|"
    "pi|rho|sigma|tau|upsilon|phi|varphi|chi|psi|omega|Gamma|Delta|Theta|Lambda|Xi|Pi|Sigma|"
    "Upsilon|Phi|Psi|Omega|ell|hbar"
)
_PARTS = re.compile(r"(?P<stem>\\?[A-Za-z]+)(?:_?(?P<entry>\d+)|_(?P<label>[A-Za-z]+))?")


def sympy_name(name: Term) -> str:
    """The name of the SymPy symbol for `x` or for a numbered entry such as `x_1`."""
    if isinstance(name, Symbol):
        word = name.name.removeprefix("\\")
        return word if _GREEK.fullmatch(word) else name.name
    if isinstance(name, Number):
        return str(name.value)
    return "_".join(map(sympy_name, name.args))


def term_named(name: str) -> Term:
    r"""What a SymPy user means by a symbol's name. A name in LaTeX stays as it is.

    >>> term_named("theta_1"), term_named("mass")
    (Apply('index', (Symbol('\\theta'), Number(1))), Symbol('\\mathrm{mass}'))
    """
    parts = _PARTS.fullmatch(name)
    if parts is None:
        return Symbol(name)
    stem = _letter(parts["stem"])
    if parts["entry"]:
        return apply("index", Symbol(stem), int(parts["entry"]))
    return Symbol(f"{stem}_{{{_letter(parts['label'])}}}" if parts["label"] else stem)


def _letter(word: str) -> str:
    word = word.replace("amda", "ambda")  # SymPy's way round Python's keyword
    if _GREEK.fullmatch(word):
        return "\\" + word
    return word if len(word) == 1 or word[0] == "\\" else rf"\mathrm{{{word}}}"
