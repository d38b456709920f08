"""Whether a condition follows from equations: does each of their solutions meet it?

Each number is an unknown, so no degenerate case is passed over. What is left of the conclusion at
each solution is an identity in the letters that stay free, and is decided like any claim.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product

from symbolic.normal import Facts
from symbolic.notation import latex
from symbolic.proof import Effort, Status, Verdict, decide, holds, sums
from symbolic.proof.relations.signs import both_signs
from symbolic.proof.verdict import strongest, weakest
from symbolic.solve.branches import Branch, Equation
from symbolic.solve.elimination import Solver
from symbolic.solve.roots import pinned
from symbolic.terms import (
    Apply,
    Claim,
    Scope,
    ShapeError,
    Shapes,
    Term,
    UnsatisfiableError,
    apply,
    binder_ends,
    declares_an_array,
    equation,
    free_symbols,
    has,
    occurs,
    op_of,
    operands,
    substitute,
    unknowns,
)
from symbolic.terms.domains import domain
from symbolic.terms.operations import CHANCE, JUMPS

Decider = Callable[[Claim, Effort], Verdict]

_OPAQUE = CHANCE | {"call", "derivative", "at"}  # each such part is one unknown
_PIECEWISE = JUMPS | {"abs", "max", "min", "sqrt"}
_WORK = 4000
_NOTHING_KNOWN = Scope()


def follows(
    premises: Sequence[Term],
    conclusion: Term,
    scope: Scope = _NOTHING_KNOWN,
    effort: Effort = Effort.RULES,
    decider: Decider = decide,
) -> Verdict:
    """Does `conclusion` hold wherever all `premises` do? Each may use "or", "and" and ±.

    If it is undefined at some solutions, the verdict has its domain as a condition.

    >>> from symbolic.notation import parse
    >>> follows([parse("2x + 1 = 7")], parse("x = 3")).status.value
    'proved'
    >>> follows([parse("x^2 = 4")], parse("x = 2")).counterexample.point
    {'x': '-2'}
    """
    goals = alternatives(scope.unfold(conclusion))
    known = Scope(tuple(map(scope.unfold, scope.assumptions)))
    verdicts, excluded = [], list[Term]()
    for case in alternatives(scope.unfold(apply("and", *premises))):
        inside = known.assuming(*(c for c in case if c.op != "="))
        equations = (c for c in case if c.op == "=" and not _is_identity(c, inside, decider))
        branches, provisos = _solved(tuple(equations), inside)
        for branch in branches:
            facts = Facts(_within(inside, branch, loosely=False))
            if facts.impossible():
                continue
            if all(facts.assuming(*_needs(goal, branch.values)).impossible() for goal in goals):
                excluded += (
                    need for need in _needs(goals[0], {}) if not Facts(known).follows(need)
                )
                continue
            verdict = _at(branch, goals, inside, effort, decider)
            if verdict.status is Status.REFUTED:
                return verdict
            verdicts.append(_provided(verdict, provisos))
    if not verdicts:
        return Verdict(Status.UNCHECKED, reason="the equations before it have no real solution")
    return _provided(weakest(verdicts), excluded)


def alternatives(condition: Term) -> list[list[Apply]]:
    """A condition as cases, in each of which several relations hold together."""
    match condition:
        case Apply("or", parts):
            return [case for part in parts for case in alternatives(part)]
        case Apply("and", parts):
            choices = product(*map(alternatives, parts))
            return [[relation for case in choice for relation in case] for choice in choices]
        case Apply("in", (name, Apply("set", values))):
            return alternatives(apply("or", *(equation(name, value) for value in values)))
    if "plus_minus" in condition.operations:
        return alternatives(apply("or", *both_signs(condition)))
    return [[part for part in operands(condition, "and") if isinstance(part, Apply)]]


def _is_identity(each: Apply, scope: Scope, decider: Decider) -> bool:
    effort = Effort.RULES if has(_PIECEWISE, each) else Effort.GLANCE  # it may hold only near 0
    return holds(_decided(each, scope, effort, decider))


@lru_cache(maxsize=64)  # a repair tries many conclusions from the same equations
def _solved(equations: tuple[Term, ...], scope: Scope) -> tuple[list[Branch], tuple[Term, ...]]:
    """Every solution, and the provisos on what is not solved for, such as arrays.

    Equations that cannot be solved stay as conditions.
    """
    match equations:
        case [Apply("=", sides)]:  # one that is solved already keeps its author's form
            for name, value in (sides, sides[::-1]):
                if [name] == unknowns(name, whole=_OPAQUE) and not occurs(name, value):
                    return [Branch((), (), (), {name: value})], ()
    needs = [need for each in equations for need in domain(each)]
    with suppress(ShapeError):
        shapes, counts = Shapes(scope), free_symbols(*binder_ends(*equations))
        names = unknowns(*equations, whole=_OPAQUE)
        names = [name for name in names if shapes.is_scalar(name) and name not in counts]
        for zeros in _forms(equations, scope):
            solver = Solver(Facts(scope), zeros, may_guess=False, is_explicit=True, budget=_WORK)
            branches = solver.solve([*map(Equation, zeros)], names, needs)
            is_solved = solver.complete and not any(branch.equations for branch in branches)
            if is_solved and (branches or not solver.provisos):
                return branches, tuple(solver.provisos)
    return [Branch((), (), equations, {})], ()


def _forms(equations: tuple[Term, ...], scope: Scope) -> Iterator[list[Term]]:
    """Scalar equations as terms that vanish: as written, then with constants outside the sums."""
    zeros = [each.args[0] - each.args[1] for each in equations]
    if all(map(Shapes(scope).is_scalar, zeros)):
        yield zeros
        if has(["sum"], *zeros):
            yield [sums.canonical(zero, scope) for zero in zeros]


def _needs(goal: list[Apply], values: dict[Term, Term]) -> list[Term]:
    return [substitute(need, values) for relation in goal for need in domain(relation)]


def _provided(verdict: Verdict, conditions: Sequence[Term]) -> Verdict:
    return verdict._replace(conditions=tuple(dict.fromkeys([*verdict.conditions, *conditions])))


def _within(scope: Scope, branch: Branch, loosely: bool) -> Scope:
    """What is known at a solution; `loosely`, without assumptions that it makes slow to sample."""
    kept = []
    for assumption in scope.assumptions:
        values = [v for x, v in branch.values.items() if x != v and occurs(x, assumption)]
        is_size = declares_an_array(assumption)
        if not values or not (is_size or (loosely and free_symbols(*values))):
            kept.append(substitute(assumption, branch.values))
    return Scope((*kept, *branch.conditions, *pinned(branch.roots)))


def _decided(relation: Term, scope: Scope, effort: Effort, decider: Decider) -> Verdict:
    try:
        return decider(Claim(relation.args[0], op_of(relation), relation.args[1], scope), effort)
    except UnsatisfiableError as error:
        return Verdict(Status.UNCHECKED, reason=str(error))


def _at(
    branch: Branch, goals: list[list[Apply]], scope: Scope, effort: Effort, decider: Decider
) -> Verdict:
    """The verdict, at one solution, on the case of the conclusion that fares best."""
    scope = _within(scope, branch, loosely=effort is Effort.GLANCE)
    solved = {name: value for name, value in branch.values.items() if name != value}

    def decided(relation: Term) -> Verdict:
        return _decided(substitute(relation, solved), scope, effort, decider)

    best = strongest(weakest(map(decided, goal)) for goal in goals)
    if best.status != Status.REFUTED or (found := best.counterexample) is None:
        return best
    if len(goals) > 1 and found.point:
        return Verdict(Status.UNCHECKED, reason="no one of its cases holds at every solution")
    point = found.point | {latex(name): latex(value) for name, value in solved.items()}
    return best._replace(counterexample=found._replace(point=point))
