"""Whether one equation follows from others: does each of their solutions satisfy it?

The premises are solved one after another, each for one name. What is left of the conclusion in
each branch is an identity in the other names, and is decided like any claim.
"""

from collections.abc import Callable, Sequence
from itertools import product

from symbolic.notation import latex
from symbolic.proof.decide import decide
from symbolic.proof.isolation import candidates
from symbolic.proof.relations.signs import both_signs
from symbolic.proof.verdict import Effort, Status, Verdict, strongest, weakest
from symbolic.terms import (
    Apply,
    Bind,
    Call,
    Claim,
    Scope,
    Shapes,
    Symbol,
    Term,
    UnsatisfiableError,
    apply,
    declares_an_array,
    free_symbols,
    has,
    is_name,
    occurs,
    operands,
    substitute,
)
from symbolic.terms.operations import CHANCE, JUMPS

Solution = dict[Term, Term]
Decider = Callable[[Claim, Effort], Verdict]
_NOTHING_KNOWN = Scope()
_MOST_BRANCHES = 32
_PIECEWISE = JUMPS | {"abs", "max", "min", "sqrt"}


def follows(
    premises: Sequence[Term],
    conclusion: Term,
    scope: Scope = _NOTHING_KNOWN,
    effort: Effort = Effort.RULES,
    decider: Decider = decide,
) -> Verdict:
    """Does `conclusion` hold wherever all `premises` do? Each may use "or", "and" and ±.

    >>> x = Symbol("x")
    >>> follows([apply("=", 2 * x + 1, 7)], apply("=", x, 3)).status.value
    'proved'
    >>> follows([apply("=", x**2, 4)], apply("=", x, 2)).counterexample.point
    {'x': '-2'}
    """
    goals = alternatives(scope.unfold(conclusion))
    known = Scope(tuple(map(scope.unfold, scope.assumptions)))
    verdicts = []
    for case in alternatives(scope.unfold(apply("and", *premises))):
        equations = [c for c in case if c.op == "="]
        inside = known.assuming(*(c for c in case if c.op != "="))
        branches = solutions(equations, inside, decider)
        if branches is None:
            branches, inside = [{}], inside.assuming(*equations)
        verdicts += [_best(goals, branch, inside, effort, decider) for branch in branches]
    if not verdicts:
        return Verdict(Status.UNCHECKED, reason="the equations before it have no real solution")
    return weakest(verdicts)


def solutions(
    equations: Sequence[Term], scope: Scope = _NOTHING_KNOWN, decider: Decider = decide
) -> list[Solution] | None:
    """Every solution, each giving some names in terms of the rest; None if we cannot solve them.

    >>> from symbolic.terms import rational
    >>> x, y = Symbol("x"), Symbol("y")
    >>> (found,) = solutions([apply("=", x + y, 3), apply("=", x - y, 1)])
    >>> int(rational(found[x])), int(rational(found[y]))
    (2, 1)
    """
    branches: list[Solution] = [{}]
    for equation in equations:
        grown: list[Solution] = []
        for branch in branches:
            here = _within(scope, branch, loosely=True)
            steps = _solved(substitute(equation, branch), here, decider)
            if steps is None:
                return None
            grown += [{k: substitute(v, s) for k, v in branch.items()} | s for s in steps]
        branches = grown
        if len(branches) > _MOST_BRANCHES:
            return None
    return branches


def _solved(equation: Term, scope: Scope, decider: Decider) -> list[Solution] | None:
    left, right = equation.args
    status = _glance(equation, scope, {}, decider)
    if status == Status.AGREES and has(_PIECEWISE, equation):  # it may hold only near zero
        status = _decided(equation, scope, Effort.RULES, decider).status
    if status in (Status.AGREES, Status.PROVED):
        return [{}]
    names, shapes = _unknowns(equation), Shapes(scope)
    if not names:
        return [] if status == Status.REFUTED else None
    options = []
    for name in sorted(names, key=lambda name: name not in (left, right)):
        other = right if name == left else left
        if name in (left, right) and not occurs(name, other):
            values: list[Term] | None = [other]
        else:
            values = candidates(left, right, name) if shapes.is_scalar(name) else None
        if values is not None:
            options.append([{name: value} for value in values])
    # Squaring and clearing denominators add false solutions. Which name is solved for is free.
    for steps in sorted(options, key=len):
        kept = [step for step in steps if _glance(equation, scope, step, decider) is Status.AGREES]
        if len(names) == 1 or (kept and kept == steps):
            return kept + _where_a_factor_vanishes(equation, kept, options, scope, decider)
    return None


