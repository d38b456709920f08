"""Seeded points that meet a scope's assumptions.

Cells are drawn within their bounds, equations are solved, and then every assumption is checked. A
sample is returned only if that check passes, so a poor guess costs time and never a wrong point.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import cycle, islice, product
from math import ceil, floor

from flint import ctx, fmpq

from symbolic.numeric.comparison import agreement
from symbolic.numeric.draws.layout import Layout, Rule
from symbolic.numeric.draws.regions import Style
from symbolic.numeric.draws.sample import Binding, Cell, Sample, as_number
from symbolic.numeric.matrices import real
from symbolic.numeric.outcomes import Imprecise, Truth, Uncomputable, Undefined, Work
from symbolic.numeric.reals import Real, precision, sign, subscript
from symbolic.numeric.sampling.equations import Equation, Solver
from symbolic.terms import Call, Scope, Symbol, Term, UnsupportedError, has, unknowns, walk
from symbolic.terms.operations import CHANCE, MIRRORED, ORDERS
from symbolic.terms.sorts.ranges import Slot, slots, tabulated

_RANDOM = CHANCE | {"law", "independent", "given"}
_ARGUMENTS = tuple(fmpq(k, 7) for k in (-200, -23, -7, -2, 1, 3, 6, 7, 14, 26, 200))
_COUNTS = tuple(map(fmpq, range(3, 8)))  # for a letter that has a range of its own
_USED_ARGUMENTS = 4
_ROUNDS = 3
_MISSES = 20  # draws that may miss the assumptions, on top of one for each point wanted
_VARIED = (Style.PLAIN, Style.MIXED, Style.SIMPLE, Style.MIXED)
_SURE_DIGITS = 10  # two sides of an assumed equation that share these count as equal


class Sampler:
    """Draws points for some terms. Evaluate its own `terms` at them: some notation is spelt out."""

    def __init__(self, terms: Sequence[Term], scope: Scope, by_rules: bool = True) -> None:
        every = (*terms, *scope.assumptions)
        self.layout: Layout
        self._kind: type[Sample] = Sample
        if has(_RANDOM, *every):
            from symbolic.numeric.chance import Model, RandomSample  # most claims have none

            self._kind, self.layout = RandomSample, Model(terms, scope)
        else:
            every = tabulated(every)
            self.layout = Layout(every[: len(terms)], Scope(every[len(terms) :]))
        self.terms, self.layout.by_rules = self.layout.terms, by_rules

    def draw(
        self,
        seed: int,
        style: Style,
        work: Work,
        pins: Mapping[Cell, Real | Term] | None = None,
        wish: tuple[Term, Term] | None = None,
    ) -> Sample | None:
        """A point, or None if this attempt misses. At it the two terms of a `wish` are equal.

        Raises UnsupportedError if an assumption cannot be evaluated.
        """
        sample = self._kind(self.layout, seed, style, pins or {}, work)
        try:
            is_met = not (self.layout.rules or wish) or _Settling(sample).settle(wish)
        except (Undefined, Imprecise):
            return None
        sample.settled = True
        return sample if is_met and sample.is_in_bounds() else None


class _Settling:
    def __init__(self, sample: Sample) -> None:
        self.sample, self.rules = sample, sample.layout.rules
        self.solver: Solver | None = None

    def settle(self, wish: tuple[Term, Term] | None) -> bool:
        sample = self.sample
        equations = [rule for rule in self.rules if rule.op == "=" and not rule.arguments]
        for rule in equations:
            if not rule.indices:
                self.solve(rule.condition.args, {})
        if wish and not self.solve(wish, {}):
            return False
        if sample.layout.families:
            self.probe()
        for rule in equations:
            for binding in list(self.instances(rule)) if rule.indices else ():
                self.solve(rule.condition.args, binding)
        for _ in range(3):
            broken = next(self.broken(), None)
            if broken is None or wish or sample.pins or sample.seed < 2 or not self.mend(*broken):
                return broken is None
        return False

    def probe(self) -> None:
        """Evaluating the terms shows which entries of each family they use."""
        plain = (rule for rule in self.rules if rule.op in MIRRORED and rule.is_plain)
        for term in (
            *self.sample.layout.terms,
            *(x for rule in plain for x in rule.condition.args),
        ):
            with suppress(Undefined, Imprecise):
                self.sample.rehearse(term)

    def solve(self, sides: Sequence[Term], binding: Binding) -> bool:
        self.sample.forget()
        self.solver = self.solver or Solver(self.sample)
        return self.solver.solve(Equation(sides[0], sides[1], binding))

    def mend(self, rule: Rule, binding: Binding) -> bool:
        """Meets an inequality that chance would seldom meet, by solving for a small margin."""
        if rule.op not in ORDERS or rule.arguments:
            return False
        left, right = rule.condition.args
        margin = as_number(fmpq(1 if ">" in rule.op else -1, 3 ** (self.sample.seed % 9)))
        return self.solve((left, right + margin), binding)

    def broken(self) -> Iterator[tuple[Rule, Binding]]:
        """Checking one rule can draw entries that another speaks of, so it goes round again."""
        for _ in range(_ROUNDS):
            before = self.entries()
            for rule in self.rules:
                for binding in list(self.instances(rule)):
                    if not self.holds(rule, binding):
                        yield rule, binding
            if self.entries() == before:
                return

    def entries(self) -> int:
        families = self.sample.layout.families
        return sum(name in families for name, _ in self.sample.cells) if families else 0

    def holds(self, rule: Rule, binding: Binding) -> bool:
        sample = self.sample
        evaluator = sample.evaluator(binding)
        truth = sample.truth(rule.condition, evaluator)
        sample.certified &= evaluator.certified and not rule.arguments
        if truth is not Truth.UNKNOWN or rule.op != "=":
            return truth is Truth.TRUE
        sides = rule.condition.args
        if (*sides, binding) not in sample.solved:
            sample.certified = False
            if evaluator.certified and not rule.arguments:
                with precision(16 * ctx.prec):  # tanh 200 only seems to equal tanh 300
                    if sample.truth(rule.condition, sample.evaluator(binding)) is Truth.FALSE:
                        return False
        return agreement(*evaluator.sized(sides)) >= _SURE_DIGITS

    def instances(self, rule: Rule) -> Iterator[Binding]:
        letters = (*rule.indices, *rule.arguments)
        if not letters:
            yield {}
            return
        runs = [self.run(letter, rule.condition) for letter in rule.indices]
        if rule.arguments:
            runs += [[*self.arguments(), *(_COUNTS if rule.guards else ())]] * len(rule.arguments)
        for values in product(*runs):
            self.sample.work.spend(2)
            binding: Binding = dict(zip(letters, values, strict=True))
            if self.sample.applies(rule.guards, binding):
                yield binding

    def arguments(self) -> list[Real]:
        """Where an assumption on f(x) is checked: widely, and where the terms use a function."""
        layout, found = self.sample.layout, list[Real](_ARGUMENTS)
        calls = (node for node in walk(*layout.terms) if isinstance(node, Call))
        used = dict.fromkeys(x for call in calls for x in call.arguments)
        free = [x for x in used if all(name in layout.ranges.used for name in x.free)]
        for argument in free[:_USED_ARGUMENTS]:
            with suppress(Undefined, UnsupportedError):
                found.append(real(self.sample.value(argument)))
        return found

    def run(self, letter: Symbol, condition: Term) -> list[Real]:
        """The values of an index at which a condition speaks of the entries in use."""
        indices: dict[Slot, list[Term]] = {}
        for slot, index in slots(letter, condition):
            indices.setdefault(slot, []).append(index)
        found: set[int] = set()
        for (family, place), written in indices.items():
            used = [at[place] for name, at in self.sample.cells if name == family and at[place:]]
            if used:
                runs = (self.within(letter, index, min(used), max(used)) for index in written)
                found |= set.intersection(*runs)
        if condition.nesting and not found:
            found = {1}  # a sum over no entries can break a condition too
        return [fmpq(k) for k in sorted(found)]

    def within(self, letter: Symbol, index: Term, low: int, high: int) -> set[int]:
        """The values of `letter` at which an index such as 2i + 1 is from `low` to `high`."""
        if index == letter:
            return set(range(low, high + 1))
        others: dict[Term, Real] = dict.fromkeys(self.sample.layout.ranges.indices, fmpq(0))
        first, second, third = (
            subscript(real(self.sample.value(index, others | {letter: fmpq(k)}))) for k in range(3)
        )
        step = second - first
        if not step or third - second != step:
            raise Uncomputable("an assumption has a subscript that is not linear")
        least, most = sorted(Fraction(end - first, step) for end in (low, high))
        return set(range(ceil(least), floor(most) + 1))


def points(
    terms: Sequence[Term], scope: Scope, count: int, styles: Sequence[Style] = _VARIED
) -> Iterator[Sample]:
    """Up to `count` seeded points that meet the assumptions, drawn in each of `styles` in turn.

    There are fewer, or none, where such points are hard to find. The terms need not be defined at
    them: assume their `domain` for that.

    >>> from symbolic.terms import apply
    >>> x, y = Symbol("x"), Symbol("y")
    >>> found = points([x, y], Scope((apply("=", x + 2 * y, 1), apply(">", x, y))), 3)
    >>> [point.value(x + 2 * y) for point in found]
    [1, 1, 1]
    """

    def drawn() -> Iterator[Sample]:
        with suppress(UnsupportedError):
            sampler = Sampler(terms, scope)
            for seed, style in zip(range(2 * count + _MISSES), cycle(styles)):
                with precision(128):
                    sample = sampler.draw(seed, style, Work())
                if sample:
                    sample.work = Work()
                    yield sample

    return islice(drawn(), count)


def simple_values(sample: Sample, cells: Sequence[Cell]) -> list[dict[Cell, fmpq]]:
    """Every way of giving simple values to at most four cells, the simplest first."""
    each = (20, 20, 9, 5, 4)[len(cells)]
    ladders = [list(enumerate(sample.widest_region(cell).simple()[:each])) for cell in cells]
    ways = sorted(product(*ladders), key=lambda way: sum(rung for rung, _ in way))
    return [{cell: value for cell, (_, value) in zip(cells, way, strict=True)} for way in ways]


def orderings(terms: Sequence[Term], scope: Scope) -> list[Sample]:
    """A simple point for each way of ordering the first term's names, and three generic ones.

    The names are ordered against each other, 0, ±1 and their bounds. Empty if there are over four.

    >>> x = Symbol("x")
    >>> [point.value(x) for point in orderings([x], Scope())][:5]
    [0, 1, -1, 2, 1/2]
    """
    generic = list(points(terms, scope, 3, [Style.PLAIN, Style.MIXED, Style.MIXED]))
    names = unknowns(terms[0])
    if not (generic and 0 < len(names) <= 4):
        return [] if names else generic[:1]
    first, sampler = generic[0], Sampler(terms, scope)
    cells = [(name.free[0], first.evaluator().indices(name)) for name in names]
    marks = [end for cell in cells for end in first.widest_region(cell).ends]
    marks += map(fmpq, (0,) if len(cells) > 2 else (-1, 0, 1))
    kinds: dict[object, Sample] = {}
    for pins in simple_values(first, cells):
        others = [*marks, *pins.values(), *(-x for x in pins.values() if len(cells) < 3)]
        kind = tuple(sign(x - other) for x in pins.values() for other in others)
        if kind not in kinds and (sample := sampler.draw(0, Style.SIMPLE, Work(), pins)):
            kinds[kind] = sample
    return [*kinds.values(), *generic]
