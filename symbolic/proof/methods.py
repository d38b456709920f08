"""The methods of proof, in the order tried. Adding a method is adding a row.

A method is a function from an unfolded claim to a `Proof` or None. It may raise a ChalkproofError
to give up; any other error is a fault of ours.
"""

from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from symbolic.numeric.derivatives import passes_a_limit
from symbolic.proof import scalar
from symbolic.proof.verdict import Proof
from symbolic.terms import ChalkproofError, Claim, LimitError, Term, has, has_chance, is_op, op_of
from symbolic.terms.errors import note_fault
from symbolic.terms.operations import CHANCE, LIMITS, MATRIX_OPERATIONS, ORDERS

_EQUALITIES = frozenset({"=", "!="})
_ANY = _EQUALITIES | ORDERS | {"succ", "succeq"}
_BINDERS = LIMITS | {"integral", "sum", "product"}


class Method(NamedTuple):
    prove: Callable[[Claim], Proof | None]
    relations: Set[str]
    operations: Set[str] | None = None  # None: any claim

    def tried_on(self, claim: Claim, operations: Set[str]) -> Proof | None:
        if claim.relation not in self.relations:
            return None
        if self.operations is not None and self.operations.isdisjoint(operations):
            return None
        try:
            return self.prove(claim)
        except (ChalkproofError, RecursionError) as error:
            if self is SYMPY and isinstance(error, LimitError):
                raise
        except Exception as error:  # the other methods and the search may still decide the claim
            note_fault(error)
        return None


# Each of these loads its folder on first need, since most claims need none of them.


def _by_probability(claim: Claim) -> Proof | None:
    from symbolic.proof import probability

    return probability.prove(claim)


def _by_matrices(claim: Claim) -> Proof | None:
    from symbolic.proof import matrices

    return matrices.prove(claim)


def _by_inequalities(claim: Claim) -> Proof | None:
    from symbolic.proof import inequalities

    return inequalities.prove(claim)


def _by_sums(claim: Claim) -> Proof | None:
    from symbolic.proof import sums

    return sums.prove(claim)


def _by_closed_forms(claim: Claim) -> Proof | None:
    from symbolic.proof import calculus

    return calculus.prove_by_rule(claim)


def _by_multiple_integrals(claim: Claim) -> Proof | None:
    from symbolic.proof import multiple

    return multiple.prove(claim)


def _by_sympy(claim: Claim) -> Proof | None:
    from symbolic.proof import calculus

    return calculus.prove_with_sympy(claim)


# The other methods would take the X inside E[X] for a number, so they see no claim about chance.
PROBABILITY = Method(_by_probability, _ANY)
CLOSED_FORMS = Method(_by_closed_forms, _ANY, _BINDERS)
SCALAR = Method(scalar.prove, _EQUALITIES | {"in"})
METHODS = (
    Method(_by_matrices, _ANY, MATRIX_OPERATIONS | {"arrays", "tuple"}),
    SCALAR,
    Method(_by_inequalities, ORDERS | {"!="}),
    Method(_by_sums, _ANY, {"sum", "product", "index", "call"}),
    CLOSED_FORMS,
    Method(_by_multiple_integrals, _ANY, {"arrays", "simplex"}),
    Method(scalar.prove_by_z3, _EQUALITIES),
)
SYMPY = Method(_by_sympy, _ANY)


def _operations(claim: Claim) -> frozenset[str]:
    """The operations in a claim's sides, with "call" for a function and "arrays" if it has any."""
    found = claim.left.operations | claim.right.operations
    return found | {"arrays"} if has(["arrays"], *claim.scope.assumptions) else found


def _suited(claim: Claim, operations: Set[str]) -> Sequence[Method]:
    if not CHANCE.isdisjoint(operations):
        return (PROBABILITY,)
    if "derivative" in operations and "infinity" in operations:
        derivatives = (node for node in claim.condition.walk() if is_op(node, "derivative"))
        if any(map(passes_a_limit, derivatives)):
            return (CLOSED_FORMS,)
    # The normal form takes each sum, integral or limit whole, so seldom helps unless they pair off.
    if _BINDERS.isdisjoint(operations) or _binders(claim.left) == _binders(claim.right):
        return METHODS
    return [*(method for method in METHODS if method is not SCALAR), SCALAR]


def _binders(side: Term) -> list[str]:
    return sorted(op for op in map(op_of, dict.fromkeys(side.walk())) if op in _BINDERS)


def prove(claim: Claim) -> Proof | None:
    """A proof by the first method that needs no SymPy and finds one."""
    operations = _operations(claim)
    tried = _suited(claim, operations)
    return next(filter(None, (method.tried_on(claim, operations) for method in tried)), None)


def prove_with_sympy(claim: Claim) -> Proof | None:
    """Raises LimitError if the time limit stopped SymPy."""
    return None if has_chance(claim.condition) else SYMPY.tried_on(claim, _operations(claim))
