"""A point that also holds a finite probability space, and so gives values to E, p and H."""

from collections.abc import Hashable, Iterator, Mapping
from functools import partial
from itertools import product

from flint import arb, ctx, fmpq

from symbolic.numeric import matrices
from symbolic.numeric.chance.model import Model
from symbolic.numeric.chance.space import Space
from symbolic.numeric.comparison import compare, every, show
from symbolic.numeric.draws.layout import Layout
from symbolic.numeric.draws.regions import Style
from symbolic.numeric.draws.sample import Cell, Sample
from symbolic.numeric.effort import cost
from symbolic.numeric.evaluation import Evaluation
from symbolic.numeric.matrices import Value
from symbolic.numeric.outcomes import Truth, Uncomputable, Undefined, Work
from symbolic.numeric.reals import Real, ball, divide
from symbolic.terms import Apply, Bind, Number, Symbol, Term, apply, is_name, is_op, replaced, stem
from symbolic.terms.chance import members, parts

_VALUE = "<value>"  # the operation that gives a variable's value in one of its states
_SHOWN_VARIABLES = 6


def _same(a: Value, b: Value) -> bool:
    return compare("=", a, b) is not Truth.FALSE


def _written(family: Symbol, places: tuple[int, ...]) -> str:
    return family.name.strip("[]") + ("_{" + ",".join(map(str, places)) + "}" if places else "")


