"""The methods of proof, in the order tried. Adding a method is adding a row.

A method is a function from an unfolded claim to a `Proof` or None. Its module is imported only when
a claim has one of the operations that it knows.
"""

from collections.abc import Set
from importlib import import_module
from typing import NamedTuple

from symbolic.numeric.derivatives import passes_a_limit
from symbolic.proof.verdict import Proof
from symbolic.terms import Claim, LimitError, has, has_chance, is_op
from symbolic.terms.operations import CHANCE, LIMITS, MATRIX_OPERATIONS, ORDERS

_EQUALITIES = frozenset({"=", "!="})
_ANY = _EQUALITIES | ORDERS | {"succ", "succeq"}


class Method(NamedTuple):
    function: str  # within symbolic.proof
    relations: Set[str]
    operations: Set[str] | None = None  # None: any claim

    def tried_on(self, claim: Claim, operations: Set[str]) -> Proof | None:
        if claim.relation not in self.relations:
            return None
        if self.operations is not None and self.operations.isdisjoint(operations):
            return None
        module, _, name = self.function.rpartition(".")
        try:
            proof: Proof | None = getattr(import_module(f"symbolic.proof.{module}"), name)(claim)
            return proof
        except Exception as error:  # a method that fails has proved nothing
            if self is SYMPY and isinstance(error, LimitError):
                raise
            return None


# The other methods would take the X inside E[X] for a number, so they see no claim about chance.
PROBABILITY = Method("probability.prove", _ANY)
CLOSED_FORMS = Method("calculus.prove_by_rule", _ANY, LIMITS | {"integral", "sum", "product"})
METHODS = (
    Method("matrices.prove", _ANY, MATRIX_OPERATIONS | {"arrays", "tuple"}),
    Method("scalar.prove", _EQUALITIES | {"in"}),
    Method("inequalities.prove", ORDERS | {"!="}),
    Method("sums.prove", _ANY, {"sum", "product", "index", "call"}),
    CLOSED_FORMS,
    Method("multiple.prove", _ANY, {"arrays", "simplex"}),
)
SYMPY = Method("calculus.prove_with_sympy", _ANY)


def _operations(claim: Claim) -> frozenset[str]:
    """The operations in a claim's sides, with "call" for a function and "arrays" if it has any."""
    found = claim.left.operations | claim.right.operations
    return found | {"arrays"} if has(["arrays"], *claim.scope.assumptions) else found


def prove(claim: Claim) -> Proof | None:
    """A proof by the first method that needs no SymPy and finds one."""
    operations = _operations(claim)
    tried: tuple[Method, ...] = METHODS if CHANCE.isdisjoint(operations) else (PROBABILITY,)
    if tried is METHODS and "derivative" in operations and "infinity" in operations:
        nodes = (node for node in claim.condition.walk() if is_op(node, "derivative"))
        tried = (CLOSED_FORMS,) if any(map(passes_a_limit, nodes)) else tried
    return next(filter(None, (method.tried_on(claim, operations) for method in tried)), None)


def prove_with_sympy(claim: Claim) -> Proof | None:
    """Raises LimitError if the time limit stopped SymPy."""
    return None if has_chance(claim.condition) else SYMPY.tried_on(claim, _operations(claim))
