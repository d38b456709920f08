"""The one door to Z3: do some comparisons of polynomials with zero have a real solution?

Z3 works under a resource limit and no timeout, so that runs repeat. That limit counts operations
but not the size of their numbers, which explodes on systems of many terms in three or more
variables. So those are refused beforehand. Z3 is loaded on first need, and may be absent.
"""

import os
from collections.abc import Sequence
from threading import Lock

from flint import fmpq_mpoly

Constraint = tuple[fmpq_mpoly, str]  # a polynomial, and its relation to zero

_RESOURCES = 500_000
_MOST_BITS = 128  # of a coefficient
_MOST_VARIABLES = 8
_SAFE_DEGREES = {1: 40, 2: 8, 3: 4}  # for so many variables, whatever the number of terms
_SPARSE_DEGREE, _SPARSE_TERMS = 8, 15  # for any number of variables

# Z3 has locks of its own, which a process forked during a call would inherit closed.
_LOCK = Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release
    )


def is_unsatisfiable(constraints: Sequence[Constraint]) -> bool:
    """True only if no real point meets all the constraints, which share their variables.

    >>> from flint import fmpq_mpoly_ctx
    >>> x, y = fmpq_mpoly_ctx.get(("x", "y")).gens()
    >>> [is_unsatisfiable([(x * y - 1, ">="), (x**2 + y**2 - c, "<")]) for c in (2, 3)]
    [True, False]
    """
    if not _is_small(constraints):
        return False
    with _LOCK:
        return _check(_script(constraints)) == "unsat"


def _variables(polynomials: Sequence[fmpq_mpoly]) -> list[int]:
    return sorted({place for p in polynomials for place, n in enumerate(p.degrees()) if n > 0})


def _is_small(constraints: Sequence[Constraint]) -> bool:
    polynomials = [polynomial for polynomial, _ in constraints]
    count = len(_variables(polynomials))
    degree = max(polynomial.total_degree() for polynomial in polynomials)
    bits = max((c.height_bits() for p in polynomials for c in p.coeffs()), default=0)
    terms = sum(len(p) for p in polynomials if p.total_degree() > 1)
    if count > _MOST_VARIABLES or bits > _MOST_BITS:
        return False
    is_sparse = degree <= _SPARSE_DEGREE and terms <= _SPARSE_TERMS
    return is_sparse or degree <= _SAFE_DEGREES.get(count, 1)


def _script(constraints: Sequence[Constraint]) -> str:
    """The constraints in SMT-LIB, which Z3 reads faster than it builds terms in Python."""
    places = _variables([polynomial for polynomial, _ in constraints])
    lines = [f"(declare-const x{place} Real)" for place in places]
    for polynomial, relation in constraints:
        monomials = []
        for powers, coefficient in polynomial.terms():
            factors = "".join(f" x{place}" * int(powers[place]) for place in places)
            monomials.append(f"(* 1 (/ {coefficient.p} {coefficient.q}){factors})")
        name = "distinct" if relation == "!=" else relation
        lines.append(f"(assert ({name} (+ 0 0 {' '.join(monomials)}) 0))")
    return "\n".join(lines)


def _check(script: str) -> str:
    try:
        import z3
    except ImportError:
        return "unknown"
    # In a context of its own, no earlier question can change the answer or its cost.
    solver = z3.Tactic("qfnra-nlsat", z3.Context()).solver()
    solver.set(rlimit=_RESOURCES, ctrl_c=False)  # Z3 would swallow the user's interrupt
    solver.from_string(script)
    return str(solver.check())
