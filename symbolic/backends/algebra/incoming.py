"""Users' SymPy objects on the way in: each keeps its meaning, or is refused."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any

import sympy
from sympy.core.function import AppliedUndef

from symbolic.backends.algebra.textbook import Importer
from symbolic.terms import Call, Symbol, Term, UnsupportedError, apply, array_of, number

Expr = Any

_SIMPLE = 10**4  # the largest denominator that a float is taken to be a fraction with
_SIGNS = {"zero": "=", "positive": ">", "negative": "<"}  # the narrowest first
_SIGNS |= {"nonnegative": ">=", "nonpositive": "<=", "nonzero": "!="}
_KINDS: dict[str, Callable[[Term], Term]] = {
    "integer": lambda x: apply("in", x, apply("integers")),
    "even": lambda x: apply("=", apply("mod", x, 2), 0),
    "odd": lambda x: apply("=", apply("mod", x, 2), 1),
}
# Each property on the left has no counterpart, unless it follows from the one on the right.
_LOST = {"prime": "", "composite": "", "irrational": "", "imaginary": "", "infinite": ""}
_LOST |= {"rational": "integer", "algebraic": "integer", "transcendental": ""}
_UNITS = (Symbol("i"), Symbol("j"))


def term_of(expr: Expr) -> Term:
    r"""The term for a user's object.

    >>> term_of(sympy.Float(1 / 3))
    Apply('div', (Number(1), Number(3)))
    """
    for symbol in expr.atoms(sympy.Symbol):
        if not symbol.is_commutative:
            raise UnsupportedError(f"{symbol} does not commute; make it a MatrixSymbol")
    floats = {value: number(_fraction(value)) for value in expr.atoms(sympy.Float)}
    return Importer(floats | {sympy.I: Symbol(r"\mathrm{i}")})(expr)


def _fraction(value: Expr) -> Fraction:
    """The simple fraction that a float is the nearest to, or else its decimal."""
    decimal = Fraction(str(value))
    simple = decimal.limit_denominator(_SIMPLE)
    return simple if float(simple) == float(value) else decimal


def conditions_of(exprs: Sequence[Expr]) -> Iterator[Term]:
    """What the symbols, functions and O(..) in some objects were declared to be."""
    kinds = (sympy.Symbol, sympy.Indexed, sympy.MatrixSymbol, AppliedUndef)
    atoms = set().union(*(expr.atoms(*kinds) for expr in exprs))
    labels = {atom.base.label for atom in atoms if isinstance(atom, sympy.Indexed)}
    _refuse_namesakes(set().union(*(expr.free_symbols for expr in exprs)) - labels)
    for atom in sorted(atoms - labels, key=sympy.default_sort_key):
        yield from _declared(atom)
    for order in set().union(*(expr.atoms(sympy.Order) for expr in exprs)):
        for variable, point in zip(order.variables, order.point, strict=True):
            yield apply("to", term_of(variable), term_of(point))


def _refuse_namesakes(symbols: set[Expr]) -> None:
    seen: dict[Term, Expr] = {}
    for symbol in sorted(symbols, key=sympy.default_sort_key):
        if seen.setdefault(term_of(symbol), symbol) != symbol:
            raise UnsupportedError(f"two different SymPy symbols are called {symbol}; rename one")


def _declared(atom: Expr) -> Iterator[Term]:
    name = term_of(atom)
    if atom.is_Matrix:
        yield array_of(name, *map(term_of, atom.shape[:1] if atom.cols == 1 else atom.shape))
        return
    if isinstance(name, Call):  # the property is the function's, wherever it is taken
        name = Call(name.head, tuple(Symbol("x" + "'" * k) for k in range(len(name.arguments))))

    def has(property: str) -> bool | None:
        return getattr(atom, f"is_{property}", None)

    lost = [key for key, implying in _LOST.items() if has(key) and not has(implying)]
    if lost or has("real") is False:
        what = lost[0] if lost else "not real"
        raise UnsupportedError(f"{atom} is declared {what}, which no assumption here can say")
    if has("complex") and not has("real"):
        yield apply("in", name, Symbol(r"\mathbb{C}"))
    elif name in _UNITS and not has("integer"):
        yield apply("in", name, apply("reals"))
    yield from (condition(name) for key, condition in _KINDS.items() if has(key))
    if has("integer") is False:
        yield apply("not", _KINDS["integer"](name))
    if sign := next((op for key, op in _SIGNS.items() if has(key)), None):
        yield apply(sign, name, 0)
