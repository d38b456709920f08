"""Looking for an edit that mends a link under the reading in which it failed."""

from symbolic.notes.checks.probe import Probe, cost
from symbolic.notes.checks.relations import decided
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import OPERATORS, names
from symbolic.notes.readings.choices import Sides, Unfolding
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.views import View, is_opaque
from symbolic.notes.repair.search import Repair, edited
from symbolic.proof import Effort, holds
from symbolic.terms import (
    FUNCTIONS,
    Bind,
    Call,
    ChalkproofError,
    Claim,
    Term,
    has,
    occurs,
    op_of,
    size,
    stem,
    walk,
)
from symbolic.terms.operations import MOMENTS

_BUDGET = 200_000  # in the units of `Probe.spent`
_DECIDING = 4  # against `cost`
_TRIVIAL_NODES = 9  # small sides are one edit from being the same as often as not
_DROPPING = ("factor", "missing factor", "term")
_KEEPING_FORM = ("sign", "number", "quotient", "order", "function")
_KEEPING_LETTERS = ("sign", "quotient", "exponent", "order")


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


class Witness(Mender):
    """Accepts an edit only if nothing but a slip would explain that it works."""

    needs_substance = True

    def __init__(self, link: Link, reading: Reading, memory: Memory, share: int) -> None:
        super().__init__(link, reading, share)
        self._memory = memory
        self._lonely = reading.lonely() & (names(link.left).keys() ^ names(link.right).keys())
        self._stuck = reading.stuck()
        indices = {
            n.variable for n in walk(*reading.sides) if op_of(n) == "sum" and isinstance(n, Bind)
        }
        self._escaped = self._lonely & indices
        known = {fact.head for fact in reading.facts}
        self._opaque = _lone_opaque_parts(Claim(link.left, link.relation, link.right)) - known

    def accepts(self, candidate: Repair) -> bool:
        link, mended = self.link, candidate.claim
        self._budget -= size(mended.condition)
        is_trivial = size(mended.left) < _TRIVIAL_NODES and op_of(mended.left) != "law"
        if mended.left == mended.right and (is_trivial or not link.is_derived):
            return False  # nobody means to write a step that changes nothing
        if link.relation == "implies" and mended.right.args[0] == mended.right.args[-1]:
            return False
        if self.reading.is_partial and candidate.kind == "term" and not _is_nested(candidate, link):
            return False  # a term may vanish under the mean or integral that was peeled off
        if candidate.kind in _DROPPING and self._opaque - _lone_opaque_parts(mended):
            return False  # an unknown factor may be 1, and an unknown term 0
        if self._escaped and (
            candidate.kind != "letter" or self._escaped <= names(mended.condition).keys()
        ):
            return False  # an index outside its sum is the slip, or hides it
        return self._is_telling(candidate) and super().accepts(candidate)

    def is_of_substance(self, candidate: Repair, sides: Sides) -> bool:
        """Almost any short equation can be cut down or relettered until it says that a = a."""
        has_law = any(op_of(stated.condition) == "sim" for stated in self.reading.stated)
        is_worked = has_law or has(OPERATORS | MOMENTS, *sides)
        is_slight = size(*self.reading.sides) < 2 * _TRIVIAL_NODES and not is_worked
        stands_alone = self.link.is_first and not self.reading.facts
        return candidate.kind in _KEEPING_FORM or not (stands_alone and is_slight)

    def _is_telling(self, candidate: Repair) -> bool:
        """An edit that brings a lone letter into balance does no more than a value for it would."""
        if candidate.kind in _KEEPING_LETTERS or not (self._lonely or candidate.kind == "letter"):
            return not self._stuck
        left, right = names(candidate.claim.left), names(candidate.claim.right)
        settles = any((name in left) == (name in right) for name in self._lonely)
        if candidate.kind == "letter":
            old = stem(candidate.old)
            if self._escaped:
                return True
            if settles or (old not in left and old not in right):
                return may_be_stray(old, self.link, self._memory)
        elif settles or self._stuck:
            return candidate.kind == "missing factor" and self.link.is_derived
        return not self._stuck


def _lone_opaque_parts(claim: Claim) -> set[Term]:
    def is_unknown(node: Term) -> bool:
        return is_opaque(node.args[0] if op_of(node) == "derivative" else node)

    left, right = (set(filter(is_unknown, side.walk())) for side in (claim.left, claim.right))
    return left ^ right


def _is_nested(candidate: Repair, link: Link) -> bool:
    """Is the edit inside a function, a power or a denominator, where no term can average out?"""
    nodes = walk(link.left, link.right)
    curved = (n.args[op_of(n) == "div"] for n in nodes if op_of(n) in (*FUNCTIONS, "pow", "div"))
    return candidate.old in set(walk(*curved))


def may_be_stray(name: Term, link: Link, memory: Memory) -> bool:
    """Has the letter escaped from its sum or integral, or do the notes never say what it is?"""
    nodes = (node for side in (link.left, link.right) for node in side.walk())
    escaped = any(isinstance(node, Bind) and node.variable == name for node in nodes)
    return escaped or not memory.is_introduced(name, link.passage)
