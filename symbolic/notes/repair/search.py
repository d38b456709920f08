"""The smallest edit that makes a false claim hold.

A slip of the pen changes one sign, number, exponent, factor or letter. So if one such change turns
a failing link into an identity, the link is almost surely a slip, and the change is its cure.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

from symbolic.notation import latex
from symbolic.notes.checks.probe import Probe
from symbolic.notes.repair.edits import EDITS, TOP, Material
from symbolic.proof import Effort, Status, decide
from symbolic.terms import Bind, Claim, Number, Term, UnsatisfiableError, limits, op_of
from symbolic.terms.operations import MIRRORED, ORDERS

Path = tuple[int, ...]
_COPIED_NODES = 6  # a part this large that stands on both sides was copied, not worked out


class Repair(NamedTuple):
    claim: Claim  # with the edit made
    kind: str  # a key of edits.EDITS, or "relation"
    old: Term
    new: Term
    path: Path = ()  # to `old`: its side, and then its place among each node's operands
    rank: int = 0  # how many edits came before it

    @property
    def description(self) -> str:
        if self.kind == "relation":
            return "reverse the inequality"
        if self.kind == "sign" and (self.new == -self.old or self.old == -self.new):
            shorter = min(latex(self.old), latex(self.new), key=len)
            return f"change the sign of {shorter}"
        return f"change {latex(self.old)} to {latex(self.new)}"


def repair(claim: Claim, holds: Callable[[Repair], bool] | None = None) -> Repair | None:
    """The first of `edited(claim)` that holds; by default, that survives the search.

    >>> from symbolic.notation import read_claims
    >>> repair(*read_claims("(x - 1)^2 = x^2 + 2x + 1")).description
    'change the sign of 2x'
    >>> repair(*read_claims("e^x = 7 x^3 - 5")) is None
    True
    """
    return next(filter(holds or _survives, islice(edited(claim), limits.EDITS)), None)


def edited(
    claim: Claim,
    *known: Term,
    kinds: Iterable[str] = EDITS,
    is_copied: Callable[[Term, int], bool] | None = None,
) -> Iterator[Repair]:
    """Each claim one edit away, by `kinds` of slip in turn, and on the right side first.

    `known` are values of the left side, from which the right side may borrow too. Nothing is edited
    within a large part that `is_copied` to its side, 0 or 1, from the other.
    """
    if claim.relation in ORDERS:
        mirrored = claim._replace(relation=MIRRORED[claim.relation])
        yield Repair(mirrored, "relation", claim.condition, mirrored.condition)
    sides = claim.left, claim.right
    is_copied = is_copied or (lambda part, side: part in sides[1 - side].walk())
    materials = Material(claim.left, claim.right), Material(claim.right, claim.left, *known)
    places = [list(_places(sides[side], TOP, (side,), is_copied)) for side in (0, 1)]
    seen = {sides}
    for kind, side in product(kinds, (1, 0)):
        for old, new, path, whole in _changes(sides[side], places[side], kind, materials[side]):
            result = claim._replace(right=whole) if side else claim._replace(left=whole)
            if (result.left, result.right) not in seen:
                seen.add((result.left, result.right))
                yield Repair(result, kind, old, new, path, len(seen) - 2)


def _survives(candidate: Repair) -> bool:
    """It must hold at typical points, not only at the odd one where it is still defined."""
    claim = candidate.claim
    if Probe.suits(claim) and Probe(claim).verdict.status != Status.AGREES:
        return False
    try:
        return decide(claim, Effort.SEARCH).status in (Status.AGREES, Status.PROVED)
    except UnsatisfiableError:
        return False


class _Place(NamedTuple):
    term: Term
    parent: Term
    path: Path


def _places(
    term: Term, parent: Term, path: Path, is_copied: Callable[[Term, int], bool]
) -> Iterator[_Place]:
    yield _Place(term, parent, path)
    if term.size >= _COPIED_NODES and is_copied(term, path[0]):
        return
    # In an equation that was solved, the value is likelier wrong than the name.
    for place, arg in list(enumerate(term.args))[:: -1 if op_of(term) == "=" else 1]:
        if place or not isinstance(term, Bind):
            yield from _places(arg, term, (*path, place), is_copied)


def _changes(
    side: Term, places: list[_Place], kind: str, material: Material
) -> Iterator[tuple[Term, Term, Path, Term]]:
    """Each edit in one place, then each made wherever the same part recurs."""
    made: dict[tuple[Term, Term], list[Path]] = {}
    for old, parent, path in places:
        for new in EDITS[kind](old, parent, material):
            if isinstance(old, Number) and parent is not TOP:  # "2 to 4" does not say which 2
                change = parent, put(parent, path[-1:], new), path[:-1]
            else:
                change = old, new, path
            made.setdefault(change[:2], []).append(change[2])
            yield *change, put(side, path[1:], new)
    for (old, new), paths in made.items():
        if paths[1:]:
            yield old, new, paths[0], _replaced(side, old, new)


def put(term: Term, path: Path, new: Term) -> Term:
    """`term` with `new` at the end of the path."""
    if not path:
        return new
    place, args = path[0], term.args
    return term.rebuilt((*args[:place], put(args[place], path[1:], new), *args[place + 1 :]))


def _replaced(term: Term, old: Term, new: Term) -> Term:
    """Unlike substitution this may capture: a stray j that becomes i falls under the sum over i."""
    if term == old:
        return new
    if isinstance(term, Bind) and term.variable == old:
        return term
    return term.map(lambda arg: _replaced(arg, old, new))
