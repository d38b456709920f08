"""Do two equations or inequalities have the same real solutions?

They are compared wherever truth could change, within one budget of work for the two.
"""

from contextlib import suppress

from symbolic.notation import latex
from symbolic.numeric import TooMuchWork, Work, precision, show
from symbolic.proof import Counterexample, Status, Verdict
from symbolic.proof.scalar import Facts
from symbolic.proof.solutions import alternatives, follows
from symbolic.teach.marking.points import meetings, telling_points, unknowns
from symbolic.teach.marking.truth import Values, holds, is_approximate
from symbolic.terms import Apply, Call, Scope, Shapes, Term, apply, free_symbols
from symbolic.terms.domains import domain
from symbolic.terms.operations import CHANCE, MIRRORED

_BITS, _WORK = 192, 100_000


class Comparison:
    """Compares one line with the next, and then with each edit that might mend the next."""

    def __init__(self, before: Term, scope: Scope) -> None:
        self.before, self.unfold = scope.unfold(before), scope.unfold
        self.scope = Scope(tuple(map(scope.unfold, scope.assumptions)))
        self.work = Work(_WORK)
        self.witnesses: list[tuple[Values, bool]] = []  # where a line failed, and `before`'s truth

    def verdict(self, after: Term, *, may_gain: bool = False) -> Verdict:
        after = self.unfold(after)
        if _is_rescaled(self.before, after, self.scope):
            return Verdict(Status.PROVED, "the same relation, rearranged")
        if not _is_scalar(apply("and", self.before, after), self.scope):
            return follows([self.before], after, self.scope)
        before, after = _in_cases(self.before), _in_cases(after)
        names = set(unknowns(before, after))
        assumed = (a for a in self.scope.assumptions if names.intersection(unknowns(a)))
        relevant = apply("and", *(a for a in assumed if _is_scalar(a, self.scope)))
        with precision(_BITS):
            return self._compared(before, after, relevant, may_gain)

    def is_kept_by(self, after: Term) -> bool:
        """Nearly every edit fails where an earlier line did, which is quick to see."""
        cases = _in_cases(self.unfold(after))
        with precision(_BITS):
            if self.work.left < 0 or any(
                holds(cases, point, self.work) is (not was) for point, was in self.witnesses
            ):
                return False
        return self.verdict(after).status in (Status.PROVED, Status.AGREES)

    def _compared(self, before: Term, after: Term, assumed: Term, may_gain: bool) -> Verdict:
        changes: dict[str, Values] = {}
        solved = points = unknown = 0
        with suppress(TooMuchWork):
            for point in telling_points(before, after, assumed, self.work):
                if not holds(assumed, point, self.work):
                    continue
                was, now = holds(before, point, self.work), holds(after, point, self.work)
                if was is None or now is None:
                    unknown += 1
                    continue
                points, solved = points + 1, solved + was
                if was and not now and not self._is_rounded(before, after, point):
                    changes.setdefault("lost", point)
                if now and not was and not may_gain and not self._is_rounded(after, before, point):
                    changes.setdefault("gained", point)
        self.witnesses += [(point, kind == "lost") for kind, point in changes.items()]
        if changes:
            return _refutation(changes)
        if unknown > points or self.work.left < 0:
            return Verdict(Status.UNCHECKED, reason="the lines are too hard to evaluate")
        if not points or not (solved or len(unknowns(before)) <= 1):
            reason = "no solution was found at which to compare them"
            return Verdict(Status.UNCHECKED, reason=reason)
        return Verdict(Status.AGREES, reason=f"the same solutions at {points} test points")

    def _is_rounded(self, rounded: Term, other: Term, point: Values) -> bool:
        """Does a solution of `other` round to one of the decimals that make `rounded` hold here?"""
        decimals = [n for n in rounded.walk() if is_approximate(n) and holds(n, point, self.work)]
        both = apply("and", other, *decimals)
        nearby = (point | {n: r} for n in point for r in meetings(other, n, point, self.work))
        is_found = bool(decimals) and any(holds(both, near, self.work) for near in nearby)
        return is_found or self.work.left < 0


def _in_cases(condition: Term) -> Term:
    return apply("or", *(apply("and", *case) for case in alternatives(condition)))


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


def _refutation(changes: dict[str, Values]) -> Verdict:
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
