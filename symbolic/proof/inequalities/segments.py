"""A goal along one variable: the bounds on it, smoothness between them, and values at the ends.

Conditions that are linear in the variable hold all along a segment whose ends meet them. Every
other condition on it is dropped, which only widens what is proved.
"""

from __future__ import annotations

from typing import NamedTuple

from symbolic.normal import Facts
from symbolic.terms import (
    FUNCTIONS,
    INFINITY,
    Apply,
    Bind,
    Symbol,
    Term,
    apply,
    has,
    occurs,
    op_of,
    substitute,
    walk,
)
from symbolic.terms.domains import domain
from symbolic.terms.operations import JUMPS, ORDERS

_CONTINUOUS = (
    {"add", "neg", "mul", "div", "pow", *FUNCTIONS} - JUMPS - {"double_factorial", "binomial"}
)


class Line(NamedTuple):
    variable: Symbol
    ends: dict[int, list[Term]]  # the lower bounds under -1, the upper under 1
    fixed: Facts  # about the other variables alone

    @staticmethod
    def of(variable: Symbol, facts: Facts) -> Line:
        """From facts whose conditions compare a term with zero."""
        fixed = facts.forgetting(variable)
        ends: dict[int, list[Term]] = {-1: [], 1: []}
        for condition in facts.conditions:
            if isinstance(condition, Apply) and condition.op in ORDERS:
                match fixed.polynomial(condition.args[0], variable):
                    case [rest, slope] if fixed.positive(slope) or fixed.negative(slope):
                        side = 1 if fixed.positive(slope) == (condition.op[0] == "<") else -1
                        ends[side].append(fixed.tidy(-rest / slope))
        return Line(variable, {side: list(dict.fromkeys(x)) for side, x in ends.items()}, fixed)

    def between(self, ends: dict[int, list[Term]]) -> Facts:
        """Strictly inside these bounds."""
        inside = (
            apply("<" if side > 0 else ">", self.variable, end)
            for side, found in ends.items()
            for end in found
        )
        return self.fixed.assuming(*inside)

    def is_smooth(self, segment: Facts, *terms: Term) -> bool:
        """An elementary function is continuous wherever it is defined."""
        x = self.variable
        nodes = (node for node in walk(*terms) if node.args and occurs(x, node))
        needed = (c for term in terms for c in domain(term) if occurs(x, c))
        return all(op_of(node) in _CONTINUOUS for node in nodes) and all(
            map(segment.follows, needed)
        )

    def value(self, term: Term, start: Term | None, side: int) -> Term | None:
        """The limit at `start` of a segment that runs towards `side`; None starts at infinity."""
        x = self.variable
        if start is not None and (found := _at(term, x, start, self.fixed)) is not None:
            return found
        from symbolic.proof.calculus import closed_form

        op = "limit_above" if side > 0 else "limit_below"
        point = start or (-INFINITY if side > 0 else INFINITY)
        found = closed_form(Bind(op, x, term, (point,)), self.fixed)
        return None if has((op, "infinity"), found) else found


def _at(term: Term, variable: Term, point: Term, facts: Facts) -> Term | None:
    """The value at a point, where the term is defined there and so continuous."""
    place = {variable: point}
    needed = [substitute(c, place) for c in domain(term) if occurs(variable, c)]
    # 0^0 is defined, but x^y is not continuous there.
    for node in term.walk():
        match node:
            case Apply("pow", (base, exponent)) if occurs(variable, exponent):
                needed.append(apply(">", substitute(base, place), 0))
    return substitute(term, place) if all(map(facts.follows, needed)) else None
