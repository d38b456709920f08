"""The numerical check of a computed value: one point for each sign and ordering of the parameters.

Parameters are ordered against each other, against 0 and ±1, and against the numbers in the
assumptions, so the smallest and boundary values are among the points.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise, product

from symbolic.numeric import (
    Evaluator,
    Point,
    Truth,
    Uncomputable,
    Undefined,
    Work,
    agreement,
    compare,
    exact,
    precision,
)
from symbolic.numeric.sampling import points
from symbolic.terms import ZERO, Claim, Term, apply, free_symbols, is_op, rational, substitute
from symbolic.terms.domains import bounds, domain

_BITS, _DIGITS, _WORK = 96, 7, 500_000
_MOST_NAMES, _MOST_POINTS = 4, 80
_BETWEEN = tuple(map(Fraction, ("2", "3", "2/5", "3/4", "7/3", "5")))


def agree(term: Term, value: Term, claim: Claim) -> bool:
    """Is `value` that of `term`, at every kind of point where the claim is made?

    >>> from symbolic.terms import Symbol, sqrt
    >>> x = Symbol("x")
    >>> claim = Claim(x, "=", x)
    >>> agree(sqrt(x**2), apply("abs", x), claim), agree(sqrt(x**2), x, claim)
    (True, False)
    """
    seen = False
    with precision(_BITS):
        kinds = _points(term, claim)
        # The work is dealt out point by point, so that a check that cannot finish stops early.
        work = Work(_WORK // 5)
        for point in kinds if len(kinds) <= _MOST_POINTS else ():
            work.left += _WORK // len(kinds)
            evaluator = Evaluator(point, work=work)
            try:
                expected = evaluator.value(term)
            except Undefined:
                continue
            except Uncomputable:
                return False
            try:
                found = evaluator.value(value)
            except (Undefined, Uncomputable):
                return False
            if compare("=", expected, found) is Truth.FALSE or agreement(expected, found) < _DIGITS:
                return False
            seen = True
    return seen


def _points(term: Term, claim: Claim) -> list[Point]:
    names = list(dict.fromkeys(_names(term)))
    if not names:
        return [Point()]
    if len(names) > _MOST_NAMES:
        return []
    stated = (part for fact in claim.scope.facts() for part in bounds(fact))
    every = [*stated, *domain(claim.left), *domain(claim.right)]
    conditions = [c for c in every if set() < set(_names(c)) <= set(names)]
    marks = {v for c in conditions for arg in c.args if (v := rational(arg)) is not None}
    marks |= {Fraction(k) for k in ((0,) if len(names) > 2 else (-1, 0, 1))}
    choices = [_choices(name, marks, conditions) for name in names]
    kinds: dict[object, Point] = {}
    for values in product(*choices):
        kind = tuple(_order(a, b) for a in values for b in (*values, *marks))
        if len(names) < 3:
            kind += tuple(_order(a, -b) for a in values for b in values)
        if kind not in kinds and _meets(dict(zip(names, values, strict=True)), conditions):
            kinds[kind] = _point(dict(zip(names, values, strict=True)))
    drawn = points([term, claim.left, claim.right], claim.scope, 3)
    return [*kinds.values(), *drawn]


def _names(term: Term) -> Iterator[Term]:
    """The free symbols, and entries such as x_1."""
    entries = [node for node in term.walk() if is_op(node, "index")]
    free = free_symbols(term)
    yield from (entry for entry in entries if entry.args[0] in free)
    plain = substitute(term, dict.fromkeys(entries, ZERO))
    yield from free_symbols(plain)


def _choices(name: Term, marks: set[Fraction], conditions: list[Term]) -> list[Fraction]:
    own = [condition for condition in conditions if set(_names(condition)) == {name}]
    near = [mark + side * step for mark in sorted(marks) for step in _BETWEEN for side in (1, -1)]
    middles = [(a + b) / 2 for a, b in pairwise(sorted(marks))]
    values = dict.fromkeys([*sorted(marks), *sorted(near, key=abs), *middles])
    allowed = [value for value in values if _meets({name: value}, own)]
    by_kind: dict[object, list[Fraction]] = {}
    for value in allowed:
        by_kind.setdefault(tuple(_order(value, mark) for mark in marks), []).append(value)
    return [value for kind in by_kind.values() for value in kind[:_MOST_NAMES]]


def _order(a: Fraction, b: Fraction) -> int:
    return (a > b) - (a < b)


def _point(values: dict[Term, Fraction]) -> Point:
    return Point({name: exact(value) for name, value in values.items()})


def _meets(values: dict[Term, Fraction], conditions: list[Term]) -> bool:
    return Evaluator(_point(values)).truth(apply("and", *conditions)) is Truth.TRUE
