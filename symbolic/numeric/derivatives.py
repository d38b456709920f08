"""The value of a derivative: by the rules where they reach, else by differences at many bits."""

from collections.abc import Hashable
from contextlib import suppress
from math import comb

from flint import arb, ctx, fmpq

from symbolic.numeric import matrices
from symbolic.numeric.effort import cost
from symbolic.numeric.evaluation import Evaluation
from symbolic.numeric.matrices import Value, filled, flat, real, shape
from symbolic.numeric.outcomes import TooMuchWork, Uncomputable, Undefined
from symbolic.numeric.reals import NOUGHT, Real, ball, precision, size, whole
from symbolic.terms import (
    INFINITY,
    ONE,
    Apply,
    Bind,
    Call,
    Scope,
    Shapes,
    Symbol,
    Term,
    UnsupportedError,
    array_of,
    is_name,
    limits,
    occurs,
    stem,
)
from symbolic.terms.calculus import derivative, differentiated

_DIRECTIONS = (Symbol("<first direction>"), Symbol("<second direction>"))
_NODES_PER_UNIT = 2  # of work, in a term that is differentiated
_NODES = 400  # past this, one more derivative by the rules costs more than differences do


def value(evaluator: Evaluation, term: Apply) -> Value:
    """A derivative is undefined wherever the differentiated term is."""
    body, variable, count = term.args
    order = whole(evaluator.real(count))
    if order is None or order < 0:
        raise Undefined("the order of a derivative is not a whole number from 0 up")
    if order > limits.DERIVATIVE_ORDER:
        raise TooMuchWork(f"a derivative's order is past {limits.DERIVATIVE_ORDER}")
    if is_name(body) and stem(body) != stem(variable):
        raise Uncomputable("a name is differentiated, but how it varies is not given")
    if isinstance(variable, Call):
        return _by_rules(evaluator, body, variable, (ONE,) * order)
    here = evaluator.value(body)
    if not order:
        return here
    is_formal = passes_a_limit(term)
    body = evaluator.spelt_out(body)
    if not isinstance(evaluator.value(variable), Real):
        return _by_array(evaluator, body, variable, order, here)
    if variable.args and evaluator.is_array(variable.args[0]):
        array = evaluator.value(variable.args[0])
        spot = matrices.place(array, evaluator.indices(variable))
        return _along(evaluator, body, variable.args[0], [_unit(array, spot)] * order)
    if not (is_formal and isinstance(here, Real)):
        with suppress(_NoRule):
            return _by_rules(evaluator, body, variable, (ONE,) * order)
    return _by_differences(evaluator, body, variable, order, 1 + is_formal)


def passes_a_limit(derivative: Term) -> bool:
    """Would the rules differentiate a written-out series, or under an integral to infinity?

    That can be wrong: the series of sin(kx)/k has a derivative, and that of cos(kx) has no sum.
    """
    body, variable, _ = derivative.args
    return any(
        isinstance(node, Bind)
        and not {INFINITY, -INFINITY}.isdisjoint(node.limits)
        and occurs(variable, node.body)
        and node.body.operations.isdisjoint(("call", "index"))
        for node in body.walk()
    )


class _NoRule(Uncomputable):
    """The rules do not give this derivative."""


def _by_rules(
    evaluator: Evaluation, body: Term, variable: Term, directions: tuple[Term, ...]
) -> Value:
    key: Hashable = body, variable, directions
    if (found := evaluator.derivatives.get(key)) is None:
        evaluator.work.spend(body.size // _NODES_PER_UNIT)
        found = evaluator.derivatives[key] = _slopes(evaluator.shapes, body, variable, directions)
    evaluator.work.spend(cost(found))
    try:
        return evaluator.value(found)
    except Undefined:
        raise Uncomputable("the rules of differentiation do not apply at this point") from None


def _slopes(shapes: Shapes, body: Term, variable: Term, directions: tuple[Term, ...]) -> Term:
    if isinstance(body, Call) and shapes.is_scalar(variable) and body != variable:
        raise _NoRule("the function has no formula")
    if directions[0] != ONE:
        sizes = shapes.declared | dict.fromkeys(directions, shapes.of(variable))
        facts = (array_of(n, *s) for n, s in sizes.items())
        shapes = Shapes(Scope(tuple(facts)))
    found = differentiated(body, shapes)
    for done, direction in enumerate(directions):
        if direction == ONE and done and found.size > _NODES:
            raise _NoRule("the derivative grows too long")
        try:
            found = derivative(found, variable, shapes, direction)
        except UnsupportedError as error:
            raise _NoRule(str(error)) from None
    if "derivative" in body.operations and "derivative" in found.operations:
        raise _NoRule("no rule gives this derivative")
    return found


def _unit(array: Value, spot: tuple[int, int]) -> Value:
    return filled(*shape(array), lambda i, j: fmpq((i, j) == spot))


def _along(evaluator: Evaluation, body: Term, variable: Term, directions: list[Value]) -> Value:
    if len(directions) > len(_DIRECTIONS):
        raise Uncomputable("derivatives by an array go up to the second")
    with evaluator.binding(dict(zip(_DIRECTIONS, directions, strict=False))):
        return _by_rules(evaluator, body, variable, _DIRECTIONS[: len(directions)])


def _by_array(evaluator: Evaluation, body: Term, variable: Term, order: int, here: Value) -> Value:
    """A gradient has its variable's shape; a Jacobian has a row for each entry of the body."""
    array = evaluator.value(variable)
    rows, columns = shape(array)

    def change(*spots: tuple[int, int]) -> Value:
        found = _along(evaluator, body, variable, [_unit(array, spot) for spot in spots])
        return matrices.widened(found, *shape(here))

    if isinstance(here, Real) and order == 1:
        return filled(rows, columns, lambda i, j: real(change((i, j))))
    if isinstance(here, Real) and order == 2 and columns == 1:
        return filled(rows, rows, lambda i, j: real(change((i, 0), (j, 0))))
    if order == 1 and columns == 1 == shape(here)[1]:
        return matrices.transpose(matrices.matrix([flat(change((i, 0))) for i in range(rows)]))
    raise Uncomputable("this derivative is not a vector or a matrix")


def _by_differences(
    evaluator: Evaluation, body: Term, variable: Term, order: int, spare: int
) -> Real:
    """Forward and backward differences must concur, which they do not at a kink.

    An estimate is good to half the bits in force, so it needs a `spare` of 2.
    """
    bits, centre = ctx.prec, evaluator.real(variable)
    shift = bits // 2 + 2 * order + (max(0, -size(centre)) if centre != 0 else 0)
    estimates = []
    with precision(bits + spare * order * (shift + 1)):
        for step in fmpq(1, 1 << shift), fmpq(-1, 1 << shift):
            total: Real = NOUGHT
            for k in range(order + 1):
                evaluator.work.spend(cost(body))
                try:
                    found = evaluator.value_at(body, {variable: centre + k * step})
                except Undefined:
                    raise Uncomputable("a derivative is at the edge of a domain") from None
                total += (-1) ** (order - k) * comb(order, k) * real(found)
            estimates.append(ball(total / step**order))
    forward, backward = estimates
    if size(forward - backward) > max(size(forward), 0) - bits // 4:
        raise Uncomputable("a derivative's differences do not settle")
    evaluator.certified = False
    error = 4 * (forward - backward).abs_upper() + fmpq(1, 1 << bits)
    return forward.union(backward) + arb(0, error)
