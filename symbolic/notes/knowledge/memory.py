"""What the notes say of each name, looked up from the place where the name is used.

The whole document is read first, since a "where" comes after the formula that needs it. Each
look-up visits only a few neighbours in a sorted list, so the cost is linear in the document.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Generic, TypeVar

from symbolic.notation.lettering import as_derivative
from symbolic.notation.named_derivatives import derivative_named
from symbolic.notes.knowledge.assumptions import Stated, assumed, kind_of
from symbolic.notes.knowledge.facts import Fact, facts_of
from symbolic.notes.knowledge.means import distributions, spelt_out
from symbolic.notes.knowledge.namesakes import called, undecorated, with_label
from symbolic.notes.knowledge.passages import Passage, by_sentence
from symbolic.notes.knowledge.quantities import is_quantity, is_square, names
from symbolic.notes.prose.declarations import LAST_PARAMETER, declarations, roles
from symbolic.terms import Definition, Symbol, Term, is_name, op_of, stem
from symbolic.terms.sorts.arrays import Arrays
from symbolic.terms.sorts.sizes import declared_sizes
from symbolic.terms.spelling import is_bold, is_capital

_REACH = 16  # statements about one name that a look-up considers
_SECTIONS_BACK, _STATEMENTS_BACK = 3, 100  # a definition further back than both is forgotten
_Item = TypeVar("_Item")


class _Index(Generic[_Item]):
    """Items under keys, in the order of their passages."""

    def __init__(self) -> None:
        self._lists: dict[Term, tuple[list[int], list[_Item]]] = {}

    def add(self, key: Term, passage: Passage, item: _Item) -> None:
        numbers, items = self._lists.setdefault(key, ([], []))
        numbers.append(passage.number)
        items.append(item)

    def round(self, key: Term, passage: Passage) -> tuple[list[_Item], list[_Item]]:
        """Those before the passage, nearest first, and those from it on."""
        if key not in self._lists:
            return [], []
        numbers, items = self._lists[key]
        at = bisect_left(numbers, passage.number)
        return items[max(at - _REACH, 0) : at][::-1], items[at : at + _REACH]


class Memory:
    def __init__(self, passages: Sequence[Passage], prose: str) -> None:
        self.passages = passages
        self.mentions = cache(lambda words: bool(words.search(prose)))  # anywhere in the document
        self._facts: _Index[Fact] = _Index()
        self._equations: _Index[Fact] = _Index()
        self._stated: _Index[Stated] = _Index()
        self._roles: _Index[tuple[str, Passage]] = _Index()
        self._introductions: _Index[Passage] = _Index()
        self._uses: Counter[tuple[Term, int]] = Counter()
        self._sections: dict[int, list[Passage]] = {}
        self._arrays: dict[int, Arrays] = {}
        self._declared: dict[int, list[Stated]] = {}
        self._derived: dict[tuple[int, Term], list[Fact]] = {}
        self.rearranged: set[int] = set()  # the passages that follow from the equation before them
        self.plain_steps: set[tuple[int, int]] = set()  # the links that hold with no fact's help
        self.identities: set[int] = set()  # the passages whose first link was seen to hold
        # For each wrong side, by its passage and place: the link at which the slip was made.
        self.slips: dict[tuple[int, int], tuple[int, int]] = {}
        for group in by_sentence(passages):
            self._learn_sentence(group)

    def facts(self, term: Term, here: Passage) -> list[Fact]:
        """The values that `term` could have here, the likeliest first."""
        earlier, later = self._facts.round(_key(term), here)
        found = [fact for fact in later if _explains(fact, here)][::-1]
        found += [fact for fact in earlier if _is_remembered(fact.passage, here)]
        found = [fact for fact in found if fact.applies_to(term) and not self._is_simplified(fact)]
        found += self._spelt_out(term, here)
        found += (
            f
            for fact in earlier
            if _is_remembered(fact.passage, here) and (f := called(term, fact))
        )
        if not found and (parameter := undecorated(term)):
            found += (with_label(term, fact) for fact in self.facts(parameter, here)[:1])
        found += self._differentiated(term, here)
        if is_name(term):  # the p_n or H(p) of another section is seldom this p_i or H
            is_plain = isinstance(term, Symbol) and "_" in term.name
            found = [f for f in found if f.head == term or is_plain or not is_stale(f, here)]

        def rank(fact: Fact) -> tuple[bool, ...]:
            is_pattern = op_of(term) == "index" and fact.head != term  # a_0 itself, before a_n
            is_plain, is_old = fact.passage.verb != "let", is_stale(fact, here)
            return is_plain, fact.is_setting, is_old, is_pattern, fact.is_reversed

        return sorted(found, key=rank)

    def _is_simplified(self, fact: Fact) -> bool:
        """Does its chain go on to a value that is plainly the same?"""
        steps = range(fact.side, len(fact.passage.terms) - 1)
        is_plain = all((fact.passage.number, place) in self.plain_steps for place in steps)
        last = fact.passage.terms[-1]
        return fact.side > 0 and bool(steps) and is_plain and not (last and is_quantity(last))

    def _spelt_out(self, term: Term, here: Passage) -> Iterator[Fact]:
        """A mean or divergence under a density that the notes define, as its sum or integral."""
        for name in distributions(term):
            for fact in self.facts(name, here)[:1]:
                if (value := spelt_out(term, fact.head, self._is_discrete(fact))) is not None:
                    found = Fact(term, value, fact.passage, fact.side)
                    found.is_general, found.is_reversed = True, False
                    yield found
                    return

    def _differentiated(self, term: Term, here: Passage) -> Iterator[Fact]:
        r"""y' and \nabla f, where y and f have formulas. A prime may just mark another value."""
        if not isinstance(term, Symbol) or not (named := as_derivative(term.name)):
            return
        base = Symbol(named[0])
        is_derivative = not term.name.endswith("'") or base.name in "yfg"
        earlier = self._facts.round(base, here)[0] if is_derivative else ()
        for fact in [f for f in earlier if names(f.value) and not is_stale(f, here)][:1]:
            if derivative := derivative_named(term, named[1], Definition(fact.head, fact.value)):
                yield Fact(term, derivative, fact.passage, fact.side)

    def _is_discrete(self, density: Fact) -> bool:
        near = self._sections[density.passage.region.section]
        nodes = (n for p in near[:_STATEMENTS_BACK] for t in p.terms if t for n in t.walk())
        return any(op_of(n) == "sum" and n.args[0] in density.head.args[1:] for n in nodes)

    def equations(self, name: Term, here: Passage) -> list[Fact]:
        """The equations of this section so far that tie `name` to others and define nothing."""
        earlier, later = self._equations.round(name, here)
        found = [fact for fact in earlier if not is_stale(fact, here)]
        return found + [fact for fact in later if _explains(fact, here)]

    def assumptions(self, name: Term, here: Passage) -> list[Stated]:
        """The latest thing of each kind that the notes assume of `name`."""
        earlier, later = self._stated.round(name, here)
        near = [s for s in later if s.passage.sentence is here.sentence and s.passage is not here]
        near += [s for s in later if s.passage is here and op_of(s.condition) != "sim"]
        found: dict[str, Stated] = {}
        for stated in near + earlier:
            region, kind = stated.passage.region, kind_of(stated.condition)
            # Small letters are soon used again for something else.
            is_special = kind == "special" and (is_capital(name) or is_bold(name))
            lasts = stated.passage.verb == "assume" or kind in ("arrays", "succ") or is_special
            if region.reset == here.region.reset and (
                lasts or region.section == here.region.section
            ):
                found.setdefault(
                    kind if stated.passage.verb != "assume" else repr(stated[0]), stated
                )
        return list(found.values())

    def role(self, parameter: Term, here: Passage) -> str:
        """What the notes call a law's parameter: "rate", "variance" and so on, or nothing."""
        for key in (parameter, LAST_PARAMETER):
            earlier, later = self._roles.round(key, here)
            near = [item for item in later if item[1].sentence is here.sentence]
            for role, there in near + earlier:
                if there.region.section == here.region.section:
                    return role
        return ""

    def is_introduced(self, name: Term, here: Passage) -> bool:
        """Do the notes say anywhere near what `name` is, or use it often?"""
        earlier, later = self._introductions.round(name, here)
        near = [p for p in later if p.region.paragraph == here.region.paragraph and p is not here]
        return bool(earlier or near) or self._uses[name, here.region.section] > 3

    def derived(self, head: Term, theorem: Passage) -> list[Fact]:
        """The values that a theorem's proof gives to `head`, the last first."""
        return self._derived.get((theorem.region.section, head), [])[::-1]

    def arrays(self, here: Passage) -> Arrays:
        """The names that this section uses as vectors or matrices."""
        section = here.region.section
        if section not in self._arrays:
            chains = ([t] for p in self._sections[section] for t in p.terms if t is not None)
            stated = (s.condition for s in self._declared.get(section, ()))
            self._arrays[section] = Arrays(list(chains), None, declared_sizes(stated))
        return self._arrays[section]

    def slip_behind(self, fact: Fact) -> tuple[int, int] | None:
        return self.slips.get((fact.passage.number, fact.side))

    def _learn_sentence(self, group: list[Passage]) -> None:
        sentence = group[0].sentence
        alone: list[Term | None] = [None] * len(sentence.formulas)
        for passage in group:
            if not passage.is_displayed and alone[passage.slot] is None:
                alone[passage.slot] = passage.terms[0]
        for condition in declarations(sentence.text, alone):
            self._assume(stem(condition.args[0]), Stated(condition, group[0]))
        for term, role in roles(sentence.text, alone):
            self._roles.add(term, group[0], (role, group[0]))
        for passage in group:
            self._learn(passage)

    def _assume(self, name: Term, stated: Stated) -> None:
        self._stated.add(name, stated.passage, stated)
        self._declared.setdefault(stated.passage.region.section, []).append(stated)

    def _learn(self, passage: Passage) -> None:
        section = passage.region.section
        self._sections.setdefault(section, []).append(passage)
        terms = [term for term in passage.terms if term is not None]
        self._uses.update((name, section) for name in names(*terms))
        introduced: list[Term] = list(names(*terms)) if not passage.is_displayed else []
        for condition, about in assumed(passage):
            introduced += about
            for name in about:
                self._assume(name, Stated(condition, passage))
        for fact in facts_of(passage):
            # The k_B that closes "C = dU/dT = k_B" has been in use, and is not being defined.
            is_result = fact.is_reversed and is_quantity(terms[0]) and is_name(fact.head)
            if is_result and fact.head != terms[0] and self._uses[fact.head, section] > 2:
                continue
            self._facts.add(_key(fact.head), passage, fact)
            if passage.region.block == "proof":
                self._derived.setdefault((section, fact.head), []).append(fact)
            if fact.is_compound:
                for name in names(fact.head, fact.value):
                    self._equations.add(name, passage, fact)
            elif is_name(fact.head) or is_square(fact.head):
                introduced += names(fact.head)
        for name in dict.fromkeys(introduced):
            self._introductions.add(name, passage, passage)


