r"""The ranges that an author leaves unsaid.

An open sum `\sum_i p_i` runs over the range that p has elsewhere in the claim or its assumptions,
and a free index, as in p_k, lies in that range too.
"""

from collections.abc import Iterable, Iterator

from symbolic.terms import (
    INFINITY,
    ONE,
    Apply,
    Bind,
    Call,
    Claim,
    Scope,
    Shapes,
    Symbol,
    Term,
    apply,
    free_symbols,
    has,
    has_binder,
    is_member,
    is_op,
    occurs,
    operands,
    stem,
    walk,
)
from symbolic.terms.domains import bounds

Limits = tuple[Term, ...]
Slot = tuple[Term, int, int]  # a family, how many indices it takes (a function: minus), and which
DISCRETE = ("sum", "product")


def slots(term: Term) -> Iterator[tuple[Slot, Term]]:
    """Each index or argument of the author's own families and functions, with where it stands."""
    for node in term.walk():
        if is_member(node):
            fillers = [x for arg in node.args[1:] for x in operands(arg, "given")]
            count = -len(fillers) if isinstance(node, Call) else len(fillers)
            for place, filler in enumerate(fillers):
                yield (stem(node), count, place), filler


def membership(index: Term, limits: Limits) -> Term:
    return apply("in", index, apply("range", *limits) if len(limits) == 2 else limits[0])


def limits_of(collection: Term) -> Limits:
    match collection:
        case Apply("range", ends):
            return ends
    return (collection,)


def ranged(claim: Claim) -> Claim:
    r"""The same claim with every sum given a range, and each free index assumed to lie in its own.

    >>> from symbolic.notation import read_claims
    >>> (claim,) = read_claims(r"\sum_i p_i^2 = p_k", assume=[r"\sum_{i=1}^n p_i = 1"])
    >>> ranged(claim).left.limits
    (Number(1), Symbol('n'))
    """
    has_binders = any(map(has_binder, (claim.condition, *claim.scope.assumptions)))
    if not (has_binders or has(("call", "index"), claim.condition)):
        return claim
    ranges = _Ranges(claim)
    left, right, *assumptions = map(ranges.filled, ranges.terms)
    return Claim(left, claim.relation, right, Scope((*assumptions, *ranges.memberships())))


