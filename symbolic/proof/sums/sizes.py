"""A proof for every size: once for long ranges, and apart for each range that is too short.

Dividing by n, or splitting off a last term, needs the range to have members.
"""

from collections.abc import Callable, Sequence
from math import ceil

from symbolic.normal import Facts
from symbolic.proof.sums import ends
from symbolic.proof.sums.place import Place
from symbolic.proof.sums.ranges import stands_bare
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Bind,
    Claim,
    Scope,
    Symbol,
    Term,
    apply,
    free_symbols,
    is_op,
    rational,
    substitute,
)
from symbolic.terms.domains import bounds, fixed_ranges

Conditions = tuple[Term, ...]
Length = tuple[Term, int]  # of a range, and the least that it could be


def with_conventions(claim: Claim) -> Claim:
    """The limits of a sum are whole numbers, and the upper is at least the lower less one."""
    stated = {bound for fact in claim.scope.assumptions for bound in bounds(fact)}
    found: dict[Term, None] = {}
    for lower, upper in fixed_ranges(claim.condition):
        whole = (apply("in", end, apply("integers")) for end in (lower, upper) if free_symbols(end))
        found.update(dict.fromkeys(whole))
        if apply(">=", upper, lower) not in stated:
            found[apply("<=", lower - 1, upper)] = None
    return claim._replace(scope=claim.scope.assuming(*(c for c in found if c not in stated)))


def by_lengths(
    claim: Claim,
    lengths: Sequence[Length],
    when_long: Callable[[Claim], bool],
    when_short: Callable[[Claim], Conditions | None],
) -> Conditions | None:
    """Where the claim holds, if it does so when every length is positive and at each shorter one.

    If nothing is assumed of n and only the empty sum fails, the condition is that n >= 1.
    """
    place = Place(Facts(claim.scope))
    floors = ((place.expander.expanded(n), _floor(n, least, place)) for n, least in lengths)
    doubtful = [(length, least) for length, least in dict.fromkeys(floors) if least < 1]
    scope = claim.scope.assuming(*(apply(">=", length, 1) for length, _ in doubtful))
    if not when_long(claim._replace(scope=scope)):
        return None
    conditions: list[Term] = []
    for length, least in doubtful:
        for size in range(least, 1):
            short = where_zero(claim, length - size, place)
            needed = short and (() if _is_void(short, place) else when_short(short))
            if needed is not None:
                conditions += needed
            elif size == 0 and _is_unconstrained(length, claim):
                conditions.append(apply(">=", length, 1))
            elif not place.facts.nonzero(length - size):
                return None
    return tuple(dict.fromkeys(conditions))


def _is_unconstrained(length: Term, claim: Claim) -> bool:
    conventions = (apply("in", length, apply("integers")), apply("<=", ONE - 1, length))
    said = (fact for fact in claim.scope.facts() if stands_bare(length, fact))
    return isinstance(length, Symbol) and tuple(said) == conventions


def _floor(length: Term, least: int, place: Place) -> int:
    known = place.least(length)
    return least if known is None else max(least, ceil(known))


def where_zero(claim: Claim, gap: Term, place: Place) -> Claim | None:
    """The claim in the case that `gap` is zero, if that fixes one of its names."""
    for name in free_symbols(gap):
        start, slope = place.expander.line(gap, name) or (ZERO, 0)
        if abs(slope) == 1:
            value: dict[Term, Term] = {name: place.expander.expanded(-slope * start)}
            left, right, *assumptions = (
                _written_out(substitute(term, value), place)
                for term in (claim.left, claim.right, *claim.scope.assumptions)
            )
            return Claim(left, claim.relation, right, Scope(tuple(assumptions)))
    return None


def _written_out(term: Term, place: Place) -> Term:
    if isinstance(term, Bind) and (terms := ends.written_out(term, place)):
        return _written_out(terms, place)
    return term.map(lambda arg: _written_out(arg, place))


def _is_void(claim: Claim, place: Place) -> bool:
    """Do the assumptions fail at this size, or is a side undefined?"""
    return _is_undefined(claim.condition, place) or Facts(claim.scope).impossible()


def _is_undefined(term: Term, place: Place) -> bool:
    """Does it divide by zero, or take a logarithm of zero that no factor could excuse?"""

    def is_zero(part: Term) -> bool:
        return not _is_undefined(part, place) and not place.expander.of(part)

    match term:
        case Bind() | Apply("cases"):
            return False
        case Apply("div", (_, part)) | Apply("log", (part,)) if is_zero(part):
            return True
        case Apply("pow", (base, power)) if (rational(power) or 0) < 0 and is_zero(base):
            return True
        case Apply("mul", factors) if any(map(is_zero, factors)):
            return any(_is_undefined(x, place) for x in factors if not is_op(x, "log"))
    return any(_is_undefined(arg, place) for arg in term.args)
