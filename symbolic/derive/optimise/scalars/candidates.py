"""The points at which an optimum of finitely many unknowns can lie.

On each face of the feasible set, some inequalities hold with equality. By Lagrange's theorem an
optimum there makes the Lagrangian stationary, unless the gradients of those constraints are
dependent. A bound such as x >= 0 is put in before differentiating, because a function such as √x
or x log x has no derivative there.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from symbolic.derive.optimise.problem import Constraint, Problem, active_sets
from symbolic.derive.optimise.reasoning import at, is_affine, is_smooth, needs_at
from symbolic.derive.optimise.scalars.pieces import Piece, has_no_edge, is_open, pieces
from symbolic.normal import Facts
from symbolic.proof.matrices.blocks import determinant
from symbolic.solve import Branch, Equation, Solver
from symbolic.solve.roots import truth
from symbolic.terms import ZERO, Term, add, apply, has, mentions, occurs, signed, substitute, times
from symbolic.terms.calculus import derivative
from symbolic.terms.domains import domain
from symbolic.terms.operations import JUMPS


class Candidate(NamedTuple):
    branch: Branch
    point: dict[Term, Term]
    value: Term
    active: tuple[Constraint, ...]
    multipliers: dict[Term, Term] | None  # None where the Lagrangian is not stationary
    signs: tuple[Term, ...] = ()  # what it takes for no inequality's multiplier to be negative

    @property
    def free(self) -> list[Term]:
        return [
            x for x in self.branch.unknowns if any(mentions(v, [x]) for v in self.point.values())
        ]


class Search:
    """Iterating yields the candidates; after that, `complete` says whether none was missed."""

    def __init__(self, problem: Problem, earlier: "Search | None" = None) -> None:
        """After an `earlier` search, and on its budget, the unknowns are eliminated first."""
        self.problem, self.unknowns_first = problem, earlier is not None
        self.facts: Facts = earlier.facts if earlier else Facts(problem.scope)
        self.solver = Solver(self.facts, problem.terms, may_guess=earlier is None)
        self._smooth = all(map(is_open, problem.region)) and not has(JUMPS, *problem.region)
        self._bounds = {c: bound for c in problem.constraints if (bound := self._bound(c))}

    @property
    def complete(self) -> bool:
        return self._smooth and self.solver.complete

    def __iter__(self) -> Iterator[Candidate]:
        for active in active_sets(self.problem.constraints):
            yield from self._on_face(active)

    def vertices(self) -> Iterator[Candidate]:
        """The feasible points that linear constraints fix alone."""
        problem, names = self.problem, self.problem.unknowns
        for active in (a for a in active_sets(problem.constraints) if len(a) >= len(names)):
            system = [Equation(c.gap, c.condition) for c in active]
            slack = [c.condition for c in problem.constraints if c not in active]
            for branch in self.solver.solve(system, names, slack):
                if not branch.unknowns:
                    point = {x: self.facts.tidy(branch.values[x]) for x in names}
                    yield Candidate(branch, point, at(problem.objective, point), active, None)

    def _bound(self, constraint: Constraint) -> tuple[Term, Term] | None:
        """The unknown and its limit, if the constraint is just a bound."""
        names = [x for x in self.problem.unknowns if occurs(x, constraint.gap)]
        if constraint.is_equation or len(names) != 1:
            return None
        line = self.facts.linear_root(constraint.gap, names[0])
        return (names[0], line[0]) if line else None

    def _as_limit(self, constraint: Constraint, active: tuple[Constraint, ...]) -> Term:
        """What a constraint with no multiplier to solve for says on a face."""
        slack = "<" if constraint in self._bounds else "<="
        return apply("=" if constraint in active else slack, *constraint.sides)

    def _on_face(self, active: tuple[Constraint, ...]) -> Iterator[Candidate]:
        problem = self.problem
        fixed = dict(self._bounds[c] for c in active if c in self._bounds)
        binding = [c for c in active if c not in self._bounds]
        names = [x for x in problem.unknowns if x not in fixed]
        limits = [self._as_limit(c, active) for c in problem.constraints if c not in binding]
        functions = [problem.objective, *(c.gap for c in binding)]
        idle = [*limits, *problem.region]
        given = [at(condition, fixed) for condition in idle]
        needs = (c for term in (*functions, *idle) for c in needs_at(term, fixed))
        given += [c for c in needs if not mentions(c, names)]
        # An idle condition such as √x < 2 still has an edge, where its domain ends.
        edged = [at(condition, fixed) for condition in idle if domain(condition)]
        whole = Piece([*(at(function, fixed) for function in functions), *edged])
        for piece in pieces(whole, names, self.facts.assuming(*given)):
            for branch, is_regular in self._on_piece(piece, binding, names, given):
                yield from self._candidate(branch, fixed, active, regular=is_regular)

    def _on_piece(
        self, piece: Piece, binding: list[Constraint], names: list[Term], given: list[Term]
    ) -> Iterator[tuple[Branch, bool]]:
        """Each solution, and whether it makes the Lagrangian stationary."""
        functions = [*piece.functions[: 1 + len(binding)], *piece.seams]
        gaps, whole = functions[1:], [*piece.functions, *piece.seams]
        conditions = [*given, *piece.sides, *(c for f in whole for c in domain(f))]
        within = self.facts.assuming(*conditions)
        if within.impossible():
            return
        rows = [[derivative(f, x) for x in names] for f in functions]
        needs = list(dict.fromkeys(c for row in rows for entry in row for c in domain(entry)))
        self._smooth &= _is_smooth(
            functions, whole, names, self.facts.assuming(*given, *piece.sides)
        )
        self._smooth &= all(within.follows(c) for c in needs if mentions(c, names))
        feasible = [Equation(gap, c.condition) for gap, c in zip(gaps, binding, strict=False)]
        feasible += [Equation(seam, how="at the kink or the edge") for seam in piece.seams]
        multipliers = [c.multiplier for c in binding]
        multipliers += [self.solver.new_letter() for _ in piece.seams]
        for branch in self._stationary(rows, names, multipliers, feasible, conditions + needs):
            yield branch, not piece.seams
        if not all(is_affine(gap, names, self.facts) for gap in gaps):
            for branch in self.solver.solve(
                [*_minors(rows[1:], len(names)), *feasible], names, conditions
            ):
                yield branch, False

    def _stationary(
        self,
        rows: list[list[Term]],
        names: list[Term],
        multipliers: list[Term],
        feasible: list[Equation],
        conditions: list[Term],
    ) -> list[Branch]:
        """`rows` are the gradients of the objective and of the constraints."""
        system = []
        for x, first, *others in zip(names, *rows, strict=True):
            pull = add(*map(times, multipliers, others))
            system.append(Equation(first + signed(self.problem.sense, pull), x))
        system += feasible
        order = [*names, *multipliers] if self.unknowns_first else [*multipliers, *names]
        branches = self.solver.solve(system, order, conditions)
        if names[1:] and not (branches or self.solver.complete):  # convexity may vouch for it
            alike = [Equation(x - names[0], how="guess, by symmetry") for x in names[1:]]
            return self.solver.solve([*alike, *system], order, conditions)
        return branches

    def _candidate(
        self,
        branch: Branch,
        fixed: dict[Term, Term],
        active: tuple[Constraint, ...],
        *,
        regular: bool,
    ) -> Iterator[Candidate]:
        problem, facts = self.problem, self.facts.assuming(*branch.conditions)
        found = {x: facts.tidy(value) for x, value in (branch.values | fixed).items()}
        point = {x: found[x] for x in problem.unknowns}
        value = at(problem.objective, point)
        candidate = Candidate(branch, point, value, active, None)
        multipliers = self._multipliers(found, active, facts) if regular else None
        if multipliers is None:
            yield candidate
            return
        signs = [apply(">=", multipliers[c.multiplier], 0) for c in active if not c.is_equation]
        known = [truth(sign, facts, branch.roots) for sign in signs]
        # A negative multiplier rules a point out, if it is the only multiplier there.
        is_unique = sum(c in self._bounds for c in active) == len(fixed) and not branch.unknowns
        if False in known:
            yield from [] if is_unique else [candidate]
        else:
            pending = tuple(sign for sign, holds in zip(signs, known, strict=True) if not holds)
            yield candidate._replace(multipliers=multipliers, signs=pending)

    def _multipliers(
        self, found: dict[Term, Term], active: tuple[Constraint, ...], facts: Facts
    ) -> dict[Term, Term] | None:
        """With those of the bounds, which take up what is left of the gradient, if it exists."""
        problem = self.problem
        multipliers = {c.multiplier: found.get(c.multiplier, ZERO) for c in problem.constraints}
        for constraint in active:
            if bound := self._bounds.get(constraint):
                x, lagrangian = bound[0], substitute(problem.lagrangian(), multipliers)
                pull = signed(
                    -problem.sense, derivative(lagrangian, x) / derivative(constraint.gap, x)
                )
                point = {name: found[name] for name in problem.unknowns}
                if not all(facts.follows(substitute(c, point)) for c in domain(pull)):
                    return None
                multipliers[constraint.multiplier] = facts.tidy(substitute(pull, point))
        return multipliers


def _is_smooth(functions: list[Term], edged: list[Term], names: list[Term], facts: Facts) -> bool:
    is_kinked = not all(is_smooth(function, names) for function in functions)
    return not is_kinked and all(has_no_edge(function, names, facts) for function in edged)


def _minors(rows: list[list[Term]], width: int) -> Iterator[Equation]:
    for columns in combinations(range(width), len(rows)):
        minor = determinant([[row[column] for column in columns] for row in rows])
        yield Equation(minor, how="for the gradients to be dependent")
