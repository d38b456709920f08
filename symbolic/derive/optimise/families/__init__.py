"""Optimising over a family p_i of any size, or over a function p(x).

The Lagrangian is then a sum of separate terms. If each is convex, the value that makes it stationary
minimises it, so the family minimises the Lagrangian; and if that family meets the constraints, it
solves the problem.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from symbolic.derive.optimise.elimination import Equation, Solver
from symbolic.derive.optimise.families import board, multipliers
from symbolic.derive.optimise.families.multipliers import Form, gap, reduced
from symbolic.derive.optimise.families.parts import Budget, Parts, taken_apart
from symbolic.derive.optimise.families.spreading import spreading
from symbolic.derive.optimise.forms import equation, has, is_affine, maths, neat, tidy, truth
from symbolic.derive.optimise.outcome import Outcome, Point
from symbolic.derive.optimise.problem import Constraint, Problem, signed
from symbolic.derive.optimise.roots import Root, crossing
from symbolic.proof import inequalities
from symbolic.proof.scalar import Facts
from symbolic.terms import (
    INFINITY,
    Apply,
    Bind,
    E,
    Term,
    add,
    apply,
    free_symbols,
    log,
    occurs,
    substitute,
)
from symbolic.terms.calculus import slope
from symbolic.terms.domains import domain


def solve(problem: Problem) -> Outcome:
    logged = _in_logarithms(problem)
    parts = taken_apart(logged)
    outcome = _Study(parts).outcome()
    if logged.objective == problem.objective:
        return outcome
    points = (p._replace(value=neat(E**p.value, problem.scope)) for p in outcome.points)
    reason = f"The logarithm of the product has the same {problem.goal}. {outcome.reason}"
    return outcome._replace(points=tuple(points), reason=reason)


def _in_logarithms(problem: Problem) -> Problem:
    """A product of positive terms becomes a sum."""
    facts = Facts(problem.scope.assuming(*problem.region))

    def summed(term: Term) -> Term | None:
        if isinstance(term, Bind) and term.op == "product" and facts.positive(term.body):
            return Bind("sum", term.variable, log(term.body), term.limits)
        return None

    def restated(constraint: Constraint) -> Constraint:
        left, right = constraint.condition.args
        if (total := summed(left)) and facts.positive(right):
            return constraint._replace(condition=constraint.condition.rebuilt((total, log(right))))
        return constraint

    objective = summed(problem.objective) or problem.objective
    return problem._replace(objective=objective, constraints=(*map(restated, problem.constraints),))


class _Study:
    def __init__(self, parts: Parts) -> None:
        self.parts, self.problem = parts, parts.problem
        self.scope = self.problem.scope
        self.facts = Facts(self.scope)
        for binder in parts.objective.binders:
            self.facts = self.facts.inside(binder)
        bodies = (parts.objective.body, *(budget.total.body for budget in parts.budgets))
        self.needs = [c for body in bodies for c in domain(body) if has(c, [parts.letter])]

    def outcome(self) -> Outcome:
        found = []
        for outcome in self._outcomes():
            if outcome.status == "optimal":
                return outcome
            found.append(outcome)
        unknown = Outcome("unknown", "The conditions for an optimum could not be solved.")
        return spreading(self.parts) or next(iter(found), unknown)

    def _outcomes(self) -> Iterator[Outcome]:
        parts = self.parts
        loose = [budget for budget in parts.budgets if not budget.constraint.is_equation]
        unsolved = []
        for tight in (c for size in range(len(loose) + 1) for c in combinations(loose, size)):
            active = tuple(b for b in parts.budgets if b not in loose or b in tight)
            local = parts.local(active)
            system = [Equation(slope(local, parts.letter), "")]
            for branch in Solver(self.scope, self.problem.terms).solve(
                system, [parts.letter], self.needs
            ):
                if branch.unknowns or branch.roots:
                    continue
                value = tidy(branch.values[parts.letter], self.scope)
                plain = Form(value, active, {}, conditions=branch.conditions)
                form = multipliers.normalised(plain, parts, self.scope)
                product = multipliers.independent(plain, parts, self.scope)
                for closed in (
                    [product] if product else multipliers.eliminated(form, parts, self.scope)
                ):
                    yield self._closed(plain, closed, is_product=product is not None)
                unsolved.append((plain, form))
        for plain, form in reversed(unsolved):
            yield self._implicit(plain, form)

    def _curved(self, form: Form, active: tuple[Budget, ...], facts: Facts) -> bool | None:
        """True if each term of the Lagrangian is strictly convex, False if just convex, else None."""
        letter = self.parts.letter
        walls = [c for c in (*self.parts.bounds, *self.needs) if _is_wall(c, letter, facts)]
        inside = facts.assuming(*(Apply(c.op[0], c.args) for c in walls))
        local = signed(self.problem.sense, self.parts.local(active))
        bend = substitute(slope(slope(local, letter), letter), form.known)
        if inside.impossible() or not all(map(inside.follows, self.needs)):
            return None
        tests = ((strict, apply(op, bend, 0)) for strict, op in ((True, ">"), (False, ">=")))
        return next((strict for strict, test in tests if inequalities.holds(test, inside)), None)

    def _closed(self, plain: Form, form: Form, *, is_product: bool) -> Outcome:
        parts, problem = self.parts, self.problem
        generic = [c for c in form.conditions if is_product or _is_op(c, "!=")]
        generic = [c for c in generic if not truth(c, self.facts)]
        scope, facts = self.scope.assuming(*generic), self.facts.assuming(*generic)
        form = form._replace(
            value=neat(form.value, scope), known={m: neat(v, scope) for m, v in form.known.items()}
        )
        idle = [budget for budget in parts.budgets if budget not in plain.open]
        checks = [
            *form.conditions,
            *(substitute(c, {parts.letter: form.value}) for c in (*parts.bounds, *self.needs)),
            *(
                apply(">=", form.known[b.multiplier], 0)
                for b in plain.open
                if not b.constraint.is_equation
            ),
            *(apply("<=", reduced(gap(b, form.value, parts), scope), 0) for b in idle),
        ]
        doubts = tuple(c for c in dict.fromkeys(checks) if not truth(c, facts, hard=True))
        strict = self._curved(form, plain.open, facts)
        total = parts.objective
        direct = total.of(substitute(total.body, {parts.letter: form.value})) + total.constant
        forms = (direct, neat(reduced(direct, scope), scope), *self._dual(plain, form))
        value = min((neat(f, scope) if f is not direct else f for f in forms), key=_length)
        known = form.known | {budget.multiplier: add() for budget in idle}
        point = Point({parts.unknown: form.value}, known, value, doubts)
        working = partial(board.write, parts, plain, form, point)
        if doubts or strict is None or _diverges(value):
            reason = (
                f"This makes the Lagrangian stationary, but is not shown to be the {problem.goal}."
            )
            return Outcome("stationary", reason, (point,), tuple(generic), working)
        return Outcome("optimal", self._argument(strict), (point,), tuple(generic), working)

    def _argument(self, strict: bool) -> str:
        problem = self.problem
        return (
            f"Each term of the Lagrangian is {'strictly ' * strict}{problem.curved} in "
            f"{maths(self.parts.unknown)}, so the stationary point is "
            f"{'the only' if strict else 'a'} global {problem.goal}."
        )

    def _dual(self, plain: Form, form: Form) -> Iterator[Term]:
        """The objective from the multipliers, if the local Lagrangian comes to a multiple of p."""
        parts, scaling = self.parts, form.scaling
        if scaling is None or scaling.copies.binders:
            return
        local = substitute(parts.local(plain.open), {parts.letter: plain.value})
        ratio = self.facts.tidy(local / plain.value)
        if not has(ratio, parts.places):
            owed = add(*(b.copies.of(b.multiplier * b.total.constant) for b in plain.open))
            value = signed(self.problem.sense, owed) - ratio * scaling.total.constant
            yield tidy(substitute(value + parts.objective.constant, form.known), self.scope)

    def _implicit(self, plain: Form, form: Form) -> Outcome:
        """The form, with the equations that fix its multipliers."""
        parts, problem, letter = self.parts, self.problem, self.parts.letter
        signs = [apply(">=", b.multiplier, 0) for b in form.open if not b.constraint.is_equation]
        facts = self.facts.assuming(*signs, *form.conditions)
        value, is_steep = self._clipped(form.value, facts)
        if value != form.value:
            form = plain._replace(value=self._clipped(neat(plain.value, self.scope), facts)[0])
        where = [*(self._balance(budget, form) for budget in form.open), *signs]
        total = parts.objective
        direct = total.of(substitute(total.body, {letter: form.value})) + total.constant
        best = next(self._dual(plain, form), direct)
        known = {name: tidy(each, self.scope) for name, each in form.known.items()}
        roots = self._roots(form, where)
        point = Point({parts.unknown: form.value}, known, best, tuple(where), roots)
        working = partial(board.write, parts, plain, form, point)
        strict = self._curved(form, plain.open, facts)
        why = self._existence(form, plain, roots) if is_steep and strict else None
        if why is None:
            reason = (
                "This makes the Lagrangian stationary, if multipliers can meet the constraints."
            )
            return Outcome("stationary", reason, (point,), (), working)
        return Outcome("optimal", f"{why} {self._argument(True)}", (point,), (), working)

    def _clipped(self, value: Term, facts: Facts) -> tuple[Term, bool]:
        """The value held within its weak bounds, and whether it then surely meets them all."""
        letter, unclipped, is_within = self.parts.letter, value, True
        for bound in (*self.parts.bounds, *self.needs):
            if facts.follows(substitute(bound, {letter: unclipped})):
                continue
            line = facts.polynomial(bound.args[0] - bound.args[1], letter) or []
            if _is_op(bound, "<=", ">=") and len(line) == 2 and facts.nonzero(line[1]):
                is_upper = _is_op(bound, "<=") == facts.positive(line[1])
                value = apply("min" if is_upper else "max", facts.tidy(-line[0] / line[1]), value)
            else:
                is_within &= (
                    facts.assuming(*self.parts.bounds).follows(bound) and bound in self.needs
                )
        return value, is_within

    def _balance(self, budget: Budget, form: Form) -> Term:
        parts, total = self.parts, budget.total
        amount = tidy(-total.constant, self.scope)
        if form.weight and form.scaling and is_affine(total.body, [parts.letter], self.facts):
            summed, scaled = ({b.variable for b in t.binders} for t in (total, form.scaling.total))
            if summed == scaled:  # the total of the weights is a common factor
                share = amount / tidy(-form.scaling.total.constant, self.scope)
                excess = tidy(slope(total.body, parts.letter) - share, self.scope)
                if self.facts.is_zero(substitute(total.body, {parts.letter: add()})):
                    return equation(total.of(excess * form.weight))
        return equation(total.of(substitute(total.body, {parts.letter: form.value})), amount)

    def _roots(self, form: Form, where: list[Term]) -> tuple[Root, ...]:
        if len(where) != 1 or list(free_symbols(*where)) != [form.open[0].multiplier]:
            return ()
        name, (left, right) = form.open[0].multiplier, where[0].args
        found = crossing(reduced(left - right, self.scope.assuming(apply("!=", name, 0))), name)
        return (Root(name, where[0], found),) if found else ()

    def _existence(self, form: Form, plain: Form, roots: tuple[Root, ...]) -> str | None:
        """Why multipliers exist that meet the constraints."""
        parts = self.parts
        if len(plain.open) < len(parts.budgets):
            return None
        if roots:
            return "The equation for the multiplier has a root, since its two sides cross."
        names = [budget.multiplier for budget in form.open]
        stated = (*self.problem.conditions, self.problem.objective)
        data = set(free_symbols(*stated)) - set(free_symbols(parts.unknown))
        is_bounded = all(
            (binder.limits or binder.op == "sum")
            and not any(occurs(INFINITY, end) for end in binder.limits)
            for binder in parts.objective.binders
        )
        is_linear = all(is_affine(b.total.body, [parts.letter], self.facts) for b in parts.budgets)
        if not (names and data and is_bounded and is_linear):
            return None
        if not all(b.constraint.is_equation or self._is_spent(b, plain) for b in form.open):
            return None
        if not self._is_confined():
            return None
        if len(names) == 1 and self._is_between(form.open[0]):
            return (
                f"As {maths(*names)} runs over the real line, the mean runs steadily between the "
                "least and the greatest value, so its equation has exactly one root."
            )
        return (
            "Provided that the constraints can be met strictly inside the bounds, multipliers "
            "exist, because the constraints are linear and confine the unknown."
        )

    def _is_confined(self) -> bool:
        """Is the unknown never negative, under a budget that it spends at a positive rate?"""
        parts = self.parts
        inside = self.facts.assuming(*parts.bounds, *self.needs)
        rates = (slope(budget.total.body, parts.letter) for budget in parts.budgets)
        return inside.nonnegative(parts.letter) and any(map(self.facts.positive, rates))

    def _is_spent(self, budget: Budget, plain: Form) -> bool:
        """A lone budget is used up if more of the unknown is always better."""
        parts = self.parts
        gain = signed(-self.problem.sense, slope(parts.objective.body, parts.letter))
        return len(plain.open) == 1 and self.facts.assuming(*parts.bounds).positive(gain)

    def _is_between(self, budget: Budget) -> bool:
        binder, amount = budget.total.binders[0], tidy(-budget.total.constant, self.scope)
        feature = self.facts.tidy(slope(budget.total.body, self.parts.letter))
        least, most = (Bind(op, binder.variable, feature) for op in ("minimum", "maximum"))
        return all(map(self.facts.follows, (apply("<", least, amount), apply("<", amount, most))))


def _is_op(term: Term, *ops: str) -> bool:
    return isinstance(term, Apply) and term.op in ops


def _is_wall(condition: Term, letter: Term, facts: Facts) -> bool:
    is_order = _is_op(condition, "<", "<=", ">", ">=")
    return is_order and is_affine(condition.args[0] - condition.args[1], [letter], facts)


def _diverges(value: Term) -> bool:
    """Is an infinite sum or integral left in it, which may not converge?"""
    return occurs(INFINITY, value)


def _length(term: Term) -> int:
    return sum(1 for _ in term.walk())
