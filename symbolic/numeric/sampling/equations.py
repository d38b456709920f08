"""Moving a sample's cells until it meets some equations.

Each equation is solved for one knob: a cell, or a common factor of a family's cells. Where the knob
disturbs earlier equations they are solved again inside the search, which is elimination.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

from flint import fmpq, fmpq_mat

from symbolic.numeric.draws.regions import ANYWHERE, POSITIVE
from symbolic.numeric.draws.sample import Binding, Cell, Sample
from symbolic.numeric.effort import cost
from symbolic.numeric.matrices import add, flat, multiply
from symbolic.numeric.outcomes import TooMuchWork, Uncomputable, Undefined
from symbolic.numeric.reals import Real
from symbolic.numeric.sampling.roots import root
from symbolic.terms import Symbol, Term, is_name, occurs, stem

Knob = tuple[Cell, ...]

_KNOBS = 8  # tried for each equation
_NESTED_WORK = 20_000  # for one point, on searches that solve other equations inside them


class Equation(NamedTuple):
    left: Term
    right: Term
    binding: Binding


class _Step(NamedTuple):
    equation: Equation
    knob: Knob
    uses: Mapping[Cell, None]


class Solver:
    def __init__(self, sample: Sample) -> None:
        self.sample = sample
        self.random = Random(sample.seed)
        self.steps: list[_Step] = []
        self.last_work = sample.work.done + _NESTED_WORK

    def solve(self, equation: Equation) -> bool:
        """Whether the sample now meets the equation. The caller checks the earlier ones again."""
        sample, depth = self.sample, len(self.steps)
        with sample.reading() as uses:
            gaps = self._gaps(equation)
        if gaps is not None and not any(gap < 0 or gap > 0 for gap in gaps):
            self.steps.append(_Step(equation, (), uses))
            return True
        before = dict(sample.cells)
        is_array = gaps is not None and len(gaps) > 1
        for knob in self._knobs(equation, uses if gaps else {}, is_array):
            turned = self._assign(equation, knob, depth) or (
                self._solve_linear(equation, knob)
                if is_array
                else self._turn(equation, knob, depth)
            )
            if turned and all(map(self._fits, knob)):
                step = _Step(equation, () if is_array else knob, uses | dict.fromkeys(knob))
                self.steps.append(step)
                sample.solved.append(equation)
                return True
            sample.cells |= before
        return False

    def _fits(self, cell: Cell) -> bool:
        value, region = self.sample.cells[cell], self.sample.regions.get(cell, ANYWHERE)
        return not isinstance(value, Real) or region.allows(value)

    def _gaps(self, equation: Equation) -> list[Real] | None:
        self.sample.work.spend(8 + cost(equation.left) + cost(equation.right))
        try:
            left, right = self.sample.evaluator(equation.binding).sized(equation[:2])
        except TooMuchWork:
            raise
        except (Undefined, Uncomputable):
            return None
        return flat(add(left, -right))

    def _named(self, equation: Equation) -> Iterator[tuple[Cell, Term]]:
        """The cells that stand alone on one side, each with the other side."""
        evaluator = self.sample.evaluator(equation.binding)
        for side, other in equation[:2], equation[1::-1]:
            name = stem(side)
            is_free = name not in equation.binding and name not in self.sample.layout.random
            if is_name(side) and isinstance(name, Symbol) and is_free:
                is_entry = side.args and name in self.sample.layout.shapes.declared
                if side.args or not occurs(name, other):
                    with suppress(Undefined):
                        places = evaluator.indices(side)
                        if not is_entry or (name, places) in self.sample.cells:
                            yield (name, places), other

    def _knobs(self, equation: Equation, uses: Mapping[Cell, None], is_array: bool) -> list[Knob]:
        sample = self.sample
        families: dict[Symbol, list[Cell]] = {}
        for cell in uses:
            families.setdefault(cell[0], []).append(cell)
        groups = [tuple(cells) for cells in families.values() if is_array or len(cells) > 1]
        singles = [] if is_array else [(cell,) for cell in uses]
        if any(places for _, places in uses):  # another size would bring in other entries
            singles = [knob for knob in singles if knob[0][0] not in sample.layout.ranges.sizes]
        self.random.shuffle(groups)
        self.random.shuffle(singles)
        named = [(cell,) for cell, _ in self._named(equation)]
        taken = {cell for step in self.steps for cell in step.uses}
        any_unpinned = len(sample.pins) < len(sample.drawn)
        turned = {step.knob for step in self.steps}

        def drawbacks(knob: Knob) -> tuple[bool, ...]:
            is_size = knob[0][0] in sample.layout.ranges.sizes and knob not in named
            is_pinned = any_unpinned and any(cell in sample.pins for cell in knob)
            return is_size, not taken.isdisjoint(knob), is_pinned

        knobs = (knob for knob in dict.fromkeys(named + groups + singles) if knob not in turned)
        return sorted(knobs, key=drawbacks)[:_KNOBS]

    def _assign(self, equation: Equation, knob: Knob, depth: int) -> bool:
        """Solves `name = something else`, unless an earlier equation uses the name."""
        other = dict(self._named(equation)).get(knob[0]) if len(knob) == 1 else None
        if other is None or any(knob[0] in step.uses for step in self.steps[:depth]):
            return False
        with self.sample.reading() as uses, suppress(Undefined):
            value = self.sample.value(other, equation.binding)
            if knob[0] not in uses:
                self.sample.cells[knob[0]] = value
                return True
        return False

    def _turn(self, equation: Equation, knob: Knob, depth: int) -> bool:
        cells = self.sample.cells
        if not all(isinstance(cells.get(cell), Real) for cell in knob):
            return False
        before = dict(cells)

        def residual(setting: Real) -> Real | None:
            cells.update(before)
            for cell in knob:
                cells[cell] = multiply(before[cell], setting) if len(knob) > 1 else setting
            gaps = self._gaps(equation) if self._mend(set(knob), depth) else None
            return gaps[0] if gaps else None

        region = POSITIVE if len(knob) > 1 else self.sample.regions.get(knob[0], ANYWHERE)
        found = root(residual, region, Random(self.sample.seed))
        return found is not None and residual(found) is not None

    def _mend(self, moved: set[Cell], depth: int) -> bool:
        for place, (equation, knob, uses) in enumerate(self.steps[:depth]):
            if knob and not moved.isdisjoint(uses):
                if self.sample.work.done > self.last_work:
                    return False
                if not (self._assign(equation, knob, place) or self._turn(equation, knob, place)):
                    return False
                moved.update(knob)
        return True

    def _solve_linear(self, equation: Equation, knob: Knob) -> bool:
        """One step of Newton's method, which is exact if the equations are linear in the cells."""
        cells = self.sample.cells
        earlier = [step.equation for step in self.steps if not step.uses.keys().isdisjoint(knob)]

        def exact_gaps() -> list[fmpq]:
            gaps = [gap for each in (*earlier, equation) for gap in self._gaps(each) or ()]
            return [gap for gap in gaps if isinstance(gap, fmpq)]

        start, columns = exact_gaps(), []
        if not start or not all(isinstance(cells.get(cell), fmpq) for cell in knob):
            return False
        for cell in knob:
            kept = cells[cell]
            cells[cell] = add(kept, fmpq(1))
            columns.append([new - old for new, old in zip(exact_gaps(), start, strict=False)])
            cells[cell] = kept
        if any(len(column) != len(start) for column in columns):
            return False
        reduced, rank = fmpq_mat([*columns, start]).transpose().rref()
        for row in reduced.tolist()[:rank]:
            pivot = next(place for place, entry in enumerate(row) if entry != 0)
            if pivot == len(knob):
                return False
            cells[knob[pivot]] = add(cells[knob[pivot]], -row[-1])
        return exact_gaps() == [0] * len(start)
