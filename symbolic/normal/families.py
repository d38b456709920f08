"""Assumptions that hold for every member of a family, as `x_i > 0` and `f(x) > 0` do.

Other assumptions on the running letter alone, such as `i > 1`, say which members are meant.
"""

from collections.abc import Iterable
from typing import NamedTuple

from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Call,
    Scope,
    Symbol,
    Term,
    apply,
    binder_ends,
    free_symbols,
    has,
    is_member,
    matched,
    occurs,
    substitute,
)
from symbolic.terms.names import RUNNING


def _has_member(term: Term) -> bool:
    return has(("call", "index"), term)


class General(NamedTuple):
    pattern: Term  # the member as written
    letters: tuple[Term, ...]
    assumption: Term
    guards: tuple[Term, ...]

    def about(self, member: Term, conditions: list[Term]) -> Term | None:
        """What it says of this member. An index of which nothing is known is within range."""
        values = matched(self.pattern, member, self.letters)
        if values is None:
            return None
        if not self.guards or self._is_in_range(values.values(), conditions):
            return substitute(self.assumption, values)
        outside = (apply("not", guard) for guard in self.guards)
        return substitute(apply("or", *outside, self.assumption), values)

    def depends_on(self, name: Term) -> bool:
        is_used = any(occurs(name, part) for part in (self.assumption, *self.guards))
        return is_used and name not in self.letters

    def _is_in_range(self, indices: Iterable[Term], conditions: list[Term]) -> bool:
        """Unlike an index, the argument of a function may be any number."""
        known = [c for c in conditions if not _has_member(c)]
        is_open = all(
            isinstance(index, Symbol) and not any(occurs(index, c) for c in known)
            for index in indices
        )
        is_entry = not isinstance(self.pattern, Call)
        return is_open and is_entry and all(map(self._is_full_range, self.guards))

    def _is_full_range(self, guard: Term) -> bool:
        """As each half of `1 <= i <= n` is, and neither `i <= j` nor `m <= i`."""
        match guard:
            case Apply("in", (_, Apply("naturals" | "naturals0" | "integers"))):
                return True
            case Apply("in", (_, Apply("range", (low, _)))):
                return low in (ZERO, ONE)
            case Apply("<=", (low, high)) | Apply(">=", (high, low)):
                is_end = not any(occurs(letter, high) for letter in self.letters)
                return low in (ZERO, ONE) or (low in self.letters and is_end)
        return False


def generals(scope: Scope) -> tuple[General, ...]:
    facts = list(scope.facts())
    if not any(map(_has_member, facts)):
        return ()
    sizes = free_symbols(*binder_ends(*facts))
    plain = [fact for fact in facts if not _has_member(fact)]
    found = []
    for fact in facts:
        for member in filter(is_member, dict.fromkeys(fact.walk())):
            letters = tuple(x for x in _running_letters(member, fact) if x not in sizes)
            if letters and occurs(member, fact):
                guards = tuple(c for c in plain if any(occurs(letter, c) for letter in letters))
                found.append(General(member, letters, fact, guards))
    return tuple(found)


def _running_letters(member: Term, fact: Apply) -> list[Term]:
    """Any subscript runs. An argument does if it is a letter such as x, outside an equation."""
    letters = [letter for letter in member.args[1:] if isinstance(letter, Symbol)]
    if isinstance(member, Call):
        return [letter for letter in letters if letter in RUNNING and fact.op != "="]
    return list(letters)