class RandomSample(Sample):
    """Outside any expectation, a random variable has its value in one fixed outcome."""

    is_random = True

    def __init__(
        self, layout: Layout, seed: int, style: Style, pins: Mapping[Cell, Real | Term], work: Work
    ) -> None:
        super().__init__(layout, seed, style, pins, work)
        assert isinstance(layout, Model)
        self.model, self.variables = layout, layout.variables
        self.space = Space(self, layout)
        self._outside = self.space.world
        self._memory: tuple[Evaluation | None, dict[Hashable, Value]] = None, {}

    def symbol(self, name: Symbol) -> Value:
        found = self._of_chance((name, ()))
        return super().symbol(name) if found is None else found

    def entry(self, family: Symbol, indices: tuple[int, ...]) -> Value:
        found = self._of_chance((family, indices))
        return super().entry(family, indices) if found is None else found

    def _of_chance(self, cell: Cell) -> Value | None:
        letter, places = cell
        if letter in self.variables.random:
            if self.space.world is self._outside:
                self.names[cell] = None
            return self.space.value(cell)
        if letter in self.variables.valued:
            variable = self._variable(letter, places)
            if not self.space.law(variable):
                self.names[cell] = None
                values = self.space.values(variable)
                return values[letter.name.count("'") % len(values)]
        alphabet = Symbol(letter.name.removeprefix(r"\mathcal{").removesuffix("}"))
        if alphabet != letter and alphabet in self.variables.random:  # in |𝒳|
            return fmpq(len(self.space.values((alphabet, ()))))
        return None

    def _variable(self, letter: Term, places: tuple[int, ...]) -> Cell:
        variable = self.variables.of(letter)
        assert isinstance(variable, Symbol)
        return variable, places

    def span(self, binder: Bind) -> tuple[Term, ...]:
        letter = stem(binder.variable)
        if letter not in self.variables.valued:
            return super().span(binder)
        # A set drops repeated members, so it does no harm to go round a short list of values twice.
        states = range(self.model.most_states)
        return (apply("set", *(apply(_VALUE, binder.variable, state) for state in states)),)

    def outcome(self, term: Term) -> object:
        return self.space.world if any(name in self.model.random for name in term.free) else None

    def possibilities(self, term: Term) -> list[Term]:
        names = dict.fromkeys(n for n in term.walk() if n in self.variables.random)
        if len(names) > 2 or any(name in self.variables.laws for name in names):
            return []
        states = range(self.model.most_states)
        values = ([(name, apply(_VALUE, name, state)) for state in states] for name in names)
        return [replaced(term, dict(choice)) for choice in product(*values)]

    def truth(self, condition: Term, evaluator: Evaluation) -> Truth:
        """An assumption about random variables holds in every outcome."""
        if not self.variables.is_random(condition):
            return evaluator.truth(condition)
        outcomes = self.space.outcomes(lambda: evaluator.truth(condition))
        return every([truth for _, truth in outcomes])

    def other(self, term: Apply, evaluator: Evaluation) -> Value:
        own, given, head = parts(term)
        match term.op:
            case "expectation":
                return self._expectation(own[0], given, evaluator)
            case "density":
                return self._density(members(*own), given, head, evaluator)
            case "entropy":
                return self._entropy(own, given, evaluator)
        if term.op == _VALUE and isinstance(state := own[1], Number):
            values = self.space.values(self._variable_of(own[0], evaluator))
            return values[int(state.value) % len(values)]
        return super().other(term, evaluator)

    def _variable_of(self, name: Term, evaluator: Evaluation) -> Cell:
        variable = self._variable(stem(name), evaluator.indices(name))
        if self.space.law(variable):
            raise Uncomputable("a variable with a named law is summed over or given a value")
        return variable

    def _expectation(self, body: Term, given: list[Term], evaluator: Evaluation) -> Value:
        """A variable that is given takes the value that it has in the enclosing outcome."""
        space = self.space
        pairs = [x.args if is_op(x, "=") else (x, x) for x in given]
        seen = [(inside, evaluator.value(outside)) for inside, outside in pairs]
        lawful = [x for x in given if stem(x) in self.variables.laws and is_name(x)]
        cells = [self._variable(stem(x), evaluator.indices(x)) for x in lawful]
        known = {cell: space.world.states[cell] for cell in cells if space.law(cell)}
        mentioned = {stem(n) for x, _ in seen for n in x.walk() if n in self.variables.laws}
        if mentioned and (len(known) < len(mentioned) or any(is_op(x, "=") for x in given)):
            raise Uncomputable("a condition on a variable with a named law is not computed")
        if self._memory[0] is not evaluator and space.world is self._outside:
            self._memory = evaluator, {}
        key = body, tuple(given), str([value for _, value in seen]), str(evaluator.bound), ctx.prec
        memory = self._memory[1] if self._memory[0] is evaluator else {}
        if key not in memory:
            price = cost(body)

            def compute() -> Value | None:
                self.work.spend(price)
                fits = all(_same(evaluator.value(inside), value) for inside, value in seen)
                return evaluator.value(body) if fits else None

            outcomes = [(w, x) for w, x in space.outcomes(compute, None, known) if x is not None]
            total = sum((weight for weight, _ in outcomes), fmpq(0)) if given else fmpq(1)
            memory[key] = matrices.multiply(space.mean(outcomes), divide(fmpq(1), total))
        return memory[key]

    def _density(
        self, own: list[Term], given: list[Term], head: Term | None, evaluator: Evaluation
    ) -> Real:
        wanted, held = self._settings(own, evaluator), self._settings(given, evaluator)
        is_kernel = head is not None and head not in self.model.marginal
        if head and isinstance(letter := stem(head), Symbol):
            name = _written(letter, evaluator.indices(head))
            # In Q(x' | x) one variable has two values, so each x has a distribution of its own.
            starts = [pair for pair in held if is_kernel and pair[0] in dict(wanted)]
            held = [pair for pair in held if all(pair is not start for start in starts)]
            head = Symbol(name + "".join(f"_{{\\mid {show(value)}}}" for _, value in starts))

        def chance(settings: list[tuple[Cell, Value]]) -> Real:
            outcomes = self.space.outcomes(
                lambda: all(_same(self.space.value(x), value) for x, value in settings), head
            )
            return sum((weight for weight, fits in outcomes if fits), fmpq(0))

        return divide(chance([*held, *wanted]), chance(held))

    def _settings(self, names: list[Term], evaluator: Evaluation) -> list[tuple[Cell, Value]]:
        pairs = (x.args if is_op(x, "=") else (x, x) for x in names)
        return [(self._variable_of(x, evaluator), evaluator.value(value)) for x, value in pairs]

    def _entropy(self, own: list[Term], events: list[Term], evaluator: Evaluation) -> Real:
        if not all(is_op(event, "=") for event in events):
            raise Uncomputable("an entropy is given an event other than a variable's value")

        def compute() -> list[Value] | None:
            fits = all(_same(*map(evaluator.value, event.args)) for event in events)
            return [*map(evaluator.value, own)] if fits else None

        chances: dict[str, Real] = {}
        for weight, values in self.space.outcomes(compute):
            if values is not None:
                key = " ".join(show(ball(x), 20) for value in values for x in matrices.flat(value))
                chances[key] = chances.get(key, fmpq(0)) + weight
        if not chances:
            raise Undefined("an entropy is given an event that cannot happen")
        total = sum(chances.values(), fmpq(0))
        shares = [divide(chance, total) for chance in chances.values()]
        found: Real = -sum((x * evaluator.function("log", x) for x in shares), fmpq(0))
        return found / arb.const_log2() if self.model.in_bits else found

    def shown(self) -> Iterator[tuple[Term, Value | Term]]:
        yield from super().shown()
        for head, used in list(self.space.used.items()):
            cells = list(used)[:_SHOWN_VARIABLES]
            table: dict[str, Real] = {}
            for weight, event in self.space.outcomes(partial(self._event, cells), head):
                table[event] = table.get(event, fmpq(0)) + weight
            name = head.name if isinstance(head, Symbol) else "P"
            yield from ((Symbol(f"{name}({event})"), weight) for event, weight in table.items())

    def _event(self, cells: list[Cell]) -> str:
        found = []
        for family, places in cells:
            name, value = _written(family, places), self.space.value((family, places))
            if family in self.variables.events:
                found.append(name if value == 1 else f"{name}^c")
            else:
                found.append(f"{name} = {show(value)}")
        return ", ".join(found)
