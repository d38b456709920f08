"""The sizes of vectors and matrices, as terms, inferred from what the scope declares."""

from collections import Counter
from itertools import product

from symbolic.terms.arithmetic import rational
from symbolic.terms.errors import ShapeError
from symbolic.terms.functions import FUNCTIONS
from symbolic.terms.scope import Scope
from symbolic.terms.spelling import is_capital
from symbolic.terms.term import (
    ONE,
    Apply,
    Bind,
    Call,
    Number,
    Operand,
    Symbol,
    Term,
    add,
    apply,
    is_op,
    mul,
)

Shape = tuple[Term, Term]  # rows and columns; a vector is a column
SCALAR: Shape = (ONE, ONE)
ANY = Apply("any_size")  # of a bare I or 1, which takes the size of its neighbours
_IDENTITY = Apply("identity")
_ARITHMETIC = ("add", "neg", "mul", "div", "pow", "transpose")
_MAKE_ARRAYS = ("identity", "ones", "diag", "tuple", "matrix")  # out of numbers


def array_of(name: Term, *sizes: Operand) -> Term:
    """The assumption that `name` is a real vector or matrix of these sizes."""
    return apply("in", name, apply("arrays", apply("reals"), *sizes))


def declares_an_array(fact: Term) -> bool:
    return is_op(fact, "in") and is_op(fact.args[1], "arrays")


class Shapes:
    r"""The shape of each term in one scope.

    >>> A, n, m = map(Symbol, "Anm")
    >>> shapes = Shapes(Scope((array_of(A, n, m),)))
    >>> shapes.of(apply("transpose", A) * A)
    (Symbol('m'), Symbol('m'))
    >>> shapes.of(A * A)
    Traceback (most recent call last):
    symbolic.terms.errors.ShapeError: a factor with m columns multiplies one with n rows
    """

    def __init__(self, scope: Scope) -> None:
        self.declared: dict[Term, Shape] = {}
        self.matrices: set[Term] = set()  # declared with two sizes, though either may be one
        for fact in scope.facts("in"):
            match fact.args:
                case (name, Apply("arrays", (_, rows, *columns))):
                    self.declared[name] = (rows, columns[0] if columns else ONE)
                    if columns:
                        self.matrices.add(name)
        self._known: dict[Term, Shape] = dict(self.declared)

    def is_scalar(self, term: Term) -> bool:
        return self.of(term) == SCALAR

    def arrays_in(self, term: Term) -> list[Term]:
        """The declared arrays that arithmetic joins into the term: not those in a trace."""
        if is_op(term, *_ARITHMETIC):
            return [array for arg in term.args for array in self.arrays_in(arg)]
        return [term] if term in self.declared else []

    def is_matrix(self, term: Term) -> bool:
        """Is it neither a number nor a vector? Capitals declared 1 by 1 still make a matrix."""
        if not self.is_scalar(term):
            return ONE not in self.of(term)
        arrays = self.arrays_in(term)
        capitals = [x for x in arrays if x in self.matrices and is_capital(x) and self.is_scalar(x)]
        return bool(arrays) and arrays == capitals

    def of(self, term: Term) -> Shape:
        """Raises ShapeError where sizes cannot fit."""
        if (shape := self._known.get(term)) is None:
            shape = self._known[term] = self._infer(term)
        return shape

    def _infer(self, term: Term) -> Shape:
        match term:
            case Bind("argmax" | "argmin", variable):
                return self.of(variable)
            case Bind("list"):
                return ANY, ONE  # x_1, ..., x_n in a tuple
            case Bind(_, _, body):
                return self.of(body)
            case Call(head):
                return self.of(head)
            case Apply("index", (family, *indices)):
                return self._member(family, len(indices))
            case Apply(op, args):
                return self._result(op, args)
        return SCALAR

    def _member(self, family: Term, count: int) -> Shape:
        """With x_i declared a vector, so is x_j; an entry of a declared array is a number."""
        for name, shape in self.declared.items():
            match name:
                case Apply("index", (other, *indices)) if other == family and len(indices) == count:
                    if all(isinstance(index, Symbol) for index in indices):
                        return shape
        return SCALAR

    def _result(self, op: str, args: tuple[Term, ...]) -> Shape:
        shapes = [self.of(arg) for arg in args]
        if op not in _MAKE_ARRAYS and shapes.count(SCALAR) == len(shapes):
            return SCALAR
        match op:
            case "add" if self._adds_one_by_one(args):
                return SCALAR
            case "add" | "hadamard":
                return self.common(*args)
            case "cases":
                return self.common(*args[::2])
            case "mul":
                return _product_shape(shapes)
            case "div" if shapes[1] != SCALAR:
                raise ShapeError("a vector or matrix stands in a denominator")
            case "pow" if shapes[0] != SCALAR:
                return _square(shapes[0], "a power")
            case "pow":
                return shapes[1]
            case "trace" | "det":
                _square(shapes[0], "a trace or determinant")
            case "transpose":
                return shapes[0][1], shapes[0][0]
            case "identity":
                return (args[0], args[0]) if args else (ANY, ANY)
            case "ones":
                return args[0] if args else ANY, ONE
            case "diag" if len(args) > 1:
                return _total([rows for rows, _ in shapes]), _total([cols for _, cols in shapes])
            case "diag":
                return shapes[0][0], shapes[0][0] if shapes[0][1] == ONE else ONE
            case "tuple":
                return _total([rows for rows, _ in shapes]), ONE
            case "matrix":
                grid = [[self.of(entry) for entry in row.args] for row in args]
                rows = [_widest([shape[0] for shape in row]) for row in grid]
                columns = [_widest([s[1] for s in column]) for column in zip(*grid, strict=False)]
                return _total(rows), _total(columns)
            case "kronecker":
                return shapes[0][0] * shapes[1][0], shapes[0][1] * shapes[1][1]
            case "vec":
                return shapes[0][0] * shapes[0][1], ONE
            case "derivative":
                return _derivative_shape(shapes[0], shapes[1], args[2])
            case "variance":
                return shapes[0][0], shapes[0][0]
            case "covariance":
                return shapes[0][0], shapes[1][0]
            case "abs" if shapes[0][1] == ONE:
                return SCALAR  # the length of a vector
            case "abs":
                _square(shapes[0], "a determinant")
            case _ if op in ("neg", "div", "expectation") or op in FUNCTIONS:
                return shapes[0]
        return SCALAR

    def _adds_one_by_one(self, terms: tuple[Term, ...]) -> bool:
        """Beside arrays that come to a number, as in I + v^T u, a bare I is one by one."""
        others = [term for term in terms if term not in (_IDENTITY, -_IDENTITY)]
        return all(map(self.is_scalar, others)) and any(map(self.arrays_in, others))

    def common(self, *terms: Term) -> Shape:
        """The one shape of terms that are added or equated. A written 0 has any shape."""
        shapes = [self.of(term) for term in terms if rational(term) != 0] or [SCALAR]
        square = (ANY, ANY) in shapes
        rows, columns = shapes[0]
        for other in shapes[1:]:
            if not (_fit(rows, other[0]) and _fit(columns, other[1])):
                raise ShapeError(f"{_describe((rows, columns))} meets {_describe(other)}")
            rows, columns = _widest([rows, other[0]]), _widest([columns, other[1]])
        return _square((rows, columns), "adding the identity") if square else (rows, columns)


