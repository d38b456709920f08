"""A term as a sum of products, with every sum sign that linearity allows moved to the front."""

from collections.abc import Callable, Iterator, Set
from itertools import product
from typing import NamedTuple

from symbolic.normal import Facts
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    LimitError,
    Number,
    Symbol,
    Term,
    free_symbols,
    is_op,
    mul,
    number,
    occurs,
    operands,
    rational,
    rebound,
    replaced,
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
        if (plain := _names_of(body)) and not any(facts.scope.facts("=")):
            yield Monomial(sums, (ONE, *plain))
            continue
        hidden: dict[Term, Term] = {}
        body = _hiding(body, hidden)
        shown = {symbol: node for node, symbol in hidden.items()}
        for coefficient, powers in facts.within(body).products(body):
            factors = [number(coefficient)]
            for base, exponent in powers:
                count = rational(exponent)
                if count is not None and count.denominator == 1 and 0 < count <= _HIGHEST:
                    factors += [base] * int(count)
                else:
                    factors.append(base**exponent)
            yield Monomial(sums, tuple(replaced(factor, shown) for factor in factors))


def _names_of(term: Term) -> list[Term]:
    """The factors of a product of plain letters, such as a X^2, which needs no normal form."""
    found: list[Term] = []
    for factor in operands(term, "mul"):
        match factor:
            case Symbol():
                found.append(factor)
            case Apply("pow", (Symbol() as base, Number(int(count)))) if 0 < count <= _HIGHEST:
                found += [base] * count
            case _:
                return []
    return found


def _hiding(term: Term, hidden: dict[Term, Term]) -> Term:
    """The normal form must not look into an expectation, nor split an indicator into cases."""
    if is_op(term, "expectation", "indicator") or isinstance(term, Bind):
        return hidden.setdefault(term, Symbol(f"<{len(hidden)}>"))
    return term.map(lambda arg: _hiding(arg, hidden))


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
