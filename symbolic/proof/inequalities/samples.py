"""Sample points, which steer the search away from false goals. No proof rests on them."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from random import Random

from symbolic.normal import Facts
from symbolic.numeric import Evaluator, Point, Real, Truth, Work, exact, precision
from symbolic.proof.inequalities.variables import in_variables
from symbolic.terms import (
    INFINITY,
    Bind,
    ChalkproofError,
    Symbol,
    Term,
    apply,
    free_symbols,
    has,
    has_binder,
    is_member,
    is_op,
    walk,
)

_DRAWS = 150
_STEPS = tuple(Fraction(n, 42) for n in (1, 9, 22, 39, 59, 101, 293, 1013))
_WHOLE_STEPS = tuple(map(Fraction, (0, 1, 2, 3, 9)))


class Samples:
    def __init__(self) -> None:
        self.wanted = 0  # points for each goal; a longer search can afford more
        self._points: dict[object, tuple[list[Point], Iterator[Point]]] = {}

    def allow(self, term: Term, relation: str, facts: Facts) -> bool:
        """False if the term's relation to zero fails at some point that meets the facts."""
        if not all(map(_is_explicit, walk(term, *facts.conditions))):
            may_be_opened = any(_may_be_opened(node, facts) for node in term.walk())
            if may_be_opened or any(map(_ties_members, facts.conditions)):
                return True
            term, facts = in_variables(term, facts)
        names = free_symbols(term, *facts.conditions)
        key = tuple(facts.conditions), frozenset(names)
        points, more = self._points.setdefault(key, ([], _points(list(names), facts)))
        with precision(80):
            points += islice(more, self.wanted - len(points))
            return all(_truth(apply(relation, term, 0), x) is not Truth.FALSE for x in points)


def _is_explicit(node: Term) -> bool:
    """Has it a value that is quickly found, once the letters have theirs?"""
    if isinstance(node, Bind):
        return (
            node.op in ("sum", "product") and len(node.limits) == 2 and INFINITY not in node.limits
        )
    return not is_member(node)


def _may_be_opened(node: Term, facts: Facts) -> bool:
    """Some method looks inside it, and so knows more of it than of a plain variable."""
    match node:
        case Bind("integral", _, _, (low, high)):
            return facts.follows(apply("<=", low, high))
    return isinstance(node, Bind)


def _ties_members(condition: Term) -> bool:
    """In a way that plain variables would forget, and so fail where the members do not."""
    return (
        is_op(condition, "=", "or")
        and has(("index", "call"), condition)
        and not has_binder(condition)
    )


def _points(names: list[Symbol], facts: Facts) -> Iterator[Point]:
    """Small ones, and maybe few. Where a condition fails, only its names are drawn again."""
    choices, random = {name: _values(name, facts) for name in names}, Random(0)
    values: dict[Term, Real] = {}
    seen: set[tuple[Real, ...]] = set()
    loose = names
    for _ in range(_DRAWS):
        values.update({name: random.choice(choices[name]) for name in loose})
        point, loose = Point(dict(values)), names
        if (drawn := tuple(values.values())) in seen:
            continue
        seen.add(drawn)
        failed = next((c for c in facts.conditions if _truth(c, point) is not Truth.TRUE), None)
        if failed is None:
            yield point
        else:
            loose = list(free_symbols(failed))


def _values(name: Term, facts: Facts) -> list[Real]:
    low, high, _, _ = facts.span(name)
    steps = _WHOLE_STEPS if facts.integer(name) else _STEPS
    if not isinstance(low, float) and not isinstance(high, float) and steps is _STEPS:
        return [exact(low + (high - low) * step / (1 + step)) for step in steps]
    if not isinstance(low, float):
        return [exact(low + step) for step in steps]
    if not isinstance(high, float):
        return [exact(high - step) for step in steps]
    return [exact(side * step) for step in steps for side in (1, -1)]


def _truth(condition: Term, point: Point) -> Truth:
    with suppress(ChalkproofError):
        return Evaluator(point, work=Work(2000)).truth(condition)
    return Truth.UNKNOWN
