"""Looking for an edit that mends a link under the reading in which it failed."""

from symbolic.notes.checks.probe import Probe, cost
from symbolic.notes.checks.relations import decided
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.readings.choices import Sides, Unfolding
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.views import View
from symbolic.notes.repair.search import Repair, edited
from symbolic.proof import Effort, holds
from symbolic.terms import Call, ChalkproofError, Claim, has, occurs, size

_BUDGET = 200_000  # in the units of `Probe.spent`
_DECIDING = 4  # against `cost`


class Mender:
    """Accepts any edit that makes the link hold. Each is first tried at the point that failed."""

    needs_substance = False  # is an edit that makes both sides 0 turned down?

    def __init__(self, link: Link, reading: Reading, share: int = 1) -> None:
        self.link, self.reading, self._scope = link, reading, reading.scope
        self._views: tuple[View, ...] = (
            Unfolding(reading.facts, (link.left, link.right)),
            *reading.views,
        )
        claim = reading.claim(link.relation)
        self._probe = Probe(claim) if Probe.suits(claim) else None
        self._budget = _BUDGET // share

    def repair(self) -> Repair | None:
        link = self.link
        # A left side that was not typed here cannot be edited here.
        is_left_fixed = bool(link.words) or link.is_derived
        near = (f for f in self.reading.facts if f.passage.region.block == link.here.region.block)
        known = [fact.value for fact in near if link.is_first and occurs(fact.head, link.left)]
        # A letter that stands on one side only is the first suspect.
        first = "letter" if self.reading.lonely() else ""
        candidates = edited(Claim(link.left, link.relation, link.right), *known, first=first)
        for candidate in candidates:
            if self._budget < (self._probe.spent if self._probe else 0):
                break
            is_possible = not is_left_fixed or candidate.claim.left == link.left
            if is_possible and self.accepts(candidate):
                return candidate
        return None

    def accepts(self, candidate: Repair) -> bool:
        sides = candidate.claim.left, candidate.claim.right
        try:
            for view in self._views:
                sides = view(sides)
        except ChalkproofError:
            return False
        if not self.is_of_substance(candidate, sides):
            return False
        if has(("integral",), *sides) and not has(("integral",), *self.reading.sides):
            return False  # the edit keeps the integrals from being peeled off
        claim = Claim(sides[0], candidate.claim.relation, sides[1], self._scope)
        self._budget -= size(*sides) * len(self._views)
        if self._probe and self._probe.rules_out(claim):
            return False
        if Probe.suits(claim):
            probe = Probe(claim)
            self._budget -= probe.spent
            if not holds(probe.verdict) or (probe.is_vacuous and self.needs_substance):
                return False
        self._budget -= _DECIDING * cost(*sides)
        # A few sample functions share accidents, such as a vanishing fourth derivative.
        is_general = any(isinstance(node, Call) for node in claim.condition.walk())
        return holds(decided(claim, Effort.SEARCH if is_general else Effort.GLANCE))

    def is_of_substance(self, candidate: Repair, sides: Sides) -> bool:
        """`sides` are the candidate's, as the reading has them."""
        return True
