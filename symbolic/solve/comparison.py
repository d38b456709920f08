"""Do two equations or inequalities have the same real solutions?

As with any claim there is a proof and a search: each is solved and put into the other, and the two
are compared at test points. A glance only solves, and a search of plain numbers only tests.
"""

from contextlib import suppress
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from symbolic.normal import Facts
from symbolic.notation import latex
from symbolic.numeric import TooMuchWork, precision, show
from symbolic.proof import Counterexample, Effort, Status, Verdict, decide, holds
from symbolic.proof.verdict import weakest
from symbolic.solve.consequence import Decider, alternatives, follows
from symbolic.solve.points import Tester, Values
from symbolic.terms import (
    Claim,
    Scope,
    Shapes,
    Term,
    apply,
    equation,
    free_symbols,
    has,
    has_binder,
    number,
    op_of,
    unknowns,
)
from symbolic.terms.domains import domain
from symbolic.terms.operations import CHANCE, MIRRORED, ORDERS
from symbolic.terms.rounding import within_rounding

_BITS = 192


class Change(StrEnum):
    """What became of the solutions. If some were lost and others gained, it is LOST."""

    SAME = "same"
    LOST = "lost"
    GAINED = "gained"
    UNKNOWN = "unknown"


class Comparison(NamedTuple):
    change: Change
    verdict: Verdict  # that there is no change


