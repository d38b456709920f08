"""Whether an equation or inequality holds at a point, which may be an irrational root."""

from symbolic.numeric import Evaluator, Point, Truth, Uncomputable, Undefined, Value, compare
from symbolic.teach.marking.expressions import is_rounded, rounds_to
from symbolic.terms import Apply, Term, is_name
from symbolic.terms.operations import MIRRORED


def is_approximate(condition: Term) -> bool:
    """x = 1.41 is, but 2x = 1.41 is an exact equation."""
    match condition:
        case Apply("=", (left, right)):
            return is_name(left) and is_rounded(right)
    return isinstance(condition, Apply) and condition.op == "approx"


def holds(condition: Term, point: dict[Term, Value]) -> bool | None:
    """False where a side is undefined; None if we cannot tell. Call it inside `precision`."""
    match condition:
        case Apply("and" | "or" as op, parts):
            answers = [holds(part, point) for part in parts]
            decisive = op == "or"
            return decisive if decisive in answers else None if None in answers else not decisive
        case Apply(_, (left, right)) if is_approximate(condition):
            return holds(rounds_to(left, right), point)
    evaluator = Evaluator(Point(point))
    try:
        if isinstance(condition, Apply) and condition.op in MIRRORED:
            left_value, right_value = map(evaluator.value, condition.args)
            truth = compare(condition.op, left_value, right_value)
            # Balls that still overlap at this precision hold the same number.
            return (
                condition.op in ("=", "<=", ">=") if truth is Truth.UNKNOWN else truth is Truth.TRUE
            )
        truth = evaluator.truth(condition)
    except Undefined:
        return False
    except Uncomputable:
        return None
    return None if truth is Truth.UNKNOWN else truth is Truth.TRUE
