"""Monotonicity and concavity in one variable, with the others as parameters.

A smooth function is >= 0 if it is so at one point and rises away from that point. The sign of
its derivative is a new goal, so repeated derivatives and tangent lines come by recursion. A concave
function is >= 0 between two points where it is.
"""

from collections.abc import Iterator

from symbolic.normal import Facts, multiplied_out
from symbolic.normal.form import NormalForm
from symbolic.proof.inequalities.goal import Goal
from symbolic.proof.inequalities.logarithms import isolated
from symbolic.proof.inequalities.segments import Line
from symbolic.proof.isolation import candidates
from symbolic.terms import ONE, ZERO, Symbol, Term, apply, free_symbols, is_op, log, occurs, size
from symbolic.terms.calculus import derivative
from symbolic.terms.domains import domain

_MOST_VARIABLES = 5
_MOST_NODES = 400
_MOST_STARTS = 7


def by_monotonicity(goal: Goal) -> bool:
    for plain, line in _lines(goal):
        df = derivative(plain.term, line.variable)
        if any(_rises_from(plain, line, df, start) for start in _starts(plain, line, df)):
            return True
    return False


def by_concavity(goal: Goal) -> bool:
    for plain, line in _lines(goal):
        if not line.ends[-1] or not line.ends[1]:
            continue
        x, low, high = line.variable, line.ends[-1][0], line.ends[1][0]
        segment = line.between({-1: [low], 1: [high]})
        df = segment.expanded(derivative(plain.term, x))
        d2f = derivative(df, x)
        if not plain.plausible(-d2f, segment):
            continue
        if not line.is_smooth(segment, plain.term, df, d2f):
            continue
        ends = line.value(plain.term, low, 1), line.value(plain.term, high, -1)
        is_inside = plain.facts.follows(apply("and", apply("<", low, x), apply("<", x, high)))
        curved = goal.strict and is_inside
        known = [end for end in ends if end is not None]
        if len(known) == 2:
            is_above = all(goal.needs(e, goal.strict and not curved, line.fixed) for e in known)
            if is_above and goal.needs(-d2f, curved, segment):
                return True
    return False


def _lines(goal: Goal) -> Iterator[tuple[Goal, Line]]:
    """The goal in plain variables and in its handiest forms, along each variable."""
    plain = goal.in_variables()
    names = list(free_symbols(plain.term))
    if len(names) > _MOST_VARIABLES or size(plain.term) > _MOST_NODES:
        return

    def forms(field: NormalForm) -> list[Term]:
        return [field.term(form) for form in isolated(field, field.of(plain.term))]

    # The derivative of a factorial is no simpler than it is: that is for induction.
    gammas = [n for n in plain.term.walk() if is_op(n, "gamma")]
    smooth = (x for x in names if not any(occurs(x, gamma) for gamma in gammas))
    lines = [Line.of(name, plain.facts) for name in smooth]
    for term in dict.fromkeys([plain.term, *plain.facts.run(forms, list[Term]())]):
        spread = plain._replace(term=plain.facts.expanded(term))
        yield from ((spread, line) for line in lines)


def _starts(goal: Goal, line: Line, df: Term) -> list[Term | int]:
    """Where the least value may be: a point, or the side on which infinity lies."""
    facts, x = goal.facts, line.variable
    zeros = [root for base, _ in facts.factors(df)[1] for root in roots(base, x, facts)]
    others = [name for name in free_symbols(goal.term) if name != x]
    guesses = (g for g in (ZERO, ONE, *others) if _is_level(df, g, line))
    points = dict.fromkeys([*zeros, *line.ends[-1], *line.ends[1], *guesses])
    usable = [p for p in points if all(map(line.fixed.follows, domain(p)))]
    return [*usable[:_MOST_STARTS], *(side for side in (1, -1) if not line.ends[side])]


def _is_level(df: Term, point: Term, line: Line) -> bool:
    there = line.fixed.assuming(apply("=", line.variable, point))
    return there.value(df) == 0


def roots(term: Term, x: Symbol, facts: Facts) -> list[Term]:
    """Guesses at a zero, of the term or of the logarithm of the ratio of its two parts."""
    forms = [term]
    match facts.products(term):
        case [first, second] if first[0] * second[0] < 0:
            sizes = [multiplied_out(abs(scale), powers) for scale, powers in (first, second)]
            forms.append(facts.within(log(x)).expanded(log(sizes[0] / sizes[1])))
    found = next(filter(None, (candidates(form, x, facts) for form in forms)), [])
    return [facts.tidy(root) for root in found]


def _rises_from(goal: Goal, line: Line, df: Term, start: Term | int) -> bool:
    x, facts = line.variable, goal.facts
    if isinstance(start, int):
        point, sides = None, [-start]
    else:
        point = start
        sides = [side for side in (1, -1) if not facts.nonpositive(side * (x - point))]
    needs, loose = [], goal._replace(strict=False)
    for side in sides:
        segment = line.between({side: line.ends[side], -side: [] if point is None else [point]})
        if not loose.plausible(side * df, segment) or not line.is_smooth(segment, goal.term, df):
            return False
        value = line.value(goal.term, point, side)
        if value is None or not loose.plausible(value, line.fixed):
            return False
        needs.append((value, segment.expanded(side * df), segment))
    is_apart = point is None or facts.nonzero(x - point)
    for value, rise, segment in needs:
        if goal.needs(value, goal.strict, line.fixed):
            is_met = goal.needs(rise, False, segment)
        else:
            is_met = goal.strict and is_apart and goal.needs(value, False, line.fixed)
            is_met = is_met and goal.needs(rise, True, segment)
        if not is_met:
            return False
    return bool(needs)
