"""Goals restated without loss: by cases, and without factors of known sign."""

from symbolic.normal.intervals import MINUS, NIL, PLUS
from symbolic.proof.inequalities.goal import Goal
from symbolic.terms import apply, mul, rational, size


def by_cases(goal: Goal) -> bool:
    cases = goal.facts.cases(goal.term)
    return bool(cases) and all(
        facts.impossible() or goal.becomes(facts.expanded(goal.term), facts) for facts in cases
    )


def by_factors(goal: Goal) -> bool:
    facts = goal.facts
    scale, factors = facts.factors(goal.term)
    side, unknown, dropped = 1 if scale > 0 else -1, [], False
    for base, exponent in factors:
        signs, count = facts.signs(base**exponent), rational(exponent)
        if (signs & MINUS and signs & PLUS) or (goal.strict and signs & NIL):
            is_odd = count is not None and count.denominator == 1 and count % 2 == 1
            unknown.append(base if is_odd else base**exponent)
        else:
            side, dropped = -side if signs & MINUS else side, True
    if len(unknown) < 2:
        return dropped and goal.becomes(mul(side, *unknown))
    first, *others = sorted(unknown, key=lambda factor: (not facts.nonzero(factor), size(factor)))
    rest = mul(side, *others)
    for sign in (1, -1):
        if goal.plausible(sign * rest) and goal.becomes(sign * first) and goal.becomes(sign * rest):
            return True
    sides = ((1, facts.assuming(apply(">", first, 0))), (-1, facts.assuming(apply("<", first, 0))))
    return (not goal.strict or facts.nonzero(first)) and all(
        case.impossible() or goal.becomes(sign * rest, case) for sign, case in sides
    )
