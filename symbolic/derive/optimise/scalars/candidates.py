"""The points at which an optimum of finitely many unknowns can lie.

On each face of the feasible set, some inequalities hold with equality. By Lagrange's theorem an
optimum there makes the Lagrangian stationary, unless the gradients of those constraints are
dependent. A bound such as x >= 0 is put in before differentiating, and so is the kink of |x|,
because a function such as √x or x log x has no slope there.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from symbolic.derive.optimise.elimination import Branch, Equation, Solver, holds_at
from symbolic.derive.optimise.forms import at, equation, has, is_affine, is_smooth
from symbolic.derive.optimise.problem import Constraint, Problem, active_sets, signed
from symbolic.proof.scalar import Facts
from symbolic.terms import ZERO, Apply, Term, add, apply, is_op, number, operands, substitute
from symbolic.terms.calculus import slope
from symbolic.terms.domains import domain


class Candidate(NamedTuple):
    branch: Branch
    point: dict[Term, Term]
    value: Term
    active: tuple[Constraint, ...]
    multipliers: dict[Term, Term] | None  # None where the Lagrangian is not stationary
    signs: tuple[Term, ...] = ()  # what it takes for no inequality's multiplier to be negative

    @property
    def free(self) -> list[Term]:
        return [x for x in self.branch.unknowns if any(has(v, [x]) for v in self.point.values())]


class Search:
    """Iterating yields the candidates; after that, `complete` says whether none was missed."""

    def __init__(self, problem: Problem, *, unknowns_first: bool = False) -> None:
        self.unknowns_first = unknowns_first  # in the order of elimination
        self.problem = problem
        self.solver = Solver(problem.scope, problem.terms)
        self.facts = self.solver.facts
        self._smooth = all(_is_open(condition) for condition in problem.region)

    @property
    def complete(self) -> bool:
        return self._smooth and self.solver.complete

    def __iter__(self) -> Iterator[Candidate]:
        for active in active_sets(self.problem.constraints):
            yield from self._on_face(list(active))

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

    def bound(self, constraint: Constraint) -> tuple[Term, Term] | None:
        """The unknown and its limit, if the constraint is just a bound."""
        names = [x for x in self.problem.unknowns if has(constraint.gap, [x])]
        line = self.facts.polynomial(constraint.gap, names[0]) if len(names) == 1 else None
        if constraint.is_equation or not line or len(line) != 2 or not self.facts.nonzero(line[1]):
            return None
        return names[0], self.facts.tidy(-line[0] / line[1])

    def _on_face(self, active: list[Constraint]) -> Iterator[Candidate]:
        problem = self.problem
        fixed = dict(bound for c in active if (bound := self.bound(c)))
        binding = [c for c in active if not self.bound(c)]
        names = [x for x in problem.unknowns if x not in fixed]
        slack = (c for c in problem.constraints if c not in binding)
        limits = [
            apply("=" if c in active else "<" if self.bound(c) else "<=", *c.sides) for c in slack
        ]
        functions = [at(f, fixed) for f in (problem.objective, *(c.gap for c in binding))]
        given = [at(condition, fixed) for condition in (*limits, *problem.region)]
        for pieces, sides, kinks in _smooth_pieces(functions, names):
            objective, *gaps = pieces
            gaps += kinks
            conditions = [*given, *sides, *(c for f in pieces for c in domain(f))]
            rows = [[slope(f, x) for x in names] for f in (objective, *gaps)]
            needs = dict.fromkeys(c for row in rows for entry in row for c in domain(entry))
            within = self.facts.assuming(*conditions)
            if within.impossible():
                continue
            stated = self.facts.assuming(*given, *sides)
            self._smooth &= all(stated.positive(x) for f in pieces for x in _removable(f, names))
            self._smooth &= all(is_smooth(f, names) for f in pieces)
            self._smooth &= all(within.follows(c) for c in needs if has(c, names))
            multipliers = [
                *(c.multiplier for c in binding),
                *(next(self.solver.letters) for _ in kinks),
            ]
            feasible = [Equation(gap, c.condition) for gap, c in zip(gaps, binding, strict=False)]
            feasible += [Equation(kink, how="at the kink") for kink in kinks]
            stationary = []
            for x, first, *others in zip(names, *rows, strict=True):
                pull = add(*(m * entry for m, entry in zip(multipliers, others, strict=True)))
                zero = first + signed(problem.sense, pull)
                stationary.append(Equation(zero, x))
            system = [*stationary, *feasible]
            order = [*names, *multipliers] if self.unknowns_first else [*multipliers, *names]
            branches = self.solver.solve(system, order, [*conditions, *needs])
            if names[1:] and not (branches or self.solver.complete):  # convexity may vouch for it
                alike = [Equation(x - names[0], how="guess, by symmetry") for x in names[1:]]
                branches = self.solver.solve([*alike, *system], order, [*conditions, *needs])
            for branch in branches:
                yield from self._candidate(branch, fixed, active, regular=not kinks)
            if not all(is_affine(gap, names, self.facts) for gap in gaps):
                why = "for the gradients to be dependent"
                minors = [Equation(m, how=why) for m in _minors(rows[1:], len(names))]
                for branch in self.solver.solve([*minors, *feasible], names, conditions):
                    yield from self._candidate(branch, fixed, active, regular=False)

    def _candidate(
        self, branch: Branch, fixed: dict[Term, Term], active: list[Constraint], *, regular: bool
    ) -> Iterator[Candidate]:
        problem, facts = self.problem, self.facts.assuming(*branch.conditions)
        found = {x: facts.tidy(value) for x, value in (branch.values | fixed).items()}
        point = {x: found[x] for x in problem.unknowns}
        value = at(problem.objective, point)
        candidate = Candidate(branch, point, value, tuple(active), None)
        multipliers = self._multipliers(found, active, facts) if regular else None
        if multipliers is None:
            yield candidate
            return
        signs = [apply(">=", multipliers[c.multiplier], 0) for c in active if not c.is_equation]
        known = [holds_at(sign, facts, branch.roots) for sign in signs]
        # A negative multiplier rules a point out, if it is the only multiplier there.
        bounded = [bound[0] for c in active if (bound := self.bound(c))]
        is_unique = len(bounded) == len(fixed) and not branch.unknowns
        if False in known:
            yield from [] if is_unique else [candidate]
        else:
            pending = tuple(sign for sign, holds in zip(signs, known, strict=True) if not holds)
            yield candidate._replace(multipliers=multipliers, signs=pending)

    def _multipliers(
        self, found: dict[Term, Term], active: list[Constraint], facts: Facts
    ) -> dict[Term, Term] | None:
        """With those of the bounds, which take up the slope that is left; None if there is none."""
        problem = self.problem
        multipliers = {c.multiplier: found.get(c.multiplier, ZERO) for c in problem.constraints}
        for constraint in active:
            if bound := self.bound(constraint):
                x, lagrangian = bound[0], substitute(problem.lagrangian(), multipliers)
                pull = signed(-problem.sense, slope(lagrangian, x) / slope(constraint.gap, x))
                point = {name: found[name] for name in problem.unknowns}
                if not all(facts.follows(substitute(c, point)) for c in domain(pull)):
                    return None
                multipliers[constraint.multiplier] = facts.tidy(substitute(pull, point))
        return multipliers


def _is_open(condition: Term) -> bool:
    return is_op(condition, "<", ">", "!=")


def _removable(function: Term, names: Sequence[Term]) -> Iterator[Term]:
    """The x of each x log x, which has a value but no slope where x is 0."""
    for node in function.walk():
        varying = [factor for factor in operands(node, "mul") if has(factor, names)]
        yield from (f.args[0] for f in varying if len(varying) > 1 and is_op(f, "log"))


def _smooth_pieces(
    functions: list[Term], names: Sequence[Term]
) -> Iterator[tuple[list[Term], list[Term], list[Term]]]:
    """The functions for each sign inside each |.|, with the signs and the terms that are 0."""
    nodes = (n for f in functions for n in f.walk() if isinstance(n, Apply) and n.op == "abs")
    kinks = [n for n in dict.fromkeys(nodes) if has(n, names) and is_smooth(n.args[0], names)][:4]
    for signs in product((1, -1, 0), repeat=len(kinks)):
        pairs = [
            (kink, signed(sign, kink.args[0]), sign)
            for kink, sign in zip(kinks, signs, strict=True)
        ]
        opened: dict[Term, Term] = {kink: inside if sign else ZERO for kink, inside, sign in pairs}
        yield (
            [substitute(function, opened) for function in functions],
            [apply(">", inside, 0) for _, inside, sign in pairs if sign],
            [inside for _, inside, sign in pairs if not sign],
        )


def _minors(rows: list[list[Term]], width: int) -> Iterator[Term]:
    for columns in combinations(range(width), len(rows)):
        yield _determinant([[row[column] for column in columns] for row in rows])


def _determinant(rows: list[list[Term]]) -> Term:
    if len(rows) == 1:
        return rows[0][0]
    cofactors = (_determinant([r[:j] + r[j + 1 :] for r in rows[1:]]) for j in range(len(rows)))
    return add(*(signed((-1) ** j, rows[0][j] * c) for j, c in enumerate(cofactors)))


def example(candidate: Candidate, solver: Solver) -> Candidate | None:
    """One point of a continuum, which shows that it is not empty; a lone point is its own."""
    branch = candidate.branch
    if not branch.unknowns:
        return candidate
    x, *_ = branch.unknowns
    ends = (c.args for c in branch.conditions if isinstance(c, Apply) and len(c.args) == 2)
    lines = (solver.facts.polynomial(left - right, x) for left, right in ends)
    limits = [-p[0] / p[1] for p in lines if p and len(p) == 2 and solver.facts.nonzero(p[1])]
    limits = [limit for limit in limits if not has(limit, branch.unknowns)]
    middles = [(a + b) / 2 for a, b in combinations(limits, 2)]
    for trial in (ZERO, number(1), *middles, *limits, number(-1), number(1) / 10, number(10)):
        system = [Equation(x - trial), *branch.equations]
        trying = Solver(solver.facts.scope, [*branch.values, *branch.values.values()])
        for found in trying.solve(system, branch.unknowns, [*branch.conditions, *candidate.signs]):
            if trying.provisos or (found.conditions and not found.unknowns):
                continue
            point = {y: substitute(v, found.values) for y, v in candidate.point.items()}
            chosen = candidate.multipliers and {
                m: substitute(v, found.values) for m, v in candidate.multipliers.items()
            }
            found = found._replace(roots=(*branch.roots, *found.roots))
            value = substitute(candidate.value, found.values)
            if one := example(Candidate(found, point, value, candidate.active, chosen), solver):
                return one
    return None


def level(candidate: Candidate, one: Candidate, facts: Facts) -> bool:
    """Is the objective the same all over a continuum as at its example?"""
    branch = candidate.branch
    on_it = facts.assuming(*branch.conditions, *(equation(e.zero) for e in branch.equations))
    return candidate is one or on_it.equal(candidate.value, one.value)


def joined(problem: Problem, ties: list[Candidate], facts: Facts) -> list[Candidate]:
    """A continuum with the points put back that the splitting into cases took out of it."""
    for whole in (candidate for candidate in ties if candidate.free):
        branch = whole.branch
        edges = (c for c in branch.conditions if isinstance(c, Apply) and c.op in ("<", ">"))
        weak = [Apply(c.op + "=", c.args) for c in edges]
        plain = [c for c in branch.conditions if not is_op(c, "!=")]
        tied = [equation(each.zero) for each in branch.equations]
        closed = [*weak, *(c for c in branch.conditions if not _is_open(c))]
        needs = [at(c, whole.point) for c in (*problem.conditions, *domain(problem.objective))]
        needs += [c for value in whole.point.values() for c in domain(value)]
        for conditions in (closed, plain):
            if not all(map(facts.assuming(*conditions, *tied).follows, needs)):
                continue
            same = [*conditions, *tied, *(equation(x, v) for x, v in whole.point.items())]
            outside = (
                c for c in ties if not all(facts.follows(substitute(s, c.point)) for s in same)
            )
            widened = whole._replace(branch=branch._replace(conditions=tuple(conditions)))
            return [widened, *(c for c in outside if c is not whole)]
    return ties
