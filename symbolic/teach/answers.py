"""Marking a working against a worksheet's question: is the answer reached, or only restated?"""

from collections import Counter
from collections.abc import Sequence

from symbolic.proof import Status
from symbolic.teach.marking import Marking
from symbolic.teach.marking.expressions import judged
from symbolic.teach.marking.marker import follow
from symbolic.teach.worksheet import Question
from symbolic.terms import Apply, Bind, Call, Scope, Term


def mark_answer(lines: Sequence[str], question: Question) -> Marking:
    """The question's left side is the line before the student's first."""
    claim = question.step.claim
    working = follow(lines, claim.scope, claim.left if claim.relation == "=" else None)
    final = working.last
    if not lines or final is None or working.after_gap:
        return working.marking._replace(answer="unchecked" if lines else "unfinished")
    right = claim._replace(left=claim.right, right=final)
    status = judged(claim._replace(right=final) if claim.relation != "=" else right).status
    if status in (Status.REFUTED, Status.UNCHECKED):
        answer = "wrong" if status == Status.REFUTED else "unchecked"
    elif _distance(final, claim.left) < _distance(final, claim.right):
        answer = "restated"
    elif _undone(final, claim.scope) - _undone(claim.right, claim.scope):
        answer = "unfinished"
    else:
        answer = "reached"
    return working.marking._replace(answer=answer)


def _pieces(term: Term) -> Counter[object]:
    """What a term is made of, whatever the order."""
    return Counter(getattr(node, "op", "call") if node.args else node for node in term.walk())


def _distance(one: Term, other: Term) -> float:
    a, b = _pieces(one), _pieces(other)
    return 1 - (a & b).total() / (a | b).total()


def _undone(term: Term, scope: Scope) -> set[object]:
    """The integrals, sums and derivatives left to work out, and the names left to look up."""
    return {
        node.op if isinstance(node, Bind | Apply) else "name"
        for node in term.walk()
        if isinstance(node, Bind)
        or (isinstance(node, Apply) and node.op == "derivative")
        or (isinstance(node, Call) and any(d.match(node) is not None for d in scope.definitions))
    }
