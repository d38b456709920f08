"""What a claim's notation implies and its scope leaves unsaid: vectors and matrices.

Read as numbers, the letters of (AB)^T = A^T B^T would make a false claim true. So a name that is
bold or transposed, and has no declared size, is a matrix if a capital and else a vector.
A matrix is square only if the claim needs it to be.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, product

from symbolic.notation.lettering import is_bold, is_capital
from symbolic.terms import (
    Apply,
    Bind,
    Call,
    Scope,
    ShapeError,
    Shapes,
    Symbol,
    Term,
    UnreadableError,
    apply,
    array_of,
    free_symbols,
    fresh,
    is_name,
    is_op,
    stem,
    walk,
)
from symbolic.terms.operations import CHANCE

_MOST_NAMES = 6  # whose sizes are worked out by trial


def with_sizes(scope: Scope, terms: Sequence[Term], matrices: Collection[str]) -> Scope:
    """The scope, with a size for each vector and matrix in `terms` that has none."""
    declared = Shapes(scope).declared
    known = {stem(name) for name in (*declared, *(d.head for d in scope.definitions))}
    stated = [*terms, *(d.body for d in scope.definitions)]
    _refuse_unknown_inverses(stated, known, matrices)
    names = [name for name in dict.fromkeys(_names(stated)) if stem(name) not in known]
    arrays = {name for name in names if _is_marked(name, matrices)}
    if not arrays:
        return scope
    if not declared:
        arrays |= {name for name in names if isinstance(name, Symbol) and is_capital(name.name)}
    nodes = list(walk(apply("add", *terms), *stated))
    for _ in range(2):
        arrays |= {name for node in nodes for name in _neighbours(node, arrays) if name in names}
    sizes = [rows for rows, _ in declared.values()]
    if not any(name.args for name in arrays):  # a sum over x_i counts vectors, not their entries
        sums = (node for node in nodes if isinstance(node, Bind) and node.op == "sum")
        sizes += [end for node in sums for end in node.limits[1:] if is_name(end)]
    size = sizes[0] if sizes else fresh([*stated, *scope.assumptions], "nd")
    other = fresh([*stated, *scope.assumptions, size], "mk")
    for facts in _declarations([name for name in names if name in arrays], size, other):
        with suppress(ShapeError):
            Shapes(sized := scope.assuming(*facts)).common(*map(scope.unfold, terms))
            return sized
    example = r"A \in \mathbb{R}^{m \times n}"
    raise UnreadableError(
        f"the sizes of the vectors and matrices are not stated; assume them, as in {example}"
    )


def _declarations(names: list[Term], size: Term, other: Term) -> Iterator[list[Term]]:
    """Ways to give two sizes to these names, with the fewest square matrices first."""
    options = [
        [(other, size), (size, other), (size, size)]
        if is_capital(_text(name))
        else [(size,), (other,)]
        for name in names
    ]
    choices = list(product(*options)) if len(names) <= _MOST_NAMES else []
    for shapes in sorted(choices, key=lambda shapes: shapes.count((size, size))):
        yield [array_of(name, *shape) for name, shape in zip(names, shapes, strict=True)]


def _text(name: Term) -> str:
    return getattr(stem(name), "name", "")


def _is_marked(name: Term, matrices: Collection[str]) -> bool:
    return is_bold(_text(name)) or (isinstance(name, Symbol) and name.name in matrices)


def _names(terms: Sequence[Term]) -> Iterator[Term]:
    """The names that stand for values: not functions, sizes, or the variables of probability."""
    for term in terms:
        if is_name(term):
            yield term
        elif isinstance(term, Bind):
            counts = term.op in ("sum", "product")
            yield from (name for name in _names([term.body]) if not counts or name != term.variable)
        elif isinstance(term, Call):
            yield from _names(term.arguments)
        elif isinstance(term, Apply) and term.op not in (*CHANCE, "identity", "ones"):
            yield from _names(term.args[:1] if term.op == "pow" else term.args)


def _neighbours(node: Term, arrays: set[Term]) -> Iterator[Term]:
    """The names that must be vectors: the y of x^T y, of Ay, of x + y and of (x - y)^T."""
    match node:
        case Apply("mul", factors):
            for left, right in pairwise(factors):
                is_matrix = _bare(left) in arrays and is_capital(_text(_bare(left)))
                if is_matrix or is_op(left, "transpose"):
                    yield from map(_bare, right.args if is_op(right, "add") else [right])
        case Apply("add" | "inner", parts) if any(_bare(part) in arrays for part in parts):
            yield from (_bare(part) for part in parts if not is_op(part, "pow"))


def _bare(term: Term) -> Term:
    return _bare(term.args[0]) if is_op(term, "neg", "transpose", "pow") else term


def _refuse_unknown_inverses(
    terms: Sequence[Term], known: Collection[Term], matrices: Collection[str]
) -> None:
    r"""A^+ and A^\dagger depend on A, so they are not free names."""
    for symbol in free_symbols(*terms):
        base, _, mark = symbol.name.partition("^")
        is_of_a_matrix = base in matrices and is_capital(base) and symbol not in known
        if is_of_a_matrix and mark in ("{+}", "{-}", r"{\dagger}"):
            message = f"{symbol.name} is not read; define it"
            raise UnreadableError(message, symbol.look.span)
