"""Limits by leading terms, in each case of sign that matters."""

from symbolic.proof.calculus.ground import Ground, NoRule
from symbolic.proof.calculus.leading import Undecided
from symbolic.proof.calculus.taylor import TaylorGrowth
from symbolic.terms import INFINITY, Bind, Term, add, apply, fresh, substitute
from symbolic.terms.operations import SIDES


def limit(term: Bind, ground: Ground, splits: int = 2) -> Term:
    """Raises NoRule unless the leading term gives the limit, in each case of sign that matters."""
    ground.used.append("leading terms")
    try:
        return _limit(term, ground)
    except Undecided as open_question:
        gap = ground.defined(open_question.gap)
    if not splits:
        raise NoRule
    parts: list[Term] = []
    for relation in "<", ">", "=":
        condition = apply(relation, gap, 0)
        case = Ground(ground.facts.assuming(condition))
        if not case.facts.impossible():
            parts += [case.defined(limit(term, case, splits - 1)), condition]
    if not parts:
        raise NoRule
    return apply("cases", *parts[:-1], apply("true"))


def _limit(term: Bind, ground: Ground) -> Term:
    (point,) = term.limits
    n = fresh([term, *ground.facts.conditions], "nmr")
    if point in (INFINITY, -INFINITY):
        paths = [n if point == INFINITY else -n]
    else:
        paths = [add(point, side / n) for side in SIDES[term.op]]
    growth = TaylorGrowth(n, Ground(ground.facts.assuming(apply(">", n, 1)), None, ground.used))
    ends = [growth.end(substitute(term.body, {term.variable: path})) for path in paths]
    if ends[0] != ends[-1]:
        if {INFINITY, -INFINITY} & {*ends}:
            raise NoRule
        ground.require("=", ends[0], ends[-1])
    return ends[0]
