"""Sums, products, extremes, integrals and limits: their ranges, and the method for each."""

from collections.abc import Sequence

from flint import ctx, fmpq

from symbolic.numeric import matrices, reals
from symbolic.numeric.comparison import compare
from symbolic.numeric.effort import cost
from symbolic.numeric.evaluation import Evaluation
from symbolic.numeric.matrices import Value, real
from symbolic.numeric.outcomes import (
    Divergent,
    Imprecise,
    TooMuchWork,
    Truth,
    Uncomputable,
    Undefined,
)
from symbolic.numeric.reals import NOUGHT, UNIT, Real, is_infinite
from symbolic.terms import INFINITY, ONE, ZERO, Apply, Bind, Term, apply, free_symbols, limits, stem
from symbolic.terms.operations import LIMITS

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
_DEEP = 3  # a deeper nest is sized up before it is begun
_REMEMBERED = 4096


def value(evaluator: Evaluation, term: Bind) -> Value:
    """A mean inside a sum or an expectation is worked out once, not for each term or outcome."""
    bound, totals = evaluator.bound, evaluator.totals
    used = [bound.get(name) for name in term.free] if bound else []
    entries = {k: x for k, x in bound.items() if isinstance(k, tuple) and k[0] in term.free}
    setting = ctx.prec, evaluator.size, evaluator.goal, evaluator.in_limit
    numbers = (*used, *entries.values())
    key = term, setting, evaluator.point.outcome(term), *entries, *map(id, numbers)
    if (known := totals.get(key)) is None:
        if len(totals) > _REMEMBERED:
            totals.clear()
        try:
            # The numbers are kept with the value, so that no `id` in the key is reused.
            known = totals[key] = _value(evaluator, term), numbers
        except Divergent as error:
            error.binder = term
            raise
    return known[0]


def _value(evaluator: Evaluation, term: Bind) -> Value:
    if term.op == "at":
        return evaluator.value_at(term.body, {term.variable: evaluator.value(term.limits[0])})
    if term.op == "list":
        raise Uncomputable("a list with dots stands where one value is needed")
    ends = term.limits if term.op in LIMITS else _range(evaluator, term)
    if term.op in LIMITS or term.op == "integral":
        return _by_analysis(evaluator, term, ends)
    if len(ends) == 1:
        return _combined(evaluator, term, _members(evaluator, ends[0]))
    low, high = _whole_ends(evaluator, ends)
    if is_infinite(low) or is_infinite(high) or (evaluator.in_limit and high - low > _LONG):
        return _by_analysis(evaluator, term, ends)
    members = _run(low, high)
    if members and term.nesting > _DEEP:
        evaluator.work.afford(len(members) * _least_work(evaluator, term.body, [term.variable]))
    return _combined(evaluator, term, members)


def _least_work(evaluator: Evaluation, body: Term, outer: list[Term]) -> int:
    """Of a nest of sums that is gone through in full for each value of the outer letters."""
    is_repeated = all(stem(name) in body.free for name in outer)
    if is_repeated and isinstance(body, Bind) and body.op in ("sum", "product"):
        ends = _range(evaluator, body)
        if len(ends) == 2 and free_symbols(*ends).keys().isdisjoint(map(stem, outer)):
            low, high = _whole_ends(evaluator, ends)
            if 0 <= high - low < _LONG:
                inner = _least_work(evaluator, body.body, [*outer, body.variable])
                return reals.subscript(high - low + 1) * inner
    return 1 if body.nesting else cost(body)


def listed(evaluator: Evaluation, term: Bind) -> list[Value]:
    """The values of x_1, ..., x_n."""
    return _each(evaluator, term, _run(*_whole_ends(evaluator, term.limits)))


def _whole_ends(evaluator: Evaluation, ends: tuple[Term, ...]) -> tuple[Real, Real]:
    low, high = map(evaluator.real, ends)
    if any(not is_infinite(end) and reals.whole(end) is None for end in (low, high)):
        raise Undefined("a limit of a sum or product is not a whole number")
    if high < low - 1:
        raise Undefined("the upper limit of a sum or product is below the lower")
    return low, high


def _run(low: Real, high: Real) -> list[Value]:
    if not high - low < limits.SUMMANDS:
        raise TooMuchWork(f"a sum or product has more than {limits.SUMMANDS:,} terms")
    return [*map(fmpq, range(reals.subscript(low), reals.subscript(high) + 1))]


def _by_analysis(evaluator: Evaluation, term: Bind, ends: tuple[Term, ...]) -> Value:
    """A series of arrays is summed entry by entry."""
    from symbolic.numeric.analysis import infinite_process  # most claims never need it

    if term.op != "sum" or evaluator.shapes.is_scalar(term.body):
        return infinite_process(evaluator, term, ends)

    def entry(i: int, j: int) -> Real:
        body = apply("index", term.body, i + 1, j + 1)
        return infinite_process(evaluator, Bind("sum", term.variable, body, ends), ends)

    return matrices.filled(
        *matrices.shape(evaluator.value_at(term.body, {term.variable: UNIT})), entry
    )


def _range(evaluator: Evaluation, term: Bind) -> tuple[Term, ...]:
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


def _members(evaluator: Evaluation, collection: Term) -> list[Value]:
    if not (isinstance(collection, Apply) and collection.op == "set"):
        raise Uncomputable("a range is not a finite set or a run of whole numbers")
    found: list[Value] = []
    for member in map(evaluator.value, collection.args):
        repeats = [compare("=", member, other) for other in found]
        if all(repeat is Truth.FALSE for repeat in repeats):
            found.append(member)
        elif Truth.TRUE not in repeats:
            evaluator.certified = False  # balls that overlap are taken for one member
    return found


def _each(evaluator: Evaluation, term: Bind, members: Sequence[Value]) -> list[Value]:
    evaluator.work.spend(len(members) * cost(term.body))
    values = []
    with evaluator.binding({}):
        key = evaluator.key(term.variable)
        for member in members:
            evaluator.bound[key] = member
            values.append(evaluator.walk(term.body))
    return values


def _combined(evaluator: Evaluation, term: Bind, members: Sequence[Value]) -> Value:
    values = _each(evaluator, term, members)
    if term.op not in ("sum", "product"):
        return _extreme(term.op, members, values)
    join = matrices.add if term.op == "sum" else matrices.multiply
    total: Value = NOUGHT if term.op == "sum" else UNIT
    for part in values:
        total = join(total, part)
        total = reals.compact(total) if isinstance(total, fmpq) else total
    return total


def _extreme(op: str, members: Sequence[Value], values: list[Value]) -> Value:
    if not values:
        raise Undefined("an extreme is taken over nothing")
    best = (reals.greatest if "max" in op else reals.least)(*map(real, values))
    if not op.startswith("arg"):
        return best
    pairs = zip(members, values, strict=True)
    rivals = [member for member, x in pairs if compare("=", x, best) is not Truth.FALSE]
    if len(rivals) > 1:
        raise Imprecise("an extreme is reached at more than one place")
    return rivals[0]
