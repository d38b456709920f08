"""A sum of rising powers of one letter is the start of a series about zero."""

from collections.abc import Sequence
from itertools import pairwise

from symbolic.terms import Apply, Number, Symbol, Term, free_symbols


def remainder(terms: Sequence[Term]) -> Term | None:
    """The o(x^3) that is left out after x - x^3/3, if these are such terms."""
    letters, degrees = free_symbols(*terms), [_degree(term) for term in terms]
    known = [degree for degree in degrees if degree is not None]
    if len(letters) != 1 or len(known) < max(len(terms), 2):
        return None
    if any(a >= b for a, b in pairwise(known)):
        return None
    (x,) = letters
    return Apply("little_o", (x if known[-1] == 1 else x ** known[-1],))


def _degree(term: Term) -> int | None:
    match term:
        case Symbol():
            return 1
        case Apply("pow", (Symbol(), Number(int(power)))):
            return power
        case Apply("neg" | "div", (top, *under)) if not free_symbols(*under):
            return _degree(top)
        case Apply("mul", (*numbers, last)) if not free_symbols(*numbers):
            return _degree(last)
    return None if free_symbols(term) else 0