class _Ranges:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.terms = (claim.left, claim.right, *claim.scope.assumptions)
        self.stated: dict[Slot | Term, dict[Limits, None]] = {}  # by slot, and by index letter
        self.groups: list[list[Slot | Term]] = []  # what open sums tie to one range
        for node in dict.fromkeys(walk(*self.terms)):
            if isinstance(node, Bind) and node.op in DISCRETE:
                self.note(node)
        for name, shape in Shapes(claim.scope).declared.items():
            sizes = shape[:1] if shape[1] == ONE else shape
            for place, size in enumerate(sizes if isinstance(name, Symbol) else ()):
                self.stated[name, len(sizes), place] = {(ONE, size): None}

    def note(self, binder: Bind) -> None:
        keys: list[Slot | Term] = [binder.variable, *_slots_of(binder.variable, binder.body)]
        if binder.limits:
            for key in keys:
                self.stated.setdefault(key, {})[_plain(binder)] = None
            return
        tied = [group for group in self.groups if any(key in group for key in keys)]
        self.groups = [group for group in self.groups if group not in tied]
        self.groups.append([*keys, *(key for group in tied for key in group)])

    def range_of(self, keys: list[Slot | Term]) -> Limits | None:
        """The one range stated for these keys or those tied to them, else a name for their own."""
        groups = [n for n, group in enumerate(self.groups) if any(key in group for key in keys)]
        tied = [key for n in groups for key in self.groups[n]]
        for chosen in (keys, tied):
            found = self.stated_for(key for key in chosen if isinstance(key, tuple))
            if len(found) == 1:
                return next(iter(found))
        found = found or self.stated_for(tied)
        if len(found) == 1:
            return next(iter(found))
        return (Symbol(rf"\mathcal{{I}}_{{{groups[0] + 1}}}"),) if len(groups) == 1 else None

    def stated_for(self, keys: Iterable[Slot | Term]) -> dict[Limits, None]:
        return {limits: None for key in keys for limits in self.stated.get(key, ())}

    def filled(self, term: Term) -> Term:
        whole = term.map(self.filled)
        if not isinstance(term, Bind):
            return whole
        limits = _plain(term)
        if term.op in DISCRETE and not limits:
            limits = self.range_of([term.variable, *_slots_of(term.variable, term.body)]) or ()
        return whole if limits == term.limits else whole.rebuilt((*whole.args[:2], *limits))

    def memberships(self) -> Iterator[Term]:
        sides = self.claim.condition
        for index in _free_indices(sides):
            keys: list[Slot | Term] = [*_slots_of(index, sides, free=True)]
            limits = self.range_of(keys) if keys else None
            if limits is None and not any(key in self.stated for key in keys):
                limits = self.range_beside_delta(index)
            if limits and (not self.is_placed(index) or self.is_between(index, limits)):
                yield membership(index, limits)
            elif limits and len(limits) == 2:
                yield apply("in", index, apply("integers"))

    def is_between(self, index: Term, limits: Limits) -> bool:
        stated = set(self.claim.scope.facts("<="))
        return {apply("<=", limits[0], index), apply("<=", index, limits[-1])} <= stated

    def range_beside_delta(self, index: Term) -> Limits | None:
        """A derivative by p_k may leave nothing of p but the delta of i and k."""
        found = {
            self.filled(binder).args[2:]: None
            for binder in self.claim.condition.walk()
            if isinstance(binder, Bind) and binder.op in DISCRETE
            for pair in ((binder.variable, index), (index, binder.variable))
            if binder.variable != index
            and any(occurs(apply(op, *pair), binder.body) for op in ("=", "!="))
        }
        return next(iter(found)) if len(found) == 1 else None

    def is_placed(self, index: Term) -> bool:
        """Is it a size, or do the assumptions say more of it than that it counts?"""
        if any(occurs(index, end) for found in self.stated.values() for x in found for end in x):
            return True
        for fact in (part for term in self.claim.scope.assumptions for part in bounds(term)):
            match fact:
                case Apply(">=", (_, least)) | Apply("<=", (least, _)) if least == ONE:
                    continue
                case Apply("in", (_, Apply("integers"))) | Apply("!="):
                    continue
            if stands_bare(index, fact):
                return True
        return False


def _free_indices(relation: Term) -> list[Symbol]:
    """The free names that are subscripts, or are compared within a side as in a delta."""
    used: set[Term] = set()
    for node in walk(*relation.args):
        if is_op(node, "index", "=", "!="):
            used.update(node.args[1:] if is_op(node, "index") else node.args)
    return [name for name in free_symbols(relation) if name in used]


def stands_bare(index: Term, term: Term) -> bool:
    """Is the index itself spoken of, rather than a member of a family?"""
    if isinstance(term, Bind) or is_member(term):
        return False
    return term == index or any(stands_bare(index, arg) for arg in term.args)


def _slots_of(index: Term, term: Term, free: bool = False) -> list[Slot]:
    """A free argument of a function, unlike a free subscript, may be any number."""
    if isinstance(term, Bind) and term.variable == index:
        return []
    if not any(isinstance(node, Bind) and node.variable == index for node in term.walk()):
        return [slot for slot, x in slots(term) if x == index and (slot[1] > 0 or not free)]
    return [slot for arg in term.args for slot in _slots_of(index, arg, free)]


def _plain(binder: Bind) -> Limits:
    """One spelling for each range."""
    if binder.op == "integral":
        whole = binder.limits in ((-INFINITY, INFINITY), (apply("reals"),))
        return () if whole else binder.limits
    one_set = binder.op in DISCRETE and len(binder.limits) == 1
    return limits_of(binder.limits[0]) if one_set else binder.limits
