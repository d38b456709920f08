"""One link in a chain of expressions, judged as a teacher would."""

from symbolic.proof import Effort, Status, Verdict, decide, decide_written
from symbolic.proof.relations.rounding import up_to_rounding
from symbolic.terms import (
    ONE,
    Bind,
    Claim,
    Term,
    apply,
    free_symbols,
    fresh,
    has,
    has_chance,
    is_name,
    op_of,
    rebound,
    walk,
)
from symbolic.terms.operations import CHANCE, ORDERS

NOT_GIVEN = Verdict(Status.UNCHECKED, reason="it rests on values or a law that were not given")


def judged(claim: Claim) -> Verdict:
    """Indefinite integrals are compared by their derivatives, and decimals may be rounded."""
    left, relation, right, scope = claim
    variables = {node.args[0] for node in walk(left, right) if is_indefinite(node)}
    if len(variables) > 1:
        return Verdict(Status.UNCHECKED, reason="a change of variable is not followed")
    for variable in variables:
        left, right = (apply("derivative", _anchored(side), variable, 1) for side in (left, right))
    return up_to_rounding(Claim(left, relation, right, scope), _as_written, Effort.RULES, left)


def _as_written(claim: Claim, effort: Effort) -> Verdict:
    verdict = decide_written([claim], effort)
    is_complex = has(["imaginary_unit"], *(link.condition for link in verdict.as_read))
    is_in_a_word = is_complex and len({*claim.left.free} ^ {*claim.right.free}) > 1  # 2 bits
    if verdict.status is Status.REFUTED and is_in_a_word:
        return Verdict(Status.UNCHECKED, reason="its letters may be a word, and no product")
    return verdict


def needs_data(claim: Claim, is_named: bool) -> bool:
    """Could a refuted link be right by what the question says in words?

    It may put in numbers, for letters, probabilities or the formula of a named quantity, or rest
    on the law of a random variable.
    """
    left, _, right, scope = claim
    chances = [node for node in walk(left, right) if op_of(node) in CHANCE]
    letters = free_symbols(left).keys() - free_symbols(*scope.assumptions).keys()
    if has_chance(left):
        lacks_data = bool(letters) and (not has_chance(right) or has(ORDERS, *chances))
    else:
        lacks_data = is_named and len(letters) > 1 and not free_symbols(right)
    if not (lacks_data or puts_in_numbers(left, right)):
        return False
    return decide(Claim(left, "!=", right, scope), Effort.RULES).status != Status.PROVED


def puts_in_numbers(formula: Term, line: Term) -> bool:
    """Is the line that formula, with a number wherever some of its quantities stood?"""
    values: dict[Term, Term] = {}

    def fits(part: Term, other: Term) -> bool:
        if is_name(part) or op_of(part) in CHANCE:
            is_value = other == part or not free_symbols(other)
            return is_value and values.setdefault(part, other) == other
        is_alike = len(part.args) == len(other.args) and part.rebuilt(other.args) == other
        return is_alike and all(map(fits, part.args, other.args))

    return fits(formula, line)


def is_indefinite(term: Term) -> bool:
    return isinstance(term, Bind) and term.op == "integral" and not term.limits


def _anchored(term: Term) -> Term:
    """Each indefinite integral as one up to its variable."""
    term = term.map(_anchored)
    if not (isinstance(term, Bind) and is_indefinite(term)):
        return term
    inner = rebound(term, fresh([term], "tuvsw"))
    return Bind("integral", inner.variable, inner.body, (ONE, term.variable))
