"""What the edges of the feasible set decide, with no multiplier."""

from symbolic.derive.optimise.families.multipliers import reduced
from symbolic.derive.optimise.families.parts import Budget, Parts, is_endless
from symbolic.derive.optimise.outcome import Outcome, Point
from symbolic.derive.optimise.reasoning import at, needs_at
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.proof import inequalities
from symbolic.terms import ZERO, Bind, Term, apply, equation, fresh, is_op, mentions, occurs, signed
from symbolic.terms.operations import ORDERS
from symbolic.tidy import simplify


def out_of_reach(parts: Parts) -> Outcome | None:
    """A mean lies within the range of what is averaged, and a total within its bounds' totals."""
    facts, letter = parts.facts, parts.letter
    exact = [b for b in parts.budgets if b.constraint.is_equation and not b.copies.binders]
    total = next((b.amount for b in exact if b.total.body == letter), None)
    inside = facts.assuming(*parts.bounds, *parts.needs)
    if total is None or len(parts.places) > 1 or not inside.nonnegative(letter):
        return None
    if facts.positive(total) and (budget := _out_of_range(parts, exact, total)):
        why = f"{maths(budget.constraint.condition)} asks for a mean that is out of range"
    elif any(_rules_out(bound, total, parts) for bound in parts.bounds):
        why = "the bounds rule out the total"
    elif facts.negative(total):
        why = "the total cannot be negative"
    else:
        return None
    return Outcome("none", f"No point meets the constraints: {why}.")


def _out_of_range(parts: Parts, budgets: list[Budget], total: Term) -> Budget | None:
    facts = parts.facts
    features = {budget: facts.tidy(budget.total.body / parts.letter) for budget in budgets}
    features = {b: feature for b, feature in features.items() if not occurs(parts.letter, feature)}
    for budget, feature in features.items():
        mean = budget.amount / total
        least, most = (Bind(op, parts.places[0], feature) for op in ("minimum", "maximum"))
        gaps = [feature - mean, mean - feature, least - mean, mean - most]
        roots = (other for other, root in features.items() if facts.equal(root**2, feature))
        gaps += [(other.amount / total) ** 2 - mean for other in roots]  # minus a variance
        if any(map(facts.positive, gaps)):
            return budget
    return None


def _rules_out(bound: Term, total: Term, parts: Parts) -> bool:
    if not is_op(bound, *ORDERS) or bound.args[0] != parts.letter or occurs(*bound.args):
        return False
    utmost = reduced(parts.objective.of(bound.args[1]), parts.problem.scope)
    return parts.facts.positive(total - utmost if is_op(bound, "<", "<=") else utmost - total)


def lumped(parts: Parts) -> Outcome | None:
    """Sharing a total among equal, strictly concave terms costs more than giving it all to one."""
    problem, facts, letter, total = parts.problem, parts.facts, parts.letter, parts.objective
    binder, *others = total.binders
    is_finite = binder.op == "sum" and len(binder.limits) == 2 and not is_endless(binder)
    if others or not is_finite or len(parts.budgets) != 1:
        return None
    (budget,), inside = parts.budgets, facts.assuming(apply(">", letter, 0))
    is_shared = budget.constraint.is_equation and budget.total.body == letter
    if not (is_shared and facts.positive(budget.amount)) or mentions(total.body, parts.places):
        return None
    upturned = signed(-problem.sense, total.body)
    if not (_is_from_zero(parts, facts) and inequalities.convex(upturned, [letter], inside, True)):
        return None
    empty, full = (at(total.body, {letter: share}) for share in (ZERO, budget.amount))
    if not all(map(facts.follows, needs_at(total.body, {letter: ZERO}))):
        return None
    k = fresh(problem.terms, "klm")
    value = reduced(total.of(empty), problem.scope) + full - empty + total.constant
    share = budget.amount * apply("indicator", equation(binder.variable, k))
    where = (apply("in", k, apply("range", *binder.limits)),)
    reason = (
        f"Each term is strictly {'concave' if problem.sense > 0 else 'convex'}, so the "
        f"{problem.goal} is at a vertex: one term takes the whole total."
    )
    point = Point({parts.unknown: share}, {}, simplify(value, problem.scope), where)
    return Outcome("optimal", reason, (point,))


def _is_from_zero(parts: Parts, facts: Facts) -> bool:
    """Is 0 the only bound, and allowed?"""
    floor: Term = apply(">=", parts.letter, 0)
    is_implied = all(map(facts.assuming(floor).follows, parts.bounds))
    return is_implied and facts.assuming(*parts.bounds, *parts.needs).follows(floor)
