"""A term as a sum of products, with every sum sign that linearity allows moved to the front."""

from collections.abc import Callable, Iterator, Set
from itertools import product
from typing import NamedTuple

from symbolic.normal import Expander, Facts, Product
from symbolic.normal.expansion import is_polynomial
from symbolic.terms import (
    ONE,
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


def _flattened(
    term: Term, taken: set[Term], is_opened: Callable[[Bind], bool]
) -> list[tuple[tuple[Bind, ...], Term]]:
    if not any(isinstance(node, Bind) and is_opened(node) for node in term.walk()):
        return [((), term)]
    match term:
        case Bind(_, variable, _, _) if is_opened(term):
            name = variable
            while isinstance(name, Symbol) and name in taken:
                name = Symbol(name.name + "'")
            if name.args and any(occurs(name, other) for other in taken):
                return [((), term)]
            binder = rebound(term, name) if name != variable else term
            taken.add(name)
            inner = _flattened(binder.body, taken, is_opened)
            return [((binder, *sums), body) for sums, body in inner]
        case Apply("add", parts):
            branches = [set(taken) for _ in parts]
            each = (_flattened(p, t, is_opened) for p, t in zip(parts, branches, strict=True))
            found = [monomial for monomials in each for monomial in monomials]
            taken.update(*branches)
            return found
        case Apply("neg", (inside,)):
            return [(sums, -body) for sums, body in _flattened(inside, taken, is_opened)]
        case Apply("div", (top, bottom)):
            return [(sums, body / bottom) for sums, body in _flattened(top, taken, is_opened)]
        case Apply("pow", (base, Number(int(power)))) if 0 < power <= 4:
            return _flattened(mul(*[base] * power), taken, is_opened)
        case Apply("mul", parts):
            found = [((), ONE)]
            for part in parts:
                pairs = product(found, _flattened(part, taken, is_opened))
                found = [((*a, *b), x * y) for (a, x), (b, y) in pairs]
                if len(found) > _MOST:
                    raise LimitError("an expectation expands into too many terms")
            return found
    return [((), term)]
