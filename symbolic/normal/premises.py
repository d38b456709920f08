"""The conditions on which the normal form relied, written out for a proof to hand back."""

from collections.abc import Iterator
from contextlib import suppress

from symbolic.normal.assumptions import Assumptions
from symbolic.normal.field import Field
from symbolic.normal.ring import RingFullError
from symbolic.terms import ChalkproofError, Claim, Term, apply, free_symbols
from symbolic.terms.domains import domain


def premises(claim: Claim, *used: Assumptions) -> tuple[Term, ...]:
    """What was relied on under each of the `used` facts, as far as it is about the claim's names.

    Where those facts assume more than the claim does, a premise holds only in that case.

    >>> from symbolic.normal import Facts
    >>> from symbolic.notation import latex, read_claims
    >>> (claim,) = read_claims("|x| y / y = x", assume=["x > 1"])
    >>> facts = Facts(claim.scope)
    >>> facts.equal(claim.left, claim.right), [latex(c) for c in premises(claim, *facts.relatives)]
    (True, ['x > 0', 'y \\\\ne 0'])
    """
    found = (
        under(claim, facts, condition)
        for facts in dict.fromkeys(used)
        for condition in _relied_on(facts)
        if condition.free
    )
    return tuple(dict.fromkeys(premise for premise in found if is_about(claim, premise)))


def is_about(claim: Claim, condition: Term) -> bool:
    """Has the condition some of the claim's free names, and no others?"""
    names = free_symbols(claim.left, claim.right, *claim.scope.assumptions)
    return bool(condition.free) and all(name in names for name in condition.free)


def under(claim: Claim, facts: Assumptions, condition: Term) -> Term:
    """The statement that `condition` holds in the case, within the claim, that `facts` describe."""
    if facts.scope == claim.scope and not facts.local and not facts.defined:
        return condition
    given = {*claim.scope.assumptions, *claim.scope.facts(), *domain(claim.condition)}
    case = [extra for extra in dict.fromkeys(facts.conditions) if extra not in given]
    return apply("or", *(apply("not", extra) for extra in case), condition) if case else condition


def _relied_on(facts: Assumptions) -> Iterator[Term]:
    for subject, relation in list(facts.relied_on):
        with suppress(ChalkproofError, RingFullError):
            if not isinstance(subject, Term):
                assert isinstance(subject.ring, Field)
                subject = subject.ring.term(subject)
            yield apply(relation, subject, apply("integers") if relation == "in" else 0)
