"""The readings of one link: the plain one, with what a reader grants, and then the others."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product

from symbolic.notation import latex
from symbolic.notation.antiderivatives import by_one_variable, open_variables, principal_ranges
from symbolic.notes.knowledge.assumptions import Stated
from symbolic.notes.knowledge.facts import Fact
from symbolic.notes.knowledge.letters import letter
from symbolic.notes.knowledge.memory import Memory, is_stale
from symbolic.notes.knowledge.passages import Link
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.prose.cues import Cue
from symbolic.notes.prose.declarations import ARBITRARY, CONSTANT, RANDOM, SPECIAL
from symbolic.notes.prose.topics import Topic
from symbolic.notes.readings import conventions, parameters
from symbolic.notes.readings.choices import Sides, unfolded
from symbolic.notes.readings.reading import Reading
from symbolic.notes.readings.signs import open_signs
from symbolic.notes.readings.specials import specials
from symbolic.notes.readings.views import conventional, measured, nodewise, shadow
from symbolic.terms import (
    ONE,
    ZERO,
    Apply,
    Call,
    Number,
    ShapeError,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    binder_depth,
    free_symbols,
    has,
    occurs,
    op_of,
    operands,
    size,
    stem,
    substitute,
    walk,
)
from symbolic.terms.chance import as_constant, as_random
from symbolic.terms.operations import CHANCE, LIMITS, MATRIX_OPERATIONS, ORDERS
from symbolic.terms.sorts.arrays import Arrays, inverted_capitals
from symbolic.terms.sorts.randomness import Habit, habit_of
from symbolic.terms.sorts.sizes import declared_sizes, is_unnamed
from symbolic.terms.spelling import is_capital
from symbolic.terms.units import has_units

_WITH_REGIMES = LIMITS | {"abs", "sqrt", "max", "min", "cases", "integral", "infinity", "sign"}
_WITH_REGIMES |= {"floor", "ceil"}
_HARD_TO_SOLVE = LIMITS | CHANCE | {"integral", "derivative", "infinity"}
_BASES = {Topic.BASE_2: Number(2), Topic.BASE_10: Number(10)}
_CHANCES = frozenset({"p", "q", "r", "P", "pi", "rho", "gamma", "epsilon", "varepsilon", "delta"})
# The letters kept for covariances, precisions, kernels, Hessians and projections.
_DEFINITE = frozenset({*"SKHQRPVG", "Sigma", "Lambda", "Omega", "Gamma", "Psi"})
_EQUATION_NODES = 40
_SHOWING_SIZE = ("det", "abs", "trace", "pdf", "identity", "ones")
_NEEDING_SIGNS = ("sqrt", "log", "abs")
_SIZE_LETTERS = frozenset("nNdDkKmp")


class Reader:
    """Supplies the readings of one link with sizes and ranges.

    `plain` and `furnished` make no guess. Each of the `variations` says what it guesses.
    """

    def __init__(self, link: Link, memory: Memory, base: Term | None) -> None:
        self.link, self.memory, self.base = link, memory, base
        self.said = link.passage.sentence.said

    def plain(self, facts: tuple[Fact, ...], sides: Sides) -> Reading:
        reading = self._using(Reading(facts, (), sides), facts)
        if has_units(*sides):
            reading = reading.through(partial(measured, self.link.unit))
        if variables := open_variables(*sides):
            reading = self._substituted(reading, variables)
        reading = reading.through(conventional)
        if (base := self.base or self._stated_base(sides)) is not None:
            reading = reading.through(nodewise(partial(conventions.in_base, base)))
        if has(("law",), *sides):
            reading = reading.through(nodewise(self._as_stated))
        return reading

    def _using(self, reading: Reading, facts: Iterable[Fact]) -> Reading:
        """A proof may use its own theorem at other arguments, as an induction does."""
        typed = self.link.left, self.link.right
        used = (fact for fact in facts if any(occurs(fact.head, side) for side in typed))
        is_circular = any(fact.is_to_be_proved(self.link.here) for fact in used)
        return reading.guessing("the statement being proved holds", unless=not is_circular)

    def _stated_base(self, sides: Sides) -> Term | None:
        """Those who count in bits still use natural logarithms for calculus."""
        stated = [base for topic, base in _BASES.items() if topic in self.said.here]
        is_sole = len(stated) == 1 and Topic.BASE_E in self.said.denied
        is_calculus = has(_HARD_TO_SOLVE | {"exp", "e"}, *sides)
        return stated[0] if is_sole and not is_calculus and not names(*sides) else None

    def _as_stated(self, node: Term) -> Term:
        return parameters.as_role(partial(self.memory.role, here=self.link.here), node)

    def _substituted(self, reading: Reading, variables: list[Term]) -> Reading:
        """Indefinite integrals by several variables are compared by way of what defines one."""
        if binder_depth(apply("tuple", *reading.sides)) > 1:
            return reading
        if len(variables) < 2:
            return reading.through(partial(by_one_variable, definitions=()))
        here = self.link.here
        known = (
            f for x in variables for f in self.memory.facts(x, here)[:1] if not is_stale(f, here)
        )
        for fact in known:
            other = reading.through(partial(by_one_variable, definitions=fact.definitions))
            if len(open_variables(*other.sides)) == 1:
                return other._replace(facts=tuple(dict.fromkeys((*other.facts, fact))))
        raise UnsupportedError("nothing says how the variables of these integrals are related")

    def furnished(self, reading: Reading) -> Reading:
        """With the shapes and ranges that the notes state, or that any reader would grant."""
        return self._furnished(reading)[0]

    def _furnished(self, reading: Reading) -> tuple[Reading, list[Term]]:
        """Also the signs and symmetries that it would be a guess to grant."""
        sides = reading.sides
        arrays = self.arrays(sides)
        if not arrays.fits and has(MATRIX_OPERATIONS, *sides):
            raise ShapeError("the sizes of its vectors and matrices could not be worked out")
        shapes = arrays.assumptions() if arrays.fits else []
        shaped = {stem(shape.args[0]) for shape in shapes}
        squares = arrays.squares() if arrays.fits else []
        stated = [s for s in self._stated(sides) if _applies(s.condition, sides, shaped, squares)]
        stated = [s._replace(condition=s.condition.map(self._as_stated)) for s in stated]
        stated += self._randomness(sides, stated) if has(CHANCE, *sides) else ()
        granted = [*self.link.given, *conventions.law_conditions(sides)]
        granted += [*conventions.positive_weights(sides), *principal_ranges(*sides)]
        ranged = [s.condition for s in stated if not _is_whole(s.condition)] + granted
        settled = {stem(side) for c in ranged for p in operands(c, "and") for side in p.args}
        settled |= conventions.signed(sides)
        whole = conventions.counts(sides) | arrays.sizes()
        usual = [apply("succ", square, 0) for square in squares if square not in settled]
        is_signed = self.link.relation == "implies" and not has(_NEEDING_SIGNS, *sides)
        usual += [
            conventions.usual_range(name, whole, sides)
            for name in conventions.numbers(sides)
            if stem(name) not in settled | shaped and (stem(name) in whole or not is_signed)
        ]
        unsure = self._unsure(sides, squares) - whole
        granted += [c for c in usual if stem(c.args[0]) not in unsure]
        reading = reading._replace(shapes=tuple(shapes), stated=tuple(stated))
        return reading._replace(granted=tuple(granted)), [c for c in usual if c not in granted]

    def _randomness(self, sides: Sides, stated: list[Stated]) -> list[Stated]:
        """What the words say is random or constant, against the habit of its letter."""
        laws = {stem(s.condition.args[0]) for s in stated if op_of(s.condition) == "sim"}
        found = {}
        for one in self._stated(sides):
            name, sort = stem(one.condition.args[0]), one.condition.args[-1]
            if sort == RANDOM and habit_of(name) < Habit.VARIABLE:
                found[name] = one._replace(condition=as_random(name))
            elif sort == CONSTANT and Habit.VALUE <= habit_of(name) < Habit.RANDOM:
                found[name] = one._replace(condition=as_constant(name))
        return [one for name, one in found.items() if name not in laws]

    def _arbitrary(self, sides: Sides) -> set[Term]:
        """The names of which the link's own sentence says "for all"."""
        own = (s for s in self._stated(sides) if s.passage.sentence is self.link.here.sentence)
        return {stem(s.condition.args[0]) for s in own if ARBITRARY in s.condition.args}

    def _unsure(self, sides: Sides, squares: list[Term]) -> set[Term]:
        """The numbers that nothing shows to be positive, and the matrices likewise."""
        found: set[Term] = set()
        if Topic.POSITIVE not in self.said.here:
            found |= open_signs(sides, self.link.relation, Topic.POSITIVE not in self.said.denied)
            found |= open_signs(sides, self.link.relation, False) & self._arbitrary(sides)
        found -= set(map(stem, squares))
        if squares and Topic.SYMMETRIC not in self.said.in_scope:
            spreads = names(*(node.args[-1] for node in walk(*sides) if op_of(node) == "law"))
            usual = () if Topic.SYMMETRIC in self.said.denied else _DEFINITE
            found |= {stem(a) for a in squares if a not in spreads and letter(a) not in usual}
        return found

    def one_by_one(self, reading: Reading) -> Reading | None:
        """The reading in which every vector and matrix is a number, if it has any."""
        arrays = self.arrays(reading.sides)
        if not arrays.names or arrays.have_entries(reading.sides) or has(CHANCE, *reading.sides):
            return None
        declared = {n for sizes in arrays.declared.values() for n in sizes}
        sizes = {n for n in arrays.sizes() | declared if not isinstance(n, Number)}
        if has(_SHOWING_SIZE, *reading.sides):
            sizes |= set(_size_letters(reading.sides))
        flat = reading.through(lambda s: (shadow(s[0], sizes), shadow(s[1], sizes)))
        whole = conventions.counts(flat.sides)
        ranges = (
            conventions.usual_range(n, whole, flat.sides) for n in conventions.numbers(flat.sides)
        )
        flat = flat._replace(granted=tuple(ranges), note="with every array 1 by 1", is_partial=True)
        return flat.guessing("every array is 1 by 1", unless=arrays.fits)

    def variations(self, reading: Reading) -> Iterator[Reading]:
        """Other things that the author could have meant, one at a time."""
        sides = reading.sides
        if self.link.relation == "implies":
            return
        yield from self._with_signs(reading)
        has_regimes = self.link.relation in ORDERS or has(_WITH_REGIMES, *sides)
        # Ranges are slow to try under an integral of an unknown function, and seldom matter there.
        is_formal = reading.is_partial and has(("integral",), *sides) and has(("call",), *sides)
        if has_regimes and not is_formal and self.link.passage.verb != "claim":
            yield from self._other_ranges(reading)
        if has(_SHOWING_SIZE, *sides):
            unnamed = [n for n in free_symbols(*reading.shapes) if is_unnamed(n)]
            for unknown, n in product(unnamed[:2], _size_letters(sides)):
                shapes = tuple(substitute(shape, {unknown: n}) for shape in reading.shapes)
                yield reading._replace(shapes=shapes, note=f"with arrays of size {n.name}")
        yield from self._with_equations(reading)
        yield from self._other_meanings(reading)
        yield from specials(reading, self.said)

    def _with_signs(self, reading: Reading) -> Iterator[Reading]:
        withheld = self._furnished(reading)[1]
        topics = (Topic.SYMMETRIC if op_of(c) == "succ" else Topic.POSITIVE for c in withheld)
        signs = [c for c, t in zip(withheld, topics, strict=True) if t not in self.said.denied]
        if signs and self.link.passage.verb != "claim":
            yield _granting(reading, signs)._replace(is_likely=True).guessing(_in_words(signs))

    def _other_ranges(self, reading: Reading) -> Iterator[Reading]:
        """A range that makes a series or an integral converge is no guess."""
        endless = (node for node in walk(*reading.sides) if op_of(node) in ("sum", "integral"))
        converges = any(has(("infinity",), node) or not node.args[2:] for node in endless)
        if Topic.POSITIVE in self.said.denied and not converges:
            return
        usual = (*reading.granted, *self._furnished(reading)[1])
        positive = [c.args[0] for c in usual if op_of(c) == ">"]
        bare = reading._replace(granted=tuple(c for c in reading.granted if op_of(c) != ">"))
        are_chances = all(letter(x) in _CHANCES or letter(x) in _SIZE_LETTERS for x in positive)
        if not self._arbitrary(reading.sides).isdisjoint(positive):
            converges = are_chances = False
        ranges = (
            ("in", conventions.UNIT_INTERVAL, converges or are_chances),
            (">", ONE, converges),
            ("<", ZERO, False),
        )
        for relation, bound, is_usual in ranges if positive else ():
            conditions = [apply(relation, x, bound) for x in positive]
            yield _granting(bare, conditions).guessing(_in_words(conditions), unless=is_usual)
        firm = reading._replace(stated=tuple(filter(self._is_firm, reading.stated)))
        for gap, relation in product(conventions.gaps(reading.sides)[:3], "<>"):
            conditions = [apply(relation, gap, 0)]
            is_usual = converges or has(("infinity",), *reading.sides)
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
        equations = [
            fact
            for fact in self.equations(reading.sides)
            if size(*(sides := unfolded((fact.head, fact.value), reading.facts))) <= _EQUATION_NODES
            and not has(_HARD_TO_SOLVE, *sides)
        ][:3]
        for equation in equations:
            yield self._using(reading._replace(equations=(equation,)), [equation])
        if len(equations) > 1:
            yield self._using(reading._replace(equations=tuple(equations)), equations)

    def _other_meanings(self, reading: Reading) -> Iterator[Reading]:
        yield from self._with_independence(reading)
        yield from self._in_other_bases(reading)
        yield from self._reparametrised(reading)
        other = reading.through(conventions.as_bold_entries, "with the entries of bold letters")
        if other.sides != reading.sides:
            yield other

    def _in_other_bases(self, reading: Reading) -> Iterator[Reading]:
        for topic, base in _BASES.items() if self.base is None else ():
            view = nodewise(partial(conventions.in_base, base))
            other = reading.through(view, f"with log to base {latex(base)}")
            if other.sides != reading.sides and topic not in self.said.denied:
                signs = topic | Topic.INFORMATION if topic is Topic.BASE_2 else topic
                is_suggested = self.said.anywhere & signs or has(("entropy",), *reading.sides)
                yield other.guessing(f"the logarithm is to base {latex(base)}", is_suggested)

    def _reparametrised(self, reading: Reading) -> Iterator[Reading]:
        stated = (s.condition for s in self._stated(reading.sides) if op_of(s.condition) == "sim")
        typed = (*stated, self.link.left, self.link.right, *(f.value for f in reading.facts))
        roles: dict[str, bool] = {}
        for law in walk(*typed):
            if (last := parameters.last_parameter(law)) is not None:
                roles.update(parameters.other_roles(law, self.memory.role(last, self.link.here)))
        for role, is_suggested in roles.items():
            rule = partial(parameters.as_role, lambda _, role=role: role)  # type: ignore[misc]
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

    def equations(self, sides: Sides) -> list[Fact]:
        """The section's equations that tie together names of these sides and no others."""
        free = names(*sides)
        found = (f for name in free for f in self.memory.equations(name, self.link.here))
        found = (fact for fact in found if fact.passage.number not in self.memory.identities)
        distinct = {f.head: f for f in found if names(f.head, f.value).keys() <= free.keys()}
        return sorted(distinct.values(), key=lambda fact: -fact.passage.number)

    def is_special(self, sides: Sides) -> bool:
        return any(SPECIAL in stated.condition.args for stated in self._stated(sides))

    def arrays(self, sides: Sides) -> Arrays:
        declared = declared_sizes(stated.condition for stated in self._stated(sides))
        if "pow" in sides[0].operations and Topic.MATRICES in self.said.anywhere:
            declared = dict.fromkeys(inverted_capitals(sides[0]), ()) | declared
        if Topic.MATRICES in self.said.here and len(free := names(*sides)) > 1:
            are_plain = all(name.name in "ABCD" for name in free) and not has(CHANCE, *sides)
            declared = (
                dict[Term, tuple[Term, ...]].fromkeys(free if are_plain else (), ()) | declared
            )
        # Among numbers, a small letter is a number, whatever it is elsewhere in the section.
        section = self.memory.arrays(self.link.here)
        is_plain = not has(MATRIX_OPERATIONS, *sides) and not any(
            map(is_capital, section.names & names(*sides).keys())
        )
        arrays = Arrays([sides], None if is_plain else section, declared)
        return arrays if arrays.fits else Arrays([sides], None, declared)

    def _stated(self, sides: Sides) -> list[Stated]:
        found = (s for name in names(*sides) for s in self.memory.assumptions(name, self.link.here))
        return list({stated.condition: stated for stated in found}.values())


