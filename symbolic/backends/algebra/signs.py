"""Signs that follow from bounds which SymPy's symbols cannot carry, such as a > 1 or 0 < p < 1.

Each bounded symbol is rewritten in a positive one, a as 1 + t and p as t/(1 + t), after which the
sign of a factored expression is often plain to SymPy.
"""

from typing import Any

import sympy

from symbolic.backends.algebra.export import Exporter
from symbolic.terms import UnsupportedError
from symbolic.terms.operations import ORDERS

Expr = Any


class Signs:
    def __init__(self, export: Exporter) -> None:
        self.positive: list[Expr] = []
        lower: dict[Expr, Expr] = {}
        upper: dict[Expr, Expr] = {}
        for fact in export.facts:
            if fact.op not in ORDERS or not all(map(export.shapes.is_scalar, fact.args)):
                continue
            try:
                small, large = map(export, fact.args if fact.op[0] == "<" else fact.args[::-1])
            except UnsupportedError:
                continue
            strict = len(fact.op) == 1
            if strict:
                self.positive.append(large - small)
            if isinstance(small, sympy.Abs) and small.args[0].is_Symbol:
                small = small.args[0]
                lower[small] = (-large, strict)
            if large.is_Symbol and not small.has(large):
                lower[large] = (small, strict)
            elif small.is_Symbol and not large.has(small):
                upper[small] = (large, strict)
        self.changes = [(x, _between(lower.get(x), upper.get(x))) for x in lower | upper]

    def of(self, expr: Expr) -> Expr:
        """An expression with the sign of `expr`, on which to ask `is_positive` and the like."""
        for known in self.positive:
            if (ratio := sympy.cancel(expr / known)).is_number:
                return ratio
        for symbol, value in reversed(self.changes):
            expr = expr.xreplace({symbol: value})
        return sympy.factor(expr)

    def applied(self, expr: Expr) -> Expr:
        """`expr` without the absolute values and cases that the bounds settle."""
        if not self.changes and not self.positive:
            return expr
        return expr.replace(
            lambda part: part.is_Relational or isinstance(part, sympy.Abs), self._settled
        )

    def _settled(self, part: Expr) -> Expr:
        if isinstance(part, sympy.Abs):
            inside = part.args[0]
            sign = self.of(inside)
            return inside if sign.is_nonnegative else -inside if sign.is_nonpositive else part
        truth = part.func(self.of(part.lhs - part.rhs), 0)
        return truth if truth in (sympy.true, sympy.false) else part


def _between(lower: Expr, upper: Expr) -> Expr:
    """A general value within one or two bounds, each a value and whether it is strict."""
    t, u = (
        sympy.Dummy(positive=True) if bound and bound[1] else sympy.Dummy(nonnegative=True)
        for bound in (lower, upper)
    )
    if lower and upper:
        return (lower[0] * u + upper[0] * t) / (t + u)
    return lower[0] + t if lower else upper[0] - u
