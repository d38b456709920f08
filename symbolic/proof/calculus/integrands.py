"""An integrand as a sum of products, each with its factors sorted by kind."""

from typing import NamedTuple

from symbolic.normal import Facts
from symbolic.proof.calculus.ground import NoRule, count
from symbolic.terms import (
    INFINITY,
    ONE,
    ZERO,
    Apply,
    Dummy,
    E,
    Term,
    add,
    is_op,
    log,
    mul,
    number,
    occurs,
    substitute,
)
from symbolic.terms.calculus import derivative

FAR = (INFINITY, -INFINITY)
A, B = Dummy("exponent", 0), Dummy("exponent", 1)  # what a moment differentiates by


class Piece(NamedTuple):
    """scale * x^power * exp(exponent) * the powers of `bases`, of their `logs`, and a `wave`."""

    scale: Term
    power: Term
    exponent: Term
    bases: dict[Term, Term]
    logs: dict[Term, int]
    wave: Apply | None

    def without(self, *kinds: str) -> None:
        """Gives up unless these kinds of factor are absent."""
        if any(getattr(self, kind) not in (ZERO, {}, None) for kind in kinds):
            raise NoRule


def pieces(body: Term, x: Term, facts: Facts) -> list[Piece]:
    """Pieces that differ only in their scale are gathered into one."""
    gathered: dict[object, Piece] = {}
    for scale, powers in facts.products(body):
        piece = _piece(number(scale), powers, x, facts)
        key = (
            piece.power,
            piece.exponent,
            piece.wave,
            (*piece.bases.items(),),
            (*piece.logs.items(),),
        )
        earlier = gathered[key].scale if key in gathered else ZERO
        gathered[key] = piece._replace(scale=add(earlier, piece.scale))
    return list(gathered.values())


def _piece(scale: Term, powers: tuple[tuple[Term, Term], ...], x: Term, facts: Facts) -> Piece:
    exponents: list[Term] = []
    bases: dict[Term, Term] = {}
    logs: dict[Term, int] = {}
    wave = None
    for base, exponent in powers:
        if occurs(x, exponent):
            if base != E and (occurs(x, base) or not facts.positive(base)):
                raise NoRule
            exponents.append(exponent if base == E else exponent * log(base))
        elif not occurs(x, base):
            scale = mul(scale, base if exponent == ONE else base**exponent)
        elif is_op(base, "log"):
            logs[base.args[0]] = logs.get(base.args[0], 0) + count(exponent, 4)
        elif isinstance(base, Apply) and base.op in ("sin", "cos") and exponent == ONE and not wave:
            wave = base
        else:
            bases[base] = add(bases.get(base, ZERO), exponent)
    return Piece(scale, bases.pop(x, ZERO), add(*exponents), bases, logs, wave)


def moment(term: Term, orders: dict[Dummy, tuple[Term, int]]) -> Term:
    """`term` differentiated by each symbol, at the value and as many times as `orders` says.

    Inside the open region of convergence, that may be done under the integral.
    """
    for symbol, (_, order) in orders.items():
        if order > 4 and term != symbol**-1:
            raise NoRule
        for _ in range(order):
            term = derivative(term, symbol)
    return substitute(term, {symbol: value for symbol, (value, _) in orders.items()})
