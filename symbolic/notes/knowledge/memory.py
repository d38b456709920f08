"""The symbol table of a document: each name's values, equations, sort and range, by scope.

The whole document is read first, since a "where" comes after the formula that needs it. What ended
with an example or exercise is never found. What lies in another section is found, and is stale.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from symbolic.notes.knowledge.assumptions import Stated, assumed, kind_of
from symbolic.notes.knowledge.facts import Fact, facts_of
from symbolic.notes.knowledge.means import distributions, spelt_out
from symbolic.notes.knowledge.namesakes import called, differentiated, undecorated, with_label
from symbolic.notes.knowledge.passages import Passage, by_sentence
from symbolic.notes.knowledge.quantities import is_quantity, is_square, names
from symbolic.notes.knowledge.table import REACH, Table, seen
from symbolic.notes.prose.cues import Cue
from symbolic.notes.prose.declarations import LAST_PARAMETER, declarations, roles
from symbolic.notes.prose.scopes import Sight
from symbolic.terms import Symbol, Term, is_name, op_of, stem, walk
from symbolic.terms.operations import CHANCE
from symbolic.terms.sorts.arrays import Arrays
from symbolic.terms.sorts.sizes import declared_sizes
from symbolic.terms.spelling import is_bold, is_capital

_SECTIONS_BACK, _STATEMENTS_BACK = 3, 100  # a definition further back than both is forgotten
_EXPLAINING = frozenset({"where", "here", "with", "using", "since", "because", "for"})


class _Mention(NamedTuple):
    passage: Passage
    role: str = ""


class Memory:
    def __init__(self, passages: Sequence[Passage], prose: str) -> None:
        self.passages = passages
        self.mentions = cache(lambda words: bool(words.search(prose)))  # anywhere in the document
        self._facts: Table[Fact] = Table()
        self._equations: Table[Fact] = Table()
        self._stated: Table[Stated] = Table()
        self._roles: Table[_Mention] = Table()
        self._introductions: Table[_Mention] = Table()
        self._sections: dict[int, _Section] = {}
        # What judging has found so far.
        self.rearranged: set[int] = set()  # the passages that follow from the equation before them
        self.plain_steps: set[tuple[int, int]] = set()  # the links that hold with no fact's help
        self.identities: set[int] = set()  # the passages whose first link was seen to hold
        # For each wrong side, by its passage and place: the link at which the slip was made.
        self.slips: dict[tuple[int, int], tuple[int, int]] = {}
        for group in by_sentence(passages):
            self._learn_sentence(group)

    def facts(self, term: Term, here: Passage) -> list[Fact]:
        """The values that `term` could have here, the likeliest first."""
        key = _key(term)
        earlier = [fact for fact in self._facts.before(key, here) if _is_remembered(fact, here)]
        found = [fact for fact in self._facts.after(key, here) if _explains(fact, here)][::-1]
        found = [fact for fact in found + earlier if fact.applies_to(term)]
        found = [f for f in found if not self._is_simplified(f) and not self._has_lapsed(f, here)]
        found += self._spelt_out(term, here)
        found += filter(None, (called(term, fact) for fact in earlier))
        if not found and (parameter := undecorated(term)):
            found += (with_label(term, fact) for fact in self.facts(parameter, here)[:1])
        found += differentiated(term, lambda name: self._facts.before(name, here, Sight.NEAR))
        return sorted(_unshadowed(term, found, here), key=lambda fact: _rank(term, fact, here))

    def equations(self, name: Term, here: Passage) -> list[Fact]:
        """The equations of this scope so far that tie `name` to others and define nothing."""
        later = (fact for fact in self._equations.after(name, here) if _explains(fact, here))
        return [*self._equations.before(name, here, Sight.NEAR), *later]

    def assumptions(self, name: Term, here: Passage) -> list[Stated]:
        """The latest thing of each kind that the notes assume of `name`."""
        found: dict[str, Stated] = {}
        for stated in sorted(self._stated.around(name, here), key=lambda s: s.passage is here):
            kind = kind_of(stated.condition)
            # A shape lasts, but a small letter is soon used again for something else.
            is_special = kind == "special" and (is_capital(name) or is_bold(name))
            lasts = kind in ("arrays", "succ") or is_special
            is_itself = stated.passage is here and kind == "sim"
            if not is_itself and (lasts or seen(stated.passage, here) is Sight.NEAR):
                is_comment = stated.passage.verb == "assume"
                found.setdefault(repr(stated.condition) if is_comment else kind, stated)
        return list(found.values())

    def recalled(self, name: Term, here: Passage) -> list[Stated]:
        """The range and law that another section gave `name`, where this one gives it none."""
        latest = {kind_of(s.condition): s for s in self._stated.around(name, here)[::-1]}
        found = (latest[kind] for kind in ("range", "sim") if kind in latest)
        return [stated for stated in found if seen(stated.passage, here) is Sight.FAR]

    def role(self, parameter: Term, here: Passage) -> str:
        """What the notes call a law's parameter: "rate", "variance" and so on, or nothing."""
        keys = parameter, LAST_PARAMETER
        return next((m.role for key in keys for m in self._roles.around(key, here, Sight.NEAR)), "")

    def is_introduced(self, name: Term, here: Passage) -> bool:
        """Do the notes say anywhere near what `name` is, or use it often?"""
        later = (mention.passage for mention in self._introductions.after(name, here))
        near = [p for p in later if p.region.paragraph == here.region.paragraph and p is not here]
        earlier = self._introductions.before(name, here, Sight.HIDDEN)
        return bool(earlier or near) or self._section(here).uses[name] > 3

    def derived(self, head: Term, theorem: Passage) -> list[Fact]:
        """The values that a theorem's proof gives to `head`, the last first."""
        return self._section(theorem).derived.get(head, [])[::-1]

    def arrays(self, here: Passage) -> Arrays:
        """The names that this section uses as vectors or matrices."""
        return self._section(here).arrays

    def slip_behind(self, fact: Fact) -> tuple[int, int] | None:
        return self.slips.get((fact.passage.number, fact.side))

    def _section(self, here: Passage) -> "_Section":
        return self._sections[here.region.section]

    def _is_simplified(self, fact: Fact) -> bool:
        """Does its chain go on to a value that is plainly the same?"""
        steps = range(fact.side, len(fact.passage.terms) - 1)
        is_plain = all((fact.passage.number, place) in self.plain_steps for place in steps)
        last = fact.passage.terms[-1]
        return fact.side > 0 and bool(steps) and is_plain and not (last and is_quantity(last))

    def _has_lapsed(self, fact: Fact, here: Passage) -> bool:
        """Was it worked out from the value of a name that has since been given another?"""
        sources = [side for side in fact.passage.terms[: max(fact.side, 0)] if side is not None]
        if fact.is_setting and Cue.CONCLUDES in fact.passage.cue:
            sources += (f.value for f in self._facts.before(fact.head, fact.passage)[:2])
        for name in names(*sources).keys() - names(fact.value).keys() - {stem(fact.head)}:
            values = [f for f in self._facts.before(name, here) if f.head == name]
            old = next((f for f in values if f.passage.number < fact.passage.number), None)
            new = values[0] if values and values[0].passage.number > fact.passage.number else None
            is_new = new and (new.is_setting or new.passage.cue & (Cue.DEFINES | Cue.VARIES))
            if (
                old
                and new
                and is_new
                and old.is_setting == new.is_setting
                and old.value != new.value
            ):
                return True
        return False

    def _spelt_out(self, term: Term, here: Passage) -> Iterator[Fact]:
        """A mean or divergence under a density that the notes define, as its sum or integral."""
        for name in distributions(term):
            for fact in self.facts(name, here)[:1]:
                is_discrete = self._section(fact.passage).sums_over(fact.head.args[1:])
                if (value := spelt_out(term, fact.head, is_discrete)) is not None:
                    found = Fact(term, value, fact.passage, fact.side)
                    found.is_general, found.is_reversed = True, False
                    yield found
                    return

    def _learn_sentence(self, group: list[Passage]) -> None:
        first = group[0]
        self._sections.setdefault(first.region.section, _Section()).passages += group
        alone: list[Term | None] = [None] * len(first.sentence.formulas)
        for passage in group:
            if not passage.is_displayed and alone[passage.slot] is None:
                alone[passage.slot] = passage.terms[0]
        for condition in declarations(first.sentence.text, alone):
            self._assume(stem(condition.args[0]), Stated(condition, first))
        for term, role in roles(first.sentence.text, alone):
            self._roles.add(term, _Mention(first, role))
        for passage in group:
            self._learn(passage)

    def _assume(self, name: Term, stated: Stated) -> None:
        self._stated.add(name, stated)
        self._section(stated.passage).conditions.append(stated.condition)

    def _learn(self, passage: Passage) -> None:
        section = self._section(passage)
        terms = [term for term in passage.terms if term is not None]
        section.uses.update(names(*terms).keys())
        introduced: list[Term] = list(names(*terms)) if not passage.is_displayed else []
        for condition, about in assumed(passage):
            introduced += about
            for name in about:
                self._assume(name, Stated(condition, passage))
        for fact in facts_of(passage):
            # The k_B that closes "C = dU/dT = k_B" has been in use, and is not being defined.
            is_result = fact.is_reversed and is_name(fact.head) and any(map(is_quantity, terms[:1]))
            if is_result and fact.head != terms[0] and section.uses[fact.head] > 2:
                continue
            self._facts.add(_key(fact.head), fact)
            if passage.region.block == "proof":
                section.derived.setdefault(fact.head, []).append(fact)
            if fact.is_compound:
                for name in names(fact.head, fact.value):
                    self._equations.add(name, fact)
            elif is_name(fact.head) or is_square(fact.head):
                introduced += names(fact.head)
        for name in dict.fromkeys(introduced):
            self._introductions.add(name, _Mention(passage))


