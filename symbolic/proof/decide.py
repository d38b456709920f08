"""The one function that decides claims.

The order of work is a glance for a counterexample, the rules of proof, a wider search, SymPy, and
last a search with more digits. Each step is taken only if the cheaper ones leave the claim open.
"""

from collections.abc import Iterable

from symbolic.proof import methods
from symbolic.proof.search import (
    Search,
    doubt,
    fixed,
    misfit,
    restated,
    verdict_of,
    with_dependence,
    with_plain_densities,
    with_wider_summands,
)
from symbolic.proof.verdict import Effort, Proof, Status, Verdict, weakest
from symbolic.terms import (
    ChalkproofError,
    Claim,
    LimitError,
    Scope,
    Term,
    UnsatisfiableError,
)
from symbolic.terms.operations import NEGATED


def decide(claim: Claim, effort: Effort = Effort.FULL) -> Verdict:
    """The verdict on a claim. Raises only UnsatisfiableError, if nothing meets its assumptions.

    >>> from symbolic.terms import Symbol
    >>> x = Symbol("x")
    >>> decide(Claim((x + 1) ** 2, "=", x**2 + 2 * x + 1)).status
    <Status.PROVED: 'proved'>
    >>> print(decide(Claim((x + 1) ** 2, "=", x**2 + 1)))
    refuted: at x = 1, the left side is 4 and the right side is 2
    """
    try:
        plain = with_plain_densities(fixed(claim.unfolded()))
        verdict = restated(plain, claim, lambda part: _compared(part, effort), effort)
    except UnsatisfiableError:
        raise
    except ChalkproofError as error:
        verdict = Verdict(Status.UNCHECKED, reason=str(error))
    except Exception as error:  # one claim must not stop a whole document
        reason = f"Chalkproof failed on this claim ({type(error).__name__}: {error})"
        verdict = Verdict(Status.UNCHECKED, reason=reason)
    return verdict._replace(claim=claim)


def decide_chain(claims: Iterable[Claim], effort: Effort = Effort.FULL) -> Verdict:
    """The verdict on the weakest link, under the conditions of all the links."""
    verdicts = []
    for claim in claims:
        verdicts.append(decide(claim, effort))
        if verdicts[-1].status is Status.REFUTED:
            break
    return weakest(verdicts)


def _compared(claim: Claim, effort: Effort) -> Verdict:
    """Decides an unfolded claim whose relation compares two values."""
    if (verdict := misfit(claim)) is not None:
        return verdict
    missing = doubt(claim)
    claim = with_dependence(claim)
    search = Search(claim)
    # One typical point shows up nearly every false equation, but few false inequalities.
    wanted = (1 if effort >= Effort.RULES else 3) if claim.relation == "=" else 8
    search.glance(min(wanted, 2) if search.is_slow else wanted)
    if not search.is_over and effort >= Effort.RULES and (search.points or search.obstacles):
        if proof := methods.prove(claim):
            return _proved(claim, proof, search)
    if effort >= Effort.SEARCH:
        search.widen()
    cut_short = False
    if not search.is_over and effort is Effort.FULL and search.points:
        try:
            if proof := methods.prove_with_sympy(claim):
                return _proved(claim, proof, search)
        except LimitError:
            cut_short = True
    if effort >= Effort.SEARCH:
        search.deepen()
    if not search.is_met:
        _refuse_contradiction(claim.scope)
    verdict = verdict_of(search, effort > Effort.GLANCE)
    if verdict.status is Status.REFUTED and not search.failure:
        if (wider := with_wider_summands(claim)) != claim:
            other = _compared(wider, effort)
            if other.status is not Status.REFUTED:
                reason = "read with the terms after the sum inside it; bracket the summand"
                return other._replace(
                    status=min(other.status, Status.AGREES, key=lambda s: s.strength), reason=reason
                )
    if missing and verdict.status is Status.REFUTED:
        return Verdict(Status.UNCHECKED, reason=missing)
    if verdict.status in (Status.AGREES, Status.PROVED) and effort >= Effort.RULES:
        verdict = verdict._replace(conditions=_conditions(claim))
    if cut_short and verdict.status is Status.AGREES:
        reason = f"{verdict.reason}; a time limit cut short the search for a proof"
        verdict = verdict._replace(reason=reason, cut_short=True)
    return verdict


def _proved(claim: Claim, proof: Proof, search: Search) -> Verdict:
    if not search.is_met:
        _refuse_contradiction(claim.scope)
    conditions = dict.fromkeys((*proof.conditions, *_conditions(claim)))
    return Verdict(Status.PROVED, proof.method, conditions=tuple(conditions))


def _conditions(claim: Claim) -> tuple[Term, ...]:
    from symbolic.proof.scalar import conditions

    return conditions(claim)


def _refuse_contradiction(scope: Scope) -> None:
    """Finding no point shows nothing, but a proof that one assumption fails under the others does."""
    from symbolic.proof.scalar import Facts

    facts = list(scope.facts())
    impossible = Facts(scope).impossible()
    for fact in facts:
        if not impossible and fact.op in NEGATED:
            others = Scope(tuple(other for other in facts if other is not fact))
            impossible = bool(
                methods.prove(Claim(fact.args[0], NEGATED[fact.op], fact.args[1], others))
            )
    if impossible:
        raise UnsatisfiableError("nothing satisfies the assumptions")
