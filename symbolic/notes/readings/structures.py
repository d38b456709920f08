"""What one node becomes under a structure that only words give, such as being orthogonal."""

from collections.abc import Callable, Collection

from symbolic.notation import latex
from symbolic.notes.knowledge.letters import letter
from symbolic.terms import (
    ONE,
    Apply,
    Number,
    Symbol,
    Term,
    add,
    apply,
    has_binder,
    is_name,
    mul,
    op_of,
    replaced,
)
from symbolic.terms.operations import CHANCE

_ORTHOGONAL, _IDEMPOTENT = frozenset("QUVORPE"), frozenset("PHM")


def orthogonal(node: Term) -> Term:
    """Q^T Q is the identity, and Q^{-1} the transpose."""
    match node:
        case Apply("pow", (Symbol() as q, power)) if power == -ONE and letter(q) in _ORTHOGONAL:
            return apply("transpose", q)
    return _merging(node, _ORTHOGONAL, lambda a, b: apply("identity") if a != b else None)


def idempotent(node: Term) -> Term:
    """A projection is its own square and its own transpose."""
    match node:
        case Apply("transpose", (p,)) | Apply("pow", (p, Number())) if letter(p) in _IDEMPOTENT:
            return p
    return _merging(node, _IDEMPOTENT, lambda a, _: a)


def _merging(
    node: Term, letters: Collection[str], merged: Callable[[Term, Term], Term | None]
) -> Term:
    """A product with its neighbouring factors merged, where they are one of these matrices."""
    if op_of(node) != "mul":
        return node
    kept: list[Term] = []
    for factor in node.args:
        pair = [a.args[0] if op_of(a) == "transpose" else a for a in (*kept[-1:], factor)]
        is_twice = pair[1:] == pair[:1] and isinstance(pair[0], Symbol)
        if is_twice and letter(pair[0]) in letters and (both := merged(kept[-1], factor)):
            kept[-1] = both
        else:
            kept.append(factor)
    return node if len(kept) == len(node.args) else mul(*kept)


def symmetric(node: Term) -> Term:
    match node:
        case Apply("index", (family, i, j)) if i != j:
            return (node + apply("index", family, j, i)) / 2
    return node


def periodic(node: Term) -> Term:
    """In a sum to N, the entry after the last is the first."""
    if op_of(node) not in ("sum", "product") or len(node.args) != 4:
        return node
    index, body, first, last = node.args
    wrapped = apply("cases", first, apply("=", index, last), index + 1, apply("true"))
    entries = (n for n in body.walk() if op_of(n) == "index" and n.args[1:] == (index + 1,))
    swaps = {n: n.rebuilt((n.args[0], wrapped)) for n in entries}
    return node.rebuilt((index, replaced(body, swaps), first, last))


def alike(node: Term) -> Term:
    """A moment of one member of a family is that of any other. A sum inside has many members."""
    if op_of(node) not in CHANCE or has_binder(node):
        return node
    members = {n for n in node.walk() if is_name(n) and "_" in latex(n)}
    return replaced(node, {n: Symbol(letter(n)) for n in members}) if len(members) == 1 else node


def disjoint(node: Term) -> Term:
    match node:
        case Apply("probability", (Apply("union", events), *given)):
            return add(*(apply("probability", event, *given) for event in events))
    return node
