"""The candidates found so far, and how they compare."""

from symbolic.derive.optimise.problem import Problem, difference
from symbolic.derive.optimise.scalars.candidates import Candidate, Search
from symbolic.derive.optimise.scalars.continua import example, level
from symbolic.normal import Facts
from symbolic.solve.roots import truth
from symbolic.terms import Term, apply, equation, is_op, signed, substitute


class Study:
    def __init__(self, problem: Problem, earlier: Search | None = None) -> None:
        self.problem = problem
        self.search = Search(problem, earlier)
        self.found: list[Candidate] = []
        self.at_vertices = False  # the candidates are the vertices, and no multiplier was sought

    @property
    def facts(self) -> Facts:
        return self.search.facts.assuming(*self.search.solver.provisos)

    def doubts(self, candidate: Candidate) -> list[Term]:
        """What the parameters must meet for a lone point to be feasible, special values aside."""
        if candidate.branch.unknowns:
            return []
        conditions = (c for c in candidate.branch.conditions if not is_op(c, "!="))
        return [c for c in conditions if not truth(c, self.facts, hard=True)]

    def best(self) -> list[Candidate]:
        """The candidates that are surely feasible and that none beats."""
        for candidate in self.found:
            orders = [self.order(other, candidate) for other in self.found]
            if not self.doubts(candidate) and all(order in (0, 1) for order in orders):
                ties = (c for c, order in zip(self.found, orders, strict=True) if order == 0)
                return [c for c in ties if not self.doubts(c)]
        return []

    def representative(self, candidate: Candidate) -> Candidate | None:
        one = example(candidate, self.search.solver)
        return one if one and level(candidate, one, self.facts) else None

    def order(self, first: Candidate, second: Candidate) -> int | None:
        """1 if the first is surely no better, 0 if they tie, -1 if it is better."""
        a, b = self.representative(first), self.representative(second)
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
        if first is second or truth(equation(loss), self.facts, roots):
            return 0
        worse = apply(">=", loss, 0)
        known = truth(worse, facts, roots, hard=not roots)
        return None if known is None else 1 if known else -1

    def same(self, new: Candidate, old: Candidate) -> bool:
        if new.branch.unknowns or old.branch.unknowns or new.branch.roots != old.branch.roots:
            return False
        is_no_help = old.multipliers is not None or new.multipliers is None
        return is_no_help and all(self.facts.equal(v, old.point[x]) for x, v in new.point.items())
