"""A point whose values are drawn as an evaluation asks for them.

Every unknown number is a cell: a symbol, an entry of a family or an array, or a coefficient of an
unknown function. So one way of drawing, solving and simplifying serves them all.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager, suppress
from fractions import Fraction
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, TypeVar, cast

from flint import ctx, fmpq

from symbolic.numeric.draws.arrays import built, structures
from symbolic.numeric.draws.functions import formula, templates, tidied
from symbolic.numeric.draws.layout import Bound, Layout
from symbolic.numeric.draws.regions import ANYWHERE, POSITIVE, Region, Style
from symbolic.numeric.evaluation import Evaluation, Point
from symbolic.numeric.evaluator import Evaluator
from symbolic.numeric.matrices import Value, real
from symbolic.numeric.outcomes import Truth, Uncomputable, Undefined, Work
from symbolic.numeric.reals import Real, exact, near, precision, whole
from symbolic.terms import ONE, Apply, Bind, Call, Number, Symbol, Term, apply, free_symbols, number

Cell = tuple[Symbol, tuple[int, ...]]
Binding = Mapping[Term, Value]

_Result = TypeVar("_Result")
_LARGEST_INDEX = 2000
_LARGEST_DIMENSION = 30
_DEEPEST = 4  # draws that wait for each other's values


def as_number(value: Value) -> Term:
    """A term for a number; a ball is rounded."""
    rough = near(real(value))
    if rough is None:
        raise Uncomputable("a number is too large to write out")
    return number(Fraction(int(rough.p), int(rough.q)))


def name_of(cell: Cell) -> Term:
    return apply("index", cell[0], *cell[1]) if cell[1] else cell[0]


def _coefficients(cell: Cell) -> Region:
    """The first of each three coefficients of a formula is positive."""
    return ANYWHERE if cell[1][-1] % 3 else POSITIVE


class Sample(Point):
    """`pins` stand in for draws. `drawn` has each cell's value before equations are solved."""

    is_random = False  # whether it holds a probability space too

    def __init__(
        self, layout: Layout, seed: int, style: Style, pins: Mapping[Cell, Real | Term], work: Work
    ) -> None:
        super().__init__()
        self.layout, self.seed, self.style, self.pins, self.work = layout, seed, style, pins, work
        self.cells: dict[Cell, Value] = {}
        self.drawn: dict[Cell, Real] = {}
        self.regions: dict[Cell, Region] = {}
        self.names: dict[Cell, None] = {}  # what a reader is shown
        self.formulas: dict[Term, tuple[tuple[Symbol, ...], Term]] = {}
        self.certified = True  # that it meets the assumptions
        self.solved: list[tuple[Term, Term, Binding]] = []  # equations whose root its balls hold
        self.settled = False
        self._pending: list[Cell] = []
        self._hidden: list[Cell] = []
        self._read: dict[Cell, None] = {}
        self._kept: dict[Hashable, Any] = {}
        self._is_rehearsing = False
        self._rehearsed: dict[Term, tuple[Value, bool, dict[Cell, None]]] = {}
        self._filled: dict[Term, list[Value]] = {}  # the coefficients in each of `formulas`

    @cached_property
    def random(self) -> Random:
        """Seeding takes as long as a small evaluation, so it waits for the first use."""
        return Random(self.seed)

    def is_in_bounds(self) -> bool:
        """A probability or a coefficient has no assumption that would catch it straying."""
        values = ((self.cells[cell], self.regions[cell]) for cell in self._hidden)
        return all(region.allows(real(value)) for value, region in values)

    def evaluator(self, bound: Binding | None = None) -> Evaluator:
        found = Evaluator(self, self.layout.shapes, self.work, self.layout.by_rules)
        found.derivatives = self.layout.derivatives
        if self.layout.bare_size and not self._pending:
            found.size = whole(found.real(self.layout.bare_size)) or 1
        if bound:
            found.bound.update(bound.items())
        return found

    def value(self, term: Term, bound: Binding | None = None) -> Value:
        return self.evaluator(bound).value(term)

    def rehearse(self, term: Term) -> None:
        """Evaluates a term before the point is settled. The value stands until `forget`."""
        self._is_rehearsing = True
        try:
            evaluator = self.evaluator()
            with self.reading() as used:
                self._rehearsed[term] = evaluator.value(term), evaluator.certified, used
        finally:
            self._is_rehearsing = False

    def forget(self) -> None:
        """To be called before cells are changed."""
        self._rehearsed.clear()
        self._kept.clear()

    def kept(self, compute: Callable[..., _Result], *args: Hashable) -> _Result:
        """`compute(*args)`, worked out only once while no cell can change."""
        if not (self.settled or self._is_rehearsing):
            return compute(*args)
        key = compute, args, ctx.prec
        if (found := self._kept.get(key)) is None:
            found = self._kept[key] = compute(*args)
        return cast(_Result, found)

    def recalled(self, term: Term, evaluator: Evaluation) -> Value:
        """What `evaluator` would make of the term, without working it out a second time."""
        if term not in self._rehearsed or evaluator.in_limit:
            return evaluator.value(term)
        found, certified, used = self._rehearsed[term]
        evaluator.certified &= certified
        self._read |= used
        return found

    def truth(self, condition: Term, evaluator: Evaluation) -> Truth:
        """Whether an assumption holds."""
        return evaluator.truth(condition)

    @contextmanager
    def reading(self) -> Iterator[dict[Cell, None]]:
        """Collects the cells that are used meanwhile."""
        outer, self._read = self._read, {}
        try:
            yield self._read
        finally:
            self._read = outer | self._read

    def cell(self, cell: Cell, region: Callable[[Cell], Region] | None = None) -> Value:
        found = self.cells.get(cell)
        if found is None:
            found = self._new_cell(cell, region)
        self._read[cell] = None
        return found

    def _new_cell(self, cell: Cell, region: Callable[[Cell], Region] | None) -> Real:
        if cell in self._pending or len(self._pending) > _DEEPEST:
            raise Uncomputable("a value depends on itself")
        if self.settled and cell[1] and cell[0] in self.layout.families:
            raise Uncomputable("an entry is used that the assumptions were not checked for")
        self._pending.append(cell)
        try:
            self.regions[cell] = within = (region or self.region)(cell)
        finally:
            self._pending.pop()
        value = self._chosen(cell, within)
        if region:
            self._hidden.append(cell)
            value = value if within.allows(value) else within.draw(self.style, self.random)
        self.cells[cell] = self.drawn[cell] = value
        return value

    def _chosen(self, cell: Cell, region: Region) -> Real:
        pin = self.pins.get(cell)
        if pin is not None:
            return real(self.value(pin)) if isinstance(pin, Term) else pin
        if self.style is Style.SMALL:
            taken = list(islice(reversed(self.drawn.values()), 2 if cell[1] else 20))
            small = region.small(taken, self.random) if cell[1] else region.small(taken, None)
            return region.draw(self.style, self.random) if small is None else small
        if self.style is not Style.PLAIN and cell[0] in self.layout.ranges.sizes:
            return region.draw(Style.SIMPLE, self.random)  # large sizes are slow, and show no more
        value = region.draw(self.style, self.random)
        if self.style is not Style.SIMPLE and not cell[1] and value in self.drawn.values():
            return region.draw(self.style, self.random)  # equal values hide mistakes
        return value

    def region(self, cell: Cell, seen: tuple[Cell, ...] = ()) -> Region:
        """What the assumptions leave for a cell, given the values drawn so far."""
        region, read, self._read = ANYWHERE, self._read, {}  # the term does not read its bounds
        try:
            for bound in self.layout.bounds.get(cell[0], ()):
                with suppress(Undefined, Uncomputable):
                    if (binding := self._matched(bound, cell)) is not None:
                        region = self._narrowed(region, bound, binding, (*seen, cell))
        finally:
            self._read = read
        return region

    def widest_region(self, cell: Cell) -> Region:
        """A cell's region while no other has a value."""
        with precision(128):
            return type(self)(self.layout, 0, Style.PLAIN, {}, self.work).region(cell)

    def _matched(self, bound: Bound, cell: Cell) -> Binding | None:
        """The values of a rule's letters at which it speaks of this cell."""
        written, letters = bound.name.args[1:], bound.rule.indices
        if len(written) != len(cell[1]):
            return None
        if not (written or letters or bound.rule.guards):
            return {}
        places = list(zip(written, cell[1], strict=True))
        binding = {i: fmpq(k) for i, k in places if i in letters}
        fits = len(binding) == len(letters) and all(
            (binding[i] if i in binding else self.value(i, binding)) == k for i, k in places
        )
        return binding if fits and self.applies(bound.rule.guards, binding) else None

    def _narrowed(
        self, region: Region, bound: Bound, binding: Binding, seen: tuple[Cell, ...]
    ) -> Region:
        relation, other = bound.relation, bound.other
        match relation, other:
            case "in", Apply("integers"):
                return region._replace(whole=True)
            case "in", Apply("set", members):
                return region._replace(choices=tuple(real(self.value(m, binding)) for m in members))
            case "in", _:
                return region
            case _, Number(value):
                end: fmpq | None = exact(value)
            case _, Symbol() as name if name not in binding and (name, ()) not in self.cells:
                # In 0 < x < y, whichever comes first inherits the other's far bound.
                theirs = ANYWHERE if (name, ()) in seen else self.region((name, ()), seen)
                end = theirs.low if ">" in relation else theirs.high if "<" in relation else None
            case _:
                end = near(real(self.value(other, binding)))
        if end is None:
            return region
        if relation == "!=":
            return region._replace(avoided=(*region.avoided, end))
        return (region.above if ">" in relation else region.below)(end, "=" not in relation)

    def applies(self, guards: tuple[Term, ...], binding: Binding) -> bool:
        return all(self.evaluator(binding).truth(guard) is not Truth.FALSE for guard in guards)

    def symbol(self, name: Symbol) -> Value:
        cell = name, ()
        self.names[cell] = None
        if (declared := self.layout.shapes.declared) and name in declared:
            return self.array(cell, name)
        return self.cell(cell)

    def entry(self, family: Symbol, indices: tuple[int, ...]) -> Value:
        cell = family, indices
        if cell in self.cells and cell in self.names:
            return self.cell(cell)
        if max(map(abs, indices)) > _LARGEST_INDEX:
            raise Uncomputable("a subscript is too large")
        self.names[cell] = None
        return self.array(cell, self.layout.remembered(name_of, cell))

    def array(self, cell: Cell, name: Term) -> Value:
        """The value of a cell that has the shape of `name`, which may be a number's."""
        if cell in self.cells or self.layout.shapes.is_scalar(name):
            return self.cell(cell)
        if self.settled or self._is_rehearsing:
            self._read[cell] = None  # in place of its entries, which are read only the first time
        return self.kept(self._built, cell, name)

    def _built(self, cell: Cell, name: Term) -> Value:
        shape = self.layout.shapes.of(name)
        if not all(map(self.layout.shapes.is_scalar, shape)):
            raise Uncomputable("the size of an array is itself an array")
        rows, columns = (whole(real(self.value(size))) or 0 for size in shape)
        if not (0 < rows <= _LARGEST_DIMENSION and 0 < columns <= _LARGEST_DIMENSION):
            raise Uncomputable(f"arrays are tried with up to {_LARGEST_DIMENSION} rows and columns")

        self.work.spend(rows * columns // 8)

        def entry(i: int, j: int) -> Real:
            spot = (i + 1,) if shape[1] == ONE and not j else (i + 1, j + 1)
            return real(self.cell((cell[0], cell[1] + spot)))

        kinds = self.layout.remembered(structures, self.layout.scope).get(cell[0], set())
        return built(kinds, rows, columns, entry, self.seed)

    def formula(
        self, head: Symbol, indices: tuple[int, ...], arity: int
    ) -> tuple[tuple[Symbol, ...], Term] | None:
        layout = self.layout
        family, name = Symbol(f"{head.name}()"), name_of((head, indices))
        values = [self.cell((family, (*indices, k)), _coefficients) for k in range(3 * arity)]
        if values != self._filled.get(name):  # solving an equation changes them
            kinds = layout.remembered(templates, head, layout.terms, layout.facts)
            kind = kinds[self.seed * sum(map(ord, head.name)) % 101 % len(kinds)]
            self.formulas[name] = formula(kind, arity, [*map(as_number, values)])
            self._filled[name] = values
        return self.formulas[name]

    def span(self, binder: Bind) -> tuple[Term, ...]:
        ranges = self.layout.ranges
        if binder.limits:
            raise Uncomputable("a range is only named; give its limits")
        if binder.op == "integral":
            return super().span(binder)
        if found := ranges.span(binder) or next(iter(ranges.open.values()), None):
            return found
        raise Uncomputable("a range is left open; give its limits")

    def shown(self) -> Iterator[tuple[Term, Value | Term]]:
        """What a reader needs in order to repeat the evaluation: names, and their values."""
        rank: dict[Term, int] = {n: at for at, n in enumerate(free_symbols(*self.layout.terms))}
        for cell in sorted(self.names, key=lambda cell: (bool(cell[1]), rank.get(cell[0], -1))):
            name, pin = name_of(cell), None if cell[1] else self.pins.get(cell)
            yield name, pin if isinstance(pin, Term) else self.value(name)
        for head, (parameters, body) in self.formulas.items():
            yield Call(head, parameters), tidied(body)
