"""On an endless range, a density spread ever more thinly may make the objective unbounded."""

from collections.abc import Iterator
from functools import partial

from symbolic.derive.derivation import Derivation
from symbolic.derive.optimise.families.multipliers import reduced
from symbolic.derive.optimise.families.parts import Parts, Total
from symbolic.derive.optimise.outcome import Outcome
from symbolic.derive.optimise.reasoning import at, limit_of, proved
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.terms import INFINITY, ZERO, Bind, E, Term, apply, equation, fresh, signed, substitute
from symbolic.terms.laws import LAWS
from symbolic.tidy import simplify


def spreading(parts: Parts) -> Outcome | None:
    problem, binder = parts.problem, parts.objective.binders[0]
    if len(parts.places) > 1 or binder.op != "integral":
        return None
    t = fresh(problem.terms, "ts")
    scope = problem.scope.assuming(apply(">", t, 1))
    facts, worst = Facts(scope), signed(-problem.sense, INFINITY)
    for trial in _trials(parts, binder, t):

        def total(of: Total, density: Term = trial) -> Term:
            return reduced(of.of(at(of.body, {parts.letter: density})), scope) + of.constant

        met = [
            apply(b.constraint.condition.op.replace(">", "<"), total(b.total), 0)
            for b in parts.budgets
        ]
        met += [substitute(bound, {parts.letter: trial}) for bound in parts.bounds]
        if not all(map(facts.follows, met)):
            continue
        limit = Bind("limit", t, simplify(total(parts.objective), scope), (INFINITY,))
        is_unbounded = limit_of(limit, problem.scope) == worst
        if is_unbounded and proved(equation(limit, worst), problem.scope, fully=True):
            shown = equation(parts.unknown, simplify(trial, scope))
            reason = (
                f"The problem is unbounded: {maths(shown)} is feasible for large {maths(t)}, "
                f"and the objective there tends to {maths(worst)}."
            )
            return Outcome("none", reason, working=partial(_write, equation(limit, worst)))
    return None


def _trials(parts: Parts, binder: Bind, t: Term) -> Iterator[Term]:
    """Exponential or Gaussian densities of width t."""
    x, (low, high) = binder.variable, binder.limits or (-INFINITY, INFINITY)
    if high == INFINITY and low != -INFINITY:
        yield E ** -((x - low) / t) / t
    elif high == INFINITY:
        for centre in (ZERO, *(budget.amount for budget in parts.budgets)):
            yield LAWS["normal"].density(x, centre, t)


def _write(limit: Term, board: Derivation) -> None:
    board.show(limit, "the objective, as the density spreads")