class SolutionSet:
    """The solutions of one statement, to be compared with others on one budget of work.

    >>> from symbolic.notation import parse
    >>> roots = SolutionSet(parse("x^2 = 2x"), Scope())
    >>> [roots.compare(parse(x)).change.value for x in ("x (x - 2) = 0", "x = 2", "x^3 = 4x")]
    ['same', 'lost', 'gained']
    """

    def __init__(
        self,
        statement: Term,
        scope: Scope,
        effort: Effort = Effort.RULES,
        decider: Decider = decide,
    ) -> None:
        self.statement, self.effort, self.decider = scope.unfold(statement), effort, decider
        self.scope, self._unfold = Scope(tuple(map(scope.unfold, scope.assumptions))), scope.unfold
        self.is_inhabited = False  # a solution was found
        self._points = Tester()
        self._witnesses: list[tuple[Values, bool]] = []  # where another differed, and our truth

    def compare(self, other: Term, allow: Change | None = None) -> Comparison:
        """How the solutions of `other` differ from these, apart from a change that we `allow`."""
        other = self._unfold(other)
        if (verdict := self._as_rescaled(other)) is not None:
            return Comparison(Change.SAME, verdict)
        if self.effort is Effort.GLANCE or not self.is_scalar(other):
            return self._by_solving(other, allow)
        if self.effort is Effort.SEARCH:
            return self._at_points(other, allow)
        solved = self._by_solving(other, allow)
        # Solving passes over a solution at which the other statement is undefined.
        may_be_undefined = len(unknowns(other)) == 1 and not has_binder(other)
        if solved.change is Change.SAME and not may_be_undefined:
            return solved
        tested = self._at_points(other, allow)
        is_proved = solved.verdict.status is Status.PROVED and tested.change is Change.SAME
        return solved if is_proved or tested.change is Change.UNKNOWN else tested

    def is_kept_by(self, other: Term) -> bool:
        """Has `other` these solutions? Quick for the many edits that fail where a line did."""
        cases, points = _in_cases(other), self._points
        with precision(_BITS), suppress(TooMuchWork):
            if any(points.holds(cases, at) is (not was) for at, was in self._witnesses):
                return False
            # Without witnesses, agreement may be only where the edit leaves anything defined.
            enough = Status.AGREES if self._witnesses else Status.PROVED
            is_affordable = points.work.left >= 0
            return is_affordable and self.compare(other).verdict.status in (enough, Status.PROVED)
        return False

    def is_scalar(self, other: Term) -> bool:
        """Are both about plain numbers, with no array, family, unknown function or chance?"""
        return _is_scalar(self.statement, other) and not Shapes(self.scope).declared

    def _as_rescaled(self, other: Term) -> Verdict | None:
        """The verdict that one is the other rearranged and times a constant, if it is so."""
        ours = self.statement
        if op_of(ours) not in MIRRORED or op_of(other) not in MIRRORED:
            return None
        before, after = (each.args[0] - each.args[1] for each in (ours, other))
        scales, facts = [Fraction(1), Fraction(-1)], Facts(self.scope)
        if self.effort > Effort.GLANCE and self.is_scalar(other):
            needs = {*domain(ours)} ^ {*domain(other)}
            ratio = facts.value(after / before)
            scales = [ratio] if ratio and all(map(facts.follows, needs)) else []
        for scale in scales:
            if op_of(other) == (op_of(ours) if scale > 0 else MIRRORED[op_of(ours)]):
                claim = Claim(after, "=", number(scale) * before, self.scope)
                if holds(verdict := self.decider(claim, self._effort_to_prove)):
                    return verdict._replace(method="the same relation, rearranged")
        return None

    @property
    def _effort_to_prove(self) -> Effort:
        return Effort.RULES if self.effort is Effort.SEARCH else self.effort

    def _by_solving(self, other: Term, allow: Change | None) -> Comparison:
        ways = {Change.LOST: (self.statement, other), Change.GAINED: (other, self.statement)}
        verdicts = []
        for change, (premise, conclusion) in ways.items():
            if change is allow:
                continue
            verdict = follows(
                [premise], conclusion, self.scope, self._effort_to_prove, self.decider
            )
            if verdict.status is Status.REFUTED:
                return Comparison(change, verdict)
            verdicts.append(verdict)
        verdict = weakest(verdicts)
        return Comparison(Change.SAME if holds(verdict) else Change.UNKNOWN, verdict)

    def _at_points(self, other: Term, allow: Change | None) -> Comparison:
        before, after, points = _in_cases(self.statement), _in_cases(other), self._points
        names = set(unknowns(before, after))
        assumed = [a for a in self.scope.assumptions if names & {*unknowns(a)} and _is_scalar(a)]
        changes: dict[Change, Values] = {}
        tested = untested = 0
        with precision(_BITS), suppress(TooMuchWork):
            for point in points.between(before, after, assumed):
                was, now = points.holds(before, point), points.holds(after, point)
                if was is None or now is None:
                    untested += 1
                    continue
                tested += 1
                self.is_inhabited |= was
                change = Change.LOST if was else Change.GAINED
                is_news = was != now and change not in (allow, *changes)
                if is_news and not self._is_rounding(other, point):
                    changes[change] = point
                    self._witnesses.append((point, was))
                if {allow, *changes} >= {Change.LOST, Change.GAINED}:
                    break
        if changes:
            return _refutation(changes)
        return self._without_change(tested, untested)

    def _without_change(self, tested: int, untested: int) -> Comparison:
        if untested > tested or self._points.work.left < 0:
            reason = "the lines are too hard to evaluate"
        elif not tested or not (self.is_inhabited or len(unknowns(self.statement)) <= 1):
            reason = "no solution was found at which to compare them"
        else:
            reason = f"the same solutions at {tested} test points"
            return Comparison(Change.SAME, Verdict(Status.AGREES, reason=reason))
        return Comparison(Change.UNKNOWN, Verdict(Status.UNCHECKED, reason=reason))

    def _is_rounding(self, other: Term, point: Values) -> bool:
        """Do two sides in `other` nearly meet both here and where our statement has an edge?"""
        before, points = _in_cases(self.statement), self._points
        # An equation's edges must be solutions, which the roots of its denominators are not.
        wanted = [] if has(ORDERS, before) else [before]
        for relation in (r for case in alternatives(other) for r in case if r.op != "in"):
            claim = Claim(relation.args[0], relation.op, relation.args[-1])
            close = within_rounding(claim, self.statement)
            if close and points.holds(close.condition, point):
                ends = (point | {x: v} for x in point for v in points.meetings(before, x, point))
                if any(points.holds(apply("and", close.condition, *wanted), end) for end in ends):
                    return True
        return points.work.left < 0


def _in_cases(condition: Term) -> Term:
    """With no ± or set of values left, and ≈ read as =."""
    cases = (
        (equation(*part.args) if part.op == "approx" else part for part in case)
        for case in alternatives(condition)
    )
    return apply("or", *(apply("and", *case) for case in cases))


def _is_scalar(*terms: Term) -> bool:
    entries = (node for term in terms for node in term.walk() if op_of(node) == "index")
    has_family = any(free_symbols(*entry.args[1:]) for entry in entries)
    return not (has_family or has(["call", *CHANCE], *terms))


def _refutation(changes: dict[Change, Values]) -> Comparison:
    change = Change.LOST if Change.LOST in changes else Change.GAINED
    truths = ("true", "false") if change is Change.LOST else ("false", "true")
    shown = {latex(name): show(value) for name, value in changes[change].items()}
    example = Counterexample(shown, *truths, compared=("the line before", "this line"))
    if len(changes) == 2:
        reason = "solutions were lost and others gained"
    elif change is Change.LOST:
        reason = "solutions were lost, as by taking one root or dividing by what can be zero"
    else:
        reason = "solutions were gained, as by squaring or multiplying by what can be zero"
    return Comparison(change, Verdict(Status.REFUTED, "solution sets", reason, example))
