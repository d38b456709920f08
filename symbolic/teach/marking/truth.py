"""Whether an equation or inequality holds at a point, which may be an irrational root."""

from symbolic.numeric import Evaluator, Point, Truth, Uncomputable, Undefined, Value, compare
from symbolic.teach.marking.expressions import is_rounded
from symbolic.terms import Apply, Number, Term, apply, number
from symbolic.terms.operations import MIRRORED


def holds(condition: Term, point: dict[Term, Value]) -> bool | None:
    """False where a side is undefined; None if we cannot tell. Call it inside `precision`."""
    match condition:
        case Apply("and" | "or" as op, parts):
            answers = [holds(part, point) for part in parts]
            decisive = op == "or"
            return decisive if decisive in answers else None if None in answers else not decisive
        case Apply("=" | "approx" as op, (left, right)) if op == "approx" or is_rounded(right):
            return holds(apply("<", apply("abs", left - right), _last_place(right)), point)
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


def _last_place(term: Term) -> Term:
    """One unit in the last digit written."""
    places = (len(n.look.spelling.partition(".")[2]) for n in term.walk() if isinstance(n, Number))
    return number(10) ** -max(places, default=0)
