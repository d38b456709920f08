"""The points at which two equations or inequalities could differ, and their truth there.

Along any line, truth changes only where two sides meet or one stops being defined. So these are
those places, and others between and beyond them, with the other unknowns at ordinary values.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import cycle, pairwise
from random import Random

from symbolic.numeric import (
    Evaluator,
    Point,
    Truth,
    Uncomputable,
    Undefined,
    Value,
    Work,
    ball,
    compare,
    exact,
)
from symbolic.numeric.effort import cost
from symbolic.numeric.matrices import real
from symbolic.numeric.reals import Real
from symbolic.numeric.sampling import Region
from symbolic.numeric.sampling.roots import root
from symbolic.proof.isolation import candidates
from symbolic.proof.solutions import alternatives, solutions
from symbolic.terms import Bind, ChalkproofError, Term, apply, is_name, occurs, op_of
from symbolic.terms.domains import bounds, domain
from symbolic.terms.operations import MIRRORED

Values = dict[Term, Value]

_LINES, _DRAWS = 6, 200
_SOLVING = 30  # evaluations that solving for one unknown is counted as
_ORDINARY = [Fraction(n, d) for d in (1, 1, 7, 11) for n in (2, 3, 5, 13, 17, 4, 6, -3, -5, -19)]
_LARGEST = 1e300  # test points are put in order as floats
_FAR = (1, 2, 10, 1000)


def unknowns(*terms: Term) -> list[Term]:
    found = (n for term in terms for n in _names(term))
    return list(dict.fromkeys(found))


def _names(term: Term) -> Iterator[Term]:
    if is_name(term):
        yield term
    for arg in () if is_name(term) else term.args:
        yield from (n for n in _names(arg) if not (isinstance(term, Bind) and n == term.variable))


def holds(condition: Term, point: Values, work: Work) -> bool | None:
    """False where a side is undefined; None if we cannot tell. Call it inside `precision`."""
    if (op := op_of(condition)) in ("and", "or"):
        answers = [holds(part, point, work) for part in condition.args]
        decisive = op == "or"
        return decisive if decisive in answers else None if None in answers else not decisive
    try:
        evaluator = _evaluator(point, condition, work)
        if op not in MIRRORED:
            truth = evaluator.truth(condition)
            return None if truth is Truth.UNKNOWN else truth is Truth.TRUE
        sides = [*map(evaluator.value, condition.args)]
        if (truth := compare(op, *sides)) is not Truth.UNKNOWN:
            return truth is Truth.TRUE
    except Undefined:
        return False
    except Uncomputable:
        return None
    # Sharp balls that still overlap at this precision hold the same number.
    is_sharp = all(_is_sharp(side) for side in sides if isinstance(side, Real))
    return op in ("=", "<=", ">=") if is_sharp else None


def telling_points(before: Term, after: Term, assumed: Term, work: Work) -> Iterator[Values]:
    everything = apply("and", before, after, assumed)
    names, random = unknowns(everything), Random(0)
    defined = apply("and", *domain(everything))
    for statement in (before, after):
        yield from _common_solutions(statement, names, work)
    for _ in range(_LINES if len(names) > 1 else 1):
        base = _ordinary(names, assumed, random, work)
        yield base
        for name in unknowns(before, after):
            marks = sorted(meetings(everything, name, base, work), key=float) or [exact(0)]
            between = [(a + b) / 2 for a, b in pairwise(marks) if float(b - a) > 1e-30]
            whole = [exact(int(float(m) // 1) + step) for m in marks for step in (0, 1)]
            beyond = [end for far in _FAR for end in (whole[0] - far, whole[-1] + far)]
            # With several unknowns, the edge of a domain is a degenerate case and no fault.
            edges = meetings(defined, name, base, work) if names[1:] else []
            for value in (*marks, *whole, *between, *beyond):
                if not any(ball(value).overlaps(ball(edge)) for edge in edges):
                    yield base | {name: value}


def _common_solutions(statement: Term, names: list[Term], work: Work) -> Iterator[Values]:
    """The solutions of simultaneous equations, which no line drawn at random meets."""
    for case in alternatives(statement):
        equations = [relation for relation in case if relation.op == "="]
        for found in (solutions(equations) or []) if len(equations) > 1 else []:
            point: Values = dict(zip(names, map(exact, cycle(_ORDINARY)), strict=False))
            with suppress(ChalkproofError):
                yield point | {n: _evaluator(point, v, work).value(v) for n, v in found.items()}


def _ordinary(names: list[Term], assumed: Term, random: Random, work: Work) -> Values:
    for _ in range(_DRAWS):
        point: Values = {name: exact(random.choice(_ORDINARY)) for name in names}
        if len(set(point.values())) == len(names) and holds(assumed, point, work):
            break
    return point


def meetings(condition: Term, name: Term, point: Values, work: Work) -> list[Real]:
    """The values of `name` at which two compared sides meet, or one stops being defined."""
    nodes = (
        part for c in (condition, *domain(condition)) for node in c.walk() for part in bounds(node)
    )
    found: list[Real] = []
    for node in dict.fromkeys(nodes):
        if op_of(node) in MIRRORED and occurs(name, node):
            found += _roots(node.args[0], node.args[1], name, point, work)
        elif op_of(node) in ("open", "closed", "left_open", "right_open"):
            found += [value for end in node.args if (value := _real(end, point, work)) is not None]
    return found


def _roots(left: Term, right: Term, name: Term, point: Values, work: Work) -> list[Real]:
    work.spend(_SOLVING * cost(left - right))
    if (values := candidates(left, right, name)) is not None:
        found = [_real(value, point, work) for value in values]
    else:
        found = [
            root(lambda t: _real(left - right, point | {name: t}, work), Region(), Random(seed))
            for seed in range(_LINES)
        ]
    return [value for value in found if value is not None]


def _real(term: Term, point: Values, work: Work) -> Real | None:
    try:
        value = _evaluator(point, term, work).value(term)
    except ChalkproofError:
        return None
    is_usable = isinstance(value, Real) and _is_sharp(value) and abs(ball(value)) < _LARGEST
    return real(value) if is_usable else None


def _evaluator(point: Values, term: Term, work: Work) -> Evaluator:
    """An evaluator, once `work` has paid for evaluating `term`."""
    work.spend(cost(term))
    return Evaluator(Point(point), work=work)


def _is_sharp(value: Real) -> bool:
    """Is it finite and known to a few digits, as the sine of a vast number is not?"""
    return ball(value).is_finite() and ball(value).rad() < (1 + abs(ball(value).mid())) / 10**6
