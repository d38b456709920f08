"""The parts of a term that stand for values of their own."""

from collections.abc import Collection, Iterable, Iterator

from symbolic.terms.names import is_name, occurs
from symbolic.terms.queries import op_of
from symbolic.terms.term import Bind, Call, Term


def unknowns(*terms: Term, whole: Collection[str] = ()) -> list[Term]:
    """The free symbols and entries such as x_1, each once, in order of first use.

    An operation in `whole` counts as one unknown, as does f(x) if "call" is there. Otherwise the
    name of a function or a law is none. Nor is an entry with a bound index.

    >>> from symbolic.terms import Symbol
    >>> f, x = Symbol("f"), Symbol("x")
    >>> unknowns(Call(f, (x,))), unknowns(Call(f, (x,)), whole=["call"])
    ([Symbol('x')], [Call(Symbol('f'), (Symbol('x'),))])
    """
    return list(dict.fromkeys(name for term in terms for name in _unknowns(term, whole)))


def mentions(term: Term, names: Iterable[Term]) -> bool:
    return any(occurs(name, term) for name in names)


def _unknowns(term: Term, whole: Collection[str]) -> Iterator[Term]:
    op = "call" if isinstance(term, Call) else op_of(term)
    if is_name(term) or op in whole:
        yield term
    elif isinstance(term, Bind):
        yield from (x for x in _unknowns(term.body, whole) if not occurs(term.variable, x))
        for limit in term.limits:
            yield from _unknowns(limit, whole)
    else:
        for arg in term.args[1:] if op in ("call", "law") else term.args:
            yield from _unknowns(arg, whole)
