"""Sums, products, extremes, integrals and limits: their ranges, and the method for each."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from flint import fmpq

from symbolic.numeric import matrices, reals
from symbolic.numeric.comparison import compare
from symbolic.numeric.effort import cost
from symbolic.numeric.matrices import Value, real
from symbolic.numeric.outcomes import Imprecise, TooMuchWork, Truth, Uncomputable, Undefined
from symbolic.numeric.reals import NOUGHT, UNIT, Real, is_infinite
from symbolic.terms import INFINITY, ONE, ZERO, Apply, Bind, Term, limits, occurs, stem
from symbolic.terms.operations import CHANCE, LIMITS

if TYPE_CHECKING:
    from symbolic.numeric.evaluator import Evaluator

_WHOLE_SETS = {
    "integers": (-INFINITY, INFINITY),
    "naturals": (ONE, INFINITY),
    "naturals0": (ZERO, INFINITY),
}
_REAL_SETS = {
    "reals": (-INFINITY, INFINITY),
    "positives": (ZERO, INFINITY),
    "nonnegatives": (ZERO, INFINITY),
}
_INTERVALS = ("open", "closed", "left_open", "right_open")
_LONG = 300  # inside a limit, a sum with more terms than this is estimated
_SHIFTING = CHANCE | {"ones"}  # under these a term can take several values at one binding


class Loop(NamedTuple):
    """A finite sum under way, and the sums inside it that are the same in each of its terms."""

    bound: dict[Hashable, Value]
    variable: Term
    constants: dict[Term, Value]


def value(evaluator: Evaluator, term: Bind) -> Value:
    loop = evaluator.loop
    if loop is None or loop.bound is not evaluator.bound or occurs(loop.variable, term):
        return _value(evaluator, term)
    if term not in loop.constants:
        loop.constants[term] = _value(evaluator, term)
    return loop.constants[term]


def _value(evaluator: Evaluator, term: Bind) -> Value:
    if term.op == "at":
        return evaluator.value_at(term.body, {term.variable: evaluator.value(term.limits[0])})
    ends = term.limits if term.op in LIMITS else _range(evaluator, term)
    if term.op in LIMITS or term.op == "integral":
        return _by_analysis(evaluator, term, ends)
    if len(ends) == 1:
        return _combined(evaluator, term, _members(evaluator, ends[0]))
    low, high = map(evaluator.real, ends)
    endless = is_infinite(low) or is_infinite(high)
    for end in low, high:
        if not is_infinite(end) and reals.whole(end) is None:
            raise Undefined("a limit of a sum or product is not a whole number")
    if high < low - 1:
        raise Undefined("the upper limit of a sum or product is below the lower")
    if endless or (evaluator.in_limit and high - low > _LONG):
        return _by_analysis(evaluator, term, ends)
    if high - low >= limits.SUMMANDS:
        raise TooMuchWork(f"a sum or product has more than {limits.SUMMANDS:,} terms")
    first, last = reals.whole(low) or 0, reals.whole(high) or 0
    return _combined(evaluator, term, [fmpq(k) for k in range(first, last + 1)])


def _by_analysis(evaluator: Evaluator, term: Bind, ends: tuple[Term, ...]) -> Real:
    from symbolic.numeric.analysis import infinite_process  # most claims never need it

    return infinite_process(evaluator, term, ends)


def _range(evaluator: Evaluator, term: Bind) -> tuple[Term, ...]:
    ends = term.limits
    if not ends or (len(ends) == 1 and not _is_set(ends[0])):
        ends = evaluator.point.span(term)
    ends = as_ends(term.op, ends)
    if term.op == "integral" and len(ends) != 2:
        raise Uncomputable("an integral's range is not an interval")
    return ends


def as_ends(op: str, written: tuple[Term, ...]) -> tuple[Term, ...]:
    """The limits of a sum or integral, with an interval or a run given by its two ends.

    >>> as_ends("sum", (Apply("naturals"),))
    (Number(1), Apply('infinity', ()))
    """
    named, spans = (_REAL_SETS, _INTERVALS) if op == "integral" else (_WHOLE_SETS, ("range",))
    match written:
        case (Apply(kind),) if kind in named:
            return named[kind]
        case (Apply(kind, args),) if kind in spans:
            return args
    return written


def _is_set(term: Term) -> bool:
    return isinstance(term, Apply) and term.op != "index"


def _members(evaluator: Evaluator, collection: Term) -> list[Value]:
    if not (isinstance(collection, Apply) and collection.op == "set"):
        raise Uncomputable("a range is not a finite set or a run of whole numbers")
    found: list[Value] = []
    for member in map(evaluator.value, collection.args):
        if not any(compare("=", member, other) is Truth.TRUE for other in found):
            found.append(member)
    return found


def _combined(evaluator: Evaluator, term: Bind, members: Sequence[Value]) -> Value:
    evaluator.work.spend(len(members) * cost(term.body))
    values = []
    with evaluator.binding({}):
        key = evaluator.key(term.variable)
        if _SHIFTING.isdisjoint(term.body.operations):
            evaluator.loop = Loop(evaluator.bound, stem(term.variable), {})
        for member in members:
            evaluator.bound[key] = member
            values.append(evaluator.walk(term.body))
    if term.op in ("sum", "product"):
        total, join = (NOUGHT, matrices.add) if term.op == "sum" else (UNIT, matrices.multiply)
        result: Value = total
        for part in values:
            result = join(result, part)
            result = reals.compact(result) if isinstance(result, fmpq) else result
        return result
    if not values:
        raise Undefined("an extreme is taken over nothing")
    best = (reals.greatest if "max" in term.op else reals.least)(*map(real, values))
    if not term.op.startswith("arg"):
        return best
    rivals = [m for m, v in zip(members, values, strict=True) if compare("=", v, best).value]
    if len(rivals) > 1:
        raise Imprecise("an extreme is reached at more than one place")
    return rivals[0]
