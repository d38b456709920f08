"""Constants, and functions on a bounded box, by balls that hold every value.

A box on which the ball is not wholly positive is halved along its widest side.
"""

from flint import arb, fmpq

from symbolic.normal import budgets
from symbolic.numeric import Evaluator, Imprecise, Point, Real, Truth, Work, exact, precision
from symbolic.proof.inequalities.goal import Goal
from symbolic.terms import ChalkproofError, Term, free_symbols, has_binder

_Box = dict[Term, tuple[fmpq, fmpq]]

_BITS = (128, 1024, 8192)
_MOST_BOXES = 600
_MOST_VARIABLES = 3


def by_constants(goal: Goal) -> bool:
    if free_symbols(goal.term):
        return False
    if has_binder(goal.term):  # a series or an integral is slow, and its parts are no easier
        goal.facts.kin.work += budgets.INEQUALITY // 4
    for bits in _BITS:
        with precision(bits):
            if (truth := _truth(goal, {}, Work())) is not Truth.UNKNOWN:
                return truth is Truth.TRUE
    return False


def by_subdivision(goal: Goal) -> bool:
    if not 0 < len(free_symbols(goal.term)) <= _MOST_VARIABLES:
        return False
    goal = goal.in_variables()
    whole: _Box = {}
    for name in free_symbols(goal.term):
        low, high, _, _ = goal.facts.span(name)
        if isinstance(low, float) or isinstance(high, float):
            return False
        whole[name] = exact(low), exact(high)
    with precision(_BITS[0]):
        return bool(whole) and _covers(goal, whole)


def _covers(goal: Goal, whole: _Box) -> bool:
    waiting, work = [(whole, 0)], Work()
    for _ in range(_MOST_BOXES):
        if not waiting:
            return True
        box, halvings = waiting.pop()
        truth = _truth(goal, {x: arb(a).union(arb(b)) for x, (a, b) in box.items()}, work)
        if truth is Truth.FALSE or halvings > 14 * len(box):
            return False
        if truth is Truth.UNKNOWN:
            name = max(box, key=lambda x: box[x][1] - box[x][0])
            low, high = box[name]
            middle = (low + high) / 2
            waiting += [
                (box | {name: half}, halvings + 1) for half in ((middle, high), (low, middle))
            ]
    return False


def _truth(goal: Goal, values: dict[Term, Real], work: Work) -> Truth:
    """UNKNOWN if more digits or a smaller box may tell; FALSE if nothing will."""
    evaluator = Evaluator(Point(values), work=work)
    try:
        truth = evaluator.truth(goal.condition)
    except Imprecise:
        return Truth.UNKNOWN
    except ChalkproofError:
        return Truth.FALSE
    return truth if evaluator.certified else Truth.FALSE
