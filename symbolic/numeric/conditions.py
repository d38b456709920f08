"""The truth of a condition at a point, in three-valued logic."""

from symbolic.numeric.comparison import COMPARISONS, compare, every
from symbolic.numeric.evaluation import Evaluation
from symbolic.numeric.matrices import Value, flat
from symbolic.numeric.outcomes import Imprecise, Truth, Undefined
from symbolic.numeric.reals import ball, whole
from symbolic.terms import Apply, Dummy, Term, apply
from symbolic.terms.domains import bounds

_MEMBER = Dummy("member")


def truth(evaluator: Evaluation, condition: Term) -> Truth:
    """A relation between terms that are not defined is false."""
    try:
        match condition:
            case Apply(op, (left, right)) if op in COMPARISONS:
                return compare(op, *evaluator.sized((left, right)))
            case Apply("true"):
                return Truth.TRUE
            case Apply("not", (inside,)):
                return ~truth(evaluator, inside)
            case Apply("and", parts):
                return every(truth(evaluator, part) for part in parts)
            case Apply("or", parts):
                return ~every(~truth(evaluator, part) for part in parts)
            case Apply("in", (member, Apply() as collection)):
                return _contains(evaluator, collection, evaluator.value(member))
    except Undefined:
        return Truth.FALSE
    except Imprecise:
        return Truth.UNKNOWN
    return evaluator.point.holds(condition, evaluator)


def _contains(evaluator: Evaluation, collection: Apply, value: Value) -> Truth:
    inside = [apply("in", _MEMBER, part) for part in collection.args]
    match collection.op:
        case "integers":
            return every(Truth.FALSE if whole(x) is None else Truth.TRUE for x in flat(value))
        case "reals":
            return Truth.given(all(ball(x).is_finite() for x in flat(value)), True)
        case "arrays":
            return every(_holds_of(evaluator, inside[0], entry) for entry in flat(value))
        case "set":
            meaning = apply("or", *(apply("=", _MEMBER, part) for part in collection.args))
        case "union":
            meaning = apply("or", *inside)
        case "intersection":
            meaning = apply("and", *inside)
        case "complement":
            meaning = apply("not", inside[0])
        case "difference":
            meaning = apply("and", inside[0], apply("not", inside[1]))
        case _:
            membership = apply("in", _MEMBER, collection)
            if bounds(membership) == (membership,):
                return Truth.UNKNOWN
            meaning = apply("and", *bounds(membership))
    return _holds_of(evaluator, meaning, value)


def _holds_of(evaluator: Evaluation, condition: Term, member: Value) -> Truth:
    with evaluator.binding({_MEMBER: member}):
        return truth(evaluator, condition)
