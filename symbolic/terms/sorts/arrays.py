"""Which names are vectors or matrices, and of what sizes, from how they are used.

A name is an array if it is declared or bold, or stands where only an array can: in a transpose, a
norm, an inner product, a trace or an entry. Each new array may show others, so the formulas are
gone over until none is found. A capital is a matrix, square only if it has to be; a small letter is
a vector.
"""

from collections.abc import Collection, Mapping, Sequence

from symbolic.terms.arithmetic import rational
from symbolic.terms.functions import FUNCTIONS
from symbolic.terms.names import free_symbols, is_name, stem
from symbolic.terms.operations import RELATIONS
from symbolic.terms.queries import has, op_of, walk
from symbolic.terms.shapes import Shape, array_of
from symbolic.terms.sorts.sizes import Sizes
from symbolic.terms.spelling import has_arrow, is_bold, is_capital
from symbolic.terms.term import ONE, Apply, Bind, Call, Number, Symbol, Term, apply, operands

_SQUARE = ("trace", "det", "largest_eigenvalue", "smallest_eigenvalue")
_ENTRY_BY_ENTRY = ("exp", "tanh", "sigmoid", "relu", "softplus")
_INDICES = tuple(map(Symbol, "ijk"))
_COUNTS = (Symbol("N"), Symbol("T"))  # capitals that are seldom matrices


