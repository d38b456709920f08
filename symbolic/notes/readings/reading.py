"""One way to take a link: the equations it uses, how it is restated, and what it assumes."""

from collections import Counter
from typing import NamedTuple

from symbolic.notes.knowledge.assumptions import Stated
from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.readings.calculus import indefinite_variables
from symbolic.notes.readings.choices import Sides, unfolded
from symbolic.notes.readings.views import View
from symbolic.terms import ZERO, Claim, Scope, Symbol, Term, apply, has, op_of, walk
from symbolic.terms.operations import LANDAU, LIMITS

_ABSORBING = LIMITS | {"derivative", "=", "variance", "covariance"}  # these can lose a letter
_UNKNOWN = LANDAU | {"call"}


class Reading(NamedTuple):
    facts: tuple[Fact, ...]
    views: tuple[View, ...]
    sides: Sides  # the link's, so read
    shapes: tuple[Term, ...] = ()
    stated: tuple[Stated, ...] = ()
    granted: tuple[Term, ...] = ()  # assumptions that nobody stated
    equations: tuple[Fact, ...] = ()  # assumed, not substituted
    note: str = ""  # how it departs from the plain reading: "with log to base 2"
    is_partial: bool = False  # a failure here need not be a failure of the link
    is_likely: bool = False  # what it adds to the plain reading is more often meant than not
    guess: str = ""  # what it assumes that the notes neither state nor suggest: "x > 0"

    @property
    def scope(self) -> Scope:
        equations = (apply("=", *unfolded((f.head, f.value), self.facts)) for f in self.equations)
        stated = (stated.condition for stated in self.stated)
        return Scope((*self.shapes, *stated, *self.granted, *equations))

    def claim(self, relation: str) -> Claim:
        return Claim(self.sides[0], relation, self.sides[1], self.scope)

    def through(self, view: View, note: str = "") -> "Reading":
        return self._replace(
            views=(*self.views, view), sides=view(self.sides), note=note or self.note
        )

    def guessing(self, guess: str, unless: object = False) -> "Reading":
        """The reading with one more guess, `unless` something in the notes suggests it."""
        return (
            self if unless else self._replace(guess=" and ".join(filter(None, (self.guess, guess))))
        )

    def can_bear_a_guess(self) -> bool:
        """Where a name is left over or a part is unknown, a guess would hold only by accident."""
        is_closed = not self.lonely() or ZERO in self.sides
        return is_closed and not (self.is_partial or self.facts or has(_UNKNOWN, *self.sides))

    def lonely(self) -> set[Symbol]:
        """The names that stand on one side only."""
        laws = (stated.condition for stated in self.stated if op_of(stated.condition) == "sim")
        tied = names(*laws, *(shape.args[1] for shape in self.shapes))
        tied |= names(*indefinite_variables(self.sides))
        return (names(self.sides[0]).keys() ^ names(self.sides[1]).keys()) - tied.keys()

    def stuck(self) -> set[Symbol]:
        """The lone names that are written once, and so cannot cancel."""
        if has(_ABSORBING, *self.sides) or ZERO in self.sides:
            return set()
        uses = Counter(walk(*self.sides))
        return {name for name in self.lonely() if uses[name] == 1}
