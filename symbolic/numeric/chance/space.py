"""One finite probability space: each variable's values, and its table given its parents.

The numbers in both are cells, so stated probabilities are met by solving equations for them. A
variable with an infinite law gets signed weights that give it the law's true moments.
"""

from collections.abc import Callable, Mapping
from functools import reduce
from itertools import combinations
from typing import TypeVar

from flint import fmpq

from symbolic.numeric import matrices
from symbolic.numeric.chance.laws import law_for, moment
from symbolic.numeric.chance.model import Model
from symbolic.numeric.chance.worlds import World
from symbolic.numeric.comparison import compare
from symbolic.numeric.draws.regions import Region, Style
from symbolic.numeric.draws.sample import Binding, Cell, Sample, name_of
from symbolic.numeric.matrices import Value, entries, real
from symbolic.numeric.outcomes import Truth, Uncomputable
from symbolic.numeric.reals import Real, divide, square_root, whole
from symbolic.terms import ZERO, Dummy, Symbol, Term, apply, stem
from symbolic.terms.sorts.variables import Variables

_Result = TypeVar("_Result")
_CHANCE = Region(fmpq(0), fmpq(1))
_UNCERTAIN = _CHANCE._replace(avoided=(fmpq(0), fmpq(1)))
_VARIANCE = Dummy("variance")
_CENTRED = apply("law", Symbol("normal"), ZERO, _VARIANCE)
_SMALL = 3  # with more variables than this, each has two states


def _table(head: Term | None, variable: Cell) -> Symbol:
    return Symbol(f"{head} {variable}")


def _law(variable: Cell, variables: Variables) -> Term | None:
    return law_for(name_of(variable), variables)


def _from_moments(count: int) -> Value:
    """The matrix that turns the first moments into weights on 1, 2, ..., `count`."""
    return matrices.power(matrices.filled(count, count, lambda k, j: fmpq(j + 1) ** k), fmpq(-1))


