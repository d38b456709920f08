"""Which names are vectors or matrices, and of what sizes, from how they are used.

A name is an array if it is declared, bold or transposed, or stands where only an array can. Each
new array may show others, so the formulas are gone over until none is found.
"""

from collections.abc import Mapping, Sequence

from symbolic.notes.knowledge.letters import is_bold, is_capital
from symbolic.notes.knowledge.quantities import names
from symbolic.notes.knowledge.sizes import Sizes
from symbolic.terms import (
    ONE,
    Apply,
    Bind,
    Call,
    Symbol,
    Term,
    apply,
    array_of,
    has,
    is_name,
    op_of,
    operands,
    rational,
    stem,
    walk,
)
from symbolic.terms.functions import FUNCTIONS
from symbolic.terms.operations import RELATIONS

_Shape = tuple[Term, Term] | None  # None for a number
_SQUARE = ("trace", "det", "largest_eigenvalue", "smallest_eigenvalue")


class Arrays:
    """The arrays in some equations, each a sequence of equal sides."""

    def __init__(
        self,
        equations: Sequence[Sequence[Term]],
        section: "Arrays | None" = None,
        declared: Mapping[Term, tuple[Term, ...]] | None = None,
    ) -> None:
        nodes = [node for sides in equations for node in walk(*sides)]
        self.declared = declared or {}
        known = section.names if section else set()
        self.names: set[Term] = {n for n in nodes if n in known or n in self.declared or is_bold(n)}
        sizes = {size for sizes in self.declared.values() for size in sizes}
        self.names -= sizes
        self._numbers = {n for node in nodes for n in _scalar_operands(node)} - self.names | sizes
        self._bare: set[Term] = {
            s for sides in equations for side in sides for s in _unindexed(side)
        }
        # The x_k of \|x_k - y\| is a vector, and no entry of the x elsewhere in the section.
        whole = (a for n in nodes if op_of(n) in ("norm", "inner") for a in n.args)
        iterates = {stem(part) for arg in whole for part in operands(arg, "add")}
        self._bare |= (section._bare & known & set(nodes)) - iterates if section else set()
        self._called = {node.head for node in nodes if isinstance(node, Call)}
        before = -1
        while before < len(self.names):
            before = len(self.names)
            self._sizes = Sizes()
            self._shapes: dict[Term, tuple[Term, Term]] = {}
            for sides in equations:
                self._common(sides)
        found = self.sizes()
        are_numbers = self.names.isdisjoint(names(*found)) and not has(RELATIONS, *found)
        self.fits = self._sizes.fit and are_numbers

    def assumptions(self) -> list[Term]:
        """A declaration of each array."""
        found = []
        for name, shape in self._shapes.items():
            sizes = [self._sizes[s] for s in shape]
            if sizes != [ONE, ONE]:
                sizes = sizes[:1] if sizes[1] == ONE else sizes
                found.append(array_of(name, *sizes))
        return found

    def squares(self) -> list[Term]:
        """The square matrices, other than those that the notes declare with two sizes."""
        return [
            name
            for name, (rows, columns) in self._shapes.items()
            if self._sizes[rows] == self._sizes[columns] != ONE
            and len(set(self.declared.get(name, ()))) < 2
        ]

    def have_entries(self, terms: Sequence[Term]) -> bool:
        """Is an array used whole, and also by its entries or their mean?"""
        whole = {name for name in self.names & self._bare if isinstance(name, Symbol)}
        means = {Symbol(rf"\bar{{{name.name}}}") for name in whole}
        nodes = walk(*terms)
        return any(
            n in means or (op_of(n) == "index" and (n.args[0] in whole or n.args[0].args))
            for n in nodes
        )

    def sizes(self) -> set[Term]:
        return {self._sizes[size] for shape in self._shapes.values() for size in shape} - {ONE}

    def _of_name(self, name: Term) -> tuple[Term, Term]:
        if name not in self._shapes:
            sizes = self.declared.get(name) or self.declared.get(stem(name), ())
            rows = sizes[0] if sizes else self._sizes.fresh()
            is_vector = len(sizes) == 1 or not is_capital(name) or name in self._called
            self._shapes[name] = (
                rows,
                sizes[1] if sizes[1:] else ONE if is_vector else self._sizes.fresh(),
            )
            self._sizes.lengthen(rows)
        return self._shapes[name]

    def _shape(self, term: Term) -> _Shape:
        shape = self._infer(term)
        return None if shape is None or self._sizes.are_one(*shape) else shape

    def _infer(self, term: Term) -> _Shape:
        match term:
            case Symbol():
                return self._of_name(term) if term in self.names else None
            case Call(head, arguments):
                for argument in arguments:
                    self._shape(argument)
                return self._of_name(head) if head in self.names and head == stem(head) else None
            case Apply("index", (family, *indices)):
                if family in self.names and family not in self._bare and len(indices) == 1:
                    return self._of_name(apply("index", family, Symbol("i")))
                self._shape(family)
                return None
            case Bind(op, variable, body, limits):
                shape = self._shape(body)
                if op in ("sum", "product") and len(limits) == 2 and limits[0] == ONE:
                    self._count_entries(body, variable, limits[1])
                return shape
            case Apply(op, args):
                return self._result(op, args)
        return None

    def _count_entries(self, body: Term, index: Term, upper: Term) -> None:
        for node in body.walk():
            if op_of(node) == "index" and index in node.args[1:3]:
                is_whole = not is_name(node.args[0]) or node.args[0] in self._bare
                if is_whole and (shape := self._shape(node.args[0])):
                    self._sizes.unify(shape[node.args.index(index) - 1], upper)

    def _result(self, op: str, args: tuple[Term, ...]) -> _Shape:
        match op:
            case "add" | "hadamard" | "inner":
                shape = self._common(args, as_arrays=op != "add")
                return None if op == "inner" else shape
            case "=":
                self._common(args)
                return None
            case "mul":
                return self._product(args)
            case "transpose":
                shape = self._array(args[0])
                return shape and (shape[1], shape[0])
            case "norm":
                self._array(args[0])
                return None
            case "identity" | "ones":
                size = args[0] if args else self._sizes.fresh()
                return size, size if op == "identity" else ONE
            case _ if op in ("pow", "abs", *_SQUARE):
                shape = self._array(args[0]) if op in _SQUARE else self._shape(args[0])
                if shape and self._sizes[shape[1]] != ONE:
                    self._sizes.unify(*shape)
                for exponent in args[1:]:
                    self._number(exponent)
                return shape if op == "pow" else None
            case "derivative":
                body, by = self._shape(args[0]), self._shape(args[1])
                if by and (body or args[2] != ONE):
                    return (body or by)[0], by[0]
                return body or by
            case "variance" | "covariance":
                first, last = self._shape(args[0]), self._shape(args[op == "covariance"])
                return first and last and (first[0], last[0])
            case "pdf":
                self._law(args[0], args[1].args[1:])
                return None
        if op in FUNCTIONS or op == "div":
            for arg in args[op == "div" :]:
                self._number(arg)
        shapes = [self._shape(arg) for arg in args[: 1 if op == "div" else None]]
        if op in ("matrix", "tuple", "diag", "kronecker", "vec"):
            return self._sizes.fresh(), ONE if op in ("tuple", "vec") else self._sizes.fresh()
        return shapes[0] if op in ("neg", "div", "expectation") else None

    def _law(self, point: Term, parameters: tuple[Term, ...]) -> None:
        shape = self._common((point, *parameters[:1]))
        spreads = [self._array(spread) if shape else None for spread in parameters[1:]]
        for size, spread in zip(shape or (), spreads, strict=False):
            for side in spread or ():
                self._sizes.unify(size, side)

    def _number(self, term: Term) -> None:
        shape = self._shape(term)
        if shape and not any(map(self._sizes.is_long, shape)):
            for size in shape:
                self._sizes.unify(size, ONE)

    def _common(self, terms: Sequence[Term], as_arrays: bool = False) -> _Shape:
        terms = [term for term in terms if rational(term) is None]
        count = len(self.names)
        shapes = [self._shape(term) for term in terms]
        if len(self.names) > count:
            return None  # these shapes are out of date until the next pass
        for shape in filter(None, shapes if None in shapes else ()):
            if self._sizes[shape[0]] == ONE and not self._sizes.is_long(shape[1]):
                self._sizes.unify(ONE, shape[1])  # x^T Y beside a number makes Y a vector
                return None
        if as_arrays or any(shapes):
            shapes = [
                s or self._array(t, promote_only=True) for s, t in zip(shapes, terms, strict=True)
            ]
        found = [shape for shape in shapes if shape]
        for shape in found[1:]:
            self._sizes.unify(found[0][0], shape[0])
            self._sizes.unify(found[0][1], shape[1])
        return found[0] if found else None

    def _product(self, factors: Sequence[Term]) -> _Shape:
        shapes = [self._shape(factor) for factor in factors]
        has_arrays = any(shapes)
        total: _Shape = None
        for place, (factor, shape) in enumerate(zip(factors, shapes, strict=True)):
            awaited = total is not None and self._sizes[total[1]] != ONE
            is_row = total is not None and self._sizes[total[0]] == ONE
            if shape is None and has_arrays:
                is_last = place == len(factors) - 1
                if _looks_like_a_matrix(factor) or (
                    awaited and is_last and (is_row or is_name(factor))
                ):
                    shape = self._array(factor, promote_only=True)
            if shape and total:
                self._sizes.unify(total[1], shape[0])
                shape = total[0], shape[1]
            total = shape or total
            if total and self._sizes.are_one(*total):
                total = None
        return total

    def _array(self, term: Term, promote_only: bool = False) -> _Shape:
        """The shape of a term that has to be an array. A promotion tells in the next pass."""
        shape = None if promote_only else self._shape(term)
        if shape is None:
            self._promote(term)
        return shape

    def _promote(self, term: Term) -> None:
        match term:
            case Symbol() | Call() | Apply("index") if isinstance(stem(term), Symbol):
                if stem(term) not in self._numbers:
                    self.names.add(stem(term))
            case Apply("add", args):
                for arg in args:
                    self._promote(arg)
            case Apply("pow", (Symbol() as base, _)) if not is_capital(base):
                pass
            case Apply("neg" | "div" | "pow" | "expectation", (first, *_)) | Bind(_, _, first):
                self._promote(first)
            case Apply("mul", args) if not has(("transpose",), term):
                capitals = [arg for arg in args if _looks_like_a_matrix(arg)]
                letters = [arg for arg in args if rational(arg) is None]
                for arg in capitals or letters[-1:]:
                    self._promote(arg)


def inverted_capitals(*terms: Term) -> list[Term]:
    """The A and B of (AB)^{-1} and (A + B)^{-1}, which among matrices are hardly numbers."""
    bases = (n.args[0] for n in walk(*terms) if op_of(n) == "pow" and n.args[1] == -ONE)
    joined = (base.args for base in bases if op_of(base) in ("mul", "add"))
    return [
        name for args in joined if all(map(_looks_like_a_matrix, args)) for name in names(*args)
    ]


def _looks_like_a_matrix(term: Term) -> bool:
    inner = term.args[0] if op_of(term) == "pow" else term
    return isinstance(inner, Symbol) and is_capital(inner)


def _scalar_operands(node: Term) -> tuple[Term, ...]:
    match node:
        case Bind(_, _, _, limits) | Apply("identity" | "ones", limits):
            return limits
        case Apply("div" | "pow", (_, Apply("pow", (second, _)) | second)):
            return (second,)
    return ()


def _unindexed(term: Term) -> list[Term]:
    if op_of(term) == "index" and is_name(term):
        return []
    return [term] if isinstance(term, Symbol) else [s for a in term.args for s in _unindexed(a)]
