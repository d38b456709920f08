"""The one door to SymPy: terms to SymPy and back, and its calculus and solvers under a time limit.

Each operation runs in a worker process, so the caller never imports SymPy for it. It raises
`TimeLimitError` after `seconds` of CPU time and `UnsupportedError` if SymPy cannot do it. Results
are SymPy's word, and it is sometimes wrong: check them before they are called proved.
"""

from collections.abc import Sequence
from typing import Any

from symbolic.backends.algebra.worker import SHARED, TimeLimitError
from symbolic.terms import ZERO, Dummy, Scope, Term
from symbolic.terms.limits import SYMPY_SECONDS

__all__ = [
    "UNDONE",
    "TimeLimitError",
    "assumptions_of",
    "compute",
    "forms",
    "from_sympy",
    "is_zero",
    "leading_term",
    "run",
    "solve",
    "to_sympy",
]

run = SHARED.run
UNDONE = Dummy("undone")
_NOTHING = Scope()


def _routine(name: str, *args: object, seconds: float) -> Any:
    return run(f"symbolic.backends.algebra.routines:{name}", *args, seconds=seconds)


def to_sympy(term: Term, scope: Scope = _NOTHING) -> Any:
    """The SymPy object for a term. Symbols are real, with the signs that the scope gives them.

    >>> from symbolic.terms import Symbol, apply, sqrt
    >>> x = Symbol("x")
    >>> to_sympy(sqrt(x**2)), to_sympy(sqrt(x**2), Scope((apply(">", x, 0),)))
    (Abs(x), x)
    """
    from symbolic.backends.algebra.export import Exporter

    return Exporter(scope, [term])(term)


def from_sympy(expr: Any) -> Term:
    """The term for a SymPy object or a Python number, as a textbook would write it.

    >>> import sympy
    >>> from_sympy(-sympy.Symbol("p") + 1)
    Apply('add', (Number(1), Apply('neg', (Symbol('p'),))))
    """
    import sympy

    from symbolic.backends.algebra.incoming import term_of

    return term_of(sympy.sympify(expr, strict=True))  # strict: text is refused


def assumptions_of(*exprs: Any) -> tuple[Term, ...]:
    """What the symbols in SymPy objects were declared to be, as conditions.

    >>> import sympy
    >>> assumptions_of(sympy.Symbol("x", positive=True) + sympy.Symbol("y"))
    (Apply('>', (Symbol('x'), Number(0))),)
    """
    import sympy

    from symbolic.backends.algebra.incoming import conditions_of

    return tuple(dict.fromkeys(conditions_of([sympy.sympify(x, strict=True) for x in exprs])))


def compute(term: Term, scope: Scope = _NOTHING, *, seconds: float = SYMPY_SECONDS) -> Term | None:
    """The term with its integrals, sums and limits carried out; None if one of them resists.

    In a result that has cases, `UNDONE` stands for what resists in one of them.

    >>> from symbolic.terms import ONE, Bind, Symbol
    >>> x = Symbol("x")
    >>> compute(Bind("integral", x, 2 * x, (ZERO, ONE)))
    Number(1)
    """
    result: Term | None = _routine("compute", term, scope, UNDONE, seconds=seconds)
    return result


def forms(term: Term, scope: Scope = _NOTHING, *, seconds: float = SYMPY_SECONDS) -> list[Term]:
    """A few equal forms, the first with no rewriting. Integrals and sums are left undone."""
    result: list[Term] = _routine("forms", term, scope, seconds=seconds)
    return result


def is_zero(term: Term, scope: Scope = _NOTHING, *, seconds: float = SYMPY_SECONDS) -> bool:
    """Does SymPy rewrite the term to exactly 0? False says nothing."""
    return bool(_routine("is_zero", term, scope, seconds=seconds))


def solve(
    zeros: Sequence[Term],
    unknowns: Sequence[Term],
    scope: Scope = _NOTHING,
    *,
    seconds: float = SYMPY_SECONDS,
) -> list[dict[Term, Term]]:
    """Real values at which all the terms are 0. SymPy may miss some.

    >>> from symbolic.terms import Symbol, apply
    >>> x = Symbol("x")
    >>> solve([x**2 - 4], [x], Scope((apply(">", x, 0),)))
    [{Symbol('x'): Number(2)}]
    """
    result: list[dict[Term, Term]] = _routine("solve", zeros, unknowns, scope, seconds=seconds)
    return result


def leading_term(
    term: Term,
    variable: Term,
    point: Term = ZERO,
    scope: Scope = _NOTHING,
    *,
    seconds: float = SYMPY_SECONDS,
) -> Term:
    """The first term that does not vanish of the expansion just above `point`, or at infinity."""
    result: Term = _routine("leading_term", term, variable, point, scope, seconds=seconds)
    return result
