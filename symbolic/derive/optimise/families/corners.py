"""What the edges of the feasible set decide, with no multiplier."""

from symbolic.derive.optimise.families.multipliers import reduced
from symbolic.derive.optimise.families.parts import Parts, is_endless
from symbolic.derive.optimise.forms import at, equation, has, maths, neat
from symbolic.derive.optimise.outcome import Outcome, Point
from symbolic.derive.optimise.problem import signed, unused
from symbolic.proof import inequalities
from symbolic.proof.scalar import Facts
from symbolic.terms import ZERO, Bind, Term, apply, is_op
from symbolic.terms.calculus import slope
from symbolic.terms.domains import domain
from symbolic.terms.operations import ORDERS


def out_of_reach(parts: Parts) -> Outcome | None:
    """A mean lies within the range of what is averaged, and a total within its bounds' totals."""
    facts, letter = parts.facts, parts.letter
    exact = [b for b in parts.budgets if b.constraint.is_equation and not b.copies.binders]
    total = next((b.amount for b in exact if b.total.body == letter), None)
    inside = facts.assuming(*parts.bounds, *parts.needs)
    if total is None or len(parts.places) > 1 or not inside.nonnegative(letter):
        return None
    for budget in exact if facts.positive(total) else ():
        feature, mean = facts.tidy(budget.total.body / letter), budget.amount / total
        least, most = (Bind(op, parts.places[0], feature) for op in ("minimum", "maximum"))
        gaps = [feature - mean, mean - feature, least - mean, mean - most]
        if not has(feature, [letter]) and any(map(facts.positive, gaps)):
            reason = f"{maths(budget.constraint.condition)} asks for a mean that is out of range"
            return Outcome("none", f"No point meets the constraints: {reason}.")
    for bound in (c for c in parts.bounds if is_op(c, *ORDERS) and c.args[0] == letter):
        sign = 1 if is_op(bound, "<", "<=") else -1
        utmost = reduced(parts.objective.of(bound.args[1]), parts.problem.scope)
        if not has(bound.args[1], [letter]) and facts.positive(signed(sign, total - utmost)):
            return Outcome("none", "No point meets the constraints: the bounds rule out the total.")
    if facts.negative(total):
        return Outcome("none", "No point meets the constraints: the total cannot be negative.")
    return None


def lumped(parts: Parts) -> Outcome | None:
    """Sharing a total among equal, strictly concave terms costs more than giving it all to one."""
    problem, facts, letter, total = parts.problem, parts.facts, parts.letter, parts.objective
    binder, *others = total.binders
    if (
        others
        or binder.op != "sum"
        or is_endless(binder)
        or not binder.limits
        or len(parts.budgets) != 1
    ):
        return None
    (budget,), inside = parts.budgets, facts.assuming(apply(">", letter, 0))
    is_shared = budget.constraint.is_equation and budget.total.body == letter
    if not (is_shared and facts.positive(budget.amount)) or has(total.body, parts.places):
        return None
    bend = signed(problem.sense, slope(slope(total.body, letter), letter))
    if not (_is_from_zero(parts, facts) and inequalities.holds(apply("<", bend, 0), inside)):
        return None
    empty, full = (at(total.body, {letter: share}) for share in (ZERO, budget.amount))
    if not all(map(facts.follows, domain(empty))):
        return None
    k = next(unused(problem.terms, *"klm"))
    value = reduced(total.of(empty), problem.scope) + full - empty + total.constant
    share = budget.amount * apply("indicator", equation(binder.variable, k))
    where = (apply("in", k, apply("range", *binder.limits)),)
    reason = (
        f"Each term is strictly {'concave' if problem.sense > 0 else 'convex'}, so the "
        f"{problem.goal} is at a vertex: one term takes the whole total."
    )
    return Outcome(
        "optimal", reason, (Point({parts.unknown: share}, {}, neat(value, problem.scope), where),)
    )


def _is_from_zero(parts: Parts, facts: Facts) -> bool:
    """Is 0 the only bound, and allowed?"""
    floor: Term = apply(">=", parts.letter, 0)
    is_implied = all(map(facts.assuming(floor).follows, parts.bounds))
    return is_implied and facts.assuming(*parts.bounds, *parts.needs).follows(floor)
