"""The proof method for claims about vectors and matrices."""

from collections.abc import Iterator
from contextlib import suppress

from symbolic.proof.matrices import kronecker
from symbolic.proof.matrices.blocks import has_literal, written_out
from symbolic.proof.matrices.problem import Problem
from symbolic.proof.sums import sizes
from symbolic.proof.sums.ranges import ranged
from symbolic.proof.verdict import LazySteps, Proof, Step
from symbolic.terms import (
    ONE,
    ZERO,
    Bind,
    Claim,
    Scope,
    ShapeError,
    Shapes,
    Term,
    UnsupportedError,
    apply,
    has,
    is_member,
    is_op,
    log,
    rational,
    substitute,
    walk,
)
from symbolic.terms.calculus import differentiated
from symbolic.terms.domains import domain, fixed_ranges
from symbolic.terms.operations import MATRIX_OPERATIONS

_MOST_SPLITS = 3
_ONES = apply("ones")


def _applies(claim: Claim) -> bool:
    """Does the claim use a vector or a matrix?"""
    if has(MATRIX_OPERATIONS | {"tuple"}, claim.condition):
        return True
    names = (node for node in claim.condition.walk() if is_member(node) or not node.args)
    return not all(map(Shapes(claim.scope).is_scalar, names))


def prove(claim: Claim) -> Proof | None:
    r"""A proof of an equation or inequality for every size of its matrices, or None.

    >>> from symbolic.notation import read_claims
    >>> square = [r"A \in \mathbb{R}^{n \times n}", r"B \in \mathbb{R}^{n \times n}"]
    >>> prove(*read_claims("(AB)^{-1} = B^{-1} A^{-1}", assume=square)).method
    'matrix algebra'
    >>> prove(*read_claims("(AB)^{-1} = A^{-1} B^{-1}", assume=square))
    """
    with suppress(UnsupportedError, ShapeError, RecursionError):
        for form in _forms(_prepared(claim)) if _applies(claim) else ():
            if (conditions := _holds(form)) is not None:
                inverted = (c for c in domain(form.condition) if is_op(c, "!="))
                return Proof("matrix algebra", conditions, tuple(inverted), _steps(form))
    return None


def _steps(claim: Claim) -> LazySteps:
    def written() -> Iterator[Step]:
        for side in claim.left, claim.right:
            yield Step(apply("=", side, canonical(side, claim.scope)), "multiplied out")
        yield Step(claim.condition, "matrix algebra")

    return LazySteps(written)


def canonical(term: Term, scope: Scope) -> Term:
    r"""One term expanded, with its gradients and Hessians carried out.

    >>> from symbolic.notation import latex, read_terms
    >>> (term,), scope = read_terms([r"\nabla_x \|x\|^2"], assume=[r"x \in \mathbb{R}^n"])
    >>> latex(canonical(term, scope))
    '2x'
    """
    with suppress(UnsupportedError, RecursionError):
        problem = Problem(sizes.with_conventions(_prepared(Claim(term, "=", ZERO, scope))))
        return problem.algebra.canonical(problem.blocks.plain(problem.claim.left))
    return term


def _prepared(claim: Claim) -> Claim:
    shapes = Shapes(claim.scope)
    is_generic = _needs_an_inverse(claim)
    terms = (claim.condition, *(f for f in claim.scope.facts() if f.op != "=" or not is_generic))
    sides, *facts = (
        differentiated(kronecker.rewritten(_sized(term, shapes), shapes), shapes) for term in terms
    )
    if not has_literal(sides):
        shapes.common(*sides.args)
    facts += (apply("in", size, apply("naturals")) for size in _sizes(shapes) if not rational(size))
    plain = Claim(sides.args[0], claim.relation, sides.args[1], Scope(tuple(facts)))
    return ranged(plain)


def _needs_an_inverse(claim: Claim) -> bool:
    """The slope of det M brings in an inverse that the claim itself may do without.

    A proof then reaches singular M only by continuity, so no equation may confine it to them.
    """
    nodes = {*walk(claim.condition, *claim.scope.assumptions)}
    varying = walk(*(node for node in claim.condition.walk() if is_op(node, "derivative")))
    return any(
        nodes.isdisjoint((log(det), det.args[0] ** -1, apply("succ", det.args[0], 0)))
        for det in varying
        if is_op(det, "det")
    )


def _forms(claim: Claim) -> Iterator[Claim]:
    """The claim, and then with its matrices written out, if they are all small."""
    yield claim
    declared = Shapes(claim.scope).declared
    literals = {name: written_out(name, shape) for name, shape in declared.items()}
    closed = "derivative" not in claim.condition.operations

    def spelt(term: Term) -> Term:
        if isinstance(term, Bind) or is_op(term, "index"):
            return term
        return literals.get(term) or term.map(spelt)

    if literals and closed and None not in literals.values():
        yield claim._replace(left=spelt(claim.left), right=spelt(claim.right))


def _sizes(shapes: Shapes) -> list[Term]:
    return [*dict.fromkeys(n for shape in shapes.declared.values() for n in shape if n != ONE)]


def _sized(relation: Term, shapes: Shapes) -> Term:
    """A bare vector of ones gets the one declared size that fits."""
    if _ONES not in relation.walk():
        return relation
    fitting = []
    for size in _sizes(shapes):
        sized = substitute(relation, {_ONES: apply("ones", size)})
        with suppress(ShapeError):
            shapes.common(*sized.args)
            fitting.append(sized)
    return fitting[0] if len(fitting) == 1 else relation


def _holds(claim: Claim) -> sizes.Conditions | None:
    lengths = [(upper - lower + 1, 0) for lower, upper in fixed_ranges(claim.condition)]
    claim = sizes.with_conventions(claim)
    if not lengths:
        return () if _in_every_case(claim) else None
    return sizes.by_lengths(claim, lengths, _in_every_case, _holds)


def _in_every_case(claim: Claim, splits: int = _MOST_SPLITS) -> bool:
    """A coefficient that may vanish, as t in the inverse of A + tB, makes two cases."""
    problem = Problem(claim)
    if problem.holds():
        return True
    ring, doubtful = problem.ring, problem.algebra.inverses.completion.doubtful
    factors = (base for c in doubtful[:1] for base, _ in ring.facts.factors(c)[1])
    gap = next((base for base in factors if not ring.is_nonzero(base)), None)
    if not splits or gap is None or problem.algebra.has_arrays(gap):
        return False
    special = sizes.where_zero(claim, gap, ring.place)
    general = claim._replace(scope=claim.scope.assuming(apply("!=", gap, 0)))
    return special is not None and all(_in_every_case(c, splits - 1) for c in (general, special))