class _Section:
    """What a whole section shows of its names."""

    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self.conditions: list[Term] = []
        self.uses: Counter[Term] = Counter()
        self.derived: dict[Term, list[Fact]] = {}  # by its proof

    @cached_property
    def arrays(self) -> Arrays:
        chains = [[term] for passage in self.passages for term in passage.terms if term is not None]
        return Arrays(chains, None, declared_sizes(self.conditions))

    def sums_over(self, variables: Sequence[Term]) -> bool:
        terms = (t for passage in self.passages[:_STATEMENTS_BACK] for t in passage.terms if t)
        return any(op_of(node) == "sum" and node.args[0] in variables for node in walk(*terms))


def is_stale(fact: Fact, here: Passage) -> bool:
    """Is it from another scope, where the letter may have meant something else?"""
    return not fact.is_general and seen(fact.passage, here) is not Sight.NEAR


def _key(term: Term) -> Term:
    return stem(term.args[0] if is_square(term) else term)


def _is_remembered(fact: Fact, here: Passage) -> bool:
    there = fact.passage
    is_near = here.region.section - there.region.section <= _SECTIONS_BACK
    return is_near or here.number - there.number <= _STATEMENTS_BACK or there.verb == "let"


def _unshadowed(term: Term, facts: list[Fact], here: Passage) -> list[Fact]:
    """A formula for a name in this scope hides those in others."""
    if not is_name(term):
        return facts
    near = [fact for fact in facts if not is_stale(fact, here)]
    if any(fact.head == term and names(fact.value) and not fact.is_reversed for fact in near):
        return near
    # The p_n or H(p) of another section is seldom this p_i or H.
    is_plain = isinstance(term, Symbol) and "_" in term.name
    return [fact for fact in facts if fact.head == term or is_plain or fact in near]


def _rank(term: Term, fact: Fact, here: Passage) -> tuple[bool, ...]:
    """Among facts of one rank, the nearest comes first."""
    is_pattern = op_of(term) == "index" and fact.head != term  # a_0 itself, before a_n
    is_comment = fact.passage.verb == "let"
    return not is_comment, fact.is_setting, is_stale(fact, here), is_pattern, fact.is_reversed


def _explains(fact: Fact, here: Passage) -> bool:
    """Is it a definition that follows the formula which uses it, as after "where"?"""
    there = fact.passage
    if there is here:
        return fact.side < 0
    if there.region.block != here.region.block:
        return False
    if there.sentence is here.sentence:
        words = re.findall(r"\w+", there.sentence.before(there.slot).partition(f"${here.slot}$")[2])
        is_joined = there.statement.joint == "where" or there.statement.signs[0].defines
        return is_joined or not _EXPLAINING.isdisjoint(words)
    opens_so = there.sentence.text.lstrip(" ,(").startswith(("here", "where"))
    is_a_name = is_quantity(fact.head) and op_of(fact.head) not in CHANCE
    return opens_so and is_a_name and there.number - here.number < REACH
