"""SymPy objects as terms, in the order and form that a textbook would print.

SymPy stores a quotient as a product of powers and sorts terms for its own ends. Here a sum opens
with a positive term, constants come first, negative powers go under a bar and roots are joined.
"""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

import sympy
from sympy.core.function import AppliedUndef
from sympy.matrices.expressions.matexpr import MatrixElement

from symbolic.backends.algebra.spelling import term_named
from symbolic.backends.algebra.tables import CONSTANTS, RELATIONS
from symbolic.terms import (
    FUNCTIONS,
    INFINITY,
    ONE,
    Apply,
    Bind,
    Call,
    E,
    Symbol,
    Term,
    UnsupportedError,
    add,
    apply,
    free_symbols,
    fresh,
    is_op,
    mul,
    number,
    sqrt,
)

Expr = Any

_CONSTANTS = {value: op for op, value in CONSTANTS.items()}
_CLASSES = (
    {getattr(sympy, row.sympy): op for op, row in FUNCTIONS.items() if row.sympy}
    | {kind: op for op, kind in RELATIONS.items()}
    | {sympy.Transpose: "transpose", sympy.Determinant: "det", sympy.Tuple: "tuple"}
    | {sympy.DiagMatrix: "diag", sympy.DiagonalOf: "diag"}
)
_RANGED = {sympy.Sum: "sum", sympy.Product: "product", sympy.Integral: "integral"}
_INTERVALS = {(0, 0): "closed", (1, 0): "left_open", (0, 1): "right_open", (1, 1): "open"}


