"""A term as a sum of products, with every sum sign that linearity allows moved to the front."""

from collections.abc import Callable, Iterator, Set
from functools import reduce
from typing import NamedTuple

from symbolic.normal import Expander, Facts, Product
from symbolic.normal.expansion import is_polynomial
from symbolic.terms import (
    Apply,
    Bind,
    LimitError,
    Mask,
    Number,
    Symbol,
    Term,
    free_symbols,
    is_op,
    mul,
    number,
    occurs,
    rational,
    rebound,
)

_Part = tuple[tuple[Bind, ...], Term]  # sum signs, outermost first, and their body

_MOST = 2000  # products in one expansion
_HIGHEST = 12  # power that is written out as a product


class Monomial(NamedTuple):
    sums: tuple[Bind, ...]  # outermost first; their bodies mean nothing
    factors: tuple[Term, ...]  # a whole power comes as repeated factors


def monomials(
    term: Term, facts: Facts, is_opened: Callable[[Bind], bool], avoid: Set[Term] = frozenset()
) -> Iterator[Monomial]:
    """Only the sums for which `is_opened` is true are moved, over letters not in `avoid`."""
    taken = {*free_symbols(term), *avoid}
    for sums, body in _flattened(term, taken, is_opened):
        mask = Mask("sealed", body)
        for scale, powers in _products(mask.hide(body, _is_sealed), facts):
            factors = [number(scale)]
            for base, exponent in powers:
                count = rational(exponent)
                if count is not None and count.denominator == 1 and 0 < count <= _HIGHEST:
                    factors += [base] * int(count)
                else:
                    factors.append(base**exponent)
            yield Monomial(sums, tuple(map(mask.restore, factors)))


def _products(term: Term, facts: Facts) -> list[Product]:
    """A polynomial in letters needs no normal form, unless an equation ties them."""
    if is_polynomial(term) and not any(facts.scope.facts("=")):
        return Expander(facts.shapes).products(term)
    return facts.within(term).products(term)


def _is_sealed(term: Term) -> bool:
    """The normal form must not look into an expectation, nor split an indicator into cases."""
    return is_op(term, "expectation", "indicator") or isinstance(term, Bind)


def _flattened(term: Term, taken: set[Term], is_opened: Callable[[Bind], bool]) -> list[_Part]:
    """The term as a sum of parts, each with its sum signs in front. Their letters are `taken`."""

    def parts(inner: Term, names: set[Term] = taken) -> list[_Part]:
        return _flattened(inner, names, is_opened)

    if not any(map(is_opened, _binders(term))):
        return [((), term)]
    match term:
        case Bind() if is_opened(term) and (binder := _over_a_new_letter(term, taken)):
            return [((binder, *sums), body) for sums, body in parts(binder.body)]
        case Apply("add", summands):
            before, found = set(taken), []
            for summand in summands:  # separate summands may use the same letter
                names = set(before)
                found += parts(summand, names)
                taken |= names
            return found
        case Apply("neg" | "div", (top, *bottom)):
            return [(sums, term.rebuilt((body, *bottom))) for sums, body in parts(top)]
        case Apply("pow", (base, Number(int(power)))) if 0 < power <= 4:
            return parts(mul(*[base] * power))
        case Apply("mul", factors):
            return reduce(_multiplied, map(parts, factors))
    return [((), term)]


def _binders(term: Term) -> Iterator[Bind]:
    return (node for node in term.walk() if isinstance(node, Bind))


def _over_a_new_letter(binder: Bind, taken: set[Term]) -> Bind | None:
    """None if its variable is an entry that is in use, since that cannot be renamed."""
    name = binder.variable
    while isinstance(name, Symbol) and name in taken:
        name = Symbol(name.name + "'")
    if name.args and any(occurs(name, other) for other in taken):
        return None
    taken.add(name)
    return binder if name == binder.variable else rebound(binder, name)


def _multiplied(first: list[_Part], second: list[_Part]) -> list[_Part]:
    if len(first) * len(second) > _MOST:
        raise LimitError("an expectation expands into too many terms")
    return [((*a, *b), x * y) for a, x in first for b, y in second]
