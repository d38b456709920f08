"""Marking a working against a worksheet's question: is the answer reached, or only restated?"""

from collections import Counter
from collections.abc import Sequence

from symbolic.proof import Status
from symbolic.teach.marking import Marking
from symbolic.teach.marking.expressions import judged
from symbolic.teach.marking.marker import follow
from symbolic.teach.worksheet import Question
from symbolic.terms import Bind, Call, Scope, Term, op_of


def mark_answer(lines: Sequence[str], question: Question) -> Marking:
    """The question's left side is the line before the student's first."""
    claim = question.step.claim
    marking, final = follow(lines, claim.scope, claim.left if claim.relation == "=" else None)
    if not lines or final is None:
        return marking._replace(answer="unchecked" if lines else "unfinished")
    standard = claim.right if claim.relation == "=" else claim.left
    status = judged(claim._replace(left=standard, right=final)).status
    if status in (Status.REFUTED, Status.UNCHECKED):
        answer = "wrong" if status == Status.REFUTED else "unchecked"
    elif _distance(final, claim.left) < _distance(final, claim.right):
        answer = "restated"
    elif _undone(final, claim.scope) - _undone(claim.right, claim.scope):
        answer = "unfinished"
    else:
        answer = "reached"
    return marking._replace(answer=answer)


def _pieces(term: Term) -> Counter[object]:
    """What a term is made of, whatever the order."""
    return Counter(op_of(node) if node.args else node for node in term.walk())


def _distance(one: Term, other: Term) -> float:
    a, b = _pieces(one), _pieces(other)
    return 1 - (a & b).total() / (a | b).total()


def _undone(term: Term, scope: Scope) -> set[str]:
    """The integrals, sums and derivatives left to work out, and the names left to look up."""
    return {
        op_of(node)
        for node in term.walk()
        if isinstance(node, Bind)
        or op_of(node) == "derivative"
        or (isinstance(node, Call) and any(d.match(node) is not None for d in scope.definitions))
    }
