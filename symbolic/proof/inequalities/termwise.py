"""A sum is >= 0 if each term is, and then no term exceeds it."""

from symbolic.proof.inequalities.goal import Goal
from symbolic.proof.inequalities.totals import Totals, ends, extremes, totals_of
from symbolic.terms import (
    INFINITY,
    ZERO,
    Bind,
    Term,
    add,
    apply,
    is_op,
    occurs,
    substitute,
    walk,
)


def by_terms(goal: Goal) -> bool:
    """What stands outside the sums is shared out among the terms, by weights of known total."""
    for totals in totals_of(goal):
        summand, rest = totals.gathered(goal)
        if summand == ZERO:
            continue
        inside = totals.inside.assuming(*(apply("<=", b, t) for t, b in _dominated(totals)))
        strict = goal.strict and not goal.facts.positive(rest)
        if strict and not _is_inhabited(goal, totals):
            continue
        if goal.facts.nonnegative(rest) and goal.needs(summand, strict, inside):
            return True
        shares = [body / t for t, body in totals.bodies.items() if goal.facts.positive(t)]
        known = [share for share in shares if goal.facts.value(share.args[1]) is not None]
        for share in [*shares, *([add(*known) / len(known)] if known[1:] else [])]:
            if goal.needs(summand + rest * share, strict, inside) and strict == goal.strict:
                return True
    return False


def _is_inhabited(goal: Goal, totals: Totals) -> bool:
    if len(totals.limits) != 2:
        return not totals.limits
    return goal.facts.follows(apply("<=" if totals.is_discrete else "<", *totals.limits))


def _dominated(totals: Totals) -> list[tuple[Term, Term]]:
    pairs = totals.bodies.items() if totals.is_discrete else ()
    return [
        (t, body) for t, body in pairs if isinstance(t, Bind) and totals.inside.nonnegative(body)
    ]


def by_one_term(goal: Goal) -> bool:
    """A sum of terms >= 0 is any one of them, plus something >= 0."""
    entries = (n for n in goal.term.walk() if is_op(n, "index"))
    places = dict.fromkeys(i for e in entries if occurs(e, goal.term) for i in e.args[1:])
    for totals in totals_of(goal) if places else ():
        spare = goal.dummy("spare")
        for place in places:
            members = apply("range", *totals.limits) if len(totals.limits) == 2 else None
            if members is None or not goal.facts.follows(apply("in", place, members)):
                continue
            for total, body in _dominated(totals):
                term = goal.facts.expanded(goal.term)
                one = substitute(body, {totals.letter: place})
                if occurs(total, term):
                    term = substitute(term, {total: one + spare})
                    if goal.becomes(term, goal.facts.assuming(apply(">=", spare, 0)).within(term)):
                        return True
    return False


def by_attainment(goal: Goal) -> bool:
    """A maximum or minimum over finitely many indices is the value at one of them."""
    for extreme in extremes(goal.term)[:1]:
        place, pair = goal.dummy("place"), ends(extreme.limits)
        if len(pair) == 2 and INFINITY not in walk(*pair):
            term = substitute(
                goal.term, {extreme: substitute(extreme.body, {extreme.variable: place})}
            )
            return goal.becomes(
                term, goal.facts.assuming(apply("in", place, apply("range", *pair)))
            )
    return False
