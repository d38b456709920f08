"""One evaluation of a claim at one point, and how to show it."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from flint import arb, fmpq

from symbolic.numeric import (
    Divergent,
    Evaluator,
    Imprecise,
    Real,
    Truth,
    Undefined,
    Value,
    Work,
    agreement,
    compare,
    precision,
    show,
)
from symbolic.numeric.matrices import add, flat
from symbolic.numeric.reals import ball, is_infinite
from symbolic.numeric.sampling import Cell, Sample, Sampler, Style
from symbolic.proof.verdict import Counterexample
from symbolic.terms import INFINITY, ChalkproofError, Symbol, Term, apply, free_symbols, replaced

BITS = 128

_ENOUGH_DIGITS = 8  # balls that share fewer are too wide to count as agreeing
_MOST_DIGITS = 50  # shown of a value
_MARGIN = 100  # an estimated error bar must be this much smaller than a gap that refutes


class Attempt(NamedTuple):
    """Everything that determines a point."""

    seed: int
    style: Style = Style.PLAIN
    pins: Mapping[Cell, Real | Term] | None = None
    wish: tuple[Term, Term] | None = None
    bits: int = 0  # by default, what suits the claim
    estimates: bool = False  # a very long sum is estimated, not refused


class Outcome(Enum):
    HOLDS = auto()
    TIED = auto()  # the sides are equal as far as can be seen
    FAILS = auto()
    UNDEFINED = auto()


class Trial(NamedTuple):
    attempt: Attempt
    sample: Sample
    outcome: Outcome
    left: Value | Undefined
    right: Value | Undefined
    certified: bool
    is_only: bool  # the sides have no unknowns, so every point is like this one
    digits: int = 0  # that a tie has

    @property
    def sides(self) -> tuple[Value | Undefined, Value | Undefined]:
        return self.left, self.right

    @property
    def errors(self) -> list[Undefined]:
        return [side for side in self.sides if isinstance(side, Undefined)]

    @property
    def is_moderate(self) -> bool:
        numbers = (x for x in self.sample.cells.values() if isinstance(x, Real))
        return all(map(is_moderate, numbers))

    @property
    def is_rational(self) -> bool:
        return not any(isinstance(value, arb) for value in self.sample.cells.values())

    @property
    def equation(self) -> Term | None:
        """What the point was found by solving."""
        wish = self.attempt.wish
        return apply("=", *wish) if wish and (*wish, {}) in self.sample.solved else None

    def counterexample(self) -> Counterexample:
        with precision(self.attempt.bits):
            self.sample.work = Work()
            point = {_written(name): _written(value) for name, value in self.sample.shown()}
            return Counterexample(point, *told_apart(self.left, self.right), self.certified)


def is_moderate(number: Real) -> bool:
    """Quadrature and extrapolation are at their safest where no parameter is huge or tiny."""
    return number == 0 or 1 / 1001 < abs(float(number)) < 1001


def run(sampler: Sampler, relation: str, attempt: Attempt, work: Work) -> Trial | None:
    """None if the attempt misses the assumptions. Raises Uncomputable if a side cannot be had."""
    with precision(attempt.bits):
        sample = sampler.draw(attempt.seed, attempt.style, work, attempt.pins, attempt.wish)
        if sample is None:
            return None
        evaluator = sample.evaluator()
        evaluator.in_limit = attempt.estimates
        with sample.reading() as used:
            left, right = _sides(sample, evaluator, relation)
        is_varied = used or sample.is_random or (relation == "in" and free_symbols(*sampler.terms))
        certified, is_only = evaluator.certified and sample.certified, not is_varied
        if isinstance(left, Undefined) or isinstance(right, Undefined):
            certified &= all(x.certified for x in (left, right) if isinstance(x, Undefined))
            return Trial(attempt, sample, Outcome.UNDEFINED, left, right, certified, is_only)
        if relation == "in":
            truth = evaluator.truth(apply("in", *sampler.terms))
        else:
            truth = compare(relation, left, right)
        if truth is Truth.TRUE:
            return Trial(attempt, sample, Outcome.HOLDS, left, right, certified, is_only)
        if truth is Truth.FALSE and (evaluator.certified or _is_clear(left, right)):
            return Trial(attempt, sample, Outcome.FAILS, left, right, certified, is_only)
        digits = agreement(left, right)
        if digits < _ENOUGH_DIGITS and not relation.startswith("succ"):
            raise Imprecise("the two sides could not be computed to enough digits")
        return Trial(attempt, sample, Outcome.TIED, left, right, certified, is_only, digits)


def _sides(sample: Sample, evaluator: Evaluator, relation: str) -> list[Value | Undefined]:
    terms = sample.layout.terms
    found: list[Value | Undefined] = []
    for term in terms[:1] if relation == "in" else terms:
        try:
            found.append(sample.recalled(term, evaluator))
        except Undefined as error:
            found.append(error)
    if relation != "in" and sum(isinstance(side, Undefined) for side in found) == 1:
        found = _with_infinity(found, terms, evaluator, relation)
    is_defined = not any(isinstance(side, Undefined) for side in found)
    if is_defined and evaluator.shapes.declared and any(map(evaluator.is_unsized, terms)):
        return [*evaluator.sized(terms)]
    return [found[0], found[-1]]


def _with_infinity(
    sides: list[Value | Undefined], terms: tuple[Term, ...], evaluator: Evaluator, relation: str
) -> list[Value | Undefined]:
    """The sides with infinity for a sum or integral that grows without bound, if they then fit."""
    values = []
    with suppress(ChalkproofError):
        for side, term in zip(sides, terms, strict=True):
            if isinstance(side, Divergent) and side.sign and side.binder:
                side = evaluator.value(replaced(term, {side.binder: side.sign * INFINITY}))
            if isinstance(side, Undefined):
                return sides
            values.append(side)
        if compare(relation, *values) is Truth.TRUE:
            return [*values]
    return sides


def _is_clear(left: Value, right: Value) -> bool:
    """Is the gap far beyond its estimated error? A product that dies away is exactly 0."""
    gaps = [*map(ball, flat(add(left, -right)))]
    is_wide = any(not gap.is_finite() or abs(gap) > _MARGIN * gap.rad() for gap in gaps)
    return left is right or is_wide or all(gap.is_zero() for gap in gaps)


def _written(value: Value | Term) -> str:
    if isinstance(value, Symbol):
        return value.name
    if isinstance(value, Term):
        from symbolic.notation import latex

        return latex(value)
    return str(value) if isinstance(value, fmpq) and value.height_bits() < 200 else show(value, 12)


def told_apart(left: Value | Undefined, right: Value | Undefined) -> tuple[str, str]:
    """Two values, to enough digits to differ.

    >>> told_apart(fmpq(10**8 + 1, 10**8), fmpq(1))
    ('1.00000001', '1')
    """
    if isinstance(left, Undefined) or isinstance(right, Undefined):
        a, b = ("undefined" if isinstance(x, Undefined) else show(x) for x in (left, right))
        return a, b
    is_endless = any(is_infinite(x) for side in (left, right) for x in flat(side))
    if is_endless or compare("=", left, right) is not Truth.FALSE:
        return show(left), show(right)
    digits = max(6, agreement(left, right) + 3)
    if digits <= _MOST_DIGITS:
        return show(left, digits), show(right, digits)
    gap = show(add(left, -right), 3)
    return f"{show(right)} {'- ' + gap[1:] if gap[0] == '-' else '+ ' + gap}", show(right)
