"""When a side that diverges at a point, or has no limit or derivative there, refutes a claim.

A range that is stated is taken at its word. Where nothing is said of a name, the claim is about the
values at which the side converges, unless convergence is what it claims.
"""

from flint import fmpq

from symbolic.numeric import Divergent, Real, Value
from symbolic.numeric.outcomes import NoDerivative, NoLimit
from symbolic.numeric.reals import is_infinite
from symbolic.proof.search.trial import Trial, is_moderate
from symbolic.terms import Bind, Scope, Symbol, Term, free_symbols, has, has_chance
from symbolic.terms.operations import ORDERS

_RANGES = ORDERS | {"!=", "in", "or", "not"}


def stated_names(scope: Scope) -> set[Symbol]:
    """The names for which a range is assumed."""
    ranges = (fact for fact in scope.facts() if fact.op in _RANGES and not has(["arrays"], fact))
    return set(free_symbols(*ranges))


def may_be_infinite(term: Term) -> bool:
    """Has it a mean, an integral, a limit, or a sum or an extreme that may not be a finite one?"""
    binders = (node for node in term.walk() if isinstance(node, Bind) and node.op != "at")
    return has_chance(term) or any(
        node.op == "integral" or len(node.limits) != 2 or has(["infinity"], *node.limits)
        for node in binders
    )


def is_refuting(trial: Trial, convergent: list[Trial], scope: Scope) -> bool:
    """`convergent` are the trials so far at which both sides had a value."""
    cells = trial.sample.cells
    if len(trial.errors) != 1 or trial.sample.formulas or not all(map(_is_plain, cells.values())):
        return False
    stated = stated_names(scope)
    others = {cell: value for cell, value in cells.items() if cell[0] not in stated}
    match trial.errors[0]:
        case NoLimit():
            return True
        case NoDerivative():
            return not others
        case Divergent():
            is_claimed = any(isinstance(side, Real) and is_infinite(side) for side in trial.sides)
            alike = (t for t in convergent if others.items() <= t.sample.cells.items())
            return is_claimed or any(not others or is_generic(each) for each in alike)
    return False


def is_generic(trial: Trial) -> bool:
    """Is no real number of it whole? At 0 or 2 a series may end, whatever its other names are."""
    regions, values = trial.sample.regions, trial.sample.drawn
    return all(regions[c].whole or (isinstance(x, fmpq) and x.q > 1) for c, x in values.items())


def _is_plain(value: Value) -> bool:
    """At other values divergence is hard to judge: k^(-1/1000) seems never to die away."""
    if isinstance(value, fmpq):
        return value.q < 256 and abs(value) < 10**4
    return not isinstance(value, Real) or is_moderate(value)
