"""Goals restated without loss: by cases, in plain variables, and without factors of known sign."""

from symbolic.proof.inequalities.goal import Goal
from symbolic.proof.scalar.field import Field
from symbolic.proof.scalar.intervals import MINUS, NIL, PLUS, SIGNS
from symbolic.proof.scalar.ring import Kernel
from symbolic.terms import Symbol, Term, apply, fresh, mul, number, rational, substitute

_RELATIONS = {signs: relation for relation, signs in SIGNS.items()}
_SIMPLE_END = 10**6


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
    first, *others = sorted(
        unknown, key=lambda factor: (not facts.nonzero(factor), sum(1 for _ in factor.walk()))
    )
    rest = mul(side, *others)
    for sign in (1, -1):
        if goal.plausible(sign * rest) and goal.becomes(sign * first) and goal.becomes(sign * rest):
            return True
    sides = ((1, facts.assuming(apply(">", first, 0))), (-1, facts.assuming(apply("<", first, 0))))
    return (not goal.strict or facts.nonzero(first)) and all(
        case.impossible() or goal.becomes(sign * rest, case) for sign, case in sides
    )


def in_variables(goal: Goal) -> Goal:
    """The goal with each sum, entry or call as a new variable, keeping what is known of them.

    Its conditions are normal forms compared with zero, and memberships of the integers.
    """

    def job(field: Field) -> tuple[Term, tuple[Term, ...]]:
        ratio, signs = field.of(goal.term), field.signs
        wanted = [k for k in field.kernels_under(ratio) if k.term is not None]
        involved, conditions = dict.fromkeys(wanted), []
        for key, poly in list(signs.subjects.items()):
            names = [k for k in field.kernels_under(field.lift(poly)) if k.term is not None]
            is_bound = field.lone_kernel(poly) in wanted and signs.stated[key] != MINUS | PLUS
            if not set(names).isdisjoint(wanted) and not is_bound:
                involved.update(dict.fromkeys(names))
                subject = field.keyed.term(field.lift(poly))
                conditions.append(apply(_RELATIONS[signs.stated[key]], subject, 0))
        conditions += [bound for kernel in involved for bound in _bounds(field, kernel)]
        term = field.keyed.term(ratio)
        letters: dict[Term, Term] = {}
        for kernel in involved:
            if kernel.key is not None and not isinstance(kernel.key, Symbol):
                letters[kernel.key] = fresh([term, *conditions, *letters.values()], "ϙ")
        plain = (substitute(condition, letters) for condition in dict.fromkeys(conditions))
        return substitute(term, letters), tuple(plain)

    term, conditions = goal.facts.run(job, (number(-1), tuple[Term, ...]()))
    return goal._replace(term=term, facts=goal.facts.only(*conditions))


def _bounds(field: Field, kernel: Kernel) -> list[Term]:
    name, span = field.keyed.term(kernel.ratio), field.signs.span(kernel.ratio)
    found = [apply("in", name, apply("integers"))] if kernel.integer else []
    for end, is_open, op in ((span.low, span.low_open, ">"), (span.high, span.high_open, "<")):
        if not isinstance(end, float) and end.denominator < _SIMPLE_END:
            found.append(apply(op if is_open else op + "=", name - end, 0))
    return found
