"""Terms with vectors and matrices, made ready for scalar algebra and then for the page."""

from symbolic.terms import ONE, ZERO, Apply, Shapes, Term, apply, is_op, mul, operands
from symbolic.tidy.masks import OF_ARRAYS


def plain(term: Term) -> Term:
    """An inverse of an inverse is dropped, and a determinant's goes outside it."""
    term = term.map(plain)
    match term:
        case Apply("pow", (Apply("pow", (base, inner)), outer)) if inner == outer == -ONE:
            return base
        case Apply("neg", (Apply("neg", (inside,)),)):
            return inside
        case Apply("det", (Apply("pow", (base, power)),)) if power == -ONE:
            return 1 / apply("det", base)
    return term


def wrapped(term: Term, shapes: Shapes) -> Term:
    """Each product of arrays that comes to a number, as one node: a trace with a second operand."""
    if is_op(term, *OF_ARRAYS):
        return term
    factors = operands(term, "mul")
    if arrays := [factor for factor in factors if not shapes.is_scalar(factor)]:
        numbers = (wrapped(factor, shapes) for factor in factors if shapes.is_scalar(factor))
        return mul(*numbers, apply("trace", mul(*arrays), ZERO))
    return term.map(lambda arg: wrapped(arg, shapes))


def unwrapped(term: Term) -> Term:
    term = term.map(unwrapped)
    match term:
        case Apply("trace", (product, _)):
            return product
        case Apply("div", (Apply("mul", factors), bottom)) if not bottom.args:
            if any(is_op(factor, "transpose") for factor in factors):
                return mul(1 / bottom, *factors)
    return term