class Arrays:
    r"""The arrays in some equations, each a sequence of equal sides.

    `declared` has the sizes that are stated, or () for a name only known to be an array. `numbers`
    are known not to be arrays. `section` is what the formulas round these showed.

    >>> from symbolic.notation import parse
    >>> sorted(name.name for name in Arrays([[parse(r"\|A x - \lambda y\|")]]).names)
    ['A', 'x', 'y']
    """

    def __init__(
        self,
        equations: Sequence[Sequence[Term]],
        section: "Arrays | None" = None,
        declared: Mapping[Term, tuple[Term, ...]] | None = None,
        numbers: Collection[Term] = (),
    ) -> None:
        nodes = [node for sides in equations for node in walk(*sides)]
        symbols = {node for node in nodes if isinstance(node, Symbol)}
        self.declared = declared or {}
        known = section.names if section else set()
        sizes = {size for sizes in self.declared.values() for size in sizes}
        marked = (n for n in symbols if n in known or n in self.declared or is_bold(n))
        self.names: set[Term] = set[Term](marked) - sizes
        scalars = {*numbers, *(n for node in nodes for n in _scalar_operands(node))}
        self._numbers = scalars - self.names | sizes
        self._whole: set[Term] = {s for sides in equations for s in _unindexed(*sides)}
        if section:
            # The x_k of \|x_k - y\| is a vector, and no entry of the x elsewhere in the section.
            measured = (a for n in nodes if op_of(n) in ("norm", "inner") for a in n.args)
            iterates = {stem(part) for arg in measured for part in operands(arg, "add")}
            self._whole |= (section._whole & known & symbols) - iterates
        self.namesakes: set[Term] = set()  # the x of x - x_0, whose x_0 is no entry of it
        self._families = {node.args[0] for node in nodes if op_of(node) == "index"}
        self._called = {node.head for node in nodes if isinstance(node, Call)}
        self._settle(equations)
        found = self.sizes()
        are_numbers = self.names.isdisjoint(free_symbols(*found)) and not has(RELATIONS, *found)
        self.fits = self._sizes.fit and are_numbers

    def _settle(self, equations: Sequence[Sequence[Term]]) -> None:
        before = -1
        while before < len(self.names):
            before = len(self.names)
            self._sizes: Sizes = Sizes()
            self._shapes: dict[Term, Shape] = {}
            for sides in equations:
                self._common(sides)

    def assumptions(self) -> list[Term]:
        """A declaration of each array."""
        found = []
        for name, shape in self._shapes.items():
            rows, columns = (self._sizes[size] for size in shape)
            if columns != ONE:
                found.append(array_of(name, rows, columns))
            elif rows != ONE:
                found.append(array_of(name, rows))
        return found

    def squares(self) -> list[Term]:
        """The square matrices, other than those that are declared with two sizes."""
        return [
            name
            for name, (rows, columns) in self._shapes.items()
            if self._sizes[rows] == self._sizes[columns] != ONE
            and len(set(self.declared.get(name, ()))) < 2
        ]

    def have_entries(self, terms: Sequence[Term]) -> bool:
        """Is an array used whole, and also by its entries or their mean?"""
        whole = {name for name in self.names & self._whole if isinstance(name, Symbol)}
        means = {Symbol(rf"\bar{{{name.name}}}") for name in whole}
        families = (node.args[0] for node in walk(*terms) if op_of(node) == "index")
        has_entries = any(family in whole or family.args for family in families)
        return has_entries or not means.isdisjoint(walk(*terms))

    def sizes(self) -> set[Term]:
        return {self._sizes[size] for shape in self._shapes.values() for size in shape} - {ONE}

    def _of_name(self, name: Term) -> Shape:
        if name not in self._shapes:
            sizes = self.declared.get(name) or self.declared.get(stem(name), ())
            is_small = not is_capital(name) or has_arrow(name)
            is_vector = len(sizes) == 1 or is_small or name in self._called
            rows = sizes[0] if sizes else self._sizes.fresh()
            columns = sizes[1] if sizes[1:] else ONE if is_vector else self._sizes.fresh()
            self._shapes[name] = rows, columns
            self._sizes.lengthen(rows)
        return self._shapes[name]

    def _shape(self, term: Term) -> Shape | None:
        """None for a number."""
        shape = self._infer(term)
        return None if shape is None or self._sizes.are_one(*shape) else shape

    def _infer(self, term: Term) -> Shape | None:
        match term:
            case Symbol():
                return self._of_name(term) if term in self.names else None
            case Call(head, arguments):
                for argument in arguments:
                    self._shape(argument)
                return self._of_name(head) if head in self.names and head == stem(head) else None
            case Apply("index", (family, *indices)):
                return self._member(family, len(indices))
            case Bind(op, variable, body, limits):
                shape = self._shape(body)
                if op in ("sum", "product") and len(limits) == 2 and limits[0] == ONE:
                    self._count_entries(body, variable, limits[1])
                return shape
            case Apply(op, args):
                return self._result(op, args)
        return None

    def _member(self, family: Term, count: int) -> Shape | None:
        """An x_i is an entry if x is also used whole, and otherwise may be an array itself."""
        if family in self.names and family not in self._whole and count <= len(_INDICES):
            return self._of_name(apply("index", family, *_INDICES[:count]))
        if not isinstance(family, Symbol | Call):
            self._array(family)
            self.names |= self._families.intersection(family.free) - self._numbers
        elif family in self._whole or isinstance(family, Call):
            self._shape(family)
        return None

    def _count_entries(self, body: Term, index: Term, upper: Term) -> None:
        """A sum over an array's entries runs over them all."""
        for node in body.walk() if not upper.args else ():
            if op_of(node) == "index" and index in node.args[1:3]:
                is_whole = not is_name(node.args[0]) or node.args[0] in self._whole
                if is_whole and (shape := self._shape(node.args[0])):
                    self._sizes.unify(shape[node.args.index(index) - 1], upper)

    def _result(self, op: str, args: tuple[Term, ...]) -> Shape | None:
        match op:
            case "add":
                return self._common(args)
            case "hadamard":
                return self._common(args, as_arrays=True)
            case "mul":
                return self._product(args)
            case "transpose":
                shape = self._array(args[0])
                return shape and (shape[1], shape[0])
            case "identity":
                size = args[0] if args else self._sizes.fresh()
                return size, size
            case "ones":
                return args[0] if args else self._sizes.fresh(), ONE
            case "pow":
                shape = self._square(self._shape(args[0]))
                self._number(args[1])
                return shape
            case "derivative":
                return self._derivative(*args)
            case "variance" | "covariance":
                return self._covariance(args[0], args[1] if op == "covariance" else args[0])
            case "matrix" | "tuple" | "diag" | "kronecker" | "vec":
                return self._built(op, args)
            case "neg" | "div" | "expectation":
                for divisor in args[1:] if op == "div" else ():
                    self._number(divisor)
                return self._shape(args[0])
            case _ if op in _ENTRY_BY_ENTRY:
                return self._number(args[0])
        self._take_operands(op, args)
        return None

    def _take_operands(self, op: str, args: tuple[Term, ...]) -> None:
        """Learns from an operation that gives a number or a condition."""
        match op, args:
            case "=", _:
                self._common(args)
            case "inner", _:
                self._common(args, as_arrays=True)
            case "succ" | "succeq", _:
                self._square(self._common(args, as_arrays=True))
            case "norm" | "rank", (array, *_):
                self._array(array)
            case "abs", (array,):
                self._square(self._shape(array))
            case _, (matrix,) if op in _SQUARE:
                self._square(self._array(matrix))
            case ("pdf", (point, Apply("law", (_, *parameters)))):
                self._law(point, parameters)
            case "sim", (point, Apply("law", (Symbol("multivariate_normal"), *parameters))):
                self._array(point)
                self._law(point, parameters)
            case _:
                for arg in args:
                    self._number(arg) if op in FUNCTIONS else self._shape(arg)

    def _square(self, shape: Shape | None) -> Shape | None:
        if shape and self._sizes[shape[1]] != ONE:
            self._sizes.unify(*shape)
        return shape

    def _derivative(self, body: Term, variable: Term, order: Term) -> Shape | None:
        top, bottom = self._shape(body), self._shape(variable)
        if bottom and (top or order != ONE):
            return (top or bottom)[0], bottom[0]  # a Jacobian or a Hessian
        return top or bottom

    def _covariance(self, first: Term, second: Term) -> Shape | None:
        """Of two random vectors."""
        shapes = self._shape(first), self._shape(second)
        for _, columns in filter(None, shapes):
            if not self._sizes.is_long(columns):
                self._sizes.unify(columns, ONE)
        return shapes[0] and shapes[1] and (shapes[0][0], shapes[1][0])

    def _built(self, op: str, args: tuple[Term, ...]) -> Shape:
        """An array that is put together from others, or from numbers."""
        if op == "matrix":
            return self._blocks([[*map(self._shape, row.args)] for row in args])
        shapes = [*map(self._array if op in ("kronecker", "vec") else self._shape, args)]
        is_listed = not any(shapes) and not has(["list"], *args)
        if op == "tuple" and is_listed:
            return Number(len(args)), ONE
        return self._sizes.fresh(), ONE if op in ("tuple", "vec") else self._sizes.fresh()

    def _blocks(self, grid: list[list[Shape | None]]) -> Shape:
        if not any(map(any, grid)):
            return Number(len(grid)), Number(len(grid[0]))
        for side, lines in enumerate((grid, [*map(list, zip(*grid, strict=False))])):
            for line in lines:
                sizes = [shape[side] for shape in line if shape]
                for size in sizes[1:]:
                    self._sizes.unify(sizes[0], size)
        return self._sizes.fresh(), self._sizes.fresh()

    def _law(self, point: Term, parameters: Sequence[Term]) -> None:
        shape = self._common((point, *parameters[:1]))
        if shape and parameters[1:]:
            for side in self._array(parameters[1]) or ():
                self._sizes.unify(shape[0], side)

    def _number(self, term: Term) -> Shape | None:
        """The shape of a term that is taken to be a number unless it is known to be more."""
        shape = self._shape(term)
        if shape and not any(map(self._sizes.is_long, shape)):
            for size in shape:
                self._sizes.unify(size, ONE)
        return shape

    def _common(self, terms: Sequence[Term], as_arrays: bool = False) -> Shape | None:
        """The one shape of terms that are added or equated."""
        terms = [term for term in terms if rational(term) is None]
        count = len(self.names)
        shapes = [self._shape(term) for term in terms]
        if len(self.names) > count:
            return None  # these shapes are out of date until the next pass
        found = [shape for shape in shapes if shape]
        for rows, columns in found if None in shapes else ():
            if self._sizes[rows] == ONE and not self._sizes.is_long(columns):
                self._sizes.unify(ONE, columns)  # x^T Y beside a number makes Y a vector
                return None
        for term, shape in zip(terms, shapes, strict=True):
            if shape is None and (as_arrays or found):
                self._promote(term)
        for rows, columns in found[1:]:
            self._sizes.unify(found[0][0], rows)
            self._sizes.unify(found[0][1], columns)
        return found[0] if found else None

    def _product(self, factors: Sequence[Term]) -> Shape | None:
        shapes = [self._shape(factor) for factor in factors]
        total: Shape | None = None
        for factor, shape in zip(factors, shapes, strict=True):
            if shape is None and any(shapes):
                is_awaited = factor is factors[-1] and self._ends(total, factor)
                if is_awaited or _looks_like_a_matrix(factor):
                    self._promote(factor)
            elif shape and total:
                self._sizes.unify(total[1], shape[0])
                total = None if self._sizes.are_one(total[0], shape[1]) else (total[0], shape[1])
            else:
                total = shape
        return total

    def _ends(self, product: Shape | None, factor: Term) -> bool:
        """Is the last factor the vector that a matrix or a row awaits?"""
        if product is None or self._sizes[product[1]] == ONE:
            return False
        return self._sizes[product[0]] == ONE or is_name(factor)

    def _array(self, term: Term) -> Shape | None:
        """The shape of a term that has to be an array. A promotion tells in the next pass."""
        if (shape := self._shape(term)) is None:
            self._promote(term)
        return shape

    def _promote(self, term: Term) -> None:
        """Makes arrays of the names that a term, which is one, most likely gets its shape from."""
        match term:
            case Symbol() | Call() | Apply("index") if isinstance(stem(term), Symbol):
                self._promote_name(term)
            case Apply("add", args):
                for arg in args:
                    self._promote(arg)
            case Apply("pow", (Symbol() as base, _)) if not is_capital(base):
                pass
            case Apply("neg" | "div" | "pow" | "expectation", (first, *_)) | Bind(_, _, first):
                self._promote(first)
            case Apply(op, (first,)) if op in _ENTRY_BY_ENTRY:
                self._promote(first)
            case Apply("mul", args) if not has(("transpose",), term):
                capitals = [arg for arg in args if _looks_like_a_matrix(arg)]
                letters = [arg for arg in args if arg.free and op_of(arg) not in FUNCTIONS]
                for arg in capitals or letters[-1:]:
                    self._promote(arg)

    def _promote_name(self, name: Term) -> None:
        family, count = stem(name), len(name.args) - 1 if op_of(name) == "index" else 0
        if count == 1 and family in self._whole:
            self.namesakes.add(family)
        elif family not in self._numbers and not (count and family in self._whole):
            self.names.add(family)


