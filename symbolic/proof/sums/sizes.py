"""A proof for every size: once for long ranges, and apart for each range that is too short.

Dividing by n, or splitting off a last term, needs the range to have members.
"""

from collections.abc import Callable, Sequence

from symbolic.proof.scalar import Facts
from symbolic.proof.sums import ends
from symbolic.proof.sums.place import Place, is_infinite
from symbolic.proof.sums.ranges import DISCRETE
from symbolic.terms import Bind, Claim, Scope, Term, apply, free_symbols, rational, substitute
from symbolic.terms.domains import domain

Length = tuple[Term, int]  # of a range, and the least that it could be


def fixed_ranges(claim: Claim) -> list[tuple[Term, ...]]:
    """The finite, symbolic ranges of the claim's sums whose ends depend on no other index."""
    nodes = dict.fromkeys(claim.condition.walk())
    binders = [node for node in nodes if isinstance(node, Bind)]
    indices = {binder.variable for binder in binders}
    found = dict.fromkeys(b.limits for b in binders if b.op in DISCRETE and len(b.limits) == 2)
    return [
        limits
        for limits in found
        if (names := free_symbols(*limits))
        and indices.isdisjoint(names)
        and not is_infinite(limits)
    ]


def with_conventions(claim: Claim) -> Claim:
    """The limits of a sum are whole numbers, and the upper is at least the lower less one."""
    ranges = fixed_ranges(claim)
    limits = dict.fromkeys(end for limits in ranges for end in limits if free_symbols(end))
    whole = (apply("in", end, apply("integers")) for end in limits)
    ordered = (apply("<=", lower - 1, upper) for lower, upper in ranges)
    return claim._replace(scope=claim.scope.assuming(*whole, *ordered))


def by_lengths(
    claim: Claim,
    lengths: Sequence[Length],
    when_long: Callable[[Claim], bool],
    when_short: Callable[[Claim], bool],
) -> bool:
    """Does the claim hold when every length is positive, and at each shorter one?"""
    facts = Facts(claim.scope)
    doubtful = [(length, least) for length, least in lengths if not facts.positive(length)]
    scope = claim.scope.assuming(*(apply(">=", length, 1) for length, _ in doubtful))
    if not when_long(claim._replace(scope=scope)):
        return False
    for length, least in doubtful:
        for size in range(least, 1):
            if not facts.nonzero(length - size):
                short = _where_zero(claim, length - size, facts)
                if short is None or not (_is_void(short) or when_short(short)):
                    return False
    return True


def _where_zero(claim: Claim, gap: Term, facts: Facts) -> Claim | None:
    for name in free_symbols(gap):
        line = facts.polynomial(gap, name) or []
        if len(line) == 2 and rational(line[1]) in (1, -1):
            value: dict[Term, Term] = {name: facts.expanded(-line[0] * line[1])}
            place = Place(Facts(Scope()), ())
            left, right, *assumptions = (
                _written_out(substitute(term, value), place)
                for term in (claim.left, claim.right, *claim.scope.assumptions)
            )
            return Claim(left, claim.relation, right, Scope(tuple(assumptions)))
    return None


def _written_out(term: Term, place: Place) -> Term:
    if isinstance(term, Bind) and term.op in DISCRETE and len(term.limits) == 2:
        term = ends.Cores().cut(term, place) or term
        if not isinstance(term, Bind):
            return _written_out(term, place)
    return term.map(lambda arg: _written_out(arg, place))


def _is_void(claim: Claim) -> bool:
    """Do the assumptions fail at this size, or is a side undefined?"""
    plain = Facts(Scope())
    conditions = (*claim.scope.facts(), *domain(claim.left), *domain(claim.right))
    closed = (c for c in conditions if not free_symbols(c))
    if any(plain.follows(apply("not", condition)) for condition in closed):
        return True
    return Facts(claim.scope, claim.left, claim.right).impossible()
