"""Conventions that some authors follow without a word. Adding one is adding a row.

None is ours, so none can confirm a claim. But one that holds under a convention is not refuted.
"""

from collections import Counter
from collections.abc import Callable, Iterator

from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    Claim,
    Shapes,
    Symbol,
    Term,
    add,
    apply,
    bottom_up,
    is_op,
    operands,
)


def _summed(claim: Claim, shapes: Shapes) -> Claim:
    """A letter that is never a lone index of a product is summed wherever it is a repeated one."""
    sides = [[*operands(side, "add")] for side in (claim.left, claim.right)]
    uses = {part: Counter(_indices(part)) for side in sides for part in side}
    lone = {index for counts in uses.values() for index in counts if counts[index] == 1}

    def summed(part: Term) -> Term:
        for index in [index for index in uses[part] if index not in lone]:
            part = Bind("sum", index, part, ())
        return part

    if all(lone.issuperset(counts) for counts in uses.values()):
        return claim
    return claim._replace(left=add(*map(summed, sides[0])), right=add(*map(summed, sides[1])))


def _indices(product: Term) -> Iterator[Symbol]:
    match product:
        case Apply("mul" | "neg", factors):
            yield from (index for factor in factors for index in _indices(factor))
        case Apply("index", (_, *indices)) | Apply("indicator", (Apply("=", indices),)):
            yield from (index for index in indices if isinstance(index, Symbol))


def _in_the_other_layout(claim: Claim, shapes: Shapes) -> Claim:
    vectors = [name for name, shape in shapes.declared.items() if ONE in shape]

    def turned(node: Term) -> Term:
        is_by_a_vector = is_op(node, "derivative") and node.args[1] in vectors
        return apply("transpose", node) if is_by_a_vector else node

    return claim._replace(left=bottom_up(claim.left, turned), right=bottom_up(claim.right, turned))


CONVENTIONS: dict[str, Callable[[Claim, Shapes], Claim]] = {
    "repeated indices are summed": _summed,
    "derivatives by a vector are transposed": _in_the_other_layout,
}
