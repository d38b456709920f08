"""Sums whose upper limit may lie more than one below the lower.

Most books take such a sum to be zero, and a closed form seldom agrees. The methods of proof and the
search leave that case out. So a claim must be shown there apart, or carry a condition against it.
"""

from collections.abc import Iterator

from symbolic.normal import Expander, Facts
from symbolic.proof import methods
from symbolic.proof.verdict import Status, Verdict
from symbolic.terms import (
    ONE,
    ZERO,
    Bind,
    Claim,
    Scope,
    Term,
    apply,
    combined,
    free_symbols,
    has,
    occurs,
    substitute,
    unknowns,
)
from symbolic.terms.domains import fixed_ranges, is_endless

_Range = tuple[Term, ...]  # the lower and upper limits
_NEVER, _INTEGERS = apply("or"), apply("integers")


def with_ranges(verdict: Verdict, claim: Claim) -> Verdict:
    r"""A verdict that holds, with the conditions that keep the claim's ranges whole and forward.

    >>> from symbolic.notation import read_claims
    >>> for claim in read_claims(r"\sum_{k=3}^n 2 = 2 \sum_{k=3}^n 1 = 2n - 4"):
    ...     print(with_ranges(Verdict(Status.PROVED), claim))
    proved
    proved where n \ge 2
    """
    conditions = _conditions(claim) if has(("sum", "product"), claim.left, claim.right) else []
    if _NEVER in conditions:
        reason = "the upper limit of a sum or product falls below the lower"
        return Verdict(Status.UNCHECKED, reason=reason)
    return verdict._replace(conditions=(*verdict.conditions, *conditions))


def _conditions(claim: Claim) -> list[Term]:
    facts = Facts(claim.scope)
    expander, found = Expander(facts.shapes), []
    for low, high in dict.fromkeys(_narrowest(claim.condition, expander)):
        counts = [name for name in free_symbols(low, high) if _is_count(name, facts)]
        if low in (ZERO, ONE) and high in counts:
            continue  # by far the commonest
        whole = (apply("in", end, _INTEGERS) for end in (low, high))
        known = facts.assuming(*whole, *(apply(">=", name, 1) for name in counts))
        forward = apply(">=", expander.expanded(high), expander.expanded(low - 1))
        if not known.follows(forward) and not _holds_when_reversed(claim, low, high):
            found.append(forward if expander.expanded(high - low).free else _NEVER)
    return found + _whole_ends(claim, facts)


def _whole_ends(claim: Claim, facts: Facts) -> list[Term]:
    """That a limit such as n/2 is a whole number, which it need not be when its letters are."""
    ends = [end for limits in fixed_ranges(claim.condition) for end in limits if end.args]
    known = facts.assuming(
        *(apply("in", name, _INTEGERS) for name in unknowns(*ends, whole=["call"]))
    )
    return [apply("in", end, _INTEGERS) for end in dict.fromkeys(ends) if not known.integer(end)]


def _is_count(name: Term, facts: Facts) -> bool:
    """A letter in a limit counts from 1, unless the assumptions start it elsewhere."""
    if facts.evident.holds(apply(">", name, 0)) or not facts.scope.assumptions:
        return True
    span = facts.span(name)
    is_unbounded = isinstance(span.low, float) and span.high >= 1
    return is_unbounded and not facts.evident.holds(apply("in", name, _INTEGERS))


def _narrowest(term: Term, expander: Expander) -> Iterator[_Range]:
    """The finite ranges of the sums and products, each at the outer indices that make it least."""
    if not isinstance(term, Bind):
        for arg in term.args:
            yield from _narrowest(arg, expander) if arg.nesting else ()
        return
    has_ends = term.op in ("sum", "product") and len(term.limits) == 2
    for low, high in _narrowest(term.body, expander):
        if not occurs(term.variable, high - low):
            yield low, high
        elif has_ends and (line := expander.line(high - low, term.variable)):
            worst = {term.variable: term.limits[line[1] < 0]}
            if not has(["infinity"], *worst.values()):
                yield substitute(low, worst), substitute(high, worst)
    if has_ends and not is_endless(term.limits):
        yield term.limits


def _holds_when_reversed(claim: Claim, low: Term, high: Term) -> bool:
    def emptied(term: Term) -> Term:
        if isinstance(term, Bind) and term.limits == (low, high):
            return combined(term, []) if term.op in ("sum", "product") else term
        return term.map(emptied)

    if (low, high) not in fixed_ranges(claim.condition):
        return False
    scope = Scope((*map(emptied, claim.scope.assumptions), apply("<=", high, low - 2)))
    rest = Claim(emptied(claim.left), claim.relation, emptied(claim.right), scope)
    if Facts(scope, rest.condition).impossible():
        return True
    proof = methods.prove(rest)
    return proof is not None and not proof.conditions and not _conditions(rest)
