"""A goal is that a term is >= 0, or > 0. A method meets it, most often through smaller goals.

The search deepens step by step within a fixed budget.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf
from typing import NamedTuple

from symbolic.normal import Facts, budgets
from symbolic.proof.inequalities.samples import Samples
from symbolic.proof.inequalities.variables import in_variables
from symbolic.terms import ChalkproofError, Mask, Symbol, Term, apply

_DEPTHS = (1, 2, 3, 5, 7)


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

    def dummy(self, role: str) -> Symbol:
        """A new name, which stands neither in the goal nor in its facts."""
        return Mask(role, self.term, *self.facts.conditions).dummy(self.term)

    def in_variables(self) -> Goal:
        term, facts = in_variables(self.term, self.facts)
        return self._replace(term=term, facts=facts)

    def needs(self, term: Term, strict: bool = False, facts: Facts | None = None) -> bool:
        """Can this smaller goal be met? `term` must be defined wherever the facts hold."""
        smaller = self._replace(term=term, strict=strict, facts=facts or self.facts)
        return self.search.meets(smaller)

    def becomes(self, term: Term, facts: Facts | None = None) -> bool:
        """Can the goal be met for a term whose sign is no higher?"""
        return self.needs(term, self.strict, facts)

    def plausible(self, term: Term, facts: Facts | None = None) -> bool:
        samples = self.search.samples
        return not samples or samples.allow(term, ">" if self.strict else ">=", facts or self.facts)


class Method(NamedTuple):
    name: str
    meets: Callable[[Goal], bool]
    is_final: bool = False  # it sets no smaller goals, so one try is enough
    cost: int = 1  # the depth that it takes up; 0 if it cannot go on for ever


Met = tuple[Goal, str]  # a goal, and the name of the method that met it


class Search:
    def __init__(
        self, methods: Sequence[Method], steered: bool = True, budget: int = budgets.INEQUALITY
    ) -> None:
        self.methods, self.budget = methods, budget
        self.samples = Samples() if steered else None
        self._last_work = 0
        self.used: list[Met] = []  # the proof so far, innermost first
        self._met: dict[object, list[Met]] = {}
        self._failed_at: dict[object, float] = {}

    def prove(self, term: Term, strict: bool, facts: Facts) -> list[Met] | None:
        """The goals of a proof, each after those that it needs."""
        self._last_work = facts.kin.work + self.budget
        for depth in _DEPTHS:
            if self.meets(Goal(term, strict, facts, self, depth)):
                return self.used
        return None

    def meets(self, goal: Goal) -> bool:
        if goal.facts.kin.work > self._last_work:
            return False
        goal.facts.kin.work += budgets.LEAST_GOAL
        if goal.facts.follows(goal.condition):
            self.used.append((goal, "signs"))
            return True
        key = goal.facts.canonical(goal.term), goal.strict, *goal.facts.conditions
        if key in self._met:
            self.used += self._met[key]
            return True
        if goal.depth <= self._failed_at.get(key, -1):
            return False
        if not goal.plausible(goal.term):
            self._failed_at[key] = inf
            return False
        tried_at = self._failed_at.get(key, -1)
        self._failed_at[key] = goal.depth  # which also stops a goal from needing itself
        start = len(self.used)
        for method in (method for method in self.methods if method.cost <= goal.depth):
            is_spent = goal.facts.kin.work > self._last_work
            if is_spent or (method.is_final and method.cost <= tried_at):
                continue
            with suppress(ChalkproofError):
                if method.meets(goal._replace(depth=goal.depth - method.cost)):
                    self.used.append((goal, method.name))
                    self._met[key] = self.used[start:]
                    return True
            del self.used[start:]
        return False
