"""The points at which two equations or inequalities could differ, and their truth there.

Along any line, truth changes only where two sides meet or one stops being defined. So these are
those places, and others between and beyond them, with the other unknowns at sample values.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from random import Random

from symbolic.normal import Facts
from symbolic.numeric import (
    Evaluator,
    Point,
    Real,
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
from symbolic.numeric.sampling import Region, Style, points
from symbolic.numeric.sampling.roots import root
from symbolic.proof.isolation import candidates
from symbolic.solve.branches import Equation
from symbolic.solve.consequence import alternatives
from symbolic.solve.elimination import Solver
from symbolic.terms import ChalkproofError, Scope, Term, apply, occurs, op_of, unknowns
from symbolic.terms.domains import bounds, domain
from symbolic.terms.operations import MIRRORED

Values = dict[Term, Value]

_STYLES = (Style.SMALL, Style.PLAIN, *[Style.MIXED] * 4)  # one line for each
_WORK = 100_000
_SOLVING = 30  # evaluations that solving for one unknown is counted as
_SCANS = 6  # for a root, where the unknown cannot be isolated
_LARGEST = 1e300  # test points are put in order as floats
_FAR = (1, 2, 10, 1000)


class Tester:
    """Use it inside `precision`. Its methods raise TooMuchWork once `work` is spent."""

    def __init__(self) -> None:
        self.work = Work(_WORK)

    def between(self, before: Term, after: Term, assumed: Sequence[Term]) -> Iterator[Values]:
        """Points that meet what is assumed, and could tell the two statements apart."""
        known = apply("and", *assumed)
        return (p for p in self._unfiltered(before, after, known) if self.holds(known, p))

    def holds(self, condition: Term, point: Values) -> bool | None:
        """False where a side is undefined; None if we cannot tell."""
        if (op := op_of(condition)) in ("and", "or"):
            answers = [self.holds(part, point) for part in condition.args]
            decisive = op == "or"
            return decisive if decisive in answers else None if None in answers else not decisive
        try:
            truth = self._truth(condition, self._evaluator(point, condition))
        except Undefined:
            return False
        except Uncomputable:
            return None
        return None if truth is Truth.UNKNOWN else truth is Truth.TRUE

    def meetings(self, condition: Term, name: Term, point: Values) -> list[Real]:
        """The values of `name` at which two compared sides meet, or one stops being defined."""
        parts = (node for c in (condition, *domain(condition)) for node in c.walk())
        found: list[Real | None] = []
        for node in dict.fromkeys(bound for part in parts for bound in bounds(part)):
            if op_of(node) in MIRRORED and occurs(name, node):
                found += self._roots(node.args[0] - node.args[1], name, point)
            elif op_of(node) in ("open", "closed", "left_open", "right_open"):
                found += (self._real(end, point) for end in node.args)
        return [value for value in found if value is not None]

    def _unfiltered(self, before: Term, after: Term, assumed: Term) -> Iterator[Values]:
        everything = apply("and", before, after, assumed)
        names = unknowns(everything)
        samples = points(names, Scope(assumed.args), len(_STYLES), _STYLES) if names[1:] else ()
        bases = [{name: sample.value(name) for name in names} for sample in samples]
        bases = bases or [dict.fromkeys(names, exact(2))]
        for statement in (before, after):
            yield from self._common_solutions(statement, bases[0])
        for base in bases:
            yield base
            for name in unknowns(before, after):
                yield from self._along(name, everything, base)

    def _along(self, name: Term, condition: Term, base: Values) -> Iterator[Values]:
        marks = sorted(self.meetings(condition, name, base), key=float) or [exact(0)]
        between = [(a + b) / 2 for a, b in pairwise(marks) if float(b - a) > 1e-30]
        whole = [exact(int(float(m) // 1) + step) for m in marks for step in (0, 1)]
        beyond = [end for far in _FAR for end in (whole[0] - far, whole[-1] + far)]
        # With several unknowns, the edge of a domain is a degenerate case and no fault.
        defined = apply("and", *domain(condition))
        edges = self.meetings(defined, name, base) if len(base) > 1 else []
        for value in (*marks, *whole, *between, *beyond):
            if not any(ball(value).overlaps(ball(edge)) for edge in edges):
                yield base | {name: value}

    def _common_solutions(self, statement: Term, base: Values) -> Iterator[Values]:
        """The solutions of simultaneous equations, which no line drawn at random meets."""
        for case in alternatives(statement):
            system = [Equation(part.args[0] - part.args[1]) for part in case if part.op == "="]
            solver = Solver(Facts(Scope()), case, may_guess=False)
            for branch in solver.solve(system, unknowns(*case), ()) if system[1:] else ():
                with suppress(ChalkproofError):
                    values = branch.values.items()
                    yield base | {x: self._evaluator(base, v).value(v) for x, v in values}

    def _truth(self, condition: Term, evaluator: Evaluator) -> Truth:
        if (op := op_of(condition)) not in MIRRORED:
            return evaluator.truth(condition)
        sides = [*map(evaluator.value, condition.args)]
        truth = compare(op, *sides)
        # Sharp balls that still overlap at this precision hold the same number.
        if truth is Truth.UNKNOWN and all(_is_sharp(s) for s in sides if isinstance(s, Real)):
            return Truth.TRUE if op in ("=", "<=", ">=") else Truth.FALSE
        return truth

    def _roots(self, zero: Term, name: Term, point: Values) -> list[Real | None]:
        self.work.spend(_SOLVING * cost(zero))
        if (values := _candidates(zero, name)) is not None:
            return [self._real(value, point) for value in values]
        return [
            root(lambda t: self._real(zero, point | {name: t}), Region(), Random(seed))
            for seed in range(_SCANS)
        ]

    def _real(self, term: Term, point: Values) -> Real | None:
        try:
            value = self._evaluator(point, term).value(term)
        except ChalkproofError:
            return None
        if isinstance(value, Real) and _is_sharp(value) and abs(ball(value)) < _LARGEST:
            return value
        return None

    def _evaluator(self, point: Values, term: Term) -> Evaluator:
        """An evaluator, once `work` has paid for evaluating `term`."""
        self.work.spend(cost(term))
        return Evaluator(Point(point), work=self.work)


@lru_cache(maxsize=256)  # each line of a working is met along several lines, and as the line before
def _candidates(zero: Term, name: Term) -> list[Term] | None:
    return candidates(zero, name, Facts(Scope(), zero))


def _is_sharp(value: Real) -> bool:
    """Is it finite and known to a few digits, as the sine of a vast number is not?"""
    return ball(value).is_finite() and ball(value).rad() < (1 + abs(ball(value).mid())) / 10**6
