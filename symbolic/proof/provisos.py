"""The conditions that a verdict carries: "proved where x > 0".

A proof speaks of the points where both sides are defined. Where that leaves out points at which
one side alone is defined, or the claim could fail, the verdict says so.
"""

from symbolic.normal import Facts
from symbolic.proof.reversed_ranges import with_ranges
from symbolic.proof.scalar import conditions
from symbolic.proof.search import Search, verdict_of
from symbolic.proof.search.divergence import stated_names
from symbolic.proof.verdict import Status, Verdict
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Bind,
    Claim,
    Shapes,
    Term,
    apply,
    bottom_up,
    free_symbols,
    has,
    is_op,
    op_of,
    walk,
)
from symbolic.terms.calculus import differentiated
from symbolic.terms.domains import domain
from symbolic.terms.operations import CHANCE, JUMPS, LOGS
from symbolic.terms.sorts.ranges import Ranges

_KINKS = JUMPS | {"abs", "max", "min", "relu", "sqrt", "root", "arcsin", "arccos"}


def with_conditions(verdict: Verdict, claim: Claim) -> Verdict:
    """The verdict with its conditions; but refuted, if a stated range has a kink in it."""
    kinks = _off_kinks(claim) if verdict.status is Status.PROVED else ()
    if kinks and stated_names(claim.scope):
        search = Search(claim)
        search.glance(1)
        search.widen(briefly=True)
        if search.failure:
            return verdict_of(search)
    edges = (*_skipped(claim), *kinks) if verdict.status is Status.PROVED else ()
    found = dict.fromkeys((*verdict.conditions, *_unshared(claim), *edges))
    plain = tuple(bottom_up(c, _unbracketed) for c in found)
    return with_ranges(verdict._replace(conditions=plain), claim)


def _unbracketed(node: Term) -> Term:
    return node.looking(node.look._replace(brackets=""))


def _unshared(claim: Claim) -> tuple[Term, ...]:
    """What one side needs, and the other does not, in order to be defined."""
    found = conditions(claim)
    if found and (sizes := _sizes(claim)):
        found = conditions(claim._replace(scope=claim.scope.assuming(*sizes)))
    if not (found and (shapes := Shapes(claim.scope)).declared):
        return found
    needed = (_of_matrix(condition, shapes) for condition in found)
    return tuple(condition for condition in needed if not _holds_of_matrices(condition, claim))


def _sizes(claim: Claim) -> list[Term]:
    """It goes without saying that the n of c^n is a count, if it is the size of something."""
    if has(["infinity"], claim.left, claim.right):
        return []
    sizes = Ranges((claim.left, claim.right), [*claim.scope.facts()]).sizes
    return [apply("in", n, apply("naturals" if sizes[n] else "naturals0")) for n in sizes]


def _of_matrix(condition: Term, shapes: Shapes) -> Term:
    match condition:
        case Apply("!=", (matrix, zero)) if not shapes.is_scalar(matrix):
            return apply("!=", apply("det", matrix), zero)
        case Apply(">" | ">=" as op, (matrix, zero)) if shapes.of(matrix)[1] != ONE:
            return apply("succ" if op == ">" else "succeq", matrix, zero)
    return condition


def _holds_of_matrices(condition: Term, claim: Claim) -> bool:
    from symbolic.proof import matrices

    match condition:
        case Apply(op, (left, right)) if matrices.prove(Claim(left, op, right, claim.scope)):
            return True
        case Apply("!=", (Apply("det", (matrix,)), zero)) if zero == ZERO:
            return matrices.prove(Claim(-matrix, "succ", zero, claim.scope)) is not None
    return False


def _skipped(claim: Claim) -> tuple[Term, ...]:
    """A proof skips 0 log 0 and the summand of an empty sum, though both are defined.

    By continuity a lone point loses nothing, unless the relation is strict or a side can jump.
    """
    sides = claim.left, claim.right
    may_jump = claim.relation in ("<", ">", "!=") or any(map(_jumps, walk(*sides)))
    if has(CHANCE, *sides) or not (may_jump or has(("sum", "product"), *sides)):
        return ()
    facts, found = Facts(claim.scope), list[Term]()
    for node in walk(*sides):
        match node:
            case Apply("mul", factors) if may_jump:
                logs = (x for x in factors if is_op(x, *LOGS))
                found += (apply(">", x.args[0], 0) for x in logs if free_symbols(x))
            case Bind("sum" | "product", _, _, (low, high)):
                needs = [c for c in domain(node) if may_jump or not is_op(c, "!=")]
                if not all(map(facts.evident.holds, needs)):
                    found += () if facts.follows(apply("<=", low, high)) else needs
    known = free_symbols(*sides).keys()
    return tuple(c for c in found if free_symbols(c).keys() <= known and not facts.follows(c))


def _off_kinks(claim: Claim) -> tuple[Term, ...]:
    """The rules give no derivative at a kink, so a proof says nothing of one."""
    nodes = claim.condition.walk() if has(["derivative"], claim.left, claim.right) else ()
    derivatives = [node for node in nodes if is_op(node, "derivative") and has(_KINKS, node)]
    if not derivatives or Shapes(claim.scope).declared:
        return ()
    facts, known = Facts(claim.scope, claim.left, claim.right), {*claim.condition.free}
    found = (c for node in derivatives for c in domain(differentiated(node)))
    needs = (_nonzero(c, facts) for c in found if c not in domain(claim.condition))
    return tuple(c for c in needs if {*c.free} <= known and not facts.follows(c))


def _nonzero(condition: Term, facts: Facts) -> Term:
    match condition:
        case Apply("!=", (Apply("abs", (gap,)) | gap, zero)):
            return apply("!=", facts.tidy(gap), zero)
    return condition


def _jumps(node: Term) -> bool:
    return op_of(node) in JUMPS or (is_op(node, "pow") and node.args[0] == ZERO)
