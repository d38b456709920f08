"""Which names are random and which are constant.

The evidence, from the strongest: what is assumed; that no mean, variance or probability is taken of
a constant; that a name which also stands outside them all is a constant; and the letter itself.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from symbolic.terms.chance import NO_LAW, SET_OPERATIONS, members, parts
from symbolic.terms.names import free_symbols, is_name, stem
from symbolic.terms.operations import CHANCE, MOMENTS, ORDERS
from symbolic.terms.queries import binder_ends, has_chance, size, walk
from symbolic.terms.scope import Scope
from symbolic.terms.shapes import Shapes
from symbolic.terms.spelling import is_capital, letter_of, spelling
from symbolic.terms.term import ONE, Bind, Call, Symbol, Term, is_op

_MOMENT_NAMES = (r"\mu", r"\sigma")
_AVERAGES = MOMENTS | {"probability", "entropy", "information"}


class Habit(IntEnum):
    """What authors keep a letter for, from the least random to the most."""

    CONSTANT = 0  # a, b, c, k, C, K
    PARAMETER = 1  # θ, μ, t, n
    VALUE = 2  # x, y, z: random where capitals are not
    CAPITAL = 3  # N, T, E
    NOISE = 4  # ε, ξ
    VARIABLE = 5  # Z, W, U, V
    RANDOM = 6  # X, Y, and an estimator with a hat


_HABITS = {
    letter: habit
    for habit, letters in {
        Habit.CONSTANT: "a b c k C K",
        Habit.VALUE: r"x y z u v w s \eta",
        Habit.NOISE: r"\epsilon \varepsilon \xi \zeta",
        Habit.VARIABLE: "Z W U V",
        Habit.RANDOM: "X Y",
    }.items()
    for letter in letters.split()
}


def habit_of(name: Term) -> Habit:
    if spelling(name).startswith((r"\hat{", r"\widehat{")):
        return Habit.RANDOM
    letter = letter_of(name)
    is_word = letter[:1].isupper()  # as MSE is
    return _HABITS.get(letter, Habit.CAPITAL if is_capital(name) or is_word else Habit.PARAMETER)


class Randomness:
    r"""The stems of the random names in some terms, on the most general reading.

    >>> from symbolic.notation import parse
    >>> list(Randomness([parse(r"E[a\theta] = a E[\theta]")], Scope()).random)
    [Symbol('\\theta')]
    >>> Randomness([parse(r"E[wx] = w E[x]")], Scope()).doubtful
    [Symbol('w')]
    """

    def __init__(self, terms: Sequence[Term], scope: Scope) -> None:
        laws = {stem(f.args[0]): f.args[1] for f in scope.facts("sim") if is_op(f.args[1], "law")}
        self.random: dict[Term, None] = {name: None for name in laws if laws[name] != NO_LAW}
        self.doubtful: list[Term] = []  # random, though they may be meant as constants
        self.events: set[Term] = set()
        self._nodes = [node for node in walk(*scope.assumptions, *terms) if node.args]
        self._averages = [node for node in self._nodes if is_op(node, *_AVERAGES)]
        self._constant = self._never_random() | laws.keys() - self.random.keys()
        self._outside = {x for term in (*terms, *laws.values()) for x in _outside_averages(term)}
        self._bounded = {x for fact in scope.facts() if fact.op in ORDERS for x in fact.args}
        shapes = Shapes(scope).declared
        self._fixed = {stem(name) for name, shape in shapes.items() if shape[1] != ONE}
        self._fixed |= free_symbols(*binder_ends(*scope.assumptions, *terms)).keys()
        self._vectors = {*map(stem, shapes)}
        for node in self._nodes:
            self._take_plain_operands(node)
        self._take_by_habit()
        self._take_conditions()
        self._leave_nothing_vacuous()
        moments = (parts(node)[0] for node in self._averages if is_op(node, *MOMENTS))
        self.events -= {name for own in moments for name in free_symbols(*own)}

    def _never_random(self) -> set[Term]:
        """The names of functions, and indices."""
        heads = {stem(node) for node in self._nodes if isinstance(node, Call)}
        return heads | {i for node in self._nodes if is_op(node, "index") for i in node.args[1:]}

    def _take(self, name: Term, is_sure: bool = True) -> None:
        if name not in self.random and not is_sure:
            self.doubtful.append(name)
        self.random[name] = None

    def _take_plain_operands(self, node: Term) -> None:
        """A name on its own in P(A), H(x) or x ⊥ y can only be random."""
        if is_op(node, "probability", "entropy", "information", "independent"):
            own, given, _ = parts(node)
            for name in _plain_names(members(*given, *own)):
                self._take(name)
                if is_op(node, "probability"):
                    self.events.add(name)

    def _take_by_habit(self) -> None:
        operands = (x for node in self._averages for part in parts(node)[1::-1] for x in part)
        inside = [x for x in free_symbols(*operands) if x not in self._constant | self._fixed]
        given = {stem(x) for node in self._averages for x in parts(node)[1]}
        self._outside -= given
        for name in inside:
            if habit_of(name) > Habit.VALUE:
                self._weigh(name, is_sure=habit_of(name) > Habit.CAPITAL or name in given)
        if any(map(is_capital, self.random)):
            return  # small letters are their values
        has_others = bool(self.random)
        for name in inside:
            if habit_of(name) is Habit.VALUE and not (has_others and name in self._outside):
                self._weigh(name, is_sure=not has_others)

    def _weigh(self, name: Term, is_sure: bool) -> None:
        """Takes a letter that is usually random, unless its use shows it to be a constant."""
        habit = habit_of(name)
        if name not in self._outside or habit is Habit.RANDOM:
            self._take(name, is_sure)
        elif habit >= Habit.NOISE or letter_of(name) in ("x", "y", "z", "w"):
            is_plain = name in self._bounded or name in self._vectors or self._is_scale(name)
            if not is_plain:
                self._take(name, is_sure=False)

    def _is_scale(self, name: Term) -> bool:
        """Is it the ε of P(|X| > ε), or the V of E[N]/V?"""
        chances = (node for node in self._averages if is_op(node, "probability"))
        tests = (node for node in walk(*chances) if is_op(node, *ORDERS))
        ratios = (node for node in self._nodes if is_op(node, "div") and has_chance(node.args[0]))
        return any(node.args[1] == name for node in (*tests, *ratios))

    def _take_conditions(self) -> None:
        """To be given a constant would say nothing. A value of X stands for X."""
        for node in self._averages:
            for name in map(stem, filter(is_name, parts(node)[1])):
                is_value = Symbol(spelling(name).upper()) in self.random.keys() - {name}
                if not (is_value or name in self._constant):
                    self._take_surely(name)

    def _take_surely(self, name: Term) -> None:
        self.random[name] = None
        if name in self.doubtful:
            self.doubtful.remove(name)

    def _leave_nothing_vacuous(self) -> None:
        """Gives each operand a random name. The smallest go first, as E[θ] explains E[aθ + b]."""
        averages = (node for node in self._averages if parts(node)[2] is None)
        found = [(x, node) for node in averages for x in members(*parts(node)[0])]
        for operand, node in sorted(found, key=lambda pair: size(pair[0])):
            names = [x for x in self._free_in(operand, node) if x not in self._constant]
            # The operand of Var(E[X]) or E[log p(x)] is about the variables of its inner part.
            if not names or has_chance(operand) or self._is_said_of_a_constant(operand):
                continue
            if all(name not in self.random or name in self.doubtful for name in names):
                self._force(names)
            elif any(habit_of(x) <= Habit.PARAMETER for x in names if x in self.random):
                self._doubt_peers(names)

    def _force(self, names: list[Symbol]) -> None:
        """Makes the likeliest of these names random."""

        def likelihood(name: Term) -> tuple[bool, bool, Habit]:
            return name not in self._outside, name not in self._fixed, habit_of(name)

        best = max(map(likelihood, names))
        for name in (name for name in names if likelihood(name) == best):
            if name in self._outside and name not in self._fixed:
                self._take(name, is_sure=False)
            else:
                self._take_surely(name)

    def _doubt_peers(self, names: list[Symbol]) -> None:
        """Where θ is random, the φ of Var(θ + φ) may be too."""
        for name in names:
            is_free = name not in self._outside and name not in self._fixed
            if is_free and Habit.PARAMETER <= habit_of(name) <= Habit.VALUE:
                self._take(name, is_sure=False)

    def _free_in(self, operand: Term, average: Term) -> list[Symbol]:
        """Its letters, but for those that a sum or integral round the average binds."""
        binders = (node for node in self._nodes if isinstance(node, Bind))
        bound = {stem(node.variable) for node in binders if average in node.body.walk()}
        return [name for name in operand.free if name not in bound]

    def _is_said_of_a_constant(self, operand: Term) -> bool:
        """Is it the c of Var(c) = 0 or the μ of E[μ] = μ, which no other operand has?"""
        usual = (x for x in operand.free if x not in self._outside or x.name not in _MOMENT_NAMES)
        if not all(habit_of(x) is Habit.CONSTANT for x in usual):
            return False
        if "index" in operand.operations or not self._vectors.isdisjoint(operand.free):
            return False
        operands = (x for node in self._averages for x in members(*parts(node)[0]))
        return sum(bool(x.free) and {*x.free} <= {*operand.free} for x in operands) == 1


def _outside_averages(term: Term) -> Iterator[Term]:
    if isinstance(term, Symbol):
        yield term
    elif isinstance(term, Bind):
        inside = (name for name in _outside_averages(term.body) if name != stem(term.variable))
        yield from (*inside, *free_symbols(*term.limits))
    elif not is_op(term, *CHANCE):
        for arg in term.args:
            yield from _outside_averages(arg)


def _plain_names(operands: Sequence[Term]) -> Iterator[Term]:
    for operand in operands:
        if is_op(operand, *SET_OPERATIONS, "and", "or", "not"):
            yield from _plain_names(operand.args)
        elif is_name(operand):
            yield stem(operand)
