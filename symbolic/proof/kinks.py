"""Settling absolute values and cases by what is known, also in SymPy's closed forms."""

from symbolic.normal import Facts
from symbolic.terms import Apply, Term, apply, bottom_up, occurs
from symbolic.terms.limits import SYMPY_SECONDS


def settled(term: Term, facts: Facts) -> Term:
    """An absolute value or a list of cases, without what the facts rule out. Others are kept.

    >>> from symbolic.terms import Scope, Symbol
    >>> x = Symbol("x")
    >>> settled(apply("abs", x), Facts(Scope((apply(">", x, 1),))))
    Symbol('x')
    """
    match term:
        case Apply("abs", (inside,)) if facts.shapes.is_scalar(inside):
            if facts.nonnegative(inside):
                return inside
            return -inside if facts.nonpositive(inside) else term
        case Apply("cases", (value, condition, *others)):
            if facts.follows(condition):
                return value
            if others and facts.follows(apply("not", condition)):
                return settled(apply("cases", *others), facts)
    return term


def all_settled(term: Term, facts: Facts) -> Term:
    return bottom_up(term, lambda node: settled(node, facts))


def computed(term: Term, facts: Facts, seconds: float = SYMPY_SECONDS) -> Term | None:
    """SymPy's word for the term's integrals, sums and limits; None if a case may resist."""
    from symbolic.backends import algebra  # slow to load, and seldom needed

    value = algebra.compute(term, facts.scope, seconds=seconds)
    value = value and all_settled(value, facts)
    return None if value is None or occurs(algebra.UNDONE, value) else value
