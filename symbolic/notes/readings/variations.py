"""Other things that the author of a link could have meant, each with what it guesses.

One that the notes rule out is not offered.
"""

from collections.abc import Iterator
from functools import partial
from itertools import product

from symbolic.notation import latex
from symbolic.notes.knowledge.assumptions import Stated
from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.memory import Memory, is_stale
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.prose.cues import Cue
from symbolic.notes.prose.topics import Topic
from symbolic.notes.readings import conventions, parameters
from symbolic.notes.readings.choices import Sides, unfolded
from symbolic.notes.readings.conventions import (
    BASES,
    CALCULUS,
    SHOWING_SIZE,
    SIZE_LETTERS,
    size_letters,
)
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.sorts import Sorts
from symbolic.notes.readings.specials import specials
from symbolic.notes.readings.views import nodewise
from symbolic.terms import (
    ONE,
    ZERO,
    Term,
    apply,
    free_symbols,
    has,
    op_of,
    size,
    substitute,
    walk,
)
from symbolic.terms.operations import CHANCE, LIMITS, ORDERS
from symbolic.terms.sorts.sizes import is_unnamed

_WITH_REGIMES = LIMITS | {"abs", "sqrt", "max", "min", "cases", "integral", "infinity", "sign"}
_WITH_REGIMES |= {"floor", "ceil"}
_CHANCES = frozenset({"p", "q", "r", "P", "pi", "rho", "gamma", "epsilon", "varepsilon", "delta"})
_EQUATION_NODES = 40


