"""What a method finds, before it is dressed for the user."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from symbolic.derive.derivation import Derivation
from symbolic.solve.roots import Root
from symbolic.terms import Term

OptimumStatus = Literal["optimal", "stationary", "none", "unknown"]


class Point(NamedTuple):
    """A solution. An unknown that stands in its own value ranges over all that `where` allows."""

    values: dict[Term, Term]
    multipliers: dict[Term, Term]
    value: Term
    where: tuple[Term, ...] = ()  # conditions, and equations that fix a multiplier or a root
    roots: tuple[Root, ...] = ()


class Outcome(NamedTuple):
    status: OptimumStatus
    reason: str
    points: tuple[Point, ...] = ()
    provisos: tuple[Term, ...] = ()  # on the parameters, beyond what was assumed
    working: Callable[[Derivation], object] | None = None  # writes the steps, when they are wanted


UNSOLVED = Outcome("unknown", "The conditions for an optimum could not be solved.")


def strongest(outcomes: Iterable[Outcome]) -> Outcome:
    """The first that settles the problem, else the first of all."""
    first = None
    for outcome in outcomes:
        if outcome.status in ("optimal", "none"):
            return outcome
        first = first or outcome
    return first or UNSOLVED
