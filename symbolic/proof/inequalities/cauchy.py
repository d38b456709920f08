"""The Cauchy-Schwarz inequality for sums and integrals.

If m^2 = a b for summands a, b >= 0, then their totals have M^2 <= A B. So M is the root of A B
times some number in [-1, 1].
"""

from collections.abc import Iterator
from itertools import combinations

from symbolic.proof.inequalities.goal import Goal
from symbolic.proof.inequalities.totals import totals_of
from symbolic.terms import Bind, Term, apply, occurs, sqrt, substitute


def by_cauchy_schwarz(goal: Goal) -> bool:
    for middle, first, second in _triples(goal):
        term = goal.facts.expanded(goal.term)
        facts = goal.facts.assuming(apply(">=", first * second, middle**2))
        if facts.follows(goal.condition):
            return True
        spare = goal.dummy("spare")
        ways = [(middle, spare * sqrt(first * second), apply("in", spare, apply("closed", -1, 1)))]
        for one, other in ((first, second), (second, first)):
            if goal.facts.positive(other):
                ways.append((one, middle**2 / other + spare, apply(">=", spare, 0)))
        for total, value, condition in ways:
            if isinstance(total, Bind) and occurs(total, term):
                bounded = substitute(term, {total: value})
                if goal.becomes(bounded, goal.facts.assuming(condition).within(bounded)):
                    return True
    return False


def _triples(goal: Goal) -> Iterator[tuple[Term, Term, Term]]:
    for totals in totals_of(goal):
        inside, bodies = totals.inside, totals.bodies
        signed = [total for total, body in bodies.items() if inside.nonnegative(body)]
        for first, second in combinations(signed, 2):
            product = inside.canonical(bodies[first] * bodies[second])
            for middle, body in bodies.items():
                if inside.canonical(body**2) == product:
                    yield middle, first, second
