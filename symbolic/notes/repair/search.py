"""The smallest edit that makes a false claim hold.

A slip of the pen changes one sign, number, exponent, factor or letter. So if one such change turns
a failing link into an identity, the link is almost surely a slip, and the change is its cure.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from symbolic.notation import latex
from symbolic.notes.checks.probe import Probe
from symbolic.notes.repair.edits import EDITS, TOP, Material
from symbolic.proof import Effort, Status, decide
from symbolic.terms import Bind, Claim, Number, Term, UnsatisfiableError, limits, op_of
from symbolic.terms.operations import MIRRORED, ORDERS


class Repair(NamedTuple):
    claim: Claim  # with the edit made
    kind: str  # a key of edits.EDITS, or "relation"
    old: Term
    new: Term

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


def edited(claim: Claim, *known: Term, first: str = "") -> Iterator[Repair]:
    """Each claim one edit away: likelier kinds of slip first, and the right side first.

    `known` are values of the left side, from which the right side may borrow too. Edits of the
    kind `first` come before all others.
    """
    if claim.relation in ORDERS:
        mirrored = claim._replace(relation=MIRRORED[claim.relation])
        yield Repair(mirrored, "relation", claim.condition, mirrored.condition)
    seen = {(claim.left, claim.right)}
    sides = (
        (claim.right, Material(claim.right, claim.left, *known)),
        (claim.left, Material(claim.left, claim.right)),
    )
    for kind, edit in sorted(EDITS.items(), key=lambda item: item[0] != first):
        for is_left, (side, material) in enumerate(sides):
            for old, new, whole in _changes(side, edit, material):
                result = claim._replace(left=whole) if is_left else claim._replace(right=whole)
                if (result.left, result.right) not in seen:
                    seen.add((result.left, result.right))
                    yield Repair(result, kind, old, new)


def _survives(candidate: Repair) -> bool:
    """It must hold at typical points, not only at the odd one where it is still defined."""
    claim = candidate.claim
    if Probe.suits(claim) and Probe(claim).verdict.status != Status.AGREES:
        return False
    try:
        return decide(claim, Effort.SEARCH).status in (Status.AGREES, Status.PROVED)
    except UnsatisfiableError:
        return False


_Edit = Callable[[Term, Term, Material], Iterator[Term]]


def _changes(side: Term, edit: _Edit, material: Material) -> Iterator[tuple[Term, Term, Term]]:
    """Each edit in one place, then each made wherever the same part recurs."""
    made: dict[tuple[Term, Term], int] = {}
    for old, new, whole in _in_one_place(side, TOP, edit, material):
        made[old, new] = made.get((old, new), 0) + 1
        yield old, new, whole
    for (old, new), count in made.items():
        if count > 1:
            yield old, new, _replaced(side, old, new)


def _in_one_place(
    term: Term, parent: Term, edit: _Edit, material: Material
) -> Iterator[tuple[Term, Term, Term]]:
    for new in edit(term, parent, material):
        yield term, new, new
    if material.is_copied(term):
        return
    # In an equation that was solved, the value is likelier wrong than the name.
    for place, arg in list(enumerate(term.args))[:: -1 if op_of(term) == "=" else 1]:
        if place or not isinstance(term, Bind):
            for old, new, changed in _in_one_place(arg, term, edit, material):
                whole = term.rebuilt((*term.args[:place], changed, *term.args[place + 1 :]))
                # "Change 2 to 4" does not say which 2.
                is_vague = isinstance(old, Number) and old is arg
                yield (term, whole, whole) if is_vague else (old, new, whole)


def _replaced(term: Term, old: Term, new: Term) -> Term:
    """Unlike substitution this may capture: a stray j that becomes i falls under the sum over i."""
    if term == old:
        return new
    if isinstance(term, Bind) and term.variable == old:
        return term
    return term.map(lambda arg: _replaced(arg, old, new))
