"""Equations between numbers, proved by bringing their difference to the normal form zero."""

from symbolic.normal.facts import Facts
from symbolic.proof.scalar.orders import vanishes_by_order
from symbolic.proof.verdict import Proof
from symbolic.terms import Apply, Claim, Term, apply, rational
from symbolic.terms.domains import domain


def prove(claim: Claim) -> Proof | None:
    """A proof that an unfolded `=`, `!=` or `in` holds wherever both sides are defined.

    >>> from symbolic.terms import Symbol, log
    >>> x = Symbol("x")
    >>> prove(Claim(log(x**2), "=", 2 * log(x))).method
    'normal form'
    >>> prove(Claim(log(x**2), "=", log(x) ** 2)) is None
    True
    """
    if claim.relation == "in":
        is_member = Facts(claim.scope, claim.left).follows(claim.condition)
        return Proof("signs and whole numbers") if is_member else None
    difference = claim.left - claim.right
    if claim.relation == "!=":
        facts = Facts(claim.scope, difference)
        is_apart = facts.in_every_case(difference, lambda case: case.nonzero(difference))
        return Proof("signs") if is_apart else None
    facts = Facts(claim.scope)
    if claim.relation == "=" and facts.is_zero(difference):
        return Proof("normal form")
    if claim.relation == "=" and vanishes_by_order(difference, facts):
        return Proof("induction")
    return None


def conditions(claim: Claim) -> tuple[Term, ...]:
    """What one side needs in order to be defined that the scope and the other side do not give.

    >>> from symbolic.terms import Symbol, log
    >>> x = Symbol("x")
    >>> conditions(Claim(log(x**2), "=", 2 * log(x)))
    (Apply('>', (Symbol('x'), Number(0))),)
    """
    needs = domain(claim.left), domain(claim.right)
    if set(needs[0]) == set(needs[1]):
        return ()
    facts = Facts(claim.scope)
    left, right = (
        dict.fromkeys(_plainer(c, facts) for c in side if not facts.evident.holds(c))
        for side in needs
    )
    found = [
        condition
        for needed, given in ((left, right), (right, left))
        for condition in needed
        if condition not in given
        if not (claim.scope.assumptions and facts.follows(condition))  # which is the quicker test
        if not facts.assuming(*given).follows(condition)
    ]
    for condition in list(found) if found[1:] else ():
        others = tuple(other for other in found if other != condition)
        if facts.assuming(*others).follows(condition):
            found.remove(condition)
    return tuple(found)


def _plainer(condition: Term, facts: Facts) -> Term:
    """A whole power needs only a base that is not zero, and not even that if it is >= 0."""
    match condition:
        case Apply("or", (_, Apply("and", (whole, nonzero)), Apply("and", (_, natural)))):
            if (rational(nonzero.args[0]) or 0) < 0:
                return whole
            if facts.follows(whole):
                return apply("true") if facts.follows(natural) else nonzero
    return condition
