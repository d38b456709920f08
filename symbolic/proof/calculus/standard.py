"""The standard integrals over (0, ∞) and (0, 1), with their conditions of convergence."""

from symbolic.proof.calculus.ground import Ground, NoRule, count, uses
from symbolic.proof.calculus.integrands import A, B, Piece, moment, pieces
from symbolic.terms import ONE, ZERO, Term, apply, exp, gamma, log, occurs


def _monomial(term: Term, t: Term, ground: Ground) -> tuple[Term, Term]:
    """c and p such that `term` is c t^p for positive t."""
    found = pieces(term, t, ground.facts.assuming(apply(">", t, 0)))
    if len(found) != 1:
        raise NoRule
    found[0].without("exponent", "bases", "logs", "wave")
    return found[0].scale, found[0].power


def half_line(piece: Piece, t: Term, ground: Ground) -> Term:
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
        size = gamma(A / p) * rate ** (-A / p) / apply("abs", p)
        return moment(size, {A: (s, order)})
    if len(piece.bases) != 1:
        raise NoRule
    ((base, power),) = piece.bases.items()
    if any(occurs(t, node.args[-1]) for node in uses(base, t, "pow")):
        return _quantum(piece, t, ground)
    piece.without("exponent")
    terms = ground.polynomial(base, t)
    c, (d, p) = terms[0], _monomial(base - terms[0], t, ground)
    for positive in c, d, p:
        ground.require(">", positive)
    ground.converges_only_if(">", s)
    ground.converges_only_if(">", -power - s / p)
    size = c**power * (c / d) ** (A / p) * apply("beta", A / p, -power - A / p) / p
    return moment(size, {A: (s, order)})


def _quantum(piece: Piece, t: Term, ground: Ground) -> Term:
    """t^{s-1} / (e^{bt} ± 1), as of Fermi and Bose, or its derivative by b, by a series."""
    piece.without("logs")
    ((base, power),) = piece.bases.items()
    growth = next(node for node in uses(base, t, "pow") if occurs(t, node.args[1]))
    b, s = ground.line(log(growth), t)[1], piece.power + 1
    is_bose = ground.holds("=", base, growth - 1)
    ground.require("=", base, exp(b * t) + (-1 if is_bose else 1))
    ground.require(">", b)
    derivatives = count(ground.facts.tidy(-power - 1), 1)
    ground.require("=", piece.exponent, derivatives * b * t)
    ground.require(">", s - derivatives, 1)
    series = apply("zeta", s - derivatives) * (ONE if is_bose else 1 - 2 ** (1 + derivatives - s))
    return gamma(s) * series / b**s


def unit_interval(piece: Piece, t: Term, ground: Ground) -> Term:
    """t^{a-1} (1-t)^{b-1} log^m t log^n (1-t), or t^{p-1} e^{b t^p}."""
    piece.without("wave")
    if piece.exponent != ZERO:
        piece.without("bases", "logs")
        rate, p = _monomial(piece.exponent, t, ground)
        ground.require("=", piece.power + 1, p)
        ground.require(">", p)
        return (exp(rate) - 1) / (rate * p)
    rests = {*piece.bases, *piece.logs} - {t}
    if len(rests) > 1 or not all(ground.facts.equal(rest, 1 - t) for rest in rests):
        raise NoRule
    rest = rests.pop() if rests else ONE
    a, b = piece.power + 1, piece.bases.get(rest, ZERO) + 1
    for exponent in a, b:
        # log t vanishes at 1 and log(1-t) at 0, so with them the conditions are not necessary.
        (ground.require if piece.logs else ground.converges_only_if)(">", exponent)
    orders = {A: (a, piece.logs.get(t, 0)), B: (b, piece.logs.get(rest, 0))}
    return moment(apply("beta", A, B), orders)
