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
    imaginary,
    misfit,
    restated,
    verdict_of,
    with_dependence,
    with_wider_summands,
)
from symbolic.proof.verdict import Effort, Status, Verdict, weakest
from symbolic.terms import (
    ZERO,
    Apply,
    Bind,
    ChalkproofError,
    Claim,
    LimitError,
    Scope,
    Shapes,
    Term,
    UnsatisfiableError,
    apply,
    free_symbols,
)
from symbolic.terms.domains import domain
from symbolic.terms.operations import CHANCE, NEGATED

_JUMPS = frozenset({"floor", "ceil", "sign", "cases", "mod", "indicator"})
_KINKS = _JUMPS | {"abs", "max", "min", "arcsin", "arccos"}
_STRICT = ("<", ">", "!=")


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
        plain = fixed(claim.unfolded())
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
    operations = methods.operations_in(claim)
    search = Search(with_dependence(claim) if "derivative" in operations else claim)
    verdict = _in_order(search, effort, _KINKS.isdisjoint(operations) and claim.relation == "=")
    if verdict.status is not Status.UNCHECKED and verdict.status is not Status.REFUTED:
        conditions = _conditions(claim) if effort >= Effort.RULES else ()
        if verdict.status is Status.PROVED and not CHANCE & operations:
            conditions += _edges_left_out(claim)
        return verdict._replace(conditions=tuple(dict.fromkeys((*verdict.conditions, *conditions))))
    may_lack = not operations.isdisjoint(("call", "derivative", *CHANCE))
    if missing := (may_lack and doubt(claim)) or imaginary(claim):
        return Verdict(Status.UNCHECKED, reason=missing)
    wider = claim if search.failure else with_wider_summands(claim)
    if wider != claim and _compared(wider, effort).status in (Status.AGREES, Status.PROVED):
        reason = "it holds if the terms after the sum are inside it; bracket the summand"
        return Verdict(Status.AGREES, "sampling", reason)
    return verdict


def _in_order(search: Search, effort: Effort, is_smooth: bool) -> Verdict:
    """One typical point shows up nearly every false equation between smooth formulas."""
    may_prove = effort >= Effort.RULES
    wanted = 1 if is_smooth and may_prove else 3
    search.glance(min(wanted, 2) if search.is_slow else wanted)
    if not is_smooth and not search.is_slow and (may_prove or search.claim.relation != "="):
        search.widen(briefly=True)
    proof, cut_short = None, False
    if may_prove and not search.is_over and (search.points or search.obstacles):
        proof = methods.prove(search.claim)
    if not proof and effort >= Effort.SEARCH:
        search.glance(3)
        search.widen()
    if not proof and effort is Effort.FULL and search.points and not search.is_over:
        try:
            proof = methods.prove_with_sympy(search.claim)
        except LimitError:
            cut_short = True
    if not search.is_met:
        _refuse_contradiction(search.claim.scope)
    if proof:
        return Verdict(Status.PROVED, proof.method, conditions=proof.conditions)
    if effort >= Effort.SEARCH:
        search.deepen()
    if may_prove:
        search.disprove()
    verdict = verdict_of(search, simplify=effort > Effort.GLANCE)
    if cut_short and verdict.status is Status.AGREES:
        reason = f"{verdict.reason}; a time limit cut short the search for a proof"
        return verdict._replace(reason=reason, cut_short=True)
    return verdict


def _conditions(claim: Claim) -> tuple[Term, ...]:
    """Where one side needs more than the other in order to be defined."""
    from symbolic.proof.scalar import conditions

    found = conditions(claim)
    shapes = Shapes(claim.scope)
    if not (found and shapes.declared):
        return found
    from symbolic.proof import matrices

    needed = []
    for condition in found:
        match condition:
            case Apply("!=", (matrix, zero)) if not shapes.is_scalar(matrix):
                condition = apply("!=", apply("det", matrix), zero)
        match condition:
            case Apply(op, (left, right)) if matrices.prove(Claim(left, op, right, claim.scope)):
                continue
            case Apply("!=", (Apply("det", (matrix,)), zero)) if zero == ZERO:
                if matrices.prove(Claim(-matrix, "succ", zero, claim.scope)):
                    continue
        needed.append(condition)
    return tuple(needed)


def _edges_left_out(claim: Claim) -> tuple[Term, ...]:
    """A proof skips 0 log 0 and the summand of an empty sum, though both are defined.

    By continuity that loses nothing, unless the relation is strict or a side can jump.
    """
    if claim.relation not in _STRICT and _JUMPS.isdisjoint(claim.condition.operations):
        return ()
    from symbolic.proof.scalar import Facts

    facts, skipped = Facts(claim.scope), list[Term]()
    for node in claim.condition.walk():
        match node:
            case Apply("mul", factors):
                logs = (x for x in factors if getattr(x, "op", "") in ("log", "log_base"))
                skipped += (apply(">", x.args[0], 0) for x in logs if free_symbols(x))
            case Bind("sum" | "product", _, _, (low, high)):
                skipped += () if facts.follows(apply("<=", low, high)) else domain(node)
    known = free_symbols(claim.condition).keys()
    return tuple(c for c in skipped if free_symbols(c).keys() <= known and not facts.follows(c))


def _refuse_contradiction(scope: Scope) -> None:
    """Finding no point shows nothing; a proof that one assumption contradicts the rest does."""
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
