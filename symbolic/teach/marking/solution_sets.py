"""Do two equations or inequalities have the same real solutions?

They are compared wherever truth could change, within one budget of work for the two.
"""

from contextlib import suppress

from symbolic.normal import Facts
from symbolic.notation import latex
from symbolic.numeric import TooMuchWork, Work, precision, show
from symbolic.proof import Counterexample, Status, Verdict
from symbolic.proof.solutions import alternatives, follows
from symbolic.teach.marking.points import Values, holds, meetings, telling_points, unknowns
from symbolic.terms import Apply, Claim, Scope, Shapes, Term, apply, free_symbols, has, op_of
from symbolic.terms.domains import domain
from symbolic.terms.operations import CHANCE, MIRRORED, ORDERS
from symbolic.terms.rounding import within_rounding

_BITS, _WORK = 192, 100_000


class Comparison:
    """Compares one line with the next, and then with each edit that might mend the next."""

    def __init__(self, before: Term, scope: Scope) -> None:
        self.before = before
        self.scope = Scope(tuple(map(scope.unfold, scope.assumptions)))
        self.work = Work(_WORK)
        self.witnesses: list[tuple[Values, bool]] = []  # where a line failed, and `before`'s truth
        self.solved = False  # a solution of `before` was found
        self.has_lost = False

    def verdict(self, after: Term, allow: str = "") -> Verdict:
        """`allow` is "lost" or "gained" if solutions may be."""
        if _is_rescaled(self.before, after, self.scope):
            return Verdict(Status.PROVED, "the same relation, rearranged")
        if not _is_scalar(apply("and", self.before, after), self.scope):
            premise, conclusion = (after, self.before) if allow == "lost" else (self.before, after)
            verdict = follows([premise], conclusion, self.scope)
            self.has_lost |= verdict.status == Status.REFUTED
            return verdict
        names = set(unknowns(self.before, after))
        assumed = (a for a in self.scope.assumptions if names.intersection(unknowns(a)))
        relevant = apply("and", *(a for a in assumed if _is_scalar(a, self.scope)))
        with precision(_BITS):
            return self._compared(after, relevant, allow)

    def is_kept_by(self, after: Term) -> bool:
        """Nearly every edit fails where an earlier line did, which is quick to see."""
        cases = _in_cases(after)
        with precision(_BITS), suppress(TooMuchWork):
            if not any(holds(cases, at, self.work) is (not was) for at, was in self.witnesses):
                # Without witnesses, agreement may be only where the edit leaves anything defined.
                enough = Status.AGREES if self.witnesses else Status.PROVED
                return self.work.left >= 0 and self.verdict(after).status in (enough, Status.PROVED)
        return False

    def _compared(self, line: Term, assumed: Term, allow: str) -> Verdict:
        before, after = _in_cases(self.before), _in_cases(line)
        changes: dict[str, Values] = {}
        points = unknown = 0
        with suppress(TooMuchWork):
            for point in telling_points(before, after, assumed, self.work):
                if not holds(assumed, point, self.work):
                    continue
                was, now = holds(before, point, self.work), holds(after, point, self.work)
                if was is None or now is None:
                    unknown += 1
                    continue
                points += 1
                self.solved |= was
                change = "lost" if was else "gained"
                is_news = was != now and change not in (allow, *changes)
                if is_news and not self._is_rounding(line, point):
                    changes[change] = point
                if {allow, *changes} >= {"lost", "gained"}:
                    break
        self.witnesses += [(point, change == "lost") for change, point in changes.items()]
        self.has_lost |= "lost" in changes
        if changes:
            return _refutation(changes)
        if unknown > points or self.work.left < 0:
            return Verdict(Status.UNCHECKED, reason="the lines are too hard to evaluate")
        if not points or not (self.solved or len(unknowns(before)) <= 1):
            reason = "no solution was found at which to compare them"
            return Verdict(Status.UNCHECKED, reason=reason)
        return Verdict(Status.AGREES, reason=f"the same solutions at {points} test points")

    def _is_rounding(self, line: Term, point: Values) -> bool:
        """Do two sides in the line nearly meet both here and where the line before has an edge?"""
        before = _in_cases(self.before)
        # An equation's edges must be solutions, which the roots of its denominators are not.
        wanted = [] if has(ORDERS, before) else [before]
        for relation in (relation for case in alternatives(line) for relation in case):
            near = within_rounding(
                Claim(relation.args[0], relation.op, relation.args[-1]), self.before
            )
            close = near and near.condition
            if close and op_of(relation) != "in" and holds(close, point, self.work):
                ends = (
                    point | {n: r} for n in point for r in meetings(before, n, point, self.work)
                )
                if any(holds(apply("and", close, *wanted), end, self.work) for end in ends):
                    return True
        return self.work.left < 0


def _in_cases(condition: Term) -> Term:
    """With no ± or set of values left, and ≈ read as =."""
    cases = (
        (apply("=", *part.args) if part.op == "approx" else part for part in case)
        for case in alternatives(condition)
    )
    return apply("or", *(apply("and", *case) for case in cases))


def _is_scalar(term: Term, scope: Scope) -> bool:
    has_family = any(op_of(n) == "index" and free_symbols(*n.args[1:]) for n in term.walk())
    return not (has_family or has(["call", *CHANCE], term) or Shapes(scope).declared)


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


def _refutation(changes: dict[str, Values]) -> Verdict:
    kind = "lost" if "lost" in changes else "gained"
    truths = ("true", "false") if kind == "lost" else ("false", "true")
    shown = {latex(name): show(value) for name, value in changes[kind].items()}
    example = Counterexample(shown, *truths, compared=("the line before", "this line"))
    if len(changes) == 2:
        reason = "solutions were lost and others gained"
    elif kind == "lost":
        reason = "solutions were lost, as by taking one root or dividing by what can be zero"
    else:
        reason = "solutions were gained, as by squaring or multiplying by what can be zero"
    return Verdict(Status.REFUTED, "solution sets", reason, example)
