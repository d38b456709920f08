"""Jensen's inequality for sums and integrals, and with it Gibbs's, the log sum and AM-GM.

For weights w >= 0 with total W > 0 and a convex f, the total of w f(u) is at least W f(M/W), where
M is the total of w u. Both w and w u are sought among the summands that the goal and the
assumptions already have.
"""

from itertools import permutations

from symbolic.proof.inequalities.goal import Goal
from symbolic.proof.inequalities.monotonic import roots
from symbolic.proof.inequalities.segments import Line
from symbolic.proof.inequalities.totals import Totals, totals_of
from symbolic.terms import ZERO, Dummy, Symbol, Term, is_member, number, occurs, substitute
from symbolic.terms.calculus import derivative
from symbolic.terms.domains import domain


def by_jensen(goal: Goal) -> bool:
    for totals in totals_of(goal):
        for weights, moment in permutations(totals.bodies, 2):
            weight, inside = totals.bodies[weights], totals.inside
            if not inside.nonnegative(weight) or not goal.facts.positive(weights):
                continue
            summand, rest = totals.gathered(goal, leaving=(weights, moment))
            point = inside.tidy(totals.bodies[moment] / weight)
            if summand == ZERO or not all(map(inside.follows, domain(point))):
                continue
            u = goal.dummy("point")
            curve = _curve(totals, summand, weight, point, u)
            if curve is None or not _is_convex(goal, totals, curve, point, u):
                continue
            bound = rest + weights * substitute(curve, {u: moment / weights})
            # Finding the curve again at the next depth would cost more than going on now.
            if goal._replace(depth=goal.depth + 1).becomes(bound):
                return True
    return False


def _curve(totals: Totals, summand: Term, weight: Term, point: Term, u: Symbol) -> Term | None:
    """The f, in the variable u, for which the summand is `weight` times f(`point`)."""
    inside = totals.inside.for_bodies  # what is assumed of totals is slow to take in, and no help
    share = inside.expanded(summand / weight)

    def entries(term: Term) -> list[Term]:
        return [x for x in dict.fromkeys(term.walk()) if is_member(x) and occurs(totals.letter, x)]

    if not {*entries(share)} <= {*entries(point)}:
        return None
    hole = Dummy("entry")
    for entry in entries(point):
        for value in roots(substitute(point, {entry: hole}) - u, hole, inside):
            moved = substitute(share, {entry: value})
            curve = inside.within(moved, value).expanded(moved)
            again = weight * substitute(curve, {u: point})
            if not occurs(totals.letter, curve) and inside.equal(again, summand):
                return curve
    return None


def _is_convex(goal: Goal, totals: Totals, curve: Term, point: Term, u: Symbol) -> bool:
    span = totals.inside.span(point)
    ends = {
        side: [] if isinstance(x, float) else [number(x)]
        for side, x in zip((-1, 1), span[:2], strict=True)
    }
    line = Line(u, ends, goal.facts)
    segment = line.between(ends)
    # The curve as written must be continuous, or it might jump at an end that some u reaches.
    df = derivative(segment.expanded(curve), u)
    d2f = derivative(df, u)
    return line.is_smooth(segment, curve, df, d2f) and goal.needs(d2f, False, segment)
