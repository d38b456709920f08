"""Integrals by rule: of polynomial, exponential, Gaussian, gamma and beta type.

A range is cut at kinks and moved to (0, 1) or (0, ∞). A logarithmic moment is a derivative by an
exponent, which may be taken under the integral inside the open region of convergence.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from math import comb

from symbolic.proof.calculus.ground import Ground, NoRule, count, first_of, uses
from symbolic.proof.calculus.integrands import Piece, pieces
from symbolic.terms import (
    INFINITY,
    ONE,
    PI,
    ZERO,
    Apply,
    Bind,
    Symbol,
    Term,
    add,
    apply,
    exp,
    fresh,
    gamma,
    log,
    mul,
    sqrt,
    substitute,
)
from symbolic.terms.calculus import slope
from symbolic.terms.domains import bounds
from symbolic.terms.operations import MIRRORED

_FAR = (INFINITY, -INFINITY)
_A, _B = Symbol("<a>"), Symbol("<b>")
_MOST_CUTS = 3
PieceRule = Callable[[Piece, Term, Ground], Term]


def integral(term: Bind, ground: Ground, cuts: int = _MOST_CUTS) -> Term:
    """Raises NoRule unless a rule gives the value and its conditions hold."""
    rules = (_at_a_kink,) * (cuts > 0) + (_by_antiderivative, _on_standard_range)
    rules += (_by_logarithm,) * (cuts > 0)
    return first_of(*(partial(rule, term, ground, cuts) for rule in rules))


def _over(term: Bind, low: Term, high: Term) -> Bind:
    return term.rebuilt((term.variable, term.body, low, high))


def _before(low: Term, high: Term, ground: Ground) -> bool:
    if low in _FAR or high in _FAR:
        return low != INFINITY and high != -INFINITY
    return ground.holds("<=", low, high)


def _at_a_kink(term: Bind, ground: Ground, cuts: int) -> Term:
    x, (low, high) = term.variable, term.limits
    gaps = [node.args[0] for node in uses(term.body, x, "abs", "sign")]
    gaps += [node.args[0] - node.args[1] for node in uses(term.body, x, "max", "min")]
    for node in uses(term.body, x, "in", *MIRRORED):
        parts = (part for part in bounds(node) if isinstance(part, Apply) and part.op in MIRRORED)
        gaps += [part.args[0] - part.args[1] for part in parts]
    for gap in gaps:
        line = ground.facts.polynomial(gap, x) or []
        if len(line) == 2 and ground.facts.nonzero(line[1]):
            place = ground.facts.tidy(-line[0] / line[1])
            at_an_end = any(e not in _FAR and ground.facts.equal(e, place) for e in (low, high))
            if not at_an_end and _before(low, place, ground) and _before(place, high, ground):
                halves = _over(term, low, place), _over(term, place, high)
                return add(*(integral(half, ground.strict(), cuts - 1) for half in halves))
    raise NoRule


def _summed(rule: PieceRule, term: Bind, ground: Ground) -> Term:
    found = pieces(term.body, term.variable, ground.facts.inside(term))
    if len(found) > 1 or (found and not ground.facts.nonzero(found[0].scale)):
        ground = ground.strict()
    return add(*(mul(piece.scale, rule(piece, term.variable, ground)) for piece in found))


def _by_antiderivative(term: Bind, ground: Ground, cuts: int) -> Term:
    low, high = term.limits

    def rule(piece: Piece, x: Term, ground: Ground) -> Term:
        forms = _power_and_log, _exponential, _gaussian, _probit
        return first_of(*(partial(form, piece, x, low, high, ground) for form in forms))

    return _summed(rule, term, ground)


def _power_and_log(piece: Piece, x: Term, low: Term, high: Term, ground: Ground) -> Term:
    """x^n anywhere; (c + dx)^s log^m (c + dx) where c + dx is positive."""
    piece.without("exponent", "wave")
    is_plain = not (piece.bases or piece.logs or {low, high} & {*_FAR})
    if is_plain and ground.facts.integer(piece.power) and ground.holds(">=", piece.power):
        return (high ** (piece.power + 1) - low ** (piece.power + 1)) / (piece.power + 1)
    bases = piece.bases | ({x: piece.power} if piece.power != ZERO else {})
    if len({*bases, *piece.logs}) != 1:
        raise NoRule
    (base,) = {*bases, *piece.logs}
    rate, order, s = ground.line(base, x)[1], piece.logs.get(base, 0), bases.get(base, ZERO) + 1
    ground.require("!=", rate)

    def primitive(end: Term) -> Term:
        if end in _FAR:
            ground.require(">" if end == INFINITY else "<", rate)
            ground.converges_only_if("<", s)
            return ZERO
        there = substitute(base, {x: end})
        if not ground.holds(">", there):
            ground.require(">=", there)
            if order and not ground.holds("=", there):
                raise NoRule
            ground.require(">", s)
            return ZERO if order else there**s / s
        if ground.holds("=", s):
            return log(there) ** (order + 1) / (order + 1)
        ground.require("!=", s)
        return _differentiated(there**_A / _A, {_A: (s, order)})

    return (primitive(high) - primitive(low)) / rate


def _exponential(piece: Piece, x: Term, low: Term, high: Term, ground: Ground) -> Term:
    """x^n e^{ax}, alone or times a sine or cosine."""
    piece.without("bases", "logs")
    a = ground.line(piece.exponent, x)[1] if piece.exponent != ZERO else ZERO
    growth, n = exp(piece.exponent), count(piece.power, 12)
    if piece.wave:
        b = ground.line(piece.wave.args[0], x)[1]
        sine, cosine = (Apply(op, piece.wave.args) for op in ("sin", "cos"))
        turned = b * sine if piece.wave.op == "cos" else -b * cosine
        shape, divisor = (_A * piece.wave + turned) / (_A**2 + b**2), (a, b)
    else:
        shape, divisor = _A**-1, (a, ZERO)
    for end in {low, high} & {*_FAR}:
        may_vanish = piece.wave and not ground.facts.nonzero(divisor[1])
        (ground.strict() if may_vanish else ground).converges_only_if(
            ">", -a if end == INFINITY else a
        )
    if not any(map(ground.facts.nonzero, divisor)):
        raise NoRule
    parts = (
        comb(n, k) * _power(x, n - k) * _differentiated(shape, {_A: (a, k)}) for k in range(n + 1)
    )
    primitive = growth * add(*parts)
    above, below = (ZERO if end in _FAR else substitute(primitive, {x: end}) for end in (high, low))
    return above - below


def _gaussian(piece: Piece, x: Term, low: Term, high: Term, ground: Ground) -> Term:
    """x^n e^{bx - ax^2}: each moment follows from the two before it, by parts."""
    piece.without("bases", "logs", "wave")
    terms = ground.polynomial(piece.exponent, x, 2)
    if len(terms) < 3:
        raise NoRule
    a, b, n = -terms[2], terms[1], count(piece.power, 12)
    if (low, high) == _FAR[::-1]:
        ground.converges_only_if(">", a)
    ground.require(">", a)

    def edge(end: Term, k: int) -> Term:
        return ZERO if end in _FAR else substitute(_power(x, k) * exp(piece.exponent), {x: end})

    def mass(end: Term) -> Term:
        if end in _FAR:
            return ONE if end == INFINITY else -ONE
        return apply("erf", sqrt(a) * (end - b / (2 * a)))

    peak = exp(terms[0] + b**2 / (4 * a))
    moments = [ZERO, sqrt(PI / a) * peak * (mass(high) - mass(low)) / 2]
    for k in range(n):
        moments.append((b * moments[-1] + k * moments[-2] + edge(low, k) - edge(high, k)) / (2 * a))
    return moments[-1]


def _probit(piece: Piece, x: Term, low: Term, high: Term, ground: Ground) -> Term:
    """The mean of erf(c + dx) under a Gaussian is the error function of a shrunken argument."""
    match (low, high), [*piece.bases.items()], piece.power:
        case ends, [(Apply("erf", (inside,)), times)], power if (
            ends == _FAR[::-1] and times == ONE and power == ZERO
        ):
            mass = _gaussian(piece._replace(bases={}), x, low, high, ground.strict())
            (c, d), (_, b, a) = ground.line(inside, x), ground.polynomial(-piece.exponent, x)
            return mass * apply("erf", (c - d * b / (2 * a)) / sqrt(1 + d**2 / a))
    raise NoRule


def _on_standard_range(term: Bind, ground: Ground, cuts: int) -> Term:
    low, high = term.limits
    t = fresh([term, *ground.facts.conditions], "tuvsw")
    if low in _FAR and high in _FAR:
        centre = _centre(term, ground)
        halves = _over(term, low, centre), _over(term, centre, high)
        return add(*(_on_standard_range(half, ground.strict(), cuts) for half in halves))
    if high == INFINITY or low == -INFINITY:
        moved = substitute(term.body, {term.variable: low + t if high == INFINITY else high - t})
        return _summed(_half_line, Bind("integral", t, moved, (ZERO, INFINITY)), ground)
    if low in _FAR or high in _FAR:
        raise NoRule
    ground.require("<", low, high)
    moved = substitute(term.body, {term.variable: low + (high - low) * t})
    return (high - low) * _summed(_unit_interval, Bind("integral", t, moved, (ZERO, ONE)), ground)


def _centre(term: Bind, ground: Ground) -> Term:
    for node in uses(term.body, term.variable, "pow"):
        line = ground.facts.polynomial(node.args[0], term.variable) or []
        if len(line) == 2 and ground.facts.nonzero(line[1]):
            return -line[0] / line[1]
    return ZERO


def _monomial(term: Term, t: Term, ground: Ground) -> tuple[Term, Term]:
    """c and p such that `term` is c t^p for positive t."""
    found = pieces(term, t, ground.facts.assuming(apply(">", t, 0)))
    if len(found) != 1:
        raise NoRule
    found[0].without("exponent", "bases", "logs", "wave")
    return found[0].scale, found[0].power


def _half_line(piece: Piece, t: Term, ground: Ground) -> Term:
    """t^{s-1} log^m t, times e^{-b t^p} or (c + d t^p)^{-r}."""
    piece.without("wave")
    s, order = piece.power + 1, piece.logs.get(t, 0)
    if piece.logs.keys() - {t}:
        raise NoRule
    if not piece.bases:
        rate, p = _monomial(-piece.exponent, t, ground)
        ground.require("!=", p)
        ground.converges_only_if(">", rate)
        ground.converges_only_if(">", s / p)
        size = gamma(_A / p) * rate ** (-_A / p) / apply("abs", p)
        return _differentiated(size, {_A: (s, order)})
    piece.without("exponent")
    if len(piece.bases) != 1:
        raise NoRule
    ((base, power),) = piece.bases.items()
    terms = ground.polynomial(base, t)
    c, (d, p) = terms[0], _monomial(base - terms[0], t, ground)
    for positive in c, d, p:
        ground.require(">", positive)
    ground.converges_only_if(">", s)
    ground.converges_only_if(">", -power - s / p)
    size = c**power * (c / d) ** (_A / p) * _beta(_A / p, -power - _A / p) / p
    return _differentiated(size, {_A: (s, order)})


def _unit_interval(piece: Piece, t: Term, ground: Ground) -> Term:
    """t^{a-1} (1-t)^{b-1} log^m t log^n (1-t)."""
    piece.without("exponent", "wave")
    rests = {*piece.bases, *piece.logs} - {t}
    if len(rests) > 1 or not all(ground.facts.equal(rest, 1 - t) for rest in rests):
        raise NoRule
    rest = rests.pop() if rests else ONE
    a, b = piece.power + 1, piece.bases.get(rest, ZERO) + 1
    for exponent in a, b:
        # log t vanishes at 1 and log(1-t) at 0, so with them the conditions are not necessary.
        (ground.require if piece.logs else ground.converges_only_if)(">", exponent)
    orders = {_A: (a, piece.logs.get(t, 0)), _B: (b, piece.logs.get(rest, 0))}
    return _differentiated(_beta(_A, _B), orders)


def _by_logarithm(term: Bind, ground: Ground, cuts: int) -> Term:
    """x = e^u, which turns a log-normal density into a Gaussian."""
    if term.limits != (ZERO, INFINITY) or not any(uses(term.body, term.variable, "log")):
        raise NoRule
    u = fresh([term, *ground.facts.conditions], "uvsw")
    moved = substitute(term.body, {term.variable: exp(u)}) * exp(u)
    return integral(Bind("integral", u, moved, _FAR[::-1]), ground, 0)


def _beta(a: Term, b: Term) -> Term:
    return gamma(a) * gamma(b) / gamma(a + b)


def _power(x: Term, n: int) -> Term:
    return x**n if n else ONE


def _differentiated(term: Term, orders: dict[Symbol, tuple[Term, int]]) -> Term:
    """Each symbol has the value at which, and the number of times, `term` is differentiated."""
    for symbol, (_, order) in orders.items():
        if order > 4 and term != symbol**-1:
            raise NoRule
        for _ in range(order):
            term = slope(term, symbol)
    return substitute(term, {symbol: value for symbol, (value, _) in orders.items()})
