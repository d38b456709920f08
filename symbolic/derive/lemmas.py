"""Closed forms that a derivation has proved, standing in for the definitions they came from.

A closed form of H_n that was proved for n >= 1 says nothing of H_0. So it carries the assumptions
under which it was proved, and gives way to the definition wherever they cannot be shown.
"""

from symbolic.proof import Effort, Status, decide
from symbolic.terms import Apply, Claim, Definition, Scope, Term, UnsatisfiableError, occurs
from symbolic.terms.domains import bounds
from symbolic.terms.operations import RELATIONS


def lemma(head: Term, closed_form: Term, scope: Scope, conditions: tuple[Term, ...]) -> Definition:
    parameters = Definition(head, closed_form).parameters
    premises = [fact for fact in scope.facts() if any(occurs(p, fact) for p in parameters)]
    proviso = Apply("and", (*premises, *conditions))
    parts = (scope.unfold(part) for part in (closed_form, proviso, head))
    return Definition(head, Apply("lemma", tuple(parts)))


def with_lemmas(claim: Claim, lemmas: tuple[Definition, ...]) -> Claim:
    """The claim unfolded, with each closed form in place where it applies."""
    unfolded = claim._replace(scope=claim.scope.defining(*lemmas)).unfolded()
    scope = claim.unfolded().scope

    def settled(term: Term) -> Term:
        match term:
            case Apply("lemma", (closed_form, proviso, original)):
                holds = all(_follows(part, scope) for part in bounds(proviso))
                return closed_form if holds else original
        return term.map(settled)

    return Claim(settled(unfolded.left), claim.relation, settled(unfolded.right), scope)


def _follows(condition: Term, scope: Scope) -> bool:
    if any(condition in (fact, *bounds(fact)) for fact in scope.facts()):
        return True
    if not (isinstance(condition, Apply) and condition.op in RELATIONS):
        return False
    left, right = condition.args
    try:
        verdict = decide(Claim(left, condition.op, right, scope), Effort.RULES)
    except UnsatisfiableError:
        return False
    return verdict.status == Status.PROVED and not verdict.conditions
