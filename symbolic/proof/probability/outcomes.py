"""An expectation keeps an inequality that holds in every outcome.

A function F of some means is itself the mean of F plus any multiples of g - E[g]. With F's slopes
as the multiples, Markov's, Chebyshev's, Jensen's and the union bound are all inequalities between
numbers.
"""

from itertools import product

from symbolic.normal import Facts
from symbolic.normal.logic import negation
from symbolic.proof import inequalities
from symbolic.proof.probability.kernels import expectations, opaque
from symbolic.proof.probability.reduction import Reduction
from symbolic.terms import (
    ONE,
    ZERO,
    Bind,
    Call,
    Dummy,
    Term,
    add,
    apply,
    is_name,
    is_op,
    occurs,
    substitute,
    times,
    walk,
)
from symbolic.terms.calculus import derivative
from symbolic.terms.chance import parts
from symbolic.terms.domains import bounds, domain
from symbolic.terms.operations import ORDERS

_MOST_EVENTS = 6
_ROUGH = ("indicator", "abs", "max", "min", "cases", "call", "index")  # these have no tangent


def holds_in_every_outcome(gap: Term, reduction: Reduction) -> bool:
    """Is a reduced `gap` never negative? Its expectations must all be given the same things."""
    found = expectations(gap)
    conditions = {tuple(parts(node)[1]) for node in found}
    if len(conditions) != 1 or not reduction.names(gap) <= {*(given := conditions.pop())}:
        return False
    outcome = _Outcome(found, given, reduction)
    formulas = [node for node in found if not is_name(node.args[0])]
    choices = filter(None, dict.fromkeys((tuple(formulas), tuple(found))))
    return any(outcome.is_nonnegative(*outcome.linearised(gap, each)) for each in choices)


class _Outcome:
    """Each variable is a letter for its value, and each expectation an unknown constant."""

    def __init__(self, found: list[Term], given: tuple[Term, ...], reduction: Reduction) -> None:
        self.reduction, self.tried = reduction, set[Term]()
        bodies = [node.args[0] for node in found]
        names = sorted(reduction.names(*bodies) - {*given}, key=repr)
        self.letters: dict[Term, Term] = {x: Dummy("outcome", n) for n, x in enumerate(names)}
        self.centre = {
            letter: opaque(reduction.mean(name, given), reduction)
            for name, letter in self.letters.items()
        }
        assumed = [self.value(bound) for fact in reduction.plain for bound in bounds(fact)]
        joints = dict.fromkeys(filter(reduction.densities.is_joint, walk(*bodies)))
        signs = [self.value(reduction.densities.sign(joint)) for joint in joints]
        # A mean lies in any fixed interval that its variable does.
        ranges = [bound for bound in assumed if self.is_range(bound, given)]
        self.box = reduction.facts.assuming(*ranges, *(substitute(c, self.centre) for c in ranges))
        self.facts = self.box.assuming(*assumed, *signs)
        for node, body in zip(found, map(self.value, bodies), strict=True):
            if (facts := self.facts.within(body)).nonnegative(body):
                relation = ">" if facts.positive(body) else ">="
                self.facts = self.facts.assuming(apply(relation, opaque(node, reduction), 0))

    def value(self, term: Term) -> Term:
        return substitute(opaque(term, self.reduction), self.letters)

    def varies(self, term: Term) -> bool:
        return any(occurs(letter, term) for letter in self.centre)

    def is_range(self, bound: Term, given: tuple[Term, ...]) -> bool:
        if not is_op(bound, *ORDERS) or not self.reduction.names(bound) <= {*given}:
            return False
        moving = [side for side in bound.args if self.varies(side)]
        return len(moving) == 1 and moving[0] in self.centre

    def linearised(self, gap: Term, averaged: tuple[Term, ...]) -> tuple[Term, Term, Facts]:
        """A function whose mean is `gap`, the part of it that is smooth, and what is known."""
        holes: dict[Term, Term] = {x: Dummy("mean", n) for n, x in enumerate(averaged)}
        outer = opaque(substitute(gap, holes), self.reduction)
        means = {hole: opaque(node, self.reduction) for node, hole in holes.items()}
        whole = smooth = substitute(outer, means)
        facts = self.facts.within(whole)
        for node, hole in holes.items():
            weight = substitute(derivative(outer, hole), means)
            if all(map(facts.follows, domain(weight))):
                body = self.value(node.args[0])
                whole += weight * (body - means[hole])
                smooth += weight * ((ZERO if self.is_rough(body) else body) - means[hole])
                facts = facts.within(body)
        return whole, smooth, facts

    def is_rough(self, body: Term) -> bool:
        moving = (node for node in body.walk() if self.varies(node) or self.reduction.names(node))
        return any(is_op(node, *_ROUGH) or isinstance(node, Bind | Call) for node in moving)

    def is_nonnegative(self, function: Term, smooth: Term, facts: Facts) -> bool:
        """Of the mean. Any multiple of X - E[X] has mean zero, so it may be taken off first."""
        centre = self.centre
        if smooth == function and self.is_convex(function):
            least = substitute(function, centre)
            return inequalities.holds(apply(">=", least, 0), facts.within(least))
        slopes = {x: substitute(derivative(smooth, x), centre) for x in centre}
        tangent = add(*(times(slopes[x], x - mean) for x, mean in centre.items()))
        is_defined = all(map(facts.follows, domain(tangent)))
        for form in (function - tangent, function) if is_defined else (function,):
            if (key := facts.canonical(form)) not in self.tried and _in_each_case(form, facts):
                return True
            self.tried.add(key)
        return False

    def is_convex(self, function: Term) -> bool:
        """Between the outcomes too, so its domain must have no hole or dent inside the box."""

        def is_half_space(condition: Term) -> bool:
            slopes = (derivative(side, x) for side in condition.args for x in self.centre)
            return is_op(condition, *ORDERS) and not any(map(self.varies, slopes))

        needed = filter(self.varies, domain(function))
        is_whole = all(self.box.follows(c) or is_half_space(c) for c in needed)
        return is_whole and inequalities.convex(function, list(self.centre), self.box)


def _in_each_case(function: Term, facts: Facts) -> bool:
    """With each event in it happening or not."""
    found = (node for node in function.walk() if is_op(node, "indicator"))
    events = [event for event in dict.fromkeys(found) if occurs(event, function)]
    if len(events) > _MOST_EVENTS:
        return False
    for values in product((ONE, ZERO), repeat=len(events)):
        outcomes = dict(zip(events, values, strict=True))
        conditions = [x.args[0] if n == ONE else negation(x.args[0]) for x, n in outcomes.items()]
        squares = (
            c.map(lambda side: side**2)
            for c in conditions
            if is_op(c, *ORDERS) and all(map(facts.nonnegative, c.args))
        )
        case = facts.assuming(*conditions, *squares)
        here = apply(">=", substitute(function, outcomes), 0)
        if not (case.impossible() or inequalities.holds(here, case)):
            return False
    return True
