"""The conditions on which the normal form relied, written out for a proof to hand back."""

from collections.abc import Iterator
from contextlib import suppress

from symbolic.normal.assumptions import Assumptions
from symbolic.normal.field import Field
from symbolic.normal.ring import RingFullError
from symbolic.terms import ZERO, ChalkproofError, Claim, Term, apply
from symbolic.terms.domains import domain

_INTEGERS = apply("integers")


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
    found: dict[Term, None] = {}
    for facts in dict.fromkeys(used):
        case = _case(claim, facts) if facts.relied_on else []
        for condition in _relied_on(facts):
            premise = apply("or", *case, condition) if case else condition
            if condition.free and is_about(claim, premise):
                found[premise] = None
    return tuple(found)


def is_about(claim: Claim, condition: Term) -> bool:
    """Has the condition some of the claim's free names, and no others?"""
    terms = (claim.left, claim.right, *claim.scope.assumptions)
    return bool(condition.free) and all(any(x in t.free for t in terms) for x in condition.free)


def under(claim: Claim, facts: Assumptions, condition: Term) -> Term:
    """The statement that `condition` holds in the case, within the claim, that `facts` describe."""
    case = _case(claim, facts)
    return apply("or", *case, condition) if case else condition


def _case(claim: Claim, facts: Assumptions) -> list[Term]:
    """The negation of each condition that the facts have and the claim has not."""
    if facts.scope == claim.scope and not facts.local and not facts.defined:
        return []
    given = {*claim.scope.assumptions, *claim.scope.facts(), *domain(claim.condition)}
    return [apply("not", c) for c in dict.fromkeys(facts.conditions) if c not in given]


def _relied_on(facts: Assumptions) -> Iterator[Term]:
    for subject, relation in list(facts.relied_on):
        with suppress(ChalkproofError, RingFullError):
            if not isinstance(subject, Term):
                assert isinstance(subject.ring, Field)
                subject = subject.ring.term(subject)
            yield apply(relation, subject, _INTEGERS if relation == "in" else ZERO)
