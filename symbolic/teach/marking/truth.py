"""Whether an equation or inequality holds at a point, which may be an irrational root."""

from symbolic.numeric import (
    Evaluator,
    Point,
    Truth,
    Uncomputable,
    Undefined,
    Value,
    Work,
    ball,
    compare,
)
from symbolic.numeric.effort import cost
from symbolic.numeric.reals import Real
from symbolic.teach.marking.expressions import is_rounded, rounds_to
from symbolic.terms import Apply, Term, is_name
from symbolic.terms.operations import MIRRORED

Values = dict[Term, Value]


def evaluator_at(point: Values, term: Term, work: Work) -> Evaluator:
    """An evaluator, once `work` has paid for evaluating `term`."""
    work.spend(cost(term))
    return Evaluator(Point(point), work=work)


def is_approximate(condition: Term) -> bool:
    """x = 1.41 is, but 2x = 1.41 is an exact equation."""
    match condition:
        case Apply("=", (left, right)):
            return is_name(left) and is_rounded(right)
    return isinstance(condition, Apply) and condition.op == "approx"


def is_sharp(value: Real) -> bool:
    """Is it finite and known to a few digits, as the sine of a vast number is not?"""
    return ball(value).is_finite() and ball(value).rad() < (1 + abs(ball(value).mid())) / 10**6


def holds(condition: Term, point: Values, work: Work) -> bool | None:
    """False where a side is undefined; None if we cannot tell. Call it inside `precision`."""
    match condition:
        case Apply("and" | "or" as op, parts):
            answers = [holds(part, point, work) for part in parts]
            decisive = op == "or"
            return decisive if decisive in answers else None if None in answers else not decisive
        case Apply(_, (left, right)) if is_approximate(condition):
            return holds(rounds_to(left, right), point, work)
    try:
        evaluator = evaluator_at(point, condition, work)
        if isinstance(condition, Apply) and condition.op in MIRRORED:
            left_value, right_value = map(evaluator.value, condition.args)
            truth = compare(condition.op, left_value, right_value)
            if truth is not Truth.UNKNOWN:
                return truth is Truth.TRUE
            # Sharp balls that still overlap at this precision hold the same number.
            sharp = all(is_sharp(v) for v in (left_value, right_value) if isinstance(v, Real))
            return condition.op in ("=", "<=", ">=") if sharp else None
        truth = evaluator.truth(condition)
    except Undefined:
        return False
    except Uncomputable:
        return None
    return None if truth is Truth.UNKNOWN else truth is Truth.TRUE
