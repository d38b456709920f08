"""Following a working line by line. Each is judged from the student's own line before it."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from symbolic.derive.inputs import Formulas, read
from symbolic.notation import Context, other_contexts
from symbolic.notes.repair import Repair, repair
from symbolic.proof import Status, Verdict
from symbolic.proof.verdict import weakest
from symbolic.teach.marking.expressions import judged
from symbolic.teach.marking.lines import Move, context_of, is_label, moves, numbered_roots, tidied
from symbolic.teach.marking.points import unknowns
from symbolic.teach.marking.results import Mark, Marking
from symbolic.teach.marking.solution_sets import Comparison
from symbolic.terms import (
    Apply,
    Call,
    ChalkproofError,
    Claim,
    Definition,
    LimitError,
    Scope,
    Term,
    UnsatisfiableError,
    free_symbols,
    is_name,
    limits,
    occurs,
    operands,
    stem,
)
from symbolic.terms.errors import explained
from symbolic.terms.operations import MIRRORED

_HOLDS = (Status.PROVED, Status.AGREES)
_OTHER_READINGS = 6


def mark(lines: str | Iterable[str], *, assume: Formulas = (), let: Formulas = ()) -> Marking:
    r"""Mark a chain of expressions, or of equations or inequalities.

    >>> mark(["(x + 2)^2 - 4", "= x^2 + 2x", "= x (x + 2)"]).first_wrong
    1
    >>> mark(["x^2 = 3x", "x = 3"]).marks[1].verdict.counterexample.point
    {'x': '0'}
    >>> mark(["x^2 = 3x", r"\frac{"]).first_wrong is None
    True
    """
    if isinstance(lines, str):
        lines = [line for line in lines.splitlines() if line.strip()]
    return follow(list(lines), read([], assume, let)[1]).marking


def follow(lines: Sequence[str], scope: Scope, start: Term | None = None) -> "Working":
    """A line is wrong only if it is wrong however its notation is read."""
    if len(lines) > limits.WORKING_LINES:
        raise LimitError(f"a working has more than {limits.WORKING_LINES} lines")
    texts = [tidied(line) for line in lines]
    context = context_of(texts, scope)
    best = Working(lines, context, scope, start)
    if (wrong := best.marking.first_wrong) is None:
        return best
    for other in _readings(texts[max(wrong - 1, 0) : wrong + 1], context):
        working = Working(lines, other, scope, start)
        if (
            working.marks[wrong].status in _HOLDS
            and Status.REFUTED not in working.marking.verdicts[:wrong]
        ):
            return working
    return best


def _readings(texts: list[str], context: Context) -> list[Context]:
    sides = [side for text in texts for side in text.split("=") if side.strip()]
    try:
        others = other_contexts(sides, context)
    except ChalkproofError:
        return []
    # Any line at all follows if a factor is taken for an unknown function.
    return [other for other in others if other.functions <= context.functions][:_OTHER_READINGS]


class Working:
    def __init__(
        self, lines: Sequence[str], context: Context, scope: Scope, start: Term | None
    ) -> None:
        self.scope = scope
        self.first = self.last = start  # the two ends of the chain of expressions
        self.statement: Term | None = None  # the equation being solved
        self.named: list[Definition] = []  # y = x^2, which a later dy/dx refers to
        self.after_gap = False  # the line before could not be read
        self.slip = ""
        parsed = [self.parsed(line, context) for line in lines]
        following = [later[:1] if isinstance(later, list) else [] for later in parsed[1:]]
        self.marks = [
            self.marked(line, now, any(move.is_expression for move in later))
            for line, now, later in zip(lines, parsed, [*following, []], strict=False)
        ]

    @property
    def marking(self) -> Marking:
        return Marking(tuple(self.marks))

    @staticmethod
    def parsed(line: str, context: Context) -> list[Move] | ChalkproofError:
        try:
            return moves(tidied(line), context)
        except ChalkproofError as error:
            return error

    def marked(self, line: str, found: list[Move] | ChalkproofError, goes_on: bool) -> Mark:
        if isinstance(found, ChalkproofError):
            self.after_gap = True
            return Mark(line, Verdict(Status.UNCHECKED, reason=f"could not read this: {found}"))
        self.slip, verdicts = "", []
        for move in found:
            try:
                self.scope = self.scope.assuming(*move.provisos)
                verdicts += self.judge(move, goes_on and move is found[-1])
            except Exception as error:  # one line must not stop a whole class's marking
                verdicts.append(Verdict(Status.UNCHECKED, reason=explained(error)))
        verdict = weakest(verdicts) if verdicts else None
        if self.after_gap and verdict is not None and verdict.status == Status.REFUTED:
            verdict = Verdict(Status.UNCHECKED, reason="the line before it could not be read")
        self.after_gap &= not found
        return Mark(line, verdict, self.slip)

    def judge(self, move: Move, goes_on: bool) -> list[Verdict]:
        sides = [side for side in move.sides if side is not None]
        if move.condition is None:
            relations = move.relations if move.sides[0] is None else ("=",)
            if self.last is None:
                return self.begin(sides, relations[1:])
            return self.extend([self.last, *sides], relations)
        if self.statement is not None and not self.is_about_earlier_names(move):
            return self.next_statement(move, move.condition)
        if sides and self.last is not None and sides[0] in (self.first, self.last):
            return self.extend([self.last, *sides[1:]], move.relations)
        is_chain = goes_on or (len(sides) > 2 and set(move.relations) <= {"=", "approx"})
        if sides and (is_chain or not free_symbols(*sides) or self.is_about_earlier_names(move)):
            return self.begin(sides, move.relations)
        self.pose(move, move.condition)
        return []

    def begin(self, sides: list[Term], relations: Sequence[str]) -> list[Verdict]:
        """A new chain. Its first side may be a mere name for the second."""
        self.first, self.statement = sides[0], None
        scope = self.scope.defining(*self.named)
        if len(sides) > 1 and is_label(sides[0]) and scope.unfold(sides[0]) == sides[0]:
            self.name(sides[0], sides[1])
            sides, relations = sides[1:], relations[1:]
        elif len(sides) > 1 and is_label(sides[0]):
            sides = [scope.unfold(sides[0]), *sides[1:]]
        return self.extend(sides, relations)

    def extend(self, sides: list[Term], relations: Sequence[str]) -> list[Verdict]:
        self.last = sides[-1]
        links = zip(pairwise(sides), relations, strict=False)
        return [self.link(Claim(a, relation, b, self.scope)) for (a, b), relation in links]

    def link(self, claim: Claim) -> Verdict:
        verdict = judged(claim)
        if verdict.status != Status.REFUTED:
            return verdict
        # It may rest on the equation being solved, or on a value given earlier.
        wider = [claim.scope.defining(*self.named)] if self.named else []
        wider += [claim.scope.assuming(self.statement)] if self.statement else []
        for scope in wider:
            try:
                if (second := judged(claim._replace(scope=scope))).status in _HOLDS:
                    return second
            except UnsatisfiableError:
                continue
        self.explain(repair(claim))
        return verdict

    def explain(self, found: Repair | None) -> None:
        self.slip = self.slip or (found.description if found else "")

    def name(self, head: Term, body: Term) -> None:
        if (is_name(head) or isinstance(head, Call)) and not occurs(stem(head), body):
            self.named.append(Definition(head, body))

    def pose(self, move: Move, condition: Term) -> None:
        self.statement, self.first, self.last = (
            condition,
            None,
            move.sides[-1] if move.sides else None,
        )
        match condition:
            case Apply("=", (head, body)):
                self.name(head, body)

    def is_about_earlier_names(self, move: Move) -> bool:
        """After y = x^2 or f(x) = x^2, a line on dy/dx or f(3) is a claim and no equation."""
        left = move.sides[0] if move.sides else None
        if (
            left is None
            or is_name(left)
            or not is_label(left)
            or any(left == d.head for d in self.named)
        ):
            return False
        return Scope(definitions=tuple(self.named)).unfold(left) != left

    def next_statement(self, move: Move, condition: Term) -> list[Verdict]:
        assert self.statement is not None
        before, known = self.statement, unknowns(self.scope.unfold(self.statement))
        after = numbered_roots(condition, known)
        new = [name for name in unknowns(self.scope.unfold(after)) if name not in known]
        match after:
            case Apply("=", (head, body)) if (
                new == [head] and not occurs(head, body) and free_symbols(body)
            ):
                self.scope = self.scope.defining(Definition(head, body))  # let u = x^2
                return []
        self.pose(move, after)
        if new:
            return [Verdict(Status.UNCHECKED, reason="it brings in a letter that is not defined")]
        # One consequence of a system is a step on the way, and the system still stands.
        is_partial = _equations(after) < _equations(before)
        comparison = Comparison(before, self.scope)
        verdict = comparison.verdict(after, may_gain=is_partial)
        if is_partial and verdict.status != Status.REFUTED:
            self.statement = before
        if verdict.status == Status.REFUTED and isinstance(after, Apply) and after.op in MIRRORED:
            claim = Claim(after.args[0], after.op, after.args[1], self.scope)
            self.explain(repair(claim, lambda edit: comparison.is_kept_by(edit.claim.condition)))
        return [verdict]


def _equations(condition: Term) -> int:
    """How many separate equations it asserts; a = b = c counts as one."""
    parts = [part for part in operands(condition, "and") if getattr(part, "op", "") == "="]
    return max(len(parts) - sum(a.args[1] is b.args[0] for a, b in pairwise(parts)), 1)
