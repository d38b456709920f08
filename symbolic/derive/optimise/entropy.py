"""Maximum entropy, or least divergence, over numbered probabilities with given numerical means.

The solution is p_j ∝ q_j exp(-Σ λ_k f_kj) on the states that the constraints leave possible, which
`fit` finds exactly. With t_k = exp(-λ_k) the constraints are polynomials, solved exactly if small.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from math import lcm, prod
from typing import Any, NamedTuple

from flint import fmpq_mat

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.board import (
    differentiating,
    given,
    gradient,
    lagrangian,
    near,
    putting,
)
from symbolic.derive.optimise.outcome import Outcome, Point
from symbolic.derive.optimise.problem import Constraint, Problem
from symbolic.derive.optimise.reasoning import at
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.numeric import digits, exact
from symbolic.solve import Branch, Equation, Solver
from symbolic.solve.roots import Root, enclosures
from symbolic.terms import (
    ZERO,
    Definition,
    E,
    Scope,
    Term,
    add,
    apply,
    equation,
    free_symbols,
    fresh,
    has,
    log,
    number,
    signed,
    substitute,
)
from symbolic.terms.calculus import derivative
from symbolic.terms.operations import LOGS
from symbolic.tidy import balanced, collect, simplify

_MOST_ROOTS = 12  # Bézout's bound, up to which several constraints are solved exactly


class Mean(NamedTuple):
    multiplier: Term
    values: list[Fraction]  # of the feature, in each state
    target: Fraction

    def step(self, support: list[int]) -> int:
        """The least number by which its values are made whole."""
        return lcm(*(self.values[j].denominator for j in support))

    def powers(self, support: list[int]) -> dict[int, int]:
        least, step = min(self.values[j] for j in support), self.step(support)
        return {j: int((self.values[j] - least) * step) for j in support}

    def excess(self, weights: dict[int, Term], scale: int = 1) -> Term:
        """It is 0 if the weights give this mean."""
        return add(
            *(number(scale * (self.values[j] - self.target)) * w for j, w in weights.items())
        )


class Model(NamedTuple):
    """The objective to be minimised is `scale` times Σ p log(p / weight), less a constant."""

    scale: Term
    weights: list[Term]
    means: list[Mean]


def solve(problem: Problem) -> Outcome | None:
    """None if the problem is not of this kind."""
    if (model := _recognised(problem)) is None:
        return None
    from symbolic import fit

    names, facts = problem.unknowns, Facts(problem.scope).assuming(*problem.region)
    try:
        support = sorted(map(int, _fitted(model, list(range(len(names))), 20).support))
    except fit.Infeasible:
        return Outcome("none", "No distribution has these means.")
    zeros = [p for j, p in enumerate(names) if j not in support]
    if any(map(facts.nonzero, zeros)):
        forced = maths(*map(equation, zeros))
        return Outcome("none", f"No point meets the constraints: the means force {forced}.")
    model = model._replace(means=_independent(model.means, support))
    point = _exact(problem, model, support) or _numerical(problem, model, support)
    reason = (
        f"The objective is strictly {problem.curved} and the constraints are linear, "
        f"so the stationary point is the only global {problem.goal}."
    )
    if zeros:
        reason += (
            f" It lies on the boundary: the constraints force {maths(*map(equation, zeros))}, "
            "which no finite multipliers give."
        )
    return Outcome("optimal", reason, (point,), (), partial(_write, problem, model, support, point))


def _recognised(problem: Problem) -> Model | None:
    names = problem.unknowns
    if len(problem.constraints) < 2 or not has(LOGS, problem.objective):
        return None
    facts = Facts(problem.scope).assuming(*(apply(">", p, 0) for p in names))
    partials = [derivative(signed(problem.sense, problem.objective), p) for p in names]
    scale = facts.tidy(names[0] * derivative(partials[0], names[0]))
    if free_symbols(scale) or not facts.positive(scale):
        return None
    weights = [facts.tidy(p * E ** (1 - s / scale)) for p, s in zip(names, partials, strict=True)]
    bounds = [*problem.region, *(c.condition for c in problem.constraints if not c.is_equation)]
    if free_symbols(*weights) or not all(map(facts.follows, bounds)):
        return None
    means = _means(problem, facts)
    return Model(scale, weights, means) if means else None


def _means(problem: Problem, facts: Facts) -> list[Mean]:
    """The equations other than that the total is 1; none unless all are linear and that is one."""
    equations = [c for c in problem.constraints if c.is_equation]
    rows = [row for c in equations if (row := _as_mean(c, problem.unknowns, facts))]
    nontrivial = [row for row in rows if any(row.values) or row.target]
    means = [row for row in nontrivial if set(row.values) != {row.target}]
    return means if len(rows) == len(equations) and len(means) < len(nontrivial) else []


def _as_mean(constraint: Constraint, names: Sequence[Term], facts: Facts) -> Mean | None:
    """None unless it is linear, with rational coefficients."""
    terms = [derivative(constraint.gap, p) for p in names]
    terms.append(-substitute(constraint.gap, dict.fromkeys(names, ZERO)))
    numbers = [value for term in terms if (value := facts.value(term)) is not None]
    is_linear = len(numbers) == len(terms)
    return Mean(constraint.multiplier, numbers[:-1], numbers[-1]) if is_linear else None


def _fitted(model: Model, states: list[int], places: int) -> Any:
    from symbolic import fit

    features = [[mean.values[j] for mean in model.means] for j in states]
    base = [Fraction(digits(model.weights[j], Scope(), places + 10)) for j in states]
    return fit.maxent(features, [mean.target for mean in model.means], base=base, digits=places)


def _independent(means: list[Mean], support: list[int]) -> list[Mean]:
    kept: list[Mean] = []
    for mean in means:
        rows = [[exact(m.values[j]) for j in support] for m in (*kept, mean)]
        if fmpq_mat([[1] * len(support), *rows]).rank() == len(rows) + 1:
            kept.append(mean)
    return kept


def _exact(problem: Problem, model: Model, support: list[int]) -> Point | None:
    """With a letter t_k for a root of exp(-λ_k), each weight is a monomial."""
    letter, count = fresh(problem.terms, "tuv"), len(model.means)
    bases = [apply("index", letter, k + 1) if count > 1 else letter for k in range(count)]
    powers = [mean.powers(support) for mean in model.means]
    if prod(max(power.values()) for power in powers) > _MOST_ROOTS * (5 if count == 1 else 1):
        return None
    weights = {j: model.weights[j] / model.weights[support[0]] for j in support}
    for t, power in zip(bases, powers, strict=True):
        weights |= {j: weights[j] * t ** power[j] for j in support if power[j]}
    system = [Equation(mean.excess(weights)) for mean in model.means]
    solver = Solver(Facts(problem.scope), problem.terms)
    found = solver.solve(system, bases, [apply(">", t, 0) for t in bases])
    if not found or found[0].unknowns or found[0].conditions or len(found[0].roots) > 1:
        return None
    return _at_roots(problem, model, weights, found[0])


def _at_roots(problem: Problem, model: Model, weights: dict[int, Term], branch: Branch) -> Point:
    support, common = list(weights), model.weights[min(weights)]
    scope = problem.scope.assuming(*enclosures(branch.roots))
    known = {j: simplify(substitute(weight, branch.values), scope) for j, weight in weights.items()}
    total = add(*known.values()) if branch.roots else simplify(add(*known.values()), scope)
    values = {p: known[j] / total if j in known else ZERO for j, p in enumerate(problem.unknowns)}
    prices = {
        mean.multiplier: simplify(-model.scale * mean.step(support) * log(t), scope)
        for mean, t in zip(model.means, branch.values.values(), strict=True)
    }
    if not branch.roots:
        values = {p: simplify(value, scope) for p, value in values.items()}
        return Point(values, prices, simplify(at(problem.objective, values), scope))
    # On the constraints, the objective is linear in the logarithms of the weights.
    shifts = (min(mean.values[j] for j in support) - mean.target for mean in model.means)
    spent = add(*(price * number(s) for price, s in zip(prices.values(), shifts, strict=True)))
    value = _value(problem, spent - model.scale * log(common * total))
    where = tuple(balanced(root.equation.args[0], scope) for root in branch.roots)
    return Point(values, prices, collect(value, scope), where, branch.roots)


def _value(problem: Problem, least: Term) -> Term:
    constant = at(problem.objective, dict.fromkeys(problem.unknowns, ZERO))
    return constant + signed(problem.sense, least)


def _weights(model: Model, support: list[int], scope: Scope) -> dict[int, Term]:
    """The probabilities in terms of the multipliers, before they are divided by their total."""
    costs = {j: add(*(m.multiplier * number(m.values[j]) for m in model.means)) for j in support}
    return {j: collect(model.weights[j] * E ** -(costs[j] / model.scale), scope) for j in support}


def _balance(mean: Mean, weights: dict[int, Term], scope: Scope) -> Term:
    whole = lcm(*((mean.values[j] - mean.target).denominator for j in weights))
    return equation(mean.excess(weights, whole).map(lambda part: collect(part, scope)))


def _numerical(problem: Problem, model: Model, support: list[int]) -> Point:
    scope, scale = problem.scope, model.scale
    fitted = cache(partial(_fitted, model, support))

    def price(k: int, places: int) -> Fraction:
        theta = fitted(places + 10).theta[k]
        theta = (1 if theta > 0 else -1) * int(theta.man) * Fraction(2) ** int(theta.exp)
        return Fraction(-theta * Fraction(digits(scale, Scope(), places + 10)))

    weights = _weights(model, support, scope)
    total = add(*weights.values())
    values = {
        p: weights[j] / total if j in weights else ZERO for j, p in enumerate(problem.unknowns)
    }
    roots = [
        Root(mean.multiplier, _balance(mean, weights, scope), partial(price, k))
        for k, mean in enumerate(model.means)
    ]
    spent = add(*(mean.multiplier * number(mean.target) for mean in model.means))
    value = collect(_value(problem, -spent - scale * log(total)), scope)
    return Point(values, {}, value, tuple(root.equation for root in roots), tuple(roots))


def _write(
    problem: Problem, model: Model, support: list[int], point: Point, board: Derivation
) -> None:
    equations = problem._replace(constraints=tuple(c for c in problem.constraints if c.is_equation))
    possible = [problem.unknowns[j] for j in support]
    zeros: dict[Term, Term] = {p: ZERO for p in problem.unknowns if p not in possible}
    if zeros:
        board.text(f"The constraints can be met only with {maths(*map(equation, zeros))}.")
    if model.means:
        _stationary(board, equations, possible, at(equations.lagrangian(), zeros))
        weights = _weights(model, support, problem.scope)
        total = fresh(problem.terms, ["Z", "C"])
        board.text(f"They add up to 1, so the factor that they share is {maths(1 / total)}, where")
        board.let(Definition(total, add(*weights.values())), "the partition function")
        putting(board, zeros | {problem.unknowns[j]: w / total for j, w in weights.items()})
        _balancing(board, equations, model, weights, point)
    else:
        putting(board, point.values)
    if point.multipliers or not model.means:
        for p in possible:
            board.show(
                equation(p, point.values[p]), "substitute back" if model.means else "the total"
            )
    putting(board, point.values)
    for constraint in equations.constraints[1:] if not point.roots else ():
        board.show(constraint.condition, "so the constraint is met")
    if len(point.roots) < 2:
        board.show(equation(problem.objective, point.value), "the objective there")


def _stationary(board: Derivation, problem: Problem, names: list[Term], body: Term) -> None:
    with board.supposing(*(apply(">", p, 0) for p in names)):
        name = lagrangian(board, problem, body)
        partials = {p: gradient(derivative(body, p), problem, board.scope) for p in names}
        differentiating(board, name, partials, "differentiate")
        solved = []
        for p, first in partials.items():
            (found,) = Solver(Facts(problem.scope)).solve(
                [Equation(first)], [p], [apply(">", p, 0)]
            )
            solved.append(equation(p, collect(found.values[p], problem.scope)))
    with board.supposing(apply(">", names[0], 0)):
        board.require(equation(partials[names[0]]), "set the first to 0")
        board.show(solved[0], f"solve for {maths(names[0])}")
    board.text(f"Likewise {maths(*solved[1:])}.")


def _balancing(
    board: Derivation, problem: Problem, model: Model, weights: dict[int, Term], point: Point
) -> None:
    balances = [_balance(mean, weights, problem.scope) for mean in model.means]
    conditions = {constraint.multiplier: constraint.condition for constraint in problem.constraints}
    for mean, balance in zip(model.means, balances, strict=True):
        with board.supposing(conditions[mean.multiplier]):
            board.show(balance, "the constraint, cleared of fractions")
    given(board, *enclosures(point.roots))
    for name, value in point.multipliers.items():
        board.let(Definition(name, value), "with a new letter" if point.roots else "its root")
    if point.roots and point.multipliers:
        with board.supposing(*balances):
            for condition in point.where:
                board.show(condition, "a polynomial")
    given(board, *point.where)
    for root in point.roots:
        board.text(near(root))
