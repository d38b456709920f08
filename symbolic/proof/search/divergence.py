"""When a side that diverges at a point, or has no limit or derivative there, refutes a claim.

A range that is stated is taken at its word. Where nothing is said of a name, the claim is about the
values at which the side converges, unless convergence is what it claims.
"""

from flint import fmpq

from symbolic.numeric import Divergent, Real, Value
from symbolic.numeric.outcomes import NoDerivative, NoLimit
from symbolic.numeric.reals import is_infinite
from symbolic.proof.search.trial import Trial, is_moderate
from symbolic.terms import Scope, Symbol, free_symbols, has
from symbolic.terms.operations import ORDERS

_RANGES = ORDERS | {"!=", "in", "or", "not"}


def stated_names(scope: Scope) -> set[Symbol]:
    """The names for which a range is assumed."""
    ranges = (fact for fact in scope.facts() if fact.op in _RANGES and not has(["arrays"], fact))
    return set(free_symbols(*ranges))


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
            return is_claimed or any(others.items() <= t.sample.cells.items() for t in convergent)
    return False


def _is_plain(value: Value) -> bool:
    """At other values divergence is hard to judge: k^(-1/1000) seems never to die away."""
    if isinstance(value, fmpq):
        return value.q < 256 and abs(value) < 10**4
    return not isinstance(value, Real) or is_moderate(value)
