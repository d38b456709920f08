"""The integrands whose antiderivative is known, each a function of a piece and its limits."""

from math import comb

from symbolic.proof.calculus.ground import Ground, NoRule, count
from symbolic.proof.calculus.integrands import FAR, A, Piece, moment
from symbolic.terms import (
    INFINITY,
    ONE,
    PI,
    ZERO,
    Apply,
    Number,
    Term,
    add,
    apply,
    exp,
    log,
    sqrt,
    substitute,
)


def _power_and_log(piece: Piece, x: Term, low: Term, high: Term, ground: Ground) -> Term:
    """x^n anywhere; (c + dx)^s log^m (c + dx) where c + dx is positive."""
    piece.without("exponent", "wave")
    is_plain = not (piece.bases or piece.logs or {low, high} & {*FAR})
    if is_plain and ground.facts.integer(piece.power) and ground.holds(">=", piece.power):
        return (high ** (piece.power + 1) - low ** (piece.power + 1)) / (piece.power + 1)
    bases = piece.bases | ({x: piece.power} if piece.power != ZERO else {})
    if len({*bases, *piece.logs}) != 1:
        raise NoRule
    (base,) = {*bases, *piece.logs}
    rate, order, s = ground.line(base, x)[1], piece.logs.get(base, 0), bases.get(base, ZERO) + 1
    ground.require("!=", rate)

    def primitive(end: Term) -> Term:
        if end in FAR:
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
        return moment(there**A / A, {A: (s, order)})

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
        shape = (A * piece.wave + turned) / (A**2 + b**2)
    else:
        b, shape = ZERO, A**-1
    tails = ground.strict() if piece.wave and not ground.facts.nonzero(b) else ground
    for end in (end for end in FAR if end in (low, high)):
        tails.converges_only_if(">", -a if end == INFINITY else a)
    if not (ground.facts.nonzero(a) or ground.facts.nonzero(b)):
        raise NoRule
    parts = (comb(n, k) * _power(x, n - k) * moment(shape, {A: (a, k)}) for k in range(n + 1))
    primitive = growth * add(*parts)
    above, below = (ZERO if end in FAR else substitute(primitive, {x: end}) for end in (high, low))
    return above - below


def _gaussian(piece: Piece, x: Term, low: Term, high: Term, ground: Ground) -> Term:
    """x^n e^{bx - ax^2}: each moment follows from the two before it, by parts."""
    piece.without("bases", "logs", "wave")
    terms = ground.polynomial(piece.exponent, x, 2)
    if len(terms) < 3:
        raise NoRule
    a, b, n = -terms[2], terms[1], count(piece.power, 12)
    if (low, high) == FAR[::-1]:
        ground.converges_only_if(">", a)
    ground.require(">", a)

    def edge(end: Term, k: int) -> Term:
        return ZERO if end in FAR else substitute(_power(x, k) * exp(piece.exponent), {x: end})

    def mass(end: Term) -> Term:
        if end in FAR:
            return ONE if end == INFINITY else -ONE
        return apply("erf", sqrt(a) * (end - b / (2 * a)))

    peak = exp(terms[0] + b**2 / (4 * a))
    moments = [ZERO, sqrt(PI / a) * peak * (mass(high) - mass(low)) / 2]
    for k in range(n):
        moments.append((b * moments[-1] + k * moments[-2] + edge(low, k) - edge(high, k)) / (2 * a))
    return moments[-1]


def _probit(piece: Piece, x: Term, low: Term, high: Term, ground: Ground) -> Term:
    """The mean of erf(c + dx) under a Gaussian is the error function of a shrunken argument."""
    match [*piece.bases.items()]:
        case [(Apply("erf", (inside,)), Number(1))] if (high, low) == FAR and piece.power == ZERO:
            mass = _gaussian(piece._replace(bases={}), x, low, high, ground.strict())
            (c, d), (_, b, a) = ground.line(inside, x), ground.polynomial(-piece.exponent, x)
            return mass * apply("erf", (c - d * b / (2 * a)) / sqrt(1 + d**2 / a))
    raise NoRule


def _power(x: Term, n: int) -> Term:
    return x**n if n else ONE


PRIMITIVES = {
    "the antiderivative of a power": _power_and_log,
    "the antiderivative of an exponential": _exponential,
    "the moments of a Gaussian": _gaussian,
    "the Gaussian mean of an error function": _probit,
}
