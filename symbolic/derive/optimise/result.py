"""The answer to an optimisation problem, as the user holds it."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from symbolic import numeric
from symbolic.backends import algebra
from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise import board
from symbolic.derive.optimise.outcome import Outcome, Point
from symbolic.derive.optimise.problem import Problem
from symbolic.derive.prose import in_markdown, maths
from symbolic.notation import latex
from symbolic.terms import ChalkproofError, Scope, Term, apply, equation, number, substitute

_GUARD_DIGITS = 40


class Optimum:
    """`status` is `optimal` (shown to be global), `none` (shown not to exist), `stationary`
    (candidates, with neither shown) or `unknown`; `reason` gives the argument.

    `solutions`, `multipliers` and `where` are lists with one entry for each solution.
    """

    def __init__(self, problem: Problem, outcome: Outcome, names: Mapping[Term, str]) -> None:
        self._problem, self._outcome, self._names = problem, outcome, names
        self.status = outcome.status
        self.provisos = outcome.provisos
        self.reason = outcome.reason
        if self.provisos:
            self.reason += f" This supposes {maths(*self.provisos)}."
        self._points = () if self.status == "none" else outcome.points
        self.solutions = [self._named(point.values) for point in self._points]
        self.multipliers = [self._named(point.multipliers) for point in self._points]
        self.where = [point.where for point in self._points]
        self.stationary_points = [self._named(point.values) for point in outcome.points]

    def _named(self, values: dict[Term, Term]) -> dict[str, Term]:
        return {self._names.get(name) or latex(name): value for name, value in values.items()}

    @property
    def value(self) -> Term | None:
        """The optimal value, by cases if the solution depends on the parameters."""
        if self.status != "optimal":
            return None
        first, *others = self._points
        if all(p.value == first.value or p.roots or not p.where for p in others):
            return first.value
        conditions = (apply("and", *point.where) for point in self._points)
        pairs = zip((point.value for point in self._points), conditions, strict=True)
        return apply("cases", *(part for pair in pairs for part in pair))

    @cached_property
    def derivation(self) -> Derivation:
        """The working, as on a blackboard, with every step verified."""
        problem = self._problem
        title = f"A {'constrained ' * bool(problem.constraints)}{problem.goal}"
        steps = Derivation(title, assume=[*problem.scope.assumptions, *self.provisos])
        steps.text(board.statement(problem))
        if self._outcome.working:
            self._outcome.working(steps)
        return steps.text(self.reason)

    def numerical(self, digits: int = 15, solution: int = 0) -> dict[str, str]:
        """Each unknown, multiplier and root of one solution, and its "value", in decimals."""
        if not self._points:
            raise ChalkproofError(f"there is no solution to evaluate. {self.reason}")
        point = self._points[solution]
        places = 2 * digits + _GUARD_DIGITS
        roots = {root.name: number(root.approximation(places)) for root in point.roots}
        terms = self._named(point.values | point.multipliers | roots) | {"value": point.value}
        found, failure = {}, None
        for name, term in terms.items():
            try:
                found[name] = numeric.digits(substitute(term, roots), Scope(), digits)
            except ChalkproofError as error:
                failure = error
        if failure and "value" not in found:
            raise failure
        return found

    def to_sympy(self) -> list[dict[Any, Any]]:
        """Each solution as a dictionary of SymPy objects, like those of `sympy.solve`."""
        scope = self._problem.scope.assuming(*self._problem.region)
        pairs = (point.values.items() for point in self._points)
        return [
            {algebra.to_sympy(x, scope): algebra.to_sympy(value, scope) for x, value in each}
            for each in pairs
        ]

    def _sentences(self) -> list[str]:
        value = self.value
        opening = (
            f"{self.status}: the {self._problem.goal} is {maths(value)}" if value else self.status
        )
        return [opening, *map(_described, self._points), self.reason]

    def __str__(self) -> str:
        return "\n".join(self._sentences())

    __repr__ = __str__

    def _repr_markdown_(self) -> str:
        return "\n\n".join(map(in_markdown, self._sentences()))


def _described(point: Point) -> str:
    values = [equation(x, value) for x, value in point.values.items() if x != value]
    words = f"at {maths(*values)}" if values else "at every point"
    where = f"where {maths(*point.where)}" if point.where else ""
    prices = [equation(m, value) for m, value in point.multipliers.items() if m != value]
    with_them = f"with {maths(*prices)}" if prices else ""
    parts = (words, with_them, where) if values else (f"{words} {where}".strip(), with_them)
    return ". ".join([", ".join(filter(None, parts)), *map(board.near, point.roots)])
