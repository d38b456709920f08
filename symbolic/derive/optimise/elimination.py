"""All the real solutions of a system of equations, with the working.

SymPy's `solve` drops branches, so it cannot show that no better point exists. Here each move keeps
every solution: solve for an unknown, split a product or a coefficient into cases, or reduce one
polynomial by another. SymPy is asked when no move applies, and the list is then not complete.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations

from symbolic.backends import algebra
from symbolic.derive.forms import equation, mentions, merged
from symbolic.derive.optimise import isolation
from symbolic.derive.optimise.branches import Branch, Equation, Move
from symbolic.derive.optimise.isolation import Case
from symbolic.derive.optimise.problem import unused
from symbolic.derive.optimise.roots import Root, holds_at, polynomial_roots
from symbolic.normal import Facts
from symbolic.terms import (
    LimitError,
    Term,
    UnsupportedError,
    add,
    apply,
    is_op,
    log,
    mul,
    rational,
    size,
    substitute,
)

_MOST_MOVES = 400  # for one system
_MOST_WORK = 100_000  # for all the systems of one problem
_MOST_TIMEOUTS = 2  # of SymPy, after which it is not asked again
_MOST_NODES = 3000  # in one equation


def _turn(each: Equation) -> tuple[bool, int]:
    """As by hand: what stationarity says comes first, and is then put into the constraints."""
    return each.source is not None and is_op(each.source, "=", "<=", ">="), size(each.zero)


def _may_wrap(zero: Term) -> bool:
    return not zero.operations <= {"add", "neg", "mul", "div", "index"}


class Solver:
    """`provisos` gathers what had to be supposed of the parameters: that some term is not 0."""

    def __init__(self, facts: Facts, taken: Sequence[Term] = (), *, may_guess: bool = True) -> None:
        self.facts = facts
        self.letters = unused([*taken, *facts.scope.assumptions], *"tusvw")
        self.complete = True
        self.provisos: dict[Term, None] = {}
        self._patience = _MOST_TIMEOUTS if may_guess else 0
        self._moves = 0
        self._factored: dict[tuple[Term, Facts], list[Term] | None] = {}

    def solve(
        self, equations: Sequence[Equation], unknowns: Sequence[Term], conditions: Sequence[Term]
    ) -> list[Branch]:
        """Unknowns are eliminated in the order given, where there is a choice."""
        start = Branch((*equations,), (*unknowns,), (*conditions,), {x: x for x in unknowns})
        if values := isolation.linear_solution([e.zero for e in equations], unknowns, self.facts):
            filled = tuple(substitute(condition, values) for condition in conditions)
            start = Branch((), (), filled, values, skipped=start)
        return self.by_moves(start)

    def by_moves(self, start: Branch) -> list[Branch]:
        self._moves, self._factored = 0, {}
        return list(self._finished(start))

    def _finished(self, branch: Branch) -> Iterator[Branch]:
        self._moves += 1
        sizes = [size(each.zero) for each in branch.equations]
        self.facts.kin.work += sum(sizes)
        is_spent = self._moves > _MOST_MOVES or self.facts.kin.work > _MOST_WORK
        if is_spent or max(sizes, default=0) > _MOST_NODES:
            self.complete = False
            return
        truths = {c: holds_at(c, self.facts, branch.roots) for c in branch.conditions}
        if False in truths.values():
            return
        pending = tuple(condition for condition, known in truths.items() if not known)
        # What was read from the digits of a root is news to the facts, so it is kept for them.
        branch = branch._replace(conditions=tuple(truths) if branch.roots else pending)
        facts = self.facts.assuming(*self.provisos, *branch.conditions)
        if pending and facts.impossible():
            return
        factored = {}
        for each in branch.equations:
            if branch.roots or (each.zero, facts) not in self._factored:
                self._factored[each.zero, facts] = self._factors(each.zero, branch, facts)
            if (factors := self._factored[each.zero, facts]) == []:
                return
            if factors:
                zero = mul(*factors)
                factored[each._replace(zero=zero)] = self._factored[zero, facts] = factors
        branch = branch._replace(equations=tuple(sorted(factored, key=_turn)))
        cases = self._cases(branch, factored, facts) if factored else None
        if cases is None:
            yield branch._replace(conditions=pending)
        for case in cases or ():
            yield from self._finished(case)

    def _factors(self, zero: Term, branch: Branch, facts: Facts) -> list[Term] | None:
        """The factors that may vanish; None if the equation holds already."""
        if facts.is_zero(zero):
            return None
        found = []
        for base, exponent in merged(facts.factors(zero)[1], facts).items():
            if (rational(exponent) or 1) < 0 or facts.nonzero(base):
                continue
            if mentions(base, branch.unknowns):
                found.append(base)
            elif mentions(base, (root.name for root in branch.roots)):
                vanishes = holds_at(equation(base), facts, branch.roots)
                if vanishes:
                    return None
                self.complete &= vanishes is not None
            else:
                self.provisos[apply("!=", base, 0)] = None
        return found

    def _cases(
        self, branch: Branch, factored: dict[Equation, list[Term]], facts: Facts
    ) -> list[Branch] | None:
        """The cases after the simplest move; None if one equation is left to tie free unknowns."""
        polynomial = cache(lambda each, x: facts.polynomial(each.zero, x) or [])
        present = {each: set(each.zero.walk()) for each in branch.equations}
        pairs = [(e, x) for x in branch.unknowns for e in branch.equations if x in present[e]]
        for each, x in pairs:
            if len(line := polynomial(each, x)) == 2 and facts.nonzero(line[1]):
                # x^r = c y^r is simple now, and would not be with m - y put in for x.
                for other in (e for e, y in pairs if y == x and _may_wrap(e.zero)):
                    is_linear = any(len(polynomial(e, y)) == 2 for e, y in pairs if e is other)
                    is_wrapped = not (is_linear or polynomial(other, x))
                    if is_wrapped and (cases := isolation.unwrapped(other.zero, x, facts)):
                        return branch.cases(other, cases)
                return [self._solved(branch, each, x, line, facts)]
        for each in branch.equations:
            if len(factors := factored[each]) > 1:
                nonzero = [apply("!=", factor, 0) for factor in factors]
                ways = [Case(factor, (*nonzero[:i],)) for i, factor in enumerate(factors)]
                return branch.cases(each, ways)
        polynomials = {pair: polynomial(*pair) for pair in pairs if polynomial(*pair)}
        lines = {pair: line for pair, line in polynomials.items() if len(line) == 2}
        for (each, x), line in lines.items():
            if not mentions(line[1], branch.unknowns):
                return self._split(branch, each, x, line, facts)
        alone = [(e, x) for e, x in pairs if sum(other is e for other, _ in pairs) == 1]
        for each, x in alone:
            if (found := self._isolated(branch, each, x, facts)) is not None:
                return found
        if lines:
            each, x = min(lines, key=lambda p: (branch.unknowns.index(p[1]), size(lines[p][1])))
            return self._split(branch, each, x, lines[each, x], facts)
        for each, x in pairs:
            if (each, x) not in polynomials and (found := self._isolated(branch, each, x, facts)):
                return found
        by_degree = sorted(polynomials.items(), key=lambda item: len(item[1]))
        for ((low, x), small), ((high, y), large) in permutations(by_degree, 2):
            if x == y and 1 < len(small) <= len(large):
                if not facts.nonzero(small[-1]):
                    return self._split(branch, low, x, small, facts)
                shift = large[-1] * x ** (len(large) - len(small))
                zero = small[-1] * high.zero - shift * low.zero
                return branch.cases(high, [Case(zero)], "combine it with another equation")
        for each, x in pairs:
            for case in isolation.squared(each.zero, x, facts):
                return branch.cases(each, [case], "square both sides")
        if len(factored) == 1 and not alone:
            return None
        return self._guessed(branch)

    def _solved(
        self, branch: Branch, each: Equation, x: Term, line: list[Term], facts: Facts
    ) -> Branch:
        value = facts.tidy(-line[0] / line[1])
        move = Move(each, (*branch.conditions, apply("!=", line[1], 0)), x, value)
        return branch.without(each).making(move)

    def _split(
        self, branch: Branch, each: Equation, x: Term, coefficients: list[Term], facts: Facts
    ) -> list[Branch]:
        """The leading coefficient is 0, or it is not."""
        *lower, leading = coefficients
        general = branch._replace(conditions=(*branch.conditions, apply("!=", leading, 0)))
        if len(lower) == 1:
            general = self._solved(general, each, x, coefficients, facts)
        rest = add(*(c * x**power if power else c for power, c in enumerate(lower)))
        (special,) = branch.cases(each, [Case(rest)])
        vanishing = Equation(leading, how="the case in which a coefficient is 0")
        return [general, special._replace(equations=(vanishing, *special.equations))]

    def _isolated(
        self, branch: Branch, each: Equation, x: Term, facts: Facts
    ) -> list[Branch] | None:
        cases = isolation.unwrapped(each.zero, x, facts)
        coefficients = facts.polynomial(each.zero, x) or []
        if cases is None and len(coefficients) == 3:
            if not facts.nonzero(coefficients[-1]):
                return self._split(branch, each, x, coefficients, facts)
            cases = isolation.quadratic(coefficients, x, facts)
        if cases is not None:
            return branch.cases(each, cases)
        numbers = [value for c in coefficients if (value := facts.value(c)) is not None]
        if numbers and len(numbers) == len(coefficients):
            name = next(self.letters)
            named = branch.without(each).making(Move(each, branch.conditions, x, name, True))
            defining = equation(substitute(each.zero, {x: name}))
            roots = (Root(name, defining, root) for root in polynomial_roots(numbers))
            return [named._replace(roots=(*named.roots, root)) for root in roots]
        if rate := isolation.rate(each.zero, x, facts):
            name = next(self.letters)
            changed = branch.making(Move(each, branch.conditions, x, log(name) / rate, True))
            conditions = (*changed.conditions, apply(">", name, 0))
            return [changed._replace(unknowns=(name, *changed.unknowns), conditions=conditions)]
        return None

    def _guessed(self, branch: Branch) -> list[Branch]:
        self.complete = False
        if not self._patience:
            return []
        zeros = [each.zero for each in branch.equations]
        scope = self.facts.scope.assuming(*branch.conditions)
        try:
            solutions = algebra.solve(zeros, branch.unknowns, scope, seconds=2)
        except UnsupportedError as error:
            self._patience -= isinstance(error, LimitError)
            return []
        cases = []
        for solution in filter(None, solutions):
            case = branch
            for name, value in solution.items():
                case = case.putting(name, value)
            cases.append(case)
        return cases