class Space:
    def __init__(self, sample: Sample, model: Model) -> None:
        self.sample, self.model = sample, model
        self.world = World()
        self.head: Term | None = None  # the distribution in force, if not the joint one
        network = model.remembered(model.network, sample.seed if model.independent else 0)
        self.parents = {self.cell_of(x): [*map(self.cell_of, network[x])] for x in network}
        self.fixed = list(self.parents)
        # Two fair coins and their parity: no network has this kind of independence.
        triple = model.triple(list(network)) if sample.seed % 6 == 4 else []
        self.coins = [*map(self.cell_of, triple)]
        if self.coins:
            self.parents = {x: self.coins[:2] if x == self.coins[2] else [] for x in self.fixed}
        self.related = [x for x in self.fixed if not model.is_unrelated(x[0])]
        self._states: dict[Cell, tuple[list[Value], list[Cell], Term]] = {}
        self.used: dict[Term | None, dict[Cell, None]] = {}

    def cell_of(self, name: Term) -> Cell:
        family = stem(name)
        assert isinstance(family, Symbol)
        return family, self.sample.evaluator().indices(name) if name.args else ()

    def outcomes(
        self,
        compute: Callable[[], _Result],
        head: Term | None = None,
        known: Mapping[Cell, int] | None = None,
    ) -> list[tuple[Real, _Result]]:
        """The probability of each outcome that `compute` can tell apart, and its result there."""
        outer, found = (self.world, self.head), []
        waiting: list[list[int]] = [[]]
        try:
            while waiting:
                self.sample.work.spend(2)
                self.world, self.head = World(waiting.pop()), head
                self.world.states.update((known or {}).items())
                result = compute()
                found.append((self.world.weight, result))
                waiting += self.world.others
        finally:
            self.world, self.head = outer
        return found

    def mean(self, outcomes: list[tuple[Real, Value]]) -> Value:
        return reduce(matrices.add, [fmpq(0), *(matrices.multiply(w, x) for w, x in outcomes)])

    def law(self, variable: Cell) -> Term | None:
        variables = self.model.variables
        if variable[0] not in variables.laws:
            return None
        return self.model.remembered(_law, variable, variables)

    def value(self, variable: Cell) -> Value:
        """In the present outcome."""
        if law := self.law(variable):
            return self._lawful(variable, law)
        return self.values(variable)[self.state(variable)]

    def state(self, variable: Cell) -> int:
        if (found := self.world.states.get(variable)) is not None:
            return found
        self.used.setdefault(self.head, {})[variable] = None
        row = tuple(map(self.state, self._parents(variable)))
        return self.world.choose(
            variable, self.sample.kept(self._weights, self.head, variable, row)
        )

    def _weights(self, head: Term | None, variable: Cell, row: tuple[int, ...]) -> list[Real]:
        """Each state takes a share of what the earlier ones leave, given the parents' states."""
        table = self.model.remembered(_table, head, variable)
        weights: list[Real] = []
        rest: Real = fmpq(1)
        known, cells, _ = self._states_of(variable)
        for state in range(len(known) + len(cells) - 1):
            weights.append(rest * real(self.sample.cell((table, (*row, state)), self._chances)))
            rest -= weights[-1]
        if variable in self.coins and head is None:
            first = fmpq(row.count(0) % 2) if row else fmpq(1, 2)
            weights, rest = [first, *[fmpq(0)] * (len(weights) - 1)], 1 - first
        return [*weights, rest]

    def _chances(self, _: Cell) -> Region:
        return _UNCERTAIN if self.sample.style is Style.SMALL else _CHANCE

    def _parents(self, variable: Cell) -> list[Cell]:
        if variable not in self.parents:
            is_unrelated = self.model.is_unrelated(variable[0])
            self.parents[variable] = [] if is_unrelated else self.related[-2:]
            self.related += [] if is_unrelated else [variable]
        if self.head and variable in self.fixed:
            return self.fixed[: self.fixed.index(variable)]
        return self.parents[variable]

    def _states_of(self, variable: Cell) -> tuple[list[Value], list[Cell], Term]:
        if variable not in self._states:
            self._states[variable] = self._new_states(variable)
        return self._states[variable]

    def _new_states(self, variable: Cell) -> tuple[list[Value], list[Cell], Term]:
        """The settled values, the cells of the others, and the name that gives their shape."""
        sample, model = self.sample, self.model
        family, places = variable
        letter = Symbol(family.name.strip("[]"))
        name = name_of((letter, places))
        if family in model.variables.events:
            return [fmpq(0), fmpq(1)], [], name
        region = sample.region((letter, places)) if letter in model.bounds else Region()
        if region.choices:
            return [*region.choices], [], name
        named = [sample.value(value) for value in model.named_values.get(family, ())]
        named = [value for value in named if not isinstance(value, Real) or region.allows(value)]
        count = 2 + (sample.seed % 2 and len(model.names) <= _SMALL)
        if len(named) > 1 and region.whole:
            count = len(named) + 1
        elif len(named) > 1 and family not in model.means:
            return named, [], name  # with no range stated, the author means these values alone
        if family not in model.numeric and region == Region():
            return [fmpq(state) for state in range(count)], [], name
        cells = [(family, (*places, state)) for state in range(count - len(named))]
        for cell in cells if model.shapes.is_scalar(name) else ():
            sample.cell(cell, lambda _: region)
        return named, cells, name

    def values(self, variable: Cell) -> list[Value]:
        return self.sample.kept(self._distinct, variable)

    def _distinct(self, variable: Cell) -> list[Value]:
        """Two states with one value would merge when given, and break an independence."""
        found = self._placed(variable)
        pairs = combinations(found, 2) if self.model.is_conditional else ()
        if any(compare("=", a, b) is not Truth.FALSE for a, b in pairs):
            raise Uncomputable("two states of a variable have the same value")
        return found

    def _placed(self, variable: Cell) -> list[Value]:
        """Shifted and scaled to the mean and variance that are assumed."""
        (known, cells, name), model = self._states_of(variable), self.model
        raw = known + [self.sample.array(cell, name) for cell in cells]
        mean, variance = (self._stated(t, variable) for t in (model.means, model.variances))
        if mean is None and variance is None:
            return raw
        chances = self.outcomes(lambda: self.state(variable))
        centre = self.mean([(weight, raw[state]) for weight, state in chances])
        gaps = [matrices.add(value, -centre) for value in raw]
        if variance is not None:
            spread = self.mean([(w, real(gaps[k]) * real(gaps[k])) for w, k in chances])
            ratio = divide(real(variance), real(spread))
            scale = square_root(ratio)
            gaps = [real(gap) * scale for gap in gaps]
        return [matrices.add(gap, centre if mean is None else mean) for gap in gaps]

    def _stated(self, table: Mapping[Term, Term], variable: Cell) -> Value | None:
        if variable[0] not in table:
            return None
        name, value = table[variable[0]].args
        binding = dict(zip(name.args[1:], map(fmpq, variable[1]), strict=False))
        return self.sample.value(value, binding)

    def _lawful(self, variable: Cell, law: Term) -> Value:
        if law.args[0] != Symbol("multivariate_normal"):
            return self._node(variable, law, {})
        # With covariance L D L^T, it is the mean plus L times independent normals of variances D.
        total = self.sample.value(law.args[1])
        size = whole(real(self.sample.value(self.model.shapes.of(name_of(variable))[0]))) or 1
        rest = matrices.widened(self.sample.value(law.args[2]), size, size)
        for place in range(size):
            row = entries(rest)[place]
            pivot, across = row[place], matrices.matrix([row])
            column = matrices.multiply(matrices.transpose(across), divide(fmpq(1), pivot))
            node = self._node((variable[0], (*variable[1], -place)), _CENTRED, {_VARIANCE: pivot})
            total = matrices.add(total, matrices.multiply(column, node))
            rest = matrices.add(rest, -matrices.multiply(column, across))
        return total

    def _node(self, variable: Cell, law: Term, binding: Binding) -> Real:
        """One of 1, 2, ..., weighted so that every moment that the claim needs is the law's."""
        if variable not in self.world.states:
            count = self.model.degree + 1
            terms = (self.model.remembered(moment, law, k) for k in range(count))
            moments = matrices.matrix([[real(self.sample.value(term, binding))] for term in terms])
            weights = matrices.multiply(self.model.remembered(_from_moments, count), moments)
            self.world.choose(variable, matrices.flat(weights))
        return fmpq(self.world.states[variable] + 1)