def inverted_capitals(*terms: Term) -> list[Symbol]:
    """The A and B of (AB)^{-1} and A^{-1} B, which would hardly be written so of numbers."""
    found: list[Term] = []
    for node in walk(*terms):
        match node:
            case Apply("pow", (Apply("mul" | "add", parts), power)) if power == -ONE:
                found += parts if all(map(_looks_like_a_matrix, parts)) else ()
            case Apply("mul", parts) if all(map(_looks_like_a_matrix, parts)):
                found += parts if any(part.args[1:] == (-ONE,) for part in parts) else ()
    names = [name for name in free_symbols(*found) if _looks_like_a_matrix(name)]
    divisors = free_symbols(*(node.args[1] for node in walk(*terms) if op_of(node) == "div"))
    return names if divisors.keys().isdisjoint(names) else []


def _looks_like_a_matrix(term: Term) -> bool:
    match term:
        case Apply("pow", (base, _)):
            return _looks_like_a_matrix(base)
        case Apply("add" | "mul" | "neg", parts):
            return all(map(_looks_like_a_matrix, parts))
    return isinstance(term, Symbol) and is_capital(term) and term not in _COUNTS


def _scalar_operands(node: Term) -> tuple[Term, ...]:
    match node:
        case Bind(_, _, _, limits) | Apply("identity" | "ones", limits):
            return limits
        case Apply("div" | "pow", (_, Apply("pow", (second, _)) | second)):
            return (second,)
    return ()


def _unindexed(*terms: Term) -> list[Term]:
    """The names that stand whole, with no index."""
    found: list[Term] = []
    for term in terms:
        if isinstance(term, Symbol):
            found.append(term)
        elif not is_name(term):
            found += _unindexed(*term.args)
    return found
