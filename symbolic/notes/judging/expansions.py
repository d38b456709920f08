r"""The first terms of a series about zero, written with \approx, dots or an O(..) after them.

Such a polynomial may be a fit, or hold about another point. So it is refuted only if one sign or
number makes it the series.
"""

from itertools import islice

from symbolic.notation.reader.monomials import remainder
from symbolic.notes.checks.relations import decided
from symbolic.notes.finding import Role
from symbolic.notes.judging.assertion import Assertion
from symbolic.notes.judging.decision import Hearing
from symbolic.notes.judging.explanation import Cause, Explanation, shown
from symbolic.notes.judging.innocence import deliberate
from symbolic.notes.judging.outcome import Outcome
from symbolic.notes.judging.telltales import of_kind
from symbolic.notes.judging.trial import Trial
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.readings.views import is_opaque
from symbolic.notes.repair import edited
from symbolic.proof import Effort, Status, Verdict, holds
from symbolic.terms import ZERO, Claim, Scope, Term, add, apply, has, op_of, operands
from symbolic.terms.operations import LANDAU
from symbolic.terms.rounding import decimals

_SLIPS = ("sign", "number", "factor")
_MOST_EDITS = 60


def as_expansion(trial: Trial) -> Outcome | Hearing | None:
    """The outcome if the right side is the start of the left side's series, or is near to it."""
    link = trial.link
    left, terms = link.left, operands(link.right, "add")
    kept = [term for term in terms if op_of(term) not in LANDAU]
    is_cut = link.relation == "approx" or (link.relation == "=" and len(kept) < len(terms))
    if not is_cut or (rest := remainder(kept)) is None or names(left) != names(rest):
        return None
    if trial.is_formal or not left.args or has(LANDAU, left) or any(map(is_opaque, left.walk())):
        return None
    near_zero = Scope((apply("to", *names(rest), ZERO),))

    def tested(series: Term) -> Verdict:
        return decided(Claim(left, "=", series + rest, near_zero), Effort.SEARCH)

    verdict = tested(add(*kept))
    if holds(verdict):
        # An O(..) says how far the terms are right, which is more than was tested here.
        return Outcome(Role.CLAIM, verdict) if link.relation == "approx" else None
    if verdict.status != Status.REFUTED or decimals(*kept):
        return None
    for edit in islice(edited(Claim(left, link.relation, link.right), kinds=_SLIPS), _MOST_EDITS):
        parts = operands(edit.claim.right, "add")
        keeps_ends = parts[0] == terms[0] and parts[len(kept) :] == terms[len(kept) :]
        if edit.claim.left == left and keeps_ends and holds(tested(add(*parts[: len(kept)]))):
            wrong = Outcome(Role.CLAIM, verdict._replace(reason=""), repair=edit)
            slip = Explanation(Cause.SLIP, of_kind(edit.kind), wrong)
            rivals = Explanation(Cause.APART, shown(series=True)), deliberate(link), slip
            return Hearing(
                Assertion(trial, "these are not the first terms of its series", ()), rivals
            )
    return None
