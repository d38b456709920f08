"""Optimising over finitely many numbers: find the candidates, then argue which is the optimum."""

from functools import partial

from symbolic.derive.optimise.board import balanced
from symbolic.derive.optimise.elimination import holds_at
from symbolic.derive.optimise.forms import equation, maths, neat, truth, written_in_full
from symbolic.derive.optimise.outcome import OptimumStatus, Outcome, Point
from symbolic.derive.optimise.problem import Constraint, Problem, difference, signed, unused
from symbolic.derive.optimise.scalars import board
from symbolic.derive.optimise.scalars.candidates import Candidate, Search, example, joined, level
from symbolic.derive.optimise.scalars.convexity import Certificate, certificate
from symbolic.derive.optimise.scalars.escapes import escape
from symbolic.derive.optimise.scalars.existence import attained
from symbolic.proof import sums
from symbolic.proof.scalar import Facts
from symbolic.terms import INFINITY, Apply, Bind, Term, apply, occurs, substitute


def solve(stated: Problem) -> Outcome:
    problem = spelt_out(stated)
    study = _Study(problem)
    return (
        study.by_convexity()
        or study.by_comparison()
        or study.by_closure()
        or study.without_optimum()
        or study.unsettled()
    )


def spelt_out(problem: Problem) -> Problem:
    """With short sums written in full, and the unknowns taken outside the others."""

    def opened(term: Term) -> Term:
        term = written_in_full(term)
        hidden = any(isinstance(node, Bind) and problem.involves(node) for node in term.walk())
        return sums.canonical(term, problem.scope.assuming(*problem.region)) if hidden else term

    def full(constraint: Constraint) -> Constraint:
        sides = map(opened, constraint.condition.args)
        return constraint._replace(condition=constraint.condition.rebuilt([*sides]))

    return problem._replace(
        objective=opened(problem.objective),
        constraints=tuple(map(full, problem.constraints)),
        region=tuple(map(written_in_full, problem.region)),
    )


