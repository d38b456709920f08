"""The value of a derivative, by the prover's rules or by differences at many bits.

The rules give a certified value. Differences give an estimate that owes nothing to them, and are
used where no rule reaches, or throughout if the evaluation is not `by_rules`.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, reduce
from math import comb

from flint import arb, ctx, fmpq

from symbolic.numeric import matrices
from symbolic.numeric.effort import cost
from symbolic.numeric.evaluation import Evaluation
from symbolic.numeric.matrices import Value, filled, flat, real, shape
from symbolic.numeric.outcomes import NoDerivative, TooMuchWork, Uncomputable, Undefined
from symbolic.numeric.reals import NOUGHT, UNIT, Real, ball, precision, size, whole
from symbolic.terms import (
    INFINITY,
    ONE,
    TWO,
    Apply,
    Bind,
    Call,
    Dummy,
    Scope,
    Shapes,
    Term,
    UnsupportedError,
    array_of,
    is_name,
    is_op,
    limits,
    occurs,
    stem,
    substitute,
)
from symbolic.terms.calculus import derivative, differentiated

_DIRECTION, _CHANGE = Dummy("direction"), Dummy("change")
_NODES_PER_UNIT = 2  # of work, in a term that is differentiated
_NODES = 400  # past this, one more derivative by the rules costs more than differences do


def value(evaluator: Evaluation, term: Apply) -> Value:
    """A derivative is undefined wherever the differentiated term is, and at a kink or a jump."""
    body, variable, count = term.args
    order = whole(evaluator.real(count))
    if order is None or order < 0:
        raise Undefined("the order of a derivative is not a whole number from 0 up")
    if order > limits.DERIVATIVE_ORDER:
        raise TooMuchWork(f"a derivative's order is past {limits.DERIVATIVE_ORDER}")
    if is_name(body) and stem(body) != stem(variable):
        raise Uncomputable("a name is differentiated, but how it varies is not given")
    if isinstance(variable, Call):
        varied = Apply("derivative", (_varied(body, variable), _CHANGE, count))
        return evaluator.value_at(varied, {_CHANGE: NOUGHT})
    return _by_name(evaluator, term, order) if order else evaluator.value(body)


def _by_name(evaluator: Evaluation, term: Apply, order: int) -> Value:
    """By a number, an entry or an array, from derivatives along the ways that it can move."""
    body, variable, _ = term.args
    here = evaluator.value(body)
    by_rules = evaluator.by_rules and not (passes_a_limit(term) and isinstance(here, Real))
    body, place = evaluator.spelt_out(body), evaluator.value(variable)
    moving = variable
    direction: Value = UNIT
    if variable.args and evaluator.is_array(variable.args[0]):
        moving, array = variable.args[0], evaluator.value(variable.args[0])
        direction = _unit(array, matrices.place(array, evaluator.indices(variable)))

    def along(direction: Value) -> Value:
        found = _by_rules(evaluator, body, moving, order, direction) if by_rules else None
        return (
            _by_differences(evaluator, body, moving, order, direction) if found is None else found
        )

    if isinstance(place, Real):
        return along(direction)
    norms = (node.args[0] for node in body.walk() if is_op(node, "norm") and TWO in node.args[1:])
    if any(ONE not in evaluator.shapes.of(inside) for inside in norms):
        raise Uncomputable("under a gradient, the 2-norm of a matrix may be meant for Frobenius's")
    return _by_array(along, place, order, here)


def passes_a_limit(term: Term) -> bool:
    """Would the rules take this derivative inside a written-out series or endless integral?

    That can be wrong: the series of sin(kx)/k has a derivative, and that of cos(kx) has no sum.
    """
    body, variable, _ = term.args
    return any(
        isinstance(node, Bind)
        and not {INFINITY, -INFINITY}.isdisjoint(node.limits)
        and occurs(variable, node.body)
        and node.body.operations.isdisjoint(("call", "index"))
        for node in body.walk()
    )


def _varied(term: Term, call: Call) -> Term:
    """`term` with p changed at x alone. A sum or integral over p(t) changes as its body at x."""
    if term == call:
        return call + _CHANGE
    if not occurs(stem(call), term):
        return term
    match term, call.arguments:
        case Bind("sum" | "integral", t, body), (x,) if t == x or not occurs(x, body):
            there = substitute(body, {t: x})
            return _varied(there, call) - there + term
        case Apply(), _ if not is_op(term, "derivative"):
            return term.map(lambda arg: _varied(arg, call))
    raise Uncomputable("this derivative by a function is not computed")


def _unit(array: Value, spot: tuple[int, int]) -> Value:
    return filled(*shape(array), lambda i, j: fmpq((i, j) == spot))


def _by_array(along: Callable[[Value], Value], array: Value, order: int, here: Value) -> Value:
    """A gradient has its variable's shape; a Jacobian has a row for each entry of the body."""
    rows, columns = shape(array)

    @cache
    def change(*spots: tuple[int, int]) -> Value:
        direction = reduce(matrices.add, (_unit(array, spot) for spot in spots))
        return matrices.widened(along(direction), *shape(here))

    def mixed(i: int, j: int) -> Real:
        """The second derivative along u + v is those along u and v, and twice the mixed one."""
        u, v = sorted([(i, 0), (j, 0)])
        return (real(change(u, v)) - real(change(u)) - real(change(v))) / 2

    if isinstance(here, Real) and order == 1:
        return filled(rows, columns, lambda i, j: real(change((i, j))))
    if isinstance(here, Real) and order == 2 and columns == 1:
        return filled(rows, rows, mixed)
    if order == 1 and columns == 1 == shape(here)[1]:
        return matrices.transpose(matrices.matrix([flat(change((i, 0))) for i in range(rows)]))
    raise Uncomputable("this derivative is not a vector or a matrix")