def is_stale(fact: Fact, here: Passage) -> bool:
    """Is it from another section, where the letter may have meant something else?"""
    is_lasting = fact.is_general or fact.passage.verb == "let"
    return fact.passage.region.section != here.region.section and not is_lasting


def _is_remembered(there: Passage, here: Passage) -> bool:
    is_near = here.region.section - there.region.section <= _SECTIONS_BACK
    is_near = is_near or here.number - there.number <= _STATEMENTS_BACK
    return there.region.reset == here.region.reset and (is_near or there.verb == "let")


def _key(term: Term) -> Term:
    return stem(term.args[0] if is_square(term) else term)


def _explains(fact: Fact, here: Passage) -> bool:
    """Is it a definition that follows the formula which uses it, as after "where"?"""
    there = fact.passage
    if there is here:
        return fact.side < 0
    if there.region.section != here.region.section or there.region.block != here.region.block:
        return False
    if there.sentence is here.sentence:
        words = re.findall(r"\w+", there.sentence.before(there.slot).partition(f"${here.slot}$")[2])
        explains = not {"where", "with", "using", "since", "because", "for"}.isdisjoint(words)
        return explains or there.statement.joint == "where" or there.statement.signs[0].defines
    follows_at_once = there.number - here.number < _REACH and there.sentence.text.startswith("here")
    return follows_at_once and is_quantity(fact.head)
