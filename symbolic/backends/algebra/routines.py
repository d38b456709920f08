"""SymPy's operations from terms to terms. These run in the worker; the package documents them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import sympy

from symbolic.backends.algebra.export import Exporter
from symbolic.backends.algebra.textbook import Importer
from symbolic.terms import Scope, Term, UnsupportedError, size
from symbolic.terms.calculus import differentiated

Expr = Any
_UNDONE = (sympy.Integral, sympy.Sum, sympy.Product, sympy.Limit)


class Job:
    """Some terms in SymPy's form, and the way back."""

    def __init__(self, scope: Scope, *terms: Term) -> None:
        self.export = Exporter(scope, terms)
        self.exprs = [self.export(differentiated(term, self.export.shapes)) for term in terms]

    def term(self, expr: Expr) -> Term:
        return Importer(self.export.names)(expr)

    def forms(self, expr: Expr) -> Iterator[Term]:
        """Equal forms, the quickest first. Raises UnsupportedError if none is a real term."""
        failures = []
        rewrites = (_unchanged, sympy.factor, sympy.expand, _simplified, _inside)
        for rewrite in rewrites:
            try:
                yield self.term(_with_positive_symbols(rewrite, expr))
            except (UnsupportedError, sympy.PolynomialError, AttributeError, TypeError) as error:
                failures.append(error)
        if len(failures) == len(rewrites):
            raise failures[0]


def _unchanged(expr: Expr) -> Expr:
    return expr


def _simplified(expr: Expr) -> Expr:
    return sympy.simplify(expr, doit=False)


def _inside(expr: Expr) -> Expr:
    """With each exponent factored, which completes a square, and logarithms joined."""
    expr = sympy.powsimp(expr).replace(sympy.exp, lambda power: sympy.exp(sympy.factor(power)))
    scale, rest = sympy.factor_terms(expr).as_coeff_Mul()
    return sympy.Mul(scale, sympy.logcombine(rest))


def _with_positive_symbols(operation: Callable[[Expr], Expr], expr: Expr) -> Expr:
    """SymPy's integrals and its `simplify` go wrong on symbols that are declared negative."""
    symbols = sorted(expr.free_symbols, key=sympy.default_sort_key)
    mirror = {s: sympy.Dummy(positive=True) for s in symbols if s.is_Symbol and s.is_negative}
    result = operation(expr.xreplace({s: -t for s, t in mirror.items()}))
    return result.xreplace({t: -s for s, t in mirror.items()})


def compute(term: Term, scope: Scope, undone: Term) -> Term | None:
    job = Job(scope, term, undone)
    expr, mark = job.exprs
    try:
        result = _with_positive_symbols(lambda expr: expr.doit(), expr)
    except (ValueError, NotImplementedError):  # the first: the two sides of a limit differ
        return None
    if result.has(sympy.Piecewise):
        result = result.replace(lambda part: isinstance(part, _UNDONE), lambda _: mark)
        result = result.replace(sympy.arg, lambda x: sympy.Piecewise((0, x > 0), (sympy.pi, True)))
    if result.has(*_UNDONE, sympy.nan, sympy.zoo, sympy.AccumBounds):
        return None
    return min(job.forms(result), key=size)


def forms(term: Term, scope: Scope) -> list[Term]:
    job = Job(scope, term)
    return list(dict.fromkeys(job.forms(job.exprs[0])))


def is_zero(term: Term, scope: Scope) -> bool:
    job = Job(scope, term)
    (expr,) = job.exprs
    forms = (sympy.expand, _simplified, lambda x: _simplified(sympy.expand(x.rewrite(sympy.exp))))
    return any(_with_positive_symbols(form, expr) == 0 for form in forms)


def solve(zeros: Sequence[Term], unknowns: Sequence[Term], scope: Scope) -> list[dict[Term, Term]]:
    job = Job(scope, *zeros, *unknowns)
    solutions = []
    for found in sympy.solve(job.exprs[: len(zeros)], job.exprs[len(zeros) :], dict=True):
        if not any(value.has(sympy.I) or value.is_real is False for value in found.values()):
            solutions.append({job.term(x): next(job.forms(value)) for x, value in found.items()})
    return solutions


def leading_term(term: Term, variable: Term, point: Term, scope: Scope) -> Term:
    job = Job(scope, term, variable, point)
    expr, x, centre = job.exprs
    t = sympy.Dummy("t", positive=True)  # and small
    if centre.is_infinite:
        nearby, back = sympy.sign(centre) / t, sympy.sign(centre) / x
    else:
        nearby, back = centre + t, x - centre
    return next(job.forms(expr.subs(x, nearby).as_leading_term(t).subs(t, back)))
