"""Writing out a sum or product of a few terms."""

from collections.abc import Iterable

from symbolic.terms.arithmetic import combined, rational
from symbolic.terms.names import substitute
from symbolic.terms.term import Apply, Bind, Operand, Term, as_term, number


def term_by_term(binder: Bind, values: Iterable[Operand]) -> Term:
    """The sum or product of the binder's body at these values of its variable.

    >>> from symbolic.terms import Symbol
    >>> k = Symbol("k")
    >>> term_by_term(Bind("sum", k, k), range(2, 4))
    Apply('add', (Number(2), Number(3)))
    """
    parts = (substitute(binder.body, {binder.variable: as_term(value)}) for value in values)
    return combined(binder, parts)


def short_range(limits: tuple[Term, ...], most: int) -> list[Term] | None:
    """The values within a sum's `limits`, if they are at most `most` numbers, as written.

    >>> short_range((number(1), number(2)), 5), short_range((number(1), number(9)), 5)
    ([Number(1), Number(2)], None)
    """
    match limits:
        case (Apply("set", members),):
            values = set(map(rational, members))
            if None not in values and len(values) == len(members) <= most:
                return list(members)
        case (lower, upper):
            first, last = rational(lower), rational(upper)
            if first is None or last is None or not first.denominator == last.denominator == 1:
                return None
            if -1 <= last - first < most:
                return [number(value) for value in range(int(first), int(last) + 1)]
    return None
