"""Edits that make a link hold and yet are no sign of a slip."""

from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import is_square, names
from symbolic.notes.readings.reading import Reading
from symbolic.notes.repair import Repair
from symbolic.terms import ZERO, Bind, has, is_name, occurs, op_of, rational, stem, walk


def is_accident(edit: Repair, link: Link, reading: Reading) -> bool:
    """Does the edit work only by an accident of how the link was modelled?"""
    nodes = walk(link.left, link.right)
    indices = {n.variable for n in nodes if isinstance(n, Bind)} - set(names(link.left, link.right))
    frees_an_index = is_name(edit.new) and not indices.isdisjoint(names(edit.claim.condition))
    # A proof quotes a general fact about a, and its theorem is about a_1.
    generalises = link.is_derived and edit.old != edit.new == stem(edit.old)
    # A function of a whole may depend on one part alone, and a random value is seldom hit.
    is_a_part = any(op_of(f.value) == "tuple" and edit.old in f.value.args for f in reading.facts)
    is_sure = _zeroes_a_number(edit) or (link.is_first and rational(link.right) in (0, 1))
    is_never_hit = is_sure and has(("probability",), link.left, link.right)
    # A floor is constant over whole ranges, which the notes may have fixed long before.
    copies_a_floor = edit.claim.left == edit.claim.right and has(("floor", "ceil"), edit.claim.left)
    # "Change F_s to F" turns what F is into F = F.
    lone = (side for side in (link.left, link.right) if is_name(side) or is_square(side))
    is_circular = any(
        occurs(side, edit.claim.left) and occurs(side, edit.claim.right) for side in lone
    ) and not (occurs(link.left, link.right) or occurs(link.right, link.left))
    return (
        is_circular or frees_an_index or generalises or is_a_part or is_never_hit or copies_a_floor
    )


def _zeroes_a_number(edit: Repair) -> bool:
    return edit.kind == "number" and occurs(ZERO, edit.new) and not occurs(ZERO, edit.old)


def is_special_case(edit: Repair) -> bool:
    """Would the link hold as it stands if a term were 0, a factor 1, or two letters equal?"""
    is_dropped = edit.kind == "factor" and len(names(edit.new)) < len(names(edit.old))
    is_idempotent = edit.kind == "exponent" and (is_name(edit.old) or is_name(edit.new))
    changes_parts = edit.kind in ("letter", "term", "missing factor")
    return changes_parts or is_dropped or is_idempotent or _zeroes_a_number(edit)
