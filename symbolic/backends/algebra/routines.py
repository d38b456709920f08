"""SymPy's operations from terms to terms. These run in the worker; the package documents them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import sympy

from symbolic.backends.algebra.export import Exporter
from symbolic.backends.algebra.signs import Signs
from symbolic.backends.algebra.textbook import Importer
from symbolic.terms import Number, Scope, Term, UnsupportedError, is_op, operands, walk
from symbolic.terms.calculus import differentiated

Expr = Any
_UNDONE = (sympy.Integral, sympy.Sum, sympy.Product, sympy.Limit)


class Job:
    """Some terms in SymPy's form, and the way back."""

    def __init__(self, scope: Scope, *terms: Term) -> None:
        self.export = Exporter(scope, terms)
        self.exprs = [self.export(differentiated(term, self.export.shapes)) for term in terms]
        self.signs = Signs(self.export)

    def term(self, expr: Expr) -> Term:
        return Importer(self.export.names)(expr)

    def neatest(self, expr: Expr) -> Term:
        expr = self.signs.applied(expr)
        forms: list[Term] = []
        failure = None
        for rewrite in (_unchanged, sympy.factor, sympy.expand, _simplified, _by_kernels, _inside):
            try:
                forms.append(self.term(_with_positive_symbols(rewrite, expr)))
            except (UnsupportedError, sympy.PolynomialError, AttributeError, TypeError) as error:
                failure = failure or error
        if failure and not forms:
            raise failure
        return min(forms, key=_clutter)


def _unchanged(expr: Expr) -> Expr:
    return expr


def _simplified(expr: Expr) -> Expr:
    return sympy.simplify(expr, doit=False)


def _by_kernels(expr: Expr) -> Expr:
    """Each logarithm or exponential once, with a factored coefficient."""
    expr = sympy.expand(expr, power_exp=False)
    kernels = sorted(expr.atoms(sympy.Function), key=sympy.default_sort_key)
    return sympy.collect(expr, kernels, sympy.factor)


def _inside(expr: Expr) -> Expr:
    """With each exponent factored, which completes a square, and logarithms joined."""
    expr = sympy.powsimp(expr).replace(sympy.exp, lambda power: sympy.exp(sympy.factor(power)))
    scale, rest = sympy.factor_terms(expr).as_coeff_Mul()
    return sympy.Mul(scale, sympy.logcombine(rest))


def _clutter(term: Term) -> int:
    """A form's length, with more for long numbers, nested fractions, log x^2 and -(a + b)."""
    cost = 0
    for node in term.walk():
        cost += 1 + (max(len(str(node.value)) - 3, 0) if isinstance(node, Number) else 0)
        if is_op(node, "neg"):
            cost += 2 * (len(operands(node.args[0], "add")) - 1)
        if is_op(node, "div", "log"):
            unwanted = "div" if is_op(node, "div") else "pow"
            cost += 3 * sum(is_op(part, unwanted) for part in walk(*node.args))
    return cost


def _with_positive_symbols(operation: Callable[[Expr], Expr], expr: Expr) -> Expr:
    """SymPy's integrals and its `simplify` go wrong on symbols that are declared negative."""
    symbols = sorted(expr.free_symbols, key=sympy.default_sort_key)
    mirror = {s: sympy.Dummy(positive=True) for s in symbols if s.is_Symbol and s.is_negative}
    result = operation(expr.xreplace({s: -t for s, t in mirror.items()}))
    return result.xreplace({t: -s for s, t in mirror.items()})


def compute(term: Term, scope: Scope) -> Term | None:
    job = Job(scope, term)
    try:
        result = job.signs.applied(_with_positive_symbols(lambda expr: expr.doit(), job.exprs[0]))
    except (ValueError, NotImplementedError):  # the first: the two sides of a limit differ
        return None
    if result.has(sympy.Piecewise, sympy.arg):
        result = job.signs.applied(_with_positive_symbols(_simplified, result))
    if result.has(*_UNDONE, sympy.nan, sympy.zoo, sympy.AccumBounds):
        return None
    return job.neatest(result)


def simplify(term: Term, scope: Scope) -> Term:
    job = Job(scope, term)
    return job.neatest(job.exprs[0])


def tidy(term: Term, scope: Scope) -> Term:
    job = Job(scope, term)
    return job.term(job.signs.applied(job.exprs[0]))


def expand(term: Term, scope: Scope) -> Term:
    job = Job(scope, term)
    return job.term(sympy.expand(job.signs.applied(job.exprs[0])))


def is_zero(term: Term, scope: Scope) -> bool:
    job = Job(scope, term)
    expr = job.signs.applied(job.exprs[0])
    forms = (sympy.expand, _simplified, lambda x: _simplified(sympy.expand(x.rewrite(sympy.exp))))
    return any(_with_positive_symbols(form, expr) == 0 for form in forms)


def solve(
    equations: Sequence[Term], unknowns: Sequence[Term], scope: Scope
) -> list[dict[Term, Term]]:
    zeros = [_difference(equation) for equation in equations]
    job = Job(scope, *zeros, *unknowns)
    solutions = []
    for found in sympy.solve(job.exprs[: len(zeros)], job.exprs[len(zeros) :], dict=True):
        if not any(value.has(sympy.I) or value.is_real is False for value in found.values()):
            solutions.append({job.term(name): job.neatest(value) for name, value in found.items()})
    return solutions


def _difference(equation: Term) -> Term:
    return equation.args[0] - equation.args[1] if is_op(equation, "=") else equation


def solution_set(condition: Term, unknown: Term, scope: Scope) -> Term | None:
    # Without the scope's facts about the unknown, which would settle the condition unseen.
    others = Scope(tuple(fact for fact in scope.facts() if unknown not in fact.walk()))
    job = Job(others, condition, unknown)
    statement, x = job.exprs

    def solved(part: Expr) -> Expr:
        if isinstance(part, sympy.And | sympy.Or):
            combine = sympy.Intersection if isinstance(part, sympy.And) else sympy.Union
            return combine(*map(solved, part.args))
        return sympy.solveset(part, x, sympy.S.Reals)

    with suppress(UnsupportedError, NotImplementedError):
        return job.term(solved(statement))
    return None


def leading_term(term: Term, variable: Term, point: Term, scope: Scope) -> Term:
    job = Job(scope, term, variable, point)
    expr, x, centre = job.exprs
    t = sympy.Dummy("t", positive=True)  # and small
    if centre.is_infinite:
        nearby, back = sympy.sign(centre) / t, sympy.sign(centre) / x
    else:
        nearby, back = centre + t, x - centre
    return job.neatest(expr.subs(x, nearby).as_leading_term(t).subs(t, back))
