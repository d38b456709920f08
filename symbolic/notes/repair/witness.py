"""Edits as evidence: a link that one telling edit mends is a slip, whatever it may rest on."""

from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import OPERATORS, names
from symbolic.notes.readings.choices import Sides
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.views import is_opaque
from symbolic.notes.repair import Repair
from symbolic.notes.repair.mender import Mender
from symbolic.terms import FUNCTIONS, Bind, Claim, Term, has, op_of, size, stem, walk
from symbolic.terms.operations import MOMENTS

_TRIVIAL_NODES = 9  # small sides are one edit from being the same as often as not
_DROPPING = ("factor", "missing factor", "term")
_KEEPING_FORM = ("sign", "number", "quotient", "order", "function")
_KEEPING_LETTERS = ("sign", "quotient", "exponent", "order")


class Witness(Mender):
    """Accepts an edit only if nothing but a slip would explain that it works."""

    needs_substance = True

    def __init__(self, link: Link, reading: Reading, memory: Memory, share: int) -> None:
        super().__init__(link, reading, share)
        self._memory = memory
        self._lonely = reading.lonely() & (names(link.left).keys() ^ names(link.right).keys())
        self._stuck = reading.stuck()
        indices = {node.args[0] for node in walk(*reading.sides) if op_of(node) == "sum"}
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
        if self._escaped:  # an index outside its sum is the slip, or hides it
            is_gone = not self._escaped <= names(mended.condition).keys()
            return candidate.kind == "letter" and is_gone and super().accepts(candidate)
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
    nodes = walk(link.left, link.right)
    escaped = any(isinstance(node, Bind) and node.variable == name for node in nodes)
    return escaped or not memory.is_introduced(name, link.passage)
