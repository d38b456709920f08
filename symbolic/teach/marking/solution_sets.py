"""Do two equations or inequalities have the same real solutions?

Along any line, truth changes only where two sides meet or one stops being defined. So the two are
compared at those places, between them and beyond them, with the other unknowns at ordinary values.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from random import Random

from symbolic.notation import latex
from symbolic.numeric import Evaluator, Point, Value, ball, exact, precision, show
from symbolic.numeric.reals import Real
from symbolic.numeric.sampling import Region
from symbolic.numeric.sampling.roots import root
from symbolic.proof import Counterexample, Status, Verdict
from symbolic.proof.isolation import candidates
from symbolic.proof.scalar import Facts
from symbolic.proof.solutions import alternatives, follows, solutions
from symbolic.teach.marking.truth import holds, is_approximate
from symbolic.terms import (
    Apply,
    Bind,
    Call,
    ChalkproofError,
    Scope,
    Shapes,
    Term,
    apply,
    free_symbols,
    is_name,
    occurs,
)
from symbolic.terms.domains import bounds, domain
from symbolic.terms.operations import CHANCE, MIRRORED

_BITS, _LINES, _DRAWS = 192, 6, 200
_ORDINARY = [Fraction(n, d) for d in (1, 1, 7, 11) for n in (2, 3, 5, 13, 17, 4, 6, -3, -5, -19)]
_FAR = (1, 2, 10, 1000)


def unknowns(*terms: Term) -> list[Term]:
    found = (n for term in terms for n in _names(term))
    return list(dict.fromkeys(found))


def _names(term: Term) -> Iterator[Term]:
    if is_name(term):
        yield term
    for arg in () if is_name(term) else term.args:
        yield from (n for n in _names(arg) if not (isinstance(term, Bind) and n == term.variable))


def same_solutions(before: Term, after: Term, scope: Scope, *, may_gain: bool = False) -> Verdict:
    before, after, *assumed = map(scope.unfold, (before, after, *scope.assumptions))
    scope = Scope(tuple(assumed))
    if _is_rescaled(before, after, scope):
        return Verdict(Status.PROVED, "the same relation, rearranged")
    if not _is_scalar(apply("and", before, after), scope):
        return follows([before], after, scope)
    before, after = (
        apply("or", *(apply("and", *case) for case in alternatives(c))) for c in (before, after)
    )
    names = unknowns(before, after)
    relevant = [a for a in assumed if set(unknowns(a)) & set(names) and _is_scalar(a, scope)]
    with precision(_BITS):
        return _compared(before, after, apply("and", *relevant), may_gain)


def _is_scalar(term: Term, scope: Scope) -> bool:
    def is_opaque(node: Term) -> bool:
        family = getattr(node, "op", "") == "index" and free_symbols(*node.args[1:])
        return bool(family) or isinstance(node, Call) or getattr(node, "op", "") in CHANCE

    return not (Shapes(scope).declared or any(map(is_opaque, term.walk())))


def _is_rescaled(before: Term, after: Term, scope: Scope) -> bool:
    """Is one the other times a positive constant, with the same domain?"""
    if not (isinstance(before, Apply) and isinstance(after, Apply) and before.op in MIRRORED):
        return False
    if after.op not in (before.op, MIRRORED[before.op]) or Shapes(scope).declared:
        return False
    facts = Facts(scope)
    ratio = facts.value((after.args[0] - after.args[1]) / (before.args[0] - before.args[1]))
    return (
        bool(ratio)
        and after.op == (before.op if (ratio or 0) > 0 else MIRRORED[before.op])
        and all(map(facts.follows, (*domain(before), *domain(after))))
    )


def _compared(before: Term, after: Term, assumed: Term, may_gain: bool) -> Verdict:
    changes: dict[str, dict[Term, Value]] = {}
    solved = points = 0
    for point in _points(before, after, assumed):
        was, now = holds(before, point), holds(after, point)
        if was is None or now is None or not holds(assumed, point):
            continue
        points, solved = points + 1, solved + was
        if was and not now and not _rounded_solution(before, after, point):
            changes.setdefault("lost", point)
        if now and not was and not may_gain and not _rounded_solution(after, before, point):
            changes.setdefault("gained", point)
    if changes:
        return _refutation(changes)
    if not points or not (solved or len(unknowns(before)) <= 1):
        return Verdict(Status.UNCHECKED, reason="no solution was found at which to compare them")
    return Verdict(Status.AGREES, reason=f"the same solutions at {points} test points")


def _rounded_solution(rounded: Term, other: Term, point: dict[Term, Value]) -> bool:
    """Does a solution of `other` round to one of the decimals that make `rounded` hold here?"""
    decimals = [node for node in rounded.walk() if is_approximate(node) and holds(node, point)]
    nearby = (point | {n: r} for n in point for r in _meetings(other, n, point))
    return bool(decimals) and any(holds(apply("and", other, *decimals), p) for p in nearby)


def _refutation(changes: dict[str, dict[Term, Value]]) -> Verdict:
    kind, point = next(iter(sorted(changes.items(), reverse=True)))
    truths = ("true", "false") if kind == "lost" else ("false", "true")
    shown = {latex(name): show(value) for name, value in point.items()}
    example = Counterexample(shown, *truths, compared=("the line before", "this line"))
    if len(changes) == 2:
        reason = "solutions were lost and others gained"
    elif kind == "lost":
        reason = "solutions were lost, as by taking one root or dividing by what can be zero"
    else:
        reason = "solutions were gained, as by squaring or multiplying by what can be zero"
    return Verdict(Status.REFUTED, "solution sets", reason, example)


def _points(before: Term, after: Term, assumed: Term) -> Iterator[dict[Term, Value]]:
    everything = apply("and", before, after, assumed)
    names, random = unknowns(everything), Random(0)
    for statement in (before, after):
        yield from _common_solutions(statement, names)
    for _ in range(_LINES if len(names) > 1 else 1):
        base = _ordinary(names, assumed, random)
        yield base
        for name in unknowns(before, after):
            marks = sorted(_meetings(everything, name, base), key=float) or [exact(0)]
            between = [(a + b) / 2 for a, b in pairwise(marks) if float(b - a) > 1e-30]
            whole = [exact(int(float(m) // 1) + step) for m in marks for step in (0, 1)]
            beyond = [end for far in _FAR for end in (whole[0] - far, whole[-1] + far)]
            # With several unknowns, the edge of a domain is a degenerate case and no fault.
            edges = _meetings(apply("and", *domain(everything)), name, base) if names[1:] else []
            for value in (*marks, *whole, *between, *beyond):
                if not any(ball(value).overlaps(ball(edge)) for edge in edges):
                    yield base | {name: value}


def _common_solutions(statement: Term, names: list[Term]) -> Iterator[dict[Term, Value]]:
    """The solutions of simultaneous equations, which no line drawn at random meets."""
    for case in alternatives(statement):
        equations = [relation for relation in case if relation.op == "="]
        for found in (solutions(equations) or []) if len(equations) > 1 else []:
            point: dict[Term, Value] = {n: exact(_ORDINARY[i]) for i, n in enumerate(names)}
            with suppress(ChalkproofError):
                yield point | {n: Evaluator(Point(point)).value(v) for n, v in found.items()}


def _ordinary(names: list[Term], assumed: Term, random: Random) -> dict[Term, Value]:
    for _ in range(_DRAWS):
        point: dict[Term, Value] = {name: exact(random.choice(_ORDINARY)) for name in names}
        if len(set(point.values())) == len(names) and holds(assumed, point):
            break
    return point


def _meetings(condition: Term, name: Term, point: dict[Term, Value]) -> list[Real]:
    """The values of `name` at which two compared sides meet, or one stops being defined."""
    nodes = (
        part for c in (condition, *domain(condition)) for node in c.walk() for part in bounds(node)
    )
    found: list[Real] = []
    for node in dict.fromkeys(nodes):
        if isinstance(node, Apply) and node.op in (*MIRRORED, "approx") and occurs(name, node):
            found += _roots(*node.args, name, point)
        elif isinstance(node, Apply) and node.op in ("open", "closed", "left_open", "right_open"):
            found += [value for end in node.args if (value := _real(end, point)) is not None]
    return found


def _roots(left: Term, right: Term, name: Term, point: dict[Term, Value]) -> list[Real]:
    if (values := candidates(left, right, name)) is not None:
        found = [_real(value, point) for value in values]
    else:
        found = [
            root(lambda t: _real(left - right, point | {name: t}), Region(), Random(seed))
            for seed in range(_LINES)
        ]
    return [value for value in found if value is not None]


def _real(term: Term, point: dict[Term, Value]) -> Real | None:
    try:
        value = Evaluator(Point(point)).value(term)
    except ChalkproofError:
        return None
    return value if isinstance(value, Real) and ball(value).is_finite() else None
