"""Questions about what stands in a term, whether bound or free."""

from collections.abc import Collection, Iterator
from itertools import chain

from symbolic.terms.operations import CHANCE
from symbolic.terms.term import Apply, Bind, Term


def op_of(term: Term) -> str:
    """The `op` of an operation or a binder; "" for any other node."""
    return term.op if isinstance(term, (Apply, Bind)) else ""


def walk(*terms: Term) -> Iterator[Term]:
    """Every node of each term in turn."""
    return chain.from_iterable(map(Term.walk, terms))


def size(*terms: Term) -> int:
    """The number of nodes."""
    return sum([term.size for term in terms])


def has(ops: Collection[str], *terms: Term) -> bool:
    """Is one of these operations used? A function of the author's counts as "call"."""
    return any(not term.operations.isdisjoint(ops) for term in terms)


def has_chance(term: Term) -> bool:
    return not CHANCE.isdisjoint(term.operations)


def has_binder(term: Term) -> bool:
    return term.nesting > 0


def binder_ends(*terms: Term) -> list[Term]:
    """The limits of every sum, integral and other binder."""
    return [end for node in walk(*terms) if isinstance(node, Bind) for end in node.limits]


def binder_depth(term: Term) -> int:
    """How deeply its sums, integrals and limits are nested."""
    return term.nesting
