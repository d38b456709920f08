"""Edits that make a link hold and yet are no sign of a slip."""

from collections import Counter
from collections.abc import Callable

from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import is_square, names, parts
from symbolic.notes.prose.cues import only_connects
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.views import is_opaque
from symbolic.notes.repair.search import Repair
from symbolic.notes.repair.special_cases import is_special_case, zeroes_a_number
from symbolic.terms import Bind, Symbol, Term, has, is_name, op_of, rational, walk
from symbolic.terms.operations import MOMENTS


def is_accident(edit: Repair, link: Link, reading: Reading, memory: Memory) -> bool:
    """Does the edit work only by the way in which the link was modelled?"""
    # A step sets out from its left side, and may well pass to a special case of it.
    merges = edit.kind in ("letter", "function") and edit.claim.left != link.left
    if merges and is_special_case(edit, link, memory):
        return True
    return any(sign(edit, link, reading) for sign in _SIGNS)


def _defines_by_itself(edit: Repair, link: Link, _: Reading) -> bool:
    """To change F_s to F turns a formula for F into F = F."""
    lone = [side for side in (link.left, link.right) if is_name(side) or is_square(side)]
    was_so = link.left in parts(link.right) or link.right in parts(link.left)
    mended = edit.claim.left, edit.claim.right
    return not was_so and any(all(name in parts(side) for side in mended) for name in lone)


def _frees_an_index(edit: Repair, link: Link, _: Reading) -> bool:
    bound = {n.variable for n in walk(link.left, link.right) if isinstance(n, Bind)}
    indices = bound - set(names(link.left, link.right))
    return is_name(edit.new) and not indices.isdisjoint(names(edit.claim.condition))


def _swaps_namesakes(edit: Repair, link: Link, _: Reading) -> bool:
    r"""T_1 and \bar{T} are values of T that may stand in for it; X_t may have the mean of X_s."""
    if edit.kind != "letter" or letter(edit.old) != letter(edit.new):
        return False
    spellings = (name.name for name in (edit.old, edit.new) if isinstance(name, Symbol))
    is_bare = any(spelling.lstrip("\\") == letter(edit.old) for spelling in spellings)
    return is_bare or (has(MOMENTS, link.left) and has(MOMENTS, link.right))


def _swaps_variables(edit: Repair, link: Link, _: Reading) -> bool:
    """Two variables may well have the same variance."""
    inside = {n.args[0] for n in walk(link.left, link.right) if op_of(n) in MOMENTS}
    is_shared = edit.old in names(link.left) and edit.old in names(link.right)
    return edit.kind == "letter" and edit.old in inside and not is_shared


def _undoes_a_variant(_: Repair, link: Link, reading: Reading) -> bool:
    """A formula given again with one change, under words of its own, is there for the contrast."""
    ours = _leaves(link.right)
    earlier = (_leaves(fact.value) for fact in reading.facts if fact.head == link.left)
    is_copy = any(((ours - theirs) + (theirs - ours)).total() <= 2 for theirs in earlier)
    words = link.passage.sentence.before(link.passage.slot)
    is_worked = link.passage.region.block == "proof" or only_connects(words)
    return is_copy and link.is_first and not is_worked


def _leaves(term: Term) -> Counter[Term]:
    return Counter(node for node in term.walk() if not node.args)


def _restores_an_unknown(edit: Repair, link: Link, reading: Reading) -> bool:
    """A term may vanish if it has an unknown function, or while a letter is unaccounted for."""
    changed = set(edit.old.walk()) ^ set(edit.new.walk())
    is_unknown = any(map(is_opaque, changed)) or bool(reading.lonely())
    events = (n for n in walk(link.left, link.right) if op_of(n) in ("probability", "density"))
    return edit.kind == "term" and (is_unknown or any(edit.old in n.args for n in events))


def _empties_a_range(edit: Repair, *_: object) -> bool:
    return op_of(edit.new) == "integral" and edit.new.args[2:3] == edit.new.args[3:] != ()


def _changes_a_part(edit: Repair, _: Link, reading: Reading) -> bool:
    """A function of a whole may depend on one part alone."""
    return any(op_of(f.value) == "tuple" and edit.old in f.value.args for f in reading.facts)


def _makes_certain(edit: Repair, link: Link, _: Reading) -> bool:
    """A probability is 0 or 1 at a value that our finite tables happen not to have."""
    is_sure = zeroes_a_number(edit) or (link.is_first and rational(link.right) in (0, 1))
    return is_sure and has(("probability",), link.left, link.right)


def _copies_a_floor(edit: Repair, *_: object) -> bool:
    """A floor is constant over whole ranges, which the notes may have fixed long before."""
    return edit.claim.left == edit.claim.right and has(("floor", "ceil"), edit.claim.left)


_SIGNS: tuple[Callable[[Repair, Link, Reading], bool], ...] = (
    _defines_by_itself,
    _frees_an_index,
    _swaps_namesakes,
    _empties_a_range,
    _restores_an_unknown,
    _swaps_variables,
    _undoes_a_variant,
    _changes_a_part,
    _makes_certain,
    _copies_a_floor,
)
