"""How wide printed LaTeX will be, in ems, from rough metrics of Computer Modern."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(r"\\(?:begin|end)\{\w+\}|\\[a-zA-Z]+|\\.|\S")
_SCRIPT, _LETTER = 0.8, 0.56
_WIDTHS = {
    token: width
    for tokens, width in {
        r"0 1 2 3 4 5 6 7 8 9 / a c e r s t z \{ \} \ell \theta \varepsilon": 0.48,
        r"( ) i j l , \top \lVert \rVert \|": 0.39,
        r". ! ' [ ] | \lvert \rvert \;": 0.28,
        r"\, \left \right": 0.2,
        r"m w \partial \nabla": 0.75,
        r"\infty \quad \int &": 1.0,
        r"\log \exp \lim \det \sin \cos \tan \max \min \ln": 1.7,
        r"\tanh \cosh \sinh \qquad": 2.1,
        r"\hat \bar \tilde \boldsymbol \mathbf \mathcal \mathbb \mathrm \operatorname \text": 0.0,
    }.items()
    for token in tokens.split()
}
# These have space round them, except in a script.
_SIGNS = ("+", "-", "=", "<", ">", r"\le", r"\ge", r"\in", r"\to", r"\times", r"\sim", r"\approx")
_WITH_LIMITS = {r"\sum": 1.45, r"\prod": 1.3, r"\lim": 1.4, r"\max": 1.9, r"\min": 1.7}


def formula_width(source: str) -> float:
    r"""
    >>> formula_width(r"\frac{a + b}{c}") < formula_width("a + b + c")
    True
    """
    return _group(iter(_TOKEN.findall(source)), spaced=True)


def _group(tokens: Iterator[str], *, spaced: bool, alone: bool = False) -> float:
    """Up to the end of the group, or of one argument if `alone`."""
    rows, start, base, script = [0.0], 0.0, "", 0.0
    for token in tokens:
        if token == "}" or token.startswith(r"\end"):
            break
        if token == "\\\\":
            rows.append(0.0)
        elif token in "_^":
            script = max(script, _SCRIPT * _group(tokens, spaced=False, alone=True))
            if base in _WITH_LIMITS:
                rows[-1] = start + max(_WITH_LIMITS[base], script) + 0.25
            else:
                rows[-1] = max(rows[-1], start + script)
        else:
            size = _atom(token, tokens, spaced=spaced and bool(rows[-1]), inside=spaced)
            start = rows[-1] + (0 if token in _WITH_LIMITS else size)
            rows[-1] += size
            base, script = token, 0.0
        if alone:
            break
    return max(rows)


def _atom(token: str, tokens: Iterator[str], *, spaced: bool, inside: bool) -> float:
    if token == "{":
        return _group(tokens, spaced=inside)
    if token.startswith(r"\begin"):
        return _group(tokens, spaced=inside) + 1.8
    if token in (r"\frac", r"\binom"):
        stacked = max(_group(tokens, spaced=inside, alone=True) for _ in range(2))
        return stacked + (0.25 if token == r"\frac" else 1.5)
    if token in _SIGNS:
        return 0.78 + 0.48 * spaced
    return _WIDTHS.get(token, _WITH_LIMITS.get(token, 0.8 if token[-1].isupper() else _LETTER))
