"""Following equations or inequalities as they are solved.

Each line should have the solutions of the one before. One that does not is wrong only if no
ordinary purpose explains it, and the lines after it show what its purpose was.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from operator import eq

from symbolic.notes.repair import repair
from symbolic.proof import Effort, Status, Verdict
from symbolic.solve import Change, Comparison, SolutionSet
from symbolic.teach.marking.expressions import NOT_GIVEN, judged, puts_in_numbers
from symbolic.teach.marking.results import Judgement, is_right
from symbolic.terms import (
    Claim,
    Scope,
    Term,
    apply,
    bottom_up,
    equation,
    free_symbols,
    has,
    is_name,
    op_of,
    operands,
    rational,
    unknowns,
    walk,
)
from symbolic.terms.domains import domain
from symbolic.terms.operations import MIRRORED, ORDERS

_REMEMBERED = 6  # earlier statements, besides the first
_ONE_CASE = Verdict(Status.AGREES, reason="it is one of the cases")
_NEW_LETTER = Verdict(Status.UNCHECKED, reason="it brings in a letter that is not defined")


class Exercise:
    """What has been stated so far. Its terms hold no defined names."""

    def __init__(self, statement: Term) -> None:
        self.statement = self.posed = statement  # the next line is judged from `statement`
        self.earlier: list[Term] = []  # other statements that a line may go back to
        self.whole: Term | None = None  # a statement that is being taken case by case
        self.noted: list[Term] = []  # restrictions that the student has pointed out
        self.scope = Scope()

    def step(self, line: Term, later: Sequence[Term], scope: Scope, is_aside: bool) -> Judgement:
        """An aside, like one consequence of a system, need only follow, and is not built on."""
        self.scope, before = scope.assuming(*self.noted), self.statement
        if not set(unknowns(line)) <= set(unknowns(before)):
            if self._takes_as_given(line, later):
                return Judgement(None)
            self._advance(line)
            return Judgement(_NEW_LETTER)
        is_aside = is_aside or _equations(line) < _equations(before)
        solutions = SolutionSet(before, self.scope, Effort.SEARCH)
        change, verdict = _compared(solutions, line, Change.GAINED if is_aside else None)
        if verdict.status != Status.REFUTED:
            if not is_aside:
                self._advance(line)
            return Judgement(verdict)
        if self._takes_as_given(line, later):
            return Judgement(None)
        if (remark := self._as_remark(line, later)) is not None:
            return Judgement(remark)
        excuse = self._as_other_step(line, later)
        self._advance(line)
        if excuse is not None:
            return Judgement(excuse)
        if _equations(before) > 1:  # the wrong line may now be put into any equation of the system
            self.earlier += [apply("and", line, other) for other in operands(before, "and")]
        return Judgement(verdict, self._slip(line, solutions, change))

    def _advance(self, line: Term) -> None:
        self.earlier.append(self.statement)
        self.statement = bottom_up(line, _as_concluded)

    def _keeps(self, before: Term, line: Term, allow: Change | None = None) -> bool:
        return (
            _compared(SolutionSet(before, self.scope, Effort.SEARCH), line, allow).change
            is Change.SAME
        )

    def _takes_as_given(self, line: Term, later: Sequence[Term]) -> bool:
        """It is one more equation if a later line solves for a letter, as neither could alone."""
        both = (self.statement, line)
        is_in_place = self.statement is self.posed or is_value(line)
        is_open = _equations(self.statement) < len(unknowns(*both))
        if not (is_in_place and is_open and all(has(["="], part) for part in both)):
            return False
        uses = (
            other
            for other in later
            if _equations(other) > 1 or all({*unknowns(p)} - {*unknowns(other)} for p in both)
        )
        if not (use := next(uses, None)) or any(self._keeps(p, use, Change.GAINED) for p in both):
            return False
        self.statement = self.posed = apply("and", *both)
        return True

    def _as_remark(self, line: Term, later: Sequence[Term]) -> Verdict | None:
        """A check, a quoted formula, critical values or a restriction: the statement stands."""
        if self._is_true_alone(line):
            return Verdict(Status.AGREES, reason="it is true by itself")
        if not all(map(_is_equation, later)) and self._are_critical_values(line):
            return Verdict(Status.AGREES, reason="these are critical values")
        if later and not _is_equation(line):
            grounds = [self.statement] if _is_equation(self.statement) else domain(self.statement)
            if grounds and self._keeps(apply("and", *grounds), line, Change.GAINED):
                self.noted.append(line)
                return Verdict(Status.AGREES, reason="every solution meets this restriction")
        return None

    def _is_true_alone(self, line: Term) -> bool:
        is_formula = op_of(line) == "=" and line.args[0] != line.args[1]
        links = (self._claim(part) for part in operands(line, "and"))
        return (is_formula or not unknowns(line)) and all(c and is_right(judged(c)) for c in links)

    def _are_critical_values(self, line: Term) -> bool:
        before = self.statement
        if _is_equation(before) or not _is_equation(line):
            return False
        edges = (node for node in walk(before, *domain(before)) if op_of(node) in MIRRORED)
        return self._keeps(apply("or", *(equation(*e.args) for e in edges)), line, Change.LOST)

    def _as_other_step(self, line: Term, later: Sequence[Term]) -> Verdict | None:
        """A step from further back, one of several cases, or numbers put into a formula."""
        for other in dict.fromkeys([self.posed, *self.earlier[-_REMEMBERED:]]):
            is_fewer = _equations(line) < _equations(other)
            if self._keeps(other, line, Change.GAINED if is_fewer else None):
                return Verdict(Status.AGREES, reason="it follows from an earlier line")
        if self.whole and self._keeps(self.whole, line, Change.LOST):
            return _ONE_CASE
        if self._keeps(self.statement, line, Change.LOST):
            self.whole = self.statement
            if self._has_other_cases(line, later):
                return _ONE_CASE
            if is_value(line) and _has_fractional_bound(self.statement):  # n > 28.4, so n = 29
                return Verdict(Status.UNCHECKED, reason="it picks one of the solutions")
        return NOT_GIVEN if unknowns(line) and puts_in_numbers(self.statement, line) else None

    def _has_other_cases(self, line: Term, later: Sequence[Term]) -> bool:
        """Do later lines take up the solutions that it leaves out, or list one like it?"""
        whole = self.statement
        parts = [
            m for m in later if self._keeps(whole, m, Change.LOST) and not self._keeps(whole, m)
        ]
        is_listed = any(
            op_of(other) == op_of(line) == "="
            and any(map(eq, line.args, other.args))
            and not (other in parts or self._keeps(line, other, Change.GAINED))
            for other in later[:1]
        )
        return is_listed or self._keeps(whole, apply("or", line, *parts))

    def _claim(self, line: Term) -> Claim | None:
        if op_of(line) not in (*MIRRORED, "approx"):
            return None
        return Claim(line.args[0], op_of(line), line.args[1], self.scope)

    def _slip(self, line: Term, solutions: SolutionSet, change: Change) -> str:
        """An equation that only gains solutions is a fault of method, which no edit explains."""
        claim = self._claim(line)
        if not claim or not (
            change is Change.LOST or (solutions.is_inhabited and has(ORDERS, line))
        ):
            return ""
        found = repair(claim, lambda edit: solutions.is_kept_by(edit.claim.condition))
        return found.description if found else ""


def _compared(solutions: SolutionSet, line: Term, allow: Change | None) -> Comparison:
    """A step with arrays, functions or moments is often a mere consequence, and meant as one."""
    return solutions.compare(line, allow or (None if solutions.is_scalar(line) else Change.GAINED))


def is_value(line: Term) -> bool:
    """Is it like x = 3?"""
    return op_of(line) == "=" and is_name(line.args[0]) and not free_symbols(line.args[1])


def _has_fractional_bound(statement: Term) -> bool:
    bound = rational(statement.args[1]) if op_of(statement) in ORDERS else Fraction(0)
    return bound is None or bound.denominator > 1


def _as_concluded(condition: Term) -> Term:
    """From x = log 5 = 1.61, the student goes on with the last number."""
    links = operands(condition, "and")
    is_chain = len(links) > 1 and all(a.args[-1] is b.args[0] for a, b in pairwise(links))
    if is_chain and all(map(_is_equation, links)) and not free_symbols(*links[1:]):
        return apply("=", links[0].args[0], links[-1].args[1])
    return condition


def _is_equation(line: Term) -> bool:
    return has(["=", "approx", "set"], line)


def _equations(condition: Term) -> int:
    """How many separate equations it asserts; a = b = c counts as one."""
    parts = [part for part in operands(condition, "and") if op_of(part) == "="]
    return max(len(parts) - sum(a.args[1] is b.args[0] for a, b in pairwise(parts)), 1)
