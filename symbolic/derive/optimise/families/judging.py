"""Whether a stationary form is the optimum, and the objective's value there."""

from functools import partial

from symbolic.derive.optimise.families import board
from symbolic.derive.optimise.families.multipliers import Form, gap, reduced
from symbolic.derive.optimise.families.parts import Parts, is_endless
from symbolic.derive.optimise.outcome import Outcome, Point
from symbolic.derive.optimise.reasoning import is_wall
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.proof import inequalities
from symbolic.solve.roots import truth
from symbolic.terms import (
    INFINITY,
    ZERO,
    Bind,
    Term,
    add,
    apply,
    has_binder,
    interior,
    is_op,
    mentions,
    occurs,
    signed,
    size,
    substitute,
    walk,
)
from symbolic.terms.calculus import derivative
from symbolic.terms.domains import domain
from symbolic.tidy import collect, simplify


def outcome(parts: Parts, plain: Form, form: Form, supposed: tuple[Term, ...] = ()) -> Outcome:
    """For a form with all its multipliers known; `plain` is the same before they were."""
    generic = [*supposed, *(c for c in form.conditions if is_op(c, "!="))]
    provisos = tuple(c for c in dict.fromkeys(generic) if not truth(c, parts.facts))
    scope, facts = parts.problem.scope.assuming(*provisos), parts.facts.assuming(*provisos)
    idle = [budget for budget in parts.budgets if budget not in plain.open]
    known = {name: simplify(value, scope) for name, value in form.known.items()}
    form = form._replace(value=simplify(form.value, scope.assuming(*parts.ranges)), known=known)
    checks = [
        *form.conditions,
        *(substitute(c, {parts.letter: form.value}) for c in (*parts.bounds, *parts.needs)),
        *(apply(">=", known[b.multiplier], 0) for b in plain.open if not b.constraint.is_equation),
        *(apply("<=", reduced(gap(b, form.value, parts), scope), 0) for b in idle),
    ]
    doubts = tuple(c for c in dict.fromkeys(checks) if not truth(c, facts, hard=not has_binder(c)))
    direct, *duals = values(parts, plain, form)
    value = min(
        collect(direct, scope),
        *(simplify(v, scope) for v in (reduced(direct, scope), *duals)),
        key=size,
    )
    multipliers = known | {budget.multiplier: ZERO for budget in idle}
    point = Point({parts.unknown: form.value}, multipliers, value, doubts)
    working = partial(board.write, parts, plain, form, point)
    is_strict = curvature(parts, plain, form, facts)
    if doubts or is_strict is None or _may_diverge(form.value, value):
        reason = f"This is stationary, but is not shown to be the {parts.problem.goal}."
        return Outcome("stationary", reason, (point,), provisos, working)
    return Outcome("optimal", argument(parts, strict=is_strict), (point,), provisos, working)


def _may_diverge(*terms: Term) -> bool:
    """Is an endless sum or integral left without a closed form?"""
    return any(n == INFINITY or (isinstance(n, Bind) and is_endless(n)) for n in walk(*terms))


def curvature(parts: Parts, plain: Form, form: Form, facts: Facts) -> bool | None:
    """True if each term of the Lagrangian is strictly convex, False if just convex, else None."""
    letter = parts.letter
    walls = (c for c in (*parts.bounds, *parts.needs) if is_wall(c, [letter], facts))
    inside = facts.assuming(*map(interior, walls))
    local = signed(parts.problem.sense, parts.local(plain.open))
    bend = derivative(derivative(local, letter), letter)
    needs = [
        *parts.needs,
        *(c for c in domain(bend) if occurs(letter, c)),
    ]  # so that it has no kink
    if inside.impossible() or not all(map(inside.follows, needs)):
        return None
    bend = substitute(bend, form.known)
    shown = (op == ">" for op in (">", ">=") if inequalities.holds(apply(op, bend, 0), inside))
    return next(shown, None)


def argument(parts: Parts, *, strict: bool) -> str:
    problem = parts.problem
    return (
        f"Each term of the Lagrangian is {'strictly ' * strict}{problem.curved} in "
        f"{maths(parts.unknown)}, so the stationary point is "
        f"{'the only' if strict else 'a'} global {problem.goal}."
    )


def values(parts: Parts, plain: Form, form: Form) -> list[Term]:
    """The objective at the form; then from the multipliers, if each term is a multiple of p."""
    total, scaling = parts.objective, form.scaling
    direct = total.of(substitute(total.body, {parts.letter: form.value})) + total.constant
    local = substitute(parts.local(plain.open), {parts.letter: plain.value})
    if scaling is None or scaling.copies.binders:
        return [direct]
    ratio = parts.facts.tidy(local / plain.value)
    if mentions(ratio, parts.places):
        return [direct]
    owed = add(*(b.copies.of(b.multiplier * b.amount) for b in plain.open))
    dual = signed(-parts.problem.sense, owed) + ratio * scaling.amount + total.constant
    return [direct, collect(substitute(dual, form.known), parts.problem.scope)]
