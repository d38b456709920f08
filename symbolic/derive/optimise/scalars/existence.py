"""Weierstrass's theorem: a continuous function has a minimum on a closed and bounded set.

It is enough that the points no worse than some feasible one are bounded. A constraint, or the
objective, closes a direction such as x → +∞ if it grows without bound that way.
"""

from fractions import Fraction

from symbolic.derive.optimise.problem import Constraint, Problem
from symbolic.derive.optimise.reasoning import is_smooth
from symbolic.normal import Facts, Powers, multiplied_out
from symbolic.proof import inequalities
from symbolic.terms import (
    ZERO,
    Apply,
    Term,
    add,
    apply,
    bottom_up,
    is_op,
    mentions,
    number,
    occurs,
    op_of,
    rational,
    signed,
    substitute,
)
from symbolic.terms.domains import domain

Direction = tuple[Term, int]
Degrees = dict[Term, Fraction]  # the power of each unknown in a product


def attained(problem: Problem) -> str | None:
    """Why the optimum exists if any point is feasible."""
    facts = Facts(problem.scope)
    functions = [problem.objective, *(constraint.gap for constraint in problem.constraints)]
    # The domain of a root is closed, and may stand as one more constraint.
    edges = (
        c for f in functions for c in domain(f) if is_op(c, "<=", ">=") and problem.involves(c)
    )
    more = (Constraint(Apply(op_of(edge), edge.args), ZERO) for edge in edges)
    problem = problem._replace(constraints=(*problem.constraints, *more))
    if problem.region or not _is_closed(problem, facts):
        return None
    gaps = [c.gap for c in problem.constraints]
    gaps += [-c.gap for c in problem.constraints if c.is_equation]
    if _bounded(gaps, problem, facts):
        return "the feasible set is closed and bounded"
    objective = problem.objective
    if is_op(objective, "sqrt"):
        objective = objective.args[0]
    if _bounded([*gaps, signed(problem.sense, objective)], problem, facts):
        way = "rises" if problem.sense > 0 else "falls"
        return f"the feasible set is closed, and on it the objective {way} without bound far away"
    return None


def _is_closed(problem: Problem, facts: Facts) -> bool:
    """Is each function continuous on a closed set that other constraints mark out?

    A constraint cannot vouch for itself: 1/x >= 1 keeps x from 0, and so leaves the set open.
    """
    waiting = list(problem.constraints)
    while ready := [c for c in waiting if _is_continuous(c.gap, problem, facts)]:
        facts = facts.assuming(*(constraint.condition for constraint in ready))
        waiting = [constraint for constraint in waiting if constraint not in ready]
    return not waiting and _is_continuous(problem.objective, problem, facts)


def _is_continuous(function: Term, problem: Problem, facts: Facts) -> bool:
    def bare(term: Term) -> Term:
        """Without x log x and |x|, which are continuous at 0."""
        match term:
            case Apply("abs", (inside,)):
                return apply("sqrt", inside**2)
            case Apply("mul", (*others, x, Apply("log", (y,)))) if x == y:
                return apply("mul", *others, x, apply("sqrt", x))
        return term

    plain = bottom_up(function, bare)
    needs = (c for c in domain(plain) if problem.involves(c))
    return is_smooth(plain, problem.unknowns) and all(map(facts.follows, needs))


def _bounded(functions: list[Term], problem: Problem, facts: Facts) -> bool:
    """Are the unknowns bounded wherever each of the functions is bounded above?"""
    solved = _eliminated(problem, facts)
    functions = list(dict.fromkeys([*functions, *(substitute(f, solved) for f in functions)]))
    ways = {(x, way) for x in problem.unknowns for way in (1, -1)}
    while True:
        before = len(ways)
        for function in functions:
            ways -= _closed_by(function, ways, problem, facts)
        for x, value in solved.items():
            if not mentions(value, (y for y, _ in ways)) and _is_continuous(value, problem, facts):
                ways -= {(x, 1), (x, -1)}
        if not ways or len(ways) == before:
            return not ways


def _eliminated(problem: Problem, facts: Facts) -> dict[Term, Term]:
    """The unknowns that an equation gives as a line in the others."""
    solved: dict[Term, Term] = {}
    for constraint in (c for c in problem.constraints if c.is_equation):
        gap = substitute(constraint.gap, solved)
        for x in reversed(problem.unknowns):
            if (line := facts.linear_root(gap, x)) and not problem.involves(line[1]):
                solved = {y: substitute(v, {x: line[0]}) for y, v in solved.items()} | {x: line[0]}
                break
    return solved


def _closed_by(
    function: Term, ways: set[Direction], problem: Problem, facts: Facts
) -> set[Direction]:
    """Those of the `ways` in which the function grows without bound."""
    if not _is_continuous(function, problem, facts.assuming(*problem.conditions)):
        return set()
    loose = [x for x in problem.unknowns if (x, 1) in ways or (x, -1) in ways]
    products = facts.products(function, gathered=True)
    parts = {multiplied_out(*product): _degrees(product[1], loose) for product in products}
    parts = {part: degree for part, degree in parts.items() if degree != {}}
    names = [x for x in loose if occurs(x, add(*parts))]
    is_quadratic = all(degree and sum(degree.values()) <= 2 for degree in parts.values())
    if is_quadratic and _is_bowl(add(*parts), names, facts):
        return {way for way in ways if way[0] in names}
    return _by_leading_powers(parts, ways, problem, facts)


def _by_leading_powers(
    parts: dict[Term, Degrees | None], ways: set[Direction], problem: Problem, facts: Facts
) -> set[Direction]:
    """The highest pure power of each unknown must outgrow every part that may be negative."""
    pure = [
        pair for degree in parts.values() if degree and len(degree) == 1 for pair in degree.items()
    ]
    top = dict(sorted(pure, key=lambda pair: pair[1]))
    feasible = facts.assuming(*problem.conditions)
    if not all(_is_outgrown(d, top) or feasible.nonnegative(part) for part, d in parts.items()):
        return set()

    def rises(x: Term, way: int) -> bool:
        leading = add(*(part for part, degree in parts.items() if degree == {x: top[x]}))
        value = substitute(leading, {x: number(way)})
        return not problem.involves(value) and facts.positive(value)

    open_ways = {way for way in ways if way[0] in top}
    rising = {way for way in open_ways if rises(*way)}
    return rising if rising == open_ways or len(top) == 1 else set()


def _is_outgrown(degree: Degrees | None, top: Degrees) -> bool:
    if not degree or not degree.keys() <= top.keys():
        return False
    return len(degree) == 1 or sum(power / top[x] for x, power in degree.items()) < 1


def _degrees(powers: Powers, names: list[Term]) -> Degrees | None:
    """The positive power of each unknown in a product; None if it holds them in any other way."""
    degrees = {}
    for base, exponent in powers:
        if mentions(base, names) or mentions(exponent, names):
            power = rational(exponent)
            x = base.args[0] if is_op(base, "abs") else base
            if x not in names or x in degrees or power is None or power < 0:
                return None
            degrees[x] = power
    return degrees


def _is_bowl(quadratic: Term, names: list[Term], facts: Facts) -> bool:
    """Is it strictly convex, whatever the unknowns that are bounded already?"""
    is_polynomial = all(facts.polynomial(quadratic, x) for x in names)
    return len(names) > 1 and is_polynomial and inequalities.convex(quadratic, names, facts, True)
