r"""An author's words, kept as words in any output.

`$...$` is mathematics if we can read it, and is then printed afresh; `\eqref{label}` is a
reference. Nothing else has any effect.
"""

import re
from collections.abc import Callable, Mapping

from symbolic.notation import latex, parse
from symbolic.terms import ChalkproofError, Term

_SPECIAL = re.compile(r"\$([^$]+)\$|\\eqref\{([\w:.-]+)\}", re.ASCII)


def maths(*terms: Term) -> str:
    """Terms as they stand in a sentence."""
    *most, last = (f"${latex(term)}$" for term in terms)
    return f"{', '.join(most)} and {last}" if most else last


def rendered(
    text: str,
    words: Callable[[str], str],
    formula: Callable[[str], str],
    reference: Callable[[str], str],
) -> str:
    """`text` with each kind of piece put through its own function."""
    pieces, done = [], 0
    for match in _SPECIAL.finditer(text):
        try:
            special = formula(latex(parse(match[1]))) if match[1] else reference(match[2])
        except ChalkproofError:
            continue
        pieces += [words(text[done : match.start()]), special]
        done = match.end()
    return "".join([*pieces, words(text[done:])])


def in_latex(text: str) -> str:
    r"""
    >>> print(in_latex(r"50% of $x^2$, \input"))
    50\% of $x^2$, {\textbackslash}input
    """
    return rendered(" ".join(text.split()), _latex_words, "${}$".format, r"\eqref{{{}}}".format)


def in_text(text: str, numbers: Mapping[str, str]) -> str:
    """With each reference as its equation's number."""
    return rendered(text, str, "${}$".format, lambda label: numbers.get(label, label))


def in_markdown(text: str, reference: Callable[[str], str] = str) -> str:
    return rendered(" ".join(text.split()), _markdown_words, "${}$".format, reference)


def _latex_words(words: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    return str(
        unicode_to_latex(words, replacement_latex_protection="braces", unknown_char_warning=False)
    )


def _markdown_words(words: str) -> str:
    # A backslash before a bracket would open a formula, so these go as character references.
    return re.sub(r"[\\`*_\[\]<>&$#|~]", lambda match: f"&#{ord(match[0])};", words)