class _Study:
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.search = Search(problem)
        self.found: list[Candidate] = []

    @property
    def facts(self) -> Facts:
        return self.search.facts.assuming(*self.search.solver.provisos)

    def doubts(self, candidate: Candidate) -> list[Term]:
        """What the parameters must meet for a lone point to be feasible, beyond not being special."""
        if candidate.branch.unknowns:
            return []
        conditions = (c for c in candidate.branch.conditions if not _is_generic(c))
        return [c for c in conditions if not truth(c, self.facts, hard=True)]

    def by_convexity(self) -> Outcome | None:
        partial_answers: list[tuple[Candidate, list[Term], Certificate]] = []
        for candidate in self.search:
            if any(self._same(candidate, other) for other in self.found):
                continue
            self.found.append(candidate)
            if (one := example(candidate, self.search.solver)) is None:
                continue
            doubts = [
                *self.doubts(one),
                *(s for s in one.signs if not truth(s, self.facts, hard=True)),
            ]
            facts = self.facts.assuming(*one.branch.conditions, *doubts)
            facts = facts.assuming(
                *(c for root in one.branch.roots for c in (root.equation, *root.bracket(12)))
            )
            if proof := certificate(self.problem, one, facts):
                partial_answers.append((candidate, doubts, proof))
                if proof.is_strict and not doubts:
                    return self._outcome("optimal", proof.reason, [candidate], proof)
        for candidate, doubts, proof in partial_answers:
            if not doubts:
                ties = [
                    c for c in self.found if not self.doubts(c) and self._order(c, candidate) == 0
                ]
                return self._outcome("optimal", proof.reason, ties or [candidate], proof)
        either = apply("or", *(apply("and", *doubts) for _, doubts, _ in partial_answers))
        if len(partial_answers) > 1 and self.facts.follows(either):
            reason = f"{partial_answers[0][2].reason} Which point it is depends on the parameters."
            return self._outcome(
                "optimal", reason, [candidate for candidate, _, _ in partial_answers]
            )
        return None

    def by_comparison(self) -> Outcome | None:
        why = attained(self.problem) if self.search.complete else None
        if why is None:
            return None
        if not self.found:
            return self._outcome(
                "none",
                f"No point meets the constraints: {why}, so if one did there would be a {self.problem.goal}, and there is no candidate for it.",
                [],
            )
        best = self.best()
        if not best:
            return None
        reason = (
            f"A {self.problem.goal} exists, because {why}. "
            "Every point that could be it has been found, and none is better than this."
        )
        return self._outcome("optimal", reason, best)

    def best(self) -> list[Candidate]:
        """The candidates that are surely feasible and that none beats."""
        for candidate in self.found:
            orders = [self._order(other, candidate) for other in self.found]
            if not self.doubts(candidate) and all(order in (0, 1) for order in orders):
                ties = (c for c, order in zip(self.found, orders, strict=True) if order == 0)
                return [c for c in ties if not self.doubts(c)]
        return []

    def by_closure(self) -> Outcome | None:
        """The optimum over a larger, closed set is the optimum here, if it is feasible."""
        problem = self.problem
        edges = [c for c in problem.region if isinstance(c, Apply) and c.op in ("<", ">")]
        if not edges or not self.found or len(edges) < len(problem.region):
            return None
        letter = next(unused(problem.terms, r"\kappa"))
        weak = (
            Constraint(Apply(c.op + "=", c.args), apply("index", letter, i))
            for i, c in enumerate(edges)
        )
        closed = _Study(problem._replace(constraints=(*problem.constraints, *weak), region=()))
        if (why := attained(closed.problem)) is None:
            return None
        closed.found = list(closed.search)
        self.search.solver.provisos |= closed.search.solver.provisos
        best = closed.best() if closed.search.complete else []
        ties = [
            c for c in self.found if best and not self.doubts(c) and self._order(c, best[0]) == 0
        ]
        if ties:
            reason = (
                f"With the strict inequalities made weak a {problem.goal} exists, because {why}. "
                "Every point that could be it has been found, and none is better than this."
            )
            return self._outcome("optimal", reason, ties)
        return None

    def without_optimum(self) -> Outcome | None:
        problem, complete = self.problem, self.search.complete
        if Facts(problem.scope).assuming(*problem.conditions).impossible():
            return self._outcome("none", "No point meets the constraints.", [])
        examples = [self._representative(candidate) for candidate in self.found]
        rivals = [one.value for one in examples if one and not one.branch.roots]
        found = escape(problem, rivals if complete and len(rivals) == len(examples) else None)
        if found is None and (self.found or not complete):
            return None
        if found is None:
            reason = f"No feasible point meets the conditions that a {problem.goal} must meet."
            return self._outcome("none", reason, [])
        curve, limit = found
        path = maths(*(equation(x, neat(v, curve.scope)) for x, v in curve.point.items()))
        reason = f"along the feasible curve {path} the objective tends to {maths(limit)}"
        if occurs(INFINITY, limit):
            reason = f"The problem is unbounded: {reason}."
        else:
            rest = "which beats every point that" if self.found else "and no point"
            reason = f"The {problem.goal} is not attained: {reason}, {rest} meets the necessary conditions."
        outcome = self._outcome("none", reason, self.found)
        return outcome._replace(working=partial(board.escaping, outcome.working, curve, limit))

    def unsettled(self) -> Outcome:
        goal = self.problem.goal
        if not self.found:
            return self._outcome(
                "unknown", "The conditions for an optimum could not be solved.", []
            )
        gap = (
            f"that a {goal} exists, or which of them it is"
            if self.search.complete
            else "that there are no others"
        )
        reason = f"These points meet the conditions for a {goal}, but it is not shown {gap}."
        return self._outcome("stationary", reason, self.found)

    def _representative(self, candidate: Candidate) -> Candidate | None:
        one = example(candidate, self.search.solver)
        return one if one and level(candidate, one, self.facts) else None

    def _order(self, first: Candidate, second: Candidate) -> int | None:
        """1 if the first is surely no better, 0 if they tie, -1 if it is better."""
        a, b = self._representative(first), self._representative(second)
        if a is None or b is None:
            return None
        # Two roots of one equation share a letter, so the first's is renamed.
        apart = {
            root.name: apply("index", root.name, 0)
            for root in a.branch.roots
            if root not in b.branch.roots
        }
        roots = [*b.branch.roots]
        roots += [
            r._replace(name=apart[r.name], equation=substitute(r.equation, apart))
            for r in a.branch.roots
            if r.name in apart
        ]
        loss = signed(self.problem.sense, difference(substitute(a.value, apart), b.value))
        facts = self.facts.assuming(*a.branch.conditions, *a.signs) if not roots else self.facts
        if first is second or holds_at(equation(loss), self.facts, roots):
            return 0
        worse = apply(">=", loss, 0)
        known = holds_at(worse, facts, roots) if roots else truth(worse, facts, hard=True)
        return None if known is None else 1 if known else -1

    def _same(self, new: Candidate, old: Candidate) -> bool:
        if new.branch.unknowns or old.branch.unknowns or new.branch.roots != old.branch.roots:
            return False
        is_no_help = old.multipliers is not None or new.multipliers is None
        return is_no_help and all(self.facts.equal(v, old.point[x]) for x, v in new.point.items())

    def _outcome(
        self,
        status: OptimumStatus,
        reason: str,
        chosen: list[Candidate],
        proof: Certificate | None = None,
    ) -> Outcome:
        points: dict[object, tuple[Point, Candidate]] = {}
        if status == "optimal":
            chosen = joined(self.problem, chosen, self.facts)
        for candidate in chosen:
            point = self._point(candidate)
            points.setdefault((*point.values.values(), *point.roots), (point, candidate))
        if status == "optimal" and all(c.multipliers is None for c in chosen):
            reason += (
                " No multipliers exist there: the constraint qualification fails, "
                "or the objective has no slope."
            )
        elif status == "optimal" and (
            edges := [c.condition for c in chosen[0].active if not c.is_equation]
        ):
            reason += f" It lies on the boundary, where {maths(*edges)} hold{'s' * (len(edges) == 1)} with equality."
        generic = (
            c
            for each in chosen
            for c in each.branch.conditions
            if _is_generic(c) and not each.branch.unknowns
        )
        provisos = dict.fromkeys(generic) | ({} if proof else self.search.solver.provisos)
        working = partial(board.write, self.problem, list(points.values()), self.found, proof)
        return Outcome(
            status, reason, tuple(p for p, _ in points.values()), tuple(provisos), working
        )

    def _point(self, candidate: Candidate) -> Point:
        branch = candidate.branch
        scope = self.problem.scope.assuming(*branch.conditions)
        values = {x: neat(value, scope) for x, value in candidate.point.items()}
        multipliers = {m: neat(value, scope) for m, value in (candidate.multipliers or {}).items()}
        one = self._representative(candidate) or candidate
        where = [balanced(each.zero, scope) for each in branch.equations]
        open_ones = (
            branch.conditions if branch.unknowns else [*self.doubts(candidate), *candidate.signs]
        )
        where += [c.map(partial(neat, scope=self.problem.scope)) for c in open_ones]
        where += [root.equation for root in branch.roots]
        return Point(
            values, multipliers, neat(one.value, scope), tuple(dict.fromkeys(where)), branch.roots
        )


def _is_generic(condition: Term) -> bool:
    return isinstance(condition, Apply) and condition.op == "!="
