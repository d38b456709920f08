"""A problem in a family p_i or a function p(x), taken apart into one small problem at each place.

That is possible when the objective and the constraints are sums or integrals of terms, each of
which holds the unknown at one place only.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

from symbolic.derive.optimise.problem import Constraint, Problem, free_indices
from symbolic.normal import Facts
from symbolic.notation import latex
from symbolic.terms import (
    INFINITY,
    ONE,
    ZERO,
    Apply,
    Bind,
    Symbol,
    Term,
    UnsupportedError,
    add,
    apply,
    free_symbols,
    fresh,
    is_op,
    mentions,
    negated,
    occurs,
    operands,
    rebound,
    signed,
    stem,
    substitute,
)
from symbolic.terms.domains import domain


class Total(NamedTuple):
    """The sum or integral of `body`, plus a constant. The body has a letter for the unknown."""

    binders: tuple[Bind, ...]
    body: Term
    constant: Term

    def of(self, body: Term) -> Term:
        if is_op(body, "neg"):
            return -self.of(body.args[0])
        for binder in reversed(self.binders):
            body = Bind(binder.op, binder.variable, body, binder.limits)
        return body


class Budget(NamedTuple):
    """A constraint on a total."""

    constraint: Constraint
    total: Total
    copies: Total  # runs over its own indices, as k runs over m constraints

    @property
    def multiplier(self) -> Term:
        return self.constraint.multiplier

    @property
    def amount(self) -> Term:
        """What the total has to come to."""
        return ZERO if self.total.constant == ZERO else negated(self.total.constant)


@dataclass(frozen=True)
class Parts:
    problem: Problem
    letter: Term  # stands for the unknown at one place
    objective: Total
    budgets: tuple[Budget, ...]
    bounds: tuple[Term, ...]  # on the letter

    @property
    def unknown(self) -> Term:
        return self.problem.unknowns[0]

    @property
    def places(self) -> tuple[Term, ...]:
        return self.unknown.args[1:]

    @cached_property
    def facts(self) -> Facts:
        """What is known at one place."""
        return reduce(Facts.inside, self.objective.binders, Facts(self.problem.scope))

    @cached_property
    def needs(self) -> list[Term]:
        """What the letter must meet for every term to be defined."""
        bodies = (self.objective.body, *(budget.total.body for budget in self.budgets))
        needs = [c for body in bodies for c in domain(body) if occurs(self.letter, c)]
        positive = apply(">", self.letter, 0)
        if not Facts(self.problem.scope).assuming(*self.bounds).nonnegative(self.letter):
            return needs
        # The other cases of a power's domain are then out of bounds, or on their edge.
        return [positive if is_op(c, "or") and positive in c.args else c for c in needs]

    @property
    def ranges(self) -> list[Term]:
        """Where each index, or x, lies."""
        found = []
        for binder in (binder for binder in self.objective.binders if binder.limits):
            span = apply("range" if binder.op == "sum" else "open", *binder.limits)
            found.append(apply("in", binder.variable, span if len(span.args) > 1 else span.args[0]))
        return found

    def local(self, budgets: tuple[Budget, ...]) -> Term:
        """The part of the Lagrangian that belongs to one place."""
        charges = []
        for budget in budgets:
            others = tuple(b for b in budget.copies.binders if b.variable not in self.places)
            copies, body = Total(others, ZERO, ZERO), budget.total.body
            if occurs(self.letter, weight := _without(body, self.letter)):
                charges.append(copies.of(budget.multiplier * body))
            else:
                charges.append(copies.of(budget.multiplier * weight) * self.letter)
        return add(self.objective.body, *(signed(self.problem.sense, c) for c in charges))


def is_endless(binder: Bind) -> bool:
    is_unstated = binder.op == "integral" and len(binder.limits) < 2
    return is_unstated or any(occurs(INFINITY, end) for end in binder.limits)


def _without(body: Term, letter: Term) -> Term:
    """The other factors of a product, or the body itself if the letter is not one of them."""
    varying = [factor for factor in operands(body, "mul") if occurs(letter, factor)]
    return substitute(body, {letter: ONE}) if varying == [letter] else body


def taken_apart(problem: Problem) -> Parts:
    unknown, *others = problem.unknowns
    if others or not all(isinstance(place, Symbol) for place in unknown.args[1:]):
        raise UnsupportedError("a family or a function must be the only unknown")
    letter = fresh(problem.terms, "uvw")
    objective = _total(problem.objective, problem, letter)
    if {binder.variable for binder in objective.binders} != set(unknown.args[1:]):
        raise UnsupportedError(f"the objective is not a sum or integral over all {latex(unknown)}")
    budgets, bounds = [], [_pointwise(c, unknown, letter) for c in problem.region]
    for constraint in problem.constraints:
        if not any(isinstance(n, Bind) and problem.involves(n) for n in constraint.gap.walk()):
            bounds.append(_pointwise(constraint.condition, unknown, letter))
            continue
        total = _total(constraint.gap, problem, letter)
        ranges = {binder.variable: binder for binder in objective.binders}
        if any(b.limits and b.limits != ranges[b.variable].limits for b in total.binders):
            raise UnsupportedError("the sums or integrals do not all have the same range")
        copies = [
            ranges.get(k) or _range(k, constraint) for k in free_indices(constraint.condition)
        ]
        budgets.append(Budget(constraint, total, Total(tuple(copies), ZERO, ZERO)))
    return Parts(problem, letter, objective, tuple(budgets), tuple(bounds))


def _range(index: Term, constraint: Constraint) -> Bind:
    ends = [c.args for c in constraint.ranges if isinstance(c, Apply) and c.op == "<="]
    limits = [*(a for a, b in ends if b == index), *(b for a, b in ends if a == index)]
    return Bind("sum", index, ZERO, tuple(limits) if len(limits) == 2 else ())


def _uses(term: Term, unknown: Term) -> list[Term]:
    found = (n for n in term.walk() if type(n) is type(unknown) and n.args[:1] == unknown.args[:1])
    return list(dict.fromkeys(found))


def _pointwise(condition: Term, unknown: Term, letter: Term) -> Term:
    use, *others = _uses(condition, unknown) or [unknown]
    places = use.args[1:]
    if others or not all(place in free_symbols(condition) for place in places):
        raise UnsupportedError(f"{latex(condition)} is neither a total nor a bound at every place")
    return substitute(condition, dict(zip(places, unknown.args[1:], strict=True)) | {use: letter})


def _total(term: Term, problem: Problem, letter: Term) -> Total:
    unknown, binders, bodies, constants = problem.unknowns[0], None, [], []
    for scale, part in _linear(term, problem):
        if not problem.involves(part):
            constants.append(-part if scale == -ONE else scale * part)
            continue
        own, body = _binders(part, unknown)
        body = substitute(body, {unknown: letter})
        shape = {binder.variable: binder.limits for binder in own}
        differs = binders is not None and shape != {b.variable: b.limits for b in binders}
        hiding = (n for n in body.walk() if isinstance(n, Bind) or is_op(n, "derivative"))
        inner = any(occurs(letter, node) for node in hiding)
        if not own or differs or inner or mentions(body, [stem(unknown)]):
            raise UnsupportedError(f"{latex(part)} is not a sum or integral of separate terms")
        binders = own
        bodies.append(-body if scale == -ONE else scale * body)
    return Total(tuple(binders or ()), add(*bodies), add(*constants))


def _binders(term: Term, unknown: Term) -> tuple[list[Bind], Term]:
    """The sums or integrals that it opens with, over the unknown's own indices; and their body."""
    binders, body = [], term
    while isinstance(body, Bind) and body.op in ("sum", "integral"):
        use, *others = _uses(body, unknown)
        if others or body.variable not in use.args[1:]:
            raise UnsupportedError(f"{latex(term)} ties the unknown at one place to another")
        place = unknown.args[use.args.index(body.variable)]
        if place != body.variable and place in free_symbols(body):
            raise UnsupportedError(f"{latex(term)} uses {latex(place)} for another index")
        binders.append(rebound(body, place))
        body = binders[-1].body
    return binders, body


def _linear(term: Term, problem: Problem, scale: Term = ONE) -> Iterator[tuple[Term, Term]]:
    """The term as a combination of parts, with coefficients that are free of the unknown."""
    varying = [arg for arg in term.args if problem.involves(arg)]
    match term:
        case Apply("add", parts):
            for part in parts:
                yield from _linear(part, problem, scale)
        case Apply("neg", (part,)):
            yield from _linear(part, problem, ONE if scale == -ONE else -scale)
        case Apply("mul" | "div" as op, (first, *_)) if len(varying) == 1 and (
            op == "mul" or varying == [first]
        ):
            yield from _linear(varying[0], problem, scale * substitute(term, {varying[0]: ONE}))
        case _:
            yield scale, term
