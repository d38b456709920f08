"""Induction on the upper limit of finite sums and products, base case included."""

from contextlib import suppress

from symbolic.normal import Facts
from symbolic.proof.calculus.ground import Ground, NoRule, count
from symbolic.terms import (
    ONE,
    Bind,
    Term,
    apply,
    combined,
    free_symbols,
    fresh,
    is_op,
    occurs,
    substitute,
)


def by_induction(gap: Term, facts: Facts) -> bool:
    """Is `gap` zero at the least upper limit, and at m + 1 a multiple of what it is at m?

    >>> from symbolic.terms import Scope, Symbol
    >>> k, n = Symbol("k"), Symbol("n")
    >>> odd = Bind("sum", k, 2 * k - 1, (ONE, n))
    >>> by_induction(odd - n**2, Facts(Scope())), by_induction(odd - n**2 - 1, Facts(Scope()))
    (True, False)
    """
    for binder in _binders(gap):
        for n in free_symbols(binder.limits[1]):
            with suppress(NoRule):
                return _induction(gap, binder, n, facts)
    return False


def _binders(term: Term) -> list[Bind]:
    if isinstance(term, Bind):
        return [term] if term.op in ("sum", "product") and len(term.limits) == 2 else []
    return [binder for arg in term.args for binder in _binders(arg)]


def _induction(gap: Term, binder: Bind, n: Term, facts: Facts) -> bool:
    if not _is_regular(gap, n, facts):
        raise NoRule
    low, high = binder.limits
    empty = facts.tidy(low - 1 - (high - n))  # the n at which the range is empty
    base = next((empty + j for j in (2, 1) if Ground(facts).holds(">=", n, empty + j)), empty)
    whole = (apply("in", end, apply("integers")) for end in (n, empty))
    if not facts.integer(high - n):
        raise NoRule
    facts = facts.assuming(*whole)
    m = fresh([gap, *facts.conditions], "mrs")
    between = facts.assuming(apply("in", m, apply("integers")), apply("<=", base, m))
    now, then = (substitute(gap, {n: value}) for value in (m, m + 1))
    Ground(between).defined(now)
    if not facts.is_zero(_expanded(substitute(gap, {n: facts.tidy(base)}), gap, facts)):
        raise NoRule
    last = substitute(binder.body, {binder.variable: substitute(high, {n: m + 1})})
    growth = last if binder.op == "product" else ONE
    if not between.is_zero(_peeled(then, m, between) - growth * _peeled(now, m, between)):
        raise NoRule
    return True


def _is_regular(term: Term, n: Term, facts: Facts) -> bool:
    """n stands in no condition, and in a binder only as the upper limit plus a number."""
    if not occurs(n, term):
        return True
    if isinstance(term, Bind):
        if not _binders(term) or occurs(n, term.limits[0]):
            return False
        in_body = term.variable != n and occurs(n, term.body)
        return not in_body and facts.value(term.limits[1] - n) is not None
    if is_op(term, "cases", "indicator", "derivative"):
        return False
    return all(_is_regular(arg, n, facts) for arg in term.args)


def _expanded(term: Term, original: Term, facts: Facts) -> Term:
    """Each sum that the base case has made short is written out."""
    if not isinstance(term, Bind):
        return term.map(lambda arg: _expanded(arg, original, facts))
    if not _binders(term) or occurs(term, original):
        return term
    low, high = term.limits
    places = (low + j for j in range(count(facts.tidy(high - low + 1))))
    return combined(term, [substitute(term.body, {term.variable: place}) for place in places])


def _peeled(term: Term, m: Term, facts: Facts) -> Term:
    """Each sum that runs past m, as the sum to m and its last terms."""
    if not (isinstance(term, Bind) and _binders(term)):
        return term if isinstance(term, Bind) else term.map(lambda arg: _peeled(arg, m, facts))
    low, high = term.limits
    extra = facts.value(high - m)
    if extra is None:
        return term
    least = next((j for j in range(-2, 3) if Ground(facts).holds(">=", m + j, low - 1)), None)
    if least is None or not least <= extra <= least + 8 or extra.denominator > 1:
        raise NoRule
    places = (m + j for j in range(least + 1, int(extra) + 1))
    lasts = [_peeled(substitute(term.body, {term.variable: k}), m, facts) for k in places]
    return combined(term, [term.rebuilt((term.variable, term.body, low, m + least)), *lasts])
