"""Testing edits of a link under the reading that failed, first at the very point where it failed."""

from symbolic.notes.judging.outcome import holds
from symbolic.notes.judging.probe import Probe, cost
from symbolic.notes.judging.relations import decided, probed
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.readings.choices import Unfolding
from symbolic.notes.readings.reading import Reading
from symbolic.notes.repair import Repair
from symbolic.proof import Effort
from symbolic.terms import ChalkproofError, Claim

_BUDGET = 100_000  # for one reading, in the units of `cost`
_FRESH_POINT = 2  # how many times dearer it is than the point at hand


class Mender:
    def __init__(self, link: Link, reading: Reading) -> None:
        self.reading, self._scope = reading, reading.scope
        self._views = (Unfolding(reading.facts, (link.left, link.right)), *reading.views)
        claim = reading.claim(link.relation)
        self._probe = Probe(claim) if Probe.suits(claim) else None
        self._budget = _BUDGET
        # A left side that was not typed here cannot be edited here.
        self._fixed_left = link.left if link.words or link.is_derived else None

    def __call__(self, candidate: Repair) -> bool:
        if self._fixed_left is not None and candidate.claim.left != self._fixed_left:
            return False
        if self._budget < 0:
            return False
        sides = candidate.claim.left, candidate.claim.right
        try:
            for view in self._views:
                sides = view(sides)
        except ChalkproofError:
            return False
        claim = Claim(sides[0], candidate.claim.relation, sides[1], self._scope)
        self._budget -= cost(*(side for side in sides if side not in self.reading.sides))
        if self._probe and self._probe.rules_out(claim):
            return False
        self._budget -= _FRESH_POINT * cost(*sides)
        return holds(probed(claim)) and holds(decided(claim, Effort.SEARCH))
