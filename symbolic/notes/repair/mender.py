"""Looking for the edits that mend a link under the reading in which it failed."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from symbolic.notes.checks.probe import Probe, cost
from symbolic.notes.checks.relations import decided
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.readings.choices import Unfolding
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.views import View
from symbolic.notes.repair.search import Repair, edited
from symbolic.proof import Effort, holds
from symbolic.terms import ChalkproofError, Claim, has, occurs, size
from symbolic.terms.operations import ORDERS

_BUDGET = 70_000  # in the units of `Probe.spent`
_DECIDING = 4  # against `cost`


class Mender:
    """Each edit is first tried at the point that failed."""

    def __init__(self, link: Link, reading: Reading, share: int = 1) -> None:
        self.link, self.reading, self._scope = link, reading, reading.scope
        self._views: tuple[View, ...] = (
            Unfolding(reading.facts, (link.left, link.right)),
            *reading.views,
        )
        self._budget = _BUDGET // share

    @cached_property
    def _probe(self) -> Probe | None:
        claim = self.reading.claim(self.link.relation)
        return Probe(claim) if Probe.suits(claim) else None

    def repairs(self, kinds: Sequence[str]) -> Iterator[Repair]:
        """Once an edit works, no further kind is tried."""
        link = self.link
        # A left side that was not typed here cannot be edited here.
        is_left_fixed = bool(link.words) or link.is_derived
        near = (f for f in self.reading.facts if f.passage.region.block == link.here.region.block)
        known = [fact.value for fact in near if link.is_first and occurs(fact.head, link.left)]
        # A letter that stands on one side only is the first suspect.
        suspects = ("index", "letter") if self.reading.lonely() else ()
        kinds = sorted(kinds, key=lambda kind: kind not in suspects)
        kinds = [] if link.relation in ORDERS else kinds  # too many edits make a bound true
        found = None
        for edit in edited(Claim(link.left, link.relation, link.right), *known, kinds=kinds):
            is_spent = self._budget < (self._probe.spent if self._probe else 0)
            if is_spent or (found and edit.kind != found.kind):
                return
            if (not is_left_fixed or edit.claim.left == link.left) and self.accepts(edit):
                yield (found := edit)

    def accepts(self, edit: Repair) -> bool:
        """An edit that makes both sides 0 mends nothing."""
        sides = edit.claim.left, edit.claim.right
        try:
            for view in self._views:
                sides = view(sides)
        except ChalkproofError:
            return False
        if has(("integral",), *sides) and not has(("integral",), *self.reading.sides):
            return False  # the edit keeps the integrals from being peeled off
        claim = Claim(sides[0], edit.claim.relation, sides[1], self._scope)
        self._budget -= size(*sides) * len(self._views)
        if self._probe and self._probe.rules_out(claim):
            return False
        if Probe.suits(claim):
            probe = Probe(claim)
            self._budget -= probe.spent
            if not holds(probe.verdict) or probe.is_vacuous:
                return False
        self._budget -= _DECIDING * cost(*sides)
        # A few sample functions share accidents, such as a vanishing fourth derivative.
        is_general = has(("call",), *sides) or claim.relation in ORDERS
        return holds(decided(claim, Effort.SEARCH if is_general else Effort.GLANCE))