def _by_rules(
    evaluator: Evaluation, body: Term, variable: Term, order: int, direction: Value
) -> Value | None:
    """None if the rules give no formula, or one with no value here."""
    key = body, variable, order, ONE if isinstance(direction, Real) else _DIRECTION
    if key not in evaluator.derivatives:
        evaluator.work.spend(body.size // _NODES_PER_UNIT)
        evaluator.derivatives[key] = _formula(evaluator.shapes, *key)
    if (formula := evaluator.derivatives[key]) is not None:
        evaluator.work.spend(cost(formula))
        with suppress(Undefined):
            return evaluator.value_at(formula, {_DIRECTION: direction})
    return None


def _formula(shapes: Shapes, body: Term, variable: Term, order: int, step: Term) -> Term | None:
    if step != ONE:
        sizes = shapes.declared | {step: shapes.of(variable)}
        shapes = Shapes(Scope(tuple(array_of(name, *size) for name, size in sizes.items())))
    found = differentiated(body, shapes)
    for done in range(order):
        if step == ONE and done and found.size > _NODES:
            return None
        try:
            found = derivative(found, variable, shapes, step)
        except UnsupportedError:
            return None
    return None if "derivative" in found.operations else found


def _by_differences(
    evaluator: Evaluation, body: Term, variable: Term, order: int, direction: Value
) -> Value:
    """Differences on either side must concur. If a far smaller step does not help, it is a kink."""
    centre, bits = evaluator.value(variable), ctx.prec
    smallest = min((size(x) for x in flat(centre) if x != 0), default=0)
    shift = bits // 2 + 2 * order + max(0, -smallest)
    # An integral or another difference in the body is good to half the bits in force.
    spare = 2 if body.nesting or "derivative" in body.operations else 1

    def difference(step: fmpq, first: int) -> Value:
        total: Value = NOUGHT
        for k in range(order + 1):
            evaluator.work.spend(cost(body))
            moved = matrices.add(centre, matrices.multiply((first + k) * step, direction))
            try:
                found = evaluator.value_at(body, {variable: moved})
            except Undefined:
                raise Uncomputable("a derivative is at the edge of a domain") from None
            weight = (-1) ** (order - k) * comb(order, k) / step**order
            total = matrices.add(total, matrices.multiply(weight, found))
        return total

    def estimate(shift: int) -> tuple[Value, arb]:
        """A forward difference, and its gap to others. Their steps differ, lest they err alike."""
        step = fmpq(1, 1 << shift)
        with precision(bits + spare * order * (shift + 2)), evaluator.aiming(None):
            forward = difference(step, 0)
            others = (difference(step * 61 / 97, -first) for first in {1, order})
            gaps = (gap for other in others for gap in flat(matrices.add(forward, -other)))
            return forward, reduce(arb.max, (abs(ball(gap)) for gap in gaps))

    found, gap = estimate(shift)
    if size(gap) > max(0, *map(size, flat(found))) - bits // 4:
        if estimate(2 * shift)[1] > gap / 4:
            raise NoDerivative("there is no derivative at a kink or a jump", certified=False)
        raise Uncomputable("a derivative's differences do not settle")
    evaluator.certified = False
    error = arb(0, 4 * gap.abs_upper() + fmpq(1, 1 << bits))
    return matrices.mapped(lambda x: x + error, found)
