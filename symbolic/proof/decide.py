"""The one function that decides claims.

The order of work is a glance for a counterexample, the rules of proof, a wider search, SymPy, and
last a search with more digits. Each step is taken only if the cheaper ones leave the claim open. A
proof counts only once it has passed the audit.
"""

from collections.abc import Callable

from symbolic.proof import methods
from symbolic.proof.audit import objection
from symbolic.proof.relations import restated, with_choices
from symbolic.proof.relations.complex import part_by_part
from symbolic.proof.search import Search, readings, unknowns, verdict_of
from symbolic.proof.verdict import Effort, Status, Verdict, holds, noting
from symbolic.terms import Apply, Claim, LimitError, Scope, UnsatisfiableError, has
from symbolic.terms.complex import COMPLEX_OPERATIONS
from symbolic.terms.errors import explained, note_fault
from symbolic.terms.operations import JUMPS, NEGATED

_KINKS = JUMPS | {"abs", "max", "min", "arcsin", "arccos"}


def decide(claim: Claim, effort: Effort = Effort.FULL) -> Verdict:
    """The verdict on a claim whose scope declares its arrays; `decide_written` works them out.

    Raises only UnsatisfiableError, if nothing meets the assumptions.

    >>> from symbolic.terms import Symbol
    >>> x = Symbol("x")
    >>> decide(Claim((x + 1) ** 2, "=", x**2 + 2 * x + 1)).status
    <Status.PROVED: 'proved'>
    >>> print(decide(Claim((x + 1) ** 2, "=", x**2 + 1)))
    refuted: at x = 1, the left side is 4 and the right side is 2
    """
    return guarded(lambda: decide_unfolded(claim.unfolded(), claim, effort))._replace(claim=claim)


def decide_unfolded(claim: Claim, written: Claim, effort: Effort) -> Verdict:
    """The same for a claim that is `written` with its definitions put in."""

    def decided(part: Claim) -> Verdict:
        plain = readings.fixed(with_choices(part))
        return restated(plain, written, lambda comparison: _compared(comparison, effort), effort)

    is_complex = has(COMPLEX_OPERATIONS, claim.left, claim.right, *claim.scope.assumptions)
    verdict = guarded(lambda: part_by_part(claim, decided) if is_complex else decided(claim))
    return verdict._replace(claim=written)


def guarded(deciding: Callable[[], Verdict]) -> Verdict:
    """Its verdict, or `unchecked` with the cause: one claim must not stop a whole document."""
    try:
        return deciding()
    except UnsatisfiableError:
        raise
    except Exception as error:
        return Verdict(Status.UNCHECKED, reason=explained(error))


def _compared(claim: Claim, effort: Effort) -> Verdict:
    """Decides an unfolded claim whose relation compares two values."""
    if (verdict := unknowns.misfit(claim)) is not None:
        return verdict
    has_derivative = has(["derivative"], claim.left, claim.right)
    search = Search(readings.with_dependence(claim) if has_derivative else claim)
    verdict = _in_order(search, effort)
    if has_derivative and (formulas := readings.formulas(search.claim)):
        names = " and ".join(name.name for formula in formulas for name in formula.args[0].free)
        if holds(verdict):
            verdict = noting(f"with {names} held fixed in the derivative", verdict)
        elif holds(total := _compared(readings.put_in(claim, formulas), effort)):
            return noting(f"with {names} put in before differentiating", total)
    if not holds(verdict):
        return _reread(claim, verdict, search, effort)
    if effort < Effort.RULES:
        return _audited(verdict, search.claim)
    from symbolic.proof.provisos import with_conditions

    return _audited(with_conditions(verdict, claim), search.claim)


def _audited(verdict: Verdict, claim: Claim) -> Verdict:
    """A proof that the audit objects to is withdrawn."""
    if verdict.status is not Status.PROVED:
        return verdict
    if not (verdict.proof or has(["derivative"], claim.condition)):
        return verdict  # it was plain arithmetic, which the audit would only repeat
    premises = verdict.proof.premises if verdict.proof else ()
    if not (trial := objection(claim, premises, verdict.conditions)):
        return verdict
    note_fault(reason := f"the audit withdrew a proof by {verdict.method}; please report this")
    if trial.certified:
        return Verdict(Status.REFUTED, "counterexample", reason, trial.counterexample())
    return Verdict(Status.UNCHECKED, reason=f"{trial.counterexample()}; {reason}")


def _reread(claim: Claim, verdict: Verdict, search: Search, effort: Effort) -> Verdict:
    """A claim that did not hold stays so only if no other likely reading excuses it."""
    if search.failure:
        other = readings.for_every_size(claim)
        reason = "it holds if what is assumed of the last member is assumed of them all"
    else:
        other = readings.with_wider_summands(claim)
        reason = "it holds if the terms after the sum are inside it; bracket the summand"
    if other != claim and holds(_compared(other, effort)):
        return Verdict(Status.AGREES, "sampling", reason)
    return verdict


def _look_first(search: Search, may_prove: bool) -> None:
    """One typical point shows up nearly every false equation between smooth formulas."""
    sides, is_equation = (search.claim.left, search.claim.right), search.claim.relation == "="
    if is_equation and may_prove and not has(_KINKS, *sides):
        search.glance(1)
        return
    search.glance(2 if search.is_slow else 3)
    # An inequality or a jump may fail at a lone point, and is slow to prove.
    is_risky = not is_equation or (may_prove and has(JUMPS, *sides))
    if is_risky and not search.is_slow:
        search.widen(briefly=True)


def _in_order(search: Search, effort: Effort) -> Verdict:
    claim, may_prove = search.claim, effort >= Effort.RULES
    _look_first(search, may_prove)
    proof, cut_short = None, False
    if may_prove and not search.is_over and (search.points or search.obstacles):
        proof = methods.prove(claim)
    if not proof and effort >= Effort.SEARCH:
        search.glance(3)
        search.widen()
    if not proof and effort is Effort.FULL and search.points and not search.is_over:
        try:
            proof = methods.prove_with_sympy(claim)
        except LimitError:
            cut_short = True
    if not search.is_met:
        _refuse_contradiction(claim.scope)
    if proof:
        return Verdict(Status.PROVED, proof.method, conditions=proof.conditions, proof=proof)
    if effort >= Effort.SEARCH:
        search.deepen()
    if may_prove:
        search.disprove()
    verdict = verdict_of(search, simplify=effort > Effort.GLANCE)
    if cut_short and verdict.status is Status.AGREES:
        reason = f"{verdict.reason}; a time limit cut short the search for a proof"
        return verdict._replace(reason=reason, cut_short=True)
    return verdict


def _refuse_contradiction(scope: Scope) -> None:
    """Finding no point shows nothing; a proof that one assumption contradicts the rest does."""
    from symbolic.normal import Facts

    facts = list(scope.facts())

    def is_contradicted(fact: Apply) -> bool:
        others = Scope(tuple(other for other in facts if other is not fact))
        return bool(methods.prove(Claim(fact.args[0], NEGATED[fact.op], fact.args[1], others)))

    if Facts(scope).impossible() or any(is_contradicted(f) for f in facts if f.op in NEGATED):
        raise UnsatisfiableError("nothing satisfies the assumptions")
