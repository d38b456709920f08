"""An equation of the notes, taken as giving a value to one of its sides."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from symbolic.notes.knowledge.passages import Passage, link_at
from symbolic.notes.knowledge.quantities import as_definitions, is_quantity, is_square, names
from symbolic.notes.prose.cues import Cue
from symbolic.terms import (
    Call,
    Definition,
    Symbol,
    Term,
    binder_ends,
    has,
    is_name,
    occurs,
    op_of,
    stem,
    walk,
)
from symbolic.terms.operations import CHANCE

_ASKS = re.compile(r"\b(show|prove|verify|derive)\b")


class Fact:
    """`head` equals `value`, which is side number `side` of `passage`."""

    def __init__(self, head: Term, value: Term, passage: Passage, side: int) -> None:
        self.head, self.value, self.passage, self.side = head, value, passage, side
        self.definitions: tuple[Definition, ...] = as_definitions(head, value)
        self.is_compound = not is_quantity(head)
        self.is_reversed = side >= 0 and head in passage.terms[side + 1 :]  # as in "... = A(x)"
        self.is_reversed |= is_name(value) and not is_name(head)
        self.is_literal = (
            _hides_a_parameter(head, value) if isinstance(head, Call) else _is_label(head, value)
        )
        self.is_first = side <= 1  # the value that its chain starts from
        self.is_general = False  # it holds by the meaning of the notation, in any section
        self.is_setting = self._is_setting()

    def is_to_be_proved(self, here: Passage) -> bool:
        """Is it the conclusion of the theorem or exercise in whose proof `here` stands?"""
        there = self.passage
        if here.region.block != "proof" or there.region.section != here.region.section:
            return False
        if there.region.block == "proof" or self.side < 0:
            return False
        before, after = there.sentence.before(there.slot), there.sentence.after(there.slot)
        is_a_result = self.is_compound or op_of(self.head) in CHANCE
        if there.region.block == "theorem":
            is_a_result |= "then" in before
        else:  # "show that u = ... and v = ... are orthogonal" only defines u and v
            is_a_result = bool(_ASKS.search(before)) and (is_a_result or not after.strip(" ,"))
        is_given = there.cue & (Cue.DEFINES | Cue.POSES) or there.statement.signs[0].defines
        return is_a_result and not is_given

    def _is_setting(self) -> bool:
        """Does it pick a case, as p = 1/2 and g(x) = c do, rather than say what a name means?"""
        letters = names(self.value)
        if isinstance(self.head, Call):
            parameters = names(*self.head.arguments)
            return (
                bool(parameters) and letters.keys().isdisjoint(parameters) and not self.value.args
            )
        if not (is_name(self.head) or is_square(self.head)):
            is_aside = not self.passage.is_displayed and Cue.DEFINES not in self.passage.cue
            return is_aside and not self.is_compound and is_name(self.value)
        supposed = Cue.POSES in self.passage.cue and Cue.DEFINES not in self.passage.cue
        is_number = not letters and not has(("matrix",), self.value)
        supposed |= is_name(self.value) and Cue.VARIES in self.passage.cue
        return is_number or (supposed and not self.passage.is_displayed)

    def applies_to(self, term: Term) -> bool:
        if self.is_compound or self.is_literal or op_of(self.head) not in ("", "index", "pow"):
            return term == self.head
        return any(definition.match(term) is not None for definition in self.definitions)


def _hides_a_parameter(head: Call, value: Term) -> bool:
    """With f(x) = p(x), f(y) is not p(y); nor is r(d) = a + b a formula for every d."""
    in_densities = names(*(node for node in value.walk() if op_of(node) == "density"))
    shown = names(value)
    parameters = [argument for argument in head.arguments if isinstance(argument, Symbol)]
    return any(x in in_densities or (bool(shown) and x not in shown) for x in parameters)


def _is_label(head: Term, value: Term) -> bool:
    """The n of a_n = a_0 + s only names a_n: the formula is not also one for a_0.

    So does that of a last member which is given by a sum over the others.
    """
    if op_of(head) != "index" or stem(head) not in names(value):
        return False
    uses, as_ends = Counter(value.walk()), Counter(walk(*binder_ends(value)))
    return all(uses[index] == as_ends[index] for index in head.args[1:])


class _Side(NamedTuple):
    place: int
    term: Term


def facts_of(passage: Passage) -> Iterator[Fact]:
    """Each quantity in a run of equals signs has the run's first and last expressions as values."""
    for place in range(len(passage.statement.signs)):
        link = link_at(passage, place)
        if link and op_of(link.left) == "law_of":
            last = passage.terms[-1] or link.right
            yield Fact(link.left, last if op_of(last) == "law" else link.right, passage, place + 1)
    for run in _runs(passage):
        expressions = [side for side in run if not is_quantity(side.term)]
        heads = [side for side in run[::-1] if is_quantity(side.term) and side.term != run[0].term]
        heads.append(next((side for side in run if names(side.term)), run[0]))
        for head in heads:
            others = [side for side in expressions if side != head] or [s for s in run if s != head]
            for value in dict.fromkeys((others[0], others[-1])):
                name = stem(head.term) if isinstance(head.term, Call) else head.term
                # The n that closes "... = tr(I_n) = n" is not being defined.
                sides = others if head.place > value.place else [value]
                is_recursive = any(occurs(name, side.term) for side in sides)
                if names(head.term) and not is_recursive:
                    yield Fact(head.term, value.term, passage, value.place)
    for condition in passage.conditions:
        if op_of(condition) == "=" and not occurs(*condition.args):
            yield Fact(condition.args[0], condition.args[1], passage, -1)


def _runs(passage: Passage) -> Iterator[list[_Side]]:
    terms, place = (passage.subject, *passage.terms[1:]), 0
    for relation, signs in groupby(sign.relation for sign in passage.statement.signs):
        end = place + len(list(signs))
        run = [_Side(k, term) for k in range(place, end + 1) if (term := terms[k]) is not None]
        if relation == "=" and len(run) > 1 and op_of(run[0].term) != "law":
            yield run
        place = end
