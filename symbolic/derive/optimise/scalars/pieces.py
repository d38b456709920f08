"""Functions with kinks or edges, cut into pieces on which they are smooth.

|u| is u or -u on each side of its kink, and 0 on it. A root of u is smooth where u > 0, and 0 at
the edge of its domain. An optimum lies inside some piece, which may be one of these seams.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from symbolic.derive.optimise.reasoning import at, needs_at
from symbolic.normal import Facts
from symbolic.terms import (
    FUNCTIONS,
    ZERO,
    Term,
    apply,
    bottom_up,
    interior,
    is_op,
    mentions,
    op_of,
    operands,
    rational,
    substitute,
    walk,
)
from symbolic.terms.domains import domain
from symbolic.terms.operations import LOGS

_MOST_CUTS = 4


class Piece(NamedTuple):
    functions: list[Term]  # or conditions
    sides: tuple[Term, ...] = ()  # the strict inequalities that mark it out
    seams: tuple[Term, ...] = ()  # the terms that are 0 on it


def with_absolute_values(term: Term) -> Term:
    """With each max, min and ReLU in terms of |.|, the one kink that is known here."""

    def opened(node: Term) -> Term:
        meaning = FUNCTIONS[op_of(node)].meaning if is_op(node, "max", "min", "relu") else None
        return with_absolute_values(meaning(*node.args)) if meaning else node

    return bottom_up(term, opened)


def pieces(piece: Piece, names: Sequence[Term], facts: Facts) -> Iterator[Piece]:
    known = facts.assuming(*piece.sides)
    rough = [node for node in walk(*piece.functions) if _is_rough(node, names, known)]
    if not rough or len(piece.sides) + len(piece.seams) == _MOST_CUTS:
        yield piece
        return
    node = next(n for n in rough if not any(inner in rough for inner in n.args[0].walk()))
    inside = node.args[0]
    ways = [(inside, inside), (-inside, -inside)] if is_op(node, "abs") else [(node, inside)]
    for value, positive in ways:
        functions = [substitute(function, {node: value}) for function in piece.functions]
        sides = (*piece.sides, apply(">", positive, 0))
        yield from pieces(Piece(functions, sides, piece.seams), names, facts)
    needs = (c for function in piece.functions for c in needs_at(function, {node: ZERO}))
    if not facts.assuming(*needs).impossible():
        functions = [at(function, {node: ZERO}) for function in piece.functions]
        yield from pieces(Piece(functions, piece.sides, (*piece.seams, inside)), names, facts)


def _is_rough(node: Term, names: Sequence[Term], facts: Facts) -> bool:
    power = rational(node.args[1]) if is_op(node, "pow") else None
    if is_op(node, "sqrt") or (power is not None and power > 0 and power.denominator > 1):
        return mentions(node, names) and not facts.positive(node.args[0])
    return is_op(node, "abs") and mentions(node, names)


def is_open(condition: Term) -> bool:
    return is_op(condition, "<", ">", "!=")


def has_no_edge(function: Term, names: Sequence[Term], facts: Facts) -> bool:
    """Do the facts keep clear of each point that has a value but no neighbourhood with values?"""
    inner = [_inner(c) for c in domain(function) if mentions(c, names) and not is_open(c)]
    for node in function.walk():  # x log x is 0 at 0
        varying = [factor for factor in operands(node, "mul") if mentions(factor, names)]
        logs = (part for part in walk(*varying) if len(varying) > 1 and is_op(part, *LOGS))
        inner += [apply(">", each.args[0], 0) for each in logs]
    return all(map(facts.follows, inner))


def _inner(condition: Term) -> Term:
    """Of the cases in which a power or Γ is defined, the first is that of a positive argument."""
    return interior(operands(condition, "or")[0])
