"""All the real solutions of a system of equations, with the working.

SymPy's `solve` drops branches, so it cannot show that no other solution exists. Here each move
keeps every solution. SymPy is asked when no move applies, and the list is then not complete.
"""

from collections.abc import Iterator, Sequence
from functools import reduce

from flint import fmpq_mat

from symbolic.normal import Facts
from symbolic.normal.polynomials import fraction
from symbolic.numeric import exact
from symbolic.proof.isolation import vanishing_factors
from symbolic.solve.branches import Branch, Equation
from symbolic.solve.moves import Position
from symbolic.solve.roots import truth
from symbolic.terms import (
    ONE,
    LimitError,
    Scope,
    Term,
    UnsupportedError,
    apply,
    equation,
    fresh,
    is_op,
    mentions,
    mul,
    number,
    size,
    substitute,
)
from symbolic.terms.domains import domain

_MOST_MOVES = 400  # for one system
_MOST_WORK = 100_000  # for all the systems of one solver
_MOST_TIMEOUTS = 2  # of SymPy, after which it is not asked again
_MOST_NODES = 3000  # in one equation


def solutions(
    equations: Sequence[Term], unknowns: Sequence[Term], scope: Scope, *, may_guess: bool = False
) -> list[dict[Term, Term]] | None:
    """Each solution in closed form, for generic parameters. A bare term is set to 0.

    None if one has no closed form or leaves an unknown free, or if some may be missed. With
    `may_guess`, it is those that were found, by SymPy too, and the caller must check them.

    >>> from symbolic.terms import Symbol
    >>> x = Symbol("x")
    >>> solutions([x**2 - 4], [x], Scope((apply(">", x, 0),)))
    [{Symbol('x'): Number(2)}]
    >>> solutions([equation(x, apply("cos", x))], [x], Scope()) is None
    True
    """
    solver = Solver(Facts(scope), equations, may_guess=may_guess)
    conditions: list[Term] = [fact for fact in scope.facts() if mentions(fact, unknowns)]
    conditions += [need for each in equations for need in domain(each)]
    system = [Equation(e.args[0] - e.args[1] if is_op(e, "=") else e) for e in equations]
    branches = solver.solve(system, unknowns, conditions)
    closed = [branch for branch in branches if not (branch.unknowns or branch.roots)]
    if not (may_guess or (solver.complete and closed == branches)):
        return None
    return [branch.values for branch in closed]


