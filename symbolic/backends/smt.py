"""The one door to Z3: do some comparisons of polynomials with zero have a real solution?

Z3 works under a resource limit, so that runs repeat. That limit counts operations but not the size
of their numbers, which explodes on most large systems and on a few small ones. The large are
refused beforehand, and a timeout ends the others. Z3 is loaded on first need, and may be absent.
"""

import os
from collections.abc import Sequence
from fractions import Fraction
from threading import Lock
from typing import NamedTuple

from flint import fmpq_mpoly

Constraint = tuple[fmpq_mpoly, str]  # a polynomial, and its relation to zero


class Answer(NamedTuple):
    is_unsatisfiable: bool
    point: dict[int, Fraction]  # the rational coordinates of a solution, if one was found


UNKNOWN = Answer(False, {})

_RESOURCES = 200_000
_MILLISECONDS = 2000
_MOST_BITS = 24  # of a coefficient
# A system must fit one row: the most variables, degree, and terms in its nonlinear polynomials.
_SIZES = ((1, 40, 100), (2, 8, 20), (3, 4, 20), (8, 6, 12))

# Z3 has locks of its own, which a process forked during a call would inherit closed.
_LOCK = Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_LOCK.acquire, after_in_parent=_LOCK.release, after_in_child=_LOCK.release
    )


def solve(constraints: Sequence[Constraint]) -> Answer:
    """Whether a real point meets all the constraints, which share their variables.

    >>> from flint import fmpq_mpoly_ctx
    >>> x, y = fmpq_mpoly_ctx.get(("x", "y")).gens()
    >>> solve([(x * y - 1, ">="), (x**2 + y**2 - 2, "<")]).is_unsatisfiable
    True
    >>> solve([(x * y - 1, ">="), (x**2 + y**2 - 2, "<="), (x, ">")]).point
    {0: Fraction(1, 1), 1: Fraction(1, 1)}
    """
    if not _is_small(constraints):
        return UNKNOWN
    with _LOCK:
        return _check(_script(constraints))


def _variables(polynomials: Sequence[fmpq_mpoly]) -> list[int]:
    return sorted({place for p in polynomials for place, n in enumerate(p.degrees()) if n > 0})


def _is_small(constraints: Sequence[Constraint]) -> bool:
    polynomials = [polynomial for polynomial, _ in constraints]
    count = len(_variables(polynomials))
    degree = max(polynomial.total_degree() for polynomial in polynomials)
    bits = max((c.height_bits() for p in polynomials for c in p.coeffs()), default=0)
    terms = sum(len(p) for p in polynomials if p.total_degree() > 1)
    fits = (count <= row[0] and degree <= row[1] and terms <= row[2] for row in _SIZES)
    return bits <= _MOST_BITS and any(fits)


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


def _check(script: str) -> Answer:
    try:
        import z3
    except ImportError:
        return UNKNOWN
    # In a context of its own, no earlier question can change the answer or its cost.
    solver = z3.Tactic("qfnra-nlsat", z3.Context()).solver()
    solver.set(rlimit=_RESOURCES, timeout=_MILLISECONDS)
    solver.set(ctrl_c=False)  # Z3 would swallow the user's interrupt
    solver.from_string(script)
    result = solver.check()
    if result != z3.sat:
        return Answer(result == z3.unsat, {})
    model = solver.model()
    values = {int(variable.name()[1:]): model[variable] for variable in model}
    rationals = (place for place in sorted(values) if z3.is_rational_value(values[place]))
    return Answer(False, {place: values[place].as_fraction() for place in rationals})
