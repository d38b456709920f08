"""What is taken as known at one place in a formula, and at the places within it.

Assumptions that derive from one another are made once, so that each keeps what it has worked out.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Generic, Self, TypeVar

from symbolic.normal.evident import Evident
from symbolic.normal.families import General, generals
from symbolic.normal.intervals import SIGNS, Interval
from symbolic.normal.logic import plain
from symbolic.normal.ring import Ratio
from symbolic.terms import (
    Bind,
    Scope,
    Shapes,
    Term,
    apply,
    declares_an_array,
    has_binder,
    has_chance,
    occurs,
    operands,
)
from symbolic.terms.domains import domain

Member = TypeVar("Member")


class Kin(Generic[Member]):
    """What assumptions derived from one another share: each other, and a count of the work done."""

    def __init__(self) -> None:
        self.members: dict[object, Member] = {}
        self.work = 0


class Assumptions(ABC):
    """The assumptions of a scope, the `local` ones, and that the terms in `defined` are real.

    The body of a sum has a normal form of its own, under other assumptions. The abstract methods
    are what the form outside may ask of it, and `Facts` answers them.
    """

    def __init__(self, scope: Scope, *defined: Term, local: tuple[Term, ...] = ()) -> None:
        self.scope, self.defined, self.local = scope, defined, local
        self.kin: Kin[Self] = Kin()
        # Each subject, with its relation to 0 or "in" the integers, that a rule took for granted.
        self.relied_on: dict[tuple[Term | Ratio, str], None] = {}

    @abstractmethod
    def canonical(self, term: Term) -> Term: ...

    @abstractmethod
    def signs(self, term: Term) -> int: ...

    @abstractmethod
    def span(self, term: Term) -> Interval: ...

    @abstractmethod
    def follows(self, condition: Term) -> bool: ...

    @abstractmethod
    def impossible(self) -> bool: ...

    @property
    def relatives(self) -> list[Self]:
        """These assumptions, and all that have been derived along with them."""
        return [self, *self.kin.members.values()]

    def _relative(
        self,
        scope: Scope,
        defined: tuple[Term, ...],
        local: tuple[Term, ...],
        general: tuple[General, ...],
    ) -> Self:
        key = scope, defined, local, general
        if key not in self.kin.members:
            facts = self.kin.members[key] = type(self)(scope, *defined, local=local)
            facts.kin, facts.generals = self.kin, general
        return self.kin.members[key]

    def assuming(self, *conditions: Term) -> Self:
        """With conditions that hold just as written, not for every index."""
        if not conditions:
            return self
        return self._relative(self.scope, self.defined, (*self.local, *conditions), self.generals)

    def within(self, *terms: Term) -> Self:
        """Where these terms too are real and defined."""
        if all(condition in self.conditions for condition in self._needs(*terms)):
            return self
        return self._relative(self.scope, (*self.defined, *terms), self.local, self.generals)

    def only(self, *conditions: Term) -> Self:
        """These conditions and nothing else."""
        return self._relative(Scope(), (), conditions, ())

    def forgetting(self, variable: Term) -> Self:
        """What holds whatever the value of `variable`."""
        general = (g for g in self.generals if not g.depends_on(variable))
        return self._keeping(lambda condition: not occurs(variable, condition), general)

    def inside(self, binder: Bind) -> Self:
        """For the body of a binder: what was known of its variable gives way to its range."""
        variable, rest = binder.variable, self.forgetting(binder.variable)
        if any(occurs(variable, end) for end in binder.limits):
            return rest
        match binder.op, binder.limits:
            case "sum" | "product" | "maximum" | "minimum", (low, high):
                return rest.assuming(apply("in", variable, apply("range", low, high)))
            case "integral", (low, high) if self.follows(apply("<=", low, high)):
                return rest.assuming(apply("in", variable, apply("open", low, high)))
            case "sum" | "product" | "integral" | "maximum" | "minimum", (members,):
                return rest.assuming(apply("in", variable, members))
        return rest

    def _keeping(self, keep: Callable[[Term], bool], general: Iterable[General]) -> Self:
        local = _parts(self.conditions[len(self.scope.assumptions) :])
        assumptions = (f for f in self.scope.facts() if keep(f) or declares_an_array(f))
        scope = Scope(tuple(assumptions))
        return self._relative(scope, (), tuple(filter(keep, local)), tuple(general))

    @cached_property
    def for_bodies(self) -> Self:
        """Without the conditions that hold a binder or a chance, whose own keys need these."""
        return self._keeping(_is_open, (g for g in self.generals if _is_open(g.assumption)))

    @cached_property
    def of_chance(self) -> Self:
        """What holds at every outcome of the random variables."""
        return self._relative(self.for_bodies.scope, (), (), self.for_bodies.generals)

    @cached_property
    def evident(self) -> Evident:
        return Evident(self.scope)

    @cached_property
    def shapes(self) -> Shapes:
        return Shapes(self.scope)

    @cached_property
    def conditions(self) -> list[Term]:
        compared = (fact for fact in self.scope.facts() if fact.op in SIGNS)
        return [*self.scope.assumptions, *self.local, *self._needs(*compared, *self.defined)]

    def _needs(self, *terms: Term) -> list[Term]:
        """The conditions for the terms to be defined, less those that are evident."""
        needed = dict.fromkeys(condition for term in terms for condition in domain(term))
        return [condition for condition in needed if not self.evident.holds(condition)]

    @cached_property
    def assumed_choices(self) -> set[Term]:
        return set(_parts(map(plain, (*self.scope.assumptions, *self.local))))

    @cached_property
    def generals(self) -> tuple[General, ...]:
        return generals(self.scope)


def _parts(conditions: Iterable[Term]) -> list[Term]:
    return [part for condition in conditions for part in operands(condition, "and")]


def _is_open(condition: Term) -> bool:
    return not (has_binder(condition) or has_chance(condition))
