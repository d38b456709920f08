"""Proof that rests on SymPy. Its integrals, sums and limits count only once our numerics agree."""

from symbolic.normal import Facts
from symbolic.proof import methods
from symbolic.proof.calculus.crosscheck import agree
from symbolic.proof.calculus.method import has_letter_index, is_finite, restated
from symbolic.proof.calculus.rules import closed_form
from symbolic.proof.verdict import Proof
from symbolic.terms import (
    INFINITY,
    Bind,
    Call,
    Claim,
    LimitError,
    Term,
    UnsupportedError,
    free_symbols,
    has,
    is_op,
    substitute,
)
from symbolic.terms.limits import PROOF_SECONDS
from symbolic.terms.operations import MATRIX_OPERATIONS

_PROOF = Proof("SymPy, checked numerically")


def prove_with_sympy(claim: Claim) -> Proof | None:
    """Raises LimitError if the time limit stops SymPy."""
    if not all(map(_is_explicit, claim.condition.walk())) or _is_hopeless(claim):
        return None
    from symbolic.backends import algebra  # the rules beside this module are not to wait for it

    facts = Facts(claim.scope, claim.left, claim.right)
    if facts.shapes.declared:
        return None
    sides = [closed_form(side, facts) for side in (claim.left, claim.right)]
    values: dict[Term, Term] = {}
    try:
        for part in dict.fromkeys(part for side in sides for part in _processes(side)):
            if (value := algebra.compute(part, claim.scope, seconds=PROOF_SECONDS)) is None:
                return None
            values[part] = value
        plain = restated(claim, *(substitute(side, values) for side in sides))
        gap, unchecked = plain.left - plain.right, list(values.items())
        if not is_finite(gap):
            holds = claim.relation == "=" and plain.left == plain.right in (INFINITY, -INFINITY)
        elif not (holds := bool(values and methods.prove(plain))) and claim.relation == "=":
            holds = algebra.is_zero(gap, claim.scope, seconds=PROOF_SECONDS)
            unchecked.append((plain.left, plain.right))
        return _PROOF if holds and all(agree(*pair, claim) for pair in unchecked) else None
    except LimitError:
        raise
    except UnsupportedError:
        return None


def _is_explicit(node: Term) -> bool:
    """Unknown functions, families, arrays and open ranges have too many cases to check."""
    if isinstance(node, Bind):
        return bool(node.limits) or node.op == "integral"
    return not (is_op(node, *MATRIX_OPERATIONS) or isinstance(node, Call) or has_letter_index(node))


def _is_hopeless(claim: Claim) -> bool:
    """SymPy searches to its time limit for an integral or sum that is a polygamma function."""
    polygammas = (n for n in claim.condition.walk() if is_op(n, "digamma", "polygamma"))
    return has(("integral", "sum"), claim.condition) and bool(free_symbols(*polygammas))


def _processes(term: Term) -> list[Term]:
    """The outermost binders and derivatives."""
    if isinstance(term, Bind) or is_op(term, "derivative"):
        return [term]
    return [part for arg in term.args for part in _processes(arg)]
