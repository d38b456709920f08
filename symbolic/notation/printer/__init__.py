"""The one printer: the author's order, brackets and spellings, and the brackets that are needed."""

from symbolic.terms import Term

__all__ = ["latex"]


def latex(term: Term) -> str:
    r"""LaTeX that needs only amsmath and amssymb, and reads back as the same term.

    >>> from symbolic.terms import Symbol, log
    >>> p = Symbol("p")
    >>> print(latex(-(p * log(p)) - (1 - p) * log(1 - p)))
    -p \log p - (1 - p) \log(1 - p)
    """
    from symbolic.notation.printer.arithmetic import Printer  # most runs print no formula

    return Printer().piece(term).text
