"""Sums as they are written: their signed parts, and a short sum or product in full."""

from collections.abc import Iterable

from symbolic.terms.arithmetic import combined, rational
from symbolic.terms.names import substitute
from symbolic.terms.term import Apply, Bind, Operand, Term, as_term, number


def signed(sign: int, term: Term) -> Term:
    return term if sign > 0 else -term


def summands(term: Term, sign: int = 1) -> list[tuple[int, Term]]:
    """The parts of a sum as written, each with its sign."""
    match term:
        case Apply("add", parts):
            return [found for part in parts for found in summands(part, sign)]
        case Apply("neg", (part,)):
            return summands(part, -sign)
    return [(sign, term)]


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
