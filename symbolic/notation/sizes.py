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
    free_symbols,
    fresh,
    is_name,
    stem,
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
    everything = [node for term in (apply("add", *terms), *stated) for node in term.walk()]
    for _ in range(2):
        arrays |= {
            name for node in everything for name in _neighbours(node, arrays) if name in names
        }
    sizes = [rows for rows, _ in declared.values()]
    sizes += [
        node.limits[1]
        for node in everything
        if isinstance(node, Bind)
        and node.op == "sum"
        and len(node.limits) == 2
        and is_name(node.limits[1])
        and not any(n.args for n in arrays)
    ]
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
        yield [
            apply("in", name, apply("arrays", apply("reals"), *shape))
            for name, shape in zip(names, shapes, strict=True)
        ]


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

    def bare(term: Term) -> Term:
        return (
            bare(term.args[0]) if getattr(term, "op", "") in ("neg", "transpose", "pow") else term
        )

    match node:
        case Apply("mul", factors):
            for left, right in pairwise(factors):
                acts = getattr(left, "op", "") == "transpose" or (
                    bare(left) in arrays and is_capital(_text(bare(left)))
                )
                if acts:
                    yield from map(
                        bare, right.args if getattr(right, "op", "") == "add" else [right]
                    )
        case Apply("add" | "inner", parts) if any(bare(part) in arrays for part in parts):
            yield from (bare(part) for part in parts if getattr(part, "op", "") != "pow")


def _refuse_unknown_inverses(
    terms: Sequence[Term], known: Collection[Term], matrices: Collection[str]
) -> None:
    r"""A^+ and A^\dagger depend on A, so they are not free names."""
    for symbol in free_symbols(*terms):
        base, _, mark = symbol.name.partition("^")
        is_of_a_matrix = base in matrices and is_capital(base) and symbol not in known
        if is_of_a_matrix and mark in ("{+}", "{-}", r"{\dagger}"):
            message = f"{symbol.name} is not read; define it"
            raise UnreadableError(message, symbol.look.span or (0, 0))