class Solver:
    """Solves systems under the same facts and on one budget. New letters avoid those `taken`.

    `complete` says that no solution was missed. `provisos` gathers what had to be supposed of the
    parameters, the letters that are no unknowns: that some term in them is not 0.
    """

    def __init__(
        self,
        facts: Facts,
        taken: Sequence[Term] = (),
        *,
        may_guess: bool = True,
        is_explicit: bool = False,
        budget: int | None = None,
    ) -> None:
        """If it `is_explicit`, even a curve such as x² + y² = 1 is solved for one unknown."""
        self.facts, self._is_explicit, self._budget = facts, is_explicit, budget or _MOST_WORK
        self.complete = True
        self.provisos: dict[Term, None] = {}
        self._taken = [*taken, *facts.scope.assumptions]
        self._patience = _MOST_TIMEOUTS if may_guess else 0
        self._moves = 0
        self._factored: dict[tuple[Term, Facts], list[Term] | None] = {}

    def new_letter(self) -> Term:
        self._taken.append(fresh(self._taken, "tusvw"))
        return self._taken[-1]

    def solve(
        self, equations: Sequence[Equation], unknowns: Sequence[Term], conditions: Sequence[Term]
    ) -> list[Branch]:
        """The solutions that may meet the conditions. Where there is a choice, the earlier
        unknown is eliminated first."""
        start = Branch((*equations,), (*unknowns,), (*conditions,), {x: x for x in unknowns})
        if values := _linear_solution([e.zero for e in equations], unknowns, self.facts):
            filled = tuple(substitute(condition, values) for condition in conditions)
            start = Branch((), (), filled, values, skipped=start)
        return self.by_moves(start)

    def by_moves(self, start: Branch) -> list[Branch]:
        self._moves, self._factored = 0, {}
        return list(self._finished(start))

    def _finished(self, branch: Branch) -> Iterator[Branch]:
        if not self._affords(branch):
            self.complete = False
            return
        truths = {c: truth(c, self.facts, branch.roots) for c in branch.conditions}
        if False in truths.values():
            return
        pending = tuple(condition for condition, known in truths.items() if not known)
        # What was read from the digits of a root is news to the facts, so it is kept for them.
        branch = branch._replace(conditions=tuple(truths) if branch.roots else pending)
        facts = self.facts.assuming(*self.provisos, *branch.conditions)
        if (pending and facts.impossible()) or (factors := self._factorised(branch, facts)) is None:
            return
        branch = branch._replace(equations=tuple(sorted(factors, key=_turn)))
        cases = self._cases(Position(branch, factors, facts, self.new_letter))
        if cases is None:
            yield branch._replace(conditions=pending)
        for case in cases or ():
            yield from self._finished(case)

    def _affords(self, branch: Branch) -> bool:
        sizes = [size(each.zero) for each in branch.equations]
        self._moves += 1
        self.facts.kin.work += sum(sizes)
        is_spent = self._moves > _MOST_MOVES or self.facts.kin.work > self._budget
        return not is_spent and max(sizes, default=0) <= _MOST_NODES

    def _factorised(self, branch: Branch, facts: Facts) -> dict[Equation, list[Term]] | None:
        """The equations that do not hold already, with their factors; None if one cannot hold."""
        found = {}
        for each in branch.equations:
            if branch.roots or (each.zero, facts) not in self._factored:
                self._factored[each.zero, facts] = self._factors(each.zero, branch, facts)
            if (factors := self._factored[each.zero, facts]) == []:
                return None
            if factors:
                zero = mul(*factors)
                found[each._replace(zero=zero)] = self._factored[zero, facts] = factors
        return found

    def _factors(self, zero: Term, branch: Branch, facts: Facts) -> list[Term] | None:
        """The factors in the unknowns that may vanish; None if the equation holds already."""
        if facts.is_zero(zero):
            return None
        found = []
        for factor in vanishing_factors(zero, facts):
            if mentions(factor, branch.unknowns):
                found.append(factor)
            elif not factor.free or mentions(factor, (root.name for root in branch.roots)):
                if vanishes := truth(equation(factor), facts, branch.roots):
                    return None
                self.complete &= vanishes is not None
            else:
                self.provisos[apply("!=", factor, 0)] = None
        return found

    def _cases(self, position: Position) -> list[Branch] | None:
        """The branches that come next; None if all that is left is to tie free unknowns."""
        equations = position.branch.equations
        if not equations:
            return None
        if (cases := position.after_a_move()) is not None:
            return cases
        if self._is_explicit and (cases := position.after_isolating_any()) is not None:
            return cases
        is_tie = len(equations) == 1 and len(position.unknowns_in(equations[0])) != 1
        return None if is_tie else self._guessed(position.branch)

    def _guessed(self, branch: Branch) -> list[Branch]:
        self.complete = False
        if not self._patience:
            return []
        from symbolic.backends import algebra  # slow to load, and seldom needed

        zeros = [each.zero for each in branch.equations]
        scope = self.facts.scope.assuming(*branch.conditions)
        try:
            guesses = algebra.solve(zeros, branch.unknowns, scope, seconds=2)
        except UnsupportedError as error:
            self._patience -= isinstance(error, LimitError)
            return []
        return [reduce(lambda b, pair: b.putting(*pair), g.items(), branch) for g in guesses if g]


def _turn(each: Equation) -> tuple[bool, int]:
    """As by hand: what stationarity says comes first, and is then put into the constraints."""
    return each.source is not None and is_op(each.source, "=", "<=", ">="), size(each.zero)


def _linear_solution(
    zeros: Sequence[Term], unknowns: Sequence[Term], facts: Facts
) -> dict[Term, Term] | None:
    """The one solution of a square system, if it is linear and its coefficients are numbers."""
    count = len(unknowns)
    if len(zeros) != count:
        return None
    columns: dict[object, int] = {((x, ONE),): place for place, x in enumerate(unknowns)}
    left, right = fmpq_mat(count, count), fmpq_mat(count, 1)
    for row, zero in enumerate(zeros):
        for scale, powers in facts.products(zero):
            if not powers:
                right[row, 0] = -exact(scale)
            elif powers in columns:
                left[row, columns[powers]] = exact(scale)
            else:
                return None
    try:
        found = left.solve(right).entries()
    except ZeroDivisionError:
        return None
    return {x: number(fraction(value)) for x, value in zip(unknowns, found, strict=True)}
