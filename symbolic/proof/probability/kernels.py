"""Reduced expectations as unknown functions, so that other methods cannot look inside them.

E[X_i e^{tY}] is a function of i and t that is named after the shape of what is averaged.
"""

from itertools import permutations

from symbolic.proof.probability.reduction import Reduction
from symbolic.terms import (
    Bind,
    Call,
    Dummy,
    Term,
    add,
    is_member,
    is_op,
    occurs,
    operands,
    stem,
)
from symbolic.terms.chance import parts

_HOLE = Dummy("hole")
_MOST_PERMUTED = 4


def expectations(term: Term) -> list[Term]:
    """The outermost ones that stand under no binder."""
    if is_op(term, "expectation"):
        return [term]
    found = (node for arg in term.args for node in expectations(arg))
    return [] if isinstance(term, Bind) else list(dict.fromkeys(found))


def opaque(term: Term, reduction: Reduction) -> Term:
    """A reduced term with no expectation left in it."""
    if not is_op(term, "expectation"):
        return term.map(lambda arg: opaque(arg, reduction))

    def shaped(part: Term) -> tuple[str, list[Term]]:
        holes: list[Term] = []
        return repr(_shape(part, reduction, holes, ())), holes

    given = parts(term)[1]
    conditions = [shaped(x.args[0] if is_op(x, "=") else x) for x in given]
    values = [x.args[1] if is_op(x, "=") else x for x in given]
    atoms = sorted(map(shaped, operands(term.args[0], "mul")), key=lambda atom: atom[0])
    shapes = [shape for shape, _ in atoms]
    name = Dummy(f"E {shapes} given {[shape for shape, _ in conditions]}")
    # A product does not depend on the order of its factors, so the function is made symmetric.
    orders = permutations(atoms) if len(atoms) <= _MOST_PERMUTED else [tuple(atoms)]
    calls = []
    for order in (order for order in orders if [shape for shape, _ in order] == shapes):
        arguments = [*(hole for _, holes in (*order, *conditions) for hole in holes), *values]
        calls.append(Call(name, tuple(opaque(x, reduction) for x in arguments)))
    if not calls[0].arguments:
        return calls[0].head
    return calls[0] if len(set(calls)) == 1 else add(*calls) / len(calls)


def _shape(term: Term, reduction: Reduction, holes: list[Term], bound: tuple[Term, ...]) -> Term:
    """`term` with a hole for each part that is not random; those parts are added to `holes`."""
    is_plain = not is_op(term, "given", "=", "<", "<=", "in") and not reduction.is_random(term)
    if is_plain and not any(occurs(variable, term) for variable in bound):
        holes.append(term)
        return _HOLE
    inner = (*bound, term.variable) if isinstance(term, Bind) else bound
    family = stem(term) if is_member(term) else None
    return term.map(lambda x: x if x is family else _shape(x, reduction, holes, inner))