def _where_a_factor_vanishes(
    equation: Term,
    found: list[Solution],
    options: list[list[Solution]],
    scope: Scope,
    decider: Decider,
) -> list[Solution]:
    """Solving ab = 0 for a passes over b = 0, at which any a will do."""
    solved = {name for step in found for name in step}
    others = (step for steps in options for step in steps if solved.isdisjoint(step))
    free = (s for s in others if not any(occurs(n, v) for n in solved for v in s.values()))
    return [step for step in free if _glance(equation, scope, step, decider) is Status.AGREES]


def _unknowns(term: Term) -> list[Term]:
    """The names that could be solved for, unknown function values and moments among them."""
    match term:
        case Symbol() | Call():
            return [term]
        case Apply(op) if is_name(term) or op in CHANCE or op == "derivative":
            return [term]
    inner = dict.fromkeys(name for arg in term.args for name in _unknowns(arg))
    if isinstance(term, Bind):
        return [name for name in inner if not occurs(term.variable, name)]
    return [name for name in inner if free_symbols(name)]


def alternatives(condition: Term) -> list[list[Apply]]:
    """A condition as cases, in each of which several relations hold together."""
    match condition:
        case Apply("or", parts):
            return [case for part in parts for case in alternatives(part)]
        case Apply("and", parts):
            choices = product(*map(alternatives, parts))
            return [[relation for case in choice for relation in case] for choice in choices]
        case Apply("in", (name, Apply("set", values))):
            return alternatives(apply("or", *(apply("=", name, value) for value in values)))
    if "plus_minus" in condition.operations:
        return alternatives(apply("or", *both_signs(condition)))
    return [[part for part in operands(condition, "and") if isinstance(part, Apply)]]


def _within(scope: Scope, solution: Solution, loosely: bool) -> Scope:
    """The assumptions at a solution; `loosely`, without those that it makes slow to sample."""
    kept = []
    for assumption in scope.assumptions:
        values = [value for name, value in solution.items() if occurs(name, assumption)]
        is_size = declares_an_array(assumption)
        if not values or not (is_size or (loosely and free_symbols(*values))):
            kept.append(substitute(assumption, solution))
    return Scope(tuple(kept))


def _decided(relation: Term, scope: Scope, effort: Effort, decider: Decider) -> Verdict:
    assert isinstance(relation, Apply)
    try:
        return decider(Claim(relation.args[0], relation.op, relation.args[1], scope), effort)
    except UnsatisfiableError as error:
        return Verdict(Status.UNCHECKED, reason=str(error))


def _glance(equation: Term, scope: Scope, step: Solution, decider: Decider) -> Status:
    here = _within(scope, step, loosely=True)
    status = _decided(substitute(equation, step), here, Effort.GLANCE, decider).status
    return Status.AGREES if status == Status.PROVED else status


def _best(
    goals: list[list[Apply]], solution: Solution, scope: Scope, effort: Effort, decider: Decider
) -> Verdict:
    """The verdict, at one solution, on the case of the conclusion that fares best."""
    scope = _within(scope, solution, loosely=effort == Effort.GLANCE)
    best = strongest(
        weakest(_decided(substitute(part, solution), scope, effort, decider) for part in goal)
        for goal in goals
    )
    if best.status != Status.REFUTED or best.counterexample is None:
        return best
    if len(goals) > 1 and best.counterexample.point:
        return Verdict(Status.UNCHECKED, reason="no one of its cases holds at every solution")
    found = best.counterexample
    point = found.point | {latex(name): latex(value) for name, value in solution.items()}
    return best._replace(counterexample=found._replace(point=point))
