"""What the methods ask of a term or a condition. An answer is yes only when it is certain."""

from collections.abc import Mapping, Sequence

from symbolic.normal import Facts
from symbolic.proof import Status, calculus, decide
from symbolic.proof.kinks import computed
from symbolic.proof.methods import prove
from symbolic.terms import (
    INFINITY,
    ZERO,
    Apply,
    Bind,
    ChalkproofError,
    Claim,
    Scope,
    Term,
    UnsupportedError,
    bottom_up,
    has,
    is_op,
    mentions,
    mul,
    occurs,
    op_of,
    operands,
    rational,
    sqrt,
    substitute,
)
from symbolic.terms.calculus import derivative
from symbolic.terms.domains import domain
from symbolic.terms.operations import JUMPS, LIMITS, LOGS, ORDERS
from symbolic.tidy import collect, simplify

_KINKED = JUMPS | {"abs", "max", "min", "relu", "root"}


def is_plainly_linear(term: Term, names: Sequence[Term]) -> bool:
    """As it is written, with no algebra."""
    if is_op(term, "add", "neg"):
        return all(is_plainly_linear(arg, names) for arg in term.args)
    if term in names:
        return True
    varying = [arg for arg in term.args if not set(arg.walk()).isdisjoint(names)]
    if is_op(term, "mul") and len(varying) == 1:
        return is_plainly_linear(varying[0], names)
    return not varying


def is_affine(term: Term, names: Sequence[Term], facts: Facts) -> bool:
    if is_plainly_linear(term, names):
        return True
    if not is_smooth(term, names):
        return False
    try:
        return not any(mentions(facts.tidy(derivative(term, name)), names) for name in names)
    except UnsupportedError:
        return False


def is_smooth(term: Term, names: Sequence[Term]) -> bool:
    """Is it free of kinks and jumps, and so differentiable where its derivative is defined?"""
    return not any(op_of(node) in _KINKED and mentions(node, names) for node in term.walk())


def _without_vanishing_logs(term: Term, point: Mapping[Term, Term]) -> Term:
    """0 log 0 is 0, so a product with a factor that is 0 there allows a logarithm of 0."""

    def bare(part: Term) -> Term:
        if is_op(part, "add", "neg", "mul"):
            return part.map(bare)
        return sqrt(part.args[0]) if is_op(part, *LOGS) else part  # of the same domain, with 0

    def settled(part: Term) -> Term:
        if not (is_op(part, "mul") and has(LOGS, part)):
            return part
        plain = (f for f in part.args if not has(LOGS, f) and mentions(f, point))
        if any(Facts(Scope()).value(substitute(factor, point)) == 0 for factor in plain):
            return mul(ZERO, bare(part))
        return part

    return bottom_up(term, settled)


def at(term: Term, point: Mapping[Term, Term]) -> Term:
    """The term at a point that meets `needs_at`."""

    def vanishing(part: Term) -> Term:
        return ZERO if any(rational(factor) == 0 for factor in operands(part, "mul")) else part

    return bottom_up(substitute(_without_vanishing_logs(term, point), point), vanishing)


def needs_at(term: Term, point: Mapping[Term, Term]) -> list[Term]:
    """What it takes for the term to have a value at a point.

    The domain is taken first, since that of log 0 has no letter left to put a condition on.
    """
    return [substitute(c, point) for c in domain(_without_vanishing_logs(term, point))]


def proved(condition: Term, scope: Scope, *, fully: bool = False) -> bool:
    """Do the proof methods show it, wherever both sides are defined? `fully` brings in SymPy."""
    assert isinstance(condition, Apply)
    claim = Claim(condition.args[0], condition.op, condition.args[1], scope)
    try:
        return decide(claim).status == Status.PROVED if fully else prove(claim) is not None
    except ChalkproofError:
        return False


def limit_of(limit: Bind, scope: Scope) -> Term | None:
    """By rule, or else SymPy's word for it, which has yet to be proved."""
    value = calculus.closed_form(limit, Facts(scope))
    if not has(LIMITS, value):
        return collect(value, scope) if occurs(INFINITY, value) else simplify(value, scope)
    try:
        return computed(limit, Facts(scope), seconds=1)
    except UnsupportedError:
        return None


def is_wall(condition: Term, names: Sequence[Term], facts: Facts) -> bool:
    """Is it a linear inequality, which cuts out a convex set?"""
    return is_op(condition, *ORDERS) and is_affine(
        condition.args[0] - condition.args[1], names, facts
    )