class Variations:
    def __init__(self, sorts: Sorts, base: Term | None) -> None:
        self.sorts, self.base = sorts, base
        self.link, self.memory, self.said = sorts.link, sorts.memory, sorts.said

    def of(self, reading: Reading) -> Iterator[Reading]:
        """Other things that the author could have meant, one at a time."""
        sides = reading.sides
        if self.link.relation == "implies":
            return
        yield from self._recalling(reading)
        yield from self._with_signs(reading)
        has_regimes = self.link.relation in ORDERS or has(_WITH_REGIMES, *sides)
        # Ranges are slow to try under an integral of an unknown function, and seldom matter there.
        is_formal = reading.is_partial and has(("integral",), *sides) and has(("call",), *sides)
        if has_regimes and not is_formal and self.link.passage.verb != "claim":
            yield from self._other_ranges(reading)
        if has(SHOWING_SIZE, *sides):
            unnamed = [n for n in free_symbols(*reading.shapes) if is_unnamed(n)]
            for unknown, n in product(unnamed[:2], size_letters(sides)):
                shapes = tuple(substitute(shape, {unknown: n}) for shape in reading.shapes)
                yield reading._replace(shapes=shapes, note=f"with arrays of size {n.name}")
        yield from self._with_equations(reading)
        yield from self._with_independence(reading)
        yield from self._in_other_bases(reading)
        yield from self._reparametrised(reading)
        other = reading.through(conventions.as_bold_entries, "with the entries of bold letters")
        if other.sides != reading.sides:
            yield other
        yield from specials(reading, self.said)

    def _recalling(self, reading: Reading) -> Iterator[Reading]:
        if recalled := self.sorts.recalled(reading.sides):
            known = names(*(stated.condition for stated in recalled)).keys()
            granted = (c for c in reading.granted if op_of(c) != ">" or known.isdisjoint(names(c)))
            yield reading._replace(stated=(*reading.stated, *recalled), granted=tuple(granted))

    def _with_signs(self, reading: Reading) -> Iterator[Reading]:
        withheld = self.sorts.ranges(reading.sides).withheld
        topics = (Topic.SYMMETRIC if op_of(c) == "succ" else Topic.POSITIVE for c in withheld)
        signs = [c for c, t in zip(withheld, topics, strict=True) if t not in self.said.denied]
        if signs and self.link.passage.verb != "claim":
            yield _granting(reading, signs)._replace(is_likely=True).guessing(_in_words(signs))

    def _other_ranges(self, reading: Reading) -> Iterator[Reading]:
        """A range that makes a series or an integral converge is no guess."""
        endless = (node for node in walk(*reading.sides) if op_of(node) in ("sum", "integral"))
        converges = any(
            op_of(n) == "integral" or has(("infinity",), n) or not n.args[2:] for n in endless
        )
        if Topic.POSITIVE in self.said.denied and not converges:
            return
        usual = (*reading.granted, *self.sorts.ranges(reading.sides).withheld)
        positive = [c.args[0] for c in usual if op_of(c) == ">"]
        bare = reading._replace(granted=tuple(c for c in reading.granted if op_of(c) != ">"))
        are_chances = all(letter(x) in _CHANCES or letter(x) in SIZE_LETTERS for x in positive)
        if not self.sorts.arbitrary(reading.sides).isdisjoint(positive):
            converges = are_chances = False
        ranges = (
            ("in", conventions.UNIT_INTERVAL, converges or are_chances),
            (">", ONE, converges),
            ("<", ZERO, False),
        )
        for relation, bound, is_usual in ranges if positive else ():
            if not (is_usual or (reading.can_bear_a_guess() and not has(CHANCE, *reading.sides))):
                continue
            conditions = [apply(relation, x, bound) for x in positive]
            yield _granting(bare, conditions).guessing(_in_words(conditions), unless=is_usual)
        firm = reading._replace(stated=tuple(filter(self._is_firm, reading.stated)))
        for gap, relation in product(conventions.gaps(reading.sides)[:3], "<>"):
            conditions = [apply(relation, gap, 0)]
            is_usual = converges or has(("infinity",), *reading.sides)
            if is_usual or (reading.can_bear_a_guess() and not reading.shapes):
                yield _granting(firm, conditions).guessing(_in_words(conditions), unless=is_usual)
        if firm.stated != reading.stated:
            yield firm

    def _is_firm(self, stated: Stated) -> bool:
        """A range after the "if" of another sentence, or beside another formula, is one case."""
        there = stated.passage
        is_a_case = Cue.VARIES in there.cue or there.is_displayed
        return bool(there.verb) or there.sentence is self.link.here.sentence or not is_a_case

    def _with_equations(self, reading: Reading) -> Iterator[Reading]:
        masses = conventions.total_masses(reading.sides)
        if masses:
            yield reading._replace(granted=(*reading.granted, *masses), is_likely=True)
        simple = [
            fact
            for fact in equations(reading.sides, self.link, self.memory)
            if size(*(sides := unfolded((fact.head, fact.value), reading.facts))) <= _EQUATION_NODES
            and not has(CALCULUS, *sides)
        ][:3]
        for equation in simple:
            yield reading._replace(equations=(equation,))
        if len(simple) > 1:
            yield reading._replace(equations=tuple(simple))

    def _in_other_bases(self, reading: Reading) -> Iterator[Reading]:
        for topic, base in BASES.items() if self.base is None else ():
            view = nodewise(partial(conventions.in_base, base))
            other = reading.through(view, f"with log to base {latex(base)}")
            if other.sides != reading.sides and topic not in self.said.denied:
                signs = topic | Topic.INFORMATION if topic is Topic.BASE_2 else topic
                is_suggested = self.said.anywhere & signs or has(("entropy",), *reading.sides)
                yield other.guessing(f"the logarithm is to base {latex(base)}", is_suggested)

    def _reparametrised(self, reading: Reading) -> Iterator[Reading]:
        stated = (s.condition for s in self.sorts.stated(reading.sides))
        typed = (*stated, self.link.left, self.link.right, *(f.value for f in reading.facts))
        roles: dict[str, bool] = {}
        for law in walk(*typed):
            if (last := parameters.last_parameter(law)) is not None:
                roles.update(parameters.other_roles(law, self.memory.role(last, self.link.here)))
        for role, is_suggested in roles.items():
            rule = partial(parameters.in_role, role)
            laws = tuple(s._replace(condition=s.condition.map(rule)) for s in reading.stated)
            other = reading.through(nodewise(rule), f"with the last parameter as the {role}")
            guess = f"the law's last parameter is its {role}"
            yield other._replace(stated=laws).guessing(guess, unless=is_suggested)

    def _with_independence(self, reading: Reading) -> Iterator[Reading]:
        """An author who writes down a covariance does not take it to be zero."""
        if Topic.INDEPENDENT in self.said.denied or not has(CHANCE, *reading.sides):
            return
        variables = conventions.variables(reading.sides)
        # A sample or a chain is described once, and used for many sections.
        is_sample = any(variable.args or "_" in latex(variable) for variable in variables)
        topics = Topic.INDEPENDENT | (Topic.ALIKE if is_sample else Topic.NONE)
        topics |= Topic.CONDITIONAL if has(("given",), self.link.right) else Topic.NONE
        is_said = bool(topics & (self.said.anywhere if is_sample else self.said.in_scope))
        is_said &= not self._are_tied(variables)
        is_said &= not _shows_a_covariance(self.link.right) or has(("covariance",), self.link.left)
        listed = " and ".join(map(latex, variables)) if len(variables) == 2 else "the variables"
        apart = reading._replace(note="for independent variables")
        apart = apart.guessing(f"{listed} are independent", unless=is_said)
        if (other := apart.through(nodewise(conventions.independent))).sides != reading.sides:
            yield other
        if pairs := conventions.independence(reading.sides):
            is_likely = is_said and (is_sample or Topic.INDEPENDENT in self.said.here)
            yield _granting(apart, pairs)._replace(is_likely=is_likely)

    def _are_tied(self, variables: list[Term]) -> bool:
        """Is one of them defined by way of another?"""
        here = self.link.here
        facts = (f for x in variables if not x.args for f in self.memory.facts(x, here)[:1])
        values = (fact.value for fact in facts if not is_stale(fact, here))
        return not names(*values).keys().isdisjoint(variables)


def equations(sides: Sides, link: Link, memory: Memory) -> list[Fact]:
    """The section's equations that tie together names of these sides and no others."""
    free = names(*sides)
    found = (f for name in free for f in memory.equations(name, link.here))
    found = (fact for fact in found if fact.passage.number not in memory.identities)
    found = (fact for fact in found if not fact.is_to_be_proved(link.here))
    distinct = {f.head: f for f in found if names(f.head, f.value).keys() <= free.keys()}
    return sorted(distinct.values(), key=lambda fact: -fact.passage.number)


def _granting(reading: Reading, conditions: list[Term]) -> Reading:
    return reading._replace(granted=(*reading.granted, *conditions))


def _in_words(conditions: list[Term]) -> str:
    return " and ".join(
        f"{latex(c.args[0])} is symmetric" if op_of(c) == "succ" else latex(c) for c in conditions
    )


def _shows_a_covariance(side: Term) -> bool:
    return any(op_of(node) == "covariance" and node.args[0] != node.args[1] for node in side.walk())