class Importer:
    """Translates back; `names` has the terms from which an `Exporter` made its symbols."""

    def __init__(self, names: Mapping[Expr, Term]) -> None:
        self.names = dict(names)

    def __call__(self, expr: Expr) -> Term:
        if isinstance(expr, sympy.MatrixBase | sympy.BlockMatrix):
            rows = expr.blocks if isinstance(expr, sympy.BlockMatrix) else expr
            return apply("matrix", *(apply("tuple", *map(self, row)) for row in rows.tolist()))
        if expr in self.names:
            return self.names[expr]
        if expr == sympy.Identity(1):
            return ONE
        if expr in _CONSTANTS:
            return apply(_CONSTANTS[expr])
        match expr:
            case sympy.Rational():
                return number(Fraction(expr.p, expr.q))
            case sympy.Float():
                return number(Fraction(str(expr)))
            case sympy.Symbol() | sympy.MatrixSymbol() | sympy.IndexedBase():
                if expr.name.startswith(("first(", "last(")):
                    raise UnsupportedError("the result depends on the range of an open sum")
                return term_named(expr.name)
            case sympy.Add():
                return self.sum(expr.args if expr.is_Matrix else _ordered_terms(expr))
            case sympy.MatMul():
                scale, arrays = expr.as_coeff_matrices()
                return self._product(scale, [self(array) for array in arrays])
            case sympy.MatPow():
                return self(expr.base) ** self(expr.exp)
            case sympy.Mul() | sympy.Pow() | sympy.exp():
                return self._product(_with_sign_inside(expr, any), [])
            case sympy.Sum() | sympy.Product() | sympy.Integral():
                return self._ranged(_RANGED[type(expr)], expr.function, expr.limits)
            case AppliedUndef():
                return self._call(expr)
        if op := _CLASSES.get(type(expr)):
            if op in FUNCTIONS and FUNCTIONS[op].arity not in (None, len(expr.args)):
                raise UnsupportedError(f"{expr.func} is not known with {len(expr.args)} arguments")
            return apply(op, *map(self, expr.args))
        return self._special(expr)

    def _special(self, expr: Expr) -> Term:
        match expr:
            case sympy.Indexed():
                return apply("index", self(expr.base), *map(self, expr.indices))
            case MatrixElement() if expr.parent.shape == (1, 1):
                return self(expr.parent)
            case MatrixElement():
                pairs = zip(expr.indices, expr.parent.shape, strict=True)
                places = [self(i + 1 + (size if i.is_negative else 0)) for i, size in pairs]
                return apply("index", self(expr.parent), *places[: 1 + (expr.parent.cols != 1)])
            case sympy.Trace():
                return self(expr.arg) if expr.arg.rows == 1 else apply("trace", self(expr.arg))
            case sympy.ZeroMatrix():
                return number(0)
            case sympy.OneMatrix():
                column, row = (apply("ones", self(size)) for size in expr.shape)
                row = apply("transpose", row)
                return mul(ONE if expr.rows == 1 else column, ONE if expr.cols == 1 else row)
            case sympy.Piecewise():
                return apply("cases", *(self(part) for pair in expr.args for part in pair))
            case sympy.KroneckerDelta():
                return apply("indicator", apply("=", *map(self, expr.args[:2])))
            case sympy.Heaviside():
                return self(expr.rewrite(sympy.Piecewise))
            case sympy.Derivative():
                term = self(expr.expr)
                for variable, order in expr.variable_count:
                    term = apply("derivative", term, self(variable), self(order))
                return term
            case sympy.Subs() if len(expr.variables) == 1:
                return self._bind("at", expr.variables[0], expr.expr, expr.point)
            case sympy.Limit(args=(body, variable, point, side)):
                op = {"+": "limit_above", "-": "limit_below"}.get(str(side), "limit")
                return self._bind("limit" if point.is_infinite else op, variable, body, [point])
            case sympy.Interval():
                op = _INTERVALS[bool(expr.left_open), bool(expr.right_open)]
                return apply(op, self(expr.start), self(expr.end))
            case sympy.Range() if expr.step == 1:
                return apply("range", self(expr.start), self(expr.stop - 1))
            case sympy.Order():
                return apply("big_o", self(expr.expr))
            case sympy.loggamma():
                return apply("log", apply("gamma", self(expr.args[0])))
            case sympy.harmonic(args=(count, *power)):
                k = sympy.Dummy("k")
                return self._bind("sum", k, k ** -sympy.Mul(*power), [sympy.S.One, count])
            case sympy.RisingFactorial() | sympy.FallingFactorial():
                return self(expr.rewrite(sympy.gamma, piecewise=False))
        if expr in (sympy.S.EmptySet, sympy.false):
            return apply("set") if expr is sympy.S.EmptySet else apply("not", apply("true"))
        if expr in (-sympy.oo, sympy.EulerGamma):
            return -INFINITY if expr.is_infinite else -apply("digamma", 1)
        raise UnsupportedError(f"SymPy's {type(expr).__name__} has no counterpart among real terms")

    def sum(self, parts: list[Expr]) -> Term:
        """The parts in the order given, except that a positive one comes first."""
        terms = [
            self._product(_with_sign_inside(part, all), [])
            if part.func is sympy.Mul
            else self(part)
            for part in parts
        ]
        positive = (t for t in terms if not is_op(t, "neg"))
        first = next(positive, terms[0])
        terms.remove(first)
        return add(first, *terms)

    def _product(self, expr: Expr, arrays: list[Term]) -> Term:
        scale, rest = expr.as_coeff_Mul(rational=True)
        if scale < 0:
            return -self._product(-expr, arrays)
        factors = sorted(rest.as_ordered_factors(), key=_rank)
        scale, above, below = _fraction(scale, [factor for factor in factors if factor != 1])
        # Sums stand beside a fraction, and so does a logarithm beside a numerical one.
        beside = (*_RANGED, *([] if below else [sympy.log]))
        after = [self(factor) for factor in above if isinstance(factor, beside)]
        top = mul(scale.p, *(self._power(f) for f in above if not isinstance(f, beside)))
        bottom = mul(scale.q, *map(self._power, below))
        return mul(top if bottom == ONE else top / bottom, *after, *arrays)

    def _power(self, expr: Expr) -> Term:
        if isinstance(expr, sympy.exp):
            return E ** self(expr.exp)
        if not isinstance(expr, sympy.Pow):
            return self(expr)
        if expr.base.is_negative and not expr.exp.is_integer and expr.exp.is_number:
            raise UnsupportedError("SymPy's result has a root of a negative number")
        base = self(expr.base)
        return sqrt(base) if expr.exp == sympy.S.Half else base ** self(expr.exp)

    def _ranged(self, op: str, body: Expr, ranges: tuple[Expr, ...]) -> Term:
        *inner, (variable, *ends) = ranges
        if inner:
            body = next(kind for kind in _RANGED if _RANGED[kind] == op)(body, *inner)
        is_open = ends and str(ends[0]).startswith("first(") and str(ends[1]).startswith("last(")
        return self._bind(op, variable, body, [] if is_open else ends)

    def _bind(self, op: str, variable: Expr, body: Expr, ends: list[Expr]) -> Term:
        """SymPy tells apart symbols of one name; terms do not, so a clash gets a fresh letter."""
        free = (s for s in body.free_symbols if s.is_Symbol and not str(s).endswith(")"))
        others = [self(symbol) for symbol in free if symbol != variable]
        name = self(variable)
        if name in others or (isinstance(name, Symbol) and name in free_symbols(*others)):
            name = fresh(others)
        inside = Importer(self.names | {variable: name})
        return Bind(op, name, inside(body), tuple(map(self, ends)))

    def _call(self, expr: Expr) -> Term:
        head = self.names.get(expr.func) or term_named(expr.name)
        if isinstance(head, Bind):
            function, *ends = expr.args
            return self._bind(head.op, function.variables[0], function.expr, ends)
        args = tuple(map(self, expr.args))
        if isinstance(head, Apply) and head.op != "index":
            return Apply(head.op, args)
        if head.args and expr.func in self.names:
            count = len(head.args) - 1
            return Call(apply("index", head.args[0], *args[:count]), args[count:])
        return Call(head, args)


