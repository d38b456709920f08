"""Goals restated without loss: by cases, without factors of known sign, and without a root."""

from symbolic.normal.form import NormalForm
from symbolic.normal.intervals import MINUS, NIL, is_unsigned
from symbolic.proof.inequalities.goal import Goal
from symbolic.terms import Term, apply, mul, rational, size

_MOST_TERMS = 120
_Surds = list[tuple[Term, Term, Term]]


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
        if is_unsigned(signs) or (goal.strict and signs & NIL):
            is_odd = count is not None and count.denominator == 1 and count % 2 == 1
            unknown.append(base if is_odd else base**exponent)
        else:
            side, dropped = -side if signs & MINUS else side, True
    if len(unknown) < 2:
        return dropped and goal.becomes(mul(side, *unknown))
    first, *others = sorted(unknown, key=lambda factor: (not facts.nonzero(factor), size(factor)))
    return _by_two_factors(goal, first, mul(side, *others))


def _by_two_factors(goal: Goal, first: Term, rest: Term) -> bool:
    """Both have one sign throughout, or else the rest takes the sign of the first."""
    facts = goal.facts
    for sign in (1, -1):
        if goal.plausible(sign * rest) and goal.becomes(sign * first) and goal.becomes(sign * rest):
            return True
    sides = ((1, facts.assuming(apply(">", first, 0))), (-1, facts.assuming(apply("<", first, 0))))
    return (not goal.strict or facts.nonzero(first)) and all(
        case.impossible() or goal.becomes(sign * rest, case) for sign, case in sides
    )


def by_squaring(goal: Goal) -> bool:
    """a + b >= 0 if one of the two is >= 0 and, where the other is not, has the larger square."""
    for larger, smaller, gap in goal.facts.run(lambda field: _surds(field, goal.term), _Surds()):
        if goal.needs(larger):
            rest = goal.facts.assuming(apply("<=" if goal.strict else "<", smaller, 0))
            return rest.impossible() or goal.becomes(gap, rest)
    return False


def _surds(field: NormalForm, term: Term) -> _Surds:
    """The term as a + b, with a square root in b, both ways round; and then a^2 - b^2."""
    ratio = field.of(term)
    if not ratio.is_polynomial or not 1 < len(ratio.top) <= _MOST_TERMS:
        return []
    kernels = field.kernels_of(ratio.top)
    for kernel in reversed(kernels):
        square = kernel.ratio**2
        is_surd = kernel not in field.kernels_of(square.top)
        is_worthwhile = square.value is None or len(kernels) <= 3
        if is_surd and is_worthwhile and ratio.top.degrees()[kernel.place] == 1:
            a = field.lift(field.coefficients(ratio.top, kernel)[0])
            pairs = (a, ratio - a), (ratio - a, a)
            return [(field.term(x), field.term(y), field.term(x * x - y * y)) for x, y in pairs]
    return []
