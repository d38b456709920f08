"""The sums or integrals of a goal, gathered by range and written over one index."""

from collections.abc import Iterator
from typing import NamedTuple

from symbolic.normal import Facts, multiplied_out
from symbolic.proof import sums
from symbolic.proof.inequalities.goal import Goal
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    Claim,
    Symbol,
    Term,
    add,
    apply,
    exp,
    has,
    is_name,
    log,
    mul,
    occurs,
    rational,
    substitute,
)
from symbolic.terms.domains import is_endless

_MOST_TOTALS = 10


class Totals(NamedTuple):
    letter: Symbol  # the index
    bodies: dict[Term, Term]  # each total, such as a sum or the count n, with its summand
    inside: Facts  # at any one index
    is_discrete: bool
    limits: tuple[Term, ...]

    def gathered(self, goal: Goal, leaving: tuple[Term, ...] = ()) -> tuple[Term, Term]:
        """The goal's term as a summand, and a rest that has none of these totals as a factor."""
        summands, rest = [], []
        for scale, powers in goal.facts.products(goal.term):
            own = [
                (base, count)
                for base, exponent in powers
                if isinstance(base, Bind) and base in self.bodies and base not in leaving
                if (count := rational(exponent)) and count.denominator == 1 and count > 0
            ]
            if not own:
                rest.append(multiplied_out(scale, powers))
                continue
            total, count = own[0]
            others = multiplied_out(scale, tuple(pair for pair in powers if pair[0] != total))
            summands.append(mul(others, self.bodies[total], *[total] * (int(count) - 1)))
        return add(*summands), add(*rest)


def totals_of(goal: Goal) -> Iterator[Totals]:
    facts = goal.facts
    if not any(_outermost(goal.term)):
        return
    own = list(_outermost(facts.expanded(goal.term)))
    assumed = [x for fact in facts.scope.facts("=") for x in fact.args if isinstance(x, Bind)]
    for op, limits in dict.fromkeys((total.op, total.limits) for total in own):
        is_reversible = op == "integral" and len(limits) == 2
        if not is_reversible or facts.follows(apply("<=", *limits)):
            alike = (t for t in dict.fromkeys(own + assumed) if (t.op, t.limits) == (op, limits))
            yield _over_one_index(goal, list(alike)[:_MOST_TOTALS])


def _over_one_index(goal: Goal, alike: list[Bind]) -> Totals:
    op, limits, index = alike[0].op, alike[0].limits, goal.dummy("summand")
    bodies: dict[Term, Term] = {}
    for total in alike:
        body = substitute(total.body, {total.variable: index})
        if body not in bodies.values():
            bodies[total] = body
    if len(limits) == 2 and not is_endless(limits):
        bodies[goal.facts.expanded(limits[1] - limits[0] + int(op == "sum"))] = ONE
    inside = goal.facts.inside(Bind(op, index, ONE, limits)).within(*bodies.values())
    for extreme in extremes(goal.term):
        if op == "sum" and ends(extreme.limits) == limits:
            one = substitute(extreme.body, {extreme.variable: index})
            inside = inside.assuming(apply("<=" if extreme.op == "maximum" else ">=", one, extreme))
    return Totals(index, bodies, inside, op == "sum", limits)


def extremes(term: Term) -> list[Bind]:
    """The maxima and minima over the index of a family."""
    return [
        node
        for node in dict.fromkeys(term.walk())
        if isinstance(node, Bind) and node.op in ("maximum", "minimum") and occurs(node, term)
        if any(is_name(part) and node.variable in part.args[1:] for part in node.body.walk())
    ]


def ends(limits: tuple[Term, ...]) -> tuple[Term, ...]:
    """The first and last index, however the range is written."""
    match limits:
        case (Apply("closed" | "range", pair),):
            return pair
    return limits


def _outermost(term: Term) -> Iterator[Bind]:
    if isinstance(term, Bind):
        yield from [term] if term.op in ("sum", "integral") else []
    else:
        for arg in term.args:
            yield from _outermost(arg)


def with_canonical_sums(claim: Claim) -> Claim | None:
    """The claim over canonical sums, with positive products as exponentials of sums.

    None unless it has a sum or integral over entries or unknown functions.
    """
    binders = [node for node in claim.condition.walk() if isinstance(node, Bind)]
    if not has(("index", "call"), *(binder.body for binder in binders)):
        return None
    facts = Facts(claim.scope)
    products = {
        b: exp(Bind("sum", b.variable, log(b.body), b.limits))
        for b in binders
        if b.op == "product" and not is_endless(b.limits) and facts.inside(b).positive(b.body)
    }
    left, right = (substitute(side, dict(products.items())) for side in (claim.left, claim.right))
    return sums.rewritten(claim._replace(left=left, right=right))