def _ordered_terms(expr: Expr) -> list[Expr]:
    """SymPy's order, with functions after the plain terms."""
    parts = expr.as_ordered_terms()
    *letters, last = parts
    is_linear = all(part.as_coeff_Mul()[1].is_Atom for part in letters)
    if last == 1 and len(letters) > 1 and is_linear:  # 1 + a - b, but x^2 + x + 1
        return [last, *letters]
    return sorted(parts, key=lambda part: part.has(sympy.log, *_RANGED) and not part.is_number)


def _with_sign_inside(expr: Expr, how_many: Callable[[Iterable[bool]], bool]) -> Expr:
    """-(a - b)/c as (b - a)/c, if any or all of a bracket's terms are negative."""
    if not (expr.is_Mul and expr.as_coeff_Mul()[0] < 0):
        return expr
    for bracket in (factor for factor in expr.args if factor.is_Add):
        if how_many(part.as_coeff_Mul()[0] < 0 for part in bracket.args):
            scale, *rest = (-factor if factor is bracket else factor for factor in expr.args)
            return sympy.Mul(*[-scale] * (scale != -1), *rest, evaluate=False)
    return expr


def _rank(factor: Expr) -> int:
    """Constants, Greek letters, other letters, entries, brackets, then functions."""
    base = factor.base if factor.is_Pow else factor
    if isinstance(base, sympy.Function) or (factor.is_Pow and base.is_number > factor.is_number):
        return 7 if isinstance(base, sympy.log) else 6
    if factor.is_number and not base.is_Add:
        return 0
    if isinstance(base, sympy.Indexed):
        return 3
    if base.is_Symbol:
        return 1 if len(base.name.split("_")[0]) > 1 else 2
    return 5 if base.is_Add else 8


def _fraction(scale: Expr, factors: list[Expr]) -> tuple[Expr, list[Expr], list[Expr]]:
    """The rational coefficient, and the factors above and below the bar."""
    above, below, roots = [], [], []
    for factor in factors:
        base, exponent = factor.args if factor.is_Pow else (factor, sympy.S.One)
        if abs(exponent) == sympy.S.Half and base.is_nonnegative:
            roots.append(base ** (2 * exponent))
        elif exponent.is_Rational and exponent < 0:
            below.append(base if exponent == -1 else sympy.Pow(base, -exponent, evaluate=False))
        else:
            above.append(factor)
    if roots:
        whole, rest = sympy.Mul(*roots).as_coeff_Mul()
        # √2 √x / 2 is √(x/2)
        if rest != 1 and whole.is_Integer and whole > 0 and scale.q % whole == 0:
            scale, whole = scale * whole, 1 / whole
        inside = whole * rest
        side, inside = (below, 1 / inside) if sympy.numer(inside) == 1 else (above, inside)
        place = 0 if inside.is_number else sum(_rank(factor) < 6 for factor in side)
        side.insert(place, sympy.Pow(inside, sympy.S.Half, evaluate=False))
    return scale, above, below
