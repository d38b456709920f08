"""Making equations, and the strict form of an inequality."""

from symbolic.terms.queries import op_of
from symbolic.terms.term import ZERO, Apply, Term, is_op


def equation(left: Term, right: Term = ZERO) -> Term:
    return Apply("=", (left, right))


def interior(condition: Term) -> Term:
    """The strict form of a weak inequality; any other condition as it is."""
    return Apply(op_of(condition)[0], condition.args) if is_op(condition, "<=", ">=") else condition
