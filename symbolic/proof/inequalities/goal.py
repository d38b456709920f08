"""A goal is that a term is >= 0, or > 0. A method meets it, most often through smaller goals.

The search deepens step by step within a fixed budget. Sample points steer it away from false
goals, and no proof rests on them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice
from math import inf
from typing import NamedTuple

from symbolic.numeric import Evaluator, Point, Truth, Work, precision
from symbolic.numeric.sampling import points
from symbolic.proof.scalar import Facts
from symbolic.terms import Bind, ChalkproofError, Scope, Term, apply, free_symbols

_DEPTHS = (1, 2, 3, 5, 7)
_MOST_GOALS = 300
_SAMPLES = 14


class Goal(NamedTuple):
    term: Term
    strict: bool
    facts: Facts
    search: Search
    depth: int  # what is left for smaller goals

    @property
    def condition(self) -> Term:
        return apply(">" if self.strict else ">=", self.term, 0)

    def needs(self, term: Term, strict: bool = False, facts: Facts | None = None) -> bool:
        """Can this smaller goal be met? `term` must be defined wherever the facts hold."""
        smaller = Goal(term, strict, facts or self.facts, self.search, self.depth)
        return self.search.method_for(smaller) is not None

    def becomes(self, term: Term, facts: Facts | None = None) -> bool:
        """Can the goal be met for a term whose sign is no higher?"""
        return self.needs(term, self.strict, facts)

    def plausible(self, term: Term, facts: Facts | None = None) -> bool:
        return self.search.plausible(self._replace(term=term, facts=facts or self.facts))


class Method(NamedTuple):
    name: str
    meets: Callable[[Goal], bool]
    cost: int = 1  # the depth that it takes up; 0 if it cannot go on for ever


class Search:
    def __init__(self, methods: Sequence[Method], steered: bool = True) -> None:
        self.methods, self.steered = methods, steered
        self.budget = _MOST_GOALS
        self.used: list[str] = []  # the methods of the proof so far, innermost first
        self._met: dict[object, list[str]] = {}
        self._failed_at: dict[object, float] = {}
        self._points: dict[object, list[Point]] = {}

    def prove(self, term: Term, strict: bool, facts: Facts) -> list[str] | None:
        """The names of the methods used, outermost first."""
        for depth in _DEPTHS:
            if self.method_for(Goal(term, strict, facts, self, depth)):
                return list(dict.fromkeys(reversed(self.used)))
        return None

    def method_for(self, goal: Goal) -> str | None:
        if goal.facts.follows(goal.condition):
            return "signs"
        key = goal.facts.canonical(goal.term), goal.strict, *goal.facts.conditions
        if key in self._met:
            self.used += self._met[key]
            return self.used[-1]
        if goal.depth <= self._failed_at.get(key, -1) or self.budget <= 0:
            return None
        if key not in self._failed_at and not self.plausible(goal):
            self._failed_at[key] = inf
            return None
        self._failed_at[key] = goal.depth  # which also stops a goal from needing itself
        self.budget -= 1
        start = len(self.used)
        for method in (method for method in self.methods if method.cost <= goal.depth):
            with suppress(ChalkproofError):
                if method.meets(goal._replace(depth=goal.depth - method.cost)):
                    self.used.append(method.name)
                    self._met[key] = self.used[start:]
                    return method.name
            del self.used[start:]
        return None

    def plausible(self, goal: Goal) -> bool:
        nodes = (node for term in (goal.term, *goal.facts.conditions) for node in term.walk())
        if not self.steered or any(isinstance(node, Bind) for node in nodes):
            return True
        with precision(80):
            for point in self._sample(goal):
                with suppress(ChalkproofError):
                    if Evaluator(point, work=Work(2000)).truth(goal.condition) is Truth.FALSE:
                        return False
        return True

    def _sample(self, goal: Goal) -> list[Point]:
        conditions, names = tuple(goal.facts.conditions), tuple(free_symbols(goal.term))
        key = conditions, frozenset(names)
        if key not in self._points:
            self._points[key] = []
            with suppress(ChalkproofError):
                self._points[key] += islice(points([goal.term], Scope(conditions)), _SAMPLES)
        return self._points[key]
