"""Operations on arrays whose meaning rests on the declared shape, not on the size at one point.

An m by n matrix is no row vector where m is 1, and has no matrix exponential where m equals n.
"""

from symbolic.numeric import matrices
from symbolic.numeric.binders import listed
from symbolic.numeric.evaluation import Evaluation
from symbolic.numeric.matrices import Value, real, shape
from symbolic.numeric.outcomes import Uncomputable, Undefined
from symbolic.numeric.reals import UNIT, Real, whole
from symbolic.terms import ONE, SCALAR, Apply, Bind, Term, rational
from symbolic.terms.shapes import ANY

# Of a square matrix, some authors mean these entry by entry, and others as power series.
_TWO_WAYS = ("sqrt", "log", "sin", "cos", "sinh", "cosh")


def function(evaluator: Evaluation, term: Apply, array: Value, *others: Value) -> Value:
    """A function of the table acts entry by entry, unless it has a meaning for the whole array."""
    rows, columns = shape(array)
    if term.op == "abs":
        return matrices.norm(array) if 1 in (rows, columns) else matrices.det(array)
    if rows == columns and not _is_oblong(evaluator, term.args[0]):
        if term.op == "exp":
            return matrices.exponential(array)
        if term.op in _TWO_WAYS:
            raise Uncomputable(f"{term.op} of a square matrix is not supported")
    return matrices.mapped(lambda x: evaluator.function(term.op, x, *others), array)


def _is_oblong(evaluator: Evaluation, term: Term) -> bool:
    """Is it declared with two different letters for its sizes?"""
    rows, columns = declared = evaluator.shapes.of(term)
    is_named = declared != SCALAR and ANY not in declared and rational(rows * columns) is None
    return is_named and rows != columns


def operation(evaluator: Evaluation, term: Apply) -> Value:
    if term.op == "inner":
        return matrices.inner(*evaluator.sized(term.args))
    if term.op == "transpose":
        return matrices.transpose(evaluator.walk(term.args[0]))
    args: list[Value] = []
    for arg in term.args:
        if isinstance(arg, Bind) and arg.op == "list" and term.op in ("tuple", "diag"):
            args += listed(evaluator, arg)
        else:
            args.append(_full(evaluator, arg))
    if not args:
        raise Undefined("a list with dots has no entries")
    is_induced = term.op == "norm" and len(args) > 1 and shape(args[0])[1] > 1
    if is_induced and ONE not in evaluator.shapes.of(term.args[0]):
        return matrices.induced_norm(args[0], real(args[1]))
    return matrices.OPERATIONS[term.op](*args)


def _full(evaluator: Evaluation, term: Term) -> Value:
    """A bare identity is carried as a number, and here gets its size."""
    found = evaluator.value(term)
    is_number = isinstance(found, Real) and "identity" in term.operations
    if is_number and evaluator.shapes.of(term) == (ANY, ANY):
        evaluator.work.spend(evaluator.size**2)
        return matrices.widened(found, evaluator.size, evaluator.size)
    return found


def identity(evaluator: Evaluation, term: Apply) -> Value:
    count = _length(evaluator, term) if term.args else 1
    return matrices.widened(UNIT, count, count)


def ones(evaluator: Evaluation, term: Apply) -> Value:
    return matrices.matrix([[UNIT]] * _length(evaluator, term))


def _length(evaluator: Evaluation, term: Apply) -> int:
    count = whole(evaluator.real(term.args[0])) if term.args else evaluator.size
    if count is None or count < 1:
        raise Undefined("the size of an array is not a positive whole number")
    evaluator.work.spend(count * count)
    return count


def blocks(evaluator: Evaluation, term: Apply) -> Value:
    return matrices.blocks([[evaluator.value(entry) for entry in row.args] for row in term.args])
