"""From the form that stationarity gives to the values of its multipliers."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from symbolic.derive.optimise.families.parts import Budget, Parts, is_endless
from symbolic.normal import Facts, multiplied_out, product
from symbolic.proof import calculus, sums
from symbolic.proof.isolation import separated
from symbolic.solve import Branch, Equation, Solver
from symbolic.solve.roots import truth
from symbolic.terms import (
    ONE,
    ZERO,
    Bind,
    Scope,
    Term,
    apply,
    fresh,
    log,
    mentions,
    rebound,
    stem,
    substitute,
)
from symbolic.terms.calculus import derivative
from symbolic.tidy import collect, simplify

_MOST_SIGNED = 3
_SIGNS = ((">", 0), ("<", 0), (">", 1))


class Solving(NamedTuple):
    """How the multipliers were found, for the blackboard."""

    form: "Form"  # before they were
    signs: tuple[Term, ...]
    branch: Branch


class Form(NamedTuple):
    """The unknown at one place, in terms of the multipliers of the `open` budgets."""

    value: Term
    open: tuple[Budget, ...]
    known: dict[Term, Term]  # the other multipliers
    weight: Term | None = None  # the value before it was divided by its total
    scaling: Budget | None = None  # the budget that gave that total
    conditions: tuple[Term, ...] = ()
    solving: Solving | None = None


def reduced(term: Term, scope: Scope) -> Term:
    """With constants outside each sum or integral, and closed forms where there are any."""
    facts = Facts(scope)
    return calculus.closed_form(sums.canonical(calculus.closed_form(term, facts), scope), facts)


def _split(term: Term, names: list[Term], facts: Facts) -> tuple[Term, Term]:
    """A product as its factors that hold one of the names, and the rest."""
    scale, powers = facts.factors(term, gathered=True)
    own, rest = separated(powers, names, facts)
    return product(own), multiplied_out(scale, rest)


def _rate(form: Form, budget: Budget, parts: Parts, facts: Facts) -> Term | None:
    """The a of e^{aλ}, if the budget is a plain total whose multiplier only scales the form."""
    if budget.total.body != parts.letter:
        return None
    plain = stem(budget.multiplier) if budget.copies.binders else budget.multiplier
    value = substitute(form.value, {budget.multiplier: plain})
    rate = facts.tidy(derivative(value, plain) / value)
    varying = [*parts.places, *(stem(each.multiplier) for each in form.open)]
    return rate if facts.nonzero(rate) and not mentions(rate, varying) else None


def normalised(form: Form, parts: Parts, scope: Scope) -> Form:
    """An exponential form divided by its total, which does away with one multiplier."""
    facts = Facts(scope)
    for budget in form.open:
        amount = budget.amount
        if (rate := _rate(form, budget, parts, facts)) is None or not facts.positive(amount):
            continue
        summed = [binder.variable for binder in budget.total.binders]
        weight, rest = _split(substitute(form.value, {budget.multiplier: ZERO}), summed, facts)
        weight = collect(weight, scope)
        if not mentions(weight, summed) and any(map(is_endless, budget.total.binders)):
            continue  # a constant has no finite total
        total = budget.total.of(weight)
        if isinstance(total, Bind) and total.op == "sum":  # so that p_i is not over a sum in i
            total = rebound(total, fresh([total, *parts.problem.terms]))
        others = tuple(each for each in form.open if each is not budget)
        multiplier = (log(amount) - log(rest) - log(total)) / rate
        return Form(
            amount * weight / total, others, {budget.multiplier: multiplier}, weight, budget
        )
    return form


def independent(form: Form, parts: Parts, scope: Scope) -> Form | None:
    """With both marginals given, and nothing else to tie i to j, the product of the marginals."""
    facts = Facts(scope)
    margins = [b for b in form.open if len(b.copies.binders) == len(b.total.binders) == 1]
    rates = [rate for budget in margins if (rate := _rate(form, budget, parts, facts))]
    if not len(form.open) == len(rates) == len(parts.places) == 2:
        return None
    (i, j), (rows, columns) = (b.copies.binders[0].variable for b in margins), margins
    bare = substitute(form.value, {budget.multiplier: ZERO for budget in margins})
    by_row, by_column = _split(bare, [i], facts)
    if i == j or mentions(facts.tidy(by_row), [j]):
        return None
    row, column = (budget.amount for budget in margins)
    total, same = reduced(rows.copies.of(row), scope), reduced(columns.copies.of(column), scope)
    conditions = (apply(">", row, 0), apply(">", column, 0), apply("=", total, same))
    known = {
        rows.multiplier: log(row / by_row) / rates[0],
        columns.multiplier: log(column / (total * by_column)) / rates[1],
    }
    pending = tuple(condition for condition in conditions if not facts.follows(condition))
    return Form(row * column / total, (), known, conditions=pending)


def gap(budget: Budget, value: Term, parts: Parts) -> Term:
    """By how much the budget's total exceeds what is allowed."""
    total = budget.total
    return total.of(substitute(total.body, {parts.letter: value})) + total.constant


