"""Terms as SymPy objects, built node by node and never from text.

Every symbol is real and has the sign and integrality that the scope gives it. A bound variable
never shares its symbol with a free one, because SymPy's `diff` and `subs` confuse the two. An
operation that SymPy lacks, such as an expectation, becomes an undefined function of that name.
"""

from collections.abc import Sequence
from typing import Any

import sympy

from symbolic.backends.algebra.spelling import sympy_name
from symbolic.backends.algebra.tables import CONSTANTS, OPERATIONS, RELATIONS
from symbolic.terms import (
    FUNCTIONS,
    SCALAR,
    Apply,
    Bind,
    Call,
    LimitError,
    Number,
    Scope,
    Shapes,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    free_symbols,
    fresh,
    is_name,
    is_op,
    limits,
    rebound,
    stem,
    walk,
)
from symbolic.terms.domains import bounds, is_odd_root
from symbolic.terms.operations import LIMITS, MIRRORED
from symbolic.terms.shapes import ANY

Expr = Any  # SymPy ships no types
Properties = dict[str, bool]


class Exporter:
    """Translates the terms of one job. `names` leads back from each SymPy name to ours."""

    def __init__(self, scope: Scope, terms: Sequence[Term]) -> None:
        self.shapes = Shapes(scope)
        self.terms = [*terms, *scope.assumptions]
        self.free = free_symbols(*terms)
        self.facts = [b for fact in scope.facts() for b in bounds(fact) if isinstance(b, Apply)]
        # x_1 is a plain symbol, which SymPy handles best, unless some x_i may be the same entry.
        entries = (node for node in walk(*terms) if is_name(node))
        self.families = {
            stem(x) for x in entries if not all(isinstance(i, Number) for i in x.args[1:])
        }
        self.names: dict[Expr, Term] = {}
        self._made: dict[Term, Expr] = {}
        self._bound: dict[Term, Expr] = {}
        self._pending: set[Term] = set()

    def __call__(self, term: Term) -> Expr:
        if term in self._bound:
            return self._bound[term]
        match term:
            case Number(value):
                return sympy.Rational(value.numerator, value.denominator)
            case Symbol():
                return self._symbol(term)
            case Apply("index", (family, *indices)):
                return self._entry(term, family, indices)
            case Call(head, arguments):
                name = stem(head)
                function = sympy.Function(sympy_name(name), **self._properties(term))
                if head != name:  # f_k(x) is f(k, x)
                    function = sympy.Function(f"{function}_{len(head.args)}", real=True)
                self.names[function] = head
                return function(*map(self, (*head.args[1:], *arguments)))
            case Bind():
                return self._binder(term)
            case Apply(op, args):
                return self._operation(term, op, args)
        raise TypeError(f"{term!r} is not a term")

    def _symbol(self, name: Term) -> Expr:
        if name in self._made:
            return self._made[name]
        if self.shapes.is_scalar(name):
            symbol = sympy.Symbol(sympy_name(name), **self._properties(name))
        else:
            symbol = sympy.MatrixSymbol(sympy_name(name), *map(self, self.shapes.of(name)))
        self.names[symbol] = name
        if name not in self._pending:
            self._made[name] = symbol
        return symbol

    def _entry(self, term: Term, family: Term, indices: list[Term]) -> Expr:
        if not self.shapes.is_scalar(family):
            row, column, *_ = (*(self(index) - 1 for index in indices), 0)
            return self(family)[row, column]
        if is_name(term) and stem(term) not in self.families:
            return self._symbol(term)
        if not (isinstance(family, Symbol) and self.shapes.is_scalar(term)):
            raise UnsupportedError("SymPy has no indexed families of vectors or of formulas")
        base = sympy.IndexedBase(sympy_name(family), **self._properties(term, whole_family=True))
        self.names[base] = family
        return base[tuple(map(self, indices))]

    def _properties(self, name: Term, *, whole_family: bool = False) -> Properties:
        found = {"real": True}
        if name in self._pending:  # as in x > y > x
            return found
        self._pending.add(name)
        bound, self._bound = self._bound, {}  # an assumption speaks of the free names
        for fact in self.facts:
            if fact.op == "in" and fact.args[1] == apply("integers"):
                if _covers(fact.args[0], name, whole_family):
                    found["integer"] = True
            elif fact.op in MIRRORED:
                for op, (side, other) in (fact.op, fact.args), (MIRRORED[fact.op], fact.args[::-1]):
                    if _covers(side, name, whole_family) and self.shapes.is_scalar(other):
                        found |= _sign(op, self(other))
        if any(name in size for size in self.shapes.declared.values()):
            found |= {"integer": True, "positive": True}
        self._pending.remove(name)
        self._bound = bound
        return found

    def _operation(self, term: Term, op: str, args: tuple[Term, ...]) -> Expr:
        match op, args:
            case "mul", _:
                return _product([self(arg) for arg in args if arg != apply("identity")])
            case "add" | "=", _ if (shape := self.shapes.common(*args)) != SCALAR:
                parts = [self._sized(arg, shape) for arg in args]
                return sympy.Eq(*parts) if op == "=" else sympy.MatAdd(*parts).doit(deep=False)
            case _ if self._lacks_a_size(op, args):
                raise UnsupportedError("nothing gives the size of an identity or a vector of ones")
            case "pow", (base, exponent) if is_odd_root(exponent) and self.shapes.is_scalar(base):
                return _odd_power(self(base), self(exponent))
            case "pow", _:
                return _power(*map(self, args))
            case "abs", (array,) if not self.shapes.is_scalar(array):
                is_vector = self.shapes.of(array)[1] == SCALAR[1]
                return self(apply("norm" if is_vector else "det", array))
            case "derivative", (body, variable, order):
                if not self.shapes.is_scalar(variable):
                    raise UnsupportedError("SymPy's derivatives by vectors are not relied on")
                return sympy.Derivative(self(body), (self(variable), self(order)))
            case "matrix", rows:
                grid = [[self(entry) for entry in row.args] for row in rows]
                blocks = any(entry.is_Matrix for row in grid for entry in row)
                return sympy.BlockMatrix(grid) if blocks else sympy.ImmutableMatrix(grid)
            case "in", _ if (plain := bounds(term)) != (term,):
                return sympy.And(*map(self, plain))
        values = [self(arg) for arg in args]
        if op in CONSTANTS:
            return CONSTANTS[op]
        if (known := (OPERATIONS | RELATIONS).get(op)) and (op != "norm" or len(args) == 1):
            return known(*values)
        if op in FUNCTIONS and (FUNCTIONS[op].sympy or FUNCTIONS[op].meaning):
            name, meaning = FUNCTIONS[op].sympy, FUNCTIONS[op].meaning
            if any(value.is_Matrix for value in values):
                raise UnsupportedError(f"SymPy is not given {op} of a vector or matrix")
            return self(meaning(*args)) if meaning and not name else getattr(sympy, name)(*values)
        if not self.shapes.is_scalar(term):
            raise UnsupportedError(f"SymPy has no {op} that yields a vector or matrix")
        function = sympy.Function(op, real=True)
        self.names[function] = Apply(op)
        return function(*values)

    def _lacks_a_size(self, op: str, args: tuple[Term, ...]) -> bool:
        """A product drops a bare I, so the trace of 2I would come out as 2."""
        if op in ("trace", "det", "norm", "abs"):
            return ANY in self.shapes.of(args[0])
        return op in ("identity", "ones") and not args

    def _sized(self, term: Term, shape: tuple[Term, Term]) -> Expr:
        """A part of a matrix sum, where a bare I or 0 takes the size of the rest."""
        if self.shapes.is_scalar(term):
            return sympy.ZeroMatrix(*map(self, shape))

        def filled(part: Term) -> Term:
            bare = part in (apply("identity"), apply("ones"))
            return part.rebuilt(shape[:1]) if bare else part.map(filled)

        return self(filled(term) if ANY in self.shapes.of(term) else term)

    def _binder(self, term: Bind) -> Expr:
        if term.op != "at" and term.variable in self.free:
            term = rebound(term, fresh([term, *self.terms, *self._bound], "jklmrs"))
        counts = term.op in ("sum", "product")
        if counts and len(term.limits) == 1 and is_op(term.limits[0], "set"):
            parts = (self._within(term, self(member)) for member in term.limits[0].args)
            return (sympy.Add if term.op == "sum" else sympy.Mul)(*parts)
        ranged = counts or term.op == "integral"
        ends = self._ends(term) if ranged else [self(limit) for limit in term.limits]
        properties = {"integer" if counts else "real": True}
        if counts:
            properties |= _sign(">=", ends[0])
        elif ranged and all(end.is_extended_nonnegative for end in ends):
            properties["positive"] = True
        variable = sympy.Symbol(sympy_name(term.variable), **properties)
        self.names[variable] = term.variable
        body = self._within(term, variable)
        if ranged:
            kind = {"sum": sympy.Sum, "product": sympy.Product, "integral": sympy.Integral}
            return kind[term.op](body, (variable, *ends))
        if term.op in LIMITS:
            side = {"limit": "+-", "limit_above": "+", "limit_below": "-"}[term.op]
            return sympy.Limit(body, variable, ends[0], side)
        if term.op == "at":
            return sympy.Subs(body, variable, ends[0])
        function = sympy.Function(term.op, real=True)
        self.names[function] = term
        return function(sympy.Lambda(variable, body), *ends)

    def _within(self, term: Bind, value: Expr) -> Expr:
        outer = self._bound
        self._bound = outer | {term.variable: value}
        try:
            return self(term.body)
        finally:
            self._bound = outer

    def _ends(self, term: Bind) -> list[Expr]:
        if len(term.limits) == 2:
            return [self(limit) for limit in term.limits]
        if not term.limits and term.op == "integral":
            return [-sympy.oo, sympy.oo]
        if not term.limits:
            name = sympy_name(term.variable)
            return [sympy.Symbol(f"{end}({name})", integer=True) for end in ("first", "last")]
        region = self(term.limits[0])
        if term.op != "integral" and is_op(term.limits[0], "range"):
            return [self(end) for end in term.limits[0].args]
        whole = (sympy.S.Integers, sympy.S.Naturals, sympy.S.Naturals0)
        if isinstance(region, sympy.Interval) if term.op == "integral" else region in whole:
            return [region.inf, region.sup]
        raise UnsupportedError(f"SymPy has no {term.op} over such a set")


