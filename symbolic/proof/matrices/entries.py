"""Matrix expressions entry by entry, so that indexed sums can take over.

Entry (i, j) of AB is the sum over k of a_{ik} b_{kj}. The terms here are the algebra's canonical
ones, in which a run that comes to a number is always an `inner` or a `trace`.
"""

from symbolic.proof.matrices.algebra import Algebra
from symbolic.terms import (
    FUNCTIONS,
    ONE,
    Apply,
    Bind,
    Dummy,
    E,
    Number,
    Symbol,
    Term,
    UnsupportedError,
    apply,
    free_symbols,
    has,
    has_binder,
    is_name,
    is_op,
    mul,
    occurs,
    operands,
    stem,
    substitute,
)

_ENTRYWISE = ("index", "ones", "diag", "hadamard", "derivative", "indicator")


def has_entries(term: Term) -> bool:
    """Is there anything here that the algebra of whole matrices cannot see into?"""
    has_p_norm = any(is_op(node, "norm") and node.args[1:] for node in term.walk())
    return has(_ENTRYWISE, term) or has_binder(term) or has_p_norm


class Entries:
    def __init__(self, algebra: Algebra) -> None:
        self.algebra, self.shapes = algebra, algebra.shapes
        self.indices = 0
        self.families: dict[Term, Symbol] = {}

    def index(self, size: Term) -> Term:
        self.indices += 1
        return ONE if size == ONE else Dummy("entry index", self.indices)

    def summed(self, size: Term, index: Term, body: Term) -> Term:
        return body if size == ONE else Bind("sum", index, body, (ONE, size))

    def number(self, term: Term) -> Term:
        if not self.algebra.has_arrays(term):
            return term
        match term:
            case Apply("trace", (square,)):
                i = self.index(size := self.shapes.of(square)[0])
                return self.summed(size, i, self.entry(square, i, i))
            case Apply("inner", (a, b)):
                return self.number(apply("trace", apply("transpose", a) * b))
            case Apply("norm", (vector, power)) if power == ONE == self.shapes.of(vector)[1]:
                i = self.index(size := self.shapes.of(vector)[0])
                return self.summed(size, i, apply("abs", self.entry(vector, i, ONE)))
            case Apply("index", (array, *indices)) if not self.shapes.is_scalar(array):
                wide = [size != ONE for size in self.shapes.of(array)]
                if len(indices) != sum(wide):
                    raise UnsupportedError("this is no entry of that array")
                row, column = indices[0] if wide[0] else ONE, indices[-1] if wide[1] else ONE
                return self.entry(array, row, column)
            case Bind("sum" | "product" | "integral") if self.shapes.is_scalar(term.variable):
                return term.map(self.number)
            case Apply("derivative", (body, variable, order)) if self.shapes.is_scalar(variable):
                return term.rebuilt((self.varying(body, variable), variable, order))
            case Apply(_, args) if all(map(self.shapes.is_scalar, args)):
                return term.map(self.number)
        return term

    def entry(self, term: Term, i: Term, j: Term) -> Term:
        """A vector's entries are in column 1."""
        shapes = self.shapes
        if shapes.is_scalar(term) and not is_op(term, "mul"):
            return self.number(term)
        match term:
            case Apply("add" | "neg"):
                return term.map(lambda part: self.entry(part, i, j))
            case Apply("hadamard", parts):
                return mul(*(self.entry(part, i, j) for part in parts))
            case Apply("mul"):
                factors = operands(term, "mul")
                numbers = (self.number(x) for x in factors if shapes.is_scalar(x))
                arrays = [x for x in factors if not shapes.is_scalar(x)]
                return mul(*numbers, self.chain(arrays, i, j))
            case Apply("transpose", (part,)):
                return self.entry(part, j, i)
            case Apply("identity"):
                return apply("indicator", apply("=", i, j))
            case Apply("derivative", (body, by, Number(1 | 2 as order))) if self.is_gradient(term):
                rate = self.varying(body, by)
                places = [(i,), (j,)][: int(order)] if shapes.of(by)[1] == ONE else [(i, j)]
                for place in places:
                    rate = apply("derivative", rate, apply("index", by, *place), 1)
                return rate
            case Apply("pow", (base, part)) if base == E and ONE in shapes.of(part):
                return E ** self.entry(part, i, j)
            case Apply("ones"):
                return ONE
            case Apply("diag", (part,)) if shapes.of(part)[1] == ONE:
                return apply("indicator", apply("=", i, j)) * self.entry(part, i, ONE)
            case Apply("diag", (part,)):
                return self.entry(part, i, i)
            case Apply(op, (part,)) if op in FUNCTIONS and ONE in shapes.of(part):
                return apply(op, self.entry(part, i, j))
            case Bind("sum" | "integral") if shapes.is_scalar(term.variable):
                return term.rebuilt((term.variable, self.entry(term.body, i, j), *term.limits))
        return self.of_letter(term, i, j)

    def varying(self, body: Term, variable: Term) -> Term:
        """A number that is to be differentiated, so no family may hide the variable."""
        number = self.number(self.algebra.nearby.canonical(body))
        for matrix, family in self.families.items():
            if occurs(family, number) and occurs(stem(variable), matrix):
                raise UnsupportedError("no rule gives this derivative entry by entry")
        return number

    def is_gradient(self, derivative: Term) -> bool:
        """Of a formula in the entries of a vector, or the first by those of a matrix."""
        body, variable, order = derivative.args
        rows, columns = self.shapes.of(variable)
        if not isinstance(variable, Symbol) or rows == ONE or (columns != ONE != order):
            return False
        entries = {n for n in body.walk() if is_name(n) and n.args[:1] == (variable,)}
        return bool(entries) and self.shapes.is_scalar(body)

    def chain(self, factors: list[Term], i: Term, j: Term) -> Term:
        if len(factors) < 2:
            return self.entry(factors[0], i, j) if factors else ONE
        k = self.index(size := self.shapes.of(factors[0])[1])
        return self.summed(size, k, self.entry(factors[0], i, k) * self.chain(factors[1:], k, j))

    def of_letter(self, term: Term, i: Term, j: Term) -> Term:
        """An inverse, or any other matrix that is not taken apart, is a family of its own."""
        family, outer = term, []
        if not is_name(term):
            outer = [name for name in free_symbols(term) if name not in self.algebra.names]
            key = substitute(term, {name: Dummy("outer name", n) for n, name in enumerate(outer)})
            family = self.families.setdefault(key, Dummy("entries", len(self.families)))
        indices = [x for x, size in zip((i, j), self.shapes.of(term), strict=True) if size != ONE]
        entry, ring = apply("index", family, *outer, *indices), self.algebra.ring
        number = ring.numbers.get(term)
        if number is not None and ring.letters[number].transpose == number:
            return (entry + apply("index", family, *outer, j, i)) / 2
        return entry
