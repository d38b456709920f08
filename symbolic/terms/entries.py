"""Arrays and families, given by their entries."""

from collections.abc import Iterable, Mapping

from symbolic.terms.names import substitute
from symbolic.terms.term import Symbol, Term, apply, is_op


def matrix_of(rows: Iterable[Iterable[Term]]) -> Term:
    return apply("matrix", *(apply("tuple", *row) for row in rows))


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
