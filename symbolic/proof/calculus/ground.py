"""What a rule may rest on. A rule whose side condition does not follow gives up."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import TypeVar

from symbolic.normal import Facts
from symbolic.terms import Apply, Term, apply, occurs, rational
from symbolic.terms.domains import domain

T = TypeVar("T")


class NoRule(Exception):
    """The rule does not apply, or a condition of it could not be proved."""


class Ground:
    """Facts, and a list for the conditions that convergence itself implies, if those are allowed.

    `used` gathers the name of each rule that was applied, and each condition that it required.
    """

    def __init__(
        self, facts: Facts, implied: list[Term] | None = None, used: list[str | Term] | None = None
    ) -> None:
        self.facts, self.implied, self.used = facts, implied, [] if used is None else used

    def by_first(self, rules: Mapping[str, Callable[..., Term]], *args: object) -> Term:
        """The result of the first of these named rules that applies to `args`."""
        before = len(self.used)
        for name, rule in rules.items():
            self.used[before:] = [name]
            with suppress(NoRule):
                return rule(*args, self)
        raise NoRule

    def holds(self, relation: str, left: Term, right: Term | int = 0) -> bool:
        return self.facts.follows(apply(relation, left, right))

    def require(self, relation: str, left: Term, right: Term | int = 0) -> None:
        if not self.holds(relation, left, right):
            raise NoRule
        self.used.append(apply(relation, left, right))

    def converges_only_if(self, relation: str, left: Term, right: Term | int = 0) -> None:
        """A condition without which there is no value, and so nothing to prove."""
        self.used.append(apply(relation, left, right))
        if self.holds(relation, left, right):
            return
        condition = apply(relation, self.facts.tidy(left), right)
        if self.implied is None or self.facts.assuming(condition).impossible():
            raise NoRule
        self.implied.append(condition)
        self.facts = self.facts.assuming(condition)

    def strict(self) -> Ground:
        """For one of several parts, whose divergences might cancel."""
        return Ground(self.facts, None, self.used)

    def defined(self, term: Term) -> Term:
        """`term`, once it is shown to have a value wherever the facts hold."""
        for condition in domain(term):
            if not self.facts.follows(condition):
                powers = [n for n in term.walk() if isinstance(n, Apply) and n.op == "pow"]
                if not any(_is_own(condition, p) and self.is_count(p) for p in powers):
                    raise NoRule
        return term

    def is_count(self, power: Apply) -> bool:
        """Any base may be raised to a whole number from 0 up."""
        return self.facts.follows(apply("in", power.args[1], apply("naturals0")))

    def polynomial(self, term: Term, variable: Term, degree: int = 40) -> list[Term]:
        found = self.facts.polynomial(term, variable)
        if found is None or len(found) > degree + 1:
            raise NoRule
        return found

    def line(self, term: Term, variable: Term) -> tuple[Term, Term]:
        """The value at 0 and the derivative."""
        found = self.polynomial(term, variable, 1)
        if len(found) < 2:
            raise NoRule
        return found[0], found[1]


def count(term: Term, most: int = 40) -> int:
    """A small whole number from 0 up."""
    value = rational(term)
    if value is None or value.denominator != 1 or not 0 <= value <= most:
        raise NoRule
    return int(value)


def first_of(*attempts: Callable[[], T]) -> T:
    for attempt in attempts:
        with suppress(NoRule):
            return attempt()
    raise NoRule


def uses(term: Term, variable: Term, *operations: str) -> Iterator[Apply]:
    """The nodes of these kinds in `term` that involve `variable`."""
    nodes = (node for node in term.walk() if isinstance(node, Apply) and node.op in operations)
    return (node for node in nodes if occurs(variable, node))


def _is_own(condition: Term, power: Apply) -> bool:
    """Does the power itself need `condition`, and not its base or exponent?"""
    return condition in domain(power) and condition not in domain(Apply("add", power.args))
