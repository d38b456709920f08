"""Edits that do no more than an unstated fact would: a term is 0, a factor 1, two letters equal."""

from symbolic.notes.knowledge.memory import Memory
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.repair.search import Repair
from symbolic.terms import ZERO, Bind, Term, occurs, stem, walk


def is_special_case(edit: Repair, link: Link, memory: Memory) -> bool:
    """Would the link hold as it stands if a term were 0, a factor 1, or two letters equal?"""
    if names(link.left) and not names(link.right):
        return True
    if edit.kind == "letter":
        return not _is_astray(stem(edit.old), stem(edit.new), link, memory)
    if edit.kind == "factor":
        return len(names(edit.new)) < len(names(edit.old))
    return edit.kind in ("term", "missing factor", "function") or zeroes_a_number(edit)


def zeroes_a_number(edit: Repair) -> bool:
    is_zeroed = occurs(ZERO, edit.new) and not occurs(ZERO, edit.old)
    return edit.kind == "number" and is_zeroed and not isinstance(edit.new, Bind)


def _is_astray(old: Term, new: Term, link: Link, memory: Memory) -> bool:
    """Does `old` stand where the other side has `new`, or come from nowhere?"""
    left, right = names(link.left).keys(), names(link.right).keys()
    is_swapped = not ({old, new}.isdisjoint(left - right) or {old, new}.isdisjoint(right - left))
    is_single = list(walk(*filter(None, link.passage.terms))).count(old) == 1
    is_unknown = not memory.is_introduced(old, link.passage)
    return is_swapped or (is_single and is_unknown)
