r"""The first terms of a series about zero, written with \approx, dots or an O(..) after them.

Such a polynomial may be a fit, or hold about another point. So it is refuted only if one sign or
number makes it the series.
"""

from itertools import islice

from symbolic.notation.reader.monomials import remainder
from symbolic.notes.checks.relations import decided
from symbolic.notes.finding import Role
from symbolic.notes.judging.outcome import Outcome
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.prose.cues import Cue
from symbolic.notes.readings.views import is_opaque
from symbolic.notes.repair import edited
from symbolic.proof import Effort, Status, Verdict, holds
from symbolic.terms import ZERO, Claim, Scope, Term, add, apply, has, op_of, operands
from symbolic.terms.operations import LANDAU
from symbolic.terms.rounding import decimals

_SLIPS = ("sign", "number", "factor")
_MOST_EDITS = 60


def as_expansion(link: Link) -> Outcome | None:
    """The outcome if the right side is offered as the start of the left side's series."""
    left, terms = link.left, operands(link.right, "add")
    shown = [term for term in terms if op_of(term) not in LANDAU]
    is_cut = link.relation == "approx" or (link.relation == "=" and len(shown) < len(terms))
    if not is_cut or (rest := remainder(shown)) is None or names(left) != names(rest):
        return None
    if not left.args or has(LANDAU, left) or any(map(is_opaque, left.walk())):
        return None
    near_zero = Scope((apply("to", *names(rest), ZERO),))

    def tested(series: Term) -> Verdict:
        return decided(Claim(left, "=", series + rest, near_zero), Effort.SEARCH)

    verdict = tested(add(*shown))
    if holds(verdict):
        # An O(..) says how far the terms are right, which is more than was tested here.
        return Outcome(Role.CLAIM, verdict) if link.relation == "approx" else None
    if verdict.status != Status.REFUTED or decimals(*shown) or Cue.DENIES in link.passage.cue:
        return None
    for found in islice(edited(Claim(left, link.relation, link.right)), _MOST_EDITS):
        parts = operands(found.claim.right, "add")
        is_slip = found.kind in _SLIPS and found.claim.left == left and parts[0] == terms[0]
        keeps_remainder = parts[len(shown) :] == terms[len(shown) :]
        if is_slip and keeps_remainder and holds(tested(add(*parts[: len(shown)]))):
            reason = "these are not the first terms of its series"
            return Outcome(Role.CLAIM, verdict._replace(reason=reason), repair=found)
    return None
