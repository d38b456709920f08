"""Which variables each one may depend on, so that the assumed independences hold and few others.

In a Bayesian network, sets that are d-separated are independent whatever the tables hold.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, TypeVar

Node = TypeVar("Node", bound=Hashable)


class Independence(NamedTuple):
    first: frozenset[Hashable]
    second: frozenset[Hashable]
    given: frozenset[Hashable]


def densest(order: Sequence[Node], assumed: Sequence[Independence]) -> dict[Node, list[Node]]:
    """Each node's parents, among those before it: as many as the assumptions allow.

    >>> densest("xyz", [Independence(frozenset("x"), frozenset("y"), frozenset())])
    {'x': [], 'y': [], 'z': ['y', 'x']}
    """
    parents: dict[Node, list[Node]] = {node: [] for node in order}
    for gap in range(1, len(order)):
        for parent, child in zip(order, order[gap:], strict=False):
            parents[child].append(parent)
            if not all(_is_separated(parents, each) for each in assumed):
                parents[child].pop()
    return parents


def _is_separated(parents: dict[Node, list[Node]], assumed: Independence) -> bool:
    """No path joins the two sets in the moral graph of their ancestors, but through the given."""
    wanted = assumed.first | assumed.second | assumed.given
    ancestors = _closure((n for n in parents if n in wanted), parents)
    families = [{node, *parents[node]} for node in ancestors]
    neighbours = {
        node: [n for family in families if node in family for n in family if n not in assumed.given]
        for node in ancestors
    }
    reached = _closure((n for n in parents if n in assumed.first), neighbours)
    return assumed.second.isdisjoint(reached)


def _closure(start: Iterable[Node], links: dict[Node, list[Node]]) -> set[Node]:
    found, waiting = set(), list(start)
    while waiting:
        node = waiting.pop()
        if node not in found:
            found.add(node)
            waiting += links[node]
    return found