def _product_shape(shapes: list[Shape]) -> Shape:
    """A run that comes to a number, such as x^T y, may stand anywhere in a product."""
    waiting: list[Shape] = []
    for shape in shapes:
        while shape != SCALAR and waiting and _fit(waiting[-1][1], shape[0]):
            left = waiting.pop()
            shape = (
                shape[0] if left == (ANY, ANY) else left[0],
                left[1] if shape == (ANY, ANY) else shape[1],
            )
        if shape != SCALAR:
            waiting.append(shape)
    if len(waiting) > 1:
        columns, rows = _size(waiting[0][1]), _size(waiting[1][0])
        raise ShapeError(f"a factor with {columns} columns multiplies one with {rows} rows")
    return waiting[0] if waiting else SCALAR


def _derivative_shape(body: Shape, variable: Shape, order: Term) -> Shape:
    if variable == SCALAR:
        return body
    if body != SCALAR:
        return body[0], variable[0]  # a Jacobian
    return variable if order == ONE else (variable[0], variable[0])


def _fit(a: Term, b: Term) -> bool:
    return a == b or (ONE not in (a, b) if ANY in (a, b) else _expanded(a) == _expanded(b))


def _expanded(size: Term) -> Counter[tuple[str, ...]]:
    """A size as a polynomial, so that m k fits k m and n + n fits 2n."""
    terms: Counter[tuple[str, ...]] = Counter()
    match size:
        case Number(int(value)):
            terms[()] = value
        case Apply("neg", (part,)):
            terms.subtract(_expanded(part))
        case Apply("add", parts):
            for part in parts:
                terms.update(_expanded(part))
        case Apply("mul", (first, *rest)):
            for (a, m), (b, n) in product(_expanded(first).items(), _expanded(mul(*rest)).items()):
                terms[tuple(sorted(a + b))] += m * n
        case Apply("pow", (base, Number(2 | 3 | 4 as power))):
            return _expanded(mul(*[base] * int(power)))
        case _:
            terms[repr(size),] = 1
    return terms


def _square(shape: Shape, use: str) -> Shape:
    if not _fit(*shape):
        raise ShapeError(f"{use} needs a square matrix, not {_describe(shape)}")
    return shape


def _widest(sizes: list[Term]) -> Term:
    return next((size for size in sizes if size not in (ONE, ANY)), ANY if ANY in sizes else ONE)


def _total(sizes: list[Term]) -> Term:
    total = add(*sizes)
    return ANY if ANY in sizes else total if (value := rational(total)) is None else Number(value)


def _size(size: Term) -> str:
    match size:
        case Symbol(name) | Number(name):
            return str(name)
        case Apply("add" | "mul" as op, parts):
            return (" + " if op == "add" else " ").join(map(_size, parts))
    return "some"


def _describe(shape: Shape) -> str:
    return "a number" if shape == SCALAR else f"a {_size(shape[0])} by {_size(shape[1])} array"
