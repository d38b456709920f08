"""Looking at a term, and putting values into it."""

from collections.abc import Iterable, Mapping

from symbolic.terms import (
    ZERO,
    Apply,
    E,
    Number,
    Symbol,
    Term,
    add,
    apply,
    is_op,
    occurs,
    rational,
    substitute,
)


def equation(left: Term, right: Term = ZERO) -> Term:
    return apply("=", left, right)


def matrix_of(rows: Iterable[Iterable[Term]]) -> Term:
    return apply("matrix", *(apply("tuple", *row) for row in rows))


def mentions(term: Term, names: Iterable[Term]) -> bool:
    return any(occurs(name, term) for name in names)


def signed(sign: int, term: Term) -> Term:
    return term if sign > 0 else -term


def summands(term: Term, sign: int = 1) -> list[tuple[int, Term]]:
    """The parts of a sum as written, each with its sign."""
    match term:
        case Apply("add", parts):
            return [found for part in parts for found in summands(part, sign)]
        case Apply("neg", (part,)):
            return summands(part, -sign)
    return [(sign, term)]


def sides_of(term: Term) -> tuple[Term, Term]:
    """What is added in a sum, and what is taken away."""
    parts = summands(term)
    return add(*(p for sign, p in parts if sign > 0)), add(*(p for sign, p in parts if sign < 0))


def clutter(term: Term) -> float:
    """How much there is to read, with a charge for what textbooks avoid."""
    total = 0.0
    for node in term.walk():
        total += 1
        match node:
            case Apply("neg" | "mul"):
                total -= 0.6
            case Apply("div", (Number(), Number())):
                total -= 1
            case Apply("div", (top, bottom)):
                total += 3 * _count(top, "log") * is_op(top, "add", "mul")
                nested = _count(top, "div") + _count(bottom, "div")
                total += 2 * nested * (rational(bottom) is None)
            case Apply("log", (inside,)) if rational(inside) is None:
                total += 3 * is_op(inside, "pow", "sqrt", "exp")
                total += 3 * (is_op(inside, "neg") and is_op(inside.args[0], "div", "mul"))
                total += 2 * _count(inside, "gamma") * (not is_op(inside, "gamma"))
                total += 4 * (is_op(inside, "div") and rational(inside.args[0]) is not None)
            case Apply("pow", (base, Apply("neg"))) if base == E:
                total += 2
            case Apply("abs" | "derivative"):
                total += 3
    return total


def _count(term: Term, op: str) -> int:
    return sum(is_op(node, op) for node in term.walk())


def put(term: Term, values: Mapping[Term, Term]) -> Term:
    r"""Substitution in which a value for x_k is one for every entry of x.

    >>> from symbolic.notation import latex, parse
    >>> print(latex(put(parse(r"\sum_{j=1}^n x_j"), {parse("x_k"): parse("k^2")})))
    \sum_{j=1}^{n} j^2
    """
    general = {
        name.args[0]: (name.args[1], value)
        for name, value in values.items()
        if is_op(name, "index") and isinstance(name.args[1], Symbol)
    }

    def entries(node: Term) -> Term:
        if is_op(node, "index") and node.args[0] in general:
            index, value = general[node.args[0]]
            return substitute(value, {index: node.args[1]})
        return node.map(entries)

    plain = {name: v for name, v in values.items() if not name.args or name.args[0] not in general}
    return substitute(entries(term), plain)