def _equal_share(form: Form, parts: Parts, scope: Scope) -> Term | None:
    """A form that is the same at every place is a share of the total, whatever its multiplier."""
    totals = (budget for budget in form.open if budget.total.body == parts.letter)
    shares = (budget.amount / reduced(budget.total.of(ONE), scope) for budget in totals)
    return None if mentions(form.value, parts.places) else next(shares, None)


def eliminated(form: Form, parts: Parts, scope: Scope) -> Iterator[Form]:
    """Closed forms. A sum or integral may have one only for some signs of the multipliers."""
    names = [budget.multiplier for budget in form.open]
    if any(budget.copies.binders for budget in form.open):
        return
    settled: list[tuple[list[Term], set[Term]]] = []  # systems solved in full, under these signs
    for signs in _sign_choices(names):
        within = scope.assuming(*signs)
        if any(truth(condition, Facts(within)) is False for condition in form.conditions):
            continue
        gaps = _closed_gaps(form, parts, within)
        if gaps is None or any(gaps == old and fewer <= {*signs} for old, fewer in settled):
            continue
        solver = Solver(Facts(scope), parts.problem.terms, may_guess=False)
        system = [*map(Equation, gaps, (b.constraint.condition for b in form.open))]
        for branch in solver.solve(system, names, signs):
            if not (branch.unknowns or branch.roots):
                yield _closed(Solving(form, (*signs,), branch), parts, scope)
        if solver.complete:
            settled.append((gaps, {*signs}))


def _sign_choices(names: list[Term]) -> list[list[Term]]:
    """Each way to bound some of the multipliers, the fewest bounds first."""
    limits = _SIGNS if len(names) <= _MOST_SIGNED else ()
    options = ([[], *([apply(op, name, end)] for op, end in limits)] for name in names)
    return sorted(([*itertools.chain(*chosen)] for chosen in itertools.product(*options)), key=len)


def _closed_gaps(form: Form, parts: Parts, scope: Scope) -> list[Term] | None:
    """The open constraints, if no sum or integral of a multiplier is left in them."""
    gaps, names = [], [budget.multiplier for budget in form.open]
    for budget in form.open:
        gaps.append(reduced(gap(budget, form.value, parts), scope))
        undone = (node for node in gaps[-1].walk() if isinstance(node, Bind))
        if any(mentions(node, names) or is_endless(node) for node in undone):
            return None
    return gaps


def _closed(solving: Solving, parts: Parts, scope: Scope) -> Form:
    """The form with the multipliers that were found put in."""
    form, signs, branch = solving
    inside, within = scope.assuming(*branch.conditions), scope.assuming(*signs)
    found = {b.multiplier: simplify(branch.values[b.multiplier], inside) for b in form.open}
    value = _equal_share(form, parts, scope) or substitute(reduced(form.value, within), found)
    known = {name: substitute(reduced(term, within), found) for name, term in form.known.items()}
    conditions = (*branch.conditions, *(substitute(c, found) for c in form.conditions))
    return Form(value, (), known | found, form.weight, form.scaling, conditions, solving)
