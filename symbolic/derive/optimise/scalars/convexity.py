"""Lagrange's sufficiency theorem: a point that optimises the Lagrangian solves the problem.

A stationary point minimises a convex function over a convex set. A problem that is not convex as it
stands may become so when each function is replaced by an increasing function of it, or each
positive unknown by its logarithm; neither change moves the optimum.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from symbolic.derive.optimise.problem import Problem
from symbolic.derive.optimise.reasoning import is_affine, is_plainly_linear, is_wall
from symbolic.derive.optimise.scalars.candidates import Candidate
from symbolic.derive.prose import maths
from symbolic.normal import Facts
from symbolic.proof import inequalities
from symbolic.terms import (
    ONE,
    Apply,
    E,
    Term,
    add,
    interior,
    is_op,
    log,
    mentions,
    signed,
    substitute,
    summands,
)
from symbolic.terms.domains import domain


class Certificate(NamedTuple):
    reason: str
    is_strict: bool  # so that the optimum is the only one
    lagrangian: Term | None  # with the multipliers put in, if it is convex just as it stands


# An increasing function of a term, and that function's derivative where the term has a given value.
Reshaping = tuple[Term, Callable[[Term], Term]]
Reshaper = Callable[[Term, Problem, Facts], Reshaping]


def certificate(problem: Problem, candidate: Candidate, facts: Facts) -> Certificate | None:
    """Why a stationary candidate is the optimum; `facts` hold for it, and include its signs."""
    if candidate.multipliers is None or not (inside := _convex_set(problem, candidate, facts)):
        return None
    positive = [x for x in problem.unknowns if inside.positive(x)]
    tried: set[Term] = set()
    for reshape, change in (
        (_unchanged, ""),
        (_logarithm, "each product is replaced by its logarithm"),
        (_base, "each outer power or root is taken off"),
    ):
        lagrangian = _reshaped(problem, candidate, reshape, inside, facts)
        if lagrangian is None or lagrangian in tried:
            continue
        tried.add(lagrangian)
        for logged, function, known in _coordinates(lagrangian, positive, inside, facts):
            strict = is_convex(function, problem, known, strictly=True)
            if strict or is_convex(function, problem, known):
                shown = None if change or logged else signed(problem.sense, lagrangian)
                return Certificate(_reason(problem, change, logged, strict), strict, shown)
    return None


def _convex_set(problem: Problem, candidate: Candidate, facts: Facts) -> Facts | None:
    """The set that the linear conditions describe, if the functions are defined all over it."""
    names = problem.unknowns
    inside = facts.assuming(*(c for c in problem.conditions if is_wall(c, names, facts)))
    sides = [problem.objective, *(side for c in candidate.active for side in c.sides)]
    for need in (c for side in sides for c in domain(side) if problem.involves(c)):
        if is_wall(need, names, facts):
            inside = inside.assuming(interior(need))
        elif not inside.follows(need):
            return None
    return None if inside.impossible() else inside


def _reshaped(
    problem: Problem, candidate: Candidate, reshape: Reshaper, inside: Facts, facts: Facts
) -> Term | None:
    """The Lagrangian of the reshaped functions, with multipliers that keep it stationary."""
    names, multipliers = problem.unknowns, candidate.multipliers or {}
    objective, scale = reshape(problem.objective, problem, inside)
    if objective != problem.objective and not facts.positive(candidate.value):
        return None  # x^3 is level at 0, and x is not
    parts = [signed(problem.sense, objective)]
    for constraint in candidate.active:
        small, large = constraint.sides
        sign, varying, fixed = (1, small, large) if mentions(small, names) else (-1, large, small)
        weight, gap = scale(candidate.value) * multipliers[constraint.multiplier], small - large
        is_level = not mentions(fixed, names) and inside.positive(fixed)
        if is_level and not is_affine(gap, names, facts):
            reshaped, own = reshape(varying, problem, inside)
            weight, gap = weight / own(fixed), signed(sign, reshaped)
        parts.append(facts.tidy(weight) * gap)
    return add(*parts)


def _coordinates(
    function: Term, positive: list[Term], inside: Facts, facts: Facts
) -> Iterator[tuple[list[Term], Term, Facts]]:
    yield [], function, inside
    if positive:
        logged = substitute(function, {x: E**x for x in positive})
        if all(facts.follows(condition) for condition in domain(logged)):
            yield positive, logged, facts


def is_convex(function: Term, problem: Problem, facts: Facts, *, strictly: bool = False) -> bool:
    blocks = _blocks(function, problem.unknowns)
    if strictly and sum(len(names) for names, _ in blocks) < len(problem.unknowns):
        return False
    return all(
        inequalities.convex(part, names, facts, strictly)
        or (not strictly and _by_parts(part, 1, problem, facts))
        for names, part in blocks
    )


def _blocks(function: Term, unknowns: Sequence[Term]) -> list[tuple[list[Term], Term]]:
    """Less its linear terms, as a sum of parts that share no unknown; each with its unknowns."""
    blocks: list[tuple[set[Term], Term]] = []
    for part in (signed(*summand) for summand in summands(function)):
        if is_plainly_linear(part, unknowns):
            continue
        names = set(part.walk()).intersection(unknowns)
        joined = [block for block in blocks if block[0] & names]
        blocks = [block for block in blocks if not block[0] & names]
        blocks.append((names.union(*(n for n, _ in joined)), add(*(p for _, p in joined), part)))
    return [([x for x in unknowns if x in names], part) for names, part in blocks]


def _by_parts(term: Term, sign: int, problem: Problem, facts: Facts) -> bool:
    """A sum of convex functions is convex, and so is the size of a linear one."""
    if not problem.involves(term):
        return True
    if (parts := summands(term, sign)) != [(sign, term)]:
        return all(_by_parts(part, each, problem, facts) for each, part in parts)
    if is_op(term, "abs"):
        return sign > 0 and is_affine(term.args[0], problem.unknowns, facts)
    if is_op(term, "mul"):
        varying = [factor for factor in term.args if problem.involves(factor)]
        scale = substitute(term, {varying[0]: ONE})
        if len(varying) == 1 and (facts.nonnegative(scale) or facts.nonpositive(scale)):
            turned = sign if facts.nonnegative(scale) else -sign
            return facts.is_zero(scale) or _by_parts(varying[0], turned, problem, facts)
    return inequalities.convex(signed(sign, term), problem.unknowns, facts)


def _unchanged(term: Term, problem: Problem, facts: Facts) -> Reshaping:
    return term, lambda value: ONE


def _logarithm(term: Term, problem: Problem, facts: Facts) -> Reshaping:
    powers = dict(facts.factors(term, gathered=True)[1])
    varying = {b: e for b, e in powers.items() if problem.involves(b) or problem.involves(e)}
    is_product = len(varying) > 1 or E in varying
    if not (is_product and facts.positive(term) and all(map(facts.positive, varying))):
        return _unchanged(term, problem, facts)
    return add(*(e if b == E else e * log(b) for b, e in varying.items())), lambda value: 1 / value


def _base(term: Term, problem: Problem, facts: Facts) -> Reshaping:
    match term:
        case Apply("sqrt", (base,)):
            exponent: Term = ONE / 2
        case Apply("pow", (base, exponent)) if not problem.involves(exponent):
            pass
        case _:
            return _unchanged(term, problem, facts)
    if not (facts.nonnegative(base) and facts.nonzero(exponent)):
        return _unchanged(term, problem, facts)
    return exponent * base, lambda value: value ** (1 / exponent - 1)


def _reason(problem: Problem, change: str, logged: list[Term], strict: bool) -> str:
    shape = ("strictly " if strict else "") + problem.curved
    subject = "the Lagrangian" if problem.constraints else "the objective"
    if logged:
        shape += f" in {maths(*map(log, logged))}"
    opening = f"Once {change}, which moves no optimum, {subject}" if change else subject
    weights = " with these multipliers" if problem.constraints else ""
    return (
        f"{opening[0].upper()}{opening[1:]}{weights} is {shape}, "
        f"so the stationary point is {'the only' if strict else 'a'} global {problem.goal}."
    )
