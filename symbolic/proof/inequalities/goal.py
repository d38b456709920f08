"""A goal is that a term is >= 0, or > 0. A method meets it, most often through smaller goals.

The search deepens step by step within a fixed budget. Sample points steer it away from false
goals, and no proof rests on them.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from math import inf
from random import Random
from typing import NamedTuple

from symbolic.numeric import Evaluator, Point, Real, Truth, Work, exact, precision
from symbolic.proof.scalar import Facts, budgets
from symbolic.terms import Bind, ChalkproofError, Term, apply, free_symbols, is_member

_DEPTHS = (1, 2, 3, 5, 7)
_SAMPLES = 14
_STEPS = tuple(Fraction(n, 42) for n in (1, 9, 22, 39, 59, 101, 293, 1013))


class Goal(NamedTuple):
    term: Term
    strict: bool
    facts: Facts
    search: Search
    depth: int  # what is left for smaller goals
    in_induction: bool = False

    @property
    def condition(self) -> Term:
        return apply(">" if self.strict else ">=", self.term, 0)

    def needs(self, term: Term, strict: bool = False, facts: Facts | None = None) -> bool:
        """Can this smaller goal be met? `term` must be defined wherever the facts hold."""
        smaller = self._replace(term=term, strict=strict, facts=facts or self.facts)
        return self.search.method_for(smaller) is not None

    def becomes(self, term: Term, facts: Facts | None = None) -> bool:
        """Can the goal be met for a term whose sign is no higher?"""
        return self.needs(term, self.strict, facts)

    def plausible(self, term: Term, facts: Facts | None = None) -> bool:
        return self.search.plausible(self._replace(term=term, facts=facts or self.facts))


class Method(NamedTuple):
    name: str
    meets: Callable[[Goal], bool]
    is_final: bool = False  # it sets no smaller goals, so one try is enough
    cost: int = 1  # the depth that it takes up; 0 if it cannot go on for ever


class Search:
    def __init__(
        self, methods: Sequence[Method], steered: bool = True, budget: int = budgets.INEQUALITY
    ) -> None:
        self.methods, self.steered, self.budget = methods, steered, budget
        self._last_work = 0
        self.used: list[str] = []  # the methods of the proof so far, innermost first
        self._met: dict[object, list[str]] = {}
        self._failed_at: dict[object, float] = {}
        self._points: dict[object, list[Point]] = {}

    def prove(self, term: Term, strict: bool, facts: Facts) -> list[str] | None:
        """The names of the methods used, outermost first."""
        self._last_work = facts.kin.work + self.budget
        for depth in _DEPTHS:
            if self.method_for(Goal(term, strict, facts, self, depth)):
                return list(dict.fromkeys(reversed(self.used)))
        return None

    def method_for(self, goal: Goal) -> str | None:
        if goal.facts.kin.work > self._last_work:
            return None
        goal.facts.kin.work += budgets.LEAST_GOAL
        if goal.facts.follows(goal.condition):
            return "signs"
        key = goal.facts.canonical(goal.term), goal.strict, *goal.facts.conditions
        if key in self._met:
            self.used += self._met[key]
            return self.used[-1]
        if goal.depth <= self._failed_at.get(key, -1):
            return None
        if key not in self._failed_at and not self.plausible(goal):
            self._failed_at[key] = inf
            return None
        tried_at = self._failed_at.get(key, -1)
        self._failed_at[key] = goal.depth  # which also stops a goal from needing itself
        start = len(self.used)
        for method in (method for method in self.methods if method.cost <= goal.depth):
            is_spent = goal.facts.kin.work > self._last_work
            if is_spent or (method.is_final and method.cost <= tried_at):
                continue
            with suppress(ChalkproofError):
                if method.meets(goal._replace(depth=goal.depth - method.cost)):
                    self.used.append(method.name)
                    self._met[key] = self.used[start:]
                    return method.name
            del self.used[start:]
        return None

    def plausible(self, goal: Goal) -> bool:
        if not self.steered:
            return True
        key = tuple(goal.facts.conditions), frozenset(free_symbols(goal.term))
        with precision(80):
            if key not in self._points:
                self._points[key] = list(islice(_points(goal), _SAMPLES))
            return all(_truth(goal.condition, p) is not Truth.FALSE for p in self._points[key])


def _points(goal: Goal) -> Iterator[Point]:
    """Small points that meet the conditions. They are cheap, and may be few."""
    facts, random = goal.facts, Random(0)
    terms = goal.term, *facts.conditions
    if any(isinstance(n, Bind) or is_member(n) for term in terms for n in term.walk()):
        return
    choices = {name: _values(name, facts) for name in free_symbols(*terms)}
    draws = (tuple(map(random.choice, choices.values())) for _ in range(4 * _SAMPLES))
    for values in dict.fromkeys(draws):
        point = Point(dict(zip(choices, values, strict=True)))
        if all(_truth(condition, point) is Truth.TRUE for condition in facts.conditions):
            yield point


def _values(name: Term, facts: Facts) -> list[Real]:
    low, high, _, _ = facts.span(name)
    steps: list[Fraction] = (
        list(map(Fraction, (0, 1, 2, 3, 9))) if facts.integer(name) else [*_STEPS]
    )
    if not isinstance(low, float) and not isinstance(high, float) and not facts.integer(name):
        return [exact(low + (high - low) * step / (1 + step)) for step in steps]
    if not isinstance(low, float):
        return [exact(low + step) for step in steps]
    if not isinstance(high, float):
        return [exact(high - step) for step in steps]
    return [exact(side * step) for step in steps for side in (1, -1)]


def _truth(condition: Term, point: Point) -> Truth:
    with suppress(ChalkproofError):
        return Evaluator(point, work=Work(2000)).truth(condition)
    return Truth.UNKNOWN