def _granting(reading: Reading, conditions: list[Term]) -> Reading:
    return reading._replace(granted=(*reading.granted, *conditions))


def _in_words(conditions: list[Term]) -> str:
    return " and ".join(
        f"{latex(c.args[0])} is symmetric" if op_of(c) == "succ" else latex(c) for c in conditions
    )


def _shows_a_covariance(side: Term) -> bool:
    return any(op_of(node) == "covariance" and node.args[0] != node.args[1] for node in side.walk())


def _applies(condition: Term, sides: Sides, shaped: set[Term], squares: list[Term]) -> bool:
    match condition:
        case Apply(
            "in",
            (_, Apply("arrays" | "special" | "arbitrary" | "random" | "fixed") | Symbol() | Call()),
        ):
            return False
        case Apply("succ" | "succeq", (name, _)):
            return name in squares
        case Apply("sim"):
            return has(CHANCE, *sides)
    return shaped.isdisjoint(side for part in operands(condition, "and") for side in part.args)


def _is_whole(condition: Term) -> bool:
    return op_of(condition) == "in" and op_of(condition.args[1]) == "integers"


def _size_letters(sides: Sides) -> list[Symbol]:
    return [name for name in free_symbols(*sides) if letter(name) in _SIZE_LETTERS][:3]