def _covers(subject: Term, name: Term, whole_family: bool) -> bool:
    """Is a fact about `subject` one about `name`? A fact about x_i or f(x) holds for all i or x."""
    if not (subject.args and name.args and type(subject) is type(name)):
        return subject == name
    places = subject.args[1:]
    general = all(isinstance(p, Symbol) for p in places) and len(set(places)) == len(name.args[1:])
    if general and (is_name(subject) or isinstance(subject, Call)):
        return subject.args[0] == name.args[0]
    return subject == name and not whole_family and not isinstance(name, Call)


def _sign(op: str, other: Expr) -> Properties:
    """What `x op other` says of the sign of x."""
    if op == "!=":
        return {"nonzero": True} if other == 0 else {}
    if op == "=":
        return _sign(">=", other) | _sign("<=", other)
    strict, weak = ("positive", "nonnegative") if op[0] == ">" else ("negative", "nonpositive")
    if getattr(other, f"is_{strict}", None):
        return {strict: True}
    return {weak if op[1:] else strict: True} if getattr(other, f"is_{weak}", None) else {}


def _product(factors: list[Expr]) -> Expr:
    """SymPy keeps x^T y as a 1 by 1 matrix; its trace is the number, which may stand anywhere."""
    numbers: list[Expr] = []
    arrays: list[Expr] = []
    for factor in factors:
        while factor.is_Matrix and factor.shape != (1, 1) and arrays:
            if arrays[-1].cols != factor.rows:
                break
            factor = arrays.pop() * factor
        if factor.is_Matrix and factor.shape == (1, 1):
            factor = factor[0] if isinstance(factor, sympy.MatrixBase) else sympy.Trace(factor)
        (arrays if factor.is_Matrix else numbers).append(factor)
    return sympy.Mul(*numbers) * arrays[0] if arrays else sympy.Mul(*numbers)


def _odd_power(base: Expr, exponent: Expr) -> Expr:
    """SymPy's own power of a negative number is complex."""
    if base.is_nonnegative:
        return _power(base, exponent)
    size = _power(sympy.Abs(base), exponent)
    return sympy.sign(base) * size if exponent.p % 2 else size


def _power(base: Expr, exponent: Expr) -> Expr:
    if base.is_Rational and exponent.is_Rational:
        bits = max(abs(base.p), base.q).bit_length() - 1
        if bits * abs(exponent) > limits.NUMBER_BITS:
            raise LimitError(f"a number has more than {limits.NUMBER_BITS:,} bits")
    return base**exponent
