"""Telling the numbers in a product of matrices from the matrices."""

from symbolic.derive.optimise.reasoning import proved
from symbolic.proof import matrices
from symbolic.terms import (
    ONE,
    Scope,
    Shapes,
    Term,
    apply,
    is_op,
    mul,
    operands,
    rational,
    signed,
    summands,
)
from symbolic.tidy import collect

IDENTITY = apply("identity")


def simplify(term: Term, scope: Scope) -> Term:
    return collect(matrices.canonical(term, scope), scope)


def scaled(matrix: Term, scope: Scope) -> tuple[Term, Term]:
    """A matrix as a number times a simpler matrix."""
    (sign, first), *rest = summands(matrix)
    factors, shapes = list(operands(first, "mul")), Shapes(scope)
    numbers = []
    while factors and shapes.is_scalar(factors[0]):
        numbers.append(factors.pop(0))
    if rest:
        number = signed(sign, mul(*(each for each in numbers if rational(each))))
        return number, simplify(mul(1 / number, matrix), scope)
    core = mul(*factors)
    is_identity = core == ONE or (is_op(core, "identity"))
    return signed(sign, mul(*numbers)), IDENTITY if is_identity else core


def inverse(matrix: Term, scope: Scope) -> tuple[Term, tuple[Term, ...]]:
    """The inverse, and what must be supposed for it to exist."""
    number, core = scaled(matrix, scope)
    if core == IDENTITY:
        return 1 / number, ()
    regular = apply("!=", apply("det", core), 0)
    is_known = any(proved(condition, scope) for condition in (apply("succ", core, 0), regular))
    return mul(1 / number, core**-ONE), () if is_known else (regular,)


def is_semidefinite(number: Term, core: Term, scope: Scope) -> bool:
    """Is the product positive semidefinite, with a number that is not 0?"""
    if core == IDENTITY:
        return proved(apply(">", number, 0), scope)
    pairs = ((signed(sign, number), signed(sign, core)) for sign in (1, -1))
    return any(
        proved(apply(">", a, 0), scope) and proved(apply("succeq", b, 0), scope) for a, b in pairs
    )
