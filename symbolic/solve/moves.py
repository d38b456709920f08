"""The moves of elimination, the simplest first. Each keeps every real solution and adds none."""

from collections.abc import Callable
from functools import cached_property
from itertools import permutations

from symbolic.normal import Facts
from symbolic.proof import isolation
from symbolic.proof.isolation import Case
from symbolic.solve.branches import Branch, Equation, Move
from symbolic.solve.roots import Root, polynomial_roots
from symbolic.terms import Term, add, apply, equation, log, mentions, size, substitute

Pair = tuple[Equation, Term]  # an equation, and an unknown in it
Branches = list[Branch] | None  # None: the move does not apply

_ARITHMETIC = frozenset({"add", "neg", "mul", "div", "index"})


class Position:
    """A branch whose equations have these `factors`, and the moves that can be made from it."""

    def __init__(
        self,
        branch: Branch,
        factors: dict[Equation, list[Term]],
        facts: Facts,
        new_letter: Callable[[], Term],
    ) -> None:
        self.branch, self.factors, self.facts, self.new_letter = branch, factors, facts, new_letter
        present = {each: set(each.zero.walk()) for each in branch.equations}
        self.pairs = [(e, x) for x in branch.unknowns for e in branch.equations if x in present[e]]
        self._coefficients: dict[Pair, list[Term]] = {}

    def after_a_move(self) -> Branches:
        """The branches after the simplest move that applies."""
        moves = (
            self._solve_a_line,
            self._split_a_product,
            self._split_on_a_parameter,
            self._isolate_a_lone_unknown,
            self._split_on_a_coefficient,
            self._isolate_from_a_function,
            self._lower_a_degree,
            self._remove_a_root_or_kink,
        )
        return next((found for move in moves if (found := move()) is not None), None)

    def after_isolating_any(self) -> Branches:
        """The branches after an unknown is given in terms of the others, at the cost of roots."""
        return next(filter(None, (self._isolated(*pair) for pair in self.pairs)), None)

    def coefficients(self, each: Equation, x: Term) -> list[Term]:
        """The constant first; none if the equation is no polynomial in x."""
        if (each, x) not in self._coefficients:
            self._coefficients[each, x] = self.facts.polynomial(each.zero, x) or []
        return self._coefficients[each, x]

    def unknowns_in(self, each: Equation) -> list[Term]:
        return [x for other, x in self.pairs if other is each]

    @cached_property
    def _slopes(self) -> dict[Pair, Term]:
        """The coefficient of each unknown in which an equation is linear."""
        return {p: line[1] for p in self.pairs if len(line := self.coefficients(*p)) == 2}

    def _solve_a_line(self) -> Branches:
        for each, x in self.pairs:
            line = self.coefficients(each, x)
            if len(line) == 2 and self.facts.nonzero(line[1]):
                return self._unwrapped_first(x) or [self._solved(self.branch, each, x)]
        return None

    def _unwrapped_first(self, x: Term) -> Branches:
        """x^r = c y^r is simple now, and would not be with m - y put in for x."""
        for each in (e for e, y in self.pairs if y == x and not e.zero.operations <= _ARITHMETIC):
            is_linear = any(len(self.coefficients(each, y)) == 2 for y in self.unknowns_in(each))
            if is_linear or self.coefficients(each, x):
                continue
            if cases := isolation.unwrapped(each.zero, x, self.facts):
                return self.branch.cases(each, cases)
        return None

    def _split_a_product(self) -> Branches:
        for each in self.branch.equations:
            if len(factors := self.factors[each]) > 1:
                nonzero = [apply("!=", factor, 0) for factor in factors]
                cases = [Case(factor, (*nonzero[:i],)) for i, factor in enumerate(factors)]
                return self.branch.cases(each, cases)
        return None

    def _split_on_a_parameter(self) -> Branches:
        for pair, slope in self._slopes.items():
            if not mentions(slope, self.branch.unknowns):
                return self._split(*pair)
        return None

    def _isolate_a_lone_unknown(self) -> Branches:
        for each, x in self.pairs:
            if self.unknowns_in(each) == [x] and (found := self._isolated(each, x)) is not None:
                return found
        return None

    def _split_on_a_coefficient(self) -> Branches:
        def rank(pair: Pair) -> tuple[int, int]:
            return self.branch.unknowns.index(pair[1]), size(self._slopes[pair])

        return self._split(*min(self._slopes, key=rank)) if self._slopes else None

    def _isolate_from_a_function(self) -> Branches:
        wrapped = (pair for pair in self.pairs if not self.coefficients(*pair))
        return next(filter(None, (self._isolated(*pair) for pair in wrapped)), None)

    def _lower_a_degree(self) -> Branches:
        """One step of dividing a polynomial by another in the same unknown."""
        by_degree = sorted(self.pairs, key=lambda pair: len(self.coefficients(*pair)))
        for (low, x), (high, y) in permutations(by_degree, 2):
            small, large = self.coefficients(low, x), self.coefficients(high, y)
            if x != y or not 1 < len(small) <= len(large):
                continue
            if not self.facts.nonzero(small[-1]):
                return self._split(low, x)
            shift = large[-1] * x ** (len(large) - len(small))
            zero = small[-1] * high.zero - shift * low.zero
            return self.branch.cases(high, [Case(zero)], "combine it with another equation")
        return None

    def _remove_a_root_or_kink(self) -> Branches:
        for each, x in self.pairs:
            if cases := isolation.by_sign(each.zero, x, self.facts):
                return self.branch.cases(each, cases, "take one sign")
            if cases := isolation.squared(each.zero, x, self.facts):
                return self.branch.cases(each, cases, "square both sides")
        return None

    def _solved(self, branch: Branch, each: Equation, x: Term) -> Branch:
        constant, slope = self.coefficients(each, x)
        conditions = (*branch.conditions, apply("!=", slope, 0))
        move = Move(each, conditions, x, self.facts.tidy(-constant / slope))
        return branch.without(each).making(move)

    def _split(self, each: Equation, x: Term) -> list[Branch]:
        """The leading coefficient is not 0, or it is."""
        *lower, leading = self.coefficients(each, x)
        general = self.branch.provided(apply("!=", leading, 0))
        if len(lower) == 1:
            general = self._solved(general, each, x)
        rest = add(*(c * x**power if power else c for power, c in enumerate(lower)))
        (special,) = self.branch.cases(each, [Case(rest)])
        vanishing = Equation(leading, how="the case in which a coefficient is 0")
        return [general, special._replace(equations=(vanishing, *special.equations))]

    def _isolated(self, each: Equation, x: Term) -> Branches:
        coefficients = self.coefficients(each, x)
        if cases := isolation.unwrapped(each.zero, x, self.facts):
            return self.branch.cases(each, cases)
        if len(coefficients) == 3:
            if not self.facts.nonzero(coefficients[-1]):
                return self._split(each, x)
            return self.branch.cases(each, isolation.quadratic(coefficients, x, self.facts))
        return self._named_roots(each, x) if coefficients else self._in_an_exponential(each, x)

    def _named_roots(self, each: Equation, x: Term) -> Branches:
        """A new letter for each real root of a polynomial with rational coefficients."""
        values = [self.facts.value(c) for c in self.coefficients(each, x)]
        numbers = [value for value in values if value is not None]
        if len(numbers) < len(values):
            return None
        name = self.new_letter()
        named = self.branch.without(each).making(Move(each, self.branch.conditions, x, name, True))
        defining = equation(substitute(each.zero, {x: name}))
        roots = (Root(name, defining, root) for root in polynomial_roots(numbers))
        return [named._replace(roots=(*named.roots, root)) for root in roots]

    def _in_an_exponential(self, each: Equation, x: Term) -> Branches:
        """A new unknown for e^{cx}, if that makes the equation a polynomial."""
        if not (rate := isolation.rate(each.zero, x, self.facts)):
            return None
        name = self.new_letter()
        changed = self.branch.making(Move(each, self.branch.conditions, x, log(name) / rate, True))
        return [changed.provided(apply(">", name, 0))._replace(unknowns=(name, *changed.unknowns))]
