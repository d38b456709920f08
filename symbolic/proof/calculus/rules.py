"""Closed forms: each integral, sum and limit that a rule covers becomes its value."""

from contextlib import suppress
from typing import NamedTuple

from symbolic.normal import Facts
from symbolic.numeric.binders import as_ends
from symbolic.proof.calculus.ground import Ground, NoRule
from symbolic.proof.calculus.integrals import integral
from symbolic.proof.calculus.limits import limit
from symbolic.proof.calculus.series import summation
from symbolic.terms import (
    INFINITY,
    Bind,
    Scope,
    Term,
    UnsupportedError,
    apply,
    free_symbols,
    fresh,
    has_binder,
    is_member,
    is_op,
    occurs,
    rebound,
    walk,
)
from symbolic.terms.domains import bounds
from symbolic.terms.operations import CHANCE, LIMITS

_RULES = {"integral": integral, "sum": summation} | dict.fromkeys(LIMITS, limit)


class Use(NamedTuple):
    """One closed form, with the rules that gave it and the conditions that they required."""

    equation: Term
    facts: Facts
    used: list[str | Term]


def closed_form(
    term: Term, facts: Facts, implied: list[Term] | None = None, uses: list[Use] | None = None
) -> Term:
    """`term` with its integrals and sums carried out where a rule's conditions follow from `facts`.

    If `implied` is given, conditions without which `term` diverges are added to it, not proved.

    >>> from symbolic.terms import ZERO, Symbol, exp
    >>> x, b = Symbol("x"), Symbol("b")
    >>> mean = Bind("integral", x, x * exp(-b * x), (ZERO, INFINITY))
    >>> facts = Facts(Scope((apply(">", b, 0),)))
    >>> facts.equal(closed_form(mean, facts), 1 / b**2)
    True
    >>> closed_form(mean, Facts(Scope())) == mean
    True
    """
    if not isinstance(term, Bind):
        if is_op(term, "cases", "indicator", "derivative", *CHANCE):
            # What holds at the point need not hold in another branch, or near the point.
            facts, implied = _near(term, facts), None
        return term.map(lambda arg: closed_form(arg, facts, implied, uses))
    written = _limits(term, facts)
    limits = tuple(closed_form(end, facts, implied, uses) for end in written)
    ranged = term.rebuilt((term.variable, term.body, *limits))
    if has_binder(term.body):
        inside = facts.inside(ranged)
        if term.op in LIMITS and limits == (INFINITY,):
            inside = inside.assuming(apply(">", term.variable, 1))
        ranged = ranged.rebuilt(
            (term.variable, closed_form(term.body, inside, None, uses), *limits)
        )
    has_ends = len(limits) == 2 or term.op in LIMITS
    if term.op in _RULES and has_ends and _is_explicit(ranged, facts):
        with suppress(NoRule, UnsupportedError):
            use = _by_rule(ranged, facts, implied)
            if uses is not None:
                uses.append(use)
            return use.equation.args[1]
    return term if (ranged.body, limits) == (term.body, written) else ranged


def _by_rule(term: Bind, facts: Facts, implied: list[Term] | None) -> Use:
    ground = Ground(facts.assuming(*implied) if implied else facts, None if implied is None else [])
    around = *term.limits, *ground.facts.conditions
    if term.variable in walk(*around):  # what is known of that x is not known of this one
        term = rebound(term, fresh([term, *around], "tuvsw"))
    value = _RULES[term.op](term, ground)
    _with_range(term, ground).defined(value)
    if implied is not None:
        implied += ground.implied or ()
    return Use(apply("=", term, value), facts, ground.used)


def _limits(term: Bind, facts: Facts) -> tuple[Term, ...]:
    """An integral with no limits is over the real line, unless its variable is restricted."""
    if term.op == "integral" and not term.limits:
        is_free = not any(occurs(term.variable, fact) for fact in facts.scope.assumptions)
        return (-INFINITY, INFINITY) if is_free else ()
    return as_ends(term.op, term.limits)


def _near(term: Term, facts: Facts) -> Facts:
    if not is_op(term, "derivative"):
        return Facts(facts.scope) if is_op(term, *CHANCE) else facts
    moving = term.args[1]
    stated = Scope(tuple(part for fact in facts.scope.facts() for part in bounds(fact))).facts()
    opened = (c for c in stated if c.op in ("<", ">", "!=") or not occurs(moving, c))
    return Facts(Scope(tuple(opened)))


def _is_explicit(term: Bind, facts: Facts) -> bool:
    """The rules are for numbers, and know nothing of how x_i or f(x) varies."""
    unknown = filter(is_member, term.body.walk())
    if any(node != term.variable and occurs(term.variable, node) for node in unknown):
        return False
    if term.variable.args and term.variable.args[0] in free_symbols(term):
        return False
    return facts.shapes.declared.keys().isdisjoint(term.walk())


def _with_range(term: Bind, ground: Ground) -> Ground:
    """The limits of a sum are whole numbers, and the upper is at least the lower less one."""
    low, high = term.limits[0], term.limits[-1]
    if term.op != "sum" or high == INFINITY:
        return ground
    whole = (apply("in", end, apply("integers")) for end in term.limits)
    return Ground(ground.facts.assuming(*whole, apply(">=", high, low - 1)))
